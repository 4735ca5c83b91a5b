/* The rules as data: a table of units, and what each byte of a board means. */
#ifndef VK_RULES_RULES_H
#define VK_RULES_RULES_H

#include "rules/kinds.h"
#include "validoku/core.h"

#include <stdatomic.h>

enum { VK_CLASSIC_SIZE = 9, VK_CLASSIC_CELLS = 81 };

/* A byte's tally is VK_TALLY_CELL, plus 1 in the four-bit counter of its value. A stray byte's is 0. */
#define VK_TALLY_CELL (UINT64_C(1) << 36)
#define VK_TALLY(value) (VK_TALLY_CELL | (UINT64_C(1) << 4 * (value)) >> 4)

/* A byte's entries in the two nibble tables, which have a bit for each of the values 1 to 8, and for 9. The
 * second is XORed with the byte itself: that leaves the nine in bit 0, and a high nibble of zero unless the
 * byte is a stray that only shares its low nibble with a known one. */
#define VK_NIBBLE_EIGHT(value) ((uint8_t)((1U << (value)) >> 1))
#define VK_NIBBLE_NINE(byte, value) ((uint8_t)((byte) ^ ((value) == 9)))
#define VK_NIBBLE_UNUSED 0x80

/* What the bytes of a board mean. Text has one alphabet and numbers another, so checkers know of neither. */
typedef struct vk_alphabet {
    uint8_t values[256]; /* 0 for a blank or a stray byte */
    uint8_t known[256];  /* 1 for a value or a blank */
    uint16_t pages;      /* bit p is set if a byte from 16p to 16p + 15 is known */

    /* The same again, as the 9x9 kernels want it. Other sides leave these empty. */
    bool by_nibble; /* the known bytes are ASCII and differ in their low nibbles, which index these three */
    uint8_t nibble_values[16], nibble_eight[16], nibble_nine[16];
    uint64_t tallies[256];
} vk_alphabet;

typedef struct vk_unit {
    validoku_unit kind;
    unsigned number;       /* among its kind, from 1 */
    const uint16_t *cells; /* as many as the side, ascending */
} vk_unit;

/* A rule on some cells. It has an automaton, or else only forbids repeats. */
typedef struct vk_constraint {
    validoku_rule rule;
    const vk_kind_of_rule *kind;
    const uint16_t *order; /* the cells, as the automaton takes them */
    const vk_automaton *automaton;
    /* A chess rule is hundreds of pairs, so a rule on two cells also has a table. It says at
     * first * (size + 1) + second whether they can hold these values, of which 0 is a blank. */
    const bool *allows;
    uint16_t first, second;
} vk_constraint;

/* What a puzzle states besides its rules, and what may be more of them. */
enum { VK_HAS_PROSE = 1, VK_HAS_MARKS = 2 };

struct validoku_rules {
    unsigned size;
    unsigned box_height, box_width; /* 0 without boxes */
    bool classic;                   /* its units are just those of 9x9 with 3x3 boxes */
    unsigned unit_count;
    unsigned first_variant; /* how many of the units are rows, columns and boxes */
    const vk_unit *units;   /* in the order of their kinds */
    const uint8_t *box_of;  /* each cell's box or region, from 0; else its row, which forbids nothing new */
    const vk_alphabet *text, *numbers;

    const validoku_rule *given; /* the spec's extra ones */
    const vk_constraint *constraints;
    size_t given_count, constraint_count;
    vk_arena memory;
    bool is_of_record;         /* and not of a whole input */
    unsigned unapplied;        /* for the report */
    atomic_size_t more_owners; /* each of whom calls validoku_rules_free too */
};

extern const validoku_rules vk_classic_rules;

static inline const validoku_rules *vk_rules_or_classic(const validoku_rules *rules) {
    return rules ? rules : &vk_classic_rules;
}

static inline size_t vk_cell_count(const validoku_rules *rules) {
    return (size_t)rules->size * rules->size;
}

/* Makes the caller one more owner. */
validoku_rules *vk_share_rules(const validoku_rules *rules);
bool vk_add_constraints(validoku_rules *rules, const validoku_rules_spec *spec, validoku_error *error);

/* That of the squarest boxes, or 0 for a prime side. */
unsigned vk_usual_box_height(unsigned size);
/* The side of a window, or 0 if boards of this side can have none. */
unsigned vk_window_side(unsigned size);
/* These two take a spec that is sound, with both measures of its box or neither. */
size_t vk_count_units(const validoku_rules_spec *spec);
void vk_lay_out_units(const validoku_rules_spec *spec, vk_unit *units, uint16_t *cells, uint8_t *box_of);

/* Each fills an alphabet that is all zeros. `symbols` and `blanks` are as in validoku_rules_spec. */
bool vk_text_alphabet(vk_alphabet *alphabet, unsigned size, const char *symbols, const char *blanks,
                      validoku_error *error);
void vk_number_alphabet(vk_alphabet *alphabet, unsigned size);

/* Fills `error`, unless it is NULL, and returns false. */
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
bool vk_core_fail(validoku_error *error, validoku_error_kind kind, const char *format, ...);

#endif
