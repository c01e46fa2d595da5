/* Drops rare and repeated features, and puts the rest in the order that the beam scans them. */
#include "learn/layout.h"

#include "base/sort.h"

#include <math.h>

enum { LENGTHS = 32 };

typedef struct candidate {
    const feature *feature;
    census census;
    uint32_t *test;
    float bits;
} candidate;

typedef struct choosing {
    word_index *index;
    const code_book *book;
    uint32_t (*rivals)[LENGTHS]; /* by type order and length of text: the instances seen */
    VEC(candidate) kept;
    table signatures;
} choosing;

static uint32_t *rivals_of(const choosing *choosing, const feature *feature) {
    return &choosing->rivals[feature->type->order][size_min(feature->args.text.chars, LENGTHS - 1)];
}

static float bits_of(const choosing *choosing, const candidate *candidate) {
    const feature *feature = candidate->feature;
    const node_type *type = feature->type;
    double bits = instance_bits(choosing->book, type, &feature->args,
                                type->def.numbers ? 0 : *rivals_of(choosing, feature));
    double share = candidate->census.words / (double)choosing->index->listed[type->order];
    if (type->def.units && candidate->census.words > 1)
        bits = fmin(bits, unit_bits(choosing->book, type, share));
    return (float)bits;
}

/* Keeps the candidate, unless a cheaper one has the same words. */
static bool keep_distinct(choosing *choosing, candidate fresh) {
    fresh.bits = bits_of(choosing, &fresh);
    for (table_probe probe = table_find(&choosing->signatures, fresh.census.signature);
         table_next(&choosing->signatures, &probe);) {
        candidate *known = &choosing->kept.at[probe.id];
        if (known->census.signature != fresh.census.signature)
            continue;
        bool cheaper =
            fresh.bits < known->bits ||
            (fresh.bits == known->bits && feature_compare(fresh.feature, known->feature) < 0);
        choosing->index->repeated[(cheaper ? known : &fresh)->feature->type->order] +=
            fresh.census.words;
        if (cheaper)
            *known = fresh;
        return true;
    }
    return table_add(&choosing->signatures, fresh.census.signature, choosing->kept.count) &&
           VEC_PUSH(choosing->kept, fresh);
}

static bool choose_from(choosing *choosing, shard *shard, double least_weight) {
    const feature *features = shard->lexicon.features.at;
    size_t count = shard->lexicon.features.count;
    for (size_t i = 0; i < count; i++) {
        ++*rivals_of(choosing, &features[i]);
        choosing->index->listed[features[i].type->order] += shard->census[i].words;
    }
    bool fine = true;
    for (size_t i = 0; fine && i < count; i++) {
        candidate fresh = {&features[i], shard->census[i], &shard->test_of[i], 0};
        if (features[i].type->def.at_least)
            fine = VEC_PUSH(choosing->kept, fresh);
        else if (fresh.census.weight >= least_weight && fresh.census.words < shard->words)
            fine = keep_distinct(choosing, fresh);
    }
    return fine;
}

/* What to sort by, without following a pointer. */
typedef struct sort_key {
    uint64_t rank;
    const candidate *candidate;
} sort_key;

static int by_layout(const void *left, const void *right) {
    const sort_key *a = left;
    const sort_key *b = right;
    return a->rank != b->rank ? COMPARE(a->rank, b->rank)
                              : feature_compare(a->candidate->feature, b->candidate->feature);
}

/* A threshold is the least n that accepts its bucket and not the one before. */
static void number_tests(const choosing *choosing, const sort_key *order) {
    word_index *index = choosing->index;
    for (size_t i = index->count; i-- > 0;) {
        const candidate *candidate = order[i].candidate;
        const feature *feature = candidate->feature;
        indexed_test *test = &index->tests[i];
        bool is_last = i + 1 == index->count;
        bool leads = !is_last && feature_same_family(feature, order[i + 1].candidate->feature);
        *test = (indexed_test){feature->type, feature->args, leads ? test[1].end : (uint32_t)i + 1};
        *candidate->test = (uint32_t)i;
        index->bits[i] = candidate->bits;
        index->heaviest[i] = fmaxf(candidate->census.weight, is_last ? 0 : index->heaviest[i + 1]);
        if (!feature->type->def.at_least)
            continue;
        const struct feature *before = i ? order[i - 1].candidate->feature : NULL;
        test->args.n = before && feature_same_family(before, feature) ? before->args.n + 1
                                                                      : feature->type->min;
        index->bits[i] = (float)instance_bits(choosing->book, test->type, &test->args, 0);
        index->thresholds++;
    }
    for (size_t i = 0; i < index->count; i++)
        index->test_start[i + 1] = index->test_start[i] + order[i].candidate->census.words;
}

static bool lay_out(choosing *choosing, arena *scratch) {
    word_index *index = choosing->index;
    size_t count = index->count = choosing->kept.count;
    sort_key *order = arena_array(scratch, count, sizeof *order);
    index->tests = arena_array(&index->arena, count, sizeof *index->tests);
    index->bits = arena_array(&index->arena, 2 * count, sizeof *index->bits);
    index->test_start = ARENA_NEW(&index->arena, size_t, count + 1);
    if (!order || !index->tests || !index->bits || !index->test_start)
        return false;
    index->heaviest = index->bits + count;
    for (size_t i = 0; i < count; i++) {
        const candidate *candidate = &choosing->kept.at[i];
        uint64_t rank =
            (uint64_t)~candidate->census.words << 32 | candidate->census.signature >> 32;
        order[i] = (sort_key){candidate->feature->type->def.at_least ? 0 : rank, candidate};
    }
    sort(order, count, sizeof *order, by_layout);
    number_tests(choosing, order);
    return true;
}

bool layout_tests(word_index *index, const code_book *book, double least_weight) {
    arena scratch = {0};
    choosing choosing = {index, book};
    choosing.rivals =
        arena_zeroed(&scratch, vocabulary_order_limit(index->vocabulary), sizeof *choosing.rivals);
    bool fine = choosing.rivals;
    for (size_t i = 0; fine && i < index->shard_count; i++)
        fine = choose_from(&choosing, &index->shards[i], least_weight);
    fine = fine && lay_out(&choosing, &scratch);
    free(choosing.kept.at);
    table_free(&choosing.signatures);
    arena_free(&scratch);
    return fine;
}
