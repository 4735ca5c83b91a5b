/* Makes rows of the pieces that may hold cells, and splits them. */
#include "read/find/rows.h"

#include <string.h>

enum {
    MOST_CELLS = 2 * VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE,
    LONGEST_LEAD = 72,
    SHORTEST_ID = 8,
    WORDS_IN_LEAD = 8
};

/* Some of the lexer's tokens. */
typedef struct span {
    const vk_cell *first, *end;
    uint32_t weight, words;
} span;

bool vk_append_cells(vk_cells *to, const vk_cell *cells, size_t count) {
    if (!VK_RESERVE(to, count))
        return false;
    for (size_t i = 0; i < count; i++)
        to->items[to->count + i] = cells[i];
    to->count += count;
    return true;
}

bool vk_counts_up(const vk_cell *cells, size_t count, size_t step) {
    uint32_t from = cells->symbol;
    bool has_letters = (from | 0x20) == 'a';
    for (uint32_t i = 0; i < count; i++)
        if (cells[i * step].symbol != (has_letters ? from + i : vk_symbol_of_number(i + (from != '0'))) &&
            cells[i * step].symbol != VK_NUMBER_SYMBOL + 1 + i + (from != '0'))
            return false;
    return count >= 3;
}

/* ---- Leads ---- */

static uint32_t mix(uint32_t hash, uint8_t byte) {
    return (hash ^ byte) * 16777619U | 1U << 31;
}

uint32_t vk_lead_at(const vk_finder *f, uint32_t line_start, uint32_t at) {
    const uint8_t *bytes = f->reading.text.bytes;
    uint32_t hash = 1, start = (uint32_t)vk_max(line_start, at - vk_min(at, LONGEST_LEAD));
    for (uint32_t end = at; end > start; end = at) {
        uint32_t word = hash, letters = 0, hex = 0;
        for (; at > start && (vk_is_letter(bytes[at - 1]) || vk_is_digit(bytes[at - 1])); at--) {
            letters += vk_is_letter(bytes[at - 1]);
            hex += vk_is_digit(bytes[at - 1]) || (bytes[at - 1] | 0x20U) - 'a' < 6;
            word = vk_is_letter(bytes[at - 1]) ? mix(word, bytes[at - 1]) : word;
        }
        bool is_id = hex == end - at && hex >= SHORTEST_ID;
        if (letters || is_id)
            return is_id ? (hex < VK_FEWEST_IN_RUN || vk_is_id(vk_between(f, at, end))) * mix(hash, '#')
                         : word;
        at -= at == end;
        hash = vk_is_space(bytes[at]) ? hash : mix(hash, hex ? '0' : bytes[at]);
    }
    return 0;
}

static bool follows_lead(const vk_finder *f, uint32_t line_start, uint32_t at) {
    uint32_t hash = f->habits.leads[0] ? vk_lead_at(f, line_start, at) : 0;
    for (size_t i = 0; hash && i < VK_MOST_LEADS; i++)
        if (f->habits.leads[i] == hash)
            return true;
    return false;
}

/* ---- Splits ---- */

static vk_range since(const vk_finder *f, size_t first) {
    return (vk_range){(uint32_t)first, (uint32_t)(f->cells.count - first)};
}

