#include "tokens.h"

enum { ASCII = 128, AFFIXES = 5, SHAPED = 20 /* characters of a token that its shape describes */ };

static bool is_digit(uint32_t code) {
    return code - '0' < 10;
}

static bool is_upper(uint32_t code) {
    return code - 'A' < 26;
}

static bool is_letter(uint32_t code) {
    return (code | 0x20) - 'a' < 26;
}

static bool is_space(uint32_t code) {
    return code - '\t' < 5 || code - 0x1C < 5;
}

static size_t after_digits(Text text, size_t offset, size_t stop) {
    while (offset < stop && is_digit(code_at(text, offset)))
        offset++;
    return offset;
}

/* [0-9]+(?:[.,][0-9]+)+|[A-Za-z0-9]+|\S */
static size_t token_end(Text text, size_t start, size_t stop) {
    const size_t digits = after_digits(text, start, stop);
    size_t end = digits;
    while (digits > start && end + 1 < stop && (code_at(text, end) == '.' || code_at(text, end) == ',') &&
           is_digit(code_at(text, end + 1)))
        end = after_digits(text, end + 1, stop);
    if (end > digits)
        return end;
    while (end < stop && (is_letter(code_at(text, end)) || is_digit(code_at(text, end))))
        end++;
    return end > start ? end : start + 1;
}

/* The id of the folded characters from `start` to `end`, followed by `mark` unless that is 0. */
static uint32_t form_id(const Vocabulary *self, const Trie *trie, Text text, size_t start, size_t end,
                        bool lower, char mark) {
    const Edge *edge = NULL;
    uint32_t node = TRIE_ROOT;
    for (size_t offset = start; offset < end; offset++, node = edge->child) {
        uint32_t code = self->folding[code_at(text, offset)];
        if (!(edge = trie_step(trie, node, lower && is_upper(code) ? code | 0x20 : code)))
            return 0;
    }
    if (mark)
        edge = trie_step(trie, node, (uint32_t)mark);
    return edge ? edge->value : 0;
}

/* McCoy is XxXxx, and 1990s is ddx: no run is longer than two. */
static uint32_t shape_id(const Vocabulary *self, Text text, size_t start, size_t end) {
    char shape[SHAPED];
    size_t length = 0;
    for (size_t offset = start; offset < least(end, start + SHAPED); offset++) {
        uint32_t code = code_at(text, offset);
        char mark = is_upper(code) ? 'X' : is_letter(code) ? 'x' : is_digit(code) ? 'd' : '.';
        if (length < 2 || shape[length - 1] != mark || shape[length - 2] != mark)
            shape[length++] = mark;
    }
    return trie_get(&self->shapes, (Text){shape, PyUnicode_1BYTE_KIND, length}, 0, length);
}

static void find_affixes(const Vocabulary *self, Text text, size_t start, size_t end, uint32_t *ids) {
    for (size_t size = 2; size <= 3; size++)
        *ids++ = form_id(self, &self->affixes, text, start, least(start + size, end), true, '<');
    for (size_t size = 2; size <= 4; size++)
        *ids++ = form_id(self, &self->affixes, text, end - least(size, end - start), end, true, '>');
}

static void fill_row(const Vocabulary *self, Text text, size_t start, size_t end, uint32_t *row) {
    uint32_t unit = form_id(self, &self->units, text, start, end, false, 0);
    if (!unit)
        unit = form_id(self, &self->units, text, start, end, true, 0);
    *row++ = (uint32_t)start;
    *row++ = (uint32_t)end;
    *row++ = unit;
    if (self->has_shapes)
        *row++ = shape_id(self, text, start, end);
    if (self->has_affixes && unit)
        memcpy(row, self->unit_affixes + (size_t)unit * AFFIXES, AFFIXES * sizeof *row);
    else if (self->has_affixes)
        find_affixes(self, text, start, end, row);
}

static bool read_ascii(const Vocabulary *self, Text text, size_t start, size_t stop, Buffer *rows) {
    while (start < stop) {
        if (is_space(code_at(text, start))) {
            start++;
            continue;
        }
        uint32_t *row = extend(rows, self->width * sizeof *row);
        if (!row)
            return false;
        fill_row(self, text, start, token_end(text, start, stop), row);
        start = row[TOKEN_END];
    }
    return true;
}

bool read_ascii_tokens(const Vocabulary *self, Text text, Buffer *rows) {
    return read_ascii(self, text, 0, text.length, rows);
}

