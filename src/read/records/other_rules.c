/* Under the plain rules, the boards of a record that states others would get a wrong verdict. It states them
 * in a key, as `"cages": [...]` and `"is_diagonal": true` do, or in a word, as `"type": "killer"` does. */
#include "read/records/record.h"

#include <string.h>

enum { LONGEST_WORDS = 64, OWN_BOXES = 1 << 16, NEVER_APPLIED = 1 << 17 };

typedef struct named_rule {
    const char *names; /* in lower case, with nothing between their words, and a space after each */
    unsigned variant;  /* what the options must have for it to be applied */
    const char *advice;
} named_rule;

#define GIVE_VARIANT(name) VK_OPTION("variant " name) ", or "

static const named_rule named_rules[] = {
    {"cage killer killercage thermo thermometer arrow kropki whitedot blackdot visualelement sandwich "
     "sandwiche "
     "whisper renban palindrome inequality inequalitie greaterthan xv extraregion betweenline skyscraper "
     "evenodd oddeven ",
     NEVER_APPLIED, ""},
    {"diagonal xsudoku sudokux ", VALIDOKU_WITH_DIAGONALS, GIVE_VARIANT("diagonal")},
    {"windoku hypersudoku ", VALIDOKU_WITH_WINDOWS, GIVE_VARIANT("windoku")},
    {"disjoint disjointgroup ", VALIDOKU_WITH_GROUPS, GIVE_VARIANT("disjoint")},
    {"antiknight ", VK_ANTIKNIGHT, GIVE_VARIANT("antiknight")},
    {"antiking ", VK_ANTIKING, GIVE_VARIANT("antiking")},
    {"nonconsecutive ", VK_NONCONSECUTIVE, GIVE_VARIANT("nonconsecutive")},
    {"jigsaw irregular ", OWN_BOXES, VK_OPTION("regions-field") " for a jigsaw, or "},
};

/* The letters of a text, in lower case. */
typedef struct name_words {
    char letters[LONGEST_WORDS + 1];
    bool starts[LONGEST_WORDS + 1]; /* a word starts here, or they end */
    size_t length;
} name_words;

static name_words words_of(vk_text text) {
    name_words w = {.length = 0};
    for (uint32_t at = text.start, before = 0; at < text.end && w.length < LONGEST_WORDS;
         before = text.bytes[at++]) {
        if (!vk_is_letter(text.bytes[at]))
            continue;
        w.starts[w.length] = !vk_is_letter(before) || (before >= 'a' && text.bytes[at] < 'a');
        w.letters[w.length++] = (char)(text.bytes[at] | 0x20);
    }
    w.starts[w.length] = true;
    return w;
}

/* Where one of the names ends that starts here, with its plural; or 0. */
static size_t end_of_name(const name_words *w, size_t start, const char *names) {
    for (size_t length; *names; names += length + 1) {
        length = strcspn(names, " ");
        size_t end = start + length;
        if (*names != w->letters[start] || strncmp(w->letters + start, names, length) != 0)
            continue;
        end += !w->starts[end] && w->letters[end] == 's';
        if (w->starts[end])
            return end;
    }
    return 0;
}

static bool is_applied(const named_rule *rule, const vk_options *options) {
    bool has_own_boxes =
        options->regions || options->regions_field || options->no_boxes || options->box_height;
    return rule->variant & (options->variants | (has_own_boxes ? OWN_BOXES : 0));
}

/* The first that is not applied, or else one that is; or NULL. A key must end in it, or in a word that adds
 * nothing. */
static const named_rule *find_rule(const name_words *w, bool is_key, const vk_options *options) {
    const named_rule *found = NULL;
    for (size_t start = 0; start < w->length; start++) {
        for (const named_rule *rule = named_rules;
             w->starts[start] && rule < named_rules + VK_COUNT_OF(named_rules); rule++) {
            size_t end = end_of_name(w, start, rule->names);
            bool counts =
                end && (!is_key || end == w->length ||
                        end_of_name(w, end, "sum dot line rule constraint sudoku enabled ") == w->length);
            found = counts && (!found || is_applied(found, options)) ? rule : found;
        }
    }
    return found;
}

