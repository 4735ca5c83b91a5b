/* --regions FILE. The library takes a map as UTF-8 text, so the command reads the file. */
#ifndef CLI_REGIONS_H
#define CLI_REGIONS_H

#include <validoku.h>

/* Ends the program, with an error that names the file, if that cannot be read or holds no map. */
void set_regions_from_file(validoku_options *options, const char *path);

#endif
