/* From a text's candidates to its spans. The references are runtime/decoding.py and runtime/tagger.py.
 * Each function moves the candidates that it keeps to the front, and changes `count` to match. */
#ifndef SPANWISE_CHOICE_H
#define SPANWISE_CHOICE_H

#include "network.h"

/* Take the candidates of a sequence of `length` units from the likeliest down, leaving out each that overlaps
 * one already taken. It returns false if memory ran out. */
bool keep_apart(Candidate *candidates, size_t *count, size_t length);

/* Take white space off the edges of spans of characters, and sort them. Of two alike, keep the likelier. */
void trim_spans(Text text, Candidate *candidates, size_t *count);

#endif
