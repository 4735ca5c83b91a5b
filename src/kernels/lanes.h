/* The vector kernels' one design: a byte lane for each board. Once a group of boards is transposed, a vector
 * holds the same cell of them all, and checking the units takes only bitwise logic. See docs/checkers.md.
 *
 * The file of each instruction set includes this once, so it has no guard. That file first defines
 *
 *     ISA(name)            a name with its prefix
 *     ISA_TARGET           the attribute that enables its instructions
 *     ISA(vector)          a vector of uint8_t, made of 16-byte parts
 *
 * and, under ISA(), these functions:
 *
 *     load_parts(p, step)               part k from p + k * step
 *     load_wide_parts(p, step, &a, &b)  the same into a, and the 16 bytes after each part into b
 *     load_table(p)                     every part from p
 *     look_up(table, i)                 table[i % 16] in each lane, or 0 if the top bit of i is set
 *     zip_low, zip_high                 in each part, two vectors' low or high halves, a byte of each in turn
 *     add_saturating, minimum           of two vectors
 *     or3, majority                     of three vectors
 *     or_xor(a, b, c)                   a | (b ^ c)
 *     nonzero_lanes(v)                  a bit for each lane */

#define VECTOR ISA(vector)
#define LANES sizeof(VECTOR)
#define PARTS (LANES / 16)
#define LANE_INLINE static inline __attribute__((always_inline)) ISA_TARGET

/* Enough to ask for each cache line of a group of 82-byte lines, at one step for each of 27 columns. */
#define PREFETCHES_A_STEP (LANES / 32 + 1)

/* A lane that is not zero marks a board with that fault. */
typedef struct {
    VECTOR repeats, strays;
} ISA(faults);

/* ---- From boards to lanes ---- */

/* Four perfect shuffles transpose the 16x16 matrix in each part. Work on unused rows is compiled away. */
LANE_INLINE void ISA(transpose)(VECTOR rows[16]) {
    VK_UNROLL
    for (size_t half = 8; half > 0; half /= 2) {
        VK_UNROLL
        for (size_t i = 0; i < 16; i++) {
            if (i & half)
                continue;
            VECTOR low = ISA(zip_low)(rows[i], rows[i + half]);
            rows[i + half] = ISA(zip_high)(rows[i], rows[i + half]);
            rows[i] = low;
        }
    }
}

LANE_INLINE void ISA(load_16_cells)(const vk_group *group, size_t start, VECTOR cells[16]) {
    const uint8_t *next = group->boards + start;
    VK_UNROLL
    for (size_t i = 0; i < 16; i++)
        cells[i] = ISA(load_parts)(vk_advance(&next, i ? group->stride : 0), group->part_stride);
    ISA(transpose)(cells);
}

LANE_INLINE void ISA(load_32_cells)(const vk_group *group, size_t start, VECTOR cells[32]) {
    const uint8_t *next = group->boards + start;
    VK_UNROLL
    for (size_t i = 0; i < 16; i++)
        ISA(load_wide_parts)
    (vk_advance(&next, i ? group->stride : 0), group->part_stride, &cells[i], &cells[16 + i]);
    ISA(transpose)(cells);
    ISA(transpose)(cells + 16);
}

/* ---- Classic boards: 9x9, with an alphabet that a low nibble can index ----
 *
 * A band is three rows, and a triad is the three cells that a row shares with a box. Each band is checked as
 * soon as it is loaded, mostly in registers, and leaves only what its columns hold. */

/* The values that some cells of one band hold. The nines have a bit for each row, so that all three rows are
 * checked at once, and the same look-up leaves a stray byte's mark in their high nibble. */
typedef struct {
    VECTOR eights, nines;
} ISA(held);

typedef struct {
    VECTOR eights, nines[3];
} ISA(tables);

