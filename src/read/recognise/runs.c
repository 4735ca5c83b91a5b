/* Gathers rows into runs, and decides where one grid ends and the next begins. */
#include "read/recognise/parts.h"

#include <string.h>

/* A longer run is cut before its end is known, so that memory stays bounded. */
enum { MOST_HELD_CELLS = 1 << 16, MOST_ROWS_BETWEEN = 2 };

/* Rows as grids of n, after `lead` rows that are left out, and with `between` of those between two grids. */
typedef struct plan {
    size_t lead, between, grids;
    size_t merit; /* 0 if there is no such plan */
} plan;

typedef struct run {
    const vk_row *rows;
    size_t count, size;
    bool drops_chatty, drops_optional;
} run;

static bool can_drop(const run *rows, size_t i) {
    const vk_row *row = &rows->rows[i];
    return !row->wide && ((row->optional && rows->drops_optional) || (row->chatty && rows->drops_chatty));
}

static run run_of(const vk_recogniser *r, const vk_row *rows, size_t count) {
    run result = {rows, count, r->size, false, false};
    for (size_t i = 0; i < count; i++) {
        result.drops_chatty |= !rows[i].chatty && !rows[i].optional;
        result.drops_optional |= !rows[i].optional || (rows[i].empty && !rows[i].framed);
    }
    return result;
}

/* ---- Plans ---- */

/* Grids that are cut by counting must all have their gaps in the same places. */
static bool plan_holds(const run *rows, const plan *candidate) {
    size_t pitch = rows->size + candidate->between, span = candidate->grids * pitch - candidate->between;
    if (candidate->lead + span > rows->count)
        return false;
    const vk_row *first = rows->rows + candidate->lead;
    for (size_t i = 0; i < span; i++) {
        size_t row = i % pitch;
        if (row >= rows->size ? !can_drop(rows, candidate->lead + i)
                              : first[i].wide || (row && !first[i].gap != !first[row].gap))
            return false;
    }
    return true;
}

/* Dropped rows that recur between grids say most; then that none is dropped; then a gap beside them. */
static size_t merit_of(const run *rows, const plan *candidate) {
    size_t end = candidate->lead + candidate->grids * (rows->size + candidate->between) - candidate->between;
    size_t merit = 1 + (candidate->between ? 4 * (candidate->grids - 1) : 0);
    if (!candidate->between && !candidate->lead && end == rows->count)
        return merit + 5;
    return merit + (candidate->lead && rows->rows[candidate->lead].gap) +
           (end < rows->count && rows->rows[end].gap);
}

/* Finds no plan if two are equally good. */
static plan best_plan(const run *rows) {
    size_t first = 0, end = rows->count;
    while (first < end && can_drop(rows, first))
        first++;
    while (first < end && can_drop(rows, end - 1))
        end--;
    plan best = {0};
    bool tied = false;
    for (size_t lead = first + 1 - vk_min(first + 1, rows->size); first < end && lead <= first; lead++) {
        for (size_t between = 0; between <= MOST_ROWS_BETWEEN; between++) {
            plan candidate = {lead, between, (end - lead - 1) / (rows->size + between) + 1, 0};
            if ((between && candidate.grids == 1) || !plan_holds(rows, &candidate))
                continue;
            candidate.merit = merit_of(rows, &candidate);
            tied = candidate.merit == best.merit || (tied && candidate.merit < best.merit);
            if (candidate.merit > best.merit)
                best = candidate;
        }
    }
    return tied ? (plan){0} : best;
}

static void follow_plan(vk_recogniser *r, const run *rows, plan chosen) {
    for (size_t i = 0, next_grid = chosen.lead; i < rows->count;) {
        if (i == next_grid && chosen.grids) {
            vk_report_grid(r, rows->rows + i);
            chosen.grids--;
            i += rows->size;
            next_grid = i + chosen.between;
        } else if (!rows->rows[i++].empty) {
            vk_report_skipped(r, rows->rows[i - 1].line_start);
        }
    }
}

/* ---- Cutting at gaps ---- */

static vk_gap widest_gap(const vk_row *rows, size_t count) {
    vk_gap widest = VK_NO_GAP;
    for (size_t i = 1; i < count; i++)
        widest = rows[i].gap > widest ? rows[i].gap : widest;
    return widest;
}

