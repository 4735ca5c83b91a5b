/* Checks a spec, and turns it into rules. */
#include "rules/rules.h"

#include <stdlib.h>
#include <string.h>

/* The spec as first published. A caller's may be longer, but never shorter. */
#define FIRST_SPEC_SIZE (offsetof(validoku_rules_spec, blanks) + sizeof(const char *))

#define KNOWN_FLAGS                                                                                          \
    (VALIDOKU_NO_BOXES | VALIDOKU_WITH_DIAGONALS | VALIDOKU_WITH_WINDOWS | VALIDOKU_WITH_GROUPS |            \
     VALIDOKU_WITH_FALLING_DIAGONAL | VALIDOKU_WITH_RISING_DIAGONAL)

/* One allocation holds all but the constraints. After the units come their cells, and then box_of. */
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
    if (copy->flags & ~KNOWN_FLAGS)
        return vk_core_fail(error, VALIDOKU_ERROR_USAGE, "the spec has unknown flags 0x%X",
                            copy->flags & ~KNOWN_FLAGS);
    return true;
}

unsigned vk_usual_box_height(unsigned size) {
    unsigned height = 0;
    for (unsigned divisor = 2; divisor * divisor <= size; divisor++)
        height = size % divisor ? height : divisor;
    return height;
}

/* Leaves the spec with both measures of a box, or with zeros for no boxes. */
static bool settle_boxes(validoku_rules_spec *spec, validoku_error *error) {
    unsigned size = spec->size, height = spec->box_height, width = spec->box_width;
    if (spec->flags & VALIDOKU_NO_BOXES || spec->regions) {
        if (height || width)
            return vk_core_fail(error, VALIDOKU_ERROR_USAGE,
                                spec->regions
                                    ? "regions take the place of boxes, so they cannot go with a box shape"
                                    : "the spec asks for no boxes and for a box shape");
        return true;
    }
    if (!height && !width) {
        height = vk_usual_box_height(size);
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

/* Regions are named as conflicts number them: in the order of their first cells. */
static bool check_regions(const uint8_t *labels, unsigned size, validoku_error *error) {
    unsigned sizes[256] = {0}, first_cells[256], count = 0;
    for (unsigned cell = 0; cell < size * size; cell++)
        if (sizes[labels[cell]]++ == 0)
            first_cells[count++] = cell;
    for (unsigned region = 0; region < count; region++) {
        unsigned cell = first_cells[region], cells = sizes[labels[cell]];
        if (cells != size)
            return vk_core_fail(error, VALIDOKU_ERROR_USAGE,
                                "region %u of %u, which starts at r%uc%u, has %u cell%s, and a side of %u "
                                "needs %u regions of %u cells",
                                region + 1, count, cell / size + 1, cell % size + 1, cells,
                                cells == 1 ? "" : "s", size, size, size);
    }
    return true;
}

static bool check_variants(const validoku_rules_spec *spec, validoku_error *error) {
    if (spec->flags & VALIDOKU_WITH_WINDOWS && !vk_window_side(spec->size))
        return vk_core_fail(error, VALIDOKU_ERROR_USAGE,
                            "windows need a side that is a square, such as 4, 9 or 16, and not %u",
                            spec->size);
    if (spec->flags & VALIDOKU_WITH_GROUPS && !spec->box_height && !spec->regions)
        return vk_core_fail(error, VALIDOKU_ERROR_USAGE,
                            "disjoint groups need boxes, and these rules for a side of %u have none",
                            spec->size);
    return !spec->regions || check_regions(spec->regions, spec->size, error);
}

static rules_block *build_units(const validoku_rules_spec *spec) {
    size_t size = spec->size, unit_count = vk_count_units(spec);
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
        .classic = spec->box_height == 3 && spec->box_width == 3 && !spec->flags,
        .unit_count = (unsigned)unit_count,
        .first_variant = (spec->box_height ? 3 : 2) * spec->size,
        .units = block->units,
        .box_of = box_of,
        .text = &block->text,
        .numbers = &block->numbers,
    };
    vk_lay_out_units(spec, block->units, cells, box_of);
    return block;
}

validoku_rules *validoku_rules_new(const validoku_rules_spec *spec, validoku_error *error) {
    validoku_rules_spec settled = {0};
    if (!copy_spec(&settled, spec, error) || !settle_boxes(&settled, error) ||
        !check_variants(&settled, error))
        return NULL;
    rules_block *block = build_units(&settled);
    if (!block) {
        vk_core_fail(error, VALIDOKU_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    vk_number_alphabet(&block->numbers, settled.size);
    if (!vk_text_alphabet(&block->text, settled.size, settled.alphabet, settled.blanks, error) ||
        (settled.extra_count && !vk_add_constraints(&block->rules, &settled, error))) {
        validoku_rules_free(&block->rules);
        return NULL;
    }
    return &block->rules;
}

validoku_rules *vk_share_rules(const validoku_rules *rules) {
    validoku_rules *shared = (validoku_rules *)rules;
    shared->more_owners++;
    return shared;
}

void validoku_rules_free(validoku_rules *rules) {
    if (!rules || rules->more_owners--)
        return;
    vk_arena_empty(&rules->memory);
    free(rules);
}

const validoku_rule *validoku_rules_extra(const validoku_rules *rules, size_t index) {
    return rules && index < rules->given_count ? &rules->given[index] : NULL;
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

unsigned validoku_rules_region(const validoku_rules *rules, size_t cell) {
    rules = vk_rules_or_classic(rules);
    bool has_either = rules->box_height || rules->units[rules->unit_count - 1].kind == VALIDOKU_REGION;
    return has_either && cell < vk_cell_count(rules) ? rules->box_of[cell] + 1U : 0;
}

const char *validoku_unit_name(validoku_unit unit) {
    static const char *const names[] = {
        [VALIDOKU_ROW] = "row",           [VALIDOKU_COLUMN] = "column", [VALIDOKU_BOX] = "box",
        [VALIDOKU_DIAGONAL] = "diagonal", [VALIDOKU_WINDOW] = "window", [VALIDOKU_GROUP] = "group",
        [VALIDOKU_REGION] = "region"};
    return (size_t)unit < sizeof names / sizeof *names ? names[unit] : "unit";
}

const char *validoku_version(void) {
    return VALIDOKU_VERSION;
}
