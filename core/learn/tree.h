/* The concept tree, as Algorithms 1 to 3 of the paper build it. It is slow but open to inspection,
 * and it is the reference that the search is tested against.
 *
 * Examples may come in any order: a deleted node is active again once a later positive grows a new
 * leaf below it. */
#pragma once

#include "learn/lexicon.h"
#include "learn/pool.h"
#include "learn/sides.h"

enum { TREE_NODE_LIMIT = 5000000 };

typedef struct tree_node {
    step step; /* its type may have a role; `negated` is the parity that the node stands under */
    struct tree_node *child, *sibling;
    uint32_t feature; /* children are kept in the order of this, then with % first */
    bool deleted;
} tree_node;

typedef struct tree {
    lexicon lexicon; /* its features are the instances to try */
    size_t depth;
    tree_node root;
    VEC(struct tree_example) examples;
    size_t nodes, deleted;
    uint64_t work; /* on the example in hand */
    arena arena;
} tree;

void tree_init(tree *tree, context *context, const vocabulary *vocabulary, size_t depth);
void tree_free(tree *tree);

/* One turn of Algorithm 1. The word's text must outlive the tree. After a failure the tree can
 * only be freed. */
ctl_status tree_add(tree *tree, ctl_word word, bool positive);
/* The pool of the active leaves, over the given positives. Free it whatever this returns. */
ctl_status tree_pool(tree *tree, const sides *sides, pool *pool);
