/* Decides whether a span of words is a board, a row, or only other text. */
#include "read/recognise/parts.h"

enum { MOST_NUMBERS_IN_TITLE = 3, LONGEST_COUNT = 9, LONGEST_SCRAP = 3, SHORTEST_SECOND_BOARD = 7 };

/* ---- Rows ---- */

/* Reports the row if it is a whole board, or two of them. */
static bool report_if_whole(vk_recogniser *r, const vk_row *row) {
    size_t boards = row->width == r->area ? 1 : row->width == 2 * r->area && !row->packed ? 2 : 0;
    if (!boards || row->strays || row->empty || r->cells.count < (size_t)row->first_cell + row->width)
        return false;
    if (boards == 2 && r->size < 6)
        return false;
    for (size_t i = 0; i < boards && row->words > 1; i++)
        if (vk_irregular_gap(r, r->cells.items + row->first_cell + i * r->area))
            return false;
    vk_end_run(r); /* which leaves these cells where they are */
    for (size_t i = 0; i < boards; i++)
        vk_report_board(r, r->cells.items + row->first_cell + i * r->area, r->size, row, row);
    r->cells.count = 0;
    return true;
}

static bool is_padding(const vk_row *row, const vk_cell *cells) {
    for (size_t i = 0; i < row->width; i++)
        if (cells[i].character && !vk_is_among(cells[i].character, "-_*"))
            return false;
    return true;
}

static bool is_header(const vk_recogniser *r, const vk_row *row, const vk_cell *cells) {
    size_t first = row->width > r->size && !cells->character;
    size_t count = row->packed ? row->width - first : vk_min(row->words, row->width - first);
    return row->words > 1 && row->width - first >= r->size && count + 1 >= r->size &&
           !vk_is_board_wide(r, row->width) && vk_counts_up(cells + first, count, 1);
}

static void note_dashes(vk_recogniser *r, const vk_row *row, const vk_cell *cells) {
    for (size_t i = 1; row->blanks < row->width && i < row->width; i++)
        r->tally.dashes |= cells[i].character == '-';
}

static bool is_mostly_legal(const vk_recogniser *r, const vk_row *row) {
    return row->strays * 4 <= row->width + (row->width > r->size ? 2 : 0);
}

/* It is about as wide as a row. */
static bool passes_for_row(const vk_recogniser *r, const vk_row *row) {
    if (row->chatty)
        return is_mostly_legal(r, row) && row->width <= r->size + 1;
    return is_mostly_legal(r, row) || row->legible || row->words >= r->size || row->width == r->size;
}

/* An ellipsis, or a few cells in brackets, as prose and programs have them. Only a line of a board, or the
 * end of a file, can be cut to so little. */
static bool is_scrap(const vk_recogniser *r, const vk_row *row, vk_company around) {
    bool may_be_cut = !r->line.ended || (r->reading.dialect->layout.lines && !around.bracketed);
    return row->width <= LONGEST_SCRAP && !row->labelled && !may_be_cut && !vk_is_in_grid(r);
}

/* It has about a board's cells, or as many characters if spaces stand for its blanks. */
static bool is_board_among_prose(const vk_recogniser *r, const vk_row *row, vk_company around) {
    if (r->reading.purpose == VK_REPLY) {
        bool may_be_cut = r->size > 4 && row->words > 2 && !row->strays;
        return is_mostly_legal(r, row) &&
               vk_is_within(row->width, r->area, may_be_cut ? r->area / 2 : r->size);
    }
    vk_text text = vk_part(r->reading.text, row->start, row->end);
    bool has_spaces_for_blanks =
        r->reading.purpose == VK_FILE && r->reading.dialect->layout.lines && !around.wholes &&
        row->strays == row->out_of_range && !row->blanks && row->width > r->size &&
        vk_is_within(text.end - text.start, r->area, 2 * r->size) && vk_contains(text, "  ");
    return has_spaces_for_blanks ||
           (is_mostly_legal(r, row) && vk_is_within(row->width, r->area, r->size > 4 ? r->size : 1));
}

