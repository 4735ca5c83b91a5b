/* Makes a template of a section. */
#include "base/places.h"
#include "read/find/words.h"
#include "read/templates/template.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_MODEL = 1 << 18, MOST_BOARDS = 256, SMALLEST_SIDE = 4, LONGEST_LINE_END = 8 };

typedef struct compiler {
    vk_template *template;
    const vk_section *section;
    uint32_t at;                  /* in the model; the steps so far cover all before it */
    const vk_cell_table **tables; /* for each byte of the model that is a cell */
    vk_labels labels;             /* those that became steps, with offsets in the model */
    const vk_label *next, *end;   /* the labels that are still to come */
} compiler;

void vk_template_free(vk_template *t) {
    if (!t)
        return;
    vk_store_free(&t->store);
    free(t->skipped.items);
    free(t->steps.items);
    free(t->audited.items);
    vk_arena_empty(&t->memory);
    free(t);
}

vk_anchor vk_anchor_at(const vk_template *t, uint32_t offset, bool is_end) {
    const vk_step *steps = t->steps.items;
    size_t low = 0;
    for (size_t high = t->steps.count; low + 1 < high;)
        *(steps[(low + high) / 2].start <= offset ? &low : &high) = (low + high) / 2;
    while (!is_end && low && steps[low - 1].start == offset)
        low--;
    return (vk_anchor){(uint32_t)low, steps[low].kind == VK_SLICES ? offset - steps[low].start : 0};
}

/* ---- The model ---- */

static const char *own_copy(vk_template *t, const char *text) {
    return text ? vk_arena_copy(&t->memory, text, strlen(text)) : NULL;
}

static bool copy_model(vk_template *t, const vk_section *section) {
    vk_text text = section->text;
    const vk_store *from = &section->store;
    uint32_t start = text.start, seen = (uint32_t)vk_max(text.end, section->seen_end) - start;
    t->model = (vk_text){(const uint8_t *)vk_arena_copy(&t->memory, text.bytes + start, seen), 0, seen,
                         text.escapes};
    t->length = text.end - start;
    t->record_count = section->record_count;
    t->lines = (uint32_t)vk_count_lines(vk_part(text, start, start + seen), start, text.end);
    t->warning = own_copy(t, section->warning);
    t->warning_at = section->warning_at - start;
    for (size_t i = 0; i < section->skipped.count; i++)
        VK_APPEND(&t->skipped, (uint32_t)vk_count_lines(text, start, section->skipped.items[i]));
    for (const vk_text *kept = from->kept.items; kept && kept < from->kept.items + from->kept.count; kept++)
        VK_APPEND(&t->store.kept, kept->bytes ? (vk_text){t->model.bytes, kept->start - start,
                                                          kept->end - start, kept->escapes}
                                              : *kept);
    for (const vk_board *board = from->boards.items; board < from->boards.items + from->boards.count;
         board++) {
        vk_board *copy = vk_add_board(&t->store, board->dialect, board->at - start);
        if (!copy)
            return false;
        size_t area = vk_area(board->dialect);
        memcpy(t->store.cells.items + copy->cells, from->cells.items + board->cells, area);
        memcpy(t->store.places.items + copy->places, from->places.items + board->places,
               area * sizeof(uint32_t));
        *copy = (vk_board){board->dialect,
                           own_copy(t, board->field),
                           .order = board->order,
                           .at = copy->at,
                           .cells = copy->cells,
                           .places = copy->places,
                           .kept = board->kept,
                           .record = board->record,
                           .record_start = board->record_start - start,
                           .record_end = board->record_end - start,
                           .key_at = board->key_at ? board->key_at - start : 0,
                           .empties = board->empties,
                           .is_listed = board->is_listed};
    }
    t->cell_count = (uint32_t)t->store.cells.count;
    t->has_spelling = vk_arena_take(&t->memory, from->boards.count);
    t->spare_cells = vk_arena_take(&t->memory, t->cell_count + VK_SLICE_BYTES);
    return t->has_spelling && t->spare_cells && !vk_memory_is_short();
}

/* ---- Steps ---- */

