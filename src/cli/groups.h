/* Counts of boards by status, in all and for each value of the field that --by names. */
#ifndef CLI_GROUPS_H
#define CLI_GROUPS_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_STATUSES = 8 };

struct counts {
    uint64_t boards;
    uint64_t by_status[MAX_STATUSES]; /* the command says what each means */
};

void counts_add(struct counts *total, const struct counts *more);

struct group {
    char *value; /* NULL for the records that lack the field */
    struct counts counts;
};

/* A hash table, in which a slot with no boards is free. All zeros is an empty one. */
struct groups {
    struct group *slots;
    size_t count, capacity;
};

void groups_count(struct groups *groups, const char *value, unsigned status);
/* Leaves `more` empty. */
void groups_take(struct groups *total, struct groups *more);
/* Puts the groups in the first `count` slots: numbers by size, then other values, then NULL. Nothing can be
 * added after that. */
void groups_sort(struct groups *groups);
void groups_free(struct groups *groups);

#endif
