/* The cells of a template: one byte each, or words and characters of any width. */
#include "read/templates/template.h"

#include <string.h>

/* Nothing and a stroke may also be rules, so a board that has one of them for its blanks keeps to it. Returns
 * that, as a space for nothing; or 0. */
static uint8_t faint_blank(const vk_template *t, const vk_board *board, bool with_empties) {
    const uint32_t *places = t->store.places.items + board->places;
    for (uint32_t i = 0; i < vk_area(board->dialect) && !with_empties && !board->dialect->layout.is_binary;
         i++) {
        const uint8_t *cell = t->model.bytes + board->at + places[i];
        if (vk_is_stroke(*cell) && !t->store.cells.items[board->cells + i] &&
            (*cell != '-' || cell[1] != '1' || places[1] == 1))
            return *cell;
    }
    return with_empties ? ' ' : 0;
}

static void fill_table(vk_template *t, vk_cell_table *table, const vk_board *board, bool with_empties,
                       bool has_suffix) {
    const vk_dialect *dialect = board->dialect;
    uint8_t faint = faint_blank(t, board, with_empties);
    for (uint32_t byte = 0; byte < 128; byte++) {
        int cell = dialect->layout.is_binary ? vk_cell_of_number(dialect, byte) : dialect->cells[byte];
        bool is_plain = vk_is_digit(byte) || vk_is_letter(byte) || vk_is_among(byte, ".?");
        /* A word in the other case may pass for a name. */
        bool is_cell = dialect->layout.is_binary ||
                       (dialect->is_usual[byte] && (faint && !cell ? byte == faint : is_plain));
        is_cell &= cell >= 0 && (!has_suffix || vk_is_digit(byte)); /* only a digit goes on as in `5.0` */
        table->values[byte] = is_cell && cell < VK_NO_CELL ? (uint8_t)cell : VK_NO_CELL;
    }
    t->needs_value |= faint != 0;
}

static bool is_mark(const vk_template *t, const vk_dialect *dialect, uint32_t at) {
    uint32_t character = at < t->model.end ? vk_next_plain(&t->model, &at) : ' ';
    return character < 128 && dialect->marks[character];
}

static uint32_t count_spaces(const vk_template *t, uint32_t at, int step) {
    uint32_t count = 0;
    for (; at < t->model.end && t->model.bytes[at] == ' '; at += (uint32_t)step)
        count++;
    return count;
}

/* ---- A byte for each cell ---- */

const vk_cell_table *vk_fix_cells(vk_template *t, vk_board *board) {
    const vk_dialect *dialect = board->dialect;
    uint32_t *places = t->store.places.items + board->places, area = vk_area(dialect), padding = VK_NOWHERE;
    const uint8_t *values = t->store.cells.items + board->cells, *bytes = t->model.bytes;
    bool is_text = !dialect->layout.is_binary, has_empties = false, has_suffix = false;
    for (uint32_t i = 0; is_text && i < area; i++) {
        uint32_t at = board->at + places[i];
        has_empties |= is_mark(t, dialect, at);
        has_suffix |= !is_mark(t, dialect, at) && !is_mark(t, dialect, at + 1) &&
                      (i + 1 == area || places[i + 1] != places[i] + 1);
        padding = values[i] ? count_spaces(t, at - 1, -1) : padding;
    }
    vk_cell_table *table = vk_arena_take_aligned(&t->memory, sizeof *table, VK_SLICE_BYTES);
    if (!table || (has_empties && (board->empties != VK_ANY_EMPTIES || padding == VK_NOWHERE || has_suffix)))
        return NULL;
    fill_table(t, table, board, has_empties, has_suffix);
    /* An empty field is a space where the others have their value. */
    if (has_empties)
        table->values[' '] = 0;
    for (uint32_t i = 0; i < area; i++) {
        uint32_t at = board->at + places[i] + (has_empties && !values[i] ? padding : 0);
        bool is_whole_number = !has_suffix || (at + 1 < t->model.end && bytes[at + 1] == '.');
        if (at >= t->model.end || bytes[at] >= 128 || table->values[bytes[at]] != values[i] ||
            !is_whole_number ||
            (has_empties &&
             (count_spaces(t, at - 1, -1) != padding || dialect->marks[bytes[at + 1] & 127] == '"')))
            return NULL;
    }
    for (uint32_t i = 0; has_empties && i < area; i++)
        places[i] += values[i] ? 0 : padding;
    return table;
}

