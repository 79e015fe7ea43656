/* A user's words. The reference is words/dictionary.py, with words/matching.py. */
#ifndef SPANWISE_DICTIONARY_H
#define SPANWISE_DICTIONARY_H

#include "common.h"

typedef struct Dictionary Dictionary;
extern PyTypeObject DictionaryType;

/* Set allowed[0] to allowed[length] to whether an entry may begin or end there. It needs the GIL. On failure,
 * it returns false with an exception set. */
bool find_allowed(const Dictionary *dictionary, PyObject *string, uint8_t *allowed);

/* Overwrite `cuts`, and spoil `allowed`. It needs no GIL, and returns false if memory ran out. */
bool apply_dictionary(const Dictionary *dictionary, Text text, uint8_t *allowed, uint8_t *cuts);

#endif
