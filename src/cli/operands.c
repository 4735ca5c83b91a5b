#include "operands.h"

#include "os/process.h"
#include "output.h"

#include <stdlib.h>

/* ---- Operands that cannot be used ---- */

static void refuse_unpaired(const struct settings *settings) {
    if (settings->operand_count > 2)
        fail("grade takes one file of pairs, or one of puzzles and one of answers, and not %zu files; if "
             "each has pairs, give --each",
             settings->operand_count);
    if (settings->pairs)
        fail("--pairs takes one file, in which puzzles and answers alternate");
    if (!strcmp(settings->operands[0].text, "-") && !strcmp(settings->operands[1].text, "-"))
        fail("standard input cannot be both FILE and ANSWERS; if they alternate in it, use --pairs");
}

/* The name of the input that the descriptor writes to, or NULL. A terminal or a socket may well be both. */
static const char *input_written_by(int descriptor, const struct settings *settings) {
    for (size_t i = 0; i < settings->operand_count; i++) {
        const char *path = settings->operands[i].text;
        bool is_stdin = strcmp(path, "-") == 0;
        if (!settings->operands[i].is_board && vk_is_same_file(descriptor, is_stdin ? NULL : path))
            return is_stdin ? "<stdin>" : path;
    }
    return NULL;
}

static void refuse_wrong_operands(const struct settings *settings) {
    if (settings->grades && settings->operand_count == 1 && settings->operands->is_board && !settings->pairs)
        fail("grade takes --board twice: the puzzle, and then the answer");
    if (settings->grades && settings->operand_count > 1 && !settings->each)
        refuse_unpaired(settings);
    const char *gets_output = input_written_by(VK_STDOUT, settings);
    const char *gets_errors = input_written_by(VK_STDERR, settings);
    if (gets_errors) { /* the refusal must not go there either */
        int other = vk_open_terminal();
        if (other < 0 && !gets_output)
            other = VK_STDOUT;
        if (other < 0 || !vk_redirect(VK_STDERR, other))
            _Exit(EXIT_TROUBLE);
        fail_at(gets_errors, "this input is also standard error; write to another file");
    }
    if (gets_output && (!settings->quiet || settings->emit != EMIT_NOTHING))
        fail_at(gets_output, "this input is also standard output; write to another file");
}

/* ---- Operands that stand for several inputs ---- */

struct expansion {
    const struct settings *settings;
    struct buffer operands;
    struct operand source; /* of those that are being added */
    size_t root_length;    /* in a walk: where a path goes on from the folder that the user named */
};

static struct operand *operands_of(const struct expansion *e, size_t *count) {
    *count = e->operands.length / sizeof(struct operand);
    return (struct operand *)e->operands.bytes;
}

static void add_operand(struct expansion *e, struct operand operand) {
    put_bytes(&e->operands, &operand, sizeof operand);
}

/* `path` is copied. */
static void add_path(void *context, const char *path) {
    struct expansion *e = context;
    struct operand operand = e->source;
    operand.text = operand.own_text = memcpy(need_memory(malloc(strlen(path) + 1)), path, strlen(path) + 1);
    add_operand(e, operand);
}

static bool is_excluded(const struct buffer *globs, const char *name) {
    for (size_t at = 0; at < globs->length; at += strlen(globs->bytes + at) + 1)
        if (vk_matches_glob(globs->bytes + at, name))
            return true;
    return false;
}

static void add_entry(void *context, const char *name) {
    struct expansion *e = context;
    struct buffer path = {0};
    put(&path, e->source.text);
    put(&path, path.bytes[path.length - 1] == '/' ? "" : "/");
    if (!e->root_length)
        e->root_length = path.length;
    put(&path, name);
    const struct buffer *globs = &e->settings->excluded;
    if (!is_excluded(globs, name) && !is_excluded(globs, buffer_string(&path) + e->root_length))
        add_path(e, buffer_string(&path));
    buffer_free(&path);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const struct operand *)a)->text, ((const struct operand *)b)->text);
}

/* What cannot be listed stays as it is, and opening it then names the cause. */
/* NOLINTNEXTLINE(misc-no-recursion): paths are finite */
static void walk(struct expansion *e, struct operand operand) {
    struct expansion folder = {
        .settings = e->settings,
        .root_length = operand.was_found ? e->root_length : 0,
        .source = {operand.text, .is_reference = operand.is_reference, .was_found = true}};
    bool is_listed = vk_list_folder(operand.text, add_entry, &folder);
    size_t count;
    struct operand *entries = operands_of(&folder, &count);
    if (count)
        qsort(entries, count, sizeof *entries, compare_paths);
    size_t before = e->operands.length;
    e->root_length = folder.root_length;
    for (size_t i = 0; i < count; i++)
        walk(e, entries[i]);
    operand.is_empty_folder = is_listed && !operand.was_found && e->operands.length == before;
    if (is_listed && !operand.is_empty_folder)
        free(operand.own_text);
    else
        add_operand(e, operand);
    buffer_free(&folder.operands);
}

static void add_parts(struct expansion *e, struct operand operand) {
    e->source = operand;
    set_option(e->settings, "against", operand.is_reference ? "true" : "false");
    e->settings->other_files->list_parts(operand.text, e->settings->options, add_path, e);
    free(operand.own_text);
}

static void expand(struct settings *settings, void (*add_inputs)(struct expansion *, struct operand)) {
    struct expansion e = {.settings = settings};
    for (int takes_references = 1; takes_references >= 0; takes_references--)
        for (size_t i = 0; i < settings->operand_count; i++) {
            struct operand operand = settings->operands[i];
            if (operand.is_reference == takes_references)
                (operand.is_board || !strcmp(operand.text, "-") ? add_operand : add_inputs)(&e, operand);
        }
    free(settings->operands);
    settings->operands = operands_of(&e, &settings->operand_count);
}

static void ignore_entry(void *context, const char *name) {
    (void)context, (void)name;
}

static size_t count_folders(const struct settings *settings) {
    size_t count = 0;
    for (size_t i = 0; i < settings->operand_count; i++)
        count +=
            !settings->operands[i].is_board && vk_list_folder(settings->operands[i].text, ignore_entry, NULL);
    return count;
}

void settle_operands(struct settings *settings) {
    size_t folders = settings->grades && !settings->each ? count_folders(settings) : 0;
    if (folders && folders < settings->operand_count)
        fail("a folder holds files of pairs, and cannot be FILE or ANSWERS; if each operand has pairs, give "
             "--each");
    settings->each |= folders || !settings->grades;
    if (settings->each)
        expand(settings, walk);
    refuse_wrong_operands(settings);
    if (settings->each && settings->other_files)
        expand(settings, add_parts);
}
