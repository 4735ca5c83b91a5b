/* A row of the table of options, which the library and the command share. */
#ifndef VK_OPTIONS_OPTION_H
#define VK_OPTIONS_OPTION_H

#include "validoku/read.h"

#include <string.h>

#define VK_VARIANTS "diagonal windoku disjoint antiknight antiking nonconsecutive"

/* What the library makes of a value. */
enum option_type {
    TAKES_NOTHING, /* the option is the command's alone */
    TAKES_FLAG,    /* a bool, from "true" or "false" */
    TAKES_COUNT,   /* a uint64_t from 1 */
    TAKES_CHOICE,  /* an enum, in which the first choice is 1 */
    TAKES_TEXT,    /* a string, which is one of the choices if there are any */
    TAKES_FIELD,   /* a string that is not empty */
    TAKES_FIELDS,  /* one more of them, in a vk_names */
    TAKES_OTHER,   /* whatever `set` does */
};

/* What the command does with it. */
enum option_kind {
    OPTION_LIBRARY, /* goes to the library by name, and a flag as "true" */
    OPTION_SHARED,  /* the same, and sets a string */
    OPTION_FLAG,    /* sets a bool */
    OPTION_CHOICE,  /* sets an unsigned to the position of the choice */
    OPTION_THREADS, /* sets `threads` */
    OPTION_BOARD,   /* adds an operand */
    OPTION_AGAINST, /* and so does this */
    OPTION_EXCLUDE, /* adds to `excluded` */
    OPTION_FILE,    /* the library reads the file, and an error names it */
};

struct option {
    const char *name;
    const char *command; /* the only one that takes it, or NULL */
    const char *value;   /* what the help calls its value; NULL for a flag */
    const char *choices; /* words to complete, parted by spaces */
    const char *heading; /* on the first option of each group */
    const char *brief, *detail;
    char letter;
    bool repeats;

    enum option_type type;
    enum option_kind kind;
    size_t member, setting; /* offsets in validoku_options, and in the command's settings */
    bool (*set)(validoku_options *options, const char *value, validoku_error *error);
};

/* The position of the value among the choices, from 1; or 0. */
static inline unsigned vk_find_choice(const char *choices, const char *value) {
    for (unsigned position = 1; *choices; position++) {
        size_t length = strcspn(choices, " ");
        if (strlen(value) == length && strncmp(value, choices, length) == 0)
            return position;
        choices += length + (choices[length] == ' ');
    }
    return 0;
}

#endif
