/* One lexer for all languages cuts text into pieces. A *literal* is a string, a flat list or a long word.
 * Each is a piece of its own, however the source breaks it, so `[[1, 2, 0, 0], [0, 0, 1, 2]]`, `"1200\n0012"`
 * and two plain rows look alike to every later step. */
#ifndef VK_READ_LEXER_H
#define VK_READ_LEXER_H

#include "read/find/words.h"

typedef VK_ARRAY(vk_cell) vk_cells;

/* All that it takes to go on from a place. */
typedef struct vk_lexer_place {
    uint32_t at, line_start;
    uint32_t string_end;  /* its closing quote; or 0 outside a string */
    bool follows_literal; /* on this line */
} vk_lexer_place;

enum { VK_DEEPEST_LIST = 16 };

typedef struct vk_lexer {
    vk_text text;
    const vk_dialect *dialect;
    unsigned least_side;
    bool is_answer;
    bool is_field;
    vk_lexer_place place;
    uint32_t seen_end;                /* how far it has looked ahead */
    uint32_t opened[VK_DEEPEST_LIST]; /* where the open brackets stand */
    unsigned depth;
    vk_text uncommented; /* the rest of a line whose `#` has started no comment, and is not looked at again */
    vk_cells tokens;     /* of the last piece */
} vk_lexer;

typedef enum vk_piece_kind { VK_PLAIN, VK_LONG_WORD, VK_STRING, VK_FLAT_LIST } vk_piece_kind;

typedef struct vk_piece {
    uint32_t start, end;
    uint32_t width; /* in characters */
    vk_piece_kind kind;
    bool is_beside_literal;
    bool ends_line, has_comment;
    uint32_t list_start; /* the bracket that the piece closes, past which no board reaches; or VK_NOWHERE */
} vk_piece;

vk_piece vk_next_piece(vk_lexer *lexer);

#endif
