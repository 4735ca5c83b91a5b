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

void vk_note_value(vk_scan *scan, vk_record *record, vk_roles roles, const char *name, vk_text value) {
    for (size_t i = 0; roles.kept >> i && i < scan->plan->options->kept.count && record->kept != VK_NOWHERE;
         i++)
        if (roles.kept >> i & 1)
            scan->section.store.kept.items[record->kept + i] = value;
    if (roles.rule_key)
        vk_note_rules(scan, record, (vk_rule_key)roles.rule_key, name, value);
}
