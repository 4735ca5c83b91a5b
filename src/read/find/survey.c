#include "read/find/survey.h"

#include "base/places.h"
#include "read/find/rows.h"

#include <stdio.h>
#include <string.h>

enum { USUAL_SIDE = 9, MOST_VOTED = 16 };

struct vk_survey {
    struct {
        vk_layout layout;
        size_t votes;
    } ballots[MOST_VOTED];
    vk_evidence evidence;
    vk_habits habits;
    size_t candidates, wide_rows, characters, in_boards, in_scraps;
    size_t lines_with_boards, literals, lone_strings, items, numbers, ended_grids, headings;
    uint32_t last_line;
    size_t solid_grids, touching_grids, least_gap; /* those of a sheet that have no empty row */
    uint32_t solid_start;
};

/* ---- What the finder notes ---- */

/* A whole board has a vote for each cell, and a damaged one a single vote. Half a 9x9's line has none for
 * 7x7. */
static void vote(vk_survey *s, const vk_finding *found) {
    vk_layout layout = found->dialect->layout;
    size_t i = 0;
    while (i + 1 < MOST_VOTED && s->ballots[i].votes &&
           memcmp(&s->ballots[i].layout, &layout, sizeof layout) != 0)
        i++;
    s->ballots[i].layout = layout;
    s->ballots[i].votes +=
        found->is_whole ? found->candidate.count
                        : found->likeness >= (vk_is_usual_side(layout.size) ? VK_WEAKLY_NEAR : VK_NEAR);
}

/* Until the survey ends, the pitch is the common divisor of these grids' distances. */
static void note_solid_grid(vk_finder *f, const vk_row *row) {
    vk_survey *s = f->survey;
    uint32_t from = s->solid_grids ? s->solid_start : f->reading.text.start;
    uint32_t lines = (uint32_t)vk_count_lines(f->reading.text, from, row->line_start);
    size_t top = (size_t)(row - f->rows.items), gap = vk_rules_before(f, top);
    s->touching_grids += vk_touches_rows(f, top, top + f->reading.dialect->layout.size - 1);
    if (s->solid_grids) {
        s->habits.pitch = vk_common_divisor(s->habits.pitch, lines);
        s->least_gap = s->solid_grids > 1 ? vk_min(s->least_gap, gap) : gap;
    } else {
        s->habits.top = lines;
    }
    s->solid_grids++;
    s->solid_start = row->line_start;
}

static void note_habits(vk_finder *f, const vk_finding *found) {
    vk_survey *s = f->survey;
    const vk_row *row = found->first;
    uint32_t lead = vk_lead_at(f, row->line_start, found->candidate.cells->at), *leads = s->habits.leads;
    size_t i = 0;
    while (i + 1 < VK_MOST_LEADS && leads[i] && leads[i] != lead)
        i++;
    leads[i] = leads[i] ? leads[i] : lead;
    s->habits.is_side_by_side |= found->candidate.row_ends && f->arranged.count > found->candidate.count;
    s->lines_with_boards += row->line_start != s->last_line;
    s->last_line = row->line_start;
    s->lone_strings += row->kind == VK_STRING && row->is_alone;
    s->literals += row->kind >= VK_STRING;
    s->headings += row > f->rows.items && row[-1].is_heading;
    if (found->way.shape == VK_STACKED && found->way.split == VK_BY_FIELDS &&
        found->last - row + 1 == found->dialect->layout.size &&
        !(s->solid_grids && row->line_start <= s->solid_start))
        note_solid_grid(f, row);
    s->habits.starts |= found->way.split == VK_BY_FIELDS ? f->first_column : 0;
    s->habits.empty_rows = (uint8_t)vk_min(vk_max(s->habits.empty_rows, f->empty_rows), UINT8_MAX);
}

