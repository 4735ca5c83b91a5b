/* What may vary beside the boards of free text. It is told from the cells' places and the bytes between them,
 * and is only what the finder passes over whatever it says. */
#include "read/find/finder.h"
#include "read/find/words.h"
#include "read/templates/template.h"

#include <string.h>

#define PUNCTUATION "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\xE2\xEF"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

enum { LONGEST_NAME = 64 };

static vk_text text_of(const uint8_t *bytes, uint32_t length) {
    return (vk_text){bytes, 0, length, VK_UNESCAPED};
}

/* ---- Rules ---- */

static bool is_number(const vk_dialect *dialect, const uint8_t *bytes, uint32_t length) {
    (void)dialect;
    uint8_t high = 0;
    for (uint32_t at = 0; at < length; at++)
        high |= bytes[at];
    return length - 1 < VK_FEWEST_IN_RUN - 1 && high < 128;
}

static bool is_shorter_than_row(const vk_dialect *dialect, const uint8_t *bytes, uint32_t length) {
    return length < vk_min(dialect->layout.size, 8) && is_number(dialect, bytes, length);
}

/* It starts with a word of prose. */
static bool is_name(const vk_dialect *dialect, const uint8_t *bytes, uint32_t length) {
    if (length - 2 > LONGEST_NAME || !vk_is_letter(bytes[0]) || bytes[1] - (unsigned)'a' >= 26)
        return false;
    bool is_plain = !vk_is_among(bytes[0] | 0x20, "nu") && dialect->layout.size <= 9 && length < 12 &&
                    dialect->layout.symbols == VK_DIGITS && bytes[0] != bytes[1];
    return is_plain || vk_read_word(dialect, text_of(bytes, length)).symbol == VK_PROSE_SYMBOL;
}

static bool is_note(const vk_dialect *dialect, const uint8_t *bytes, uint32_t length) {
    return length < VK_FEWEST_IN_RUN || !vk_may_have_run(dialect, bytes, length) ||
           !vk_find_run(dialect, text_of(bytes, length), VK_FEWEST_IN_RUN, NULL);
}

static bool is_comment(const vk_dialect *dialect, const uint8_t *bytes, uint32_t length) {
    if (length > 1 && length < 4 * VK_FEWEST_IN_RUN && *bytes == ' ' && is_name(dialect, bytes + 1, 2))
        return true;
    return !vk_is_digit(*bytes) && vk_is_comment(dialect, text_of(bytes, length));
}

static const vk_label_rule number = {" " PUNCTUATION LETTERS, is_number},
                           bare_number = {" " PUNCTUATION LETTERS, is_shorter_than_row},
                           name = {"0123456789" PUNCTUATION, is_name}, comment = {"", is_comment},
                           id = {" \"#'()/<[\\]{}\xE2\xEF", is_note}, note = {"\"#'()<[\\]{}\xEF", is_note};

/* ---- Finding labels ---- */

typedef struct gap {
    vk_labels *labels;
    const vk_dialect *dialect;
    vk_text text;
    bool follows_word, precedes_word; /* the board there is packed */
    bool follows_board, precedes_board;
} gap;

/* Returns where the label ends, or `start` if the rule does not take all that text. */
static uint32_t offer(const gap *g, uint32_t start, uint32_t end, const vk_label_rule *rule) {
    const uint8_t *bytes = g->text.bytes;
    for (uint32_t at = start; at < end; at++)
        if (bytes[at] < ' ' || vk_is_among(bytes[at], rule->stops))
            return start;
    if (start == end || !rule->accepts(g->dialect, bytes + start, end - start))
        return start;
    VK_APPEND(g->labels, (vk_label){vk_part(g->text, start, end), rule, g->dialect, VK_NOWHERE});
    return end;
}

static uint32_t end_of(vk_text text, uint32_t at, const char *set) {
    while (at < text.end && vk_is_among(text.bytes[at], set))
        at++;
    return at;
}

/* A number varies unless it could be a row, a cell or the label of a row. A name varies unless it is a key.
 */
