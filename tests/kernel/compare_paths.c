/* Runs OTHER, a path that this machine may have to emulate, beside the plain one. Any differing bit fails. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arithmetic.h"

enum { MOST = 1 << 16, ROUNDS = 60 };

typedef struct {
    float floats[MOST];
    double doubles[64];
    uint8_t levels[1024];
} Results;

static int8_t weights[MOST];
static int16_t fixed[MOST];
static uint8_t levels[MOST];
static float values[MOST];
static double whole[64];
static uint32_t state = 1;

/* Not rand(), so that every platform draws the same numbers, and prints the same checksum. */
static int between(int low, int high) {
    state = state * 1664525u + 1013904223u;
    return low + (int)((state >> 8) % (uint32_t)(high - low + 1));
}

static void draw(int round) {
    for (size_t i = 0; i < MOST; i++) {
        /* A lane's eight weights may sum to 258. Some rounds go to that limit, at the highest level. */
        int quad = (int)(i / (4 * BLOCK)), sign = i / 4 % 2 ? 1 : -1;
        weights[i] = (int8_t)(round % 3 ? between(-32, 32) : quad % 4 ? 0 : sign * 127);
        levels[i] = (uint8_t)(round % 6 ? between(1, 127) : 127);
        fixed[i] = (int16_t)between(-2000, 2000);
        values[i] = (float)between(-60000, 60000) / 10000;
    }
    for (size_t i = 0; i < 64; i++)
        whole[i] = between(-99999, 99999);
}

static void run(const Path *path, int round, Results *out) {
    const size_t size = LANES * (size_t)(1 + round % 4), inputs = 4 * (size_t)(1 + round % 37);
    const Matrix matrix = {inputs, 2 * BLOCK, weights, values, values + 500};
    float *floats = out->floats;
    memset(out, 0, sizeof *out);
    path->multiply(&matrix, levels, values + 1000, 3, floats, round % 2);
    floats[1000] = path->quantise(values, size, out->levels);
    path->add_fixed(values, fixed, 4 * size, floats + 2000);
    memcpy(floats + 3000, values, 1000 * sizeof *values);
    floats[3000] = NAN, floats[3001] = INFINITY, floats[3002] = -INFINITY;
    path->update_cells(floats + 3000, size, floats + 3500, out->levels + 512);
    path->weigh_planes(values, values + 100, size, 100, 70, floats + 4000);
    path->pair_planes(values, values + 7001, size, 100, 70, floats + 5000);
    const int16_t *rows[5 * 12];
    for (size_t i = 0; i < 5 * 12; i++)
        rows[i] = fixed + 64 * i;
    path->score_gaps(rows, 12, size, whole, 5, out->doubles);
}

int main(void) {
    static Results plain, other;
    uint32_t checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        draw(round);
        run(&PLAIN_PATH, round, &plain);
        run(&OTHER, round, &other);
        if (memcmp(&plain, &other, sizeof plain) != 0) {
            printf("%s differs from plain C in round %d\n", OTHER.name, round);
            return 1;
        }
        for (size_t i = 0; i < sizeof other; i++)
            checksum = checksum * 31 + ((const uint8_t *)&other)[i];
    }
    printf("%08x\n", (unsigned)checksum);
    return 0;
}
