/* Cuts a line into words and marks. */
#include "read/recognise/parts.h"

#include <string.h>

enum {
    MOST_TOKENS = 600000, /* two boards of the largest side; a longer line is read in parts */
    LONGEST_LIST = 1 << 20,
    LONGEST_TAG = 200,
    HTML_BREAK = 1 /* a mark that no character has */
};

static uint8_t mark_of(const vk_dialect *dialect, uint32_t character) {
    return character < 128 ? dialect->marks[character] : 0;
}

static bool is_opener(uint8_t mark) {
    return mark == '[' || mark == '(';
}

static bool is_closer(uint8_t mark) {
    return mark == ']' || mark == ')';
}

/* Steps to the next line end, or to the end of the text. */
static uint32_t skip_comment(const vk_text *text, uint32_t at) {
    if (text->escapes == VK_UNESCAPED)
        return vk_line_end(*text, at);
    for (uint32_t next = at; at < text->end && !vk_is_line_end(vk_next_plain(text, &next));)
        at = next;
    return at;
}

typedef enum list_fate { LIST_CLOSES, LIST_IS_STRAY, LIST_IS_CUT } list_fate;

/* Programs wrap a list at any width, so the lines of an innermost list are one line. */
static list_fate fate_of_list(const vk_recogniser *r, uint32_t at) {
    const vk_text *text = &r->reading.text;
    uint32_t limit = (uint32_t)vk_min(text->end, (size_t)at + LONGEST_LIST);
    for (; at < limit; at++)
        if ((text->bytes[at] | 0x20) == '{' || (text->bytes[at] | 0x20) == '}')
            return text->bytes[at] == ']' ? LIST_CLOSES : LIST_IS_STRAY;
    return limit == text->end && r->reading.unfinished ? LIST_IS_CUT : LIST_IS_STRAY;
}

/* Follows a backslash. `\\` and a spelt-out `\n` end a row; a LaTeX command is as good as a space. */
static uint8_t read_command(const vk_text *text, uint32_t *at) {
    uint32_t letters = 0, first = 0;
    for (uint32_t next = *at; next < text->end; *at = next, letters++) {
        uint32_t character = vk_next_plain(text, &next);
        if (!letters && character == '\\') {
            *at = next;
            return VK_ROW_BREAK;
        }
        if (!vk_is_letter(character))
            break;
        first = letters ? first : character;
    }
    return letters == 1 && first == 'n' ? VK_ROW_BREAK : '/';
}

/* The bracket is within a word, or alone between two bars. */
static bool stands_for_cell(const vk_token *bracket) {
    const vk_token *before = bracket - 1, *after = bracket + 1;
    return (before->mark == '|' && after->mark == '|') ||
           (bracket->mark != '(' && !before->mark && !before->prose && !after->mark &&
            before->end == bracket->start && bracket->end == after->start);
}

/* Brackets around one short word only decorate it, and one within a word, or a lone round one, is damage. */
static void demote_idle_brackets(vk_recogniser *r) {
    vk_token *tokens = r->tokens.items;
    size_t count = r->tokens.count, open_rounds = 0, last_round_closer = 0;
    for (size_t i = 0; i < count; i++)
        if (tokens[i].mark == ')')
            last_round_closer = i;
    for (size_t i = 0; i < count; i++) {
        uint8_t mark = tokens[i].mark;
        if (!is_opener(mark) && !is_closer(mark))
            continue;
        bool word_follows = i + 1 < count && !tokens[i + 1].mark;
        if (is_opener(mark) && word_follows && i + 2 < count && is_closer(tokens[i + 2].mark) &&
            tokens[i + 1].length < vk_min(r->size, 4)) {
            tokens[i].mark = tokens[i + 2].mark = '/';
        } else if (mark == ')' && !open_rounds) {
            tokens[i].mark = ':'; /* as in the label `1)` */
        } else if ((mark == '(' && i >= last_round_closer) ||
                   (i && i + 1 < count && stands_for_cell(&tokens[i]))) {
            tokens[i].mark = '/';
        } else if (mark == '(') {
            open_rounds++;
        } else if (mark == ')') {
            open_rounds--;
        }
    }
}

typedef struct list_state {
    bool has_brackets, is_open, closes;
    bool in_table_row; /* of HTML */
} list_state;

/* A bracket in the midst of cells is damage, and must not draw the next lines into this one. */
static void pass_bracket(const vk_recogniser *r, list_state *list, uint32_t character, uint32_t at) {
    uint8_t mark = mark_of(r->reading.dialect, character);
    list->has_brackets = true;
    if (mark != '[' && mark != ']')
        return;
    const vk_token *before = r->tokens.count ? &r->tokens.items[r->tokens.count - 1] : NULL;
    list->is_open = character == '[' && !(before && before->end == at && !before->mark && !before->prose);
    list->closes = false;
}

/* Steps past a line end, which ends the line unless a list goes on. Returns false if it cannot tell yet. */
static bool pass_line_end(vk_recogniser *r, list_state *list, uint32_t character, uint32_t *at) {
    uint32_t next = *at;
    if (character == '\r' && next < r->reading.text.end && vk_next_plain(&r->reading.text, &next) == '\n')
        *at = next;
    list_fate fate = LIST_CLOSES;
    if (!list->closes)
        fate = list->is_open ? fate_of_list(r, *at) : LIST_IS_STRAY;
    list->closes = fate == LIST_CLOSES;
    r->line.ended = !list->closes;
    return fate != LIST_IS_CUT;
}