static void fill_slice(vk_slice *slice, const uint8_t *bytes, const vk_cell_table *const *tables,
                       size_t most) {
    static const vk_cell_table unused;
    slice->table = &unused;
    for (; slice->length < vk_min(most, VK_SLICE_BYTES); slice->length++) {
        size_t at = slice->length;
        const vk_cell_table *table = tables[at];
        if (table && slice->cell_count && table != slice->table &&
            memcmp(table->values, slice->table->values, sizeof table->values) != 0)
            break;
        slice->bytes[at] = bytes[at];
        slice->is_exact[at] = table ? 0 : 0xFF;
        if (table) {
            slice->is_cell[at] = VK_NO_CELL;
            slice->cell_bits |= UINT64_C(1) << at;
            slice->positions[at / 16][slice->lane_cells[at / 16]++] = (uint8_t)at;
            slice->cell_count++;
            slice->table = table;
        }
    }
    for (size_t byte = 0; slice->cell_count && byte < sizeof unused.values; byte++)
        slice->pages |= (uint8_t)((slice->table->values[byte] != VK_NO_CELL) << byte / 16);
}

/* Each board may start a slice of its own. */
vk_step vk_make_slices(vk_template *t, const uint8_t *bytes, const vk_cell_table *const *tables,
                       uint32_t start, uint32_t end) {
    size_t most = (end - start) / VK_SLICE_BYTES + 1 + t->store.boards.count;
    vk_slice *slice = vk_arena_take_aligned(&t->memory, most * sizeof *slice, VK_SLICE_BYTES);
    vk_step step = {VK_SLICES, start, end - start, .slices = slice};
    for (; slice && start < end; start += slice->length, step.cell_count += slice++->cell_count)
        fill_slice(slice, bytes + start, tables + start, end - start);
    step.slices_end = slice;
    return step;
}

static void add_slices(compiler *c, uint32_t end) {
    if (c->at >= end)
        return;
    VK_APPEND(&c->template->steps,
              vk_make_slices(c->template, c->template->model.bytes, c->tables, c->at, end));
    c->at = end;
}

static bool is_claimed(const vk_section *section, uint32_t start, uint32_t end) {
    for (size_t i = 0; i < section->claims.count && section->claims.items[i].start <= start; i++)
        if (end <= section->claims.items[i].end)
            return true;
    return false;
}

/* A label with no test of its own may hold the byte that follows it, and is then several. */
static void add_label(compiler *c, vk_label label) {
    vk_template *t = c->template;
    uint32_t origin = c->section->text.start, start = label.text.start - origin,
             end = label.text.end - origin;
    vk_byte_set *stops =
        start >= c->at && end < t->model.end ? vk_arena_take(&t->memory, sizeof *stops) : NULL;
    if (!stops)
        return;
    bool is_whole = label.rule->accepts || label.shortest_suspect != VK_NOWHERE;
    memset(stops->has, 1, ' ');
    stops->has['\t'] = is_whole;
    stops->has[t->model.bytes[end]] |= is_whole;
    for (const char *stop = label.rule->stops; *stop; stop++)
        stops->has[(uint8_t)*stop] = 1;
    stops->has['+'] |= !is_claimed(c->section, label.text.start, label.text.end); /* see vk_find_run */
    label.text = (vk_text){t->model.bytes, start, end, label.text.escapes};
    if (vk_label_end(stops, label.text) < end ||
        (label.rule->accepts && !label.rule->accepts(label.dialect, t->model.bytes + start, end - start)))
        return;
    stops->has['\t'] = stops->has[t->model.bytes[end]] = 1;
    VK_APPEND(&c->labels, label);
    for (; start <= end; start = c->at + 1) {
        add_slices(c, start);
        c->at = vk_label_end(stops, vk_part(label.text, start, end));
        VK_APPEND(&t->steps, (vk_step){VK_LABEL, start, c->at - start, .stops = stops, .label = label});
    }
}

static void add_labels_before(compiler *c, uint32_t end) {
    for (; c->next != c->end && c->next->text.start - c->section->text.start < end; c->next++)
        add_label(c, *c->next);
}

/* The exact bytes before a cell leave out its padding, but for a space that parts it from a word. */
static vk_step cell_step(const vk_template *t, vk_spelling *spelling, uint32_t from, uint32_t to) {
    vk_step step = {VK_CELL, from, .separator = from, .spelling = spelling};
    const uint8_t *bytes = t->model.bytes;
    while (!spelling->is_packed && step.separator < to && bytes[step.separator] == ' ')
        step.separator++;
    while (!spelling->is_packed && to > step.separator && bytes[to - 1] == ' ' &&
           (bytes[to - 2] >= 128 || spelling->ends_word.has[bytes[to - 2]]))
        to--;
    step.length = to - step.separator;
    return step;
}

