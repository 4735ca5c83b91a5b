#include "read/fields/values.h"

#include "read/find/words.h"
#include "read/reply/reply.h"

#include <string.h>

enum { LONGEST_ID = 24 };

static bool has_whole_board(const vk_store *store) {
    for (size_t i = 0; i < store->boards.count; i++)
        if (store->boards.items[i].dialect)
            return true;
    return false;
}

/* A prompt is free text too, but no draft comes before its board. Its side may be another. */
static bool read_prompt(vk_scan *scan, vk_text value, const vk_dialect *dialect) {
    if (!scan->plan->options->is_graded || !vk_has_letter(value) || !vk_contains(value, " "))
        return false;
    const vk_tally *tally = vk_find_in_value(scan, value, dialect, VK_PROMPT);
    scan->value.is_irregular = true;
    const vk_board *first = scan->value.store.boards.items;
    return tally->has_prose && scan->value.store.boards.count &&
           (has_whole_board(&scan->value.store) || strstr(first->fault, VK_SIZE_ANY_HINT));
}

/* What a list states is believed, so nothing may be left over in one. A word before `(` names a type, and the
 * finder takes a backslash for the end of a row. */
static void check_list(vk_section *section, vk_text list) {
    vk_board *board = section->store.boards.items;
    const uint32_t *place = section->store.places.items + board->places,
                   *end = place + vk_area(board->dialect);
    for (uint32_t at = list.start; at < list.end && board->dialect;) {
        vk_cell word = vk_read_word(board->dialect, vk_part(list, at, list.end));
        while (place < end && board->at + *place < at)
            place++;
        bool is_stray =
            word.length
                ? (place == end || board->at + *place >= word.end) &&
                      !vk_is_among(list.bytes[word.end], "(=") && !vk_is_stroke(list.bytes[word.end - 1])
                : vk_next_plain(&list, &word.end) == '\\' && vk_is_among(list.bytes[word.end], "\"'");
        if (is_stray)
            vk_reject(board,
                      vk_arena_print(section->strings, VK_WRONG_SHAPE "'%s' is left over in the list",
                                     vk_excerpt(section->strings, vk_part(list, at, word.end))),
                      at);
        at = word.end;
    }
}

/* Nor may a cell stand deeper in it than the others, or a row be empty. */
static void check_brackets(vk_section *section, vk_text list) {
    vk_board *board = section->store.boards.items;
    const uint32_t *places = section->store.places.items + board->places;
    size_t cell = 0, depth = 0, depth_of_cells = 0;
    for (uint32_t at = list.start; at < list.end && board->dialect; at++) {
        if (cell < vk_area(board->dialect) && board->at + places[cell] <= at) {
            depth_of_cells = cell++ ? depth_of_cells : depth;
            if (depth != depth_of_cells)
                vk_reject(board, VK_WRONG_SHAPE "its cells are not all nested alike", at);
        }
        depth = depth + (list.bytes[at] == '[') - (list.bytes[at] == ']');
        if (list.bytes[at] == '[' && vk_starts_with(vk_trimmed(vk_part(list, at + 1, list.end)), "]"))
            vk_reject(board, VK_WRONG_SHAPE "an empty list is left over in it", at);
    }
}

/* Returns whether it is a prompt. */
static bool parse_value(vk_scan *scan, vk_text value, const vk_dialect *dialect, vk_purpose purpose) {
    if (vk_match_known_value(scan, value, dialect, purpose))
        return false;
    if (purpose == VK_BOARD_FIELD && read_prompt(scan, value, dialect))
        return true;
    vk_find_in_value(scan, value, dialect, purpose);
    vk_store *store = &scan->value.store;
    vk_text list = vk_trimmed(value);
    /* A value with no whole board is one malformed board, however many scraps it falls into. */
    const char *marks = purpose == VK_BOARD_FIELD && store->boards.count != has_whole_board(store)
                            ? vk_pencil_marks_in(dialect, value)
                            : NULL;
    if (marks) {
        store->boards.count = 0;
        vk_add_malformed(store, list.start, marks, list.start);
    } else if (purpose == VK_BOARD_FIELD && !has_whole_board(store)) {
        store->boards.count = vk_min(store->boards.count,
                                     list.end - list.start > 2 && vk_symbol_of_word(list) != VK_NULL_SYMBOL);
    } else if (purpose == VK_BOARD_FIELD && store->boards.count == 1 && vk_starts_with(list, "[") &&
               list.bytes[list.end - 1] == ']') {
        check_list(&scan->value, list);
        check_brackets(&scan->value, list);
    }
    vk_remember_value(scan, dialect, purpose);
    return false;
}