/* Among too few cells, a `#` is a damaged one. */
static bool starts_comment(const vk_recogniser *r, uint32_t character, bool after_space, size_t characters) {
    return character == '#' && r->reading.dialect->cells['#'] < 0 && after_space &&
           (characters == 0 || characters >= r->size);
}

/* The character's mark. In a reply, `#` starts a heading and not a comment, and a table may be HTML. */
static uint8_t read_mark(const vk_recogniser *r, list_state *list, uint32_t character, bool after_space,
                         uint32_t *at) {
    static const char *const tags[] = {"tr", "br", "td", "th", "b", "strong", "span"};
    const vk_text *text = &r->reading.text;
    uint8_t mark = mark_of(r->reading.dialect, character);
    if (r->reading.purpose != VK_REPLY)
        return mark;
    if ((character == '#' && after_space && r->reading.dialect->cells['#'] < 0) ||
        (mark == '\n' && list->in_table_row))
        return ' ';
    if (character != '<' || !mark)
        return mark;
    bool closes = *at < text->end && text->bytes[*at] == '/';
    vk_text tag = vk_part(*text, *at + closes, (uint32_t)vk_min(text->end, (size_t)*at + LONGEST_TAG));
    const uint8_t *end = memchr(text->bytes + tag.start, '>', tag.end - tag.start);
    for (size_t i = 0; end && i < VK_COUNT_OF(tags); i++) {
        if (vk_starts_with(tag, tags[i]) && !vk_is_letter(tag.bytes[tag.start + strlen(tags[i])])) {
            *at = (uint32_t)(end + 1 - text->bytes);
            list->in_table_row = i == 0 ? !closes : list->in_table_row;
            return i < 2 ? HTML_BREAK : ' ';
        }
    }
    return mark;
}

bool vk_tokenize(vk_recogniser *r, uint32_t at) {
    const vk_text *text = &r->reading.text;
    r->line = (vk_line){.start = at};
    r->tokens.count = 0;
    size_t characters = 0;
    bool after_space = true;
    list_state list = {0};
    while (at < text->end && !r->line.ended && r->tokens.count < MOST_TOKENS) {
        uint32_t start = at, character = vk_next_plain(text, &at);
        uint8_t mark = read_mark(r, &list, character, after_space, &at);
        if (!mark && starts_comment(r, character, after_space, characters)) {
            r->line.comment = characters == 0 && !list.is_open;
            list.closes = false; /* the comment may have held the bracket */
            at = skip_comment(text, at);
            continue;
        }
        after_space = mark == ' ' || mark == '\t' || mark == '\n';
        if (!mark) {
            vk_token word = vk_read_word(r, start, text->end);
            VK_APPEND(&r->tokens, word);
            characters += word.length;
            at = word.end;
            continue;
        }
        if (mark == '\n' && !pass_line_end(r, &list, character, &at))
            return false;
        if (mark == '\\' || mark == HTML_BREAK)
            mark = mark == HTML_BREAK ? VK_ROW_BREAK : read_command(text, &at);
        if (is_opener(mark) || is_closer(mark))
            pass_bracket(r, &list, character, start);
        if (mark != ' ' && !r->line.ended)
            VK_APPEND(&r->tokens, (vk_token){.start = start, .end = at, .mark = mark});
    }
    r->line.end = at;
    if (list.has_brackets)
        demote_idle_brackets(r);
    return true;
}

vk_range vk_trimmed_to_words(const vk_recogniser *r, vk_range span) {
    while (span.first < span.end && r->tokens.items[span.first].mark)
        span.first++;
    while (span.first < span.end && r->tokens.items[span.end - 1].mark)
        span.end--;
    return span;
}

size_t vk_piece_end(const vk_recogniser *r, size_t first) {
    const vk_token *tokens = r->tokens.items;
    while (first < r->tokens.count && !is_opener(tokens[first].mark) && !is_closer(tokens[first].mark) &&
           tokens[first].mark != VK_ROW_BREAK)
        first++;
    return first;
}

bool vk_is_rule(const vk_recogniser *r) {
    const vk_dialect *dialect = r->reading.dialect;
    size_t dashes = 0, strokes = 0, fillers = 0, others = 0;
    for (uint32_t at = r->line.start; at < r->line.end;) {
        uint32_t c = vk_next_plain(&r->reading.text, &at);
        if (vk_cell_of(dialect, c) > 0)
            return false;
        if (c == '-')
            dashes++;
        else if (c == '_' || c == '*' || (c == '+' && dialect->cells['+'] == 0))
            fillers++;
        else if (c == '=' || c == '~' || c == '+' || (c >= 0x2010 && c <= 0x2015))
            strokes++;
        else if (c == '.' || c == 'o')
            others++;
        else if (!vk_is_space(c) && !vk_is_among(c, "|!:,;'\"`/\\"))
            return false;
    }
    /* Blanks in just the right number are cells. */
    if (!strokes && !others && !fillers)
        return dashes && !(dialect->layout.dashes && dashes == r->size);
    if (!strokes && !others && !dashes)
        return !vk_is_row_wide(r, fillers) && !vk_is_within(fillers, r->area, 0);
    return dashes + strokes > others;
}
