/* What is left of a final answer may be a single cell. Only its place tells it from a number in a sentence,
 * and only its values and the words before it from a check of the answer before. */
#include "read/find/words.h"
#include "read/reply/reply.h"
#include "rules/rules.h"

#include <string.h>

enum { LONGEST_WORD = 16, LONGEST_TAG = 40, ROW_START = 3, LONGEST_HEADING = 64 };

typedef enum word_kind {
    OTHER_WORD,
    CHECK_WORD,
    COUNT_WORD,
    ROW_NAME,
    UNIT_NAME,
    BOARD_NAME,
    ANSWER_NAME
} word_kind;

/* The orders in which a check lists cells. The last has 1 to n over and over. */
enum { BY_ROWS, BY_COLUMNS, BY_BOXES, ASCENDING, LISTINGS };

/* The last words, up to a mark that ends them. The name of a row is only a label, and none of them. */
typedef struct clause {
    bool checks, answers, names_unit, counts, has_ended;
    size_t listed[LISTINGS]; /* how far the cells since have gone through each; SIZE_MAX once they stray */
} clause;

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
    const uint8_t *answer; /* or NULL */
    vk_text rest;
    run run;
    clause clause;
    uint8_t stretch[VALIDOKU_MAX_SIZE]; /* the cells since the last word, colon or line end */
    size_t stretch_length;
    bool has_other_cells;
    word_kind last_word;
    size_t words_on_line, units_on_line;
    bool is_check;              /* the line names a column or a box, or has checked one */
    bool has_colon, has_opener; /* since the last word */
    uint32_t found;
    uint32_t pending; /* an attempt, unless the text goes on */
    size_t words_since_pending;
    bool follows_cell; /* on this line, with no word since */
} scanner;

/* ---- Checks ---- */

static unsigned listed_value(const scanner *s, size_t listing, size_t position) {
    size_t side = s->dialect->layout.size, unit = position / side, place = position % side;
    const validoku_rules *rules = s->dialect->rules;
    if (listing == ASCENDING)
        return (unsigned)place + 1;
    return s->answer[listing == BY_ROWS ? position : rules->units[listing * side + unit].cells[place]];
}

/* Where the cells end in the listing, or SIZE_MAX. They go on from the last, or start a later unit. */
static size_t find_in_listing(const scanner *s, size_t listing, const uint8_t *cells, size_t count) {
    size_t side = s->dialect->layout.size;
    for (size_t start = s->clause.listed[listing]; start < side * side && start + count <= side * side;
         start += side - start % side) {
        size_t same = 0;
        while (same < count && cells[same] == listed_value(s, listing, start + same))
            same++;
        if (same == count)
            return start + count;
    }
    return SIZE_MAX;
}

/* Whether the stretch goes on in some listing. A number may label its line. */
static bool follow_listings(scanner *s, bool *ends_unit) {
    clause *c = &s->clause;
    size_t side = s->dialect->layout.size, count = vk_min(s->stretch_length, sizeof s->stretch);
    bool is_listed = false;
    for (size_t listing = 0; s->answer && listing < LISTINGS; listing++) {
        bool is_named = listing % ASCENDING == BY_ROWS ||
                        (c->names_unit && listing * side < s->dialect->rules->unit_count);
        size_t end = is_named ? find_in_listing(s, listing, s->stretch, count) : SIZE_MAX;
        if (is_named && end == SIZE_MAX && !s->words_on_line)
            end = find_in_listing(s, listing, s->stretch + 1, count - 1);
        c->listed[listing] = end;
        is_listed |= end != SIZE_MAX;
        *ends_unit |= end != SIZE_MAX && end % side == 0 && count <= side + 1;
    }
    return is_listed;
}

/* Rows of the answer may also start it anew, so the words must show that they are a check. */
static void end_stretch(scanner *s) {
    const clause *c = &s->clause;
    size_t count = s->is_check ? 0 : s->stretch_length;
    bool ends_unit = false, is_listed = count >= ROW_START && follow_listings(s, &ends_unit);
    bool is_no_answer = c->listed[BY_ROWS] == SIZE_MAX || (s->words_on_line && !c->answers);
    if (is_listed && (c->checks || (ends_unit && is_no_answer))) {
        bool may_be_cut =
            s->run.is_set_off && !c->checks && c->listed[BY_ROWS] < vk_area(s->dialect) && !c->names_unit;
        s->run.cells = s->words_since_pending = 0;
        s->pending = may_be_cut ? s->run.start : VK_NOWHERE;
        s->is_check = true;
    } else if (count == s->run.cells && count < ROW_START &&
               (c->checks || (c->counts && count == 1 && *s->stretch == 1))) {
        s->run.cells = 0;
    } else {
        s->has_other_cells |= count + 1 >= s->dialect->layout.size && !(is_listed && c->names_unit);
    }
    s->stretch_length = 0;
}

/* ---- Runs ---- */

