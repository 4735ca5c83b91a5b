/* A layout says how a file or a field writes its boards. A dialect is a layout made ready for reading. */
#ifndef VK_READ_DIALECT_H
#define VK_READ_DIALECT_H

#include "base/byte_set.h"
#include "base/text.h"
#include "os/os.h"
#include "read/options/options.h"

typedef enum vk_symbols {
    VK_DIGITS,  /* 1-9, then A-Z */
    VK_NUMBERS, /* 1 to 255 */
    VK_LETTERS, /* A-Z */
    VK_HEX,     /* 0-9, then A-F */
    VK_GIVEN    /* by --alphabet */
} vk_symbols;

/* These blanks also draw rules and borders. */
static inline bool vk_is_stroke(uint32_t character) {
    return character == '-' || character == '_' || character == '*';
}

/* It has no hidden padding, so that memcmp can compare two. */
typedef struct vk_layout {
    uint8_t size;
    uint8_t symbols; /* a vk_symbols */
    bool lower_case;
    bool is_binary; /* a cell is a number, and not its digits */
    bool is_answer; /* in a field of them, which may have an offset of its own */
} vk_layout;

/* What a character or a word is as a cell, besides 0 for a blank and 1 to n. */
enum { VK_STRAY = -1, VK_OUT_OF_RANGE = -2 };

/* A *symbol* is how a cell is written, whatever it means: a character, or one of these. */
enum {
    VK_EMPTY_SYMBOL = 0x110000,   /* an empty field */
    VK_LOST_SYMBOL,               /* nothing, where that is no way to write a blank */
    VK_NULL_SYMBOL,               /* `null`, `None`, `nil` or `undefined` */
    VK_CELLS_SYMBOL,              /* a word that is not one cell, and may be several */
    VK_PROSE_SYMBOL,              /* one that is none */
    VK_DOUBLED_SYMBOL = 0x110100, /* plus a character that stands twice, as in `..` */
    VK_NUMBER_SYMBOL = 0x200000   /* plus one more than a number such as `12`, `-1` or `5.0` */
};

static inline uint32_t vk_symbol_of_number(uint32_t number) {
    return number <= 9 ? '0' + number : VK_NUMBER_SYMBOL + 1 + number;
}

static inline bool vk_is_one_cell(uint32_t symbol) {
    return symbol != VK_CELLS_SYMBOL && symbol != VK_PROSE_SYMBOL;
}

uint32_t vk_symbol_of_word(vk_text word);
/* Of a number in an array, which nothing wraps or rounds. */
uint32_t vk_symbol_of_real(double number);

typedef struct vk_dialect {
    vk_layout layout;
    const vk_options *options;
    int16_t cells[128];
    uint8_t marks[128];     /* 0 for a character of a word; else the mark that stands for its kind */
    bool is_usual[128];     /* a digit, or a cell in the layout's letter case */
    bool is_cell[256];      /* the byte alone is a value or a blank */
    vk_byte_set cell_bytes; /* those, and the bytes of longer characters and escapes */

    /* Only a dialect from vk_dialect_for has these. */
    validoku_rules *rules;
    const char *misfit; /* why there are no rules for this side */
    bool suits_kernels; /* text that the rules take for a board is that board */
    struct vk_dialect *next;
} vk_dialect;

/* The dialects of one input. Threads share them, and they last as long as the reader. */
typedef struct vk_dialects {
    const vk_options *options;
    vk_options *answer_options; /* the same with the offset of answers, or NULL */
    vk_mutex lock;
    vk_dialect *first;
    vk_arena memory;
} vk_dialects;

/* Enough of a dialect to try a layout. */
void vk_dialect_init(vk_dialect *dialect, vk_layout layout, const vk_options *options);
/* Returns NULL if memory is short. */
const vk_dialect *vk_dialect_for(vk_dialects *dialects, vk_layout layout);
/* The same layout in a field of answers. `dialect` may be NULL. */
const vk_dialect *vk_for_answers(vk_dialects *dialects, const vk_dialect *dialect);
void vk_dialects_init(vk_dialects *dialects, const vk_options *options);
void vk_dialects_free(vk_dialects *dialects);

int vk_cell_of_wide(const vk_dialect *dialect, uint32_t symbol);
int vk_cell_of_number(const vk_dialect *dialect, int64_t number);

static inline int vk_cell_of(const vk_dialect *dialect, uint32_t symbol) {
    return symbol < 128 ? dialect->cells[symbol] : vk_cell_of_wide(dialect, symbol);
}

static inline int vk_cell_of_word(const vk_dialect *dialect, vk_text word) {
    return vk_cell_of(dialect, vk_symbol_of_word(word));
}

static inline uint32_t vk_area(const vk_dialect *dialect) {
    return (uint32_t)dialect->layout.size * dialect->layout.size;
}

enum { VK_SYMBOL_BYTES = 12 };
/* Writes a value as the dialect does, with a NUL after it. */
void vk_write_symbol(const vk_dialect *dialect, unsigned value, char symbol[VK_SYMBOL_BYTES]);

#endif
