/* What every part of the kernel uses: texts, growing buffers, and checked arguments. */
#ifndef SPANWISE_COMMON_H
#define SPANWISE_COMMON_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "arithmetic.h"

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

/* A method of any calling convention, for a PyMethodDef. */
#define METHOD(function) ((PyCFunction)(void (*)(void))(function))

static inline size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t round_up(size_t value, size_t unit) {
    return (value + unit - 1) / unit * unit;
}

/* The characters of a Python string. They may be read without the GIL while the string is held. */
typedef struct {
    const void *data;
    int kind;
    size_t length;
} Text;

/* Whether this is a string whose offsets fit 31 bits. If not, an exception is set. */
bool check_text(PyObject *object);

static inline Text text_of(PyObject *string) {
    return (Text){PyUnicode_DATA(string), (int)PyUnicode_KIND(string), (size_t)PyUnicode_GET_LENGTH(string)};
}

static inline uint32_t code_at(Text text, size_t offset) {
    return PyUnicode_READ(text.kind, text.data, (Py_ssize_t)offset);
}

/* Release the GIL if the work is long enough to be worth it. Pass the result to `resume_python`. */
static inline PyThreadState *pause_python(bool worth_it) {
    return worth_it ? PyEval_SaveThread() : NULL;
}

static inline void resume_python(PyThreadState *state) {
    if (state)
        PyEval_RestoreThread(state);
}

/* Bytes that grow at the end, and need no GIL. Start from {0}, and free `data` with PyMem_RawFree. */
typedef struct {
    void *data;
    size_t used, capacity;
} Buffer;

/* Room for `size` more bytes, or NULL if memory ran out. Earlier pointers into the buffer become invalid. */
void *extend(Buffer *buffer, size_t size);

/* Reading a constructor's arguments from a dict. A missing or unfit one sets an exception, and from then on
 * each of these gives 0 or NULL, so a constructor need only look at PyErr_Occurred() before it uses them.
 * What is taken is appended to the list `held`, which keeps it alive. */

PyObject *take_object(PyObject *held, PyObject *arguments, const char *name, PyTypeObject *type);
size_t take_number(PyObject *arguments, const char *name, size_t smallest, size_t largest);
const Path *take_path(PyObject *arguments);

/* A contiguous array of exactly `count` items. `format` is its letter in the struct module. */
const void *take_array(PyObject *held, PyObject *arguments, const char *name, char format, size_t count);

/* The same, of one or more whole rows of `width` items. It stores how many there are. */
const void *take_rows(PyObject *held, PyObject *arguments, const char *name, char format, size_t width,
                      size_t *rows);

/* A tuple of `smallest` to `largest` dicts. It stores how many there are. */
PyObject *take_dicts(PyObject *held, PyObject *arguments, const char *name, size_t smallest, size_t largest,
                     size_t *count);

/* Set a ValueError that names the argument, unless `holds` or an exception is already set. */
void require(bool holds, const char *name);

/* The paths that this processor can run, fastest first, ending with NULL. */
const Path *const *available_paths(void);

#endif
