/* validoku_count_solutions against the oracle, on every kernel, and so on both solvers. */
#include "plain.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

enum { LARGE_LIMIT = 300, CLASSIC_BOARDS = 600, OTHER_BOARDS = 60 };

/* Boards lie an odd stride apart, and the last one ends its allocation. */
typedef struct sample {
    game *played;
    size_t count, stride;
    uint8_t *boards;
    uint64_t expected[CLASSIC_BOARDS];
} sample;

typedef struct results {
    uint64_t counts[CLASSIC_BOARDS];
    uint8_t witnesses[CLASSIC_BOARDS * 2 * 81];
} results;

static sample new_sample(uint64_t *seed, game_kind kind, size_t count) {
    sample made = {.played = new_game(seed, kind), .count = count};
    made.stride = made.played->cell_count + 2;
    made.boards = malloc(count * made.stride - 2);
    for (size_t i = 0; i < count; i++) {
        /* The classic boards come from many solutions. */
        if (count == CLASSIC_BOARDS)
            random_solution(seed, kind.shape, made.played->solution);
        random_search_board(seed, made.played, made.boards + i * made.stride);
        made.expected[i] = count_plainly(made.played, made.boards + i * made.stride, LARGE_LIMIT);
    }
    return made;
}

static void free_sample(sample *boards) {
    free_game(boards->played);
    free(boards->boards);
}

/* Searches in batches of `length`. Returns how many boards are undecided; all the others are right. */
static size_t search_sample(const sample *boards, uint64_t limit, uint64_t budget, size_t length,
                            results *found) {
    validoku_search search = {.struct_size = sizeof search, .limit = limit, .budget = budget};
    size_t pair = 2 * (size_t)boards->played->cell_count, undecided = 0;
    memset(found, 0xEE, sizeof *found);
    for (size_t i = 0; i < boards->count; i += length)
        assert_true(validoku_count_solutions(boards->played->rules, boards->boards + i * boards->stride,
                                             boards->stride,
                                             length < boards->count - i ? length : boards->count - i, &search,
                                             found->counts + i, found->witnesses + i * pair, NULL));
    for (size_t i = 0; i < boards->count; i++) {
        uint64_t count = found->counts[i];
        if (count == VALIDOKU_UNDECIDED) {
            undecided++;
            count = 0;
        } else {
            assert_int_equal(count, boards->expected[i] < limit ? boards->expected[i] : limit);
            assert_witnesses(boards->played, boards->boards + i * boards->stride, count,
                             found->witnesses + i * pair);
        }
        /* What the count does not promise is left out of comparisons. */
        if (count < 2)
            memset(found->witnesses + i * pair + count * pair / 2, 0, pair - count * pair / 2);
    }
    return undecided;
}

static const uint64_t limits[] = {1, 2, 3, LARGE_LIMIT};
static sample classic;
static results first, second;

static int make_classic_sample(__attribute__((unused)) void **state) {
    uint64_t seed = 1;
    classic = new_sample(&seed, game_kinds[0], CLASSIC_BOARDS);
    return 0;
}

static int free_classic_sample(__attribute__((unused)) void **state) {
    free_sample(&classic);
    return 0;
}

static bool use_kernel_at(size_t index) {
    const char *name = validoku_kernel_at(index);
    assert_true(!name || validoku_use_kernel(name, NULL));
    return name != NULL;
}

TEST(sample_has_every_outcome) {
    size_t dead = 0, unique = 0, several = 0, many = 0;
    for (size_t i = 0; i < classic.count; i++) {
        uint64_t count = classic.expected[i];
        dead += count == 0 && is_valid_plainly(classic.played, classic.boards + i * classic.stride);
        unique += count == 1;
        several += count > 2 && count < LARGE_LIMIT;
        many += count == LARGE_LIMIT;
    }
    assert_true(dead >= 20 && unique >= 20 && several >= 20 && many >= 20);
}

TEST(classic_counts_are_right_on_every_kernel) {
    for (size_t kernel = 0; use_kernel_at(kernel); kernel++)
        for (size_t i = 0; i < COUNT_OF(limits); i++)
            assert_int_equal(search_sample(&classic, limits[i], 0, classic.count, &first), 0);
}

