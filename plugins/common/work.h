/* Counts steps against the budget, and takes memory from the host. */
#pragma once

#include <conceptree/plugin.h>

enum { STEPS_BETWEEN_POLLS = 500000 };

typedef struct work {
    ctl_host *host;
    uint64_t budget, spent, next_poll;
    bool cancelled;
    bool failed; /* an allocation has failed; the host knows why */
} work;

static inline bool work_over(work *work) {
    if (work->spent >= work->next_poll && !work->cancelled) {
        work->next_poll = work->spent + STEPS_BETWEEN_POLLS;
        work->cancelled = work->host->cancelled(work->host);
    }
    return work->cancelled || work->spent > work->budget;
}

/* Zeroed memory. Check work->failed after a run of calls. */
static inline void *work_new(work *work, size_t count, size_t size) {
    void *memory = work->failed ? NULL : work->host->scratch(work->host, count ? count : 1, size);
    work->failed = !memory;
    return memory;
}
