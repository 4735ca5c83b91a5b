/* Turns the rows that belong together into a board, whole or malformed. */
#include "read/recognise/learn.h"
#include "read/recognise/parts.h"

static const vk_cell *cells_of(const vk_recogniser *r, const vk_row *row) {
    return r->cells.items + row->first_cell;
}

/* ---- Grids of n rows ---- */

typedef enum margin { NO_MARGIN, EMPTY_MARGIN, LABEL_MARGIN } margin;

/* What a column is that may lie outside the board: row labels, bullets, or what a delimiter left. */
static margin margin_at(const vk_recogniser *r, const vk_cell *top, size_t pitch) {
    if (vk_counts_up(top, r->size, pitch))
        return LABEL_MARGIN;
    for (size_t i = 1; i < r->size; i++)
        if (top[i * pitch].character != top->character)
            return NO_MARGIN;
    if (top->gap == 0 && top[1].gap == ' ' && vk_is_among(top->character, "-*"))
        return LABEL_MARGIN;
    return top->character ? NO_MARGIN : EMPTY_MARGIN;
}

/* A row may come to n cells only because it was cut in another way than the rest: its label was taken for a
 * cell, or its empty field for no cell. Returns the first such row, or n. */
static size_t misfit_row(const vk_recogniser *r, const vk_row *rows) {
    size_t labelled = 0, hollow = 0, words = 0;
    for (const vk_row *row = rows; row < rows + r->size; row++) {
        labelled += row->labelled;
        words = row->labelled ? row->words : words;
        hollow += row->hollow;
    }
    for (size_t i = 0; i < r->size; i++)
        if ((rows[i].hollow && hollow < r->size) ||
            (labelled * 2 > r->size && !rows[i].labelled && rows[i].words > words))
            return i;
    return r->size;
}

/* Returns the board's first cell if the rows are all as wide, and any cells past n are margins. */
static const vk_cell *find_first_cell(const vk_recogniser *r, const vk_row *rows) {
    size_t width = rows->width;
    for (size_t i = 0; i < r->size; i++)
        if (rows[i].width != width || rows[i].first_cell != rows->first_cell + i * width)
            return NULL;
    const vk_cell *top = cells_of(r, rows);
    if (width == r->size)
        return misfit_row(r, rows) < r->size ? NULL : top;
    if (width < r->size || width > r->size + 2 || !top[1].gap)
        return NULL;
    margin left = margin_at(r, top, width), right = margin_at(r, top + width - 1, width);
    if (width == r->size + 2)
        return left && right ? top + 1 : NULL;
    return left > right ? top + 1 : left < right ? top : NULL;
}

/* The row to blame is the one that differs from most, which may all have labels. */
static size_t odd_row(const vk_recogniser *r, const vk_row *rows) {
    size_t labelled = 0, usual = r->size;
    for (size_t i = 0; i < r->size; i++)
        labelled += rows[i].width == r->size + 1;
    if (labelled * 2 > r->size && labelled < r->size)
        usual++;
    for (size_t i = 0; i < r->size; i++)
        if (rows[i].width != usual)
            return i;
    size_t row = misfit_row(r, rows);
    return row < r->size ? row : 0;
}

/* The text stops at this row, or in the middle of the next. */
static bool is_cut_off(const vk_recogniser *r, const vk_row *last) {
    vk_text rest = vk_trimmed(vk_part(r->reading.text, last->end, r->reading.text.end));
    size_t characters = 0;
    uint32_t final = ',';
    for (uint32_t at = rest.start; at < rest.end && characters <= 4 * (size_t)r->size + 8; characters++) {
        uint32_t c = vk_next_plain(&rest, &at);
        final = vk_is_space(c) ? final : c;
    }
    return characters <= 4 * (size_t)r->size + 8 && (vk_is_digit(final) || vk_is_among(final, ",|&:["));
}

static vk_likeness likeness_of(const vk_recogniser *r, const vk_row *rows, size_t count) {
    size_t exact = 0, plain = 0;
    for (size_t i = 0; i < count; i++) {
        exact += rows[i].width == r->size && rows[i].strays * 4 <= r->size;
        plain += vk_is_row_wide(r, rows[i].width) && !rows[i].chatty && !rows[i].optional;
    }
    if (exact * 2 > r->size && exact * 2 > count && (count <= r->size + 1 || r->size > 6))
        return VK_CLOSE;
    return plain >= 2 || ((plain || exact + rows->labelled >= 2) && is_cut_off(r, &rows[count - 1])) ? VK_NEAR
                                                                                                     : VK_FAR;
}

