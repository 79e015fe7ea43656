/* The arithmetic that is compiled once for each instruction set. None of it knows about Python.
 *
 * Every path gives the same bits. Integer sums are exact, and floats go through the same IEEE operations in
 * the same order: vectors run across independent values only, and the build forbids fused multiply-adds.
 */
#ifndef SPANWISE_ARITHMETIC_H
#define SPANWISE_ARITHMETIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && defined(__x86_64__)
#define HAS_X86_PATHS
#elif defined(__GNUC__) && defined(__aarch64__)
#define HAS_NEON_PATH
#endif

enum {
    BLOCK = 64,     /* outputs of a matrix that are summed together */
    LANES = 16,     /* hidden layers are padded to a multiple of this */
    TILE = 32,      /* planes are read and written in runs of this many positions */
    LEVEL_ZERO = 64 /* an input is a level from 1 to 127, which stands for (level - 64) * step */
};
#define MOST_LEVEL 63.0f
#define FIXED_POINT 1024.0f

/* int8 weights, laid out as (outputs / BLOCK, inputs / 4, BLOCK, 4). `kernel/matrices.py` makes them. */
typedef struct {
    size_t inputs, outputs;
    const int8_t *weights;
    const float *scales;  /* of each output's weights */
    const float *centres; /* each output's sum when every level is LEVEL_ZERO */
} Matrix;

typedef struct {
    const char *name;

    /* sums[row][output] += steps[row] * (matrix x (levels[row] - LEVEL_ZERO)). `from_last` changes only the
     * order in which the weights are read. */
    void (*multiply)(const Matrix *matrix, const uint8_t *levels, const float *steps, size_t rows,
                     float *sums, bool from_last);

    /* Round values to levels, and return the step. It goes on to a multiple of LANES, over zeros. */
    float (*quantise)(const float *values, size_t count, uint8_t *levels);

    /* sums = bias + parts / FIXED_POINT */
    void (*add_fixed)(const float *bias, const int16_t *parts, size_t count, float *sums);

    /* One LSTM step. `gates` is (input, forget, candidate, output) x size, and is overwritten. */
    void (*update_cells)(float *gates, size_t size, float *cells, uint8_t *levels);

    /* out[i] = the sum over planes p of weights[p] * planes[p * stride + i] */
    void (*weigh_planes)(const float *weights, const float *planes, size_t count, size_t stride,
                         size_t length, float *out);

    /* out[i] = the sum over planes p of left[p * stride + i] * right[p * stride + i] */
    void (*pair_planes)(const float *left, const float *right, size_t count, size_t stride, size_t length,
                        float *out);

    /* scores[gap] = weights . relu(the sum of its `depth` rows). Each row holds `size` numbers. */
    void (*score_gaps)(const int16_t *const *rows, size_t depth, size_t size, const double *weights,
                       size_t gaps, double *scores);
} Path;

extern const Path PLAIN_PATH, AVX2_PATH, VNNI_PATH, NEON_PATH;

#endif
