/* Which sides and alphabets are worth a try, and what whole boards show of theirs. */
#include "read/find/rows.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LETTERS = 26, MOST_SYMBOLS = 35, MOST_SIDES = 4 };

/* ---- Suggestions ---- */

typedef struct votes {
    uint32_t cells[VALIDOKU_MAX_SIZE + 1], rows[VALIDOKU_MAX_SIZE + 1];
    size_t highest;
    bool has_letters, has_numbers, has_drawing;
} votes;

static void vote_for_rows(votes *v, size_t side) {
    if (side >= 4 && side <= VALIDOKU_MAX_SIZE) {
        v->rows[side]++;
        v->highest = vk_max(v->highest, side);
    }
}

/* A side is about the root of a line's length, or the width of enough rows, with a label or two abreast. */
static void vote(votes *v, size_t count) {
    size_t side = 4;
    while (side < VALIDOKU_MAX_SIZE && side * side + side < count)
        side++;
    if (count + side / 2 >= side * side && count <= side * side + side / 2) {
        v->cells[side] += count == side * side ? (uint32_t)count : 1;
        v->highest = vk_max(v->highest, side);
    }
    vote_for_rows(v, count);
}

static void add_notation(vk_finder *f, unsigned side, vk_symbols symbols) {
    const vk_layout *usual = &f->reading.dialect->layout;
    /* An alphabet is chosen once for each side, by a trial. */
    bool is_tried = side == usual->size && (symbols == usual->symbols || !f->reading.is_undecided);
    if (!is_tried && f->notation_count < VK_MOST_NOTATIONS)
        vk_dialect_init(&f->notations[f->notation_count++],
                        (vk_layout){(uint8_t)side, .symbols = (uint8_t)symbols}, f->dialects->options);
}

bool vk_may_spell(const vk_options *options, unsigned side, vk_symbols symbols) {
    bool only_numbers = side > MOST_SYMBOLS || (side > 9 && options->offset);
    if (options->alphabet.given)
        return symbols == VK_GIVEN;
    return symbols == VK_DIGITS    ? !only_numbers
           : symbols == VK_NUMBERS ? side > 9
           : symbols == VK_LETTERS ? side <= MOST_LETTERS && !options->offset
                                   : symbols == VK_HEX && side == 16 && options->blanks.given;
}

static void add_side(vk_finder *f, const votes *v, unsigned side) {
    const vk_options *options = f->dialects->options;
    bool is_suggested[] = {[VK_DIGITS] = side <= 9 || v->has_letters || !v->has_numbers,
                           [VK_NUMBERS] = v->has_numbers || !vk_may_spell(options, side, VK_DIGITS),
                           [VK_LETTERS] = v->has_letters,
                           [VK_HEX] = true};
    for (unsigned symbols = 0; symbols < VK_COUNT_OF(is_suggested); symbols++)
        if (is_suggested[symbols] && vk_may_spell(options, side, symbols))
            add_notation(f, side, symbols);
}

static void collect_votes(const vk_finder *f, votes *v) {
    for (const vk_row *row = f->rows.items; row < f->rows.items + f->rows.count; row++) {
        for (vk_split split = VK_BY_WORDS; split <= VK_BY_FIELDS && !row->is_rule; split++)
            if (!split || row->by[split].count != row->by[split - 1].count)
                vote(v, row->by[split].count);
        v->has_drawing |= row->has_gaps || (row->is_drawn && row->by[VK_BY_COLUMNS].count > 1);
        const vk_cell *word = vk_cells_of(f, row, VK_BY_WORDS);
        vote(v, row->by[VK_BY_WORDS].count % 2 || row->by[VK_BY_WORDS].count < 72
                    ? 0
                    : row->by[VK_BY_WORDS].count / 2);
        for (const vk_cell *end = word + row->by[VK_BY_WORDS].count; word < end; word++) {
            v->has_numbers |= word->symbol >= vk_symbol_of_number(10);
            v->has_letters = v->has_letters || (word->symbol != VK_NULL_SYMBOL &&
                                                vk_has_letter(vk_between(f, word->at, word->end)));
        }
    }
}

