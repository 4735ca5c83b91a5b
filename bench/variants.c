/* variants FILE...
 * For each f-puzzles file, prints its count of solutions up to two, and three times in milliseconds: for
 * making its rules and counting, for all of that from its text, and for grading an answer under its rules. */
#include "rules/rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <validoku.h>

enum { ANSWERS = 4096, MOST_CELLS = 16 * 16 };

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static validoku_rules_spec spec_of(const validoku_rules *rules) {
    validoku_rules_spec spec = {sizeof spec, rules->size, .extra = rules->given,
                                .extra_count = rules->given_count};
    spec.flags = validoku_rules_region(rules, 0) ? 0 : VALIDOKU_NO_BOXES;
    for (const vk_unit *unit = rules->units; unit < rules->units + rules->unit_count; unit++) {
        spec.regions = unit->kind == VALIDOKU_REGION ? rules->box_of : spec.regions;
        spec.flags |= unit->kind == VALIDOKU_GROUP ? VALIDOKU_WITH_GROUPS : 0;
        if (unit->kind == VALIDOKU_DIAGONAL)
            spec.flags |= unit->number == 1 ? VALIDOKU_WITH_FALLING_DIAGONAL : VALIDOKU_WITH_RISING_DIAGONAL;
    }
    return spec;
}

static double time_count(const validoku_board *board, uint64_t *count, uint8_t *witnesses) {
    validoku_rules_spec spec = spec_of(board->rules);
    double start = milliseconds();
    validoku_rules *rules = validoku_rules_new(&spec, NULL);
    if (!rules || !validoku_count_solutions(rules, board->cells, 0, 1, NULL, count, witnesses, NULL))
        exit(1);
    validoku_rules_free(rules);
    return milliseconds() - start;
}

/* A right answer is the slowest, as no rule ends its check early. */
static double time_grading(const validoku_board *board, const uint8_t *solution) {
    static uint8_t answers[ANSWERS * MOST_CELLS];
    size_t area = (size_t)board->size * board->size;
    for (size_t i = 0; i < ANSWERS; i++)
        memcpy(answers + i * area, solution, area);
    double start = milliseconds();
    if (validoku_grade_numbers(board->rules, board->cells, 0, answers, area, ANSWERS, NULL))
        exit(1);
    return (milliseconds() - start) / ANSWERS;
}

static void measure(const char *path, const validoku_options *options, validoku_batch *batch) {
    double counting = 1e9, reading = 1e9, grading = 0;
    uint64_t count = 0;
    for (int run = 0; run < 3 && (!run || counting < 100); run++) {
        double start = milliseconds();
        validoku_reader *reader = validoku_reader_open(path, options, NULL);
        const validoku_board *board =
            reader && validoku_reader_next(reader, batch) && validoku_batch_count(batch)
                ? validoku_batch_board(batch, 0)
                : NULL;
        double read = milliseconds() - start;
        uint8_t witnesses[2 * MOST_CELLS];
        if (!board || !board->cells || board->size * board->size > MOST_CELLS) {
            validoku_reader_close(reader);
            return;
        }
        double counted = time_count(board, &count, witnesses);
        counting = counted < counting ? counted : counting;
        reading = read < reading ? read : reading;
        grading = count && count != VALIDOKU_UNDECIDED ? time_grading(board, witnesses) : 0;
        validoku_reader_close(reader);
    }
    printf("%s\t%lld\t%.4f\t%.4f\t%.6f\n", path, (long long)count, counting, reading + counting, grading);
}

int main(int count, char **arguments) {
    validoku_options *options = validoku_options_new();
    validoku_batch *batch = validoku_batch_new();
    if (!options || !batch || !validoku_options_set(options, "field", "grid", NULL) ||
        !validoku_options_set(options, "ignore-marks", "true", NULL))
        return 1;
    for (int i = 1; i < count; i++)
        measure(arguments[i], options, batch);
    validoku_batch_free(batch);
    validoku_options_free(options);
    return 0;
}
