/* Turns a list filter's answer into a checked model. */
#include "learn/by_list.h"

#include "learn/list_filter.h"
#include "learn/strict.h"

static ctl_status judge(job *job, ctl_model *model) {
    ctl_errors allowed = (ctl_errors)job->config->options[OPTION_ERRORS].number;
    if (job->context.timed_out)
        TRY(job_note(job, model, TIME_LIMIT_NOTE));
    if (allowed == CTL_ERRORS_NONE)
        return strict_verdict(job, "no rule within the vocabulary and the limits was found for");
    const example *wrong = allowed == CTL_ERRORS_ANY ? NULL : job_false_positive(job, model);
    if (wrong)
        return FAIL(job->context.error, CTL_PLUGIN_FAILED,
                    "filter %s: its list has a false positive, '%.80s'", model->filter,
                    wrong->text);
    return strict_note_contradictions(job, model);
}

ctl_status learn_by_list(job *job, const filter *filter, ctl_model **model) {
    size_t fallback = 0;
    size_t seen = 0;
    if (job->config->options[OPTION_ERRORS].number == CTL_ERRORS_NO_FALSE_POSITIVES &&
        job->labels.positive == NO_LABEL)
        return FAIL(job->context.error, CTL_BAD_ARGUMENT,
                    "with more than two labels, no-false-positives needs --positive");
    TRY(job_start_model(job, filter, model));
    TRY(list_filter_run(job, filter, &job->items, *model, &fallback, &seen));
    TRY(job_finish_model(job, *model, fallback));
    return judge(job, *model);
}
