/* The cheapest path through the rows divides them into boards, damaged boards and rows left over. */
#include "read/find/rows.h"

#include <string.h>

/* A whole board without repeats is free. A cell is better repeated than damaged, and damaged than left over.
 */
enum {
    LEFT_OVER = 8, /* a character in no board */
    DAMAGED = 4,   /* one in a damaged board */
    REPEAT = 3, /* a clue that repeats another: sixteen 4x4 lines are no 16x16 grid, and touching grids stay
                   in step */
    MISFIT = 2, /* a cell too few or too many: 80 cells are a damaged 9x9, not a damaged 8x8 */
    GAP = 24,   /* an empty line or a rule within a board: a grid of eight rows does not borrow from the next
                   one */
    UNUSUAL = 1 /* another notation than the usual one, or the highest value absent */
};

static size_t distance(size_t a, size_t b) {
    return a > b ? a - b : b - a;
}

size_t vk_count_repeats(vk_finder *f, const vk_dialect *dialect, const vk_candidate *candidate,
                        bool has_boxes) {
    size_t side = dialect->layout.size, words = side / 64 + 1, high = 1, repeats = 0;
    for (size_t height = 2; height * height <= side; height++)
        high = side % height ? high : height;
    f->seen.count = 0;
    if (!VK_RESERVE(&f->seen, 3 * side * words))
        return 0;
    uint64_t *seen = memset(f->seen.items, 0, 3 * side * words * sizeof *seen);
    bool has_columns = candidate->row_ends || candidate->count == side * side;
    for (size_t i = 0, row = 0, column = 0; i < candidate->count; i++, column++) {
        for (; candidate->row_ends ? i == candidate->row_ends[row] : column == side; column = 0)
            row++;
        int value = vk_cell_of(dialect, candidate->cells[i].symbol);
        if (value <= 0 || row >= side || column >= side)
            continue;
        size_t units[] = {row, side + column, 2 * side + row / high * high + column / (side / high)};
        uint64_t bit = UINT64_C(1) << value % 64, repeated = 0;
        for (size_t unit = 0; unit < 1U + has_columns + has_boxes; unit++) {
            repeated |= seen[units[unit] * words + (size_t)value / 64] & bit;
            seen[units[unit] * words + (size_t)value / 64] |= bit;
        }
        repeats += repeated != 0;
    }
    return repeats;
}

/* ---- Boards of the right shape ---- */

typedef struct census {
    size_t clues, unwritten, repeats, highest;
    size_t strays; /* but for many of one kind, which are a blank that the user has not named */
    uint64_t values, cost_if_damaged;
    bool is_whole;
} census;

static census count_cells(vk_finder *f, const vk_cell *cells, const vk_dialect *dialect) {
    census c = {.is_whole = true};
    uint32_t first_stray = 0;
    for (const vk_cell *cell = cells; cell < cells + vk_area(dialect); cell++) {
        int value = vk_cell_of(dialect, cell->symbol);
        first_stray =
            value == VK_STRAY && c.is_whole && cell->symbol < VK_EMPTY_SYMBOL ? cell->symbol : first_stray;
        c.is_whole &= value >= 0;
        c.strays += value < 0 && cell->symbol != first_stray;
        c.clues += value > 0;
        c.highest = vk_max(c.highest, value > 0 ? (size_t)value : 0);
        c.values |= (uint64_t)(value > 0) << (value & 63);
        c.unwritten += vk_is_unwritten(cell->symbol);
        c.cost_if_damaged += DAMAGED * cell->length;
    }
    c.repeats = c.is_whole
                    ? vk_count_repeats(f, dialect, &(vk_candidate){.cells = cells, vk_area(dialect)}, true)
                    : 0;
    return c;
}

/* An unusual side must show in the values. A 9x9 in an empty border or beside its labels is no 10x10, and two
 * strips of two are no 18x18. */
static bool shows_side(const vk_finder *f, const vk_cell *cells, const vk_dialect *dialect, const census *c) {
    size_t side = dialect->layout.size, smaller = side > 16 ? 16 : side > 9 ? 9 : side > 6 ? 6 : 4;
    if (side == smaller + 1 && c->repeats > 1 && vk_counts_up(cells, side, side))
        return false;
    if (dialect == f->reading.dialect || (vk_is_usual_side(side) && dialect->layout.symbols != VK_LETTERS))
        return true;
    if (c->repeats * 6 > c->clues &&
        (2 * (size_t)__builtin_popcountll(c->values) <= side || c->highest * 3 <= side * 2))
        return false;
    if (f->reading.is_undecided)
        return c->highest > smaller || !(c->unwritten || (c->highest && side == 10));
    return !c->unwritten && (c->highest > smaller || side != smaller + 1);
}

