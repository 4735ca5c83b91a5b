/* Times each call of the C library that works on boards, with the classic rules and with a variant. */
#include "boards.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <validoku.h>

enum { BOARDS = 2048, CELLS = 81, LINE = CELLS + 1, RUNS = 5 };

typedef struct sample {
    validoku_rules *rules;
    validoku_options *options;
    char puzzle_texts[BOARDS][LINE], solution_texts[BOARDS][LINE];
    uint8_t puzzles[BOARDS][CELLS], solutions[BOARDS][CELLS];
    uint8_t spoilt[BOARDS][CELLS]; /* valid, with no solution */
} sample;

static sample s;
static uint8_t bytes[BOARDS];
static uint16_t places[CELLS];
static uint64_t counts[BOARDS];

/* Makes one call, on `count` boards from this one on. */
typedef size_t job(size_t i, size_t count);

#define JOB(name, call)                                                                                      \
    static size_t name(size_t i, size_t count) {                                                             \
        (void)count;                                                                                         \
        return call;                                                                                         \
    }

static size_t read_lines(size_t i, size_t count) {
    validoku_reader *reader = validoku_reader_open_memory(s.puzzle_texts[i], count * LINE, s.options, NULL);
    validoku_batch *batch = validoku_batch_new();
    size_t boards = 0;
    while (reader && batch && validoku_reader_next(reader, batch))
        boards += validoku_batch_count(batch);
    validoku_batch_free(batch);
    validoku_reader_close(reader);
    return boards;
}

static size_t check_rows(size_t i, size_t count) {
    char *rows[9];
    for (size_t row = 0; row < 9 * count; row++)
        rows[row] = s.puzzle_texts[i] + 9 * row;
    return validoku_is_valid_rows(rows);
}

JOB(is_valid, validoku_is_valid(s.puzzle_texts[i]))
JOB(check_grid, validoku_is_valid_grid((const char (*)[9])(const void *)s.puzzle_texts[i]))
JOB(check_cells, validoku_is_valid_numbers(s.puzzles[i]))
JOB(check_text, validoku_check_text(s.rules, s.puzzle_texts[i], LINE, count, bytes))
JOB(check_numbers, validoku_check_numbers(s.rules, s.puzzles[i], CELLS, count, bytes))
JOB(grade_text,
    validoku_grade_text(s.rules, s.puzzle_texts[i], LINE, s.solution_texts[i], LINE, count, bytes))
JOB(grade_numbers, validoku_grade_numbers(s.rules, s.puzzles[i], CELLS, s.solutions[i], CELLS, count, bytes))
JOB(count_solutions, validoku_count_solutions(s.rules, s.puzzles[i], CELLS, count, NULL, counts, NULL, NULL))
JOB(to_numbers, validoku_text_to_numbers(s.rules, s.puzzle_texts[i], bytes))
JOB(conflicts, validoku_conflicts(s.rules, s.puzzles[i], NULL, NULL))
JOB(broken_rules, validoku_broken_rules(s.rules, s.puzzles[i], NULL, NULL))
JOB(changed_clues, validoku_changed_clues(s.rules, s.puzzles[i], s.solutions[i], places))
JOB(can_place, validoku_can_place(s.rules, s.puzzles[i], 5, 5, 5))
JOB(candidates, validoku_candidates(s.rules, s.puzzles[i], 5, 5, bytes))
JOB(canonical, validoku_canonical(s.rules, s.puzzles[i], bytes, NULL))
JOB(dead_end, validoku_find_dead_end(s.rules, s.puzzles[i], &(validoku_dead_end){0}))
JOB(explain, validoku_explain(s.rules, s.spoilt[i], NULL, bytes, counts, NULL))
JOB(mistakes, validoku_find_mistakes(s.rules, s.puzzles[i], s.spoilt[i], NULL, places, counts, NULL))

static const struct {
    const char *name;
    job *run;
    bool takes_variants, takes_many;
} calls[] = {
    {"is_valid", is_valid, false, false},         {"is_valid_grid", check_grid, false, false},
    {"is_valid_rows", check_rows, false, false},  {"is_valid_numbers", check_cells, false, false},
    {"check_text", check_text, true, true},       {"check_numbers", check_numbers, true, true},
    {"grade_text", grade_text, true, true},       {"grade_numbers", grade_numbers, true, true},
    {"text_to_numbers", to_numbers, true, false}, {"conflicts", conflicts, true, false},
    {"broken_rules", broken_rules, true, false},  {"changed_clues", changed_clues, true, false},
    {"can_place", can_place, true, false},        {"candidates", candidates, true, false},
    {"canonical", canonical, false, false},       {"count_solutions", count_solutions, true, true},
    {"find_dead_end", dead_end, true, false},     {"explain", explain, true, false},
    {"find_mistakes", mistakes, true, false},     {"a reader and its batches", read_lines, true, true},
};

