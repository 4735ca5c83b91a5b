/* Ctrl-C during a search. A thread of its own takes the signal, so that the run can end its report first. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <stdbool.h>

/* Call it before any other thread starts. Without it, Ctrl-C ends the program as usual. */
void watch_for_interrupt(void);
bool was_interrupted(void);

/* Sets what Ctrl-C does besides, or nothing with NULL; if it has come already, that is done now. Once this
 * returns, the earlier action is not running. */
void on_interrupt(void (*action)(void *context), void *context);

/* Dies by SIGINT, which is how a shell knows to stop its loop too. */
void die_if_interrupted(void);

#endif
