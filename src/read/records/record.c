/* The boards of a record share its number, its kept values and the rules that it states. Each value is parsed
 * as a section of its own, and only then joins its record. */
#include "read/records/record.h"

#include "read/find/make.h"

vk_record vk_begin_record(vk_scan *scan, uint32_t start) {
    vk_store *store = &scan->section.store;
    size_t count = scan->plan->options->kept.count;
    vk_record record = {start, VK_NOWHERE, VK_NOWHERE, .first_board = store->boards.count};
    if (count && VK_RESERVE(&store->kept, count))
        record.kept = (uint32_t)store->kept.count;
    for (size_t i = 0; record.kept != VK_NOWHERE && i < count; i++)
        store->kept.items[store->kept.count++] = (vk_text){0};
    return record;
}

vk_board *vk_join_record(vk_scan *scan, vk_record *record, vk_board *board, const char *name) {
    if (!board)
        return NULL;
    if (record->number == VK_NOWHERE)
        record->number = scan->section.record_count++;
    board->record = record->number;
    board->field = name;
    board->kept = record->kept;
    return board;
}

vk_board *vk_add_fault(vk_scan *scan, vk_record *record, const char *name, uint32_t at, const char *fault,
                       uint32_t fault_at) {
    return vk_join_record(scan, record, vk_add_malformed(&scan->section.store, at, fault, fault_at), name);
}

const vk_tally *vk_find_in_value(vk_scan *scan, vk_text value, const vk_dialect *dialect,
                                 vk_purpose purpose) {
    vk_begin_section(&scan->value, value);
    return vk_find(scan->finder, &(vk_reading){value, dialect, purpose, .section = &scan->value});
}

/* The values of a field are mostly written alike, also where their records are not. */
static uint64_t context_of(const vk_dialect *dialect, vk_purpose purpose, vk_text value) {
    return ((uint64_t)(uintptr_t)dialect << 3 | purpose) << 8 | value.escapes;
}

bool vk_match_known_value(vk_scan *scan, vk_text value, const vk_dialect *dialect, vk_purpose purpose) {
    vk_begin_section(&scan->value, value);
    return vk_match_value(&scan->value_templates, context_of(dialect, purpose, value), &scan->value);
}

void vk_remember_value(vk_scan *scan, const vk_dialect *dialect, vk_purpose purpose) {
    if (scan->value.store.boards.count == 1 && !scan->plan->options->without_templates)
        vk_add_template(&scan->value_templates, context_of(dialect, purpose, scan->value.text), &scan->value,
                        NULL);
}

vk_board *vk_take_board(vk_scan *scan, vk_record *record, const char *name, const vk_board *board) {
    vk_board copy = *board;
    copy.kept = VK_NOWHERE;
    scan->section.is_irregular |= scan->value.is_irregular;
    return vk_join_record(scan, record, vk_copy_board(&scan->section.store, &scan->value.store, &copy, 0),
                          name);
}

void vk_add_non_board(vk_scan *scan, vk_record *record, const char *name, vk_text value) {
    vk_claim_text(&scan->section, value.start, value.end);
    vk_add_fault(scan, record, name, value.start, vk_non_board_fault(scan->section.strings, value),
                 value.start);
}

void vk_close_record(vk_scan *scan, vk_record *record, uint32_t end, bool counts) {
    const vk_options *options = scan->plan->options;
    vk_store *store = &scan->section.store;
    if (counts && record->number == VK_NOWHERE && vk_is_one_of_two(options))
        vk_add_fault(scan, record, NULL, record->start, VK_BAD_RECORD "the record has no board",
                     record->start);
    scan->section.record_count += counts && record->number == VK_NOWHERE;
    for (size_t i = record->first_board; i < store->boards.count; i++) {
        vk_board *board = &store->boards.items[i];
        board->record_start = record->start;
        board->record_end = end;
        board->rules = board->rules ? board->rules : record->rules;
        if (record->rule_fault)
            vk_reject(board, record->rule_fault, record->rule_at);
        /* A record within this one keeps what it lacks from this one. */
        for (size_t k = 0; board->kept != VK_NOWHERE && record->kept != VK_NOWHERE && k < options->kept.count;
             k++)
            if (!store->kept.items[board->kept + k].bytes)
                store->kept.items[board->kept + k] = store->kept.items[record->kept + k];
    }
}
