/* Builds the index in a few passes over the listed instances: count, choose, renumber, transpose.
 */
#include "learn/index.h"

#include "base/sort.h"
#include "learn/afford.h"

#include <conceptree/bits.h>
#include <math.h>

enum { MOST_HITS = 60000000, MOST_FEATURES = 6000000, LENGTHS = 32, PILOT_WORDS = 1000, POLL_HITS = 100000 };
#define DROPPED UINT32_MAX

/* What is known of a feature while the tests are chosen. */
typedef struct census {
    uint64_t signature; /* a hash of the set of words that have it */
    float weight;
    uint32_t words;
} census;

typedef struct candidate {
    const feature *feature;
    uint32_t words;
    float bits;
} candidate;

typedef struct building {
    word_index *index;
    const items *items;
    census *census;
    VEC(candidate) kept;
    table signatures;
    size_t *repeated; /* by type order: hits of instances that a cheaper one stands for */
    arena arena;
} building;

static ctl_status list_words(word_index *index, const items *items) {
    lexicon *lexicon = &index->lexicon;
    for (size_t i = 0; i < items->count; i++)
        TRY(lexicon_admit(lexicon, &items->at[i].word, 1));
    for (size_t polled = 0; index->words < items->count && lexicon->hits.count < MOST_HITS &&
                            lexicon->features.count < MOST_FEATURES;) {
        TRY(lexicon_ask(lexicon, items->at[index->words].word));
        index->word_start[++index->words] = lexicon->hits.count;
        if (lexicon->hits.count < polled + POLL_HITS)
            continue;
        polled = lexicon->hits.count;
        TRY(context_poll(lexicon->context));
        if (lexicon->context->timed_out)
            break;
    }
    index->stride = ctl_bits_words(index->words);
    return CTL_OK;
}

static void take_census(building *building) {
    const word_index *index = building->index;
    for (size_t word = 0; word < index->words; word++) {
        uint64_t mark = hash_mix(hash_mix(1, word), word);
        float weight = (float)building->items->at[word].weight;
        for (size_t i = index->word_start[word]; i < index->word_start[word + 1]; i++) {
            census *census = &building->census[index->lexicon.hits.at[i]];
            census->signature += mark;
            census->weight += weight;
            census->words++;
        }
    }
}

/* Keeps the candidate, unless a cheaper one has the same words. */
static bool keep_distinct(building *building, candidate fresh) {
    const feature *features = building->index->lexicon.features.at;
    uint64_t signature = building->census[fresh.feature - features].signature;
    for (table_probe probe = table_find(&building->signatures, signature);
         table_next(&building->signatures, &probe);) {
        candidate *known = &building->kept.at[probe.id];
        if (building->census[known->feature - features].signature != signature)
            continue;
        bool cheaper = fresh.bits < known->bits ||
                       (fresh.bits == known->bits && feature_compare(fresh.feature, known->feature) < 0);
        building->repeated[(cheaper ? known : &fresh)->feature->type->order] += fresh.words;
        if (cheaper)
            *known = fresh;
        return true;
    }
    return table_add(&building->signatures, signature, building->kept.count) &&
           VEC_PUSH(building->kept, fresh);
}

static bool choose_tests(building *building, const code_book *book, double least_weight) {
    const lexicon *lexicon = &building->index->lexicon;
    size_t types = vocabulary_order_limit(lexicon->vocabulary);
    uint32_t(*rivals)[LENGTHS] = arena_zeroed(&building->arena, types, sizeof *rivals);
    size_t *uses = ARENA_NEW(&building->arena, size_t, types);
    bool fine = rivals && uses;
    for (size_t i = 0; fine && i < lexicon->features.count; i++) {
        const feature *feature = &lexicon->features.at[i];
        rivals[feature->type->order][size_min(feature->args.text.chars, LENGTHS - 1)]++;
        uses[feature->type->order] += building->census[i].words;
    }
    for (size_t i = 0; fine && i < lexicon->features.count; i++) {
        const feature *feature = &lexicon->features.at[i];
        const node_type *type = feature->type;
        candidate fresh = {feature, building->census[i].words, 0};
        if (type->def.at_least) {
            fine = VEC_PUSH(building->kept, fresh);
        } else if (building->census[i].weight >= least_weight &&
                   fresh.words < building->index->words) {
            size_t same_length =
                rivals[type->order][size_min(feature->args.text.chars, LENGTHS - 1)];
            fresh.bits = (float)instance_bits(book, type, &feature->args,
                                              type->def.numbers ? 0 : same_length);
            if (type->def.units && fresh.words > 1)
                fresh.bits =
                    fminf(fresh.bits,
                          (float)unit_bits(book, type, fresh.words / (double)uses[type->order]));
            fine = keep_distinct(building, fresh);
        }
    }
    return fine;
}

static int by_layout(const void *left, const void *right) {
    const candidate *a = left;
    const candidate *b = right;
    bool threshold = a->feature->type->def.at_least;
    if (threshold != b->feature->type->def.at_least)
        return threshold ? -1 : 1;
    if (!threshold && a->words != b->words)
        return COMPARE(b->words, a->words);
    return feature_compare(a->feature, b->feature);
}

