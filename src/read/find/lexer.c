#include "read/find/lexer.h"

#include "read/find/finder.h"

#include <string.h>

enum { LONGEST_TAG = 200, MOST_TOKENS = 1 << 19, ROW_BREAK = '\\' };

/* What ends a stretch of words and marks. */
typedef enum stop { LINE_END, BREAK, OPENER, CLOSER, STRING, LONG_WORD, TEXT_END, NO_STOP } stop;

typedef struct scanner {
    vk_text rest;
    uint32_t stop_at, string_end;
    uint32_t column;
    uint8_t gap;
    bool is_in_string; /* a short one, up to `string_end`; or else no quote up to there is closed */
    bool has_comment;
} scanner;

/* ---- Markup: each returns the mark that it amounts to ---- */

/* As in `\begin{tabular}{*{9}{c}}` and `\textcolor{red}`. They have letters, which a row has not. */
static void skip_arguments(vk_text *rest) {
    size_t depth = 0;
    bool has_letter = false;
    for (uint32_t next = rest->start; next < rest->end && next - rest->start < LONGEST_TAG;) {
        uint32_t c = vk_next_plain(rest, &next);
        depth += (size_t)(c == '{') - (c == '}');
        has_letter |= vk_is_letter(c);
        if (vk_is_line_end(c) || c == '&' || (!depth && (c != '}' || !has_letter)))
            return;
        rest->start = depth ? rest->start : next;
        has_letter &= depth > 0;
    }
}

/* `\\` and a spelt-out `\n` end a row, and a LaTeX command is as good as a space. */
static uint8_t read_command(const vk_dialect *dialect, vk_text *rest) {
    uint32_t next = rest->start, first = next < rest->end ? vk_next_plain(rest, &next) : 0,
             start = rest->start;
    bool is_escape = next == rest->end || rest->bytes[next] - (unsigned)'a' >= 26 || first == '\\';
    if (vk_is_among(first, is_escape ? "\\ntr\"'" : "\"'")) {
        rest->start = next;
        return first == 't' ? '\t' : first == 'r' ? ' ' : first < 'A' ? '"' : ROW_BREAK;
    }
    if (first >= 128 ||
        (dialect->is_usual[first] && !vk_starts_with(*rest, "begin") && !vk_starts_with(*rest, "boxed")))
        return '/';
    bool is_code = vk_is_among(first, "uUx"); /* as in `\u0414` */
    while (rest->start < rest->end &&
           (vk_is_letter(rest->bytes[rest->start]) || (is_code && vk_is_digit(rest->bytes[rest->start]))))
        rest->start++;
    vk_text name = vk_part(*rest, start, rest->start);
    if (vk_equals(name, "begin") || vk_contains(name, "color"))
        skip_arguments(rest);
    return rest->start > start ? ' ' : '/';
}

/* A row of an HTML table is a list. A tag with many cells in it is left as words. */
static uint8_t read_tag(const vk_dialect *dialect, vk_text *rest) {
    bool closes = vk_starts_with(*rest, "/");
    vk_text tag =
        vk_part(*rest, rest->start + closes, (uint32_t)vk_min(rest->end, (size_t)rest->start + LONGEST_TAG));
    uint32_t end = tag.start, name_end = tag.start, cells = 0;
    while (name_end < tag.end && vk_is_letter(tag.bytes[name_end]))
        name_end++;
    for (; end < tag.end && !vk_is_among(tag.bytes[end], "<>\n\r") && cells < VK_FEWEST_IN_RUN; end++)
        cells = dialect->is_cell[tag.bytes[end]] ? cells + 1 : cells * !vk_is_letter(tag.bytes[end]);
    if (name_end == tag.start || end == tag.end || tag.bytes[end] != '>')
        return '/';
    rest->start = end + 1;
    tag.end = name_end;
    if (vk_equals(tag, "tr"))
        return closes ? ']' : '[';
    return vk_equals(tag, "br")                                       ? ROW_BREAK
           : closes && (vk_equals(tag, "td") || vk_equals(tag, "th")) ? ','
                                                                      : ' ';
}

/* ---- Comments ---- */

