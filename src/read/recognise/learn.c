#include "read/recognise/learn.h"

#include "read/recognise/parts.h"

#include <stdio.h>

enum { SMALLEST_INFERRED = 4, USUAL_SIZE = 9, MOST_LETTERS = 26, MOST_SYMBOLS = 35, MOST_TRIALS = 6 };

typedef struct study {
    vk_recogniser *recogniser;
    const validoku_options *options;
    const vk_text *samples;
    size_t count;
    bool cut;
    bool has_letters;
    size_t wide_rows, widest;
    size_t line_votes[VALIDOKU_MAX_SIZE + 1], row_votes[VALIDOKU_MAX_SIZE + 1];
} study;

/* ---- Likely sides ---- */

static void vote_for_board(study *s, size_t cells) {
    size_t side = SMALLEST_INFERRED;
    while (side < VALIDOKU_MAX_SIZE && side * side + side < cells)
        side++;
    if (vk_is_within(cells, side * side, side / 2))
        s->line_votes[side] += cells == side * side ? 8 : 2;
}

static void vote(study *s, size_t cells) {
    vote_for_board(s, cells);
    if (cells % 2 == 0 && cells >= 72)
        vote_for_board(s, cells / 2);
    for (size_t labels = 0; labels <= 2; labels++)
        if (cells >= SMALLEST_INFERRED + labels && cells <= VALIDOKU_MAX_SIZE + labels)
            s->row_votes[cells - labels] += labels ? 1 : 4;
}

static void vote_on_piece(study *s, const vk_token *token, const vk_token *end) {
    size_t words = 0, characters = 0, marks = 0;
    bool is_framed = token < end && token->mark == '|' && end[-1].mark == '|';
    for (bool is_alone = end - token == 1; token < end; token++) {
        marks += vk_is_among(token->mark, ",;\t|&");
        if (token->mark || (token->prose && !is_alone && token->length < 16))
            continue;
        if (!words && token->length < SMALLEST_INFERRED && end - token > 2 && token[1].mark == ':')
            continue; /* a row's label */
        words++;
        characters += token->length;
        vote_for_board(s, token->length);
    }
    s->wide_rows += words > VALIDOKU_MAX_SIZE;
    s->widest = vk_max(s->widest, words > VALIDOKU_MAX_SIZE ? words : 0);
    vote(s, words);
    if (characters != words)
        vote(s, characters);
    if (marks >= words + is_framed)
        vote(s, is_framed ? marks - 1 : marks + 1);
}

static void collect_votes(study *s) {
    vk_recogniser *r = s->recogniser;
    vk_dialect lenient;
    vk_dialect_init(&lenient, (vk_layout){.size = MOST_SYMBOLS}, s->options);
    for (size_t i = 0; i < s->count; i++) {
        vk_text text = s->samples[i];
        vk_begin_reading(r, &(vk_reading){text, &lenient, VK_VALUE, .found = NULL});
        for (uint32_t at = text.start; at < text.end && vk_tokenize(r, at); at = r->line.end) {
            for (size_t first = 0, end; first < r->tokens.count; first = end + 1) {
                end = vk_piece_end(r, first);
                vote_on_piece(s, r->tokens.items + first, r->tokens.items + end);
            }
        }
    }
}

/* Each side is given once. Returns 0 when none is left. */
static unsigned next_likely_side(study *s) {
    size_t best = 0, most = 0;
    for (size_t side = SMALLEST_INFERRED; side <= VALIDOKU_MAX_SIZE; side++) {
        size_t votes = s->line_votes[side] + (s->row_votes[side] >= side ? s->row_votes[side] : 0);
        if (votes > most) {
            best = side;
            most = votes;
        }
    }
    s->line_votes[best] = s->row_votes[best] = 0;
    return (unsigned)best;
}

/* ---- Trials ---- */

