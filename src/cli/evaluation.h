/* The summary of `grade`: the count and share of each status, and the accuracy. */
#ifndef CLI_EVALUATION_H
#define CLI_EVALUATION_H

#include "report.h"

extern const struct wording evaluation_wording;

#endif
