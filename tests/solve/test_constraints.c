/* Counts under rules beyond units, by each way that the search can take, against those of the plain units
 * less what the checker refuses. The command's tests hold the checker to plain statements of the rules. */
#include "plain.h"
#include "solve/table.h"
#include "testing.h"

#include <string.h>

enum { MOST_RULES = 24, LONGEST = 5 };

typedef struct puzzle {
    validoku_rule rules[MOST_RULES];
    uint16_t cells[MOST_RULES][LONGEST];
    unsigned values[MOST_RULES];
    size_t count;
} puzzle;

static validoku_rules *rules_of(unsigned size, const validoku_rule *extra, size_t count) {
    return validoku_rules_new(
        &(validoku_rules_spec){sizeof(validoku_rules_spec), size, .extra = extra, .extra_count = count},
        NULL);
}

/* Neighbours, so that cages often fill a unit nearly, and imply sums. Most rules are true of the solution. */
static void add_rule(uint64_t *seed, const game *played, puzzle *made) {
    static const char *const names[] = {"killercage",  "killercage", "littlekillersum", "arrow",
                                        "thermometer", "renban",     "whispers",        "regionsumline",
                                        "palindrome",  "zipperline"};
    unsigned size = played->size, kind = random_below(seed, COUNT_OF(names)), sum = 0;
    uint16_t *cells = made->cells[made->count];
    size_t length = 0;
    for (unsigned cell = random_below(seed, played->cell_count), most = 2 + random_below(seed, LONGEST - 1);
         length < most && cell < played->cell_count; cell += random_below(seed, 2) ? 1 : size) {
        cells[length++] = (uint16_t)cell;
        sum += played->solution[cell];
    }
    made->values[made->count] = sum;
    validoku_rule *rule = &made->rules[made->count];
    *rule = (validoku_rule){names[kind], cells, length, &made->values[made->count], kind < 3};
    validoku_rules *alone = rules_of(size, rule, 1);
    assert_non_null(alone);
    made->count += !validoku_broken_rules(alone, played->solution, NULL, NULL) || !random_below(seed, 60);
    validoku_rules_free(alone);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static uint64_t count_filtered(const game *played, const validoku_rules *rules, uint8_t *cells) {
    uint8_t *blank = memchr(cells, 0, played->cell_count);
    if (!blank)
        return !validoku_broken_rules(rules, cells, NULL, NULL);
    uint64_t count = 0;
    for (unsigned value = 1; value <= played->size; value++) {
        *blank = fits(played, cells, (unsigned)(blank - cells), value) ? (uint8_t)value : 0;
        count += *blank ? count_filtered(played, rules, cells) : 0;
        *blank = 0;
    }
    return count;
}

static uint64_t count_by(const validoku_rules *rules, const uint8_t *cells, unsigned way) {
    vk_effort effort;
    vk_table_solver solver;
    uint64_t count;
    assert_true(
        vk_start_effort(&effort, rules, &(validoku_search){sizeof(validoku_search), .limit = 1 << 20}, NULL));
    assert_true(vk_init_table_solver(&solver, rules));
    solver.quick_guesses = way & 1 ? 1 : solver.quick_guesses;
    solver.patience = way & 2 ? 1 : solver.patience;
    solver.last_restart = way & 4 ? 0 : solver.last_restart;
    assert_true(vk_solve_table(&solver, cells, &effort, &count, NULL));
    vk_free_table_solver(&solver);
    return count;
}

TEST(every_way_gives_the_same_count) {
    uint64_t seed = 1, kinds_of_count[3] = {0};
    for (unsigned round = 0; round < 120; round++) {
        game *played = new_game(&seed, (game_kind){{round % 2 ? 6 : 4, 2}, 0, false});
        puzzle made = {.count = 0};
        for (size_t wanted = 1 + random_below(&seed, round % 2 ? MOST_RULES / 2 : 4); made.count < wanted;)
            add_rule(&seed, played, &made);
        uint8_t cells[MOST_CELLS] = {0};
        for (unsigned cell = 0; round % 2 && cell < played->cell_count; cell += 4)
            cells[cell + cell / 6 % 2] = played->solution[cell + cell / 6 % 2];
        validoku_rules *rules = rules_of(played->size, made.rules, made.count);
        uint64_t expected = count_filtered(played, rules, cells);
        for (unsigned way = 0; way < 8 && !validoku_check_numbers(rules, cells, 0, 1, NULL); way++)
            assert_int_equal(count_by(rules, cells, way), expected);
        kinds_of_count[expected < 2 ? expected : 2]++;
        validoku_rules_free(rules);
        free_game(played);
    }
    assert_true(kinds_of_count[0] && kinds_of_count[1] && kinds_of_count[2]);
}

TEST(candidates_are_the_values_that_break_nothing) {
    uint64_t seed = 2;
    for (unsigned round = 0; round < 60; round++) {
        game *played = new_game(&seed, (game_kind){{6, 2}, 0, false});
        puzzle made = {.count = 0};
        while (made.count < MOST_RULES / 2)
            add_rule(&seed, played, &made);
        validoku_rules *rules = rules_of(played->size, made.rules, made.count);
        uint8_t cells[MOST_CELLS];
        for (unsigned cell = 0; cell < played->cell_count; cell++)
            cells[cell] = random_below(&seed, 3) ? 0 : played->solution[cell];
        for (unsigned cell = 0; cell < played->cell_count && !validoku_broken_rules(rules, cells, NULL, NULL);
             cell++) {
            for (uint8_t value = 1, own = cells[cell]; value <= 6; value++, cells[cell] = own) {
                bool can = validoku_can_place(rules, cells, cell / 6, cell % 6, value);
                cells[cell] = value;
                assert_int_equal(can, !validoku_check_numbers(rules, cells, 0, 1, NULL));
            }
        }
        validoku_rules_free(rules);
        free_game(played);
    }
}

TEST(a_rule_that_cannot_be_used_is_named) {
    const uint16_t cells[] = {0, 1, 16};
    const struct {
        validoku_rule rule;
        const char *words;
    } cases[] = {{{"cage", cells, 2, NULL, 0}, "no rule"},
                 {{"renban", cells, 3, NULL, 0}, "off the grid"},
                 {{"antiknight", cells, 2, NULL, 0}, "number of cells"},
                 {{"renban", cells, 2, (unsigned[]){1}, 1}, "too many values"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        validoku_error error;
        validoku_rules_spec spec = {sizeof spec, 4, .extra = &cases[i].rule, .extra_count = 1};
        assert_null(validoku_rules_new(&spec, &error));
        assert_non_null(strstr(error.message, cases[i].words));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_gives_the_same_count),
        cmocka_unit_test(candidates_are_the_values_that_break_nothing),
        cmocka_unit_test(a_rule_that_cannot_be_used_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
