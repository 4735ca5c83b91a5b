#include "finding.h"

#include "output.h"

enum { CONFLICTS_IN_MESSAGE = 3 };

/* ---- Loading ---- */

static void store_conflict(const validoku_conflict *conflict, void *context) {
    struct finding *finding = context;
    put_bytes(&finding->conflict_store, conflict, sizeof *conflict);
    put_bytes(&finding->cell_store, conflict->cells, conflict->cell_count * sizeof *conflict->cells);
}

static void load_conflicts(struct finding *finding) {
    finding->conflict_store.length = finding->cell_store.length = 0;
    size_t count = validoku_conflicts(finding->board->rules, finding->board->cells, store_conflict, finding);

    /* The stores have stopped moving, so each conflict can now point at the copy of its cells. */
    validoku_conflict *conflicts = (void *)finding->conflict_store.bytes;
    const uint16_t *cells = (void *)finding->cell_store.bytes;
    for (size_t i = 0; i < count; i++) {
        conflicts[i].cells = cells;
        cells += conflicts[i].cell_count;
    }
    finding->conflicts = conflicts;
    finding->conflict_count = count;
}

static bool is_valid_with_box(const validoku_board *board, unsigned height) {
    validoku_rules_spec spec = {.struct_size = sizeof spec,
                                .size = board->size,
                                .box_height = height,
                                .box_width = board->size / height};
    validoku_rules *rules = need_memory(validoku_rules_new(&spec, NULL));
    size_t failures = validoku_check_numbers(rules, board->cells, (size_t)board->size * board->size, 1, NULL);
    validoku_rules_free(rules);
    return failures == 0;
}

static void find_box_hint(struct finding *finding) {
    for (size_t i = 0; i < finding->conflict_count; i++)
        if (finding->conflicts[i].unit != VALIDOKU_BOX)
            return;
    const validoku_board *board = finding->board;
    unsigned used_height, used_width;
    validoku_rules_box(board->rules, &used_height, &used_width);
    for (unsigned height = 2; height <= board->size / 2; height++) {
        if (height != used_height && board->size % height == 0 && is_valid_with_box(board, height)) {
            finding->hint_height = height;
            finding->hint_width = board->size / height;
            return;
        }
    }
}

void finding_load(struct finding *finding, validoku_batch *batch, size_t position) {
    finding->batch = batch;
    finding->position = position;
    finding->board = validoku_batch_board(batch, position);
    finding->conflict_count = 0;
    finding->hint_height = finding->hint_width = 0;
    if (finding->board->status == VALIDOKU_CONFLICT) {
        load_conflicts(finding);
        find_box_hint(finding);
    }
}

void finding_free(struct finding *finding) {
    buffer_free(&finding->conflict_store);
    buffer_free(&finding->cell_store);
    buffer_free(&finding->message);
}

/* ---- Words that the forms share ---- */

const char *finding_symbol(const struct finding *finding, unsigned value) {
    return validoku_batch_symbol(finding->batch, finding->position, value);
}

void put_cell_name(struct buffer *out, unsigned cell, unsigned size) {
    put_char(out, 'r');
    put_number(out, cell / size + 1);
    put_char(out, 'c');
    put_number(out, cell % size + 1);
}

void put_repeat(struct buffer *out, const validoku_conflict *conflict, unsigned size) {
    put(out, " is repeated in ");
    put(out, validoku_unit_name(conflict->unit));
    put_char(out, ' ');
    put_number(out, conflict->number);
    for (unsigned i = 0; i < conflict->cell_count; i++) {
        put_bytes(out, i ? ", " : " (", 2);
        put_cell_name(out, conflict->cells[i], size);
    }
    put_char(out, ')');
}

void put_box_hint(struct buffer *out, const struct finding *finding) {
    put(out, "this board has no conflict with --box ");
    put_number(out, finding->hint_height);
    put_char(out, 'x');
    put_number(out, finding->hint_width);
}

static void put_fault(struct buffer *out, const validoku_board *board) {
    put(out, board->fault);
    if (!board->fault_place.line)
        return;
    put(out, " (line ");
    put_number(out, board->fault_place.line);
    put(out, ", column ");
    put_number(out, board->fault_place.column);
    put_char(out, ')');
}

const char *finding_message(struct finding *finding) {
    struct buffer *out = &finding->message;
    out->length = 0;
    if (finding->board->fault)
        put_fault(out, finding->board);
    for (size_t i = 0; i < finding->conflict_count && i < CONFLICTS_IN_MESSAGE; i++) {
        if (i)
            put(out, "; ");
        put(out, finding_symbol(finding, finding->conflicts[i].value));
        put_repeat(out, &finding->conflicts[i], finding->board->size);
    }
    if (finding->conflict_count > CONFLICTS_IN_MESSAGE) {
        put(out, "; and ");
        put_count(out, finding->conflict_count - CONFLICTS_IN_MESSAGE, "more conflict");
    }
    if (finding->hint_height) {
        put(out, "; ");
        put_box_hint(out, finding);
    }
    return buffer_string(out);
}

size_t put_cells(struct buffer *out, const validoku_board *board, char separator) {
    const uint8_t *cells = board->cells;
    size_t count = (size_t)board->size * board->size, blanks = 0;
    for (size_t i = 0; i < count; i++)
        blanks += cells[i] == 0;
    if (board->size <= 9) { /* most of the time of --all goes here, and this loop becomes vector code */
        char *text = buffer_extend(out, 2 * count);
        for (size_t i = 0; i < count; i++) {
            text[2 * i] = (char)('0' + cells[i]);
            text[2 * i + 1] = separator;
        }
    } else {
        for (size_t i = 0; i < count; i++) {
            put_number(out, cells[i]);
            put_char(out, separator);
        }
    }
    out->length--; /* the last separator */
    return blanks;
}
