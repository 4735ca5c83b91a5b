/* validoku check */
#ifndef CLI_CHECK_H
#define CLI_CHECK_H

#include "options.h"

/* Returns the exit code. */
int run_check(const struct settings *settings);

#endif
