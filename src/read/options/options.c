/* Options are set by name, so that the command and other languages share one parser of their values. */
#include "read/options/options.h"

#include "base/failure.h"
#include "read/options/regions.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_OFFSET = 1000000, MOST_KEPT = 63 };

/* Whether the text is a number in this range, up to its end or one of `stops`. */
static bool is_number(const char *text, const char *stops, unsigned least, unsigned most, unsigned *number) {
    char *rest;
    unsigned long value = strtoul(text, &rest, 10);
    *number = (unsigned)value;
    return vk_is_digit((uint8_t)*text) && rest == text + strcspn(text, stops) && value >= least &&
           value <= most;
}

static bool set_size(vk_options *options, const char *value, validoku_error *error) {
    options->size = 0;
    options->any_size = strcmp(value, "any") == 0;
    return options->any_size || is_number(value, "", 1, VALIDOKU_MAX_SIZE, &options->size) ||
           VK_MISUSE(error, "--size takes a side from 1 to %d, or 'any', not '%s'", VALIDOKU_MAX_SIZE, value);
}

static bool set_box(vk_options *options, const char *value, validoku_error *error) {
    options->box_height = options->box_width = 0;
    options->no_boxes = strcmp(value, "none") == 0;
    if (options->no_boxes)
        return true;
    const char *cross = strpbrk(value, "xX");
    if (!cross || !is_number(value, "xX", 1, VALIDOKU_MAX_SIZE, &options->box_height) ||
        !is_number(cross + 1, "", 1, VALIDOKU_MAX_SIZE, &options->box_width))
        return VK_MISUSE(error, "--box takes a height and a width, such as 2x3, or 'none', not '%s'", value);
    return options->box_height * options->box_width <= VALIDOKU_MAX_SIZE ||
           VK_MISUSE(error, "--box %s needs a side above the limit of %d", value, VALIDOKU_MAX_SIZE);
}

unsigned vk_position_in(const vk_characters *set, uint32_t character) {
    for (unsigned i = 0; i < set->count; i++)
        if (set->items[i] == character)
            return i + 1;
    return 0;
}

static bool set_characters(vk_characters *set, const char *name, const char *value, validoku_error *error) {
    vk_text text = {(const uint8_t *)value, 0, (uint32_t)vk_min(strlen(value), VK_LONGEST_LINE),
                    VK_UNESCAPED};
    *set = (vk_characters){.given = true};
    for (uint32_t at = 0; at < text.end;) {
        if (set->count == VK_COUNT_OF(set->items))
            return VK_MISUSE(error, "--%s takes at most %d characters", name, VALIDOKU_MAX_SIZE);
        set->items[set->count] = vk_next_plain(&text, &at);
        if (vk_is_line_end(set->items[set->count++]))
            return VK_MISUSE(error, "--%s cannot hold a line end", name);
    }
    return true;
}

static bool set_alphabet(vk_options *options, const char *value, validoku_error *error) {
    if (!*value)
        return VK_MISUSE(error, "--alphabet takes a symbol for each value, such as 123456789");
    return set_characters(&options->alphabet, "alphabet", value, error);
}

static bool set_blank(vk_options *options, const char *value, validoku_error *error) {
    return set_characters(&options->blanks, "blank", value, error);
}

static bool set_offset(vk_options *options, const char *value, validoku_error *error) {
    unsigned magnitude;
    if (!is_number(value + (*value == '-'), "", 0, LARGEST_OFFSET, &magnitude))
        return VK_MISUSE(error, "--offset takes a whole number, such as 1, not '%s'", value);
    options->offset = *value == '-' ? -(int)magnitude : (int)magnitude;
    options->has_offset = true;
    return true;
}

static const char *copy_name(const char *name, vk_arena *memory) {
    return name ? vk_arena_copy(memory, name, strlen(name)) : NULL;
}

static bool set_value_key(vk_options *options, const char *value, validoku_error *error) {
    options->value_key = strcmp(value, "#text") == 0 ? "" : copy_name(value, &options->strings);
    return *value || VK_MISUSE(error, "--value-key takes the name of a key or attribute, or #text");
}

