/* A new rule is a step and a row of the table. A step fails as early as it can, which keeps the states few.
 */
#include "rules/kinds.h"

#include <string.h>

#define STEP(name) bool name(const vk_setting *rule, uint64_t *state, unsigned position, unsigned value)

/* A state may hold two numbers. */
enum { PAIRED = 1 << 20 };

static uint64_t apart(uint64_t a, uint64_t b) {
    return a > b ? a - b : b - a;
}

/* Returns the value before, which is 0 at the start. */
static uint64_t remember(uint64_t *state, unsigned value) {
    uint64_t before = *state;
    *state = value;
    return before;
}

/* Whether so many more cells can bring the sum to the total. */
static bool can_reach(const vk_setting *rule, uint64_t sum, uint64_t total, uint64_t cells) {
    return sum + cells <= total && total <= sum + cells * rule->size;
}

static unsigned cells_after(const vk_setting *rule, unsigned position) {
    return rule->length - position - 1;
}

/* ---- Sums ---- */

STEP(vk_step_sum) {
    return can_reach(rule, *state += value, *rule->values, cells_after(rule, position));
}

STEP(vk_step_cage) {
    uint64_t sum = value, left = cells_after(rule, position), spread = left * (left - 1) / 2;
    for (uint64_t set = *state; set; set &= set - 1)
        sum += vk_lowest_bit(set) + 1;
    *state ^= vk_bit(value - 1);
    return *state & vk_bit(value - 1) && sum + left + spread <= *rule->values &&
           *rule->values + spread <= sum + left * rule->size;
}

/* The state is what the other cells must still make up. */
static bool pay_off(const vk_setting *rule, uint64_t *state, unsigned position, unsigned value) {
    bool can = can_reach(rule, value, *state, cells_after(rule, position));
    *state -= value;
    return can;
}

static STEP(step_arrow) {
    if (position >= *rule->values)
        return pay_off(rule, state, position, value);
    *state = *state * (value > 9 ? 100 : 10) + value;
    return *state <= (uint64_t)cells_after(rule, position) * rule->size;
}

static STEP(step_double_arrow) {
    if (position >= 2)
        return pay_off(rule, state, position, value);
    *state += value;
    return rule->length > 2;
}

/* The total of the first pair, and the first half of the pair at hand. */
static STEP(step_zipper) {
    uint64_t total = *state / PAIRED, sum = *state % PAIRED + value;
    bool ends_pair = position % 2 || !cells_after(rule, position);
    *state = ends_pair ? sum * PAIRED : total * PAIRED + sum;
    return !total || (ends_pair ? sum == total : sum < total);
}

/* The total of the first stretch, and the sum of the one at hand. */
static STEP(step_region_sum) {
    uint64_t total = *state / PAIRED, sum = *state % PAIRED + value, left = rule->values[position];
    *state = left ? total * PAIRED + sum : sum * PAIRED;
    return !total || can_reach(rule, sum, total, left);
}

/* The end that came first, and the sum since. */
static STEP(step_sandwich) {
    enum { DONE = 1 };
    uint64_t first = *state / PAIRED, sum = *state % PAIRED;
    bool is_end = value == 1 || value == rule->size;
    if (*state == DONE)
        return !is_end;
    *state = !is_end ? *state + (first ? value : 0) : first ? DONE : (uint64_t)value * PAIRED;
    if (*state == DONE)
        return value != first && sum == *rule->values;
    return cells_after(rule, position) && *state % PAIRED <= *rule->values;
}

/* How many cells still count, and the sum so far. */
static STEP(step_x_sum) {
    uint64_t left = position ? *state / PAIRED : value, sum = *state % PAIRED + value;
    *state = left > 1 ? (left - 1) * PAIRED + sum : 0;
    return !left ||
           (left - 1 <= cells_after(rule, position) && can_reach(rule, sum, *rule->values, left - 1));
}

/* ---- A cell and the one before ---- */

static STEP(step_thermometer) {
    (void)rule, (void)position;
    return remember(state, value) < value;
}

static STEP(step_slow_thermometer) {
    (void)rule, (void)position;
    return remember(state, value) <= value;
}

static STEP(step_whispers) {
    return apart(remember(state, value), value) >= *rule->values || !position;
}

static STEP(step_difference) {
    return apart(remember(state, value), value) == *rule->values || !position;
}

static STEP(step_ratio) {
    uint64_t before = remember(state, value), ratio = *rule->values;
    return !position || before * ratio == value || value * ratio == before;
}

static STEP(step_not_consecutive) {
    (void)rule;
    return apart(remember(state, value), value) != 1 || !position;
}

static STEP(step_no_ratio) {
    (void)rule;
    uint64_t before = remember(state, value);
    return !position || (before * 2 != value && before != (uint64_t)value * 2);
}

static STEP(step_no_xv) {
    (void)rule;
    uint64_t sum = remember(state, value) + value;
    return !position || (sum != 5 && sum != 10);
}