/* Append the rows that Python gives for a stretch. It returns false if memory ran out or Python failed. */
static bool read_rare(const Vocabulary *self, PyObject *string, size_t start, size_t stop, Buffer *rows) {
    PyObject *stretch = PyUnicode_Substring(string, (Py_ssize_t)start, (Py_ssize_t)stop);
    PyObject *answer = stretch ? PyObject_GetItem(self->rare, stretch) : NULL;
    const size_t size = answer && PyBytes_Check(answer) ? (size_t)PyBytes_GET_SIZE(answer) : 1;
    require(size % (self->width * sizeof(uint32_t)) == 0, "rare");
    uint32_t *added = PyErr_Occurred() ? NULL : extend(rows, size);
    if (added) {
        memcpy(added, PyBytes_AsString(answer), size);
        for (uint32_t *row = added; row < added + size / sizeof *row; row += self->width) {
            require(row[TOKEN_START] < row[TOKEN_END] && row[TOKEN_END] <= stop - start, "rare");
            row[TOKEN_START] += (uint32_t)start;
            row[TOKEN_END] += (uint32_t)start;
        }
    }
    Py_XDECREF(stretch);
    Py_XDECREF(answer);
    return added && !PyErr_Occurred();
}

/* A few signs, such as U+0600, make one grapheme with a space that follows. None is in these ranges. */
static bool ends_before_space(uint32_t code) {
    return code < 0x600 || (0x2000 <= code && code < 0x10000);
}

bool read_tokens(const Vocabulary *self, PyObject *string, Buffer *rows) {
    const Text text = text_of(string);
    for (size_t start = 0, stop; start < text.length; start = stop + 1) {
        uint32_t last = ' ', bits = 0;
        for (stop = start; stop < text.length; stop++) {
            if (is_space(code_at(text, stop)) && ends_before_space(last))
                break;
            bits |= last = code_at(text, stop);
        }
        if (bits < ASCII ? read_ascii(self, text, start, stop, rows)
                         : read_rare(self, string, start, stop, rows))
            continue;
        if (!PyErr_Occurred())
            PyErr_NoMemory();
        return false;
    }
    return true;
}

/* Number a list's forms from 1, and say whether there was a list. Only ASCII forms are ever looked up. */
static bool take_forms(Trie *trie, PyObject *arguments, const char *name) {
    PyObject *forms = PyErr_Occurred() ? NULL : PyDict_GetItemString(arguments, name);
    require(!forms || PyList_Check(forms), name);
    for (Py_ssize_t i = 0; forms && !PyErr_Occurred() && i < PyList_GET_SIZE(forms); i++) {
        PyObject *form = PyList_GET_ITEM(forms, i);
        bool wanted = check_text(form) && PyUnicode_IS_ASCII(form) && PyUnicode_GET_LENGTH(form) > 0;
        Edge *edge = wanted ? trie_add(trie, form) : NULL;
        if (edge)
            edge->value = (uint32_t)(i + 1);
    }
    return forms != NULL;
}

/* A known token's affixes follow from its unit, so they are looked up once, here. */
static void list_unit_affixes(Vocabulary *self, PyObject *forms) {
    const size_t count = (size_t)PyList_GET_SIZE(forms);
    if (!(self->unit_affixes = PyMem_RawCalloc(count + 1, AFFIXES * sizeof(uint32_t)))) {
        PyErr_NoMemory();
        return;
    }
    for (size_t i = 0; i < count; i++) {
        PyObject *form = PyList_GET_ITEM(forms, (Py_ssize_t)i);
        if (PyUnicode_IS_ASCII(form))
            find_affixes(self, text_of(form), 0, text_of(form).length,
                         self->unit_affixes + (i + 1) * AFFIXES);
    }
}

void take_vocabulary(Vocabulary *self, PyObject *held, PyObject *arguments) {
    PyObject *given = take_object(held, arguments, "vocabulary", &PyDict_Type);
    self->folding = take_array(held, given, "folding", 'B', ASCII);
    self->rare = take_object(held, given, "rare", &PyDict_Type);
    require(take_forms(&self->units, given, "units"), "units");
    self->has_shapes = take_forms(&self->shapes, given, "shapes");
    self->has_affixes = take_forms(&self->affixes, given, "affixes");
    if (self->has_affixes && !PyErr_Occurred())
        list_unit_affixes(self, PyDict_GetItemString(given, "units"));
    self->width = TOKEN_IDS + 1 + (self->has_shapes ? 1 : 0) + (self->has_affixes ? AFFIXES : 0);
}

void free_vocabulary(Vocabulary *self) {
    PyMem_RawFree(self->unit_affixes);
    PyMem_RawFree(self->units.edges);
    PyMem_RawFree(self->shapes.edges);
    PyMem_RawFree(self->affixes.edges);
}