/* Adds to the step's cost. Returns false for cells that are not meant as a board in its dialect. */
static bool weigh_board(vk_finder *f, const vk_cell *cells, vk_search_step *step) {
    census c = count_cells(f, cells, step->dialect);
    size_t area = vk_area(step->dialect);
    step->is_whole &= c.is_whole;
    step->cost += c.is_whole ? REPEAT * c.repeats + (c.highest < step->dialect->layout.size ? UNUSUAL : 0U)
                             : c.cost_if_damaged + (LEFT_OVER - DAMAGED) * c.strays - UNUSUAL;
    /* `5,3,,,,,,,,` is a row of a padded sheet before it is a small board. */
    step->cost += step->way.shape == VK_IN_LINE ? vk_min(c.unwritten, GAP / 2) : 0;
    return c.strays * 4 <= area &&
           (c.clues || (c.is_whole && (c.unwritten < area || f->rows.items[step->first].has_bars))) &&
           shows_side(f, cells, step->dialect, &c);
}

/* The empty lines and rules between a row and the next like it in this direction; or very many. */
static size_t gap_beside(const vk_finder *f, size_t row, int direction) {
    const vk_row *rows = f->rows.items;
    size_t next = row + (size_t)direction, gap = 0;
    for (; next < f->rows.count && !rows[next + (direction < 0)].starts_passage;
         next += (size_t)direction, gap++)
        if (!rows[next].is_rule)
            return rows[next].weight >= 4 && vk_are_alike(&rows[row], &rows[next]) ? gap : SIZE_MAX;
    return SIZE_MAX;
}

typedef struct gaps {
    size_t inner, outer; /* the widest within the picked rows, and the narrower beside them */
    bool are_mixed;      /* some within are drawn, and some are empty */
} gaps;

static gaps measure_gaps(const vk_finder *f) {
    size_t first = f->picked.items[0], last = f->picked.items[f->picked.count - 1];
    gaps g = {.outer = vk_min(gap_beside(f, first, -1), gap_beside(f, last, 1))};
    unsigned kinds = 0;
    for (size_t i = 1; i < f->picked.count; i++)
        g.inner = vk_max(g.inner, f->picked.items[i] - f->picked.items[i - 1] - 1);
    for (size_t i = first; i < last; i++)
        kinds |= (unsigned)f->rows.items[i].is_rule << f->rows.items[i].is_drawn;
    g.are_mixed = kinds == 3;
    return g;
}

/* In a bank, the rows of a damaged grid are no boards of another side. */
static bool keeps_to_one_side(const vk_finder *f) {
    return !f->reading.is_undecided && !vk_is_host(f);
}

static bool shows_other_side(const vk_finder *f, const vk_search_step *step, gaps g) {
    unsigned side = step->dialect->layout.size;
    if (step->way.shape >= VK_STACKED)
        return g.outer > g.inner;
    return f->dialects->options->any_size || (f->rows.items[step->first].by[VK_BY_WORDS].count == side &&
                                              side * side != f->reading.dialect->layout.size);
}

/* Its length is 0 if the rows make no boards in this way. */
static vk_search_step arranged_step(vk_finder *f, size_t first, vk_way way, const vk_dialect *dialect) {
    size_t count = vk_arrange(f, first, way, dialect);
    vk_search_step step = {(uint32_t)first, 0, 0, way, dialect, true};
    for (size_t i = 0; i < count; i++)
        count *= weigh_board(f, f->arranged.items + i * vk_area(dialect), &step);
    if (!count)
        return step;
    gaps g = measure_gaps(f);
    /* Repeats across a wide gap show that it parts two grids. */
    if (((g.inner > g.outer || f->may_cross_gap) && step.is_whole && step.cost >= count * REPEAT) ||
        (dialect != f->reading.dialect && keeps_to_one_side(f) &&
         !(step.is_whole && shows_other_side(f, &step, g))))
        return step;
    step.length = f->picked.items[f->picked.count - 1] + 1 - (uint32_t)first;
    step.cost += (g.inner > g.outer || g.are_mixed ? GAP : UNUSUAL) * (step.length - f->picked.count);
    return step;
}

