/* Matches a template step by step, and finds the places of a match when they are asked for. */
#include "read/find/words.h"
#include "read/templates/slices.h"

#include <string.h>

enum { LONGEST_LABEL = 1 << 16, SHORTEST_ROUNDED = 5 };

/* The loops below are compiled once for each pair of a slice matcher and a finder. */
#define INLINED static inline __attribute__((always_inline))

/* ---- Labels ---- */

INLINED uint32_t find_label_end(vk_set_finder *find, const vk_byte_set *stops, vk_escapes escapes,
                                const uint8_t *bytes, uint32_t at, uint32_t end) {
    for (;; at += 2) {
        at += (uint32_t)find(stops, bytes + at, end - at);
        if (at + 1 >= end || bytes[at] != escapes ||
            !(escapes == VK_CSV_ESCAPES ? bytes[at + 1] == '"'
                                        : escapes == VK_JSON_ESCAPES && bytes[at + 1] >= ' '))
            return at;
    }
}

uint32_t vk_label_end(const vk_byte_set *stops, vk_text text) {
    return find_label_end(vk_find_in_set, stops, text.escapes, text.bytes, text.start, text.end);
}

INLINED bool match_label(vk_set_finder *find, const vk_step *step, const uint8_t *bytes, uint32_t *at,
                         uint32_t end) {
    const vk_label *label = &step->label;
    uint32_t start = *at, limit = (uint32_t)vk_min(end, (size_t)start + LONGEST_LABEL);
    *at = find_label_end(find, step->stops, label->text.escapes, bytes, start, limit);
    if (*at == limit ||
        (label->rule->accepts && !label->rule->accepts(label->dialect, bytes + start, *at - start)))
        return false;
    return *at - start < label->shortest_suspect || *at - start < SHORTEST_ROUNDED ||
           !vk_is_near(label->dialect, (vk_text){bytes, start, *at, label->text.escapes}, NULL);
}

static inline uint32_t offset_of(const vk_template *t, vk_anchor anchor) {
    return t->starts[anchor.step] + anchor.distance;
}

INLINED bool passes_audit(const vk_template *t, const uint8_t *bytes) {
    for (size_t i = 0; i < t->audited.count; i++) {
        const vk_audited *gap = &t->audited.items[i];
        uint32_t start = offset_of(t, gap->start), end = offset_of(t, gap->end);
        if (end - start >= gap->shortest_suspect && vk_may_have_run(t->dialect, bytes + start, end - start) &&
            vk_is_near(t->dialect, (vk_text){bytes, start, end, t->model.escapes}, NULL))
            return false;
    }
    return true;
}

/* ---- Cells of any width ---- */

static inline uint32_t skip_spaces(const uint8_t *bytes, uint32_t at, uint32_t end) {
    while (at < end && bytes[at] == ' ')
        at++;
    return at;
}

/* Steps over the exact bytes before a cell, and the padding around them. */
INLINED bool match_separator(const vk_template *t, const vk_step *step, const uint8_t *bytes, uint32_t *at,
                             uint32_t end) {
    bool is_padded = !step->spelling->is_packed;
    const uint8_t *exact = t->model.bytes + step->separator;
    *at = is_padded ? skip_spaces(bytes, *at, end) : *at;
    if (!step->length)
        return true;
    if (end - *at < step->length || bytes[*at] != *exact ||
        (step->length > 1 && memcmp(bytes + *at, exact, step->length) != 0))
        return false;
    *at = is_padded ? skip_spaces(bytes, *at + step->length, end) : *at + step->length;
    return true;
}

