/* The extension module. `_native.pyi` describes what Python sees of it. */

#include "dictionary.h"
#include "rules.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Raise this with any change to what Python passes or gets, here and in `kernel/__init__.py`. */
enum { INTERFACE = 4 };

extern PyTypeObject PosTaggerType, SegmenterType, SpansType, TaggerType;

static PyObject *path_names(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
    PyObject *names = PyList_New(0);
    for (const Path *const *path = available_paths(); names && *path; path++) {
        PyObject *name = PyUnicode_FromString((*path)->name);
        if (!name || PyList_Append(names, name) < 0)
            Py_CLEAR(names);
        Py_XDECREF(name);
    }
    return names;
}

static PyObject *release_memory(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    {"paths", path_names, METH_NOARGS, NULL},
    {"release_memory", release_memory, METH_NOARGS, NULL},
    {0},
};

static PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "spanwise.kernel._native",
    .m_size = -1,
    .m_methods = functions,
};

PyMODINIT_FUNC PyInit__native(void) {
    PyTypeObject *types[] = {&RulesType, &DictionaryType, &SegmenterType,
                             &SpansType, &TaggerType,     &PosTaggerType};
    PyObject *module = PyModule_Create(&definition);
    for (size_t i = 0; module && i < Py_ARRAY_LENGTH(types); i++)
        if (PyModule_AddType(module, types[i]) < 0)
            Py_CLEAR(module);
    if (module && PyModule_AddIntConstant(module, "INTERFACE", INTERFACE) < 0)
        Py_CLEAR(module);
    return module;
}
