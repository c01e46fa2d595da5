/* Visits paths level by level, each level in tie-break order. If one path precedes another, it
 * still does after the same steps are added to both. So a path can be dropped when an earlier one
 * has its parity, coverage and residuals, or is consistent and covers its positives. */
#include "learn/search.h"

#include "config/options.h"
#include "learn/frame.h"

enum { POLL_WORK = 200000, FIRST_BLOCK = 16 << 10 };

/* A path without its ANY. A level is linked in node-by-node order. */
typedef struct node {
    struct node *parent, *next;
    struct node *first_child, *last_child;
    column *column;     /* its last test, or NULL for ROOT and NOT */
    frame *frame;       /* once it is expanded */
    uint64_t *coverage; /* likewise */
    uint8_t untrimmed;
    bool trim, odd;
    bool clean; /* it covers no negative */
} node;

typedef struct search {
    context *context;
    const sides *sides;
    pool *pool;
    bool has_not;
    size_t depth, level; /* the limit, and the nodes in each path of the current level */
    size_t stride;
    uint64_t *positive, *negative; /* masks */
    uint64_t *coverage, *covered;  /* of the node in hand: all examples, and positives only */
    frames frames;
    VEC(node *) expanded;
    table expanded_index;
    uint64_t work_limit, next_poll;
    size_t most_untrimmed;
    bool level_settled; /* a path that covers every positive waits in the next level */
    bool done;
    arena arena;
} search;

static void compute_coverage(search *search, const node *node) {
    const uint64_t *above = node->parent ? node->parent->coverage : NULL;
    uint64_t flip = node->odd ? UINT64_MAX : 0;
    for (size_t i = 0; i < search->stride; i++) {
        uint64_t word = above ? above[i] : search->positive[i] | search->negative[i];
        search->coverage[i] = node->column ? word & (node->column->coverage[i] ^ flip) : word;
        search->covered[i] = search->coverage[i] & search->positive[i];
    }
    search->frames.lexicon.work += 10 + search->stride + 2 * search->pool->paths.count;
}

static ctl_status harvest(search *search, const node *last) {
    compute_coverage(search, last);
    if (pool_dominates(search->pool, search->covered))
        return CTL_OK;
    step steps[DEPTH_LIMIT];
    step *first = steps + DEPTH_LIMIT;
    for (const node *node = last; node; node = node->parent)
        if (node->column)
            *--first = (step){node->column->type, node->column->args, node->trim, node->odd};
    search->done = ctl_bits_subset(search->positive, search->covered, search->stride);
    path path = {first, (size_t)(steps + DEPTH_LIMIT - first)};
    return allocated(pool_add(search->pool, path, search->covered), search->context->error);
}

/* The nodes that must still follow: NOT if the parity is odd, a test if negatives are left, ANY. */
static bool fits(const search *search, bool odd, bool clean) {
    return search->level + 1 + odd + !clean + 1 <= search->depth;
}

static ctl_status add_child(search *search, node *parent, node child) {
    node *added = arena_array(&search->arena, 1, sizeof *added);
    TRY(allocated(added, search->context->error));
    *added = child;
    added->parent = parent;
    added->untrimmed = parent->untrimmed + (child.column && !child.trim);
    if (added->untrimmed > search->most_untrimmed)
        search->most_untrimmed = added->untrimmed;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = added;
    parent->last_child = added;
    return CTL_OK;
}

/* Whether an example of `mask` is in both sets, the second taken inverted if `flip` is all ones. */
static inline bool meets(search *search, const uint64_t *mask, const uint64_t *a, const uint64_t *b,
                         uint64_t flip) {
    size_t first = mask == search->negative ? search->sides->positives / 64 : 0;
    size_t end = mask == search->negative ? search->stride : search->pool->stride;
    size_t i = first;
    while (i < end && !(mask[i] & a[i] & (b[i] ^ flip)))
        i++;
    search->frames.lexicon.work += 2 + i - first;
    return i < end;
}

static ctl_status try_column(search *search, node *node, column *column) {
    uint64_t flip = node->odd ? UINT64_MAX : 0;
    const uint64_t *accepted = column->coverage;
    bool clean = !meets(search, search->negative, node->coverage, accepted, flip);
    if (!fits(search, node->odd, clean) ||
        !meets(search, search->positive, node->coverage, accepted, flip))
        return CTL_OK;
    /* A step is only worth its depth if it drops a negative or changes the residuals. Where it
     * changes nothing that matters, the % variant comes first and so is the only one needed. */
    bool can_trim = column->type->trims;
    bool trim_matters = can_trim && !node->odd && !clean;
    bool narrows = clean || meets(search, search->negative, node->coverage, accepted, ~flip);
    struct node child = {.column = column, .trim = can_trim, .odd = node->odd, .clean = clean};
    if (narrows || trim_matters)
        TRY(add_child(search, node, child));
    child.trim = false;
    if (narrows && trim_matters)
        TRY(add_child(search, node, child));
    search->level_settled = clean && !node->odd && can_trim &&
                            ctl_bits_subset(search->positive, node->coverage, search->stride) &&
                            ctl_bits_subset(search->positive, accepted, search->stride);
    return CTL_OK;
}

