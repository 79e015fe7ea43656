/* From strings to lists of words. The reference is words/segmenter.py, with words/tables.py. */

#include "dictionary.h"
#include "keys.h"
#include "pieces.h"
#include "rules.h"

enum {
    STANDARDS = 2,
    MOST_ROWS = KEYS * (BEHIND + 1 + AHEAD),
    MOST_HIDDEN = 1024,
    LONG_WORK = 2000 /* characters, from which the GIL is released */
};

/* The shares of the hidden layer that one key gives: (the key's values, offsets, hidden). */
typedef struct {
    size_t key, first, offsets, values; /* `first` is the least offset, plus BEHIND */
    const int16_t *shares;
} Group;

typedef struct {
    PyObject ob_base;
    PyObject *held;
    const Path *path;
    const Rules *rules;
    KeyTables tables;
    Group groups[KEYS];
    size_t group_count, depth, hidden; /* a gap is the sum of `depth` rows */
    const double *weights, *bars;      /* for each standard; a score above the bar is a cut */
} Segmenter;

/* Turn the actions of the gaps before `count` characters into cuts. */
static void decide_run(const Segmenter *self, Text text, size_t first, size_t count, bool pku,
                       uint8_t *gaps) {
    RunKeys keys;
    find_keys(&self->tables, text, first, count, keys);

    const int16_t *rows[RUN * MOST_ROWS];
    const size_t hidden = self->hidden, depth = self->depth;
    for (size_t number = 0, row = 0; number < self->group_count; number++) {
        const Group group = self->groups[number];
        const uint32_t *values = keys[group.key] + group.first;
        for (size_t offset = 0; offset < group.offsets; offset++, row++) {
            for (size_t gap = 0; gap < count; gap++) {
                size_t value = least(values[gap + offset], group.values - 1);
                rows[gap * depth + row] = group.shares + (value * group.offsets + offset) * hidden;
                PREFETCH(rows[gap * depth + row]);
            }
        }
    }

    double scores[RUN];
    const double bar = self->bars[pku];
    self->path->score_gaps(rows, depth, hidden, self->weights + pku * hidden, count, scores);
    for (size_t gap = 0; gap < count; gap++)
        gaps[first + gap] = gaps[first + gap] + (scores[gap] > bar) >= CUT;
}

/* Fill `gaps` with the cuts of each text, one more than it has characters. `allowed` is as large. */
static bool find_cuts(const Segmenter *self, PyObject *const *strings, size_t count, size_t total, bool pku,
                      const Dictionary *dictionary, uint8_t *gaps, uint8_t *allowed) {
    for (size_t i = 0, at = 0; i < count; at += text_of(strings[i++]).length + 1)
        if (!find_actions(self->rules, strings[i], gaps + at) ||
            (dictionary && !find_allowed(dictionary, strings[i], allowed + at)))
            return false;

    bool enough_memory = true;
    PyThreadState *paused = pause_python(total >= LONG_WORK);
    for (size_t i = 0, at = 0; enough_memory && i < count; i++) {
        const Text text = text_of(strings[i]);
        for (size_t first = 0; first < text.length; first += RUN)
            decide_run(self, text, first, least(RUN, text.length - first), pku, gaps + at);
        gaps[at + text.length] = 1;
        enough_memory = !dictionary || apply_dictionary(dictionary, text, allowed + at, gaps + at);
        at += text.length + 1;
    }
    resume_python(paused);
    if (!enough_memory)
        PyErr_NoMemory();
    return enough_memory;
}

/* The cuts of the strings in memory from PyMem_Malloc, or NULL. `options` are (pku, dictionary or None). */
static uint8_t *new_cuts(const Segmenter *self, PyObject *const *strings, size_t count,
                         PyObject *const *options) {
    const Dictionary *dictionary = Py_IS_TYPE(options[1], &DictionaryType) ? (Dictionary *)options[1] : NULL;
    require(dictionary || Py_IsNone(options[1]), "dictionary");
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        if (!check_text(strings[i]))
            return NULL;
        total += text_of(strings[i]).length + 1;
        require(total < SIZE_MAX / 4, "texts");
    }
    if (PyErr_Occurred())
        return NULL;
    uint8_t *gaps = PyMem_Malloc(dictionary ? 2 * total : total);
    if (gaps && find_cuts(self, strings, count, total, Py_IsTrue(options[0]), dictionary, gaps, gaps + total))
        return gaps;
    if (!gaps)
        PyErr_NoMemory();
    PyMem_Free(gaps);
    return NULL;
}

