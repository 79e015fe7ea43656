/* The efficient GlobalPointer. The logit of a label's span from i to j is
 *
 *     turned query[i] . turned key[j] + start[label][i] + end[label][j]
 *
 * Each dimension is a plane that runs along the positions, so that many spans are scored at once.
 */

#include "network.h"

static void project(const Network *self, Workspace *work, size_t length, size_t stride) {
    const Head *head = &self->head;
    const size_t outputs = head->project.outputs;
    for (size_t first = 0; first < length; first += STEPS) {
        const size_t count = least(STEPS, length - first);
        for (size_t row = 0; row < count; row++)
            memcpy(work->sums + row * outputs, head->bias, outputs * sizeof(float));
        self->path->multiply(&head->project, work->states + first * head->project.inputs, work->steps + first,
                             count, work->sums, false);
        for (size_t plane = 0; plane < 2 * head->size; plane++)
            for (size_t row = 0; row < count; row++)
                work->planes[plane * stride + first + row] = work->sums[row * outputs + plane];
    }
}

/* Fill `edges` with each label's start scores and then their maximum; then the same for ends. */
static void score_edges(const Network *self, Workspace *work, size_t length, size_t stride) {
    const Head *head = &self->head;
    for (size_t side = 0; side < 2; side++) {
        float *scores = work->edges + side * (head->labels + 1) * stride;
        float *restrict best = scores + head->labels * stride;
        for (size_t label = 0; label < head->labels; label++, scores += stride) {
            const size_t row = side * head->labels + label;
            const float bias = head->edge_bias[row];
            self->path->weigh_planes(head->edges + row * 2 * head->size, work->planes, 2 * head->size, stride,
                                     length, scores);
            for (size_t i = 0; i < length; i++) {
                scores[i] += bias;
                best[i] = label == 0 || scores[i] > best[i] ? scores[i] : best[i];
            }
        }
    }
}

/* RoPE: each pair of planes turns by an angle that grows with the position. */
static void turn(const Network *self, Workspace *work, size_t length, size_t stride) {
    const Head *head = &self->head;
    for (size_t pair = 0; pair < head->size; pair++) {
        const size_t angles = pair % (head->size / 2) * self->window;
        const float *cosines = head->cosines + angles, *sines = head->sines + angles;
        float *restrict even = work->planes + 2 * pair * stride, *restrict odd = even + stride;
        for (size_t i = 0; i < length; i++) {
            const float x = even[i], y = odd[i];
            even[i] = x * cosines[i] - y * sines[i];
            odd[i] = y * cosines[i] + x * sines[i];
        }
    }
}

bool find_candidates(const Network *self, Workspace *work, size_t length, size_t first, size_t stop,
                     float floor, Buffer *candidates) {
    const Head *head = &self->head;
    const size_t stride = plane_stride(length), labels = head->labels;
    project(self, work, length, stride);
    score_edges(self, work, length, stride);
    turn(self, work, length, stride);

    const float *queries = work->planes, *keys = queries + head->size * stride;
    const float *starts = work->edges, *ends = starts + (labels + 1) * stride;
    const float *best_starts = starts + labels * stride, *best_ends = ends + labels * stride;
    for (size_t extra = 0; extra < head->width && first + extra < length; extra++) {
        const size_t count = least(stop, length - extra);
        self->path->pair_planes(queries, keys + extra, head->size, stride, count, work->products);
        for (size_t i = first; i < count; i++) {
            const float product = work->products[i];
            if (product + best_starts[i] + best_ends[i + extra] < floor)
                continue;
            for (size_t label = 0; label < labels; label++) {
                const float logit = product + starts[label * stride + i] + ends[label * stride + i + extra];
                if (!(logit >= floor))
                    continue;
                Candidate *added = extend(candidates, sizeof *added);
                if (!added)
                    return false;
                *added = (Candidate){(uint32_t)i, (uint32_t)(i + extra + 1), (uint32_t)label, logit};
            }
        }
    }
    return true;
}
