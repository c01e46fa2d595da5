/* The labels of a set of examples, numbered in byte order as a model numbers them. */
#pragma once

#include "data/data.h"
#include "model/model.h"

typedef struct labels {
    const ctl_data *data;
    size_t count;
    double scale; /* the part of each factor that makes up for weights far below 1 */
    size_t rows;  /* with any weight */
    struct label {
        ctl_word name;
        uint32_t given; /* its number in the data */
        double weight;
        double factor; /* by which its examples' weights are multiplied */
    } * at;
    uint32_t *number; /* by the data's number */
    int positive;     /* or NO_LABEL */
} labels;

/* `positive` names the positive label, or is "" to leave the choice to the usual rule. */
ctl_status labels_build(const ctl_data *data, const char *positive, arena *arena, labels *labels,
                        ctl_error *error);
/* The model's labels, which must include all of the data's. */
ctl_status labels_of_model(const ctl_data *data, const ctl_model *model, arena *arena,
                           labels *labels, ctl_error *error);
/* Sets the factors from "balanced", a list of LABEL=WEIGHT, or "". The total weight stays as it
 * was, or is raised to the number of rows: weights say how much evidence there is. */
ctl_status labels_weigh(labels *labels, const char *class_weights, arena *arena, ctl_error *error);
/* A model with these labels and no rules yet. */
ctl_status labels_start_model(const labels *labels, ctl_model **model, ctl_error *error);
