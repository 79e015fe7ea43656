/* Choosing among a text's candidate spans. The reference is runtime/readings.py. */
#ifndef SPANWISE_READINGS_H
#define SPANWISE_READINGS_H

#include "common.h"

/* These functions compare every pair of readings, so a text with more is left to the reference. */
enum { MOST_READINGS = 128 };

typedef struct {
    Py_ssize_t start, end, label;
    double score;
} Reading;

/* Copy a list of (start, end, label, probability) that fit the text and the labels, or set an exception. */
bool take_readings(PyObject *list, Py_ssize_t length, Py_ssize_t labels, Reading *readings);

/* Keep the likeliest of overlapping readings, credited with the others. It returns how many are kept. */
size_t pool_readings(Reading *readings, size_t count);

/* Calibrate and round the scores, and keep those of `least` or more. It returns how many are kept. */
size_t pass_readings(Reading *readings, size_t count, double slope, double offset, double least);

/* Whether `name` also stands in `text` where no reading is. */
bool has_other_mention(PyObject *text, PyObject *name, const Reading *readings, size_t count);

#endif
