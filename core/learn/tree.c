/* Construct and Destruct. One example visits O((PL)^d) nodes, for P types, length L and depth d. */
#include "learn/tree.h"

#define WORK_LIMIT UINT64_C(10000000000)
enum { WORK_A_TEST = 8, POLL_WORK = 1 << 20 };
enum { FEATURE_NOT = UINT32_MAX - 1, FEATURE_ANY = UINT32_MAX };

struct tree_example {
    ctl_word word;
    bool positive;
};

void tree_init(tree *tree, context *context, const vocabulary *vocabulary, size_t depth) {
    *tree = (struct tree){.depth = depth, .root.step.type = vocabulary->roles[CTL_ROLE_ROOT]};
    tree->nodes = 1;
    lexicon_init(&tree->lexicon, context, vocabulary);
}

void tree_free(tree *tree) {
    lexicon_free(&tree->lexicon);
    free(tree->examples.at);
    arena_free(&tree->arena);
}

static ctl_status check_size(const tree *tree, size_t size) {
    if (size < TREE_NODE_LIMIT)
        return CTL_OK;
    return FAIL(tree->lexicon.context->error, CTL_BAD_INPUT,
                "the concept tree passes the limit of %d nodes; lower the depth, or use fewer node "
                "types or shorter strings",
                TREE_NODE_LIMIT);
}

/* Tests that fail make no node, so the limit on nodes does not bound the time. */
static ctl_status spend(tree *tree, ctl_word residual) {
    context *context = tree->lexicon.context;
    uint64_t before = tree->work;
    tree->work += WORK_A_TEST + residual.bytes;
    if (before / POLL_WORK == tree->work / POLL_WORK)
        return CTL_OK;
    TRY(context_poll(context));
    if (context->timed_out)
        return FAIL(context->error, CTL_BAD_INPUT,
                    "the time limit passed before the concept tree had taken an example");
    if (tree->work < WORK_LIMIT)
        return CTL_OK;
    return FAIL(context->error, CTL_BAD_INPUT,
                "the concept tree passes the limit on work for one example; lower the depth, or "
                "use fewer node types or shorter strings");
}

/* Makes known every instance that the host can enumerate for the examples so far. */
static ctl_status include_enumerable(tree *tree) {
    lexicon *lexicon = &tree->lexicon;
    for (size_t i = 0; i < lexicon->vocabulary->types.count; i++) {
        const node_type *type = lexicon->vocabulary->types.at[i];
        if (type->def.role != CTL_ROLE_TEST || !type_is_enumerable(&type->def))
            continue;
        for (instances each = instances_of(type, &lexicon->universe); instances_next(&each);) {
            TRY(lexicon_include(lexicon, type, &each.args));
            TRY(check_size(tree, lexicon->features.count));
        }
    }
    return CTL_OK;
}

/* Makes known the instances that only a residual can tell of, such as its substrings. */
static ctl_status include_listed(tree *tree, ctl_word residual) {
    lexicon *lexicon = &tree->lexicon;
    for (size_t i = 0; i < lexicon->vocabulary->types.count; i++) {
        const node_type *type = lexicon->vocabulary->types.at[i];
        if (!type->def.list)
            continue;
        size_t known = lexicon->features.count;
        lexicon->hits.count = 0;
        TRY(lexicon_ask_type(lexicon, type, residual));
        for (size_t j = known, end = lexicon->features.count; type->def.at_least && j < end; j++)
            for (ctl_args args = lexicon->features.at[j].args; args.n-- > type->min;) {
                TRY(lexicon_include(lexicon, type, &args));
                TRY(check_size(tree, lexicon->features.count));
            }
    }
    return CTL_OK;
}

/* Moves *place to the child that `wanted` describes, making it if it is not there. */
static ctl_status get_child(tree *tree, tree_node ***place, tree_node wanted) {
    while (**place &&
           ((**place)->feature < wanted.feature ||
            ((**place)->feature == wanted.feature && (**place)->step.trim > wanted.step.trim)))
        *place = &(**place)->sibling;
    if (**place && (**place)->feature == wanted.feature && (**place)->step.trim == wanted.step.trim)
        return CTL_OK;
    TRY(check_size(tree, tree->nodes++));
    tree_node *child = arena_array(&tree->arena, 1, sizeof *child);
    TRY(allocated(child, tree->lexicon.context->error));
    *child = wanted;
    child->sibling = **place;
    **place = child;
    return CTL_OK;
}

