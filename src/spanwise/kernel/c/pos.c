/* From words to their parts of speech. The reference is tags/reference.py, with tags/features.py. */

#include "common.h"

#include <structmember.h>

enum { WORD, CLASS, SHAPE, AFFIXES, PREFIXES = 3, SUFFIXES = 4, COLUMNS = AFFIXES + PREFIXES + SUFFIXES };
enum {
    ABSENT = 0,
    LONGEST_RUN = 4,
    WINDOW = 3,
    MOST_LAYERS = 8 + 1, /* the last one gives the labels' scores */
    MOST_WIDTH = 1024,
    MOST_LABELS = 256,
    RUN = 64,                          /* words that go through the layers together */
    MOST_ROWS = RUN + 2 * MOST_LAYERS, /* those, and the words that they read */
    KEPT_BITS = 14,
    LONG_WORK = 1000 /* words, from which the GIL is released */
};
enum { TEXT = 2, SPAN_FIELDS = 5, FIELDS = SPAN_FIELDS + 2 };
static const char *const NAMES[FIELDS] = {"start", "end", "text", "label", "score", "pos", "tag"};

typedef struct {
    Matrix matrices[WINDOW]; /* one for each word that the layer reads */
    size_t window;
    const float *bias;
} Layer;

typedef struct {
    PyObject ob_base;
    PyObject *held;
    const Path *path;
    const uint32_t *folding, *index; /* the index holds (key, row), sorted by key */
    const int8_t *kinds, *table;
    size_t folding_count, kind_count, key_count, row_count, size, widest;
    uint32_t *buckets; /* where in the index the keys with each value of the top bits begin */
    unsigned shift;
    uint64_t *kept_hashes; /* of recent words, each in the slot that its top bits name */
    float *kept;           /* their vectors */
    Layer layers[MOST_LAYERS];
    size_t layer_count, labels;
    PyObject *tags; /* a pair for each label */
    PyTypeObject *word, *span;
    Py_ssize_t offsets[FIELDS]; /* of the slots, within an instance */
} PosTagger;

static inline uint32_t mixed(uint32_t key, uint32_t value) {
    key = ((key * 0x9E3779B1u) ^ value) * 0x85EBCA6Bu;
    return key ^ key >> 15;
}

static inline uint32_t folded_at(const PosTagger *self, Text word, size_t offset) {
    const uint32_t code = code_at(word, offset);
    return code < self->folding_count ? self->folding[code] : code;
}

static inline uint32_t affix_key(const PosTagger *self, Text word, uint32_t column, size_t length,
                                 bool last) {
    if (length >= word.length + (word.length == 1))
        return ABSENT;
    uint32_t key = column + 1;
    for (size_t i = 0; i < length; i++)
        key = mixed(key, folded_at(self, word, last ? word.length - 1 - i : i));
    return key | 1;
}

static void find_keys(const PosTagger *self, Text word, uint32_t *keys) {
    uint32_t whole = WORD + 1, listed = CLASS + 1, shape = SHAPE + 1, before = UINT32_MAX;
    for (size_t i = 0, run = 0; i < word.length; i++) {
        const uint32_t code = folded_at(self, word, i);
        const uint32_t kind = (uint8_t)self->kinds[least(code_at(word, i), self->kind_count - 1)];
        whole = mixed(whole, code);
        listed = mixed(listed, code);
        run = kind == before ? run + 1 : 1;
        shape = run <= LONGEST_RUN ? mixed(shape, kind) : shape;
        before = kind;
    }
    keys[WORD] = whole | 1, keys[CLASS] = listed | 1, keys[SHAPE] = shape | 1;
    for (uint32_t i = 0; i < PREFIXES; i++)
        keys[AFFIXES + i] = affix_key(self, word, AFFIXES + i, i + 1, false);
    for (uint32_t i = 0; i < SUFFIXES; i++)
        keys[AFFIXES + PREFIXES + i] = affix_key(self, word, AFFIXES + PREFIXES + i, i + 1, true);
}

