#include "read/reply/reply.h"

#include <stdlib.h>
#include <string.h>

typedef struct follower {
    vk_scan *scan;
    vk_record *record;
    const vk_field *answers;
    bool is_in_list;
    uint32_t kept; /* the values of the list's element at hand, or the record's */
} follower;

static size_t count_digits(vk_text text) {
    size_t digits = 0;
    for (uint32_t at = text.start; at < text.end; at++)
        digits += vk_is_digit(text.bytes[at]);
    return digits;
}

/* Each of its items is at most a row. Those of a list of answers are longer, or are prose. */
static bool is_one_board(const vk_value *list, size_t side) {
    size_t count = 0;
    VK_FOR_EACH_WITHIN (item, list) {
        count++;
        if (count_digits(item->text) > 2 * side ||
            (vk_has_letter(item->text) && vk_is_scalar(item) && vk_contains(item->text, " ") && side <= 9))
            return false;
    }
    return count * 2 >= side && count_digits(list->text) && vk_is_grid(list);
}

static void add_answer(const follower *f, const vk_value *reply, const char *fault) {
    const char *name = f->answers->name;
    vk_board *board =
        fault ? vk_add_fault(f->scan, f->record, name, reply->text.start, fault, reply->text.start)
              : vk_read_reply(f->scan, f->record, name, reply, f->answers->dialect);
    if (board) {
        board->is_sample = f->is_in_list;
        board->kept = f->kept;
    }
}

/* The member whose key starts the path, which may have dots of its own. Returns the rest of the path. */
static const char *step_into(const vk_value **value, const char *path) {
    char *after_number;
    long wanted = strtol(path, &after_number, 10), position = 0;
    VK_FOR_EACH_WITHIN (item, *value)
        position -= wanted < 0;
    VK_FOR_EACH_WITHIN (item, *value) {
        size_t length = item->name ? strlen(item->name) : (size_t)(after_number - path);
        bool is_it = item->name ? strncmp(path, item->name, length) == 0 : position++ == wanted;
        if (is_it && length && (!path[length] || path[length] == '.')) {
            *value = item;
            return path + length + (path[length] == '.');
        }
    }
    return NULL;
}

const vk_value *vk_value_at(const vk_value *value, const char *path) {
    while (path && *path)
        path = step_into(&value, path);
    return path ? value : NULL;
}

/* A name to keep may lead through the same list as the answer's: `samples.score` beside `samples.text`. */
static uint32_t keep_from(const follower *f, const vk_value *element, const char *rest) {
    vk_texts *kept = &f->scan->section.store.kept;
    const vk_names *names = &f->scan->plan->options->kept;
    size_t shared = (size_t)(rest - f->answers->key), start = kept->count;
    for (size_t i = 0; f->kept != VK_NOWHERE && i < names->count && VK_RESERVE(kept, 1); i++) {
        const char *path =
            strncmp(names->items[i], f->answers->key, shared) ? NULL : names->items[i] + shared;
        const vk_value *value = path ? vk_value_at(element, path + (*path == '.')) : NULL;
        kept->items[kept->count++] =
            value && value->kind != VK_NULL ? vk_shown_text(value) : kept->items[f->kept + i];
    }
    return kept->count > start ? (uint32_t)start : VK_NOWHERE;
}

static void follow(follower f, const vk_value *value, const char *path) { /* NOLINT(misc-no-recursion) */
    const vk_dialect *dialect = f.record->puzzle_dialect ? f.record->puzzle_dialect : f.answers->dialect;
    bool is_list = value->kind == VK_LIST;
    if (is_list &&
        (*path ? !vk_is_index(path) : !vk_is_chat(value) && !is_one_board(value, dialect->layout.size))) {
        f.is_in_list = true;
        VK_FOR_EACH_WITHIN (item, value) {
            follower inner = f;
            inner.kept = keep_from(&f, item, path);
            follow(inner, item, path);
        }
    } else if (!*path) {
        add_answer(&f, value, NULL);
    } else {
        path = step_into(&value, path);
        if (path)
            follow(f, value, path);
        else if (f.is_in_list)
            add_answer(&f, value, "this element has no answer");
    }
}

void vk_follow_answers(vk_scan *scan, vk_record *record, const vk_field *answers, const vk_value *value) {
    scan->section.is_irregular = true;
    follow((follower){scan, record, answers, false, record->kept}, value, answers->key);
}