/* `#N/A`, `#REF!`, a stray in a list, or a row that is framed in `#`. */
static bool is_stray_hash(vk_text rest, const vk_cell *first) {
    uint8_t next = first->end < rest.end ? rest.bytes[first->end] : 0;
    if (vk_starts_with(rest, "N/A") || vk_starts_with(rest, "DIV/0") || vk_starts_with(rest, "NAME?"))
        return true;
    if (first->length <= 6 && vk_is_among(next, first->length > 2 ? "!" : ",]}") &&
        rest.bytes[rest.start] < 'a')
        return true;
    size_t digits = 0;
    for (uint32_t at = rest.start; at < rest.end && !vk_is_letter(rest.bytes[at]); at++) {
        digits += vk_is_digit(rest.bytes[at]) || rest.bytes[at] == '.';
        if (at + 1 == rest.end)
            return digits >= 4 && rest.bytes[at] == '#';
    }
    return false;
}

bool vk_is_comment(const vk_dialect *dialect, vk_text rest) {
    vk_cell first = vk_read_word(dialect, rest);
    if (is_stray_hash(rest, &first))
        return false;
    uint32_t words = 1, delimiters = 1, characters = 1;
    for (vk_cell word = first; word.symbol != VK_PROSE_SYMBOL && word.at < rest.end;) {
        if (words == 2 && word.length >= VK_FEWEST_IN_RUN && first.length - 1 < 7 &&
            vk_is_digit(rest.bytes[rest.start]))
            return false; /* `#12 53..7....` */
        words += word.length > 0;
        characters += word.length == first.length + 1 || word.at == first.at ? word.length : 0;
        delimiters += word.end < rest.end && vk_is_among(rest.bytes[word.end], ",;\t");
        word = vk_read_word(dialect, vk_part(rest, (uint32_t)vk_min(word.end + 1, rest.end), rest.end));
    }
    /* With the `#` for its first cell, it would be a board. */
    uint32_t cells = first.length && first.symbol != VK_PROSE_SYMBOL ? first.length + 1 : delimiters;
    return !vk_side_of(cells, 4, VALIDOKU_MAX_SIZE) &&
           !(first.length && vk_side_of(characters, 4, VALIDOKU_MAX_SIZE)) &&
           (first.length || !vk_side_of(words, 4, VALIDOKU_MAX_SIZE));
}

static uint32_t end_of_line(vk_text text) {
    if (text.escapes == VK_UNESCAPED)
        return vk_line_end(text, text.start);
    for (uint32_t next = text.start; next < text.end && !vk_is_line_end(vk_next_plain(&text, &next));)
        text.start = next;
    return text.start;
}

/* Returns 0 if it is none. A block counts only if it ends on its line. */
static uint32_t end_of_comment(const vk_dialect *dialect, uint32_t first, vk_text rest) {
    if (first == '#' || vk_starts_with(rest, "/"))
        return first == '/' || vk_is_comment(dialect, rest) ? rest.end : 0;
    for (uint32_t at = rest.start + 1; at + 1 < rest.end; at++)
        if (rest.bytes[at] == '*' && rest.bytes[at + 1] == '/')
            return at + 2;
    return 0;
}

/* A comment starts its line or follows a space. The `#` of `Puzzle #12` starts none. */
static bool skip_comment(vk_lexer *l, scanner *s, uint32_t c, uint32_t next) {
    vk_text rest = vk_part(s->rest, next, s->rest.end);
    bool is_set_off = (!s->column && !l->place.follows_literal) || vk_is_space(rest.bytes[s->rest.start - 1]);
    bool is_number =
        (l->tokens.count || l->place.follows_literal) && next < rest.end && vk_is_digit(rest.bytes[next]);
    bool follows_word = l->tokens.count && l->tokens.items[l->tokens.count - 1].length && !is_set_off;
    bool may_start =
        c == '#' ? is_set_off && !is_number && !l->dialect->is_cell['#']
                 : (vk_starts_with(rest, "*") && !follows_word) || (is_set_off && vk_starts_with(rest, "/"));
    if (!may_start || (l->is_answer && !l->depth && c == '#') || l->place.string_end ||
        next <= s->string_end || (next >= l->uncommented.start && next <= l->uncommented.end))
        return false;
    /* A block's end is sought only nearby, so that a long line of them takes no longer than a short one. */
    rest.end = c == '/' && rest.bytes[next] == '*' ? (uint32_t)vk_min(rest.end, (size_t)next + LONGEST_TAG)
                                                   : rest.end;
    rest.end = end_of_line(rest);
    /* In a field it may be an unknown blank, and must not hide the rest of its row. */
    bool may_be_blank = c == '#' && l->is_field && !vk_has_letter(rest);
    uint32_t end = may_be_blank ? 0 : end_of_comment(l->dialect, c, rest);
    l->uncommented = end ? l->uncommented : rest;
    s->rest.start = end ? end : s->rest.start;
    s->has_comment |= end > 0;
    return end > 0;
}

