#include "choice.h"

static int by_place(const Candidate *a, const Candidate *b) {
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->stop != b->stop)
        return a->stop < b->stop ? -1 : 1;
    return (a->label > b->label) - (a->label < b->label);
}

static int by_logit(const Candidate *a, const Candidate *b) {
    return (a->logit < b->logit) - (a->logit > b->logit);
}

static int likeliest_first(const void *a, const void *b) {
    return by_logit(a, b) ? by_logit(a, b) : by_place(a, b);
}

static int in_text_order(const void *a, const void *b) {
    return by_place(a, b) ? by_place(a, b) : by_logit(a, b);
}

bool keep_apart(Candidate *candidates, size_t *count, size_t length) {
    if (*count < 2)
        return true;
    uint8_t *taken = PyMem_RawCalloc(length, 1);
    if (!taken)
        return false;
    qsort(candidates, *count, sizeof *candidates, likeliest_first);
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        const Candidate each = candidates[i];
        if (!memchr(taken + each.start, 1, each.stop - each.start)) {
            memset(taken + each.start, 1, each.stop - each.start);
            candidates[kept++] = each;
        }
    }
    *count = kept;
    PyMem_RawFree(taken);
    return true;
}

void trim_spans(Text text, Candidate *candidates, size_t *count) {
    for (Candidate *each = candidates; each < candidates + *count; each++) {
        while (each->start < each->stop && Py_UNICODE_ISSPACE(code_at(text, each->start)))
            each->start++;
        while (each->start < each->stop && Py_UNICODE_ISSPACE(code_at(text, each->stop - 1)))
            each->stop--;
    }
    qsort(candidates, *count, sizeof *candidates, in_text_order);
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (candidates[i].start < candidates[i].stop &&
            (!kept || by_place(candidates + kept - 1, candidates + i)))
            candidates[kept++] = candidates[i];
    *count = kept;
}
