/* Reads the pool off a concept tree's active leaves, one depth at a time. A branch is passed over
 * once a shallower path covers all the positives that reach it. */
#include "learn/tree.h"

#include "base/sort.h"
#include "config/options.h"

typedef struct leaf {
    path path;
    uint64_t *positives;
} leaf;

/* A positive that has come down to a node. */
typedef struct arrival {
    size_t positive;
    ctl_word residual;
} arrival;

typedef struct walk {
    context *context;
    pool *pool;
    size_t left; /* the nodes still to go to the depth in hand */
    step steps[DEPTH_LIMIT];
    VEC(leaf) leaves;
    uint64_t *reaching; /* the positives at the node in hand */
    arena arena;
} walk;

static void mark_arrivals(const walk *walk, const arrival *arrivals, size_t count,
                          uint64_t *positives) {
    memset(positives, 0, walk->pool->stride * sizeof *positives);
    for (size_t i = 0; i < count; i++)
        ctl_bits_add(positives, arrivals[i].positive);
}

static ctl_status add_leaf(walk *walk, size_t tests, const arrival *arrivals, size_t count) {
    leaf leaf = {.positives = arena_array(&walk->arena, walk->pool->stride, sizeof(uint64_t))};
    TRY(allocated(leaf.positives && path_copy((path){walk->steps, tests}, &walk->arena, &leaf.path),
                  walk->context->error));
    mark_arrivals(walk, arrivals, count, leaf.positives);
    return allocated(VEC_PUSH(walk->leaves, leaf), walk->context->error);
}

static ctl_status descend(walk *walk, const tree_node *node, size_t tests, const arrival *arrivals,
                          size_t count);

static ctl_status pass_test(walk *walk, const tree_node *node, size_t tests,
                            const arrival *arrivals, size_t count) {
    context *context = walk->context;
    arena mark = context->scratch;
    arrival *onward = arena_array(&context->scratch, count, sizeof *onward);
    TRY(allocated(onward, context->error));
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool passed = false;
        onward[kept] = arrivals[i];
        TRY(step_run(context, &node->step, &onward[kept].residual, &passed));
        kept += passed;
    }
    walk->steps[tests] = node->step;
    TRY(descend(walk, node, tests + 1, onward, kept));
    context_rewind(context, &mark);
    return CTL_OK;
}

static ctl_status descend(walk *walk, const tree_node *node, size_t tests, const arrival *arrivals,
                          size_t count) {
    mark_arrivals(walk, arrivals, count, walk->reaching);
    if (count == 0 || pool_dominates(walk->pool, walk->reaching))
        return CTL_OK;
    walk->left--;
    for (const tree_node *child = node->child; child; child = child->sibling) {
        ctl_role role = child->step.type->def.role;
        if (!child->deleted && (role == CTL_ROLE_ANY) == (walk->left == 0))
            TRY(role == CTL_ROLE_ANY   ? add_leaf(walk, tests, arrivals, count)
                : role == CTL_ROLE_NOT ? descend(walk, child, tests, arrivals, count)
                                       : pass_test(walk, child, tests, arrivals, count));
    }
    walk->left++;
    return CTL_OK;
}

static int by_tie_break(const void *a, const void *b) {
    return path_compare(((const leaf *)a)->path, ((const leaf *)b)->path);
}

static ctl_status pool_leaves(walk *walk) {
    sort(walk->leaves.at, walk->leaves.count, sizeof(leaf), by_tie_break);
    for (size_t i = 0; i < walk->leaves.count; i++) {
        const leaf *leaf = &walk->leaves.at[i];
        if (!pool_dominates(walk->pool, leaf->positives))
            TRY(allocated(pool_add(walk->pool, leaf->path, leaf->positives), walk->context->error));
    }
    walk->leaves.count = 0;
    return CTL_OK;
}

static ctl_status fill_pool(walk *walk, const tree *tree, const sides *sides) {
    arrival *arrivals = ARENA_NEW(&walk->arena, arrival, sides->positives);
    walk->reaching = ARENA_NEW(&walk->arena, uint64_t, walk->pool->stride);
    TRY(allocated(arrivals && walk->reaching, walk->context->error));
    for (size_t i = 0; i < sides->positives; i++)
        arrivals[i] = (arrival){i, sides->words[i]};
    for (walk->left = 1; walk->left <= tree->depth; walk->left++) {
        TRY(descend(walk, &tree->root, 0, arrivals, sides->positives));
        TRY(pool_leaves(walk));
    }
    return CTL_OK;
}

ctl_status tree_pool(tree *tree, const sides *sides, pool *pool) {
    *pool = pool_over(sides->positives);
    walk walk = {.context = tree->lexicon.context, .pool = pool};
    ctl_status status = fill_pool(&walk, tree, sides);
    free(walk.leaves.at);
    arena_free(&walk.arena);
    return status;
}
