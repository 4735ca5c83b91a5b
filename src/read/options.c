/* Options are set by name, so that the command and other languages share one parser of their values. */
#include "read/options.h"

#include "read/base/failure.h"
#include "read/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_OFFSET = 1000000, MOST_KEPT = 64 };

/* Reads a number up to `most`, and returns what follows it, or NULL. */
static const char *read_number(const char *text, unsigned most, unsigned *number) {
    if (!vk_is_digit((uint8_t)*text))
        return NULL;
    for (*number = 0; vk_is_digit((uint8_t)*text); text++) {
        *number = *number * 10 + (unsigned)(*text - '0');
        if (*number > most)
            return NULL;
    }
    return text;
}

static bool is_number(const char *text, unsigned least, unsigned most, unsigned *number) {
    const char *rest = read_number(text, most, number);
    return rest && !*rest && *number >= least;
}

static bool set_size(validoku_options *options, const char *value, validoku_error *error) {
    options->size = 0;
    options->any_size = strcmp(value, "any") == 0;
    return options->any_size || is_number(value, 1, VALIDOKU_MAX_SIZE, &options->size) ||
           VK_MISUSE(error, "--size takes a side from 1 to %d, or 'any', not '%s'", VALIDOKU_MAX_SIZE, value);
}

static bool set_box(validoku_options *options, const char *value, validoku_error *error) {
    options->box_height = options->box_width = 0;
    options->no_boxes = strcmp(value, "none") == 0;
    if (options->no_boxes)
        return true;
    const char *rest = read_number(value, VALIDOKU_MAX_SIZE, &options->box_height);
    if (!rest || !options->box_height || (*rest | 0x20) != 'x' ||
        !is_number(rest + 1, 1, VALIDOKU_MAX_SIZE, &options->box_width))
        return VK_MISUSE(error, "--box takes a height and a width, such as 2x3, or 'none', not '%s'", value);
    return options->box_height * options->box_width <= VALIDOKU_MAX_SIZE ||
           VK_MISUSE(error, "--box %s needs a side above the limit of %d", value, VALIDOKU_MAX_SIZE);
}

