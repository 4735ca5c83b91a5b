/* Turns the steps of a path into candidates, and those that the filter keeps into boards. */
#include "read/find/rows.h"

static const vk_row *first_row(const vk_finder *f, const vk_search_step *step) {
    return &f->rows.items[step->first];
}

static const vk_row *last_row(const vk_finder *f, const vk_search_step *step) {
    return &f->rows.items[step->first + step->length - 1];
}

/* ---- Boards ---- */

/* The lines of a board are not skipped, and nor are the headings above it. */
static void unskip(vk_finder *f, const vk_finding *found) {
    vk_section *section = f->reading.section;
    const vk_row *top = found->first;
    while (top > f->rows.items && (top[-1].is_rule || top[-1].is_heading))
        top--;
    size_t kept = section->skipped.count;
    while (kept && section->skipped.items[kept - 1] >= top->line_start)
        kept--;
    for (size_t i = kept; i < section->skipped.count; i++)
        if (section->skipped.items[i] > found->last->line_start)
            section->skipped.items[kept++] = section->skipped.items[i];
    section->skipped.count = kept;
}

/* The boards of one line are one record, and a grid's record takes in the title above it. */
static void place_in_record(vk_finder *f, vk_board *board, const vk_finding *found) {
    vk_section *section = f->reading.section;
    bool shares_line = board > section->store.boards.items && found->first->line_start < f->record_end;
    bool shares_record = shares_line && (found->first == found->last || f->habits.is_on_lines);
    board->record = shares_record ? board[-1].record : section->record_count++;
    board->record_start = shares_line             ? board[-1].record_start
                          : f->habits.is_on_lines ? found->first->line_start
                                                  : f->record_end;
    board->record_end = found->last->after.at;
    unskip(f, found);
}

/* Another side has its own alphabet. One line does not show that it has another side, and was not cut short.
 */
static const vk_dialect *dialect_of_other_side(vk_finder *f, vk_finding *found) {
    const vk_options *options = f->dialects->options;
    vk_section *section = f->reading.section;
    section->is_irregular = true;
    bool shows_rows =
        found->candidate.row_ends || found->first->by[VK_BY_WORDS].count == found->dialect->layout.size;
    if (!shows_rows && (!vk_is_host(f) || f->reading.purpose == VK_PROMPT) && !options->any_size)
        return f->reading.dialect;
    vk_evidence evidence = {0};
    if (found->is_whole)
        vk_note_evidence(&evidence, found->dialect, &found->candidate);
    vk_layout layout = vk_settled_layout(found->dialect->layout, &evidence);
    const char *doubt = vk_doubt_about(layout, &evidence, options);
    if (doubt)
        found->candidate.fault = vk_arena_print(section->strings, "%s", doubt);
    return vk_dialect_for(f->dialects, layout);
}

static void make_board(vk_finder *f, vk_finding *found) {
    vk_section *section = f->reading.section;
    const vk_dialect *dialect =
        found->dialect == f->reading.dialect ? found->dialect : dialect_of_other_side(f, found);
    vk_board *board = dialect ? vk_make_board(section, dialect, &found->candidate) : NULL;
    if (!board)
        return;
    board->is_listed = found->first->kind == VK_FLAT_LIST;
    board->empties = found->first->by[VK_BY_FIELDS].count != found->first->by[found->way.split].count
                         ? VK_NO_EMPTIES
                     : board->is_listed ? VK_QUOTED_EMPTIES
                                        : VK_ANY_EMPTIES;
    /* Where these stand depends on which cells are blank. */
    section->is_irregular |= found->way.split == VK_BY_COLUMNS ||
                             (found->way.split == VK_BY_FIELDS && f->is_in_sheet && !f->has_usual_place);
    if (f->reading.purpose == VK_FILE)
        place_in_record(f, board, found);
}

static void tally(vk_tally *t, const vk_finding *found, bool is_usual) {
    if (found->is_whole && is_usual) {
        ++*(found->candidate.row_ends ? &t->grids : &t->line_boards);
        t->score += found->candidate.count;
        t->board_lines += found->candidate.rows;
        return;
    }
    bool is_close = is_usual && found->likeness >= (found->candidate.row_ends ? VK_WEAKLY_NEAR : VK_NEAR);
    t->malformed++;
    t->close += is_close;
    t->score += is_close;
}

static void report(vk_finder *f, vk_finding *found) {
    found->candidate.text = vk_between(f, found->first->start, found->last->end);
    found->follows_board = (f->reading.past_top || f->boards) && found->first->line_start <= f->record_end;
    found->is_beside_board |= found->first->line_start < f->record_end;
    bool is_kept = vk_filter(f, found);
    if (f->survey)
        vk_survey_finding(f, found, is_kept);
    if (!is_kept)
        return;
    tally(&f->tally, found, found->dialect == f->reading.dialect);
    if (f->reading.section)
        make_board(f, found);
    f->boards++;
    f->record_end = (uint32_t)vk_max(f->record_end, found->last->after.at);
}