static void add_evidence(vk_tally *sum, const vk_tally *more) {
    for (size_t c = 0; c < VK_COUNT_OF(sum->seen); c++)
        sum->seen[c] |= more->seen[c];
    sum->values |= more->values;
    sum->other_blank |= more->other_blank;
    sum->packed |= more->packed;
    sum->highest = more->highest > sum->highest ? more->highest : sum->highest;
}

static void add_tally(vk_tally *sum, const vk_tally *more) {
    sum->line_boards += more->line_boards;
    sum->one_liners += more->one_liners;
    sum->grids += more->grids;
    sum->malformed += more->malformed;
    sum->close += more->close;
    sum->score += more->score;
    sum->lines += more->lines;
    sum->board_lines += more->board_lines;
    sum->number_lines += more->number_lines;
    sum->dashes |= more->dashes;
    sum->empties |= more->empties;
    add_evidence(sum, more);
}

/* The rows that the cut leaves over say nothing against a layout. */
static void read_cut_sample(vk_recogniser *r, const vk_reading *reading) {
    vk_begin_reading(r, reading);
    for (uint32_t at = reading->text.start; at < reading->text.end;)
        at = vk_read_line(r, at);
    if (r->rows.count > r->size && !r->rows.items[0].wide)
        r->rows.count -= r->rows.count % r->size;
    vk_end_reading(r);
}

static vk_lesson try_layout(const study *s, vk_layout layout) {
    vk_lesson lesson = {.layout = layout};
    vk_dialect dialect;
    vk_dialect_init(&dialect, layout, s->options);
    for (size_t i = 0; i < s->count; i++) {
        vk_reading reading = {s->samples[i], &dialect, VK_VALUE, .found = NULL};
        if (s->cut && i + 1 == s->count)
            read_cut_sample(s->recogniser, &reading);
        else
            vk_recognise(s->recogniser, &reading);
        const vk_tally *tally = &s->recogniser->tally;
        bool has_whole = tally->line_boards + tally->grids > 0;
        lesson.samples += s->samples[i].start < s->samples[i].end;
        lesson.whole += has_whole;
        lesson.close += !has_whole && tally->close;
        add_tally(&lesson.tally, tally);
    }
    return lesson;
}

static vk_lesson try_symbols(const study *s, unsigned size, vk_symbols symbols) {
    vk_layout layout = {.size = (uint8_t)size, .symbols = (uint8_t)symbols};
    vk_lesson best = try_layout(s, layout);
    if (best.tally.empties) {
        layout.empties = true;
        vk_lesson other = try_layout(s, layout);
        if (other.tally.score > best.tally.score)
            best = other;
    }
    if (best.tally.dashes) {
        layout = best.layout;
        layout.dashes = true;
        vk_lesson other = try_layout(s, layout);
        if (other.tally.score >= best.tally.score)
            best = other;
    }
    return best;
}

static bool explains_all(const vk_lesson *lesson) {
    const vk_tally *tally = &lesson->tally;
    return tally->board_lines && tally->board_lines * 10 >= tally->lines * 8 &&
           tally->malformed * 10 <= tally->line_boards + tally->grids;
}

static vk_lesson try_side(const study *s, unsigned size) {
    if (s->options->alphabet.given)
        return try_symbols(s, size, VK_GIVEN);
    bool only_numbers = size > MOST_SYMBOLS || (size > 9 && s->options->offset);
    vk_lesson best = try_symbols(s, size, only_numbers ? VK_NUMBERS : VK_DIGITS);
    bool suits[] = {[VK_NUMBERS] = size > 9 && !only_numbers,
                    [VK_LETTERS] = size <= MOST_LETTERS && s->has_letters && !s->options->offset};
    for (vk_symbols symbols = VK_NUMBERS; symbols <= VK_LETTERS; symbols++) {
        if (!suits[symbols] || (explains_all(&best) && !best.tally.malformed))
            continue;
        vk_lesson other = try_symbols(s, size, symbols);
        if (other.tally.score > best.tally.score && (other.whole || symbols == VK_NUMBERS || size >= 16))
            best = other;
    }
    return best;
}