/* The height of a stack shows its side, whatever margins it has. Between gaps it may be just a band. */
static void vote_on_heights(const vk_finder *f, votes *v) {
    size_t height = 0, total = 0;
    for (size_t i = 0; i <= f->rows.count; i++) {
        const vk_row *row = &f->rows.items[vk_min(i, f->rows.count - 1)];
        bool is_row = i < f->rows.count && row->weight;
        total += is_row;
        for (size_t k = 0; !is_row && k < (i == f->rows.count ? 2U : 1U); k++) {
            size_t side = k ? total : height;
            if (side >= 4 && side <= VALIDOKU_MAX_SIZE) {
                v->cells[side] += (uint32_t)(side * side * 4);
                v->highest = vk_max(v->highest, side);
            }
        }
        height = is_row ? height + 1 : 0;
    }
}

void vk_suggest_notations(vk_finder *f) {
    unsigned usual = f->reading.dialect->layout.size;
    bool is_fixed =
        f->reading.has_fixed_side || f->reading.purpose == VK_REPLY || vk_fixed_size(f->dialects->options);
    f->notation_count = 1;
    if (is_fixed && !f->reading.is_undecided)
        return;
    votes v = {0};
    collect_votes(f, &v);
    vote_on_heights(f, &v);
    add_side(f, &v, usual);
    for (size_t side = 4; side <= v.highest; side++) {
        size_t rows = v.rows[side] + (side < VALIDOKU_MAX_SIZE ? v.rows[side + 1] / 2 : 0);
        v.cells[side] += rows + 2 >= side && rows > 2 ? (uint32_t)(rows * side) : 0;
    }
    /* Spaces and empty fields hide the width of a row. */
    static const uint8_t usual_sides[] = {9, 4, 6, 16};
    for (size_t i = 0; v.has_drawing && !is_fixed && i < VK_COUNT_OF(usual_sides); i++) {
        if (f->rows.count < usual_sides[i] || usual_sides[i] == usual)
            continue;
        add_side(f, &v, usual_sides[i]);
        v.cells[usual_sides[i]] = 0;
    }
    v.cells[usual] = 0;
    for (size_t i = 0; i < MOST_SIDES && !is_fixed; i++) {
        size_t best = 0;
        for (size_t side = 4; side <= v.highest; side++)
            best = v.cells[side] > v.cells[best] ? side : best;
        if (best)
            add_side(f, &v, (unsigned)best);
        v.cells[best] = 0;
    }
}

/* ---- Evidence ---- */

void vk_note_evidence(vk_evidence *evidence, const vk_dialect *dialect, const vk_candidate *board) {
    unsigned side = dialect->layout.size, zeros = 0, clues = 0;
    uint64_t values = 0;
    bool is_placed = side != 9, has_null = false, has_highest = false;
    for (const vk_cell *row = board->cells; row < board->cells + board->count; row += side) {
        unsigned zeros_above = zeros, clues_above = clues;
        for (const vk_cell *cell = row; cell < row + side; cell++) {
            int value = vk_cell_of(dialect, cell->symbol);
            bool is_zero = cell->symbol == '0' || cell->symbol == VK_NUMBER_SYMBOL + 1;
            uint64_t bit = (uint64_t)(value > 0) << (value & 63);
            evidence->highest = (unsigned)vk_max(evidence->highest, (size_t)value);
            evidence->has_other_blank |= !value && !is_zero;
            evidence->has_upper_case |= cell->symbol - 'A' < 26;
            evidence->has_lower_case |= cell->symbol - 'a' < 26;
            evidence->has_packed |= !cell->gap;
            evidence->has_repeat |= (values & bit) != 0;
            is_placed |= value && value != cell - row + 1;
            has_null |= cell->symbol == VK_NULL_SYMBOL || cell->symbol == VK_NUMBER_SYMBOL; /* -1 */
            has_highest |= value == (int)side;
            values |= bit;
            zeros += is_zero;
            clues += value > 0;
        }
        evidence->has_row_without_one_zero |= zeros - zeros_above != 1;
        is_placed |= clues == clues_above;
    }
    evidence->values |= values;
    evidence->has_zero_beside_null |= zeros && has_null && !has_highest;
    evidence->most_zeros = (unsigned)vk_max(evidence->most_zeros, zeros);
    evidence->has_placed_values |= is_placed || clues == board->count || __builtin_popcountll(values) < 4 ||
                                   (int)clues == __builtin_popcountll(values);
}

