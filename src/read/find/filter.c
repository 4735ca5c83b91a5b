/* Which candidates the user hears of. Only this step tells a bank of boards from a host, such as a program.
 */
#include "read/find/rows.h"

/* ---- How like a board a candidate is ---- */

typedef struct contents {
    uint32_t clues, values; /* the second counts each once */
    uint32_t written;       /* cells that are neither empty nor prose */
    uint32_t plausible;     /* of those, the blanks and the numbers */
    bool is_even;           /* blanks and each value are equally common */
} contents;

static contents contents_of(const vk_finding *found) {
    uint16_t counts[VALIDOKU_MAX_SIZE + 1];
    size_t side = found->dialect->layout.size;
    contents c = {.is_even = true};
    for (size_t value = 0; value <= side; value++)
        counts[value] = 0;
    for (const vk_cell *cell = found->candidate.cells, *end = cell + found->candidate.count; cell < end;
         cell++) {
        int value = vk_cell_of(found->dialect, cell->symbol);
        bool is_written = !vk_is_unwritten(cell->symbol) && cell->symbol != VK_PROSE_SYMBOL;
        c.written += is_written;
        c.plausible += is_written && (value != VK_STRAY || vk_is_digit(cell->symbol));
        c.clues += value > 0;
        if (value >= 0)
            c.values += !counts[value]++ && value;
    }
    for (size_t value = 1; value <= side; value++)
        c.is_even &= !counts[value] || counts[value] == counts[0];
    return c;
}

/* Most values occur, and few clues repeat. `1 0 0 0 / 0 1 0 0 / ...` and `1 1 2 2 3 3 ...` fail. */
static bool looks_like_sudoku(vk_finder *f, const vk_finding *found, const contents *c) {
    size_t side = found->dialect->layout.size;
    return 2 * (size_t)c->values > side && found->candidate.count <= side * side + 2 * side &&
           6 * vk_count_repeats(f, found->dialect, &found->candidate, false) <= c->clues;
}

/* Little but a board has 81 digits, unless they are one number. Any 4x4 matrix has sixteen. */
static bool is_unmistakable(const vk_finding *found, const contents *c) {
    const vk_row *row = found->first;
    size_t side = found->dialect->layout.size;
    bool is_number =
        row->kind == VK_LONG_WORD && row == found->last && vk_is_all_digits(found->candidate.text);
    bool is_set_out =
        found->is_whole && (row->kind != VK_PLAIN || row->is_alone) && found->way.split != VK_BY_COLUMNS;
    if (found->looks_like_sudoku)
        return side >= 9 || (is_set_out && !is_number);
    return side == 9 && is_set_out && c->values >= 3 && !c->is_even &&
           (!is_number || (size_t)c->clues * 3 < 2 * side * side);
}

static vk_likeness likeness_of(const vk_finding *found, const contents *c) {
    const vk_candidate *cells = &found->candidate;
    size_t side = found->dialect->layout.size, area = side * side;
    size_t expected = cells->row_ends && cells->rows <= side ? area : vk_max(area, cells->count);
    if (found->is_other_puzzle)
        return VK_UNMISTAKABLE;
    if (vk_is_rounded(cells->text))
        return VK_NEAR;
    if ((size_t)found->in_place * 4 < 3 * expected) {
        bool is_part = found->looks_like_sudoku && side >= 9 &&
                       (size_t)found->known * 4 >= vk_max(area, 3 * (size_t)cells->count);
        return is_part && (found->known > c->clues || found->first->is_drawn) ? VK_PART : VK_SCRAP;
    }
    if (is_unmistakable(found, c))
        return VK_UNMISTAKABLE;
    bool is_near = found->looks_like_sudoku ? found->known + 1 >= cells->count
                                            : found->is_whole || (side == 9 && cells->row_ends);
    return is_near ? VK_NEAR : VK_WEAKLY_NEAR;
}

/* ---- Scraps ---- */

bool vk_ends_text(const vk_finder *f, const vk_row *row) {
    vk_text rest = vk_trimmed(vk_between(f, row->after.at, f->reading.text.end));
    return rest.start == rest.end && !f->reading.unfinished;
}

/* `12`, `3 3`, `...` or `12/25/2024 10:30`, above a grid or at the top. Among lines it may be all that is
 * left of one. */
static bool is_numbered_title(const vk_finder *f, const vk_finding *found) {
    const vk_row *row = found->first;
    const vk_cell *words = vk_cells_of(f, row, VK_BY_WORDS);
    size_t count = row->by[VK_BY_WORDS].count;
    bool is_at_top = !f->reading.past_top && !f->boards;
    for (size_t i = 0; i < count && (row->weight > 3 || f->habits.is_on_lines); i++)
        if (words[i].length > 7 || vk_contains(vk_between(f, words[i].at, words[i].end), "..") ||
            f->reading.text.bytes[words[i].at] < '0')
            return false;
    return row == found->last && count - 1 < 6 && (count <= 3 || row->weight > 2 * count) && !row->has_bars &&
           !row->has_gaps && !vk_ends_text(f, row) &&
           (is_at_top || !f->habits.is_on_lines || f->habits.has_numbers);
}

/* Markdown has a line of dashes under it. */
static bool is_empty_header(const vk_finder *f, const vk_row *row) {
    return !row->by[VK_BY_WORDS].count && row + 1 < f->rows.items + f->rows.count && row[1].is_rule &&
           row[1].has_bars && (row == f->rows.items || row[-1].is_rule);
}

