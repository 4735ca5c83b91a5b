/* What the user has asked of a reader. Zero is the default of every member. */
#ifndef VK_READ_OPTIONS_H
#define VK_READ_OPTIONS_H

#include "memory/memory.h"
#include "validoku/read.h"

typedef VK_ARRAY(const char *) vk_names;

typedef struct vk_characters {
    bool given;
    unsigned count;
    uint32_t items[VALIDOKU_MAX_SIZE]; /* in their plain forms */
} vk_characters;

/* Counts from 1, and gives 0 if the character is not there. */
unsigned vk_position_in(const vk_characters *set, uint32_t character);

/* The rules of an f-puzzle. */
typedef struct vk_stated_rules {
    validoku_rules_spec spec; /* with a size of 0 if there are none */
    bool has_prose;
    const char *mark; /* what its first drawing is, or NULL */
    uint32_t mark_at;
} vk_stated_rules;

/* The variants that are no units follow the flags of a spec. */
enum { VK_ANTIKNIGHT = 1 << 8, VK_ANTIKING = 1 << 9, VK_NONCONSECUTIVE = 1 << 10 };

typedef struct vk_options {
    unsigned size;
    unsigned box_height, box_width;
    bool any_size, no_boxes;
    unsigned variants; /* flags of a validoku_rules_spec, and those above */
    vk_stated_rules rules;
    unsigned region_size;   /* the side of the map */
    const uint8_t *regions; /* a label for each cell */
    vk_characters alphabet, blanks;
    int offset;
    bool has_offset; /* even one of 0 */
    int answer_offset;
    bool has_answer_offset;
    bool is_alone;         /* one board, which looks counted from 0 when only its nines are left */
    const char *value_key; /* among the keys of a cell's object, or NULL */
    bool has_count_from;
    unsigned count_from; /* the number of a clue's first row and column */
    bool strict;
    bool is_bank;       /* whatever else the text holds; `strict` implies it */
    bool ignores_rules; /* a record that states other rules is checked under the plain ones */
    bool ignores_marks;
    bool without_places; /* the text was converted from another form, so its lines mean nothing */
    const char *input_format;
    vk_names fields, kept;
    /* At most one is given. In a reader's copy, it is also the last of `kept`. */
    const char *regions_field, *solution_field;
    vk_arena strings;

    /* Free text. The last board of a reply counts, and takes its side from the board of the prompt. */
    const char *puzzle_field, *answer_field;
    const char *join_field;  /* it is among the kept ones */
    const char *answer_tag;  /* the only element of a reply that counts, or NULL */
    bool is_graded;          /* any field of boards may have its board among prose */
    bool has_answers;        /* some field holds them */
    bool answers_as_puzzles; /* each is written as its own puzzle is, whatever the others are */

    /* Where boards are known by their position, so many belong together; otherwise 0. Whatever stands in
     * a board's stead then keeps its turn. */
    unsigned group_size;

    /* For tests, which hold templates to the full parser, and make a small input behave as a large one. */
    bool without_templates;
    size_t block_size, head_size;
} vk_options;

/* These two may leave a part of a value that they refuse. */
bool vk_set_characters(vk_characters *set, const char *name, const char *value, validoku_error *error);
bool vk_set_alphabet(vk_options *options, const char *value, validoku_error *error);
/* Fails if two of them contradict each other. */
bool vk_check_reading_options(const vk_options *options, validoku_error *error);
void vk_free_options(vk_options *options);

/* The side that the options fix, or 0 if it is to be inferred. */
static inline unsigned vk_fixed_size(const vk_options *options) {
    return options->size ? options->size : options->alphabet.count;
}

static inline bool vk_names_fields(const vk_options *options) {
    return options->fields.count || options->kept.count || options->puzzle_field || options->answer_field;
}

/* Its boards belong with those of another input, which may be the one that has the kept fields. */
static inline bool vk_is_one_of_two(const vk_options *options) {
    return options->group_size == 1;
}

static inline bool vk_has_only_answers(const vk_options *options) {
    return options->has_answers && vk_is_one_of_two(options);
}

static inline bool vk_pairs_fields(const vk_options *options) {
    return options->is_graded && !options->group_size;
}

static inline bool vk_needs_fields(const vk_options *options) {
    return vk_is_one_of_two(options) ? options->fields.count || options->join_field
                                     : vk_names_fields(options);
}

static inline bool vk_applies_no_rules(const vk_options *options) {
    return options->ignores_rules || options->solution_field;
}

/* The rules that the options give boards of this side, with those that are `stated` unless that is NULL; or
 * NULL. `spec` may have an alphabet and regions. */
validoku_rules *vk_new_rules(const vk_options *options, const vk_stated_rules *stated,
                             validoku_rules_spec spec, validoku_error *error);
/* Why the drawings stand in the way, or NULL. */
const char *vk_marks_fault(const vk_stated_rules *stated, const vk_options *options, vk_arena *memory);
void vk_copy_stated_rules(vk_stated_rules *copy, vk_arena *memory);

/* Makes a shallow copy independent of its original. It lasts as long as `memory`, and is not to be freed. */
void vk_detach_options(vk_options *copy, vk_arena *memory);

#endif
