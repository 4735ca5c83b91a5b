/* Decides what each line is: boards, rows, a rule, a comment or other text. */
#include "read/recognise/parts.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_NUMBERS_IN_TITLE = 3, LONGEST_COUNT = 9, LONGEST_PREFACE = 1 << 16 };

/* What surrounds a span on its line. */
typedef struct company {
    bool chatty;      /* other text */
    bool takes_rows;  /* nothing says that its cells are no row */
    size_t odd_words; /* of prose, in its piece */
} company;

static bool is_whole_board(const vk_recogniser *r, const vk_token *word) {
    if (word->mark || word->length != r->area || word->legal != r->area)
        return false;
    uint32_t at = word->start;
    while (at < word->end && r->reading.text.bytes[at] == '-')
        at++;
    return at < word->end;
}

static bool is_at_top(const vk_recogniser *r) {
    return !r->reading.past_top && r->tally.line_boards + r->tally.grids + r->tally.malformed == 0;
}

static vk_range trimmed_to_words(const vk_recogniser *r, vk_range span) {
    while (span.first < span.end && r->tokens.items[span.first].mark)
        span.first++;
    while (span.first < span.end && r->tokens.items[span.end - 1].mark)
        span.end--;
    return span;
}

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
    return row->words > 1 && row->width - first >= r->size &&
           vk_counts_up(cells + first, vk_min(row->words, row->width - first), 1);
}

static void note_dashes(vk_recogniser *r, const vk_row *row, const vk_cell *cells) {
    for (size_t i = 1; row->blanks < row->width && i < row->width; i++)
        r->tally.dashes |= cells[i].character == '-';
}

/* Returns false if the cells are only other text. */
static bool offer_row(vk_recogniser *r, vk_row row, company around) {
    if (report_if_whole(r, &row))
        return true;
    const vk_cell *cells = r->cells.items + row.first_cell;
    bool stored = r->cells.count == (size_t)row.first_cell + row.width;
    bool mostly_legal = row.strays * 4 <= row.width + (row.width > r->size ? 2 : 0), taken;
    row.chatty = around.chatty;
    if (vk_is_row_wide(r, row.width) && stored) {
        row.optional |= is_padding(&row, cells) || is_header(r, &row, cells);
        taken =
            around.takes_rows && (row.chatty ? mostly_legal && row.width <= r->size + 1
                                             : mostly_legal || row.words >= r->size || row.width == r->size);
        note_dashes(r, &row, cells);
    } else if (row.empty || (stored && is_header(r, &row, cells))) {
        taken = false;
    } else if (row.chatty && !row.wide) {
        row.wide = taken = mostly_legal && vk_is_within(row.width, r->area, r->size > 4 ? r->size : 1);
    } else {
        /* Nothing but cells, or those of a larger side. */
        taken = row.wide || row.strays == row.out_of_range || row.width >= 12;
        row.wide |= vk_is_board_wide(r, row.width) || row.width > r->area;
    }
    if (taken)
        vk_add_row(r, row);
    else
        r->cells.count = row.first_cell;
    return taken;
}

/* ---- Spans ---- */

/* Takes off a label such as `3:`, `3)` or `3.`, or a number before a packed row. */
static vk_range without_label(const vk_recogniser *r, vk_range span) {
    const vk_token *tokens = r->tokens.items, *label = &tokens[span.first];
    vk_range rest = trimmed_to_words(r, (vk_range){span.first + 1, span.end});
    if (rest.first == rest.end || label->length > LONGEST_COUNT)
        return span;
    const vk_token *next = &tokens[rest.first];
    const uint8_t *bytes = r->reading.text.bytes;
    bool has_colon =
        vk_is_among(label[1].mark, ":=") && !(rest.end - rest.first > 1 && next[1].mark == label[1].mark);
    bool has_stop = label->length > 1 && bytes[label->end - 1] == '.' && label->length != next->length &&
                    vk_is_all_digits(vk_part(r->reading.text, label->start, label->end - 1)) &&
                    !(next->cell >= 0 && next->length > 1 && bytes[next->end - 1] == '.');
    bool heads_packed_row = rest.end - rest.first == 1 && next->length == r->size && label->length < 4 &&
                            label->length < r->size && vk_is_all_digits(vk_text_of(r, label));
    return has_colon || has_stop || heads_packed_row ? rest : span;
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
        row->optional = is_at_top(r) && !r->rows.count && row->width != r->size;
        row->optional |= is_at_top(r) && layout.lines;
        return false;
    }
    bool is_cut_short = !r->line.ended && r->reading.purpose == VK_FILE;
    r->tally.number_lines++;
    return !is_cut_short && (!layout.lines || layout.numbered || is_at_top(r));
}