/* Moves from a cell's place to its first byte, which may be its quote. */
static uint32_t cell_start(const compiler *c, const vk_spelling *spelling, uint32_t at) {
    const vk_text *model = &c->template->model;
    const uint8_t *bytes = model->bytes;
    while (!spelling->is_packed && at < model->end &&
           (bytes[at] == ' ' || (spelling->empties == VK_QUOTED_EMPTIES && vk_is_space(bytes[at]))))
        at++;
    return at - (spelling->quote && at > c->at && bytes[at - 1] == spelling->quote &&
                 bytes[at] != spelling->quote);
}

static bool add_cells(compiler *c, vk_board *board) {
    vk_template *t = c->template;
    const uint8_t *bytes = t->model.bytes;
    vk_spelling *spelling = vk_spelling_of(t, board);
    if (!spelling)
        return false;
    uint32_t *places = t->store.places.items + board->places;
    uint32_t padded = cell_start(c, spelling, board->at + places[0]);
    while (!spelling->is_packed && padded > c->at && bytes[padded - 1] == ' ' &&
           (padded < 2 || spelling->ends_word.has[bytes[padded - 2]]))
        padded--;
    add_slices(c, padded);
    for (uint32_t i = 0; i < vk_area(board->dialect); i++) {
        uint32_t start = cell_start(c, spelling, board->at + places[i]);
        add_labels_before(c, start);
        if (start < c->at)
            return false;
        places[i] = (uint32_t)t->steps.count;
        VK_APPEND(&t->steps, cell_step(t, spelling, c->at, start));
        c->at = start;
        if (vk_read_spelt(spelling, bytes, &c->at, t->model.end) < 0)
            return false;
    }
    uint32_t end = c->at;
    while (end < t->length && bytes[end] == ' ')
        end++;
    if (!spelling->is_packed && end < t->length &&
        (bytes[end] >= 128 || spelling->ends_word.has[bytes[end]])) {
        VK_APPEND(&t->steps, (vk_step){VK_PADDING, .start = c->at});
        c->at = end;
    }
    for (size_t i = 0; i < t->store.kept.count; i++)
        if (t->store.kept.items[i].bytes && t->store.kept.items[i].end >= board->at &&
            t->store.kept.items[i].start <= c->at)
            return false;
    return true;
}

static int by_start(const void *a, const void *b) {
    return (int)((const vk_label *)a)->text.start - (int)((const vk_label *)b)->text.start;
}

static bool add_steps(compiler *c) {
    vk_template *t = c->template;
    vk_board *boards = t->store.boards.items;
    for (size_t i = 0; i < t->store.boards.count; i++) {
        const vk_cell_table *table = vk_fix_cells(t, &boards[i]);
        t->has_spelling[i] = !table;
        for (uint32_t cell = 0; table && cell < vk_area(boards[i].dialect); cell++)
            c->tables[boards[i].at + t->store.places.items[boards[i].places + cell]] = table;
    }
    for (size_t i = 0; i <= t->store.boards.count; i++) {
        add_labels_before(c, i < t->store.boards.count ? boards[i].at : t->model.end);
        if (i < t->store.boards.count && t->has_spelling[i] && !add_cells(c, &boards[i]))
            return false;
    }
    add_slices(c, t->model.end);
    VK_APPEND(&t->steps, (vk_step){VK_END, .start = t->model.end});
    t->starts = vk_arena_take(&t->memory, t->steps.count * sizeof *t->starts);
    return t->starts && t->steps.count && t->steps.items[t->steps.count - 1].kind == VK_END;
}

/* The exact bytes that are no cells cannot help to make a near-board. */
static void add_audits(compiler *c) {
    vk_template *t = c->template;
    uint32_t origin = c->section->text.start;
    vk_text gap = {0};
    for (size_t claim = 0; t->dialect && vk_next_gap(c->section, origin + t->model.end, &claim, &gap);) {
        uint32_t start = gap.start - origin, end = gap.end - origin, inert = 0;
        bool has_label = false;
        for (uint32_t at = start; at < end; at++)
            inert += !t->dialect->cell_bytes.has[t->model.bytes[at]];
        for (const vk_label *label = c->labels.items; label && label < c->labels.items + c->labels.count;
             label++) {
            if (label->text.start < start || label->text.end > end ||
                is_claimed(c->section, origin + label->text.start, origin + label->text.end))
                continue;
            has_label = true;
            for (uint32_t at = label->text.start; at < label->text.end; at++)
                inert -= !t->dialect->cell_bytes.has[t->model.bytes[at]];
        }
        if (has_label)
            VK_APPEND(&t->audited, (vk_audited){vk_anchor_at(t, start, false), vk_anchor_at(t, end, true),
                                                inert + VK_FEWEST_IN_RUN});
    }
}