/* A threshold is the least n that accepts its bucket and not the one before. */
static void lay_out_tests(building *building, const code_book *book, uint32_t *number) {
    word_index *index = building->index;
    const candidate *kept = building->kept.at;
    for (size_t i = index->count; i-- > 0;) {
        const feature *feature = kept[i].feature;
        indexed_test *test = &index->tests[i];
        bool leads = i + 1 < index->count && feature_same_family(feature, kept[i + 1].feature);
        bool follows = i > 0 && feature_same_family(kept[i - 1].feature, feature);
        *test = (indexed_test){feature->type, feature->args, leads ? test[1].end : (uint32_t)i + 1};
        index->bits[i] = kept[i].bits;
        index->heaviest[i] = fmaxf(building->census[feature - index->lexicon.features.at].weight,
 i + 1 < index->count ? index->heaviest[i + 1] : 0);
        number[feature - index->lexicon.features.at] = (uint32_t)i;
        if (feature->type->def.at_least) {
            test->args.n = follows ? kept[i - 1].feature->args.n + 1 : feature->type->min;
            index->bits[i] = (float)instance_bits(book, test->type, &test->args, 0);
            index->thresholds++;
        }
    }
    for (size_t i = 0; i < index->count; i++)
        index->test_start[i + 1] = index->test_start[i] + kept[i].words;
}

/* Rewrites each word's hits as tests, and enters the word among each test's members. */
static void transpose(word_index *index, const uint32_t *number, size_t *next) {
    uint32_t *hits = index->lexicon.hits.at;
    size_t kept = 0;
    memcpy(next, index->test_start, index->count * sizeof *next);
    for (size_t word = 0, i = 0; word < index->words; word++) {
        for (size_t end = index->word_start[word + 1]; i < end; i++) {
            uint32_t test = number[hits[i]];
            if (test == DROPPED)
                continue;
            hits[kept++] = test;
            index->members[next[test]++] = (uint32_t)word;
        }
        index->word_start[word + 1] = kept;
    }
    index->lexicon.hits.count = kept;
}

static bool arrange(building *building, double least_weight) {
    word_index *index = building->index;
    size_t features = index->lexicon.features.count;
    code_book book = code_book_for(index->lexicon.vocabulary, building->items);
    uint32_t *number = arena_array(&building->arena, features, sizeof *number);
    building->census = ARENA_NEW(&building->arena, census, features);
    if (!number || !building->census)
        return false;
    take_census(building);
    if (!choose_tests(building, &book, least_weight))
        return false;
    index->count = building->kept.count;
    sort(building->kept.at, index->count, sizeof(candidate), by_layout);
    index->tests = arena_array(&index->arena, index->count, sizeof *index->tests);
    index->bits = arena_array(&index->arena, 2 * index->count, sizeof *index->bits);
    index->test_start = ARENA_NEW(&index->arena, size_t, index->count + 1);
    size_t *next = arena_array(&building->arena, index->count, sizeof *next);
    if (!index->tests || !index->bits || !index->test_start || !next)
        return false;
    index->heaviest = index->bits + index->count;
    memset(number, 0xff, features * sizeof *number);
    lay_out_tests(building, &book, number);
    index->members = arena_array(&index->arena, index->test_start[index->count], sizeof(uint32_t));
    if (index->members)
        transpose(index, number, next);
    return index->members;
}

static ctl_status build(word_index *index, const items *items, double least_weight, size_t *repeated) {
    ctl_error *error = index->lexicon.context->error;
    index->word_start = ARENA_NEW(&index->arena, size_t, items->count + 1);
    TRY(allocated(index->word_start, error));
    TRY(list_words(index, items));
    building building = {index, items, .repeated = repeated};
    bool arranged = arrange(&building, least_weight);
    free(building.kept.at);
    table_free(&building.signatures);
    arena_free(&building.arena);
    return allocated(arranged, error);
}

/* Turns off the types that only repeat others on a sample, as those that ignore case do where case
 * never varies. `counts` is room for two numbers a type. */
static ctl_status drop_redundant_types(const lexicon *lexicon, const items *all, int64_t *maxima, size_t *counts) {
    size_t types = vocabulary_order_limit(lexicon->vocabulary);
    word_index pilot = {0};
    lexicon_init(&pilot.lexicon, lexicon->context, lexicon->vocabulary);
    pilot.lexicon.maxima = maxima;
    ctl_status status = build(&pilot, &(items){all->at, size_min(all->count / 12, PILOT_WORDS)}, 2.5, counts);
    for (size_t i = 0; status == CTL_OK && i < pilot.count; i++)
        counts[types + pilot.tests[i].type->order] += pilot.test_start[i + 1] - pilot.test_start[i];
    for (size_t i = 0; status == CTL_OK && i < types; i++)
        if (counts[i] > 30 * counts[types + i] + pilot.words)
            maxima[i] = INT64_MIN;
    index_free(&pilot);
    return status;
}

ctl_status index_build(word_index *index, context *context, const vocabulary *vocabulary,
                       const items *items, double least_weight) {
    *index = (word_index){0};
    lexicon_init(&index->lexicon, context, vocabulary);
    context->activity = "indexing";
    int64_t *maxima = NULL;
    TRY(afford_maxima(context, vocabulary, items, &index->arena, &maxima));
    index->lexicon.maxima = maxima;
    size_t *counts = ARENA_NEW(&index->arena, size_t, 2 * vocabulary_order_limit(vocabulary));
    TRY(allocated(counts, context->error));
    if (least_weight > 0)
        TRY(drop_redundant_types(&index->lexicon, items, maxima, counts));
    return build(index, items, least_weight, counts);
}

void index_free(word_index *index) {
    lexicon_free(&index->lexicon);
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
