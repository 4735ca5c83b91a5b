/* The bookkeeping of the 9x9 solver, and its one design compiled for each instruction set. */
#include "solve/classic.h"

#include "kernels/kernels.h"
#include "solve/classic_board.h"

#include <stdlib.h>

#ifdef VK_HAS_X86
#include <immintrin.h>
#endif

enum { MOST_LANES = 16, ROUNDS_BETWEEN_STOPS = 4096 };

/* Once no board is left to take, an idle lane takes an untried branch from a busy one. Each lane's part of
 * the search has a rank, in the order in which one lane would have come to it. So the result is the same. */
typedef struct board_search {
    size_t board;
    uint64_t solutions, steps;
    uint64_t ranks[2]; /* of the first solutions */
    unsigned lanes;    /* a bit for each that works on it */
    bool is_shared, must_repeat;
} board_search;

typedef struct lane_search {
    board_search *of;
    size_t given, depth; /* its untried boards lie between these */
    uint64_t rank, span; /* what it gives away is ranked `span` later */
} lane_search;

typedef struct classic_run {
    const vk_classic_job *job;
    size_t next_board;
    board_search boards[MOST_LANES];
    lane_search lanes[MOST_LANES];
    uint32_t untried[VK_CLASSIC_CELLS][MOST_LANES][VK_WORDS]; /* each guess fills a cell */
} classic_run;

/* The board may go to other lanes if `span` is not 0. */
static inline const uint8_t *begin_board(classic_run *run, size_t lane, board_search *search, size_t board,
                                         uint64_t span) {
    *search = (board_search){.board = board, .lanes = 1U << lane};
    run->lanes[lane] = (lane_search){search, .span = span};
    return run->job->boards + board * run->job->stride;
}

static inline const uint8_t *take_board(classic_run *run, size_t lane) {
    const vk_classic_job *job = run->job;
    while (run->next_board < job->count && job->statuses[run->next_board] != VALIDOKU_VALID)
        run->next_board++;
    /* Only two solutions have ranks, so a higher limit could be reached too soon. */
    return run->next_board == job->count ? NULL
                                         : begin_board(run, lane, &run->boards[lane], run->next_board++,
                                                       (uint64_t)(job->search->limit <= 2) << 63);
}

/* Returns the branch that the idle lane now has. */
static inline const uint32_t *share_branch(classic_run *run, size_t busy, size_t idle) {
    lane_search *own = &run->lanes[busy];
    run->lanes[idle] = (lane_search){own->of, .rank = own->rank + own->span, .span = own->span / 2};
    own->span /= 2;
    own->of->lanes |= 1U << idle;
    own->of->is_shared = true;
    return run->untried[own->given++][busy];
}

/* Returns a bit for each lane that it has stopped. */
static inline unsigned stop_lanes(classic_run *run, const board_search *search, uint64_t from_rank) {
    unsigned stopped = 0;
    for (unsigned lanes = search->lanes; lanes; lanes &= lanes - 1) {
        lane_search *each = &run->lanes[__builtin_ctz(lanes)];
        stopped |= each->rank >= from_rank ? lanes & -lanes : 0;
        each->depth = each->rank >= from_rank ? each->given : each->depth;
    }
    return stopped;
}

/* Returns where the board that the guess leaves untried goes, or NULL if the budget has run out. */
static inline uint32_t *take_step(classic_run *run, size_t lane, unsigned *stopped) {
    lane_search *own = &run->lanes[lane];
    if (own->of->steps++ < run->job->search->budget)
        return run->untried[own->depth++][lane];
    own->of->solutions = VALIDOKU_UNDECIDED;
    own->of->must_repeat = own->of->is_shared; /* one lane might have needed fewer steps */
    *stopped |= stop_lanes(run, own->of, 0);
    return NULL;
}

/* Returns where the solution goes, if it is wanted. */
static inline uint8_t *count_solution(classic_run *run, size_t lane, unsigned *stopped) {
    board_search *search = run->lanes[lane].of;
    uint64_t rank = run->lanes[lane].rank, limit = run->job->search->limit, position = search->solutions;
    uint8_t *witnesses =
        run->job->witnesses ? run->job->witnesses + 2 * search->board * VK_CLASSIC_CELLS : NULL;
    while (position && position <= 2 && rank < search->ranks[position - 1])
        position--;
    if (!position && search->solutions) {
        search->ranks[1] = search->ranks[0];
        if (witnesses && limit > 1)
            memcpy(witnesses + VK_CLASSIC_CELLS, witnesses, VK_CLASSIC_CELLS);
    }
    if (position < 2)
        search->ranks[position] = rank;
    search->solutions += search->solutions < limit;
    if (search->solutions == limit)
        *stopped |= stop_lanes(run, search, search->ranks[limit > 1]);
    return witnesses && position < 2 ? witnesses + position * VK_CLASSIC_CELLS : NULL;
}

/* Returns the board that the lane starts on, if any. */
static inline const uint8_t *finish_branch(classic_run *run, size_t lane) {
    board_search *search = run->lanes[lane].of;
    search->lanes ^= 1U << lane;
    if (search->lanes)
        return NULL;
    if (search->must_repeat)
        return begin_board(run, lane, search, search->board, 0);
    run->job->counts[search->board] = search->solutions;
    return take_board(run, lane);
}

static bool is_stopped(const classic_run *run) {
    const validoku_search *search = run->job->search;
    return search->should_stop && search->should_stop(search->context);
}

/* ---- Four lanes, which the compiler gives to SSE2, to NEON or to plain integers ---- */

typedef uint32_t plain_words __attribute__((vector_size(16), may_alias));

static inline unsigned plain_true_lanes(plain_words v) {
    v &= (plain_words){1, 2, 4, 8};
    return v[0] | v[1] | v[2] | v[3];
}

#define ISA(name) plain_##name
#define ISA_TARGET
#include "solve/classic_lanes.h"

#ifdef VK_HAS_X86
typedef uint32_t avx2_words __attribute__((vector_size(32), may_alias));
typedef uint32_t avx512_words __attribute__((vector_size(64), may_alias));

#define ISA(name) avx2_##name
#define ISA_TARGET __attribute__((target("avx2,popcnt")))
static inline ISA_TARGET unsigned avx2_true_lanes(avx2_words v) {
    return (unsigned)_mm256_movemask_ps((__m256)v);
}
#include "solve/classic_lanes.h"

#define ISA(name) avx512_##name
#define ISA_TARGET __attribute__((target("avx512f,popcnt,bmi,bmi2")))
static inline ISA_TARGET unsigned avx512_true_lanes(avx512_words v) {
    return _mm512_test_epi32_mask((__m512i)v, (__m512i)v);
}
#include "solve/classic_lanes.h"
#endif

static void solve_on_kernel(classic_run *run) {
#ifdef VK_HAS_X86
    const vk_kernel *kernel = vk_current_kernel();
    if (kernel == &vk_avx512_kernel && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) {
        avx512_solve(run);
        return;
    }
    if (kernel == &vk_avx2_kernel || kernel == &vk_avx512_kernel) {
        avx2_solve(run);
        return;
    }
#endif
    plain_solve(run);
}

bool vk_solve_classic(const vk_classic_job *job) {
    for (size_t i = 0; i < job->count; i++)
        job->counts[i] = job->statuses[i] == VALIDOKU_VALID ? VALIDOKU_UNDECIDED : 0;
    classic_run *run = malloc(sizeof *run);
    if (!run)
        return false;
    run->job = job;
    run->next_board = 0;
    if (!is_stopped(run))
        solve_on_kernel(run);
    free(run);
    return true;
}