/* A short word that was a cell before takes no branch, as nobody could predict its length. */
INLINED int read_cell(vk_spelling *s, const uint8_t *bytes, uint32_t *at, uint32_t end) {
    enum { LONGEST = 5, LENGTH_SHIFT = 48, VALUE_SHIFT = 56 };
    const uint8_t *word = bytes + *at;
    uint32_t next = *at;
    uint64_t key = 0, ends = 1U << (LONGEST + 1);
    if (s->is_packed || end - *at <= LONGEST || (s->quote && *word == s->quote)) {
        int cell = vk_read_spelt(s, bytes, &next, end);
        *at = next;
        return cell;
    }
    for (unsigned i = 0; i <= LONGEST; i++) {
        key |= (uint64_t)word[i] << 8 * i;
        ends |= (uint64_t)s->ends_word.has[word[i]] << i;
    }
    uint64_t length = (uint64_t)__builtin_ctzll(ends);
    key = (key & ((UINT64_C(1) << 8 * length) - 1)) | (length + 1) << LENGTH_SHIFT;
    uint64_t *known = &s->known_words[(key * UINT64_C(0x9E3779B97F4A7C15) >> 32) % VK_KNOWN_WORDS];
    if ((*known ^ key) << (64 - VALUE_SHIFT) == 0) {
        *at += (uint32_t)length;
        return (int)(*known >> VALUE_SHIFT);
    }
    int cell = vk_read_spelt(s, bytes, &next, end);
    if (cell >= 0 && length <= LONGEST)
        *known = key | (uint64_t)cell << VALUE_SHIFT;
    *at = next;
    return cell;
}

/* ---- Sections ---- */

/* Some row has a value and two blanks. */
static bool shows_its_blanks(const uint8_t *board, size_t side) {
    for (const uint8_t *row = board; row < board + side * side; row += side) {
        size_t blanks = 0;
        for (size_t i = 0; i < side; i++)
            blanks += !row[i];
        if (blanks >= 2 && blanks < side)
            return true;
    }
    return !memchr(board, 0, side * side);
}

static bool has_values(const vk_template *t, const uint8_t *cells) {
    size_t side = t->store.boards.items->dialect->layout.size;
    for (const uint8_t *board = cells; board < cells + t->cell_count; board += side * side)
        if (!shows_its_blanks(board, side))
            return false;
    return true;
}

INLINED uint32_t match_steps(vk_slice_matcher *match, vk_set_finder *find, vk_run_matcher *match_run,
                             const vk_template *t, const uint8_t *bytes, uint32_t at, uint32_t end,
                             uint8_t *cells) {
    uint32_t *start = t->starts;
    for (const vk_step *step = t->steps.items; *start++ = at, step->kind != VK_END; step++) {
        uint32_t past_run = step->run && match_run ? match_run(step->run, bytes, at, end, cells) : VK_NOWHERE;
        if (past_run != VK_NOWHERE) {
            at = past_run;
            cells += step->cell_count;
            start += step->cell_count - 1;
            step += step->cell_count - 1;
        } else if (step->kind == VK_CELL) {
            int cell =
                match_separator(t, step, bytes, &at, end) ? read_cell(step->spelling, bytes, &at, end) : -1;
            if (cell < 0)
                return VK_NOWHERE;
            *cells++ = (uint8_t)cell;
        } else if (step->kind == VK_SLICES) {
            if (end - at < step->length ||
                !match(step->slices, step->slices_end, bytes + at, end - at, cells))
                return VK_NOWHERE;
            at += step->length;
            cells += step->cell_count;
        } else if (step->kind == VK_PADDING) {
            at = skip_spaces(bytes, at, end);
        } else if (!match_label(find, step, bytes, &at, end)) {
            return VK_NOWHERE;
        }
    }
    bool parts_line_end = t->ends_in_return && (at == end || bytes[at] == '\n');
    return parts_line_end || !passes_audit(t, bytes) ? VK_NOWHERE : offset_of(t, t->end);
}

