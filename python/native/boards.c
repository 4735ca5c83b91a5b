/* Checking, grading and solving rows of cells. */
#include "native.h"

#include <time.h>

static PyObject *check(PyObject *module, PyObject *arguments) {
    (void)module;
    native_dialect *dialect;
    PyObject *objects[2];
    if (!PyArg_ParseTuple(arguments, "O&OO", to_dialect, &dialect, &objects[0], &objects[1]))
        return NULL;
    views all = {0};
    size_t count;
    const uint8_t *cells = view(&all, objects[0], PyBUF_SIMPLE, dialect->area, &count);
    uint8_t *statuses = view_exactly(&all, objects[1], PyBUF_WRITABLE, count);
    if (all.failed)
        return release(&all, NULL);
    PyThreadState *thread = PyEval_SaveThread();
    validoku_check_numbers(dialect->rules, cells, dialect->area, count, statuses);
    PyEval_RestoreThread(thread);
    return release(&all, Py_NewRef(Py_None));
}

static PyObject *grade(PyObject *module, PyObject *arguments) {
    (void)module;
    native_dialect *dialect;
    PyObject *objects[3];
    if (!PyArg_ParseTuple(arguments, "O&OOO", to_dialect, &dialect, &objects[0], &objects[1], &objects[2]))
        return NULL;
    views all = {0};
    size_t area = dialect->area, count;
    const uint8_t *puzzles = view(&all, objects[0], PyBUF_SIMPLE, area, &count);
    const uint8_t *answers = view_exactly(&all, objects[1], PyBUF_SIMPLE, count * area);
    uint8_t *grades = view_exactly(&all, objects[2], PyBUF_WRITABLE, count);
    if (all.failed)
        return release(&all, NULL);
    PyThreadState *thread = PyEval_SaveThread();
    validoku_grade_numbers(dialect->rules, puzzles, area, answers, area, count, grades);
    PyEval_RestoreThread(thread);
    return release(&all, Py_NewRef(Py_None));
}

/* ---- Searches ---- */

typedef struct watch {
    PyThreadState *thread;
    const uint8_t *stop; /* or NULL */
    double next_look;
    bool interrupted;
} watch;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static watch start_watch(const uint8_t *stop) {
    return (watch){PyEval_SaveThread(), stop, seconds_now(), false};
}

/* Signals are handled only with the GIL, which a busy thread may be slow to give up. So this looks seldom. */
static bool should_stop(void *context) {
    watch *self = context;
    if (!self->interrupted && seconds_now() > self->next_look + 0.05) {
        PyEval_RestoreThread(self->thread);
        self->interrupted = PyErr_CheckSignals() != 0;
        self->thread = PyEval_SaveThread();
        self->next_look = seconds_now();
    }
    return self->interrupted || (self->stop && __atomic_load_n(self->stop, __ATOMIC_RELAXED));
}

/* Returns false with an exception set. */
static bool end_watch(const watch *self, bool done, const validoku_error *error) {
    PyEval_RestoreThread(self->thread);
    return !self->interrupted && (done || raise_error(error));
}

static PyObject *count_solutions(PyObject *module, PyObject *arguments) {
    (void)module;
    native_dialect *dialect;
    PyObject *objects[4];
    unsigned long long limit, budget;
    if (!PyArg_ParseTuple(arguments, "O&OKKOOO", to_dialect, &dialect, &objects[0], &limit, &budget,
                          &objects[1], &objects[2], &objects[3]))
        return NULL;
    views all = {0};
    size_t area = dialect->area, count;
    const uint8_t *cells = view(&all, objects[0], PyBUF_SIMPLE, area, &count);
    const uint8_t *stop = view_exactly(&all, objects[1], PyBUF_SIMPLE, 1);
    uint64_t *counts = view_exactly(&all, objects[2], PyBUF_WRITABLE, count * sizeof *counts);
    uint8_t *witnesses =
        objects[3] == Py_None ? NULL : view_exactly(&all, objects[3], PyBUF_WRITABLE, 2 * count * area);
    if (all.failed)
        return release(&all, NULL);
    validoku_error error;
    watch guard = start_watch(stop);
    validoku_search search = {sizeof search, limit, budget, should_stop, &guard};
    bool done =
        validoku_count_solutions(dialect->rules, cells, area, count, &search, counts, witnesses, &error);
    return release(&all, end_watch(&guard, done, &error) ? Py_NewRef(Py_None) : NULL);
}