void vk_survey_finding(vk_finder *f, const vk_finding *found, bool is_kept) {
    vk_survey *s = f->survey;
    size_t length = 0;
    for (const vk_row *row = found->first; row <= found->last; row++)
        length += row->weight, s->wide_rows += row->by[VK_BY_WORDS].count > VALIDOKU_MAX_SIZE;
    /* Programs have many tables of 256 small numbers. */
    bool is_table = found->first->kind == VK_FLAT_LIST && found->dialect->layout.size > USUAL_SIDE &&
                    !found->is_other_puzzle;
    bool is_board =
        found->looks_like_sudoku ? found->likeness > VK_SCRAP : found->likeness >= VK_NEAR && !is_table;
    *(is_board ? &s->in_boards : &s->in_scraps) += length;
    s->numbers += found->first == found->last && found->first->is_alone && found->first->weight <= 7 &&
                  found->is_before_board;
    s->candidates += found->likeness > VK_SCRAP;
    if (is_kept)
        vote(s, found);
    if (is_kept && found->is_whole && found->dialect == f->reading.dialect) {
        vk_note_evidence(&s->evidence, found->dialect, &found->candidate);
        note_habits(f, found);
    }
}

void vk_survey_line(vk_finder *f, size_t characters, bool is_item, bool has_ended_record) {
    f->survey->characters += characters;
    f->survey->items += is_item;
    f->survey->ended_grids += has_ended_record;
}

/* ---- Trials ---- */

typedef struct trial {
    vk_finder *finder;
    vk_reading reading; /* but for the text and the dialect */
    const vk_text *samples;
    size_t count;
    vk_survey survey;
} trial;

static vk_detection try_layout(trial *t, vk_layout layout) {
    vk_detection d = {.layout = layout};
    vk_dialect dialect;
    vk_dialect_init(&dialect, layout, t->finder->dialects->options);
    t->survey = (vk_survey){.last_line = VK_NOWHERE};
    t->finder->survey = &t->survey;
    t->reading.dialect = &dialect;
    for (size_t i = 0; i < t->count; i++) {
        t->reading.text = t->samples[i];
        const vk_tally *tally = vk_find(t->finder, &t->reading);
        d.samples += t->samples[i].start < t->samples[i].end;
        d.whole += vk_whole_boards(tally) > 0;
        d.close += !vk_whole_boards(tally) && tally->close;
        d.tally = (vk_tally){d.tally.line_boards + tally->line_boards,
                             d.tally.grids + tally->grids,
                             d.tally.malformed + tally->malformed,
                             d.tally.close + tally->close,
                             d.tally.score + tally->score,
                             d.tally.lines + tally->lines,
                             d.tally.board_lines + tally->board_lines,
                             d.tally.has_prose || tally->has_prose,
                             t->survey.evidence};
    }
    t->finder->survey = NULL;
    t->reading.dialect = NULL;
    return d;
}

static vk_layout first_layout(const vk_options *options, unsigned side) {
    vk_layout layout = {(uint8_t)side, .symbols = VK_DIGITS};
    while (!vk_may_spell(options, side, layout.symbols))
        layout.symbols++;
    return layout;
}

/* The layouts have competed in one trial, and the winner gets another, in which it is the usual one. Many
 * boards read alike in several alphabets, so each that won any gets a trial too. */
static vk_detection try_winner(trial *t, vk_detection first) {
    vk_survey voted = t->survey, kept = voted;
    vk_layout winner = first.layout;
    for (size_t i = 0, most = first.tally.score; i < MOST_VOTED; i++)
        if (voted.ballots[i].votes > most) {
            winner = voted.ballots[i].layout;
            most = voted.ballots[i].votes;
        }
    t->reading.is_undecided = false;
    vk_detection best =
        winner.size == first.layout.size && !first.tally.malformed ? first : (vk_detection){0};
    for (size_t i = 0; i < MOST_VOTED && !(best.layout.size && !best.tally.malformed); i++) {
        vk_layout layout = i ? voted.ballots[i - 1].layout : winner;
        if (layout.size != winner.size ||
            (i && (layout.symbols == winner.symbols || !voted.ballots[i - 1].votes)))
            continue;
        vk_detection other = try_layout(t, layout);
        if (!i || other.tally.score > best.tally.score) {
            best = other;
            kept = t->survey;
        }
    }
    t->survey = kept;
    return best;
}

