/* Writes one-line 9x9 puzzles to standard output, for the benchmarks on files. */
#include "boards.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINE = 82, LINES_A_WRITE = 1024 };

static bool parse_number(const char *text, double most, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && !*end && *number >= 0 && *number <= most;
}

int main(int argc, char **argv) {
    board_maker maker = {.box_height = 3, .box_width = 3};
    double count = 0;
    if (argc != 3 || !parse_number(argv[1], 1e15, &count) ||
        !parse_number(argv[2], 100, &maker.percent_conflicts)) {
        (void)fputs("usage: make_boards COUNT PERCENT_CONFLICTS\n", stderr);
        return 2;
    }
    static char lines[LINES_A_WRITE][LINE];
    for (uint64_t left = (uint64_t)count; left > 0 && !ferror(stdout);) {
        size_t filled = 0;
        for (; filled < LINES_A_WRITE && left > 0; filled++, left--) {
            make_puzzle(&maker, lines[filled], NULL);
            lines[filled][LINE - 1] = '\n';
        }
        (void)fwrite(lines, LINE, filled, stdout);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("make_boards");
        return 2;
    }
    return 0;
}
