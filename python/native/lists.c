/* From the lists, strings and small arrays that programs hold to columns. What a cell means is left to the
 * library: it is copied as a character or as a number. */
#include "native.h"

#include <ctype.h>

enum { NO_CELL = INT16_MIN, NONE = INT16_MIN + 1, SLOTS = 512, MOST_WAITING = 128 };

/* How a board is held. With no axes it is a text. */
typedef struct holding {
    bool has_characters;
    Py_ssize_t axes, side;
} holding;

/* ---- Cells ---- */

/* Python has one object for each small number and ASCII character, and its address is quicker than its value.
 */
static struct common_cell {
    PyObject *object;
    int16_t cell;
} common_cells[2][SLOTS];

static struct common_cell *slot_of(PyObject *object, bool is_character) {
    return &common_cells[is_character][(uintptr_t)object / 32 % SLOTS];
}

static int16_t character_cells[256];

static int16_t character_cell(uint32_t code) {
    return character_cells[code < 256 ? code : 0];
}

static int16_t number_cell(double number) {
    return (int16_t)(number > NONE && number <= INT16_MAX && number == (int)number ? (int)number : NO_CELL);
}

static int16_t symbol_of_number(int number) {
    return (int16_t)(number >= 0 && number <= 9                        ? '0' + number
                     : number == NONE                                  ? VALIDOKU_NULL_SYMBOL
                     : number >= -1 && number <= VALIDOKU_CHECKER_SIDE ? VALIDOKU_NUMBER_SYMBOL + number
                                                                       : NO_CELL);
}

/* Among characters, an empty string is as None, and a number is as the checker's symbol. */
static int16_t cell_of(PyObject *object, bool is_character) {
    Py_ssize_t length = 0;
    const char *text = is_character && (PyUnicode_CheckExact(object) || PyUnicode_Check(object))
                           ? PyUnicode_AsUTF8AndSize(object, &length)
                           : NULL;
    if (text && length == 1)
        return character_cell((uint8_t)*text);
    if (text)
        return symbol_of_number(!length ? NONE
                                : length == 2 && *text > '0' && isdigit((uint8_t)*text) &&
                                        isdigit((uint8_t)text[1])
                                    ? 10 * (*text - '0') + text[1] - '0'
                                    : NO_CELL);
    int overflow = 0;
    long whole = PyLong_CheckExact(object) ? PyLong_AsLongAndOverflow(object, &overflow) : 0;
    int16_t number = (int16_t)(PyLong_CheckExact(object) ? (overflow ? NO_CELL : number_cell((double)whole))
                               : object == Py_None       ? NONE
                               : PyFloat_Check(object)   ? number_cell(PyFloat_AsDouble(object))
                                                         : NO_CELL);
    return (int16_t)(is_character ? symbol_of_number(number) : number);
}

bool learn_common_cells(void) {
    /* Any other character could be taken for a separator, once it stands beside its neighbours. */
    for (int c = 0; c < 256; c++)
        character_cells[c] = (int16_t)(c && c < 128 && (isalnum(c) || strchr("._*-", c)) ? c : NO_CELL);
    for (int i = 0; i < 2 * 128; i++) {
        PyObject *object = i % 2 ? PyUnicode_FromOrdinal(i / 2) : PyLong_FromLong(i / 2 - 1);
        if (!object)
            return false;
        *slot_of(object, i % 2) = (struct common_cell){object, cell_of(object, i % 2)};
    }
    return true;
}

/* ---- Boards. Each call returns false unless the board is held in just that way. ---- */

/* Objects that are not common wait for a loop of their own, as nobody could predict which cells have them. */
typedef struct waiting {
    size_t count;
    PyObject *objects[MOST_WAITING];
    int16_t *cells[MOST_WAITING];
} waiting;

static void copy_waiting(waiting *others, bool has_characters) {
    for (size_t i = 0; i < others->count; i++) {
        PyObject *object = others->objects[i];
        Py_ssize_t length = 0;
        const char *text =
            has_characters && PyUnicode_CheckExact(object) ? PyUnicode_AsUTF8AndSize(object, &length) : NULL;
        *others->cells[i] =
            (int16_t)(text && length == 1 ? character_cell((uint8_t)*text) : cell_of(object, has_characters));
    }
    others->count = 0;
}

