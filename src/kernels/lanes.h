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
 *     load_parts(p, step)  part k from p + k * step
 *     load_table(p)        every part from p
 *     look_up(table, i)    table[i % 16] in each lane, or 0 if the top bit of i is set
 *     zip_low, zip_high    in each part, the bytes of two vectors' low or high halves, taken in turn
 *     add_saturating(a, b)
 *     or3, majority        of three vectors
 *     or_xor(a, b, c)      a | (b ^ c)
 *     nonzero_lanes(v)     a bit for each lane */

#define VECTOR ISA(vector)
#define LANES sizeof(VECTOR)
#define LANE_INLINE static inline __attribute__((always_inline)) ISA_TARGET

/* A lane that is not zero marks a board with that fault. */
typedef struct {
    VECTOR repeats, strays;
} ISA(faults);

/* ---- From boards to lanes ---- */

/* Stores 16 cells of every board from the `keep`th on; the work for the others is compiled away. Four
 * perfect shuffles transpose a 16x16 matrix. */
LANE_INLINE void ISA(transpose16)(const uint8_t *first, size_t stride, size_t keep, VECTOR *cells) {
    VECTOR rows[16], zipped[16];
    VK_UNROLL
    for (size_t i = 0; i < 16; i++, first += stride)
        rows[i] = ISA(load_parts)(first, 16 * stride);
    VK_UNROLL
    for (size_t stage = 0; stage < 4; stage++) {
        VK_UNROLL
        for (size_t i = 0; i < 8; i++) {
            zipped[2 * i] = ISA(zip_low)(rows[i], rows[i + 8]);
            zipped[2 * i + 1] = ISA(zip_high)(rows[i], rows[i + 8]);
        }
        VK_UNROLL
        for (size_t i = 0; i < 16; i++)
            rows[i] = zipped[i];
    }
    VK_UNROLL
    for (size_t i = keep; i < 16; i++)
        cells[i] = rows[i];
}

/* ---- Classic boards: 9x9, with an alphabet that a low nibble can index ---- */

/* Returns the values that three cells, or three sets of cells, hold, and notes any that two of them share. */
LANE_INLINE VECTOR ISA(join)(VECTOR a, VECTOR b, VECTOR c, VECTOR *repeats) {
    *repeats |= ISA(majority)(a, b, c);
    return ISA(or3)(a, b, c);
}

/* Notes the repeats in a band's rows and boxes, which share their triads, and stores what each column holds.
 * Each value is one bit. */
LANE_INLINE void ISA(join_band)(const VECTOR *band, VECTOR *columns, VECTOR *repeats) {
    VECTOR triads[3][3];
    VK_UNROLL
    for (size_t box = 0; box < 3; box++) {
        const VECTOR *cells = band + 3 * box;
        VK_UNROLL
        for (size_t i = 0; i < 3; i++) {
            triads[i][box] = ISA(join)(cells[9 * i], cells[9 * i + 1], cells[9 * i + 2], repeats);
            /* A repeat among these three is one in their box as well. */
            columns[3 * box + i] = ISA(or3)(cells[i], cells[9 + i], cells[18 + i]);
        }
        ISA(join)(triads[0][box], triads[1][box], triads[2][box], repeats);
    }
    VK_UNROLL
    for (size_t row = 0; row < 3; row++)
        ISA(join)(triads[row][0], triads[row][1], triads[row][2], repeats);
}

LANE_INLINE VECTOR ISA(repeated_eights)(const vk_alphabet *alphabet, const VECTOR *cells,
                                        vk_prefetcher *ahead) {
    VECTOR table = ISA(load_table)(alphabet->nibble_eight), repeats = {0}, columns[3][9];
    VK_UNROLL
    for (size_t band = 0; band < 3; band++) {
        VECTOR bits[27];
        VK_UNROLL
        for (size_t i = 0; i < 27; i++)
            bits[i] = ISA(look_up)(table, cells[27 * band + i]);
        vk_prefetch(ahead, 8);
        ISA(join_band)(bits, columns[band], &repeats);
    }
    VK_UNROLL
    for (size_t i = 0; i < 9; i++)
        ISA(join)(columns[0][i], columns[1][i], columns[2][i], &repeats);
    return repeats;
}

/* A nine takes one bit, so the three bands lie on top of each other, in bits 0 to 2, and are checked as one.
 * The same look-up leaves a stray byte's mark in the high nibble. */
