/* The result of a study, as JSON. Every other view is made from that, so they all agree. */
#pragma once

#include "base/json.h"

typedef enum report_kind {
    REPORT_TRACE,
    REPORT_COMPARISON,
    REPORT_COVER,
    REPORT_QUESTIONS
} report_kind;

struct ctl_report {
    report_kind kind;
    json_t *json;
    ctl_learner *learner; /* of a trace, with the final tree */
};

/* Ends a study: wraps the JSON if the status allows a result, and otherwise frees it. Takes over
 * the learner, which may be NULL, in the same way. A NULL `json` means that memory ran out. */
ctl_status report_hand_over(ctl_status status, ctl_report result, ctl_report **report,
                            ctl_error *error);
