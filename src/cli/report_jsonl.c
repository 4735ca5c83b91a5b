/* JSON Lines: an object for each finding, and nothing else. */
#include "escape.h"
#include "report.h"

static void put_place(struct buffer *out, validoku_place place) {
    if (!place.line) {
        put(out, ",\"line\":null,\"column\":null");
        return;
    }
    put(out, ",\"line\":");
    put_number(out, place.line);
    put(out, ",\"column\":");
    put_number(out, place.column);
}

static void put_board(struct buffer *out, const validoku_board *board) {
    if (!board->cells) {
        put(out, ",\"size\":null,\"cells\":null,\"blanks\":null");
        return;
    }
    put(out, ",\"size\":");
    put_number(out, board->size);
    put(out, ",\"cells\":[");
    size_t blanks = put_cells(out, board->cells, board->size, ',');
    put(out, "],\"blanks\":");
    put_number(out, blanks);
}

static void put_cell_list(struct buffer *out, const uint16_t *cells, size_t count, unsigned size) {
    put_char(out, '[');
    for (size_t i = 0; i < count; i++) {
        put(out, i ? ",[" : "[");
        put_number(out, cells[i] / size + 1);
        put_char(out, ',');
        put_number(out, cells[i] % size + 1);
        put_char(out, ']');
    }
    put_char(out, ']');
}

static void put_conflict(struct buffer *out, const validoku_conflict *conflict, unsigned size) {
    put(out, "{\"unit\":\"");
    put(out, validoku_unit_name(conflict->unit));
    put(out, "\",\"number\":");
    put_number(out, conflict->number);
    put(out, ",\"value\":");
    put_number(out, conflict->value);
    put(out, ",\"cells\":");
    put_cell_list(out, conflict->cells, conflict->cell_count, size);
    put_char(out, '}');
}

static void put_dead_end(struct buffer *out, const validoku_dead_end *dead_end, unsigned size) {
    if (dead_end->value)
        put_format(out, "{\"unit\":\"%s\",\"number\":%u,\"value\":%u}", validoku_unit_name(dead_end->unit),
                   dead_end->number, dead_end->value);
    else
        put_format(out, "{\"cell\":[%u,%u]}", dead_end->cell / size + 1, dead_end->cell % size + 1);
}

static void put_search(struct buffer *out, const struct finding *finding) {
    const struct search_finding *search = &finding->search;
    unsigned size = finding->board->size;
    put(out, ",\"solutions\":");
    if (search->solutions == VALIDOKU_UNDECIDED)
        put(out, "null");
    else
        put_number(out, search->solutions);
    put(out, ",\"witnesses\":[");
    for (size_t i = 0; i < search->witness_count; i++) {
        put(out, i ? ",[" : "[");
        put_cells(out, search->witnesses[i], size, ',');
        put_char(out, ']');
    }
    put(out, "],\"differences\":");
    put_cell_list(out, search->differences.cells, search->differences.count, size);
    put(out, ",\"dead_end\":");
    if (search->has_dead_end)
        put_dead_end(out, &search->dead_end, size);
    else
        put(out, "null");
    if (!finding->settings->explain)
        return;
    put(out, ",\"impossible_clues\":");
    if (search->clues.cells)
        put_cell_list(out, search->clues.cells, search->clues.count, size);
    else
        put(out, "null");
}

static void put_string_or_null(struct buffer *out, const char *text) {
    if (text)
        put_json_string(out, text);
    else
        put(out, "null");
}

static void put_kept(struct buffer *out, const struct settings *settings, const validoku_board *board) {
    for (size_t i = 0; i < settings->kept_count; i++) {
        put(out, i ? "," : ",\"kept\":{");
        put_json_string(out, settings->kept[i]);
        put_char(out, ':');
        put_string_or_null(out, board->kept ? board->kept[i] : NULL);
    }
    if (settings->kept_count)
        put_char(out, '}');
}

static void put_finding(struct buffer *out, const struct report *report, struct finding *finding) {
    const validoku_board *board = finding->board;
    put(out, "{\"file\":");
    put_bytes(out, report->name.bytes, report->name.length);
    put_place(out, board->place);
    put(out, ",\"index\":");
    put_number(out, board->index);
    if (board->field) {
        put(out, ",\"field\":");
        put_json_string(out, board->field);
    }
    put(out, finding->ok ? ",\"ok\":true,\"status\":\"" : ",\"ok\":false,\"status\":\"");
    put(out, finding->status);
    put_char(out, '"');
    put_board(out, board);
    put(out, ",\"conflicts\":[");
    for (size_t i = 0; i < finding->conflict_count; i++) {
        if (i)
            put_char(out, ',');
        put_conflict(out, &finding->conflicts[i], board->size);
    }
    put_char(out, ']');
    if (finding->puzzle) {
        put(out, ",\"changed_clues\":");
        put_cell_list(out, finding->changed, finding->changed_count, board->size);
    }
    if (searches(report->settings))
        put_search(out, finding);
    put_kept(out, report->settings, board);
    if (!finding->ok) {
        put(out, ",\"message\":");
        put_json_string(out, finding_message(finding));
    }
    put(out, "}\n");
}

static void put_figures(struct buffer *out, struct figures figures) {
    for (const struct figure *figure = figures.items; figure->key; figure++) {
        put_format(out, "%s\"%s\":", figure == figures.items ? "" : ",", figure->key);
        put_figure(out, figure, "null");
    }
}

static void put_groups(struct buffer *out, const struct summary *summary) {
    const struct groups *groups = &summary->tally->groups;
    put(out, ",\"by\":");
    put_json_string(out, summary->by);
    put(out, ",\"groups\":[");
    for (size_t i = 0; i < groups->count; i++) {
        put(out, i ? ",{\"value\":" : "{\"value\":");
        put_string_or_null(out, groups->slots[i].value);
        put_char(out, ',');
        put_figures(out, summary->wording->figures_of(&groups->slots[i].counts));
        put_char(out, '}');
    }
    put_char(out, ']');
}

static void put_summary(struct buffer *out, const struct summary *summary) {
    put_char(out, '{');
    put_figures(out, summary->wording->figures_of(&summary->tally->counts));
    put(out, ",\"skipped_lines\":");
    put_number(out, summary->tally->skipped_lines);
    put(out, summary->tally->cut ? ",\"complete\":false" : ",\"complete\":true");
    if (summary->by)
        put_groups(out, summary);
    put(out, "}\n");
}

const struct report_form jsonl_form = {NULL, put_json_string, put_finding, put_summary};