static bool copy_row(PyObject *row, Py_ssize_t count, bool has_characters, int16_t *cells, waiting *others) {
    item_getter *get = getter_of(row);
    Py_ssize_t length = get ? Py_SIZE(row) : -1;
    const char *text =
        !get && has_characters && PyUnicode_Check(row) ? PyUnicode_AsUTF8AndSize(row, &length) : NULL;
    if (length != count)
        return false;
    for (Py_ssize_t i = 0; text && i < count; i++)
        cells[i] = character_cell((uint8_t)text[i]);
    size_t waits = others->count;
    for (Py_ssize_t i = 0; get && i < count; i++) {
        PyObject *object = others->objects[waits] = get(row, i);
        const struct common_cell *common = slot_of(object, has_characters);
        *(others->cells[waits] = &cells[i]) = common->cell;
        __builtin_prefetch(object);
        waits += common->object != object;
        if (waits == MOST_WAITING) {
            others->count = waits;
            copy_waiting(others, has_characters);
            waits = 0;
        }
    }
    others->count = waits;
    return true;
}

static bool copy_rows(PyObject *board, const holding *way, int16_t *cells) {
    waiting others;
    others.count = 0;
    bool is_copied = way->axes == 2 || copy_row(board, Py_SIZE(board), way->has_characters, cells, &others);
    for (Py_ssize_t row = 0; way->axes == 2 && is_copied && row < way->side; row++)
        is_copied = copy_row(getter_of(board)(board, row), way->side, way->has_characters,
                             cells + row * way->side, &others);
    copy_waiting(&others, way->has_characters);
    int16_t lowest = is_copied ? 0 : NO_CELL;
    for (Py_ssize_t i = 0; is_copied && i < way->side * way->side; i++)
        lowest = (int16_t)(cells[i] < lowest ? cells[i] : lowest);
    if (lowest == NO_CELL)
        PyErr_Clear();
    return lowest != NO_CELL;
}

/* A subclass may have a mask. */
static bool is_plain_array(PyObject *object) {
    static PyTypeObject *array_type;
    if (!array_type && PyObject_CheckBuffer(object) && !PyBytes_Check(object)) {
        PyObject *numpy = PyDict_GetItemString(PyImport_GetModuleDict(), "numpy");
        array_type = numpy ? (PyTypeObject *)PyObject_GetAttrString(numpy, "ndarray") : NULL;
        PyErr_Clear();
    }
    return Py_TYPE(object) == array_type;
}

#define COPY_AS(type, convert)                                                                               \
    for (Py_ssize_t i = 0; i < count; i++)                                                                   \
        has_stray |= (cells[i] = convert(((const type *)view->buf)[i])) == NO_CELL;                          \
    return !has_stray

static int16_t integer_cell(long long number) {
    return (int16_t)(number > NONE && number <= INT16_MAX ? number : NO_CELL);
}

static bool copy_array(const Py_buffer *view, Py_ssize_t count, int16_t *cells) {
    bool has_stray = false;
    switch (strcmp(view->format, "1w") == 0 ? 'w' : view->format[1] ? 0 : view->format[0]) {
    case 'w':
        COPY_AS(uint32_t, character_cell);
    case 'b':
        COPY_AS(int8_t, integer_cell);
    case 'B':
        COPY_AS(uint8_t, integer_cell);
    case 'h':
        COPY_AS(int16_t, integer_cell);
    case 'i':
        COPY_AS(int, integer_cell);
    case 'l':
        COPY_AS(long, integer_cell);
    case 'f':
        COPY_AS(float, number_cell);
    case 'd':
        COPY_AS(double, number_cell);
    default:
        return false;
    }
}

static bool settle(holding *way, Py_ssize_t axes, Py_ssize_t length, Py_ssize_t largest) {
    way->axes = axes;
    way->side = axes == 2 ? length : 1;
    while (axes == 1 && way->side * way->side < length)
        way->side++;
    return length && way->side <= largest && (axes == 2 || (axes == 1 && way->side * way->side == length));
}

