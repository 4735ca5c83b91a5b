/* The hand-over to CaDiCaL or the local search, forced on small boards by taking the search's patience away.
 */
#include "plain.h"
#include "solve/sat.h"
#include "solve/table.h"
#include "testing.h"

static vk_effort effort_of(const validoku_rules *rules, uint64_t limit, uint64_t budget) {
    vk_effort effort;
    validoku_search search = {.struct_size = sizeof search, .limit = limit, .budget = budget};
    assert_true(vk_start_effort(&effort, rules, &search, NULL));
    return effort;
}

/* Returns the steps taken. */
static uint64_t search(const validoku_rules *rules, const uint8_t *cells, vk_effort effort, uint64_t patience,
                       uint64_t *count, uint8_t *witnesses) {
    vk_table_solver solver;
    assert_true(vk_init_table_solver(&solver, rules));
    solver.patience = patience;
    assert_true(vk_solve_table(&solver, cells, &effort, count, witnesses));
    vk_free_table_solver(&solver);
    return effort.search.budget - effort.steps_left;
}

TEST(counts_are_right_however_soon_it_is_asked) {
    uint64_t seed = 1, count, changed = 0;
    uint8_t cells[MOST_CELLS], witnesses[2 * MOST_CELLS];
    for (size_t kind = 0; kind < game_kind_count; kind++) {
        game *played = new_game(&seed, game_kinds[kind]);
        for (unsigned round = 0; round < 100; round++) {
            random_search_board(&seed, played, cells);
            if (!is_valid_plainly(played, cells))
                continue;
            uint64_t limit = round % 4 < 2 ? 1U + round % 2U : 500;
            uint64_t expected = count_plainly(played, cells, limit);
            vk_effort effort = effort_of(played->rules, limit, 0);
            uint64_t unaided = search(played->rules, cells, effort, UINT64_MAX, &count, NULL);
            for (uint64_t patience = 1; patience <= 2; patience++) {
                uint64_t steps = search(played->rules, cells, effort, patience, &count, witnesses);
                assert_int_equal(count, expected);
                assert_witnesses(played, cells, count, witnesses);
                changed += steps != unaided;
                search(played->rules, cells, effort_of(played->rules, limit, 1 + steps / 2), patience, &count,
                       NULL);
                assert_true(count == expected || count == VALIDOKU_UNDECIDED);
            }
        }
        free_game(played);
    }
    assert_true(changed >= 100);
}

/* Asks about one candidate of each open cell, held and denied. */
static void assert_answers(const game *played, uint8_t *cells, const vk_candidates *candidates) {
    vk_effort effort = effort_of(played->rules, 1, 0);
    vk_sat *sat = vk_new_sat(candidates, &effort);
    uint8_t solution[MOST_CELLS];
    for (unsigned cell = 0; cell < played->cell_count; cell++) {
        if (!vk_has_several(candidates->values[cell]))
            continue;
        vk_candidate asked = {(uint16_t)cell, (uint8_t)vk_lowest_bit(candidates->values[cell])};
        bool holds = cell % 2, expected = false;
        for (uint8_t value = 1; value <= played->size && !expected; value++) {
            cells[cell] = value;
            expected = (value == asked.value + 1) == holds && count_plainly(played, cells, 1);
        }
        cells[cell] = 0;
        vk_assume(sat, asked, holds);
        assert_int_equal(vk_ask_sat(sat, solution), expected ? VK_SOLUTION : VK_NO_SOLUTION);
        assert_witnesses(played, cells, expected, solution);
        assert_true(!expected || (solution[cell] == asked.value + 1) == holds);
    }
    vk_free_sat(sat);
}

TEST(answers_follow_the_assumptions) {
    if (!vk_has_sat())
        skip();
    uint64_t seed = 2;
    uint8_t cells[MOST_CELLS];
    for (size_t kind = 0; kind < game_kind_count; kind++) {
        game *played = new_game(&seed, game_kinds[kind]);
        vk_candidates candidates;
        assert_true(vk_init_candidates(&candidates, played->rules));
        for (int round = 0; round < 8; round++) {
            random_search_board(&seed, played, cells);
            if (is_valid_plainly(played, cells) && vk_load_clues(&candidates, cells))
                assert_answers(played, cells, &candidates);
        }
        vk_free_candidates(&candidates);
        free_game(played);
    }
}

/* Long lists of candidates have an encoding of their own. It must allow each one, and no two. */
TEST(a_long_list_allows_just_one) {
    if (!vk_has_sat())
        skip();
    enum { SIZE = 18 };
    uint8_t empty[SIZE * SIZE] = {0}, solution[SIZE * SIZE], grade;
    validoku_rules *rules = validoku_rules_new(
        &(validoku_rules_spec){.struct_size = sizeof(validoku_rules_spec), .size = SIZE}, NULL);
    vk_effort effort = effort_of(rules, 1, 0);
    vk_candidates candidates;
    assert_true(vk_init_candidates(&candidates, rules) && vk_load_clues(&candidates, empty));
    vk_sat *sat = vk_new_sat(&candidates, &effort);
    for (uint8_t value = 0; value < (uint8_t)SIZE; value++)
        for (uint8_t other = 0; other <= value; other++) {
            vk_assume(sat, (vk_candidate){0, value}, true);
            vk_assume(sat, (vk_candidate){0, other}, true);
            assert_int_equal(vk_ask_sat(sat, solution), other == value ? VK_SOLUTION : VK_NO_SOLUTION);
            if (other == value)
                assert_true(solution[0] == value + 1 &&
                            !validoku_grade_numbers(rules, empty, 0, solution, 0, 1, &grade));
        }
    vk_free_sat(sat);
    vk_free_candidates(&candidates);
    validoku_rules_free(rules);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_right_however_soon_it_is_asked),
        cmocka_unit_test(answers_follow_the_assumptions),
        cmocka_unit_test(a_long_list_allows_just_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
