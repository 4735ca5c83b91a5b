/* --emit: the records of all inputs go to standard output as one file. */
#include "os/process.h"
#include "output.h"
#include "run.h"

/* A terminal gets no control code from the input but those that lay out text. */
static void spell_out(struct buffer *text) {
    struct buffer visible = {0};
    buffer_string(text);
    for (char *at = text->bytes; at < text->bytes + text->length; at++) {
        size_t length = strcspn(at, "\t\r\n");
        char stop = at[length];
        at[length] = '\0';
        put_visible(&visible, at);
        at += length;
        if (stop && (stop != '\r' || at[1] != '\n'))
            put_char(&visible, stop == '\t' ? '\t' : '\n');
    }
    buffer_free(text);
    *text = visible;
}

static void write_records(void *context, const void *bytes, size_t length) {
    struct buffer *text = context;
    put_bytes(text, bytes, length);
    if (vk_is_terminal(VK_STDOUT))
        spell_out(text);
    write_output(text);
}

void emit_batch(struct part *part) {
    struct run *run = part->run;
    validoku_error error;
    if (!part->is_held && !part_await_turn(part))
        return;
    if (!run->copier)
        run->copier = need_memory(
            validoku_copier_new(run->settings->emit == EMIT_FAILED, write_records, &run->records));
    if (validoku_copier_add(run->copier, part->batch, part->ends_run ? part->reported : SIZE_MAX, &error))
        return;
    put_problem(&part->messages, run->input.name, "error", &error);
    part->tally.troubled = part->tally.cut = true;
    validoku_reader_cancel(run->input.reader);
}

void end_emitting(struct run *run) {
    validoku_error error;
    if (!validoku_copier_close(run->copier, &error))
        fail("cannot write the output: %s", error.message);
    buffer_free(&run->records);
}
