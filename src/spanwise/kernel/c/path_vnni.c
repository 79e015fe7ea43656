/* The arithmetic with AVX-512 VNNI. The tests define EMULATE_VNNI to run it on any processor. */

#include "arithmetic.h"

#if defined(EMULATE_VNNI)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define TARGET
#elif defined(HAS_X86_PATHS)
#include <immintrin.h>
#define TARGET __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni")))
#endif

#ifdef TARGET
#include <string.h>

#define PATH VNNI_PATH
#define PATH_NAME "vnni"

enum { VECTORS = BLOCK / 16 };

static inline TARGET void add_four(__m512i *totals, const int8_t *weights, const uint8_t *levels) {
    int32_t four;
    memcpy(&four, levels, sizeof four);
    __m512i repeated = _mm512_set1_epi32(four);
#pragma GCC unroll 4
    for (int i = 0; i < VECTORS; i++)
        totals[i] = _mm512_dpbusd_epi32(totals[i], repeated, _mm512_loadu_si512(weights + 64 * i));
}

/* Two sets of totals take turns, so that an instruction seldom waits for the one before it. */
static inline TARGET void sum_block(const int8_t *weights, const uint8_t *levels, size_t inputs,
                                    int32_t *sums) {
    __m512i even[VECTORS], odd[VECTORS];
    for (int i = 0; i < VECTORS; i++)
        even[i] = odd[i] = _mm512_setzero_si512();
    size_t input = 0;
    for (; input + 8 <= inputs; input += 8) {
        add_four(even, weights + input * BLOCK, levels + input);
        add_four(odd, weights + (input + 4) * BLOCK, levels + input + 4);
    }
    if (input < inputs)
        add_four(even, weights + input * BLOCK, levels + input);
    for (int i = 0; i < VECTORS; i++)
        _mm512_storeu_si512(sums + 16 * i, _mm512_add_epi32(even[i], odd[i]));
}

typedef __m512 Floats;

static inline TARGET Floats clamp(Floats values, float limit) {
    return _mm512_min_ps(_mm512_max_ps(values, _mm512_set1_ps(-limit)), _mm512_set1_ps(limit));
}

static inline TARGET void store_levels(uint8_t *levels, Floats values) {
    typedef int32_t Whole __attribute__((vector_size(64)));
    typedef uint8_t Bytes __attribute__((vector_size(16)));
    Bytes bytes = __builtin_convertvector(__builtin_convertvector(values, Whole), Bytes);
    memcpy(levels, &bytes, sizeof bytes);
}

#include "arithmetic_body.h"
#endif
