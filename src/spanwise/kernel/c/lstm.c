/* The BiLSTM layers. One sequence runs at a time, so a text's result cannot depend on its batch. */

#include "network.h"

static const float STATE_STEP = 1 / MOST_LEVEL;

/* Fill `sums` with what the gates of `count` positions get from everything but the recurrence. */
static void sum_inputs(const Network *self, Workspace *work, size_t layer, size_t direction, size_t first,
                       size_t count) {
    const Direction *weights = &self->layers[layer][direction];
    const size_t gates = GATES * self->hidden, inputs = weights->input.inputs;
    for (size_t row = 0; row < count; row++) {
        float *sums = work->sums + row * gates;
        if (layer == 0)
            self->path->add_fixed(weights->bias, own_product(self, work, first + row, direction), gates,
                                  sums);
        else
            memcpy(sums, weights->bias, gates * sizeof *sums);
    }
    if (inputs)
        self->path->multiply(&weights->input, work->inputs + first * inputs, work->steps + first, count,
                             work->sums, false);
}

static void run_direction(const Network *self, Workspace *work, size_t layer, size_t direction,
                          size_t length) {
    const size_t hidden = self->hidden;
    const bool back = direction == 1;
    const uint8_t *previous = NULL;
    memset(work->cells, 0, hidden * sizeof(float));
    for (size_t done = 0; done < length; done += STEPS) {
        const size_t count = least(STEPS, length - done), first = back ? length - done - count : done;
        sum_inputs(self, work, layer, direction, first, count);
        for (size_t step = 0; step < count; step++) {
            const size_t row = back ? count - 1 - step : step;
            float *gates = work->sums + row * GATES * hidden;
            uint8_t *state = work->states + ((first + row) * DIRECTIONS + direction) * hidden;
            /* Near the start of the sequence, going back, this wraps round to past its end. */
            const size_t later = back ? first + row - STEPS : first + row + STEPS;
            if (layer == 0 && later < length)
                prefetch_own(self, work, later, direction);
            /* The weights are a little larger than the first-level cache. Each step reads them in the
             * opposite order, and so begins with those that are still there. */
            if (previous)
                self->path->multiply(&self->layers[layer][direction].recurrent, previous, &STATE_STEP, 1,
                                     gates, step % 2);
            self->path->update_cells(gates, hidden, work->cells, state);
            previous = state;
        }
    }
}

void encode(const Network *self, Workspace *work, size_t length) {
    if (self->layers[0][0].input.inputs)
        embed_context(self, work, length);
    for (size_t position = 0; position < least(STEPS, length); position++) {
        prefetch_own(self, work, position, 0);
        prefetch_own(self, work, length - 1 - position, 1);
    }
    for (size_t layer = 0; layer < self->layer_count; layer++) {
        if (layer > 0)
            memcpy(work->inputs, work->states, length * DIRECTIONS * self->hidden);
        for (size_t direction = 0; direction < DIRECTIONS; direction++)
            run_direction(self, work, layer, direction, length);
        for (size_t position = 0; position < length; position++)
            work->steps[position] = STATE_STEP;
    }
}
