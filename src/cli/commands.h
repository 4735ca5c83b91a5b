/* Each command returns its exit code. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "options.h"

int run_check(const struct settings *settings);
int run_grade(const struct settings *settings);

#endif