static STEP(step_equal_pairs) {
    (void)rule;
    return remember(state, position % 2 ? 0 : value) == value || position % 2 == 0;
}

/* The state has the last two classes, which count from 1. */
static bool takes_turns(uint64_t *state, unsigned kind) {
    uint64_t before = remember(state, (unsigned)(*state % 4 * 4) + kind);
    return before % 4 != kind && before / 4 != kind;
}

static STEP(step_entropic) {
    (void)position;
    unsigned third = (rule->size + 1) / 3;
    return takes_turns(state, value <= third ? 1 : value > rule->size - third ? 3 : 2);
}

static STEP(step_modular) {
    (void)rule, (void)position;
    return takes_turns(state, value % 3 + 1);
}

/* ---- A cell and the first, or both ends ---- */

static STEP(step_maximum) {
    (void)rule;
    return position ? value < *state : !remember(state, value);
}

static STEP(step_minimum) {
    (void)rule;
    return position ? value > *state : !remember(state, value);
}

/* The first cell has been taken out of its place in the unit. */
static STEP(step_indexer) {
    unsigned own = *rule->values, place = position + (position >= own);
    return position ? *state != place || value == own : !remember(state, value);
}

/* The state gets the lower end and the higher one. Returns whether this is an end. */
static bool take_end(uint64_t *state, unsigned position, unsigned value) {
    if (position < 2)
        *state = !position ? value : vk_min(*state, value) * PAIRED + vk_max((size_t)*state, value);
    return position < 2;
}

static STEP(step_between) {
    (void)rule;
    return take_end(state, position, value) || (*state / PAIRED < value && value < *state % PAIRED);
}

static STEP(step_lockout) {
    if (take_end(state, position, value))
        return !position || *state % PAIRED - *state / PAIRED >= rule->size / 2;
    return value < *state / PAIRED || value > *state % PAIRED;
}

/* The highest value so far, and how many have been the highest. */
static STEP(step_skyscraper) {
    if (value > *state / PAIRED)
        *state = (uint64_t)value * PAIRED + *state % PAIRED + 1;
    return cells_after(rule, position) ? *state % PAIRED <= *rule->values : *state % PAIRED == *rule->values;
}

/* ---- Sets ---- */

static STEP(step_renban) {
    (void)position;
    *state ^= vk_bit(value - 1);
    return *state & vk_bit(value - 1) &&
           (rule->length >= 64 || !(*state >> vk_lowest_bit(*state) >> rule->length));
}

static STEP(step_nabner) {
    (void)rule, (void)position;
    uint64_t near = *state | *state << 1 | *state >> 1;
    *state |= vk_bit(value - 1);
    return !(near & vk_bit(value - 1));
}

/* A bit for each listed value that has been met. */
static STEP(step_quadruple) {
    size_t missing = 0;
    for (unsigned i = 0; i < rule->value_count; i++) {
        bool takes = rule->values[i] == value && !(*state & vk_bit(i));
        *state |= takes ? vk_bit(i) : 0;
        value = takes ? 0 : value;
        missing += !(*state & vk_bit(i));
    }
    return missing <= cells_after(rule, position);
}

static STEP(step_listed) {
    (void)position;
    for (size_t i = 0; i < rule->value_count; i++)
        *state |= rule->values[i] == value;
    return *state;
}

static STEP(step_even) {
    (void)rule, (void)position;
    return remember(state, value) + value % 2 == 0;
}

static STEP(step_odd) {
    return !step_even(rule, state, position, value);
}

/* ---- The table ---- */