/* Give a key's row, or 0. The search is binary, as a file could put every key in one bucket. */
static inline uint32_t row_of(const PosTagger *self, uint32_t key) {
    const uint32_t *bucket = self->buckets + (key >> self->shift);
    size_t first = bucket[0];
    for (size_t count = bucket[1] - bucket[0]; count > 1; count -= count / 2)
        first += self->index[2 * (first + count / 2)] <= key ? count / 2 : 0;
    const uint32_t *entry = self->index + 2 * least(first, self->key_count - 1);
    return entry[0] == key && entry[1] < self->row_count ? entry[1] : 0;
}

static inline void add_lanes(int16_t *restrict sums, const int8_t *restrict row) {
#ifdef __GNUC__
#pragma GCC unroll 1 /* unrolled, it would not be vectorised */
#endif
    for (size_t j = 0; j < LANES; j++)
        sums[j] = (int16_t)(sums[j] + row[j]);
}

/* Sum the rows of each word. Each step asks for the memory that the next one will read. */
static void sum_rows(const PosTagger *self, const Text *words, size_t count, float *const *vectors) {
    uint32_t keys[MOST_ROWS * COLUMNS], ends[MOST_ROWS], total = 0;
    for (size_t i = 0; i < count; ends[i++] = total) {
        uint32_t own[COLUMNS];
        find_keys(self, words[i], own);
        for (size_t column = 0; column < COLUMNS; column++) {
            PREFETCH(self->buckets + (own[column] >> self->shift));
            keys[total] = own[column];
            total += own[column] != ABSENT;
        }
    }
    for (size_t i = 0; i < total; i++)
        PREFETCH(self->index + 2 * self->buckets[keys[i] >> self->shift]);
    uint32_t *rows = keys;
    const size_t size = self->size;
    for (size_t i = 0; i < total; i++) {
        rows[i] = row_of(self, keys[i]);
        PREFETCH(self->table + rows[i] * size);
    }
    for (size_t i = 0, first = 0; i < count; first = ends[i++]) {
        for (size_t lane = 0; lane < size; lane += LANES) {
            int16_t sums[LANES] = {0};
            for (size_t at = first; at < ends[i]; at++)
                add_lanes(sums, self->table + rows[at] * size + lane);
            for (size_t j = 0; j < LANES; j++)
                vectors[i][lane + j] = sums[j];
        }
    }
}

/* Give each word its vector. Most words are frequent ones, whose vectors are kept. Only a thread that holds
 * the GIL may use those. */
static void embed(const PosTagger *self, PyObject *const *words, size_t count, bool has_gil, float *vectors) {
    const size_t size = self->size;
    uint64_t hashes[MOST_ROWS];
    for (size_t i = 0; i < count; i++) {
        const Text word = text_of(words[i]);
        uint64_t hash = (word.length + 1) * 0xC2B2AE3D27D4EB4Fu;
        for (size_t at = 0; at < word.length; at++)
            hash = (hash ^ hash >> 32 ^ code_at(word, at)) * 0x9E3779B97F4A7C15u;
        hashes[i] = hash | 1; /* 0 marks an empty slot */
        PREFETCH(self->kept_hashes + (hash >> (64 - KEPT_BITS)));
        PREFETCH(self->kept + (hash >> (64 - KEPT_BITS)) * size);
    }
    Text others[MOST_ROWS];
    float *places[MOST_ROWS];
    size_t missed = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t slot = hashes[i] >> (64 - KEPT_BITS);
        if (has_gil && self->kept_hashes[slot] == hashes[i]) {
            memcpy(vectors + i * size, self->kept + slot * size, size * sizeof(float));
        } else {
            others[missed] = text_of(words[i]), places[missed] = vectors + i * size;
            hashes[missed++] = hashes[i];
        }
    }
    if (missed)
        sum_rows(self, others, missed, places);
    for (size_t i = 0; has_gil && i < missed; i++) {
        const size_t slot = hashes[i] >> (64 - KEPT_BITS);
        self->kept_hashes[slot] = hashes[i];
        memcpy(self->kept + slot * size, places[i], size * sizeof(float));
    }
}

