/* Tells which rules the zones of an ipuz file are. */
#include "read/forms/ipuz.h"
#include "rules/rules.h"

#include <stdlib.h>
#include <string.h>

/* Regions, windows and diagonals together stay below this. */
enum { MOST_ZONES = 2 * VALIDOKU_MAX_SIZE };

typedef struct spot {
    uint8_t column, row; /* as the file counts */
} spot;

/* Each zone has `side` spots. */
typedef struct zone_list {
    unsigned side, count, filled;
    spot spots[MOST_ZONES][VALIDOKU_MAX_SIZE];
} zone_list;

static bool enter_array(vk_json *json, vk_json_level *level) {
    return vk_json_peek(json) == '[' && vk_json_enter(json, level);
}

static bool parse_number(vk_text word, unsigned limit, unsigned *number) {
    *number = 0;
    for (uint32_t at = word.start; at < word.end; at++) {
        *number = *number * 10 + (word.bytes[at] & 0xFU);
        if (!vk_is_digit(word.bytes[at]) || *number > limit)
            return false;
    }
    return word.start < word.end;
}

/* ---- A grid of labels, or regions as lists of the numbers of their cells ---- */

/* Takes n*n scalars, in one array or in n of them. */
static bool read_words(vk_json json, size_t side, vk_text *words) {
    vk_json_level rows, columns;
    size_t count = 0;
    if (!enter_array(&json, &rows))
        return false;
    while (vk_json_next(&json, &rows, NULL)) {
        size_t before = count;
        bool is_row = enter_array(&json, &columns);
        for (bool more = !is_row || vk_json_next(&json, &columns, NULL); more;
             more = is_row && vk_json_next(&json, &columns, NULL))
            if (count == side * side || vk_json_closer(vk_json_peek(&json)) ||
                !vk_json_scalar(&json, &words[count++]))
                return false;
        if (is_row && (count - before != side || before % side))
            return false;
    }
    return count == side * side;
}

static bool same_word(vk_text a, vk_text b) {
    return a.end - a.start == b.end - b.start &&
           !memcmp(a.bytes + a.start, b.bytes + b.start, a.end - a.start);
}

static bool zones_of_labels(const vk_text *words, zone_list *zones) {
    unsigned side = zones->side, sizes[VALIDOKU_MAX_SIZE] = {0}, firsts[VALIDOKU_MAX_SIZE] = {0};
    zones->count = 0;
    for (unsigned cell = 0; cell < side * side; cell++) {
        unsigned zone = 0;
        while (zone < zones->count && !same_word(words[firsts[zone]], words[cell]))
            zone++;
        if (zone == side || sizes[zone] == side)
            return false;
        if (zone == zones->count)
            firsts[zones->count++] = cell;
        zones->spots[zone][sizes[zone]++] = (spot){(uint8_t)(cell % side), (uint8_t)(cell / side)};
    }
    return true;
}

static bool zones_of_indices(const vk_text *words, unsigned base, zone_list *zones) {
    unsigned side = zones->side, cell = 0;
    zones->count = side;
    for (unsigned i = 0; i < side * side; i++) {
        if (!parse_number(words[i], side * side - 1 + base, &cell) || cell < base)
            return false;
        cell -= base;
        zones->spots[i / side][i % side] = (spot){(uint8_t)(cell % side), (uint8_t)(cell / side)};
    }
    return true;
}

/* ---- Zones as [column, row] pairs and rectangles ---- */

static bool read_numbers(vk_json json, unsigned limit, unsigned *numbers, size_t count) {
    vk_json_level level;
    vk_text word;
    if (!enter_array(&json, &level))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!vk_json_next(&json, &level, NULL) || vk_json_closer(vk_json_peek(&json)) ||
            !vk_json_scalar(&json, &word) || !parse_number(word, limit, &numbers[i]))
            return false;
    return !vk_json_next(&json, &level, NULL);
}

static bool add_spot(zone_list *zones, unsigned column, unsigned row) {
    if (zones->filled == zones->side)
        return false;
    zones->spots[zones->count][zones->filled++] = (spot){(uint8_t)column, (uint8_t)row};
    return true;
}

static bool read_pairs(vk_json json, zone_list *zones) {
    vk_json_level level;
    unsigned pair[2];
    if (!enter_array(&json, &level))
        return false;
    for (; vk_json_next(&json, &level, NULL); vk_json_skip(&json))
        if (!read_numbers(json, zones->side, pair, 2) || !add_spot(zones, pair[0], pair[1]))
            return false;
    return true;
}

static bool read_rectangle(vk_json json, zone_list *zones) {
    unsigned corners[4];
    if (!read_numbers(json, zones->side, corners, 4) || corners[0] > corners[2] || corners[1] > corners[3])
        return false;
    for (unsigned row = corners[1]; row <= corners[3]; row++)
        for (unsigned column = corners[0]; column <= corners[2]; column++)
            if (!add_spot(zones, column, row))
                return false;
    return true;
}

/* Any other key, such as a sum, may be a rule. */
static bool read_zone_member(vk_text key, vk_json json, zone_list *zones) {
    if (vk_equals(key, "cells"))
        return read_pairs(json, zones);
    if (vk_equals(key, "rect"))
        return read_rectangle(json, zones);
    return vk_equals(key, "style") || vk_equals(key, "name") || vk_equals(key, "id");
}

