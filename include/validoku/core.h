/* The core of validoku: does a board obey the rules?
 *
 * A board of side n has n*n cells, in reading order. A cell is a blank or holds a value from 1 to n. A unit
 * is a row, a column, a box, or one that a variant adds. A board is valid when no unit repeats a value and no
 * other rule is broken; it need not be solvable.
 *
 * The core needs only libc, never prints or exits, and allocates only in validoku_rules_new. Threads may
 * share every call and every handle. Enums and library-owned structs may gain members at their end. */
#ifndef VALIDOKU_CORE_H
#define VALIDOKU_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VALIDOKU_VERSION "0.2.0"
#define VALIDOKU_MAX_SIZE 255

#ifdef __GNUC__
#define VALIDOKU_API __attribute__((visibility("default")))
#else
#define VALIDOKU_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is running, which may be later than VALIDOKU_VERSION. */
VALIDOKU_API const char *validoku_version(void);

/* ---- Classic 9x9 boards, with no set-up ---- */

/* Cells are '1' to '9', and '.' or '0' for a blank. False for a conflict and for any other byte; the batch
 * calls below tell the two apart. All 81 cells must be readable, and nothing past them is read. */
VALIDOKU_API bool validoku_is_valid(const char cells[81]);
VALIDOKU_API bool validoku_is_valid_grid(const char grid[9][9]);
VALIDOKU_API bool validoku_is_valid_rows(char *const rows[9]);

/* Cells are 1 to 9, and 0 for a blank. */
VALIDOKU_API bool validoku_is_valid_numbers(const uint8_t cells[81]);

/* ---- Errors ---- */

typedef enum validoku_error_kind {
    VALIDOKU_ERROR_NONE,
    VALIDOKU_ERROR_USAGE,  /* an argument or option that cannot be used */
    VALIDOKU_ERROR_INPUT,  /* input that cannot be read as boards */
    VALIDOKU_ERROR_SYSTEM, /* see system_code */
    VALIDOKU_ERROR_MEMORY,
    VALIDOKU_ERROR_NO_BOARDS /* input with nothing like a board, such as notes or a picture */
} validoku_error_kind;

/* A call that can fail fills one of these when it does. Pass NULL to go without. */
typedef struct validoku_error {
    validoku_error_kind kind;
    int system_code;       /* an errno value, or 0 */
    uint64_t line, column; /* the place in the input, from 1; 0 where there is none */
    char message[488];     /* UTF-8; it may quote the input, control codes included */
} validoku_error;

/* ---- Rules: a side, boxes and an alphabet ---- */

typedef struct validoku_rules validoku_rules;

#define VALIDOKU_NO_BOXES 1U
/* The two long diagonals. */
#define VALIDOKU_WITH_DIAGONALS 2U
/* Windoku: k x k squares a cell apart, from r2c2 on. It needs a side of k*k. */
#define VALIDOKU_WITH_WINDOWS 4U
/* Disjoint groups: the cells at one position in every box or region. */
#define VALIDOKU_WITH_GROUPS 8U
/* One diagonal: that from the top left, or that from the bottom left. */
#define VALIDOKU_WITH_FALLING_DIAGONAL 16U
#define VALIDOKU_WITH_RISING_DIAGONAL 32U

/* A rule beyond units, under its name in docs/variants.md, which also says what cells and values each takes.
 * A cage of r1c1 and r1c2 with the sum 4, and the knight's move rule, are:
 *
 *     {"killercage", (uint16_t[]){0, 1}, 2, (unsigned[]){4}, 1}
 *     {.name = "antiknight"}
 */
typedef struct validoku_rule {
    const char *name;
    const uint16_t *cells; /* each row * n + column, counted from 0 */
    size_t cell_count;
    const unsigned *values;
    size_t value_count;
} validoku_rule;

/* Zero is the default of each member but the first two:
 *
 *     validoku_rules_spec spec = {.struct_size = sizeof spec, .size = 6};
 */