/* Room for one run of words, with those that it reads on either side. */
typedef struct {
    float *states, *sums, *steps;
    uint8_t *levels;
} Room;

/* room.sums = the layer applied to room.states */
static void apply(const PosTagger *self, const Layer *layer, size_t count, Room room) {
    const size_t inputs = layer->matrices[0].inputs, outputs = layer->matrices[0].outputs;
    for (size_t i = 0; i < count; i++) {
        room.steps[i] = self->path->quantise(room.states + i * inputs, inputs, room.levels + i * inputs);
        memcpy(room.sums + i * outputs, layer->bias, outputs * sizeof(float));
    }
    for (size_t offset = 0, edge = layer->window / 2; offset < layer->window; offset++) {
        const size_t from = offset > edge,
                     to = offset < edge; /* the first word read, and the first written */
        self->path->multiply(layer->matrices + offset, room.levels + from * inputs, room.steps + from,
                             count - from - to, room.sums + to * outputs, false);
    }
}

static void label_all(const PosTagger *self, PyObject *const *words, size_t total, Room room,
                      uint8_t *labels) {
    const size_t reach = self->layer_count - 1, hidden = self->layers[0].matrices[0].outputs;
    for (size_t first = 0; first < total; first += RUN) {
        const size_t start = first - least(first, reach), count = least(first + RUN + reach, total) - start;
        embed(self, words + start, count, total < LONG_WORK, room.states);
        for (size_t number = 0; number < reach; number++) {
            apply(self, self->layers + number, count, room);
            if (!number)
                memset(room.states, 0, count * hidden * sizeof(float));
            for (size_t i = 0; i < count * hidden; i++)
                room.states[i] += room.sums[i] > 0 ? room.sums[i] : 0;
        }
        apply(self, self->layers + reach, count, room);
        for (size_t i = first; i < least(first + RUN, total); i++) {
            const float *scores = room.sums + (i - start) * self->layers[reach].matrices[0].outputs;
            float top = scores[0];
            size_t best = 0;
            for (size_t label = 1; label < self->labels; label++) {
                best = scores[label] > top ? label : best;
                top = scores[label] > top ? scores[label] : top;
            }
            labels[i] = (uint8_t)best;
        }
    }
}

/* The labels of a tuple of strings, as bytes. Another thread could change a list while the GIL is released.
 */
static PyObject *new_labels(const PosTagger *self, PyObject *words) {
    const size_t count = (size_t)PyTuple_GET_SIZE(words), rows = least(count, MOST_ROWS);
    for (size_t i = 0; i < count; i++)
        if (!check_text(PyTuple_GET_ITEM(words, i)))
            return NULL;
    const size_t cells = rows * self->widest;
    float *memory = PyMem_Malloc((2 * cells + rows) * sizeof(float) + cells);
    PyObject *labels = memory ? PyBytes_FromStringAndSize(NULL, (Py_ssize_t)count) : PyErr_NoMemory();
    if (labels) {
        Room room = {memory, memory + cells, memory + 2 * cells, (uint8_t *)(memory + 2 * cells + rows)};
        PyThreadState *paused = pause_python(count >= LONG_WORK);
        label_all(self, PySequence_Fast_ITEMS(words), count, room, (uint8_t *)PyBytes_AS_STRING(labels));
        resume_python(paused);
    }
    PyMem_Free(memory);
    return labels;
}

static PyObject *pos_label(PosTagger *self, PyObject *given) {
    PyObject *words = PySequence_Tuple(given), *labels = words ? new_labels(self, words) : NULL;
    Py_XDECREF(words);
    return labels;
}

static PyObject **field(const PosTagger *self, PyObject *span, int name) {
    return (PyObject **)((char *)span + self->offsets[name]);
}

