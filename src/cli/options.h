/* The tables of commands and options, which feed the parser, the help, the manual and the completions. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "buffer.h"
#include <validoku_command.h>

/* A FILE, where "-" is standard input, or the text of a --board. */
struct operand {
    const char *text;
    bool is_board;
    bool is_reference; /* --against names it */
    bool was_found;    /* in a folder */
    bool is_empty_folder;
    char *own_text; /* the same as `text`, if that is to be freed */
};

/* In the order of their options' choices. */
enum { FORMAT_TEXT, FORMAT_JSONL, FORMAT_CSV };
enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };
enum { EMIT_PASSED, EMIT_FAILED, EMIT_NOTHING };

enum { MAX_OPTIONS = 64 };

struct settings {
    bool given[MAX_OPTIONS]; /* for each row of the option table */
    const char *command;     /* as typed, or NULL */
    struct operand *operands;
    size_t operand_count;
    struct buffer excluded;                  /* globs, each with its NUL */
    const validoku_other_files *other_files; /* or NULL */
    validoku_options *options;
    const char *input_format, *require, *max_solutions, *by, *solution, *against_field,
        *distinct; /* as the library has taken them, or NULL */
    unsigned format, color, emit;
    unsigned threads; /* 0 leaves the choice to the run */
    bool all, summary, quiet, strict, fail_fast, pairs, mistakes, help, version;
    bool grades; /* the command is `grade` */
    bool searches, has_references;
};

static inline bool lists_boards(const struct settings *settings) {
    return !settings->summary && !settings->quiet;
}

enum option_kind {
    OPTION_FLAG,    /* sets a bool */
    OPTION_CHOICE,  /* sets an unsigned to the position of the choice */
    OPTION_THREADS, /* sets `threads` */
    OPTION_BOARD,   /* adds an operand */
    OPTION_AGAINST, /* and so does this */
    OPTION_EXCLUDE, /* adds to `excluded` */
    OPTION_LIBRARY, /* goes to the library by name, and a flag as "true" */
    OPTION_SHARED,  /* the same, and sets a string */
    OPTION_REGIONS, /* the library reads the file, and an error names it */
};

struct option {
    const char *name;
    const char *command; /* the only one that takes it, or NULL */
    char letter;
    bool repeats;
    enum option_kind kind;
    size_t member;       /* the offset of what it sets in struct settings */
    const char *value;   /* what the help calls its value; NULL for a flag */
    const char *choices; /* words to complete, parted by spaces; the only ones allowed for OPTION_CHOICE */
    const char *heading; /* on the first option of each group */
    const char *brief, *detail;
};

struct command {
    const char *name, *operands, *brief;
};

/* Each ends with a row that has no name. */
extern const struct option option_table[];
extern const struct command command_table[];

/* Wrong usage ends the program, in each. */
struct settings parse_arguments(int count, char **arguments);
const struct command *find_command(const char *name);
void set_option(const struct settings *settings, const char *name, const char *value);
validoku_report *new_report(const struct settings *settings);

void settings_free(struct settings *settings);

#endif
