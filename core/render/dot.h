/* Trees for Graphviz. */
#pragma once

#include "learn/tree.h"

/* Every node, with the deleted ones greyed. */
void dot_write_tree(buffer *out, const tree *tree);
