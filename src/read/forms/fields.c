/* Turns the values of a record into boards. */
#include "read/forms/fields.h"

#include "read/forms/stencils.h"

#include <string.h>

void vk_keep(vk_chunk *chunk, vk_record *record, vk_duties duties, vk_text value) {
    if (!duties.kept || !record->kept)
        return;
    const char *text = vk_decoded(&chunk->found->strings, value);
    for (size_t i = 0; i < chunk->options->kept.count; i++)
        if (duties.kept >> i & 1)
            record->kept[i] = text;
}

void vk_read_reply(vk_chunk *chunk, vk_record *record, const vk_dialect *dialect, const char *name,
                   vk_text reply) {
    vk_found *found = chunk->found;
    size_t first = found->entries.count, first_board = found->statuses.count;
    vk_recognise(chunk->recogniser, &(vk_reading){reply, dialect, VK_REPLY, .found = found});
    if (found->entries.count > first) {
        found->entries.items[first] = found->entries.items[found->entries.count - 1];
        found->entries.items[first].first_board = (uint32_t)first_board;
        found->entries.count = first + 1;
        found->statuses.count = first_board + 1;
    } else {
        unsigned side = dialect->layout.size;
        vk_add_malformed(found, reply.start,
                         vk_arena_print(&found->strings, "it holds no %ux%u board", side, side), reply.start);
    }
    vk_claim(found, record, name, first);
}

static uint32_t last_cell_of(const vk_found *found, const vk_entry *entry) {
    if (!entry->dialect)
        return entry->at;
    uint32_t last = vk_area(entry->dialect) - 1;
    return entry->at + (entry->places == VK_NOWHERE ? last : found->places.items[entry->places + last]);
}

/* Past 9 a model may answer in numbers or in letters, whichever the others did. The reading that goes further
 * stands. */
static void read_in_other_symbols(vk_chunk *chunk, vk_record *record, const vk_dialect *used,
                                  const vk_dialect *puzzle) {
    vk_found *found = chunk->found;
    vk_layout layout = used->layout;
    if (layout.size <= 9 || layout.symbols == VK_GIVEN || found->entries.count == record->first_entry)
        return;
    layout.symbols = layout.symbols != VK_NUMBERS ? VK_NUMBERS : VK_DIGITS;
    const vk_dialect *other = puzzle && puzzle->layout.symbols != used->layout.symbols
                                  ? puzzle
                                  : vk_dialect_for(vk_dialects_of(chunk->recogniser), layout);
    size_t first = found->entries.count - 1;
    if (other)
        vk_read_reply(chunk, record, other, record->answer_name, record->answer);
    if (found->entries.count != first + 2)
        return;
    vk_entry *before = &found->entries.items[first], *after = before + 1;
    if (last_cell_of(found, after) > last_cell_of(found, before)) {
        after->first_board = before->first_board;
        *before = *after;
    }
    found->entries.count--;
    found->statuses.count--;
}

static void read_answer(vk_chunk *chunk, vk_record *record) {
    const vk_dialect *dialect = record->answer_dialect, *puzzle = NULL;
    for (size_t i = record->first_entry; i < chunk->found->entries.count; i++) {
        const vk_entry *entry = &chunk->found->entries.items[i];
        if (entry->field && chunk->options->puzzle_field &&
            strcmp(entry->field, chunk->options->puzzle_field) == 0)
            puzzle = entry->dialect;
    }
    if (puzzle && puzzle->layout.size != dialect->layout.size)
        dialect = puzzle;
    vk_read_reply(chunk, record, dialect, record->answer_name, record->answer);
    const vk_tally *tally = vk_last_tally(chunk->recogniser);
    if (record->answer_field && tally->line_boards + tally->grids == 1 && !tally->malformed &&
        !vk_has_letter(record->answer) && !vk_contains(record->answer, ".") && chunk->found->entries.count)
        vk_cut_stencil(chunk, record->answer_field, record->answer);
    read_in_other_symbols(chunk, record, dialect, puzzle);
}

void vk_end_record(vk_chunk *chunk, vk_record *record, uint32_t end, bool counts) {
    vk_found *found = chunk->found;
    if (record->answer_dialect)
        read_answer(chunk, record);
    if (counts && record->number == VK_NOWHERE && vk_is_one_of_two(chunk->options)) {
        size_t first_entry = found->entries.count;
        vk_add_malformed(found, record->start, "the record has no board", record->start);
        vk_claim(found, record, NULL, first_entry);
    }
    found->record_count += counts && record->number == VK_NOWHERE;
    for (size_t i = record->first_entry; i < found->entries.count; i++) {
        vk_entry *entry = &found->entries.items[i];
        entry->record_start = record->start;
        entry->record_end = end;
        /* A record within this one keeps what it lacks from this one. */
        for (size_t k = 0; entry->kept && record->kept && k < chunk->options->kept.count; k++)
            if (!entry->kept[k])
                entry->kept[k] = record->kept[k];
    }
}

