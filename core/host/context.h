/* The host's side of ctl_host: one thread's errors, scratch memory, output and cancellation. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

#include <stdalign.h>

typedef struct context {
    ctl_host host; /* first, so that a ctl_host pointer is a context pointer */
    ctl_error *error;
    bool failed; /* the running callback has recorded a cause */
    buffer *out; /* where write and quote go */
    /* During an export: writes the test that a model lent to a plugin gives a label. */
    ctl_status (*write_inner)(struct context *context, const ctl_model *model, size_t label);
    arena scratch;

    const ctl_monitor *monitor;
    const char *activity;
    double deadline; /* by clock_seconds; 0 for none */
    double time_limit;
    double next_poll;
    bool interrupted, timed_out;

    alignas(ARENA_ALIGN) char first_scratch[1024];
} context;

/* A context must not be moved once it is set up. */
void context_init(context *context, ctl_error *error);
void context_free(context *context);

/* Sets the deadline this many seconds from now; 0 means none. */
void context_start_clock(context *context, double seconds);
/* Moves the deadline, if need be, to leave a short while for turning work into rules. Returns the
 * old one, for context_end_grace. */
double context_begin_grace(context *context);
void context_end_grace(context *context, double deadline);

/* Reads the clock, so call it every microsecond or more of work. CTL_INTERRUPTED if the user has
 * interrupted; reaching the deadline is no failure, and only sets timed_out. */
ctl_status context_poll(context *context);

/* The status for a callback that returned CTL_FAILED, with `what` and `name` in its message. */
ctl_status context_failure(context *context, const char *what, const char *name);

/* Frees the scratch memory taken since `mark`, a copy of context->scratch. */
static inline void context_rewind(context *context, const arena *mark) {
    if (context->scratch.next != mark->next || context->scratch.chunks != mark->chunks)
        arena_rewind(&context->scratch, mark);
}
