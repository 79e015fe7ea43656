/* The arithmetic with AVX2. */

#include "arithmetic.h"

#ifdef HAS_X86_PATHS
#include <immintrin.h>
#include <string.h>

#define TARGET __attribute__((target("avx2")))
#define PATH AVX2_PATH
#define PATH_NAME "avx2"

enum { VECTORS = BLOCK / 8 };
typedef int32_t Totals __attribute__((vector_size(32)));

static inline TARGET __m256i four_levels(const uint8_t *levels) {
    int32_t four;
    memcpy(&four, levels, sizeof four);
    return _mm256_set1_epi32(four);
}

/* Each 16-bit lane gets the sum of two products. Levels have 7 bits, so it cannot saturate. */
static inline TARGET __m256i pairs(__m256i levels, const int8_t *weights) {
    return _mm256_maddubs_epi16(levels, _mm256_loadu_si256((const __m256i *)weights));
}

static inline TARGET Totals add_widened(Totals total, __m256i narrow) {
    total += (Totals)_mm256_madd_epi16(narrow, _mm256_set1_epi16(1));
    /* Keeps the compiler from putting off the additions, for which it would run out of registers. */
    __asm__ volatile("" : "+x"(total));
    return total;
}

/* Widening costs as much as multiplying, so 16 inputs are summed in 16 bits first. `kernel/matrices.py`
 * scales the weights so that those sums fit, whatever the levels are. */
static inline TARGET void sum_block(const int8_t *weights, const uint8_t *levels, size_t inputs,
                                    int32_t *sums) {
    Totals totals[VECTORS] = {0};
    size_t input = 0;
    for (; input + 16 <= inputs; input += 16, weights += 16 * BLOCK) {
        __m256i a = four_levels(levels + input), b = four_levels(levels + input + 4);
        __m256i c = four_levels(levels + input + 8), d = four_levels(levels + input + 12);
#pragma GCC unroll 8
        for (int i = 0; i < VECTORS; i++) {
            const int8_t *at = weights + 32 * i;
            __m256i former = _mm256_add_epi16(pairs(a, at), pairs(b, at + 4 * BLOCK));
            __m256i latter = _mm256_add_epi16(pairs(c, at + 8 * BLOCK), pairs(d, at + 12 * BLOCK));
            totals[i] = add_widened(totals[i], _mm256_add_epi16(former, latter));
        }
    }
    for (; input < inputs; input += 4, weights += 4 * BLOCK) {
        __m256i four = four_levels(levels + input);
#pragma GCC unroll 8
        for (int i = 0; i < VECTORS; i++)
            totals[i] = add_widened(totals[i], pairs(four, weights + 32 * i));
    }
    for (int i = 0; i < VECTORS; i++)
        _mm256_storeu_si256((__m256i *)(sums + 8 * i), (__m256i)totals[i]);
}

typedef __m256 Floats;

static inline TARGET Floats clamp(Floats values, float limit) {
    return _mm256_min_ps(_mm256_max_ps(values, _mm256_set1_ps(-limit)), _mm256_set1_ps(limit));
}

static inline TARGET void store_levels(uint8_t *levels, Floats values) {
    __m256i whole = _mm256_cvttps_epi32(values);
    __m128i halves = _mm_packs_epi32(_mm256_castsi256_si128(whole), _mm256_extracti128_si256(whole, 1));
    _mm_storel_epi64((__m128i *)levels, _mm_packus_epi16(halves, halves));
}

#include "arithmetic_body.h"
#endif
