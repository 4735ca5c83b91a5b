/* The public calls that run on the chosen kernel. */
#include "kernels/kernels.h"

#include <string.h>

static size_t check_units(const vk_batch *batch) {
    const vk_kernel *kernel = vk_current_kernel();
    size_t failed = 0;
    size_t done =
        kernel->check_many && batch->count >= VK_MANY_BOARDS ? kernel->check_many(batch, &failed) : 0;
    for (size_t i = done; i < batch->count; i++) {
        validoku_status status =
            kernel->check_one(batch->rules, batch->alphabet, batch->boards + i * batch->stride);
        failed += status != VALIDOKU_VALID;
        if (batch->statuses)
            batch->statuses[i] = (uint8_t)status;
    }
    return failed;
}

static size_t check_all_rules(const vk_batch *batch) {
    uint8_t own_statuses[256];
    size_t failed = 0;
    for (size_t first = 0; first < batch->count; first += sizeof own_statuses) {
        vk_batch part = *batch;
        part.boards += first * part.stride;
        part.count = vk_min(batch->count - first, sizeof own_statuses);
        part.statuses = batch->statuses ? batch->statuses + first : own_statuses;
        check_units(&part);
        for (size_t i = 0; i < part.count; i++) {
            if (!part.statuses[i] &&
                !vk_keeps_constraints(part.rules, part.alphabet, part.boards + i * part.stride))
                part.statuses[i] = VALIDOKU_CONFLICT;
            failed += part.statuses[i] != VALIDOKU_VALID;
        }
    }
    return failed;
}

size_t vk_check_batch(const vk_batch *batch) {
    return batch->rules->constraint_count ? check_all_rules(batch) : check_units(batch);
}

size_t validoku_check_text(const validoku_rules *rules, const char *boards, size_t stride, size_t count,
                           uint8_t *statuses) {
    rules = vk_rules_or_classic(rules);
    return vk_check_batch(&(vk_batch){rules, rules->text, (const uint8_t *)boards, stride, count, statuses});
}

size_t validoku_check_numbers(const validoku_rules *rules, const uint8_t *boards, size_t stride, size_t count,
                              uint8_t *statuses) {
    rules = vk_rules_or_classic(rules);
    return vk_check_batch(&(vk_batch){rules, rules->numbers, boards, stride, count, statuses});
}

static bool classic_is_valid(const vk_alphabet *alphabet, const void *board) {
    return vk_current_kernel()->check_one(&vk_classic_rules, alphabet, board) == VALIDOKU_VALID;
}

bool validoku_is_valid(const char cells[81]) {
    return classic_is_valid(vk_classic_rules.text, cells);
}

bool validoku_is_valid_grid(const char grid[9][9]) {
    return classic_is_valid(vk_classic_rules.text, grid);
}

bool validoku_is_valid_rows(char *const rows[9]) {
    char grid[9][9];
    for (size_t row = 0; row < 9; row++)
        memcpy(grid[row], rows[row], sizeof grid[row]);
    return classic_is_valid(vk_classic_rules.text, grid);
}

bool validoku_is_valid_numbers(const uint8_t cells[81]) {
    return classic_is_valid(vk_classic_rules.numbers, cells);
}

size_t validoku_text_to_numbers(const validoku_rules *rules, const char *text, uint8_t *cells) {
    rules = vk_rules_or_classic(rules);
    const vk_alphabet *alphabet = rules->text;
    const uint8_t *bytes = (const uint8_t *)text;
    size_t count = vk_cell_count(rules), first_stray = count;
    vk_translator *translate = vk_current_kernel()->translate;
    if (translate && translate(alphabet, bytes, count, cells))
        return count;
    for (size_t cell = count; cell-- > 0;) {
        if (!alphabet->known[bytes[cell]])
            first_stray = cell;
        cells[cell] = alphabet->values[bytes[cell]];
    }
    return first_stray;
}
