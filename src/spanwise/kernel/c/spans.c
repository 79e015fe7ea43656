/* Making Span objects, and writing them as JSON. The reference is in kernel/spans.py. */

#include "readings.h"

#include <structmember.h>

enum { START, END, TEXT, LABEL, SCORE, FIELDS };
static const char *const NAMES[FIELDS] = {"start", "end", "text", "label", "score"};

typedef struct {
    PyObject ob_base;
    PyObject *held;
    PyTypeObject *type;
    Py_ssize_t offsets[FIELDS]; /* of the slots, within an instance */
} Spans;

static PyObject **field(const Spans *self, PyObject *span, int name) {
    return (PyObject **)((char *)span + self->offsets[name]);
}

static bool is_blank(Text text) {
    for (size_t i = 0; i < text.length; i++)
        if (!Py_UNICODE_ISSPACE(code_at(text, i)))
            return false;
    return true;
}

static bool append_span(const Spans *self, PyObject *list, PyObject *const values[FIELDS]) {
    PyObject *span = self->type->tp_alloc(self->type, 0);
    if (!span)
        return false;
    for (int name = 0; name < FIELDS; name++)
        *field(self, span, name) = Py_NewRef(values[name]);
    /* It is frozen, and holds only numbers and strings, so the garbage collector need never visit it. */
    if (PyType_IS_GC(self->type))
        PyObject_GC_UnTrack(span);
    bool appended = PyList_Append(list, span) == 0;
    Py_DECREF(span);
    return appended;
}

static PyObject *spans_of_pieces(Spans *self, PyObject *given) {
    PyObject *pieces = PySequence_Tuple(given);
    if (!pieces)
        return NULL;
    PyObject *start = PyLong_FromLong(0), *spans = PyList_New(0);
    size_t offset = 0;
    for (Py_ssize_t i = 0; spans && i < PyTuple_GET_SIZE(pieces); i++) {
        PyObject *piece = PyTuple_GET_ITEM(pieces, i);
        PyObject *end = check_text(piece) ? PyLong_FromSize_t(offset += text_of(piece).length) : NULL;
        PyObject *values[FIELDS] = {start, end, piece, Py_None, Py_None};
        if (!end || (!is_blank(text_of(piece)) && !append_span(self, spans, values)))
            Py_CLEAR(spans);
        Py_XSETREF(start, end);
    }
    Py_XDECREF(start);
    Py_DECREF(pieces);
    return spans;
}

static bool append_reading(const Spans *self, PyObject *list, Reading each, PyObject *name, PyObject *label) {
    PyObject *values[FIELDS] = {PyLong_FromSsize_t(each.start), PyLong_FromSsize_t(each.end), name, label,
                                PyFloat_FromDouble(each.score)};
    const bool appended = values[START] && values[END] && values[SCORE] && append_span(self, list, values);
    Py_XDECREF(values[START]);
    Py_XDECREF(values[END]);
    Py_XDECREF(values[SCORE]);
    return appended;
}

/* It gives None for what is left to the reference: too many candidates, or a sure name that comes again. */
static PyObject *spans_of_candidates(Spans *self, PyObject *arguments) {
    PyObject *text, *candidates, *labels;
    int pools;
    double slope, offset, threshold, sure;
    if (!PyArg_ParseTuple(arguments, "UO!O!p(dd)dd", &text, &PyList_Type, &candidates, &PyTuple_Type, &labels,
                          &pools, &slope, &offset, &threshold, &sure))
        return NULL;
    Reading readings[MOST_READINGS];
    size_t count = (size_t)PyList_GET_SIZE(candidates);
    if (count > MOST_READINGS)
        Py_RETURN_NONE;
    if (!take_readings(candidates, PyUnicode_GET_LENGTH(text), PyTuple_GET_SIZE(labels), readings))
        return NULL;
    count = pass_readings(readings, pools ? pool_readings(readings, count) : count, slope, offset, threshold);

    PyObject *spans = PyList_New(0);
    for (size_t i = 0; spans && !Py_IsNone(spans) && i < count; i++) {
        const Reading each = readings[i];
        PyObject *name = PyUnicode_Substring(text, each.start, each.end);
        if (!name || !append_reading(self, spans, each, name, PyTuple_GET_ITEM(labels, each.label)))
            Py_CLEAR(spans);
        else if (each.score >= sure && has_other_mention(text, name, readings, count))
            Py_SETREF(spans, Py_NewRef(Py_None));
        Py_XDECREF(name);
    }
    return spans;
}

/* JSON is gathered as code points. These functions write at `out`, and return where they stopped. */

static Py_UCS4 *put_ascii(Py_UCS4 *out, const char *ascii) {
    while (*ascii)
        *out++ = (unsigned char)*ascii++;
    return out;
}

static Py_UCS4 *put_number(Py_UCS4 *out, size_t number) {
    if (number >= 10)
        out = put_number(out, number / 10);
    *out = (Py_UCS4)('0' + number % 10);
    return out + 1;
}