/* Gives the node its frame and coverage, unless an earlier node has the same state. */
static ctl_status admit(search *search, node *node, bool *fresh) {
    size_t bytes = search->stride * sizeof(uint64_t);
    if (node->parent)
        node->frame = node->parent->frame;
    if (node->column && node->trim && !node->odd)
        TRY(frame_trim(&search->frames, node->frame, node->column, &node->frame));
    size_t first = 0;
    while (!ctl_bits_has(search->coverage, node->frame->members[first]))
        first++;
    uint64_t hash = hash_mix(hash_bytes(search->coverage, bytes),
                             (uint64_t)node->frame->residuals[first] * 2 + node->odd);
    *fresh = false;
    for (table_probe probe = table_find(&search->expanded_index, hash);
         table_next(&search->expanded_index, &probe);) {
        const struct node *earlier = search->expanded.at[probe.id];
        if (earlier->odd == node->odd && memcmp(earlier->coverage, search->coverage, bytes) == 0 &&
            frames_agree(earlier->frame, node->frame, search->coverage))
            return CTL_OK;
    }
    *fresh = true;
    search->frames.lexicon.work += 50 + first + 2 * search->stride;
    node->coverage = arena_array(&search->arena, 1, bytes);
    TRY(allocated(node->coverage && VEC_PUSH(search->expanded, node) &&
                      table_add(&search->expanded_index, hash, search->expanded.count - 1),
                  search->context->error));
    memcpy(node->coverage, search->coverage, bytes);
    return CTL_OK;
}

static ctl_status expand(search *search, node *node) {
    compute_coverage(search, node);
    if (pool_dominates(search->pool, search->covered))
        return CTL_OK;
    bool fresh = false;
    TRY(admit(search, node, &fresh));
    if (!fresh)
        return CTL_OK;
    if (!node->clean) {
        TRY(frame_index(&search->frames, node->frame));
        for (size_t i = 0; i < node->frame->column_count && !search->level_settled; i++)
            TRY(try_column(search, node, node->frame->columns[i]));
    }
    bool after_not = node->parent && !node->column;
    if (!search->has_not || after_not || !fits(search, !node->odd, node->clean))
        return CTL_OK;
    return add_child(search, node, (struct node){.odd = !node->odd, .clean = node->clean});
}

static ctl_status check_limits(search *search) {
    uint64_t work = search->frames.lexicon.work;
    if (work < search->next_poll && work <= search->work_limit && !search->frames.cut)
        return CTL_OK;
    search->next_poll = work + POLL_WORK;
    TRY(context_poll(search->context));
    if (!search->done && (work > search->work_limit || search->context->timed_out ||
                          frames_are_full(&search->frames)))
        search->pool->cut = search->done = true;
    return CTL_OK;
}

/* Goes through a level in tie-break order: either its finished paths, or the others. */
static ctl_status sweep(search *search, node *level, bool finished) {
    size_t most = search->most_untrimmed;
    for (size_t untrimmed = 0; untrimmed <= most; untrimmed++)
        for (node *node = level; node && !search->done && !search->level_settled;
             node = node->next) {
            if (node->untrimmed != untrimmed || (node->clean && !node->odd) != finished)
                continue;
            TRY(finished ? harvest(search, node) : expand(search, node));
            TRY(check_limits(search));
        }
    search->level_settled = false;
    return CTL_OK;
}

static node *next_level(node *level) {
    node *first = NULL;
    node **end = &first;
    for (node *node = level; node; node = node->next)
        if (node->first_child) {
            *end = node->first_child;
            end = &node->last_child->next;
        }
    return first;
}

/* When time has run out, finished paths may still be waiting in this level and the next. */
static ctl_status salvage(search *search, node *level) {
    double deadline = context_begin_grace(search->context);
    search->done = search->frames.cut = false;
    ctl_status status = sweep(search, level, true);
    if (status == CTL_OK)
        status = sweep(search, next_level(level), true);
    context_end_grace(search->context, deadline);
    return status;
}

static ctl_status run(search *search, const vocabulary *vocabulary) {
    const sides *sides = search->sides;
    node root = {.clean = sides->count == sides->positives};
    TRY(frames_init(&search->frames, search->context, vocabulary, sides->words, sides->count,
                    &search->arena, &root.frame));
    search->positive = ARENA_NEW(&search->arena, uint64_t, 4 * search->stride);
    TRY(allocated(search->positive, search->context->error));
    search->negative = search->positive + search->stride;
    search->coverage = search->negative + search->stride;
    search->covered = search->coverage + search->stride;
    ctl_bits_fill(search->positive, sides->positives);
    ctl_bits_fill(search->negative, sides->count);
    ctl_bits_subtract(search->negative, search->positive, search->stride);
    for (node *level = &root; level && !search->done; level = next_level(level), search->level++) {
        TRY(sweep(search, level, true));
        if (fits(search, false, true))
            TRY(sweep(search, level, false));
        if (search->pool->cut && search->context->timed_out)
            return salvage(search, level);
    }
    return CTL_OK;
}

ctl_status search_pool(context *context, const vocabulary *vocabulary, const sides *sides,
                       search_limits limits, pool *pool) {
    *pool = pool_over(sides->positives);
    if (sides->positives == 0)
        return CTL_OK;
    size_t characters = 0;
    for (size_t i = 0; i < sides->count; i++)
        characters += sides->words[i].chars;
    alignas(ARENA_ALIGN) char first_block[FIRST_BLOCK];
    search search = {.context = context,
                     .sides = sides,
                     .pool = pool,
                     .has_not = vocabulary->roles[CTL_ROLE_NOT],
                     .depth = limits.depth,
                     .stride = ctl_bits_words(sides->count),
                     .work_limit = limits.work * (1 + characters / 1000000),
                     .next_poll = POLL_WORK,
                     .arena = arena_on(first_block, sizeof first_block)};
    context->activity = "searching";
    ctl_status status = run(&search, vocabulary);
    pool->cut |= search.frames.rationed;
    pool->work = search.frames.lexicon.work;
    frames_free(&search.frames);
    free(search.expanded.at);
    table_free(&search.expanded_index);
    arena_free(&search.arena);
    return status;
}
