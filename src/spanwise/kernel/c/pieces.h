/* From offsets to Python strings. These need the GIL, and give NULL with an exception set on failure. */
#ifndef SPANWISE_PIECES_H
#define SPANWISE_PIECES_H

#include "common.h"

/* string[start:end] */
PyObject *new_piece(PyObject *string, size_t start, size_t end);

/* The list of a string's pieces, where cuts[i] says that one ends at offset i. */
PyObject *new_pieces(PyObject *string, const uint8_t *cuts);

#endif
