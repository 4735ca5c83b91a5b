/* CSV: the facts of JSON Lines in flat columns, with an empty cell for null. */
#include "report/escape.h"
#include "report/insides.h"

#include <stdlib.h>

static void put_place(vk_bytes *out, validoku_place place) {
    if (place.line)
        vk_put_number(out, place.line);
    vk_put_char(out, ',');
    if (place.line)
        vk_put_number(out, place.column);
}

/* With spaces between the values, or a spreadsheet would round the board to 5.3E+80. */
static void put_board(vk_bytes *out, const validoku_board *board) {
    if (!board->cells) {
        vk_put(out, ",,");
        return;
    }
    vk_put_number(out, board->size);
    vk_put_char(out, ',');
    size_t blanks = vk_put_cells(out, board->cells, board->size, ' ');
    vk_put_char(out, ',');
    vk_put_number(out, blanks);
}

/* "row 9 value 5 r9c5 r9c9" */
static void put_conflict(vk_bytes *out, const validoku_conflict *conflict, unsigned size) {
    vk_put(out, validoku_unit_name(conflict->unit));
    vk_put_char(out, ' ');
    vk_put_number(out, conflict->number);
    vk_put(out, " value ");
    vk_put_number(out, conflict->value);
    for (unsigned i = 0; i < conflict->cell_count; i++) {
        vk_put_char(out, ' ');
        vk_put_cell_name(out, conflict->cells[i], size);
    }
}

/* A whole column, with its comma. */
static void put_cell_names(vk_bytes *out, const vk_cell_list *list, unsigned size) {
    for (size_t i = 0; i < list->count; i++) {
        vk_put(out, i ? " " : "");
        vk_put_cell_name(out, list->items[i], size);
    }
    vk_put_char(out, ',');
}

/* "thermometer r1c1 r1c2", and then the columns of the rules' names, each after its comma. */
static void put_rules(vk_bytes *out, const vk_finding *finding) {
    const validoku_board *board = finding->board;
    vk_put_char(out, ',');
    for (size_t i = 0; i < finding->broken.count; i++) {
        const validoku_rule *rule = &finding->broken.items[i]->rule;
        vk_put(out, i ? "; " : "\"");
        vk_put_rule_name(out, rule->name);
        for (size_t k = 0; k < rule->cell_count; k++) {
            vk_put_char(out, ' ');
            vk_put_cell_name(out, rule->cells[k], board->size);
        }
    }
    if (!vk_has_named_rules(board->rules)) {
        vk_put(out, ",,");
        return;
    }
    vk_put(out, finding->broken.count ? "\",\"" : ",\"");
    vk_put_applied(out, board->rules, "", "; ");
    vk_put(out, "\",");
    vk_put_unapplied(out, board->rules, "", " ");
}

static void put_search(vk_bytes *out, const vk_finding *finding) {
    const validoku_dead_end *dead_end = &finding->dead_end;
    unsigned size = finding->board->size;
    vk_put_solutions(out, finding, "");
    vk_put_char(out, ',');
    for (size_t i = 0; i < finding->witness_count; i++) {
        vk_put(out, i ? "; " : "\"");
        vk_put_cells(out, vk_witness(finding, i), size, ' ');
    }
    vk_put(out, finding->witness_count ? "\"," : ",");
    put_cell_names(out, &finding->differences, size);
    if (finding->has_dead_end && dead_end->value)
        vk_put_format(out, "%s %u value %u", validoku_unit_name(dead_end->unit), dead_end->number,
                      dead_end->value);
    else if (finding->has_dead_end)
        vk_put_cell_name(out, dead_end->cell, size);
    vk_put_char(out, ',');
    if (finding->options->explain)
        put_cell_names(out, &finding->clues, size);
}

static void put_duplicate(vk_bytes *out, const validoku_twin *duplicate) {
    if (!duplicate) {
        vk_put(out, ",,,");
        return;
    }
    vk_put_csv_cell(out, duplicate->file);
    vk_put_char(out, ',');
    if (duplicate->line)
        vk_put_number(out, duplicate->line);
    vk_put_char(out, ',');
    vk_put_number(out, duplicate->index);
    vk_put_char(out, ',');
}

static void put_pair(vk_bytes *out, const vk_finding *finding) {
    const validoku_board *answer = finding->board;
    put_cell_names(out, &finding->changed, answer->size);
    if (finding->options->mistakes) {
        put_cell_names(out, &finding->batch->mistakes, finding->puzzle->size);
        for (size_t i = 0; i < VK_MEASURES; i++) {
            vk_put_measure(out, answer, i, "");
            vk_put_char(out, ',');
        }
    }
    if (finding->options->max_solutions) {
        vk_put_solutions(out, finding, "");
        vk_put_char(out, ',');
    }
}

