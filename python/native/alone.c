/* One board or pair, through a checker. Each call returns None for what a reader must look at. */
#include "native.h"

enum { MOST_BOARDS = 3, LEADING = 2 };

/* ---- Options ---- */

/* Strictly, so that True is not 1. It runs no code of the user's. */
static bool is_same(PyObject *a, PyObject *b) { /* NOLINT(misc-no-recursion): `b` is a copy that ends */
    if (a == b || Py_TYPE(a) != Py_TYPE(b))
        return a == b;
    if (PyDict_CheckExact(a)) {
        PyObject *keys[2], *values[2];
        Py_ssize_t count = PyDict_Size(a), places[2] = {0};
        bool is = count == PyDict_Size(b);
        while (is && count-- && PyDict_Next(a, places, keys, values) &&
               PyDict_Next(b, places + 1, keys + 1, values + 1))
            is = is_same(keys[0], keys[1]) && is_same(values[0], values[1]);
        return is;
    }
    item_getter *get = getter_of(a);
    bool is =
        get ? Py_SIZE(a) == Py_SIZE(b)
            : (PyUnicode_CheckExact(a) || PyLong_CheckExact(a)) && PyObject_RichCompareBool(a, b, Py_EQ) == 1;
    for (Py_ssize_t i = 0; get && is && i < Py_SIZE(a); i++)
        is = is_same(get(a, i), get(b, i));
    return is;
}

/* See Prepared in _options.py. Returns a new reference to a capsule. */
static PyObject *find_options(PyObject *prepared, PyObject *keywords) {
    for (Py_ssize_t i = 0; i + 1 < Py_SIZE(prepared); i += 2)
        if (is_same(keywords, PyList_GetItem(prepared, i)))
            return Py_NewRef(PyList_GetItem(prepared, i + 1));
    return PyObject_CallMethod(prepared, "prepare", "(O)", keywords);
}

/* ---- Judging ---- */

typedef struct judgement {
    PyObject *capsule;
    native_options *options;
    int failure;
    size_t count;
    validoku_symbols boards[MOST_BOARDS];
    uint8_t room[MOST_BOARDS][VALIDOKU_CHECKER_CELLS];
} judgement;

/* A search lets other threads run, and they leave the checker alone meanwhile. */
static int search(native_options *options, const validoku_symbols *boards) {
    options->is_busy = true;
    watch guard = {PyEval_SaveThread(), .halt = NULL};
    int failure = vk_checker_judge(options->checker, boards, should_stop, &guard);
    PyEval_RestoreThread(guard.thread);
    options->is_busy = false;
    return guard.is_interrupted ? VALIDOKU_DECLINED : failure;
}

/* The arguments are the prepared options, the keywords, and then the boards. */
static bool judge(judgement *self, PyObject *const *arguments, Py_ssize_t boards) {
    self->capsule = find_options(arguments[0], arguments[1]);
    if (!self->capsule || !to_options(self->capsule, &self->options) || self->options->is_busy)
        return false;
    for (self->count = 0; self->count < (size_t)boards; self->count++)
        if (!symbols_of(arguments[LEADING + self->count], &self->boards[self->count],
                        self->room[self->count]))
            return false;
    self->failure = self->options->searches
                        ? search(self->options, self->boards)
                        : vk_checker_judge(self->options->checker, self->boards, NULL, NULL);
    return self->failure != VALIDOKU_DECLINED;
}

static PyObject *finish(const judgement *self, PyObject *result) {
    Py_XDECREF(self->capsule);
    return result || PyErr_Occurred() ? result : Py_NewRef(Py_None);
}

static PyObject *passes(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
    (void)module, (void)count;
    judgement self;
    bool is_decided =
        judge(&self, arguments, 1) &&
        (!self.options->searches || vk_checker_board(self.options->checker)->solutions != VALIDOKU_UNDECIDED);
    return finish(&self, is_decided ? Py_NewRef(self.failure ? Py_False : Py_True) : NULL);
}

static PyObject *count_alone(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
    (void)module, (void)count;
    judgement self;
    uint64_t solutions =
        judge(&self, arguments, 1) ? vk_checker_board(self.options->checker)->solutions : VALIDOKU_UNDECIDED;
    return finish(&self, solutions == VALIDOKU_UNDECIDED ? NULL : PyLong_FromUnsignedLongLong(solutions));
}

static PyObject *candidates_alone(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
    (void)module;
    PyObject *const *place = count > LEADING + 1 ? arguments + LEADING + 1 : NULL;
    judgement self;
    bool is_read = judge(&self, arguments, 1);
    return finish(&self, is_read ? candidates_in(vk_checker_board(self.options->checker), place) : NULL);
}