/* Finds how the board is held, and copies its cells, unless its side is above the largest. */
static bool copy_board(PyObject *board, Py_ssize_t largest, holding *way, int16_t *cells) {
    item_getter *get = getter_of(board);
    if (!get) {
        Py_buffer view;
        if (!is_plain_array(board) ||
            PyObject_GetBuffer(board, &view, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) != 0) {
            PyErr_Clear();
            return false;
        }
        way->has_characters = view.format[0] == '1';
        bool is_copied = view.ndim && settle(way, view.ndim, view.shape[0], largest) &&
                         view.len == way->side * way->side * view.itemsize &&
                         copy_array(&view, way->side * way->side, cells);
        PyBuffer_Release(&view);
        return is_copied;
    }
    PyObject *first = Py_SIZE(board) ? get(board, 0) : Py_None;
    bool is_nested = getter_of(first) && Py_SIZE(first);
    bool has_text = PyUnicode_Check(is_nested ? getter_of(first)(first, 0) : first);
    way->has_characters |= has_text;
    if (!settle(way,
                1 + (is_nested ||
                     (has_text && PyUnicode_GetLength(first) == Py_SIZE(board) && Py_SIZE(board) > 1)),
                Py_SIZE(board), largest))
        return false;
    return copy_rows(board, way, cells);
}

bool symbols_of(PyObject *board, validoku_symbols *symbols, uint8_t *room) {
    Py_ssize_t length;
    if (PyUnicode_CheckExact(board) || PyBytes_CheckExact(board)) {
        char *text = NULL;
        if (PyUnicode_CheckExact(board))
            text = (char *)PyUnicode_AsUTF8AndSize(board, &length);
        else
            PyBytes_AsStringAndSize(board, &text, &length);
        if (!text)
            PyErr_Clear();
        *symbols = (validoku_symbols){(uint8_t *)text, (size_t)length, true};
        uint8_t all = 0;
        for (Py_ssize_t i = 0; text && length <= VALIDOKU_CHECKER_CELLS && i < length; i++)
            all |= (uint8_t)text[i];
        return text && length <= VALIDOKU_CHECKER_CELLS && all < 128;
    }
    int16_t cells[VALIDOKU_CHECKER_CELLS];
    holding way = {0};
    if (!copy_board(board, VALIDOKU_CHECKER_SIDE, &way, cells) &&
        (way.has_characters ||
         (way.has_characters = true, !copy_board(board, VALIDOKU_CHECKER_SIDE, &way, cells))))
        return false;
    size_t count = (size_t)(way.side * way.side);
    for (size_t i = 0; i < count; i++)
        room[i] = (uint8_t)(way.has_characters ? cells[i] : symbol_of_number(cells[i]));
    *symbols = (validoku_symbols){room, count, way.has_characters};
    return true;
}

/* ---- Columns ---- */

typedef struct packing {
    holding way; /* of the first board that is there */
    bool is_settled;
    Py_ssize_t smallest, count;
    int64_t *offsets;
    char *missing, *data;
    size_t length, room;
    int16_t cells[VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE];
} packing;

static size_t number_bytes(const packing *self, Py_ssize_t boards) {
    return self->way.has_characters
               ? 0
               : (size_t)(boards * self->way.side * self->way.side) * sizeof *self->cells;
}

/* Returns where the next `more` bytes go. A missing board of numbers takes room too. */
static char *extend(packing *self, size_t more) {
    size_t start = self->way.has_characters ? self->length : number_bytes(self, self->count);
    if (start + more >= self->room) {
        char *data = realloc(self->data, self->room = 2 * (start + more) + 1);
        if (!data)
            return (char *)PyErr_NoMemory();
        self->data = data;
    }
    memset(self->data + self->length, 0, start - self->length);
    self->length = start + more;
    return self->data + start;
}

/* A column of texts has no way to write a null or a longer number. */
static bool are_bytes(const int16_t *cells, const holding *way) {
    int all = 0;
    for (Py_ssize_t i = 0; way->has_characters && i < way->side * way->side; i++)
        all |= cells[i];
    return all < 128;
}

/* Returns false for a board that is not held as the others are. */
static bool add_board(packing *self, PyObject *board) {
    holding way = {PyUnicode_Check(board) || PyBytes_Check(board), 0, 0};
    char *text = NULL;
    Py_ssize_t length = 0;
    if (PyUnicode_Check(board))
        text = (char *)PyUnicode_AsUTF8AndSize(board, &length);
    else if (PyBytes_Check(board))
        PyBytes_AsStringAndSize(board, &text, &length);
    if ((!text && (!copy_board(board, VALIDOKU_MAX_SIZE, &way, self->cells) || way.side < self->smallest ||
                   !are_bytes(self->cells, &way))) ||
        (self->is_settled && (way.has_characters != self->way.has_characters || way.axes != self->way.axes ||
                              way.side != self->way.side)))
        return false;
    self->way = way;
    self->is_settled = true;
    size_t area = (size_t)(way.side * way.side), bytes = text                 ? (size_t)length
                                                         : way.has_characters ? area
                                                                              : number_bytes(self, 1);
    char *restrict out = extend(self, bytes);
    if (out && (text || !way.has_characters))
        memcpy(out, text ? text : (const char *)self->cells, bytes);
    for (size_t i = 0; out && way.has_characters && i < area; i++)
        out[i] = (char)self->cells[i];
    return out != NULL;
}