/* Of a board, in the best run. A slow call gets fewer boards. */
static double nanoseconds(job *run, size_t count) {
    double best = 1e18;
    for (int round = 0; round < RUNS; round++) {
        size_t done = 0;
        double taken = 0;
        struct timespec start, now;
        clock_gettime(CLOCK_MONOTONIC, &start);
        while (done < BOARDS && taken < 2e7) {
            for (size_t end = done + 128; done < end; done += count)
                run(done, count);
            clock_gettime(CLOCK_MONOTONIC, &now);
            taken = (double)(now.tv_sec - start.tv_sec) * 1e9 + (double)(now.tv_nsec - start.tv_nsec);
        }
        best = taken / (double)done < best ? taken / (double)done : best;
    }
    return best;
}

static void spoil(uint8_t *board, const uint8_t *solution) {
    for (unsigned cell = 0; cell < CELLS; cell++)
        for (uint8_t value = 1; value <= 9 && !board[cell]; value++) {
            if (value == solution[cell] ||
                !validoku_can_place(s.rules, board, cell / 9 + 1, cell % 9 + 1, value))
                continue;
            board[cell] = value;
            if (validoku_count_solutions(s.rules, board, 0, 1, NULL, counts, NULL, NULL) && !*counts)
                return;
            board[cell] = 0;
        }
}

/* Under a variant, the solutions are one with its values renamed. */
static void make_sample(bool is_diagonal) {
    board_maker maker = {3, 3, 0, 1};
    uint8_t model[2 * CELLS], empty[CELLS] = {0};
    s.rules = validoku_rules_new(&(validoku_rules_spec){sizeof(validoku_rules_spec), 9,
                                                        .flags = is_diagonal ? VALIDOKU_WITH_DIAGONALS : 0},
                                 NULL);
    s.options = validoku_options_new();
    if (!s.rules || !s.options ||
        (is_diagonal && !validoku_options_set(s.options, "variant", "diagonal", NULL)) ||
        !validoku_count_solutions(s.rules, empty, 0, 1, NULL, counts, model, NULL))
        exit(1);
    for (size_t i = 0; i < BOARDS; i++) {
        char *puzzle = s.puzzle_texts[i], *solution = s.solution_texts[i], names[9];
        make_puzzle(&maker, puzzle, solution);
        memcpy(names, solution, sizeof names);
        for (size_t cell = 0; is_diagonal && cell < CELLS; cell++) {
            solution[cell] = names[model[cell] - 1];
            puzzle[cell] = (char)(puzzle[cell] == '.' ? '.' : solution[cell]);
        }
        puzzle[CELLS] = solution[CELLS] = '\n';
        validoku_text_to_numbers(s.rules, puzzle, s.puzzles[i]);
        validoku_text_to_numbers(s.rules, solution, s.solutions[i]);
        spoil(memcpy(s.spoilt[i], s.puzzles[i], CELLS), s.solutions[i]);
    }
}

/* As a generator or a game does. The lines start with their boards. */
static int count_each_alone(const char *path) {
    FILE *file = fopen(path, "r");
    validoku_rules *rules =
        validoku_rules_new(&(validoku_rules_spec){sizeof(validoku_rules_spec), .size = 9}, NULL);
    char line[512];
    bool is_sound = file && rules;
    while (is_sound && fgets(line, sizeof line, file))
        is_sound = strlen(line) >= CELLS && validoku_text_to_numbers(rules, line, bytes) == CELLS &&
                   validoku_count_solutions(rules, bytes, 0, 1, NULL, counts, NULL, NULL) &&
                   *counts != VALIDOKU_UNDECIDED;
    validoku_rules_free(rules);
    return !file || fclose(file) || !is_sound;
}

/* With a file, it only counts the solutions of its boards, one board a call. */
int main(int count, char **arguments) {
    if (count > 1)
        return count_each_alone(arguments[1]);
    for (int is_diagonal = 0; is_diagonal <= 1; is_diagonal++) {
        make_sample(is_diagonal);
        double plain = nanoseconds(is_valid, 1);
        printf("\nC, %-22s%12s%14s%14s\n", is_diagonal ? "with diagonals" : "classic rules", "one board",
               "x is_valid", "each of many");
        for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
            if (is_diagonal && !calls[i].takes_variants)
                continue;
            double one = nanoseconds(calls[i].run, 1);
            printf("%-25s%9.0f ns%13.1fx", calls[i].name, one, one / plain);
            if (calls[i].takes_many)
                printf("%11.1f ns", nanoseconds(calls[i].run, BOARDS));
            printf("\n");
        }
        validoku_options_free(s.options);
        validoku_rules_free(s.rules);
    }
    return 0;
}
