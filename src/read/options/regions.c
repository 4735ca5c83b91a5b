/* A map has a label for each cell: a character, or a word such as `12`. Frames, brackets and quotes are left
 * out. */
#include "read/options/regions.h"

#include "base/failure.h"
#include "os/os.h"
#include "read/input/source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool is_separator(uint32_t c) {
    return vk_is_space(c) || vk_is_among(c, ",;:|/+-=[](){}\"'");
}

/* Returns the length of the longest. */
static size_t cut_labels(vk_text map, bool by_word, vk_texts *labels) {
    size_t longest = 0;
    bool in_word = false, at_line_start = true;
    labels->count = 0;
    for (uint32_t at = map.start; at < map.end && labels->count <= UINT16_MAX;) {
        uint32_t start = at, c = vk_next_plain(&map, &at);
        if (c == '#' && at_line_start) {
            at = vk_line_end(map, at);
        } else if (!is_separator(c)) {
            if (in_word && by_word && labels->count)
                start = labels->items[--labels->count].start;
            VK_APPEND(labels, vk_part(map, start, at));
            longest = vk_max(longest, at - start);
        }
        in_word = !is_separator(c);
        at_line_start = vk_is_line_end(c);
    }
    return longest;
}

static bool is_same(vk_text a, vk_text b) {
    return a.end - a.start == b.end - b.start &&
           memcmp(a.bytes + a.start, b.bytes + b.start, a.end - a.start) == 0;
}

static bool number_regions(const vk_texts *labels, unsigned side, vk_bytes *regions, validoku_error *error) {
    vk_text names[VALIDOKU_MAX_SIZE + 1] = {0};
    unsigned sizes[VALIDOKU_MAX_SIZE + 1] = {0}, count = 0;
    for (size_t i = 0; i < labels->count && count <= VALIDOKU_MAX_SIZE; i++) {
        unsigned region = 0;
        while (region < count && !is_same(names[region], labels->items[i]))
            region++;
        count += region == count;
        names[region] = labels->items[i];
        sizes[region]++;
        VK_APPEND(regions, (uint8_t)region);
    }
    /* The region that is furthest off is the likeliest typing error. */
    unsigned worst = 0;
    for (unsigned region = 0; region < count; region++)
        if (abs((int)sizes[region] - (int)side) > abs((int)sizes[worst] - (int)side))
            worst = region;
    if (sizes[worst] == side)
        return true;
    vk_arena memory = {0};
    VK_REFUSE(error, "region '%s' has %u cell%s, expected %u%s", vk_excerpt(&memory, names[worst]),
              sizes[worst], sizes[worst] == 1 ? "" : "s", side,
              count == side ? ""
                            : vk_arena_print(&memory, "; the map has %u regions, expected %u", count, side));
    vk_arena_empty(&memory);
    return false;
}

unsigned vk_read_regions(const char *map, vk_bytes *regions, validoku_error *error) {
    vk_text text = {(const uint8_t *)map, 0, (uint32_t)vk_min(strlen(map), VK_LONGEST_LINE), VK_UNESCAPED};
    vk_texts labels = {0};
    if (cut_labels(text, true, &labels) > 3 || !vk_side_of(labels.count, 1, VALIDOKU_MAX_SIZE))
        cut_labels(text, false, &labels);
    unsigned side = vk_side_of(labels.count, 1, VALIDOKU_MAX_SIZE);
    if (!side)
        VK_REFUSE(error, "the region map has %zu cells, which make no square", labels.count);
    else if (!number_regions(&labels, side, regions, error))
        side = 0;
    free(labels.items);
    return side;
}

const char *vk_read_text_file(const char *path, const char *what, vk_arena *memory, validoku_error *error) {
    vk_source source = {.descriptor = vk_open_file(path), .is_text = true};
    source.owns_descriptor = source.descriptor >= 0;
    vk_text text = {(const uint8_t *)"", 0, 0, VK_UNESCAPED};
    if (source.descriptor < 0)
        vk_fail_system(&source.error, errno);
    else if (vk_source_open(&source))
        text = vk_stream_peek(source.top, VK_LONGEST_LINE + 1);
    text.start = vk_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;

    const char *map = NULL;
    if (source.error.kind && source.error.kind != VALIDOKU_ERROR_INPUT) {
        if (error)
            *error = source.error;
    } else if (text.end > VK_LONGEST_LINE) {
        VK_REFUSE(error, "over 16 MiB, which is too long for %s", what);
    } else if (source.error.kind) {
        VK_REFUSE(error, "%s must be text, and whole: %s", what, source.error.message);
    } else if (memchr(text.bytes, 0, text.end)) {
        VK_REFUSE(error, "%s must be text, in UTF-8 or UTF-16", what);
    } else {
        map = vk_decoded(memory, text);
    }
    vk_source_close(&source);
    return map;
}
