#include "rules.h"

enum { CODE_POINTS = 0x110000, FIRST_RARE_CLASS = 0x90 };

struct Rules {
    PyObject ob_base;
    PyObject *held;
    const uint8_t *classes;     /* of each code point */
    const uint8_t *actions;     /* of each pair of classes, at left + 256 * right */
    const uint8_t *in_patterns; /* whether a class can be part of a match */
    PyObject *by_stretch;       /* maps the shape of a stretch to the actions that patterns give it */
    PyObject *by_text;          /* a function that gives all the actions of a text */
};

/* The bytes that Python gave, if there are `count` of them. */
static const uint8_t *bytes_in(PyObject *answer, size_t count) {
    require(answer && PyBytes_Check(answer) && (size_t)PyBytes_GET_SIZE(answer) == count, "actions");
    return PyErr_Occurred() ? NULL : (const uint8_t *)PyBytes_AsString(answer);
}

/* Let the patterns settle a stretch. They see one character before it and two after. */
static bool look_closer(const Rules *rules, Text text, size_t begin, size_t stop, uint8_t *actions) {
    const size_t length = stop - begin + 3;
    PyObject *shape = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)length);
    if (!shape)
        return false;
    for (size_t i = 0; i < length; i++) {
        size_t offset = begin + i - 1; /* before the text, it wraps round to past the end */
        uint8_t kind = offset < text.length ? rules->classes[code_at(text, offset)] : '\n';
        /* No pattern tells one digit from another, and so most numbers have been seen before. */
        PyBytes_AS_STRING(shape)[i] = (char)('0' <= kind && kind <= '9' ? '0' : kind);
    }
    PyObject *answer = PyObject_GetItem(rules->by_stretch, shape);
    const uint8_t *found = bytes_in(answer, length + 1);
    for (size_t gap = begin; found && gap <= stop; gap++)
        if (found[gap - begin + 1] != LEAVE)
            actions[gap] = found[gap - begin + 1];
    Py_DECREF(shape);
    Py_XDECREF(answer);
    return found != NULL;
}

static bool look_at_stretches(const Rules *rules, Text text, uint8_t *actions) {
    for (size_t gap = 1; gap < text.length; gap++) {
        if (actions[gap] != LOOK)
            continue;
        size_t begin = gap, stop = gap;
        while (begin > 0 && rules->in_patterns[rules->classes[code_at(text, begin - 1)]])
            begin--;
        while (stop < text.length && rules->in_patterns[rules->classes[code_at(text, stop)]])
            stop++;
        if (!look_closer(rules, text, begin, stop, actions))
            return false;
        gap = stop;
    }
    return true;
}

static bool leave_to_python(const Rules *rules, PyObject *string, size_t length, uint8_t *actions) {
    PyObject *answer = PyObject_CallOneArg(rules->by_text, string);
    const uint8_t *found = bytes_in(answer, length + 1);
    if (found)
        memcpy(actions, found, length + 1);
    Py_XDECREF(answer);
    return found != NULL;
}

bool find_actions(const Rules *rules, PyObject *string, uint8_t *actions) {
    const Text text = text_of(string);
    const uint8_t *classes = rules->classes, *by_pair = rules->actions;
    bool look = false;
    for (size_t gap = 0, left = ' '; gap < text.length; gap++) {
        size_t right = classes[code_at(text, gap)];
        if (right >= FIRST_RARE_CLASS)
            return leave_to_python(rules, string, text.length, actions);
        actions[gap] = by_pair[left + 256 * right];
        look |= actions[gap] == LOOK;
        left = right;
    }
    actions[0] = actions[text.length] = CUT;
    return !look || look_at_stretches(rules, text, actions);
}

static PyObject *rules_actions(Rules *self, PyObject *string) {
    if (!check_text(string))
        return NULL;
    PyObject *actions = PyByteArray_FromStringAndSize(NULL, PyUnicode_GET_LENGTH(string) + 1);
    if (actions && !find_actions(self, string, (uint8_t *)PyByteArray_AS_STRING(actions)))
        Py_CLEAR(actions);
    return actions;
}

static PyObject *rules_new(PyTypeObject *type, PyObject *Py_UNUSED(positional), PyObject *arguments) {
    Rules *self = (Rules *)type->tp_alloc(type, 0);
    if (!self)
        return NULL;
    PyObject *held = self->held = PyList_New(0);
    self->classes = take_array(held, arguments, "classes", 'B', CODE_POINTS);
    self->actions = take_array(held, arguments, "actions", 'B', 256 * 256);
    self->in_patterns = take_array(held, arguments, "in_patterns", 'B', 256);
    self->by_stretch = take_object(held, arguments, "by_stretch", &PyDict_Type);
    self->by_text = take_object(held, arguments, "by_text", &PyBaseObject_Type);
    if (PyErr_Occurred())
        Py_CLEAR(self);
    return (PyObject *)self;
}

static void rules_free(Rules *self) {
    Py_XDECREF(self->held);
    Py_TYPE(self)->tp_free(self);
}

static PyMethodDef methods[] = {{"actions", METHOD(rules_actions), METH_O, NULL}, {0}};

PyTypeObject RulesType = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "spanwise.kernel._native.Rules",
    .tp_basicsize = sizeof(Rules),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = rules_new,
    .tp_dealloc = (destructor)rules_free,
    .tp_methods = methods,
};