static bool read_span(vk_recogniser *r, vk_range span, company around) {
    span = trimmed_to_words(r, span);
    if (span.first == span.end)
        return false;
    const vk_token *tokens = r->tokens.items;
    size_t damaged = 0, characters = 0, longest = span.first;
    for (size_t i = span.first; i < span.end; i++) {
        damaged += vk_is_damaged_board(r, &tokens[i]);
        characters += tokens[i].length;
        longest = tokens[i].length > tokens[longest].length ? i : longest;
    }
    if (around.chatty && !damaged && characters + 1 < r->size)
        return false;
    /* A damaged board is described without the ids and ratings around it, unless they complete it. */
    if (damaged && (damaged == 1 ? !vk_is_within(characters, r->area, 1) ||
                                       vk_is_within(tokens[longest].length, r->area, 1)
                                 : characters > r->area + r->area / 2))
        span = (vk_range){longest, longest + 1};

    vk_range unlabelled = without_label(r, span);
    vk_row row = vk_cut_words(r, unlabelled);
    row.wide = damaged > 0;
    if (!around.chatty && !damaged && is_number_line(r, span) && read_numbers_as_title(r, &row)) {
        r->cells.count = row.first_cell;
        return false;
    }
    /* `Week 2024` is no row of a small board, and `seed: 2024` is one only next to plainer rows. */
    bool is_short_word = around.chatty && row.words == 1 && r->size < 7 && unlabelled.first == span.first;
    around.takes_rows &= !(is_short_word && span.first && !tokens[span.first - 1].mark);
    row.doubtful = is_short_word && !row.wide;
    return offer_row(r, row, around);
}

/* ---- Pieces ---- */

