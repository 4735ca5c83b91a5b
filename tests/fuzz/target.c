/* A libFuzzer target for each form, named by FUZZED_FORM. Beyond not crashing, the reader must give the same
 * boards in tiny blocks and with no short cuts as it does by default. Set FUZZ_SHOW to see the boards of each
 * reading. */
#include "read/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "broken promise: %s\n", what);
        abort();
    }
}

static void mix_number(uint64_t *digest, uint64_t number) {
    *digest = (*digest ^ number) * 0x100000001B3;
}

static void mix(uint64_t *digest, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        mix_number(digest, ((const uint8_t *)bytes)[i]);
}

static void mix_text(uint64_t *digest, const char *text) {
    mix(digest, text ? text : "", text ? strlen(text) + 1 : 0);
}

static void mix_board(uint64_t *digest, validoku_batch *batch, size_t i) {
    const validoku_board *board = validoku_batch_board(batch, i);
    uint64_t facts[] = {board->status, board->size, board->index, board->place.line, board->place.column};
    if (getenv("FUZZ_SHOW"))
        fprintf(stderr, "%d:%d: record %d, status %d, %s\n", (int)board->place.line, (int)board->place.column,
                (int)board->index, (int)board->status, board->fault ? board->fault : "whole");
    for (size_t k = 0; k < VK_COUNT_OF(facts); k++)
        mix_number(digest, facts[k]);
    mix_text(digest, board->field);
    mix_text(digest, board->kept ? board->kept[0] : NULL);
    require((board->status == VALIDOKU_MALFORMED) == (board->fault != NULL), "a fault for a malformed board");
    if (board->fault) {
        require(*board->fault, "a fault in words");
        return;
    }
    size_t area = (size_t)board->size * board->size;
    uint8_t status;
    validoku_check_numbers(board->rules, board->cells, area, 1, &status);
    require(status == board->status, "the status of the cells");
    mix(digest, board->cells, area);
    validoku_place last = validoku_batch_cell_place(batch, i, area - 1);
    mix_number(digest, last.line << 32 | last.column);
    mix_text(digest, validoku_batch_symbol(batch, i, 1));
}

/* The digest of an input that ends in an error is 0: how much comes before that may depend on the blocks. */
static uint64_t digest_of(const uint8_t *bytes, size_t length, const validoku_options *options) {
    uint64_t digest = 1, ignored = 0;
    validoku_error error;
    if (getenv("FUZZ_SHOW"))
        fputs("--\n", stderr);
    validoku_reader *reader = validoku_reader_open_memory(bytes, length, options, &error);
    require(reader || error.message[0], "a reason for a refusal");
    validoku_batch *batch = validoku_batch_new();
    while (reader && validoku_reader_next(reader, batch)) {
        for (size_t i = 0; i < validoku_batch_count(batch); i++) {
            mix_board(&digest, batch, i);
            if (validoku_batch_grades(batch))
                mix_number(&digest,
                           validoku_batch_grades(batch)[i] + 8 * validoku_batch_puzzle(batch, i)->place.line);
            size_t record_length, boards;
            const void *record = validoku_batch_record(batch, i, &record_length, &boards);
            mix(&ignored, record, record_length);
        }
        for (size_t i = 0; i < validoku_batch_skipped_count(batch); i++)
            require(validoku_batch_skipped_line(batch, i) > 0, "a line for what is skipped");
        digest = validoku_batch_error(batch) ? 0 : digest;
    }
    validoku_batch_free(batch);
    validoku_reader_close(reader);
    return digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const char *const choices[][2] = {{"size", "any"},
                                             {"size", "4"},
                                             {"size", "2"},
                                             {"keep", "id"},
                                             {"field", "1"},
                                             {"field", "puzzle"},
                                             {"alphabet", "ab\xC3\xA9#"},
                                             {"blank", "x "},
                                             {"offset", "1"},
                                             {"box", "none"},
                                             {"grade", "records"},
                                             {"grade", "pairs"},
                                             {"regions-field", "id"}};
    validoku_options *options = validoku_options_new();
    if (strcmp(FUZZED_FORM, "wrapped") != 0) /* that one goes through archives, UTF-16 and detection */
        validoku_options_set(options, "input-format", FUZZED_FORM, NULL);
    /* The length picks the options, so that an input stays a plain file of its form. */
    size_t choice = length % (2 * VK_COUNT_OF(choices));
    if (choice == VK_COUNT_OF(choices)) {
        validoku_options_set(options, "grade", "records", NULL);
        validoku_options_set(options, "answer", "solution", NULL);
    }
    if (choice < VK_COUNT_OF(choices))
        validoku_options_set(options, choices[choice][0], choices[choice][1], NULL);
    uint64_t digest = digest_of(bytes, length, options);
    options->without_short_cuts = true;
    require(digest_of(bytes, length, options) == digest, "the same boards with no short cuts");
    options->without_short_cuts = false;
    options->block_size = 16 + length % 97;
    require(digest_of(bytes, length, options) == digest, "the same boards in tiny blocks");
    validoku_options_free(options);
    return 0;
}
