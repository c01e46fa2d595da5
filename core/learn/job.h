/* One run of the learner: what its stages share. */
#pragma once

#include "config/config.h"
#include "learn/items.h"
#include "learn/recount.h"

typedef struct job {
    context context;
    const ctl_config *config;
    labels labels;
    draw drawn;            /* at least FIRST_ITEMS, or all */
    mistake_list mistakes; /* of the model last finished */
    arena arena;
} job;

/* Checks that the configuration can learn, and prepares the examples. Call job_free whatever this
 * returns, and do not move the job. */
ctl_status job_init(job *job, const ctl_config *config, const ctl_data *data,
                    const ctl_monitor *monitor, ctl_error *error);
void job_free(job *job);

/* Makes job->drawn hold at least so many items, or all that there are. */
ctl_status job_draw(job *job, size_t least);

static inline ctl_status job_draw_all(job *job) {
    return job_draw(job, SIZE_MAX);
}

/* The threads that large work may use. */
size_t job_threads(const job *job);

/* A model with the job's labels and no rules. Free it whatever this returns. */
ctl_status job_start_model(job *job, const filter *filter, ctl_model **model);
/* Counts what each rule of a whole model decides, and finds its mistakes. */
ctl_status job_count_model(job *job, ctl_model *model);
/* Adds the default label, and counts. */
ctl_status job_finish_model(job *job, ctl_model *model, size_t fallback);
/* The model for examples that all have one label. */
ctl_status job_constant_model(job *job, ctl_model **model);
/* A mistake of the model last finished that gives the positive label wrongly; or NULL. */
const example *job_false_positive(job *job, const ctl_model *model);

#define TIME_LIMIT_NOTE "the time limit cut the run; this is the best model so far"
/* Adds a note, formatted as by printf. */
ctl_status job_note(job *job, ctl_model *model, const char *format, ...) CTL_PRINTF(3);
/* Writes `line 3 ("0101")` for an example. */
void job_write_example(const job *job, size_t example, buffer *out);

/* Ends a call that gives the user a model: frees it on a failure, or else records the time since
 * `start`. Returns the status. */
ctl_status job_hand_over(ctl_status status, double start, ctl_model **model);
