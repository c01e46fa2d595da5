/* Builds the index: a pilot on a sample to plan the work, then listing, counting and transposing.
 */
#include "learn/index.h"

#include "base/sort.h"
#include "learn/afford.h"
#include "learn/layout.h"

#include <conceptree/bits.h>

enum { MOST_HITS = 48000000, MOST_FEATURES = 2000000, CHARACTERS_A_ROUND = 100000 };
enum { PILOT_FROM = 1000, PILOT_SHARE = 16, MOST_PILOTED = 1000, HITS_A_THREAD = 60000 };
#define TURNED_OFF INT64_MIN

typedef struct pass {
    word_index *index;
    const items *items;
} pass;

static ctl_status list_part(context *context, size_t part, void *user) {
    const pass *pass = user;
    return shard_list(&pass->index->shards[part], context, pass->items, pass->index->words);
}

static ctl_status count_part(context *context, size_t part, void *user) {
    const pass *pass = user;
    return shard_take_census(&pass->index->shards[part], context, pass->items);
}

static ctl_status transpose_part(context *context, size_t part, void *user) {
    const pass *pass = user;
    word_index *index = pass->index;
    size_t *next = arena_array(&context->scratch, index->count, sizeof *next);
    TRY(allocated(next, context->error));
    memcpy(next, index->test_start, index->count * sizeof *next);
    shard_transpose(&index->shards[part], next, index->members);
    return CTL_OK;
}

static bool is_full(const word_index *index) {
    size_t hits = 0;
    size_t features = 0;
    for (size_t i = 0; i < index->shard_count; i++) {
        hits += index->shards[i].lexicon.hits.count;
        features += index->shards[i].lexicon.features.count;
    }
    return hits > MOST_HITS || features > MOST_FEATURES;
}

/* Limits are checked between rounds, whose ends do not depend on the number of threads. */
static ctl_status build(word_index *index, const items *items, double least_weight) {
    context *context = index->context;
    pass pass = {index, items};
    do {
        for (size_t taken = 0; taken < CHARACTERS_A_ROUND && index->words < items->count;)
            taken += 1 + items->at[index->words++].word.chars;
        TRY(parallel_run(context, index->shard_count, list_part, &pass));
        TRY(context_poll(context));
    } while (index->words < items->count && !is_full(index) && !context->timed_out);
    index->stride = ctl_bits_words(index->words);
    TRY(parallel_run(context, index->shard_count, count_part, &pass));
    code_book book = code_book_for(index->vocabulary, items);
    TRY(allocated(layout_tests(index, &book, least_weight), context->error));
    index->members = arena_array(&index->arena, index_entries(index), sizeof *index->members);
    TRY(allocated(index->members, context->error));
    arena mark = context->scratch;
    TRY(parallel_run(context, index->shard_count, transpose_part, &pass));
    context_rewind(context, &mark);
    return CTL_OK;
}

static ctl_status start(word_index *index, context *context, const vocabulary *vocabulary) {
    size_t types = vocabulary_order_limit(vocabulary);
    index->context = context;
    index->vocabulary = vocabulary;
    index->shard_count = index->words = index->thresholds = 0;
    index->arena = (arena){0};
    index->listed = ARENA_NEW(&index->arena, size_t, 2 * types);
    index->repeated = index->listed ? index->listed + types : NULL;
    return allocated(index->listed, context->error);
}

static ctl_status add_shard(word_index *index, const int64_t *maxima, const items *items) {
    return shard_init(&index->shards[index->shard_count++], index->context, index->vocabulary,
                      maxima, items);
}

/* Indexes a sample, to learn each type's load. It turns off the types that only repeat others
 * there, as those that ignore case do where case never varies. */
static ctl_status run_pilot(word_index *pilot, const items *all, int64_t *maxima, size_t *loads) {
    items sample = {all->at, size_min(all->count / PILOT_SHARE, MOST_PILOTED)};
    TRY(add_shard(pilot, maxima, &sample));
    TRY(build(pilot, &sample, 2.5));
    for (size_t i = 0; i < pilot->count; i++)
        loads[pilot->tests[i].type->order] += pilot->test_start[i + 1] - pilot->test_start[i];
    for (size_t i = 0; i < vocabulary_order_limit(pilot->vocabulary); i++) {
        if (pilot->repeated[i] > 30 * loads[i] + pilot->words)
            maxima[i] = TURNED_OFF;
        /* Asking a word at all costs about as much as two hits. */
        loads[i] = maxima[i] == TURNED_OFF
                       ? 0
                       : (pilot->listed[i] + 2 * pilot->words) * all->count / pilot->words;
    }
    return CTL_OK;
}