static bool read_zone(vk_json json, zone_list *zones) {
    vk_json_level level;
    vk_text key;
    if (vk_json_peek(&json) != '{')
        return read_pairs(json, zones);
    for (vk_json_enter(&json, &level); vk_json_next(&json, &level, &key); vk_json_skip(&json))
        if (!read_zone_member(key, json, zones))
            return false;
    return true;
}

static bool read_zone_list(vk_json json, zone_list *zones) {
    vk_json_level level;
    if (!enter_array(&json, &level))
        return false;
    for (zones->count = 0; vk_json_next(&json, &level, NULL); vk_json_skip(&json), zones->count++) {
        zones->filled = 0;
        if (zones->count == MOST_ZONES || !read_zone(json, zones) || zones->filled != zones->side)
            return false;
    }
    return zones->count > 0;
}

/* ---- From zones to rules ---- */

/* One try at what the zones mean. */
typedef struct reading {
    const zone_list *zones;
    unsigned base;
    bool taken[MOST_ZONES];
} reading;

/* Returns n*n for a spot that is off the board. */
static unsigned cell_at(const reading *r, unsigned zone, unsigned i) {
    spot place = r->zones->spots[zone][i];
    unsigned side = r->zones->side, row = place.row - r->base, column = place.column - r->base;
    return row < side && column < side ? row * side + column : side * side;
}

static bool zone_is_unit(const reading *r, unsigned zone, const uint16_t *cells) {
    for (unsigned i = 0; i < r->zones->side; i++) {
        unsigned other = 0;
        while (other < r->zones->side && cell_at(r, zone, other) != cells[i])
            other++;
        if (other == r->zones->side)
            return false;
    }
    return true;
}

/* Takes a zone for each unit of the variants, or returns false. */
static bool take_variants(reading *r, unsigned variants) {
    validoku_rules_spec spec = {
        .struct_size = sizeof spec, .size = r->zones->side, .flags = VALIDOKU_NO_BOXES | variants};
    validoku_rules *rules = validoku_rules_new(&spec, NULL);
    if (!rules)
        return false;
    bool has_all = true;
    for (unsigned unit = rules->first_variant; has_all && unit < rules->unit_count; unit++) {
        unsigned zone = 0;
        while (zone < r->zones->count && (r->taken[zone] || !zone_is_unit(r, zone, rules->units[unit].cells)))
            zone++;
        has_all = zone < r->zones->count;
        if (has_all)
            r->taken[zone] = true;
    }
    validoku_rules_free(rules);
    return has_all;
}

/* The zones that are left must be none, or hold each cell once. */
static bool take_regions(const reading *r, vk_zoning *zoning) {
    enum { NONE = UINT8_MAX };
    unsigned side = r->zones->side, count = 0;
    memset(zoning->regions, NONE, (size_t)side * side);
    for (unsigned zone = 0; zone < r->zones->count; zone++) {
        if (r->taken[zone])
            continue;
        for (unsigned i = 0; i < side; i++) {
            unsigned cell = cell_at(r, zone, i);
            if (cell == side * side || zoning->regions[cell] != NONE)
                return false;
            zoning->regions[cell] = (uint8_t)count;
        }
        count++;
    }
    zoning->has_regions = count == side;
    uint8_t numbers[UINT8_MAX + 1] = {0}, numbered = 0;
    for (uint8_t *label = zoning->regions; label < zoning->regions + (size_t)side * side; label++) {
        if (!numbers[*label])
            numbers[*label] = ++numbered;
        *label = (uint8_t)(numbers[*label] - 1);
    }
    return count == 0 || count == side;
}

/* Diagonals and regions reach both edges, so only one base fits them. Windows fit only one as well, but the
 * one window of 4x4, counted from 0, is also its first box, counted from 1. */
static bool find_rules(const zone_list *zones, vk_zoning *zoning) {
    static const unsigned choices[] = {0, VALIDOKU_WITH_DIAGONALS, VALIDOKU_WITH_WINDOWS,
                                       VALIDOKU_WITH_DIAGONALS | VALIDOKU_WITH_WINDOWS};
    for (unsigned base = 0; base <= 1; base++) {
        for (size_t i = 0; i < VK_COUNT_OF(choices); i++) {
            reading r = {.zones = zones, .base = base};
            zoning->variants = choices[i];
            zoning->in_doubt = base == 0 && zones->count == 1 && zones->side > 1;
            if (take_variants(&r, choices[i]) && take_regions(&r, zoning))
                return true;
        }
    }
    return false;
}

bool vk_read_zones(vk_json json, unsigned side, vk_zoning *zoning) {
    if (side == 0)
        return false;
    zone_list *zones = calloc(1, sizeof *zones);
    vk_text *words = calloc((size_t)side * side, sizeof *words);
    bool is_read = false;
    if (zones && words) {
        zones->side = side;
        if (read_words(json, side, words))
            is_read = zones_of_labels(words, zones) || zones_of_indices(words, 0, zones) ||
                      zones_of_indices(words, 1, zones);
        else
            is_read = read_zone_list(json, zones);
    }
    is_read = is_read && find_rules(zones, zoning);
    free(words);
    free(zones);
    return is_read;
}
