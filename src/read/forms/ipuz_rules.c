/* The rules that an ipuz file states. Each is honoured exactly, or the file is refused by the rule's name. */
#include "read/forms/ipuz.h"

#include <string.h>

bool vk_refuse_ipuz(vk_ipuz *p, uint32_t at, const char *what) {
    VK_REFUSE(&p->scan->error, VK_OTHER_RULES "this ipuz file has %s, which validoku cannot check", what);
    p->scan->error_at = at;
    return false;
}

static bool refuse_key(vk_ipuz *p, vk_text key, const char *detail) {
    vk_arena *strings = p->scan->section.strings;
    return vk_refuse_ipuz(p, key.start, vk_arena_print(strings, "'%s'%s", vk_excerpt(strings, key), detail));
}

/* ---- Styles ---- */

bool vk_check_ipuz_style(vk_ipuz *p, vk_text owner, bool is_cell) {
    static const char *const inequalities[] = {"lessthan", "greaterthan", "equal", NULL};
    vk_text style = owner;
    vk_json_member(owner, "style", &style);
    bool is_name = style.start != owner.start && !vk_json_opener(style);
    for (vk_json_items named = vk_items_of(p->styles, '{'); is_name && vk_next_item(&named);)
        style = vk_is_same(named.key, style) ? named.value : style;
    for (vk_json_items members = vk_items_of(style, '{'); vk_next_item(&members);) {
        bool is_rule = vk_any_word(vk_equals, members.key, inequalities) ||
                       (is_cell && vk_equals(members.key, "barred"));
        if (is_rule && members.value.start < members.value.end && !vk_json_is_unset(members.value))
            return refuse_key(p, members.key, " in a style, and so inequalities or bars between its cells");
    }
    return true;
}

/* ---- Kinds ---- */

static bool read_kind(vk_ipuz *p, vk_text kind) {
    vk_arena *strings = p->scan->section.strings;
    if (vk_json_opener(kind))
        return vk_refuse_ipuz(p, kind.start, "an odd kind");
    const char *name = vk_decoded(strings, kind), *path = strstr(name, "ipuz.org/sudoku");
    const char *rest = path ? path + strlen("ipuz.org/sudoku") : "";
    vk_text variant = {(const uint8_t *)rest, 0, (uint32_t)strcspn(rest, "#"), VK_UNESCAPED};
    if (vk_equals(variant, "/latinsquare"))
        p->options.no_boxes = true;
    else if (vk_equals(variant, "/diagonalsudoku"))
        p->variants |= VALIDOKU_WITH_DIAGONALS;
    else if (vk_equals(variant, "/hypersudoku"))
        p->variants |= VALIDOKU_WITH_WINDOWS;
    else if (vk_equals(variant, "/jigsawsudoku"))
        p->jigsaw_at = kind.start;
    else if (!path || (variant.end && !vk_equals(variant, "/wordoku")))
        return vk_refuse_ipuz(p, kind.start, vk_arena_print(strings, "the kind %.200s", name));
    return true;
}

static bool read_kinds(vk_ipuz *p, vk_text value) {
    for (vk_json_items kinds = vk_items_of(value, '['); vk_next_item(&kinds);)
        if (!read_kind(p, kinds.value))
            return false;
    return vk_json_opener(value) == '[' || read_kind(p, value);
}

/* ---- Other keys ---- */

static unsigned variant_named(vk_text key) {
    if (vk_equals(key, "diagonal") || vk_equals(key, "diagonals"))
        return VALIDOKU_WITH_DIAGONALS;
    if (vk_equals(key, "hyper") || vk_equals(key, "windoku") || vk_equals(key, "windows"))
        return VALIDOKU_WITH_WINDOWS;
    return 0;
}

static bool read_zones(vk_ipuz *p, vk_text key, vk_text list) {
    vk_zoning zoning;
    size_t cells = (size_t)p->side * p->side;
    for (vk_json_items zones = vk_items_of(list, '['); vk_next_item(&zones);)
        if (!vk_check_ipuz_style(p, zones.value, false))
            return false;
    if (!vk_read_zones(list, p->side, &zoning) || (!zoning.region_count && vk_equals(key, "boxes")))
        return refuse_key(p, key, " other than the diagonals, the windows or n regions of n cells");
    if (zoning.in_doubt && zoning.variants & ~p->variants)
        return refuse_key(p, key, " that may count from 0 or from 1");
    p->variants |= zoning.variants;
    if (!zoning.region_count)
        return true;
    if (p->regions_key.start && memcmp(p->regions, zoning.regions, cells) != 0)
        return refuse_key(p, key, " as a second set of regions");
    memcpy(p->regions, zoning.regions, cells);
    p->regions_key = key;
    return true;
}