/* Deals the types out, heaviest first, each to the shard with the least so far. */
static ctl_status add_shards(word_index *index, const items *items, const int64_t *maxima,
                             size_t *loads, size_t threads) {
    size_t types = vocabulary_order_limit(index->vocabulary);
    size_t totals[MOST_THREADS] = {0};
    size_t all = 0;
    for (size_t i = 0; i < types; i++)
        all += loads[i]++;
    size_t count = size_min(all / HITS_A_THREAD + 1, threads);
    int64_t *own = arena_array(&index->arena, count * types, sizeof *own);
    TRY(allocated(own, index->context->error));
    for (size_t dealt = 0; dealt < types; dealt++) {
        size_t type = 0;
        size_t lightest = 0;
        for (size_t i = 0; i < types; i++)
            type = loads[i] > loads[type] ? i : type;
        for (size_t i = 0; i < count; i++)
            lightest = totals[i] < totals[lightest] ? i : lightest;
        for (size_t i = 0; i < count; i++)
            own[i * types + type] = i == lightest ? maxima[type] : TURNED_OFF;
        totals[lightest] += loads[type];
        loads[type] = 0;
    }
    for (size_t i = 0; i < count; i++)
        TRY(add_shard(index, own + i * types, items));
    return CTL_OK;
}

ctl_status index_build(word_index *index, context *context, const vocabulary *vocabulary,
                       const items *items, double least_weight, size_t threads) {
    int64_t *maxima = NULL;
    context->activity = "indexing";
    TRY(start(index, context, vocabulary));
    TRY(afford_maxima(context, vocabulary, items, &index->arena, &maxima));
    size_t *loads = ARENA_NEW(&index->arena, size_t, vocabulary_order_limit(vocabulary));
    TRY(allocated(loads, context->error));
    if (items->count > PILOT_FROM) {
        word_index pilot;
        ctl_status status = start(&pilot, context, vocabulary);
        if (status == CTL_OK)
            status = run_pilot(&pilot, items, maxima, loads);
        index_free(&pilot);
        TRY(status);
    }
    TRY(add_shards(index, items, maxima, loads, threads));
    return build(index, items, least_weight);
}

void index_free(word_index *index) {
    for (size_t i = 0; i < index->shard_count; i++)
        shard_free(&index->shards[i]);
    arena_free(&index->arena);
}

const uint64_t *index_coverage(word_index *index, uint32_t literal) {
    indexed_test *test = &index->tests[literal / 2];
    bool negated = literal % 2;
    if (test->coverage[negated])
        return test->coverage[negated];
    uint64_t *coverage = test->coverage[negated] =
        ARENA_NEW(&index->arena, uint64_t, index->stride);
    if (coverage && negated)
        ctl_bits_fill(coverage, index->words);
    for (size_t i = index->test_start[literal / 2]; coverage && i < index->test_start[test->end];
         i++)
        (negated ? ctl_bits_remove : ctl_bits_add)(coverage, index->members[i]);
    return coverage;
}

/* Plain tests come first, and each kind in the vocabulary's order. */
static int by_reading_order(const void *left, const void *right) {
    const step *a = left;
    const step *b = right;
    if (a->negated != b->negated)
        return COMPARE(a->negated, b->negated);
    return a->type != b->type ? COMPARE(a->type->order, b->type->order)
                              : args_compare(&a->args, &b->args);
}

path index_path(const word_index *index, const ctl_rule *rule, step steps[CTL_MOST_TESTS]) {
    for (size_t i = 0; i < rule->count; i++) {
        const indexed_test *test = &index->tests[rule->tests[i] / 2];
        steps[i] = (step){test->type, test->args, false, rule->tests[i] % 2};
    }
    sort(steps, rule->count, sizeof *steps, by_reading_order);
    return (path){steps, rule->count};
}
