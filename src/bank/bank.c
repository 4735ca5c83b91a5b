#include "bank/members.h"

#include <stdlib.h>
#include <string.h>

enum { PACKED_BYTES = (VK_CANONICAL_CELLS + 1) / 2, PAGE_ENTRIES = 1 << 12, FIRST_SLOTS = 1 << 10 };

/* 64 bytes. */
typedef struct entry {
    uint64_t line, index;
    uint32_t input;
    uint8_t length; /* 0 for a long board, of which `packed` has the address and the length */
    vk_shape shape;
    uint8_t packed[PACKED_BYTES]; /* two cells to a byte */
} entry;

typedef struct long_board {
    const uint8_t *bytes;
    size_t length;
} long_board;

typedef struct slot {
    uint32_t hash, number; /* of its entry, from 1; 0 if the slot is free */
} slot;

struct validoku_bank {
    VK_ARRAY(entry *) pages;
    size_t count;
    slot *slots;
    size_t capacity;
    VK_ARRAY(const char *) inputs;
    vk_arena memory;
};

validoku_bank *validoku_bank_new(void) {
    return calloc(1, sizeof(validoku_bank));
}

void validoku_bank_free(validoku_bank *bank) {
    if (!bank)
        return;
    vk_arena_empty(&bank->memory);
    free((void *)bank->pages.items);
    free((void *)bank->inputs.items);
    free(bank->slots);
    free(bank);
}

void vk_name_input(validoku_bank *bank, const char *name) {
    VK_APPEND(&bank->inputs, vk_arena_copy(&bank->memory, name, strlen(name)));
}

/* ---- Entries ---- */

static bool add_entry(validoku_bank *bank, const vk_deposit *board) {
    if (bank->count == bank->pages.count * PAGE_ENTRIES)
        VK_APPEND(&bank->pages, vk_arena_take(&bank->memory, PAGE_ENTRIES * sizeof(entry)));
    bool is_long = board->length > VK_CANONICAL_CELLS;
    long_board copy = {is_long ? (const uint8_t *)vk_arena_copy(&bank->memory, board->bytes, board->length)
                               : NULL,
                       board->length};
    if (vk_memory_is_short())
        return false;
    entry *added = &bank->pages.items[bank->count / PAGE_ENTRIES][bank->count % PAGE_ENTRIES];
    *added = (entry){
        board->line,  board->index, (uint32_t)bank->inputs.count - 1, is_long ? 0 : (uint8_t)board->length,
        board->shape, {0}};
    if (is_long)
        memcpy(added->packed, &copy, sizeof copy);
    for (size_t i = 0; i < added->length; i++)
        added->packed[i / 2] |= (uint8_t)(board->bytes[i] << i % 2 * 4);
    bank->count++;
    return true;
}

static bool is_duplicate(const entry *first, const vk_deposit *board, bool *is_identical) {
    uint8_t cells[VK_CANONICAL_CELLS], canonical[VK_CANONICAL_CELLS];
    long_board stored = {cells, first->length};
    if (!first->length)
        memcpy(&stored, first->packed, sizeof stored);
    for (size_t i = 0; i < first->length; i++)
        cells[i] = first->packed[i / 2] >> i % 2 * 4 & 0xF;
    if (stored.length != board->length || first->shape.height != board->shape.height)
        return false;
    *is_identical = memcmp(stored.bytes, board->bytes, board->length) == 0;
    if (*is_identical || !board->shape.height)
        return *is_identical;
    vk_canonical(board->shape, cells, cells);
    vk_canonical(board->shape, board->bytes, canonical);
    return memcmp(cells, canonical, board->length) == 0;
}

/* ---- The table ---- */

static bool grow(validoku_bank *bank) {
    size_t capacity = vk_max(2 * bank->capacity, FIRST_SLOTS);
    slot *slots = bank->count < UINT32_MAX / 2 && capacity <= SIZE_MAX / sizeof *slots
                      ? vk_allocate(capacity * sizeof *slots)
                      : NULL;
    if (!slots) {
        vk_note_no_memory();
        return false;
    }
    for (const slot *old = bank->slots; old && old < bank->slots + bank->capacity; old++) {
        size_t at = old->hash & (capacity - 1);
        while (old->number && slots[at].number)
            at = (at + 1) & (capacity - 1);
        slots[at] = old->number ? *old : slots[at];
    }
    free(bank->slots);
    bank->slots = slots;
    bank->capacity = capacity;
    return true;
}

void vk_expect_look_up(const validoku_bank *bank, uint32_t hash) {
    if (bank->slots)
        __builtin_prefetch(&bank->slots[hash & (bank->capacity - 1)]);
}

bool vk_look_up(validoku_bank *bank, const vk_deposit *board, bool adds, validoku_twin *duplicate) {
    if (bank->count >= bank->capacity / 4 * 3 && !grow(bank))
        return false;
    size_t at = board->hash & (bank->capacity - 1);
    for (; bank->slots[at].number; at = (at + 1) & (bank->capacity - 1)) {
        size_t position = bank->slots[at].number - 1;
        const entry *first = &bank->pages.items[position / PAGE_ENTRIES][position % PAGE_ENTRIES];
        bool is_identical;
        if (bank->slots[at].hash == board->hash && is_duplicate(first, board, &is_identical)) {
            *duplicate =
                (validoku_twin){bank->inputs.items[first->input], first->line, first->index, is_identical};
            return true;
        }
    }
    if (adds && add_entry(bank, board))
        bank->slots[at] = (slot){board->hash, (uint32_t)bank->count};
    return false;
}
