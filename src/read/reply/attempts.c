/* What is left of a final answer may be a single cell. Only its place tells it from a number in a sentence.
 */
#include "read/find/words.h"
#include "read/reply/reply.h"

#include <string.h>

enum { LONGEST_WORD = 16, LONGEST_TAG = 40, ROW_START = 3 };

typedef enum word_kind { OTHER_WORD, ROW_NAME, UNIT_NAME, BOARD_NAME, ANSWER_NAME } word_kind;

/* Cells with nothing but markup between them. */
typedef struct run {
    uint32_t start;
    size_t cells, repeats; /* those among the first row's that are no new value */
    uint64_t values;
    bool starts_row, counts_up;
    bool is_announced; /* by a word such as `answer` */
    bool is_set_off;   /* it starts its line, or follows a row's name */
    bool is_in_markup; /* which has not been closed */
    bool has_full_stop;
} run;

typedef struct scanner {
    const vk_dialect *dialect;
    vk_text rest;
    run run;
    word_kind last_word;
    size_t words_on_line, units_on_line;
    bool is_check;              /* the line names a column or a box */
    bool has_colon, has_opener; /* since the last word */
    uint32_t found;
    uint32_t pending; /* an attempt, unless the text goes on */
    size_t words_since_pending;
    bool follows_cell; /* on this line, with no word since */
} scanner;

/* ---- Runs ---- */

static void add_cell(scanner *s, uint32_t at, int value) {
    run *r = &s->run;
    if (!r->cells && value <= 0)
        return;
    if (!r->cells)
        *r = (run){at, .counts_up = true,
                   .is_announced = s->last_word >= BOARD_NAME && (s->has_colon || !s->words_on_line),
                   .is_set_off = s->words_on_line <= (s->last_word == ROW_NAME),
                   .is_in_markup = s->has_opener};
    uint64_t bit = value > 0 ? UINT64_C(1) << value % 64 : 0;
    bool is_in_first_row = r->cells++ < s->dialect->layout.size;
    r->repeats += is_in_first_row && !(bit & ~r->values);
    r->values |= bit;
    r->starts_row |= r->cells == ROW_START && !r->repeats;
    r->counts_up &= value == (int)r->cells;
    r->has_full_stop = false;
}

static void end_run(scanner *s) {
    const run *r = &s->run;
    size_t side = s->dialect->layout.size;
    if (r->cells && !s->is_check && s->last_word != UNIT_NAME) {
        /* A row under "check the solution:" is no new answer. */
        bool is_final = r->is_announced && (s->last_word == ANSWER_NAME || !r->is_set_off);
        bool lists_values = r->counts_up && r->cells == side;
        if ((is_final && r->starts_row) || (r->cells > side + 2 && r->repeats <= 1 && r->starts_row))
            s->found = r->start;
        if (r->is_announced || r->is_set_off || r->is_in_markup ||
            (r->starts_row && !r->has_full_stop && !lists_values)) {
            s->pending = r->start;
            s->words_since_pending = 0;
        }
    }
    s->run.cells = 0;
}

/* ---- Words ---- */

static word_kind kind_of(vk_text word) {
    char name[LONGEST_WORD + 1] = "";
    const uint8_t *bytes = word.bytes + word.start;
    size_t length = word.end - word.start;
    if (vk_names_other_unit(bytes, length))
        return UNIT_NAME;
    while (length > 1 && vk_is_digit(bytes[length - 1]))
        length--;
    if (length <= LONGEST_WORD)
        memcpy(name, bytes, length);
    if (vk_ends_in_word(name, "row r ", true))
        return (name[length - 1] | 0x20) == 's' ? BOARD_NAME : ROW_NAME;
    if (length && (name[length - 1] | 0x20) == 's')
        return OTHER_WORD;
    return vk_ends_in_word(name, "answer final submit ", true)          ? ANSWER_NAME
           : vk_ends_in_word(name, "solution grid board result ", true) ? BOARD_NAME
                                                                        : OTHER_WORD;
}

