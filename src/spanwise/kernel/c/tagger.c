/* From strings to scored spans. The reference is runtime/tagger.py, with text/windows.py. */

#include "choice.h"
#include "keys.h"
#include "tokens.h"

enum { LONG_WORK = 200 /* characters, from which the GIL is released */ };

/* Where a character model's column finds its id: in `ids`, at the value of a key near the character. */
typedef struct {
    size_t key, first, values; /* `first` is the offset, plus BEHIND */
    const uint32_t *ids;
} Source;

typedef struct {
    PyObject ob_base;
    PyObject *held;
    PyTypeObject *found_type; /* a named tuple */
    Network network;
    size_t overlap;
    bool by_character;
    KeyTables tables; /* with `sources`, for characters */
    Source sources[MOST_COLUMNS];
    Vocabulary vocabulary; /* for tokens */
    Workspace *idle;       /* the GIL guards this list */
} Tagger;

typedef struct {
    float floor; /* the least logit of a span */
    int flat;    /* whether spans must not overlap */
} Choice;

/* One text of a call. */
typedef struct {
    Text text;
    bool is_read;  /* whether `tokens` is filled */
    Buffer tokens; /* rows, as in tokens.h */
    size_t spans;  /* how many were found */
} Job;

static void fill_character_ids(const Tagger *self, Text text, size_t start, size_t length, uint32_t *ids) {
    const size_t columns = self->network.column_count;
    const Text window = {(const char *)text.data + start * (size_t)text.kind, text.kind, length};
    for (size_t first = 0; first < length; first += RUN) {
        const size_t count = least(RUN, length - first);
        RunKeys keys;
        find_keys(&self->tables, window, first, count, keys);
        for (size_t column = 0; column < columns; column++) {
            const Source source = self->sources[column];
            for (size_t i = 0; i < count; i++)
                ids[(first + i) * columns + column] =
                    source.ids[least(keys[source.key][source.first + i], source.values - 1)];
        }
    }
}

static const uint32_t *token_at(const Tagger *self, const Job *job, size_t position) {
    return (const uint32_t *)job->tokens.data + position * self->vocabulary.width;
}

static void fill_ids(const Tagger *self, const Job *job, size_t start, size_t length, uint32_t *ids) {
    const size_t columns = self->network.column_count;
    if (self->by_character)
        fill_character_ids(self, job->text, start, length, ids);
    else
        for (size_t i = 0; i < length; i++)
            memcpy(ids + i * columns, token_at(self, job, start + i) + TOKEN_IDS, columns * sizeof *ids);
}

/* Append the candidates of every window. Each answers for the spans that start in its own part. */
static bool read_windows(const Tagger *self, Workspace *work, const Job *job, size_t units, float floor,
                         Buffer *found) {
    const size_t size = self->network.window, stride = size - self->overlap, context = self->overlap / 4;
    for (size_t start = 0, stop = 0; stop < units; start += stride) {
        stop = least(start + size, units);
        const size_t length = stop - start, before = found->used / sizeof(Candidate);
        fill_ids(self, job, start, length, work->ids);
        encode(&self->network, work, length);
        if (!find_candidates(&self->network, work, length, start ? context : 0,
                             stop < units ? context + stride : length, floor, found))
            return false;
        for (size_t i = before; i < found->used / sizeof(Candidate); i++) {
            ((Candidate *)found->data)[i].start += (uint32_t)start;
            ((Candidate *)found->data)[i].stop += (uint32_t)start;
        }
    }
    return true;
}

/* Append a text's spans, counted in characters. It needs no GIL, and returns false if memory ran out. */
static bool run_job(const Tagger *self, Workspace *work, const Choice *choice, Job *job, Buffer *found) {
    if (!self->by_character && !job->is_read &&
        !read_ascii_tokens(&self->vocabulary, job->text, &job->tokens))
        return false;
    const size_t before = found->used / sizeof(Candidate);
    const size_t units =
        self->by_character ? job->text.length : job->tokens.used / sizeof(uint32_t) / self->vocabulary.width;
    if (!read_windows(self, work, job, units, choice->floor, found))
        return false;

    Candidate *spans = (Candidate *)found->data + before;
    job->spans = found->used / sizeof *spans - before;
    if (choice->flat && !keep_apart(spans, &job->spans, units))
        return false;
    for (size_t i = 0; !self->by_character && i < job->spans; i++) {
        spans[i].start = token_at(self, job, spans[i].start)[TOKEN_START];
        spans[i].stop = token_at(self, job, spans[i].stop - 1)[TOKEN_END];
    }
    trim_spans(job->text, spans, &job->spans);
    found->used = (before + job->spans) * sizeof *spans;
    PyMem_RawFree(job->tokens.data);
    job->tokens = (Buffer){0};
    return true;
}