static PyObject *new_texts(const PosTagger *self, PyObject *spans) {
    PyObject *texts = PyTuple_New(PyTuple_GET_SIZE(spans));
    for (Py_ssize_t i = 0; texts && i < PyTuple_GET_SIZE(spans); i++) {
        PyObject *span = PyTuple_GET_ITEM(spans, i);
        if (PyObject_TypeCheck(span, self->span) && *field(self, span, TEXT)) {
            PyTuple_SET_ITEM(texts, i, Py_NewRef(*field(self, span, TEXT)));
        } else {
            require(false, "spans");
            Py_CLEAR(texts);
        }
    }
    return texts;
}

/* A Word with the fields of a span, and a pair of tags. */
static PyObject *new_word(const PosTagger *self, PyObject *span, PyObject *tags) {
    PyObject *word = self->word->tp_alloc(self->word, 0);
    if (!word)
        return NULL;
    for (int name = 0; name < SPAN_FIELDS; name++)
        *field(self, word, name) = Py_XNewRef(*field(self, span, name));
    for (int name = SPAN_FIELDS; name < FIELDS; name++)
        *field(self, word, name) = Py_NewRef(PyTuple_GET_ITEM(tags, name - SPAN_FIELDS));
    /* It is frozen, and holds only numbers and strings, so the garbage collector need never visit it. */
    if (PyType_IS_GC(self->word))
        PyObject_GC_UnTrack(word);
    return word;
}

static PyObject *pos_tagged(PosTagger *self, PyObject *given) {
    PyObject *spans = PySequence_Tuple(given), *texts = spans ? new_texts(self, spans) : NULL;
    PyObject *labels = texts ? new_labels(self, texts) : NULL;
    PyObject *words = labels ? PyList_New(PyTuple_GET_SIZE(spans)) : NULL;
    for (Py_ssize_t i = 0; words && i < PyTuple_GET_SIZE(spans); i++) {
        PyObject *tags = PyTuple_GET_ITEM(self->tags, (uint8_t)PyBytes_AS_STRING(labels)[i]);
        PyObject *word = new_word(self, PyTuple_GET_ITEM(spans, i), tags);
        if (word)
            PyList_SET_ITEM(words, i, word);
        else
            Py_CLEAR(words);
    }
    Py_XDECREF(labels);
    Py_XDECREF(texts);
    Py_XDECREF(spans);
    return words;
}

static void take_tags(PosTagger *self, PyObject *arguments) {
    self->tags = take_object(self->held, arguments, "tags", &PyTuple_Type);
    self->labels = self->tags ? (size_t)PyTuple_GET_SIZE(self->tags) : 0;
    require(self->labels && self->labels <= MOST_LABELS, "tags");
    for (size_t i = 0; i < self->labels; i++) {
        PyObject *pair = PyTuple_GET_ITEM(self->tags, i);
        require(PyTuple_Check(pair) && PyTuple_GET_SIZE(pair) == FIELDS - SPAN_FIELDS, "tags");
    }
}

static void take_layers(PosTagger *self, PyObject *arguments) {
    PyObject *held = self->held;
    PyObject *layers = take_dicts(held, arguments, "layers", 2, MOST_LAYERS, &self->layer_count);
    for (size_t number = 0, inputs = 0; number < self->layer_count && !PyErr_Occurred(); number++) {
        PyObject *given = PyTuple_GET_ITEM(layers, number);
        Layer *layer = self->layers + number;
        const bool last = number + 1 == self->layer_count;
        size_t blocks, window = last ? 1 : WINDOW;
        layer->bias = take_rows(held, given, "bias", 'f', BLOCK, &blocks);
        const size_t outputs = blocks * BLOCK;
        require(outputs <= MOST_WIDTH && (last ? outputs >= self->labels : !number || outputs == inputs),
                "bias");
        PyObject *matrices = take_dicts(held, given, "matrices", window, window, &layer->window);
        for (size_t offset = 0; offset < layer->window; offset++) {
            PyObject *each = PyTuple_GET_ITEM(matrices, offset);
            if (!number && !offset)
                inputs = self->size = take_number(each, "inputs", LANES, MOST_WIDTH);
            require(take_number(each, "inputs", inputs, inputs) % LANES == 0, "inputs");
            layer->matrices[offset] = (Matrix){
                .inputs = inputs,
                .outputs = outputs,
                .weights = take_array(held, each, "weights", 'b', inputs * outputs),
                .scales = take_array(held, each, "scales", 'f', outputs),
                .centres = take_array(held, each, "centres", 'f', outputs),
            };
        }
        self->widest = inputs > self->widest ? inputs : self->widest;
        self->widest = outputs > self->widest ? outputs : self->widest;
        inputs = outputs;
    }
}

