/* Matches all the words of a board at once, which steps take one by one. Vector code reduces the text to its
 * separators, and to a byte for the word before each. Those stand in fixed places, so slices can match them.
 * It takes no text that the steps would not, and leaves to them what it does not take. */
#include "read/templates/slices.h"

#include <stdlib.h>
#include <string.h>

/* The byte for a word of one character is that character, and for a number of two digits that number. */
enum { BLANK_WORD = 1, LOWEST_NUMBER = 10, HIGHEST_NUMBER = 31, NO_WORD = ' ', OTHER_WORD = 0x80 };
enum { WIDTH = 32, LONGEST_BLANK = 4, LONGEST_PADDING = 2, MARGIN = 8 };

struct vk_word_run {
    uint8_t parts_words[16]; /* at a byte's low four bits, the bit of its high four */
    uint8_t blank[LONGEST_BLANK], blank_length;
    bool is_quoted; /* and so never padded */
    uint32_t count; /* of its separators */
    const uint8_t *separators;
    vk_step words;
    uint8_t *found; /* room for the separators and the words of a match */
};

/* ---- Compiling ---- */

static bool is_in_word(const vk_word_run *run, uint8_t byte) {
    return !(run->parts_words[byte % 16] >> byte / 16 & 1);
}

static bool is_padding(const vk_word_run *run, const uint8_t *at) {
    return !run->is_quoted && *at == ' ' && !is_in_word(run, at[-1]) &&
           (is_in_word(run, at[1]) || (at[1] == ' ' && is_in_word(run, at[2])));
}

static uint8_t value_of(vk_spelling *spelling, const void *word, size_t length) {
    uint8_t text[LONGEST_BLANK + 3] = {spelling->quote}, *to = text + (spelling->quote != 0);
    memcpy(to, word, length);
    to[length] = spelling->quote ? spelling->quote : ',';
    uint32_t at = 0, end = (uint32_t)length + (spelling->quote ? 2 : 0);
    int value = vk_read_spelt(spelling, text, &at, end + 1);
    return at == end && value >= 0 && value < VK_NO_CELL ? (uint8_t)value : VK_NO_CELL;
}

static void fill_table(const vk_word_run *run, vk_spelling *spelling, vk_cell_table *table) {
    for (uint8_t byte = 0; byte < 128; byte++) {
        uint8_t digits[] = {(uint8_t)('0' + byte / 10), (uint8_t)('0' + byte % 10)};
        table->values[byte] = byte > NO_WORD          ? value_of(spelling, &byte, 1)
                              : byte == NO_WORD       ? value_of(spelling, "", 0)
                              : byte >= LOWEST_NUMBER ? value_of(spelling, digits, 2)
                                                      : VK_NO_CELL;
    }
    if (run->blank_length)
        table->values[BLANK_WORD] = value_of(spelling, run->blank, run->blank_length);
}

/* Notes the separator after a cell's word, and the word if it is a long blank. */
static bool note_cell(vk_word_run *run, vk_spelling *spelling, const uint8_t *end) {
    size_t length = 0;
    while (length <= LONGEST_BLANK && is_in_word(run, end[-1 - (int)length]))
        length++;
    if (length > 1 && length <= LONGEST_BLANK && !value_of(spelling, end - length, length))
        memcpy(run->blank, end - length, run->blank_length = (uint8_t)length);
    /* Between spaces, nothing would pass for an empty cell. */
    return spelling->quote ? *end == spelling->quote : *end != ' ' || !spelling->empties;
}

/* `text` is the model between margins of line ends. Returns false if some word is no cell. */
static bool list_separators(vk_word_run *run, const vk_step *step, size_t cells, const uint8_t *text,
                            const vk_cell_table *table, const vk_cell_table **tables, uint8_t *separators) {
    const uint8_t *at = text + step->start;
    for (const vk_step *last = step + cells - 1; step <= last; at++) {
        bool ends_cell = at == text + step[1].start - run->is_quoted;
        if (is_in_word(run, *at) || is_padding(run, at)) {
            if (ends_cell)
                return false;
        } else if (ends_cell ? note_cell(run, step++->spelling, at) : !is_in_word(run, at[-1])) {
            tables[run->count] = ends_cell ? table : NULL;
            separators[run->count++] = *at;
        } else {
            return false;
        }
    }
    return true;
}

const vk_word_run *vk_compile_run(vk_template *t, const vk_step *first, size_t cells) {
    vk_spelling *spelling = first->spelling;
    size_t most = first[cells].start - first->start + 1;
    vk_word_run *run = vk_arena_take(&t->memory, sizeof *run);
    vk_cell_table *table = vk_arena_take_aligned(&t->memory, sizeof *table, VK_SLICE_BYTES);
    uint8_t *separators = vk_arena_take(&t->memory, most),
            *found = vk_arena_take(&t->memory, 2 * (most + VK_SLICE_BYTES));
    const vk_cell_table **tables = vk_allocate(most * sizeof(void *));
    uint8_t *text = vk_allocate(t->model.end + 2 * MARGIN);
    bool is_made = run && table && separators && found && tables && text && !spelling->is_packed &&
                   first[cells].start < t->model.end;
    if (is_made) {
        *run = (vk_word_run){.is_quoted = spelling->quote != 0, .separators = separators, .found = found};
        for (unsigned byte = 0; byte < 128; byte++)
            run->parts_words[byte % 16] |=
                (uint8_t)((byte <= ' ' || spelling->ends_word.has[byte]) << byte / 16);
        memcpy((uint8_t *)memset(text, '\n', t->model.end + 2 * MARGIN) + MARGIN, t->model.bytes,
               t->model.end);
        is_made = list_separators(run, first, cells, text + MARGIN, table, tables, separators);
    }
    if (is_made) {
        fill_table(run, spelling, table);
        run->words = vk_make_slices(t, memset(found, NO_WORD, run->count), tables, 0, run->count);
    }
    free((void *)tables);
    free(text);
    return is_made && run->words.slices ? run : NULL;
}