typedef struct validoku_rules_spec {
    size_t struct_size; /* sizeof this struct, which lets it grow */
    unsigned size;      /* the side, 1 to VALIDOKU_MAX_SIZE */
    unsigned flags;     /* any of those above */
    /* The default is the squarest shape, wider than high, and no boxes for a prime side. */
    unsigned box_height, box_width;
    /* For validoku_check_text: a byte for each value, in order. The default is 1-9 and then A-Z in either
     * case, which ends at a side of 35. */
    const char *alphabet;
    /* For validoku_check_text: the bytes that mean a blank. The default is those of ".0" that are not in
     * the alphabet. */
    const char *blanks;
    /* Jigsaw regions in place of boxes: any byte for each cell, the same one within a region. There must be n
     * regions of n cells, and they need not be connected. */
    const uint8_t *regions;
    const validoku_rule *extra;
    size_t extra_count;
} validoku_rules_spec;

/* Returns NULL if the spec contradicts itself, a rule is too large, or memory is short. The spec is not kept.
 */
VALIDOKU_API validoku_rules *validoku_rules_new(const validoku_rules_spec *spec, validoku_error *error);
VALIDOKU_API void validoku_rules_free(validoku_rules *rules);

/* Below, NULL rules are the classic ones: a side of 9 with 3x3 boxes. */

VALIDOKU_API unsigned validoku_rules_size(const validoku_rules *rules);
/* Returns false, and stores zeros, if the rules have no boxes. */
VALIDOKU_API bool validoku_rules_box(const validoku_rules *rules, unsigned *height, unsigned *width);

/* The box or region of a cell, row * n + column, from 1; 0 if the rules have neither. */
VALIDOKU_API unsigned validoku_rules_region(const validoku_rules *rules, size_t cell);

/* The spec's extra rules, in its order and with their default values; NULL past the last. They last as long
 * as the rules. */
VALIDOKU_API const validoku_rule *validoku_rules_extra(const validoku_rules *rules, size_t index);

/* ---- Batches ---- */

typedef enum validoku_status {
    VALIDOKU_VALID,
    VALIDOKU_CONFLICT,
    VALIDOKU_MALFORMED /* a cell is neither a value nor a blank; this wins over a conflict */
} validoku_status;

/* Checks `count` boards of one byte a cell, each `stride` bytes after the last, and returns how many are
 * not valid. Unless it is NULL, `statuses` gets a validoku_status for each board. No alignment is needed,
 * and nothing before the first cell or after the last is read. */
VALIDOKU_API size_t validoku_check_text(const validoku_rules *rules, const char *boards, size_t stride,
                                        size_t count, uint8_t *statuses);
/* The same for cells that are 1 to n, and 0 for a blank. The calls below take a board in this form. */
VALIDOKU_API size_t validoku_check_numbers(const validoku_rules *rules, const uint8_t *boards, size_t stride,
                                           size_t count, uint8_t *statuses);

/* Turns one board of text into numbers. Returns the index of the first stray byte, or n*n if there is
 * none. `text` and `cells` must not overlap. */
VALIDOKU_API size_t validoku_text_to_numbers(const validoku_rules *rules, const char *text, uint8_t *cells);

/* ---- Where and why ---- */

typedef enum validoku_unit {
    VALIDOKU_ROW,
    VALIDOKU_COLUMN,
    VALIDOKU_BOX,
    VALIDOKU_DIAGONAL,
    VALIDOKU_WINDOW,
    VALIDOKU_GROUP,
    VALIDOKU_REGION
} validoku_unit;

/* "row", "column", "box", "diagonal", "window", "group" or "region". */
VALIDOKU_API const char *validoku_unit_name(validoku_unit unit);

/* One value that one unit repeats. The library owns it, and it lasts for the visit. */
typedef struct validoku_conflict {
    validoku_unit unit;
    unsigned number; /* of the unit among its kind, from 1, in reading order of their first cells */
    unsigned value;
    unsigned cell_count;
    const uint16_t *cells; /* ascending, each row * n + column, counted from 0 */
} validoku_conflict;

typedef void validoku_conflict_visitor(const validoku_conflict *conflict, void *context);

