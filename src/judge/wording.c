#include "judge/wording.h"

#include "base/failure.h"

#include <stdio.h>

/* In the order of their marks. */
static const char *const codes[] = {"wrong_shape", "other_size",  "bad_cell",
                                    "bad_record",  "other_rules", "two_readings"};

static const struct spelling {
    const char *before, *dash, *equals, *quote, *yes, *after;
} spellings[] = {{"--", "-", " ", "", "", ""},                         /* --size any, --ignore-rules */
                 {"", "_", "=", "'", "=True", ""},                     /* size='any', ignore_rules=True */
                 {"", "", ": ", "\"", ": true", ""},                   /* size: "any", ignoreRules: true */
                 {"\xE2\x80\x9C", " ", ": ", "", "", "\xE2\x80\x9D"}}; /* as the label of a form's field */

static void add(vk_wording *out, const char *text, size_t most) {
    strncat(out->text, text, vk_min(most, sizeof out->text - 1 - strlen(out->text)));
}

/* `words` are a name, and perhaps a space and a value. */
static void add_option(vk_wording *out, char *words, const struct spelling *how) {
    char *value = words + strcspn(words, " "), name[32] = "", spelt[96];
    if (*value)
        *value++ = '\0';
    for (size_t row = 0; vk_option_at(row); row++)
        if (vk_option_at(row)->name && strcmp(words, vk_option_at(row)->name) == 0)
            out->option = (uint8_t)(row + 1);
    for (size_t length = 0; *words && length + 1 < sizeof name; words++, length++) {
        name[length] = *words;
        if (*words == '-') /* camel case has no dash, but a capital after it */
            name[length] = (char)(*how->dash || !words[1] ? *how->dash : *++words - 'a' + 'A');
    }
    const char *quote = value[strspn(value, "-0123456789")] ? how->quote : "", *cross = strchr(value, 'x');
    bool is_switch = out->option && vk_option_at(out->option - 1U)->type == TAKES_FLAG;
    if (*quote == '\'' && vk_is_digit((uint8_t)*value) && cross)
        snprintf(spelt, sizeof spelt, "%s=(%.*s, %s)", name, (int)(cross - value), value, cross + 1);
    else if (*value)
        snprintf(spelt, sizeof spelt, "%s%s%s%s%s%s", how->before, name, how->equals, quote, value, quote);
    else
        snprintf(spelt, sizeof spelt, "%s%s%s", how->before, name, is_switch ? how->yes : "");
    add(out, spelt, SIZE_MAX);
    add(out, how->after, SIZE_MAX);
}

void vk_word(vk_wording *out, const char *marked, const validoku_options *options) {
    *out = (vk_wording){0};
    for (const char *mark; (mark = strchr(marked, '\377'));) {
        size_t kind = (uint8_t)mark[1], length = kind == 1 ? strcspn(mark + 2, "\377") : 0;
        bool is_code = kind - 2 < VK_COUNT_OF(codes), is_option = length && mark[2 + length] == '\377';
        /* A byte FF that starts no mark was quoted from the user, and stays. */
        add(out, marked, (size_t)(mark - marked) + (!is_code && !is_option));
        marked = mark + (is_option ? length + 3 : 1U + is_code);
        out->code = is_code ? (uint8_t)(kind - 1) : out->code;
        char words[48] = "";
        if (is_option)
            add_option(out, strncat(words, mark + 2, vk_min(length, sizeof words - 2)),
                       &spellings[options && options->spelling ? options->spelling - 1 : 0]);
    }
    add(out, marked, SIZE_MAX);
    if (strlen(out->text) + 1 == sizeof out->text)
        vk_drop_last_character(out->text);
}

const char *vk_code_of(const vk_wording *wording, const char *otherwise) {
    return wording->code - 1U < VK_COUNT_OF(codes) ? codes[wording->code - 1] : otherwise;
}

const char *vk_option_of(const vk_wording *wording) {
    const struct option *option = vk_option_at((size_t)wording->option - 1);
    return option ? option->name : NULL;
}

/* ---- Errors ---- */

void vk_word_error(validoku_error *error, const validoku_options *options) {
    vk_wording wording;
    if (!error || !error->kind || !strchr(error->message, '\377'))
        return;
    vk_word(&wording, error->message, options);
    memcpy(error->message, &wording, sizeof wording);
}

static vk_wording wording_of(const validoku_error *error) {
    vk_wording wording = {0};
    if (strlen(error->message) < sizeof wording.text)
        memcpy(&wording, error->message, sizeof wording);
    return wording;
}

const char *validoku_error_code(const validoku_error *error) {
    static const char *const kinds[] = {"", "usage", "bad_input", "system", "memory", "no_boards"};
    vk_wording wording = wording_of(error);
    return error->kind == VALIDOKU_ERROR_INPUT ? vk_code_of(&wording, kinds[error->kind])
                                               : kinds[error->kind];
}

const char *validoku_error_option(const validoku_error *error) {
    vk_wording wording = wording_of(error);
    return vk_option_of(&wording);
}