/* A key of nested objects is named by its last part. */
static const named_rule *rule_of_key(const char *name, const vk_options *options) {
    const char *dot = strrchr(name, '.');
    name_words w = words_of(vk_text_of_key(dot ? dot + 1 : name));
    if (vk_same_but_for_case(name, "regions", SIZE_MAX))
        return &named_rules[VK_COUNT_OF(named_rules) - 1];
    return strncmp(w.letters, "show", 4) == 0 || strstr(name, "ymmetr") ? NULL : find_rule(&w, true, options);
}

vk_rule_key vk_rule_key_of(const char *name, const vk_options *options) {
    if (vk_applies_no_rules(options) || options->rules.spec.size)
        return VK_NO_RULE_KEY;
    const named_rule *rule = rule_of_key(name, options);
    if (rule)
        return is_applied(rule, options) ? VK_NO_RULE_KEY : VK_STATES_RULES;
    if (vk_ends_in_word(name, "rule ruleset constraint variant ", true))
        return VK_DESCRIBES_RULES;
    return vk_ends_in_word(name, "type kind mode variation ", true) && !strstr(name, "ymmetr")
               ? VK_MAY_NAME_RULES
               : VK_NO_RULE_KEY;
}

/* ---- Values ---- */

/* A list or an object states something if it has a number, which names a cell or a sum. A sentence may have
 * numbers too, but far more letters. */
static bool has_numbers(vk_text value, bool outside_prose) {
    size_t digits = 0, words = 0;
    for (uint32_t at = value.start; at < value.end; at++) {
        digits += vk_is_digit(value.bytes[at]);
        words += at > value.start && value.bytes[at] == ' ' && vk_is_letter(value.bytes[at - 1]);
    }
    return digits > (outside_prose ? words + 1 : 0);
}

void vk_note_rules(vk_scan *scan, vk_record *record, vk_rule_key key, const char *name, vk_text value) {
    static const char *const nothing[] = {"",         "0",      "-",       "false",  "null",
                                          "none",     "no",     "nan",     "n/a",    "classic",
                                          "standard", "normal", "vanilla", "sudoku", NULL};
    vk_section *section = &scan->section;
    value = vk_trimmed(value);
    bool is_structure = vk_starts_with(value, "[") || vk_starts_with(value, "{");
    bool is_empty = is_structure && !has_numbers(value, false) &&
                    (!vk_has_letter(value) ||
                     (key == VK_STATES_RULES && !vk_contains(value, "[\"") && !vk_contains(value, "true")));
    if (is_empty || vk_any_word(vk_equals_in_any_case, value, nothing))
        return;
    const vk_options *options = scan->plan->options;
    name_words w = words_of(value);
    /* A sentence may well say that there are no cages. */
    bool is_prose = !is_structure && value.end - value.start > LONGEST_WORDS / 2;
    const named_rule *rule = key == VK_STATES_RULES ? rule_of_key(name ? name : "", options)
                             : is_prose             ? NULL
                                                    : find_rule(&w, false, options);
    if (rule && is_applied(rule, options))
        return;
    if ((rule || key == VK_STATES_RULES ||
         (key == VK_DESCRIBES_RULES && is_structure && has_numbers(value, true))) &&
        !record->rule_fault) {
        record->rule_at = value.start;
        record->rule_fault = vk_arena_print(section->strings,
                                            VK_OTHER_RULES "'%s' states other rules; give %s" VK_OPTION(
                                                "ignore-rules") " to apply the plain ones alone",
                                            name, rule ? rule->advice : "");
    } else if (key == VK_DESCRIBES_RULES && !section->warning) {
        section->warning_at = value.start;
        section->warning = vk_arena_print(
            section->strings,
            "'%s' may describe other rules, which are not applied; " VK_OPTION("ignore-rules") " hides this",
            name);
    }
}
