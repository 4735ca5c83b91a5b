#include "checker/symbols.h"

#include "read/find/rows.h"

#include <string.h>

typedef struct symbol_list {
    size_t count;
    uint8_t items[256];
} symbol_list;

static void list_symbols(const validoku_symbols *symbols, symbol_list *list) {
    uint64_t seen[256 / 8] = {0};
    uint8_t *is_seen = (uint8_t *)seen;
    for (const uint8_t *item = symbols->items, *end = item + symbols->count; item < end; item++)
        is_seen[*item] = true;
    list->count = 0;
    for (size_t word = 0; word < VK_COUNT_OF(seen); word++) {
        for (size_t byte = 8 * word; seen[word] && byte < 8 * word + 8; byte++) {
            list->items[list->count] = (uint8_t)byte;
            list->count += is_seen[byte] && byte < UINT8_MAX;
        }
    }
    list->items[list->count] = UINT8_MAX;
    list->count += is_seen[UINT8_MAX];
}

/* Any other character could be taken for a separator, once it stands beside its neighbours. */
static int cell_of(const vk_dialect *dialect, uint8_t byte) {
    if (byte >= 128)
        return byte == VALIDOKU_NULL_SYMBOL ? vk_cell_of(dialect, VK_NULL_SYMBOL)
                                            : vk_cell_of_number(dialect, byte - VALIDOKU_NUMBER_SYMBOL);
    return vk_is_digit(byte) || vk_is_letter(byte) || byte == '.' || vk_is_stroke(byte) ? dialect->cells[byte]
                                                                                        : VK_STRAY;
}

static vk_layout layout_of(const vk_options *options, unsigned side, const symbol_list *list) {
    bool has_letter = false, has_digit = false;
    for (size_t i = 0; i < list->count; i++) {
        has_letter |= vk_is_letter(list->items[i]);
        has_digit |= vk_is_digit(list->items[i]) && list->items[i] != '0';
    }
    vk_symbols symbols = options->alphabet.given  ? VK_GIVEN
                         : side <= 9              ? VK_DIGITS
                         : !has_letter            ? VK_NUMBERS
                         : has_digit || side > 26 ? VK_DIGITS
                                                  : VK_LETTERS;
    return (vk_layout){(uint8_t)side, .symbols = (uint8_t)symbols};
}

static vk_evidence evidence_of(const vk_dialect *dialect, const validoku_symbols *symbols,
                               const symbol_list *list) {
    vk_evidence evidence = {.has_packed = symbols->are_characters, .has_placed_values = true};
    size_t side = dialect->layout.size;
    bool has_null = false;
    for (const uint8_t *item = list->items; item < list->items + list->count; item++) {
        int value = cell_of(dialect, *item);
        evidence.highest = (unsigned)vk_max(evidence.highest, value > 0 ? (size_t)value : 0);
        evidence.most_zeros |= *item == '0';
        evidence.has_other_blank |= !value && *item != '0';
        evidence.has_upper_case |= *item - (unsigned)'A' < 26;
        evidence.has_lower_case |= *item - (unsigned)'a' < 26;
        has_null |= *item == VALIDOKU_NULL_SYMBOL || *item == VALIDOKU_NUMBER_SYMBOL - 1;
    }
    evidence.has_zero_beside_null = evidence.most_zeros && has_null && evidence.highest < side;
    for (size_t row = 0; evidence.most_zeros && !evidence.has_row_without_one_zero && row < side; row++) {
        size_t zeros = 0;
        for (size_t column = 0; column < side; column++)
            zeros += symbols->items[row * side + column] == '0';
        evidence.has_row_without_one_zero = zeros != 1;
    }
    return evidence;
}

/* As in a reader, but for what only its survey can tell. */
static const char *choose_dialect(vk_slot *slot, vk_dialects *dialects, vk_layout layout,
                                  const validoku_symbols *symbols, const symbol_list *list) {
    const vk_dialect *tried = slot->dialect;
    if (!tried || memcmp(&tried->layout, &layout, sizeof layout) != 0)
        tried = slot->dialect = vk_dialect_for(dialects, layout);
    if (!tried)
        return "out of memory";
    vk_evidence evidence = evidence_of(tried, symbols, list);
    vk_layout settled = vk_settled_layout(layout, &evidence);
    if (symbols->are_characters && layout.size > 9 && layout.symbols != VK_GIVEN &&
        (tried->options->offset || tried->options->blanks.given ||
         (evidence.most_zeros && layout.symbols != VK_DIGITS)))
        return VK_TWO_READINGS "its symbols are not plain; give " VK_OPTION("alphabet");
    if (memcmp(&settled, &layout, sizeof layout) != 0)
        slot->dialect = vk_dialect_for(dialects, settled);
    return !slot->dialect          ? "out of memory"
           : slot->dialect->misfit ? slot->dialect->misfit
                                   : vk_doubt_about(settled, &evidence, dialects->options);
}

