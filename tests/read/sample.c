#include "sample.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_AREA = 25 * 25, NPY_HEADER = 128 };

static const char *const damage_names[DAMAGE_COUNT] = {
    "no damage",      "a stray letter", "a stray sign",       "a value too big",
    "a cell dropped", "a cell doubled", "a space for a cell", "a comma for a cell",
    "a space added",  "a comma added",  "a row dropped",      "a cut"};

typedef struct writer {
    sample *file;
    const form *form;
    unsigned size;
    size_t record, row;
    validoku_place place;
    bool stopped;
} writer;

bool is_possible(recipe plan) {
    const form *style = plan.form;
    bool is_text = style->family <= TOUCHING_GRIDS, is_packed = !*style->gap && style->family != ARRAY;
    if (style->largest && plan.shape.size > style->largest)
        return false;
    switch (plan.damage) {
    case NO_DAMAGE:
    case VALUE_TOO_BIG:
        return true;
    case SPACE_FOR_CELL:
    case SPACE_ADDED:
        return is_packed;
    case COMMA_FOR_CELL:
    case COMMA_ADDED:
        return is_packed && style->family != TABLE;
    case ROW_DROPPED:
        return style->family != TOUCHING_GRIDS && style->family != ARRAY;
    case CUT_SHORT:
        return is_text && style->family != TOUCHING_GRIDS && plan.victim + 1 == plan.records;
    default:
        return style->family != ARRAY;
    }
}

/* ---- Writing ---- */

static void put_plain(writer *w, const char *text) {
    for (; text && *text && !w->stopped; text++) {
        VK_APPEND(&w->file->text, (uint8_t)*text);
        if (*text == '\n')
            w->place = (validoku_place){w->place.line + 1, 1};
        else if ((*text & 0xC0) != 0x80)
            w->place.column++;
    }
}

static void put(writer *w, const char *pattern) {
    char word[24];
    for (; pattern && *pattern; pattern++) {
        for (unsigned i = 0; *pattern == '^' && i < w->size * w->size; i++) {
            snprintf(word, sizeof word, "%sc%u", i ? "," : "", i);
            put_plain(w, word);
        }
        if (*pattern == '@' || *pattern == '%')
            snprintf(word, sizeof word, "%zu", (*pattern == '@' ? w->record : w->row) + 1);
        if (*pattern != '^')
            put_plain(w, *pattern == '@' || *pattern == '%' ? word : (char[]){*pattern, '\0'});
    }
}

static const char *spell(const form *style, unsigned value, char word[12]) {
    bool is_number = style->spelling == NUMBERS || style->spelling == PADDED_NUMBERS;
    if (value == 0 && (style->blank || !is_number))
        return style->blank ? style->blank : ".";
    if (is_number)
        snprintf(word, 12, "%u", value);
    else if (style->spelling == FULL_WIDTH && value <= 9)
        snprintf(word, 12, "\xEF\xBC%c", (char)(0x90 + value));
    else
        snprintf(word, 12, "%c", "0123456789ABCDEFGHIJKLMNOPQ"[value]);
    return word;
}

static void put_cell(writer *w, unsigned value, damage harm) {
    static const char *const stand_ins[DAMAGE_COUNT] = {
        [STRAY_LETTER] = "x", [STRAY_SIGN] = "?", [SPACE_FOR_CELL] = " ", [COMMA_FOR_CELL] = ","};
    const form *style = w->form;
    value = harm == VALUE_TOO_BIG ? w->size + 1 : value;
    char word[12];
    const char *text = stand_ins[harm] ? stand_ins[harm] : spell(style, value, word), *quote = style->quote;
    if (stand_ins[harm] && style->family == DOCUMENT && *style->gap == ',')
        quote = "\"";
    put_plain(w, harm == SPACE_ADDED ? " " : "");
    put_plain(w, harm == COMMA_ADDED ? "," : "");
    put_plain(w, style->spelling == PADDED_NUMBERS && w->size > 9 && !text[1] ? " " : "");
    put_plain(w, quote);
    validoku_place place = w->place;
    place.column -= *text == ' '; /* an empty field starts at its delimiter's end */
    VK_APPEND(&w->file->wanted.places, place);
    if (style->spelling == BYTES)
        VK_APPEND(&w->file->text, (uint8_t)value);
    else
        put_plain(w, text);
    put_plain(w, quote);
}

static void put_row(writer *w, const uint8_t *cells, damage harm, unsigned harmed) {
    const form *style = w->form;
    unsigned box_width = w->size / w->file->recipe.shape.box_height, written = 0;
    put(w, style->open);
    for (unsigned column = 0; column < w->size; column++) {
        damage here = column == harmed ? harm : NO_DAMAGE;
        unsigned copies = 1U + (here == CELL_DOUBLED) - (here == CELL_DROPPED);
        w->stopped |= here == CUT_SHORT;
        for (unsigned copy = 0; copy < copies; copy++) {
            if (written++)
                put(w, style->box_gap && column % box_width == 0 && !copy ? style->box_gap : style->gap);
            put_cell(w, cells[column], here);
        }
    }
    put(w, style->close);
}