static PyObject *explain(PyObject *module, PyObject *arguments) {
    (void)module;
    native_dialect *dialect;
    PyObject *object;
    unsigned long long budget;
    if (!PyArg_ParseTuple(arguments, "O&OK", to_dialect, &dialect, &object, &budget))
        return NULL;
    views all = {0};
    const uint8_t *cells = view_exactly(&all, object, PyBUF_SIMPLE, dialect->area);
    if (all.failed)
        return release(&all, NULL);
    uint8_t clues[VALIDOKU_MAX_SEARCH_SIZE * VALIDOKU_MAX_SEARCH_SIZE]; /* a larger side is refused */
    uint64_t count;
    validoku_error error;
    watch guard = start_watch(NULL);
    validoku_search search = {sizeof search, 0, budget, should_stop, &guard};
    if (!end_watch(&guard, validoku_explain(dialect->rules, cells, &search, clues, &count, &error), &error))
        return release(&all, NULL);
    return release(&all, count == VALIDOKU_UNDECIDED
                             ? Py_NewRef(Py_None)
                             : PyBytes_FromStringAndSize((const char *)clues, (Py_ssize_t)dialect->area));
}

/* ---- Where and why ---- */

static PyObject *list_of_cells(const uint16_t *cells, size_t count) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *cell = PyLong_FromLong(cells[i]);
        if (!cell || PyList_SetItem(list, (Py_ssize_t)i, cell) != 0)
            Py_CLEAR(list);
    }
    return list;
}

static void add_conflict(const validoku_conflict *conflict, void *list) {
    if (PyErr_Occurred())
        return;
    PyObject *item = Py_BuildValue("sIIN", validoku_unit_name(conflict->unit), conflict->number,
                                   conflict->value, list_of_cells(conflict->cells, conflict->cell_count));
    if (item)
        PyList_Append(list, item);
    Py_XDECREF(item);
}

/* Parses the arguments of a call on one board. */
static const uint8_t *one_board(PyObject *arguments, views *all, native_dialect **dialect) {
    PyObject *object;
    all->failed = !PyArg_ParseTuple(arguments, "O&O", to_dialect, dialect, &object);
    return all->failed ? NULL : view_exactly(all, object, PyBUF_SIMPLE, (*dialect)->area);
}

static PyObject *conflicts(PyObject *module, PyObject *arguments) {
    (void)module;
    views all = {0};
    native_dialect *dialect;
    const uint8_t *cells = one_board(arguments, &all, &dialect);
    PyObject *list = all.failed ? NULL : PyList_New(0);
    if (list)
        validoku_conflicts(dialect->rules, cells, add_conflict, list);
    if (PyErr_Occurred())
        Py_CLEAR(list);
    return release(&all, list);
}

static PyObject *dead_end(PyObject *module, PyObject *arguments) {
    (void)module;
    views all = {0};
    native_dialect *dialect;
    const uint8_t *cells = one_board(arguments, &all, &dialect);
    validoku_dead_end found;
    if (all.failed)
        return release(&all, NULL);
    if (!validoku_find_dead_end(dialect->rules, cells, &found))
        return release(&all, Py_NewRef(Py_None));
    return release(&all, found.value
                             ? Py_BuildValue("sII", validoku_unit_name(found.unit), found.number, found.value)
                             : PyLong_FromUnsignedLong(found.cell));
}

static PyObject *changed_clues(PyObject *module, PyObject *arguments) {
    (void)module;
    native_dialect *dialect;
    PyObject *objects[2];
    if (!PyArg_ParseTuple(arguments, "O&OO", to_dialect, &dialect, &objects[0], &objects[1]))
        return NULL;
    views all = {0};
    const uint8_t *puzzle = view_exactly(&all, objects[0], PyBUF_SIMPLE, dialect->area);
    const uint8_t *answer = view_exactly(&all, objects[1], PyBUF_SIMPLE, dialect->area);
    if (all.failed)
        return release(&all, NULL);
    uint16_t *changed = malloc(dialect->area * sizeof *changed);
    PyObject *list =
        changed ? list_of_cells(changed, validoku_changed_clues(dialect->rules, puzzle, answer, changed))
                : PyErr_NoMemory();
    free(changed);
    return release(&all, list);
}

static PyObject *regions(PyObject *module, PyObject *capsule) {
    (void)module;
    native_dialect *dialect;
    PyObject *map =
        to_dialect(capsule, &dialect) ? PyBytes_FromStringAndSize(NULL, (Py_ssize_t)dialect->area) : NULL;
    for (size_t cell = 0; map && cell < dialect->area; cell++)
        PyBytes_AsString(map)[cell] = (char)validoku_rules_region(dialect->rules, cell);
    return map;
}

PyMethodDef board_calls[] = {
    {"check", check, METH_VARARGS, NULL},
    {"grade", grade, METH_VARARGS, NULL},
    {"count_solutions", count_solutions, METH_VARARGS, NULL},
    {"explain", explain, METH_VARARGS, NULL},
    {"conflicts", conflicts, METH_VARARGS, NULL},
    {"dead_end", dead_end, METH_VARARGS, NULL},
    {"changed_clues", changed_clues, METH_VARARGS, NULL},
    {"regions", regions, METH_O, NULL},
    {0},
};