INLINED size_t match_many(vk_slice_matcher *match, vk_set_finder *find, vk_run_matcher *match_run,
                          const vk_template *t, const vk_text *text, uint32_t limit, size_t most,
                          uint8_t *cells, uint32_t *ends) {
    const uint8_t *bytes = text->bytes;
    const vk_slice *slices = t->steps.items->slices, *slices_end = t->steps.items->slices_end;
    size_t count = 0;
    uint32_t at = text->start, end = text->end, length = t->length, cell_count = t->cell_count;
    if (t->is_fixed && !t->ends_in_return) {
        for (uint32_t seen = t->model.end; count < most && at < limit && end - at >= seen;
             count++, at += length, cells += cell_count)
            if (!match(slices, slices_end, bytes + at, end - at, cells) ||
                (t->needs_value && !has_values(t, cells)))
                break;
        return count;
    }
    for (; count < most && at < limit; ends[count++] = at, cells += cell_count) {
        at = match_steps(match, find, most > 1 ? match_run : NULL, t, bytes, at, end, cells);
        if (at == VK_NOWHERE || (t->needs_value && !has_values(t, cells)))
            break;
    }
    return count;
}

#ifdef VK_HAS_X86
static VK_AVX512 size_t match_many_avx512(const vk_template *t, const vk_text *text, uint32_t limit,
                                          size_t most, uint8_t *cells, uint32_t *ends) {
    return match_many(vk_match_slices_avx512, vk_find_in_set_avx512, vk_match_run_avx512, t, text, limit,
                      most, cells, ends);
}

static VK_AVX2 size_t match_many_avx2(const vk_template *t, const vk_text *text, uint32_t limit, size_t most,
                                      uint8_t *cells, uint32_t *ends) {
    return match_many(vk_match_slices_avx2, vk_find_in_set, vk_match_run_avx2, t, text, limit, most, cells,
                      ends);
}
#endif

size_t vk_match_many(vk_template *t, const vk_text *text, uint32_t limit, size_t most, uint8_t *cells,
                     uint32_t *ends) {
    t->traced_start = VK_NOWHERE;
#ifdef VK_HAS_X86
    if (vk_uses_avx512())
        return match_many_avx512(t, text, limit, most, cells, ends);
    if (vk_uses_avx2())
        return match_many_avx2(t, text, limit, most, cells, ends);
#endif
    return match_many(vk_match_slices, vk_find_in_set, NULL, t, text, limit, most, cells, ends);
}

uint32_t vk_match(vk_template *t, vk_text text, uint8_t *cells) {
    uint32_t end = text.start + t->length;
    return vk_match_many(t, &text, VK_NOWHERE, 1, cells, &end) ? end : VK_NOWHERE;
}

/* ---- Places ---- */

static void trace(vk_template *t, vk_text text) {
    if (t->traced_start != text.start)
        vk_match(t, text, t->spare_cells);
    t->traced_start = text.start;
}

uint32_t vk_locate(vk_template *t, vk_text text, uint32_t offset, bool is_end) {
    if (t->is_fixed || (!offset && !is_end))
        return text.start + offset;
    trace(t, text);
    return offset_of(t, vk_anchor_at(t, offset, is_end));
}

uint32_t vk_locate_cell(vk_template *t, vk_text text, const vk_board *board, size_t cell) {
    uint32_t place = t->store.places.items[board->places + cell], at;
    bool is_empty, is_quoted = false;
    if (t->has_spelling[board - t->store.boards.items]) {
        const vk_step *step = &t->steps.items[place];
        trace(t, text);
        at = t->starts[place];
        match_separator(t, step, text.bytes, &at, text.end);
        is_quoted = step->spelling->quote && at < text.end && text.bytes[at] == step->spelling->quote;
        is_empty = t->starts[place + 1] == at + 2 * is_quoted;
    } else {
        at = vk_locate(t, text, board->at + place, true);
        is_empty = text.bytes[at] == ' ' && !board->dialect->layout.is_binary;
    }
    /* An empty field stands just past its delimiter. */
    while (is_empty && at > text.start &&
           (text.bytes[at - 1] == ' ' || (board->is_listed && vk_is_space(text.bytes[at - 1]))))
        at--;
    return at + (is_quoted && !is_empty);
}
