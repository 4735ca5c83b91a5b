/* The rules that the options and a record give together. */
#include "rules/rules.h"
#include "base/failure.h"
#include "base/text.h"
#include "read/options/options.h"

#include <stdlib.h>
#include <string.h>

typedef VK_ARRAY(validoku_rule) rule_list;

static bool add_stated(validoku_rules_spec *spec, rule_list *extra, const validoku_rules_spec *stated,
                       validoku_error *error) {
    if (stated->size && stated->size != spec->size)
        return VK_MISUSE(error, "the rules have a side of %u, but the board has %u", stated->size,
                         spec->size);
    if (stated->regions && spec->regions)
        return VK_MISUSE(error, "the puzzle has regions of its own, and cannot take others");
    spec->flags |= stated->flags;
    spec->regions = stated->regions ? stated->regions : spec->regions;
    for (size_t i = 0; i < stated->extra_count; i++)
        VK_APPEND(extra, stated->extra[i]);
    return true;
}

static unsigned unapplied_in(const vk_stated_rules *stated) {
    return (stated->has_prose ? VK_HAS_PROSE : 0) | (stated->mark ? VK_HAS_MARKS : 0);
}

validoku_rules *vk_new_rules(const vk_options *options, const vk_stated_rules *stated,
                             validoku_rules_spec spec, validoku_error *error) {
    static const char *const variants[] = {"antiknight", "antiking", "nonconsecutive"};
    static const vk_stated_rules none;
    if (options->regions && options->region_size != spec.size) {
        VK_MISUSE(error, "the region map has a side of %u, but the board has %u", options->region_size,
                  spec.size);
        return NULL;
    }
    stated = stated ? stated : &none;
    spec.struct_size = sizeof spec;
    spec.flags = options->variants % VK_ANTIKNIGHT | (options->no_boxes ? VALIDOKU_NO_BOXES : 0);
    spec.box_height = options->box_height;
    spec.box_width = options->box_width;
    spec.regions = spec.regions ? spec.regions : options->regions;
    rule_list extra = {0};
    bool is_sound = !VK_HAS_READERS || (add_stated(&spec, &extra, &stated->spec, error) &&
                                        add_stated(&spec, &extra, &options->rules.spec, error));
    for (unsigned i = 0; i < VK_COUNT_OF(variants); i++)
        if (options->variants & (unsigned)VK_ANTIKNIGHT << i)
            VK_APPEND(&extra, (validoku_rule){.name = variants[i]});
    spec.extra = extra.items;
    spec.extra_count = extra.count;
    is_sound = is_sound && (!vk_memory_is_short() || vk_fail_memory(error));
    validoku_rules *rules = is_sound ? validoku_rules_new(&spec, error) : NULL;
    free(extra.items);
    if (rules) {
        rules->is_of_record = stated != &none;
        rules->unapplied = unapplied_in(stated) | unapplied_in(&options->rules);
    } else if (error->kind == VALIDOKU_ERROR_MEMORY) {
        vk_note_no_memory();
    }
    return rules;
}

const char *vk_marks_fault(const vk_stated_rules *stated, const vk_options *options, vk_arena *memory) {
    if (!VK_HAS_READERS || !stated->mark || options->ignores_marks)
        return NULL;
    return vk_arena_print(memory,
                          VK_OTHER_RULES
                          "the puzzle has %s, which may stand for a rule in prose; give " VK_OPTION(
                              "ignore-marks") " to apply its rule keys alone",
                          stated->mark);
}

static const void *copy_of(vk_arena *memory, const void *items, size_t bytes) {
    return items ? vk_arena_copy(memory, items, bytes) : NULL;
}

void vk_copy_stated_rules(vk_stated_rules *copy, vk_arena *memory) {
    validoku_rules_spec *spec = &copy->spec;
    if (!VK_HAS_READERS || !spec->size)
        return;
    validoku_rule *rules = vk_arena_take(memory, spec->extra_count * sizeof *rules);
    for (size_t i = 0; rules && i < spec->extra_count; i++) {
        rules[i] = spec->extra[i];
        rules[i].cells = copy_of(memory, rules[i].cells, rules[i].cell_count * sizeof *rules[i].cells);
        rules[i].values = copy_of(memory, rules[i].values, rules[i].value_count * sizeof *rules[i].values);
    }
    spec->extra = rules;
    spec->regions = copy_of(memory, spec->regions, (size_t)spec->size * spec->size);
    copy->mark = copy->mark ? vk_arena_copy(memory, copy->mark, strlen(copy->mark)) : NULL;
}
