/* From the command line to settings, in the GNU style. */
#include "input.h"
#include "options.h"
#include "os/process.h"
#include "output.h"

#include <stdlib.h>

/* ---- Suggestions ---- */

enum { LONGEST_NAME = 31, NEAR = 2 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The edits from what was typed to a name. The start of a name counts as near. */
static size_t distance(const char *typed, size_t length, const char *name) {
    size_t name_length = least(strlen(name), LONGEST_NAME);
    if (length > 1 && strncmp(typed, name, length) == 0)
        return 1;
    size_t row[LONGEST_NAME + 1];
    for (size_t j = 0; j <= LONGEST_NAME; j++)
        row[j] = j;
    for (size_t i = 0; i < length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= name_length; j++) {
            size_t replace = diagonal + (typed[i] != name[j - 1]);
            diagonal = row[j];
            row[j] = least(replace, least(row[j], row[j - 1]) + 1);
        }
    }
    return row[name_length];
}

static _Noreturn void refuse_option(const struct settings *settings, const char *argument) {
    if (!settings->grades && holds_whole_board(argument, strlen(argument), settings->options))
        fail("unknown option '%s'; to check it as a board, put --board before it", argument);

    const char *typed = argument + strspn(argument, "-");
    size_t length = strcspn(typed, "=");
    size_t best = least(NEAR, length / 2) + 1;
    const char *nearest = NULL;
    for (const struct option *option = option_table; option->name; option++) {
        size_t edits = distance(typed, length, option->name);
        if (edits < best) {
            best = edits;
            nearest = option->name;
        }
    }
    if (nearest)
        fail("unknown option '%s'; did you mean --%s?", argument, nearest);
    fail("unknown option '%s'; see validoku --help", argument);
}

const struct command *find_command(const char *name) {
    if (!name)
        fail("no command; try validoku check FILE, or see validoku --help");
    for (const struct command *command = command_table; command->name; command++)
        if (strcmp(name, command->name) == 0)
            return command;
    for (const struct command *command = command_table; command->name; command++)
        if (distance(name, strlen(name), command->name) <= NEAR)
            fail("unknown command '%s'; did you mean %s?", name, command->name);
    fail("unknown command '%s'; try validoku check FILE, or see validoku --help", name);
}

/* ---- Values ---- */

static unsigned parse_choice(const struct option *option, const char *value) {
    unsigned position = vk_find_choice(option->choices, value);
    if (!position)
        fail("--%s cannot be '%s'; it is one of: %s", option->name, value, option->choices);
    return position - 1;
}

static unsigned parse_threads(const char *value) {
    enum { MOST = 256 };
    unsigned long number = strtoul(value, NULL, 10);
    if (value[strspn(value, "0123456789")] || number < 1 || number > MOST)
        fail("--threads cannot be '%s'; it is a number from 1 to %d", value, MOST);
    return (unsigned)number;
}

validoku_report *new_report(const struct settings *settings) {
    validoku_error error;
    validoku_report *report = validoku_report_new(settings->options, &error);
    if (!report)
        fail("%s", error.message);
    return report;
}

void set_option(const struct settings *settings, const char *name, const char *value) {
    validoku_error error;
    if (!validoku_options_set(settings->options, name, value, &error))
        fail("%s", error.message);
}

static void set_from_file(const struct settings *settings, const char *name, const char *path) {
    validoku_error error;
    bool is_map = strcmp(name, "regions") == 0;
    if (validoku_options_set(settings->options, is_map ? "regions-file" : "rules-file", path, &error))
        return;
    if (error.system_code)
        fail_at(path, "cannot read the %s: %s", is_map ? "map of regions" : "rules",
                strerror(error.system_code));
    fail_at(strlen(path) > 200 ? "--rules" : path, "%s", error.message);
}

/* A shell completes a folder as ./name/. */
static void add_glob(struct buffer *globs, const char *glob) {
    glob += strncmp(glob, "./", 2) == 0 ? 2 : 0;
    size_t length = strlen(glob);
    put_bytes(globs, glob, length - (length && glob[length - 1] == '/'));
    put_char(globs, '\0');
}

/* Options may stand before the command, so this is asked at each option and again at the command. */
static void refuse_foreign_options(const struct settings *settings) {
    for (const struct option *option = option_table; option->name && settings->command; option++)
        if (settings->given[option - option_table] && option->command &&
            strcmp(option->command, find_command(settings->command)->name) != 0)
            fail("--%s is an option of %s, and not of %s", option->name, option->command, settings->command);
}