/* An extension's key is `namespace:name`, and the namespace, such as com.hyperpuzzles, says nothing. */
static bool names_rule(vk_ipuz *p, vk_text key) {
    static const char *const rules[] = {"cage",    "zone",   "region",  "diagonal", "jigsaw",
                                        "hyper",   "window", "windoku", "killer",   "constraint",
                                        "variant", "anti",   "thermo",  "disjoint", NULL};
    for (uint32_t at = key.start; at < key.end; at++)
        key.start = key.bytes[at] == ':' ? at + 1 : key.start;
    return (vk_any_word(vk_contains, key, rules) && !vk_equals(key, "cageborder")) ||
           vk_rule_key_of(vk_decoded(p->scan->section.strings, key), &p->options) == VK_STATES_RULES;
}

static bool read_key(vk_ipuz *p, vk_text key, vk_text value) {
    bool is_scalar = !vk_json_opener(value), is_boxes = vk_equals(key, "boxes");
    bool is_true = vk_equals(value, "true"), is_false = vk_equals(value, "false");
    if (variant_named(key) && is_true) {
        p->variants |= variant_named(key);
    } else if (variant_named(key) && is_false) {
        p->denied_variants |= variant_named(key);
        p->denial_at = key.start;
    } else if (is_boxes && is_true) {
        p->boxes_at = key.start;
    } else if (is_boxes && is_false) {
        p->options.no_boxes = true;
    } else if (is_boxes) {
        return vk_equals(value, "null") || read_zones(p, key, value);
    } else if (names_rule(p, key) && !vk_json_is_unset(value)) {
        return vk_equals(key, "zones") || vk_equals(key, "regions") ? read_zones(p, key, value)
                                                                    : refuse_key(p, key, "");
    } else if (vk_equals(key, "empty") && is_scalar) {
        p->empty = value;
    } else if (vk_equals(key, "charset") && is_scalar && !p->options.alphabet.given) {
        return vk_set_alphabet(&p->options, vk_decoded(p->scan->section.strings, value), &p->scan->error);
    }
    return true;
}

/* ---- Regions, or boxes by another name ---- */

/* The width of the boxes that the regions are, or 0. Rows and columns are not boxes here. */
static unsigned box_width_of(const uint8_t *regions, unsigned side) {
    unsigned width = 1;
    while (width < side && regions[width] == 0)
        width++;
    unsigned height = side / width;
    if (width < 2 || height < 2 || side % width)
        return 0;
    for (unsigned cell = 0; cell < side * side; cell++)
        if (regions[cell] != cell / side / height * height + cell % side / width)
            return 0;
    return width;
}

/* Rows, columns and disjoint groups divide a board too, but they go with its boxes. */
static bool looks_like_jigsaw(const uint8_t *regions, unsigned side) {
    bool across = false, down = false;
    for (unsigned row = 0, cell = 0; row < side; row++) {
        for (unsigned column = 0; column < side; column++, cell++) {
            across |= column && regions[cell] == regions[cell - 1];
            down |= row && regions[cell] == regions[cell - side];
        }
    }
    return across && down;
}

static bool settle_regions(vk_ipuz *p) {
    vk_options *options = &p->options;
    unsigned width = box_width_of(p->regions, p->side);
    if (options->regions || options->regions_field || (options->box_width && options->box_width != width))
        return refuse_key(p, p->regions_key, " as well as boxes or regions from the options");
    if (width && !p->jigsaw_at) {
        options->no_boxes = false;
        options->box_width = width;
        options->box_height = p->side / width;
        return true;
    }
    bool replace_boxes = p->jigsaw_at || options->no_boxes || looks_like_jigsaw(p->regions, p->side);
    if (!width && (p->boxes_at || !replace_boxes))
        return refuse_key(p, p->regions_key, " as well as boxes");
    options->box_height = options->box_width = 0;
    options->regions = p->regions;
    options->region_size = p->side;
    return true;
}

bool vk_read_ipuz_rules(vk_ipuz *p, vk_text object) {
    vk_json_member(object, "styles", &p->styles);
    /* The kinds come first, as they settle a doubt about zones. */
    for (vk_json_items members = vk_items_of(object, '{'); vk_next_item(&members);)
        if (vk_equals(members.key, "kind") && !read_kinds(p, members.value))
            return false;
    for (vk_json_items members = vk_items_of(object, '{'); vk_next_item(&members);)
        if (!read_key(p, members.key, members.value))
            return false;
    if (p->variants & p->denied_variants)
        return vk_refuse_ipuz(p, p->denial_at, "diagonals or windows that are both on and off");
    p->options.variants |= p->variants;
    if (p->regions_key.start)
        return settle_regions(p);
    if (p->jigsaw_at && !p->options.regions && !p->options.regions_field)
        return vk_refuse_ipuz(p, p->jigsaw_at, "the kind jigsawsudoku without its regions");
    if (p->options.no_boxes)
        p->options.box_height = p->options.box_width = 0;
    return true;
}
