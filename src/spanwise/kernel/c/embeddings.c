/* From ids to the inputs of the first layer. */

#include "network.h"

/* Put the rows that a position's columns pick, from `first` up to `stop`, into `vector`. */
static void gather(const Network *self, const uint32_t *ids, size_t first, size_t stop, size_t size,
                   float *vector) {
    memset(vector, 0, round_up(size, LANES) * sizeof *vector);
    for (size_t number = first; number < stop; number++) {
        const Column *column = self->columns + number;
        const size_t id = least(ids[number], column->rows - 1), count = column->size;
        const int8_t *restrict row = column->table + id * count;
        float *restrict out = vector + column->place, scale = column->scales[id];
        for (size_t i = 0; i < count; i++)
            out[i] += row[i] * scale;
    }
}

void embed_context(const Network *self, Workspace *work, size_t length) {
    const size_t size = self->layers[0][0].input.inputs, count = self->column_count;
    for (size_t number = self->own_columns; number < count; number++) {
        const Column *column = self->columns + number;
        for (size_t position = 0; position < length; position++) {
            size_t id = least(work->ids[position * count + number], column->rows - 1);
            PREFETCH(column->table + id * column->size);
            PREFETCH(column->scales + id);
        }
    }
    for (size_t position = 0; position < length; position++) {
        gather(self, work->ids + position * count, self->own_columns, count, size, work->vector);
        work->steps[position] = self->path->quantise(work->vector, size, work->inputs + position * size);
    }
}

static void multiply_own(const Network *self, Workspace *work, const uint32_t *ids, int16_t *restrict out) {
    const size_t outputs = self->own.outputs;
    float *restrict sums = work->own_sums;
    gather(self, ids, 0, self->own_columns, self->own.inputs, work->vector);
    memset(sums, 0, outputs * sizeof *sums);
    const float step = self->path->quantise(work->vector, self->own.inputs, work->levels);
    self->path->multiply(&self->own, work->levels, &step, 1, sums, false);
    for (size_t i = 0; i < outputs; i++) {
        /* Shifted above zero, a cast rounds down. Not a number becomes the lower limit. */
        float shifted = sums[i] * FIXED_POINT + 32768.5f;
        shifted = shifted > 0.0f ? shifted : 0.0f;
        out[i] = (int16_t)((int32_t)(shifted < 65535.0f ? shifted : 65535.0f) - 32768);
    }
}

static uint16_t *index_of(const Network *self, const Workspace *work, size_t position) {
    uint64_t hash = 0;
    for (size_t i = 0; i < self->own_columns; i++)
        hash = (hash + work->ids[position * self->column_count + i]) * 0x9E3779B97F4A7C15u;
    return work->cache.index + (hash >> 48);
}

const int16_t *own_product(const Network *self, Workspace *work, size_t position, size_t direction) {
    Cache *cache = &work->cache;
    const size_t count = self->own_columns;
    const uint32_t *ids = work->ids + position * self->column_count;
    uint16_t *entry = index_of(self, work, position);
    if (memcmp(cache->ids + *entry * count, ids, count * sizeof *ids) != 0) {
        cache->next = cache->next % (cache->capacity - 1) + 1;
        *entry = (uint16_t)cache->next;
        memcpy(cache->ids + *entry * count, ids, count * sizeof *ids);
        multiply_own(self, work, ids, cache->sums + *entry * self->own.outputs);
    }
    return cache->sums + *entry * self->own.outputs + direction * GATES * self->hidden;
}

void prefetch_own(const Network *self, const Workspace *work, size_t position, size_t direction) {
    const size_t entry = *index_of(self, work, position), gates = GATES * self->hidden;
    PREFETCH(work->cache.ids + entry * self->own_columns);
    for (size_t i = 0; i < gates; i += CACHE_LINE / sizeof(int16_t))
        PREFETCH(work->cache.sums + entry * self->own.outputs + direction * gates + i);
}
