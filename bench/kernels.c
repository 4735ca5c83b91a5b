/* Times the kernels on boards in memory. Each figure is the best of several runs. */
#include "kernels/kernels.h"
#include "boards.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    CLASSIC_BOARDS = 2000000, /* 164 MB, beyond the caches */
    FEW_BOARDS = 100000,      /* still too many for a branch predictor to learn */
    CACHED_BYTES = 256 << 10, /* as much as the command reads at a time */
    LINE = 82,
    CACHED_BOARDS = CACHED_BYTES / LINE,
    RUNS = 5
};

typedef struct bank {
    validoku_rules *rules;
    char *text;
    uint8_t *statuses;
    uint8_t *conflicts; /* 1 for each board that was made with one */
    size_t stride;
    size_t batch; /* the most boards in one call */
} bank;

/* Does its work on the first `count` boards, and returns something that depends on all of it. */
typedef size_t job(const bank *boards, size_t count);

static volatile size_t sink;

static _Noreturn void stop(const char *cause) {
    (void)fprintf(stderr, "kernels: %s\n", cause);
    exit(2);
}

static bank make_bank(unsigned size, const char *blanks, size_t stride, size_t count,
                      double percent_conflicts) {
    validoku_rules_spec spec = {.struct_size = sizeof spec, .size = size, .blanks = blanks};
    bank boards = {
        validoku_rules_new(&spec, NULL), malloc(count * stride), malloc(count), malloc(count), stride, count};
    if (!boards.rules || !boards.text || !boards.statuses || !boards.conflicts)
        stop("out of memory");
    board_maker maker = {.percent_conflicts = percent_conflicts};
    validoku_rules_box(boards.rules, &maker.box_height, &maker.box_width);
    memset(boards.text, '\n', count * stride);
    for (size_t i = 0; i < count; i++)
        boards.conflicts[i] = (uint8_t)make_puzzle(&maker, boards.text + i * stride, NULL);
    return boards;
}