LANE_INLINE ISA(faults)
    ISA(nines_and_strays)(const vk_alphabet *alphabet, const VECTOR *cells, vk_prefetcher *ahead) {
    static const uint8_t nibbles[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    VECTOR top = ISA(load_table)(alphabet->nibble_nine), nine = (top ^ ISA(load_table)(nibbles)) & 1;
    VECTOR middle = top ^ nine ^ (nine << 1), bottom = top ^ nine ^ (nine << 2);
    VECTOR bits[27], columns[9], repeats = {0}, any = {0};
    VK_UNROLL
    for (size_t i = 0; i < 27; i++) {
        bits[i] = ISA(look_up)(top, cells[i]) ^ cells[i];
        bits[i] = ISA(or_xor)(bits[i], ISA(look_up)(middle, cells[27 + i]), cells[27 + i]);
        bits[i] = ISA(or_xor)(bits[i], ISA(look_up)(bottom, cells[54 + i]), cells[54 + i]);
    }
    vk_prefetch(ahead, 8);
    ISA(join_band)(bits, columns, &repeats);
    VK_UNROLL
    for (size_t i = 0; i < 9; i++) {
        repeats |= columns[i] & (columns[i] - 1);
        any |= columns[i];
    }
    return (ISA(faults)){repeats, any & 0xF0};
}

LANE_INLINE ISA(faults) ISA(classic_faults)(const vk_batch *batch, size_t first) {
    const uint8_t *boards = batch->boards + first * batch->stride;
    vk_prefetcher ahead = vk_prefetch_group(batch, first + LANES, LANES);
    VECTOR cells[VK_CLASSIC_CELLS];
    for (size_t cell = 0; cell < 80; cell += 16) {
        ISA(transpose16)(boards + cell, batch->stride, 0, cells + cell);
        vk_prefetch(&ahead, 12);
    }
    ISA(transpose16)(boards + 65, batch->stride, 15, cells + 65);
    vk_prefetch(&ahead, 4);
    ISA(faults) faults = ISA(nines_and_strays)(batch->alphabet, cells, &ahead);
    faults.repeats |= ISA(repeated_eights)(batch->alphabet, cells, &ahead);
    return faults;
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
static __attribute__((noinline)) ISA_TARGET void ISA(general_faults)(const vk_batch *batch, size_t first,
                                                                     ISA(faults) * faults) {
    const uint8_t *boards = batch->boards + first * batch->stride;
    size_t cell_count = vk_cell_count(batch->rules);
    VECTOR cells[VK_LANES_MAX_SIZE * VK_LANES_MAX_SIZE], repeats = {0}, strays = {0};
    for (size_t next = 0; next < cell_count; next += 16) {
        /* The last 16 cells overlap those before, so as not to read past the board. */
        size_t start = next + 16 < cell_count ? next : cell_count - 16;
        ISA(transpose16)(boards + start, batch->stride, 0, cells + start);
        for (size_t cell = start; cell < start + 16; cell++)
            cells[cell] = ISA(values_of)(batch->alphabet, cells[cell], &strays);
    }
    for (unsigned value = 1; value <= batch->rules->size; value += 8)
        repeats |= ISA(repeated_from)(batch->rules, cells, (uint8_t)value);
    *faults = (ISA(faults)){repeats, strays};
}

/* ---- The kernel's entry points ---- */

static ISA_TARGET size_t ISA(check_many)(const vk_batch *batch, size_t *failed) {
    const validoku_rules *rules = batch->rules;
    if (batch->count < LANES || rules->size < VK_LANES_MIN_SIZE || rules->size > VK_LANES_MAX_SIZE)
        return 0;
    bool classic = rules->classic && batch->alphabet->by_nibble;
    size_t done = 0;
    /* A last short group overlaps the one before, unless so few boards are quicker one by one. */
    while (batch->count - done > LANES / 16) {
        size_t first = batch->count - done < LANES ? batch->count - LANES : done;
        ISA(faults) faults;
        if (classic)
            faults = ISA(classic_faults)(batch, first);
        else
            ISA(general_faults)(batch, first, &faults);
        *failed += (size_t)__builtin_popcountll(ISA(nonzero_lanes)(faults.repeats | faults.strays) >>
                                                (done - first));
        if (batch->statuses) {
            VECTOR malformed = (VECTOR)(faults.strays != 0), conflict = (VECTOR)(faults.repeats != 0);
            VECTOR statuses = (malformed & (uint8_t)VALIDOKU_MALFORMED) |
                              (~malformed & conflict & (uint8_t)VALIDOKU_CONFLICT);
            __builtin_memcpy(batch->statuses + first, &statuses, LANES);
        }
        done = first + LANES;
    }
    return done;
}

static ISA_TARGET bool ISA(translate)(const vk_alphabet *alphabet, const uint8_t *text, size_t count,
                                      uint8_t *cells) {
    if (count < LANES)
        return false;
    VECTOR strays = {0};
    for (size_t next = 0; next < count; next += LANES) {
        size_t start = next + LANES < count ? next : count - LANES;
        VECTOR bytes;
        __builtin_memcpy(&bytes, text + start, LANES);
        VECTOR values = ISA(values_of)(alphabet, bytes, &strays);
        __builtin_memcpy(cells + start, &values, LANES);
    }
    return ISA(nonzero_lanes)(strays) == 0;
}

#undef VECTOR
#undef LANES
#undef LANE_INLINE
#undef ISA
#undef ISA_TARGET