bool vk_offer_row(vk_recogniser *r, vk_row row, vk_company around) {
    if (report_if_whole(r, &row))
        return true;
    const vk_cell *cells = r->cells.items + row.first_cell;
    bool stored = r->cells.count == (size_t)row.first_cell + row.width, taken;
    row.chatty = around.chatty;
    row.hollow = around.hollow;
    if (vk_is_row_wide(r, row.width) && stored && !(row.wide && around.wholes)) {
        row.optional |= is_padding(&row, cells) || is_header(r, &row, cells);
        taken = around.takes_rows && passes_for_row(r, &row);
        note_dashes(r, &row, cells);
    } else if (row.empty || is_scrap(r, &row, around) || (stored && is_header(r, &row, cells))) {
        taken = false;
    } else if (row.chatty && !row.wide) {
        row.wide = taken = is_board_among_prose(r, &row, around);
    } else {
        /* Nothing but cells, or those of a larger side. */
        taken = row.wide || row.strays == row.out_of_range || row.width >= 12 ||
                (row.legible && vk_is_in_grid(r));
        row.wide |= vk_is_board_wide(r, row.width) || row.width > r->area;
    }
    if (taken)
        vk_add_row(r, row);
    else
        r->cells.count = row.first_cell;
    return taken;
}

/* ---- Spans ---- */

/* Takes off a label such as `3:`, `3)` or `3.`, or a number before a packed row or a board with commas. */
static vk_range without_label(const vk_recogniser *r, vk_range span) {
    const vk_token *tokens = r->tokens.items, *label = &tokens[span.first];
    vk_range rest = vk_trimmed_to_words(r, (vk_range){span.first + 1, span.end});
    if (rest.first == rest.end || label->length > LONGEST_COUNT)
        return span;
    const vk_token *next = &tokens[rest.first];
    const uint8_t *bytes = r->reading.text.bytes;
    bool has_colon =
        vk_is_among(label[1].mark, ":=") && !(rest.end - rest.first > 1 && next[1].mark == label[1].mark);
    bool has_stop = label->length > 1 && bytes[label->end - 1] == '.' &&
                    (label->length != next->length || (r->size > 9 && next->cell > 0)) &&
                    vk_is_all_digits(vk_part(r->reading.text, label->start, label->end - 1)) &&
                    !(next->cell >= 0 && next->length > 1 && bytes[next->end - 1] == '.');
    bool heads_packed_row = rest.end - rest.first == 1 && next->length == r->size && label->length < 4 &&
                            label->length < r->size && vk_is_all_digits(vk_text_of(r, label));
    bool heads_list = rest.end - rest.first + 1 == 2 * (size_t)r->area && r->size > 2 &&
                      label[1].mark != ',' && next[1].mark == ',';
    return has_colon || has_stop || heads_packed_row || heads_list ? rest : span;
}

/* A count or a size, such as `50` or `9 9`. */
static bool is_number_line(const vk_recogniser *r, vk_range span) {
    size_t words = 0;
    for (const vk_token *word = r->tokens.items + span.first; word < r->tokens.items + span.end; word++) {
        vk_text text = vk_text_of(r, word);
        text.end -= word->length > 1 && span.end - span.first == 1 && text.bytes[text.end - 1] == '.';
        if (!word->mark && (++words > MOST_NUMBERS_IN_TITLE || word->length > LONGEST_COUNT ||
                            !vk_is_all_digits(text) || (word->length > 3 && text.bytes[text.start] == '0')))
            return false;
    }
    return true;
}

static bool read_numbers_as_title(vk_recogniser *r, vk_row *row) {
    vk_layout layout = r->reading.dialect->layout;
    if (row->width + 1 >= r->size) {
        row->optional = vk_is_at_top(r) && !r->rows.count && row->width != r->size;
        row->optional |= vk_is_at_top(r) && layout.lines;
        return false;
    }
    bool has_spaces_for_blanks = r->size >= 6 && row->end - row->start + 1 >= r->size && row->packed &&
                                 row->width * 2 >= r->size && (row->words > 1 || !vk_is_at_top(r));
    if (has_spaces_for_blanks)
        return false;
    bool is_cut_short = !r->line.ended && r->reading.purpose == VK_FILE;
    r->tally.number_lines++;
    return !is_cut_short && (!layout.lines || layout.numbered || vk_is_at_top(r));
}

static bool follows_board(const vk_recogniser *r, const vk_token *word) {
    const vk_token *before = word - 1;
    while (before > r->tokens.items && before->mark)
        before--;
    return before->length == r->area;
}

