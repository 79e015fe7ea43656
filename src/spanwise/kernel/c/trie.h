/* A map from strings to numbers that is walked a character at a time: one hash table of all its edges. */
#ifndef SPANWISE_TRIE_H
#define SPANWISE_TRIE_H

#include "common.h"

typedef struct {
    uint64_t key;   /* the parent's number and the character; 0 in an empty slot */
    uint32_t child; /* the root is number 1 */
    uint32_t value; /* of the string that ends here, or 0 */
} Edge;

/* Start from {0}, and free `edges` with PyMem_RawFree. */
typedef struct {
    Edge *edges;
    size_t count;
    unsigned bits;
} Trie;

enum { TRIE_ROOT = 1 };

static inline uint64_t edge_key(uint32_t parent, uint32_t code) {
    return (uint64_t)parent << 32 | code;
}

/* The slot that holds this key, or the empty one where it would go. */
static inline Edge *trie_slot(const Trie *trie, uint64_t key) {
    size_t slot = (size_t)(key * 0x9E3779B97F4A7C15u >> (64 - trie->bits));
    while (trie->edges[slot].key && trie->edges[slot].key != key)
        slot = (slot + 1) & (((size_t)1 << trie->bits) - 1);
    return trie->edges + slot;
}

/* The edge from a node by this character, or NULL. */
static inline const Edge *trie_step(const Trie *trie, uint32_t parent, uint32_t code) {
    const Edge *edge = trie->edges ? trie_slot(trie, edge_key(parent, code)) : NULL;
    return edge && edge->key ? edge : NULL;
}

/* The value of the characters from `start` to `end`, or 0. */
static inline uint32_t trie_get(const Trie *trie, Text text, size_t start, size_t end) {
    const Edge *edge = NULL;
    for (uint32_t node = TRIE_ROOT; start < end; start++, node = edge->child)
        if (!(edge = trie_step(trie, node, code_at(text, start))))
            return 0;
    return edge ? edge->value : 0;
}

/* The last edge of a string that is not empty, added if need be, and valid until the next call. On failure,
 * NULL with an exception set. */
Edge *trie_add(Trie *trie, PyObject *string);

#endif