/* ---- Cells of any width ---- */

static void note_empty_cell(vk_spelling *s, vk_text rest) {
    rest = vk_trimmed(rest);
    bool is_quoted = vk_starts_with(rest, "\"\"") || vk_starts_with(rest, "''");
    s->quote = is_quoted ? rest.bytes[rest.start] : s->quote;
    s->empties = is_quoted ? VK_QUOTED_EMPTIES : VK_ANY_EMPTIES;
}

vk_spelling *vk_spelling_of(vk_template *t, const vk_board *board) {
    const vk_dialect *dialect = board->dialect;
    const uint32_t *places = t->store.places.items + board->places;
    const uint8_t *bytes = t->model.bytes;
    bool is_plain =
        !dialect->layout.is_binary && dialect->marks[' '] && dialect->marks[','] && dialect->marks['"'];
    vk_spelling *s = is_plain ? vk_arena_take_aligned(&t->memory, sizeof *s, VK_SLICE_BYTES) : NULL;
    if (!s)
        return NULL;
    s->dialect = dialect;
    for (uint32_t byte = 0; byte < 128; byte++)
        s->ends_word.has[byte] = dialect->marks[byte] || byte == t->model.escapes;
    bool has_bare = false;
    for (uint32_t i = 0; i < vk_area(dialect); i++) {
        uint32_t at = board->at + places[i], next = at;
        if (is_mark(t, dialect, at)) {
            note_empty_cell(s, vk_part(t->model, at, t->model.end));
            continue;
        }
        vk_decode(&t->model, &next);
        s->is_packed |= i + 1 < vk_area(dialect) && board->at + places[i + 1] == next;
        while (next < t->model.end && !s->ends_word.has[bytes[next]])
            next++;
        bool is_quoted = at >= 2 && next < t->model.end && vk_is_among(bytes[next], "\"'") &&
                         bytes[at - 1] == bytes[next] && !vk_is_among(bytes[at - 2], "\"\\");
        s->quote = is_quoted ? bytes[next] : s->quote;
        has_bare |= !is_quoted;
    }
    s->quote = (has_bare || s->empties) && !s->is_packed ? s->quote : 0;
    fill_table(t, &s->table, board, s->empties == VK_ANY_EMPTIES, false);
    t->needs_value |= s->empties != VK_NO_EMPTIES;
    return s->empties <= board->empties ? s : NULL;
}

static int look_up(const vk_spelling *s, uint32_t character) {
    if (character >= 128)
        return vk_cell_of(s->dialect, character) > 0 || s->empties != VK_ANY_EMPTIES
                   ? vk_cell_of(s->dialect, character)
                   : -1;
    return s->table.values[character] == VK_NO_CELL ? -1 : s->table.values[character];
}

/* A number that ends in a point may be a row's label, and doubled blanks a rule or bold marks. */
static int read_word(const vk_spelling *s, vk_text word) {
    uint32_t next = word.start, first = vk_next_plain(&word, &next);
    if (next == word.end)
        return look_up(s, first);
    uint8_t last = word.bytes[word.end - 1];
    int cell = vk_cell_of_word(s->dialect, word);
    bool is_safe_blank = s->empties != VK_ANY_EMPTIES && (vk_is_digit(last) || vk_is_letter(last) ||
                                                          (look_up(s, first) == 0 && first != '*'));
    return last < 128 && (cell == 0 ? is_safe_blank && (last != '.' || first == '.') : last != '.') ? cell
                                                                                                    : -1;
}

int vk_read_spelt(vk_spelling *s, const uint8_t *bytes, uint32_t *at, uint32_t end) {
    if (s->is_packed)
        return *at < end ? look_up(s, vk_next_plain(&(vk_text){bytes, *at, end, VK_UNESCAPED}, at)) : -1;
    bool is_quoted = s->quote && *at < end && bytes[*at] == s->quote;
    uint32_t start = *at += is_quoted;
    *at += (uint32_t)vk_find_in_set(&s->ends_word, bytes + start, end - start);
    int cell = s->empties == (is_quoted ? VK_QUOTED_EMPTIES : VK_ANY_EMPTIES) ? 0 : -1;
    if (*at > start)
        cell = read_word(s, (vk_text){bytes, start, *at, VK_UNESCAPED});
    return !is_quoted || (*at < end && bytes[(*at)++] == s->quote) ? cell : -1;
}
