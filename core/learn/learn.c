/* The entry to learning: picks the method, and times it. */
#include "base/number.h"
#include "learn/by_cover.h"

static ctl_status learn_constant(job *job, ctl_model **model) {
    TRY(job_start_model(job, job->config->filter, model));
    TRY(job_finish_model(job, *model, 0));
    return job_note(job, *model, "there is only one label, so the model gives it to every string");
}

ctl_status ctl_learn(const ctl_config *config, const ctl_data *data, const ctl_monitor *monitor,
                     ctl_model **model, ctl_error *error) {
    double start = clock_seconds();
    job job;
    *model = NULL;
    ctl_status status = job_init(&job, config, data, monitor, error);
    if (status == CTL_OK)
        status = job.labels.count == 1 ? learn_constant(&job, model) : learn_by_cover(&job, model);
    job_free(&job);
    if (status != CTL_OK && status != CTL_UNCOVERED) {
        ctl_model_free(*model);
        *model = NULL;
    }
    if (*model)
        (*model)->fit_seconds = clock_seconds() - start;
    return status;
}
