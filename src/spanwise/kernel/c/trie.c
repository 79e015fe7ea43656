#include "trie.h"

/* Make sure that one more edge leaves the table at most half full. */
static bool make_room(Trie *trie) {
    size_t slots = trie->edges ? (size_t)1 << trie->bits : 0;
    if (2 * (trie->count + 1) <= slots)
        return true;
    Trie larger = {NULL, trie->count, trie->edges ? trie->bits + 1 : 10};
    if (larger.bits > 31 || !(larger.edges = PyMem_RawCalloc((size_t)1 << larger.bits, sizeof(Edge))))
        return false;
    for (size_t slot = 0; slot < slots; slot++)
        if (trie->edges[slot].key)
            *trie_slot(&larger, trie->edges[slot].key) = trie->edges[slot];
    PyMem_RawFree(trie->edges);
    *trie = larger;
    return true;
}

Edge *trie_add(Trie *trie, PyObject *string) {
    if (!check_text(string))
        return NULL;
    Text text = text_of(string);
    Edge *edge = NULL;
    uint32_t node = TRIE_ROOT;
    for (size_t offset = 0; offset < text.length; offset++, node = edge->child) {
        if (!make_room(trie)) {
            PyErr_NoMemory();
            return NULL;
        }
        uint64_t key = edge_key(node, code_at(text, offset));
        edge = trie_slot(trie, key);
        if (!edge->key)
            *edge = (Edge){key, (uint32_t)(TRIE_ROOT + ++trie->count), 0};
    }
    require(edge != NULL, "word");
    return edge;
}
