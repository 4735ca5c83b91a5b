/* The help and the manual page. */
#include "describe.h"
#include "options.h"

#include <ctype.h>

static const char about[] =
    "A Sudoku board is valid when no row, column or box repeats a value. Valid is not\n"
    "the same as solvable: a valid board may have no solution, or many. To check\n"
    "that too, use --require.\n"
    "\n"
    "A FILE holds boards in any common form, or is a folder of such files. With no\n"
    "FILE, or with -, they are read from standard input; on a terminal you are asked\n"
    "to paste one. The word check may be left out before a FILE.\n"
    "\n"
    "An answer is correct when it is full and valid and keeps every clue. Any\n"
    "solution will do. Each record of FILE is a puzzle and its answer; with ANSWERS,\n"
    "the two files pair up by position.\n";

/* One for each exit code. */
static const char *const exit_meanings[] = {
    "at least one board was read, and every board passed",
    "a board has a conflict or fails what was asked, or an answer is wrong",
    "the check is not whole: a malformed or undecided board, bad input or usage",
};

static const char *const examples[] = {
    "validoku check bank.txt",
    "validoku check --board 12343412214343.1",
    "validoku check --require solvable --all --board 1..4.4....1.2...",
    "validoku check --format jsonl --all bank.txt > report.jsonl",
    "validoku grade --puzzle question --answer reply --by model replies.jsonl",
};

#define COUNT(array) (sizeof(array) / sizeof *(array))

static void put_option_help(struct buffer *out, const struct option *option) {
    enum { BRIEF_COLUMN = 27 };
    if (option->heading)
        put_format(out, "\n%s:\n", option->heading);
    size_t start = out->length;
    if (option->letter)
        put_format(out, "  -%c, ", option->letter);
    else
        put(out, "      ");
    put_format(out, "--%s %s ", option->name, option->value ? option->value : "");
    while (out->length - start < BRIEF_COLUMN)
        put_char(out, ' ');
    if (option->command)
        put_format(out, "%s: ", option->command);
    put_format(out, "%s\n", option->brief);
}

void put_help(struct buffer *out) {
    put(out, "Usage:\n");
    for (const struct command *command = command_table; command->name; command++)
        put_format(out, "  validoku %s [OPTIONS] %-14s  %s\n", command->name, command->operands,
                   command->brief);
    put_format(out, "\n%s", about);
    for (const struct option *option = option_table; option->name; option++)
        put_option_help(out, option);
    put(out, "\nExit codes:\n");
    for (size_t code = 0; code < COUNT(exit_meanings); code++)
        put_format(out, "  %zu  %s\n", code, exit_meanings[code]);
    put(out, "\nExamples:\n");
    for (size_t i = 0; i < COUNT(examples); i++)
        put_format(out, "  %s\n", examples[i]);
    put(out, "\nThe manual has more: man validoku\n");
}

/* ---- The manual ---- */

static const char manual_reports[] =
    "# REPORTS\n\n"
    "The report goes to standard output, in the order of the input. Errors about a file go to standard\n"
    "error. Lines and columns count from 1.\n\n"
    "*text*\n"
    "\tA line for each conflict and each malformed board, as a compiler writes them, and then the counts.\n"
    "\tOn a terminal the first few boards with conflicts are drawn, with the clashing cells in brackets.\n\n"
    "*jsonl*\n"
    "\tAn object for each reported board, with the keys file, line, column, index, ok, status (valid,\n"
    "\tconflict or malformed), size, cells, blanks, conflicts and broken. A board that failed also has\n"
    "\tmessage, code and option.\n\n"
    "*csv*\n"
    "\tThe same facts in flat columns, under a header.\n\n"
    "# SOLUTIONS\n\n"
    "After a search, a board has the keys solutions (null if it is undecided), witnesses (its first one or\n"
    "two solutions), differences (the cells where those differ) and dead_end (a cell with no candidate, or\n"
    "a value with no place in a unit), and with *--explain* also impossible_clues. Its status still tells\n"
    "only whether it is valid. Ctrl-C stops a search, and leaves the report so far whole.\n\n"
    "# GRADES\n\n"
    "*grade* reports on the answer, adds the key changed_clues, and gives each pair the first status that\n"
    "holds: bad_puzzle (malformed, or with a conflict), unreadable (no board of the puzzle's size),\n"
    "changed_clue, conflict, incomplete or correct. The summary has the count and share of each, and the\n"
    "accuracy, which leaves out bad puzzles. With *--solution*, mismatch takes the place of conflict.\n"
    "*--mistakes* adds the keys mistakes, progress, blank_accuracy, cell_accuracy and conflict_count.\n"
    "Answers in a list add pass_at to the summary.\n\n"
    "# ENVIRONMENT\n\n"
    "*VALIDOKU_KERNEL*\n"
    "\tForces a checker: reference, onepass, portable, avx2, avx512 or neon. All give the same verdicts.\n"
    "\tOne that this processor cannot run is an error.\n\n"
    "*NO_COLOR*\n"
    "\tIf set and not empty, turns colour off, unless *--color always* is given.\n\n";