static const vk_way ways[] = {{VK_IN_LINE, VK_BY_CHARACTERS},
                              {VK_IN_LINE, VK_BY_WORDS},
                              {VK_IN_LINE, VK_BY_FIELDS},
                              {VK_IN_LINE, VK_BY_COLUMNS},
                              {VK_STACKED, VK_BY_WORDS},
                              {VK_STACKED, VK_BY_CHARACTERS},
                              {VK_STACKED, VK_BY_FIELDS},
                              {VK_STACKED, VK_BY_COLUMNS},
                              {VK_STACKED_WITH_RULES, VK_BY_WORDS},
                              {VK_STACKED_WITH_RULES, VK_BY_CHARACTERS},
                              {VK_STACKED_WITH_RULES, VK_BY_FIELDS},
                              {VK_STACKED_WITH_RULES, VK_BY_COLUMNS},
                              {VK_IN_PIECES, VK_BY_CHARACTERS}};

/* A line of dashes is never an empty board. */
static bool may_start(const vk_finder *f, size_t first, vk_way way, unsigned side) {
    const vk_row *row = &f->rows.items[first];
    if (way.shape < VK_STACKED)
        return !row->is_rule && (way.shape == VK_IN_PIECES || way.split == VK_BY_COLUMNS ||
                                 row->by[way.split].count >= side * side);
    return first + side <= f->rows.count &&
           (way.split == VK_BY_COLUMNS
                ? row->is_drawn && (row->has_bars || row->is_alone || row->kind == VK_STRING)
                : row->by[way.split].count >= side);
}

vk_search_step vk_whole_step(vk_finder *f, size_t first, const vk_dialect *dialect) {
    for (const vk_way *way = ways; way < ways + VK_COUNT_OF(ways); way++) {
        if (!may_start(f, first, *way, dialect->layout.size))
            continue;
        size_t count = vk_arrange(f, first, *way, dialect), known = 0;
        while (known < f->arranged.count && count &&
               vk_cell_of(dialect, f->arranged.items[known].symbol) >= 0)
            known++;
        if (count && known == f->arranged.count)
            return (vk_search_step){(uint32_t)first,
                                    f->picked.items[f->picked.count - 1] + 1 - (uint32_t)first,
                                    0,
                                    *way,
                                    dialect,
                                    true};
    }
    return (vk_search_step){0};
}

/* ---- Damaged boards ---- */

/* But for two, its words are equally long, unlike those of `8 0.5 4.40625 12`. */
static bool is_packed(const vk_finder *f, const vk_row *row) {
    const vk_cell *words = vk_cells_of(f, row, VK_BY_WORDS);
    size_t count = row->by[VK_BY_WORDS].count, changes = 0;
    for (size_t i = 1; i < count; i++)
        changes += words[i].length != words[i - 1].length;
    return changes <= 3 || row->is_drawn;
}

/* The split with the largest share of known cells, and of those the nearest in length to a row or a board. */
vk_fit vk_fit_of(const vk_finder *f, const vk_row *row, const vk_dialect *dialect) {
    size_t side = dialect->layout.size, least_misfit = SIZE_MAX;
    vk_fit best = {0};
    for (vk_split split = row->has_gaps ? VK_BY_FIELDS : VK_BY_WORDS; split <= VK_BY_FIELDS; split++) {
        const vk_cell *cells = vk_cells_of(f, row, split);
        vk_fit fit = {row->by[split].count, .split = split};
        for (size_t i = 0; i < fit.cells; i++) {
            bool is_known = vk_cell_of(dialect, cells[i].symbol) >= 0 || cells[i].symbol == VK_LOST_SYMBOL;
            fit.known += is_known;
            fit.known_weight += is_known ? cells[i].length : 0;
        }
        size_t misfit = vk_min(distance(fit.cells, side), distance(fit.cells, side * side));
        uint64_t share = (uint64_t)fit.known * best.cells, best_share = (uint64_t)best.known * fit.cells;
        bool is_alike = share * 4 >= best_share * 3 && best_share * 4 >= share * 3;
        bool is_needless = split == VK_BY_FIELDS ? !row->has_gaps && !row->has_bars && fit.known < fit.cells
                                                 : split == VK_BY_CHARACTERS && !is_packed(f, row);
        if (fit.cells && !is_needless &&
            (is_alike && misfit != least_misfit ? misfit < least_misfit : share > best_share)) {
            best = fit;
            least_misfit = misfit;
        }
    }
    best.known_weight = (uint32_t)vk_min(best.known_weight, row->weight);
    return best;
}

