#include "read/find/dialect.h"
#include "read/input/json_syntax.h"
#include "validoku/columns.h"

enum { LONGEST_CELL = 3 };

/* A longer string or list is a row. */
static bool may_be_cell(vk_text item) {
    if (vk_json_opener(item) || item.bytes[item.start - 1] != '"')
        return vk_count_items(item, '[') <= LONGEST_CELL;
    for (unsigned i = 0; i < LONGEST_CELL && item.start < item.end; i++)
        vk_decode(&item, &item.start);
    return item.start == item.end;
}

size_t validoku_list_shape(const char *json, size_t length, unsigned smallest_side, size_t shape[2]) {
    vk_text list = {(const uint8_t *)json, 0, length > VK_LONGEST_LINE ? 0 : (uint32_t)length, VK_UNESCAPED};
    size_t count = shape[0] = shape[1] = vk_count_items(list, '[');
    bool has_rows = true, has_cells = true;
    for (vk_json_items items = vk_items_of(list, '['); vk_next_item(&items);) {
        has_rows &= vk_count_items(items.value, '[') == count;
        has_cells &= may_be_cell(items.value);
    }
    size_t axes = has_rows ? 2 : has_cells;
    return vk_side_of(has_rows ? count * count : count, smallest_side, VALIDOKU_MAX_SIZE) ? axes : 0;
}