/* The end of the stretch of rows that starts at `first`, and has no gap this wide. */
static size_t stretch_end(const vk_row *rows, size_t count, size_t first, vk_gap gap) {
    for (first++; first < count && rows[first].gap < gap;)
        first++;
    return first;
}

/* If every stretch is a band, returns how many make a grid, and counts them. Otherwise returns 0. */
static size_t bands_per_grid(const vk_recogniser *r, const vk_row *rows, size_t count, vk_gap gap,
                             size_t *stretches) {
    *stretches = 0;
    for (size_t first = 0, end; first < count; first = end, ++*stretches) {
        end = stretch_end(rows, count, first, gap);
        if ((end - first) * 2 > r->size + (r->size < 6 ? 2 : 0))
            return 0;
    }
    size_t height = (count + *stretches / 2) / *stretches;
    return r->size % height == 0 ? r->size / height : SIZE_MAX;
}

/* The end of the part that starts at `first`: a grid, a large stretch, or all the small ones from there. */
static size_t part_end(const vk_recogniser *r, const vk_row *rows, size_t count, size_t first, vk_gap gap) {
    size_t end = stretch_end(rows, count, first, gap), joined = end;
    bool has_large = (end - first) * 2 > r->size;
    while (joined < count && joined - first < r->size) {
        size_t next = stretch_end(rows, count, joined, gap);
        has_large |= (next - joined) * 2 > r->size;
        joined = next;
    }
    if (gap == VK_WIDTH_GAP || has_large)
        return joined - first == r->size && !rows[first].wide ? joined : end;
    for (size_t next; end < count; end = next) {
        next = stretch_end(rows, count, end, gap);
        if ((next - end) * 2 > r->size)
            break;
    }
    return end;
}

static bool is_mostly_off_width(const vk_recogniser *r, const vk_row *rows, size_t count) {
    size_t fitting = 0;
    for (size_t i = 0; i < count; i++)
        fitting += vk_is_row_wide(r, rows[i].width);
    return fitting * 2 <= count;
}

/* It recurses only on fewer rows, and each level takes a narrower gap or a single grid. */
static void cut(vk_recogniser *r, const vk_row *rows, size_t count) { /* NOLINT(misc-no-recursion) */
    run whole = run_of(r, rows, count);
    bool off_width = is_mostly_off_width(r, rows, count);
    size_t exact = 0, doubtful = 0;
    for (size_t i = 0; i < count; i++) {
        exact += rows[i].width == r->size;
        doubtful += rows[i].doubtful;
    }
    if (doubtful == count) {
        follow_plan(r, &whole, (plan){0});
        return;
    }
    if (exact * 2 <= count && vk_read_other_side(r, rows, count))
        return;
    plan chosen = off_width ? (plan){0} : best_plan(&whole);
    if (chosen.merit) {
        follow_plan(r, &whole, chosen);
        return;
    }
    vk_gap gap = widest_gap(rows, count);
    size_t stretches = 1;
    size_t bands =
        gap && gap < VK_WIDTH_GAP && !off_width ? bands_per_grid(r, rows, count, gap, &stretches) : 0;
    bool is_one = bands ? stretches <= bands || stretches % bands
                        : !gap || (gap == VK_RULE_GAP && count <= r->size + 1) ||
                              (gap < VK_WIDTH_GAP && count < r->size && !rows->wide) ||
                              part_end(r, rows, count, 0, gap) == count;
    if (is_one) {
        vk_report_leftovers(r, rows, count);
        return;
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (size_t i = 0; i < bands; i++)
            end = stretch_end(rows, count, end, gap);
        if (!bands)
            end = part_end(r, rows, count, first, gap);
        cut(r, rows + first, end - first);
    }
}

/* ---- The open run ---- */

void vk_end_run(vk_recogniser *r) {
    if (r->rows.count) {
        cut(r, r->rows.items, r->rows.count);
        /* Rows that were dropped after a grid must not be read again without it. */
        if (r->record_end > r->rows.items->line_start)
            r->record_end = r->rows.items[r->rows.count - 1].line_end;
    }
    r->rows.count = r->cells.count = 0;
    r->gap = VK_NO_GAP;
}

