/* A checker judges one board or pair at a time, with options that are prepared once. It takes only whole
 * boards whose cells are set apart already, and declines the rest, which is for a reader.
 *
 * It is for the packages, and is neither installed nor exported. One thread at a time may use a checker. */
#ifndef VALIDOKU_CHECKER_H
#define VALIDOKU_CHECKER_H

#include <validoku.h>

enum { VALIDOKU_CHECKER_SIDE = 64, VALIDOKU_CHECKER_CELLS = VALIDOKU_CHECKER_SIDE * VALIDOKU_CHECKER_SIDE };

/* A symbol is a character of ASCII, with a digit for a number from 0 to 9. Another number from -1 up is added
 * to VALIDOKU_NUMBER_SYMBOL. What is no cell at all is 0. */
enum { VALIDOKU_NUMBER_SYMBOL = 129, VALIDOKU_NULL_SYMBOL = 255 };

typedef struct validoku_symbols {
    const uint8_t *items; /* one for each cell, which must last until the checker is next used */
    size_t count;
    bool are_characters; /* and not numbers */
} validoku_symbols;

typedef struct validoku_checker validoku_checker;

/* Fails as validoku_report_new does. */
validoku_checker *vk_checker_new(const validoku_options *options, validoku_error *error);
void vk_checker_free(validoku_checker *checker);

enum { VALIDOKU_DECLINED = -1 };

/* Takes a board; or with "grade", a puzzle and an answer, and with "solution" that too. Returns a byte as
 * validoku_batch_failures has. It also declines if memory is short, or a search is stopped. */
int vk_checker_judge(validoku_checker *checker, const validoku_symbols *boards,
                     bool (*should_stop)(void *context), void *context);

/* These tell of the last board or answer, which is malformed if it was declined. They are as the calls for a
 * batch and a report in JSON are. */
const validoku_board *vk_checker_board(validoku_checker *checker);
const char *vk_checker_status(const validoku_checker *checker);
const char *vk_checker_finding(validoku_checker *checker);
const char *vk_checker_sketch(validoku_checker *checker);

#endif
