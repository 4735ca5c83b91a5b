/* Options, errors, and the module itself. */
#include "native.h"

#include <validoku_command.h>

static const char options_name[] = "validoku.Options";

PyObject *text_of(const char *text) {
    return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace") : PyErr_NoMemory();
}

PyObject *raise_error(const validoku_error *error) {
    if (error->kind == VALIDOKU_ERROR_MEMORY)
        return PyErr_NoMemory();
    errno = error->system_code;
    if (error->system_code)
        return PyErr_SetFromErrno(PyExc_OSError);
    char place[64] = "";
    if (error->line)
        PyOS_snprintf(place, sizeof place, "line %llu, column %llu: ", (unsigned long long)error->line,
                      (unsigned long long)error->column);
    PyObject *errors = PyImport_ImportModule("validoku._errors");
    PyObject *exception = errors
                              ? PyObject_CallMethod(errors, "ValidokuError", "Nsz",
                                                    PyUnicode_FromFormat("%s%s", place, error->message),
                                                    validoku_error_code(error), validoku_error_option(error))
                              : NULL;
    if (exception)
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    Py_XDECREF(exception);
    Py_XDECREF(errors);
    return NULL;
}

/* ---- Options ---- */

int to_options(PyObject *capsule, void *address) {
    *(native_options **)address = PyCapsule_GetPointer(capsule, options_name);
    return *(native_options **)address != NULL;
}

static void drop_options(PyObject *capsule) {
    native_options *self = PyCapsule_GetPointer(capsule, options_name);
    vk_checker_free(self->checker);
    validoku_report_free(self->report);
    validoku_options_free((validoku_options *)self->options);
    free(self);
}

static bool set_option(validoku_options *options, PyObject *pair) {
    const char *name, *value;
    validoku_error error;
    return pair && PyArg_Parse(pair, "(sy)", &name, &value) &&
           (validoku_options_set(options, name, value, &error) || raise_error(&error));
}

static PyObject *new_options(PyObject *module, PyObject *pairs) {
    (void)module;
    native_options *self = calloc(1, sizeof *self);
    PyObject *capsule = self ? PyCapsule_New(self, options_name, drop_options) : PyErr_NoMemory();
    if (!self || !capsule) {
        free(self);
        return NULL;
    }
    validoku_options *options = validoku_options_new();
    self->options = options;
    bool is_set = options || PyErr_NoMemory();
    for (Py_ssize_t i = 0; is_set && i != PyTuple_Size(pairs); i++)
        is_set = set_option(options, PyTuple_GetItem(pairs, i));
    validoku_error error;
    self->report = is_set ? validoku_report_new(options, &error) : NULL;
    self->checker = self->report ? vk_checker_new(options, &error) : NULL;
    self->searches = is_set && validoku_options_implied(options, "searches");
    if (is_set && !self->checker)
        raise_error(&error);
    if (!self->checker)
        Py_CLEAR(capsule);
    return capsule;
}

static PyObject *implied(PyObject *module, PyObject *arguments) {
    (void)module;
    native_options *self;
    const char *name;
    if (!PyArg_ParseTuple(arguments, "O&s", to_options, &self, &name))
        return NULL;
    return PyLong_FromUnsignedLongLong(validoku_options_implied(self->options, name));
}

static PyObject *needs_field(PyObject *module, PyObject *arguments) {
    (void)module;
    native_options *self;
    const char *name;
    if (!PyArg_ParseTuple(arguments, "O&s", to_options, &self, &name))
        return NULL;
    return PyBool_FromLong(validoku_options_need_field(self->options, name));
}

static PyObject *draw(PyObject *module, PyObject *arguments) {
    (void)module;
    native_options *self;
    const char *sketch;
    if (!PyArg_ParseTuple(arguments, "O&s", to_options, &self, &sketch))
        return NULL;
    return text_of(validoku_report_drawing(self->report, sketch));
}

/* ---- The command ---- */

static PyObject *parts_of, *open_source; /* see `main` in _native.pyi */