LANE_INLINE ISA(tables) ISA(load_tables)(const vk_alphabet *alphabet) {
    static const uint8_t nibbles[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    VECTOR top = ISA(load_table)(alphabet->nibble_nine), nine = (top ^ ISA(load_table)(nibbles)) & 1;
    return (ISA(tables)){ISA(load_table)(alphabet->nibble_eight),
                         {top, top ^ nine ^ (nine << 1), top ^ nine ^ (nine << 2)}};
}

/* Returns the values that three cells, or three sets of cells, hold, and notes any that two of them share. */
LANE_INLINE VECTOR ISA(join)(VECTOR a, VECTOR b, VECTOR c, VECTOR *repeats) {
    *repeats |= ISA(majority)(a, b, c);
    return ISA(or3)(a, b, c);
}

/* Notes the repeats in the box that starts at `cells`, and stores what its columns and its triads' eights
 * hold. Returns its nines. */
LANE_INLINE VECTOR ISA(join_box)(const ISA(tables) * tables, const VECTOR *cells, ISA(held) columns[3],
                                 VECTOR triads[3], VECTOR *repeats, vk_prefetcher *ahead) {
    VECTOR eights[3][3];
    VK_UNROLL
    for (size_t column = 0; column < 3; column++) {
        VECTOR nines = ISA(look_up)(tables->nines[0], cells[column]) ^ cells[column];
        VK_UNROLL
        for (size_t row = 0; row < 3; row++) {
            VECTOR cell = cells[9 * row + column];
            eights[row][column] = ISA(look_up)(tables->eights, cell);
            if (row > 0)
                nines = ISA(or_xor)(nines, ISA(look_up)(tables->nines[row], cell), cell);
        }
        /* A repeat among these three is one in their box as well. */
        columns[column].eights = ISA(or3)(eights[0][column], eights[1][column], eights[2][column]);
        columns[column].nines = nines;
        vk_prefetch(ahead, PREFETCHES_A_STEP);
    }
    VK_UNROLL
    for (size_t row = 0; row < 3; row++)
        triads[row] = ISA(join)(eights[row][0], eights[row][1], eights[row][2], repeats);
    ISA(join)(triads[0], triads[1], triads[2], repeats);
    VECTOR nines = ISA(join)(columns[0].nines, columns[1].nines, columns[2].nines, repeats);
    *repeats |= nines & (nines - 1);
    return nines;
}

LANE_INLINE ISA(faults)
    ISA(classic_faults)(const ISA(tables) * tables, const vk_group *group, vk_prefetcher ahead) {
    VECTOR repeats = {0}, all_nines = {0};
    ISA(held) columns[3][9];
    VK_UNROLL
    for (size_t band = 0; band < 3; band++) {
        VECTOR cells[32], triads[3][3], nines[3];
        /* The last load starts early, so as not to read past the board. */
        size_t early = band == 2 ? 32 - 27 : 0;
        ISA(load_32_cells)(group, 27 * band - early, cells);
        VK_UNROLL
        for (size_t box = 0; box < 3; box++)
            nines[box] = ISA(join_box)(tables, cells + early + 3 * box, columns[band] + 3 * box, triads[box],
                                       &repeats, &ahead);
        VK_UNROLL
        for (size_t row = 0; row < 3; row++)
            ISA(join)(triads[0][row], triads[1][row], triads[2][row], &repeats);
        all_nines |= ISA(join)(nines[0], nines[1], nines[2], &repeats);
    }
    VK_UNROLL
    for (size_t i = 0; i < 9; i++) {
        ISA(held) top = columns[0][i], middle = columns[1][i], bottom = columns[2][i];
        ISA(join)(top.eights, middle.eights, bottom.eights, &repeats);
        /* Two bands may hold their nines in different bits, so ask whether both are above zero. */
        repeats |=
            ISA(minimum)(top.nines, middle.nines) | ISA(minimum)(top.nines | middle.nines, bottom.nines);
    }
    return (ISA(faults)){repeats, all_nines & 0xF0};
}

/* ---- Any alphabet and any table of units ---- */

/* table[byte - first] where that is in the table, and 0 elsewhere. */
LANE_INLINE VECTOR ISA(look_up_from)(VECTOR table, uint8_t first, VECTOR bytes) {
    return ISA(look_up)(table, ISA(add_saturating)(bytes - first, (VECTOR){0} + 0x70));
}

LANE_INLINE VECTOR ISA(values_of)(const vk_alphabet *alphabet, VECTOR bytes, VECTOR *strays) {
    VECTOR values = {0}, known = {0};
    for (unsigned pages = alphabet->pages; pages; pages &= pages - 1) {
        uint8_t first = (uint8_t)(16 * __builtin_ctz(pages));
        values |= ISA(look_up_from)(ISA(load_table)(alphabet->values + first), first, bytes);
        known |= ISA(look_up_from)(ISA(load_table)(alphabet->known + first), first, bytes);
    }
    *strays |= known ^ 1;
    return values;
}

/* The repeats of the eight values from `first` on. */
LANE_INLINE VECTOR ISA(repeated_from)(const validoku_rules *rules, const VECTOR *cells, uint8_t first) {
    static const uint8_t one_hot[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    VECTOR table = ISA(load_table)(one_hot), repeats = {0};
    for (const vk_unit *unit = rules->units; unit < rules->units + rules->unit_count; unit++) {
        VECTOR seen = {0};
        for (size_t i = 0; i < rules->size; i++) {
            VECTOR bits = ISA(look_up_from)(table, first, cells[unit->cells[i]]);
            repeats |= seen & bits;
            seen |= bits;
        }
    }
    return repeats;
}

/* Kept out of line, so that classic boards do without its large frame. */
static __attribute__((noinline)) ISA_TARGET void ISA(general_faults)(const vk_batch *batch, vk_group group,
                                                                     ISA(faults) * faults) {
    size_t cell_count = vk_cell_count(batch->rules);
    VECTOR cells[VK_LANES_MAX_SIZE * VK_LANES_MAX_SIZE], repeats = {0}, strays = {0};
    for (size_t next = 0; next < cell_count; next += 16) {
        /* The last 16 cells overlap those before, so as not to read past the board. */
        size_t start = next + 16 < cell_count ? next : cell_count - 16;
        ISA(load_16_cells)(&group, start, cells + start);
        for (size_t cell = start; cell < start + 16; cell++)
            cells[cell] = ISA(values_of)(batch->alphabet, cells[cell], &strays);
    }
    for (unsigned value = 1; value <= batch->rules->size; value += 8)
        repeats |= ISA(repeated_from)(batch->rules, cells, (uint8_t)value);
    *faults = (ISA(faults)){repeats, strays};
}

/* ---- The kernel's entry points ---- */

/* Stores the statuses of a group whose parts start `spacing` boards apart, from board `first` on. Returns a
 * bit for each of those boards, set if it failed. */
LANE_INLINE uint64_t ISA(give_verdicts)(ISA(faults) faults, uint8_t *statuses, size_t first, size_t spacing) {
    VECTOR malformed = (VECTOR)(faults.strays != 0), conflict = (VECTOR)(faults.repeats != 0);
    VECTOR verdicts =
        (malformed & (uint8_t)VALIDOKU_MALFORMED) | (~malformed & conflict & (uint8_t)VALIDOKU_CONFLICT);
    uint64_t lanes = ISA(nonzero_lanes)(verdicts), boards = 0;
    VK_UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        boards |= (lanes >> 16 * part & 0xFFFF) << spacing * part;
        if (statuses)
            __builtin_memcpy(statuses + first + spacing * part, (const uint8_t *)&verdicts + 16 * part, 16);
    }
    return boards;
}

static ISA_TARGET size_t ISA(check_many)(const vk_batch *batch, size_t *failed) {
    const validoku_rules *rules = batch->rules;
    size_t count = batch->count, stride = batch->stride;
    if (rules->size < VK_LANES_MIN_SIZE || rules->size > VK_LANES_MAX_SIZE)
        return 0;
    bool classic = vk_fits_nibbles(rules, batch->alphabet);
    ISA(tables) tables = ISA(load_tables)(batch->alphabet);

    /* In a batch too short to fill the lanes, the parts overlap. */
    size_t spacing = 16, span = LANES, done = 0;
    for (; span > count; span -= PARTS - 1)
        spacing--;
    /* A last short group overlaps the one before, unless so few boards are quicker one by one. */
    while (count - done > LANES / 8) {
        size_t first = count - done < span ? count - span : done;
        vk_group group = {batch->boards + first * stride, stride, spacing * stride};
        ISA(faults) faults;
        if (classic)
            faults = ISA(classic_faults)(
                &tables, &group, vk_prefetcher_of(batch, first + 2 * LANES, LANES, 27 * PREFETCHES_A_STEP));
        else
            ISA(general_faults)(batch, group, &faults);
        uint64_t failures = ISA(give_verdicts)(faults, batch->statuses, first, spacing);
        *failed += (size_t)__builtin_popcountll(failures >> (done - first));
        done = first + span;
    }
    return done;
}

/* ---- One board at a time, with a lane for each cell ----
 *
 * A board fills at least one vector, and its last vector overlaps the one before. The entry points pass
 * constants for 9x9, which leaves that case without a loop. */

LANE_INLINE VECTOR ISA(load_values)(const vk_alphabet *alphabet, bool by_nibble, const uint8_t *text,
                                    VECTOR *strays) {
    VECTOR bytes;
    __builtin_memcpy(&bytes, text, LANES);
    if (!by_nibble)
        return ISA(values_of)(alphabet, bytes, strays);
    *strays |= (ISA(look_up)(ISA(load_table)(alphabet->nibble_nine), bytes) ^ bytes) & 0xF0;
    return ISA(look_up)(ISA(load_table)(alphabet->nibble_values), bytes);
}

LANE_INLINE bool ISA(translate_cells)(const vk_alphabet *restrict alphabet, bool by_nibble,
                                      const uint8_t *text, size_t count, uint8_t *restrict cells) {
    VECTOR strays = {0};
#pragma GCC unroll 6
    for (size_t next = 0; next < count; next += LANES) {
        size_t start = next + LANES < count ? next : count - LANES;
        VECTOR values = ISA(load_values)(alphabet, by_nibble, text + start, &strays);
        __builtin_memcpy(cells + start, &values, LANES);
    }
    return ISA(nonzero_lanes)(strays) == 0;
}

static ISA_TARGET bool ISA(translate)(const vk_alphabet *alphabet, const uint8_t *text, size_t count,
                                      uint8_t *cells) {
    if (alphabet->by_nibble)
        return ISA(translate_cells)(alphabet, true, text, VK_CLASSIC_CELLS, cells);
    return count >= LANES && ISA(translate_cells)(alphabet, false, text, count, cells);
}

LANE_INLINE validoku_grade ISA(compare_cells)(const vk_alphabet *alphabet, bool by_nibble,
                                              const uint8_t *puzzle, const uint8_t *answer, size_t count) {
    VECTOR changed = {0}, ignored = {0}, least = ~changed;
#pragma GCC unroll 6
    for (size_t next = 0; next < count; next += LANES) {
        size_t start = next + LANES < count ? next : count - LANES;
        VECTOR clues = ISA(load_values)(alphabet, by_nibble, puzzle + start, &changed);
        VECTOR values = ISA(load_values)(alphabet, by_nibble, answer + start, &ignored);
        changed |= ISA(minimum)(clues, clues ^ values);
        least = ISA(minimum)(least, values);
    }
    return vk_grade_of_cells(ISA(nonzero_lanes)(changed) != 0,
                             ISA(nonzero_lanes)(least) != UINT64_MAX >> (64 - LANES));
}

static ISA_TARGET validoku_grade ISA(compare)(const vk_alphabet *alphabet, const uint8_t *puzzle,
                                              const uint8_t *answer, size_t count) {
    if (alphabet->by_nibble)
        return ISA(compare_cells)(alphabet, true, puzzle, answer, VK_CLASSIC_CELLS);
    if (count < LANES)
        return vk_compare_cells(alphabet, puzzle, answer, count);
    return ISA(compare_cells)(alphabet, false, puzzle, answer, count);
}

#undef VECTOR
#undef LANES
#undef PARTS
#undef PREFETCHES_A_STEP
#undef LANE_INLINE
#undef ISA
#undef ISA_TARGET