static PyObject *segmenter_cut(Segmenter *self, PyObject *const *arguments, Py_ssize_t given) {
    if (given != 3)
        return PyErr_Format(PyExc_TypeError, "expected a text, pku and a dictionary");
    uint8_t *cuts = new_cuts(self, arguments, 1, arguments + 1);
    PyObject *pieces = cuts ? new_pieces(arguments[0], cuts) : NULL;
    PyMem_Free(cuts);
    return pieces;
}

static PyObject *segmenter_cut_many(Segmenter *self, PyObject *const *arguments, Py_ssize_t given) {
    /* A tuple, because another thread could change a list while the GIL is released. */
    if (given != 3 || !PyTuple_Check(arguments[0]))
        return PyErr_Format(PyExc_TypeError, "expected a tuple of texts, pku and a dictionary");
    PyObject *const *strings = PySequence_Fast_ITEMS(arguments[0]);
    const size_t count = (size_t)PyTuple_GET_SIZE(arguments[0]);
    uint8_t *cuts = new_cuts(self, strings, count, arguments + 1);
    PyObject *lists = cuts ? PyList_New((Py_ssize_t)count) : NULL;
    for (size_t i = 0, at = 0; lists && i < count; at += text_of(strings[i++]).length + 1) {
        PyObject *pieces = new_pieces(strings[i], cuts + at);
        if (pieces)
            PyList_SET_ITEM(lists, (Py_ssize_t)i, pieces);
        else
            Py_CLEAR(lists);
    }
    PyMem_Free(cuts);
    return lists;
}

static void take_groups(Segmenter *self, PyObject *arguments) {
    PyObject *groups = take_dicts(self->held, arguments, "groups", 1, KEYS, &self->group_count);
    for (size_t i = 0; i < self->group_count; i++) {
        PyObject *given = PyTuple_GET_ITEM(groups, i);
        Group *group = self->groups + i;
        group->key = take_number(given, "key", 0, KEYS - 1);
        group->first = take_number(given, "first", 0, BEHIND + AHEAD);
        group->offsets = take_number(given, "offsets", 1, BEHIND + 1 + AHEAD - group->first);
        group->shares =
            take_rows(self->held, given, "shares", 'h', group->offsets * self->hidden, &group->values);
        self->depth += group->offsets;
    }
}

static PyObject *segmenter_new(PyTypeObject *type, PyObject *Py_UNUSED(positional), PyObject *arguments) {
    Segmenter *self = (Segmenter *)type->tp_alloc(type, 0);
    if (!self)
        return NULL;
    PyObject *held = self->held = PyList_New(0);
    self->path = take_path(arguments);
    self->rules = (Rules *)take_object(held, arguments, "rules", &RulesType);
    take_key_tables(&self->tables, held, arguments);
    self->hidden = take_number(arguments, "hidden", LANES, MOST_HIDDEN);
    require(self->hidden % LANES == 0, "hidden");
    take_groups(self, arguments);
    self->weights = take_array(held, arguments, "weights", 'd', STANDARDS * self->hidden);
    self->bars = take_array(held, arguments, "bars", 'd', STANDARDS);
    if (PyErr_Occurred())
        Py_CLEAR(self);
    return (PyObject *)self;
}

static void segmenter_free(Segmenter *self) {
    Py_XDECREF(self->held);
    Py_TYPE(self)->tp_free(self);
}

static PyMethodDef methods[] = {
    {"cut", METHOD(segmenter_cut), METH_FASTCALL, NULL},
    {"cut_many", METHOD(segmenter_cut_many), METH_FASTCALL, NULL},
    {0},
};

PyTypeObject SegmenterType = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "spanwise.kernel._native.Segmenter",
    .tp_basicsize = sizeof(Segmenter),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = segmenter_new,
    .tp_dealloc = (destructor)segmenter_free,
    .tp_methods = methods,
};