static PyObject *canonical_alone(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
    (void)module, (void)count;
    judgement self;
    const validoku_board *board =
        judge(&self, arguments, 1) && !self.failure ? vk_checker_board(self.options->checker) : NULL;
    uint8_t *cells = self.room[1];
    bool has_form = board && validoku_canonical(board->rules, board->cells, cells, NULL);
    return finish(&self,
                  has_form ? PyBytes_FromStringAndSize((char *)cells, (Py_ssize_t)self.boards->count) : NULL);
}

/* ---- Reports ---- */

static PyObject *finding_of(validoku_checker *checker) {
    PyObject *line = text_of(vk_checker_finding(checker));
    return line ? Py_BuildValue("NN", line, text_of(vk_checker_sketch(checker))) : NULL;
}

/* Each board's `are_characters`, and then the boards, which have one length. */
static PyObject *copy_of(const judgement *self) {
    size_t area = self->boards->count;
    PyObject *copy = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(MOST_BOARDS + self->count * area));
    char *bytes = copy ? PyBytes_AsString(copy) : NULL;
    for (size_t i = 0; bytes && i < MOST_BOARDS; i++) {
        bytes[i] = (char)(i < self->count ? self->boards[i].are_characters : -1);
        if (i < self->count)
            memcpy(bytes + MOST_BOARDS + i * area, self->boards[i].items, area);
    }
    return copy;
}

static PyObject *name_of_status(const char *status) {
    static struct {
        const char *text;
        PyObject *object;
    } names[16], *name;
    for (name = names; name->text && name->text != status;)
        name++;
    name->object = name->object ? name->object : PyUnicode_InternFromString(status);
    name->text = status;
    return name->object;
}

static PyObject *verdict(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
    (void)module;
    judgement self;
    if (!judge(&self, arguments, count - LEADING))
        return finish(&self, NULL);
    validoku_checker *checker = self.options->checker;
    PyObject *rest = self.options->searches ? finding_of(checker) : copy_of(&self);
    PyObject *status = rest ? name_of_status(vk_checker_status(checker)) : NULL;
    PyObject *result =
        status ? PyTuple_Pack(4, self.failure ? Py_False : Py_True, status, self.capsule, rest) : NULL;
    Py_XDECREF(rest);
    return finish(&self, result);
}

static PyObject *explain(PyObject *module, PyObject *arguments) {
    (void)module;
    native_options *options;
    const char *copy;
    Py_ssize_t length;
    if (!PyArg_ParseTuple(arguments, "O&y#", to_options, &options, &copy, &length))
        return NULL;
    validoku_symbols boards[MOST_BOARDS];
    size_t count = copy[1] == (char)-1 ? 1 : copy[2] == (char)-1 ? 2 : MOST_BOARDS;
    size_t area = ((size_t)length - MOST_BOARDS) / count;
    for (size_t i = 0; i < count; i++)
        boards[i] = (validoku_symbols){(const uint8_t *)copy + MOST_BOARDS + i * area, area, copy[i]};
    return vk_checker_judge(options->checker, boards, NULL, NULL) == VALIDOKU_DECLINED
               ? PyErr_NoMemory()
               : finding_of(options->checker);
}

/* ---- Candidates ---- */

static PyObject *candidates_at(const validoku_board *board, size_t row, size_t column) {
    uint8_t values[VALIDOKU_MAX_SIZE];
    unsigned count = validoku_candidates(board->rules, board->cells, (unsigned)row, (unsigned)column, values);
    PyObject *list = PyList_New(count);
    for (unsigned i = 0; list && i < count; i++)
        PyList_SetItem(list, i, PyLong_FromLong(values[i]));
    return list;
}

PyObject *candidates_in(const validoku_board *board, PyObject *const *place) {
    Py_ssize_t size = board->size;
    if (!place) {
        PyObject *all = PyList_New(size * size);
        for (Py_ssize_t cell = 0; all && cell < size * size; cell++)
            PyList_SetItem(all, cell, candidates_at(board, (size_t)(cell / size), (size_t)(cell % size)));
        if (PyErr_Occurred())
            Py_CLEAR(all);
        return all;
    }
    Py_ssize_t row = PyNumber_AsSsize_t(place[0], NULL),
               column = PyErr_Occurred() ? -1 : PyNumber_AsSsize_t(place[1], NULL);
    if (row >= 1 && column >= 1 && row <= size && column <= size)
        return candidates_at(board, (size_t)row - 1, (size_t)column - 1);
    return PyErr_Occurred() ? NULL
                            : PyErr_Format(PyExc_ValueError,
                                           "there is no cell r%zdc%zd: rows and columns count from 1 to %zd",
                                           row, column, size);
}

PyMethodDef alone_calls[] = {
    {"passes", FAST_CALL(passes)},
    {"count_alone", FAST_CALL(count_alone)},
    {"candidates_alone", FAST_CALL(candidates_alone)},
    {"canonical_alone", FAST_CALL(canonical_alone)},
    {"verdict", FAST_CALL(verdict)},
    {"explain", explain, METH_VARARGS, NULL},
    {0},
};
