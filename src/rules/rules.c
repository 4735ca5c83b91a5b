/* Turns a spec into the table of units. */
#include "rules/rules.h"

#include <stdlib.h>
#include <string.h>

/* The spec as first published. A caller's may be longer, but never shorter. */
#define FIRST_SPEC_SIZE (offsetof(validoku_rules_spec, blanks) + sizeof(const char *))

/* One allocation holds everything. After the units come their cells, and then box_of. */
typedef struct rules_block {
    validoku_rules rules;
    vk_alphabet text, numbers;
    vk_unit units[];
} rules_block;

/* Members that the caller's header lacks get their default, and those that ours lacks must have it. */
static bool copy_spec(validoku_rules_spec *copy, const validoku_rules_spec *spec, validoku_error *error) {
    if (!spec || spec->struct_size < FIRST_SPEC_SIZE)
        return vk_core_fail(error, VALIDOKU_ERROR_USAGE,
                            "the rules need a spec whose struct_size is its sizeof");
    for (size_t i = sizeof *copy; i < spec->struct_size; i++)
        if (((const unsigned char *)spec)[i])
            return vk_core_fail(error, VALIDOKU_ERROR_USAGE, "the spec sets a member that validoku %s lacks",
                                VALIDOKU_VERSION);
    memcpy(copy, spec, spec->struct_size < sizeof *copy ? spec->struct_size : sizeof *copy);
    if (copy->size < 1 || copy->size > VALIDOKU_MAX_SIZE)
        return vk_core_fail(error, VALIDOKU_ERROR_USAGE, "a side of %u is not from 1 to %d", copy->size,
                            VALIDOKU_MAX_SIZE);
    if (copy->flags & ~VALIDOKU_NO_BOXES)
        return vk_core_fail(error, VALIDOKU_ERROR_USAGE, "the spec has unknown flags 0x%X",
                            copy->flags & ~VALIDOKU_NO_BOXES);
    return true;
}

/* Leaves the spec with both measures of a box, or with zeros for no boxes. */
static bool settle_boxes(validoku_rules_spec *spec, validoku_error *error) {
    unsigned size = spec->size, height = spec->box_height, width = spec->box_width;
    if (spec->flags & VALIDOKU_NO_BOXES) {
        if (height || width)
            return vk_core_fail(error, VALIDOKU_ERROR_USAGE,
                                "the spec asks for no boxes and for a box shape");
        return true;
    }
    if (!height && !width) {
        for (unsigned divisor = 2; divisor * divisor <= size; divisor++)
            if (size % divisor == 0)
                height = divisor;
        if (!height)
            return true;
    }
    unsigned given = height ? height : width;
    if (!(height && width) && size % given != 0)
        return vk_core_fail(error, VALIDOKU_ERROR_USAGE, "a box %s of %u does not divide a side of %u",
                            height ? "height" : "width", given, size);
    spec->box_height = height ? height : size / width;
    spec->box_width = width ? width : size / height;
    if ((uint64_t)spec->box_height * spec->box_width != size)
        return vk_core_fail(error, VALIDOKU_ERROR_USAGE, "boxes of %ux%u do not fit a side of %u",
                            spec->box_height, spec->box_width, size);
    return true;
}

/* Appends a unit for each of the rectangles that tile the board: rows and columns are thin boxes. Notes each
 * cell's rectangle in `tile_of`. */
static void add_tiles(rules_block *block, uint16_t *all_cells, validoku_unit kind, unsigned height,
                      uint8_t *tile_of) {
    unsigned size = block->rules.size, width = size / height, tile = 0;
    uint16_t *cells = all_cells + (size_t)block->rules.unit_count * size;
    for (unsigned top = 0; top < size; top += height) {
        for (unsigned left = 0; left < size; left += width, tile++) {
            block->units[block->rules.unit_count++] = (vk_unit){kind, tile + 1, cells};
            for (unsigned row = top; row < top + height; row++) {
                for (unsigned cell = row * size + left; cell < row * size + left + width; cell++) {
                    *cells++ = (uint16_t)cell;
                    if (tile_of)
                        tile_of[cell] = (uint8_t)tile;
                }
            }
        }
    }
}

static rules_block *build_units(const validoku_rules_spec *spec) {
    size_t size = spec->size, unit_count = (spec->box_height ? 3 : 2) * size;
    rules_block *block =
        calloc(1, sizeof *block + unit_count * (sizeof(vk_unit) + size * sizeof(uint16_t)) + size * size);
    if (!block)
        return NULL;
    uint16_t *cells = (uint16_t *)(block->units + unit_count);
    uint8_t *box_of = (uint8_t *)(cells + unit_count * size);
    block->rules = (validoku_rules){
        .size = spec->size,
        .box_height = spec->box_height,
        .box_width = spec->box_width,
        .classic = spec->box_height == 3 && spec->box_width == 3,
        .units = block->units,
        .box_of = box_of,
        .text = &block->text,
        .numbers = &block->numbers,
    };
    add_tiles(block, cells, VALIDOKU_ROW, 1, box_of);
    add_tiles(block, cells, VALIDOKU_COLUMN, spec->size, NULL);
    if (spec->box_height)
        add_tiles(block, cells, VALIDOKU_BOX, spec->box_height, box_of);
    return block;
}

validoku_rules *validoku_rules_new(const validoku_rules_spec *spec, validoku_error *error) {
    validoku_rules_spec settled = {0};
    if (!copy_spec(&settled, spec, error) || !settle_boxes(&settled, error))
        return NULL;
    rules_block *block = build_units(&settled);
    if (!block) {
        vk_core_fail(error, VALIDOKU_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    vk_number_alphabet(&block->numbers, settled.size);
    if (!vk_text_alphabet(&block->text, settled.size, settled.alphabet, settled.blanks, error)) {
        free(block);
        return NULL;
    }
    return &block->rules;
}

void validoku_rules_free(validoku_rules *rules) {
    free(rules);
}

unsigned validoku_rules_size(const validoku_rules *rules) {
    return vk_rules_or_classic(rules)->size;
}

bool validoku_rules_box(const validoku_rules *rules, unsigned *height, unsigned *width) {
    rules = vk_rules_or_classic(rules);
    *height = rules->box_height;
    *width = rules->box_width;
    return rules->box_height != 0;
}

const char *validoku_unit_name(validoku_unit unit) {
    static const char *const names[] = {
        [VALIDOKU_ROW] = "row", [VALIDOKU_COLUMN] = "column", [VALIDOKU_BOX] = "box"};
    return (size_t)unit < sizeof names / sizeof *names ? names[unit] : "unit";
}

const char *validoku_version(void) {
    return VALIDOKU_VERSION;
}
