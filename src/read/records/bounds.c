#include "read/records/bounds.h"

enum { MOST_LINES = 64 }; /* that are tried beside a board */

#define EACH_LINE(at, text) for (uint32_t at = (text).start; (at) < (text).end; (at) = vk_next_line(text, at))

/* ---- Lines ---- */

static vk_text line_at(vk_text text, uint32_t at) {
    return vk_trimmed(vk_part(text, at, vk_line_end(text, at)));
}

static bool is_empty(vk_text text) {
    text = vk_trimmed(text);
    return text.start == text.end;
}

/* An empty line or a comment may stand at any depth. */
static uint32_t indent_at(vk_text text, uint32_t at) {
    vk_text line = line_at(text, at);
    return is_empty(line) || vk_starts_with(line, "#") ? UINT32_MAX : line.start - at;
}

/* `Grid 07` and `Grid8` have one key, and so have all numbers. */
static vk_line_key key_at(vk_text text, uint32_t at) {
    vk_text line = line_at(text, at);
    uint32_t key = line.start - at;
    for (uint32_t i = line.start; i < line.end && !vk_is_among(line.bytes[i], " \t:=\"0123456789"); i++)
        key = key * 31 + line.bytes[i];
    return is_empty(line) ? 0 : key << 1 | 1;
}

/* These three give the end of the text if there is no such line. */
static uint32_t find_key(vk_text text, vk_line_key key) {
    EACH_LINE (at, text)
        if (key_at(text, at) == key)
            return at;
    return text.end;
}

static uint32_t find_text(vk_text text) {
    EACH_LINE (at, text)
        if (key_at(text, at))
            return at;
    return text.end;
}

/* It counts only the lines with this key, or with 0 all that have text. With too few it gives the first. */
static uint32_t find_from_end(vk_text text, vk_line_key key, size_t count) {
    uint32_t found = text.end;
    for (uint32_t at = text.end; count && at > text.start;) {
        at = vk_open_line(vk_part(text, text.start, at - 1));
        vk_line_key own = key_at(text, at);
        if (own && (!key || own == key)) {
            found = at;
            count--;
        }
    }
    return found;
}

static size_t count_lines(vk_text text, vk_line_key key) {
    size_t count = 0;
    EACH_LINE (at, text)
        count += key ? key_at(text, at) == key : key_at(text, at) != 0;
    return count;
}

static vk_text from(vk_text text, uint32_t at) {
    return vk_part(text, at, text.end);
}

/* ---- Gaps ---- */

/* The gap, and what stands before the board on its own line if that has a word, as `puzzle: ` has. */
static vk_text with_label(vk_text gap, const vk_extent *next) {
    return next && vk_has_letter(vk_part(gap, next->start, next->at)) ? vk_part(gap, gap.start, next->at)
                                                                      : gap;
}

static vk_line_key last_key(vk_text text) {
    return key_at(text, find_from_end(text, 0, 1));
}

bool vk_is_outer_line(const vk_record_layout *layout, vk_text text, uint32_t at) {
    return layout->has_items && indent_at(text, at) < layout->indent;
}

static vk_division divide_items(const vk_record_layout *layout, vk_text gap, const vk_extent *next) {
    vk_text text = vk_part(gap, gap.start, next ? next->at + 1 : gap.end);
    vk_division division = {gap.end, gap.end, next != NULL};
    uint32_t comments = UINT32_MAX; /* those just above an item are its own */
    EACH_LINE (at, text) {
        uint32_t indent = indent_at(text, at), start = (uint32_t)vk_min(at, comments);
        comments = indent == UINT32_MAX && key_at(text, at) && line_at(text, at).start - at <= layout->indent
                       ? start
                       : UINT32_MAX;
        if (indent <= layout->indent)
            division = (vk_division){(uint32_t)vk_min(division.end, start), next ? start : gap.end, false};
    }
    return division;
}

vk_division vk_divide_gap(const vk_record_layout *layout, vk_text gap, const vk_extent *next) {
    if (layout->is_bare)
        return (vk_division){gap.start, gap.end, false};
    if (layout->has_items)
        return divide_items(layout, gap, next);
    vk_text text = with_label(gap, next);
    uint32_t empty = find_key(gap, 0), cut = text.end;
    /* A line that is like the opener may also close a board, as a fence does. */
    if (layout->opener && (cut = find_key(from(text, empty), layout->opener)) == text.end)
        cut = find_key(text, layout->opener);
    if (cut < text.end)
        return (vk_division){cut, next ? cut : gap.end, false};
    if (next && layout->has_pairs && last_key(text) == layout->partner)
        return (vk_division){gap.end, gap.end, true};

    /* Otherwise a record keeps its notes, or at least the lines that touch it, and the empty ones after. */
    uint32_t closer = layout->closer ? find_key(gap, layout->closer) : gap.end;
    if (next ? layout->has_no_titles : layout->has_notes && closer == gap.end)
        cut = gap.end;
    else if (closer < gap.end)
        cut = vk_next_line(gap, closer);
    else
        cut = next && empty < gap.end ? empty : gap.start;
    cut = find_text(from(gap, cut));
    return (vk_division){cut, next ? cut : gap.end, false};
}

/* ---- Detection ---- */

typedef struct sample {
    vk_text text;
    const vk_extent *boards;
    size_t count;
} sample;

static vk_text gap_before(const sample *s, size_t i) {
    return vk_part(s->text, i ? s->boards[i - 1].end : s->text.start,
                   i < s->count ? s->boards[i].start : s->text.end);
}

