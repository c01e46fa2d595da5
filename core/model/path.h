/* A path from ROOT to ANY, held as its tests. A NOT node stands wherever `negated` changes, and
 * before ANY if the last test is negated. */
#pragma once

#include "host/node_type.h"

enum { PATH_LIMIT = 256 }; /* tests */

typedef struct step {
    const node_type *type;
    ctl_args args;
    bool trim; /* written with %; under NOT that trims nothing */
    bool negated;
} step;

typedef struct path {
    const step *steps;
    size_t count;
} path;

static inline bool step_trims(const step *step) {
    return step->trim && !step->negated;
}

/* Counts every node but ROOT. */
size_t path_depth(path path);
/* The number of tests written without %. */
size_t path_untrimmed(path path);
/* The tie-break order: less depth, fewer tests without %, then node by node. */
int path_compare(path a, path b);
/* Copies the steps and their text. False when out of memory. */
bool path_copy(path original, arena *arena, path *copy);

/* Runs one step: whether the path goes on, and over what residual (perhaps in scratch memory). */
static inline ctl_status step_run(context *context, const step *step, ctl_word *residual,
                                  bool *passed) {
    TRY(type_test(context, step->type, &step->args, *residual, passed));
    *passed ^= step->negated;
    if (*passed && step_trims(step))
        return type_trim(context, step->type, &step->args, *residual, residual);
    return CTL_OK;
}
