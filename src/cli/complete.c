/* Completions for bash, zsh and fish. The tables' briefs go between single quotes, so none may hold a quote
 * or a square bracket. */
#include "describe.h"
#include "options.h"

static void put_command_names(struct buffer *out, const char *separator) {
    for (const struct command *command = command_table; command->name; command++)
        put_format(out, "%s%s", command == command_table ? "" : separator, command->name);
}

/* Those that only `command` takes, or with NULL those that all do. */
static bool is_of(const struct option *option, const char *command) {
    return option->command && command ? strcmp(option->command, command) == 0 : option->command == command;
}

static void put_option_names(struct buffer *out, const char *command) {
    for (const struct option *option = option_table; option->name; option++)
        if (is_of(option, command))
            put_format(out, " --%s", option->name);
}

void put_bash_completion(struct buffer *out) {
    put(out, "# bash completion for validoku\n"
             "_validoku() {\n"
             "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words\n"
             "    # bash cuts --name=value into three words.\n"
             "    if [[ $word == = ]]; then\n"
             "        word=\n"
             "    elif [[ $before == = ]]; then\n"
             "        before=${COMP_WORDS[COMP_CWORD - 2]}\n"
             "    fi\n"
             "    case $before in\n");
    for (const struct option *option = option_table; option->name; option++)
        if (option->kind == OPTION_FILE)
            put_format(out, "    --%s) compopt -o default && return ;;\n", option->name);
        else if (option->value)
            put_format(out, "    --%s) words='%s' ;;\n", option->name,
                       option->choices ? option->choices : "");
    put(out, "    *)\n"
             "        if [[ $word == -* ]]; then\n"
             "            words='");
    put_option_names(out, NULL);
    put(out, "'\n");
    for (const struct command *command = command_table; command->name; command++) {
        put_format(out, "            [[ ${COMP_WORDS[1]} == %s ]] && words+='", command->name);
        put_option_names(out, command->name);
        put(out, "'\n");
    }
    put(out, "        elif ((COMP_CWORD == 1)); then\n"
             "            words='");
    put_command_names(out, " ");
    put(out, "'\n"
             "        else\n"
             "            compopt -o default\n"
             "            return\n"
             "        fi\n"
             "        ;;\n"
             "    esac\n"
             "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
             "}\n"
             "complete -F _validoku validoku\n");
}

static void put_zsh_option(struct buffer *out, const struct option *option) {
    if (option->letter)
        put_format(out, "    '-%c[%s]' \\\n", option->letter, option->brief);
    put_format(out, "    '%s--%s%s[%s]", option->repeats ? "*" : "", option->name, option->value ? "=" : "",
               option->brief);
    if (option->choices)
        put_format(out, ":%s:(%s)", option->value, option->choices);
    else if (option->value)
        put_format(out, ":%s:%s", option->value, option->kind == OPTION_FILE ? "_files" : " ");
    put(out, "' \\\n");
}

static void put_zsh_options(struct buffer *out, const char *command) {
    for (const struct option *option = option_table; option->name; option++)
        if (is_of(option, command))
            put_zsh_option(out, option);
}

void put_zsh_completion(struct buffer *out) {
    put(out, "#compdef validoku\n\nlocal -a own\n");
    for (const struct command *command = command_table; command->name; command++) {
        put_format(out, "[[ $words[2] == %s ]] && own=(\n", command->name);
        put_zsh_options(out, command->name);
        put(out, ")\n");
    }
    put(out, "_arguments -s -S $own \\\n");
    put_zsh_options(out, NULL);
    put(out, "    '1:command:(");
    put_command_names(out, " ");
    put(out, ")' \\\n    '*:file:_files'\n");
}

void put_fish_completion(struct buffer *out) {
    put(out, "# fish completion for validoku\n");
    for (const struct command *command = command_table; command->name; command++)
        put_format(out, "complete -c validoku -n __fish_use_subcommand -f -a %s -d '%s'\n", command->name,
                   command->brief);
    for (const struct option *option = option_table; option->name; option++) {
        put_format(out, "complete -c validoku -l %s", option->name);
        if (option->letter)
            put_format(out, " -s %c", option->letter);
        if (option->command)
            put_format(out, " -n '__fish_seen_subcommand_from %s'", option->command);
        if (option->value)
            put(out, option->kind == OPTION_FILE ? " -r" : " -x");
        if (option->choices)
            put_format(out, " -a '%s'", option->choices);
        put_format(out, " -d '%s'\n", option->brief);
    }
}