static void update_status(tree *tree, tree_node *node) {
    bool deleted = true;
    for (const tree_node *child = node->child; child && deleted; child = child->sibling)
        deleted = child->deleted;
    tree->deleted += (size_t)deleted - (size_t)node->deleted;
    node->deleted = deleted;
}

static ctl_status construct(tree *tree, tree_node *node, ctl_word residual, size_t depth, bool odd);

static ctl_status construct_tests(tree *tree, tree_node ***place, ctl_word residual, size_t depth,
                                  bool odd) {
    context *context = tree->lexicon.context;
    TRY(include_listed(tree, residual));
    for (size_t id = 0; id < tree->lexicon.features.count; id++) {
        feature feature = tree->lexicon.features.at[id];
        for (int trim = feature.type->trims; trim >= 0; trim--) {
            step step = {feature.type, feature.args, trim, odd};
            arena mark = context->scratch;
            ctl_word rest = residual;
            bool passed = false;
            TRY(spend(tree, residual));
            TRY(step_run(context, &step, &rest, &passed));
            if (!passed)
                break;
            TRY(get_child(tree, place, (tree_node){.step = step, .feature = (uint32_t)id}));
            TRY(construct(tree, **place, rest, depth + 1, odd));
            context_rewind(context, &mark);
        }
    }
    return CTL_OK;
}

/* Algorithm 2. `depth` counts the nodes down to this one. ANY accepts nothing under odd parity, so
 * a node there may have no child; it stays active until a negative reaches it. */
static ctl_status construct(tree *tree, tree_node *node, ctl_word residual, size_t depth,
                            bool odd) {
    const node_type *const *roles = tree->lexicon.vocabulary->roles;
    tree_node **place = &node->child;
    if (depth + 1 < tree->depth)
        TRY(construct_tests(tree, &place, residual, depth, odd));
    if (depth + 1 < tree->depth && roles[CTL_ROLE_NOT]) {
        step step = {.type = roles[CTL_ROLE_NOT], .negated = odd};
        TRY(get_child(tree, &place, (tree_node){.step = step, .feature = FEATURE_NOT}));
        TRY(construct(tree, *place, residual, depth + 1, !odd));
    }
    if (!odd)
        TRY(get_child(tree, &place,
                      (tree_node){.step.type = roles[CTL_ROLE_ANY], .feature = FEATURE_ANY}));
    if (node->deleted)
        update_status(tree, node);
    return CTL_OK;
}

/* Algorithm 3. */
static ctl_status destruct(tree *tree, tree_node *node, ctl_word residual) {
    context *context = tree->lexicon.context;
    arena mark = context->scratch;
    bool passed = !node->deleted;
    if (passed && node != &tree->root && node->step.type->def.role == CTL_ROLE_TEST)
        TRY(step_run(context, &node->step, &residual, &passed));
    for (tree_node *child = node->child; passed && child; child = child->sibling)
        TRY(destruct(tree, child, residual));
    if (passed)
        update_status(tree, node);
    context_rewind(context, &mark);
    return CTL_OK;
}

static ctl_status absorb(tree *tree, struct tree_example example) {
    TRY(construct(tree, &tree->root, example.word, 0, false));
    return example.positive ? CTL_OK : destruct(tree, &tree->root, example.word);
}

ctl_status tree_add(tree *tree, ctl_word word, bool positive) {
    lexicon *lexicon = &tree->lexicon;
    size_t known = lexicon->features.count;
    tree->work = 0;
    TRY(allocated(universe_add(&lexicon->universe, word) &&
                      VEC_PUSH(tree->examples, (struct tree_example){word, positive}),
                  lexicon->context->error));
    TRY(include_enumerable(tree));
    TRY(absorb(tree, tree->examples.at[tree->examples.count - 1]));
    /* An earlier example that reaches a node has made that node, unless the instance was unknown
     * at the time. So new instances mean that the examples must be gone through again. */
    while (known != lexicon->features.count) {
        known = lexicon->features.count;
        for (size_t i = 0; i < tree->examples.count; i++)
            TRY(absorb(tree, tree->examples.at[i]));
    }
    return CTL_OK;
}
