#include <validoku_command.h>

#include "describe.h"
#include "interrupt.h"
#include "operands.h"
#include "options.h"
#include "os/process.h"
#include "output.h"
#include "run.h"

#include <stdlib.h>

/* The library passes over a kernel that it cannot run. Someone who forces one must hear of that. */
static void use_forced_kernel(void) {
    const char *name = getenv("VALIDOKU_KERNEL");
    validoku_error error;
    if (name && *name && !validoku_use_kernel(name, &error))
        fail("VALIDOKU_KERNEL: %s", error.message);
}

static void put_version(struct buffer *out) {
    put_format(out, "validoku %s (kernel: %s)\n", validoku_version(), validoku_kernel());
}

static int print(void (*put_text)(struct buffer *)) {
    struct buffer text = {0};
    put_text(&text);
    write_report(&text);
    buffer_free(&text);
    return EXIT_PASSED;
}

/* A command for the build, and so left out of the help. */
static int generate(const struct settings *settings) {
    static const struct {
        const char *name;
        void (*put_text)(struct buffer *);
    } files[] = {{"man", put_manual},
                 {"markdown", put_option_table},
                 {"bash", put_bash_completion},
                 {"zsh", put_zsh_completion},
                 {"fish", put_fish_completion}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        if (settings->operand_count == 1 && strcmp(settings->operands[0].text, files[i].name) == 0)
            return print(files[i].put_text);
    fail("generate takes one of: man markdown bash zsh fish");
}

static int obey(struct settings *settings) {
    if (settings->help)
        return print(put_help);
    if (settings->command && strcmp(settings->command, "generate") == 0)
        return generate(settings);
    use_forced_kernel();
    if (settings->version)
        return print(put_version);
    if (settings->emit != EMIT_NOTHING)
        move_report_to_standard_error();
    find_command(settings->command);
    settle_operands(settings);
    return run_inputs(settings);
}

int validoku_run_command(int count, char **arguments, const validoku_other_files *other_files) {
    vk_survive_failed_writes();
    struct settings settings = parse_arguments(count, arguments);
    settings.other_files = settings.input_format ? NULL : other_files;
    int code = obey(&settings);
    settings_free(&settings);
    close_report();
    die_if_interrupted();
    return code;
}
