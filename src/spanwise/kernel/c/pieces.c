#include "pieces.h"

/* Nearly half of Chinese words have one character, so each of those is made once and kept. */
static PyObject *characters[0x10000];

PyObject *new_piece(PyObject *string, size_t start, size_t end) {
    const uint32_t code = end == start + 1 ? code_at(text_of(string), start) : UINT32_MAX;
    if (code >= Py_ARRAY_LENGTH(characters))
        return PyUnicode_Substring(string, (Py_ssize_t)start, (Py_ssize_t)end);
    if (!characters[code])
        characters[code] = PyUnicode_FromOrdinal((int)code);
    return Py_XNewRef(characters[code]);
}

PyObject *new_pieces(PyObject *string, const uint8_t *cuts) {
    enum { AT_ONCE = 256 };
    const size_t length = text_of(string).length;
    Py_ssize_t count = 0, made = 0;
    for (size_t end = 1; end <= length; end++)
        count += cuts[end] != 0;
    PyObject *pieces = PyList_New(count);
    for (size_t start = 0, gap = 1; pieces && gap <= length;) {
        /* Where a word ends cannot be predicted, so the ends are gathered without a branch. */
        size_t ends[AT_ONCE], found = 0;
        for (size_t stop = least(gap + AT_ONCE, length + 1); gap < stop; gap++) {
            ends[found] = gap;
            found += cuts[gap] != 0;
        }
        for (size_t i = 0; i < found; start = ends[i++]) {
            PyObject *piece = new_piece(string, start, ends[i]);
            if (!piece) {
                Py_DECREF(pieces);
                return NULL;
            }
            PyList_SET_ITEM(pieces, made++, piece);
        }
    }
    return pieces;
}