/* As `formats.jsonrows.dumps` does, it also escapes what a terminal or a reader of lines would act on. */
static Py_UCS4 *put_string(Py_UCS4 *out, Text text) {
    static const char NAMED[] = "\"\\\b\f\n\r\t", LETTERS[] = "\"\\bfnrt";
    *out++ = '"';
    for (size_t i = 0; i < text.length; i++) {
        const uint32_t code = code_at(text, i);
        const char *named = code <= '\\' ? memchr(NAMED, (int)code, sizeof NAMED - 1) : NULL;
        if (named) {
            *out++ = '\\';
            *out++ = (Py_UCS4)LETTERS[named - NAMED];
        } else if (code < 0x20 || (0x7F <= code && code < 0xA0) || code == 0x2028 || code == 0x2029) {
            out = put_ascii(out, "\\u");
            for (int shift = 12; shift >= 0; shift -= 4)
                *out++ = (Py_UCS4) "0123456789abcdef"[code >> shift & 15];
        } else {
            *out++ = code;
        }
    }
    *out = '"';
    return out + 1;
}

/* Append a span's object. It returns false if memory ran out, or if this is not a Span with only offsets and
 * a text. Python may have set an exception either way. */
static bool write_span(const Spans *self, PyObject *span, const char *before, Buffer *json) {
    enum { KEYS_AND_NUMBERS = 128, LONGEST_ESCAPE = 6 };
    if (!Py_IS_TYPE(span, self->type))
        return false;
    PyObject *start = *field(self, span, START), *end = *field(self, span, END),
             *text = *field(self, span, TEXT);
    if (!start || !PyLong_CheckExact(start) || !end || !PyLong_CheckExact(end) || !text ||
        !check_text(text) || !Py_IsNone(*field(self, span, LABEL)) || !Py_IsNone(*field(self, span, SCORE)))
        return false;
    const size_t first = PyLong_AsSize_t(start), stop = PyLong_AsSize_t(end), length = text_of(text).length;
    if (first == (size_t)-1 || stop == (size_t)-1 || length > SIZE_MAX / 64)
        return false;
    Py_UCS4 *out = extend(json, (KEYS_AND_NUMBERS + LONGEST_ESCAPE * length) * sizeof *out);
    if (!out)
        return false;
    out = put_number(put_ascii(put_ascii(out, before), "{\"start\": "), first);
    out = put_number(put_ascii(out, ", \"end\": "), stop);
    out = put_ascii(put_string(put_ascii(out, ", \"text\": "), text_of(text)), "}");
    json->used = (size_t)((char *)out - (char *)json->data);
    return true;
}

static PyObject *spans_as_json(Spans *self, PyObject *spans) {
    Buffer json = {0};
    bool written = PyTuple_Check(spans) && PyTuple_GET_SIZE(spans) > 0;
    for (Py_ssize_t i = 0; written && i < PyTuple_GET_SIZE(spans); i++)
        written = write_span(self, PyTuple_GET_ITEM(spans, i), i ? ", " : "", &json);
    PyErr_Clear(); /* whatever went wrong, Python's own encoder takes over */
    const Py_ssize_t length = (Py_ssize_t)(json.used / sizeof(Py_UCS4));
    PyObject *result =
        written ? PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, json.data, length) : Py_NewRef(Py_None);
    PyMem_RawFree(json.data);
    return result;
}

static PyObject *spans_new(PyTypeObject *type, PyObject *Py_UNUSED(positional), PyObject *arguments) {
    Spans *self = (Spans *)type->tp_alloc(type, 0);
    if (!self)
        return NULL;
    self->held = PyList_New(0);
    self->type = (PyTypeObject *)take_object(self->held, arguments, "type", &PyType_Type);
    for (int name = 0; !PyErr_Occurred() && name < FIELDS; name++) {
        PyObject *slot = PyObject_GetAttrString((PyObject *)self->type, NAMES[name]);
        bool is_slot = slot && Py_IS_TYPE(slot, &PyMemberDescr_Type) && PyDescr_TYPE(slot) == self->type &&
                       ((PyMemberDescrObject *)slot)->d_member->type == T_OBJECT_EX;
        require(is_slot, "type");
        self->offsets[name] = is_slot ? ((PyMemberDescrObject *)slot)->d_member->offset : 0;
        Py_XDECREF(slot);
    }
    if (PyErr_Occurred())
        Py_CLEAR(self);
    return (PyObject *)self;
}

static void spans_free(Spans *self) {
    Py_XDECREF(self->held);
    Py_TYPE(self)->tp_free(self);
}

static PyMethodDef methods[] = {
    {"of_pieces", METHOD(spans_of_pieces), METH_O, NULL},
    {"of_candidates", METHOD(spans_of_candidates), METH_VARARGS, NULL},
    {"as_json", METHOD(spans_as_json), METH_O, NULL},
    {0},
};

PyTypeObject SpansType = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "spanwise.kernel._native.Spans",
    .tp_basicsize = sizeof(Spans),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = spans_new,
    .tp_dealloc = (destructor)spans_free,
    .tp_methods = methods,
};
