/* A section is what a form parses in one step: as a rule one record, with the titles and comments before it.
 * It is scratch space. Nobody sees its boards until it is committed, and whatever text the form has not
 * claimed by then goes to the audit. All offsets are those of the chunk. */
#ifndef VK_READ_SECTION_H
#define VK_READ_SECTION_H

#include "read/find/dialect.h"

#define VK_NOWHERE UINT32_MAX
/* It ends the fault of a board that would be whole at another side. */
#define VK_SIZE_ANY_HINT VK_OTHER_SIZE "if the boards differ in size, give " VK_OPTION("size any")

/* Which empty fields would be blanks in place of any of a board's cells. */
typedef enum vk_empties { VK_NO_EMPTIES, VK_QUOTED_EMPTIES, VK_ANY_EMPTIES } vk_empties;

typedef struct vk_board {
    const vk_dialect *dialect; /* NULL if it is malformed */

    const char *field, *fault;
    /* NULL, or the position in the text of each cell. Cells follow the text until they are committed, and
     * places always do. */
    const uint16_t *order;
    uint32_t at, fault_at;
    uint32_t cells, places, kept; /* where these start in its store; `kept` may be VK_NOWHERE */
    uint32_t record;              /* counted from the first of its section */
    uint32_t record_start, record_end;
    uint32_t key_at; /* of the number that ends its field's name, if that may vary; or 0 */
    vk_empties empties;
    uint8_t side_with_strays;    /* if its only fault is cells that are no values, which are stored as 255 */
    bool is_sample;              /* an answer from a list of them */
    bool is_listed;              /* in brackets, where a field may take several lines */
    const validoku_rules *rules; /* that its record states, or NULL */
} vk_board;

typedef struct vk_store {
    VK_ARRAY(vk_board) boards;
    vk_bytes cells;
    VK_ARRAY(uint32_t) places; /* the distance of each cell from its board's first */
    vk_texts kept; /* for each record, a value for each kept name; with no bytes if it is absent */
} vk_store;

typedef struct vk_claim {
    uint32_t start, end;
} vk_claim;

/* What a form promises of some text beside the boards, such as an id: any other text that holds none of
 * `stops` and that `accepts` agrees to, and in which the audit finds nothing, would be parsed alike. */
typedef struct vk_label_rule {
    const char *stops; /* control codes and the byte after the label stop it too */
    /* It may look at the bytes just before and after the label, or be NULL. */
    bool (*accepts)(const vk_dialect *dialect, const uint8_t *label, uint32_t length);
} vk_label_rule;

typedef struct vk_label {
    vk_text text;
    const vk_label_rule *rule;
    const vk_dialect *dialect;
    uint32_t shortest_suspect; /* in claimed text, a near-board of this length is no label; or VK_NOWHERE */
} vk_label;

typedef VK_ARRAY(vk_label) vk_labels;

typedef VK_ARRAY(validoku_rules *) vk_rules_list;

typedef struct vk_section {
    vk_text text;
    uint32_t seen_end; /* how far the form had to look, if that is past the end */
    vk_store store;    /* the boards are in the order of the text */
    uint32_t record_count;
    VK_ARRAY(vk_claim) claims; /* the text that is accounted for, in order */
    vk_labels labels;
    VK_ARRAY(uint32_t) skipped; /* the starts of lines that are neither boards nor comments */
    const char *warning;
    uint32_t warning_at;
    bool is_free_text;    /* no container has said what its labels are */
    bool is_irregular;    /* other cells, or other text further on, could change how it is parsed */
    vk_arena *strings;    /* which outlast it */
    vk_rules_list *rules; /* and so do these, which its records state */
} vk_section;

/* Empties the section. Its text starts at `start`, and is for the form to cut short. */
void vk_begin_section(vk_section *section, vk_text text);
void vk_section_free(vk_section *section);
void vk_store_empty(vk_store *store);
void vk_store_free(vk_store *store);

void vk_claim_text(vk_section *section, uint32_t start, uint32_t end);
/* Steps through the text up to `end` that no claim covers. `claim` and `gap` start as zeros. */
bool vk_next_gap(const vk_section *section, uint32_t end, size_t *claim, vk_text *gap);

/* The calls below return NULL if memory is short, and otherwise a board that stays where it is until the next
 * is added. */

/* The caller then fills in its cells and places. It is malformed if the options do not fit its side. */
vk_board *vk_add_board(vk_store *store, const vk_dialect *dialect, uint32_t at);
vk_board *vk_add_malformed(vk_store *store, uint32_t at, const char *fault, uint32_t fault_at);
vk_board *vk_copy_board(vk_store *store, const vk_store *from, const vk_board *board, size_t kept_count);

static inline void vk_reject(vk_board *board, const char *fault, uint32_t fault_at) {
    board->dialect = NULL;
    board->order = NULL;
    board->fault = fault;
    board->fault_at = fault_at;
}

#endif
