/* The progress line, and Ctrl-C. */
#include "cli/cli.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const char erase_line[] = "\r\033[K";
static volatile sig_atomic_t line_shown;
static struct timespec started;

void clear_progress(void) {
    if (line_shown && write(STDERR_FILENO, erase_line, sizeof erase_line - 1) > 0)
        line_shown = false;
}

/* Nothing needs undoing: files are replaced in one step, during which the signal is held back. */
static void end_on_interrupt(int signal) {
    clear_progress();
    _exit(128 + signal);
}

static bool show_progress(void *unused, const char *activity) {
    static double shown_at;
    struct timespec now;
    (void)unused;
    clock_gettime(CLOCK_MONOTONIC, &now);
    double seconds =
        (double)(now.tv_sec - started.tv_sec) + (double)(now.tv_nsec - started.tv_nsec) / 1e9;
    if (seconds >= 1 && seconds >= shown_at + 0.1) {
        line_shown = true;
        shown_at = seconds;
        fprintf(stderr, "%sctl: %s, %.1f s", erase_line, activity ? activity : "working", seconds);
    }
    return false;
}

const ctl_monitor *start_watching(void) {
    static const ctl_monitor monitor = {show_progress, NULL};
    clock_gettime(CLOCK_MONOTONIC, &started);
    signal(SIGINT, end_on_interrupt);
    return isatty(STDERR_FILENO) ? &monitor : NULL;
}

void hold_interrupts(bool hold) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &signals, NULL);
}
