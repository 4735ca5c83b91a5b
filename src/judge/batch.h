/* The insides of the public reader and its batches. The reading gives boards; here they are paired, checked
 * and graded. */
#ifndef VK_JUDGE_BATCH_H
#define VK_JUDGE_BATCH_H

#include "bank/digest.h"
#include "bank/members.h"
#include "base/keys.h"
#include "judge/search.h"
#include "judge/wording.h"
#include "read/reader.h"
#include "validoku/report.h"

enum { VK_MOST_KEPT = 64, VK_LARGEST_IN_PLACE = 128 * 128 };

/* Puzzles from another chunk or input, which need nothing of it. */
typedef struct vk_copies {
    VK_ARRAY(validoku_board) boards;
    vk_rules_list rules; /* which they share with it */
    vk_arena memory;
} vk_copies;

/* Positions among the chunk's boards. A side with a fault has no board, and takes its place from that one. */
typedef struct vk_pair {
    uint32_t puzzle, answer;
    const char *puzzle_fault, *answer_fault;
    const uint8_t *solution; /* with "solution", unless the puzzle has a fault */
    uint32_t answer_count;   /* of its record, in the first pair of one whose answers' path was followed */
    bool is_copy;            /* the puzzle is among the copies instead */
    bool is_sample;          /* the answer is from a list */
} vk_pair;

/* A record's own rules, or why it has none. Both are NULL where it needs none. */
typedef struct vk_map {
    const validoku_rules *rules;
    const char *fault;
} vk_map;

typedef VK_ARRAY(uint16_t) vk_cell_list;

/* As in validoku_board. */
enum { VK_PROGRESS, VK_BLANK_ACCURACY, VK_CELL_ACCURACY, VK_CONFLICT_COUNT, VK_MEASURES };

typedef struct vk_measures {
    double of[VK_MEASURES];
} vk_measures;

/* With "join": all the puzzles, and what has no partner. */
typedef struct vk_joining {
    vk_copies puzzles;
    vk_keys names;
    vk_bytes is_answered;
    uint64_t lone_answers;
    validoku_place lone_place; /* of the first */
    const char *lone_name;
} vk_joining;

/* A board as it is handed out, with what it points to. */
typedef struct vk_view {
    validoku_board board;
    const char *kept[VK_MOST_KEPT];
    vk_arena strings;
    vk_wording fault;
    uint8_t *cells; /* room for VK_LARGEST_IN_PLACE */
} vk_view;

struct validoku_reader {
    validoku_options options;
    vk_arena memory; /* for those of the options that the input does not hold */
    vk_reader input;

    /* For the thread whose turn it is. */
    uint64_t pairs, puzzle_count, answer_count;
    bool has_seen_pair;
    vk_copies waiting;        /* a puzzle whose answer is in the next chunk */
    validoku_reader *puzzles; /* the other input, or NULL */
    validoku_batch *puzzle_batch;
    size_t next_puzzle;
    bool puzzles_ended;
    const char *id_field; /* that both inputs have, or NULL */
    vk_joining joining;

    /* For the thread whose turn it is at the bank. That turn moves under the input's lock. */
    uint64_t bank_turn;
    validoku_bank *bank, *own_bank;
    vk_deposit last_board; /* of the batches so far */
    vk_arena last_board_memory;
    bool is_in_bank; /* by its name */
    bool only_looks_up, bank_has_failed;
};

struct validoku_batch {
    validoku_reader *reader;
    vk_chunk chunk;
    size_t count; /* of its boards, or of its pairs */

    bool has_pairs, blames_puzzles;
    VK_ARRAY(vk_pair) pairs;
    vk_copies copies;
    uint64_t first_pair;
    vk_bytes answer_statuses, grades;

    VK_ARRAY(vk_map) maps; /* for each board or pair, if any has rules of its own */

