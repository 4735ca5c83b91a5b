/* validoku check */
#include "commands.h"
#include "judge.h"

static const char *status_name(unsigned status) {
    static const char *const names[] = {
        [VALIDOKU_VALID] = "valid", [VALIDOKU_CONFLICT] = "conflict", [VALIDOKU_MALFORMED] = "malformed"};
    return names[status];
}

static void put_sentence(struct buffer *out, const struct counts *counts) {
    put_count(out, counts->boards, "board");
    put(out, ": ");
    put_number(out, counts->by_status[VALIDOKU_VALID]);
    put(out, " valid, ");
    put_number(out, counts->by_status[VALIDOKU_CONFLICT]);
    put(out, " with conflicts, ");
    put_number(out, counts->by_status[VALIDOKU_MALFORMED]);
    put(out, " malformed");
}

static struct figures figures_of(const struct counts *counts) {
    return (struct figures){{
        {.key = "boards", .value = counts->boards},
        {.key = "valid", .value = counts->by_status[VALIDOKU_VALID]},
        {.key = "conflict", .value = counts->by_status[VALIDOKU_CONFLICT]},
        {.key = "malformed", .value = counts->by_status[VALIDOKU_MALFORMED]},
        {.key = "failed", .value = counts->boards - counts->by_status[VALIDOKU_VALID]},
        {.key = "undecided", .value = 0}, /* validity is always decided */
    }};
}

int run_check(const struct settings *settings) {
    static const struct scheme scheme = {
        .statuses_of = validoku_batch_statuses,
        .status_name = status_name,
        .last_status = VALIDOKU_MALFORMED,
        .wording = {.figures_of = figures_of, .put_sentence = put_sentence},
        .after_success = "Valid means that no value is repeated. A valid board need not be solvable.\n"};
    return run_scheme(settings, &scheme);
}