static void split_in_words(vk_finder *f, vk_row *row, span words) {
    const vk_dialect *dialect = f->reading.dialect;
    size_t first = f->cells.count;
    for (const vk_cell *token = words.first; token < words.end; token++)
        if (token->length)
            VK_APPEND(&f->cells, *token);
    row->by[VK_BY_WORDS] = row->by[VK_BY_CHARACTERS] = since(f, first);
    if (!VK_RESERVE(&f->cells, vk_min(words.weight, MOST_CELLS)))
        return;
    vk_cell *cell = f->cells.items + f->cells.count, *last = cell + vk_min(words.weight, MOST_CELLS);
    bool has_values = false, has_strokes = false;
    for (const vk_cell *word = words.first; word < words.end; word++) {
        vk_text text = vk_between(f, word->at, word->end);
        for (uint32_t at = word->at, left = word->length; left-- && cell < last; cell++) {
            *cell = (vk_cell){at, 0, 0, 1, (uint16_t)(word->column - left), at == word->at ? word->gap : 0};
            uint32_t c = cell->symbol = vk_next_plain(&text, &at);
            cell->end = at;
            bool is_stroke = vk_is_stroke(c) || c == '~' || (c >= 0x2010 && c <= 0x2015);
            has_strokes |= is_stroke;
            has_values |= !is_stroke && (c != '.' || !has_strokes);
            row->has_marked_blanks |=
                c == '0' ? word->length == 1 || word->symbol == VK_CELLS_SYMBOL : vk_cell_of(dialect, c) == 0;
        }
    }
    row->is_rule = !has_values && (words.words > 1 || words.weight != vk_area(dialect) ||
                                   f->reading.text.bytes[row->start] == '-');
    if (words.weight > words.words) {
        first = f->cells.count;
        f->cells.count = (size_t)(cell - f->cells.items);
        row->by[VK_BY_CHARACTERS] = since(f, first);
    }
}

/* The tokens between two delimiters: nothing, or one word, either of which may be in quotes. */
static vk_cell cell_of_field(const vk_cell *first, const vk_cell *end, uint32_t at, bool must_be_quoted) {
    while (first < end && !first->length && first->symbol == '\t')
        first++;
    while (first < end && !end[-1].length && end[-1].symbol == '\t')
        end--;
    bool is_quoted = end - first >= 2 && !first->length && first->symbol == '"' && !end[-1].length &&
                     end[-1].symbol == '"';
    if (end - first == 2 * is_quoted)
        return (vk_cell){at, at, must_be_quoted && !is_quoted ? VK_LOST_SYMBOL : VK_EMPTY_SYMBOL, .gap = ','};
    if (end - first == 1 + 2 * is_quoted && first[is_quoted].length)
        return first[is_quoted];
    vk_cell cell = {first->at, end[-1].end, VK_CELLS_SYMBOL, 1, .gap = ','};
    for (; first < end; first++)
        cell.symbol = first->symbol == VK_PROSE_SYMBOL ? VK_PROSE_SYMBOL : cell.symbol;
    return cell;
}

static uint32_t commonest_delimiter(const vk_finder *f, span all) {
    static const char delimiters[] = ",;\t|&";
    size_t counts[sizeof delimiters] = {0}, best = 0;
    for (const vk_cell *token = all.first; token < all.end; token++)
        if (!token->length && vk_is_among(token->symbol, delimiters))
            counts[strchr(delimiters, (int)token->symbol) - delimiters]++;
    for (size_t i = 1; delimiters[i]; i++)
        best = counts[i] > counts[best] && (delimiters[i] != '\t' || counts[best] < 3) ? i : best;
    return counts[best] + 1 >= f->lexer.least_side ? (uint8_t)delimiters[best] : 0;
}

/* Bars enclose their fields, and a list may end in a comma. */
static void split_in_fields(vk_finder *f, vk_row *row, const vk_piece *piece, span all, uint32_t delimiter) {
    size_t first = f->cells.count, singles = 0, empties = 0, others = 0;
    bool is_list = piece->kind == VK_FLAT_LIST;
    const vk_cell *field = all.first;
    for (const vk_cell *token = all.first; token <= all.end; token++) {
        if (token < all.end && (token->length || token->symbol != delimiter))
            continue;
        bool is_outside =
            token == all.end ? delimiter == '|' || is_list : token == all.first && delimiter == '|';
        vk_cell cell = cell_of_field(field, token, field > all.first ? field[-1].end : piece->start, is_list);
        if (!is_outside || field < token)
            VK_APPEND(&f->cells, cell);
        row->has_gaps |=
            empties && singles && !vk_is_unwritten(cell.symbol) && cell.symbol != VK_PROSE_SYMBOL;
        empties = vk_is_unwritten(cell.symbol)
                      ? empties + (singles && (delimiter != '|' || (token < all.end && token->at > cell.at)))
                      : 0;
        others += cell.symbol == VK_CELLS_SYMBOL;
        singles += vk_is_one_cell(cell.symbol) && !vk_is_unwritten(cell.symbol);
        field = token + 1;
    }
    row->by[VK_BY_FIELDS] = since(f, first);
    row->has_gaps &= (delimiter != '|' || others < 2) && (delimiter != '\t' || !row->has_marked_blanks);
}

