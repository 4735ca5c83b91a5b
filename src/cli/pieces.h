/* What --require asks of the boards of one batch. Their searches are cut into pieces, which any thread may
 * do. */
#ifndef CLI_PIECES_H
#define CLI_PIECES_H

#include "buffer.h"
#include "evidence.h"
#include "options.h"

/* Boards that stand together, of which the valid ones have the same rules. */
struct piece {
    size_t start, end; /* in the batch. A search that is stopped moves the end back to what it decided. */
    size_t valid_count;
    size_t offset; /* of their cells */
    const validoku_rules *rules;
    bool done, stopped;
};

/* Start with all zeros but the first, and reuse it from batch to batch. */
struct pieces {
    const struct settings *settings;
    /* For each board. A piece's are final once it has been searched. */
    uint8_t *outcomes;
    struct evidence *evidence;
    struct piece *items;
    size_t count;

    struct buffer outcome_store, evidence_store, item_store, cells, witnesses, clues;
};

/* Copies all that the searches need, so that they leave the batch to its own thread. There is at least one
 * piece. */
void pieces_cut(struct pieces *pieces, validoku_batch *batch);
/* Threads may search different pieces at once. Once `should_stop` is true, it must stay so. */
void pieces_search(const struct pieces *pieces, struct piece *piece, bool (*should_stop)(void *context),
                   void *context);
void pieces_free(struct pieces *pieces);

#endif
