/* The entry to learning: picks the method, and times it. */
#include "base/number.h"
#include "learn/choose.h"

ctl_status ctl_learn(const ctl_config *config, const ctl_data *data, const ctl_monitor *monitor,
                     ctl_model **model, ctl_error *error) {
    double start = clock_seconds();
    job job;
    *model = NULL;
    ctl_status status = job_init(&job, config, data, monitor, error);
    if (status == CTL_OK)
        status = learn_by_choice(&job, model);
    job_free(&job);
    return job_hand_over(status, start, model);
}
