/* Makes and frees reports. */
#include "study/report.h"

ctl_status report_hand_over(ctl_status status, ctl_report result, ctl_report **report,
                            ctl_error *error) {
    bool wanted = status == CTL_OK || status == CTL_UNCOVERED;
    *report = wanted && result.json ? malloc(sizeof **report) : NULL;
    if (*report) {
        **report = result;
        return status;
    }
    json_decref(result.json);
    ctl_learner_free(result.learner);
    return wanted ? FAIL_MEMORY(error) : status;
}

void ctl_report_free(ctl_report *report) {
    if (!report)
        return;
    json_decref(report->json);
    ctl_learner_free(report->learner);
    free(report);
}
