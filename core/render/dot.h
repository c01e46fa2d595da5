/* Trees for Graphviz. */
#pragma once

#include "learn/tree.h"
#include "model/model.h"

/* Every node, with the deleted ones greyed. */
void dot_write_tree(buffer *out, const tree *tree);
/* The tree of a model's rules, with each rule's number and label at its leaf. */
void dot_write_model(buffer *out, const ctl_model *model);
