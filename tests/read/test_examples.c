/* Inputs that once misled the finder, or could, and those that it refuses. */
#include "outcome.h"
#include "testing.h"

#include <stdio.h>
#include <string.h>

#define LEFT "53..7....6..195....98....6.8...6...34..8"
#define RIGHT "3..17...2...6.6....28....419..5....8..79"
#define LINE LEFT "." RIGHT "\n"
#define TOP "53..7....\n6..195...\n.98....6.\n"
#define MIDDLE "8...6...3\n4..8.3..1\n7...2...6\n"
#define BOTTOM ".6....28.\n...419..5\n....8..79\n"
#define GRID TOP MIDDLE BOTTOM
#define SHORT_GRID TOP "8...6...3\n7...2...6\n" BOTTOM
#define SMALL_LINE "1.3.3..22.4.4..1\n"
#define SMALL_GRID "1.3.\n3..2\n2.4.\n4..1\n"

typedef struct example {
    const char *name, *text;
    const char *verdicts; /* a letter for each board: valid, conflict or malformed */
    size_t skipped;
    const char *words; /* in the first fault */
} example;

static bool is_misread(const example *item, const validoku_options *options) {
    static const char letters[] = {
        [VALIDOKU_VALID] = 'v', [VALIDOKU_CONFLICT] = 'c', [VALIDOKU_MALFORMED] = 'm'};
    outcome result = read_memory(item->text, strlen(item->text), options);
    char verdicts[40] = "";
    const char *fault = result.error.message;
    for (size_t i = 0; i < vk_min(result.boards.count, sizeof verdicts - 1); i++) {
        verdicts[i] = letters[result.boards.items[i].status];
        fault = *fault ? fault : result.boards.items[i].fault;
    }
    bool is_wrong = strcmp(verdicts, item->verdicts) != 0 || result.skipped.count != item->skipped ||
                    (item->words ? !strstr(fault, item->words) : result.error.kind != 0);
    if (is_wrong)
        print_error("%s: '%s', %zu skipped, %s\n", item->name, verdicts, result.skipped.count, fault);
    outcome_free(&result);
    return is_wrong;
}

static void assert_examples(const example *items, size_t count, const validoku_options *options) {
    size_t misread = 0;
    for (size_t i = 0; i < count; i++)
        misread += is_misread(&items[i], options);
    assert_int_equal(misread, 0);
}

TEST(what_public_files_hold) {
    static const example items[] = {
        {"a damaged board just below a grid", GRID "Solution: " LEFT RIGHT "\n", "vm", 0, "80 cells"},
        {"a comment in a list", "b = [ # easy\n1,0,3,0, 3,0,0,2,\n2,0,4,0, 4,0,0,4]\n", "c", 0, NULL},
        {"a second board cut very short",
         LEFT "." RIGHT " " LINE LEFT "." RIGHT " 5346789126\n" LEFT "." RIGHT " " LINE, "vvvmvv", 0,
         "10 cells"},
        {"an id before separated cells",
         "7 1,0,3,0,3,0,0,2,2,0,4,0,4,0,0,1\n8 1,0,3,0,3,0,0,2,2,0,4,0,4,0,0,4\n", "vc", 0, NULL},
        {"spaces for blanks after an id",
         "a " LINE
         "b 53  7    6  195    98    6 8   6   34  8 3  17   2   6 6    28    419  5    8  79\nc " LINE,
         "vmv", 0, "expected 81"},
        {"unknown blanks in a small grid", SMALL_GRID "Two\n1?3?\n3??2\n2?4?\n4??1\n", "vm", 1, "'?'"},
        {"an ellipsis in prose", GRID "\nAnd so on:\n...\nThe end\n", "v", 3, NULL},
        {"a program around a board", "line = '+'.join(['-' * 3])\ngrid = '" LEFT "." RIGHT "'\n", "v", 1,
         NULL},
        {"a spreadsheet's n/a", "1,,3,\n3,n/a,,2\n2,,4,\n4,,,1\n", "m", 0, "'n/a' in r2c2"},
        {"spaces for blanks",
         "id,puzzle,solution\n1,53  7    6  195    98    6 8   6   34  8 3  17   2   6 6    28    419  5    "
         "8  79," LINE,
         "vv", 0, NULL},
        {"a side of 3", "1,2,3\n2,3,1\n3,1,2\n", "", 3, "--size"},
        {"sides that differ in one field",
         "[{\"b\": [[null,2,3,null],\n[3,null,1,\n2],[2,3,null,1],[null,1,2,null]]}, {\"b\": \"" LEFT
         "." RIGHT "\"},"
         "{\"b\": \"" LEFT "." RIGHT "\"}, {\"b\": \"" LEFT "." RIGHT "\"}]",
         "vvvv", 0, NULL},
    };
    assert_examples(items, COUNT_OF(items), NULL);
}

