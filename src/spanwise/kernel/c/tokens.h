/* English tokens and their ids. The references are text/tokens.py and runtime/token_features.py. */
#ifndef SPANWISE_TOKENS_H
#define SPANWISE_TOKENS_H

#include "trie.h"

/* A token is a row of uint32_t: its start, its end, and its ids. */
enum { TOKEN_START, TOKEN_END, TOKEN_IDS };

typedef struct {
    Trie units, shapes, affixes;
    bool has_shapes, has_affixes;
    uint32_t *unit_affixes; /* the affixes' ids of each known unit */
    size_t width;           /* of a row */
    const uint8_t *folding; /* of ASCII */
    PyObject *rare;         /* maps a stretch that is not ASCII to the bytes of its rows */
} Vocabulary;

void take_vocabulary(Vocabulary *vocabulary, PyObject *held, PyObject *arguments);
void free_vocabulary(Vocabulary *vocabulary);

/* Append the rows of an ASCII text. It needs no GIL, and returns false if memory ran out. */
bool read_ascii_tokens(const Vocabulary *vocabulary, Text text, Buffer *rows);

/* Append the rows of any text. It needs the GIL. On failure, it returns false with an exception set. */
bool read_tokens(const Vocabulary *vocabulary, PyObject *string, Buffer *rows);

#endif
