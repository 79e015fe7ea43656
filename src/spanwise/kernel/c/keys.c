#include "keys.h"

enum { LENGTHS = 3, LONGEST = 4, PLACES = BEHIND + RUN + AHEAD };

/* Stored models depend on these. */
static const uint64_t FACTORS[LENGTHS][LONGEST] = {
    {0x9E3779B97F4A7C15u, 0xC2B2AE3D27D4EB4Fu, 0, 0},
    {0xD6E8FEB86659FD93u, 0xA0761D6478BD642Fu, 0xE7037ED1A0B428DBu, 0},
    {0x8EBC6AF09C88C6E3u, 0x589965CC75374CC3u, 0xBF58476D1CE4E5B9u, 0x94D049BB133111EBu},
};

void take_key_tables(KeyTables *tables, PyObject *held, PyObject *arguments) {
    PyObject *given = take_object(held, arguments, "keys", &PyDict_Type);
    size_t bits = take_number(given, "bits", 1, 30);
    tables->shift = (unsigned)(64 - bits);
    tables->slots = take_array(held, given, "slots", 'I', (size_t)1 << bits);
    tables->folding = take_rows(held, given, "folding", 'I', 1, &tables->folding_count);
    tables->characters = take_rows(held, given, "characters", 'I', 1, &tables->character_count);
    tables->kinds = take_rows(held, given, "kinds", 'b', 1, &tables->kind_count);
}

void find_keys(const KeyTables *tables, Text text, size_t first, size_t count, RunKeys keys) {
    const size_t places = BEHIND + count + AHEAD;
    uint32_t folded[PLACES + LONGEST - 1];
    for (size_t i = 0; i < places + LONGEST - 1; i++) {
        size_t offset = first + i - BEHIND; /* before the text, it wraps round to past the end */
        uint32_t code = offset < text.length ? code_at(text, offset) : ' ';
        folded[i] = code < tables->folding_count ? tables->folding[code] : code;
        if (i < places)
            keys[KIND][i] = (uint32_t)tables->kinds[least(code, tables->kind_count - 1)];
    }

    /* The slots are far larger than the cache, so all are asked for before any is read. */
    uint64_t hashes[PLACES][LENGTHS];
    for (size_t i = 0; i < places; i++) {
        for (size_t length = 0; length < LENGTHS; length++) {
            const uint64_t *factors = FACTORS[length];
            hashes[i][length] = folded[i] * factors[0] + folded[i + 1] * factors[1] +
                                folded[i + 2] * factors[2] + folded[i + 3] * factors[3];
            PREFETCH(tables->slots + (hashes[i][length] >> tables->shift));
        }
        keys[UNIT][i] = tables->characters[least(folded[i], tables->character_count - 1)];
    }
    for (size_t i = 0; i < places; i++) {
        uint32_t values[LENGTHS];
        for (size_t length = 0; length < LENGTHS; length++)
            values[length] = tables->slots[hashes[i][length] >> tables->shift] ^ (uint32_t)hashes[i][length];
        keys[PAIR][i] = values[0];
        keys[LONG_WORD][i] = values[1] < values[2] ? values[1] : values[2];
    }
}
