#include "terminal.h"

#include "output.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_BAR_MS = 500, NEXT_BAR_MS = 100, NEXT_LINES_MS = 50, BAR_WIDTH = 30 };

static unsigned columns_of(int descriptor) {
    struct winsize window;
    return ioctl(descriptor, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80;
}

static bool takes_control_codes(int descriptor) {
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

struct style choose_style(const struct settings *settings) {
    const char *no_color = getenv("NO_COLOR");
    struct style style = {.terminal = isatty(report_descriptor()), .color = settings->color == COLOR_ALWAYS};
    if (settings->color == COLOR_AUTO)
        style.color = takes_control_codes(report_descriptor()) && !(no_color && *no_color);
    if (style.terminal) {
        style.utf8 = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
        style.columns = columns_of(report_descriptor());
    }
    return style;
}

/* ---- The progress bar ---- */

static uint64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

/* The program at the other end may print to the same terminal, and would not erase the bar first. */
static bool output_is_piped(void) {
    struct stat status;
    return fstat(STDOUT_FILENO, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

static bool in_background(void) {
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

struct progress progress_start(const struct settings *settings) {
    bool wanted = !settings->quiet && takes_control_codes(STDERR_FILENO) && !output_is_piped();
    return (struct progress){wanted, now_ms() + FIRST_BAR_MS, now_ms() + NEXT_LINES_MS};
}

bool progress_is_due(struct progress *progress) {
    if (!progress->wanted || now_ms() < progress->due_ms)
        return false;
    progress->due_ms = now_ms() + NEXT_BAR_MS;
    return !in_background();
}

bool lines_are_due(struct progress *progress) {
    if (now_ms() < progress->lines_due_ms)
        return false;
    progress->lines_due_ms = now_ms() + NEXT_LINES_MS;
    return true;
}

void progress_show(double share, uint64_t boards) {
    struct buffer line = {0};
    if (share >= 0) {
        size_t percent = share < 1 ? (size_t)(share * 100) : 100;
        size_t filled = percent * BAR_WIDTH / 100;
        put_char(&line, '[');
        put_repeated(&line, "#", filled);
        put_repeated(&line, "-", BAR_WIDTH - filled);
        put_format(&line, "] %3zu%%  ", percent);
    }
    put_count(&line, boards, "board");
    put(&line, " so far");

    size_t room = columns_of(STDERR_FILENO) - 1; /* a line that wraps cannot be erased */
    if (line.length > room)
        line.length = room;
    show_status_line(buffer_string(&line));
    buffer_free(&line);
}
