/* The module validoku._native. _native.pyi says what each call does. */
#ifndef VALIDOKU_NATIVE_H
#define VALIDOKU_NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <validoku_checker.h>

#define FAST_CALL(function) (PyCFunction)(void (*)(void))(function), METH_FASTCALL, NULL

/* ---- module.c ---- */

typedef struct native_options {
    const validoku_options *options;
    validoku_report *report; /* for findings and drawings, which are made with the GIL */
    validoku_checker *checker;
    bool searches, is_busy;
} native_options;

/* A converter for PyArg_ParseTuple's `O&`. */
int to_options(PyObject *capsule, void *address);
/* Returns NULL. */
PyObject *raise_error(const validoku_error *error);
/* Of a report's text, which is NULL if memory ran out. */
PyObject *text_of(const char *text);

/* ---- rows.c ---- */

/* What a reader of columns is given, with the buffers that it points into. */
typedef struct supplier {
    PyObject *iterator; /* that gives further rows, or NULL */
    PyObject *failure;  /* the exception that it raised, or NULL */
    PyObject *object;   /* the rows at hand */
    validoku_rows rows;
    bool is_fresh;
    struct held_column *held;
} supplier;

/* Sets the rows that the reader gets next. Returns false with an exception set. */
bool hold_rows(supplier *self, PyObject *rows);
void release_supplier(supplier *self);
/* The caller need not have the GIL. */
validoku_row_supplier supply_rows;
/* Moves the exception that is set into the error, and returns it. */
PyObject *take_exception(validoku_error *error);

/* ---- lists.c ---- */

typedef PyObject *item_getter(PyObject *sequence, Py_ssize_t position);

static inline item_getter *getter_of(PyObject *object) {
    return PyList_CheckExact(object) ? PyList_GetItem : PyTuple_CheckExact(object) ? PyTuple_GetItem : NULL;
}

bool learn_common_cells(void);
/* Returns false unless the board is held in a usual way. `room` is for VALIDOKU_CHECKER_CELLS. */
bool symbols_of(PyObject *board, validoku_symbols *symbols, uint8_t *room);

/* ---- readers.c ---- */

/* Over work that is done without the GIL. */
typedef struct watch {
    PyThreadState *thread;
    const uint8_t *halt; /* or NULL */
    unsigned calls;
    clock_t last_look;
    bool is_interrupted;
} watch;

bool should_stop(void *context);

/* ---- alone.c ---- */

/* Of the cell at a row and a column, or with NULL a list for each cell. */
PyObject *candidates_in(const validoku_board *board, PyObject *const *place);

extern PyMethodDef list_calls[], reader_calls[], alone_calls[];

#endif
