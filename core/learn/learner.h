/* Incremental learning: the examples so far, and the concept tree that they have grown. */
#pragma once

#include "learn/job.h"
#include "learn/tree.h"

struct ctl_learner {
    context context;
    const ctl_config *config;
    ctl_data *data;
    /* The positive label: fixed by the caller, or else whichever the examples so far make it. */
    const char *fixed_positive;
    const char *positive;
    tree tree;
    size_t grown; /* examples in the tree */
    bool broken;
};

/* Brings the tree up to date with learner->data. */
ctl_status learner_grow(ctl_learner *learner, ctl_error *error);
