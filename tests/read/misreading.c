/* Holds what a reader made of a sample to what was written. */
#include "sample.h"

#include <stdio.h>
#include <string.h>

static const char *wrong_in_cells(const sample *file, const seen_board *wanted, const outcome *result,
                                  const seen_board *seen) {
    if (seen->status != wanted->status || seen->size != wanted->size)
        return "has the wrong status or side";
    for (size_t cell = 0; cell < (size_t)seen->size * seen->size; cell++) {
        if (result->cells.items[seen->first_cell + cell] !=
            file->wanted.cells.items[wanted->first_cell + cell])
            return "has a wrong cell";
        if (!same_place(result->places.items[seen->first_cell + cell],
                        file->wanted.places.items[wanted->first_cell + cell]))
            return "has a cell in the wrong place";
    }
    return same_place(seen->place, wanted->place) ? NULL : "is in the wrong place";
}

static const char *wrong_in_board(const sample *file, const outcome *result, size_t i) {
    const seen_board *wanted = &file->wanted.boards.items[i], *seen = &result->boards.items[i];
    bool is_damaged = i == file->damaged, is_malformed = seen->status == VALIDOKU_MALFORMED;
    unsigned lines_above = strchr(file->recipe.form->before, '!') ? 2 : 1; /* a title, or a heading */
    if (seen->index != wanted->index)
        return "has the wrong index";
    if (is_damaged && is_malformed)
        return seen->place.line + lines_above < wanted->place.line ||
                       seen->fault_place.line > file->last_damaged_line
                   ? "is reported on another's line"
                   : NULL;
    if (is_damaged && file->recipe.damage != SPACE_ADDED && file->recipe.damage != COMMA_ADDED)
        return "is not malformed";
    return wrong_in_cells(file, wanted, result, seen);
}

/* Looks from `*next` on, and moves it past the board if that is there. */
static bool find_board(const sample *file, size_t i, const outcome *result, size_t *next) {
    for (size_t k = *next; k < result->boards.count; k++) {
        if (!wrong_in_cells(file, &file->wanted.boards.items[i], result, &result->boards.items[k])) {
            *next = k + 1;
            return true;
        }
    }
    return false;
}

static const char *wrong_after_accident(const sample *file, const outcome *result) {
    size_t whole = 0, found = 0, next = 0;
    bool lost_sound = false, has_broken = false;
    /* Rows of 16 cells are set out as a grid's, even on one line. */
    bool is_among_grids = file->recipe.form->family == GRIDS ||
                          (*file->recipe.form->row_gap == '/' && file->recipe.shape.size >= 16);
    for (size_t i = 0; i < result->boards.count; i++)
        whole += result->boards.items[i].status != VALIDOKU_MALFORMED;
    for (size_t i = 0; i < file->conditions.count; i++) {
        condition state = file->conditions.items[i];
        bool is_found = state != BROKEN && find_board(file, i, result, &next);
        found += is_found;
        has_broken |= state == BROKEN;
        /* Among grids, damage may take its neighbours along. */
        bool is_neighbour = is_among_grids && i + 1 - file->damaged <= 2;
        lost_sound |= state == SOUND && !is_found && !is_neighbour;
    }
    bool has_finding = result->error.kind || whole < result->boards.count;
    if (!has_finding && has_broken)
        return "silent: the damage went unnoticed";
    if (!has_finding && (found < file->conditions.count || found < whole))
        return "silent: a board was lost or misread";
    /* Where grids touch, nobody can tell which one has a row too many or too few. */
    if (lost_sound && file->recipe.form->family != TOUCHING_GRIDS)
        return "a sound board was lost";
    bool has_extra_row = file->recipe.damage == ROW_COPIED || file->recipe.damage == COUNTING_ROW_ADDED;
    if (has_extra_row && is_bracketed(file->recipe.form) && found < whole)
        return "a list with a row too many is not malformed";
    return NULL;
}

const char *misreading(const sample *file, const outcome *result) {
    static char words[400];
    if (file->recipe.damage >= FIRST_ACCIDENT)
        return file->is_undetectable ? NULL : wrong_after_accident(file, result);
    if (result->error.kind)
        return result->error.message;
    for (size_t i = 0; i < vk_min(result->boards.count, file->wanted.boards.count); i++) {
        const char *wrong = wrong_in_board(file, result, i);
        if (wrong) {
            snprintf(words, sizeof words, "board %zu of %zu %s (%s)", i, result->boards.count, wrong,
                     result->boards.items[i].fault);
            return words;
        }
    }
    snprintf(words, sizeof words, "%zu boards in place of %zu", result->boards.count,
             file->wanted.boards.count);
    return result->boards.count == file->wanted.boards.count ? NULL : words;
}