static PyObject *bytes_if(bool is_wanted, const void *bytes, size_t length) {
    return is_wanted ? PyBytes_FromStringAndSize(bytes, (Py_ssize_t)length) : Py_NewRef(Py_None);
}

/* Takes each None out of the numbers, and returns a mask of them, or None. */
static PyObject *take_blanks(packing *self) {
    int16_t *cells = (int16_t *)self->data, lowest = 0;
    size_t count = number_bytes(self, self->count) / sizeof *cells;
    for (size_t i = 0; i < count; i++)
        lowest = (int16_t)(cells[i] < lowest ? cells[i] : lowest);
    PyObject *mask = bytes_if(lowest == NONE, NULL, count);
    char *blanks = mask && lowest == NONE ? PyBytes_AsString(mask) : NULL;
    for (size_t i = 0; blanks && i < count; i++) {
        blanks[i] = (char)(cells[i] == NONE);
        cells[i] = (int16_t)(blanks[i] ? 0 : cells[i]);
    }
    return mask;
}

static PyObject *shape_of(size_t axes, Py_ssize_t length) {
    return Py_BuildValue(axes == 2 ? "nn" : axes ? "(n)" : "()", length, length);
}

static PyObject *list_shape(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *json;
    Py_ssize_t length;
    unsigned smallest;
    size_t shape[2];
    if (!PyArg_ParseTuple(arguments, "y#I", &json, &length, &smallest))
        return NULL;
    size_t axes = validoku_list_shape(json, (size_t)length, smallest, shape);
    return shape_of(axes, (Py_ssize_t)shape[0]);
}

static PyObject *pack_into(packing *self, PyObject *boards, Py_ssize_t start, Py_ssize_t stop) {
    for (PyObject *board;
         start + self->count < stop && (board = PyList_GetItem(boards, start + self->count));) {
        self->missing[self->count] = (char)(board == Py_None);
        if (board != Py_None && !add_board(self, board))
            break;
        self->offsets[++self->count] = (int64_t)self->length;
    }
    if (PyErr_Occurred() || !extend(self, 0))
        return NULL;
    holding way = self->way;
    size_t count = (size_t)self->count;
    PyObject *blanks = take_blanks(self);
    PyObject *shape = shape_of((size_t)way.axes, way.axes == 2 ? way.side : way.side * way.side);
    return Py_BuildValue("niNNNNNi", self->count, way.has_characters ? VALIDOKU_TEXTS : VALIDOKU_SIGNED,
                         bytes_if(true, self->data, self->length),
                         bytes_if(way.has_characters, self->offsets, (count + 1) * sizeof *self->offsets),
                         bytes_if(memchr(self->missing, true, count), self->missing, count), blanks, shape,
                         way.has_characters ? 0 : (int)sizeof *self->cells);
}

static PyObject *pack(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *boards;
    Py_ssize_t start, stop, smallest;
    if (!PyArg_ParseTuple(arguments, "O!nnn", &PyList_Type, &boards, &start, &stop, &smallest))
        return NULL;
    packing *self = malloc(sizeof *self);
    if (!self)
        return PyErr_NoMemory();
    size_t most = stop > start ? (size_t)(stop - start) : 0;
    memset(self, 0, offsetof(packing, cells));
    self->way.has_characters = true;
    self->smallest = smallest;
    self->offsets = malloc((most + 1) * sizeof *self->offsets);
    self->missing = malloc(most + 1);
    if (self->offsets)
        self->offsets[0] = 0;
    PyObject *column =
        self->offsets && self->missing ? pack_into(self, boards, start, stop) : PyErr_NoMemory();
    free(self->offsets);
    free(self->missing);
    free(self->data);
    free(self);
    return column;
}

PyMethodDef list_calls[] = {
    {"list_shape", list_shape, METH_VARARGS, NULL},
    {"pack", pack, METH_VARARGS, NULL},
    {0},
};
