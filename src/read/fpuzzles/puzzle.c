/* Tells an f-puzzle from other JSON, and lists its boards. */
#include "read/fpuzzles/fpuzzles.h"

#include <stdlib.h>
#include <string.h>

/* A game may save `{"size": 9, "grid": [[{"value": 0, "fixed": false}, ...` too. Only a key of the format for
 * a rule, or cells that are all written as it writes them, make it an f-puzzle. */
bool vk_is_puzzle_object(const vk_value *value) {
    const vk_value *grid = value->kind == VK_OBJECT && !value->is_cut ? vk_member(value, "grid") : NULL;
    if (!grid || grid->size < 3 || grid[1].kind != VK_LIST || grid[2].kind != VK_OBJECT ||
        !vk_member(value, "size"))
        return false;
    VK_FOR_EACH_WITHIN (member, value)
        if (member != grid && strcmp(member->name, "solution") != 0 && vk_is_puzzle_key(member->name))
            return true;
    for (const vk_value *key = grid + 1; key < vk_past(grid); key++)
        if (key->name &&
            (!vk_is_cell_key(key->name) || (strcmp(key->name, "value") == 0 &&
                                            !vk_is_among(key->text.bytes[key->text.start], "123456789"))))
            return false;
    return true;
}

static const char *find_side(vk_puzzle *puzzle, const vk_value *object) {
    const vk_value *grid = vk_member(object, "grid");
    uint64_t side = vk_json_number(vk_member(object, "size")->text), rows = 0;
    VK_FOR_EACH_WITHIN (row, grid) {
        size_t cells = 0;
        VK_FOR_EACH_WITHIN (cell, row)
            cells += cell->kind == VK_OBJECT ? 1 : VALIDOKU_MAX_SIZE + 1;
        rows += cells == side ? 1 : VALIDOKU_MAX_SIZE + 1;
    }
    if (rows != side || side > VALIDOKU_MAX_SIZE)
        return VK_WRONG_SHAPE "its 'grid' does not have 'size' rows of 'size' cells, up to 255";
    puzzle->side = (unsigned)side;
    puzzle->object = object;
    return NULL;
}

bool vk_open_puzzle(vk_puzzle *puzzle, const vk_value *value) {
    bool is_link = value->kind == VK_TEXT && vk_is_link(value->text);
    if (value->kind == VK_TEXT ? !is_link && !vk_may_pack_puzzle(value->text) : !vk_is_puzzle_object(value))
        return false;
    *puzzle = (vk_puzzle){0};
    if (value->kind == VK_TEXT) {
        puzzle->packed = vk_trimmed(value->text);
        puzzle->fault = vk_unpack_puzzle(value->text, &puzzle->json);
        vk_json json = {puzzle->json.items, 0, (uint32_t)puzzle->json.count, .unfinished = false};
        bool is_whole = !puzzle->fault && vk_json_peek(&json) &&
                        vk_add_json(&puzzle->tree, &json, NULL, false) && !vk_json_peek(&json) &&
                        !vk_memory_is_short();
        value = is_whole && vk_is_puzzle_object(puzzle->tree.values.items) ? puzzle->tree.values.items : NULL;
    }
    if (value)
        puzzle->fault = find_side(puzzle, value);
    else if (!is_link)
        vk_close_puzzle(puzzle);
    else if (!puzzle->fault)
        puzzle->fault = "this link holds no puzzle in the format of f-puzzles";
    return value || is_link;
}

void vk_close_puzzle(vk_puzzle *puzzle) {
    free(puzzle->json.items);
    vk_free_tree(&puzzle->tree);
}

/* ---- Boards ---- */

static const vk_value *value_in(const vk_value *cell, vk_puzzle_board which) {
    const vk_value *given = vk_member(cell, "given");
    return which == VK_GRID || (given && vk_equals(given->text, "true")) ? vk_member(cell, "value") : NULL;
}

bool vk_has_entries(const vk_puzzle *puzzle) {
    const vk_value *grid = vk_member(puzzle->object, "grid");
    VK_FOR_EACH_WITHIN (row, grid)
        VK_FOR_EACH_WITHIN (cell, row)
            if (value_in(cell, VK_GRID) && !value_in(cell, VK_GIVENS) &&
                vk_is_among(cell->text.bytes[value_in(cell, VK_GRID)->text.start], "123456789"))
                return true;
    return false;
}

bool vk_list_puzzle_cells(const vk_puzzle *puzzle, vk_puzzle_board which, vk_listed_cells *list) {
    const vk_value *board = vk_member(puzzle->object, which == VK_STORED_SOLUTION ? "solution" : "grid");
    if (!board || board->kind == VK_NULL || board->text.end - board->text.start <= 2)
        return false;
    vk_begin_cells(list, board->text);
    if (vk_is_scalar(board))
        vk_add_cells_of_row(list, board->text, (size_t)puzzle->side * puzzle->side);
    VK_FOR_EACH_WITHIN (item, board) {
        if (vk_is_scalar(item))
            vk_add_cell(list, item->text);
        VK_FOR_EACH_WITHIN (cell, item) {
            const vk_value *value = which == VK_STORED_SOLUTION ? cell : value_in(cell, which);
            vk_add_cell(list, value ? value->text : vk_part(cell->text, cell->text.start, cell->text.start));
        }
    }
    return true;
}
