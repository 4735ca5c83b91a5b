/* Threads share rules and boards, from the first call on and while the kernel changes. */
#include "harness.h"

#include <pthread.h>
#include <stdlib.h>

enum { THREADS = 4, BOARDS = 100, ROUNDS = 30 };

typedef struct shared_work {
    const validoku_rules *rules;
    const uint8_t *boards, *verdicts;
    pthread_barrier_t start;
} shared_work;

/* cmocka's assertions are for one thread, so the others count what they find wrong. */
typedef struct worker {
    pthread_t thread;
    shared_work *work;
    size_t wrong;
} worker;

static size_t check_round(const shared_work *work, size_t round) {
    uint8_t statuses[BOARDS], cells[81], values[9];
    validoku_check_text(work->rules, (const char *)work->boards, 81, BOARDS, statuses);
    size_t wrong = memcmp(statuses, work->verdicts, BOARDS) != 0;
    wrong += validoku_is_valid((const char *)work->boards + 81 * round) !=
             (work->verdicts[round] == VALIDOKU_VALID);
    wrong += validoku_text_to_numbers(work->rules, EXAMPLE, cells) != 81;
    wrong += validoku_candidates(work->rules, cells, 0, 2, values) != 3;
    cells[80] = 5;
    return wrong + (validoku_conflicts(work->rules, cells, NULL, NULL) != 2);
}

static void *run_worker(void *argument) {
    worker *self = argument;
    pthread_barrier_wait(&self->work->start);
    for (size_t round = 0, next = 0; round < ROUNDS; round++) {
        self->wrong += check_round(self->work, round);
        next = validoku_kernel_at(next + 1) ? next + 1 : 0;
        self->wrong += !validoku_use_kernel(validoku_kernel_at(next), NULL);
    }
    return NULL;
}

TEST(threads_get_the_same_verdicts) {
    board_form form = {CLASSIC, "123456789", ".0"};
    uint8_t boards[BOARDS * 81];
    uint64_t seed = 1;
    write_random_boards(&seed, form, boards, 81, BOARDS);
    validoku_rules *rules = rules_of(form);
    uint8_t *verdicts = verdicts_of(form, boards, 81, BOARDS);
    shared_work work = {.rules = rules, .boards = boards, .verdicts = verdicts};
    assert_int_equal(pthread_barrier_init(&work.start, NULL, THREADS), 0);

    worker workers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        workers[i] = (worker){.work = &work};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, run_worker, &workers[i]), 0);
    }
    size_t wrong = 0;
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(workers[i].thread, NULL), 0);
        wrong += workers[i].wrong;
    }
    assert_int_equal(wrong, 0);
    pthread_barrier_destroy(&work.start);
    free(verdicts);
    validoku_rules_free(rules);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_get_the_same_verdicts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
