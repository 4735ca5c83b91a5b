/* The 9x9 solver's one design: a 32-bit lane for each board, so that reasoning is only shifts and bitwise
 * logic, with no branch. Each lane runs its own search, and takes the next board when it is done.
 *
 * classic.c includes this once for each instruction set, so it has no guard. It first defines ISA(name),
 * ISA_TARGET, the type ISA(words) and ISA(true_lanes), which gives a bit for each lane of a comparison. */

#define VECTOR ISA(words)
#define LANES (sizeof(VECTOR) / sizeof(uint32_t))
#define ALL_LANES ((1U << LANES) - 1)
#define LANE_INLINE static inline __attribute__((always_inline)) ISA_TARGET
#define LANE_OF(vectors, lane) ((uint32_t *)(vectors) + (lane))

typedef struct {
    VECTOR words[VK_WORDS];
    /* What the last round saw. */
    VECTOR own[VK_WORDS]; /* the cells that are the last place of the word's value in their row */
    VECTOR taken[3];      /* those of all values */
    VECTOR singles[3];    /* the cells with one candidate */
    VECTOR open[3], pairs[3];
} ISA(boards);

/* ---- Reasoning ---- */

LANE_INLINE VECTOR ISA(select)(uint32_t mask, VECTOR where_set, VECTOR elsewhere) {
    return ((where_set ^ elsewhere) & mask) ^ elsewhere;
}

/* Each row gets the bits of the next. */
LANE_INLINE VECTOR ISA(next_row)(VECTOR bits) {
    return ISA(select)(0xFFFFF, bits >> VK_ROW_BITS, bits << 2 * VK_ROW_BITS);
}

/* The bits hold three 3x3 matrices, whose columns are `apart` bits apart and start at `first_columns`. Keeps
 * the entries that lie on a permutation: one entry in each row and each column. */
LANE_INLINE VECTOR ISA(on_permutations)(VECTOR bits, unsigned apart, uint32_t first_columns) {
    VECTOR next = ISA(select)(first_columns << 2 * apart, bits << 2 * apart, bits >> apart);
    VECTOR previous = ISA(select)(first_columns, bits >> 2 * apart, bits << apart);
    return ISA(next_row)((next & ISA(next_row)(previous)) | (previous & ISA(next_row)(next)));
}

/* In a band, a value takes one triad of each row and each box. The three bands share one vector. */
LANE_INLINE void ISA(lock_rows)(VECTOR bands[3]) {
    const uint32_t lowest = VK_EACH_ROW(0111);
    VECTOR top = bands[0] | bands[0] >> 1 | bands[0] >> 2, middle = bands[1] << 1 | bands[1] | bands[1] >> 1;
    VECTOR bottom = bands[2] << 2 | bands[2] << 1 | bands[2];
    VECTOR triads = ISA(on_permutations)(ISA(select)(lowest, top, ISA(select)(lowest << 1, middle, bottom)),
                                         3, VK_EACH_ROW(7));
    VK_UNROLL
    for (unsigned band = 0; band < 3; band++) {
        VECTOR kept = triads >> band & lowest;
        bands[band] &= (kept << 3) - kept;
    }
}

/* In a stack of three boxes, it takes one column of each box. The three stacks share one vector. */
LANE_INLINE void ISA(lock_columns)(VECTOR bands[3]) {
    VECTOR top = bands[0] | bands[0] >> 10 | bands[0] >> 20,
           middle = bands[1] << 10 | bands[1] | bands[1] >> 10;
    VECTOR bottom = bands[2] << 20 | bands[2] << 10 | bands[2];
    VECTOR columns = ISA(on_permutations)(ISA(select)(0777, top, ISA(select)(0777 << 10, middle, bottom)), 1,
                                          VK_EACH_ROW(0111));
    top = columns & 0777;
    middle = columns & 0777 << 10;
    bottom = columns & 0777 << 20;
    bands[0] &= top | top << 10 | top << 20;
    bands[1] &= middle >> 10 | middle | middle << 10;
    bands[2] &= bottom >> 20 | bottom >> 10 | bottom;
}

/* All of each row that has a bit set. */
LANE_INLINE VECTOR ISA(rows_with)(VECTOR bits) {
    VECTOR carries = (bits + VK_ALL_CELLS) & VK_EACH_ROW(01000);
    return carries - (carries >> 9);
}

/* A bit for each lane. */
typedef struct {
    unsigned dead, solved, stuck;
} ISA(outcome);

/* One round. It ends in a guess as soon as no single is left to place, which is quicker than to make sure
 * that another round would remove nothing. */