static void take_slots(PosTagger *self, PyObject *arguments) {
    self->word = (PyTypeObject *)take_object(self->held, arguments, "word", &PyType_Type);
    for (int name = 0; !PyErr_Occurred() && name < FIELDS; name++) {
        PyObject *slot = PyObject_GetAttrString((PyObject *)self->word, NAMES[name]);
        self->span = self->word->tp_base;
        bool is_slot = slot && Py_IS_TYPE(slot, &PyMemberDescr_Type) &&
                       PyDescr_TYPE(slot) == (name < SPAN_FIELDS ? self->span : self->word) &&
                       ((PyMemberDescrObject *)slot)->d_member->type == T_OBJECT_EX;
        require(is_slot, "word");
        self->offsets[name] = is_slot ? ((PyMemberDescrObject *)slot)->d_member->offset : 0;
        Py_XDECREF(slot);
    }
}

/* Make about one bucket for each key, and the room for kept vectors. */
static void fill_buckets(PosTagger *self) {
    self->shift = 31;
    while (self->shift > 8 && (size_t)2 << (32 - self->shift) <= self->key_count)
        self->shift--;
    const size_t count = (size_t)1 << (32 - self->shift);
    self->buckets = PyMem_Calloc(count + 1, sizeof *self->buckets);
    self->kept_hashes = PyMem_Calloc(1 << KEPT_BITS, sizeof *self->kept_hashes);
    self->kept = PyMem_Malloc((self->size << KEPT_BITS) * sizeof *self->kept);
    if (!self->buckets || !self->kept_hashes || !self->kept) {
        PyErr_NoMemory();
        return;
    }
    for (size_t i = 0; i < self->key_count; i++)
        self->buckets[(self->index[2 * i] >> self->shift) + 1]++;
    for (size_t i = 0; i < count; i++)
        self->buckets[i + 1] += self->buckets[i];
}

static PyObject *pos_new(PyTypeObject *type, PyObject *Py_UNUSED(positional), PyObject *arguments) {
    PosTagger *self = (PosTagger *)type->tp_alloc(type, 0);
    if (!self)
        return NULL;
    PyObject *held = self->held = PyList_New(0);
    self->path = take_path(arguments);
    self->folding = take_rows(held, arguments, "folding", 'I', 1, &self->folding_count);
    self->kinds = take_rows(held, arguments, "kinds", 'b', 1, &self->kind_count);
    self->index = take_rows(held, arguments, "index", 'I', 2, &self->key_count);
    take_tags(self, arguments);
    take_layers(self, arguments);
    self->table = take_rows(held, arguments, "table", 'b', self->size, &self->row_count);
    take_slots(self, arguments);
    if (!PyErr_Occurred())
        fill_buckets(self);
    if (PyErr_Occurred())
        Py_CLEAR(self);
    return (PyObject *)self;
}

static void pos_free(PosTagger *self) {
    PyMem_Free(self->buckets);
    PyMem_Free(self->kept_hashes);
    PyMem_Free(self->kept);
    Py_XDECREF(self->held);
    Py_TYPE(self)->tp_free(self);
}

static PyMethodDef methods[] = {
    {"label", METHOD(pos_label), METH_O, NULL},
    {"tagged", METHOD(pos_tagged), METH_O, NULL},
    {0},
};

PyTypeObject PosTaggerType = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "spanwise.kernel._native.PosTagger",
    .tp_basicsize = sizeof(PosTagger),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = pos_new,
    .tp_dealloc = (destructor)pos_free,
    .tp_methods = methods,
};
