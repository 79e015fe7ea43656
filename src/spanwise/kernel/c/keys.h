/* The four keys of each character. The reference is runtime/character_features.py, with runtime/ngrams.py. */
#ifndef SPANWISE_KEYS_H
#define SPANWISE_KEYS_H

#include "common.h"

enum { UNIT, KIND, PAIR, LONG_WORD, KEYS };
enum {
    BEHIND = 4, /* a feature reads a key at most so far before its own character, */
    AHEAD = 1,  /* and so far after it */
    RUN = 128   /* characters whose keys are found together */
};

/* A code point past the end of `folding` stands for itself. Past the end of another table is its last entry.
 */
typedef struct {
    const uint32_t *folding, *characters, *slots;
    const int8_t *kinds;
    size_t folding_count, character_count, kind_count;
    unsigned shift; /* from a hash to its slot */
} KeyTables;

/* keys[key][BEHIND + i] belongs to character i of a run. */
typedef uint32_t RunKeys[KEYS][BEHIND + RUN + AHEAD];

void take_key_tables(KeyTables *tables, PyObject *held, PyObject *arguments);

/* Find the keys of up to RUN characters from `first`. Beyond its ends, the text is white space. */
void find_keys(const KeyTables *tables, Text text, size_t first, size_t count, RunKeys keys);

#endif
