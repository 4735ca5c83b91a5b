/* Plain text. All of it is the recogniser's work, but for two short cuts past it. */
#include "read/forms/form.h"

#include <string.h>

enum { FEWEST_IN_RUN = 64, MOST_IN_RUN = 4096, LONGEST_LABEL = 13, SAMPLE_BYTES = 1 << 14 };

/* ---- Runs of lines that are one board each go straight to a kernel ---- */

/* The lines from `at` on that end just after a board's length, up to `most`. */
static size_t count_even_lines(vk_text text, uint32_t at, uint32_t area, uint32_t stride, size_t most) {
    const uint8_t *ends = text.bytes + at + area;
    size_t count = 0;
    most = vk_min(most, (text.end - at) / stride);
    if (stride == area + 2) {
        while (count < most && memcmp(ends + count * stride, "\r\n", 2) == 0)
            count++;
        return count;
    }
    uint8_t end = *ends;
    for (; count + 4 <= most; count += 4, ends += 4 * (size_t)stride)
        if ((ends[0] ^ end) | (ends[stride] ^ end) | (ends[2 * (size_t)stride] ^ end) |
            (ends[3 * (size_t)stride] ^ end))
            break;
    for (; count < most && *ends == end; ends += stride)
        count++;
    bool splits_crlf =
        count && end == '\r' && at + count * stride < text.end && text.bytes[at + count * stride] == '\n';
    return count - splits_crlf;
}

/* Returns where the run ends, which is `at` if there is none. After a miss `most` starts low again, so that
 * lines are not checked over and over. */
static uint32_t read_run(vk_chunk *chunk, vk_text text, const vk_dialect *dialect, uint32_t at,
                         size_t *most) {
    vk_found *found = chunk->found;
    uint32_t area = vk_area(dialect);
    if (text.end - at < area + 2 || !vk_is_line_end(text.bytes[at + area]))
        return at;
    uint32_t stride = area + 1 + (memcmp(text.bytes + at + area, "\r\n", 2) == 0);
    size_t count = count_even_lines(text, at, area, stride, *most);
    if (!count || !VK_RESERVE(&found->statuses, count) || !VK_RESERVE(&found->entries, 1))
        return at;
    uint8_t *statuses = found->statuses.items + found->statuses.count;
    bool any_failed =
        validoku_check_text(dialect->rules, (const char *)text.bytes + at, stride, count, statuses);
    const uint8_t *malformed = any_failed ? memchr(statuses, VALIDOKU_MALFORMED, count) : NULL;
    *most = malformed ? FEWEST_IN_RUN : vk_min(2 * *most, MOST_IN_RUN);
    count = malformed ? (size_t)(malformed - statuses) : count;
    if (!count)
        return at;
    uint32_t lines_before = (uint32_t)vk_advance(&chunk->lines, text, at).line,
             end = at + (uint32_t)count * stride;
    found->entries.items[found->entries.count++] = (vk_entry){.first_board = (uint32_t)found->statuses.count,
                                                              .stride = stride,
                                                              .at = at,
                                                              .places = VK_NOWHERE,
                                                              .record = found->record_count,
                                                              .record_start = at,
                                                              .record_end = at + stride,
                                                              .lines_before = lines_before,
                                                              .dialect = dialect,
                                                              .rules = dialect->rules};
    found->statuses.count += count;
    found->record_count += (uint32_t)count;
    chunk->lines = (vk_cursor){end, {lines_before + count, 1}};
    return end;
}

/* ---- So do boards that share a line with a few short words, such as an id and a rating ---- */

static bool is_label_byte(uint8_t byte) {
    return vk_is_digit(byte) || vk_is_letter(byte) || byte == '.' || byte == '-' || byte == '_' ||
           byte == '/' || byte == '=';
}

static bool read_words(vk_found *found, vk_text line, const vk_dialect *dialect) {
    uint32_t area = vk_area(dialect), label_bytes = 0, at = line.start;
    while (at < line.end && label_bytes < area / 2) {
        if (vk_parts_columns(line.bytes[at])) {
            if (line.bytes[at++] == ' ' && at < line.end && line.bytes[at] == '#' && at - line.start > area)
                return true;
        } else if (line.end - at >= area &&
                   (at + area == line.end || vk_parts_columns(line.bytes[at + area])) &&
                   vk_add_packed(found, dialect, line.bytes, at)) {
            at += area;
        } else {
            uint32_t start = at;
            while (at < line.end && is_label_byte(line.bytes[at]))
                at++;
            if (at - start > LONGEST_LABEL || (at < line.end && !vk_parts_columns(line.bytes[at])))
                return false;
            label_bytes += at - start;
        }
    }
    return at == line.end && label_bytes < area / 2;
}