TEST(results_do_not_depend_on_the_batch) {
    static const size_t lengths[] = {1, 2, 3, 7, 8, 9, 16, 17, 31, 33, 64, 257};
    for (size_t kernel = 0; use_kernel_at(kernel); kernel++)
        for (uint64_t budget = 0; budget <= 5; budget += 5) {
            search_sample(&classic, 2, budget, classic.count, &first);
            for (size_t i = 0; i < COUNT_OF(lengths); i++) {
                search_sample(&classic, 2, budget, lengths[i], &second);
                assert_true(!memcmp(&first, &second, sizeof first));
            }
        }
}

TEST(a_small_budget_gives_the_right_count_or_none) {
    for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
        size_t before = classic.count;
        for (uint64_t budget = 1; budget <= 64; budget *= 4) {
            size_t undecided = search_sample(&classic, LARGE_LIMIT, budget, 100, &first);
            assert_in_range(undecided, 1, before - 1);
            before = undecided;
        }
    }
}

TEST(other_rules_count_right) {
    uint64_t seed = 2;
    for (size_t kind = 1; kind < game_kind_count; kind++) {
        sample boards = new_sample(&seed, game_kinds[kind], OTHER_BOARDS);
        for (size_t i = 0; i < COUNT_OF(limits); i++)
            assert_int_equal(search_sample(&boards, limits[i], 0, boards.count, &first), 0);
        search_sample(&boards, 2, 3, boards.count, &first);
        search_sample(&boards, 2, 3, 1, &second);
        assert_true(!memcmp(&first, &second, sizeof first));
        free_sample(&boards);
    }
}

TEST(a_long_batch_counts_right_with_witnesses_and_without) {
    enum { COUNT = 8 * CLASSIC_BOARDS };
    static uint8_t boards[COUNT][81], witnesses[COUNT][2 * 81];
    static uint64_t counts[COUNT], bare_counts[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        memcpy(boards[i], classic.boards + i % classic.count * classic.stride, 81);
    for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
        assert_true(validoku_count_solutions(NULL, (uint8_t *)boards, 81, COUNT, NULL, counts,
                                             (uint8_t *)witnesses, NULL));
        assert_true(
            validoku_count_solutions(NULL, (uint8_t *)boards, 81, COUNT, NULL, bare_counts, NULL, NULL));
        assert_memory_equal(counts, bare_counts, sizeof counts);
        for (size_t i = 0; i < COUNT; i++) {
            uint64_t expected = classic.expected[i % classic.count];
            assert_int_equal(counts[i], expected < 2 ? expected : 2);
            assert_witnesses(classic.played, boards[i], counts[i], witnesses[i]);
        }
    }
}

/* Taking away every clue that is spare leaves the puzzles that need the most guessing. */
TEST(minimal_puzzles_are_unique_and_have_no_clue_to_spare) {
    uint64_t seed = 3, count;
    uint8_t cells[81], witnesses[2 * 81];
    for (int round = 0; round < 12; round++) {
        random_solution(&seed, game_kinds[0].shape, cells);
        for (unsigned i = 0, cell = random_below(&seed, 81); i < 81; i++, cell = (cell + 31) % 81) {
            uint8_t clue = cells[cell];
            cells[cell] = 0;
            uint64_t expected = count_plainly(classic.played, cells, 2);
            for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
                assert_true(validoku_count_solutions(NULL, cells, 81, 1, NULL, &count, witnesses, NULL));
                assert_int_equal(count, expected);
                assert_witnesses(classic.played, cells, count, witnesses);
            }
            cells[cell] = expected == 1 ? 0 : clue;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sample_has_every_outcome),
        cmocka_unit_test(classic_counts_are_right_on_every_kernel),
        cmocka_unit_test(results_do_not_depend_on_the_batch),
        cmocka_unit_test(a_small_budget_gives_the_right_count_or_none),
        cmocka_unit_test(other_rules_count_right),
        cmocka_unit_test(a_long_batch_counts_right_with_witnesses_and_without),
        cmocka_unit_test(minimal_puzzles_are_unique_and_have_no_clue_to_spare),
    };
    return cmocka_run_group_tests(tests, make_classic_sample, free_classic_sample);
}
