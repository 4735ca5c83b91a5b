#include "pieces.h"

#include "output.h"

enum {
    LARGE_PIECE = 256, /* the 9x9 solver needs many boards to keep its lanes full */
    LAST_PIECES = 4,   /* these are halved, so that the threads end together */
    SMALL_PIECE = 16,
    LONG_COUNT = 1000 /* a limit past which one board may take long */
};

/* ---- Cutting ---- */

static size_t piece_size(const struct settings *settings, const validoku_board *board, size_t boards_left) {
    if (board->size > 9 || settings->max_solutions > LONG_COUNT)
        return 1;
    unsigned height, width;
    validoku_rules_box(board->rules, &height, &width);
    if (height != 3 || width != 3 || settings->has_variant)
        return SMALL_PIECE;
    return boards_left > (size_t)LAST_PIECES * LARGE_PIECE ? LARGE_PIECE : LARGE_PIECE / 2;
}

static struct piece *add_piece(struct pieces *pieces, size_t start) {
    struct piece *piece = (void *)buffer_extend(&pieces->item_store, sizeof *piece);
    *piece = (struct piece){.start = start, .offset = pieces->cells.length};
    pieces->items = (void *)pieces->item_store.bytes;
    pieces->count++;
    return piece;
}

static void *make_room(struct buffer *store, size_t bytes) {
    store->length = 0;
    return buffer_extend(store, bytes);
}

/* With --all every solution is shown, and otherwise only those that make a board fail. */
static bool wants_witnesses(const struct settings *settings) {
    return lists_boards(settings) && (settings->all || settings->require == REQUIRE_UNIQUE);
}

static bool wants_clues(const struct settings *settings) {
    return lists_boards(settings) && settings->explain;
}

/* Returns whether the board is still to be searched. */
static bool judge_unsearched(struct pieces *pieces, size_t i, const validoku_board *board) {
    const struct settings *settings = pieces->settings;
    if (settings->require == REQUIRE_SOLVED && memchr(board->cells, 0, (size_t)board->size * board->size))
        pieces->outcomes[i] = OUTCOME_INCOMPLETE;
    if (searches(settings) && board->size > VALIDOKU_MAX_SEARCH_SIZE)
        pieces->outcomes[i] = OUTCOME_TOO_LARGE;
    return searches(settings) && pieces->outcomes[i] != OUTCOME_TOO_LARGE;
}

void pieces_cut(struct pieces *pieces, validoku_batch *batch) {
    size_t count = validoku_batch_count(batch), room = 0;
    pieces->outcomes =
        memcpy(make_room(&pieces->outcome_store, count), validoku_batch_statuses(batch), count);
    pieces->evidence = make_room(&pieces->evidence_store, count * sizeof *pieces->evidence);
    pieces->count = pieces->item_store.length = pieces->cells.length = 0;

    struct piece *piece = add_piece(pieces, 0);
    for (size_t i = 0; i < count; i++) {
        pieces->evidence[i] =
            (struct evidence){.solutions = pieces->outcomes[i] == OUTCOME_CONFLICT ? 0 : VALIDOKU_UNDECIDED};
        if (pieces->outcomes[i] != OUTCOME_PASSED)
            continue;
        const validoku_board *board = validoku_batch_board(batch, i);
        if (!judge_unsearched(pieces, i, board))
            continue;
        if (piece->valid_count && (piece->valid_count == room || board->rules != piece->rules)) {
            piece->end = i;
            piece = add_piece(pieces, i);
        }
        if (!piece->valid_count++) {
            piece->rules = board->rules;
            room = piece_size(pieces->settings, board, count - i);
        }
        put_bytes(&pieces->cells, board->cells, (size_t)board->size * board->size);
    }
    piece->end = count;
    if (wants_witnesses(pieces->settings))
        make_room(&pieces->witnesses, 2 * pieces->cells.length);
    if (wants_clues(pieces->settings))
        make_room(&pieces->clues, pieces->cells.length);
}

/* ---- Searching ---- */

static uint8_t outcome_of(const struct settings *settings, uint64_t solutions, uint8_t so_far) {
    if (solutions == VALIDOKU_UNDECIDED)
        return OUTCOME_UNDECIDED;
    if (!solutions && (settings->require == REQUIRE_SOLVABLE || settings->require == REQUIRE_UNIQUE))
        return OUTCOME_UNSOLVABLE;
    return solutions > 1 && settings->require == REQUIRE_UNIQUE ? OUTCOME_AMBIGUOUS : so_far;
}

static uint8_t *bytes_at(const struct buffer *store, size_t offset) {
    return (uint8_t *)store->bytes + offset;
}

/* Returns false if the search did not end. */
static bool explain(const struct pieces *pieces, const validoku_rules *rules, size_t offset,
                    const validoku_search *search, struct evidence *evidence) {
    uint8_t *clues = bytes_at(&pieces->clues, offset);
    uint64_t count;
    validoku_error error;
    if (!validoku_explain(rules, bytes_at(&pieces->cells, offset), search, clues, &count, &error))
        fail("%s", error.message);
    evidence->clues = count == VALIDOKU_UNDECIDED ? NULL : clues;
    return evidence->clues != NULL;
}

void pieces_search(const struct pieces *pieces, struct piece *piece, bool (*should_stop)(void *context),
                   void *context) {
    if (!piece->valid_count)
        return;
    const struct settings *settings = pieces->settings;
    const validoku_search search = {.struct_size = sizeof search,
                                    .limit = settings->max_solutions,
                                    .budget = settings->budget,
                                    .should_stop = should_stop,
                                    .context = context};
    size_t size = validoku_rules_size(piece->rules), cell_count = size * size;
    uint8_t *witnesses = wants_witnesses(settings) ? bytes_at(&pieces->witnesses, 2 * piece->offset) : NULL;
    uint64_t counts[LARGE_PIECE];
    validoku_error error;
    if (!validoku_count_solutions(piece->rules, bytes_at(&pieces->cells, piece->offset), cell_count,
                                  piece->valid_count, &search, counts, witnesses, &error))
        fail("%s", error.message);

    for (size_t i = piece->start, slot = 0; slot < piece->valid_count; i++) {
        if (pieces->outcomes[i] != OUTCOME_PASSED && pieces->outcomes[i] != OUTCOME_INCOMPLETE)
            continue;
        struct evidence *evidence = &pieces->evidence[i];
        evidence->solutions = counts[slot];
        evidence->witnesses = witnesses ? witnesses + 2 * slot * cell_count : NULL;
        bool ended = counts[slot] != VALIDOKU_UNDECIDED;
        if (!counts[slot] && wants_clues(settings))
            ended = explain(pieces, piece->rules, piece->offset + slot * cell_count, &search, evidence);
        if (!ended && should_stop(context)) { /* the budget may not be to blame */
            piece->end = i;
            piece->stopped = true;
            return;
        }
        pieces->outcomes[i] = outcome_of(settings, counts[slot++], pieces->outcomes[i]);
    }
}

void pieces_free(struct pieces *pieces) {
    buffer_free(&pieces->outcome_store);
    buffer_free(&pieces->evidence_store);
    buffer_free(&pieces->item_store);
    buffer_free(&pieces->cells);
    buffer_free(&pieces->witnesses);
    buffer_free(&pieces->clues);
}
