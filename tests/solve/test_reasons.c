/* Why a board has no solution: dead ends, and sets of clues that cannot all stand. */
#include "plain.h"
#include "solve/sat.h"
#include "testing.h"

#include <string.h>

static bool has_no_candidate(const game *played, const uint8_t *cells, unsigned cell) {
    for (unsigned value = 1; value <= played->size; value++)
        if (fits(played, cells, cell, value))
            return false;
    return !cells[cell];
}

/* False too if there is no such unit. */
static bool has_no_place(const game *played, const uint8_t *cells, unsigned kind, unsigned number,
                         unsigned value) {
    unsigned members = 0;
    for (unsigned cell = 0; cell < played->cell_count; cell++) {
        unsigned own = played->numbers[kind][cell];
        if (kind == VALIDOKU_DIAGONAL ? number > 2 || !(own & number) : own != number)
            continue;
        if (cells[cell] ? cells[cell] == value : fits(played, cells, cell, value))
            return false;
        members++;
    }
    return members == played->size;
}

static bool has_dead_end(const game *played, const uint8_t *cells) {
    bool found = false;
    for (unsigned i = 0; i < played->cell_count; i++) {
        found |= has_no_candidate(played, cells, i);
        for (unsigned kind = 0; kind < COUNT_OF(played->numbers); kind++)
            found |= has_no_place(played, cells, kind, i / played->size + 1, i % played->size + 1);
    }
    return found;
}

TEST(a_dead_end_is_found_if_there_is_one) {
    uint64_t seed = 1;
    unsigned blanks = 0, values = 0;
    uint8_t cells[MOST_CELLS];
    for (size_t kind = 0; kind < game_kind_count; kind++) {
        game *played = new_game(&seed, game_kinds[kind]);
        for (int round = 0; round < 60; round++) {
            random_search_board(&seed, played, cells);
            if (!is_valid_plainly(played, cells))
                continue;
            validoku_dead_end end;
            bool found = validoku_find_dead_end(played->rules, cells, &end);
            assert_int_equal(found, has_dead_end(played, cells));
            if (!found)
                continue;
            assert_true(end.value ? has_no_place(played, cells, end.unit, end.number, end.value)
                                  : has_no_candidate(played, cells, end.cell));
            ++*(end.value ? &values : &blanks);
        }
        free_game(played);
    }
    assert_true(blanks >= 20 && values >= 20);
}

/* The oracle is too slow to refute a few clues on a wide board, so there the library counts. */
static uint64_t count_to_one(const game *played, const uint8_t *cells) {
    if (played->size <= 5)
        return count_plainly(played, cells, 1);
    uint64_t count;
    uint8_t witnesses[2 * MOST_CELLS];
    validoku_search search = {.struct_size = sizeof search, .limit = 1};
    assert_true(validoku_count_solutions(played->rules, cells, 0, 1, &search, &count, witnesses, NULL));
    assert_in_range(count, 0, 1);
    assert_witnesses(played, cells, count, witnesses);
    return count;
}

static void assert_minimal(const game *played, const uint8_t *cells, uint8_t *clues, uint64_t clue_count) {
    assert_int_equal(count_to_one(played, clues), 0);
    for (unsigned cell = 0; cell < played->cell_count; cell++) {
        if (!clues[cell])
            continue;
        assert_int_equal(clues[cell], cells[cell]);
        clues[cell] = 0;
        assert_int_equal(count_to_one(played, clues), 1);
        clues[cell] = cells[cell];
        clue_count--;
    }
    assert_int_equal(clue_count, 0);
}

TEST(an_explanation_has_no_solution_and_no_spare_clue) {
    uint64_t seed = 2, clue_count, explained = 0, undecided = 0;
    uint8_t cells[MOST_CELLS], clues[MOST_CELLS];
    validoku_error error;
    assert_true(validoku_use_kernel("reference", NULL));
    for (size_t kind = 0; kind < game_kind_count; kind++) {
        /* Without clause learning, a few clues on a wide board can take the whole budget to refute. */
        if (game_kinds[kind].shape.size > (vk_has_sat() ? 9 : 6))
            continue;
        game *played = new_game(&seed, game_kinds[kind]);
        for (unsigned round = 0; round < (played->size <= 6 ? 60 : 12); round++) {
            random_search_board(&seed, played, cells);
            if (!is_valid_plainly(played, cells))
                continue;
            validoku_search search = {.struct_size = sizeof search, .budget = round % 3 ? 0 : 100};
            bool done = validoku_explain(played->rules, cells, &search, clues, &clue_count, &error);
            if (done && search.budget && clue_count == VALIDOKU_UNDECIDED) {
                undecided++;
                continue;
            }
            assert_int_equal(done, !count_plainly(played, cells, 1));
            if (done)
                assert_minimal(played, cells, clues, clue_count);
            else
                assert_int_equal(error.kind, VALIDOKU_ERROR_USAGE);
            explained += done;
        }
        free_game(played);
    }
    assert_true(explained >= 50 && undecided >= 5);
}

TEST(a_conflict_is_explained_by_its_two_clues) {
    uint8_t cells[81] = {[0] = 5, [8] = 5, [40] = 1}, expected[81] = {[0] = 5, [8] = 5}, clues[81];
    uint64_t clue_count;
    assert_true(validoku_explain(NULL, cells, NULL, clues, &clue_count, NULL));
    assert_int_equal(clue_count, 2);
    assert_memory_equal(clues, expected, 81);
}

TEST(a_malformed_board_is_refused_by_its_cell) {
    uint8_t cells[81] = {[11] = 10}, clues[81];
    uint64_t clue_count;
    validoku_error error;
    assert_false(validoku_explain(NULL, cells, NULL, clues, &clue_count, &error));
    assert_non_null(strstr(error.message, "r2c3 holds 10"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dead_end_is_found_if_there_is_one),
        cmocka_unit_test(an_explanation_has_no_solution_and_no_spare_clue),
        cmocka_unit_test(a_conflict_is_explained_by_its_two_clues),
        cmocka_unit_test(a_malformed_board_is_refused_by_its_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
