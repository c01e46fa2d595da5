/* What a model answers on a file of examples, counted in constant memory. */
#pragma once

#include "data/spellings.h"
#include "model/model.h"

/* A zeroed one is empty. */
typedef struct outcomes {
    spellings spellings; /* of the file's labels */
    /* Each label that a rule gives has a column. The others, which may be thousands, share column
     * 0. */
    size_t *column_of, columns;
    VEC(size_t) counts; /* by spelling, then by column */
    string_set notes;
} outcomes;

ctl_status outcomes_count(outcomes *outcomes, const ctl_model *model, const char *path,
                          const char *const *options, ctl_error *error);
void outcomes_free(outcomes *outcomes);
