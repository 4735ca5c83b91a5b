/* Every option. validoku_options_set reads this table, and so do the command's parser, help, manual and
 * completions. scripts/option_types.py makes the packages' types of it. Each side includes it once, with
 * macros that keep its own part of a row:
 *
 *     IN_LIBRARY(type, member)   the value goes to this member of validoku_options
 *     SET_BY(function)           or to this function in judge/set_option.c
 *     IN_COMMAND(kind, member)   the command has a use for it too, or alone
 *     HELP(text)                 only the command shows this
 *
 * The core module of the JavaScript package lacks the options of files and their reports. */
#include "options/option.h"

static const struct option option_rows[] = {
#ifndef VK_IS_CORE
    {.heading = "Input",
     .name = "board",
     .repeats = true,
     .kind = OPTION_BOARD,
     .value = "TEXT",
     .brief = HELP("a board given on the command line"),
     .detail = HELP("May repeat, and may stand among files. For grade, give it twice: the puzzle, and then "
                    "the answer.")},
    {.name = "exclude",
     .repeats = true,
     .kind = OPTION_EXCLUDE,
     .value = "GLOB",
     .brief = HELP("in a folder, leave out what matches"),
     .detail = HELP(
         "May repeat. It is matched with the name of each file and folder, and with its path from the folder "
         "that you gave, in which a * also matches a slash. A FILE that you name is never left out.")},
    {.name = "input-format",
     IN_LIBRARY(TAKES_TEXT, reading.input_format),
     IN_COMMAND(OPTION_SHARED, input_format),
     .value = "FORM",
     .choices = "text csv json xml npy",
     .brief = HELP("read as text, csv, json, xml or npy"),
     .detail = HELP("By default the form is detected by content, whatever the file's name.")},
    {.name = "field",
     IN_LIBRARY(TAKES_FIELDS, reading.fields),
     .repeats = true,
     .value = "NAME",
     .brief = HELP("read only this column or key"),
     .detail = HELP("May repeat. A nested key is a.b, and a column may be given by its number, from 1.")},
    {.name = "value-key",
     SET_BY(set_value_key),
     .value = "NAME",
     .brief = HELP("the key with the value, where cells are objects"),
     .detail = HELP(
         "It is needed only where several could hold it. In XML it is an attribute, an element, or #text.")},
    {.name = "count-from",
     SET_BY(set_count_from),
     .value = "0|1",
     .choices = "0 1",
     .brief = HELP("the first row and column, in a list of clues"),
     .detail = HELP("It is needed only where no clue stands in the first or last row or column.")},
    {.name = "strict",
     IN_LIBRARY(TAKES_FLAG, reading.strict),
     IN_COMMAND(OPTION_FLAG, strict),
     .brief = HELP("make each skipped line an error"),
     .detail =
         HELP("A skipped line is one that is neither a board nor a comment, such as a title. Source code "
              "and other text around boards is then read as a file of boards.")},
#endif

    {.heading = "Pairs",
     .name = "puzzle",
     IN_LIBRARY(TAKES_FIELD, reading.puzzle_field),
     .command = "grade",
     .value = "FIELD",
     .brief = HELP("the column or key of the puzzle"),
     .detail = HELP("A record with exactly two boards needs no option: it is a puzzle and then its answer.")},
    {.name = "answer",
     IN_LIBRARY(TAKES_FIELD, reading.answer_field),
     .command = "grade",
     .value = "FIELD",
     .brief = HELP("the column or key of the answer"),
     .detail = HELP(
         "It may hold a whole reply or a chat, whose last board of the puzzle's size is the answer. It may "
         "lead through a list, as samples.text does, and each element then makes a pair.")},
#ifndef VK_IS_CORE
    {.name = "answer-tag",
     SET_BY(set_answer_tag),
     .command = "grade",
     .value = "NAME",
     .brief = HELP("only the last closed <NAME> element counts"),
     .detail = HELP("A reply with none is unreadable.")},
#endif
    {.name = "answer-offset",
     SET_BY(set_answer_offset),
     .command = "grade",
     .value = "K",
     .brief = HELP("an offset for the answers alone"),
     .detail = HELP("Give -1 for predictions in the classes 0 to 8.")},
    {.name = "solution",
     IN_LIBRARY(TAKES_FIELD, reading.solution_field),
     .command = "grade",
     .value = "FIELD",
     .brief = HELP("compare with this solution, under no rules"),
     .detail = HELP("This grades any variant, such as killer or thermo.")},
    {.name = "mistakes",
     IN_LIBRARY(TAKES_FLAG, mistakes),
     .command = "grade",
     .brief = HELP("find the entries that no solution has"),
     .detail = HELP("No right value is given away. Each pair also gets its progress, blank_accuracy, "
                    "cell_accuracy and conflict_count.")},
#ifndef VK_IS_CORE
    {.name = "join",
     IN_LIBRARY(TAKES_FIELD, reading.join_field),
     .command = "grade",
     .value = "FIELD",
     .brief = HELP("pair FILE and ANSWERS by this field"),
     .detail = HELP("They may be in any order. Several answers to one puzzle are its samples. A puzzle or an "
                    "answer with no partner is an error.")},
    {.name = "samples",
     IN_LIBRARY(TAKES_FIELD, samples),
     .command = "grade",
     .value = "FIELD",
     .brief = HELP("give pass@k, over pairs with one value of it")},
    {.name = "each",
     .command = "grade",
     IN_COMMAND(OPTION_FLAG, each),
     .brief = HELP("every operand is a file of pairs"),
     .detail = HELP("The files of a folder are so without it.")},
    {.name = "pairs",
     .command = "grade",
     IN_COMMAND(OPTION_FLAG, pairs),
     .brief = HELP("puzzles and answers alternate in FILE")},
#endif

    {.heading = "Boards",
     .name = "size",
     SET_BY(set_size),
     .value = "N|any",
     .choices = "4 6 9 12 16 25 any",
     .brief = HELP("the side, 1 to 255 (default: inferred)"),
     .detail =
         HELP("From 4 up, the side is inferred from the head of each file. One-line boards of a file share "
              "one size unless it is any, so a cut line is malformed and never a smaller board.")},
    {.name = "box",
     SET_BY(set_box),
     .value = "RxC|none",
     .choices = "2x3 3x2 2x4 4x2 3x4 4x3 none",
     .brief = HELP("box height by width (default: the squarest shape)"),
     .detail =
         HELP("The default is wider than high: 2x3 for a side of 6, 3x4 for 12, and none for a prime side.")},
    {.name = "alphabet",
     SET_BY(set_alphabet),
     .value = "SYMBOLS",
     .brief = HELP("the symbols for 1 to N, in order"),
     .detail =
         HELP("By default one is chosen for each file: 1-9 then A-Z, or A-Z, or 0-9A-F, in either case, or "
              "numbers.")},
    {.name = "blank",
     SET_BY(set_blank),
     .value = "CHARS",
     .brief = HELP("the marks for a blank (default: . 0 _ * - and more)"),
     .detail = HELP("These replace the default marks.")},
    {.name = "offset",
     SET_BY(set_offset),
     .value = "K",
     .brief = HELP("stored numbers are the value plus K"),
     .detail =
         HELP("With 1, a blank is 1 and nine is 10. A number below K is malformed. Boards that look counted "
              "from 0 are refused until you give -1, for values from 0 to 8, or 0, if 0 is a blank.")},

    {.heading = "Variants",
     .name = "variant",
     SET_BY(add_variant),
     .repeats = true,
     .value = "NAME",
     .choices = VK_VARIANTS,
     .brief = HELP("add a rule, such as diagonal or antiknight"),
     .detail = HELP(
         "May repeat. With diagonal, windoku and disjoint, the two long diagonals, the windows between the "
         "boxes, and the cells at one position in every box are units. With antiknight and antiking, cells "
         "that are that chess move apart differ. With nonconsecutive, neighbours never differ by 1.")},
#ifndef VK_IS_CORE
    {.name = "rules",
     SET_BY(set_rules),
     .kind = OPTION_FILE,
     .value = "FILE",
     .brief = HELP("apply the rules of an f-puzzles file or link"),
     .detail = HELP("Its cages, lines, dots and regions then hold for every board. Its clues do not.")},
    {.name = "ignore-marks",
     IN_LIBRARY(TAKES_FLAG, reading.ignores_marks),
     .brief = HELP("check an f-puzzle though it has drawings"),
     .detail = HELP("Drawings and colours nearly always stand for rules in prose, which are not applied.")},
#endif
    {.name = "regions",
     SET_BY(set_regions),
     .kind = OPTION_FILE,
     .value = "FILE",
     .brief = HELP("a map of jigsaw regions, in place of boxes"),
     .detail = HELP("The map has a label for each cell, the same one within a region.")},
#ifndef VK_IS_CORE
    {.name = "regions-field",
     IN_LIBRARY(TAKES_FIELD, reading.regions_field),
     .value = "NAME",
     .brief = HELP("the column or key with the map of each record")},
    {.name = "ignore-rules",
     IN_LIBRARY(TAKES_FLAG, reading.ignores_rules),
     .brief = HELP("check records with other rules under the plain ones"),
     .detail =
         HELP("Without it, a record with a key or column that states other rules, such as cages or thermos, "
              "is malformed, or a bad puzzle, and prose under a key such as rules gets a warning.")},
#endif

    {.heading = "Solutions",
     .name = "require",
     IN_LIBRARY(TAKES_CHOICE, require),
     IN_COMMAND(OPTION_SHARED, require),
     .value = "WHAT",
     .choices = "solved solvable unique",
     .brief = HELP("be solved, solvable or unique as well"),
     .detail =
         HELP("A solved board has no blank, a solvable one has a solution, and a unique one has exactly one. "
              "In grade it applies to the puzzle. A search takes a side of up to 64.")},
    {.name = "max-solutions",
     IN_LIBRARY(TAKES_COUNT, max_solutions),
     .command = "check",
     .value = "N",
     .brief = HELP("count solutions up to N"),
     .detail = HELP("The default is 1 for solvable and 2 for unique. Without --require, any count passes.")},
    {.name = "explain",
     IN_LIBRARY(TAKES_FLAG, explain),
     .command = "check",
     .brief = HELP("find the clues that leave no solution"),
     .detail = HELP("They cannot all stand, and none of them is spare.")},
    {.name = "budget",
     IN_LIBRARY(TAKES_COUNT, budget),
     .value = "N",
     .brief = HELP("search a board for at most N steps"),
     .detail = HELP("A board that needs more is undecided. No real 9x9 puzzle comes near the default.")},

#ifndef VK_IS_CORE
    {.heading = "Duplicates",
     .name = "distinct",
     IN_LIBRARY(TAKES_CHOICE, distinct),
     .command = "check",
     IN_COMMAND(OPTION_SHARED, distinct),
     .value = "HOW",
     .choices = "exact equivalent",
     .brief = HELP("fail exact or equivalent repeats"),
     .detail = HELP(
         "A valid board fails if an earlier one of the run is the same. Equivalent is the same after "
         "renaming values, reordering bands, stacks and their lines, and transposing; it takes plain boxes "
         "and a side of up to 9. A full board that solves a puzzle of its record, or the board before it, is "
         "a key and is not compared.")},
    {.name = "against",
     IN_LIBRARY(TAKES_FLAG, is_against),
     .command = "check",
     .repeats = true,
     .kind = OPTION_AGAINST,
     .value = "FILE",
     .brief = HELP("fail boards that are in this file too"),
     .detail =
         HELP("May repeat, and may be a folder. Boards are then compared with these alone, which are not "
              "reported, and by default as equivalent.")},
    {.name = "against-field",
     IN_LIBRARY(TAKES_FIELDS, against_fields),
     .command = "check",
     .repeats = true,
     IN_COMMAND(OPTION_SHARED, against_field),
     .value = "NAME",
     .brief = HELP("the column or key to read in those files"),
     .detail = HELP("May repeat. By default it is that of --field.")},

    {.heading = "Report",
     .name = "format",
     SET_BY(set_format),
     IN_COMMAND(OPTION_CHOICE, format),
     .value = "FORM",
     .choices = "text jsonl csv",
     .brief = HELP("report as text (default), jsonl or csv"),
     .detail = HELP("See REPORTS.")},
    {.name = "all",
     IN_LIBRARY(TAKES_FLAG, all),
     IN_COMMAND(OPTION_FLAG, all),
     .brief = HELP("report passing boards too")},
    {.name = "summary",
     IN_LIBRARY(TAKES_FLAG, summary),
     IN_COMMAND(OPTION_FLAG, summary),
     .brief = HELP("print the counts alone")},
    {.name = "keep",
     SET_BY(add_kept),
     .repeats = true,
     .value = "FIELD",
     .brief = HELP("copy a field, such as an id, into the report"),
     .detail = HELP("May repeat.")},
    {.name = "by",
     SET_BY(set_by),
     IN_COMMAND(OPTION_SHARED, by),
     .value = "FIELD",
     .brief = HELP("give the counts for each value of a field"),
     .detail = HELP("In JSON Lines and CSV, this implies --summary.")},
    {.name = "emit",
     IN_COMMAND(OPTION_CHOICE, emit),
     .value = "WHICH",
     .choices = "passed failed",
     .brief = HELP("copy the passed or failed records to standard output"),
     .detail =
         HELP("They are copied byte for byte, under their header, and the report goes to standard error. A "
              "record fails if any of its boards does.")},
    {.name = "quiet",
     .letter = 'q',
     IN_COMMAND(OPTION_FLAG, quiet),
     .brief = HELP("print no report, and answer by the exit code"),
     .detail = HELP("The cause of an exit code of 2 still goes to standard error.")},
    {.name = "color",
     IN_LIBRARY(TAKES_FLAG, color),
     IN_COMMAND(OPTION_CHOICE, color),
     .value = "WHEN",
     .choices = "auto always never",
     .brief = HELP("use colour: auto (default), always or never"),
     .detail = HELP("With auto, text has colour on a terminal, unless NO_COLOR is set.")},

    {.heading = "Running",
     .name = "fail-fast",
     IN_COMMAND(OPTION_FLAG, fail_fast),
     .brief = HELP("stop after the first board or answer that fails")},
    {.name = "threads",
     .kind = OPTION_THREADS,
     .value = "N",
     .brief = HELP("use N threads (default: one per processor, up to 8)"),
     .detail = HELP("The report is the same for every N.")},
    {.name = "help", .letter = 'h', IN_COMMAND(OPTION_FLAG, help), .brief = HELP("print the help")},
    {.name = "version",
     .letter = 'V',
     IN_COMMAND(OPTION_FLAG, version),
     .brief = HELP("print the version and the kernel in use")},
#endif
    {0},

    /* The command offers none of those past the empty row. */
    {.name = "grade", IN_LIBRARY(TAKES_CHOICE, grading), .choices = "records pairs puzzles answers"},
    {.name = "spelling", IN_LIBRARY(TAKES_CHOICE, spelling), .choices = "flags python javascript words"},
#ifndef VK_IS_CORE
    {.name = "name", IN_LIBRARY(TAKES_TEXT, name)},
    {.name = "alone", IN_LIBRARY(TAKES_FLAG, reading.is_alone)},
    {.name = "bank", IN_LIBRARY(TAKES_FLAG, reading.is_bank)},
    {.name = "answers-as-puzzles", IN_LIBRARY(TAKES_FLAG, reading.answers_as_puzzles)},
    {.name = "places", SET_BY(set_places)},
    {.name = "regions-file", SET_BY(set_regions_file)},
    {.name = "rules-file", SET_BY(set_rules_file)},
    {.name = "utf8", IN_LIBRARY(TAKES_FLAG, utf8)},
    {.name = "marked-only", IN_LIBRARY(TAKES_FLAG, marked_only)},
    {.name = "width", IN_LIBRARY(TAKES_COUNT, width)},
#endif
};
