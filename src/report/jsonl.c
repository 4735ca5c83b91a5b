/* JSON Lines: an object for each finding, and nothing else. */
#include "report/escape.h"
#include "report/insides.h"

#include <stdlib.h>

/* Nothing for NULL. */
static void put_member(vk_bytes *out, const char *lead, const char *text) {
    if (text) {
        vk_put(out, lead);
        vk_put_json_string(out, text);
    }
}

static void put_place(vk_bytes *out, validoku_place place) {
    if (!place.line) {
        vk_put(out, ",\"line\":null,\"column\":null");
        return;
    }
    vk_put(out, ",\"line\":");
    vk_put_number(out, place.line);
    vk_put(out, ",\"column\":");
    vk_put_number(out, place.column);
}

static void put_board(vk_bytes *out, const validoku_board *board) {
    if (!board->cells) {
        vk_put(out, ",\"size\":null,\"cells\":null,\"blanks\":null");
        return;
    }
    vk_put(out, ",\"size\":");
    vk_put_number(out, board->size);
    vk_put(out, ",\"cells\":[");
    size_t blanks = vk_put_cells(out, board->cells, board->size, ',');
    vk_put(out, "],\"blanks\":");
    vk_put_number(out, blanks);
}

static void put_cell_list(vk_bytes *out, const uint16_t *cells, size_t count, unsigned size) {
    vk_put_char(out, '[');
    for (size_t i = 0; i < count; i++) {
        vk_put(out, i ? ",[" : "[");
        vk_put_number(out, cells[i] / size + 1);
        vk_put_char(out, ',');
        vk_put_number(out, cells[i] % size + 1);
        vk_put_char(out, ']');
    }
    vk_put_char(out, ']');
}

static void put_conflict(vk_bytes *out, const validoku_conflict *conflict, unsigned size) {
    vk_put(out, "{\"unit\":\"");
    vk_put(out, validoku_unit_name(conflict->unit));
    vk_put(out, "\",\"number\":");
    vk_put_number(out, conflict->number);
    vk_put(out, ",\"value\":");
    vk_put_number(out, conflict->value);
    vk_put(out, ",\"cells\":");
    put_cell_list(out, conflict->cells, conflict->cell_count, size);
    vk_put_char(out, '}');
}

static void put_rules(vk_bytes *out, const vk_finding *finding) {
    const validoku_board *board = finding->board;
    vk_put(out, "],\"broken\":[");
    for (size_t i = 0; i < finding->broken.count; i++) {
        const validoku_rule *rule = &finding->broken.items[i]->rule;
        vk_put(out, i ? ",{\"rule\":\"" : "{\"rule\":\"");
        vk_put_rule_name(out, rule->name);
        vk_put(out, "\",\"cells\":");
        put_cell_list(out, rule->cells, rule->cell_count, board->size);
        vk_put_char(out, '}');
    }
    if (vk_has_named_rules(board->rules)) {
        vk_put(out, "],\"rules\":[");
        vk_put_applied(out, board->rules, "\"", ",");
        vk_put(out, "],\"not_applied\":[");
        vk_put_unapplied(out, board->rules, "\"", ",");
    }
    vk_put_char(out, ']');
}

static void put_dead_end(vk_bytes *out, const validoku_dead_end *dead_end, unsigned size) {
    if (dead_end->value)
        vk_put_format(out, "{\"unit\":\"%s\",\"number\":%u,\"value\":%u}", validoku_unit_name(dead_end->unit),
                      dead_end->number, dead_end->value);
    else
        vk_put_format(out, "{\"cell\":[%u,%u]}", dead_end->cell / size + 1, dead_end->cell % size + 1);
}

static void put_search(vk_bytes *out, const vk_finding *finding) {
    unsigned size = finding->board->size;
    vk_put(out, ",\"solutions\":");
    vk_put_solutions(out, finding, "null");
    vk_put(out, ",\"witnesses\":[");
    for (size_t i = 0; i < finding->witness_count; i++) {
        vk_put(out, i ? ",[" : "[");
        vk_put_cells(out, vk_witness(finding, i), size, ',');
        vk_put_char(out, ']');
    }
    vk_put(out, "],\"differences\":");
    put_cell_list(out, finding->differences.items, finding->differences.count, size);
    vk_put(out, ",\"dead_end\":");
    if (finding->has_dead_end)
        put_dead_end(out, &finding->dead_end, size);
    else
        vk_put(out, "null");
    if (!finding->options->explain)
        return;
    vk_put(out, ",\"impossible_clues\":");
    if (finding->knows_clues)
        put_cell_list(out, finding->clues.items, finding->clues.count, size);
    else
        vk_put(out, "null");
}

static void put_string_or_null(vk_bytes *out, const char *text) {
    if (text)
        vk_put_json_string(out, text);
    else
        vk_put(out, "null");
}

static void put_kept(vk_bytes *out, const validoku_options *options, const validoku_board *board) {
    for (size_t i = 0; i < options->shown_count; i++) {
        vk_put(out, i ? "," : ",\"kept\":{");
        vk_put_json_string(out, options->reading.kept.items[i]);
        vk_put_char(out, ':');
        put_string_or_null(out, board->kept ? board->kept[i] : NULL);
    }
    if (options->shown_count)
        vk_put_char(out, '}');
}

static void put_duplicate(vk_bytes *out, const validoku_twin *duplicate) {
    put_member(out, ",\"duplicate_of\":{\"file\":", duplicate->file);
    vk_put(out, duplicate->line ? ",\"line\":" : ",\"line\":null");
    if (duplicate->line)
        vk_put_number(out, duplicate->line);
    vk_put(out, ",\"index\":");
    vk_put_number(out, duplicate->index);
    vk_put_char(out, '}');
}