/* On failure, this returns false with an exception set. */
static bool run_jobs(Tagger *self, PyObject *strings, const Choice *choice, Job *jobs, Buffer *found) {
    const size_t count = (size_t)PyTuple_GET_SIZE(strings);
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        PyObject *string = PyTuple_GET_ITEM(strings, i);
        if (!check_text(string))
            return false;
        jobs[i].text = text_of(string);
        total += jobs[i].text.length;
        jobs[i].is_read = !self->by_character && !PyUnicode_IS_ASCII(string);
        if (jobs[i].is_read && !read_tokens(&self->vocabulary, string, &jobs[i].tokens))
            return false;
    }

    Workspace *work = self->idle ? self->idle : new_workspace(&self->network);
    bool enough_memory = work && extend(found, 0);
    if (work) {
        self->idle = work->next;
        PyThreadState *paused = pause_python(total >= LONG_WORK);
        for (size_t i = 0; enough_memory && i < count; i++)
            enough_memory = run_job(self, work, choice, jobs + i, found);
        resume_python(paused);
        work->next = self->idle;
        self->idle = work;
    }
    if (!enough_memory)
        PyErr_NoMemory();
    return enough_memory;
}

/* (start, end, label, probability) */
static PyObject *new_span(const Tagger *self, Candidate span) {
    PyObject *arguments =
        Py_BuildValue("((IIId))", span.start, span.stop, span.label, 1 / (1 + exp(-span.logit)));
    PyObject *found = arguments ? PyTuple_Type.tp_new(self->found_type, arguments, NULL) : NULL;
    Py_XDECREF(arguments);
    return found;
}

static PyObject *new_spans(const Tagger *self, const Candidate *spans, size_t count) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *span = new_span(self, spans[i]);
        if (span)
            PyList_SET_ITEM(list, (Py_ssize_t)i, span);
        else
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *tagger_find(Tagger *self, PyObject *arguments) {
    PyObject *strings; /* a tuple, because another thread could change a list while the GIL is released */
    Choice choice;
    if (!PyArg_ParseTuple(arguments, "O!fp", &PyTuple_Type, &strings, &choice.floor, &choice.flat))
        return NULL;
    const Py_ssize_t count = PyTuple_GET_SIZE(strings);
    Job *jobs = PyMem_Calloc((size_t)count, sizeof *jobs);
    if (!jobs)
        return PyErr_NoMemory();
    Buffer found = {0};
    PyObject *lists = run_jobs(self, strings, &choice, jobs, &found) ? PyList_New(count) : NULL;
    const Candidate *spans = found.data;
    for (Py_ssize_t i = 0; lists && i < count; spans += jobs[i++].spans) {
        PyObject *list = new_spans(self, spans, jobs[i].spans);
        if (list)
            PyList_SET_ITEM(lists, i, list);
        else
            Py_CLEAR(lists);
    }
    for (Py_ssize_t i = 0; i < count; i++)
        PyMem_RawFree(jobs[i].tokens.data);
    PyMem_Free(jobs);
    PyMem_RawFree(found.data);
    return lists;
}

static void take_sources(Tagger *self, PyObject *arguments) {
    size_t count = self->network.column_count;
    PyObject *sources = take_dicts(self->held, arguments, "sources", count, count, &count);
    for (size_t i = 0; i < count; i++) {
        PyObject *given = PyTuple_GET_ITEM(sources, i);
        Source *source = self->sources + i;
        source->key = take_number(given, "key", 0, KEYS - 1);
        source->first = take_number(given, "first", 0, BEHIND + AHEAD);
        source->ids = take_rows(self->held, given, "ids", 'I', 1, &source->values);
    }
}

static PyObject *tagger_new(PyTypeObject *type, PyObject *Py_UNUSED(positional), PyObject *arguments) {
    Tagger *self = (Tagger *)type->tp_alloc(type, 0);
    if (!self)
        return NULL;
    PyObject *held = self->held = PyList_New(0);
    take_network(&self->network, held, arguments);
    self->found_type = (PyTypeObject *)take_object(held, arguments, "found_type", &PyType_Type);
    require(self->found_type && PyType_IsSubtype(self->found_type, &PyTuple_Type), "found_type");
    self->overlap = take_number(arguments, "overlap", 0, self->network.window / 2);
    self->by_character = !PyErr_Occurred() && PyDict_GetItemString(arguments, "keys");
    if (self->by_character) {
        take_key_tables(&self->tables, held, arguments);
        take_sources(self, arguments);
    } else {
        take_vocabulary(&self->vocabulary, held, arguments);
        require(self->vocabulary.width == TOKEN_IDS + self->network.column_count, "columns");
    }
    if (PyErr_Occurred())
        Py_CLEAR(self);
    return (PyObject *)self;
}

static void tagger_free(Tagger *self) {
    for (Workspace *work = self->idle, *next; work; work = next) {
        next = work->next;
        PyMem_RawFree(work);
    }
    free_vocabulary(&self->vocabulary);
    Py_XDECREF(self->held);
    Py_TYPE(self)->tp_free(self);
}

static PyMethodDef methods[] = {{"find", METHOD(tagger_find), METH_VARARGS, NULL}, {0}};

PyTypeObject TaggerType = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "spanwise.kernel._native.Tagger",
    .tp_basicsize = sizeof(Tagger),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = tagger_new,
    .tp_dealloc = (destructor)tagger_free,
    .tp_methods = methods,
};