static bool set_count_from(vk_options *options, const char *value, validoku_error *error) {
    options->has_count_from = true;
    return is_number(value, "", 0, 1, &options->count_from) ||
           VK_MISUSE(error, "--count-from takes 0 or 1, not '%s'", value);
}

static bool set_input_format(vk_options *options, const char *value, validoku_error *error) {
    static const char *const formats[] = {"text", "csv", "json", "xml", "npy"};
    for (size_t i = 0; i < VK_COUNT_OF(formats); i++) {
        if (strcmp(value, formats[i]) == 0) {
            options->input_format = formats[i];
            return true;
        }
    }
    return VK_MISUSE(error, "--input-format takes text, csv, json, xml or npy, not '%s'", value);
}

static bool add_field(vk_options *options, const char *value, validoku_error *error) {
    if (!*value)
        return VK_MISUSE(error, "--field takes the name of a column or key, or a column's number");
    VK_APPEND(&options->fields, copy_name(value, &options->strings));
    return true;
}

static bool add_kept(vk_options *options, const char *value, validoku_error *error) {
    if (options->kept.count == MOST_KEPT)
        return VK_MISUSE(error, "at most %d fields can be kept", MOST_KEPT);
    VK_APPEND(&options->kept, copy_name(value, &options->strings));
    return true;
}

static bool add_variant(vk_options *options, const char *value, validoku_error *error) {
    unsigned flag = strcmp(value, "diagonal") == 0   ? VALIDOKU_WITH_DIAGONALS
                    : strcmp(value, "windoku") == 0  ? VALIDOKU_WITH_WINDOWS
                    : strcmp(value, "disjoint") == 0 ? VALIDOKU_WITH_GROUPS
                                                     : 0;
    options->variants |= flag;
    return flag || VK_MISUSE(error, "--variant takes diagonal, windoku or disjoint, not '%s'", value);
}

static bool set_regions(vk_options *options, const char *value, validoku_error *error) {
    vk_bytes regions = {0};
    options->region_size = vk_read_regions(value, &regions, error);
    options->regions = (const uint8_t *)vk_arena_copy(&options->strings, regions.items, regions.count);
    free(regions.items);
    return options->region_size > 0;
}

static bool set_regions_file(vk_options *options, const char *value, validoku_error *error) {
    const char *map = vk_read_map_file(value, &options->strings, error);
    return map && set_regions(options, map, error);
}

static bool set_regions_field(vk_options *options, const char *value, validoku_error *error) {
    options->regions_field = copy_name(value, &options->strings);
    return *value || VK_MISUSE(error, "--regions-field takes the name of a column or key");
}

static bool set_switch(bool *on, const char *name, const char *value, validoku_error *error) {
    *on = strcmp(value, "true") == 0;
    return *on || strcmp(value, "false") == 0 ||
           VK_MISUSE(error, "\"%s\" takes true or false, not '%s'", name, value);
}

static bool set_strict(vk_options *options, const char *value, validoku_error *error) {
    return set_switch(&options->strict, "strict", value, error);
}

static bool set_bank(vk_options *options, const char *value, validoku_error *error) {
    return set_switch(&options->is_bank, "bank", value, error);
}

static bool set_alone(vk_options *options, const char *value, validoku_error *error) {
    return set_switch(&options->is_alone, "alone", value, error);
}

static bool set_ignore_rules(vk_options *options, const char *value, validoku_error *error) {
    return set_switch(&options->ignores_rules, "ignore-rules", value, error);
}

static bool set_places(vk_options *options, const char *value, validoku_error *error) {
    options->without_places = strcmp(value, "false") == 0;
    return options->without_places || strcmp(value, "true") == 0 ||
           VK_MISUSE(error, "\"places\" takes true or false, not '%s'", value);
}

static bool check_rules(const vk_options *options, validoku_error *error) {
    const char *regions = options->regions ? "--regions" : options->regions_field ? "--regions-field" : NULL;
    unsigned size = vk_fixed_size(options);
    if (options->regions && options->regions_field)
        return VK_MISUSE(error, "--regions and --regions-field cannot go together");
    if (regions && (options->box_height || options->no_boxes))
        return VK_MISUSE(error, "%s takes the place of boxes, and cannot go with --box", regions);
    if ((regions || options->no_boxes) && options->variants & VALIDOKU_WITH_GROUPS)
        return VK_MISUSE(error, "--variant disjoint needs boxes, and cannot go with %s",
                         regions ? regions : "--box none");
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
            return VK_MISUSE(error, "--alphabet has '%s' twice", symbol);
        if (vk_position_in(blanks, alphabet->items[i]))
            return VK_MISUSE(error, "'%s' is in both --alphabet and --blank", symbol);
    }
    return true;
}

