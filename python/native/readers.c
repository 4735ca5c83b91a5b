/* A reader with its batch. One thread at a time may use one. */
#include "native.h"

#include <math.h>

static const char reader_name[] = "validoku.Reader";

typedef struct native_reader {
    PyObject *options_capsule, *text;
    native_options *options;
    supplier rows;
    validoku_reader *reader;
    validoku_batch *batch;
    validoku_report *counts; /* or NULL */
    validoku_bank *bank;     /* or NULL */
} native_reader;

static int to_reader(PyObject *capsule, void *address) {
    *(native_reader **)address = PyCapsule_GetPointer(capsule, reader_name);
    return *(native_reader **)address != NULL;
}

static void drop_reader(PyObject *capsule) {
    native_reader *self = PyCapsule_GetPointer(capsule, reader_name);
    validoku_report_free(self->counts);
    validoku_batch_free(self->batch);
    validoku_reader_close(self->reader);
    validoku_bank_free(self->bank);
    release_supplier(&self->rows);
    Py_XDECREF(self->options_capsule);
    Py_XDECREF(self->text);
    free(self);
}

static PyObject *raise_from(const native_reader *self, const validoku_error *error) {
    if (!self->rows.failure)
        return raise_error(error);
    PyErr_SetObject((PyObject *)Py_TYPE(self->rows.failure), self->rows.failure);
    return NULL;
}

static bool open_source(native_reader *self, PyObject *source) {
    char *path = NULL;
    self->text = PyByteArray_Check(source) ? Py_NewRef(source) : NULL;
    const char *text = self->text ? PyByteArray_AsString(source) : NULL;
    size_t length = text ? (size_t)PyByteArray_Size(source) : 0;
    self->rows.iterator = PyIter_Check(source) ? Py_NewRef(source) : NULL;
    if (PyBytes_Check(source) ? PyBytes_AsStringAndSize(source, &path, NULL) != 0
                              : !text && !self->rows.iterator && !hold_rows(&self->rows, source))
        return false;
    validoku_error error = {.kind = VALIDOKU_ERROR_MEMORY};
    PyThreadState *thread = PyEval_SaveThread();
    self->batch = validoku_batch_new();
    if (self->batch)
        self->reader = path   ? validoku_reader_open(path, self->options->options, &error)
                       : text ? validoku_reader_open_memory(text, length, self->options->options, &error)
                              : validoku_reader_open_columns(supply_rows, NULL, &self->rows,
                                                             self->options->options, &error);
    PyEval_RestoreThread(thread);
    return self->reader || raise_from(self, &error);
}

static PyObject *open_reader(PyObject *module, PyObject *arguments) {
    (void)module;
    native_options *options;
    PyObject *source;
    if (!PyArg_ParseTuple(arguments, "O&O", to_options, &options, &source))
        return NULL;
    native_reader *self = calloc(1, sizeof *self);
    PyObject *capsule = self ? PyCapsule_New(self, reader_name, drop_reader) : PyErr_NoMemory();
    if (!self || !capsule) {
        free(self);
        return NULL;
    }
    self->options_capsule = Py_NewRef(PyTuple_GetItem(arguments, 0));
    self->options = options;
    if (!open_source(self, source))
        Py_CLEAR(capsule);
    return capsule;
}

static PyObject *supply(PyObject *module, PyObject *arguments) {
    (void)module;
    native_reader *self;
    PyObject *rows;
    bool is_held =
        PyArg_ParseTuple(arguments, "O&O", to_reader, &self, &rows) && hold_rows(&self->rows, rows);
    return is_held ? Py_NewRef(Py_None) : NULL;
}

/* ---- Working without the GIL ---- */

