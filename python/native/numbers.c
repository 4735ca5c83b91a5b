/* From the numbers of an array to cells. */
#include "native.h"

/* Returns the position of the first number that is no cell, or the area. `cells` may be NULL. */
static size_t convert_numbers(const native_dialect *dialect, const double *numbers, uint8_t *cells) {
    for (size_t i = 0; i < dialect->area; i++) {
        int cell = vk_cell_of_real(dialect->dialect, numbers[i]);
        if (cell < 0)
            return i;
        if (cells)
            cells[i] = (uint8_t)cell;
    }
    return dialect->area;
}

static PyObject *read_numbers(PyObject *module, PyObject *arguments) {
    (void)module;
    native_dialect *dialect;
    PyObject *objects[3];
    if (!PyArg_ParseTuple(arguments, "O&OOO", to_dialect, &dialect, &objects[0], &objects[1], &objects[2]))
        return NULL;
    views all = {0};
    size_t area = dialect->area, count;
    const double *numbers = view(&all, objects[0], PyBUF_SIMPLE, area * sizeof *numbers, &count);
    uint8_t *cells = view_exactly(&all, objects[1], PyBUF_WRITABLE, count * area);
    uint8_t *sides = view_exactly(&all, objects[2], PyBUF_WRITABLE, count);
    if (all.failed)
        return release(&all, NULL);
    PyThreadState *thread = PyEval_SaveThread();
    for (size_t i = 0; i < count; i++) {
        bool is_whole = convert_numbers(dialect, numbers + i * area, cells + i * area) == area;
        sides[i] = is_whole ? (uint8_t)dialect->side : 0;
        if (!is_whole)
            memset(cells + i * area, NO_CELL, area);
    }
    PyEval_RestoreThread(thread);
    return release(&all, Py_NewRef(Py_None));
}

static PyObject *number_fault(PyObject *module, PyObject *arguments) {
    (void)module;
    native_dialect *dialect;
    PyObject *object;
    if (!PyArg_ParseTuple(arguments, "O&O", to_dialect, &dialect, &object))
        return NULL;
    views all = {0};
    const double *numbers = view_exactly(&all, object, PyBUF_SIMPLE, dialect->area * sizeof *numbers);
    if (all.failed)
        return release(&all, NULL);
    size_t position = convert_numbers(dialect, numbers, NULL);
    if (position == dialect->area)
        return release(&all, Py_NewRef(Py_None));
    vk_arena memory = {0};
    PyObject *fault = text_of(vk_number_fault(&memory, dialect->dialect, numbers[position], position));
    vk_arena_empty(&memory);
    return release(&all, fault);
}

PyMethodDef number_calls[] = {
    {"read_numbers", read_numbers, METH_VARARGS, NULL},
    {"number_fault", number_fault, METH_VARARGS, NULL},
    {0},
};