/* How many boards after the first have a line with this key above them; with 0, any text. */
static size_t count_gaps(const sample *s, vk_line_key key) {
    size_t count = 0;
    for (size_t i = 1; i < s->count; i++)
        count += count_lines(key ? with_label(gap_before(s, i), &s->boards[i]) : gap_before(s, i), key) > 0;
    return count;
}

/* Goes outwards from the first board to the nearest item of a list, or else to the furthest key of a map that
 * has others beside it. The rows of a grid may be a list too, whose items are no records. */
static void detect_items(const sample *s, vk_record_layout *layout) {
    const vk_extent *first = s->boards;
    vk_text top = vk_part(s->text, s->text.start, first->at + 1);
    bool is_line = vk_next_line(s->text, first->at) >= first->end ||
                   !key_at(s->text, vk_next_line(s->text, first->at)),
         has_label = with_label(gap_before(s, 0), first).end > first->start;
    for (uint32_t at = first->start, depth = UINT32_MAX; at < top.end;
         at = find_from_end(vk_part(top, top.start, at), 0, 1)) {
        vk_text line = line_at(top, at);
        vk_record_layout items = {.has_items = true, .indent = indent_at(top, at)};
        bool is_item = vk_starts_with(line, "- ") &&
                       (at < first->start || is_line || has_label || vk_starts_with(line, "- - ")),
             is_key = at < first->start && line.bytes[line.end - 1] == ':' && has_label;
        for (size_t i = 1; items.indent < depth && (is_item || is_key) && i < s->count; i++) {
            vk_division division = divide_items(&items, gap_before(s, i), &s->boards[i]);
            if (division.is_within_record)
                continue;
            *layout = items;
            layout->header_end = find_key(top, key_at(top, at));
            if (indent_at(s->text, division.start) == UINT32_MAX) /* items have comments */
                layout->header_end =
                    (uint32_t)vk_min(layout->header_end, divide_items(&items, gap_before(s, 0), first).start);
            if (is_item)
                return;
        }
        has_label |= !is_line && at < first->start && items.indent < depth; /* a grid's stands above it */
        depth = (uint32_t)vk_min(depth, items.indent);
        if (!depth || at == find_text(top))
            return;
    }
}

/* The opener is the first line above the first board whose like stands above many others. */
static void detect_opener(const sample *s, vk_record_layout *layout) {
    vk_text top = with_label(gap_before(s, 0), s->boards);
    top.start = find_from_end(top, 0, MOST_LINES);
    EACH_LINE (at, top) {
        vk_line_key key = key_at(top, at);
        size_t gaps = key ? count_gaps(s, key) : 0;
        if (gaps && gaps * 2 + 2 >= s->count) {
            layout->opener = key;
            break;
        }
    }
}

/* `Puzzle:` and `Solution:` take turns, or only every second board has text above it. */
static void detect_pairs(const sample *s, vk_record_layout *layout) {
    size_t in_turn = 0;
    layout->partner = last_key(with_label(gap_before(s, 1), &s->boards[1]));
    for (size_t i = 0; i < s->count; i++)
        in_turn += (last_key(with_label(gap_before(s, i), &s->boards[i])) == layout->partner) == i % 2 ||
                   (!i && !layout->partner);
    layout->has_pairs =
        in_turn == s->count && s->count >= 4 &&
        (!layout->partner || (layout->opener && count_gaps(s, layout->opener) * 2 < s->count));
}

vk_record_layout vk_detect_records(vk_text text, const vk_extent *boards, size_t count, bool is_all) {
    const sample s = {text, boards, vk_min(count, VK_SAMPLE_BOARDS)};
    vk_text top = gap_before(&s, 0);
    vk_record_layout layout = {.header_end = top.start};
    is_all &= count < VK_SAMPLE_BOARDS;
    if (count == 1)
        return (vk_record_layout){.has_notes = true, .header_end = top.start};
    detect_items(&s, &layout);
    if (layout.has_items)
        return layout;
    detect_opener(&s, &layout);
    detect_pairs(&s, &layout);

    /* Text that few boards have is about the file, and text that most have is about each. */
    size_t empty_gaps = 0, model = 1;
    for (size_t i = s.count; --i;) {
        empty_gaps += boards[i].start == boards[i - 1].end;
        model = count_lines(gap_before(&s, i), layout.opener) ? i : model;
    }
    bool has_text = count_gaps(&s, 0) * 2 >= s.count || layout.has_pairs;
    if (!has_text) {
        bool is_line = vk_next_line(text, boards->start) == boards->end;
        return (vk_record_layout){.is_bare = is_line && empty_gaps * 2 >= s.count, .header_end = top.end};
    }

    /* Lines that recur between boards, but not above the first, stand below each. */
    vk_text gap = gap_before(&s, model);
    if (!is_all || !is_empty(gap_before(&s, count))) {
        layout.has_no_titles = is_empty(top);
        vk_text below = vk_part(gap, gap.start, layout.opener ? find_key(gap, layout.opener) : gap.end);
        below.start = find_from_end(below, 0, MOST_LINES);
        EACH_LINE (at, below) {
            vk_line_key key = key_at(gap, at);
            size_t gaps = key ? count_gaps(&s, key) + (is_all && count_lines(gap_before(&s, count), key)) : 0;
            if (gaps >= 2 && gaps * 2 + 2 >= s.count && find_key(top, key) == top.end)
                layout.closer = key;
        }
    }
    vk_division division = vk_divide_gap(&layout, gap, &boards[model]);
    layout.has_notes = !is_empty(vk_part(gap, gap.start, division.end));
    /* The first record has as many lines above its board as a later one. */
    layout.header_end =
        find_from_end(top, layout.opener, count_lines(from(gap, division.start), layout.opener));
    return layout;
}
