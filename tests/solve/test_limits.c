/* Known counts, large boards, and the ways in which a search ends early. */
#include "random_boards.h"
#include "rules/rules.h"
#include "solve/witnesses.h"
#include "testing.h"

#include <string.h>

static const uint8_t empty[65 * 65];
static uint8_t witnesses[2 * 64 * 64];

static validoku_rules *rules_of(unsigned size, unsigned flags) {
    validoku_rules_spec spec = {.struct_size = sizeof spec, .size = size, .flags = flags};
    validoku_rules *rules = validoku_rules_new(&spec, NULL);
    assert_non_null(rules);
    return rules;
}

static uint64_t count_of(unsigned size, unsigned flags, const uint8_t *cells, validoku_search search) {
    validoku_rules *rules = rules_of(size, flags);
    uint64_t count;
    search.struct_size = sizeof search;
    assert_true(validoku_count_solutions(rules, cells, 0, 1, &search, &count, witnesses, NULL));
    validoku_rules_free(rules);
    return count;
}

TEST(empty_boards_have_the_known_counts) {
    validoku_search all = {.limit = UINT64_MAX};
    assert_int_equal(count_of(1, 0, empty, all), 1);
    assert_int_equal(count_of(3, VALIDOKU_WITH_DIAGONALS, empty, all), 0);
    assert_int_equal(count_of(4, 0, empty, all), 288);
    assert_int_equal(count_of(4, VALIDOKU_WITH_DIAGONALS, empty, all), 48);
    assert_int_equal(count_of(4, VALIDOKU_NO_BOXES, empty, all), 576);
    assert_int_equal(count_of(5, 0, empty, all), 161280);
}

TEST(empty_boards_reach_a_large_limit) {
    for (unsigned side = 3; side <= 6; side++)
        assert_int_equal(count_of(side * side, 0, empty, (validoku_search){.limit = 1000}), 1000);
}

TEST(nearly_empty_large_boards_take_few_steps) {
    static uint8_t cells[64 * 64];
    uint64_t seed = 1;
    for (unsigned side = 5; side <= 8; side++) {
        random_solution(&seed, (board_shape){side * side, side}, cells);
        for (size_t cell = 0; cell < sizeof cells; cell++)
            cells[cell] = random_below(&seed, 20) ? 0 : cells[cell];
        assert_int_equal(count_of(side * side, 0, cells, (validoku_search){.budget = 30000}), 2);
    }
}

TEST(the_largest_board_is_completed) {
    static uint8_t solution[64 * 64], cells[64 * 64];
    uint64_t seed = 1;
    random_solution(&seed, (board_shape){64, 8}, solution);
    /* Each of the upper rows has one blank, and then each column has. */
    memcpy(cells, solution, sizeof cells);
    memset(cells + sizeof cells - 64, 0, 64);
    for (size_t row = 0; row < 32; row++)
        cells[row * 65] = 0;
    assert_int_equal(count_of(64, 0, cells, (validoku_search){0}), 1);
    assert_memory_equal(witnesses, solution, sizeof solution);
}

/* This board outlasts the plain search's patience, and then any test. */
static uint64_t count_hard_board(validoku_search search) {
    return count_of(25, VALIDOKU_WITH_DIAGONALS | VALIDOKU_WITH_WINDOWS | VALIDOKU_WITH_GROUPS, empty,
                    search);
}

static bool count_down(void *calls_left) {
    return --*(int *)calls_left == 0;
}

TEST(the_budget_ends_a_hard_search_at_the_same_point) {
    int left[2] = {-1, -1};
    for (size_t run = 0; run < 2; run++)
        assert_true(
            count_hard_board((validoku_search){
                .limit = UINT64_MAX, .budget = 3000, .should_stop = count_down, .context = left + run}) ==
            VALIDOKU_UNDECIDED);
    assert_int_equal(left[0], left[1]);
}

TEST(a_stop_ends_a_hard_search_and_is_the_last_question) {
    for (int calls = 1; calls <= 1024; calls *= 4) {
        int left = calls;
        validoku_search search = {
            .limit = UINT64_MAX, .budget = UINT64_MAX, .should_stop = count_down, .context = &left};
        assert_true(count_hard_board(search) == VALIDOKU_UNDECIDED);
        assert_int_equal(left, 0);
    }
}

TEST(a_stop_leaves_the_rest_of_a_batch_undecided) {
    static uint64_t counts[5000];
    for (size_t kernel = 0; validoku_kernel_at(kernel); kernel++) {
        assert_true(validoku_use_kernel(validoku_kernel_at(kernel), NULL));
        int left = 3;
        validoku_search search = {sizeof search, UINT64_MAX, UINT64_MAX, count_down, &left};
        memset(counts, 0, sizeof counts);
        assert_true(validoku_count_solutions(NULL, empty, 0, COUNT_OF(counts), &search, counts, NULL, NULL));
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            assert_true(counts[i] == VALIDOKU_UNDECIDED);
    }
}

TEST(what_cannot_be_searched_is_refused) {
    validoku_rules *rules = rules_of(65, 0);
    validoku_error error;
    uint64_t count;
    assert_false(validoku_count_solutions(rules, empty, 0, 1, NULL, &count, NULL, &error));
    assert_string_equal(error.message, "a search takes a side of up to 64, not 65");
    assert_false(validoku_explain(rules, empty, NULL, witnesses, &count, NULL));
    validoku_rules_free(rules);

    struct {
        validoku_search known;
        uint64_t later;
    } grown = {{0}, 0};
    assert_false(validoku_count_solutions(NULL, empty, 0, 1, &grown.known, &count, NULL, NULL));
    grown.known.struct_size = sizeof grown;
    assert_true(validoku_count_solutions(NULL, empty, 0, 1, &grown.known, &count, NULL, NULL));
    grown.later = 1;
    assert_false(validoku_count_solutions(NULL, empty, 0, 1, &grown.known, &count, NULL, NULL));
}

TEST(a_wrong_witness_is_an_error) {
    uint8_t boards[3][81] = {{1}, {1, 1}, {1}}, pairs[3][2][81];
    uint64_t counts[3];
    vk_classic_job job = {.boards = (uint8_t *)boards,
                          .stride = 81,
                          .count = 3,
                          .counts = counts,
                          .witnesses = (uint8_t *)pairs};
    for (size_t fault = 0; fault < 8; fault++) {
        assert_true(validoku_count_solutions(NULL, job.boards, 81, 3, NULL, counts, job.witnesses, NULL));
        assert_true(vk_check_witnesses(&vk_classic_rules, &job, NULL));
        size_t board = fault / 4 * 2;
        if (fault % 4 == 0)
            pairs[board][0][80] = 0;
        else if (fault % 4 == 1)
            pairs[board][1][80] = pairs[board][1][79];
        else if (fault % 4 == 2)
            memcpy(pairs[board][1], pairs[board][0], 81);
        else
            boards[board][0] = boards[board][0] % 9 + 1;
        assert_false(vk_check_witnesses(&vk_classic_rules, &job, NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_boards_have_the_known_counts),
        cmocka_unit_test(empty_boards_reach_a_large_limit),
        cmocka_unit_test(nearly_empty_large_boards_take_few_steps),
        cmocka_unit_test(the_largest_board_is_completed),
        cmocka_unit_test(the_budget_ends_a_hard_search_at_the_same_point),
        cmocka_unit_test(a_stop_ends_a_hard_search_and_is_the_last_question),
        cmocka_unit_test(a_stop_leaves_the_rest_of_a_batch_undecided),
        cmocka_unit_test(what_cannot_be_searched_is_refused),
        cmocka_unit_test(a_wrong_witness_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