static void add_cell(scanner *s, uint32_t at, int value) {
    run *r = &s->run;
    if (!r->cells && value <= 0)
        return;
    s->stretch[s->stretch_length++ % sizeof s->stretch] = (uint8_t)value;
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
    end_stretch(s);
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
    static const struct {
        char spelling[LONGEST_WORD];
        word_kind kind;
    } words[] = {{"r", ROW_NAME},           {"row", ROW_NAME},
                 {"rows", BOARD_NAME},      {"solution", BOARD_NAME},
                 {"grid", BOARD_NAME},      {"board", BOARD_NAME},
                 {"result", BOARD_NAME},    {"answer", ANSWER_NAME},
                 {"final", ANSWER_NAME},    {"submit", ANSWER_NAME},
                 {"check", CHECK_WORD},     {"checks", CHECK_WORD},
                 {"checking", CHECK_WORD},  {"verify", CHECK_WORD},
                 {"verifying", CHECK_WORD}, {"verification", CHECK_WORD},
                 {"confirm", CHECK_WORD},   {"contains", CHECK_WORD},
                 {"each", CHECK_WORD},      {"every", CHECK_WORD},
                 {"unique", COUNT_WORD},    {"valid", COUNT_WORD},
                 {"number", COUNT_WORD}};
    char name[LONGEST_WORD] = "";
    const uint8_t *bytes = word.bytes + word.start;
    if (vk_is_among(*bytes | 0x20, "bcrs") && vk_names_other_unit(bytes, word.end - word.start))
        return UNIT_NAME;
    memcpy(name, bytes, vk_min(word.end - word.start, sizeof name));
    for (size_t i = 0; i < sizeof name; i++)
        name[i] = (char)(!name[i] || vk_is_digit((uint8_t)name[i]) ? 0 : name[i] | 0x20);
    for (size_t i = 0; i < VK_COUNT_OF(words); i++)
        if (memcmp(name, words[i].spelling, sizeof name) == 0)
            return words[i].kind;
    return OTHER_WORD;
}

static void add_to_clause(scanner *s) {
    clause *c = &s->clause;
    if (s->last_word == ROW_NAME || (s->is_check && s->last_word != UNIT_NAME))
        return;
    *c = c->has_ended ? (clause){0} : *c;
    c->checks |= s->last_word == CHECK_WORD || s->is_check;
    c->answers |= s->last_word >= BOARD_NAME;
    c->names_unit |= s->last_word == UNIT_NAME;
    c->counts |= s->last_word == COUNT_WORD;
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
    add_to_clause(s);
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
    enum { ARROW = 0x2192, FIRST_TICK = 0x2705, LAST_TICK = 0x2714 };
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
        (s->is_check ? end_run : end_stretch)(s);
        s->last_word = s->units_on_line > 1 ? OTHER_WORD : s->last_word; /* a table's header */
        s->clause = s->units_on_line > 2 ? (clause){0} : s->clause;
        s->words_on_line = s->units_on_line = 0;
        s->is_check = s->follows_cell = false;
    }
    /* No answer has these after a row. */
    if ((c == ARROW || c == '=' || (c >= FIRST_TICK && c <= LAST_TICK)) && s->follows_cell) {
        end_run(s);
        s->pending = s->is_check ? VK_NOWHERE : s->pending;
    }
    s->clause.answers &= !vk_is_among(c, ".!)") || s->stretch_length;
    s->clause.has_ended |= vk_is_among(c, "\n.,!?");
    s->has_colon |= c == ':' || c == '=';
    s->has_opener |= vk_is_among(c, "`*{}[\"'$");
    s->run.is_in_markup &= !vk_is_among(c, "`*}]\"'$");
    s->run.has_full_stop |= vk_is_among(c, ".!)");
}

/* The text starts on the line of a board, and so not at the start of one. */
static void scan(scanner *s, vk_text text) {
    for (s->rest = text, s->words_on_line = 2; s->rest.start < s->rest.end;) {
        uint8_t byte = s->rest.bytes[s->rest.start];
        (vk_is_digit(byte) || vk_is_letter(byte) ? take_word : take_mark)(s);
    }
    end_run(s);
    s->found = s->found != VK_NOWHERE ? s->found : s->pending;
}

vk_sequel vk_read_sequel(const vk_dialect *dialect, const uint8_t *answer, const vk_text *part,
                         const vk_text *end) {
    scanner s = {dialect, answer, .found = VK_NOWHERE, .pending = VK_NOWHERE};
    for (; part < end; part++)
        scan(&s, *part);
    return (vk_sequel){s.found, s.has_other_cells};
}

bool vk_may_head_check(const vk_dialect *dialect, vk_text text) {
    scanner s = {.dialect = dialect};
    scan(&s, vk_part(text, text.end - (uint32_t)vk_min(text.end - text.start, LONGEST_HEADING), text.end));
    return s.clause.checks || s.clause.names_unit;
}