/* Signals are handled only with the GIL, which a busy thread may be slow to give up. So this looks seldom. */
bool should_stop(void *context) {
    enum { FREE_CALLS = 8 }; /* the clock takes longer than a short search */
    watch *self = context;
    if (self->calls < FREE_CALLS && ++self->calls && !self->halt)
        return false;
    self->last_look = self->last_look ? self->last_look : clock();
    if (!self->is_interrupted && clock() - self->last_look > CLOCKS_PER_SEC / 20) {
        PyEval_RestoreThread(self->thread);
        self->is_interrupted = PyErr_CheckSignals() != 0;
        self->thread = PyEval_SaveThread();
        self->last_look = 0;
    }
    return self->is_interrupted || (self->halt && __atomic_load_n(self->halt, __ATOMIC_RELAXED));
}

/* Returns false at the end, or if the searches are not done. */
static bool read_and_search(native_reader *self, watch *guard) {
    if (!validoku_reader_next(self->reader, self->batch))
        return false;
    while (validoku_batch_search(self->batch, should_stop, guard) && !should_stop(guard))
        continue;
    size_t judged;
    validoku_batch_failures(self->batch, &judged);
    return judged == validoku_batch_count(self->batch);
}

/* ---- A batch at a time ---- */

static PyObject *advance(PyObject *module, PyObject *capsule) {
    (void)module;
    native_reader *self;
    if (!to_reader(capsule, &self))
        return NULL;
    if (validoku_batch_error(self->batch))
        return raise_from(self, validoku_batch_error(self->batch));
    watch guard = {PyEval_SaveThread(), .halt = NULL};
    bool has_more = read_and_search(self, &guard);
    PyEval_RestoreThread(guard.thread);
    const validoku_error *error = validoku_batch_error(self->batch),
                         *warning = validoku_batch_warning(self->batch);
    if (guard.is_interrupted)
        return NULL;
    if (error && (!has_more || !validoku_batch_count(self->batch)))
        return raise_from(self, error);
    if (!has_more)
        return Py_NewRef(Py_None);
    return Py_BuildValue("nN", (Py_ssize_t)validoku_batch_count(self->batch),
                         text_of(warning ? warning->message : ""));
}

static bool has_board(const native_reader *self, Py_ssize_t i) {
    return (size_t)i < validoku_batch_count(self->batch) || PyErr_Format(PyExc_IndexError, "no board %zd", i);
}

static PyObject *finding(PyObject *module, PyObject *arguments) {
    (void)module;
    native_reader *self;
    Py_ssize_t i;
    if (!PyArg_ParseTuple(arguments, "O&n", to_reader, &self, &i) || !has_board(self, i))
        return NULL;
    validoku_report *report = self->options->report;
    PyObject *line = text_of(validoku_report_finding(report, self->batch, (size_t)i));
    return line ? Py_BuildValue("NN", line, text_of(validoku_report_sketch(report, self->batch, (size_t)i)))
                : NULL;
}

static PyObject *candidates(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
    (void)module;
    native_reader *self;
    if (!to_reader(arguments[0], &self) || !has_board(self, 0))
        return NULL;
    const validoku_board *board = validoku_batch_board(self->batch, 0);
    return board->fault ? Py_NewRef(Py_None) : candidates_in(board, count > 1 ? arguments + 1 : NULL);
}

/* ---- Many boards, into arrays ---- */

static size_t area_of(const validoku_board *board) {
    return (size_t)board->size * board->size;
}

static unsigned copy_boards(native_reader *self, const Py_buffer *cells, bool is_canonical,
                            validoku_error *error) {
    size_t count = self->rows.rows.count, area = count ? (size_t)cells->len / count : 0;
    unsigned other_side = 0;
    for (size_t done = 0; done < count && validoku_reader_next(self->reader, self->batch);) {
        for (size_t i = 0; i < validoku_batch_count(self->batch) && done < count; i++, done++) {
            const validoku_board *board = other_side ? NULL : validoku_batch_board(self->batch, i);
            uint8_t *row = (uint8_t *)cells->buf + done * area;
            if (!board || !board->cells || area_of(board) != area)
                other_side = board ? board->size : other_side;
            else if (!is_canonical)
                memcpy(row, board->cells, area);
            else if (!validoku_canonical(board->rules, board->cells, row, error))
                return 0;
        }
    }
    return other_side;
}

