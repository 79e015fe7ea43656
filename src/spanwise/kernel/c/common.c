#include "common.h"

bool check_text(PyObject *object) {
    if (!PyUnicode_Check(object)) {
        PyErr_Format(PyExc_TypeError, "expected a string, not %.80s", Py_TYPE(object)->tp_name);
        return false;
    }
    Py_ssize_t length = PyUnicode_GetLength(object); /* it also makes a legacy string readable */
    if (length >= INT32_MAX)
        PyErr_SetString(PyExc_OverflowError, "the string is too long");
    return 0 <= length && length < INT32_MAX;
}

void *extend(Buffer *buffer, size_t size) {
    if (!buffer->data || size > buffer->capacity - buffer->used) {
        if (size > SIZE_MAX / 4 - buffer->used)
            return NULL;
        size_t capacity = buffer->used + buffer->used / 2 + size + 256;
        void *data = PyMem_RawRealloc(buffer->data, capacity);
        if (!data)
            return NULL;
        buffer->data = data;
        buffer->capacity = capacity;
    }
    buffer->used += size;
    return (char *)buffer->data + buffer->used - size;
}

void require(bool holds, const char *name) {
    if (!holds && !PyErr_Occurred())
        PyErr_Format(PyExc_ValueError, "the kernel cannot use this value of '%s'", name);
}

static PyObject *look_up(PyObject *arguments, const char *name) {
    if (PyErr_Occurred())
        return NULL;
    PyObject *value = arguments ? PyDict_GetItemString(arguments, name) : NULL;
    require(value != NULL, name);
    return value;
}

PyObject *take_object(PyObject *held, PyObject *arguments, const char *name, PyTypeObject *type) {
    PyObject *value = look_up(arguments, name);
    require(value && PyObject_TypeCheck(value, type), name);
    return PyErr_Occurred() || PyList_Append(held, value) < 0 ? NULL : value;
}

size_t take_number(PyObject *arguments, const char *name, size_t smallest, size_t largest) {
    PyObject *value = look_up(arguments, name);
    Py_ssize_t number = value ? PyLong_AsSsize_t(value) : -1;
    require(number >= 0 && smallest <= (size_t)number && (size_t)number <= largest, name);
    return PyErr_Occurred() ? 0 : (size_t)number;
}

const Path *take_path(PyObject *arguments) {
    PyObject *name = look_up(arguments, "path");
    if (name && PyUnicode_Check(name))
        for (const Path *const *path = available_paths(); *path; path++)
            if (PyUnicode_CompareWithASCIIString(name, (*path)->name) == 0)
                return *path;
    require(false, "path");
    return NULL;
}

static const void *take_items(PyObject *held, PyObject *arguments, const char *name, char format,
                              size_t *count) {
    PyObject *value = look_up(arguments, name), *view = value ? PyMemoryView_FromObject(value) : NULL;
    *count = 0;
    if (!view)
        return NULL;
    const Py_buffer *buffer = PyMemoryView_GET_BUFFER(view);
    /* NumPy calls a 32-bit unsigned integer 'L' where a long has 32 bits. */
    char given = buffer->format[0] == 'L' && buffer->itemsize == 4 ? 'I' : buffer->format[0];
    require(given == format && !buffer->format[1] && PyBuffer_IsContiguous(buffer, 'C') &&
                (uintptr_t)buffer->buf % (size_t)buffer->itemsize == 0,
            name);
    const void *items = NULL;
    if (!PyErr_Occurred() && PyList_Append(held, view) == 0) {
        items = buffer->buf;
        *count = (size_t)(buffer->len / buffer->itemsize);
    }
    Py_DECREF(view);
    return items;
}

const void *take_array(PyObject *held, PyObject *arguments, const char *name, char format, size_t count) {
    size_t given;
    const void *items = take_items(held, arguments, name, format, &given);
    require(given == count, name);
    return PyErr_Occurred() ? NULL : items;
}

const void *take_rows(PyObject *held, PyObject *arguments, const char *name, char format, size_t width,
                      size_t *rows) {
    size_t given;
    const void *items = take_items(held, arguments, name, format, &given);
    require(width && given && given % width == 0 && given / width < UINT32_MAX, name);
    *rows = PyErr_Occurred() ? 0 : given / width;
    return *rows ? items : NULL;
}

PyObject *take_dicts(PyObject *held, PyObject *arguments, const char *name, size_t smallest, size_t largest,
                     size_t *count) {
    PyObject *dicts = take_object(held, arguments, name, &PyTuple_Type);
    size_t given = dicts ? (size_t)PyTuple_GET_SIZE(dicts) : 0;
    require(smallest <= given && given <= largest, name);
    for (size_t i = 0; i < given; i++)
        require(PyDict_Check(PyTuple_GET_ITEM(dicts, i)), name);
    *count = PyErr_Occurred() ? 0 : given;
    return dicts;
}

const Path *const *available_paths(void) {
#if defined(HAS_X86_PATHS)
    static const Path *const paths[] = {&VNNI_PATH, &AVX2_PATH, &PLAIN_PATH, NULL};
    /* These also ask whether the operating system saves the registers. */
    if (!__builtin_cpu_supports("avx2"))
        return paths + 2;
    bool vnni = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni");
    return vnni ? paths : paths + 1;
#elif defined(HAS_NEON_PATH)
    static const Path *const paths[] = {&NEON_PATH, &PLAIN_PATH, NULL};
    return paths;
#else
    static const Path *const paths[] = {&PLAIN_PATH, NULL};
    return paths;
#endif
}
