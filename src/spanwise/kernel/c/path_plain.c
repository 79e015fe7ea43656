/* The arithmetic in portable C. The other paths must give the same bits as this one. */

#include "arithmetic.h"

#define TARGET
#define PATH PLAIN_PATH
#define PATH_NAME "plain"

/* Each of an output's four weights has a sum of its own, in a shape that compilers can vectorise. Over 16
 * inputs such a sum fits 16 bits: see path_avx2.c. */
static inline void sum_block(const int8_t *weights, const uint8_t *levels, size_t inputs, int32_t *sums) {
    for (size_t output = 0; output < BLOCK; output++)
        sums[output] = 0;
    for (size_t first = 0; first < inputs; first += 16) {
        int16_t parts[4 * BLOCK] = {0};
        for (size_t input = first; input < first + 16 && input < inputs; input += 4, weights += 4 * BLOCK) {
            int16_t repeated[32];
            for (size_t i = 0; i < 32; i++)
                repeated[i] = levels[input + i % 4];
            for (size_t at = 0; at < 4 * BLOCK; at += 32)
                for (size_t i = 0; i < 32; i++)
                    parts[at + i] = (int16_t)(parts[at + i] + weights[at + i] * repeated[i]);
        }
        for (size_t output = 0; output < BLOCK; output++)
            sums[output] +=
                parts[4 * output] + parts[4 * output + 1] + parts[4 * output + 2] + parts[4 * output + 3];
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
