/* Grading: the answers are checked as a batch, and then each is compared with its puzzle. */
#include "kernels/kernels.h"

/* So many pairs of 9x9 boards are still in the cache when they are compared. */
enum { PAIRS_A_ROUND = 256 };

static vk_comparer *comparer_of(const vk_kernel *kernel) {
    return kernel->compare ? kernel->compare : vk_compare_cells;
}

static validoku_grade worse_grade(validoku_grade of_cells, validoku_status answer_status) {
    static const validoku_grade grades[] = {[VALIDOKU_VALID] = VALIDOKU_GRADE_CORRECT,
                                            [VALIDOKU_CONFLICT] = VALIDOKU_GRADE_CONFLICT,
                                            [VALIDOKU_MALFORMED] = VALIDOKU_GRADE_UNREADABLE};
    return grades[answer_status] > of_cells ? grades[answer_status] : of_cells;
}

validoku_grade vk_grade_checked(const validoku_rules *rules, const uint8_t *puzzle, const uint8_t *answer,
                                validoku_status answer_status) {
    if (answer_status == VALIDOKU_MALFORMED)
        return VALIDOKU_GRADE_UNREADABLE;
    rules = vk_rules_or_classic(rules);
    vk_comparer *compare = comparer_of(vk_current_kernel());
    return worse_grade(compare(rules->numbers, puzzle, answer, vk_cell_count(rules)), answer_status);
}

/* A 9x9 board lies in two cache lines, or rarely three. */
static void prefetch_board(const uint8_t *board, size_t cell_count) {
#ifdef __GNUC__
    __builtin_prefetch(board, 0, 2);
    __builtin_prefetch(board + cell_count - 1, 0, 2);
#else
    (void)board, (void)cell_count;
#endif
}

static size_t grade_pairs(const validoku_rules *rules, const vk_alphabet *alphabet, const uint8_t *puzzles,
                          size_t puzzle_stride, const uint8_t *answers, size_t answer_stride, size_t count,
                          uint8_t *grades) {
    const vk_kernel *kernel = vk_current_kernel();
    vk_comparer *compare = comparer_of(kernel);
    size_t wrong = 0, cell_count = vk_cell_count(rules);
    uint8_t statuses[PAIRS_A_ROUND] = {0};
    const uint8_t *checked = NULL; /* the last puzzle that was */
    bool is_bad = false;
    for (size_t first = 0; first < count; first += PAIRS_A_ROUND) {
        size_t round = count - first < PAIRS_A_ROUND ? count - first : PAIRS_A_ROUND;
        vk_check_batch(
            &(vk_batch){rules, alphabet, answers + first * answer_stride, answer_stride, round, statuses});
        for (size_t i = first; i < first + round; i++) {
            const uint8_t *puzzle = puzzles + i * puzzle_stride, *answer = answers + i * answer_stride;
            if (i + PAIRS_A_ROUND < count) {
                prefetch_board(puzzle + PAIRS_A_ROUND * puzzle_stride, cell_count);
                prefetch_board(answer + PAIRS_A_ROUND * answer_stride, cell_count);
            }
            validoku_grade grade = worse_grade(compare(alphabet, puzzle, answer, cell_count),
                                               (validoku_status)statuses[i - first]);
            /* A puzzle whose clues all stand in a valid answer is valid itself. */
            if (grade > VALIDOKU_GRADE_INCOMPLETE && puzzle != checked) {
                is_bad = kernel->check_one(rules, alphabet, puzzle) != VALIDOKU_VALID ||
                         !vk_keeps_constraints(rules, alphabet, puzzle);
                checked = puzzle;
            }
            grade = grade > VALIDOKU_GRADE_INCOMPLETE && is_bad ? VALIDOKU_GRADE_BAD_PUZZLE : grade;
            wrong += grade != VALIDOKU_GRADE_CORRECT;
            if (grades)
                grades[i] = (uint8_t)grade;
        }
    }
    return wrong;
}

size_t validoku_grade_text(const validoku_rules *rules, const char *puzzles, size_t puzzle_stride,
                           const char *answers, size_t answer_stride, size_t count, uint8_t *grades) {
    rules = vk_rules_or_classic(rules);
    return grade_pairs(rules, rules->text, (const uint8_t *)puzzles, puzzle_stride, (const uint8_t *)answers,
                       answer_stride, count, grades);
}

size_t validoku_grade_numbers(const validoku_rules *rules, const uint8_t *puzzles, size_t puzzle_stride,
                              const uint8_t *answers, size_t answer_stride, size_t count, uint8_t *grades) {
    rules = vk_rules_or_classic(rules);
    return grade_pairs(rules, rules->numbers, puzzles, puzzle_stride, answers, answer_stride, count, grades);
}
