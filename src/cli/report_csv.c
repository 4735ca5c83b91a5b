/* CSV: the facts of JSON Lines in flat columns, with an empty cell for null. */
#include "escape.h"
#include "report.h"

static void put_place(struct buffer *out, validoku_place place) {
    if (place.line)
        put_number(out, place.line);
    put_char(out, ',');
    if (place.line)
        put_number(out, place.column);
}

/* With spaces between the values, or a spreadsheet would round the board to 5.3E+80. */
static void put_board(struct buffer *out, const validoku_board *board) {
    if (!board->cells) {
        put(out, ",,");
        return;
    }
    put_number(out, board->size);
    put_char(out, ',');
    size_t blanks = put_cells(out, board->cells, board->size, ' ');
    put_char(out, ',');
    put_number(out, blanks);
}

/* "row 9 value 5 r9c5 r9c9" */
static void put_conflict(struct buffer *out, const validoku_conflict *conflict, unsigned size) {
    put(out, validoku_unit_name(conflict->unit));
    put_char(out, ' ');
    put_number(out, conflict->number);
    put(out, " value ");
    put_number(out, conflict->value);
    for (unsigned i = 0; i < conflict->cell_count; i++) {
        put_char(out, ' ');
        put_cell_name(out, conflict->cells[i], size);
    }
}

/* A whole column, with its comma. */
static void put_cell_names(struct buffer *out, struct cell_list list, unsigned size) {
    for (size_t i = 0; i < list.count; i++) {
        put(out, i ? " " : "");
        put_cell_name(out, list.cells[i], size);
    }
    put_char(out, ',');
}

static void put_search(struct buffer *out, const struct finding *finding) {
    const struct search_finding *search = &finding->search;
    const validoku_dead_end *dead_end = &search->dead_end;
    unsigned size = finding->board->size;
    if (search->solutions != VALIDOKU_UNDECIDED)
        put_number(out, search->solutions);
    put_char(out, ',');
    for (size_t i = 0; i < search->witness_count; i++) {
        put(out, i ? "; " : "\"");
        put_cells(out, search->witnesses[i], size, ' ');
    }
    put(out, search->witness_count ? "\"," : ",");
    put_cell_names(out, search->differences, size);
    if (search->has_dead_end && dead_end->value)
        put_format(out, "%s %u value %u", validoku_unit_name(dead_end->unit), dead_end->number,
                   dead_end->value);
    else if (search->has_dead_end)
        put_cell_name(out, dead_end->cell, size);
    put_char(out, ',');
    if (finding->settings->explain)
        put_cell_names(out, search->clues, size);
}

static void put_finding(struct buffer *out, const struct report *report, struct finding *finding) {
    const validoku_board *board = finding->board;
    put_bytes(out, report->name.bytes, report->name.length);
    put_char(out, ',');
    put_place(out, board->place);
    put_char(out, ',');
    put_number(out, board->index);
    put_char(out, ',');
    if (board->field)
        put_csv_cell(out, board->field);
    put(out, finding->ok ? ",true," : ",false,");
    put(out, finding->status);
    put_char(out, ',');
    put_board(out, board);
    put_char(out, ',');
    for (size_t i = 0; i < finding->conflict_count; i++) {
        put(out, i ? "; " : "\"");
        put_conflict(out, &finding->conflicts[i], board->size);
    }
    put(out, finding->conflict_count ? "\"," : ",");
    if (finding->puzzle)
        put_cell_names(out, (struct cell_list){finding->changed, finding->changed_count}, board->size);
    if (searches(report->settings))
        put_search(out, finding);
    if (!finding->ok)
        put_csv_cell(out, finding_message(finding));
    for (size_t i = 0; i < report->settings->kept_count; i++) {
        put_char(out, ',');
        if (board->kept && board->kept[i])
            put_csv_cell(out, board->kept[i]);
    }
    put_char(out, '\n');
}

static void put_header(struct buffer *out, const struct report *report) {
    struct buffer name = {0};
    put(out, "file,line,column,index,field,ok,status,size,cells,blanks,conflicts,");
    put(out, searches(report->settings) ? "solutions,witnesses,differences,dead_end," : "");
    put(out, report->settings->explain ? "impossible_clues," : "");
    put(out, report->settings->grades ? "changed_clues,message" : "message");
    for (size_t i = 0; i < report->settings->kept_count; i++) {
        name.length = 0;
        put_format(&name, "kept.%s", report->settings->kept[i]);
        put_char(out, ',');
        put_csv_cell(out, buffer_string(&name));
    }
    put_char(out, '\n');
    buffer_free(&name);
}

static void put_figures(struct buffer *out, struct figures figures) {
    for (const struct figure *figure = figures.items; figure->key; figure++) {
        put_figure(out, figure, "");
        put_char(out, ',');
    }
}

static void put_summary(struct buffer *out, const struct summary *summary) {
    const struct tally *tally = summary->tally;
    const char *complete = tally->cut ? ",false\n" : ",true\n";
    struct figures total = summary->wording->figures_of(&tally->counts);
    put(out, summary->by ? "by,value," : "");
    for (const struct figure *figure = total.items; figure->key; figure++)
        put_format(out, "%s,", figure->key);
    put(out, "skipped_lines,complete\n");
    for (size_t i = 0; i < tally->groups.count; i++) {
        const struct group *group = &tally->groups.slots[i];
        put_csv_cell(out, summary->by);
        put_char(out, ',');
        if (group->value)
            put_csv_cell(out, group->value);
        put_char(out, ',');
        put_figures(out, summary->wording->figures_of(&group->counts));
        put(out, complete);
    }
    put(out, summary->by ? ",," : "");
    put_figures(out, total);
    put_number(out, tally->skipped_lines);
    put(out, complete);
}

const struct report_form csv_form = {put_header, put_csv_cell, put_finding, put_summary};
