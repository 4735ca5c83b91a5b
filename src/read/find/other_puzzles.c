/* What looks like boards and is not. Read as such it would get a wrong verdict, so it is refused by name. */
#include "read/find/rows.h"

enum { SAMURAI_SIDE = 21, SAMURAI_CELLS = 369, ALL_CANDIDATES = 729 };

static const char pencil_marks[] =
    "these are pencil marks, which validoku does not read; give the placed values alone",
                  samurai[] =
                      "this is a samurai, which validoku does not read; check its five 9x9 grids one by one";

static bool is_value(uint32_t symbol) {
    return symbol - '1' < 9;
}

/* ---- Samurai ---- */

/* Its five grids leave four holes, each of 3 by 6 cells. */
static bool is_hole(size_t row, size_t column) {
    return (row / 3 == 3 && (column < 6 || column > 14)) || (column / 3 == 3 && (row < 6 || row > 14));
}

/* The holes are left out, or are filled with blanks. `pitch` is that of a drawing, or 0. */
static bool is_samurai_row(const vk_finder *f, const vk_row *row, size_t number, size_t pitch,
                           size_t *in_centre) {
    size_t holes = number / 3 == 3 ? 12 : number < 6 || number > 14 ? 3 : 0;
    bool has_fields = row->by[VK_BY_FIELDS].count >= 15;
    vk_split split = has_fields                                   ? VK_BY_FIELDS
                     : row->by[VK_BY_WORDS].count == SAMURAI_SIDE ? VK_BY_WORDS
                                                                  : VK_BY_CHARACTERS;
    const vk_cell *cells = vk_cells_of(f, row, split);
    size_t count = row->by[split].count, misplaced = 0;
    bool is_drawn = pitch && row->is_drawn && !row->has_bars,
         has_places = is_drawn || count == SAMURAI_SIDE || has_fields;
    for (size_t i = 0; i < count && count <= SAMURAI_SIDE; i++) {
        size_t column = is_drawn ? cells[i].column / pitch : i;
        /* 21 cells that are written out are a samurai unless they have the values of a 21x21 board. */
        bool is_larger = cells[i].symbol > vk_symbol_of_number(10) - 1 || vk_is_letter(cells[i].symbol);
        misplaced += is_hole(number, column) || column >= SAMURAI_SIDE
                         ? (is_drawn || has_fields) && is_value(cells[i].symbol)
                         : is_larger;
        *in_centre += number / 3 == 3 && (!has_places || (is_value(cells[i].symbol) && column >= 9));
    }
    return has_places ? !misplaced && count <= SAMURAI_SIDE : count + holes == SAMURAI_SIDE;
}

static size_t length_of_samurai(const vk_finder *f, size_t first) {
    const vk_row *top = &f->rows.items[first], *row = top, *end = f->rows.items + f->rows.count;
    if (top->kind == VK_LONG_WORD &&
        (top->weight == SAMURAI_CELLS || top->weight == SAMURAI_SIDE * SAMURAI_SIDE))
        return !vk_has_letter(vk_between(f, top->start, top->end));
    size_t number = 0, in_centre = 0, pitch = top->width > SAMURAI_SIDE ? 2 : top->width > 12;
    for (; row < end && number < SAMURAI_SIDE && (number || !row->is_rule); row++) {
        bool is_drawn_rule = row->is_rule && row->by[VK_BY_FIELDS].count < 15;
        if (!is_drawn_rule && !is_samurai_row(f, row, number++, pitch, &in_centre))
            return 0;
    }
    return number == SAMURAI_SIDE && in_centre ? (size_t)(row - top) : 0;
}

/* ---- Pencil marks ---- */

/* Each cell has nine places: in one line, or in three that have only `123`, `456` and `789` in turn. */
static size_t length_of_candidates(const vk_finder *f, size_t first) {
    size_t number = 0, values = 0, end = first;
    bool is_line = f->rows.items[first].by[VK_BY_CHARACTERS].count == ALL_CANDIDATES;
    for (; end < f->rows.count && number < (is_line ? 1 : 27); end++) {
        const vk_row *row = &f->rows.items[end];
        const vk_cell *cells = vk_cells_of(f, row, VK_BY_CHARACTERS);
        for (size_t i = 0; i < row->by[VK_BY_CHARACTERS].count; i++) {
            uint32_t digit = cells[i].symbol - '1';
            if (digit < 9 && (is_line ? digit != i % 9 : digit / 3 != number % 3))
                return 0;
            values += digit < 9;
        }
        if (row->is_rule && !number)
            return 0;
        number += !row->is_rule;
    }
    return number == (is_line ? 1 : 27) && values >= 81 ? end - first : 0;
}

const char *vk_other_puzzle_at(const vk_finder *f, size_t first, size_t *length) {
    if (vk_fixed_size(f->dialects->options) > 20)
        return NULL;
    *length = length_of_samurai(f, first);
    if (*length)
        return samurai;
    *length = length_of_candidates(f, first);
    return *length ? pencil_marks : NULL;
}

/* The digits of a word, or of an innermost bracket, are one cell. Nearly all rise, as in `3468` or `[3, 4]`.
 * Those between two braces may be several cells: `{159}783{12}`. */
const char *vk_pencil_marks_in(const vk_dialect *dialect, vk_text text) {
    enum { SHORTEST = 100, FEWEST_LISTS = 9, MOST_OTHERS = 64 };
    size_t lists = 0, others = 0, length = 0;
    bool rises = true, is_enclosed = false;
    if (text.end - text.start < SHORTEST || dialect->layout.size > 9)
        return NULL;
    for (uint32_t at = text.start, before = 0; at <= text.end && others < MOST_OTHERS + lists; at++) {
        uint8_t c = at < text.end ? text.bytes[at] : ']';
        if (is_value(c)) {
            rises = !length++ || (rises && c > before);
            before = c;
        } else if (c != '.' && !(is_enclosed && (c == ',' || c == ' '))) {
            lists += rises && length > 1 && length < 9;
            others += c == '0' || vk_is_letter(c) ||
                      (!rises && length > 1 && c != '{' && text.bytes[at - vk_min(at, length + 1)] != '}');
            is_enclosed = vk_is_among(c, "([{");
            length = 0;
        }
    }
    return lists >= FEWEST_LISTS && others * 4 <= lists ? pencil_marks : NULL;
}

/* HoDoKu writes `:0000:x:BOARD:111 611::`, where the numbers are candidates that have been struck out. */
const char *vk_eliminations_after(const vk_finder *f, const vk_row *row) {
    enum { LONGEST_LINE = 256 };
    vk_text line = vk_between(f, row->line_start,
                              (uint32_t)vk_min(row->line_start + (size_t)LONGEST_LINE, f->reading.text.end));
    line = vk_trimmed(vk_part(line, line.start, vk_line_end(line, line.start)));
    line.start += vk_starts_with(line, "\"");
    size_t colons = 0;
    for (bool is_hodoku = vk_starts_with(line, ":"); is_hodoku && line.start < line.end && colons < 4;
         line.start++)
        colons += line.bytes[line.start] == ':';
    return colons == 4 && line.start > row->end && line.start + 3 <= line.end &&
                   vk_is_all_digits(vk_part(line, line.start, line.start + 3))
               ? "this HoDoKu line strikes out candidates, which validoku does not apply; give the board "
                 "alone"
               : NULL;
}
