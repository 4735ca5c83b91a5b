#include "input.h"

#include "os/process.h"
#include "output.h"

#include <errno.h>
#include <stdlib.h>

bool holds_whole_board(const char *text, size_t length, const validoku_options *options) {
    validoku_reader *reader = validoku_reader_open_memory(text, length, options, NULL);
    if (!reader)
        return false;
    validoku_batch *batch = need_memory(validoku_batch_new());
    bool whole = false;
    while (validoku_reader_next(reader, batch)) {
        size_t count = validoku_batch_count(batch);
        if (count)
            whole = validoku_batch_statuses(batch)[count - 1] != VALIDOKU_MALFORMED;
    }
    validoku_batch_free(batch);
    validoku_reader_close(reader);
    return whole;
}

bool ends_boardless(const validoku_batch *batch) {
    const validoku_error *error = validoku_batch_error(batch);
    return error && error->kind == VALIDOKU_ERROR_NO_BOARDS;
}

/* Under the default options. */
static bool has_no_boards(const char *path) {
    validoku_error error;
    validoku_reader *reader = validoku_reader_open(path, NULL, &error);
    if (!reader)
        return error.kind == VALIDOKU_ERROR_NO_BOARDS;
    validoku_batch *batch = need_memory(validoku_batch_new());
    bool has_none = false;
    while (validoku_reader_next(reader, batch) && !validoku_batch_count(batch))
        has_none = ends_boardless(batch);
    validoku_batch_free(batch);
    validoku_reader_close(reader);
    return has_none;
}

/* ---- Pasting ---- */

/* An empty line within a paste must not end it, or the rest would go to the user's shell. */
static bool more_is_coming(void) {
    enum { PAUSE_MS = 50 };
    return vk_wait_for_input(VK_STDIN, PAUSE_MS);
}

/* How many lines at the end of the text hold nothing but blank space. */
static unsigned closing_empty_lines(const struct buffer *text) {
    size_t end = text->length;
    unsigned line_ends = 0;
    for (; end && strchr(" \t\r\n", text->bytes[end - 1]); end--)
        line_ends += text->bytes[end - 1] == '\n';
    return end && line_ends ? line_ends - 1 : line_ends;
}

static void prompt(const char *words) {
    struct buffer message = {0};
    put(&message, words);
    write_messages(&message);
    buffer_free(&message);
}

/* One empty line is not enough for part of a board, as people leave one between the bands of a grid. */
static bool paste_is_over(const struct buffer *text, const validoku_options *options) {
    unsigned empty_lines = closing_empty_lines(text);
    if (!empty_lines || more_is_coming())
        return false;
    if (empty_lines > 1 || holds_whole_board(text->bytes, text->length, options))
        return true;
    prompt("That is not a whole board. Go on, or end with another empty line.\n");
    return false;
}

/* Pairs and replies have empty lines anywhere, so for `grade` only Ctrl-D ends the paste. */
static void ask_for_paste(struct buffer *text, const struct settings *settings) {
    prompt(settings->grades ? "Paste the boards. End with Ctrl-D.\n"
                            : "Paste a board, as one line or as a grid. End with an empty line or Ctrl-D.\n");
    char line[4096];
    ptrdiff_t length;
    do {
        length = vk_read_terminal(line, sizeof line);
        if (length < 0)
            fail("cannot read the terminal: %s", strerror(errno));
        put_bytes(text, line, (size_t)length);
    } while (length && (settings->grades || !paste_is_over(text, settings->options)));
}

/* ---- Opening ---- */

static validoku_reader *open_reader(struct input *input, struct operand operand,
                                    const struct settings *settings, validoku_error *error) {
    const validoku_options *options = settings->options;
    bool is_file = !operand.is_board && strcmp(operand.text, "-") != 0;
    input->name = is_file ? operand.text : operand.is_board ? "<board>" : "<stdin>";
    set_option(settings, "name", input->name);
    set_option(settings, "against", operand.is_reference ? "true" : "false");
    if (operand.is_board)
        return validoku_reader_open_memory(operand.text, strlen(operand.text), options, error);
    if (is_file) {
        validoku_reader *other = settings->other_files
                                     ? settings->other_files->open(operand.text, settings->options, error)
                                     : NULL;
        return other || error->kind ? other : validoku_reader_open(operand.text, options, error);
    }
    if (!vk_is_terminal(VK_STDIN))
        return validoku_reader_open_fd(VK_STDIN, options, error);
    ask_for_paste(&input->pasted, settings);
    const char *text = buffer_string(&input->pasted);
    return validoku_reader_open_memory(text, input->pasted.length, options, error);
}

static bool open_operand(struct input *input, struct operand operand, const struct settings *settings,
                         struct buffer *messages) {
    validoku_error error = {0};
    *input = (struct input){.is_reference = operand.is_reference, .was_found = operand.was_found};
    input->reader = open_reader(input, operand, settings, &error);
    if (input->reader)
        return true;

    /* Options such as --field do not fit the notes beside a bank. */
    input->is_boardless =
        operand.was_found && (error.kind == VALIDOKU_ERROR_NO_BOARDS ||
                              (error.kind == VALIDOKU_ERROR_USAGE && has_no_boards(operand.text)));
    if (input->is_boardless)
        return false;

    bool missing = error.system_code == ENOENT || error.system_code == ENAMETOOLONG;
    if (operand.is_empty_folder)
        put_error(messages, input->name, (validoku_place){0},
                  settings->excluded.length ? "no boards: this folder holds no file that --exclude leaves in"
                                            : "no boards: this folder holds no file");
    else if (missing && holds_whole_board(operand.text, strlen(operand.text), settings->options))
        put_error(messages, input->name, (validoku_place){0},
                  settings->grades ? "no such file; to grade this as a board, put --board before it"
                                   : "no such file; to check this as a board, put --board before it");
    else
        put_problem(messages, input->name, "error", &error);
    buffer_free(&input->pasted);
    return false;
}

static void close_operand(struct input *input) {
    validoku_reader_close(input->reader);
    buffer_free(&input->pasted);
}

static bool open_two_files(struct input *input, const struct settings *settings, struct buffer *messages) {
    struct input puzzles;
    set_option(settings, "grade", "puzzles");
    set_option(settings, "strict", settings->strict ? "true" : "false"); /* its batches are never seen here */
    if (!open_operand(&puzzles, settings->operands[0], settings, messages))
        return false;
    set_option(settings, "grade", "answers");
    set_option(settings, "strict", "false");
    if (settings->operands[1].is_board && !settings->input_format) /* a comma in a reply makes no table */
        set_option(settings, "input-format", "text");
    if (!open_operand(input, settings->operands[1], settings, messages)) {
        close_operand(&puzzles);
        return false;
    }
    input->puzzles = need_memory(malloc(sizeof puzzles));
    *input->puzzles = puzzles;

    validoku_error error;
    if (validoku_reader_pair(input->reader, puzzles.reader, &error))
        return true;
    put_problem(messages, input->name, "error", &error);
    input_close(input);
    return false;
}

size_t input_count(const struct settings *settings) {
    return has_two_files(settings) ? 1 : settings->operand_count;
}

bool input_open(struct input *input, const struct settings *settings, size_t position,
                struct buffer *messages) {
    if (has_two_files(settings))
        return open_two_files(input, settings, messages);
    if (settings->grades)
        set_option(settings, "grade", settings->pairs ? "pairs" : "records");
    return open_operand(input, settings->operands[position], settings, messages);
}

void input_close(struct input *input) {
    close_operand(input);
    if (input->puzzles)
        close_operand(input->puzzles);
    free(input->puzzles);
}
