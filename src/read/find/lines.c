/* Reads a line, and notes what only the whole of it shows. */
#include "read/find/rows.h"

enum { MOST_ROWS = 1024, MOST_CELLS = 1 << 19 };

typedef struct line {
    uint32_t start;
    size_t first_row, words, names, characters, pieces_with_words;
    bool has_prose, has_literal, has_comment, is_check;
} line;

/* `"easy",`, `"",` or `null,` */
static bool is_item(vk_text text) {
    text = vk_trimmed(text);
    text.end -= text.end > text.start && text.bytes[text.end - 1] == ',';
    uint8_t quote = text.end - text.start >= 2 ? text.bytes[text.start] : 0;
    if (!vk_is_among(quote, "\"'"))
        return vk_symbol_of_word(text) == VK_NULL_SYMBOL;
    uint32_t at = text.start + 1;
    while (at < text.end && (vk_is_letter(text.bytes[at]) || vk_is_among(text.bytes[at], " /?")) &&
           at - text.start < VK_FEWEST_IN_RUN)
        at++;
    return at + 1 == text.end && text.bytes[at] == quote;
}

static void take_piece(vk_finder *f, const vk_piece *piece, line *l) {
    const vk_cells *tokens = &f->lexer.tokens;
    size_t words = 0;
    for (const vk_cell *token = tokens->items; token < tokens->items + tokens->count; token++) {
        words += token->length > 0;
        if (token->symbol == VK_PROSE_SYMBOL ||
            (token->length > 1 && vk_is_letter(f->reading.text.bytes[token->at])))
            l->is_check |= !l->names++ && f->lexer.is_answer &&
                           vk_names_other_unit(f->reading.text.bytes + token->at, token->end - token->at);
        l->characters += vk_is_stroke(f->reading.text.bytes[token->at]) && token->symbol == VK_CELLS_SYMBOL &&
                                 token->length > 2 &&
                                 f->reading.text.bytes[token->at + 1] == f->reading.text.bytes[token->end - 1]
                             ? 0
                             : token->length;
    }
    l->words += words;
    l->pieces_with_words += words > 0;
    l->has_literal |= piece->is_beside_literal;
    l->has_comment |= piece->has_comment;
    l->has_prose |= l->is_check || vk_add_rows(f, piece, l->start);
    if (piece->list_start != VK_NOWHERE)
        vk_settle_list(f, piece->list_start);
    l->first_row = vk_min(l->first_row, f->rows.count);
}

/* Returns whether the line is text that ends a passage. */
static bool end_line(vk_finder *f, const vk_piece *last, const line *l, size_t boards_before) {
    size_t rows = f->rows.count - l->first_row;
    bool has_item = (f->habits.lists_boards || f->survey) && is_item(vk_between(f, l->start, last->end));
    bool stands_in =
        f->habits.text_keeps_turn && l->words && !rows && f->reading.past_top && f->boards == boards_before;
    if ((has_item && f->habits.lists_boards) || stands_in) {
        f->rows.count = l->first_row;
        vk_row *row = vk_add_bare_row(f, last, l->start);
        if (row)
            *row = (vk_row){vk_trimmed(vk_between(f, l->start, last->end)).start,
                            last->end,
                            l->start,
                            row->after,
                            .weight = 1,
                            .is_item = !stands_in,
                            .is_expected = stands_in};
        rows = 1;
    }
    for (size_t i = l->first_row; i < f->rows.count; i++) {
        f->rows.items[i].is_alone = rows == 1 && (has_item || (!l->has_prose && l->pieces_with_words <= 1));
        f->rows.items[i].after = i + 1 == f->rows.count ? f->lexer.place : f->rows.items[i].after;
    }
    if (!rows && !l->words && !l->has_literal && !l->has_comment && f->rows.count &&
        vk_rules_before(f, f->rows.count) < 3)
        vk_add_bare_row(f, last, l->start);
    bool is_rule = rows == 1 && f->rows.items[l->first_row].is_rule;
    f->tally.lines += l->words && !is_rule;
    f->tally.has_prose |= l->has_prose;
    if (l->words && !is_rule && f->reading.section && f->reading.purpose == VK_FILE &&
        f->boards == boards_before)
        VK_APPEND(&f->reading.section->skipped, l->start);
    if (f->survey)
        vk_survey_line(f, l->characters, has_item, false);
    return l->has_prose && !rows && !l->has_literal;
}

/* In a host that has shown no board, the lines before the next run of cells need no lexer. Those just above
 * it may open a list. */
static bool skip_prose(vk_finder *f) {
    vk_text text = vk_part(f->reading.text, f->lexer.place.at, f->reading.text.end);
    if (f->reading.purpose != VK_FILE || f->habits.is_bank || f->habits.has_boards || f->rows.count ||
        text.start < f->run_end || text.start != f->lexer.place.line_start)
        return false;
    f->lexer.seen_end = (uint32_t)vk_max(f->lexer.seen_end, text.start + VK_LONGEST_BARE_SECTION);
    text.end = (uint32_t)vk_min(text.end, f->lexer.seen_end);
    if (!f->run_end)
        vk_sort_bytes(f->reading.dialect, &f->byte_kinds);
    vk_text run =
        f->habits.is_all_prose ? vk_part(text, text.end, text.end) : vk_skip_prose(&f->byte_kinds, text);
    f->run_end = run.end;
    for (size_t i = 0; i < 2 && run.start > text.start + 1; i++)
        run.start =
            vk_open_line(vk_part(text, text.start, run.start - 1 - (text.bytes[run.start - 2] == '\r')));
    uint32_t at = text.start;
    for (uint32_t next; at < text.end && (next = vk_next_line(f->reading.text, at)) <= run.start; at = next) {
        while (at < next && vk_is_space(text.bytes[at]))
            at++;
        if (f->reading.section && at < next && text.bytes[at] != '#')
            VK_APPEND(&f->reading.section->skipped, at);
    }
    f->lexer.place = (vk_lexer_place){at, .line_start = at};
    f->lexer.depth = 0;
    f->tally.has_prose |= at > text.start;
    return at > text.start;
}

bool vk_take_line(vk_finder *f) {
    line l = {f->lexer.place.line_start, f->rows.count, .words = 0};
    size_t boards_before = f->boards;
    vk_piece piece;
    if (skip_prose(f))
        return false;
    do {
        piece = vk_next_piece(&f->lexer);
        take_piece(f, &piece, &l);
        if (f->rows.count >= MOST_ROWS || f->cells.count >= MOST_CELLS) {
            f->lexer.seen_end = (uint32_t)vk_max(f->lexer.seen_end, f->lexer.place.at);
            vk_settle_most(f);
            l = (line){f->lexer.place.line_start, .has_literal = true};
            piece.ends_line = f->lexer.place.at == f->lexer.place.line_start;
            if (piece.ends_line)
                return false;
        }
    } while (!piece.ends_line && !vk_memory_is_short());
    boards_before = f->record_end > l.start ? boards_before : f->boards;
    bool ends_passage = end_line(f, &piece, &l, boards_before);
    if (ends_passage)
        vk_settle(f);
    vk_settle_line(f, l.first_row);
    if (!ends_passage && f->rows.count && f->reading.purpose == VK_FILE) {
        vk_settle_grid(f);
        if (f->survey && !f->rows.count)
            vk_survey_line(f, 0, false, true);
    }
    return ends_passage;
}