/* ---- Candidates of the right shape ---- */

static void report_arranged(vk_finder *f, const vk_search_step *step) {
    uint32_t side = step->dialect->layout.size, area = side * side;
    size_t count = vk_arrange(f, step->first, step->way, step->dialect);
    f->row_ends.count = 0;
    for (uint32_t row = 1; step->way.shape >= VK_STACKED && row <= side; row++)
        VK_APPEND(&f->row_ends, row * side);
    for (size_t i = 0; i < count && !vk_memory_is_short(); i++) {
        vk_candidate cells = {.cells = f->arranged.items + i * area,
                              area,
                              f->row_ends.count ? f->row_ends.items : NULL,
                              (uint32_t)vk_max(f->row_ends.count, 1),
                              vk_eliminations_after(f, first_row(f, step))};
        vk_finding found = {cells,     step->dialect,   first_row(f, step), last_row(f, step),
                            step->way, .in_place = area};
        for (uint32_t cell = 0; cell < area; cell++)
            found.known += step->is_whole || vk_cell_of(step->dialect, cells.cells[cell].symbol) >= 0;
        found.is_whole = found.known == area;
        report(f, &found);
    }
}

/* ---- Other candidates ---- */

/* Its cells are those of its rows, each in the split that fits best. */
static void gather(vk_finder *f, vk_finding *found) {
    size_t side = found->dialect->layout.size, full_rows = 0;
    f->arranged.count = f->row_ends.count = 0;
    for (const vk_row *row = found->first; row <= found->last; row++) {
        vk_fit fit = vk_fit_of(f, row, found->dialect);
        if (row->is_rule || !vk_append_cells(&f->arranged, vk_cells_of(f, row, fit.split), fit.cells))
            continue;
        VK_APPEND(&f->row_ends, (uint32_t)f->arranged.count);
        found->known += fit.known;
        found->in_place += fit.cells + 2 - side <= 4 ? fit.known : 0;
        full_rows += fit.cells == side;
    }
    uint32_t count = (uint32_t)f->arranged.count, rows = (uint32_t)f->row_ends.count;
    bool is_grid =
        rows > 3 || (count < (side + 3) * rows && (rows > 1 || (full_rows && !f->habits.is_on_lines)));
    found->in_place = is_grid || count < side ? found->in_place : found->known;
    found->candidate =
        (vk_candidate){.cells = f->arranged.items, count, is_grid ? f->row_ends.items : NULL, rows};
    if (f->has_hidden_edge && is_grid && found->known == count && rows <= side)
        found->candidate.fault =
            "this grid is damaged, or has an empty row or column at its edge, so that nothing "
            "shows where it starts; write 0 in its blank corners";
    /* Each row could be read in some way, but no one way reads them all. */
    else if (count == side * side && found->known == count && (!is_grid || full_rows == side))
        found->candidate.fault = !is_grid ? VK_WRONG_SHAPE "a separator splits the board inside a row"
                                          : VK_WRONG_SHAPE
                                     "its rows are not written alike, so one may have lost or gained a cell";
}

static const char *pencil_marks_in(const vk_finder *f, const vk_row *first, const vk_row *last) {
    return vk_pencil_marks_in(f->reading.dialect,
                              vk_between(f, first->start - (first->start > first->line_start), last->end));
}

/* `other_puzzle` names what it is, or is NULL. `next` is the step after it, or NULL. */
static void report_damaged(vk_finder *f, vk_finding found, const char *other_puzzle,
                           const vk_search_step *next) {
    while (found.first < found.last && found.first->is_rule)
        found.first++;
    while (found.last > found.first && found.last->is_rule)
        found.last--;
    /* A heading over nothing is what is left of a grid. */
    if (found.first == found.last && !found.first->weight &&
        (found.first->is_rule || !vk_ends_text(f, found.first)))
        return;
    found.is_before_board = next && next->is_whole && !first_row(f, next)->starts_passage;
    found.is_beside_board = found.is_before_board && first_row(f, next)->line_start == found.last->line_start;
    found.way.shape = VK_DAMAGED;
    gather(f, &found);
    other_puzzle = other_puzzle ? other_puzzle : pencil_marks_in(f, found.first, found.last);
    other_puzzle = other_puzzle || found.known < 16 ? other_puzzle : vk_eliminations_after(f, found.first);
    found.is_other_puzzle = other_puzzle != NULL;
    found.candidate.fault = other_puzzle ? other_puzzle : found.candidate.fault;
    report(f, &found);
}

/* ---- Joining steps ---- */