/* ---- Choosing ---- */

static bool is_better(const vk_lesson *lesson, const vk_lesson *best) {
    if (lesson->tally.score != best->tally.score)
        return lesson->tally.score > best->tally.score;
    if (lesson->tally.score == 0 || !lesson->whole)
        return lesson->layout.size == USUAL_SIZE;
    return lesson->layout.size > best->layout.size;
}

/* Most rows of a whole grid are whole boards of a smaller side too, but not all of them. */
static bool are_rivals(const vk_lesson *small, const vk_lesson *large) {
    return small->layout.size * small->layout.size == large->layout.size && large->tally.grids &&
           !large->tally.malformed && small->tally.malformed &&
           small->tally.line_boards * 2 >= large->tally.board_lines;
}

/* Whole boards with so many different values are not small boards with a few typing errors. */
static bool outgrows(const vk_lesson *large, const vk_lesson *small) {
    unsigned values = 0;
    for (uint64_t bits = large->tally.values; bits; bits &= bits - 1)
        values++;
    return large->layout.size > small->layout.size && values > 2U * small->layout.size;
}

static vk_lesson choose_side(study *s) {
    collect_votes(s);
    unsigned boxed = s->options->box_height * s->options->box_width;
    vk_lesson best = {0};
    bool tried[VALIDOKU_MAX_SIZE + 1] = {true};
    for (unsigned trial = 0; trial < MOST_TRIALS + 2 && !explains_all(&best); trial++) {
        unsigned side = trial < MOST_TRIALS ? next_likely_side(s) : trial == MOST_TRIALS ? USUAL_SIZE : boxed;
        if (tried[side])
            continue;
        tried[side] = true;
        vk_lesson lesson = try_side(s, side);
        if (!best.layout.size || is_better(&lesson, &best))
            best = lesson;
    }
    unsigned side = best.layout.size,
             other = best.tally.grids ? vk_side_of(side, SMALLEST_INFERRED, VALIDOKU_MAX_SIZE) : side * side;
    bool may_be_rows =
        best.tally.malformed || !explains_all(&best) || best.tally.line_boards > 2 * best.tally.lines;
    bool may_have_rival = best.tally.grids || (may_be_rows && best.tally.line_boards);
    if (!may_have_rival || other == 0 || other > VALIDOKU_MAX_SIZE)
        return best;
    vk_lesson rival = try_side(s, other);
    if (outgrows(&best, &rival) || outgrows(&rival, &best))
        return side > other ? best : rival;
    bool in_doubt = are_rivals(&best, &rival) || are_rivals(&rival, &best);
    if (is_better(&rival, &best))
        best = rival;
    best.rival = in_doubt ? side + other - best.layout.size : 0;
    return best;
}

static bool saw_any(const vk_tally *tally, const char *characters) {
    for (; *characters; characters++)
        if (tally->seen[(uint8_t)*characters])
            return true;
    return false;
}

static bool may_be_hex(const vk_lesson *lesson) {
    return lesson->layout.size == 16 && lesson->tally.seen['0'] && !saw_any(&lesson->tally, "Gg") &&
           (lesson->layout.symbols == VK_DIGITS || lesson->layout.symbols == VK_HEX);
}

static void settle_symbols(vk_lesson *lesson) {
    const vk_tally *tally = &lesson->tally;
    if (lesson->layout.size == 16 && lesson->layout.symbols == VK_HEX)
        lesson->layout.symbols = VK_DIGITS;
    if (may_be_hex(lesson) && tally->other_blank)
        lesson->layout.symbols = VK_HEX;
}

