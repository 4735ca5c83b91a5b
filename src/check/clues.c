/* Holds an answer to the clues of its puzzle, cell by cell. */
#include "check/check.h"

validoku_grade vk_compare_cells(const vk_alphabet *alphabet, const uint8_t *puzzle, const uint8_t *answer,
                                size_t count) {
    bool changed = false, blank = false;
    for (size_t cell = 0; cell < count; cell++) {
        uint8_t clue = alphabet->values[puzzle[cell]], value = alphabet->values[answer[cell]];
        changed |= ((clue != 0) & (clue != value)) | !alphabet->known[puzzle[cell]];
        blank |= value == 0;
    }
    return vk_grade_of_cells(changed, blank);
}

size_t validoku_changed_clues(const validoku_rules *rules, const uint8_t *puzzle, const uint8_t *answer,
                              uint16_t *changed) {
    size_t count = 0, cell_count = vk_cell_count(vk_rules_or_classic(rules));
    for (size_t cell = 0; cell < cell_count; cell++) {
        if ((puzzle[cell] ^ answer[cell]) * puzzle[cell] == 0) /* a branch on blanks would be mispredicted */
            continue;
        if (changed)
            changed[count] = (uint16_t)cell;
        count++;
    }
    return count;
}

const char *validoku_grade_name(validoku_grade grade) {
    static const char *const names[] = {
        [VALIDOKU_GRADE_CORRECT] = "correct",       [VALIDOKU_GRADE_INCOMPLETE] = "incomplete",
        [VALIDOKU_GRADE_CONFLICT] = "conflict",     [VALIDOKU_GRADE_CHANGED_CLUE] = "changed_clue",
        [VALIDOKU_GRADE_UNREADABLE] = "unreadable", [VALIDOKU_GRADE_BAD_PUZZLE] = "bad_puzzle",
        [VALIDOKU_GRADE_MISMATCH] = "mismatch"};
    return (size_t)grade < sizeof names / sizeof *names ? names[grade] : "grade";
}