/* A run does not note where its cells start, so no audit may ask. */
static void add_runs(vk_template *t) {
    for (size_t i = 0; i < t->store.boards.count; i++) {
        const vk_board *board = &t->store.boards.items[i];
        const uint32_t *steps = t->store.places.items + board->places, area = vk_area(board->dialect);
        bool is_run = t->has_spelling[i] && steps[area - 1] - steps[0] == area - 1;
        for (size_t k = 0; k < t->audited.count; k++)
            is_run &= t->audited.items[k].start.step - steps[0] - 1 >= area - 1 &&
                      t->audited.items[k].end.step - steps[0] - 1 >= area - 1;
        if (is_run) {
            t->steps.items[*steps].cell_count = area;
            t->steps.items[*steps].run = vk_compile_run(t, &t->steps.items[*steps], area);
        }
    }
}

/* ---- Templates ---- */

static bool is_clean(const vk_section *section) {
    const vk_board *boards = section->store.boards.items;
    for (size_t i = 0; i < section->store.boards.count; i++)
        if (!boards[i].dialect || boards[i].dialect->layout.size != boards->dialect->layout.size ||
            boards->dialect->layout.size < SMALLEST_SIDE)
            return false;
    return section->store.boards.count - 1 < MOST_BOARDS && !section->is_irregular &&
           vk_max(section->text.end, section->seen_end) - section->text.start <= LONGEST_MODEL;
}

static bool is_packed_line(const vk_template *t) {
    const vk_board *board = t->store.boards.items;
    const vk_dialect *dialect = board->dialect;
    return t->is_fixed && t->store.boards.count == 1 && dialect->suits_kernels &&
           !dialect->layout.is_binary && !memchr(t->model.bytes, '-', t->length) && board->at == 0 &&
           t->store.places.items[t->cell_count - 1] == t->cell_count - 1 && t->length == t->model.end &&
           t->length - t->cell_count <= LONGEST_LINE_END;
}

vk_template *vk_compile(const vk_section *section, const vk_dialect *dialect) {
    vk_template *t = is_clean(section) ? vk_allocate(sizeof *t) : NULL;
    bool is_made = t && copy_model(t, section);
    compiler c = {t, section, .tables = is_made ? vk_allocate(t->model.end * sizeof(void *)) : NULL};
    vk_labels labels = {0};
    for (size_t i = 0; c.tables && i < section->labels.count; i++)
        VK_APPEND(&labels, section->labels.items[i]);
    if (c.tables && section->is_free_text)
        vk_find_labels(section, &labels);
    if (labels.count)
        qsort(labels.items, labels.count, sizeof *labels.items, by_start);
    c.next = labels.items;
    c.end = labels.count ? labels.items + labels.count : c.next;
    is_made = c.tables && add_steps(&c) && !vk_memory_is_short();
    if (is_made) {
        t->dialect = dialect;
        add_audits(&c);
        add_runs(t);
        t->end = vk_anchor_at(t, t->length, true);
        t->is_fixed = t->steps.count == 2 && t->steps.items->kind == VK_SLICES;
        t->ends_in_return = t->length == t->model.end && t->model.bytes[t->model.end - 1] == '\r' &&
                            !t->store.boards.items->dialect->layout.is_binary;
        t->is_in_place = is_packed_line(t);
        /* It must read its own model as the parser did. The copy ends in a NUL, which is no LF. */
        vk_text model = vk_part(t->model, 0, t->model.end + t->ends_in_return);
        is_made = vk_match(t, model, t->spare_cells) == t->length &&
                  memcmp(t->spare_cells, t->store.cells.items, t->cell_count) == 0;
        t->traced_start = VK_NOWHERE;
    }
    free(labels.items);
    free(c.tables);
    free(c.labels.items);
    if (is_made && !vk_memory_is_short())
        return t;
    vk_template_free(t);
    return NULL;
}
