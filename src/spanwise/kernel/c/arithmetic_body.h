/* The functions of a Path, as plain loops that the compiler turns into vectors.
 *
 * The file that includes this defines TARGET, PATH, PATH_NAME, and what is written by hand:
 *
 *     sum_block(weights, levels, inputs, sums)   sums[output] = weights[output] . levels, for BLOCK outputs
 *     Floats                                     a vector of up to LANES floats
 *     clamp(floats, limit)                       within +-limit; not a number becomes -limit
 *     store_levels(levels, floats)               each without its fraction, as a byte
 */

#include <string.h>

/* Marks a short loop whose turns do not depend on each other. GCC would unroll it before it could see that.
 */
#if defined(__GNUC__) && !defined(__clang__)
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 8")
#else
#define INDEPENDENT
#endif

enum { WIDTH = sizeof(Floats) / sizeof(float) };

static inline TARGET Floats load(const float *from) {
    Floats values;
    memcpy(&values, from, sizeof values);
    return values;
}

static inline TARGET void store(float *to, Floats values) {
    memcpy(to, &values, sizeof values);
}

/* The [5/4] Pade approximant, cut off where it reaches 1. It is within 0.0014 of tanh. */
static inline TARGET Floats squash(Floats values) {
    Floats x = clamp(values, 3.6467f), square = x * x;
    return x * ((square + 105.0f) * square + 945.0f) / ((square * 15.0f + 420.0f) * square + 945.0f);
}

static TARGET void multiply(const Matrix *matrix, const uint8_t *levels, const float *steps, size_t rows,
                            float *sums, bool from_last) {
    const size_t inputs = matrix->inputs, outputs = matrix->outputs;
    for (size_t done = 0; done < outputs; done += BLOCK) {
        size_t first = from_last ? outputs - BLOCK - done : done;
        const float *restrict centres = matrix->centres + first, *restrict scales = matrix->scales + first;
        for (size_t row = 0; row < rows; row++) {
            int32_t block[BLOCK];
            float *restrict out = sums + row * outputs + first, step = steps[row];
            sum_block(matrix->weights + first * inputs, levels + row * inputs, inputs, block);
            INDEPENDENT
            for (size_t i = 0; i < BLOCK; i++)
                out[i] += ((float)block[i] - centres[i]) * scales[i] * step;
        }
    }
}

static TARGET float quantise(const float *restrict values, size_t count, uint8_t *restrict levels) {
    count = (count + LANES - 1) / LANES * LANES;
    /* Without their signs, floats sort as their bits do, and a maximum of integers can be vectorised. */
    int32_t most = 0x0DA24260; /* 1e-30 */
    for (size_t i = 0; i < count; i++) {
        int32_t bits;
        memcpy(&bits, values + i, sizeof bits);
        bits &= INT32_MAX;
        most = bits > most ? bits : most;
    }
    float largest;
    memcpy(&largest, &most, sizeof largest);
    const float inverse = MOST_LEVEL / largest;
    for (size_t i = 0; i < count; i += WIDTH)
        store_levels(levels + i, clamp(load(values + i) * inverse, MOST_LEVEL) + (LEVEL_ZERO + 0.5f));
    return largest / MOST_LEVEL;
}

static TARGET void add_fixed(const float *restrict bias, const int16_t *restrict parts, size_t count,
                             float *restrict sums) {
    for (size_t i = 0; i < count; i++)
        sums[i] = bias[i] + parts[i] * (1 / FIXED_POINT);
}

/* sigmoid(x) = (1 + tanh(x / 2)) / 2, and the weights of those three gates are already halved. The loops are
 * apart so that each turn is short, and the processor can overlap many. */
static TARGET void update_cells(float *restrict gates, size_t size, float *restrict cells,
                                uint8_t *restrict levels) {
    const float *input = gates, *forget = gates + size, *candidate = forget + size,
                *output = candidate + size;
    for (size_t i = 0; i < 4 * size; i += WIDTH)
        store(gates + i, squash(load(gates + i)));
    for (size_t i = 0; i < size; i += WIDTH) {
        Floats kept = (load(forget + i) + 1.0f) * load(cells + i);
        store(cells + i, (kept + (load(input + i) + 1.0f) * load(candidate + i)) * 0.5f);
    }
    for (size_t i = 0; i < size; i += WIDTH) {
        Floats state = (load(output + i) + 1.0f) * (MOST_LEVEL / 2) * squash(load(cells + i));
        store_levels(levels + i, state + (LEVEL_ZERO + 0.5f));
    }
}

static TARGET void weigh_planes(const float *weights, const float *planes, size_t count, size_t stride,
                                size_t length, float *out) {
    for (size_t first = 0; first < length; first += TILE) {
        float sums[TILE] = {0};
        for (size_t plane = 0; plane < count; plane++)
            for (size_t i = 0; i < TILE; i++)
                sums[i] += weights[plane] * planes[plane * stride + first + i];
        memcpy(out + first, sums, sizeof sums);
    }
}

static TARGET void pair_planes(const float *left, const float *right, size_t count, size_t stride,
                               size_t length, float *out) {
    for (size_t first = 0; first < length; first += TILE) {
        float sums[TILE] = {0};
        for (size_t plane = 0; plane < count; plane++)
            for (size_t i = 0; i < TILE; i++)
                sums[i] += left[plane * stride + first + i] * right[plane * stride + first + i];
        memcpy(out + first, sums, sizeof sums);
    }
}

static inline TARGET void sum_rows(const int16_t *const *rows, size_t depth, size_t first, int16_t *sums) {
#ifdef __GNUC__
    uint16_t __attribute__((vector_size(2 * LANES))) total = {0}, each;
    for (size_t row = 0; row < depth; row++) {
        memcpy(&each, rows[row] + first, sizeof each);
        total += each;
    }
#else
    uint16_t total[LANES] = {0};
    for (size_t row = 0; row < depth; row++)
        for (size_t i = 0; i < LANES; i++)
            total[i] += (uint16_t)rows[row][first + i];
#endif
    memcpy(sums, &total, sizeof total);
}

/* The weights are whole numbers, so these sums of doubles are exact in any order. */
static TARGET void score_gaps(const int16_t *const *rows, size_t depth, size_t size, const double *weights,
                              size_t gaps, double *scores) {
    for (size_t gap = 0; gap < gaps; gap++, rows += depth) {
        double sums[LANES] = {0};
        for (size_t first = 0; first < size; first += LANES) {
            int16_t hidden[LANES];
            sum_rows(rows, depth, first, hidden);
            INDEPENDENT
            for (size_t i = 0; i < LANES; i++)
                sums[i] += (int16_t)(hidden[i] & ~(hidden[i] >> 15)) * weights[first + i];
        }
        double quarters[4];
        for (size_t i = 0; i < 4; i++)
            quarters[i] = (sums[i] + sums[i + 4]) + (sums[i + 8] + sums[i + 12]);
        scores[gap] = (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]);
    }
}

const Path PATH = {PATH_NAME,    multiply,     quantise,    add_fixed,
                   update_cells, weigh_planes, pair_planes, score_gaps};