static PyObject *read_cells(PyObject *module, PyObject *arguments) {
    (void)module;
    native_reader *self;
    Py_buffer cells;
    int is_canonical = false;
    if (!PyArg_ParseTuple(arguments, "O&w*|p", to_reader, &self, &cells, &is_canonical))
        return NULL;
    validoku_error own = {0};
    PyThreadState *thread = PyEval_SaveThread();
    unsigned other_side = copy_boards(self, &cells, is_canonical, &own);
    PyEval_RestoreThread(thread);
    PyBuffer_Release(&cells);
    const validoku_error *error = own.kind ? &own : validoku_batch_error(self->batch);
    return error ? raise_from(self, error) : PyLong_FromUnsignedLong(other_side);
}

static PyObject *use_bank(PyObject *module, PyObject *arguments) {
    (void)module;
    native_reader *self, *owner;
    int adds;
    if (!PyArg_ParseTuple(arguments, "O&O&p", to_reader, &self, to_reader, &owner, &adds))
        return NULL;
    owner->bank = owner->bank ? owner->bank : validoku_bank_new();
    if (!owner->bank)
        return PyErr_NoMemory();
    validoku_reader_use_bank(self->reader, owner->bank, adds);
    return Py_NewRef(Py_None);
}

static PyObject *find_duplicates(PyObject *module, PyObject *arguments) {
    (void)module;
    native_reader *self;
    Py_buffer twins;
    if (!PyArg_ParseTuple(arguments, "O&w*", to_reader, &self, &twins))
        return NULL;
    int64_t *twin = twins.buf, *end = twin + (size_t)twins.len / sizeof *twin / 2 * 2;
    PyThreadState *thread = PyEval_SaveThread();
    while (twin < end && !validoku_batch_error(self->batch) &&
           validoku_reader_next(self->reader, self->batch)) {
        for (size_t i = 0; i < validoku_batch_count(self->batch) && twin < end; i++, twin += 2) {
            const validoku_twin *first = validoku_batch_board(self->batch, i)->duplicate_of;
            twin[0] = first ? (int64_t)first->index : -1;
            twin[1] = first && first->is_identical;
        }
    }
    PyEval_RestoreThread(thread);
    PyBuffer_Release(&twins);
    const validoku_error *error = validoku_batch_error(self->batch);
    return error ? raise_from(self, error) : Py_NewRef(Py_None);
}

enum { CODES, OK, SOLUTIONS, FIRST_SOLUTIONS, MEASURES, HALT, ARRAYS };
enum { MEASURE_COUNT = 4 };

/* Returns how many solutions do not fit their array. */
static size_t store_batch(validoku_batch *batch, const Py_buffer *arrays, size_t start, size_t area) {
    size_t judged, count = validoku_batch_count(batch), misfits = 0;
    const uint8_t *failures = validoku_batch_failures(batch, &judged), *grades = validoku_batch_grades(batch);
    uint8_t *ok = (uint8_t *)arrays[OK].buf + start;
    memcpy((uint8_t *)arrays[CODES].buf + start, grades ? grades : validoku_batch_statuses(batch), count);
    for (size_t i = 0; i < count; i++)
        ok[i] = !failures[i];
    for (size_t i = 0; i < count && arrays[SOLUTIONS].len; i++) {
        const validoku_board *board = validoku_batch_board(batch, i);
        ((uint64_t *)arrays[SOLUTIONS].buf)[start + i] = board->solutions;
        if (board->witnesses && area_of(board) == area)
            memcpy((uint8_t *)arrays[FIRST_SOLUTIONS].buf + (start + i) * area, board->witnesses, area);
        else
            misfits += board->witnesses != NULL;
    }
    double *out = arrays[MEASURES].len ? (double *)arrays[MEASURES].buf + start * MEASURE_COUNT : NULL;
    for (size_t i = 0; out && i < count; i++) {
        const validoku_board *board = validoku_batch_board(batch, i);
        double measures[MEASURE_COUNT] = {board->progress, board->blank_accuracy, board->cell_accuracy,
                                          board->conflict_count};
        for (size_t k = 0; k < MEASURE_COUNT; k++)
            *out++ = measures[k] < 0 ? (double)NAN : measures[k];
    }
    return misfits;
}