static void note_bars(vk_finder *f, vk_row *row, span all) {
    bool has_marks = false;
    row->is_drawn = !row->has_marked_blanks && row->kind != VK_FLAT_LIST;
    size_t first = f->cells.count;
    for (const vk_cell *token = all.first; token < all.end; token++)
        if (!token->length && token->symbol == '|') {
            VK_APPEND(&f->cells, *token);
            row->is_drawn &= !has_marks || f->cells.count == first + 1;
        } else {
            has_marks |= !token->length || token->symbol == VK_PROSE_SYMBOL;
        }
    row->by[VK_BY_COLUMNS] = since(f, first);
    row->has_bars = f->cells.count > first;
    row->is_drawn &= f->cells.count > first + 1 || !has_marks;
}

/* ---- Rows ---- */

vk_row *vk_add_bare_row(vk_finder *f, const vk_piece *piece, uint32_t line_start) {
    VK_APPEND(&f->rows, (vk_row){piece->start, piece->end, line_start, f->lexer.place, .width = piece->width,
                                 .kind = piece->kind, .is_rule = true, .is_drawn = true});
    return vk_memory_is_short() ? NULL : &f->rows.items[f->rows.count - 1];
}

/* Labels, unless they stand under a row like them. */
static bool is_heading(const vk_finder *f, const vk_row *row) {
    const vk_row *above = row > f->rows.items ? row - 1 : NULL;
    if (row->kind == VK_FLAT_LIST || row->kind == VK_STRING ||
        (above && !above->is_rule && above->by[VK_BY_WORDS].count == row->by[VK_BY_WORDS].count))
        return false;
    return vk_counts_up(vk_cells_of(f, row, VK_BY_WORDS), row->by[VK_BY_WORDS].count, 1) ||
           vk_counts_up(vk_cells_of(f, row, VK_BY_CHARACTERS), row->by[VK_BY_CHARACTERS].count, 1);
}

/* `all` has the tokens of its fields and its frame, or none. */
static vk_row *add_row(vk_finder *f, const vk_piece *piece, uint32_t line_start, span words, span all) {
    vk_row *row = vk_add_bare_row(f, piece, line_start);
    if (row && words.words) {
        row->start = words.first->at;
        row->end = words.end[-1].end;
        split_in_words(f, row, words);
    }
    if (!row || vk_memory_is_short())
        return NULL;
    row->weight = row->is_rule ? 0 : words.weight;
    row->ends_in_space = piece->end > piece->start && f->reading.text.bytes[piece->end - 1] == ' ';
    uint32_t delimiter = commonest_delimiter(f, all);
    if (delimiter)
        split_in_fields(f, row, piece, all, delimiter);
    note_bars(f, row, all);
    /* Bars or brackets around nothing are a row of blanks. */
    row->is_rule &=
        row->kind != VK_FLAT_LIST && (words.words || !row->is_drawn || row->by[VK_BY_COLUMNS].count < 2);
    if ((row->has_bars || row->kind == VK_FLAT_LIST) && !row->is_rule)
        row->weight = (uint32_t)vk_max(row->weight, vk_max(row->by[VK_BY_FIELDS].count, f->lexer.least_side));
    row->is_heading = words.words && is_heading(f, row);
    row->weight = row->is_heading ? 0 : row->weight;
    f->is_in_sheet |= delimiter && !words.words && row->is_rule && !row->has_bars;
    /* An id that leads up to boards may look like cells, and so be the row's first word. */
    row->is_expected = (words.words && follows_lead(f, line_start, row->start)) ||
                       (words.words == 2 && follows_lead(f, line_start, words.end[-1].at));
    return row;
}

