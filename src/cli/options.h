/* What the command line asks for, and the tables of commands and options. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "buffer.h"
#include "options/option.h"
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
    const char *input_format, *require, *by, *against_field,
        *distinct; /* as the library has taken them, or NULL */
    unsigned format, color, emit;
    unsigned threads; /* 0 leaves the choice to the run */
    bool all, summary, quiet, strict, fail_fast, pairs, each, help, version;
    bool grades; /* the command is `grade` */
    bool searches, has_references;
};

/* FILE and ANSWERS */
static inline bool has_two_files(const struct settings *settings) {
    return settings->grades && !settings->each && settings->operand_count == 2;
}

static inline bool lists_boards(const struct settings *settings) {
    return !settings->summary && !settings->quiet;
}

struct command {
    const char *name, *operands, *brief;
};

/* Each ends with a row that has no name. */
extern const struct option *const option_table;
extern const struct command command_table[];

/* Wrong usage ends the program, in each. */
struct settings parse_arguments(int count, char **arguments);
const struct command *find_command(const char *name);
void set_option(const struct settings *settings, const char *name, const char *value);
validoku_report *new_report(const struct settings *settings);

void settings_free(struct settings *settings);

#endif