void vk_add_non_board(vk_chunk *chunk, vk_record *record, const char *name, vk_text value) {
    vk_found *found = chunk->found;
    size_t first_entry = found->entries.count;
    vk_text shown = vk_trimmed(value);
    const char *fault = shown.start == shown.end ? "empty, where a board is expected"
                                                 : vk_arena_print(&found->strings, "'%s' is not a board",
                                                                  vk_excerpt(&found->strings, shown));
    vk_add_malformed(found, value.start, fault, value.start);
    vk_claim(found, record, name, first_entry);
}

/* A grid shows its own side, which need not be that of the others in its field. */
static bool read_other_side(vk_chunk *chunk, vk_mark before, vk_text value, const vk_dialect *usual) {
    const validoku_options *options = chunk->options;
    if (vk_fixed_size(options) || value.end - value.start < VK_SMALLEST_BOARD)
        return false;
    vk_lesson lesson = vk_learn(chunk->recogniser, &value, 1, false);
    if (!vk_shows_other_side(&lesson, usual->layout.size, options))
        return false;
    const vk_dialect *dialect = vk_dialect_for(vk_dialects_of(chunk->recogniser), lesson.layout);
    if (!dialect)
        return false;
    vk_undo_to(chunk->found, before);
    vk_recognise(chunk->recogniser, &(vk_reading){value, dialect, VK_VALUE, .found = chunk->found});
    return true;
}

/* A value with no whole board is one malformed board, however many scraps it falls into. */
static void merge_scraps(vk_chunk *chunk, vk_mark before, vk_text value, const vk_dialect *dialect) {
    vk_found *found = chunk->found;
    for (size_t i = before.entries; i < found->entries.count; i++)
        if (!found->entries.items[i].fault)
            return;
    if (read_other_side(chunk, before, value, dialect))
        return;
    if (vk_has_spaces_for_blanks(value, vk_area(dialect))) {
        vk_undo_to(found, before);
        vk_add_malformed(found, value.start,
                         "it has spaces among its cells; if they are blanks, give --blank ' '", value.start);
    } else if (found->entries.count > before.entries) {
        found->entries.count = before.entries + 1;
        found->statuses.count = before.boards + 1;
    }
}

void vk_read_value(vk_chunk *chunk, vk_record *record, const vk_field *field, const char *name,
                   vk_text value) {
    const vk_dialect *dialect = field->dialect;
    bool expects_board = vk_expects_board(field);
    uint32_t length = value.end - value.start;
    if (!expects_board && !vk_is_worth_a_look(field, length))
        return;
    vk_found *found = chunk->found;
    size_t first_entry = found->entries.count;
    bool is_quick =
        expects_board && !chunk->options->without_short_cuts &&
        ((length == vk_area(dialect) && vk_add_packed(found, dialect, value.bytes, value.start)) ||
         vk_read_by_stencil(chunk, field, value, true));
    if (!is_quick && field->duties.is_answer) {
        record->answer_dialect = dialect;
        record->answer_field = field->holds_boards ? field : NULL;
        record->answer_name = name;
        record->answer = value;
        return;
    }
    /* A prompt is free text too, but no draft comes before its puzzle. */
    if (!is_quick && expects_board && chunk->options->grading && vk_has_letter(value) &&
        vk_contains(value, " ")) {
        vk_recognise(chunk->recogniser, &(vk_reading){value, dialect, VK_REPLY, .found = found});
        is_quick = found->entries.count > first_entry && !found->entries.items[first_entry].fault;
        found->entries.count = is_quick ? found->entries.count : first_entry;
        found->statuses.count = found->entries.count;
    }
    if (!is_quick) {
        vk_mark before = vk_mark_of(found);
        vk_recognise(chunk->recogniser,
                     &(vk_reading){value, dialect, expects_board ? VK_VALUE : VK_ASIDE, .found = found});
        if (expects_board)
            merge_scraps(chunk, before, value, dialect);
        if (found->entries.count == first_entry + 1 && field->holds_boards)
            vk_cut_stencil(chunk, field, value);
    }
    if (found->entries.count == first_entry && expects_board)
        vk_add_non_board(chunk, record, name, value);
    vk_claim(found, record, name, first_entry);
}