/* `Row 1:`, `12:` or `A =` */
static bool is_label(const vk_finder *f, const vk_cell *word, const vk_cell *end) {
    const vk_cell *next = word + 1;
    if (next == end || next->length || word->length >= VK_FEWEST_IN_RUN)
        return false;
    return next->symbol == ':' ? next->at == word->end && (next + 1 == end || next[1].at > next->end)
                               : next->symbol == '=' && vk_is_letter(f->reading.text.bytes[word->at]) &&
                                     f->reading.text.bytes[next->at] == '=';
}

/* The next words that may be cells, with no prose or label between them. Moves `rest` past them. */
static span next_cells(const vk_finder *f, span *rest, bool *has_prose) {
    span cells = {0};
    for (; rest->first < rest->end; rest->first++) {
        const vk_cell *word = rest->first;
        if (!word->length)
            continue;
        if (word->symbol != VK_PROSE_SYMBOL && !is_label(f, word, rest->end)) {
            cells = (span){cells.words ? cells.first : word, word + 1, cells.weight + word->length,
                           cells.words + 1};
            continue;
        }
        *has_prose |= word->symbol == VK_PROSE_SYMBOL || vk_is_letter(f->reading.text.bytes[word->at]);
        if (cells.words)
            break;
    }
    return cells;
}

/* The fields of `Row 1: 5,3,,` start after its label. */
static span after_label(const vk_finder *f, span all, const vk_cell *first_cell) {
    for (const vk_cell *token = all.first; token < first_cell; token++)
        if (token->length && is_label(f, token, all.end))
            all.first = token + 2;
    return all;
}

static bool is_mark(const vk_cell *token, const span *all, const char *marks) {
    return token >= all->first && token < all->end && !token->length && vk_is_among(token->symbol, marks);
}

/* As in `,,5,,,Fill in the rest`, and unlike the number of `Puzzle 1,,,`. */
static bool fills_fields(const span *cells, const span *all) {
    return is_mark(cells->first - 1, all, ",;\t|") && is_mark(cells->end, all, ",;\t|");
}

/* What follows a lead to the end of the piece, as in `Puzzle 2: ERROR`, `puzzle-2 5` or `puzzle: ""`. */
static bool add_expected(vk_finder *f, const vk_piece *piece, uint32_t line_start, span all) {
    size_t words = 0;
    for (const vk_cell *token = all.first + 1; token < all.end && words < WORDS_IN_LEAD; token++) {
        bool is_string = is_mark(token - 1, &all, "\"") && token[-1].end == token->at &&
                         !is_mark(token - 2, &all, "\"") && (token - 1 == all.first || !token[-2].length);
        words += token->length > 0;
        if (!(token->length || (is_string && is_mark(token, &all, "\""))) ||
            !follows_lead(f, line_start, token->at))
            continue;
        span rest = {token, is_string ? token : all.end, 0, 0};
        while (rest.end < all.end && !is_mark(rest.end, &all, "\""))
            rest.end++;
        bool has_prose = false;
        uint32_t end = rest.end > token ? rest.end[-1].end : token->at;
        span cells = next_cells(f, &rest, &has_prose);
        if (!is_string && (piece->is_beside_literal || (has_prose && !is_mark(token - 1, &all, ":"))))
            continue;
        vk_row *row = add_row(f, piece, line_start, has_prose ? (span){0} : cells, (span){0});
        if (row)
            *row = (vk_row){token->at,
                            end,
                            line_start,
                            row->after,
                            {row->by[0], row->by[1]},
                            vk_max(1, row->weight) & 0xFFFF,
                            .kind = is_string ? VK_STRING : VK_PLAIN,
                            .is_expected = true};
        return true;
    }
    return false;
}