static void finish_rows(void *context) {
    PyGILState_STATE state = PyGILState_Ensure();
    release_supplier(context);
    PyGILState_Release(state);
    free(context);
}

static PyObject *ask(PyObject *function, const char *path, const validoku_options *options) {
    static native_options lent;
    lent.options = options;
    return PyObject_CallFunction(function, "yN", path, PyCapsule_New(&lent, options_name, NULL));
}

static void list_parts(const char *path, const validoku_options *options, validoku_part_taker *take,
                       void *context) {
    PyGILState_STATE state = PyGILState_Ensure();
    PyObject *names = ask(parts_of, path, options);
    for (Py_ssize_t i = 0; names && i < PyList_Size(names); i++)
        take(context, PyBytes_AsString(PyList_GetItem(names, i)));
    if (!names)
        take(context, path);
    Py_XDECREF(names);
    PyErr_Clear();
    PyGILState_Release(state);
}

/* The command has at most two readers open, so the last two texts are kept. */
static validoku_reader *open_text(PyObject *text, validoku_options *options, validoku_error *error) {
    static PyObject *kept[2];
    Py_XDECREF(kept[0]);
    kept[0] = kept[1];
    kept[1] = Py_NewRef(text);
    validoku_options_set(options, "places", "false", NULL);
    validoku_reader *reader = validoku_reader_open_memory(PyByteArray_AsString(text),
                                                          (size_t)PyByteArray_Size(text), options, error);
    validoku_options_set(options, "places", "true", NULL);
    return reader;
}

static validoku_reader *open_other(const char *path, validoku_options *options, validoku_error *error) {
    PyGILState_STATE state = PyGILState_Ensure();
    PyObject *source = ask(open_source, path, options);
    validoku_reader *reader = source && PyByteArray_Check(source) ? open_text(source, options, error) : NULL;
    supplier *rows = source && PyIter_Check(source) ? calloc(1, sizeof *rows) : NULL;
    if (rows)
        rows->iterator = Py_NewRef(source);
    else if (source && PyIter_Check(source))
        PyErr_NoMemory();
    if (PyErr_Occurred())
        Py_XDECREF(take_exception(error));
    Py_XDECREF(source);
    PyGILState_Release(state);
    return rows ? validoku_reader_open_columns(supply_rows, finish_rows, rows, options, error) : reader;
}

static PyObject *run(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *words;
    if (!PyArg_ParseTuple(arguments, "O!OO", &PyTuple_Type, &words, &parts_of, &open_source))
        return NULL;
    int count = (int)PyTuple_Size(words);
    char **texts = calloc((size_t)count + 1, sizeof *texts);
    bool is_read = texts || PyErr_NoMemory();
    for (int i = 0; texts && is_read && i < count; i++)
        is_read = PyBytes_AsStringAndSize(PyTuple_GetItem(words, i), &texts[i], NULL) == 0;
    PyThreadState *thread = PyEval_SaveThread();
    int code =
        is_read ? validoku_run_command(count, texts, &(validoku_other_files){list_parts, open_other}) : 0;
    PyEval_RestoreThread(thread);
    free(texts);
    return is_read ? PyLong_FromLong(code) : NULL;
}

/* ---- The module ---- */

static PyMethodDef own_calls[] = {
    {"options", new_options, METH_O, NULL},
    {"implied", implied, METH_VARARGS, NULL},
    {"needs_field", needs_field, METH_VARARGS, NULL},
    {"draw", draw, METH_VARARGS, NULL},
    {"main", run, METH_VARARGS, NULL},
    {0},
};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "validoku._native",
                                     .m_methods = own_calls};
    PyObject *module = learn_common_cells() ? PyModule_Create(&definition) : NULL;
    if (module && (PyModule_AddFunctions(module, list_calls) || PyModule_AddFunctions(module, reader_calls) ||
                   PyModule_AddFunctions(module, alone_calls) ||
                   PyModule_AddStringConstant(module, "VERSION", validoku_version()) ||
                   PyModule_AddStringConstant(module, "KERNEL", validoku_kernel())))
        Py_CLEAR(module);
    return module;
}
