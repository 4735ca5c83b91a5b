/* The boards of an f-puzzle, which have its rules. */
#include "read/fields/values.h"
#include "rules/rules.h"

#include <string.h>

vk_layout vk_layout_of_puzzle(unsigned side) {
    return (vk_layout){(uint8_t)side, .symbols = side > 9 ? VK_NUMBERS : VK_DIGITS};
}

/* To grade a puzzle alone is to grade its player's entries, or else its solution. */
const char *vk_second_board_of(const vk_puzzle *puzzle, const vk_options *options) {
    const char *answer = options->answer_field, *dot = answer ? strrchr(answer, '.') : NULL;
    answer = dot ? dot + 1 : answer;
    if (answer)
        return strcmp(answer, "solution") == 0 || strcmp(answer, "entries") == 0 ? answer : NULL;
    return options->is_graded && puzzle->object && vk_has_entries(puzzle) ? "entries" : "solution";
}

static uint32_t place_in_input(const vk_puzzle *puzzle, uint32_t at) {
    return puzzle->packed.bytes ? puzzle->packed.start : at;
}

static void apply_rules(vk_scan *scan, vk_record *record, const vk_puzzle *puzzle, vk_arena *scratch) {
    const vk_options *options = scan->plan->options;
    vk_section *section = &scan->section;
    vk_stated_rules stated;
    validoku_error error;
    uint32_t at;
    const char *fault = vk_read_puzzle_rules(puzzle, options, scratch, &stated, &at);
    if (!fault && vk_marks_fault(&stated, options, scratch)) {
        fault = vk_marks_fault(&stated, options, scratch);
        at = stated.mark_at;
    }
    record->rules = !fault && VK_RESERVE(section->rules, 1)
                        ? vk_new_rules(options, &stated, (validoku_rules_spec){.size = puzzle->side}, &error)
                        : NULL;
    if (record->rules) {
        VK_APPEND(section->rules, record->rules);
    } else if (!record->rule_fault && !vk_memory_is_short()) {
        record->rule_fault =
            vk_arena_print(section->strings, VK_OTHER_RULES "%s", fault ? fault : error.message);
        record->rule_at = place_in_input(puzzle, fault ? at : puzzle->object->text.start);
    }
}

void vk_begin_puzzle(vk_scan *scan, vk_record *record, const vk_puzzle *puzzle, const vk_value *value) {
    vk_arena scratch = {0};
    vk_claim_text(&scan->section, value->text.start, value->text.end);
    scan->section.is_irregular = true;
    if (puzzle->object && !vk_applies_no_rules(scan->plan->options))
        apply_rules(scan, record, puzzle, &scratch);
    vk_arena_empty(&scratch);
}

void vk_read_puzzle_board(vk_scan *scan, vk_record *record, const vk_puzzle *puzzle, const vk_value *value,
                          const char *key, const char *name) {
    const vk_options *options = scan->plan->options;
    bool is_first = !key || strcmp(key, "grid") == 0, is_puzzle = key && is_first && options->is_graded;
    vk_puzzle_board which = is_puzzle                                 ? VK_GIVENS
                            : is_first || strcmp(key, "entries") == 0 ? VK_GRID
                                                                      : VK_STORED_SOLUTION;
    uint32_t at = place_in_input(puzzle, value->text.start);
    if (puzzle->fault && is_first)
        vk_add_fault(scan, record, name, at, puzzle->fault, at);
    if (puzzle->fault || !vk_list_puzzle_cells(puzzle, which, &scan->cells) || vk_memory_is_short())
        return;
    unsigned side = vk_fixed_size(options) ? vk_fixed_size(options) : puzzle->side;
    const vk_dialect *dialect = vk_dialect_for(vk_dialects_of(scan->finder), vk_layout_of_puzzle(side));
    vk_candidate candidate = vk_candidate_of(&scan->cells);
    vk_begin_section(&scan->value, candidate.text);
    vk_board *board = dialect ? vk_make_board(&scan->value, dialect, &candidate) : NULL;
    if (!board)
        return;
    if (puzzle->packed.bytes && board->dialect)
        memset(scan->value.store.places.items + board->places, 0, vk_area(dialect) * sizeof(uint32_t));
    board->at = place_in_input(puzzle, board->at);
    board->fault_at = place_in_input(puzzle, board->fault_at);
    board->rules = record->rules;
    vk_take_board(scan, record, name, board);
    if (is_puzzle)
        record->puzzle_dialect = dialect;
}

/* A check takes its solution too, unless the user has picked the field. */
bool vk_read_whole_puzzle(vk_scan *scan, vk_record *record, const vk_field *field, const char *name,
                          const vk_value *value) {
    const vk_options *options = scan->plan->options;
    vk_puzzle puzzle;
    if (!vk_open_puzzle(&puzzle, value))
        return false;
    vk_begin_puzzle(scan, record, &puzzle, value);
    bool is_answer = field->roles.is_answer || vk_has_only_answers(options);
    vk_read_puzzle_board(scan, record, &puzzle, value, is_answer ? NULL : "grid", name);
    if (!options->is_graded && !field->roles.is_selected && name)
        vk_read_puzzle_board(scan, record, &puzzle, value, "solution",
                             vk_arena_print(scan->section.strings, "%s.solution", name));
    vk_close_puzzle(&puzzle);
    return true;
}