LANE_INLINE ISA(outcome) ISA(reason)(ISA(boards) * boards) {
    VECTOR once[3] = {{0}}, twice[3] = {{0}}, thrice[3] = {{0}}, taken[3] = {{0}}, homeless = {0};
    for (size_t first = 0; first < VK_WORDS; first += 3) {
        VECTOR bands[3];
        VK_UNROLL
        for (size_t band = 0; band < 3; band++) {
            VECTOR word = boards->words[first + band], forced = word & boards->singles[band];
            word &= ~(taken[band] | (boards->taken[band] & ~boards->own[first + band]));
            bands[band] = word & (forced | ~ISA(rows_with)(forced));
        }
        ISA(lock_rows)(bands);
        ISA(lock_columns)(bands);
        homeless |= (bands[0] - 1); /* a value with no permutation has lost all its cells */
        VK_UNROLL
        for (size_t band = 0; band < 3; band++) {
            VECTOR word = bands[band], own = word & ~ISA(rows_with)(word & (word - VK_EACH_ROW(1)));
            boards->words[first + band] = word;
            boards->own[first + band] = own;
            taken[band] |= own;
            thrice[band] |= twice[band] & word;
            twice[band] |= once[band] & word;
            once[band] |= word;
        }
    }
    VECTOR pending = {0}, broken = homeless >> 31;
    VK_UNROLL
    for (size_t band = 0; band < 3; band++) {
        /* A single that its value has not taken by now shares its row with another. */
        broken |= (once[band] ^ VK_ALL_CELLS) | (boards->singles[band] & ~taken[band]);
        boards->taken[band] = taken[band];
        boards->singles[band] = twice[band] ^ VK_ALL_CELLS;
        boards->open[band] = twice[band];
        boards->pairs[band] = twice[band] & ~thrice[band];
        pending |= taken[band] ^ twice[band] ^ VK_ALL_CELLS;
    }
    unsigned dead = ISA(true_lanes)((VECTOR)(broken != 0));
    unsigned settled = ISA(true_lanes)((VECTOR)(pending == 0)) & ~dead;
    unsigned full = ISA(true_lanes)((VECTOR)((twice[0] | twice[1] | twice[2]) == 0));
    return (ISA(outcome)){dead, settled & full, settled & ~full};
}

/* ---- Searching ---- */

/* Returns false if there is none. */
LANE_INLINE bool ISA(load_board)(ISA(boards) * boards, size_t lane, const uint8_t *cells) {
    VK_UNROLL_IF_LARGE
    for (size_t band = 0; band < 3; band++) {
        if (!cells)
            return false;
        vk_load_band(cells + 27 * band, LANE_OF(boards->words + band, lane), LANES,
                     LANE_OF(boards->singles + band, lane));
        *LANE_OF(boards->taken + band, lane) = 0;
    }
    return true;
}

LANE_INLINE void ISA(load_branch)(ISA(boards) * boards, size_t lane, const uint32_t *saved) {
    VK_UNROLL_IF_LARGE
    for (size_t i = 0; i < VK_WORDS; i++)
        *LANE_OF(boards->words + i, lane) = saved[i];
    VK_UNROLL
    for (size_t band = 0; band < 3; band++)
        *LANE_OF(boards->taken + band, lane) = *LANE_OF(boards->singles + band, lane) = 0;
}

/* Returns a bit for each lane that is done with its branch. */
LANE_INLINE unsigned ISA(advance)(classic_run *run, ISA(boards) * boards, unsigned busy) {
    ISA(outcome) outcome = ISA(reason)(boards);
    unsigned stopped = 0;
    for (unsigned lanes = outcome.solved & busy; lanes; lanes &= (lanes - 1) & ~stopped) {
        size_t lane = (size_t)__builtin_ctz(lanes);
        uint8_t *witness = count_solution(run, lane, &stopped);
        for (size_t band = 0; witness && band < 3; band++)
            vk_store_band(LANE_OF(boards->words + band, lane), LANES, witness + 27 * band);
    }
    for (unsigned lanes = outcome.stuck & busy & ~stopped; lanes; lanes &= (lanes - 1) & ~stopped) {
        size_t lane = (size_t)__builtin_ctz(lanes);
        uint32_t *other = take_step(run, lane, &stopped);
        if (other)
            vk_guess(LANE_OF(boards->words, lane), LANES,
                     vk_choose_cell(LANE_OF(boards->open, lane), LANE_OF(boards->pairs, lane), LANES), other);
    }
    return (outcome.dead | outcome.solved | stopped) & busy;
}

/* Returns the lanes that are busy now. */
LANE_INLINE unsigned ISA(fill_idle_lanes)(classic_run *run, ISA(boards) * boards, unsigned busy) {
    for (unsigned lanes = busy; lanes && busy != ALL_LANES; lanes &= lanes - 1) {
        size_t lane = (size_t)__builtin_ctz(lanes), idle = (size_t)__builtin_ctz(~busy);
        if (run->lanes[lane].depth > run->lanes[lane].given && run->lanes[lane].span) {
            ISA(load_branch)(boards, idle, share_branch(run, lane, idle));
            busy |= 1U << idle;
        }
    }
    return busy;
}

static ISA_TARGET void ISA(solve)(classic_run *run) {
    ISA(boards) boards = {0};
    unsigned busy = 0;
    for (size_t lane = 0; lane < LANES && ISA(load_board)(&boards, lane, take_board(run, lane)); lane++)
        busy |= 1U << lane;
    for (unsigned round = 1; busy && (round % ROUNDS_BETWEEN_STOPS || !is_stopped(run)); round++) {
        for (unsigned lanes = ISA(advance)(run, &boards, busy); lanes; lanes &= lanes - 1) {
            size_t lane = (size_t)__builtin_ctz(lanes);
            lane_search *own = &run->lanes[lane];
            if (own->depth > own->given)
                ISA(load_branch)(&boards, lane, run->untried[--own->depth][lane]);
            else if (!ISA(load_board)(&boards, lane, finish_branch(run, lane)))
                busy ^= 1U << lane;
        }
        busy = ISA(fill_idle_lanes)(run, &boards, busy);
    }
}

#undef VECTOR
#undef LANES
#undef ALL_LANES
#undef LANE_INLINE
#undef LANE_OF
#undef ISA
#undef ISA_TARGET