static void put_pair(vk_bytes *out, const vk_finding *finding) {
    const validoku_board *answer = finding->board;
    vk_put(out, ",\"changed_clues\":");
    put_cell_list(out, finding->changed.items, finding->changed.count, answer->size);
    if (finding->options->mistakes) {
        vk_put(out, finding->knows_mistakes ? ",\"mistakes\":" : ",\"mistakes\":null");
        if (finding->knows_mistakes)
            put_cell_list(out, answer->mistakes, answer->mistake_count, finding->puzzle->size);
        for (size_t i = 0; i < VK_MEASURES; i++) {
            vk_put(out, ",\"");
            vk_put(out, vk_measure_keys[i]);
            vk_put(out, "\":");
            vk_put_measure(out, answer, i, "null");
        }
    }
    if (finding->knows_clues) {
        vk_put(out, ",\"impossible_clues\":");
        put_cell_list(out, finding->clues.items, finding->clues.count, finding->puzzle->size);
    }
    if (finding->options->max_solutions) {
        vk_put(out, ",\"solutions\":");
        vk_put_solutions(out, finding, "null");
    }
}

void vk_put_json_finding(vk_bytes *out, const vk_bytes *name, vk_finding *finding) {
    const validoku_board *board = finding->board;
    vk_put(out, "{\"file\":");
    vk_put_bytes(out, name->items, name->count);
    put_place(out, board->place);
    vk_put(out, ",\"index\":");
    vk_put_number(out, board->index);
    put_member(out, ",\"field\":", board->field);
    vk_put(out, finding->ok ? ",\"ok\":true,\"status\":\"" : ",\"ok\":false,\"status\":\"");
    vk_put(out, finding->status);
    vk_put_char(out, '"');
    put_board(out, board);
    vk_put(out, ",\"conflicts\":[");
    for (size_t i = 0; i < finding->conflicts.count; i++) {
        if (i)
            vk_put_char(out, ',');
        put_conflict(out, &finding->conflicts.items[i], board->size);
    }
    put_rules(out, finding);
    if (finding->puzzle)
        put_pair(out, finding);
    else if (finding->options->max_solutions)
        put_search(out, finding);
    if (VK_HAS_READERS && board->duplicate_of)
        put_duplicate(out, board->duplicate_of);
    else if (VK_HAS_READERS && finding->options->distinct)
        vk_put(out, ",\"duplicate_of\":null");
    if (VK_HAS_READERS)
        put_kept(out, finding->options, board);
    if (!finding->ok) {
        put_member(out, ",\"message\":", vk_message(finding));
        put_member(out, ",\"code\":", finding->code);
        put_member(out, ",\"option\":", finding->option);
    }
    vk_put(out, "}\n");
}

static void put_finding(vk_bytes *out, const validoku_report *report, vk_finding *finding) {
    vk_put_json_finding(out, &report->name, finding);
}

static void put_figures(vk_bytes *out, const vk_summary *summary, const vk_counts *counts) {
    vk_figures figures = vk_figures_of(summary->options, counts);
    for (const vk_figure *figure = figures.items; figure->key; figure++) {
        vk_put_format(out, "%s\"%s\":", figure == figures.items ? "" : ",", figure->key);
        vk_put_figure(out, figure, "null");
    }
    /* CSV lacks these, as they would move its columns. */
    if (!summary->options->grading && summary->options->max_solutions) {
        vk_put(out, ",\"ambiguous\":");
        vk_put_number(out, counts->by_unmet[VK_AMBIGUOUS]);
        vk_put(out, ",\"unsolvable\":");
        vk_put_number(out, counts->by_unmet[VK_UNSOLVABLE]);
    }
    for (size_t k = 1; summary->counts->passes.is_wanted && k <= counts->passes.fewest; k++) {
        vk_put_format(out, "%s\"%u\":", k == 1 ? ",\"pass_at\":{" : ",", (unsigned)k);
        vk_put_share(out, vk_pass_at(&counts->passes, k), "null");
        vk_put(out, k == counts->passes.fewest ? "}" : "");
    }
}

static void put_groups(vk_bytes *out, const vk_summary *summary) {
    put_member(out, ",\"by\":", summary->options->by);
    vk_put(out, ",\"groups\":[");
    for (size_t i = 0; i < summary->group_count; i++) {
        vk_put(out, i ? ",{\"value\":" : "{\"value\":");
        put_string_or_null(out, summary->groups[i]->value);
        vk_put_char(out, ',');
        put_figures(out, summary, &summary->groups[i]->counts);
        vk_put_char(out, '}');
    }
    vk_put_char(out, ']');
}

static void put_summary(vk_bytes *out, const vk_summary *summary) {
    vk_put_char(out, '{');
    put_figures(out, summary, summary->counts);
    if (summary->counts->other_sizes) {
        vk_bytes note = {0};
        vk_put_size_note(&note, summary->options, summary->counts);
        put_member(out, ",\"message\":", vk_string(&note));
        free(note.items);
    }
    if (summary->skipped_files) {
        vk_put(out, ",\"skipped_files\":");
        vk_put_number(out, summary->skipped_files);
    }
    vk_put(out, ",\"skipped_lines\":");
    vk_put_number(out, summary->skipped_lines);
    vk_put(out, summary->ending != VALIDOKU_READ_ALL ? ",\"complete\":false" : ",\"complete\":true");
    if (summary->options->by)
        put_groups(out, summary);
    vk_put(out, "}\n");
}

const vk_report_form vk_jsonl_report = {NULL, vk_put_json_string, put_finding, put_summary};