/* ---- Strings ---- */

/* On the same line. Returns 0 if there is none. */
static uint32_t closing_quote(vk_text rest, uint32_t quote, uint32_t *after) {
    for (uint32_t at = *after = rest.start, c = 0; at < rest.end && !vk_is_line_end(c); at = *after) {
        c = vk_next_plain(&rest, after);
        if (c == quote)
            return at;
        if (c == '\\' && *after < rest.end && !vk_is_line_end(rest.bytes[*after]))
            vk_next_plain(&rest, after);
    }
    return 0;
}

/* A cell, as `"5"`, and a name, as `"puzzle 2"`, stay where they are. */
static bool may_hold_rows(const vk_lexer *l, vk_text string) {
    size_t cells = 0, letters = 0;
    for (uint32_t at = string.start; at < string.end && cells < 4; at++) {
        cells += l->dialect->is_cell[string.bytes[at]];
        letters += string.bytes[at] - (unsigned)'a' < 26;
    }
    return string.end - string.start >= l->least_side && (cells >= 4 || letters < 2) &&
           vk_symbol_of_word(string) != VK_NULL_SYMBOL && !vk_equals(string, "10.0");
}

/* ---- Words and marks ---- */

/* Chinese and Japanese set no space between their words and a board. */
static vk_cell without_ideographs(const vk_lexer *l, vk_cell word) {
    enum { FIRST_IDEOGRAPH = 0x3000 };
    vk_text longest = vk_part(l->text, word.at, word.at), stretch = longest;
    for (uint32_t at = word.at; at < word.end; stretch.end = at) {
        uint32_t c = vk_next_plain(&l->text, &at);
        stretch.start = c >= FIRST_IDEOGRAPH && vk_cell_of(l->dialect, c) < 0 ? at : stretch.start;
        longest =
            at - stretch.start > longest.end - longest.start ? vk_part(l->text, stretch.start, at) : longest;
    }
    return longest.end - longest.start >= vk_area(l->dialect) ? vk_read_word(l->dialect, longest) : word;
}

/* In a reply, bold marks and a full stop are no blanks, and a tick is no cell. */
static vk_cell without_punctuation(const vk_lexer *l, vk_cell word) {
    word = word.end - word.at > word.length ? without_ideographs(l, word) : word;
    vk_text text = vk_part(l->text, word.at, word.end), all = text;
    uint32_t side = l->dialect->layout.size, area = side * side;
    if (word.length == 1)
        word.symbol =
            word.symbol >= 0x2190 && vk_cell_of(l->dialect, word.symbol) < 0 ? VK_PROSE_SYMBOL : word.symbol;
    if (side == 4 && vk_equals(text, "1-4.") && l->tokens.count)
        return (vk_cell){word.at, word.end, VK_PROSE_SYMBOL, word.length, .gap = ' '};
    if (word.length == 1 || (word.length == area && (!l->tokens.count && !l->place.follows_literal)))
        return word;
    text.start += vk_starts_with(text, "**") ? 2 : 0;
    uint32_t end = text.end - (text.end > text.start && text.bytes[text.end - 1] == '.');
    text.end = end - text.start >= 2 && memcmp(text.bytes + end - 2, "**", 2) == 0 ? end - 2 : text.end;
    uint32_t length = word.length - (text.start - all.start) - (all.end - text.end);
    if (length != area && (vk_contains(text, "*") || (word.length == side && length > 2))) {
        text = all;
        length = word.length;
    }
    text.end -= length > side && text.bytes[text.end - 1] == '.' &&
                (vk_side_of(length - 1, 4, VALIDOKU_MAX_SIZE) ||
                 !vk_contains(vk_part(text, text.start, text.end - 1), "."));
    return vk_read_word(l->dialect, text);
}