/* Beside a literal stand labels and notes, such as `rows[2] = ` and `7.1`. A word of cells among them counts
 * only in the place of another board. */
static void add_notes(vk_finder *f, const vk_piece *piece, uint32_t line_start, span all) {
    for (const vk_cell *word = all.first; word < all.end; word++) {
        bool is_item = is_mark(word - 1, &all, "\"") && is_mark(word + 1, &all, "\"") && word->length == 3 &&
                       !vk_is_all_digits(vk_between(f, word->at, word->end));
        if (!word->length || word->symbol == VK_PROSE_SYMBOL || !(is_item || f->habits.has_pairs))
            continue;
        vk_row *row = add_row(f, piece, line_start, (span){word, word + 1, word->length, 1}, (span){0});
        if (row) {
            row->is_note = !is_item;
            row->kind = is_item ? VK_STRING : row->kind;
        }
    }
}

/* `Puzzle 123456789` and `seed: 2024` have one number, unlike `Row 1: 530070000`. */
static bool is_title(const vk_finder *f, span cells, span all, bool has_prose) {
    if (!has_prose || cells.words != 1 || cells.weight >= VK_FEWEST_IN_RUN || f->reading.purpose != VK_FILE ||
        fills_fields(&cells, &all) || !vk_is_all_digits(vk_between(f, cells.first->at, cells.first->end)))
        return false;
    size_t numbers = 0;
    for (const vk_cell *word = all.first; word < all.end; word++)
        numbers += word->length && vk_is_digit(f->reading.text.bytes[word->end - 1]);
    return numbers == 1;
}

/* A few cells are a row only on a line of their own or in a sheet. So is a frame, a list or a string with
 * none. */
static bool is_light_row(const vk_finder *f, const vk_piece *piece, span cells, span all, bool has_prose) {
    if (has_prose || cells.words)
        return cells.words && (!has_prose || fills_fields(&cells, &all));
    if (piece->kind == VK_STRING)
        return piece->width >= f->lexer.least_side;
    return piece->kind == VK_FLAT_LIST || (f->lexer.tokens.count && !piece->is_beside_literal);
}

bool vk_add_rows(vk_finder *f, const vk_piece *piece, uint32_t line_start) {
    span all = {f->lexer.tokens.items, f->lexer.tokens.items + f->lexer.tokens.count, 0, 0}, rest = all;
    span first = {0}, cells;
    bool has_prose = false, is_beside = piece->kind == VK_PLAIN && piece->is_beside_literal;
    size_t heavy = 0, rows = f->rows.count;
    while ((cells = next_cells(f, &rest, &has_prose)).words) {
        bool is_heavy = cells.weight >= f->lexer.least_side;
        if (!first.words || (is_heavy && !heavy && !fills_fields(&first, &all)))
            first = cells;
        heavy += is_heavy;
    }
    if (is_title(f, first, all, has_prose))
        heavy = first.words = 0;
    if (is_beside && !(heavy && vk_find_run(f->reading.dialect, vk_between(f, piece->start, piece->end),
                                            VK_FEWEST_IN_RUN, NULL))) {
        add_notes(f, piece, line_start, all);
    } else if (heavy > 1 && !fills_fields(&first, &all)) {
        for (rest = all; (cells = next_cells(f, &rest, &has_prose)).words;)
            if (cells.weight >= f->lexer.least_side)
                add_row(f, piece, line_start, cells, (span){0});
    } else if (heavy || is_light_row(f, piece, first, all, has_prose)) {
        add_row(f, piece, line_start, first, after_label(f, all, first.first));
    }
    if (f->rows.count == rows && f->habits.leads[0] && f->lexer.tokens.count)
        add_expected(f, piece, line_start, all);
    f->is_in_sheet |= has_prose && is_mark(all.end - 1, &all, ",;\t") && is_mark(all.end - 3, &all, ",;\t") &&
                      is_mark(all.end - 2, &all, ",;\t");
    return has_prose;
}