static PyObject *judge_into(native_reader *self, const Py_buffer *arrays) {
    size_t count = self->rows.rows.count, done = 0, misfits = 0;
    if (!count || (size_t)arrays[CODES].len != count || (size_t)arrays[OK].len != count ||
        (arrays[SOLUTIONS].len && (size_t)arrays[SOLUTIONS].len != count * sizeof(uint64_t)) ||
        (arrays[MEASURES].len && (size_t)arrays[MEASURES].len != count * MEASURE_COUNT * sizeof(double)))
        return PyErr_Format(PyExc_ValueError, "an array has the wrong length");
    watch guard = {PyEval_SaveThread(), .halt = arrays[HALT].len ? arrays[HALT].buf : NULL};
    self->counts = self->counts ? self->counts : validoku_report_new(self->options->options, NULL);
    bool is_counted = self->counts != NULL;
    while (is_counted && done < count && read_and_search(self, &guard) &&
           validoku_batch_count(self->batch) <= count - done) {
        misfits += store_batch(self->batch, arrays, done, (size_t)arrays[FIRST_SOLUTIONS].len / count);
        is_counted = validoku_report_count(self->counts, self->batch, SIZE_MAX);
        done += validoku_batch_count(self->batch);
    }
    PyEval_RestoreThread(guard.thread);
    if (guard.is_interrupted || !is_counted)
        return guard.is_interrupted ? NULL : PyErr_NoMemory();
    if (validoku_batch_error(self->batch))
        return raise_from(self, validoku_batch_error(self->batch));
    return done < count ? PyErr_Format(PyExc_InterruptedError, "the boards were not all judged")
                        : PyLong_FromSize_t(misfits);
}

static PyObject *judge(PyObject *module, PyObject *arguments) {
    (void)module;
    native_reader *self;
    Py_buffer arrays[ARRAYS];
    if (!PyArg_ParseTuple(arguments, "O&w*w*w*w*w*w*", to_reader, &self, &arrays[CODES], &arrays[OK],
                          &arrays[SOLUTIONS], &arrays[FIRST_SOLUTIONS], &arrays[MEASURES], &arrays[HALT]))
        return NULL;
    PyObject *result = judge_into(self, arrays);
    for (size_t i = 0; i < ARRAYS; i++)
        PyBuffer_Release(&arrays[i]);
    return result;
}

static PyObject *summary(PyObject *module, PyObject *arguments) {
    (void)module;
    native_options *options;
    PyObject *readers;
    if (!PyArg_ParseTuple(arguments, "O&O!", to_options, &options, &PyList_Type, &readers))
        return NULL;
    validoku_report *total = validoku_report_new(options->options, NULL);
    bool is_merged = total != NULL;
    native_reader *self;
    for (Py_ssize_t i = 0; is_merged && i < PyList_Size(readers); i++)
        is_merged = to_reader(PyList_GetItem(readers, i), &self) &&
                    (!self->counts || validoku_report_merge(total, self->counts));
    PyObject *line = PyErr_Occurred()
                         ? NULL
                         : text_of(is_merged ? validoku_report_summary(total, VALIDOKU_READ_ALL) : NULL);
    validoku_report_free(total);
    return line;
}

PyMethodDef reader_calls[] = {
    {"open_reader", open_reader, METH_VARARGS, NULL},
    {"supply", supply, METH_VARARGS, NULL},
    {"advance", advance, METH_O, NULL},
    {"finding", finding, METH_VARARGS, NULL},
    {"candidates", FAST_CALL(candidates)},
    {"use_bank", use_bank, METH_VARARGS, NULL},
    {"find_duplicates", find_duplicates, METH_VARARGS, NULL},
    {"read_cells", read_cells, METH_VARARGS, NULL},
    {"judge", judge, METH_VARARGS, NULL},
    {"summary", summary, METH_VARARGS, NULL},
    {0},
};
