/* Every container gives a record as a tree of values. `{"id": 7, "rows": ["53..", ...]}` is an object of a
 * text and a list, and a CSV row is an object with a text for each column. The values lie in one array, each
 * before those within it, and point into the input. */
#ifndef VK_READ_TREE_H
#define VK_READ_TREE_H

#include "read/find/section.h"
#include "read/input/json_syntax.h"

typedef enum vk_kind {
    VK_TEXT,
    VK_NULL,
    VK_FAULT, /* a value that should be there. It starts where its text does, and the fault is at the end. */
    VK_LIST,
    VK_OBJECT,
    VK_CELLS,  /* the container states that each value within is one cell */
    VK_ELEMENT /* the values within may be the parts of a board, and have come as fields already */
} vk_kind;

typedef struct vk_value {
    vk_text text;     /* without its quotes; of a list or an object, all of it */
    const char *name; /* as the input spells it; NULL in a list */
    union {
        const vk_label_rule *rule; /* for other text in its place, or NULL */
        const char *fault;
        const uint16_t *order; /* of cells, as in vk_board */
    };
    uint32_t name_at; /* where a name of free text stands, or 0 */
    uint32_t size;    /* 1, and 1 more for each value within it */
    uint8_t kind;     /* a vk_kind */
    uint8_t depth;    /* of the lists in it, with itself; UINT8_MAX if there is anything else but texts */
    bool is_cut;      /* the text has ended or broken within it */
} vk_value;

typedef struct vk_tree {
    VK_ARRAY(vk_value) values;
    size_t open_count; /* the first so many are the containers around the record, which go on past it */
    vk_arena names;
} vk_tree;

void vk_empty_tree(vk_tree *tree);
void vk_free_tree(vk_tree *tree);
const char *vk_copy_name(vk_tree *tree, vk_text name);
/* Returns its position, for vk_close_value. */
size_t vk_add_value(vk_tree *tree, vk_value value);
/* Puts within it all that has been added since. */
void vk_close_value(vk_tree *tree, size_t position, uint32_t end);

/* Adds the JSON value at hand. `key` may be NULL. Returns false, and leaves what it has added, at a problem.
 * A sample ends early in a long list. */
bool vk_add_json(vk_tree *tree, vk_json *json, const vk_text *key, bool is_sample);

static inline const vk_value *vk_past(const vk_value *value) {
    return value + value->size;
}

#define VK_FOR_EACH_WITHIN(item, value) /* NOLINTNEXTLINE(bugprone-macro-parentheses) */                     \
    for (const vk_value *item = (value) + 1; (item) < vk_past(value); (item) = vk_past(item))

static inline bool vk_is_scalar(const vk_value *value) {
    return value->kind <= VK_NULL;
}

/* A list of texts, or of such lists. */
static inline bool vk_is_grid(const vk_value *value) {
    return value->kind == VK_LIST && value->depth <= 2 && !value->is_cut;
}

/* Its text as a report shows it: a list or an object keeps its escapes. */
static inline vk_text vk_shown_text(const vk_value *value) {
    vk_text text = value->text;
    text.escapes = value->kind == VK_LIST || value->kind == VK_OBJECT ? VK_UNESCAPED : text.escapes;
    return text;
}

/* Returns NULL if there is none. `value` may be NULL. */
const vk_value *vk_member(const vk_value *value, const char *name);

#endif
