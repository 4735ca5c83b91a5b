/* What `check` learns of a board beyond its validity, and the words for that. */
#ifndef CLI_EVIDENCE_H
#define CLI_EVIDENCE_H

#include "buffer.h"

#include <validoku.h>

/* The statuses that `check` counts. All but the two faults are of valid boards. */
enum outcome {
    OUTCOME_PASSED = VALIDOKU_VALID,
    OUTCOME_CONFLICT = VALIDOKU_CONFLICT,
    OUTCOME_MALFORMED = VALIDOKU_MALFORMED,
    OUTCOME_INCOMPLETE,
    OUTCOME_UNSOLVABLE,
    OUTCOME_AMBIGUOUS,
    OUTCOME_UNDECIDED,
    OUTCOME_TOO_LARGE, /* reports call it undecided too */
    OUTCOMES
};

struct evidence {
    uint64_t solutions;       /* or VALIDOKU_UNDECIDED */
    const uint8_t *witnesses; /* the first two solutions, as far as there are any; NULL if not kept */
    const uint8_t *clues;     /* a board with only those that cannot all stand, or NULL */
};

struct finding;

/* Adds to a finding that has just been loaded. */
void finding_add_evidence(struct finding *finding, enum outcome outcome, const struct evidence *evidence);

/* Why a search refuses this side. */
void put_size_refusal(struct buffer *out, unsigned size);
/* What --explain found for a board with no solution. Not escaped. */
void put_explanation(struct buffer *out, const struct finding *finding);
/* On one line, in the input's symbols. Not escaped. */
void put_witness(struct buffer *out, const struct finding *finding, size_t which);

#endif
