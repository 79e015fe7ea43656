#include "readings.h"

static const double SUREST = 1e-6; /* as in runtime/calibration.py */

bool take_readings(PyObject *list, Py_ssize_t length, Py_ssize_t labels, Reading *readings) {
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(list) && !PyErr_Occurred(); i++) {
        PyObject *row = PyList_GET_ITEM(list, i);
        require(PyTuple_Check(row) && PyTuple_GET_SIZE(row) == 4 && PyFloat_Check(PyTuple_GET_ITEM(row, 3)),
                "candidates");
        if (PyErr_Occurred())
            break;
        const Reading each = readings[i] = (Reading){
            PyLong_AsSsize_t(PyTuple_GET_ITEM(row, 0)), PyLong_AsSsize_t(PyTuple_GET_ITEM(row, 1)),
            PyLong_AsSsize_t(PyTuple_GET_ITEM(row, 2)), PyFloat_AS_DOUBLE(PyTuple_GET_ITEM(row, 3))};
        require(0 <= each.start && each.start < each.end && each.end <= length && 0 <= each.label &&
                    each.label < labels && 0 <= each.score && each.score <= 1,
                "candidates");
    }
    return !PyErr_Occurred();
}

static int likeliest_first(const void *first, const void *second) {
    const Reading *a = first, *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->end != b->end)
        return a->end < b->end ? -1 : 1;
    return (a->label > b->label) - (a->label < b->label);
}

static bool overlaps(const Reading *reading, Py_ssize_t start, Py_ssize_t end) {
    return reading->start < end && start < reading->end;
}

size_t pool_readings(Reading *readings, size_t count) {
    qsort(readings, count, sizeof *readings, likeliest_first);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const Reading each = readings[i];
        bool has_rival = false;
        for (Reading *rival = readings; rival < readings + kept; rival++)
            if (overlaps(rival, each.start, each.end)) {
                rival->score = rival->score + each.score - rival->score * each.score;
                has_rival = true;
            }
        if (!has_rival)
            readings[kept++] = each;
    }
    return kept;
}

size_t pass_readings(Reading *readings, size_t count, double slope, double offset, double least) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Reading each = readings[i];
        const double chance = fmin(fmax(each.score, SUREST), 1 - SUREST);
        const double score = (1 + tanh((slope * log(chance / (1 - chance)) + offset) / 2)) / 2;
        each.score = nearbyint(score * 1e4) / 1e4;
        if (each.score >= least)
            readings[kept++] = each;
    }
    return kept;
}

bool has_other_mention(PyObject *text, PyObject *name, const Reading *readings, size_t count) {
    const Py_ssize_t length = PyUnicode_GET_LENGTH(text), width = PyUnicode_GET_LENGTH(name);
    for (Py_ssize_t start = -1; (start = PyUnicode_Find(text, name, start + 1, length, 1)) >= 0;) {
        size_t i = 0;
        while (i < count && !overlaps(readings + i, start, start + width))
            i++;
        if (i == count)
            return true;
    }
    return false;
}