static void apply(struct settings *settings, const struct option *option, const char *value) {
    settings->given[option - option_table] = true;
    refuse_foreign_options(settings);
    void *member = (char *)settings + option->setting;
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)member = true;
        break;
    case OPTION_CHOICE:
        *(unsigned *)member = parse_choice(option, value);
        break;
    case OPTION_THREADS:
        settings->threads = parse_threads(value);
        break;
    case OPTION_BOARD:
        settings->operands[settings->operand_count++] = (struct operand){.text = value, .is_board = true};
        break;
    case OPTION_AGAINST:
        settings->operands[settings->operand_count++] = (struct operand){.text = value, .is_reference = true};
        settings->has_references = true;
        break;
    case OPTION_EXCLUDE:
        add_glob(&settings->excluded, value);
        break;
    case OPTION_LIBRARY:
        set_option(settings, option->name, option->value ? value : "true");
        break;
    case OPTION_SHARED:
        set_option(settings, option->name, value);
        *(const char **)member = value;
        break;
    case OPTION_FILE:
        set_from_file(settings, option->name, value);
        break;
    }
}

/* ---- Arguments ---- */

/* Takes "--name", "--name=value" or "--name value", and returns the last argument that it used. */
static char **parse_long(struct settings *settings, char **at) {
    const char *name = *at + 2;
    size_t length = strcspn(name, "=");
    const struct option *option = option_table;
    while (option->name && (strncmp(option->name, name, length) != 0 || option->name[length]))
        option++;
    if (!option->name)
        refuse_option(settings, *at);

    const char *value = name[length] ? name + length + 1 : "";
    if (name[length] && !option->value)
        fail("--%s takes no value", option->name);
    if (!name[length] && option->value)
        value = *++at;
    if (!value)
        fail("--%s needs a value: %s", option->name, option->value);
    apply(settings, option, value);
    return at;
}

/* Only flags have letters. */
static void parse_letters(struct settings *settings, const char *argument) {
    for (const char *letter = argument + 1; *letter; letter++) {
        const struct option *option = option_table;
        while (option->name && option->letter != *letter)
            option++;
        if (!option->name)
            refuse_option(settings, argument);
        apply(settings, option, "");
    }
}

static void set_command(struct settings *settings, const char *name) {
    settings->command = name;
    settings->grades = strcmp(name, "grade") == 0;
    refuse_foreign_options(settings);
}

/* The first word is a file, and the command `check`, unless it names a command or is a slip for one. */
static bool is_command(const char *word) {
    bool is_near = false;
    for (const struct command *command = command_table; command->name; command++) {
        if (strcmp(word, command->name) == 0)
            return true;
        is_near |= distance(word, strlen(word), command->name) <= NEAR;
    }
    return strcmp(word, "generate") == 0 || (is_near && !vk_path_exists(word));
}

static void settle(struct settings *settings) {
    static const char *const formats[] = {
        [FORMAT_TEXT] = "text", [FORMAT_JSONL] = "jsonl", [FORMAT_CSV] = "csv"};
    if (!settings->command && settings->operand_count)
        set_command(settings, "check");
    if (settings->against_field && !settings->has_references)
        fail("--against-field needs --against; --field names the field of the files to check");
    if (settings->has_references && !settings->distinct)
        set_option(settings, "distinct", settings->distinct = "equivalent");
    size_t references = 0;
    for (size_t i = 0; i < settings->operand_count; i++)
        references += settings->operands[i].is_reference;
    if (references == settings->operand_count)
        settings->operands[settings->operand_count++] = (struct operand){.text = "-"};
    settings->searches = validoku_options_implied(settings->options, "searches");
    set_option(settings, "bank", settings->strict ? "true" : "false");
    if (settings->grades) /* each input sets its own kind of pairs; this one is for the report */
        set_option(settings, "grade", settings->pairs ? "pairs" : "answers");
    settings->summary |= settings->by && settings->format != FORMAT_TEXT;
    set_option(settings, "format", formats[settings->format]);
    set_option(settings, "all", settings->all ? "true" : "false");
    set_option(settings, "summary", lists_boards(settings) ? "false" : "true");
    validoku_report_free(new_report(settings)); /* which refuses options that contradict each other */
}

struct settings parse_arguments(int count, char **arguments) {
    struct settings settings = {
        .operands = need_memory(calloc((size_t)count + 1, sizeof(struct operand))),
        .options = need_memory(validoku_options_new()),
        .emit = EMIT_NOTHING,
    };
    bool options_ended = false;
    for (char **at = arguments + 1; at < arguments + count; at++) {
        const char *argument = *at;
        bool is_word = options_ended || argument[0] != '-' || !argument[1];
        bool is_verb = is_word && !settings.command && is_command(argument);
        if (is_word && !settings.command)
            set_command(&settings, is_verb ? argument : "check");
        if (is_verb)
            continue;
        if (is_word)
            settings.operands[settings.operand_count++] = (struct operand){.text = argument};
        else if (strcmp(argument, "--") == 0)
            options_ended = true;
        else if (argument[1] == '-')
            at = parse_long(&settings, at);
        else
            parse_letters(&settings, argument);
    }
    settle(&settings);
    return settings;
}

void settings_free(struct settings *settings) {
    for (size_t i = 0; i < settings->operand_count; i++)
        free(settings->operands[i].own_text);
    free(settings->operands);
    buffer_free(&settings->excluded);
    validoku_options_free(settings->options);
}
