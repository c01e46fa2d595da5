/* Models and reports as self-contained HTML pages. */
#pragma once

#include "model/model.h"
#include "study/report.h"

void page_write_model(buffer *out, const ctl_model *model);
/* For a trace or a comparison. */
void page_write_report(buffer *out, const ctl_report *report);