static void put_finding(vk_bytes *out, const validoku_report *report, vk_finding *finding) {
    const validoku_board *board = finding->board;
    vk_put_bytes(out, report->name.items, report->name.count);
    vk_put_char(out, ',');
    put_place(out, board->place);
    vk_put_char(out, ',');
    vk_put_number(out, board->index);
    vk_put_char(out, ',');
    if (board->field)
        vk_put_csv_cell(out, board->field);
    vk_put(out, finding->ok ? ",true," : ",false,");
    vk_put(out, finding->status);
    vk_put_char(out, ',');
    put_board(out, board);
    vk_put_char(out, ',');
    for (size_t i = 0; i < finding->conflicts.count; i++) {
        vk_put(out, i ? "; " : "\"");
        put_conflict(out, &finding->conflicts.items[i], board->size);
    }
    vk_put(out, finding->conflicts.count ? "\"," : ",");
    if (finding->puzzle)
        put_pair(out, finding);
    else if (finding->options->max_solutions)
        put_search(out, finding);
    if (finding->options->distinct)
        put_duplicate(out, board->duplicate_of);
    if (!finding->ok)
        vk_put_csv_cell(out, vk_message(finding));
    vk_put_format(out, ",%s,%s", finding->ok ? "" : finding->code,
                  !finding->ok && finding->option ? finding->option : "");
    put_rules(out, finding);
    for (size_t i = 0; i < finding->options->shown_count; i++) {
        vk_put_char(out, ',');
        if (board->kept && board->kept[i])
            vk_put_csv_cell(out, board->kept[i]);
    }
    vk_put_char(out, '\n');
}

static void put_header(vk_bytes *out, const validoku_options *options) {
    vk_bytes name = {0};
    vk_put(out, "file,line,column,index,field,ok,status,size,cells,blanks,conflicts,");
    vk_put(out, options->grading ? "changed_clues," : "");
    vk_put(out, options->mistakes ? "mistakes,progress,blank_accuracy,cell_accuracy,conflict_count," : "");
    vk_put(out, options->max_solutions ? "solutions," : "");
    vk_put(out, options->max_solutions && !options->grading ? "witnesses,differences,dead_end," : "");
    vk_put(out, options->explain ? "impossible_clues," : "");
    vk_put(out, options->distinct ? "duplicate_of.file,duplicate_of.line,duplicate_of.index," : "");
    vk_put(out, "message,code,option,broken,rules,not_applied");
    for (size_t i = 0; i < options->shown_count; i++) {
        name.count = 0;
        vk_put(&name, "kept.");
        vk_put(&name, options->reading.kept.items[i]);
        vk_put_char(out, ',');
        vk_put_csv_cell(out, vk_string(&name));
    }
    vk_put_char(out, '\n');
    free(name.items);
}

/* Every group has as many answers to each puzzle as the whole has. */
static size_t count_passes(const vk_summary *summary) {
    return summary->counts->passes.is_wanted ? summary->counts->passes.fewest : 0;
}

static void put_figures(vk_bytes *out, const vk_summary *summary, const vk_counts *counts) {
    vk_figures figures = vk_figures_of(summary->options, counts);
    for (const vk_figure *figure = figures.items; figure->key; figure++) {
        vk_put_figure(out, figure, "");
        vk_put_char(out, ',');
    }
    for (size_t k = 1; k <= count_passes(summary); k++) {
        vk_put_share(out, vk_pass_at(&counts->passes, k), "");
        vk_put_char(out, ',');
    }
}

static void put_summary(vk_bytes *out, const vk_summary *summary) {
    const char *complete = summary->ending != VALIDOKU_READ_ALL ? ",false\n" : ",true\n";
    vk_figures total = vk_figures_of(summary->options, summary->counts);
    vk_put(out, summary->options->by ? "by,value," : "");
    for (const vk_figure *figure = total.items; figure->key; figure++)
        vk_put_format(out, "%s,", figure->key);
    for (size_t k = 1; k <= count_passes(summary); k++)
        vk_put_format(out, "pass_at_%u,", (unsigned)k);
    vk_put(out, summary->skipped_files ? "skipped_files," : "");
    vk_put(out, "skipped_lines,complete\n");
    for (size_t i = 0; i < summary->group_count; i++) {
        const vk_group *group = summary->groups[i];
        vk_put_csv_cell(out, summary->options->by);
        vk_put_char(out, ',');
        if (group->value)
            vk_put_csv_cell(out, group->value);
        vk_put_char(out, ',');
        put_figures(out, summary, &group->counts);
        vk_put(out, summary->skipped_files ? "," : "");
        vk_put(out, complete);
    }
    vk_put(out, summary->options->by ? ",," : "");
    put_figures(out, summary, summary->counts);
    if (summary->skipped_files) {
        vk_put_number(out, summary->skipped_files);
        vk_put_char(out, ',');
    }
    vk_put_number(out, summary->skipped_lines);
    vk_put(out, complete);
}

const vk_report_form vk_csv_report = {put_header, vk_put_csv_cell, put_finding, put_summary};
