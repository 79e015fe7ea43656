#include "dictionary.h"

#include "rules.h"
#include "trie.h"

/* A word's value in the trie: these flags, and above them where its splits are listed, if it has any. */
enum { WORD = 1, LABELLED = 2, BANNED = 4, FLAG_BITS = 3 };
/* What is known of an offset, as bits. */
enum { ALLOWED = 1, INSIDE = 2 };

struct Dictionary {
    PyObject ob_base;
    PyObject *held;
    const Rules *rules;
    Trie trie;
    Buffer splits; /* of uint32_t: each word's offsets, then a 0 */
    size_t longest;
    bool bans;
};

typedef struct {
    uint32_t start, length, value;
    uint32_t next; /* the next match of this length, counted from 1 */
    bool wins;
} Match;

bool find_allowed(const Dictionary *self, PyObject *string, uint8_t *allowed) {
    if (!find_actions(self->rules, string, allowed))
        return false;
    for (size_t gap = 0, length = text_of(string).length; gap <= length; gap++)
        allowed[gap] = allowed[gap] != JOIN;
    return true;
}

/* List every match, from the last start to the first, and chain those of each length from `firsts`. */
static bool list_matches(const Dictionary *self, Text text, const uint8_t *states, Buffer *matches,
                         uint32_t *firsts) {
    for (size_t start = text.length; start-- > 0;) {
        uint32_t node = TRIE_ROOT;
        for (size_t end = start + 1; states[start] && end <= text.length; end++) {
            const Edge *edge = trie_step(&self->trie, node, code_at(text, end - 1));
            if (!edge)
                break;
            node = edge->child;
            if (!(edge->value & WORD) || !states[end])
                continue;
            Match *match = extend(matches, sizeof *match);
            if (!match || matches->used / sizeof *match >= UINT32_MAX)
                return false;
            *match =
                (Match){(uint32_t)start, (uint32_t)(end - start), edge->value, firsts[end - start], false};
            firsts[end - start] = (uint32_t)(matches->used / sizeof *match);
        }
    }
    return true;
}

/* The longest wins, and among equals the leftmost. A match that overlaps one at least as long has an end
 * inside it, so only the two ends need a look. */
static bool choose_matches(const Dictionary *self, Text text, uint8_t *states, Buffer *matches) {
    const size_t longest = least(self->longest, text.length);
    uint32_t *firsts = PyMem_RawCalloc(longest + 1, sizeof *firsts);
    bool listed = firsts && list_matches(self, text, states, matches, firsts);
    for (size_t length = longest; listed && length > 0; length--) {
        for (uint32_t number = firsts[length]; number;) {
            Match *match = (Match *)matches->data + number - 1;
            match->wins = !((states[match->start] | states[match->start + length]) & INSIDE);
            for (size_t i = 1; match->wins && i < length; i++)
                states[match->start + i] |= INSIDE;
            number = match->next;
        }
    }
    PyMem_RawFree(firsts);
    return listed;
}

static void break_banned(const Dictionary *self, Text text, const uint8_t *states, uint8_t *cuts) {
    for (size_t start = 0, end = 1; end <= text.length; end++) {
        if (!cuts[end])
            continue;
        if (trie_get(&self->trie, text, start, end) & BANNED)
            for (size_t gap = start + 1; gap < end; gap++)
                cuts[gap] = states[gap] & ALLOWED;
        start = end;
    }
}

bool apply_dictionary(const Dictionary *self, Text text, uint8_t *states, uint8_t *cuts) {
    Buffer matches = {0};
    bool chosen = choose_matches(self, text, states, &matches);
    for (size_t i = 0; chosen && i < matches.used / sizeof(Match); i++) {
        const Match *match = (Match *)matches.data + i;
        if (!match->wins)
            continue;
        memset(cuts + match->start, 0, match->length);
        cuts[match->start] = cuts[match->start + match->length] = 1;
        for (const uint32_t *at = (uint32_t *)self->splits.data + (match->value >> FLAG_BITS); *at; at++)
            cuts[match->start + *at] = states[match->start + *at] & ALLOWED;
    }
    PyMem_RawFree(matches.data);
    if (chosen && self->bans)
        break_banned(self, text, states, cuts);
    return chosen;
}

/* What `find_allowed` gives, in new memory; or NULL with an exception set. */
static uint8_t *new_states(const Dictionary *self, PyObject *string) {
    if (!check_text(string))
        return NULL;
    uint8_t *states = PyMem_RawMalloc(text_of(string).length + 1);
    if (states && find_allowed(self, string, states))
        return states;
    if (!states)
        PyErr_NoMemory();
    PyMem_RawFree(states);
    return NULL;
}