/* A damaged item in a list of boards or of rows, or text that breaks off in a list. A `NULL` may end one. */
static bool is_damaged_item(const vk_finder *f, const vk_finding *found, const contents *c,
                            bool is_cell_like) {
    const vk_row *row = found->first;
    size_t side = found->dialect->layout.size;
    bool has_neighbour = found->follows_board || found->is_before_board;
    if (row->is_item)
        return vk_is_letter(f->reading.text.bytes[row->start]) ? found->is_before_board : has_neighbour;
    if (row->is_expected || found->last->is_expected)
        return f->habits.is_bank || (is_cell_like && c->plausible >= side);
    bool is_quoted =
        row->start > row->line_start && vk_is_among(f->reading.text.bytes[row->start - 1], "\"'");
    bool is_between_boards = is_quoted && found->follows_board && found->is_before_board;
    return is_cell_like &&
           ((f->lexer.depth && vk_ends_text(f, found->last)) ||
            (is_between_boards && (row->weight >= side || !vk_is_all_digits(found->candidate.text))) ||
            (row->kind != VK_PLAIN && has_neighbour && c->plausible >= 2 * side &&
             found->likeness >= VK_PART));
}

/* In a bank every byte is accounted for: `53..7` counts, but not `100 puzzles` or an id beside a board. */
static bool stands_for_board(const vk_finder *f, const vk_finding *found, const contents *c,
                             bool is_cell_like) {
    const vk_row *row = found->first;
    if (f->habits.text_keeps_turn && (f->reading.past_top || f->boards) && !found->is_beside_board)
        return true;
    if (!is_cell_like || is_numbered_title(f, found))
        return false;
    /* Among literals, a closed list of other numbers is the program's own. */
    bool is_open = row->kind == VK_PLAIN && row->start > row->line_start &&
                   vk_is_among(f->reading.text.bytes[row->start - 1], "[{\"'") &&
                   !vk_is_among(f->reading.text.bytes[row->end - (row->end == f->reading.text.end)], "]}\"'");
    bool is_own = f->habits.has_literals && !is_open && row->weight < VK_FEWEST_IN_RUN && !found->in_place;
    bool has_rows =
        found->in_place >= found->dialect->layout.size *
                               vk_max(found->candidate.rows, 2 - (row->by[VK_BY_WORDS].count > 6)) &&
        !found->is_beside_board;
    return c->plausible > VK_LONGEST_ID || (has_rows && !f->habits.has_literals) ||
           (row->kind == VK_LONG_WORD && (!found->is_beside_board || f->habits.has_pairs)) ||
           ((row->is_alone || found->last->is_alone) && !is_own);
}

/* ---- The filters ---- */

bool vk_is_host(const vk_finder *f) {
    return f->reading.purpose == VK_FILE ? !f->habits.is_bank : f->reading.purpose != VK_BOARD_FIELD;
}

static bool counts_in_file(vk_finder *f, const vk_finding *found, const contents *c) {
    /* `{0, 0, 0, 1, 1, 1, ...}` gives each cell's row, column or box. */
    bool may_be_table = found->is_whole && found->first->kind == VK_FLAT_LIST && !f->habits.is_long_bank;
    if (may_be_table && f->reading.section)
        f->reading.section->is_irregular = true;
    if (may_be_table && c->is_even && c->values && !found->looks_like_sudoku)
        return false;
    bool is_in_code = f->habits.has_literals && found->first->kind == VK_PLAIN && !found->first->is_alone;
    bool is_vouched_for = f->habits.has_boards && found->dialect == f->reading.dialect;
    if (found->likeness == VK_UNMISTAKABLE ||
        found->likeness >= (f->habits.is_bank && !is_in_code      ? VK_WEAKLY_NEAR
                            : is_vouched_for || f->habits.is_bank ? VK_NEAR
                                                                  : VK_UNMISTAKABLE))
        return true;
    bool is_cell_like = c->plausible * 4 >= c->written * 3 ||
                        c->plausible >= 2U * found->dialect->layout.size ||
                        vk_starts_with(found->candidate.text, "#");
    is_cell_like &= c->written ? found->candidate.count > 1 || !vk_has_letter(found->candidate.text) ||
                                     !c->plausible || c->clues
                               : found->first->has_bars && !is_empty_header(f, found->last);
    return (f->habits.has_boards && is_damaged_item(f, found, c, is_cell_like)) ||
           (f->habits.is_bank && stands_for_board(f, found, c, is_cell_like));
}

bool vk_filter(vk_finder *f, vk_finding *found) {
    bool is_usual = found->dialect == f->reading.dialect;
    if (found->is_whole && is_usual && !f->survey &&
        (f->habits.is_long_bank || f->reading.purpose != VK_FILE))
        return true;
    contents c = contents_of(found);
    found->looks_like_sudoku = looks_like_sudoku(f, found, &c);
    found->likeness = likeness_of(found, &c);
    switch (f->reading.purpose) {
    case VK_FILE:
        return counts_in_file(f, found, &c);
    case VK_BOARD_FIELD:
        return found->likeness >= VK_WEAKLY_NEAR || (found->known && !f->boards && !found->is_before_board);
    case VK_OTHER_FIELD:
        return found->likeness == VK_UNMISTAKABLE ||
               (is_usual && found->likeness == VK_PART && found->first->kind == VK_LONG_WORD);
    default:
        return found->likeness >= VK_WEAKLY_NEAR;
    }
}