static void free_bank(bank *boards) {
    validoku_rules_free(boards->rules);
    free(boards->text);
    free(boards->statuses);
    free(boards->conflicts);
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Nanoseconds a board. Short jobs run more often, until they have had a tenth of a second. */
static double time_job(job *work, const bank *boards, size_t count) {
    double best = INFINITY, began = nanoseconds();
    for (int run = 0; run < RUNS || nanoseconds() - began < 1e8; run++) {
        double start = nanoseconds();
        sink = work(boards, count);
        double took = nanoseconds() - start;
        best = took < best ? took : best;
    }
    return best / (double)count;
}

static size_t check_boards(const bank *boards, size_t count) {
    size_t failed = 0;
    for (size_t first = 0; first < count; first += boards->batch)
        failed += validoku_check_text(boards->rules, boards->text + first * boards->stride, boards->stride,
                                      count - first < boards->batch ? count - first : boards->batch,
                                      boards->statuses + first);
    return failed;
}

/* libc's search for a byte that is not there reads as fast as this machine can. */
static size_t read_bytes(const bank *boards, size_t count) {
    return memchr(boards->text, 0, count * boards->stride) != NULL;
}

static size_t check_singly(const bank *boards, size_t count) {
    size_t valid = 0;
    for (size_t i = 0; i < count; i++)
        valid += validoku_is_valid(boards->text + i * boards->stride);
    return valid;
}

static size_t convert(const bank *boards, size_t count) {
    size_t sum = 0;
    uint8_t cells[81];
    for (size_t i = 0; i < count; i++)
        sum += validoku_text_to_numbers(NULL, boards->text + i * boards->stride, cells);
    return sum;
}

static void count_cells(const validoku_conflict *conflict, void *sum) {
    *(size_t *)sum += conflict->cell_count;
}

static size_t explain(const bank *boards, size_t count) {
    size_t sum = 0;
    uint8_t cells[81];
    for (size_t i = 0; i < count; i++) {
        validoku_text_to_numbers(NULL, boards->text + i * boards->stride, cells);
        validoku_conflicts(NULL, cells, count_cells, &sum);
    }
    return sum;
}

static size_t make_rules(const bank *boards, size_t count) {
    validoku_rules_spec spec = {.struct_size = sizeof spec, .size = validoku_rules_size(boards->rules)};
    size_t made = 0;
    for (size_t i = 0; i < count; i++) {
        validoku_rules *rules = validoku_rules_new(&spec, NULL);
        made += rules != NULL;
        validoku_rules_free(rules);
    }
    return made;
}

static double time_kernel(const char *kernel, const bank *boards, size_t count) {
    validoku_error error;
    if (!validoku_use_kernel(kernel, &error))
        stop(error.message);
    memset(boards->statuses, VALIDOKU_MALFORMED, count);
    double time = time_job(check_boards, boards, count);
    if (memcmp(boards->statuses, boards->conflicts, count) != 0)
        stop("a kernel gave a wrong verdict");
    return time;
}

static void print_target(double ratio, int target) {
    if (target)
        printf("  %2dx %s", target, ratio >= target ? "met" : "MISSED");
    putchar('\n');
}

static int target_of(const char *kernel) {
    static const struct {
        const char *kernel;
        int target;
    } targets[] = {{"portable", 4}, {"avx2", 12}, {"avx512", 30}};
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
        if (strcmp(kernel, targets[i].kernel) == 0)
            return targets[i].target;
    return 0;
}

static void print_classic(void) {
    bank boards = make_bank(9, NULL, LINE, CLASSIC_BOARDS, 1);
    double onepass = time_kernel("onepass", &boards, FEW_BOARDS);
    double reading = time_job(read_bytes, &boards, CLASSIC_BOARDS);
    printf("9x9 boards, 1%% with a conflict; ns a board\n");
    printf("%-10s %9s %9s %14s %15s  target\n", "kernel", "in cache", "in memory", "time / reading",
           "speed / onepass");
    printf("%-10s %9.1f %9.1f\n", "(reading)", time_job(read_bytes, &boards, CACHED_BOARDS), reading);
    for (size_t i = 0; validoku_kernel_at(i); i++) {
        const char *kernel = validoku_kernel_at(i);
        /* Memory does not hold back the textbook checkers, which would take seconds on the whole bank. */
        bool is_onepass = strcmp(kernel, "onepass") == 0, is_reference = strcmp(kernel, "reference") == 0;
        double time =
            is_onepass ? onepass : time_kernel(kernel, &boards, is_reference ? FEW_BOARDS : CLASSIC_BOARDS);
        printf("%-10s %9.1f %9.1f %13.2fx %14.1fx", kernel, time_kernel(kernel, &boards, CACHED_BOARDS), time,
               time / reading, onepass / time);
        print_target(onepass / time, target_of(kernel));
    }
    free_bank(&boards);
}

static void print_general(const char *kernel) {
    static const unsigned sizes[] = {4, 6, 16, 25};
    printf("\nOther sides; ns a board\n%-10s %9s %9s %9s %20s  target\n", "side", "reference", "portable",
           kernel, "speed / reference");
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        bank boards = make_bank(sizes[i], NULL, sizes[i] * sizes[i] + 1, FEW_BOARDS, 1);
        double reference = time_kernel("reference", &boards, FEW_BOARDS);
        double portable = time_kernel("portable", &boards, FEW_BOARDS);
        double time = time_kernel(kernel, &boards, FEW_BOARDS);
        printf("%-10u %9.1f %9.1f %9.1f %19.1fx", sizes[i], reference, portable, time, reference / time);
        print_target(reference / time, 5);
        free_bank(&boards);
    }
}

