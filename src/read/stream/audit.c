#include "read/stream/audit.h"

#include "read/find/words.h"
#include "read/fpuzzles/fpuzzles.h"

enum { MOST_SEARCHED = 1 << 28 };

static const char *describe(vk_section *section, const vk_dialect *dialect, vk_text run) {
    return vk_arena_print(
        section->strings,
        "'%s' is no %ux%u board that validoku can read; if it is not meant as one, make it a "
        "comment, or name the boards' field with " VK_OPTION("field"),
        vk_excerpt(section->strings, run), dialect->layout.size, dialect->layout.size);
}

/* Takes the lines of the finding out of those that were skipped. Returns where they start, or VK_NOWHERE. */
static uint32_t unskip(vk_section *section, vk_text near) {
    uint32_t *skipped = section->skipped.items,
             line_start = vk_open_line(vk_part(section->text, section->text.start, near.start + 1));
    uint32_t first = VK_NOWHERE;
    size_t kept = 0;
    for (size_t i = 0; i < section->skipped.count; i++) {
        if (skipped[i] < line_start || skipped[i] >= near.end)
            skipped[kept++] = skipped[i];
        else
            first = line_start;
    }
    section->skipped.count = kept;
    return first;
}

/* A finding on lines of its own is a record of its own. Any other belongs to the record around it. */
static void add_finding(vk_section *section, const char *fault, vk_text near) {
    uint32_t own_start = unskip(section, near), end = vk_next_line(section->text, near.end);
    vk_board *finding = vk_add_malformed(&section->store, near.start, fault, near.start);
    vk_board *first = section->store.boards.items, *last = first + section->store.boards.count - 1;
    if (!finding)
        return;
    const vk_board *host = finding > first && near.start < finding[-1].record_end    ? finding - 1
                           : finding < last && near.start >= finding[1].record_start ? finding + 1
                                                                                     : NULL;
    if (host && own_start == VK_NOWHERE) {
        finding->record = host->record;
        finding->record_start = host->record_start;
        finding->record_end = host->record_end;
        finding->kept = host->kept;
        return;
    }
    finding->record = finding > first ? finding[-1].record + 1 : 0;
    finding->record_start = own_start != VK_NOWHERE ? own_start
                            : first == last         ? section->text.start
                                                    : near.start;
    finding->record_end = end;
    section->record_count += first != last || !section->record_count;
    for (vk_board *later = finding + 1; later <= last; later++) {
        later->record++;
        later->record_start = (uint32_t)vk_max(later->record_start, vk_min(end, later->at));
    }
}

void vk_audit(vk_section *section, const vk_dialect *dialect) {
    vk_text gap = {0}, run;
    /* Each finding may search all the text, so a line of megabytes gets only its first few. */
    size_t findings_left = MOST_SEARCHED / (section->text.end - section->text.start + 1) + 1;
    for (size_t claim = 0; vk_next_gap(section, section->text.end, &claim, &gap);)
        for (vk_text rest = gap; findings_left && vk_is_near(dialect, rest, &run);
             rest.start = run.end, findings_left--)
            add_finding(section, describe(section, dialect, run), run);
    for (size_t i = section->skipped.count; i--;) {
        uint32_t start = section->skipped.items[i];
        vk_text link = vk_link_in(vk_part(section->text, start, vk_line_end(section->text, start)));
        if (vk_may_pack_puzzle(link))
            add_finding(section, "links to puzzles are read only where the top of the file has one too",
                        link);
    }
}