static void put_board(writer *w, uint64_t *seed, damage harm) {
    const form *style = w->form;
    outcome *wanted = &w->file->wanted;
    board_shape shape = w->file->recipe.shape;
    unsigned size = w->size, area = size * size, written = 0;
    uint8_t cells[LARGEST_AREA];
    random_board(seed, shape, cells);
    /* What is left of a cut board must be enough to tell it from a title. */
    unsigned first = harm == CUT_SHORT ? area / 2 : 0, harmed = first + random_below(seed, area - first);
    size_t first_cell = wanted->cells.count;
    for (unsigned row = 0; row < size; row++) {
        damage here = row == harmed / size ? harm : NO_DAMAGE;
        if (here == ROW_DROPPED)
            continue;
        if (written++)
            put(w, style->band_gap && row % shape.box_height == 0 ? style->band_gap : style->row_gap);
        w->row = row;
        put_row(w, cells + row * size, here, harmed % size);
    }
    vk_append_bytes(&wanted->cells, cells, area);
    while (wanted->places.count < wanted->cells.count)
        VK_APPEND(&wanted->places, w->place);
    wanted->places.count = wanted->cells.count;
    if (harm) {
        w->file->damaged = wanted->boards.count;
        w->file->last_damaged_line = w->place.line;
    }
    VK_APPEND(&wanted->boards, (seen_board){status_by_geometry(shape, cells), size, w->record,
                                            wanted->places.items[first_cell], .first_cell = first_cell});
}

static void put_npy_header(sample *file) {
    char shape[NPY_HEADER], header[NPY_HEADER * 2];
    unsigned size = file->recipe.shape.size;
    snprintf(shape, sizeof shape, "{'descr': '|u1', 'fortran_order': False, 'shape': (%zu, %u, %u), }",
             file->recipe.records, size, size);
    snprintf(header, sizeof header, "\x93NUMPY\x01%c%c%c%-117s\n", 0, NPY_HEADER - 10, 0, shape);
    vk_append_bytes(&file->text, (const uint8_t *)header, NPY_HEADER);
}

sample write_sample(recipe plan) {
    const form *style = plan.form;
    sample file = {plan, .damaged = SIZE_MAX};
    snprintf(file.name, sizeof file.name, "%s, side %u, %s in record %zu, seed %llu", style->name,
             plan.shape.size, damage_names[plan.damage], plan.victim, (unsigned long long)plan.seed);
    writer w = {&file, style, plan.shape.size, 0, 0, {style->family != ARRAY, style->family != ARRAY}, false};
    if (style->family == ARRAY)
        put_npy_header(&file);
    put(&w, style->head);
    for (; w.record < plan.records; w.record++) {
        damage harm = w.record == plan.victim ? plan.damage : NO_DAMAGE;
        bool harms_second = style->second && (harm == CUT_SHORT || random_below(&plan.seed, 2));
        put(&w, w.record ? style->between : "");
        put(&w, style->before);
        put_board(&w, &plan.seed, harms_second ? NO_DAMAGE : harm);
        put(&w, style->second);
        if (style->second)
            put_board(&w, &plan.seed, harms_second ? harm : NO_DAMAGE);
        put(&w, style->after);
    }
    put(&w, style->tail);
    return file;
}

void sample_free(sample *file) {
    free(file->text.items);
    outcome_free(&file->wanted);
}

/* ---- Judging ---- */

static const char *wrong_in_board(const sample *file, const outcome *result, size_t i) {
    const seen_board *wanted = &file->wanted.boards.items[i], *seen = &result->boards.items[i];
    bool is_damaged = i == file->damaged, is_malformed = seen->status == VALIDOKU_MALFORMED;
    if (seen->index != wanted->index)
        return "has the wrong index";
    if (is_damaged && is_malformed)
        return seen->place.line < wanted->place.line - (wanted->place.line > 1) ||
                       seen->fault_place.line > file->last_damaged_line
                   ? "is reported on another's line"
                   : NULL;
    if (is_damaged && file->recipe.damage != SPACE_ADDED && file->recipe.damage != COMMA_ADDED)
        return "is not malformed";
    if (seen->status != wanted->status || seen->size != wanted->size)
        return "has the wrong status or side";
    for (size_t cell = 0; cell < (size_t)seen->size * seen->size; cell++) {
        if (result->cells.items[seen->first_cell + cell] !=
            file->wanted.cells.items[wanted->first_cell + cell])
            return "has a wrong cell";
        if (!same_place(result->places.items[seen->first_cell + cell],
                        file->wanted.places.items[wanted->first_cell + cell]))
            return "has a cell in the wrong place";
    }
    return same_place(seen->place, wanted->place) ? NULL : "is in the wrong place";
}

const char *misreading(const sample *file, const outcome *result) {
    static char words[400];
    if (result->error.kind)
        return result->error.message;
    for (size_t i = 0; i < vk_min(result->boards.count, file->wanted.boards.count); i++) {
        const char *wrong = wrong_in_board(file, result, i);
        if (wrong) {
            snprintf(words, sizeof words, "board %zu of %zu %s (%s)", i, result->boards.count, wrong,
                     result->boards.items[i].fault);
            return words;
        }
    }
    snprintf(words, sizeof words, "%zu boards in place of %zu", result->boards.count,
             file->wanted.boards.count);
    return result->boards.count == file->wanted.boards.count ? NULL : words;
}
