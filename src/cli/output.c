#include "output.h"

#include "interrupt.h"
#include "os/process.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Atomic, since any thread may run out of memory and say so. */
static atomic_bool status_line_shown;

static int report_goes_to = VK_STDOUT;

void move_report_to_standard_error(void) {
    report_goes_to = VK_STDERR;
}

int report_descriptor(void) {
    return report_goes_to;
}

/* If this fails, there is nowhere left to say so. */
static void tell(const char *text) {
    vk_write_stream(VK_STDERR, text, strlen(text));
}

void show_status_line(const char *line) {
    status_line_shown = true;
    tell("\r");
    tell(line);
    tell("\033[K");
}

void erase_status_line(void) {
    if (atomic_exchange(&status_line_shown, false))
        tell("\r\033[K");
}

static _Noreturn void fail_to_write(void) {
    die_if_interrupted(); /* the same Ctrl-C may have ended the reader */
    fail("cannot write the %s: %s", report_goes_to == VK_STDOUT ? "report" : "output", strerror(errno));
}

static void write_or_fail(int descriptor, struct buffer *text) {
    if (!text->length)
        return;
    if (status_line_shown && vk_is_terminal(descriptor))
        erase_status_line();
    if (!vk_write_stream(descriptor, text->bytes, text->length))
        fail_to_write();
    text->length = 0;
}

void write_output(struct buffer *output) {
    write_or_fail(VK_STDOUT, output);
}

void write_report(struct buffer *report) {
    write_or_fail(report_goes_to, report);
}

void write_messages(struct buffer *messages) {
    if (!messages->length)
        return;
    erase_status_line();
    vk_write_stream(VK_STDERR, messages->bytes, messages->length);
    messages->length = 0;
}

void close_report(void) {
    if (!vk_close_file(VK_STDOUT) && errno != EBADF)
        fail_to_write();
}

void put_message(struct buffer *messages, const char *name, validoku_place place, const char *label,
                 const char *message) {
    put_visible(messages, name);
    if (place.line && place.column)
        put_format(messages, ":%" PRIu64 ":%" PRIu64, place.line, place.column);
    else if (place.line)
        put_format(messages, ":%" PRIu64, place.line);
    put(messages, ": ");
    put(messages, label);
    put(messages, ": ");
    put_visible(messages, message);
    put_char(messages, '\n');
}

void put_error(struct buffer *messages, const char *name, validoku_place place, const char *message) {
    put_message(messages, name, place, "error", message);
}

void put_problem(struct buffer *messages, const char *name, const char *label,
                 const validoku_error *problem) {
    put_message(messages, name, (validoku_place){problem->line, problem->column}, label, problem->message);
}

/* _Exit, here and below, because other threads may still run, and nothing is buffered. */
void fail_at(const char *name, const char *format, ...) {
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    put_formatted(&text, format, arguments);
    va_end(arguments);

    struct buffer message = {0};
    put_error(&message, name, (validoku_place){0}, buffer_string(&text));
    write_messages(&message);
    _Exit(EXIT_TROUBLE);
}

void fail_for_memory(void) {
    erase_status_line();
    tell("validoku: error: out of memory\n");
    _Exit(EXIT_TROUBLE);
}