static PyObject *dictionary_apply(Dictionary *self, PyObject *arguments) {
    PyObject *string;
    Py_buffer cuts;
    if (!PyArg_ParseTuple(arguments, "Uw*", &string, &cuts))
        return NULL;
    uint8_t *states = new_states(self, string);
    require(cuts.len == PyUnicode_GET_LENGTH(string) + 1, "cuts");
    if (!PyErr_Occurred() && !apply_dictionary(self, text_of(string), states, cuts.buf))
        PyErr_NoMemory();
    PyMem_RawFree(states);
    PyBuffer_Release(&cuts);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static PyObject *dictionary_labelled(Dictionary *self, PyObject *string) {
    uint8_t *states = new_states(self, string);
    if (!states)
        return NULL;
    Buffer matches = {0};
    PyObject *found =
        choose_matches(self, text_of(string), states, &matches) ? PyList_New(0) : PyErr_NoMemory();
    for (size_t i = matches.used / sizeof(Match); found && i-- > 0;) {
        const Match *match = (Match *)matches.data + i;
        if (!match->wins || !(match->value & LABELLED))
            continue;
        PyObject *place = Py_BuildValue("II", match->start, match->start + match->length);
        if (!place || PyList_Append(found, place) < 0)
            Py_CLEAR(found);
        Py_XDECREF(place);
    }
    PyMem_RawFree(matches.data);
    PyMem_RawFree(states);
    return found;
}

static void add_words(Dictionary *self, PyObject *arguments, const char *name, uint32_t flag) {
    PyObject *given = take_object(self->held, arguments, name, &PyBaseObject_Type), *word;
    PyObject *words = given ? PyObject_GetIter(given) : NULL;
    while (words && !PyErr_Occurred() && (word = PyIter_Next(words))) {
        Edge *edge = trie_add(&self->trie, word);
        if (edge) {
            edge->value |= flag;
            self->bans |= flag == BANNED;
            if (text_of(word).length > self->longest)
                self->longest = text_of(word).length;
        }
        Py_DECREF(word);
    }
    Py_XDECREF(words);
}

static void list_offset(Dictionary *self, size_t offset) {
    uint32_t *place = extend(&self->splits, sizeof *place);
    if (place)
        *place = (uint32_t)offset;
    else
        PyErr_NoMemory();
}

static void add_splits(Dictionary *self, PyObject *arguments) {
    PyObject *splits = take_object(self->held, arguments, "splits", &PyDict_Type), *word, *offsets;
    list_offset(self, 0); /* the list of every word that has none */
    for (Py_ssize_t at = 0; !PyErr_Occurred() && PyDict_Next(splits, &at, &word, &offsets);) {
        const size_t first = self->splits.used / sizeof(uint32_t);
        Edge *edge = trie_add(&self->trie, word);
        require(PyTuple_Check(offsets) && first < UINT32_MAX >> FLAG_BITS, "splits");
        if (PyErr_Occurred())
            return;
        edge->value = (edge->value & ((1 << FLAG_BITS) - 1)) | (uint32_t)first << FLAG_BITS;
        for (Py_ssize_t i = 0; !PyErr_Occurred() && i < PyTuple_GET_SIZE(offsets); i++) {
            size_t offset = PyLong_AsSize_t(PyTuple_GET_ITEM(offsets, i));
            require(0 < offset && offset < text_of(word).length, "splits");
            list_offset(self, offset);
        }
        list_offset(self, 0);
    }
}

static PyObject *dictionary_new(PyTypeObject *type, PyObject *Py_UNUSED(positional), PyObject *arguments) {
    Dictionary *self = (Dictionary *)type->tp_alloc(type, 0);
    if (!self)
        return NULL;
    self->held = PyList_New(0);
    self->rules = (Rules *)take_object(self->held, arguments, "rules", &RulesType);
    add_words(self, arguments, "words", WORD);
    add_words(self, arguments, "labelled", LABELLED);
    add_words(self, arguments, "banned", BANNED);
    add_splits(self, arguments);
    if (PyErr_Occurred())
        Py_CLEAR(self);
    return (PyObject *)self;
}

static void dictionary_free(Dictionary *self) {
    PyMem_RawFree(self->trie.edges);
    PyMem_RawFree(self->splits.data);
    Py_XDECREF(self->held);
    Py_TYPE(self)->tp_free(self);
}

static PyMethodDef methods[] = {
    {"apply", METHOD(dictionary_apply), METH_VARARGS, NULL},
    {"labelled", METHOD(dictionary_labelled), METH_O, NULL},
    {0},
};

PyTypeObject DictionaryType = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "spanwise.kernel._native.Dictionary",
    .tp_basicsize = sizeof(Dictionary),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = dictionary_new,
    .tp_dealloc = (destructor)dictionary_free,
    .tp_methods = methods,
};