static vk_detection try_side(const trial *t, unsigned side) {
    trial other = *t;
    other.reading.has_fixed_side = other.reading.is_undecided = true;
    return try_winner(&other, try_layout(&other, first_layout(t->finder->dialects->options, side)));
}

/* Lines of a small side may be the rows of a large one. That is so if they have many values. It is in doubt
 * if they are as many as its rows and none repeats a value, or if most but not all are whole. */
static vk_detection finish(trial *t, vk_detection d) {
    unsigned side = d.layout.size, small = d.tally.grids ? vk_side_of(side, 4, VALIDOKU_MAX_SIZE) : side,
             large = small * small;
    if (!t->reading.has_fixed_side && d.whole && small && large <= VALIDOKU_MAX_SIZE) {
        vk_detection other = d.tally.grids || d.tally.malformed ? try_side(t, small + large - side) : d;
        const vk_tally *lines = side == small ? &d.tally : &other.tally,
                       *grids = side == small ? &other.tally : &d.tally;
        if (grids->grids && __builtin_popcountll(grids->evidence.values) > 2 * (int)small) {
            t->reading.is_undecided = false;
            d = side == small ? try_layout(t, other.layout) : d;
        } else if (lines->malformed
                       ? grids->grids && !grids->malformed && lines->line_boards * 2 >= grids->board_lines
                       : !lines->evidence.has_repeat && side == small &&
                             lines->line_boards == d.whole * large) {
            d.rival = small + large - side;
        }
    }
    d.is_too_wide = !d.whole && t->survey.wide_rows > VALIDOKU_MAX_SIZE / 2;
    d.layout = vk_settled_layout(d.layout, &d.tally.evidence);
    return d;
}

vk_detection vk_detect_layout(vk_finder *finder, const vk_text *samples, size_t count, unsigned side) {
    const vk_options *options = finder->dialects->options;
    side = vk_fixed_size(options) ? vk_fixed_size(options) : side;
    trial t = {finder,
               {.purpose = VK_BOARD_FIELD, .has_fixed_side = side > 0, .is_undecided = true},
               samples,
               .count = count};
    return finish(&t, try_winner(&t, try_layout(&t, first_layout(options, side ? side : USUAL_SIDE))));
}

/* ---- Files ---- */

/* Where boards go by position, a line such as `no solution` stands for one, unless every group of them has
 * its lines of text. */
static bool has_stand_ins(const vk_tally *tally, unsigned group_size) {
    size_t boards = tally->board_lines + tally->malformed,
           others = tally->lines - vk_min(tally->lines, boards);
    return group_size && !(others >= 3 && (group_size == 1 ? others + 1 : group_size * others) >= boards);
}

/* A third of a bank's words lie in boards. Scraps count only up to the boards' own length, so that one chance
 * board makes no bank of a table of numbers. */
static bool is_mostly_boards(const vk_survey *s) {
    return s->in_boards && 3 * (s->in_boards + vk_min(s->in_scraps, s->in_boards)) >= s->characters;
}

