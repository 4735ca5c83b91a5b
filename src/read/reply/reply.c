/* The answer is near the end, so a reply is read from there, a passage at a time. */
#include "read/reply/reply.h"

#include <string.h>

enum { LONG_LINE = 128, MOST_CHECKS = 4 };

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

/* ---- The answer ---- */

typedef struct search {
    vk_scan *scan;
    const vk_dialect *dialect, *prompt;
    const vk_texts *parts;
    /* A board is sought before this place, and then `reached` is its last cell's. */
    size_t part;
    uint32_t end, reached;
} search;

/* Leaves it in the scan's `value`. Returns NULL if there is none. */
static const vk_board *find_last_board(search *s) {
    bool is_whole = s->dialect->layout.size > 9 || s->dialect->layout.symbols != VK_DIGITS;
    for (; s->part < s->parts->count; s->part--) {
        vk_text rest = s->parts->items[s->part];
        for (rest.end = (uint32_t)vk_min(rest.end, s->end); rest.start < rest.end;) {
            vk_text passage = last_passage(s->dialect, rest, is_whole);
            s->reached = passage.start < passage.end ? read_in_either(s->scan, passage, s->dialect, s->prompt)
                                                     : VK_NOWHERE;
            if (s->reached != VK_NOWHERE)
                return last_board(s->scan);
            rest.end = passage.start;
        }
    }
    return NULL;
}

/* Of the whole board that was last found. */
static vk_sequel sequel_of(const search *s, const vk_board *board) {
    vk_text *part = s->parts->items + s->part, whole = *part;
    for (part->start = s->reached;
         part->start < part->end && board->dialect->is_cell[part->bytes[part->start]];)
        part->start++;
    vk_sequel sequel = vk_read_sequel(board->dialect, s->scan->value.store.cells.items + board->cells, part,
                                      s->parts->items + s->parts->count);
    *part = whole;
    return sequel;
}

/* The last board of the parts, unless that only checks the rows, columns or boxes of an earlier one. */
static const vk_board *find_answer(search s, const vk_texts *parts, uint32_t *attempt) {
    s.parts = parts;
    s.part = parts->count - 1;
    s.end = VK_NOWHERE;
    search answer = s;
    const vk_board *board = find_last_board(&s);
    bool has_moved = false;
    for (size_t i = 0; board && i < MOST_CHECKS; i++) {
        vk_text before = vk_part(parts->items[s.part], parts->items[s.part].start, board->at);
        bool is_one_word = board->dialect && s.reached - board->at < vk_area(board->dialect);
        if (is_one_word || !vk_may_head_check(s.dialect, before))
            break;
        s.end = board->at;
        search earlier = s;
        board = find_last_board(&s);
        answer = board && board->dialect && !sequel_of(&s, board).has_other_cells ? earlier : answer;
        has_moved = true;
    }
    board = has_moved ? (s = answer, find_last_board(&s)) : board;
    *attempt = board && board->dialect ? sequel_of(&s, board).attempt : VK_NOWHERE;
    return board;
}

/* Marks rank: within any element, boxes come before the keys of JSON, and those before all the rest. */
static const vk_board *find_marked_answer(search s, const vk_texts *parts, uint32_t *attempt) {
    vk_texts *places = &s.scan->reply_places;
    places->count = 0;
    vk_list_boxes(parts, places);
    const vk_board *board = find_answer(s, places, attempt);
    if (board)
        return board;
    places->count = 0;
    vk_text after = vk_list_keys(parts, places);
    /* Words after the JSON may give a better answer, but a board with blanks there is the puzzle again. */
    board = after.bytes ? find_answer(s, &(vk_texts){&after, 1, 1}, attempt) : NULL;
    if (after.bytes && !(board && board->dialect &&
                         memchr(s.scan->value.store.cells.items + board->cells, 0, vk_area(board->dialect))))
        VK_APPEND(places, after);
    return find_answer(s, after.bytes ? places : parts, attempt);
}

/* As pandas writes a list to CSV. Its items are too long to be the rows of one board. */
static bool is_list_as_text(vk_text text, size_t area) {
    uint32_t opener = vk_next_plain(&text, &text.start), length = 0;
    uint32_t quote = opener == '[' && text.start < text.end ? vk_next_plain(&text, &text.start) : 0;
    for (; vk_is_among(quote, "'\"") && text.start < text.end; length++)
        if (vk_next_plain(&text, &text.start) == quote && vk_starts_with(text, ", "))
            return length >= area && text.bytes[text.end - 1] == ']';
    return false;
}

static const char *describe_lack(vk_scan *scan, unsigned side, bool is_all_thought, bool is_element) {
    const char *tag = scan->plan->options->answer_tag;
    if (tag && !is_element)
        return vk_arena_print(scan->section.strings, "it has no closed <%s> element", tag);
    if (is_element)
        return vk_arena_print(scan->section.strings, "its last <%s> element holds no %ux%u board",
                              tag ? tag : "answer", side, side);
    return vk_arena_print(scan->section.strings, "it holds no %ux%u board%s", side, side,
                          is_all_thought ? " outside its thoughts" : "");
}

vk_board *vk_read_reply(vk_scan *scan, vk_record *record, const char *name, const vk_value *reply,
                        const vk_dialect *dialect) {
    const vk_dialect *prompt = vk_for_answers(vk_dialects_of(scan->finder), record->puzzle_dialect);
    if (prompt && (prompt->layout.size != dialect->layout.size || scan->plan->options->answers_as_puzzles))
        dialect = prompt;
    vk_text text = reply->text;
    vk_texts *parts = &scan->reply_parts;
    parts->count = 0;
    if (vk_is_chat(reply))
        vk_add_assistants_parts(reply, parts);
    else
        VK_APPEND(parts, text);
    bool has_text = parts->count && text.start < text.end;
    if (has_text && vk_is_scalar(reply) && is_list_as_text(text, vk_area(dialect)))
        return vk_add_fault(scan, record, name, text.start,
                            "it is a list of replies that was saved as text; save the table as JSON Lines",
                            text.start);
    vk_drop_thoughts(parts);
    bool is_element = vk_keep_element(parts, scan->plan->options->answer_tag);
    uint32_t attempt;
    const vk_board *found = find_marked_answer((search){scan, dialect, .prompt = prompt}, parts, &attempt);
    scan->section.is_irregular |= scan->value.text.start != text.start || scan->value.text.end != text.end;
    if (!found)
        return vk_add_fault(scan, record, name, text.start,
                            describe_lack(scan, dialect->layout.size, has_text && !parts->count, is_element),
                            text.start);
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
    vk_read_reply(scan, &record, NULL, &(vk_value){text, .size = 1}, scan->plan->dialect);
    vk_claim_text(&scan->section, text.start, text.end);
    vk_close_record(scan, &record, text.end, true);
    return true;
}

const vk_form vk_reply_form = {"text", .next_record = parse_reply};
