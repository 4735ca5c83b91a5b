/* Writes 9x9 puzzles with their solutions to standard output, in the forms of public data sets. */
#include "boards.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 9, AREA = 81 };

typedef struct pair {
    uint64_t id;
    char puzzle[AREA], solution[AREA];
} pair;

static void write_csv(const pair *p) {
    (void)printf("%.81s,%.81s\n", p->puzzle, p->solution);
}

static void write_json_line(const pair *p) {
    (void)printf("{\"id\": %" PRIu64 ", \"puzzle\": \"%.81s\", \"solution\": \"%.81s\"}\n", p->id, p->puzzle,
                 p->solution);
}

/* With no spaces, which gives `wc -l` the fewest bytes for each cell. */
static void write_rows(const char *cells) {
    char text[SIDE * (2 * SIDE + 2) + 1], *at = text;
    for (size_t row = 0; row < SIDE; row++) {
        *at++ = row ? ',' : '[';
        for (size_t column = 0; column < SIDE; column++, cells++) {
            *at++ = column ? ',' : '[';
            *at++ = (char)(*cells == '.' ? '0' : *cells);
        }
        *at++ = ']';
    }
    *at = ']';
    (void)fwrite(text, 1, sizeof text, stdout);
}

static void write_json_element(const pair *p) {
    (void)printf("%s{\"id\":%" PRIu64 ",\"puzzle\":", p->id ? "," : "", p->id);
    write_rows(p->puzzle);
    (void)fputs(",\"solution\":", stdout);
    write_rows(p->solution);
    (void)putchar('}');
}

static const struct form {
    const char *name, *start, *end;
    void (*write)(const pair *p);
} forms[] = {
    {"csv", "puzzle,solution\n", "", write_csv},
    {"jsonl", "", "", write_json_line},
    {"json", "[", "]\n", write_json_element},
    {0},
};

int main(int argc, char **argv) {
    const struct form *form = forms;
    while (argc == 3 && form->name && strcmp(form->name, argv[2]) != 0)
        form++;
    if (argc != 3 || !form->name || argv[1][strspn(argv[1], "0123456789")]) {
        (void)fputs("usage: make_pairs COUNT csv|jsonl|json\n", stderr);
        return 2;
    }
    board_maker maker = {.box_height = 3, .box_width = 3};
    uint64_t count = strtoull(argv[1], NULL, 10);
    (void)fputs(form->start, stdout);
    for (pair p = {0}; p.id < count && !ferror(stdout); p.id++) {
        make_puzzle(&maker, p.puzzle, p.solution);
        form->write(&p);
    }
    (void)fputs(form->end, stdout);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("make_pairs");
        return 2;
    }
    return 0;
}
