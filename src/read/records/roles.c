/* What the options and its name make of a field. */
#include "read/records/record.h"

#include <string.h>

vk_text vk_text_of_key(const char *key) {
    return (vk_text){(const uint8_t *)key, 0, (uint32_t)strlen(key), VK_JSON_ESCAPES};
}

vk_field *vk_find_member(const vk_field *object, const vk_field *before, const char *key) {
    vk_field *first = before ? before->sibling : NULL;
    for (vk_field *member = first; member; member = member->sibling)
        if (member->key == key || strcmp(member->key, key) == 0)
            return member;
    for (vk_field *member = object->members; member != first; member = member->sibling)
        if (strcmp(member->key, key) == 0)
            return member;
    return NULL;
}

const vk_field *vk_field_within(const vk_field *container, const vk_field *before, const char *key,
                                vk_kind kind) {
    if (!container || !key)
        return container ? container->element : NULL;
    const vk_field *member = vk_find_member(container, before, key);
    return member || !(kind == VK_OBJECT || vk_is_all_digits(vk_text_of_key(key))) ? member
                                                                                   : container->others;
}

bool vk_ends_in_word(const char *name, const char *words, bool must_be_whole) {
    size_t length = strlen(name);
    length -= length && (name[length - 1] | 0x20) == 's';
    for (size_t ending; length && vk_is_letter((uint8_t)name[length - 1]) && *words; words += ending + 1) {
        ending = strcspn(words, " ");
        const char *start = name + length - vk_min(length, ending);
        bool is_whole =
            start == name || !vk_is_letter((uint8_t)start[-1]) || (*start < 'a' && start[-1] >= 'a');
        if (length >= ending && (is_whole || !must_be_whole) && vk_same_but_for_case(start, words, ending))
            return true;
    }
    return false;
}

bool vk_is_named_as_boards(const char *name) {
    return name &&
           vk_ends_in_word(
               name, "puzzle board grid sudoku quiz quizze question answer solution clue given problem ",
               false);
}

/* Under the plain rules, the boards beside a key that states others would get a wrong verdict. */
vk_rule_key vk_rule_key_of(const char *name, const vk_options *options) {
    static const char stating[] =
        "cage cage_sum cagesum killer killercage thermo thermometer arrow kropki kropki_dot kropkidot "
        "white_dot whitedot black_dot blackdot "
        "visual_element visualelement sandwich sandwiche sandwich_sum sandwichsum whisper renban palindrome "
        "inequality inequalitie xv "
        "antiknight anti_knight antiking anti_king nonconsecutive non_consecutive extra_region extraregion ";
    if (options->ignores_rules || options->solution_field || vk_same_but_for_case(name, "show", 4))
        return VK_NO_RULE_KEY;
    bool has_own_boxes =
        options->regions || options->regions_field || options->no_boxes || options->box_height;
    if (vk_ends_in_word(name, stating, true) ||
        (!has_own_boxes && vk_same_but_for_case(name, "regions", SIZE_MAX)) ||
        (!options->variants && (vk_same_but_for_case(name, "diagonal", SIZE_MAX) ||
                                vk_same_but_for_case(name, "diagonals", SIZE_MAX))))
        return VK_STATES_RULES;
    return vk_ends_in_word(name, "rule ruleset constraint variant ", true) ? VK_DESCRIBES_RULES
                                                                           : VK_NO_RULE_KEY;
}

static bool is_called(const char *name, const char *wanted) {
    return wanted && strcmp(name, wanted) == 0;
}

void vk_add_roles(vk_roles *roles, const vk_options *options, const char *name) {

    roles->is_puzzle |= is_called(name, options->puzzle_field);
    roles->is_answer |= is_called(name, options->answer_field);
    roles->is_map |= is_called(name, options->regions_field) || is_called(name, options->solution_field);
    roles->is_selected |= roles->is_puzzle || roles->is_answer;
    for (size_t i = 0; i < options->fields.count; i++)
        roles->is_selected |= is_called(name, options->fields.items[i]);
    for (size_t i = 0; i < options->kept.count; i++)
        roles->kept |= (uint64_t)is_called(name, options->kept.items[i]) << i;
    roles->rule_key = (uint8_t)vk_max(roles->rule_key, vk_rule_key_of(name, options));
}

/* ---- Values ---- */

static bool equals_in_any_case(vk_text text, const char *word) {
    return strlen(word) == text.end - text.start &&
           vk_same_but_for_case((const char *)text.bytes + text.start, word, text.end - text.start);
}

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

static void note_rules(vk_scan *scan, vk_record *record, vk_rule_key key, const char *name, vk_text value) {
    static const char *const nothing[] = {"",         "0",      "-",       "false",  "null",
                                          "none",     "no",     "nan",     "n/a",    "classic",
                                          "standard", "normal", "vanilla", "sudoku", NULL};
    vk_section *section = &scan->section;
    value = vk_trimmed(value);
    bool is_structure = vk_starts_with(value, "[") || vk_starts_with(value, "{");
    bool is_empty = is_structure && !has_numbers(value, false) &&
                    (!vk_has_letter(value) ||
                     (key == VK_STATES_RULES && !vk_contains(value, "[\"") && !vk_contains(value, "true")));
    if (is_empty || vk_any_word(equals_in_any_case, value, nothing))
        return;
    if ((key == VK_STATES_RULES || (is_structure && has_numbers(value, true))) && !record->rule_fault) {
        const char *option =
            vk_same_but_for_case(name, "regions", SIZE_MAX) ? VK_OPTION("regions-field") " for a jigsaw, or "
            : vk_same_but_for_case(name, "diagonal", 8)     ? VK_OPTION("variant diagonal") ", or "
                                                            : "";
        record->rule_at = value.start;
        record->rule_fault = vk_arena_print(section->strings,
                                            VK_OTHER_RULES "'%s' states other rules; give %s" VK_OPTION(
                                                "ignore-rules") " to apply the plain ones alone",
                                            name, option);
    } else if (key == VK_DESCRIBES_RULES && !section->warning) {
        section->warning_at = value.start;
        section->warning = vk_arena_print(
            section->strings,
            "'%s' may describe other rules, which are not applied; " VK_OPTION("ignore-rules") " hides this",
            name);
    }
}

void vk_note_value(vk_scan *scan, vk_record *record, vk_roles roles, const char *name, vk_text value) {
    for (size_t i = 0; roles.kept >> i && i < scan->plan->options->kept.count && record->kept != VK_NOWHERE;
         i++)
        if (roles.kept >> i & 1)
            scan->section.store.kept.items[record->kept + i] = value;
    if (roles.rule_key)
        note_rules(scan, record, (vk_rule_key)roles.rule_key, name, value);
}
