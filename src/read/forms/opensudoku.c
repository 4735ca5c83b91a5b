#include "read/forms/opensudoku.h"

#include <string.h>

enum { AREA = 81 };

/* A bar ends each field. The first of a cell is its value; the others are notes, and whether it is a clue. */
void vk_read_saved_game(vk_scan *scan, vk_record *record, const vk_field *field, vk_text value) {
    static const uint8_t fields_by_version[] = {3, 3, 3, 4, 5};
    uint32_t at = value.start + (uint32_t)strlen("version: ");
    uint32_t version = at + 1 < value.end ? vk_decode(&value, &at) - '1' : UINT32_MAX;
    bool is_known =
        version < VK_COUNT_OF(fields_by_version) && at < value.end && vk_is_space(vk_decode(&value, &at));
    size_t bars = 0;
    for (uint32_t bar = at; bar < value.end; bar++)
        bars += value.bytes[bar] == '|';
    /* Version 2 was written both with and without a second field of notes. */
    size_t fields = !is_known                                    ? 0
                    : version == 1 && bars > 3 * AREA + AREA / 2 ? 4
                                                                 : fields_by_version[version];
    vk_rewritten board = {0};
    size_t count = 0;
    vk_rewrite_marks(&board, "[", at);
    for (uint32_t start = at; is_known && at < value.end; at++) {
        if (value.bytes[at] != '|')
            continue;
        if (count++ % fields == 0)
            vk_rewrite_value(&board, vk_trimmed(vk_part(value, start, at)));
        start = at + 1;
    }
    vk_rewrite_marks(&board, "]", value.end);
    vk_claim_text(&scan->section, value.start, value.end);
    scan->section.is_irregular = true;
    size_t expected = fields * AREA;
    if (is_known && count == expected)
        vk_read_rewritten(scan, record, field, field->name, &board);
    else
        vk_add_fault(scan, record, field->name, value.start,
                     is_known
                         ? vk_arena_print(scan->section.strings,
                                          "this saved game has %zu fields, expected %zu", count, expected)
                         : "this saved game is of another version than OpenSudoku's 1 to 5",
                     value.start);
    vk_free_rewritten(&board);
}
