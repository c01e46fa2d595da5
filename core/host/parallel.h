/* Fork and join. A thread costs about 70 microseconds to start, so callers split only work that is
 * far larger than that. No thread outlives the call, which keeps the library safe across fork. */
#pragma once

#include "host/context.h"

enum { MOST_THREADS = 16 };

typedef ctl_status parallel_task(context *context, size_t part, void *user);

/* Runs the task for each part from 0 to parts - 1, each with a context of its own; part 0 has the
 * caller's. Gives the failure of the first part that has one. */
ctl_status parallel_run(context *context, size_t parts, parallel_task *task, void *user);

/* The processors that this process may use. */
size_t parallel_processors(void);

/* Where a part of `count` items starts; part `parts` starts at the end. */
static inline size_t part_start(size_t count, size_t parts, size_t part) {
    return count / parts * part + (part < count % parts ? part : count % parts);
}