/* A title or a border may make up for a lost row. It shows, as it is written unlike all the other rows. */
static bool is_impostor(const vk_recogniser *r, const vk_row *rows, const vk_row *edge) {
    bool is_title = edge->titled, is_border = edge->optional && edge->blanks == edge->width,
         has_blanks = false;
    for (const vk_row *row = rows; (is_title || is_border) && row < rows + r->size; row++) {
        if (row == edge)
            continue;
        is_title &= !row->chatty;
        has_blanks |= row->blanks > 0;
        for (size_t i = 0; i < row->width; i++)
            is_border &= cells_of(r, row)[i].character != cells_of(r, edge)->character;
    }
    return is_title || (is_border && has_blanks);
}

static bool report_without_impostor(vk_recogniser *r, const vk_row *rows) {
    if (r->reading.purpose != VK_FILE || r->size < 4)
        return false;
    bool at_top = is_impostor(r, rows, rows);
    if (!at_top && !is_impostor(r, rows, rows + r->size - 1))
        return false;
    if (at_top)
        vk_report_skipped(r, rows->line_start);
    vk_report_leftovers(r, rows + at_top, r->size - 1);
    if (!at_top)
        vk_report_skipped(r, rows[r->size - 1].line_start);
    return true;
}

void vk_report_grid(vk_recogniser *r, const vk_row *rows) {
    const vk_row *last = rows + r->size - 1;
    const vk_cell *first = find_first_cell(r, rows), *stray = NULL;
    size_t position = 0;
    bool has_blanks = false;
    for (size_t row = 0; first && row < r->size; row++) {
        has_blanks |= rows[row].blanks > 0;
        for (size_t column = 0; rows[row].strays && !stray && column < r->size; column++) {
            position = row * r->size + column;
            stray = first[row * rows->width + column].value < 0 ? &first[row * rows->width + column] : NULL;
        }
    }
    if (first && !stray) {
        if (!report_without_impostor(r, rows))
            vk_report_board(r, first, rows->width, rows, last);
        return;
    }
    if (!vk_wants_malformed(r, likeness_of(r, rows, r->size), r->size))
        return;
    uint32_t fault_at = stray ? stray->at : 0;
    size_t odd = stray ? position / r->size : odd_row(r, rows);
    const char *fault = stray ? vk_cell_fault(r, &rows[odd], stray, position, has_blanks)
                              : vk_width_fault(r, &rows[odd], odd + 1, &fault_at);
    vk_report_malformed(r, rows, last, fault, fault_at);
}

/* ---- Other numbers of rows ---- */

static void report_lone_line(vk_recogniser *r, const vk_row *row) {
    size_t distance = row->strays + (row->width > r->area ? row->width - r->area : r->area - row->width);
    bool is_word = row->words == 1, mostly_legal = row->strays * 4 <= row->width;
    bool is_rounded =
        is_word && row->wide && vk_rounded_digits(vk_part(r->reading.text, row->start, row->end));
    bool is_board_wide = vk_is_board_wide(r, row->width);
    vk_likeness likeness = VK_FAR;
    if (distance <= 1 || is_rounded ||
        (r->size >= 9 && (is_word ? is_board_wide : row->width == r->area) &&
         (mostly_legal || row->width == r->area)))
        likeness = VK_CLOSE;
    else if (row->wide && ((is_board_wide && mostly_legal) || row->width == r->area ||
                           (is_word && row->width < r->area && r->size >= 6)))
        likeness = VK_NEAR;
    if (!vk_wants_malformed(r, likeness, 1))
        return;
    uint32_t fault_at;
    const char *fault = vk_line_fault(r, row, &fault_at);
    vk_report_malformed(r, row, row, fault, fault_at);
}

