/* From the operands as they were typed to the inputs of a run. */
#ifndef CLI_OPERANDS_H
#define CLI_OPERANDS_H

#include "options.h"

/* Puts the files of --against first, and unless `grade` has one file or two, gives an operand to each file of
 * a folder and to each part of a file that has several. Ends the program if `grade` cannot pair its operands,
 * or if it would write to one of its inputs, which could then grow without end. */
void settle_operands(struct settings *settings);

#endif