static void offer(vk_finder *f, vk_search_step step) {
    vk_search_step *best = &f->steps.items[step.first + step.length];
    step.cost += f->steps.items[step.first].cost +
                 (step.dialect != f->reading.dialect && step.way.shape != VK_LEFT_OVER ? UNUSUAL : 0);
    if (step.length && step.cost < best->cost)
        *best = step;
}

/* The first row as a board, and each stack of up to two rows too many as a grid. */
static void offer_damaged(vk_finder *f, size_t first, const vk_dialect *dialect, const vk_fit *fits) {
    size_t side = dialect->layout.size, height = 0;
    vk_search_step step = {(uint32_t)first, .way = {.shape = VK_DAMAGED}, dialect};
    uint64_t cost = 0;
    for (size_t i = first; i < f->rows.count && height < side + 2 && i < first + 3 * side; i++) {
        const vk_row *row = &f->rows.items[i];
        if (i > first && row->starts_passage)
            break;
        cost += row->is_rule
                    ? (row->is_drawn || row->by[VK_BY_FIELDS].count ? GAP : UNUSUAL)
                    : DAMAGED * fits[i].known_weight + LEFT_OVER * (row->weight - fits[i].known_weight);
        if (row->is_rule)
            continue;
        step.length = (uint32_t)(i + 1 - first);
        step.cost = cost + MISFIT * distance(fits[i].cells, side * side);
        if (!height++ && (dialect == f->reading.dialect || distance(fits[i].cells, side * side) <= side / 4))
            offer(f, step);
        cost += MISFIT * distance(fits[i].cells, side);
        step.cost = cost + MISFIT * side * distance(height, side);
        offer(f, step);
    }
}

/* ---- The path ---- */

static void offer_steps(vk_finder *f, size_t first) {
    const vk_row *row = &f->rows.items[first];
    size_t length;
    offer(f, (vk_search_step){(uint32_t)first,
                              1,
                              (uint64_t)LEFT_OVER * row->weight,
                              {.shape = VK_LEFT_OVER},
                              f->reading.dialect,
                              false});
    if (vk_other_puzzle_at(f, first, &length)) {
        f->steps.items[first + length].cost = UINT64_MAX;
        offer(f, (vk_search_step){
                     (uint32_t)first, (uint32_t)length, 0, {.shape = VK_DAMAGED}, f->reading.dialect, false});
    }
    for (size_t i = 0; i < f->notation_count; i++) {
        const vk_dialect *dialect = i ? &f->notations[i] : f->reading.dialect;
        for (const vk_way *way = ways; way < ways + VK_COUNT_OF(ways); way++)
            if (may_start(f, first, *way, dialect->layout.size))
                offer(f, arranged_step(f, first, *way, dialect));
        if (!row->is_rule && (!i || !keeps_to_one_side(f)))
            offer_damaged(f, first, dialect, f->fits.items + i * f->rows.count);
    }
}

void vk_search(vk_finder *f) {
    size_t count = f->rows.count;
    vk_suggest_notations(f);
    f->steps.count = f->fits.count = 0;
    if (!VK_RESERVE(&f->steps, count + 1) || !VK_RESERVE(&f->fits, count * f->notation_count))
        return;
    for (size_t i = 0; i < count * f->notation_count; i++)
        f->fits.items[i] = vk_fit_of(f, &f->rows.items[i % count],
                                     i < count ? f->reading.dialect : &f->notations[i / count]);
    vk_search_step *steps = f->steps.items;
    for (size_t i = 0; i <= count; i++)
        steps[i].cost = i ? UINT64_MAX : 0;
    for (size_t first = 0; first < count; first++)
        offer_steps(f, first);
    /* The last step of each path is known, so the best is found from its end. */
    size_t place = count + 1;
    for (size_t end = count; end; end = steps[place].first)
        steps[--place] = steps[end];
    f->steps.count = count + 1 - place;
    memmove(steps, steps + place, f->steps.count * sizeof *steps);
}
