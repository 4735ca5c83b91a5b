/* What the parts of the ipuz form share. */
#ifndef VK_READ_IPUZ_H
#define VK_READ_IPUZ_H

#include "read/fields/values.h"
#include "read/input/json_syntax.h"

/* The rules that a list of zones amounts to. */
typedef struct vk_zoning {
    unsigned variants;
    unsigned region_count;                                  /* 0, or the side */
    bool in_doubt;                                          /* whether the file counts from 0 or from 1 */
    uint8_t regions[VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE]; /* from 0, in the order of their first cells */
} vk_zoning;

typedef struct vk_ipuz {
    vk_options options; /* the user's, with what the file states */
    vk_dialects dialects;
    vk_scan *scan;
    unsigned side; /* of the first board, or 0 */
    vk_text empty, styles;

    /* What the keys have said so far. A place is 0 until there is one. */
    unsigned variants, denied_variants;
    uint32_t jigsaw_at, boxes_at, denial_at;
    vk_text regions_key;
    uint8_t regions[VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE];
} vk_ipuz;

/* Refuses the file if the style of a cell or a zone states a rule. Bars around a zone only outline it. */
bool vk_check_ipuz_style(vk_ipuz *p, vk_text owner, bool is_cell);

/* Adds the rules that the object states to the options, or refuses the file. */
bool vk_read_ipuz_rules(vk_ipuz *p, vk_text object);

/* Says that the file has `what`, which cannot be checked, and returns false. */
bool vk_refuse_ipuz(vk_ipuz *p, uint32_t at, const char *what);

/* Reads lists of cells, or a grid of labels. Returns false unless they are exactly the diagonals, the
 * windows, a partition into regions, or several of these. */
bool vk_read_zones(vk_text list, unsigned side, vk_zoning *zoning);

#endif
