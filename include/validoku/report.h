/* Reports: counts, findings and drawings, in the words of the command.
 *
 *     validoku_report *report = validoku_report_new(options, &error);
 *     while (validoku_reader_next(reader, batch)) {
 *         while (validoku_batch_search(batch, NULL, NULL))
 *             continue;
 *         size_t count;
 *         const uint8_t *failures = validoku_batch_failures(batch, &count);
 *         for (size_t i = 0; i < count; i++)
 *             if (failures[i])
 *                 fputs(validoku_report_finding(report, batch, i), stdout);
 *         validoku_report_count(report, batch, SIZE_MAX);
 *     }
 *     fputs(validoku_report_summary(report, VALIDOKU_READ_ALL), stdout);
 *
 * Give the reader and the report the same options. Besides those of read.h, validoku_options_set takes
 * "require", "max-solutions", "budget", "distinct", "format", "by" and "samples" as the command does, and
 * "explain", "mistakes", "all" and "summary" as "true" or "false". Solutions are kept with "all", or where
 * they must be unique. With "summary", neither they nor explanations are. There are also:
 *
 *     "name"             what findings call the input of the readers that are opened from now on;
 *                        by default "<board>"
 *     "format"           may also be "html", for drawings; findings and counts are then text
 *     "color", "utf8"    "true" for a terminal's colours, and for frames that are not ASCII
 *     "width"            a drawing wider than this many columns is cut down to its marks
 *     "marked-only"      "true" leaves a sketch empty if it has no marks or solutions, or its puzzle is bad
 */
#ifndef VALIDOKU_REPORT_H
#define VALIDOKU_REPORT_H

#include "read.h"
#include "solve.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What is asked beyond validity ---- */

/* Does the next few searches that the options call for, and returns for how many boards; 0 if none is left.
 * Any threads may call it at once, while the batch's own goes on using the batch. All must have returned
 * before the batch is refilled or freed. `should_stop` is as in validoku_search, and may be NULL. Once it has
 * stopped a search, none is left. So it is if memory runs out, and the batch then gets an error. */
VALIDOKU_API size_t validoku_batch_search(validoku_batch *batch, bool (*should_stop)(void *context),
                                          void *context);

/* A byte for each board or pair, which is 0 if it passed all that was asked. `judged` gets how many of them,
 * from the first on, are final: all, unless a search is still to do or was stopped. The others do not pass
 * until a later call finds them final. `judged` may be NULL. */
VALIDOKU_API const uint8_t *validoku_batch_failures(validoku_batch *batch, size_t *judged);

/* ---- Copiers, as for --emit. One thread at a time may use one. ---- */

typedef struct validoku_copier validoku_copier;
typedef void validoku_writer(void *context, const void *bytes, size_t length);

/* It writes the records that failed, or else all the others, as one file in the form of its inputs. Returns
 * NULL if memory is short. */
VALIDOKU_API validoku_copier *validoku_copier_new(bool failed, validoku_writer *write, void *context);
/* Takes every batch of a reader, in turn and once it is judged, and then those of the next reader. `count` is
 * SIZE_MAX, or ends the input after so many of the batch's boards. Fails for an input that cannot be cut into
 * records, or not be joined to the first, and then passes over the rest of it. */
VALIDOKU_API bool validoku_copier_add(validoku_copier *copier, validoku_batch *batch, size_t count,
                                      validoku_error *error);
/* Writes the end of the file, and frees the copier even if that fails. It may be NULL. */
VALIDOKU_API bool validoku_copier_close(validoku_copier *copier, validoku_error *error);

/* ---- Reports. One thread at a time may use one. ---- */

typedef struct validoku_report validoku_report;

/* Returns NULL if the options contradict each other, or memory is short. They may be NULL, and are not kept.
 */
VALIDOKU_API validoku_report *validoku_report_new(const validoku_options *options, validoku_error *error);
VALIDOKU_API void validoku_report_free(validoku_report *report);

/* Counts the batch's first `boards` boards, and the lines that were skipped before the last of them. With
 * SIZE_MAX, it counts all that is judged. Returns false if memory is short, as the next call does. */
VALIDOKU_API bool validoku_report_count(validoku_report *report, validoku_batch *batch, size_t boards);
/* Counts a file that was left out, as it has nothing like a board. */
VALIDOKU_API void validoku_report_count_skipped_file(validoku_report *report);
/* Moves the counts of `later` to `report`, so that each thread may count in a report of its own. */
VALIDOKU_API bool validoku_report_merge(validoku_report *report, validoku_report *later);

/* The library owns this struct, and may add members at its end. */
typedef struct validoku_totals {
    uint64_t boards, failed; /* or pairs */
    /* These leave the check less than whole. A bad puzzle counts as malformed. */
    uint64_t malformed, undecided;
    uint64_t skipped_lines;
    /* What counts alone would hide, for the first board that shows it, or NULL: that a side is too large to
     * search, or, with no `kind`, that puzzles and answers seem swapped. */
    const validoku_error *advice;
    uint64_t too_large; /* those of the undecided whose side is too large to search */
} validoku_totals;

/* They last until the report next counts or merges. */
VALIDOKU_API const validoku_totals *validoku_report_totals(validoku_report *report);

/* Each call below returns lines in the report's format, which may be none, or NULL if memory is short. They
 * last until the next of these calls. Whatever comes from the input is escaped, and numbers have a point in
 * any locale. */

/* What stands above the findings. */
VALIDOKU_API const char *validoku_report_header(validoku_report *report);
/* All that is known of board or pair `i`, which must be judged. */
VALIDOKU_API const char *validoku_report_finding(validoku_report *report, validoku_batch *batch, size_t i);

typedef enum validoku_ending { VALIDOKU_READ_ALL, VALIDOKU_READ_PART, VALIDOKU_INTERRUPTED } validoku_ending;

VALIDOKU_API const char *validoku_report_summary(validoku_report *report, validoku_ending ending);

/* A sketch is all that a drawing of board `i` needs, in a short line of ASCII that may outlive the batch. It
 * is empty for a malformed board, and only for this version of the library to read. */
VALIDOKU_API const char *validoku_report_sketch(validoku_report *report, validoku_batch *batch, size_t i);
/* The board or its solutions, with brackets around the cells that the finding is about. No lines for what is
 * no sketch. */
VALIDOKU_API const char *validoku_report_drawing(validoku_report *report, const char *sketch);

/* Spells out control codes and bytes that are not UTF-8, as reports do, for a file name or an error's
 * message. Like snprintf, it writes at most `room` bytes and returns the length of the whole. */
VALIDOKU_API size_t validoku_escape(const char *text, char *out, size_t room);

#ifdef __cplusplus
}
#endif

#endif