static vk_habits habits_of(const trial *t, const vk_detection *d, bool is_bank) {
    const vk_survey *s = &t->survey;
    const vk_tally *tally = &d->tally;
    vk_habits habits = s->habits;
    uint32_t pitch = d->layout.size + (uint32_t)s->least_gap;
    habits.grids_touch = s->touching_grids * 2 > s->solid_grids;
    habits.pitch = s->least_gap && habits.pitch % pitch == 0 ? pitch : 0;
    habits.is_bank = is_bank;
    habits.is_long_bank = is_bank && t->reading.unfinished;
    habits.has_boards = vk_whole_boards(tally) > 0;
    habits.is_all_prose = !is_bank && !habits.has_boards && !tally->malformed && !t->reading.unfinished;
    habits.is_on_lines = tally->line_boards ? tally->line_boards >= tally->grids
                                            : !tally->grids && tally->lines <= 2 * tally->malformed;
    habits.has_pairs = habits.is_on_lines && is_bank && tally->line_boards * 2 >= s->lines_with_boards * 3 &&
                       tally->line_boards <= 2 * s->lines_with_boards && !s->lone_strings &&
                       habits.has_boards;
    habits.has_literals = s->literals * 2 > vk_whole_boards(tally);
    habits.has_numbers = s->numbers >= 2 && s->numbers * 4 >= s->lines_with_boards * 3;
    habits.lists_boards =
        habits.is_on_lines && s->lone_strings * 2 > tally->line_boards && s->items * 2 < tally->line_boards;
    habits.text_keeps_turn =
        habits.is_on_lines && is_bank && has_stand_ins(tally, t->finder->dialects->options->group_size);
    /* The rows of a short file can all wait for its end, which shows whether they add up. */
    habits.counts_rows =
        t->reading.unfinished && s->ended_grids * 2 < tally->grids && !s->headings && !habits.is_on_lines;
    return habits;
}

vk_detection vk_survey_file(vk_finder *finder, vk_text head, bool is_cut, vk_habits *habits) {
    const vk_options *options = finder->dialects->options;
    unsigned side = vk_fixed_size(options);
    bool must_be_bank = options->is_bank || options->strict, may_be_bank = habits->is_bank || must_be_bank;
    *habits = (vk_habits){.is_bank = may_be_bank};
    trial t = {finder,
               {.purpose = VK_FILE,
                .habits = habits,
                .unfinished = is_cut,
                .has_fixed_side = side > 0,
                .is_undecided = true},
               &head,
               .count = 1};
    vk_layout first = first_layout(options, side ? side : USUAL_SIDE);
    vk_detection d = try_layout(&t, first);
    const vk_survey *s = &t.survey;
    bool is_bank = must_be_bank || (may_be_bank && is_mostly_boards(s));
    habits->is_bank = is_bank;
    if (may_be_bank && !is_bank)
        d = s->candidates ? try_layout(&t, first)
                          : (vk_detection){first, .tally = {.has_prose = d.tally.has_prose}};
    d = finish(&t, try_winner(&t, d));
    *habits = habits_of(&t, &d, is_bank);
    return d;
}

/* ---- Doubts ---- */

void vk_pool_evidence(vk_detection *detection, const vk_detection *other) {
    vk_evidence *sum = &detection->tally.evidence;
    const vk_evidence *more = &other->tally.evidence;
    if (detection->layout.size != other->layout.size ||
        (detection->layout.symbols == VK_NUMBERS) != (other->layout.symbols == VK_NUMBERS))
        return;
    sum->highest = (unsigned)vk_max(sum->highest, more->highest);
    sum->most_zeros = (unsigned)vk_max(sum->most_zeros, more->most_zeros);
    sum->has_placed_values |= more->has_placed_values;
    sum->has_other_blank |= more->has_other_blank;
    sum->has_row_without_one_zero |= more->has_row_without_one_zero;
    if (detection->layout.symbols == VK_HEX && sum->highest == 16 && other->layout.symbols == VK_DIGITS)
        detection->layout.symbols = VK_DIGITS;
    detection->layout = vk_settled_layout(detection->layout, sum);
}

const char *vk_refusal(const vk_detection *detection, const vk_options *options) {
    static _Thread_local char message[200];
    unsigned side = detection->layout.size, small = (unsigned)vk_min(side, detection->rival),
             large = small * small;
    if (detection->is_too_wide)
        return "these rows are past the limit of a side, which is 255";
    if (!small || vk_fixed_size(options))
        return vk_doubt_about(detection->layout, &detection->tally.evidence, options);
    snprintf(message, sizeof message,
             VK_TWO_READINGS
             "these lines may be %ux%u boards%s, or the rows of %ux%u boards; give " VK_OPTION(
                 "size %u") " or " VK_OPTION("size %u"),
             small, small, side == small && !detection->tally.malformed ? "" : ", some of them malformed",
             large, large, small, large);
    return message;
}
