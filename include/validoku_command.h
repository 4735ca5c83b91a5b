/* The whole command, for a program that carries it, as the Python package does. It is no part of the library,
 * and is not installed: link the CMake target `validoku_command_objects`. */
#ifndef VALIDOKU_COMMAND_H
#define VALIDOKU_COMMAND_H

#include <validoku.h>

typedef void validoku_part_taker(void *context, const char *path);

/* For forms that the library cannot read by itself. */
typedef struct validoku_other_files {
    /* Gives the path of each input in a file, such as a workbook's sheets; or else the file's own. */
    void (*list_parts)(const char *path, const validoku_options *options, validoku_part_taker *take,
                       void *context);
    /* Returns NULL, and leaves the error's kind 0, for a file of any other form. */
    validoku_reader *(*open)(const char *path, validoku_options *options, validoku_error *error);
} validoku_other_files;

/* Takes main's arguments, and returns the exit code, having closed standard output. Wrong usage, a failed
 * write and Ctrl-C end the process instead. `other_files` may be NULL. */
int validoku_run_command(int count, char **arguments, const validoku_other_files *other_files);

#endif
