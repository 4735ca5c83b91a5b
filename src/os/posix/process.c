#include "os/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <langinfo.h>
#include <locale.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { STACK_BYTES = 1 << 20, ECHO_NS = 500000000 };

// NOLINTNEXTLINE(readability-non-const-parameter): Windows sets it
char **vk_arguments(int *count, char **arguments) {
    (void)count;
    return arguments;
}

/* ---- Standard streams and the terminal ---- */

void vk_survive_failed_writes(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

ptrdiff_t vk_read_terminal(char *bytes, size_t room) {
    return vk_read_file(VK_STDIN, bytes, room);
}

bool vk_write_stream(int descriptor, const char *bytes, size_t length) {
    return vk_write_file(descriptor, bytes, length);
}

bool vk_is_same_file(int descriptor, const char *path) {
    struct stat one, other;
    return fstat(descriptor, &one) == 0 && S_ISREG(one.st_mode) &&
           (path ? stat(path, &other) : fstat(VK_STDIN, &other)) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

int vk_open_terminal(void) {
    return open("/dev/tty", O_WRONLY | O_NOCTTY);
}

bool vk_redirect(int descriptor, int target) {
    return dup2(target, descriptor) >= 0;
}

bool vk_is_terminal(int descriptor) {
    return isatty(descriptor);
}

bool vk_enable_control_codes(int descriptor) {
    return isatty(descriptor);
}

bool vk_enable_utf8(void) {
    return setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

unsigned vk_terminal_columns(int descriptor) {
    struct winsize window;
    return ioctl(descriptor, TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
}

bool vk_is_in_background(void) {
    pid_t foreground = tcgetpgrp(VK_STDERR);
    return foreground > 0 && foreground != getpgrp();
}

/* ---- Threads ---- */

struct vk_thread {
    pthread_t handle;
    void (*work)(void *context);
    void *context;
};

unsigned vk_processor_count(void) {
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        processors = CPU_COUNT(&allowed);
#endif
    return processors > 1 ? (unsigned)processors : 1;
}

/* glibc reserves 64 MiB of addresses for each thread's arena. */
void vk_share_one_heap(void) {
#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, 1);
#endif
}

static bool start(pthread_t *handle, void *(*work)(void *), void *context) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(handle, &attributes, work, context) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static void *run_thread(void *self) {
    vk_thread *thread = self;
    thread->work(thread->context);
    return NULL;
}

vk_thread *vk_start_thread(void (*work)(void *context), void *context) {
    vk_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (vk_thread){.work = work, .context = context};
    if (start(&thread->handle, run_thread, thread))
        return thread;
    free(thread);
    return NULL;
}

void vk_join_thread(vk_thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

/* ---- Folders ---- */

bool vk_path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

/* What cannot be examined, such as a broken link, is listed, so that opening it names the cause. */
static bool is_listed(int folder, const char *name) {
    struct stat own, target;
    if (*name == '.')
        return false;
    if (fstatat(folder, name, &own, AT_SYMLINK_NOFOLLOW) != 0 || fstatat(folder, name, &target, 0) != 0)
        return true;
    return S_ISDIR(own.st_mode) || S_ISREG(target.st_mode);
}

bool vk_list_folder(const char *path, void (*take)(void *context, const char *name), void *context) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    const struct dirent *entry;
    for (errno = 0; (entry = readdir(folder)); errno = 0)
        if (is_listed(dirfd(folder), entry->d_name))
            take(context, entry->d_name);
    bool is_whole = !errno;
    return closedir(folder) == 0 && is_whole;
}

bool vk_matches_glob(const char *glob, const char *path) {
    return fnmatch(glob, path, 0) == 0;
}

/* ---- Ctrl-C ---- */

static void (*interrupt_handler)(void);

static sigset_t interrupt_alone(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    return signals;
}

static void *watch(void *unused) {
    (void)unused;
    sigset_t signals = interrupt_alone(), pending;
    int number;
    sigwait(&signals, &number);
    interrupt_handler();

    /* A second Ctrl-C ends a run that is stuck in a write. One that follows at once is only an echo, as
     * `timeout` signals both a program and its group. */
    nanosleep(&(struct timespec){.tv_nsec = ECHO_NS}, NULL);
    if (sigpending(&pending) == 0 && sigismember(&pending, SIGINT) == 1)
        sigwait(&signals, &number);
    sigwait(&signals, &number);
    vk_die_of_interrupt();
}

void vk_catch_interrupt(void (*handler)(void)) {
    struct sigaction inherited; /* a script's background job ignores Ctrl-C, and must go on doing so */
    if (sigaction(SIGINT, NULL, &inherited) != 0 || inherited.sa_handler == SIG_IGN)
        return;
    interrupt_handler = handler;
    sigset_t signals = interrupt_alone(), before;
    pthread_sigmask(SIG_BLOCK, &signals, &before);
    pthread_t watcher;
    if (start(&watcher, watch, NULL))
        pthread_detach(watcher);
    else
        pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void vk_die_of_interrupt(void) {
    (void)signal(SIGINT, SIG_DFL); /* a host such as Python has a handler of its own */
    sigset_t signals = interrupt_alone();
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    (void)raise(SIGINT);
    _Exit(128 + SIGINT); /* the first process of a container cannot kill itself */
}
