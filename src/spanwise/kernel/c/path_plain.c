/* The arithmetic in portable C. The other paths must give the same bits as this one. */

#include "arithmetic.h"

#include <string.h>

#define TARGET
#define PATH PLAIN_PATH
#define PATH_NAME "plain"

/* Two bytes at a time, in 16 bits, which any processor's vectors can multiply. */
static inline int16_t pair_product(const int8_t *weights, uint16_t levels) {
    int16_t pair;
    memcpy(&pair, weights, sizeof pair);
    int16_t low = (int16_t)((int16_t)((uint16_t)pair << 8) >> 8), high = (int16_t)(pair >> 8);
    return (int16_t)(low * (int16_t)(levels & 0xFF) + high * (int16_t)(levels >> 8));
}

/* Each output has two lanes, whose sums over 16 inputs fit 16 bits: see path_avx2.c. */
static inline void sum_block(const int8_t *restrict weights, const uint8_t *levels, size_t inputs,
                             int32_t *restrict sums) {
    memset(sums, 0, BLOCK * sizeof *sums);
    for (size_t first = 0; first < inputs; first += 16) {
        int16_t lanes[2 * BLOCK] = {0};
        for (size_t input = first; input < first + 16 && input < inputs; input += 4, weights += 4 * BLOCK) {
            uint16_t pairs[2];
            memcpy(pairs, levels + input, sizeof pairs);
            for (size_t i = 0; i < 2 * BLOCK; i += 2) {
                lanes[i] = (int16_t)(lanes[i] + pair_product(weights + 2 * i, pairs[0]));
                lanes[i + 1] = (int16_t)(lanes[i + 1] + pair_product(weights + 2 * i + 2, pairs[1]));
            }
        }
        for (size_t output = 0; output < BLOCK; output++)
            sums[output] += lanes[2 * output] + lanes[2 * output + 1];
    }
}

typedef float Floats;

static inline Floats clamp(Floats value, float limit) {
    value = value > -limit ? value : -limit;
    return value < limit ? value : limit;
}

static inline void store_levels(uint8_t *levels, Floats value) {
    *levels = (uint8_t)(int32_t)value;
}

#include "arithmetic_body.h"