TEST(a_damaged_board_is_no_title) {
    static const example items[] = {
        {"it starts as a header does", LINE "12" LEFT " 3..17...2...6.6....28....419..5....8\n" LINE, "vmv",
         0, "expected 81"},
        {"it is cut after an id", "a " LINE "b " LINE "c 530070000600", "vvm", 0, "expected 81"},
        {"it is the second of a pair", LEFT "." RIGHT " " LINE LEFT "." RIGHT " 53467891267219534", "vvvm", 0,
         "17 cells"},
        {"it is small and has a name", SMALL_LINE "1.3.3..22.4. Golden Nugget\n" SMALL_LINE, "vmv", 0,
         "12 cells"},
        {"its rows have slashes", "1.3./3.2/2.4./4..1\n1.3./3..2/2.4./4..1\n", "mv", 0, "15 cells"},
        {"it is two labelled rows", GRID "\nRow 1: 5 3 0 0 7 0 0 0 0\nRow 2: 6 0 0 1 9 5 0 0 0\n", "vm", 0,
         "2 rows"},
        {"a row looks like a count", SMALL_GRID "\n1030\n3 02\n2040\n4001\n", "vm", 0, "row 2"},
        {"a bracket stands in each of two", LINE LEFT "[" RIGHT "\n" LEFT "]" RIGHT "\n", "vmm", 0,
         "80 cells"},
        {"its blanks are unknown",
         LINE "53xx7xxxx6xx195xxxx98xxxx6x8xxx6xxx34xx8x3xx17xxx2xxx6x6xxxx28xxxx419xx5xxxx8xx79\n" LINE,
         "vmv", 0, "--blank"},
    };
    assert_examples(items, COUNT_OF(items), NULL);
}

TEST(a_stray_is_no_cell) {
    static const example items[] = {
        {"an opening round bracket", "1,.,3,.\n(,.,.,2\n2,.,4,.\n4,.,.,1\n", "m", 0, "row 2"},
        {"a closing square bracket", "1,,3,\n3,,,]\n2,,4,\n4,,,1\n", "m", 0, "r2c4"},
        {"an opening square bracket", "1,,3,\n[,,,2\n2,,4,\n4,,,1\n", "m", 0, "row 2"},
        {"a row's number", SMALL_GRID "\n1 1.3.\n2 ..2\n3 2.4.\n4 4..1\n", "vm", 0, "expected 4"},
        {"a field too many",
         "| 1 |   | 3 |   |\n| 3 | 4 |   | 1 | 2 |\n| 2 |   | 4 |   |\n| 4 |   |   | 1 |\n", "m", 0,
         "row 2 has 5 cells"},
        {"what a cut leaves of a frame",
         "| 1 |   | 3 |   |\n| 3 |   |   | 2 |\n| 2 |   | 4 |   |\n|   |   |  ", "m", 0, "row 4"},
    };
    assert_examples(items, COUNT_OF(items), NULL);
}

TEST(rows_stay_in_their_grids) {
    static const example items[] = {
        {"one short and one over", SHORT_GRID "\n" GRID "....8..79\n\n" GRID, "mcv", 0, "rows"},
        {"back to back", GRID SHORT_GRID GRID, "vmv", 0, "8 rows"},
        {"in bands", TOP "\n" MIDDLE "\n\n" TOP "\n" MIDDLE "\n" BOTTOM, "mv", 0, "6 rows"},
        {"a first row that starts by counting", "123 ... ...\n" SHORT_GRID "....8..79\n", "m", 0, "10 rows"},
        {"an empty table",
         "|   |   |   |   |\n|   |   |   |   |\n|   |   |   |   |\n|   |   |   |   |\n\n" SMALL_GRID, "vv",
         .skipped = 0},
        {"a title in place of a row", "Puzzle 100234567\n" SHORT_GRID, "m", 1, "8 rows"},
        {"a border in place of a row", SHORT_GRID "*********\n", "m", 0, "8 rows"},
        {"an empty row like the others", "1*3*\n3**2\n2*4*\n****\n", "v", .skipped = 0},
        {"grids of two sides", GRID "\n" SMALL_GRID "\n" GRID, "vvv", .skipped = 0},
    };
    assert_examples(items, COUNT_OF(items), NULL);
}