/* Prose from the tables, kept from being read as scdoc's markup. */
static void put_prose(struct buffer *out, const char *text) {
    for (; *text; text++) {
        if (strchr("*_\\", *text))
            put_char(out, '\\');
        put_char(out, *text);
    }
}

static void put_indented_sentence(struct buffer *out, const char *brief) {
    put_format(out, "\t%c", toupper((unsigned char)*brief));
    put_prose(out, brief + 1);
    put(out, ".\n");
}

static void put_option_manual(struct buffer *out, const struct option *option) {
    if (option->heading)
        put_format(out, "## %s\n\n", option->heading);
    if (option->letter)
        put_format(out, "*-%c*, ", option->letter);
    put_format(out, "*--%s*", option->name);
    if (option->value)
        put_format(out, " _%s_", option->value);
    put_char(out, '\n');
    put_indented_sentence(out, option->brief);
    if (option->command)
        put_format(out, "\tOnly for *%s*.\n", option->command);
    if (option->detail) {
        put_char(out, '\t');
        put_prose(out, option->detail);
        put_char(out, '\n');
    }
    put_char(out, '\n');
}

static void put_markdown(struct buffer *out, const char *text) {
    for (; *text; text++) {
        if (strchr("*_|<", *text))
            put_char(out, '\\');
        put_char(out, *text);
    }
}

void put_option_table(struct buffer *out) {
    put(out, "| Option | Meaning |\n|---|---|\n");
    for (const struct option *option = option_table; option->name; option++) {
        put(out, "| ");
        if (option->letter)
            put_format(out, "`-%c`, ", option->letter);
        put_format(out, "`--%s%s", option->name, option->value ? " " : "");
        for (const char *at = option->value; at && *at; at++)
            put_format(out, "%s%c", *at == '|' ? "\\" : "", *at);
        put(out, "` | ");
        if (option->command)
            put_format(out, "`%s`: ", option->command);
        put_markdown(out, option->brief);
        put(out, " |\n");
    }
}

void put_manual(struct buffer *out) {
    put(out, "validoku(1) \"validoku " VALIDOKU_VERSION "\"\n\n"
             "# NAME\n\nvalidoku - a linter for Sudoku boards\n\n"
             "# SYNOPSIS\n\n");
    for (const struct command *command = command_table; command->name; command++) {
        put_format(out, "*validoku %s* [OPTIONS] %s\n", command->name, command->operands);
        put_indented_sentence(out, command->brief);
        put_char(out, '\n');
    }
    put(out, "# DESCRIPTION\n\n");
    put_prose(out, about);
    put(out, "\n# OPTIONS\n\n");
    for (const struct option *option = option_table; option->name; option++)
        put_option_manual(out, option);
    put(out, manual_reports);
    put(out, "# EXIT STATUS\n\n");
    for (size_t code = 0; code < COUNT(exit_meanings); code++) {
        put_format(out, "*%zu*\n", code);
        put_indented_sentence(out, exit_meanings[code]);
        put_char(out, '\n');
    }
    put(out, "2 wins over 1.\n\n# EXAMPLES\n\n```\n");
    for (size_t i = 0; i < COUNT(examples); i++)
        put_format(out, "%s\n", examples[i]);
    put(out, "```\n");
}