static const vk_kind_of_rule kinds[] = {
#if VK_HAS_READERS /* which alone can state these */
    {"killercage", "cage", "must sum to # with no repeat", vk_step_cage, VK_NEEDED_VALUE, VK_SET,
     .is_distinct = true, .is_sum = true},
    {"littlekillersum", "little killer", "must sum to #", vk_step_sum, VK_NEEDED_VALUE, VK_SET,
     .is_sum = true},
    {"xv", "X or V", "must sum to #", vk_step_sum, VK_NEEDED_VALUE, VK_SET, .family = VK_XV, .cell_count = 2,
     .is_sum = true},
    {"arrow", "arrow", "must sum to its bulb", step_arrow, VK_OPTIONAL_VALUE, .usual = 1},
    {"doublearrow", "double arrow", "must sum to its two ends", step_double_arrow, VK_NO_VALUE, VK_REVERSIBLE,
     .order = VK_FROM_BOTH_ENDS},
    {"zipperline", "zipper line", "must have one sum in all its mirrored pairs and its middle", step_zipper,
     VK_NO_VALUE, VK_REVERSIBLE, .order = VK_FROM_BOTH_ENDS},
    {"regionsumline", "region sum line", "must have one sum in each region", step_region_sum, VK_NO_VALUE,
     VK_REVERSIBLE, .goes_by_regions = true},
    {"sandwichsum", "sandwich", "must sum to # between the lowest and the highest value", step_sandwich,
     VK_NEEDED_VALUE, .symmetry = VK_REVERSIBLE},
    {"xsum", "X-sum", "must sum to # in as many cells as its first value", step_x_sum,
     .takes = VK_NEEDED_VALUE},
    {"skyscraper", "skyscraper clue", "must see #", step_skyscraper, .takes = VK_NEEDED_VALUE},
    {"thermometer", "thermometer", "must rise from its bulb", step_thermometer, .is_distinct = true},
    {"slowthermometer", "slow thermometer", "must never fall from its bulb", .step = step_slow_thermometer},
    {"whispers", "whispers line", "must change by # or more at each step", step_whispers, VK_OPTIONAL_VALUE,
     VK_REVERSIBLE, .usual = VK_HALF_THE_SIDE},
    {"difference", "white dot", "must join values that differ by #", step_difference, VK_OPTIONAL_VALUE,
     VK_SET, .usual = 1, .family = VK_DOTS, .cell_count = 2},
    {"ratio", "black dot", "must join a value and # times that", step_ratio, VK_OPTIONAL_VALUE, VK_SET,
     .usual = 2, .family = VK_DOTS, .cell_count = 2},
    {"palindrome", "palindrome", "must read the same in reverse", step_equal_pairs, VK_NO_VALUE,
     VK_REVERSIBLE, .order = VK_FROM_BOTH_ENDS},
    {"clone", "clone", "must equal its copy", step_equal_pairs, .order = VK_FROM_BOTH_HALVES},
    {"entropicline", "entropic line", "must take turns at low, middle and high values", step_entropic,
     .symmetry = VK_REVERSIBLE},
    {"modularline", "modular line", "must take turns at the remainders by 3", step_modular,
     .symmetry = VK_REVERSIBLE},
    {"betweenline", "between line", "must lie between its ends", step_between, VK_NO_VALUE, VK_REVERSIBLE,
     .order = VK_FROM_BOTH_ENDS},
    {"lockout", "lockout line", "must lie outside its ends, which differ by half the side or more",
     step_lockout, VK_NO_VALUE, VK_REVERSIBLE, .order = VK_FROM_BOTH_ENDS},
    {"renban", "renban line", "must hold consecutive values", step_renban, VK_NO_VALUE, VK_SET,
     .is_distinct = true},
    {"nabner", "nabner line", "must hold no equal or consecutive values", step_nabner, VK_NO_VALUE, VK_SET,
     .is_distinct = true},
    {"quadruple", "quadruple", "must hold #", step_quadruple, VK_VALUES, .symmetry = VK_SET},
    {"extraregion", "extra region", "must have no repeat", NULL, VK_NO_VALUE, VK_SET, .is_distinct = true},
    {"region", "region", "must have no repeat", NULL, VK_NO_VALUE, VK_SET, .is_distinct = true},
    {"even", "cell", "must be even", step_even, .reach = VK_EACH_CELL},
    {"odd", "cell", "must be odd", step_odd, .reach = VK_EACH_CELL},
    {"givenPencilMarks", "cell", "must hold one of #", step_listed, VK_VALUES, .reach = VK_EACH_CELL},
    {"maximum", "maximum", "must be above its neighbours", step_maximum, .reach = VK_WITH_NEIGHBOURS},
    {"minimum", "minimum", "must be below its neighbours", step_minimum, .reach = VK_WITH_NEIGHBOURS},
    {"columnindexer", "column indexer", "must name the column of # in its row", step_indexer,
     .reach = VK_WITH_ROW},
    {"rowindexer", "row indexer", "must name the row of # in its column", step_indexer,
     .reach = VK_WITH_COLUMN},
    {"boxindexer", "box indexer", "must name the place of # in its box", step_indexer, .reach = VK_WITH_BOX},
    {"negative ratio", "pair", "has no dot, so it must not be 1:2", step_no_ratio, .reach = VK_ALL_NEIGHBOURS,
     .family = VK_DOTS},
    {"negative xv", "pair", "has no X or V, so it must not sum to 5 or 10", step_no_xv,
     .reach = VK_ALL_NEIGHBOURS, .family = VK_XV},
#endif
    {"antiknight", "knight's move", "must join different values", .reach = VK_ALL_KNIGHT_MOVES,
     .is_distinct = true},
    {"antiking", "king's move", "must join different values", .reach = VK_ALL_CORNERS, .is_distinct = true},
    {"nonconsecutive", "pair", "must not be consecutive", step_not_consecutive, .reach = VK_ALL_NEIGHBOURS,
     .family = VK_DOTS},
};

const vk_kind_of_rule *vk_kind_named(const char *name) {
    for (size_t i = 0; i < VK_COUNT_OF(kinds); i++)
        if (*name == *kinds[i].name && strcmp(name, kinds[i].name) == 0)
            return &kinds[i];
    return NULL;
}
