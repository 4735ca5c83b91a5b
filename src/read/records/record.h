/* A field stands for the values that have one path of names in the records, and has a layout of its own. */
#ifndef VK_READ_RECORD_H
#define VK_READ_RECORD_H

#include "read/find/survey.h"
#include "read/records/plan.h"

/* What a key says of the rules. */
typedef enum vk_rule_key {
    VK_NO_RULE_KEY,
    VK_MAY_NAME_RULES,
    VK_DESCRIBES_RULES,
    VK_STATES_RULES
} vk_rule_key;

/* What the options and its name make of a field. */
typedef struct vk_roles {
    bool is_selected;
    bool is_puzzle, is_answer;
    bool
        is_map; /* of regions or givens, a stored solution, or what a path leads through: no board to check */
    uint8_t rule_key; /* a vk_rule_key */
    uint64_t kept;    /* a bit for each place in a record's kept values */
} vk_roles;

struct vk_field {
    const char *name; /* its path within its record, or NULL for a record itself */
    const char *path; /* from the top of the input */
    const char *key;  /* its own, as the input spells it; or NULL */
    vk_roles roles;
    const vk_dialect *dialect; /* NULL if the field is to be ignored */
    bool is_known;             /* the head had values of it */
    bool holds_boards;         /* and so any other value in it is malformed */
    bool has_cells; /* each value could be a cell or a row, so its neighbours may complete a board */
    bool is_spread; /* the head had boards of it that are spread over children */
    bool has_inner_boards;
    bool is_part;       /* it lies within such boards */
    bool is_shared;     /* by several paths, so that its name is not the value's */
    bool outlasts_head; /* it was still open where the head ends */
    bool has_odd_shape; /* its boards are objects, or hold some */
    bool is_row;        /* a list whose items are members, by their numbers */
    bool has_boards;    /* somewhere within */
    bool makes_record;  /* it has boards with no list in between */

    vk_field *next; /* of all */
    vk_field *outer, *members, *sibling, *element;
    vk_field *others;        /* stands for the members of an object that is a list by another name */
    const vk_field *answers; /* of a record, if their path is to be followed; `key` is that path */

    /* For detection. */
    bool is_in_record; /* it lies within an element of some list */
    size_t member_count, value_count;
    size_t faulty_count; /* of values, which make no sample */
    size_t puzzle_count; /* of f-puzzles, which are sure to be boards */
    unsigned puzzle_side;
    unsigned stated_side; /* or 0 */
    vk_texts samples;
    VK_ARRAY(vk_candidate) cell_samples;
    size_t sample_bytes;
    uint32_t first_sample; /* where it stood */
    uint32_t length;       /* of every sample, or 0 */
    bool has_only_numbers;
    vk_detection detection;
};

enum { VK_SMALLEST_BOARD = 16 }; /* in cells, unless the side is given */

static inline bool vk_is_wanted(vk_roles roles, const vk_plan *plan) {
    return (!plan->reads_only_selected || roles.is_selected) && !roles.is_map;
}

static inline bool vk_expects_board(const vk_field *field) {
    return field->dialect && (field->holds_boards || (field->roles.is_selected && !field->is_part));
}

/* ---- Names ---- */

vk_text vk_text_of_key(const char *key);
/* Members mostly come in one order, so the search starts after `before`, which may be NULL. These two return
 * NULL for what the head did not show. */
vk_field *vk_find_member(const vk_field *object, const vk_field *before, const char *key);
/* `container` may be NULL, and so is `key` in a list. */
const vk_field *vk_field_within(const vk_field *container, const vk_field *before, const char *key,
                                vk_kind kind);

/* Adds the roles of `name` to a field's own. */
void vk_add_roles(vk_roles *roles, const vk_options *options, const char *name);
/* Whatever its case, and with or without an `s`. `words` has a space after each. A whole word starts the
 * name, or follows a mark or a change of case. */
bool vk_ends_in_word(const char *name, const char *words, bool must_be_whole);
/* The name ends in a word such as `puzzle`. It may be NULL. */
bool vk_is_named_as_boards(const char *name);
vk_rule_key vk_rule_key_of(const char *name, const vk_options *options);

/* ---- Records ---- */

typedef struct vk_record {
    uint32_t start;
    uint32_t number; /* VK_NOWHERE until it has a board */
    uint32_t kept;
    size_t first_board;
    validoku_rules *rules;  /* that it states, or NULL */
    const char *rule_fault; /* if it states some that cannot be applied */
    uint32_t rule_at;

    /* A reply is read last, when the side of its prompt is known. */
    const vk_dialect *reply_dialect; /* NULL while there is none */
    const vk_dialect *puzzle_dialect;
    const char *reply_name;
    vk_text reply;
    bool reply_is_json; /* and may be a chat */
} vk_record;

vk_record vk_begin_record(vk_scan *scan, uint32_t start);
/* `counts` gives the record a number even if it has no board. */
void vk_close_record(vk_scan *scan, vk_record *record, uint32_t end, bool counts);
/* Takes a board of the section, which may be NULL, into the record, and returns it. */
vk_board *vk_join_record(vk_scan *scan, vk_record *record, vk_board *board, const char *name);
/* Adds a malformed board to the record. */
vk_board *vk_add_fault(vk_scan *scan, vk_record *record, const char *name, uint32_t at, const char *fault,
                       uint32_t fault_at);

void vk_note_rules(vk_scan *scan, vk_record *record, vk_rule_key key, const char *name, vk_text value);
/* Keeps the value, and notes the rules that it states, if the roles say so. */
void vk_note_value(vk_scan *scan, vk_record *record, vk_roles roles, const char *name, vk_text value);

/* ---- Values ---- */

/* Adds the malformed board that says what stands in a board's stead. */
void vk_add_non_board(vk_scan *scan, vk_record *record, const char *name, vk_text value);

/* The steps of reading a value into the scan's `value`: by a template, or else in full and into one. */
bool vk_match_known_value(vk_scan *scan, vk_text value, const vk_dialect *dialect, vk_purpose purpose);
const vk_tally *vk_find_in_value(vk_scan *scan, vk_text value, const vk_dialect *dialect, vk_purpose purpose);
void vk_remember_value(vk_scan *scan, const vk_dialect *dialect, vk_purpose purpose);
/* Copies a board from there into the record. */
vk_board *vk_take_board(vk_scan *scan, vk_record *record, const char *name, const vk_board *board);

#endif
