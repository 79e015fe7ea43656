/* The arithmetic with the NEON instructions that every 64-bit Arm processor has. */

#include "arithmetic.h"

#ifdef HAS_NEON_PATH
#include <arm_neon.h>
#include <string.h>

#define TARGET
#define PATH NEON_PATH
#define PATH_NAME "neon"

/* Levels have 7 bits, so they are the same as signed bytes. */
static inline int8x16_t four_levels(const uint8_t *levels) {
    int32_t four;
    memcpy(&four, levels, sizeof four);
    return vreinterpretq_s8_s32(vdupq_n_s32(four));
}

/* Sixteen outputs at a time. Over 16 inputs the sums fit 16 bits: see path_avx2.c. */
static inline void sum_block(const int8_t *weights, const uint8_t *levels, size_t inputs, int32_t *sums) {
    for (size_t output = 0; output < BLOCK; output += 16) {
        int32x4_t totals[8]; /* each holds two outputs, as two halves */
        for (int i = 0; i < 8; i++)
            totals[i] = vdupq_n_s32(0);
        for (size_t first = 0; first < inputs; first += 16) {
            int16x8_t parts[8];
            for (int i = 0; i < 8; i++)
                parts[i] = vdupq_n_s16(0);
            for (size_t input = first; input < first + 16 && input < inputs; input += 4) {
                int8x16_t four = four_levels(levels + input);
                for (int i = 0; i < 4; i++) {
                    int8x16_t some = vld1q_s8(weights + input * BLOCK + 4 * output + 16 * i);
                    parts[2 * i] = vmlal_s8(parts[2 * i], vget_low_s8(some), vget_low_s8(four));
                    parts[2 * i + 1] = vmlal_high_s8(parts[2 * i + 1], some, four);
                }
            }
            for (int i = 0; i < 8; i++)
                totals[i] = vpadalq_s16(totals[i], parts[i]);
        }
        for (int i = 0; i < 4; i++)
            vst1q_s32(sums + output + 4 * i, vpaddq_s32(totals[2 * i], totals[2 * i + 1]));
    }
}

typedef float32x4_t Floats;

static inline Floats clamp(Floats values, float limit) {
    Floats lowest = vdupq_n_f32(-limit);
    return vminq_f32(vbslq_f32(vcgtq_f32(values, lowest), values, lowest), vdupq_n_f32(limit));
}

static inline void store_levels(uint8_t *levels, Floats values) {
    uint16x4_t halves = vmovn_u32(vcvtq_u32_f32(values));
    uint8x8_t bytes = vmovn_u16(vcombine_u16(halves, halves));
    memcpy(levels, &bytes, 4);
}

#include "arithmetic_body.h"
#endif