/* One odd word among cells is a damaged cell, if they then make a row or a board. */
static bool is_one_span(const vk_recogniser *r, vk_range piece) {
    piece = trimmed_to_words(r, piece);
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

static bool read_piece(vk_recogniser *r, vk_range piece, bool bracketed, company around) {
    const vk_token *tokens = r->tokens.items;
    size_t wholes = 0;
    for (size_t i = piece.first; i < piece.end; i++) {
        around.odd_words += tokens[i].prose;
        wholes += is_whole_board(r, &tokens[i]);
    }
    vk_row row;
    if (!wholes && around.odd_words <= 1 && piece.first < piece.end &&
        vk_cut_fields(r, piece, bracketed, &row))
        return offer_row(r, row, around);
    if (!wholes && around.odd_words == 1 && is_one_span(r, piece))
        return read_span(r, piece, around);

    around.chatty |= around.odd_words || wholes;
    bool used = false;
    for (size_t first = piece.first, i = first; i <= piece.end; i++) {
        bool is_whole = i < piece.end && wholes && is_whole_board(r, &tokens[i]);
        if (i < piece.end && !is_whole && !tokens[i].prose)
            continue;
        used |= read_span(r, (vk_range){first, i}, around);
        if (is_whole)
            used |= offer_row(r, vk_cut_words(r, (vk_range){i, i + 1}), around);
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

static bool read_pieces(vk_recogniser *r) {
    const vk_token *tokens = r->tokens.items;
    size_t count = r->tokens.count;
    bool has_prose = false, has_whole = false, names_unit = false, used = false;
    for (size_t i = 0; i < count; i++) {
        has_whole |= is_whole_board(r, &tokens[i]);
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
        company around = {.chatty = !is_alone && !is_nested &&
                                    (has_prose || has_whole || !(opened || closed || is_parted)),
                          .takes_rows = is_nested || (!has_whole && !names_unit)};
        vk_range piece = {first, end}, words = trimmed_to_words(r, piece);
        if (words.first < words.end || is_alone || (opened && closed)) {
            r->last_bracket = 0;
            used |= read_piece(r, piece, opened && closed, around);
        }
        if (end < count)
            pass_bracket(r, tokens[end].mark);
    }
    return used;
}

/* ---- Lines ---- */

static void settle(vk_recogniser *r, uint32_t at) {
    r->settled = at;
    if (!r->reading.found)
        return;
    const vk_found *found = r->reading.found;
    r->settled_mark = vk_mark_of(found);
    while (r->settled_mark.skipped && found->skipped.items[r->settled_mark.skipped - 1] >= at)
        r->settled_mark.skipped--;
}

/* A grid's record takes in the title above it, so that stays unsettled until the grid has come. */
static void settle_what_is_done(vk_recogniser *r) {
    if (r->rows.count) {
        if (r->record_end > r->settled && r->rows.items[0].line_start >= r->record_end)
            settle(r, r->record_end);
    } else if (r->reading.dialect->layout.lines || r->line.end - r->record_end > LONGEST_PREFACE) {
        settle(r, r->line.end);
    } else if (r->record_end > r->settled) {
        settle(r, r->record_end);
    }
}

uint32_t vk_read_line(vk_recogniser *r, uint32_t at) {
    if (!vk_tokenize(r, at))
        return VK_NOWHERE;
    vk_range words = trimmed_to_words(r, (vk_range){0, r->tokens.count});
    if (r->line.comment) {
        /* It parts nothing. */
    } else if (vk_is_rule(r)) {
        vk_note_gap(r, VK_RULE_GAP);
    } else {
        vk_trim_punctuation(r);
        r->tally.lines += words.first < words.end;
        if (read_pieces(r)) {
            /* Its boards and rows are on their way. */
        } else if (words.first < words.end) {
            vk_end_run(r);
            vk_report_skipped(r, at);
        } else if (vk_piece_end(r, 0) == r->tokens.count) {
            vk_note_gap(r, r->tokens.count && r->tokens.items[0].mark == '|' ? VK_RULE_GAP : VK_BLANK_GAP);
        }
    }
    if (r->reading.unfinished)
        settle_what_is_done(r);
    return r->line.end;
}

void vk_begin_reading(vk_recogniser *r, const vk_reading *reading) {
    r->reading = *reading;
    r->tally = (vk_tally){0};
    r->size = reading->dialect->layout.size;
    r->area = vk_area(reading->dialect);
    r->rows.count = r->cells.count = 0;
    r->gap = VK_NO_GAP;
    r->last_bracket = 0;
    r->record_end = reading->text.start;
    settle(r, reading->text.start);
}

bool vk_is_idle(const vk_recogniser *r) {
    return r->rows.count == 0;
}

void vk_note_lines_read(vk_recogniser *r, uint32_t end) {
    r->reading.past_top = true;
    r->record_end = end;
    settle(r, end);
}

uint32_t vk_end_reading(vk_recogniser *r) {
    if (!r->reading.unfinished || !r->reading.found) {
        vk_end_run(r);
        return r->reading.text.end;
    }
    vk_undo_to(r->reading.found, r->settled_mark);
    return r->settled;
}

uint32_t vk_recognise(vk_recogniser *r, const vk_reading *reading) {
    vk_begin_reading(r, reading);
    for (uint32_t at = reading->text.start; at < reading->text.end;)
        at = vk_read_line(r, at);
    return vk_end_reading(r);
}

const vk_tally *vk_last_tally(const vk_recogniser *r) {
    return &r->tally;
}

vk_recogniser *vk_recogniser_new(void) {
    return vk_allocate(sizeof(vk_recogniser));
}

void vk_recogniser_serve(vk_recogniser *r, vk_dialects *dialects) {
    r->dialects = dialects;
}

vk_dialects *vk_dialects_of(const vk_recogniser *r) {
    return r->dialects;
}

void vk_recogniser_free(vk_recogniser *r) {
    while (r) {
        vk_recogniser *inner = r->inner;
        free(r->tokens.items);
        free(r->cells.items);
        free(r->rows.items);
        free(r);
        r = inner;
    }
}
