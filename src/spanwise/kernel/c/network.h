/* A small tagger's network: embeddings, BiLSTM layers and an efficient GlobalPointer, for one window at a
 * time. The reference is the model's ONNX graph. Nothing here needs the GIL, except `take_network`. */
#ifndef SPANWISE_NETWORK_H
#define SPANWISE_NETWORK_H

#include "common.h"

enum { MOST_COLUMNS = 32, MOST_LAYERS = 4, DIRECTIONS = 2, GATES = 4, CACHE_LINE = 64 };
enum { STEPS = 16 /* positions whose inputs are multiplied together, ahead of the recurrence */ };

/* A column of ids picks rows of a table, which are added into the input from `place` on. */
typedef struct {
    const int8_t *table;
    const float *scales; /* of each row */
    size_t rows, size, place;
} Column;

typedef struct {
    Matrix input, recurrent;
    const float *bias;
} Direction;

typedef struct {
    Matrix project; /* to a query, then a key */
    const float *bias;
    const float *edges, *edge_bias; /* (2 * labels, 2 * size): each label's start score, then its end score */
    const float *cosines, *sines;   /* (size / 2, window) */
    size_t size, labels, width;
} Head;

/* The first `own_columns` depend on the unit alone, so their product with `own` can be kept. The other
 * columns are the input of the first layer. */
typedef struct {
    const Path *path;
    size_t window, hidden, column_count, own_columns, layer_count;
    Column columns[MOST_COLUMNS];
    Matrix own; /* to the gates of both directions */
    Direction layers[MOST_LAYERS][DIRECTIONS];
    Head head;
} Network;

/* The products of the units that were seen last. It only saves time: a product is the same when made anew. */
typedef struct {
    size_t capacity, next; /* entries are replaced in turn */
    uint16_t *index;       /* from a hash of the ids to the entry that may hold them */
    uint32_t *ids;         /* (capacity, own_columns) */
    int16_t *sums;         /* (capacity, own.outputs), in fixed point */
} Cache;

/* The memory that one thread works in. */
typedef struct Workspace {
    struct Workspace *next; /* in a list of idle ones */
    Cache cache;
    uint32_t *ids;            /* (window, columns): the caller fills these */
    uint8_t *inputs, *states; /* levels: (window, a layer's inputs) and (window, 2 * hidden) */
    uint8_t *levels;          /* one vector's */
    float *steps;             /* of each row of `inputs` */
    float *vector, *own_sums, *sums, *cells;
    float *planes, *edges, *products; /* the head's: (any, stride) */
} Workspace;

typedef struct {
    uint32_t start, stop, label;
    float logit;
} Candidate;

void take_network(Network *network, PyObject *held, PyObject *arguments);

/* Free it with PyMem_RawFree. NULL if memory ran out. */
Workspace *new_workspace(const Network *network);

/* How far apart the head's planes lie. A tile may be read from any position of the window. */
static inline size_t plane_stride(size_t length) {
    return round_up(length, TILE) + TILE + LANES;
}

/* embeddings.c: fill `inputs` and `steps` from the ids of the columns that are not a unit's own. */
void embed_context(const Network *network, Workspace *work, size_t length);

/* embeddings.c: one direction's part of the product of a unit's own columns, valid until the next call. */
const int16_t *own_product(const Network *network, Workspace *work, size_t position, size_t direction);
void prefetch_own(const Network *network, const Workspace *work, size_t position, size_t direction);

/* lstm.c: from `ids` to `states`. */
void encode(const Network *network, Workspace *work, size_t length);

/* head.c: append each span that starts from `first` up to `stop` and whose logit reaches `floor`. It returns
 * false if memory ran out. */
bool find_candidates(const Network *network, Workspace *work, size_t length, size_t first, size_t stop,
                     float floor, Buffer *candidates);

#endif