/* Of a field that is known to hold something else, a value must be longer, as ids and times stand there. */
static uint32_t shortest_suspect(const vk_field *field) {
    if (!field->dialect)
        return VK_NOWHERE;
    return field->is_known ? (uint32_t)vk_max(vk_area(field->dialect) / 2, LONGEST_ID) : 0;
}

/* The head had no value of this field, but its name says what cells in it are. */
static bool is_late_board(const vk_field *field, const char *name, vk_text value) {
    if (!field->dialect || field->is_known || value.end - value.start < field->dialect->layout.size ||
        !vk_is_named_as_boards(name))
        return false;
    vk_cell word = vk_read_word(field->dialect, value);
    return vk_may_pack_puzzle(value) ||
           (word.end == value.end && word.symbol != VK_PROSE_SYMBOL && !vk_has_letter(value) &&
            (word.length > 9 || !vk_is_all_digits(value))) ||
           (vk_starts_with(value, "[") && !vk_has_letter(value));
}

bool vk_may_hold_board(const vk_field *field, vk_text value) {
    return vk_expects_board(field) || value.end - value.start >= shortest_suspect(field);
}

static void take_as_label(vk_scan *scan, const vk_field *field, const char *name, vk_text value,
                          const vk_label_rule *rule) {
    /* Values that may be parts of one board are left to the audit together. */
    if (!field->dialect || (field->is_known && !field->has_cells))
        vk_claim_text(&scan->section, value.start, value.end);
    if (rule && !field->roles.rule_key &&
        !(field->dialect && !field->is_known && vk_is_named_as_boards(name)))
        VK_APPEND(&scan->section.labels, (vk_label){value, rule, field->dialect, shortest_suspect(field)});
}

void vk_read_text(vk_scan *scan, vk_record *record, const vk_field *field, const char *name, vk_text value,
                  const vk_label_rule *rule) {
    bool expects_board = vk_expects_board(field) || is_late_board(field, name, value);
    if (!expects_board && !(vk_may_hold_board(field, value) && vk_is_near(field->dialect, value, NULL))) {
        take_as_label(scan, field, name, value, rule);
        return;
    }
    if (vk_read_whole_puzzle(scan, record, field, name, &(vk_value){value, .size = 1}))
        return;
    vk_claim_text(&scan->section, value.start, value.end);
    const vk_options *options = scan->plan->options;
    if (options->is_graded && !field->roles.is_answer && vk_quotes_puzzle(value) &&
        !vk_applies_no_rules(options) && !options->rules.spec.size) {
        scan->section.is_irregular = true;
        vk_add_fault(scan, record, name, value.start,
                     VK_OTHER_RULES "it has an f-puzzle among other text; give that a field of its own",
                     value.start);
        return;
    }
    if (field->roles.is_answer) {
        record->reply_dialect = field->dialect;
        record->reply_name = name;
        record->reply = value;
        return;
    }
    bool is_prompt =
        parse_value(scan, value, field->dialect, expects_board ? VK_BOARD_FIELD : VK_OTHER_FIELD);
    const vk_store *store = &scan->value.store;
    /* In a prompt, examples come before the puzzle. */
    for (size_t i = is_prompt && field->roles.is_puzzle ? store->boards.count - 1 : 0;
         i < store->boards.count; i++)
        vk_take_board(scan, record, name, &store->boards.items[i]);
    if (field->roles.is_puzzle && store->boards.count)
        record->puzzle_dialect = store->boards.items[store->boards.count - 1].dialect;
    if (expects_board && !store->boards.count)
        vk_add_non_board(scan, record, name, value);
}

/* ---- Values whose cells are set apart ---- */

bool vk_list_cells(vk_listed_cells *list, const vk_value *value) {
    bool has_only_cells = true;
    vk_begin_cells(list, value->text);
    VK_FOR_EACH_WITHIN (item, value) {
        has_only_cells &=
            vk_is_scalar(item) ? vk_add_cell(list, item->text) && value->depth != 2 : item->size > 1;
        VK_FOR_EACH_WITHIN (cell, item)
            has_only_cells &= vk_add_cell(list, cell->text);
        if (!vk_is_scalar(item))
            vk_end_row(list);
    }
    return has_only_cells;
}

