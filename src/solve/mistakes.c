#include "solve/mistakes.h"
#include "solve/effort.h"

#include <string.h>

enum { MOST_CELLS = VALIDOKU_MAX_SEARCH_SIZE * VALIDOKU_MAX_SEARCH_SIZE };

typedef struct mistake_search {
    const validoku_rules *rules;
    validoku_search search;
    validoku_error *error;
    bool is_undecided, has_failed;
    uint8_t *doubts; /* the entries that no solution so far has */
} mistake_search;

static void clear_doubts(const mistake_search *q, const uint8_t *solution) {
    uint8_t *restrict doubts = q->doubts;
    for (size_t cell = 0, area = vk_cell_count(q->rules); cell < area; cell++)
        doubts[cell] = doubts[cell] == solution[cell] ? 0 : doubts[cell];
}

/* If so, `solution` gets one, unless it is NULL. */
static bool is_solvable(mistake_search *q, const uint8_t *board, uint8_t *solution) {
    uint8_t witnesses[2 * MOST_CELLS];
    uint64_t count = 0;
    if (q->is_undecided || q->has_failed)
        return false;
    q->has_failed = !validoku_count_solutions(q->rules, board, 0, 1, &q->search, &count, witnesses, q->error);
    q->is_undecided = count == VALIDOKU_UNDECIDED;
    if (count != 1 || q->has_failed)
        return false;
    clear_doubts(q, witnesses);
    if (solution)
        memcpy(solution, witnesses, vk_cell_count(q->rules));
    return true;
}

/* For a puzzle with many solutions. One that has all the entries often saves a search for each. */
static void try_entries(mistake_search *q, const uint8_t *puzzle, const uint8_t *answer, uint8_t *solution) {
    size_t area = vk_cell_count(q->rules);
    uint8_t board[MOST_CELLS] = {0};
    for (size_t cell = 0; cell < area; cell++)
        board[cell] = puzzle[cell] ? puzzle[cell] : answer[cell];
    if (is_solvable(q, board, solution))
        return;
    memcpy(board, puzzle, area);
    for (size_t cell = 0; cell < area; cell++) {
        board[cell] = puzzle[cell] ? puzzle[cell] : answer[cell];
        if (board[cell] && board[cell] != solution[cell] && !is_solvable(q, board, solution))
            board[cell] = 0;
    }
    memcpy(board, puzzle, area);
    for (size_t cell = 0; cell < area; cell++) {
        board[cell] = puzzle[cell] ? puzzle[cell] : q->doubts[cell];
        if (board[cell] != puzzle[cell])
            is_solvable(q, board, NULL);
        board[cell] = puzzle[cell];
    }
}

bool vk_erase_mistakes(const validoku_rules *rules, const uint8_t *puzzle, uint64_t *solutions,
                       uint8_t *witnesses, const validoku_search *search, uint8_t *answer,
                       validoku_error *error) {
    if (!*solutions || *solutions == VALIDOKU_UNDECIDED)
        return true;
    uint8_t doubts[MOST_CELLS];
    mistake_search q = {vk_rules_or_classic(rules), *search, error, .doubts = doubts};
    size_t area = vk_cell_count(q.rules);
    q.search.limit = 1;
    memcpy(doubts, answer, area);
    clear_doubts(&q, witnesses);
    if (*solutions > 1)
        try_entries(&q, puzzle, answer, witnesses);
    for (size_t cell = 0; cell < area; cell++)
        answer[cell] = doubts[cell] ? 0 : answer[cell];
    *solutions = q.is_undecided ? VALIDOKU_UNDECIDED : *solutions;
    return !q.has_failed;
}

bool validoku_find_mistakes(const validoku_rules *rules, const uint8_t *puzzle, const uint8_t *answer,
                            const validoku_search *search, uint16_t *mistakes, uint64_t *count,
                            validoku_error *error) {
    rules = vk_rules_or_classic(rules);
    vk_effort effort;
    if (!vk_start_effort(&effort, rules, search, error))
        return false;
    effort.search.limit = 2;
    size_t area = vk_cell_count(rules);
    uint8_t witnesses[2 * MOST_CELLS], sound[MOST_CELLS];
    uint64_t solutions;
    memcpy(sound, answer, area);
    if (!validoku_count_solutions(rules, puzzle, area, 1, &effort.search, &solutions, witnesses, error) ||
        !vk_erase_mistakes(rules, puzzle, &solutions, witnesses, &effort.search, sound, error))
        return false;
    *count = solutions == VALIDOKU_UNDECIDED ? solutions : 0;
    for (size_t cell = 0; cell < area && solutions != VALIDOKU_UNDECIDED; cell++)
        if (sound[cell] != answer[cell])
            mistakes[(*count)++] = (uint16_t)cell;
    return true;
}
