/* The answer is near the end, so a reply is read from there, a passage at a time. */
#include "read/reply/reply.h"

#include <stdlib.h>

enum { LONG_LINE = 256 };

/* ---- Passages ---- */

/* Of the line that ends at `end`; or, within a long one, of a sentence. */
static uint32_t piece_start(vk_text text, uint32_t end) {
    const uint8_t *bytes = text.bytes;
    uint32_t at = end - 1;
    for (; at > text.start + 1; at--) {
        uint8_t last = bytes[at - 1];
        if (last == '\n' ||
            (last == 'n' && bytes[at - 2] == text.escapes && text.escapes == VK_JSON_ESCAPES &&
             (at - 2 == text.start || bytes[at - 3] != '\\')))
            return at;
        if (end - at > LONG_LINE && last == ' ' && bytes[at - 2] == '.' && bytes[at] < 'a' &&
            vk_is_letter(bytes[at]))
            return at;
    }
    return text.start;
}

/* It has words, and neither a row's worth of cells nor markup that could reach past it. No board does that.
 */
static bool is_only_prose(const vk_dialect *dialect, vk_text piece) {
    size_t words = 0, letters = 0, cells = 0;
    for (uint32_t at = piece.start; at < piece.end;) {
        uint32_t c = vk_next_plain(&piece, &at);
        letters = vk_is_letter(c) && vk_cell_of(dialect, c) < 0 ? letters + 1 : 0;
        words += letters == 3;
        cells = letters == 3 ? 0 : cells + (vk_is_digit(c) || vk_cell_of(dialect, c) >= 0);
        if (cells + 1 >= dialect->layout.size || (!letters && vk_is_among(c, "[]{}<\\|")))
            return false;
    }
    return words >= 2;
}

/* The last stretch of the text that has no piece of mere prose. It is empty if there is none. Past a side of
 * 9 words may be cells, and so all is one passage. */
static vk_text last_passage(const vk_dialect *dialect, vk_text text, bool is_whole) {
    vk_text passage = vk_part(text, is_whole ? text.start : text.end, text.end);
    while (passage.start > text.start) {
        uint32_t start = piece_start(text, passage.start);
        bool is_prose = is_only_prose(dialect, vk_part(text, start, passage.start));
        if (is_prose && passage.start < passage.end)
            break;
        passage = vk_part(text, start, is_prose ? start : passage.end);
    }
    return passage;
}

/* ---- Boards ---- */

static const vk_board *last_board(const vk_scan *scan) {
    const vk_store *store = &scan->value.store;
    return store->boards.count ? &store->boards.items[store->boards.count - 1] : NULL;
}

/* Returns where the last cell of the last board stands, or VK_NOWHERE if there is none. */
static uint32_t read_passage(vk_scan *scan, vk_text passage, const vk_dialect *dialect) {
    if (!vk_match_known_value(scan, passage, dialect, VK_REPLY)) {
        const vk_tally *tally = vk_find_in_value(scan, passage, dialect, VK_REPLY);
        scan->value.is_irregular |=
            tally->has_prose || scan->value.store.boards.count > 1 || vk_contains(passage, "*");
        vk_remember_value(scan, dialect, VK_REPLY);
    }
    const vk_board *last = last_board(scan);
    if (!last)
        return VK_NOWHERE;
    return last->at +
           (last->dialect ? scan->value.store.places.items[last->places + vk_area(dialect) - 1] : 0);
}

/* Past 9 a model may answer in numbers or in letters, whichever the others did. */
static const vk_dialect *other_symbols(vk_scan *scan, const vk_dialect *used, const vk_dialect *prompt) {
    vk_layout layout = used->layout;
    if (layout.size <= 9 || layout.symbols == VK_GIVEN)
        return NULL;
    layout.symbols = layout.symbols != VK_NUMBERS ? VK_NUMBERS : VK_DIGITS;
    return prompt && prompt->layout.symbols != used->layout.symbols
               ? prompt
               : vk_dialect_for(vk_dialects_of(scan->finder), layout);
}