static bool may_be_hex(vk_layout layout, const vk_evidence *evidence) {
    return layout.size == 16 && evidence->most_zeros &&
           (layout.symbols == VK_HEX || (layout.symbols == VK_DIGITS && evidence->highest < 16));
}

vk_layout vk_settled_layout(vk_layout layout, const vk_evidence *evidence) {
    if (may_be_hex(layout, evidence) && (evidence->has_other_blank || !evidence->has_row_without_one_zero))
        layout.symbols = VK_HEX;
    layout.lower_case = evidence->has_lower_case && !evidence->has_upper_case;
    return layout;
}

#define WITH_G VK_OPTION("alphabet 123456789ABCDEFG")
#define WITH_ZERO VK_OPTION("alphabet 0123456789ABCDEF")

const char *vk_doubt_about(vk_layout layout, const vk_evidence *evidence, const vk_options *options) {
    static _Thread_local char message[200];
    unsigned side = layout.size;
    bool is_inferred = !vk_fixed_size(options) && evidence->highest;
    if (may_be_hex(layout, evidence) && layout.symbols != VK_HEX && !options->blanks.given &&
        (evidence->has_packed || evidence->highest > 9))
        return VK_TWO_READINGS "in these 16x16 boards, 0 may be a blank or a symbol; give " WITH_G
                               " for the first, or " WITH_ZERO " for the second";
    if (is_inferred && side == 27 && evidence->highest <= 9)
        return VK_TWO_READINGS
            "729 cells with no value above 9 are the pencil marks or the one-hot form of a 9x9 board, "
            "which validoku does not read; give the placed values alone, or " VK_OPTION(
                "size 27") " for a 27x27 board";
    if (is_inferred && side == 21 && evidence->highest <= 9)
        return VK_TWO_READINGS
            "a 21x21 grid with no value above 9 is a samurai, which validoku does not read; check its "
            "five 9x9 grids one by one, or give " VK_OPTION("size 21") " for a 21x21 board";
    if (is_inferred && !evidence->has_placed_values)
        return VK_TWO_READINGS
            "each value stands in the column of its number, so these are pencil marks, which validoku "
            "does not read; give the placed values alone, or " VK_OPTION("size 9") " if they are boards";
    bool has_numbers = layout.symbols == VK_NUMBERS || (layout.symbols == VK_DIGITS && side <= 9);
    bool is_mixed = evidence->has_zero_beside_null,
         has_few_zeros = evidence->most_zeros && evidence->most_zeros <= side + side / 2,
         may_start_at_0 =
             options->is_alone ? is_mixed : evidence->highest < side && (is_mixed || has_few_zeros);
    bool is_answer = layout.is_answer || vk_has_only_answers(options);
    /* The puzzles may be tokens, and the answers classes. */
    bool is_told = options->has_offset && (!is_answer || options->offset < 0);
    if (!has_numbers || side < 4 || is_told || (is_answer && options->has_answer_offset) ||
        options->blanks.given || !may_start_at_0)
        return NULL;
    const char *option = is_answer ? "answer-offset" : "offset";
    snprintf(message, sizeof message,
             VK_TWO_READINGS "%s %u, and %s; give " VK_OPTION(
                 "%s -1") " if the values run from 0 to %u, or " VK_OPTION("%s 0") " if 0 is a blank",
             is_mixed    ? "a board has no"
             : is_answer ? "no answer has a"
                         : "no board has a",
             side, is_mixed ? "zeros beside other blanks" : "none has many zeros", option, side - 1, option);
    return message;
}
