#include "harness.h"

#include "kernels/kernels.h"

#include <stdlib.h>

bool use_kernel_at(size_t index) {
    const char *name = validoku_kernel_at(index);
    if (name)
        assert_true(validoku_use_kernel(name, NULL));
    return name != NULL;
}

validoku_rules *rules_of(board_form form) {
    validoku_rules_spec spec = {
        .struct_size = sizeof spec,
        .size = form.shape.size,
        .flags = form.shape.box_height ? 0 : VALIDOKU_NO_BOXES,
        .box_height = form.shape.box_height,
        .alphabet = form.symbols,
        .blanks = form.blanks,
    };
    validoku_error error;
    validoku_rules *rules = validoku_rules_new(&spec, &error);
    if (!rules)
        fail_msg("%s", error.message);
    return rules;
}

size_t cell_count_of(board_form form) {
    return (size_t)form.shape.size * form.shape.size;
}

int value_of_byte(board_form form, uint8_t byte) {
    if (!form.symbols)
        return byte <= form.shape.size ? byte : -1;
    if (!byte)
        return -1;
    const char *symbol = strchr(form.symbols, byte);
    if (symbol)
        return (int)(symbol - form.symbols) + 1;
    return strchr(form.blanks, byte) ? 0 : -1;
}

void spell(uint64_t *seed, board_form form, uint8_t *cells) {
    if (!form.symbols)
        return;
    size_t blank_count = strlen(form.blanks);
    for (size_t i = 0; i < cell_count_of(form); i++)
        cells[i] =
            (uint8_t)(cells[i] ? form.symbols[cells[i] - 1] : form.blanks[random_below(seed, blank_count)]);
}

void write_random_boards(uint64_t *seed, board_form form, uint8_t *boards, size_t stride, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint8_t *board = boards + i * stride;
        random_board(seed, form.shape, board);
        spell(seed, form, board);
        if (random_below(seed, 8) == 0) {
            size_t cell = random_below(seed, cell_count_of(form));
            board[cell] = (uint8_t)random_below(seed, 256);
        }
    }
}

uint8_t *verdicts_of(board_form form, const uint8_t *boards, size_t stride, size_t count) {
    int values[256];
    for (size_t byte = 0; byte < 256; byte++)
        values[byte] = value_of_byte(form, (uint8_t)byte);
    static uint8_t cells[VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE];
    uint8_t *verdicts = malloc(count + 1);
    for (size_t i = 0; i < count; i++) {
        bool stray = false;
        for (size_t cell = 0; cell < cell_count_of(form); cell++) {
            int value = values[boards[i * stride + cell]];
            stray |= value < 0;
            cells[cell] = (uint8_t)value;
        }
        verdicts[i] = (uint8_t)(stray ? VALIDOKU_MALFORMED : status_by_geometry(form.shape, cells));
    }
    return verdicts;
}

static size_t check(const validoku_rules *rules, board_form form, const uint8_t *boards, size_t stride,
                    size_t count, uint8_t *statuses) {
    if (form.symbols)
        return validoku_check_text(rules, (const char *)boards, stride, count, statuses);
    return validoku_check_numbers(rules, boards, stride, count, statuses);
}

void expect_batch(const validoku_rules *rules, board_form form, const uint8_t *boards, size_t stride,
                  size_t count, const uint8_t *verdicts) {
    enum { UNWRITTEN = 0xAA };
    uint8_t *room = memset(malloc(count + 2), UNWRITTEN, count + 2), *statuses = room + 1;
    size_t failed = check(rules, form, boards, stride, count, statuses), expected = 0;
    for (size_t i = 0; i < count; i++) {
        if (statuses[i] != verdicts[i])
            fail_msg("%s gives %d for %d: side %u, box height %u, %s, stride %zu, board %zu of %zu",
                     validoku_kernel(), statuses[i], verdicts[i], form.shape.size, form.shape.box_height,
                     form.symbols ? form.symbols : "numbers", stride, i, count);
        expected += verdicts[i] != VALIDOKU_VALID;
    }
    assert_int_equal(room[0], UNWRITTEN);
    assert_int_equal(room[count + 1], UNWRITTEN);
    assert_int_equal(failed, expected);
    free(room);
}

size_t expect_kernels_agree(board_form form, const uint8_t *boards, size_t count) {
    validoku_rules *rules = rules_of(form);
    size_t stride = cell_count_of(form), valid = 0;
    uint8_t *verdicts = verdicts_of(form, boards, stride, count);
    for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
        expect_batch(rules, form, boards, stride, count, verdicts);
        /* These kernels check a batch one by one anyway. */
        if (!vk_current_kernel()->check_many)
            continue;
        for (size_t i = 0; i < count; i++)
            expect_batch(rules, form, boards + i * stride, stride, 1, verdicts + i);
    }
    for (size_t i = 0; i < count; i++)
        valid += verdicts[i] == VALIDOKU_VALID;
    free(verdicts);
    validoku_rules_free(rules);
    return valid;
}
