#include "read/forms/opensudoku.h"

#include <string.h>

enum { AREA = 81 };

/* A bar ends each field. The first of a cell is its value; the others are notes, and whether it is a clue. */
void vk_add_saved_game(vk_scan *scan, const char *name, vk_text value) {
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
    vk_claim_text(&scan->section, value.start, value.end);
    scan->section.is_irregular = true;
    if (!is_known || bars != fields * AREA) {
        const char *fault =
            is_known ? vk_arena_print(scan->section.strings,
                                      VK_WRONG_SHAPE "this saved game has %zu fields, expected %zu", bars,
                                      fields * AREA)
                     : "this saved game is of another version than OpenSudoku's 1 to 5";
        vk_add_value(&scan->tree, (vk_value){vk_part(value, value.start, value.start), name, .fault = fault,
                                             .kind = VK_FAULT});
        return;
    }
    size_t game = vk_add_value(&scan->tree, (vk_value){value, name, .kind = VK_CELLS}), count = 0;
    for (uint32_t start = at; at < value.end; at++) {
        if (value.bytes[at] != '|')
            continue;
        if (count++ % fields == 0)
            vk_add_value(&scan->tree, (vk_value){.text = vk_part(value, start, at)});
        start = at + 1;
    }
    vk_close_value(&scan->tree, game, value.end);
}
