/* Plain text, sheets and source code included. All of it is the finder's work. */
#include "read/forms/forms.h"

enum { SAMPLE_BYTES = 1 << 13, ENOUGH_BOARDS = 16 };

static vk_reading reading_of(const vk_plan *plan, vk_section *section) {
    return (vk_reading){section->text, plan->dialect, VK_FILE, section, .habits = plan->state};
}

static vk_text link_from(vk_text text, uint32_t at) {
    return vk_link_in(vk_part(text, at, vk_line_end(text, at)));
}

/* Where the first line starts that has a link to a puzzle, or else the end. */
static uint32_t find_link(vk_text text) {
    uint32_t at = text.start;
    for (vk_text link; at < text.end && (link = link_from(text, at), link.start == link.end);)
        at = vk_next_line(text, at);
    return at;
}

static bool next_in_text(vk_scan *scan) {
    vk_section *section = &scan->section;
    vk_text text = section->text;
    section->text.end = scan->plan->root ? find_link(text) : text.end;
    if (section->text.end == text.start && text.start < text.end) {
        section->text.end = vk_next_line(text, text.start);
        for (vk_text link = link_from(text, text.start); link.start < link.end;
             link = link_from(text, link.end))
            vk_add_value(&scan->tree, (vk_value){.text = link});
        return true;
    }
    if (scan->is_sample)
        return text.start < text.end;
    vk_reading reading = reading_of(scan->plan, section);
    reading.unfinished = !scan->is_last && section->text.end == text.end;
    reading.past_top = !scan->is_first;
    section->is_free_text = true;
    section->is_irregular = scan->plan->root != NULL; /* a link would pass for a title */
    return vk_find_section(scan->finder, &reading);
}

/* ---- Detection ---- */

/* The titles and comments above the first board on a line of its own. */
static uint32_t find_header_end(vk_detector *detector, vk_text head) {
    vk_arena strings = {0};
    vk_section section = {.strings = &strings};
    vk_begin_section(&section, head);
    vk_reading reading = reading_of(detector->plan, &section);
    vk_find_section(detector->finder, &reading);
    uint32_t end = section.store.boards.count ? section.store.boards.items->record_start : head.start;
    vk_section_free(&section);
    vk_arena_empty(&strings);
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

/* The advice for text that a small side would make whole boards of, or NULL. */
static const char *advise_small_side(vk_detector *detector, vk_text text) {
    for (unsigned side = 3; side > 1; side--) {
        vk_tally tally = vk_detect_layout(detector->finder, &text, 1, side).tally;
        if (vk_whole_boards(&tally) && !tally.malformed && !tally.has_prose && tally.evidence.highest)
            return vk_arena_print(detector->memory,
                                  "a side below 4 is not inferred; give " VK_OPTION("size %u"), side);
    }
    return NULL;
}

/* Among other text, a link that only names a puzzle is a title like any other. */
static bool has_links(vk_text head) {
    bool are_all = true;
    for (uint32_t at = head.start; at < head.end; at = vk_next_line(head, at)) {
        vk_text line = vk_trimmed(vk_part(head, at, vk_line_end(head, at)));
        if (vk_may_pack_puzzle(vk_link_in(line)))
            return true;
        are_all &= line.start == line.end || vk_is_link(line);
    }
    return are_all && find_link(head) < head.end;
}

static bool plan_links(vk_detector *detector) {
    vk_sampler sampler = {.detector = detector};
    if (!vk_begin_sampling(&sampler))
        return false;
    detector->plan->root = sampler.root;
    vk_sample_records(&sampler, &vk_text_form, vk_head_lines(detector));
    vk_choose_boards(&sampler, NULL);
    return vk_plan_fields(detector, sampler.fields);
}

static bool detect_text(vk_detector *detector) {
    if (has_links(vk_head_lines(detector)) && !plan_links(detector))
        return false;
    if (vk_needs_fields(detector->options) && !detector->plan->root)
        return VK_MISUSE(detector->error, "this input has no fields, as its boards do not stand in columns");
    vk_plan *plan = detector->plan;
    vk_habits *habits = plan->state = vk_arena_take(detector->memory, sizeof *habits);
    if (!habits)
        return vk_fail_memory(detector->error);
    /* Where a few whole boards leave no doubt, they settle the matter, which keeps a run on a large file
     * short. */
    vk_text head = vk_head_lines(detector), sample = head;
    vk_detection detection;
    for (size_t length = detector->is_all || detector->is_mostly_prose ? head.end : SAMPLE_BYTES;;
         length = head.end) {
        sample.end = vk_next_line(head, (uint32_t)vk_min(head.end, head.start + length));
        habits->is_bank = !detector->is_mostly_prose;
        detection = vk_survey_file(detector->finder, sample, !detector->is_all, habits);
        if (sample.end == head.end ||
            (vk_whole_boards(&detection.tally) >= ENOUGH_BOARDS &&
             (detection.tally.malformed <= 1 || habits->pitch) && !vk_refusal(&detection, detector->options)))
            break;
    }
    plan->dialect = vk_choose_dialect(detector, &detection);
    if (!plan->dialect)
        return false;
    plan->may_be_reply = detector->is_all && !plan->root && detection.tally.has_prose && has_prose(head);
    plan->is_stateless = plan->goes_by_lines = true;
    plan->has_line_records = habits->is_on_lines;
    plan->can_copy_records = !habits->is_side_by_side;
    if (detector->is_all && !vk_fixed_size(detector->options) && !vk_whole_boards(&detection.tally) &&
        !detection.tally.has_prose)
        plan->advice = advise_small_side(detector, head);
    if (!plan->advice)
        plan->advice = vk_pencil_marks_in(plan->dialect, head);
    plan->header_end =
        habits->is_on_lines && habits->has_boards ? find_header_end(detector, head) : head.start;
    return true;
}

const vk_form vk_text_form = {"text", detect_text, .next_record = next_in_text};
