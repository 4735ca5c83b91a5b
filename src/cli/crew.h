/* Shares out the searches. The thread that read a batch owns it: it does the pieces in order, and alone
 * reports on them. A thread that would otherwise sleep takes the next piece of the earliest batch. */
#ifndef CLI_CREW_H
#define CLI_CREW_H

#include "pieces.h"
#include "run.h"

struct crew *crew_new(const struct settings *settings);
void crew_free(struct crew *crew);

/* Hears that the first `ready` boards have their outcomes. It may end the run. */
typedef void crew_listener(void *context, const struct pieces *pieces, size_t ready);

/* Returns when the listener has heard of every board, or the part ends the run. */
void crew_search(struct crew *crew, validoku_batch *batch, struct part *part, crew_listener *listen,
                 void *context);
/* Does one piece for another thread. Returns false if there is none. */
bool crew_help(struct crew *crew);

#endif