static bool set_characters(vk_characters *set, const char *name, const char *value, validoku_error *error) {
    vk_text text = {(const uint8_t *)value, 0, (uint32_t)strnlen(value, VK_LONGEST_LINE), VK_UNESCAPED};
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

static bool set_alphabet(validoku_options *options, const char *value, validoku_error *error) {
    if (!*value)
        return VK_MISUSE(error, "--alphabet takes a symbol for each value, such as 123456789");
    return set_characters(&options->alphabet, "alphabet", value, error);
}

static bool set_blank(validoku_options *options, const char *value, validoku_error *error) {
    return set_characters(&options->blanks, "blank", value, error);
}

static bool set_offset(validoku_options *options, const char *value, validoku_error *error) {
    unsigned magnitude;
    if (!is_number(value + (*value == '-'), 0, LARGEST_OFFSET, &magnitude))
        return VK_MISUSE(error, "--offset takes a whole number, such as 1, not '%s'", value);
    options->offset = *value == '-' ? -(int)magnitude : (int)magnitude;
    return true;
}

static const char *own_copy(validoku_options *options, const char *value) {
    return vk_arena_copy(&options->strings, value, strlen(value));
}

static bool set_input_format(validoku_options *options, const char *value, validoku_error *error) {
    static const char *const formats[] = {"text", "csv", "json", "xml", "npy"};
    for (size_t i = 0; i < VK_COUNT_OF(formats); i++) {
        if (strcmp(value, formats[i]) == 0) {
            options->input_format = formats[i];
            return true;
        }
    }
    return VK_MISUSE(error, "--input-format takes text, csv, json, xml or npy, not '%s'", value);
}

static bool add_field(validoku_options *options, const char *value, validoku_error *error) {
    if (!*value)
        return VK_MISUSE(error, "--field takes the name of a column or key, or a column's number");
    VK_APPEND(&options->fields, own_copy(options, value));
    return true;
}

static bool add_kept(validoku_options *options, const char *value, validoku_error *error) {
    if (options->kept.count == MOST_KEPT)
        return VK_MISUSE(error, "at most %d fields can be kept", MOST_KEPT);
    VK_APPEND(&options->kept, own_copy(options, value));
    return true;
}

static bool check_symbols(const validoku_options *options, validoku_error *error) {
    const vk_characters *alphabet = &options->alphabet, *blanks = &options->blanks;
    for (unsigned i = 0; i < alphabet->count; i++) {
        uint8_t symbol[5] = {0};
        vk_encode(alphabet->items[i], symbol);
        for (unsigned j = 0; j < i; j++)
            if (alphabet->items[j] == alphabet->items[i])
                return VK_MISUSE(error, "--alphabet has '%s' twice", symbol);
        for (unsigned j = 0; j < blanks->count; j++)
            if (blanks->items[j] == alphabet->items[i])
                return VK_MISUSE(error, "'%s' is in both --alphabet and --blank", symbol);
    }
    return true;
}

static bool check_agreement(const validoku_options *options, validoku_error *error) {
    unsigned size = vk_fixed_size(options), symbols = options->alphabet.count;
    if (symbols && size != symbols)
        return VK_MISUSE(error, "--alphabet has %u symbols, but --size is %u", symbols, size);
    if (symbols && options->offset)
        return VK_MISUSE(error, "--offset is for numbers, and cannot go with --alphabet");
    if (size && options->box_height && options->box_height * options->box_width != size)
        return VK_MISUSE(error, "--box %ux%u does not fit a side of %u", options->box_height,
                         options->box_width, size);
    return check_symbols(options, error);
}

static const struct {
    const char *name;
    bool (*set)(validoku_options *options, const char *value, validoku_error *error);
} setters[] = {
    {"size", set_size},     {"box", set_box},     {"alphabet", set_alphabet},
    {"blank", set_blank},   {"field", add_field}, {"input-format", set_input_format},
    {"offset", set_offset}, {"keep", add_kept},
};

bool validoku_options_set(validoku_options *options, const char *name, const char *value,
                          validoku_error *error) {
    for (size_t i = 0; i < VK_COUNT_OF(setters); i++) {
        if (strcmp(name, setters[i].name) != 0)
            continue;
        validoku_options changed = *options;
        bool accepted = setters[i].set(&changed, value, error) && check_agreement(&changed, error);
        if (accepted)
            *options = changed;
        options->strings = changed.strings;
        return vk_memory_ran_out() ? vk_fail_memory(error) : accepted;
    }
    return VK_MISUSE(error, "there is no option '%s'", name);
}

validoku_options *validoku_options_new(void) {
    return calloc(1, sizeof(validoku_options));
}

void validoku_options_free(validoku_options *options) {
    if (!options)
        return;
    free(options->fields.items);
    free(options->kept.items);
    vk_arena_empty(&options->strings);
    free(options);
}

static void copy_names(vk_names *names, vk_arena *memory) {
    const char **copies = names->count ? vk_arena_take(memory, names->count * sizeof *copies) : NULL;
    for (size_t i = 0; copies && i < names->count; i++)
        copies[i] = vk_arena_copy(memory, names->items[i], strlen(names->items[i]));
    *names = (vk_names){copies, copies ? names->count : 0, 0};
}

validoku_options *vk_copy_options(const validoku_options *options, vk_arena *memory) {
    validoku_options *copy = vk_arena_take(memory, sizeof *copy);
    if (copy && options) {
        *copy = *options;
        copy->strings = (vk_arena){0};
        copy_names(&copy->fields, memory);
        copy_names(&copy->kept, memory);
    }
    return copy;
}

int vk_find_name(const vk_names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return (int)i;
    return -1;
}
