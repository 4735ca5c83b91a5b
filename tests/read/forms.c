#include "forms.h"

#include "testing.h"

#include <stdlib.h>
#include <string.h>

#define RULE "+-------+-------+-------+\n"

const form forms[] = {
    {"lines", LINES, SYMBOLS, "", "", "", .after = "\n"},
    {"lines with zeros and CRLF", LINES, SYMBOLS, "", "", "", "\r\n", .blank = "0", .largest = 12},
    {"lines under a title", LINES, SYMBOLS, "", "", "  ", "\n", .head = "Hard puzzles, set 2\n# by hand\n\n"},
    {"lines under a count", LINES, SYMBOLS, "", "", "", "\n", .head = "5\n"},
    {"lines with an id and a rating", LINES, SYMBOLS, "", "", "00af3c@e9b ", .after = "  7.2\n"},
    {"lines with a name", LINES, SYMBOLS, "", "", "", .after = " Golden Nugget @\n"},
    {"lines with a comment", LINES, SYMBOLS, "", "", "", .after = " # ED=11.9/1.2/1.2\n"},
    {"numbered lines", LINES, SYMBOLS, "", "", "@. ", .after = "\n"},
    {"labelled lines", LINES, SYMBOLS, "", "", "Puzzle @: ", .after = "\n"},
    {"lines of two boards", LINES, SYMBOLS, "", "", "", "\n", .second = " "},
    {"lines of two boards and an id", LINES, SYMBOLS, "", "", "@:", "\n", .second = ":"},
    {"lines of rows", LINES, SYMBOLS, "", "/", "", .after = "\n"},
    {"lines of spaced numbers", LINES, NUMBERS, " ", " ", "", .after = "\n"},
    {"lines of numbers with commas", LINES, NUMBERS, ",", ",", "", .after = "\n"},

    {"packed grids", GRIDS, SYMBOLS, "", "\n", "", "\n", .between = "\n"},
    {"spaced grids", GRIDS, SYMBOLS, " ", "\n", "", "\n", .between = "\n"},
    {"grids of numbers", GRIDS, PADDED_NUMBERS, " ", "\r\n", "", "\r\n", .between = "\r\n"},
    {"grids with commas", GRIDS, NUMBERS, ",", "\n", "", "\n", .between = "\n"},
    {"grids with tabs", GRIDS, NUMBERS, "\t", "\n", "", "\n", .between = "\n"},
    {"grids in bands", GRIDS, SYMBOLS, " ", "\n", "", "\n", "  ", "\n\n", .between = "\n\n"},
    {"titled grids", GRIDS, SYMBOLS, "", "\n", "Grid 0@\n", .after = "\n"},
    {"numbered grids", GRIDS, NUMBERS, " ", "\n", "@\n", .after = "\n"},
    {"packed rows with numbers", GRIDS, SYMBOLS, "", "\n", "", "\n", .open = "% ", .between = "\n"},
    {"rows with labels", GRIDS, NUMBERS, " ", "\n", "", "\n", .open = "Row %: ", .between = "\n"},
    {"SadMan grids", GRIDS, SYMBOLS, "", "\n", "#AAnon\n[Puzzle]\n", .after = "\n"},
    {"Simple Sudoku grids", GRIDS, SYMBOLS, "", "\n", "", "\n", "|", "\n-----------\n", .between = "\n"},
    {"qqwing grids", GRIDS, SYMBOLS, " ", "\n", "", "\n\n", " | ", "\n-------|-------|-------\n",
     .open = " "},
    {"framed grids", GRIDS, PADDED_NUMBERS, " ", "\n", RULE, "\n" RULE, " | ", "\n" RULE, "| ", " |",
     .blank = "."},
    {"drawn grids", GRIDS, SYMBOLS, " │ ", "\n╟───┼───╢\n", "╔═══╤═══╗\n", "\n╚═══╧═══╝\n", " ║ ",
     "\n╠═══╪═══╣\n", "║ ", .close = " ║"},
    {"Markdown grids", GRIDS, NUMBERS, " | ", "\n", "Puzzle @\n\n", "\n\n", .open = "| ", " |", .blank = " "},
    {"full-width grids", GRIDS, FULL_WIDTH, "", "\n", "", "\n", .between = "\n", .blank = "０", .largest = 9},
    {"packed grids back to back", TOUCHING_GRIDS, SYMBOLS, "", "\n", "", .after = "\n"},
    {"spaced grids back to back", TOUCHING_GRIDS, NUMBERS, " ", "\n", "", .after = "\n"},
    {"Python rows", GRIDS, NUMBERS, ", ", ",\n", "board@ = [\n", "\n]\n", .open = "    [", .close = "]"},
    {"Java rows", GRIDS, SYMBOLS, ",", ",\n", "char[][] board = {\n", "\n};\n", .open = "  {", "}",
     .quote = "'"},
    {"a coding site's literals", LINES, SYMBOLS, ",", ",", "board = [", "]\n", .open = "[", "]",
     .quote = "\""},
    {"printed NumPy arrays", GRIDS, PADDED_NUMBERS, " ", "\n ", "[", "]\n", .open = "[", .close = "]"},

    {"CSV", TABLE, SYMBOLS, "", "", "", "\n", .head = "quizzes,solutions\n", .second = ","},
    {"CSV with no header", TABLE, SYMBOLS, "", "", "@,", .after = ",2.5\n"},
    {"CSV from pandas", TABLE, SYMBOLS, "", "", "@,\"", "\",easy\r\n", .head = ",puzzle,level\r\n"},
    {"CSV with semicolons", TABLE, SYMBOLS, "", "", "@;", ";1,5\n", .head = "My bank\nid;board;rating\n"},
    {"TSV", TABLE, SYMBOLS, "", "", "p@\t", "\n", .head = "id\tpuzzle\tanswer\n", .second = "\t"},
    {"CSV of lists", TABLE, NUMBERS, ", ", ", ", "@,\"[", "]\"\n", .head = "id,board\n"},
    {"CSV of grids", TABLE, NUMBERS, " ", "\n", "@,\"", "\"\n", .head = "id,board\n"},
    {"CSV with a column per cell", TABLE, NUMBERS, ",", ",", "", "\n", .head = "^\n"},

    {"JSON strings", DOCUMENT, SYMBOLS, "", "", "\"", "\"", .head = "[", ",\n", .tail = "]\n"},
    {"JSON row strings", DOCUMENT, SYMBOLS, "", ", ", "{\"rows\": [", "]}", .open = "\"", "\"", "[", ",\n",
     .tail = "]"},
    {"JSON flat arrays", DOCUMENT, NUMBERS, ",", ",", "{\"id\":@,\"cells\":[", "]}", .head = "{\"all\":[",
     ",", .tail = "]}"},
    {"JSON nested arrays", DOCUMENT, NUMBERS, ", ", ",\n  ", " [", "]", .open = "[", "]", "[\n", ",\n",
     .tail = "\n]\n"},
    {"JSON Lines", DOCUMENT, SYMBOLS, "", "", "{\"id\": @, \"puzzle\": \"", "\"}\n",
     .second = "\", \"solution\": \""},
    {"JSON Lines of grids", DOCUMENT, NUMBERS, " ", "\\n", "{\"a\": {\"b\": \"", .after = "\"}}\n"},
    {"JSON Lines of nested strings", DOCUMENT, SYMBOLS, ",", ",", "{\"board\":[", "]}\n", .open = "[", "]",
     .quote = "\""},
    {"Python dictionaries", DOCUMENT, NUMBERS, ", ", ", ", "{'board': [", "]}\n", .open = "(", ")",
     .blank = "None"},
    {"OpenSudoku XML", DOCUMENT, SYMBOLS, "", "", "  <game data=\"", "\"/>\n",
     .head = "<?xml version=\"1.0\"?>\n<opensudoku>\n  <name>Easy</name>\n", .tail = "</opensudoku>\n"},
    {"npy", ARRAY, BYTES, "", "", "", .after = ""},
};

const size_t form_count = COUNT_OF(forms);

const form *form_named(const char *name) {
    for (size_t i = 0; i < form_count; i++)
        if (strcmp(forms[i].name, name) == 0)
            return &forms[i];
    abort();
}