/* Among blanks that are written out, a single empty field is a lost cell: `5,0,0,` is cut short. */
static void find_lost_cell(vk_listed_cells *list, const vk_dialect *dialect) {
    vk_cell *empty = NULL;
    size_t empties = 0, marked = 0;
    for (vk_cell *cell = list->cells.items; cell < list->cells.items + list->cells.count; cell++) {
        empties += cell->symbol == VK_EMPTY_SYMBOL;
        empty = cell->symbol == VK_EMPTY_SYMBOL ? cell : empty;
        marked += cell->symbol != VK_EMPTY_SYMBOL && vk_cell_of(dialect, cell->symbol) == 0;
    }
    if (empties == 1 && marked)
        empty->symbol = VK_LOST_SYMBOL;
}

/* Rows show their own side, while cells in one list may be a larger board cut short. */
void vk_read_cells(vk_scan *scan, vk_record *record, const vk_field *field, const char *name,
                   const uint16_t *order, vk_empties empties) {
    const vk_options *options = scan->plan->options;
    const vk_dialect *dialect = field->dialect;
    vk_candidate candidate = vk_candidate_of(&scan->cells);
    candidate.order = order;
    if (candidate.count != vk_area(dialect) && !vk_fixed_size(options) &&
        (candidate.rows || options->any_size) && vk_side_of_candidate(&candidate)) {
        vk_detection own = vk_detect_cells(options, &candidate, 1);
        const char *refusal = vk_refusal(&own, options);
        candidate.fault = refusal ? vk_arena_print(scan->section.strings, "%s", refusal) : NULL;
        dialect = vk_dialect_for(vk_dialects_of(scan->finder), own.layout);
        scan->section.is_irregular = true;
    }
    vk_claim_text(&scan->section, candidate.text.start, candidate.text.end);
    vk_board *board =
        dialect && !vk_memory_is_short() ? vk_make_board(&scan->section, dialect, &candidate) : NULL;
    if (!board)
        return;
    vk_join_record(scan, record, board, name);
    board->empties = empties;
    if (field->roles.is_puzzle)
        record->puzzle_dialect = board->dialect;
}

void vk_read_whole(vk_scan *scan, vk_record *record, const vk_field *field, const char *name,
                   const vk_value *value) {
    vk_text text = value->text;
    vk_labels *labels = &scan->section.labels;
    size_t label = labels->count;
    if (value->kind == VK_FAULT && vk_expects_board(field)) {
        vk_claim_text(&scan->section, text.start, text.end);
        vk_add_fault(scan, record, name, text.start, value->fault, text.end);
    } else if (value->kind == VK_CELLS && field->dialect &&
               (vk_expects_board(field) || vk_is_near(field->dialect, text, NULL))) {
        vk_list_cells(&scan->cells, value);
        find_lost_cell(&scan->cells, field->dialect);
        vk_read_cells(scan, record, field, name, value->order, VK_ANY_EMPTIES);
    } else if (vk_is_grid(value) && vk_expects_board(field) && !field->roles.is_answer &&
               vk_list_cells(&scan->cells, value)) {
        vk_read_cells(scan, record, field, name, NULL, VK_QUOTED_EMPTIES);
    } else if (value->kind != VK_FAULT) {
        vk_read_text(scan, record, field, name, text, value->kind == VK_CELLS ? NULL : value->rule);
    }
    /* What lets a list of tags vary is the label between its brackets. */
    if (value->kind == VK_LIST && labels->count > label) {
        vk_label *own = &labels->items[label];
        own->text = vk_part(text, text.start + 1, text.end - 1);
        if (own->shortest_suspect != VK_NOWHERE)
            own->shortest_suspect -= (uint32_t)vk_min(own->shortest_suspect, 2);
    }
}

void vk_end_record(vk_scan *scan, vk_record *record, uint32_t end, bool counts) {
    vk_tree tree = {0};
    vk_json json = vk_json_in(record->reply);
    bool is_parsed = record->reply_is_json && vk_add_json(&tree, &json, NULL, false) && !vk_memory_is_short();
    if (record->reply_dialect)
        vk_read_reply(scan, record, record->reply_name,
                      is_parsed ? tree.values.items : &(vk_value){record->reply, .size = 1},
                      record->reply_dialect);
    vk_free_tree(&tree);
    vk_close_record(scan, record, end, counts);
}
