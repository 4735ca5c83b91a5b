#include "read/records/plan.h"

#include <stdlib.h>

bool vk_scan_init(vk_scan *scan, vk_arena *strings) {
    *scan = (vk_scan){.section.strings = strings, .value.strings = strings, .finder = vk_finder_new()};
    return scan->finder != NULL;
}

void vk_scan_free(vk_scan *scan) {
    vk_section_free(&scan->section);
    vk_section_free(&scan->value);
    vk_free_tree(&scan->tree);
    vk_free_cells(&scan->cells);
    vk_finder_free(scan->finder);
    vk_templates_empty(&scan->value_templates);
    free(scan->columns.items);
    free(scan->reply_parts.items);
    free(scan->reply_places.items);
    free(scan->path.items);
}

bool vk_next_record(vk_scan *scan, const vk_form *form, vk_text text) {
    vk_begin_section(&scan->section, text);
    vk_empty_tree(&scan->tree);
    return form->next_record(scan);
}