static const char *convert(vk_slot *slot, const validoku_symbols *symbols, const symbol_list *list,
                           vk_arena *words) {
    uint8_t values[256];
    bool has_stray = false, has_stroke = false, has_value = false;
    for (const uint8_t *item = list->items; item < list->items + list->count; item++) {
        int value = cell_of(slot->dialect, *item);
        values[*item] = value < 0 ? UINT8_MAX : (uint8_t)value;
        has_stray |= value < 0;
        has_value |= value > 0;
        has_stroke |= vk_is_stroke(*item);
    }
    const uint8_t *restrict items = symbols->items;
    for (size_t i = 0, count = symbols->count; i < count; i++)
        slot->cells[i] = values[items[i]];
    if (!has_stray)
        return has_stroke && !has_value ? "it has no value, and may be a line of strokes" : NULL;
    unsigned side = slot->dialect->layout.size;
    unsigned cell = (unsigned)((uint8_t *)memchr(slot->cells, UINT8_MAX, symbols->count) - slot->cells);
    return vk_arena_print(words, VK_BAD_CELL "r%uc%u is neither a value nor a blank", cell / side + 1,
                          cell % side + 1);
}

/* Where each value stands in the column of its number, a reader may see pencil marks. */
static bool may_be_marks(vk_slot *slot, const validoku_symbols *symbols) {
    for (size_t i = 0; i < symbols->count; i++)
        if (cell_of(slot->dialect, symbols->items[i]) % 9 != (int)(i + 1) % 9 &&
            cell_of(slot->dialect, symbols->items[i]))
            return false;
    uint32_t values = 0;
    for (size_t i = 0; i < symbols->count; i++)
        values |= 1U << vk_cells_in(slot)[i];
    return __builtin_popcount(values >> 1) >= 4;
}

static const char *take_any(vk_slot *slot, vk_dialects *dialects, bool is_answer,
                            const validoku_symbols *symbols, vk_arena *words) {
    const vk_options *options = dialects->options;
    unsigned fixed = vk_fixed_size(options);
    unsigned side = vk_side_of(symbols->count, fixed || options->regions ? 1 : 4, VALIDOKU_CHECKER_SIDE);
    if (!symbols->count)
        return VK_WRONG_SHAPE "it is no square of cells with a side of up to 64";
    if (!side || (fixed && side != fixed))
        return vk_arena_print(words, VK_WRONG_SHAPE "its %u cells make no board%s", (unsigned)symbols->count,
                              fixed ? " of this size" : "");
    symbol_list list;
    list_symbols(symbols, &list);
    vk_layout layout = layout_of(options, side, &list);
    layout.is_answer = is_answer;
    const char *fault = choose_dialect(slot, dialects, layout, symbols, &list);
    fault = fault ? fault : convert(slot, symbols, &list, words);
    if (!fault && side <= 9 && slot->dialect->suits_kernels && !options->alphabet.given &&
        !options->blanks.given)
        slot->usual = slot->dialect;
    return fault;
}

/* A kernel would take a line of strokes for an empty board. */
static bool has_digit_in(const validoku_symbols *symbols) {
    for (size_t i = 0; i < symbols->count; i++)
        if (symbols->items[i] - (unsigned)'1' < 9)
            return true;
    return false;
}

const char *vk_take_symbols(vk_slot *slot, vk_dialects *dialects, bool is_answer,
                            const validoku_symbols *symbols, vk_arena *words) {
    uint8_t status = VALIDOKU_MALFORMED;
    slot->text = symbols->items;
    if (slot->usual && symbols->count == vk_area(slot->usual) && has_digit_in(symbols)) {
        slot->dialect = slot->usual;
        validoku_check_text(slot->usual->rules, (const char *)symbols->items, 0, 1, &status);
    }
    if (status == VALIDOKU_MALFORMED) {
        slot->text = NULL;
        const char *fault = take_any(slot, dialects, is_answer, symbols, words);
        if (fault)
            return fault;
        validoku_check_numbers(slot->dialect->rules, slot->cells, 0, 1, &status);
    }
    validoku_board *board = &slot->board;
    board->status = (validoku_status)status;
    board->size = slot->dialect->layout.size;
    board->rules = slot->dialect->rules;
    board->cells = slot->cells;
    if (status && board->size == 9 && !vk_fixed_size(dialects->options) && may_be_marks(slot, symbols))
        return VK_TWO_READINGS "it may be pencil marks; give " VK_OPTION("size 9") " if it is a board";
    return NULL;
}