static void print_layouts(const char *kernel) {
    static const struct {
        const char *blanks;
        size_t stride, batch;
    } layouts[] = {{".0", LINE, CACHED_BOARDS},
                   {".0_*-", LINE, CACHED_BOARDS},
                   {".0 x", LINE, CACHED_BOARDS},
                   {".0", 164, CACHED_BYTES / 164},
                   {".0", 200, CACHED_BYTES / 200},
                   {".0", LINE, 100},
                   {".0", LINE, 40},
                   {".0", LINE, 16},
                   {".0", LINE, 4}};
    printf("\nOther 9x9 batches in cache, on %s; ns a board\n%-10s %9s %14s %9s\n", kernel, "blanks",
           "stride", "boards a call", "time");
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        size_t count = CACHED_BYTES / layouts[i].stride;
        bank boards = make_bank(9, layouts[i].blanks, layouts[i].stride, count, 1);
        boards.batch = layouts[i].batch;
        printf("%-10s %9zu %14zu %9.1f\n", layouts[i].blanks, boards.stride, boards.batch,
               time_kernel(kernel, &boards, count));
        free_bank(&boards);
    }
}

static void print_single_calls(void) {
    bank boards = make_bank(9, NULL, LINE, FEW_BOARDS, 100);
    printf("\nOne 9x9 board with a conflict at a time, on %s; ns a board\n", validoku_kernel());
    printf("%-42s %6.1f\n", "validoku_is_valid", time_job(check_singly, &boards, FEW_BOARDS));
    printf("%-42s %6.1f\n", "validoku_text_to_numbers", time_job(convert, &boards, FEW_BOARDS));
    printf("%-42s %6.1f\n", "the same, in cache", time_job(convert, &boards, CACHED_BOARDS));
    printf("%-42s %6.1f\n", "the same, and then validoku_conflicts", time_job(explain, &boards, FEW_BOARDS));
    printf("%-42s %6.1f\n", "validoku_rules_new and _free", time_job(make_rules, &boards, 1000));
    free_bank(&boards);
}

/* A line of these banks is a puzzle, and then its solution. */
static size_t grade_boards(const bank *boards, size_t count) {
    return validoku_grade_text(NULL, boards->text, boards->stride, boards->text + LINE, boards->stride, count,
                               boards->statuses);
}

static size_t grade_checked(const bank *boards, size_t count) {
    size_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *puzzle = (const uint8_t *)boards->text + i * boards->stride;
        sum += vk_grade_checked(NULL, puzzle, puzzle + LINE, VALIDOKU_VALID);
    }
    return sum;
}

static void print_grading(void) {
    enum { PAIRS = CLASSIC_BOARDS / 2, CACHED_PAIRS = CACHED_BOARDS / 2 };
    bank pairs = make_bank(9, NULL, (size_t)2 * LINE, PAIRS, 0),
         numbers = make_bank(9, NULL, (size_t)2 * LINE, CACHED_PAIRS, 0);
    board_maker maker = {.box_height = 3, .box_width = 3, .percent_conflicts = 1};
    size_t wrong = 0;
    for (char *line = pairs.text; line < pairs.text + PAIRS * pairs.stride; line += pairs.stride)
        wrong += make_puzzle(&maker, line, line + LINE);
    for (size_t at = 0; at < CACHED_PAIRS * numbers.stride; at += LINE)
        validoku_text_to_numbers(NULL, pairs.text + at, (uint8_t *)numbers.text + at);
    double reading = time_job(read_bytes, &pairs, PAIRS);
    printf("\nGrading 9x9 pairs, 1%% not correct; ns a pair\n%-10s %9s %9s %14s %17s\n", "kernel", "in cache",
           "in memory", "time / reading", "vk_grade_checked");
    /* The first two kernels are the textbook checkers. */
    for (size_t i = 2; validoku_kernel_at(i); i++) {
        validoku_use_kernel(validoku_kernel_at(i), NULL);
        double time = time_job(grade_boards, &pairs, PAIRS);
        if (sink != wrong)
            stop("a kernel gave a wrong grade");
        printf("%-10s %9.1f %9.1f %13.2fx %17.1f\n", validoku_kernel(),
               time_job(grade_boards, &pairs, CACHED_PAIRS), time, time / reading,
               time_job(grade_checked, &numbers, CACHED_PAIRS));
    }
    free_bank(&pairs);
    free_bank(&numbers);
}

int main(void) {
    const char *kernel = validoku_kernel();
    print_classic();
    print_general(kernel);
    print_layouts(kernel);
    print_single_calls();
    print_grading();
    return 0;
}
