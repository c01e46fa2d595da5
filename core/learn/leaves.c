/* Reads the pool off a concept tree's active leaves. */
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
    step steps[DEPTH_LIMIT];
    VEC(leaf) leaves;
    arena arena;
} walk;

static ctl_status add_leaf(walk *walk, size_t tests, const arrival *arrivals, size_t count) {
    leaf leaf = {.positives = ARENA_NEW(&walk->arena, uint64_t, walk->pool->stride)};
    TRY(allocated(leaf.positives && path_copy((path){walk->steps, tests}, &walk->arena, &leaf.path),
                  walk->context->error));
    for (size_t i = 0; i < count; i++)
        ctl_bits_add(leaf.positives, arrivals[i].positive);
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
    for (const tree_node *child = node->child; child && count; child = child->sibling) {
        ctl_role role = child->step.type->def.role;
        if (!child->deleted)
            TRY(role == CTL_ROLE_ANY   ? add_leaf(walk, tests, arrivals, count)
                : role == CTL_ROLE_NOT ? descend(walk, child, tests, arrivals, count)
                                       : pass_test(walk, child, tests, arrivals, count));
    }
    return CTL_OK;
}

static int by_tie_break(const void *a, const void *b) {
    return path_compare(((const leaf *)a)->path, ((const leaf *)b)->path);
}

static ctl_status fill_pool(walk *walk, const tree *tree, const sides *sides) {
    arrival *arrivals = ARENA_NEW(&walk->arena, arrival, sides->positives);
    TRY(allocated(arrivals, walk->context->error));
    for (size_t i = 0; i < sides->positives; i++)
        arrivals[i] = (arrival){i, sides->words[i]};
    TRY(descend(walk, &tree->root, 0, arrivals, sides->positives));
    sort(walk->leaves.at, walk->leaves.count, sizeof(leaf), by_tie_break);
    for (size_t i = 0; i < walk->leaves.count; i++) {
        const leaf *leaf = &walk->leaves.at[i];
        if (!pool_dominates(walk->pool, leaf->positives))
            TRY(allocated(pool_add(walk->pool, leaf->path, leaf->positives), walk->context->error));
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