/* A tenth row spoils the grid that it touches, as nobody can tell which of the ten is the extra one. */
static bool is_extra_row(const vk_finder *f, const vk_search_step *stray, const vk_search_step *grid) {
    const vk_row *row = first_row(f, stray), *model = last_row(f, grid);
    if (grid->way.shape < VK_STACKED || grid->way.shape >= VK_DAMAGED || stray->way.shape < VK_DAMAGED ||
        stray->length > 1 || !row->weight || first_row(f, stray > grid ? stray : grid)->starts_passage ||
        !vk_are_alike(row, model))
        return false;
    return grid->way.split == VK_BY_COLUMNS
               ? row->is_drawn && (stray > grid || row->weight > 1)
               : vk_fit_of(f, row, grid->dialect).cells == vk_fit_of(f, model, grid->dialect).cells;
}

static bool is_id(const vk_finder *f, const vk_row *row) {
    return row->is_note && row->start == row->line_start && row->weight <= 9 &&
           vk_is_all_digits(vk_between(f, row->start, row->end));
}

/* The parts of a line that a stray space has split are one candidate, and so are the bands of a grid. */
static bool goes_on(const vk_finder *f, const vk_search_step *first, const vk_search_step *next) {
    const vk_row *top = first_row(f, first), *row = first_row(f, next);
    size_t side = first->dialect->layout.size, rows = 0, weight = 0;
    if (first->way.shape < VK_DAMAGED || next->way.shape < VK_DAMAGED || row->starts_passage ||
        top->is_rule || row - top > 4 * (ptrdiff_t)side)
        return false;
    for (const vk_row *part = top; part <= last_row(f, next); part++) {
        rows += !part->is_rule;
        weight += part->weight;
    }
    if (row->line_start == top->line_start && rows <= 3)
        return weight <= side * side + side && !is_id(f, top);
    return !f->habits.is_on_lines && rows <= side + 2 && weight <= 3 * side * rows &&
           (row->is_rule || vk_are_alike(top, row));
}

/* This step and the next are a grid and one row more. Several rows below a grid are the start of another. */
static bool has_extra_row(const vk_finder *f, const vk_search_step *step, const vk_search_step *end) {
    if (step + 1 == end)
        return false;
    bool is_last = step + 2 == end || !first_row(f, step + 2)->weight || !goes_on(f, step + 1, step + 2);
    return is_extra_row(f, step, step + 1) || (is_last && is_extra_row(f, step + 1, step));
}

/* Where lines have two boards and this one has not, the nearest word of cells is what is left of the other.
 */
static void expect_partner(vk_finder *f, const vk_row *board) {
    vk_row *partner = NULL;
    size_t literals = 0;
    for (vk_row *row = f->rows.items; row < f->rows.items + f->rows.count; row++) {
        if (row->line_start != board->line_start)
            continue;
        literals += row->kind != VK_PLAIN;
        partner = row->kind == VK_PLAIN && row <= board + 1 && !is_id(f, row) ? row : partner;
    }
    if (literals == 1 && partner)
        partner->is_expected = true;
    if (literals == 1 && f->reading.section)
        f->reading.section->is_irregular = true;
}

/* Returns the last step of a samurai or of pencil marks that start here, or NULL. `checked` is past the steps
 * that are known to hold no pencil marks. */
static const vk_search_step *find_other_puzzle(const vk_finder *f, const vk_search_step *step,
                                               const vk_search_step *end, const vk_search_step **checked,
                                               const char **name) {
    size_t length;
    *name = step->way.shape == VK_DAMAGED ? vk_other_puzzle_at(f, step->first, &length) : NULL;
    if (*name || step < *checked || step->is_whole)
        return *name ? step : NULL;
    for (*checked = step + 1; *checked < end && !(*checked)->is_whole;)
        ++*checked;
    *name = pencil_marks_in(f, first_row(f, step), last_row(f, *checked - 1));
    return *name ? *checked - 1 : NULL;
}

void vk_report_steps(vk_finder *f, size_t count) {
    const vk_search_step *step = f->steps.items, *end = step + count, *checked = step;
    for (const vk_search_step *board = step; f->habits.has_pairs && board < end; board++)
        if (board->way.shape == VK_IN_LINE)
            expect_partner(f, first_row(f, board));
    for (const vk_search_step *last; step < end; step = last + 1) {
        const char *name;
        const vk_dialect *dialect = step->dialect;
        last = find_other_puzzle(f, step, end, &checked, &name);
        for (last = last ? last : step; !name && last + 1 < end && goes_on(f, step, last + 1);)
            last++;
        if (last == step && has_extra_row(f, step, end))
            dialect = (++last)->length > 1 ? last->dialect : dialect;
        if (last == step && step->way.shape < VK_DAMAGED && !name)
            report_arranged(f, step);
        else
            report_damaged(f, (vk_finding){.dialect = dialect, first_row(f, step), last_row(f, last)}, name,
                           last + 1 < end ? last + 1 : NULL);
    }
}