/* ---- Matching ---- */

#ifdef VK_HAS_X86
#define INLINED static inline VK_AVX2 __attribute__((always_inline))

typedef int8_t bytes32 __attribute__((vector_size(WIDTH)));
/* Writes the bytes that have a bit in the mask, and may overwrite all WIDTH. */
typedef void compressor(uint8_t *to, bytes32 bytes, uint32_t mask);

INLINED bytes32 load(const uint8_t *at) {
    return (bytes32)_mm256_loadu_si256((const void *)at);
}

INLINED bytes32 pick(bytes32 mask, bytes32 then, bytes32 otherwise) {
    return (bytes32)_mm256_blendv_epi8((__m256i)otherwise, (__m256i)then, (__m256i)mask);
}

INLINED bytes32 in_words(const vk_word_run *run, const uint8_t *at) {
    __m256i text = (__m256i)load(at), high = _mm256_srli_epi16(text, 4) & _mm256_set1_epi8(7);
    __m256i bits = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)run->parts_words));
    return (bytes32)(_mm256_shuffle_epi8(bits, text) &
                     _mm256_shuffle_epi8(_mm256_set1_epi64x((long long)0x8040201008040201), high)) == 0;
}

INLINED bytes32 words_before(const vk_word_run *run, const uint8_t *at) {
    const bytes32 zero = {0};
    bytes32 last = load(at - 1), has_one = in_words(run, at - 1), has_two = in_words(run, at - 2);
    bytes32 first = load(at - 2);
    bytes32 is_number =
        (last >= '0') & (last <= '9') & (first >= '1') & (first <= '3') & ~in_words(run, at - 3);
    bytes32 number = (first & 3) * 10 + (last & 15);
    bytes32 longer = pick(is_number & (number <= HIGHEST_NUMBER), number, zero + (int8_t)OTHER_WORD);
    if (run->blank_length) {
        const uint8_t *start = at - run->blank_length;
        bytes32 is_blank = ~in_words(run, start - 1);
        for (size_t i = 0; i < run->blank_length; i++)
            is_blank &= load(start + i) == (int8_t)run->blank[i];
        longer = pick(is_blank, zero + BLANK_WORD, longer);
    }
    return pick(has_one, pick(has_two, longer, last), zero + NO_WORD);
}

INLINED uint32_t match_run(compressor *compress, vk_slice_matcher *match, const vk_word_run *run,
                           const uint8_t *bytes, uint32_t at, uint32_t end, uint8_t *cells) {
    uint8_t *separators = run->found, *words = separators + run->count + VK_SLICE_BYTES;
    if (at < MARGIN || is_in_word(run, bytes[at - 1]))
        return VK_NOWHERE;
    for (uint32_t count = 0; end - at >= WIDTH + LONGEST_PADDING; at += WIDTH) {
        const uint8_t *here = bytes + at;
        bytes32 text = load(here), is_dropped = in_words(run, here);
        if (!run->is_quoted)
            is_dropped |= (text == ' ') & ~in_words(run, here - 1) &
                          (in_words(run, here + 1) | ((load(here + 1) == ' ') & in_words(run, here + 2)));
        uint32_t mask = ~(uint32_t)_mm256_movemask_epi8((__m256i)is_dropped), wanted = run->count - count;
        compress(separators + count, text, mask);
        compress(words + count, words_before(run, here), mask);
        count += (uint32_t)__builtin_popcount(mask);
        if (count >= run->count)
            return memcmp(separators, run->separators, run->count) == 0 &&
                           match(run->words.slices, run->words.slices_end, words, run->count + VK_SLICE_BYTES,
                                 cells)
                       ? at + (uint32_t)__builtin_ctz(_pdep_u32(1U << (wanted - 1) % WIDTH, mask)) +
                             run->is_quoted
                       : VK_NOWHERE;
    }
    return VK_NOWHERE;
}

static inline VK_AVX512 void compress_avx512(uint8_t *to, bytes32 bytes, uint32_t mask) {
    __m512i wide = _mm512_castsi256_si512((__m256i)bytes);
    _mm256_storeu_si256((void *)to, _mm512_castsi512_si256(_mm512_mask_compress_epi8(wide, mask, wide)));
}

static inline VK_AVX2 void compress_avx2(uint8_t *to, bytes32 bytes, uint32_t mask) {
    for (int i = 0; i < WIDTH / 8; i++, mask >>= 8) {
        uint64_t kept = _pext_u64((uint64_t)((__m256i)bytes)[i], _pdep_u64(mask, 0x0101010101010101) * 0xFF);
        memcpy(to, &kept, sizeof kept);
        to += __builtin_popcount(mask & 0xFF);
    }
}

VK_AVX512 uint32_t vk_match_run_avx512(const vk_word_run *run, const uint8_t *bytes, uint32_t at,
                                       uint32_t end, uint8_t *cells) {
    return match_run(compress_avx512, vk_match_slices_avx512, run, bytes, at, end, cells);
}

VK_AVX2 uint32_t vk_match_run_avx2(const vk_word_run *run, const uint8_t *bytes, uint32_t at, uint32_t end,
                                   uint8_t *cells) {
    return match_run(compress_avx2, vk_match_slices_avx2, run, bytes, at, end, cells);
}
#endif