/* The reading that goes further stands. */
static uint32_t read_in_either(vk_scan *scan, vk_text passage, const vk_dialect *dialect,
                               const vk_dialect *prompt) {
    uint32_t reached = read_passage(scan, passage, dialect);
    const vk_dialect *other = reached + 1 == passage.end ? NULL : other_symbols(scan, dialect, prompt);
    uint32_t further = other ? read_passage(scan, passage, other) : VK_NOWHERE;
    if (other && (further == VK_NOWHERE || (reached != VK_NOWHERE && further <= reached)))
        return read_passage(scan, passage, dialect);
    return other ? further : reached;
}

static uint32_t read_part(vk_scan *scan, vk_text part, const vk_dialect *dialect, const vk_dialect *prompt) {
    bool is_whole = dialect->layout.size > 9 || dialect->layout.symbols != VK_DIGITS;
    uint32_t reached = VK_NOWHERE;
    while (reached == VK_NOWHERE && part.start < part.end) {
        vk_text passage = last_passage(dialect, part, is_whole);
        reached = passage.start < passage.end ? read_in_either(scan, passage, dialect, prompt) : VK_NOWHERE;
        part.end = passage.start;
    }
    return reached;
}

/* After the board whose last cell starts at `reached`, in this part or a later one. */
static uint32_t find_attempt(const vk_dialect *dialect, vk_text *part, const vk_text *end, uint32_t reached) {
    uint32_t found = VK_NOWHERE;
    for (part->start = reached; part->start < part->end && dialect->is_cell[part->bytes[part->start]];)
        part->start++;
    for (; part < end && found == VK_NOWHERE; part++)
        found = vk_find_attempt(dialect, *part);
    return found;
}

static const char *describe_lack(vk_scan *scan, unsigned side, bool is_all_thought, bool is_element) {
    const char *tag = scan->plan->options->answer_tag;
    if (tag && !is_element)
        return vk_arena_print(scan->section.strings, "it has no closed <%s> element", tag);
    if (is_element)
        return vk_arena_print(scan->section.strings, "its last <%s> element holds no %ux%u board",
                              tag ? tag : "answer", side, side);
    return vk_arena_print(scan->section.strings, "it holds no %ux%u board%s", side, side,
                          is_all_thought ? " outside <think>" : "");
}

vk_board *vk_read_reply(vk_scan *scan, vk_record *record, const char *name, vk_text reply,
                        const vk_dialect *dialect) {
    const vk_dialect *prompt = record->puzzle_dialect;
    if (prompt && prompt->layout.size != dialect->layout.size)
        dialect = prompt;
    vk_texts parts = {0};
    bool is_element = vk_find_offered_parts(reply, scan->plan->options->answer_tag, &parts);
    uint32_t reached = VK_NOWHERE, attempt = VK_NOWHERE;
    size_t position = parts.count;
    while (reached == VK_NOWHERE && position)
        reached = read_part(scan, parts.items[--position], dialect, prompt);
    const vk_board *found = reached == VK_NOWHERE ? NULL : last_board(scan);
    if (found && found->dialect)
        attempt = find_attempt(found->dialect, parts.items + position, parts.items + parts.count, reached);
    scan->section.is_irregular |= scan->value.text.start != reply.start || scan->value.text.end != reply.end;
    const char *lack = found ? NULL
                             : describe_lack(scan, dialect->layout.size,
                                             !parts.count && reply.start < reply.end, is_element);
    free(parts.items);
    if (lack)
        return vk_add_fault(scan, record, name, reply.start, lack, reply.start);
    if (attempt != VK_NOWHERE)
        return vk_add_fault(scan, record, name, attempt, "its last answer is cut short", attempt);
    return vk_take_board(scan, record, name, found);
}

/* ---- A whole input that is one reply ---- */

static bool parse_reply(vk_scan *scan) {
    vk_text text = scan->section.text;
    if (!scan->is_last || text.start == text.end)
        return false;
    vk_record record = vk_begin_record(scan, text.start);
    vk_read_reply(scan, &record, NULL, text, scan->plan->dialect);
    vk_claim_text(&scan->section, text.start, text.end);
    vk_close_record(scan, &record, text.end, true);
    return true;
}

const vk_form vk_reply_form = {"text", .next_record = parse_reply};
