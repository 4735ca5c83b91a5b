/* Threads share the rules and the search, and each gets what one thread alone would. */
#include "random_boards.h"
#include "testing.h"
#include "validoku/solve.h"

#include <pthread.h>

enum { THREADS = 3, BOARDS = 6, MOST_CELLS = 25 * 25 };

typedef struct task {
    const validoku_rules *rules;
    const uint8_t *boards;
    uint64_t counts[BOARDS];
    bool done;
    uint8_t witnesses[BOARDS * 2 * MOST_CELLS];
} task;

static void *run_task(void *context) {
    static const validoku_search search = {.struct_size = sizeof search, .budget = 1500};
    task *own = context;
    own->done = validoku_count_solutions(own->rules, own->boards, MOST_CELLS, BOARDS, &search, own->counts,
                                         own->witnesses, NULL);
    return NULL;
}

/* Half-filled 25x25 boards are hard enough to reach CaDiCaL. */
TEST(threads_agree) {
    static uint8_t boards[BOARDS * MOST_CELLS];
    static task tasks[THREADS + 1];
    uint64_t seed = 1;
    for (unsigned side = 3; side <= 5; side += 2) {
        validoku_rules_spec spec = {.struct_size = sizeof spec, .size = side * side};
        validoku_rules *rules = validoku_rules_new(&spec, NULL);
        for (size_t i = 0; i < BOARDS; i++)
            random_solution(&seed, (board_shape){spec.size, side}, boards + i * MOST_CELLS);
        for (size_t i = 0; i < sizeof boards; i++)
            boards[i] = random_below(&seed, 100) < 45 ? boards[i] : 0;
        for (size_t i = 0; i <= THREADS; i++)
            tasks[i] = (task){.rules = rules, .boards = boards};

        pthread_t threads[THREADS];
        for (size_t i = 0; i < THREADS; i++)
            assert_int_equal(pthread_create(threads + i, NULL, run_task, tasks + i), 0);
        for (size_t i = 0; i < THREADS; i++)
            assert_int_equal(pthread_join(threads[i], NULL), 0);
        const task *alone = tasks + THREADS;
        run_task(tasks + THREADS);
        for (size_t i = 0; i < THREADS; i++) {
            assert_true(tasks[i].done);
            assert_memory_equal(tasks[i].counts, alone->counts, sizeof alone->counts);
            assert_memory_equal(tasks[i].witnesses, alone->witnesses, sizeof alone->witnesses);
        }
        validoku_rules_free(rules);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