TEST(a_title_is_no_board) {
    static const example items[] = {
        {"above lines", "Top 1465\nv1.2.3\n(c) 2005-2024\n" LINE "*****\n" LINE "Total: 123456789", "vv",
         .skipped = 4},
        {"dates", "Sudoku 2024-01-05 12:30:45\n" GRID "12/25/2024 10:30\n" GRID, "vv", .skipped = 2},
        {"numbers", "2024\n" GRID "\n1 of 50\n" GRID "\n3.\n" GRID, "vvv", .skipped = 3},
        {"ids as long as a row", "Puzzle 123456789\n" GRID "Puzzle 123456780\n" GRID, "vv", .skipped = 2},
        {"ratings", "Rating: 1.2/1.2/1.2\n" GRID "Time 12.345678 ms\n\n" GRID, "vv", .skipped = 2},
        {"a digest", "md5 9e107d9d372bb6826bd81d3542a419d6\n" LINE, "v", .skipped = 1},
        {"column numbers", "1 2 3 4\n" SMALL_GRID, "v", .skipped = 0},
    };
    assert_examples(items, COUNT_OF(items), NULL);
}

TEST(a_line_of_another_side_needs_size_any) {
    const char *text = LINE SMALL_LINE LINE;
    assert_examples(&(example){"by default", text, "vmv", 0, "--size any"}, 1, NULL);
    assert_examples(&(example){"any", text, "vvv", .skipped = 0}, 1,
                    &(validoku_options){.reading.any_size = true});
}

TEST(spreadsheet_damage_is_named) {
    static const example items[] = {
        {"rounded", LINE "4.3E+80\n" LINE, "vmv", 0, "spreadsheet"},
        {"rounded in a table", "id,board\n1,4.30021E+78\n2,5.3007E+80\n", "mm", 0, "spreadsheet"},
        {"stripped",
         LINE "4300209005009001070060043006002087190007400050083000600000105003508690042910300\n" LINE, "vmv",
         0, "spreadsheet"},
    };
    assert_examples(items, COUNT_OF(items), NULL);
}

/* The text lasts until the next call. */
static const char *repeated(const char *part, size_t times, const char *end) {
    static char text[2048];
    char *at = text;
    for (size_t i = 0; i < times; i++)
        at = stpcpy(at, part);
    snprintf(at, sizeof text - (size_t)(at - text), "%s", end);
    return text;
}

TEST(refusals_name_the_cause) {
    static const struct {
        const char *part;
        size_t times;
        const char *end, *verdicts, *words;
    } items[] = {
        {"| 5 3 124 | 26 7 2468 | 1489 1249 248 |\n", 9, "", "m", "pencil marks"},
        {"1.3...7..", 81, "\n", "m", "pencil marks"},
        {"53..7.......6..195...\n", 21, "", "m", "samurai"},
        {"0123456789ABCDE0", 16, "\n", "", "--alphabet"},
        {SMALL_LINE, 15, "1.3.3..22.4.4..A\n", "", "--size 4 or --size 16"},
    };
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        const char *text = repeated(items[i].part, items[i].times, items[i].end);
        assert_examples(&(example){items[i].words, text, items[i].verdicts, 0, items[i].words}, 1, NULL);
    }
}

TEST(rows_with_many_values_are_one_large_board) {
    const char *text = repeated("................\n", 15, "123456789ABCDEFG\n");
    assert_examples(&(example){"sparse", text, "v", .skipped = 0}, 1, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_public_files_hold),
        cmocka_unit_test(a_damaged_board_is_no_title),
        cmocka_unit_test(a_stray_is_no_cell),
        cmocka_unit_test(rows_stay_in_their_grids),
        cmocka_unit_test(a_title_is_no_board),
        cmocka_unit_test(a_line_of_another_side_needs_size_any),
        cmocka_unit_test(spreadsheet_damage_is_named),
        cmocka_unit_test(refusals_name_the_cause),
        cmocka_unit_test(rows_with_many_values_are_one_large_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