/* Visits every conflict, ordered by unit, number and value, and returns how many there are. `visit` may be
 * NULL. A cell above n is in no conflict. */
VALIDOKU_API size_t validoku_conflicts(const validoku_rules *rules, const uint8_t *cells,
                                       validoku_conflict_visitor *visit, void *context);

typedef void validoku_rule_visitor(const validoku_rule *rule, void *context);

/* Visits each extra rule that no filling of its own blanks satisfies, and returns how many there are. One
 * such as "antiknight" is visited for each pair of cells that breaks it. What is visited lasts as long as the
 * rules. `visit` may be NULL. */
VALIDOKU_API size_t validoku_broken_rules(const validoku_rules *rules, const uint8_t *cells,
                                          validoku_rule_visitor *visit, void *context);

/* ---- Grading: is an answer a solution of its puzzle? Any solution is right. ---- */

/* The last one that holds is the grade. */
typedef enum validoku_grade {
    VALIDOKU_GRADE_CORRECT,
    VALIDOKU_GRADE_INCOMPLETE,   /* the answer has a blank */
    VALIDOKU_GRADE_CONFLICT,     /* it repeats a value, or breaks another rule */
    VALIDOKU_GRADE_CHANGED_CLUE, /* it altered a clue, or left one blank */
    VALIDOKU_GRADE_UNREADABLE,   /* it is malformed */
    VALIDOKU_GRADE_BAD_PUZZLE,   /* the puzzle is malformed or has a conflict */
    VALIDOKU_GRADE_MISMATCH      /* in place of a conflict, where a reader compares with a stored solution */
} validoku_grade;

/* "correct", "incomplete", "conflict", "changed_clue", "unreadable", "bad_puzzle" or "mismatch". */
VALIDOKU_API const char *validoku_grade_name(validoku_grade grade);

/* Grades `count` pairs, and returns how many are not correct. Unless it is NULL, `grades` gets a
 * validoku_grade for each. The boards are as in the batch calls. A stride of 0 repeats one board. */
VALIDOKU_API size_t validoku_grade_text(const validoku_rules *rules, const char *puzzles,
                                        size_t puzzle_stride, const char *answers, size_t answer_stride,
                                        size_t count, uint8_t *grades);
VALIDOKU_API size_t validoku_grade_numbers(const validoku_rules *rules, const uint8_t *puzzles,
                                           size_t puzzle_stride, const uint8_t *answers, size_t answer_stride,
                                           size_t count, uint8_t *grades);

/* Returns how many clues the answer altered or left blank. Unless it is NULL, `changed` gets their cells,
 * ascending, in room for n*n. */
VALIDOKU_API size_t validoku_changed_clues(const validoku_rules *rules, const uint8_t *puzzle,
                                           const uint8_t *answer, uint16_t *changed);

/* ---- For games. Rows and columns count from 0, and what the cell holds now is ignored. ---- */

/* True if no other cell of this cell's units holds `value`, and each extra rule on the cell can be kept with
 * it. False for an argument out of range. */
VALIDOKU_API bool validoku_can_place(const validoku_rules *rules, const uint8_t *cells, unsigned row,
                                     unsigned column, unsigned value);
/* Stores the values that may go in the cell, ascending, in room for n, and returns how many there are. */
VALIDOKU_API unsigned validoku_candidates(const validoku_rules *rules, const uint8_t *cells, unsigned row,
                                          unsigned column, uint8_t *values);

/* ---- Kernels. All give the same verdicts. ---- */

/* The kernel in use. At first it is the one that VALIDOKU_KERNEL names in the environment, if this
 * processor runs that, and otherwise the fastest. */
VALIDOKU_API const char *validoku_kernel(void);
/* The kernels that this processor runs, slowest first; NULL past the last. */
VALIDOKU_API const char *validoku_kernel_at(size_t index);
/* Chooses the kernel for the whole process. Fails for a name that validoku_kernel_at does not give. */
VALIDOKU_API bool validoku_use_kernel(const char *name, validoku_error *error);

#ifdef __cplusplus
}
#endif

#endif
