#include "read/options/options.h"

#include "base/failure.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

unsigned vk_position_in(const vk_characters *set, uint32_t character) {
    for (unsigned i = 0; i < set->count; i++)
        if (set->items[i] == character)
            return i + 1;
    return 0;
}

bool vk_set_characters(vk_characters *set, const char *name, const char *value, validoku_error *error) {
    vk_text text = {(const uint8_t *)value, 0, (uint32_t)vk_min(strlen(value), VK_LONGEST_LINE),
                    VK_UNESCAPED};
    *set = (vk_characters){.given = true};
    for (uint32_t at = 0; at < text.end;) {
        if (set->count == VK_COUNT_OF(set->items))
            return VK_MISUSE(error, VK_OPTION("%s") " takes at most %d characters", name, VALIDOKU_MAX_SIZE);
        set->items[set->count] = vk_next_plain(&text, &at);
        if (vk_is_line_end(set->items[set->count++]))
            return VK_MISUSE(error, VK_OPTION("%s") " cannot hold a line end", name);
    }
    return true;
}

static bool check_rules(const vk_options *options, validoku_error *error) {
    const char *regions = options->regions         ? VK_OPTION("regions")
                          : options->regions_field ? VK_OPTION("regions-field")
                                                   : NULL;
    unsigned size = vk_fixed_size(options);
    if (options->regions && options->regions_field)
        return VK_MISUSE(error,
                         VK_OPTION("regions") " and " VK_OPTION("regions-field") " cannot go together");
    if (regions && (options->box_height || options->no_boxes))
        return VK_MISUSE(error, "%s takes the place of boxes, and cannot go with " VK_OPTION("box"), regions);
    if ((regions || options->no_boxes) && options->variants & VALIDOKU_WITH_GROUPS)
        return VK_MISUSE(error, VK_OPTION("variant disjoint") " needs boxes, and cannot go with %s",
                         regions ? regions : VK_OPTION("box none"));
    if (options->regions && size && size != options->region_size)
        return VK_MISUSE(error, "the region map has a side of %u, but the boards have %u",
                         options->region_size, size);
    return true;
}

static bool check_symbols(const vk_options *options, validoku_error *error) {
    const vk_characters *alphabet = &options->alphabet, *blanks = &options->blanks;
    for (unsigned i = 0; i < alphabet->count; i++) {
        uint8_t symbol[5] = {0};
        vk_encode(alphabet->items[i], symbol);
        if (vk_position_in(alphabet, alphabet->items[i]) <= i)
            return VK_MISUSE(error, VK_OPTION("alphabet") " has '%s' twice", symbol);
        if (vk_position_in(blanks, alphabet->items[i]))
            return VK_MISUSE(error, "'%s' is in both " VK_OPTION("alphabet") " and " VK_OPTION("blank"),
                             symbol);
    }
    return true;
}

bool vk_check_reading_options(const vk_options *options, validoku_error *error) {
    unsigned size = vk_fixed_size(options), symbols = options->alphabet.count;
    if (symbols && size != symbols)
        return VK_MISUSE(error, VK_OPTION("alphabet") " has %u symbols, but " VK_OPTION("size") " is %u",
                         symbols, size);
    if (symbols && (options->offset || options->answer_offset))
        return VK_MISUSE(error,
                         VK_OPTION("offset") " is for numbers, and cannot go with " VK_OPTION("alphabet"));
    if (size && options->box_height && options->box_height * options->box_width != size)
        return VK_MISUSE(error, VK_OPTION("box %ux%u") " does not fit a side of %u", options->box_height,
                         options->box_width, size);
    return check_symbols(options, error) && check_rules(options, error);
}

bool vk_set_alphabet(vk_options *options, const char *value, validoku_error *error) {
    if (!*value)
        return VK_MISUSE(error, VK_OPTION("alphabet") " takes a symbol for each value, such as 123456789");
    return vk_set_characters(&options->alphabet, "alphabet", value, error) &&
           vk_check_reading_options(options, error);
}

void vk_free_options(vk_options *options) {
    free(options->fields.items);
    free(options->kept.items);
    vk_arena_empty(&options->strings);
}

static const char *copy_name(const char *name, vk_arena *memory) {
    return name ? vk_arena_copy(memory, name, strlen(name)) : NULL;
}

/* `more` has two further names, which may be NULL. */
static void copy_names(vk_names *names, const char *const more[2], vk_arena *memory) {
    const char **copies = vk_arena_take(memory, (names->count + 2) * sizeof *copies);
    size_t count = 0;
    for (size_t i = 0; copies && i < names->count + 2; i++) {
        copies[count] = copy_name(i < names->count ? names->items[i] : more[i - names->count], memory);
        count += copies[count] != NULL;
    }
    *names = (vk_names){copies, count, 0};
}

void vk_detach_options(vk_options *copy, vk_arena *memory) {
    copy->strings = (vk_arena){0};
    if (copy->regions)
        copy->regions = (const uint8_t *)vk_arena_copy(memory, copy->regions,
                                                       (size_t)copy->region_size * copy->region_size);
    copy->puzzle_field = copy_name(copy->puzzle_field, memory);
    copy->answer_field = copy_name(copy->answer_field, memory);
    copy->solution_field = copy_name(copy->solution_field, memory);
    vk_copy_stated_rules(&copy->rules, memory);
    if (!VK_HAS_READERS)
        return;
    copy->input_format = copy_name(copy->input_format, memory);
    copy->value_key = copy_name(copy->value_key, memory);
    copy->regions_field = copy_name(copy->regions_field, memory);
    copy->answer_tag = copy_name(copy->answer_tag, memory);
    copy_names(&copy->kept, (const char *[]){copy->regions_field, copy->solution_field}, memory);
    /* Once the free texts are named, the other fields are not read. */
    bool names_all = vk_is_one_of_two(copy) || (copy->puzzle_field && copy->answer_field);
    const char *named[2] = {copy->puzzle_field, copy->answer_field}, *none[2] = {0};
    copy_names(&copy->fields, names_all ? named : none, memory);
}