vk_lesson vk_learn(vk_recogniser *recogniser, const vk_text *samples, size_t count, bool cut) {
    study s = {recogniser, recogniser->dialects->options, samples, count, cut, .has_letters = false};
    for (size_t i = 0; i < count && !s.has_letters; i++)
        s.has_letters = vk_has_letter(samples[i]);
    unsigned size = vk_fixed_size(s.options);
    vk_lesson lesson = size ? try_side(&s, size) : choose_side(&s);
    /* Named blanks leave `0` out, so it shows as a stray unless it is tried as a symbol. */
    if (lesson.layout.size == 16 && s.options->blanks.given && !s.options->alphabet.given) {
        vk_lesson hex = try_symbols(&s, 16, VK_HEX);
        if (hex.tally.score > lesson.tally.score) {
            lesson = hex;
            lesson.tally.other_blank = true;
        }
    }
    if (!lesson.whole && s.wide_rows > VALIDOKU_MAX_SIZE / 2)
        lesson.too_wide = s.widest;
    const vk_tally *tally = &lesson.tally;
    lesson.layout.lines = tally->line_boards ? tally->line_boards >= tally->grids
                                             : !tally->grids && tally->score <= tally->close;
    lesson.layout.paired = tally->lines && tally->line_boards * 2 >= tally->lines * 3;
    lesson.layout.numbered = tally->number_lines >= 2 && tally->number_lines >= tally->line_boards;
    lesson.layout.lower_case = saw_any(tally, "abcd") && !saw_any(tally, "ABCD") && tally->highest > 0 &&
                               lesson.layout.symbols != VK_NUMBERS;
    settle_symbols(&lesson);
    return lesson;
}

void vk_pool_evidence(vk_lesson *lesson, const vk_lesson *other) {
    if (lesson->layout.size == other->layout.size && other->layout.symbols != VK_NUMBERS) {
        add_evidence(&lesson->tally, &other->tally);
        settle_symbols(lesson);
    }
}

const char *vk_refusal(const vk_lesson *lesson, const validoku_options *options) {
    static _Thread_local char message[200];
    const vk_tally *tally = &lesson->tally;
    unsigned size = lesson->layout.size;
    if (may_be_hex(lesson) && !tally->other_blank && !options->blanks.given &&
        (tally->packed || saw_any(tally, "ABCDEFabcdef")))
        return "in these 16x16 boards, 0 may be a blank or a symbol; give --alphabet 123456789ABCDEFG for "
               "the first, or --alphabet 0123456789ABCDEF for the second";
    if (lesson->too_wide) {
        snprintf(message, sizeof message, "rows of %zu cells are past the limit of a side, which is %d",
                 lesson->too_wide, VALIDOKU_MAX_SIZE);
        return message;
    }
    if (vk_fixed_size(options) || !lesson->whole)
        return NULL;
    if (lesson->rival) {
        unsigned small = size < lesson->rival ? size : lesson->rival, large = small * small;
        snprintf(message, sizeof message,
                 "these lines may be %ux%u boards, some of them malformed, or the rows of %ux%u boards; give "
                 "--size %u or --size %u",
                 small, small, large, large, small, large);
        return message;
    }
    if (size == 27 && tally->highest <= 9 && tally->line_boards)
        return "729 cells with no value above 9 are the pencil marks or the one-hot form of a 9x9 board, "
               "which validoku does not read; give the placed values alone, or --size 27 for a 27x27 board";
    if (size == 21 && tally->highest <= 9 && tally->highest > 0)
        return "a 21x21 grid with no value above 9 is a samurai, which validoku does not read; check its "
               "five 9x9 grids one by one, or give --size 21 for a 21x21 board";
    return NULL;
}

bool vk_shows_other_side(const vk_lesson *lesson, unsigned size, const validoku_options *options) {
    return lesson->whole && lesson->layout.size != size && !lesson->tally.malformed &&
           (!lesson->tally.one_liners || options->any_size) && !vk_refusal(lesson, options);
}
