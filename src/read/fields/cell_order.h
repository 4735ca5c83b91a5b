/* Tells which cell each column or key holds, by the numbers in their names. */
#ifndef VK_READ_CELL_ORDER_H
#define VK_READ_CELL_ORDER_H

#include <stdbool.h>
#include <stdint.h>

/* `c7` and `c80` have one stem, and so do `r1c1` and `r9c9`. */
bool vk_share_stem(const char *a, const char *b);

/* Fills `order` with the position of each cell's name. Returns false unless each cell has just one. */
bool vk_order_cells(const char *const *names, unsigned side, uint16_t *order);

#endif
