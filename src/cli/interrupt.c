#include "interrupt.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

enum { STACK_BYTES = 1 << 20, ECHO_NS = 500000000 };

static atomic_bool interrupted;
static pthread_mutex_t action_lock = PTHREAD_MUTEX_INITIALIZER;
static void (*current_action)(void *);
static void *current_context;

static sigset_t interrupt_alone(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    return signals;
}

static void *watch(void *unused) {
    sigset_t signals = interrupt_alone();
    int number;
    sigwait(&signals, &number);
    pthread_mutex_lock(&action_lock);
    interrupted = true;
    if (current_action)
        current_action(current_context);
    pthread_mutex_unlock(&action_lock);

    /* A second Ctrl-C ends a run that is stuck in a write. One that follows at once is only an echo, as
     * `timeout` signals both a program and its group. */
    nanosleep(&(struct timespec){.tv_nsec = ECHO_NS}, NULL);
    sigset_t pending;
    if (sigpending(&pending) == 0 && sigismember(&pending, SIGINT) == 1)
        sigwait(&signals, &number);
    sigwait(&signals, &number);
    die_if_interrupted();
    return unused;
}

void watch_for_interrupt(void) {
    struct sigaction inherited; /* a script's background job ignores Ctrl-C, and must go on doing so */
    pthread_attr_t attributes;
    if (sigaction(SIGINT, NULL, &inherited) != 0 || inherited.sa_handler == SIG_IGN ||
        pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    sigset_t signals = interrupt_alone(), before;
    pthread_sigmask(SIG_BLOCK, &signals, &before);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, watch, NULL) != 0)
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
}

bool was_interrupted(void) {
    return interrupted;
}

void on_interrupt(void (*action)(void *context), void *context) {
    pthread_mutex_lock(&action_lock);
    current_action = action;
    current_context = context;
    if (interrupted && action)
        action(context);
    pthread_mutex_unlock(&action_lock);
}

void die_if_interrupted(void) {
    if (!interrupted)
        return;
    sigset_t signals = interrupt_alone();
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    (void)raise(SIGINT);
    _exit(128 + SIGINT); /* the first process of a container cannot kill itself */
}