static void report_row_count(vk_recogniser *r, const vk_row *rows, size_t count, bool fit) {
    if (!vk_wants_malformed(r, likeness_of(r, rows, count), count))
        return;
    vk_arena *strings = &r->reading.found->strings;
    const char *fault, *plural = count == 1 ? "" : "s";
    uint32_t fault_at = rows->start;
    if (!fit && count == 1)
        fault = vk_line_fault(r, rows, &fault_at);
    else if (!fit)
        fault = vk_width_fault(r, rows, 1, &fault_at);
    else if (count * 2 <= r->size * 3)
        fault = vk_arena_print(strings, "%zu row%s, expected %u", count, plural, r->size);
    else
        fault = vk_arena_print(strings,
                               "%zu rows do not divide into grids of %u, and nothing shows where one ends",
                               count, r->size);
    vk_report_malformed(r, rows, rows + count - 1, fault, fault_at);
}

void vk_report_leftovers(vk_recogniser *r, const vk_row *rows, size_t count) {
    size_t fitting = 0, required = 0, possible = 0, listed = 0;
    for (size_t i = 0; i < count; i++) {
        fitting += vk_is_row_wide(r, rows[i].width) && !rows[i].wide;
        required += !rows[i].optional && !rows[i].chatty;
        possible += (!rows[i].empty || rows[i].framed) && rows[i].width == r->size;
        listed += rows[i].labelled && rows[i].words == r->size;
    }
    bool is_reply = r->reading.purpose == VK_REPLY;
    bool fit = fitting * 2 > count, lines = r->reading.dialect->layout.lines && !is_reply;
    bool are_lines = rows->wide || (lines && (!fit || count * 2 <= r->size));
    if (!are_lines && (required || (is_reply && possible) || possible * 2 > r->size ||
                       (listed > 1 && r->reading.purpose == VK_FILE))) {
        report_row_count(r, rows, count, fit);
        return;
    }
    for (const vk_row *row = rows; row < rows + count; row++) {
        bool is_title = lines && vk_is_at_top(r) && row->strays > row->out_of_range &&
                        row->end - row->start <= 2 * r->size && r->reading.purpose == VK_FILE;
        if (row->wide || (!row->optional && !row->chatty && !is_title))
            report_lone_line(r, row);
        else if (!row->empty)
            vk_report_skipped(r, row->line_start);
    }
}

/* ---- Other sides ---- */

static bool read_as_other_side(vk_recogniser *r, const vk_row *first, const vk_row *last) {
    const validoku_options *options = r->dialects->options;
    vk_text text = vk_part(r->reading.text, first->start, last->end);
    vk_lesson lesson = vk_learn(r->inner, &text, 1, false);
    if (!vk_shows_other_side(&lesson, r->size, options))
        return false;
    vk_reading reading = {text, vk_dialect_for(r->dialects, lesson.layout), VK_VALUE,
                          .found = r->reading.found};
    if (!reading.dialect)
        return false;
    size_t first_entry = reading.found->entries.count;
    vk_recognise(r->inner, &reading);
    /* Each board's record ends with the last row before the next board. */
    for (size_t i = first_entry; i < reading.found->entries.count; i++) {
        const vk_row *end = first;
        while (end < last && (i + 1 == reading.found->entries.count ||
                              end[1].end <= reading.found->entries.items[i + 1].at))
            end++;
        vk_make_record(r, i, first, end);
        first = end < last ? end + 1 : end;
    }
    r->tally.grids += reading.found->entries.count - first_entry;
    return true;
}

bool vk_read_other_side(vk_recogniser *r, const vk_row *rows, size_t count) {
    const validoku_options *options = r->dialects->options;
    if (r->is_inner || !r->reading.found || r->reading.purpose == VK_REPLY || vk_fixed_size(options))
        return false;
    if (count < 4 && rows->words < 4 && !options->any_size)
        return false;
    if (!r->inner && !(r->inner = vk_recogniser_new())) /* NOLINT(bugprone-assignment-in-if-condition) */
        return false;
    r->inner->is_inner = true;
    r->inner->dialects = r->dialects;
    if (read_as_other_side(r, rows, rows + count - 1))
        return true;
    if (!options->any_size || !(rows->wide || r->reading.dialect->layout.lines) || count == 1)
        return false;
    /* Lines of several sides. */
    for (const vk_row *row = rows; row < rows + count; row++)
        if (!read_as_other_side(r, row, row))
            vk_report_leftovers(r, row, 1);
    return true;
}
