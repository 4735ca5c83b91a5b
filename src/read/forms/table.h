/* A table, as table_detect.c finds it and table.c reads it. */
#ifndef VK_READ_TABLE_H
#define VK_READ_TABLE_H

#include "read/fields/values.h"

#define VK_DELIMITERS "\t,;|"

/* The delimiter of plain lines, whose columns are parted by any run of blank space and `,;:|`. */
enum { VK_ANY_SEPARATOR = 0, VK_MOST_COLUMNS = 1 << 18 };

typedef struct vk_csv {
    uint8_t delimiter;
    uint32_t longest_quote; /* that may hold line ends. Past it, the opening quote is taken for a stray. */
} vk_csv;

/* Fills `values` from the row at `at`, without their quotes, and returns where the next row starts. Returns
 * VK_NOWHERE if that depends on what follows unfinished text. An empty line has no values. */
uint32_t vk_split_row(vk_csv csv, vk_text text, bool unfinished, uint32_t at, vk_texts *values);

typedef struct vk_column {
    vk_field field;
    size_t span;           /* the columns, from this one on, that are one board's cells; otherwise 0 */
    const uint16_t *order; /* of a span, as in vk_board */
    bool has_unclear_order;
} vk_column;

typedef struct vk_table {
    vk_csv csv;
    vk_field *root; /* whose members are the columns */
    vk_column *columns;
    size_t column_count;
    uint32_t header_start, body_start; /* in the input; titles stand above the header */
    const char *header;                /* its line, or NULL */
} vk_table;

bool vk_detect_table(vk_detector *detector);

/* A line that starts with `#`, or only draws a rule. */
bool vk_is_table_remark(vk_csv csv, vk_text text, uint32_t at);
size_t vk_count_filled(const vk_texts *values);

#endif
