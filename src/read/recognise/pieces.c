/* Parts a line into pieces at its brackets, and a piece into spans at its prose and its whole boards. */
#include "read/recognise/parts.h"

#include <string.h>
#include <strings.h>

static bool is_whole_board(const vk_recogniser *r, const vk_token *word) {
    if (word->mark || word->length != r->area || word->legal != r->area)
        return false;
    uint32_t at = word->start;
    while (at < word->end && r->reading.text.bytes[at] == '-')
        at++;
    return at < word->end;
}

/* One odd word among cells is a damaged cell, if they then make a row or a board. */
static bool is_one_span(const vk_recogniser *r, vk_range piece) {
    piece = vk_trimmed_to_words(r, piece);
    const vk_token *tokens = r->tokens.items;
    size_t words = 0, characters = 0, legal = 0;
    for (size_t i = piece.first; i < piece.end; i++) {
        words += !tokens[i].mark;
        characters += tokens[i].length;
        legal += tokens[i].legal;
    }
    bool is_inside = !tokens[piece.first].prose && !tokens[piece.end - 1].prose;
    return (is_inside && (words == r->size || words == r->area)) ||
           ((characters == r->size || characters == r->area) && legal * 4 >= characters * 3);
}

static bool read_piece(vk_recogniser *r, vk_range piece, vk_company around) {
    const vk_token *tokens = r->tokens.items;
    size_t wholes = 0, odd_words = 0;
    for (size_t i = piece.first; i < piece.end; i++) {
        odd_words += tokens[i].prose;
        wholes += is_whole_board(r, &tokens[i]);
    }
    vk_row row = {0};
    if (!wholes && odd_words <= 1 && piece.first < piece.end &&
        vk_cut_fields(r, piece, around.bracketed, &row))
        return vk_offer_row(r, row, around);
    around.hollow = row.hollow;
    if (!wholes && odd_words == 1 && is_one_span(r, piece))
        return vk_read_span(r, piece, around);

    around.chatty |= odd_words || wholes;
    bool used = false;
    for (size_t first = piece.first, i = first; i <= piece.end; i++) {
        bool is_whole = i < piece.end && wholes && is_whole_board(r, &tokens[i]);
        if (i < piece.end && !is_whole && !tokens[i].prose)
            continue;
        used |= vk_read_span(r, (vk_range){first, i}, around);
        if (is_whole)
            used |= vk_offer_row(r, vk_cut_words(r, (vk_range){i, i + 1}), around);
        first = i + 1;
    }
    return used;
}

/* In a reply, lines such as `Column 3: ...` check an answer, and are not its rows. */
static bool names_other_unit(const vk_recogniser *r, const vk_token *word) {
    static const char *const units[] = {"col", "box", "block", "sub", "square", "region"};
    for (size_t i = 0; i < VK_COUNT_OF(units); i++)
        if (word->end - word->start >= strlen(units[i]) &&
            strncasecmp((const char *)r->reading.text.bytes + word->start, units[i], strlen(units[i])) == 0)
            return true;
    return false;
}

static bool is_bracket_near(const vk_recogniser *r, size_t position, size_t step, const char *brackets) {
    for (position += step; position < r->tokens.count; position += step)
        if (!vk_is_among(r->tokens.items[position].mark, ",;\t\n"))
            return vk_is_among(r->tokens.items[position].mark, brackets);
    return false;
}

/* Two brackets of a kind in a row start or end a list of lists, and no grid reaches past that. */
static void pass_bracket(vk_recogniser *r, uint8_t mark) {
    uint8_t kind = vk_is_among(mark, "[(") ? '[' : vk_is_among(mark, "])") ? ']' : 0;
    if (kind && kind == r->last_bracket)
        vk_end_run(r);
    r->last_bracket = kind;
}

bool vk_read_pieces(vk_recogniser *r) {
    const vk_token *tokens = r->tokens.items;
    size_t count = r->tokens.count;
    size_t wholes = 0;
    bool has_prose = false, names_unit = false, used = false;
    for (size_t i = 0; i < count; i++) {
        wholes += is_whole_board(r, &tokens[i]);
        names_unit |= tokens[i].prose && !has_prose && names_other_unit(r, &tokens[i]);
        has_prose |= tokens[i].prose;
    }
    for (size_t first = 0, end; first <= count; first = end + 1) {
        end = vk_piece_end(r, first);
        bool opened = first && vk_is_among(tokens[first - 1].mark, "[(");
        bool closed = end < count && vk_is_among(tokens[end].mark, "])");
        bool is_alone = first == 0 && end == count;
        bool is_parted = (first && tokens[first - 1].mark == VK_ROW_BREAK) ||
                         (end < count && tokens[end].mark == VK_ROW_BREAK);
        bool is_nested =
            opened && (is_bracket_near(r, first - 1, SIZE_MAX, "[]()") || is_bracket_near(r, end, 1, "[]()"));
        vk_company around = {.chatty = !is_alone && !is_nested &&
                                       (has_prose || wholes || !(opened || closed || is_parted)),
                             .bracketed = opened && closed,
                             .wholes = wholes,
                             .takes_rows = is_nested || (!wholes && !names_unit)};
        vk_range piece = {first, end}, words = vk_trimmed_to_words(r, piece);
        if (words.first < words.end || is_alone || (opened && closed)) {
            r->last_bracket = 0;
            used |= read_piece(r, piece, around);
        }
        if (end < count)
            pass_bracket(r, tokens[end].mark);
    }
    return used;
}