/* An answer that is cut may end in one word on a line of its own: the next row's label. */
static void take_prose(scanner *s, vk_text word) {
    end_run(s);
    if (s->follows_cell || s->words_since_pending++)
        s->pending = VK_NOWHERE;
    s->has_opener = s->follows_cell = false;
    s->has_colon = vk_equals(word, "is");
    s->last_word = s->has_colon ? s->last_word : kind_of(word);
    s->units_on_line += s->last_word == UNIT_NAME;
    s->is_check |= !s->words_on_line++ && s->last_word == UNIT_NAME;
}

/* A range such as `1-9` and a decimal number are words of prose. */
static vk_text word_at(vk_text text, bool *is_prose) {
    vk_text word = vk_part(text, text.start, text.start);
    size_t joints = 0;
    for (; word.end < text.end; word.end++) {
        uint8_t byte = text.bytes[word.end];
        bool joins = vk_is_among(byte, ".-") && word.end > word.start && word.end + 1 < text.end &&
                     vk_is_digit(text.bytes[word.end + 1]);
        if (!joins && !vk_is_digit(byte) && !vk_is_letter(byte))
            break;
        joints += joins;
    }
    *is_prose = joints == 1;
    return word;
}

static void take_word(scanner *s) {
    bool is_prose;
    vk_text word = word_at(s->rest, &is_prose);
    s->rest.start = word.end;
    int cell = vk_cell_of_word(s->dialect, word);
    for (uint32_t at = word.start; at < word.end && cell < 0; at++)
        is_prose |= vk_is_letter(word.bytes[at]) && s->dialect->cells[word.bytes[at]] < 0;
    if (is_prose) {
        take_prose(s, word);
        return;
    }
    for (uint32_t at = word.start; at < word.end; at = cell < 0 ? at + 1 : word.end)
        add_cell(s, at, cell < 0 ? s->dialect->cells[word.bytes[at]] : cell);
    s->follows_cell = true;
}

/* ---- Marks ---- */

static void skip_tag(scanner *s) {
    vk_text tag = s->rest;
    uint32_t c = 0;
    while (tag.start < tag.end && tag.start - s->rest.start < LONGEST_TAG && !vk_is_among(c, ">\n"))
        c = vk_next_plain(&tag, &tag.start);
    bool is_tag = !vk_starts_with(s->rest, " ") && (c == '>' || tag.start == tag.end);
    s->rest = is_tag ? tag : s->rest;
    s->has_opener |= is_tag;
}

static void take_mark(scanner *s) {
    enum { FIRST_SYMBOL = 0x2000, LAST_SYMBOL = 0x2BFF, FIRST_EMOJI = 0xFE00 };
    uint32_t start = s->rest.start, c = vk_next_plain(&s->rest, &s->rest.start);
    if (c >= 0x80 && c < FIRST_EMOJI && (c < FIRST_SYMBOL || c > LAST_SYMBOL))
        take_prose(s, vk_part(s->rest, start, s->rest.start));
    else if (c == '<')
        skip_tag(s);
    else if (c == ':' || c == '=')
        end_run(s);
    while (c == '\\' && s->rest.start < s->rest.end && vk_is_letter(s->rest.bytes[s->rest.start]))
        s->rest.start++;
    if (c == '\n') {
        if (s->is_check)
            end_run(s);
        s->last_word = s->units_on_line > 1 ? OTHER_WORD : s->last_word; /* a table's header */
        s->words_on_line = s->units_on_line = 0;
        s->is_check = s->follows_cell = false;
    }
    s->has_colon |= c == ':' || c == '=';
    s->has_opener |= vk_is_among(c, "`*{}[\"'$");
    s->run.is_in_markup &= !vk_is_among(c, "`*}]\"'$");
    s->run.has_full_stop |= vk_is_among(c, ".!)");
}

uint32_t vk_find_attempt(const vk_dialect *dialect, vk_text text) {
    /* The text starts on the line of a board, and so not at the start of one. */
    scanner s = {dialect, text, .words_on_line = 2, .found = VK_NOWHERE, .pending = VK_NOWHERE};
    while (s.rest.start < s.rest.end) {
        uint8_t byte = s.rest.bytes[s.rest.start];
        (vk_is_digit(byte) || vk_is_letter(byte) ? take_word : take_mark)(&s);
    }
    end_run(&s);
    return s.found != VK_NOWHERE ? s.found : s.pending;
}
