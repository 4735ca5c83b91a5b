/* What tables, JSON and XML share: they yield records of named values, and know nothing of boards. Each field
 * learns its own layout from samples. */
#ifndef VK_READ_FIELDS_H
#define VK_READ_FIELDS_H

#include "read/forms/form.h"

/* What the options ask of a field. */
typedef struct vk_duties {
    bool selected;
    bool is_puzzle, is_answer;
    bool is_map;   /* of regions, which may look like a board */
    uint64_t kept; /* a bit for each place in a record's kept values */
} vk_duties;

typedef struct vk_field {
    const char *name;
    vk_duties duties;
    bool holds_boards;         /* and so any other value in it is malformed */
    const vk_dialect *dialect; /* NULL if the field is to be ignored */
    struct vk_field *next;

    /* While it learns. */
    vk_texts samples;
    size_t sample_bytes;
    uint32_t first_sample; /* where it stood */
    vk_lesson lesson;
} vk_field;

enum { VK_SMALLEST_BOARD = 16 }; /* in cells, unless the side is given */

static inline bool vk_expects_board(const vk_field *field) {
    return field->dialect && (field->holds_boards || field->duties.selected);
}

/* Whether a value of another field is long enough to be a near-board all the same. */
static inline bool vk_is_worth_a_look(const vk_field *field, size_t length) {
    return field->dialect && length >= vk_max(vk_area(field->dialect) / 2, VK_SMALLEST_BOARD);
}

/* ---- Learning ---- */

/* Adds the duties of `name` to a field's own. */
void vk_add_duties(vk_duties *duties, const validoku_options *options, const char *name);
/* The name ends in a word such as `puzzle`. It may be NULL. */
bool vk_is_named_as_boards(const char *name);
bool vk_has_spaces_for_blanks(vk_text value, size_t area);
void vk_add_sample(vk_field *field, vk_text value);
/* Sets `lesson` and `holds_boards`, and drops the samples. */
void vk_study_field(vk_opening *opening, vk_field *field);
void vk_drop_samples(vk_field *fields);
/* Gives each field of the list its dialect. Returns the one for fields that the head did not show, or NULL
 * with the error set. */
const vk_dialect *vk_adopt_fields(vk_opening *opening, vk_field *fields);

/* ---- Reading ---- */

typedef struct vk_record {
    size_t first_entry;
    uint32_t number; /* VK_NOWHERE until it has a board */
    uint32_t start;
    const char **kept;

    /* An answer is read last, when the side of its puzzle is known. */
    const vk_dialect *answer_dialect; /* NULL while there is none */
    const vk_field *answer_field;     /* NULL unless it lasts, and holds boards */
    const char *answer_name;
    vk_text answer;
} vk_record;

static inline vk_record vk_begin_record(vk_chunk *chunk, uint32_t start) {
    size_t kept = chunk->options->kept.count;
    return (vk_record){.first_entry = chunk->found->entries.count,
                       .number = VK_NOWHERE,
                       .start = start,
                       .kept = kept ? vk_arena_take(&chunk->found->strings, kept * sizeof(char *)) : NULL};
}

/* `counts` gives the record a number even if it has no board. */
void vk_end_record(vk_chunk *chunk, vk_record *record, uint32_t end, bool counts);

/* Takes the entries from `first_entry` on into the record. */
static inline void vk_claim(vk_found *found, vk_record *record, const char *name, size_t first_entry) {
    for (size_t i = first_entry; i < found->entries.count; i++) {
        if (record->number == VK_NOWHERE)
            record->number = found->record_count++;
        found->entries.items[i].record = record->number;
        found->entries.items[i].field = name;
        found->entries.items[i].kept = record->kept;
    }
}

void vk_keep(vk_chunk *chunk, vk_record *record, vk_duties duties, vk_text value);
/* Adds the boards of a value. A field that holds boards gets at least one, if only a malformed one. */
void vk_read_value(vk_chunk *chunk, vk_record *record, const vk_field *field, const char *name,
                   vk_text value);
/* Adds one board: the last board or near-board of this side, or else a malformed one. */
void vk_read_reply(vk_chunk *chunk, vk_record *record, const vk_dialect *dialect, const char *name,
                   vk_text reply);
/* Adds the malformed board that says what stands in a board's stead. */
void vk_add_non_board(vk_chunk *chunk, vk_record *record, const char *name, vk_text value);

#endif