/* Among boards on lines, a word of nothing but cells may be what is left of one. Beside a whole board it must
 * be longer, as ids and ratings stand there. */
static bool is_remnant(const vk_recogniser *r, const vk_token *word, vk_company around) {
    if (r->reading.purpose == VK_REPLY)
        return !word->mark && !word->prose && word->length > r->size + 2 &&
               vk_is_board_wide(r, word->length) && word->legal * 4 >= word->length * 3;
    if (r->reading.purpose != VK_FILE || !r->reading.dialect->layout.lines || word->mark || word->prose ||
        word->legal < word->length)
        return false;
    bool is_cut = !r->line.ended && word->end == r->reading.text.end;
    if (around.wholes == 1 && r->reading.dialect->layout.paired && word->length >= SHORTEST_SECOND_BOARD &&
        (word->length >= VK_SHORTEST_BOARD_WORD || (word > r->tokens.items && follows_board(r, word))))
        return true;
    if (word->length * 2 >= r->area)
        return is_cut || !around.wholes || word->length * 4 >= r->area * 3;
    return (is_cut || word->length * 3 >= r->area) && !around.wholes && !vk_is_at_top(r) &&
           word->length > LONGEST_COUNT;
}

/* Such as `R3:`. */
static bool follows_row_name(const vk_recogniser *r, size_t position) {
    const vk_token *tokens = r->tokens.items;
    while (position > 0 && vk_is_among(tokens[position - 1].mark, ":=\"/"))
        position--;
    const vk_token *name = &tokens[position - (position > 0)];
    const uint8_t *bytes = r->reading.text.bytes;
    return name->prose && (bytes[name->start] | 0x20) == 'r' && vk_is_digit(bytes[name->end - 1]);
}

bool vk_read_span(vk_recogniser *r, vk_range span, vk_company around) {
    span = vk_trimmed_to_words(r, span);
    if (span.first == span.end)
        return false;
    const vk_token *tokens = r->tokens.items;
    size_t damaged = 0, characters = 0, legal = 0, longest = span.first;
    for (size_t i = span.first; i < span.end; i++) {
        damaged += vk_is_damaged_board(r, &tokens[i]) || is_remnant(r, &tokens[i], around);
        characters += tokens[i].length;
        legal += tokens[i].legal;
        longest = tokens[i].length > tokens[longest].length ? i : longest;
    }
    /* Parts of a long row are no boards. */
    bool is_split_row = tokens[longest].length < characters && vk_is_row_wide(r, characters);
    if (is_split_row || (characters <= r->size + 2 && vk_is_in_grid(r)))
        damaged = 0;
    if (around.chatty && !damaged && characters + 1 < r->size)
        return false;
    /* A damaged board is described without the ids and ratings around it, unless they complete it. */
    if (damaged && (damaged == 1 ? !vk_is_within(characters, r->area, 1) ||
                                       vk_is_within(tokens[longest].length, r->area, 1)
                                 : characters > r->area + r->area / 2))
        span = (vk_range){longest, longest + 1};

    vk_range unlabelled = without_label(r, span);
    vk_row row = vk_cut_words(r, unlabelled);
    row.wide = damaged > 0 || (around.wholes && legal == r->area && characters == legal);
    row.labelled = unlabelled.first > span.first;
    row.legible = legal + 1 >= characters && characters + 1 >= r->size;
    bool continues_grid = row.legible && vk_is_in_grid(r);
    if (!around.chatty && !damaged && !continues_grid && is_number_line(r, span) &&
        read_numbers_as_title(r, &row)) {
        r->cells.count = row.first_cell;
        return false;
    }
    /* `Week 2024` is no row of a small board, and `seed: 2024` is one only next to plainer rows. */
    bool is_short_word = around.chatty && row.words == 1 && r->size < 7 && unlabelled.first == span.first &&
                         !follows_row_name(r, span.first);
    around.takes_rows &= !(is_short_word && span.first && !tokens[span.first - 1].mark);
    row.titled = span.first && tokens[span.first - 1].prose &&
                 vk_is_all_digits(vk_part(r->reading.text, row.start, row.end));
    row.doubtful = is_short_word && !row.wide;
    return vk_offer_row(r, row, around);
}