/* How many rows of an overlong run can be cut off without parting a grid. */
static size_t safe_prefix(const vk_recogniser *r) {
    const vk_row *rows = r->rows.items;
    size_t count = r->rows.count - 1, best = 0, best_merit = 0;
    for (size_t end = count; end + r->size + MOST_ROWS_BETWEEN > count; end--) {
        run prefix = run_of(r, rows, end);
        size_t merit = best_plan(&prefix).merit;
        if (merit > best_merit) {
            best = end;
            best_merit = merit;
        }
    }
    vk_gap gap = widest_gap(rows, count);
    if (best || !gap)
        return best ? best : count;
    size_t stretches, bands = bands_per_grid(r, rows, count, gap, &stretches), end = 0;
    bands = bands && bands < stretches ? bands : 1;
    for (size_t passed = 1; (end = stretch_end(rows, count, end, gap)) < count; passed++)
        if (passed % bands == 0)
            best = end;
    return best * 2 > count ? best : count;
}

static void cut_overlong_run(vk_recogniser *r) {
    size_t done = safe_prefix(r);
    cut(r, r->rows.items, done);
    uint32_t first_cell = r->rows.items[done].first_cell;
    r->rows.count -= done;
    r->cells.count -= first_cell;
    memmove(r->rows.items, r->rows.items + done, r->rows.count * sizeof(vk_row));
    memmove(r->cells.items, r->cells.items + first_cell, r->cells.count * sizeof(vk_cell));
    for (size_t i = 0; i < r->rows.count; i++)
        r->rows.items[i].first_cell -= first_cell;
}

bool vk_is_in_grid(const vk_recogniser *r) {
    return r->rows.count % r->size && r->gap < VK_BLANK_GAP && !r->rows.items[r->rows.count - 1].wide;
}

/* The last line of a file may be a row of any width that was cut short. */
static bool changes_width(const vk_recogniser *r, const vk_row *above, const vk_row *row) {
    if (above->wide != row->wide)
        return true;
    bool may_be_cut = r->reading.purpose == VK_FILE && !r->line.ended && r->rows.count % r->size &&
                      row->width < above->width;
    return r->gap >= VK_BLANK_GAP && !may_be_cut && !vk_is_within(row->width, above->width, 2) &&
           !vk_is_within(row->words, above->words, 2);
}

void vk_add_row(vk_recogniser *r, vk_row row) {
    if (!VK_RESERVE(&r->rows, 1))
        return;
    bool is_apart = r->rows.count && changes_width(r, &r->rows.items[r->rows.count - 1], &row);
    row.gap = is_apart ? VK_WIDTH_GAP : r->gap;
    r->gap = VK_NO_GAP;
    r->rows.items[r->rows.count++] = row;
    size_t held = vk_max(r->cells.count, r->rows.count * 16);
    if (held > MOST_HELD_CELLS && r->rows.count > 2 * (r->size + MOST_ROWS_BETWEEN) + VALIDOKU_MAX_SIZE / 4)
        cut_overlong_run(r);
}

/* Whether the rows since the last blank line are just one grid. */
static bool ends_in_grid(const vk_recogniser *r) {
    if (r->rows.count < r->size)
        return false;
    const vk_row *grid = r->rows.items + r->rows.count - r->size;
    for (size_t i = 0; i < r->size; i++)
        if (grid[i].width != r->size || (i && grid[i].gap >= VK_BLANK_GAP))
            return false;
    return grid == r->rows.items || grid->gap >= VK_BLANK_GAP;
}

void vk_note_gap(vk_recogniser *r, vk_gap gap) {
    if (!r->rows.count)
        return;
    vk_row *last = &r->rows.items[r->rows.count - 1];
    if (gap == VK_RULE_GAP && last->line_end == r->line.start)
        last->line_end = r->line.end;
    /* Two rules in a row are the frames of two grids. */
    if (gap == r->gap)
        r->gap = gap == VK_RULE_GAP ? VK_BLANK_GAP : VK_BLANKS_GAP;
    else if (gap > r->gap)
        r->gap = gap;
    if (r->gap >= VK_BLANK_GAP && ends_in_grid(r))
        vk_end_run(r);
}