static uint32_t read_labelled_line(vk_found *found, vk_text text, const vk_dialect *dialect, uint32_t at) {
    vk_mark mark = vk_mark_of(found);
    uint32_t line_end = vk_line_end(text, at), end = vk_next_line(text, line_end);
    if (!read_words(found, vk_part(text, at, line_end), dialect) ||
        found->entries.count <= mark.entries + dialect->layout.paired) {
        vk_undo_to(found, mark);
        return at;
    }
    for (size_t i = mark.entries; i < found->entries.count; i++) {
        found->entries.items[i].record = found->record_count;
        found->entries.items[i].record_start = at;
        found->entries.items[i].record_end = end;
    }
    found->record_count++;
    return end;
}

/* ---- The form ---- */

static uint32_t parse_text(void *state, vk_chunk *chunk) {
    const vk_dialect *dialect = state;
    vk_text text = vk_whole_lines(chunk);
    vk_recogniser *recogniser = chunk->recogniser;
    vk_begin_reading(recogniser,
                     &(vk_reading){text, dialect, VK_FILE, !chunk->last, !chunk->first, chunk->found});
    bool has_short_cuts = dialect->quick && dialect->layout.lines && !chunk->options->without_short_cuts;
    bool takes_labels =
        dialect->layout.size >= 6 && !chunk->options->blanks.given && !chunk->options->alphabet.given;
    size_t most = MOST_IN_RUN;
    for (uint32_t at = text.start, end; at < text.end; at = end) {
        end = at;
        if (has_short_cuts && vk_is_idle(recogniser)) {
            end = chunk->options->grading ? at : read_run(chunk, text, dialect, at, &most);
            if (end == at && takes_labels)
                end = read_labelled_line(chunk->found, text, dialect, at);
        }
        if (end == at)
            end = vk_read_line(recogniser, at);
        else
            vk_note_lines_read(recogniser, end);
    }
    return vk_end_reading(recogniser);
}

/* The titles and comments above the first board on a line of its own. */
static uint32_t find_header_end(vk_opening *opening, const vk_dialect *dialect, vk_text head) {
    vk_found found = {0};
    vk_begin_reading(opening->recogniser, &(vk_reading){head, dialect, VK_FILE, .found = &found});
    for (uint32_t at = head.start; at < head.end && !found.entries.count;)
        at = vk_read_line(opening->recogniser, at);
    vk_end_reading(opening->recogniser);
    uint32_t end = found.entries.count ? found.entries.items[0].record_start : head.start;
    vk_found_free(&found);
    return end;
}

/* A sentence, a tag or a code fence, as opposed to a title. */
static bool has_prose(vk_text text) {
    for (uint32_t at = text.start; at < text.end; at = vk_next_line(text, at)) {
        vk_text line = vk_trimmed(vk_part(text, at, vk_line_end(text, at)));
        size_t words = 0;
        for (uint32_t i = line.start; i + 2 < line.end; i++)
            words += line.bytes[i] == ' ' && line.bytes[i + 1] >= 'a' && vk_is_letter(line.bytes[i + 2]);
        if ((words >= 2 && !vk_starts_with(line, "#")) || vk_starts_with(line, "```") ||
            vk_contains(line, "</") || (words && line.bytes[line.end - 1] == ':'))
            return true;
    }
    return false;
}

/* Where boards pair up by position, a line such as `no solution` stands for one, unless every pair or board
 * has its lines of text. */
static bool has_stand_ins(const vk_lesson *lesson, vk_grading grading) {
    const vk_tally *tally = &lesson->tally;
    size_t boards = tally->board_lines + tally->malformed,
           others = tally->lines - vk_min(tally->lines, boards);
    bool are_titles = others >= 3 && (grading == VK_GRADES_PAIRS ? 2 * others : others + 1) >= boards;
    return grading > VK_GRADES_RECORDS && lesson->layout.lines && !are_titles;
}

static bool open_text(vk_opening *opening) {
    if (vk_needs_fields(opening->options))
        return VK_MISUSE(opening->error, "this input has no fields, as its boards do not stand in columns");
    /* A few hundred boards on their own lines settle the matter, which keeps a run on a large file short. */
    vk_text head = vk_head_lines(opening), sample = head;
    sample.end = vk_next_line(head, (uint32_t)vk_min(head.end, head.start + SAMPLE_BYTES));
    vk_lesson lesson = vk_learn(opening->recogniser, &sample, 1, !opening->is_all || sample.end < head.end);
    if (sample.end < head.end && (lesson.tally.line_boards < 100 || lesson.tally.malformed))
        lesson = vk_learn(opening->recogniser, &head, 1, !opening->is_all);
    lesson.layout.in_step = has_stand_ins(&lesson, opening->options->grading);
    const vk_dialect *dialect = vk_adopt(opening, &lesson);
    if (!dialect)
        return false;
    opening->state = (void *)dialect;
    opening->parallel = lesson.layout.lines;
    opening->has_records = true;
    opening->is_prose = opening->is_all && has_prose(head);
    if (!vk_has_letter(head) && !vk_fixed_size(opening->options) && vk_contains(head, "1"))
        opening->advice = "a side below 4 needs --size";
    opening->header_end = lesson.layout.lines ? find_header_end(opening, dialect, head) : head.start;
    return true;
}

const vk_form vk_text_form = {"text", open_text, parse_text, NULL};