static stop take_word(vk_lexer *l, scanner *s) {
    vk_cell word = vk_read_word(l->dialect, s->rest);
    s->rest.start = word.end;
    s->column += word.length;
    word = l->is_answer ? without_punctuation(l, word) : word;
    word.gap = s->gap;
    word.column = (uint16_t)(s->column - 1);
    s->gap = ' ';
    if (word.length)
        VK_APPEND(&l->tokens, word);
    bool is_long = word.length >= l->least_side * l->least_side && word.symbol == VK_CELLS_SYMBOL;
    return is_long && l->tokens.count ? LONG_WORD : NO_STOP;
}

/* The `'` in `don't` starts no string. */
static bool starts_string(vk_lexer *l, scanner *s, uint32_t quote) {
    const vk_cell *last = l->tokens.count ? &l->tokens.items[l->tokens.count - 1] : NULL;
    if (l->place.string_end || !vk_is_among(quote, "\"'") || s->stop_at <= s->string_end ||
        (quote == '\'' && last && last->length && last->end == s->stop_at))
        return false;
    uint32_t after, end = closing_quote(s->rest, quote, &after);
    s->string_end = end ? end : after - 1;
    s->is_in_string = end > 0;
    return end && may_hold_rows(l, vk_part(s->rest, s->rest.start, end));
}

/* `[1, 2, 0, 0]  [1, 2, 3, 4]` is one row of two grids. */
static bool joins_lists(vk_text *rest) {
    uint32_t at = rest->start;
    while (at < rest->end && rest->bytes[at] == ' ')
        at++;
    bool joins = at > rest->start + 1 && at < rest->end && rest->bytes[at] == '[';
    rest->start = joins ? at + 1 : rest->start;
    return joins;
}

static stop take_mark(vk_lexer *l, scanner *s, uint32_t c, uint8_t mark) {
    s->rest.start += c == '\r' && vk_starts_with(s->rest, "\n");
    if (c == '\\' || c == '<')
        mark = c == '<' ? read_tag(l->dialect, &s->rest) : read_command(l->dialect, &s->rest);
    s->column++;
    if (mark == ' ' || (c == ']' && joins_lists(&s->rest)))
        return NO_STOP;
    if (mark == '\n' || mark == ROW_BREAK)
        return mark == '\n' ? LINE_END : BREAK;
    if (mark == '"' && starts_string(l, s, c))
        return STRING;
    mark = (mark == '[' || mark == ']') && s->is_in_string && s->stop_at < s->string_end ? '/' : mark;
    VK_APPEND(&l->tokens, (vk_cell){s->stop_at, s->rest.start, mark, .column = (uint16_t)(s->column - 1)});
    s->gap = mark == '"' ? s->gap : mark;
    return mark == '[' ? OPENER : mark == ']' ? CLOSER : NO_STOP;
}

static stop scan(vk_lexer *l, scanner *s) {
    stop found = NO_STOP;
    while (found == NO_STOP) {
        for (; s->rest.start < s->rest.end && s->rest.bytes[s->rest.start] == ' ' && l->dialect->marks[' '];
             s->column++)
            s->rest.start++;
        uint32_t next = s->stop_at = s->rest.start;
        if (next == s->rest.end || l->tokens.count >= MOST_TOKENS || vk_memory_is_short())
            return next == s->rest.end ? TEXT_END : BREAK;
        uint32_t c = vk_next_plain(&s->rest, &next);
        uint8_t mark = vk_mark_of(l->dialect, c);
        if ((c == '#' || c == '/') && skip_comment(l, s, c, next))
            continue;
        s->rest.start = mark ? next : s->rest.start;
        found = mark ? take_mark(l, s, c, mark) : take_word(l, s);
    }
    return found;
}

/* ---- Flat lists ---- */

/* `5 3 0 0` is one, and so is `5, 3,` with `Some(7), None` on the next line. Without commas the line ends
 * count, as between the rows of a matrix. Appends its tokens, and moves past it. */