    VK_ARRAY(vk_deposit) deposits;
    const validoku_rules *digested; /* the last that were */
    uint8_t digest[VK_DIGEST_LENGTH];
    VK_ARRAY(validoku_twin) duplicates; /* for each board, with "distinct"; with no file if it has none */
    vk_searches searches;

    /* What was last asked for. */
    vk_view board, puzzle;
    vk_view glanced_puzzle; /* which leaves the one that a caller holds as it is */
    vk_cell_list mistakes;
    vk_bytes record;
    char symbol[VK_SYMBOL_BYTES];
};

/* Fills in the board at a position in the chunk. Its status is set only once the chunk is checked. */
validoku_board *vk_view_board(validoku_batch *batch, size_t position, vk_view *view);
const validoku_board *vk_view_puzzle(validoku_batch *batch, size_t i, vk_view *view);
/* As validoku_batch_board, but for what a search finds. */
validoku_board *vk_board_of(validoku_batch *batch, size_t i);
/* The same in a batch with no pairs, and faster, but with only the status, size, rules and cells. */
const validoku_board *vk_glance_at(validoku_batch *batch, size_t i);
/* The same for a pair. It returns the puzzle, and leaves the answer in the batch's `board`. */
const validoku_board *vk_glance_at_pair(validoku_batch *batch, size_t i);
/* The dialect of board `i`, or NULL. */
const vk_dialect *vk_dialect_at(validoku_batch *batch, size_t i);

/* In the batch's turn. Sets `count`, and the chunk's error if the boards cannot be paired. */
void vk_pair_boards(validoku_batch *batch);
/* Gives each board its status, and each pair its grade. */
void vk_judge_batch(validoku_batch *batch);
/* For a batch that has its statuses. It may cut the batch short, with an error. */
void vk_find_duplicates(validoku_batch *batch);
/* Gives each pair its stored solution, or its puzzle a fault. */
void vk_take_solutions(validoku_batch *batch);
/* After a glance at the pair, the answer's cells; or NULL. An array has them in spite of one that is no
 * value. */
const uint8_t *vk_entries_of(validoku_batch *batch, size_t i, const validoku_board *puzzle);
/* It appends to `mistakes` unless that is NULL, and glances at the pair. */
vk_measures vk_measure_answer(validoku_batch *batch, size_t i, vk_cell_list *mistakes);

/* The same work for a pair that is in no batch. `status` is the answer's, and a stored solution may be NULL.
 */
validoku_grade vk_grade_of(const validoku_board *puzzle, const uint8_t *answer, validoku_status status,
                           const uint8_t *solution);
/* Why it cannot be this puzzle's, or NULL. */
const char *vk_solution_fault(const validoku_board *puzzle, const uint8_t *solution);
vk_measures vk_measure(validoku_grade grade, const validoku_board *puzzle, const uint8_t *entries,
                       validoku_status status, const uint8_t *stored, const vk_search_result *result,
                       vk_cell_list *mistakes);
/* `measures` and `result` may be NULL. */
void vk_note_measures(validoku_board *answer, const vk_measures *measures, const vk_cell_list *mistakes,
                      const vk_search_result *result);

/* In pairs.c and two_inputs.c. */
void vk_refuse_at(validoku_batch *batch, size_t position, validoku_error error);
void vk_add_copy(vk_copies *copies, validoku_board board, size_t kept_count);
void vk_pair_with_copy(validoku_batch *batch, const validoku_board *puzzle, size_t answer);
/* Returns how many of the boards have a record to themselves, and refuses the next. */
size_t vk_count_lone_boards(validoku_batch *batch, const char *option);
void vk_pair_inputs(validoku_batch *batch);
/* Fails for an option that needs to know which boards are the answers, where nothing shows that. */
bool vk_knows_answers(const validoku_reader *reader, validoku_error *error);
void vk_empty_batch(validoku_batch *batch);
void vk_empty_copies(vk_copies *copies);
void vk_free_copies(vk_copies *copies);

#endif