static bool check_agreement(const vk_options *options, validoku_error *error) {
    unsigned size = vk_fixed_size(options), symbols = options->alphabet.count;
    if (symbols && size != symbols)
        return VK_MISUSE(error, "--alphabet has %u symbols, but --size is %u", symbols, size);
    if (symbols && options->offset)
        return VK_MISUSE(error, "--offset is for numbers, and cannot go with --alphabet");
    if (size && options->box_height && options->box_height * options->box_width != size)
        return VK_MISUSE(error, "--box %ux%u does not fit a side of %u", options->box_height,
                         options->box_width, size);
    return check_symbols(options, error) && check_rules(options, error);
}

static const struct {
    const char *name;
    bool (*set)(vk_options *options, const char *value, validoku_error *error);
} setters[] = {
    {"size", set_size},
    {"box", set_box},
    {"alphabet", set_alphabet},
    {"blank", set_blank},
    {"field", add_field},
    {"input-format", set_input_format},
    {"offset", set_offset},
    {"value-key", set_value_key},
    {"count-from", set_count_from},
    {"keep", add_kept},
    {"variant", add_variant},
    {"regions", set_regions},
    {"regions-file", set_regions_file},
    {"regions-field", set_regions_field},
    {"places", set_places},
    {"strict", set_strict},
    {"bank", set_bank},
    {"alone", set_alone},
    {"ignore-rules", set_ignore_rules},
};

bool vk_set_option(vk_options *options, const char *name, const char *value, validoku_error *error) {
    for (size_t i = 0; i < VK_COUNT_OF(setters); i++) {
        if (strcmp(name, setters[i].name) != 0)
            continue;
        vk_options changed = *options;
        bool accepted = setters[i].set(&changed, value, error) && check_agreement(&changed, error);
        if (accepted)
            *options = changed;
        options->strings = changed.strings;
        return vk_memory_ran_out() ? vk_fail_memory(error) : accepted;
    }
    return VK_MISUSE(error, "there is no option '%s'", name);
}

void vk_free_options(vk_options *options) {
    free(options->fields.items);
    free(options->kept.items);
    vk_arena_empty(&options->strings);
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
    copy->prompt_field = copy_name(copy->prompt_field, memory);
    copy->reply_field = copy_name(copy->reply_field, memory);
    copy->value_key = copy_name(copy->value_key, memory);
    copy->regions_field = copy_name(copy->regions_field, memory);
    copy->solution_field = copy_name(copy->solution_field, memory);
    copy->answer_tag = copy_name(copy->answer_tag, memory);
    copy_names(&copy->kept, (const char *[]){copy->regions_field, copy->solution_field}, memory);
    /* Once the free texts are named, the other fields are not read. */
    bool names_all = vk_is_one_of_two(copy) || (copy->prompt_field && copy->reply_field);
    const char *named[2] = {copy->prompt_field, copy->reply_field}, *none[2] = {0};
    copy_names(&copy->fields, names_all ? named : none, memory);
}

validoku_rules *vk_new_rules(const vk_options *options, validoku_rules_spec spec, validoku_error *error) {
    if (options->regions && options->region_size != spec.size) {
        VK_MISUSE(error, "the region map has a side of %u, but the board has %u", options->region_size,
                  spec.size);
        return NULL;
    }
    spec.struct_size = sizeof spec;
    spec.flags = options->variants | (options->no_boxes ? VALIDOKU_NO_BOXES : 0);
    spec.box_height = options->box_height;
    spec.box_width = options->box_width;
    spec.regions = spec.regions ? spec.regions : options->regions;
    validoku_rules *rules = validoku_rules_new(&spec, error);
    if (!rules && error->kind == VALIDOKU_ERROR_MEMORY)
        vk_note_no_memory();
    return rules;
}