static bool scan_flat_list(vk_lexer *l, scanner *outer) {
    scanner s = {outer->rest, .gap = ' '};
    size_t first = l->tokens.count, counted = first, inner = 0, cells = 0, others = 0, commas = 0, breaks = 0;
    for (stop found = NO_STOP; found != CLOSER || inner;) {
        inner = found == CLOSER ? 0 : inner;
        found = scan(l, &s);
        l->seen_end =
            (uint32_t)vk_max(l->seen_end, s.rest.start + (found == TEXT_END && !l->place.string_end));
        for (const vk_cell *token; counted < l->tokens.count; counted++) {
            token = &l->tokens.items[counted];
            commas += !token->length && token->symbol == ',';
            *(token->symbol == VK_PROSE_SYMBOL ? &others : &cells) += token->length > 0;
        }
        const vk_cell *last = l->tokens.items + l->tokens.count - 1;
        bool is_call = found == OPENER && !inner && counted > first + 1 && last[-1].symbol == VK_PROSE_SYMBOL;
        if (is_call) {
            inner = counted = l->tokens.count -= 2;
            inner += 1;
            others--;
        } else if (found == CLOSER && inner && l->tokens.count <= inner + 1) {
            counted = --l->tokens.count;
        } else if ((found != LINE_END && (found != CLOSER || inner)) || others > 2 + cells / 4 ||
                   (breaks += found == LINE_END && cells) > commas + 2 + cells / 4) {
            return false;
        }
    }
    l->tokens.count--;
    if (commas ? commas + 1 < l->least_side || commas + 1 < breaks
               : cells < l->least_side || (breaks && !vk_side_of(cells, 4, VALIDOKU_MAX_SIZE)))
        return false;
    *outer = s;
    return true;
}

/* ---- Pieces ---- */

/* A literal ends the piece before it, and is read anew as the next. */
static bool take_literal(vk_lexer *l, scanner *s, stop found, vk_piece *piece) {
    size_t before = l->tokens.count - (found != STRING);
    scanner at_start = *s;
    if (found == OPENER && !scan_flat_list(l, s)) {
        l->tokens.count = before + 1;
        l->opened[l->depth % VK_DEEPEST_LIST] = s->stop_at;
        l->depth++;
        return false;
    }
    if (found == STRING) {
        l->place.string_end = s->string_end;
    } else if (before && found != STRING) {
        *s = at_start;
        s->rest.start = s->stop_at;
        s->column -= found == OPENER ? 1 : l->tokens.items[before].length;
        l->tokens.count = before;
    } else if (found == OPENER) {
        memmove(l->tokens.items, l->tokens.items + 1, --l->tokens.count * sizeof *l->tokens.items);
        *piece = (vk_piece){at_start.rest.start, .kind = VK_FLAT_LIST, .list_start = VK_NOWHERE};
    } else {
        piece->kind = piece->kind == VK_STRING ? VK_STRING : VK_LONG_WORD;
        piece->start = s->stop_at;
        s->stop_at = s->rest.start;
    }
    return l->place.follows_literal = piece->is_beside_literal = true;
}

vk_piece vk_next_piece(vk_lexer *l) {
    vk_lexer_place *place = &l->place;
    uint32_t string_end = place->string_end;
    scanner s = {vk_part(l->text, place->at, string_end ? string_end : l->text.end), .gap = ' '};
    vk_piece piece = {place->at, .kind = string_end ? VK_STRING : VK_PLAIN,
                      .is_beside_literal = place->follows_literal, .list_start = VK_NOWHERE};
    l->tokens.count = 0;
    stop found;
    do {
        found = scan(l, &s);
        if (found == CLOSER && l->depth) {
            uint32_t opened = l->opened[--l->depth % VK_DEEPEST_LIST];
            piece.list_start = opened < piece.start ? opened : VK_NOWHERE;
        }
    } while (found == CLOSER ? piece.list_start == VK_NOWHERE
                             : found > BREAK && found < TEXT_END && !take_literal(l, &s, found, &piece));
    piece.end = s.stop_at;
    piece.width = s.column - (found == LINE_END || found == BREAK);
    piece.has_comment = s.has_comment;
    piece.ends_line = found == LINE_END || (found == TEXT_END && !string_end);
    place->at = s.rest.start;
    if (found == TEXT_END && string_end) {
        place->string_end = 0;
        vk_next_plain(&l->text, &place->at);
    }
    if (piece.ends_line)
        *place = (vk_lexer_place){place->at, place->at, .string_end = 0};
    return piece;
}
