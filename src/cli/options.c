#include "options.h"

#define IN_LIBRARY(what, name) .type = (what)
#define SET_BY(function) .type = TAKES_OTHER
#define IN_COMMAND(what, name) .kind = (what), .setting = offsetof(struct settings, name)
#define HELP(text) text
#include "options/table.h"

const struct option *const option_table = option_rows;
_Static_assert(sizeof option_rows / sizeof *option_rows <= MAX_OPTIONS, "settings have room for each");

const struct command command_table[] = {
    {"check", "[FILE...]", "say whether boards obey the rules"},
    {"grade", "FILE [ANSWERS]", "say whether answers solve puzzles"},
    {0},
};