static uint32_t offer_word(const gap *g, vk_text line, uint32_t at, bool *is_first_number) {
    const uint8_t *bytes = line.bytes;
    bool has_board =
        (g->follows_board && line.start == g->text.start) || (g->precedes_board && line.end == g->text.end);
    uint32_t end = end_of(line, at, vk_is_digit(bytes[at]) ? "0123456789" : LETTERS " ");
    if (!vk_is_digit(bytes[at])) {
        bool is_value = end == line.end ? !has_board : vk_is_among(bytes[end], ",\"'");
        if (is_value && (at == line.start || !vk_is_digit(bytes[at - 1])))
            offer(g, at, end, &name);
        return end;
    }
    bool is_at_cells =
        has_board &&
        ((line.end == g->text.end && !g->precedes_word && end_of(line, end, " ,;\t|.") == line.end &&
          bytes[line.end + 1] == bytes[end]) ||
         (line.start == g->text.start && !g->follows_word && end_of(line, line.start, " ,;\t|.") == at));
    bool is_title = *is_first_number && vk_has_letter(vk_part(line, line.start, at));
    if (!is_at_cells && (at == line.start || bytes[at - 1] != '[') &&
        (has_board || is_title || !vk_has_letter(line) == *is_first_number))
        offer(g, at, end, has_board || is_title ? &number : &bare_number);
    *is_first_number = false;
    return end;
}

static void offer_line(const gap *g, vk_text line) {
    const uint8_t *bytes = line.bytes;
    uint32_t at = line.start;
    if (g->follows_word && at == g->text.start && (line.end < g->text.end || !g->precedes_board)) {
        at = end_of(line, at, " \t,;:|");
        at = at > line.start ? offer(g, at, line.end, &note) : at;
    } else if (g->precedes_word && line.end == g->text.end && (at > g->text.start || !g->follows_board)) {
        uint32_t end = vk_read_word(g->dialect, line).end;
        at = end < line.end && end_of(line, end, " \t,;:|") == line.end ? offer(g, at, end, &id) : at;
    }
    for (bool is_first_number = true, has_quote = false; at < line.end;) {
        bool may_be_comment = bytes[at] == '#' && !has_quote &&
                              (at == line.start || vk_is_space(bytes[at - 1])) &&
                              (line.end < g->text.end || !g->precedes_board) && !g->dialect->is_cell['#'];
        if (may_be_comment && offer(g, at + 1, line.end, &comment) == line.end)
            return;
        has_quote |= vk_is_among(bytes[at], "\"'");
        at = vk_is_digit(bytes[at]) || vk_is_letter(bytes[at]) ? offer_word(g, line, at, &is_first_number)
                                                               : at + 1;
    }
}

void vk_find_labels(const vk_section *section, vk_labels *labels) {
    const vk_board *boards = section->store.boards.items;
    gap g = {labels, boards->dialect, .text = section->text};
    uint32_t area = vk_area(g.dialect), end = (uint32_t)vk_max(section->text.end, section->seen_end);
    for (size_t i = 0; i <= section->store.boards.count; i++) {
        g.precedes_board = i < section->store.boards.count;
        uint32_t last = g.precedes_board ? section->store.places.items[boards[i].places + area - 1] : 0;
        g.precedes_word = last == area - 1;
        g.text.end = g.precedes_board ? boards[i].at : end;
        /* Lines between the rows of a grid stay as they are, and so do the headings of its columns. */
        for (uint32_t at = g.text.start; at < g.text.end; at = vk_next_line(g.text, at)) {
            vk_text line = vk_part(g.text, at, vk_line_end(g.text, at));
            if (!vk_contains(line, "|") || line.end == g.text.end || at == g.text.start)
                offer_line(&g, line);
        }
        if (g.precedes_board)
            g.text.start = (uint32_t)vk_max(
                vk_read_word(g.dialect, vk_part(g.text, boards[i].at + last, end)).end, g.text.end);
        g.follows_word = g.precedes_word;
        g.follows_board = true;
    }
}
