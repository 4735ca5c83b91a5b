/* Users' text stays text. Every file name, symbol and fault goes through one of these on its way out. */
#ifndef CLI_ESCAPE_H
#define CLI_ESCAPE_H

#include "buffer.h"

/* Control codes, and bytes that are not UTF-8, are spelt out: \x1b, \u202e. */
void put_visible(struct buffer *out, const char *text);
/* With its quotes. A byte that is not UTF-8 becomes U+FFFD. */
void put_json_string(struct buffer *out, const char *text);
/* Visible, quoted, and never a formula. */
void put_csv_cell(struct buffer *out, const char *text);

/* The columns that put_visible's form of `text` fills on a terminal. */
size_t visible_width(const char *text);

#endif
