/* A model as the paper draws it: a tree from ROOT, in which rules share their common first steps
 * and each ends in an ANY leaf of its own. The default is the last leaf under ROOT. */
#pragma once

#include "model/model.h"

typedef struct outline_node {
    ctl_role role;
    const step *step; /* of a test */
    size_t rule;      /* the first that passes through it */
    struct outline_node *child, *sibling;
} outline_node;

/* The root, which borrows from the model. Free it with free(). NULL when out of memory. */
outline_node *outline_of_model(const ctl_model *model);
/* A node's name, with the arguments of a test. */
void outline_write_caption(buffer *out, const ctl_model *model, const outline_node *node);
/* "rule 2: spam" or "default: ham". */
void outline_write_verdict(buffer *out, const ctl_model *model, size_t rule);
