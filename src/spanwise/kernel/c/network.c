/* Checking a network's shapes, and laying out the memory that it works in. */

#include "network.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define FORBID(address, size) ASAN_POISON_MEMORY_REGION(address, size)
#else
#define FORBID(address, size) ((void)0)
#endif

enum { MOST_SIZE = 4096, MOST_WINDOW = 4096, MOST_LABELS = 4096, CACHE_BYTES = 16 << 20 };

static void take_matrix(Matrix *matrix, PyObject *held, PyObject *arguments, const char *name,
                        size_t outputs) {
    PyObject *given = take_object(held, arguments, name, &PyDict_Type);
    matrix->inputs = take_number(given, "inputs", 0, MOST_SIZE);
    matrix->outputs = outputs;
    require(matrix->inputs % 4 == 0 && outputs % BLOCK == 0, name);
    matrix->weights = take_array(held, given, "weights", 'b', matrix->inputs * outputs);
    matrix->scales = take_array(held, given, "scales", 'f', outputs);
    matrix->centres = take_array(held, given, "centres", 'f', outputs);
}

static void take_layers(Network *self, PyObject *held, PyObject *arguments) {
    size_t count;
    PyObject *directions = take_dicts(held, arguments, "directions", 2, DIRECTIONS * MOST_LAYERS, &count);
    require(count % DIRECTIONS == 0, "directions");
    self->layer_count = count / DIRECTIONS;
    for (size_t i = 0; i < count; i++) {
        PyObject *given = PyTuple_GET_ITEM(directions, i);
        Direction *each = &self->layers[i / DIRECTIONS][i % DIRECTIONS];
        take_matrix(&each->input, held, given, "input", GATES * self->hidden);
        take_matrix(&each->recurrent, held, given, "recurrent", GATES * self->hidden);
        each->bias = take_array(held, given, "bias", 'f', GATES * self->hidden);
        size_t inputs = i < DIRECTIONS ? self->layers[0][0].input.inputs : DIRECTIONS * self->hidden;
        require(each->input.inputs == inputs && each->recurrent.inputs == self->hidden, "directions");
    }
}

static void take_columns(Network *self, PyObject *held, PyObject *arguments) {
    PyObject *columns = take_dicts(held, arguments, "columns", 1, MOST_COLUMNS, &self->column_count);
    self->own_columns = take_number(arguments, "own_columns", 0, self->column_count);
    for (size_t i = 0; i < self->column_count; i++) {
        PyObject *given = PyTuple_GET_ITEM(columns, i);
        Column *column = self->columns + i;
        size_t room = i < self->own_columns ? self->own.inputs : self->layers[0][0].input.inputs;
        column->size = take_number(given, "size", 1, room);
        column->place = take_number(given, "place", 0, room - column->size);
        column->table = take_rows(held, given, "table", 'b', column->size, &column->rows);
        column->scales = take_array(held, given, "scales", 'f', column->rows);
    }
}

static void take_head(Network *self, PyObject *held, PyObject *arguments) {
    PyObject *given = take_object(held, arguments, "head", &PyDict_Type);
    Head *head = &self->head;
    head->size = take_number(given, "size", 2, MOST_SIZE);
    head->labels = take_number(given, "labels", 1, MOST_LABELS);
    head->width = take_number(given, "width", 1, self->window);
    take_matrix(&head->project, held, given, "project", round_up(2 * head->size, BLOCK));
    require(head->size % 2 == 0 && head->project.inputs == DIRECTIONS * self->hidden, "head");
    head->bias = take_array(held, given, "bias", 'f', head->project.outputs);
    head->edges = take_array(held, given, "edges", 'f', 2 * head->labels * 2 * head->size);
    head->edge_bias = take_array(held, given, "edge_bias", 'f', 2 * head->labels);
    head->cosines = take_array(held, given, "cosines", 'f', head->size / 2 * self->window);
    head->sines = take_array(held, given, "sines", 'f', head->size / 2 * self->window);
}

void take_network(Network *self, PyObject *held, PyObject *arguments) {
    self->path = take_path(arguments);
    self->window = take_number(arguments, "window", 2, MOST_WINDOW);
    self->hidden = take_number(arguments, "hidden", LANES, MOST_SIZE / DIRECTIONS);
    require(self->hidden % LANES == 0, "hidden");
    take_matrix(&self->own, held, arguments, "own", DIRECTIONS * GATES * self->hidden);
    take_layers(self, held, arguments);
    take_columns(self, held, arguments);
    take_head(self, held, arguments);
}

/* The address of the next part, which starts on a cache line. Under AddressSanitizer, a gap that may not be
 * touched follows it. Without `memory`, this only counts. */
static void *next_part(char *memory, size_t *used, size_t size) {
    size_t start = *used + (CACHE_LINE - ((uintptr_t)memory + *used) % CACHE_LINE) % CACHE_LINE;
    *used = start + size + CACHE_LINE;
    if (!memory)
        return NULL;
    FORBID(memory + start + size, CACHE_LINE);
    return memory + start;
}

/* Point the parts of a workspace into the memory that follows it, and return the size of it all. */
static size_t lay_out(const Network *self, Workspace *work, char *memory) {
    const size_t window = self->window, stride = plane_stride(window), gates = GATES * self->hidden;
    const size_t widest = self->layers[0][0].input.inputs + DIRECTIONS * self->hidden;
    const size_t vector = widest + self->own.inputs + LANES;
    Cache *cache = &work->cache;
    cache->capacity = least(CACHE_BYTES / (self->own.outputs * sizeof(int16_t)), UINT16_MAX);

    size_t used = sizeof *work;
    cache->index = next_part(memory, &used, (UINT16_MAX + 1) * sizeof(uint16_t));
    cache->ids = next_part(memory, &used, cache->capacity * self->own_columns * sizeof(uint32_t));
    work->ids = next_part(memory, &used, window * self->column_count * sizeof(uint32_t));
    work->inputs = next_part(memory, &used, window * widest + LANES);
    work->states = next_part(memory, &used, window * DIRECTIONS * self->hidden);
    work->levels = next_part(memory, &used, vector);
    work->steps = next_part(memory, &used, window * sizeof(float));
    work->vector = next_part(memory, &used, vector * sizeof(float));
    work->own_sums = next_part(memory, &used, self->own.outputs * sizeof(float));
    work->sums = next_part(memory, &used, STEPS * (gates + self->head.project.outputs) * sizeof(float));
    work->cells = next_part(memory, &used, self->hidden * sizeof(float));
    work->planes = next_part(memory, &used, 2 * self->head.size * stride * sizeof(float));
    work->edges = next_part(memory, &used, 2 * (self->head.labels + 1) * stride * sizeof(float));
    work->products = next_part(memory, &used, stride * sizeof(float));
    cache->sums = next_part(memory, &used, cache->capacity * self->own.outputs * sizeof(int16_t));
    return used + CACHE_LINE;
}

Workspace *new_workspace(const Network *self) {
    Workspace counted, *work = PyMem_RawCalloc(1, lay_out(self, &counted, NULL));
    if (work) {
        lay_out(self, work, (char *)work);
        /* Every hash starts at entry 0, which is never filled and holds ids that no unit has. */
        memset(work->cache.ids, 0xFF, self->own_columns * sizeof(uint32_t));
    }
    return work;
}
