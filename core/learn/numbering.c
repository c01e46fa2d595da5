/* Drops repeated instances, and puts the rest in the order that the beam scans them. */
#include "learn/numbering.h"

#include "base/sort.h"

enum { REPEATS_AN_ENTRY = 30 }; /* past which a type is not worth listing */

typedef struct choice {
    struct {
        const posting **at;
        size_t count;
    } thresholds, others;
    table by_members; /* of the others */
    arena arena;
} choice;

static bool same_members(const posting *a, const posting *b) {
    return a->count == b->count && memcmp(a->members, b->members, a->count * sizeof(uint32_t)) == 0;
}

/* Keeps the posting, unless a cheaper one has the same words. */
static bool keep_distinct(choice *choice, const posting *fresh) {
    for (table_probe probe = table_find(&choice->by_members, fresh->hash);
         table_next(&choice->by_members, &probe);) {
        const posting **known = &choice->others.at[probe.id];
        if (!same_members(*known, fresh))
            continue;
        if (fresh->bits < (*known)->bits ||
            (fresh->bits == (*known)->bits &&
             feature_compare(&fresh->feature, &(*known)->feature) < 0))
            *known = fresh;
        return true;
    }
    choice->others.at[choice->others.count] = fresh;
    return table_add(&choice->by_members, fresh->hash, choice->others.count++);
}

static bool choose(const survey *survey, choice *choice) {
    const surveyed_type *end = survey->types + survey->type_count;
    size_t counts[2] = {0, 0};
    for (const surveyed_type *own = survey->types; own < end; own++)
        counts[own->type->def.at_least] += own->postings.count;
    choice->others.at = arena_array(&choice->arena, counts[false], sizeof(const posting *));
    choice->thresholds.at = arena_array(&choice->arena, counts[true], sizeof(const posting *));
    if (!choice->others.at || !choice->thresholds.at)
        return false;
    for (const surveyed_type *own = survey->types; own < end; own++)
        for (size_t i = 0; i < own->postings.count; i++)
            if (own->type->def.at_least)
                choice->thresholds.at[choice->thresholds.count++] = &own->postings.at[i];
            else if (!keep_distinct(choice, &own->postings.at[i]))
                return false;
    return true;
}

static void choice_free(choice *choice) {
    table_free(&choice->by_members);
    arena_free(&choice->arena);
}

bool turn_off_repeats(survey *survey) {
    choice choice = {0};
    size_t *kept = ARENA_NEW(&choice.arena, size_t, vocabulary_order_limit(survey->vocabulary));
    bool fine = kept && choose(survey, &choice);
    for (size_t i = 0; fine && i < choice.others.count; i++)
        kept[choice.others.at[i]->feature.type->order] += choice.others.at[i]->count;
    for (surveyed_type *own = survey->types; fine && own < survey->types + survey->type_count;
         own++) {
        size_t entries = 0;
        for (size_t i = 0; !own->type->def.at_least && i < own->postings.count; i++)
            entries += own->postings.at[i].count;
        own->turned_off |=
            entries > (REPEATS_AN_ENTRY + 1) * kept[own->type->order] + survey->words;
    }
    choice_free(&choice);
    return fine;
}

static int by_family(const void *a, const void *b) {
    return feature_compare(&(*(const posting *const *)a)->feature,
                           &(*(const posting *const *)b)->feature);
}

/* A threshold is the least n that accepts its bucket and not the one before. */
static void number_thresholds(word_index *index, const posting **buckets) {
    sort(buckets, index->thresholds, sizeof(const posting *), by_family);
    for (size_t i = index->thresholds; i-- > 0;) {
        const feature *feature = &buckets[i]->feature;
        bool leads =
            i + 1 < index->thresholds && feature_same_family(feature, &buckets[i + 1]->feature);
        bool follows = i > 0 && feature_same_family(&buckets[i - 1]->feature, feature);
        indexed_test *test = &index->tests[i];
        *test = (indexed_test){buckets[i],
                               follows ? buckets[i - 1]->feature.args.n + 1 : feature->type->min,
                               leads ? test[1].end : (uint32_t)i + 1};
        ctl_args args = test_args(test);
        index->bits[i] = (float)instance_bits(&index->survey.book, feature->type, &args, 0);
    }
}

/* A counting sort, commonest first. */
static bool number_others(word_index *index, const posting **others) {
    size_t count = index->count - index->thresholds;
    uint32_t *places = calloc(index->words + 1, sizeof *places);
    if (!places)
        return false;
    for (size_t i = 0; i < count; i++)
        places[others[i]->count]++;
    for (size_t words = 1; words <= index->words; words++)
        places[words] += places[words - 1];
    for (size_t i = 0; i < count; i++) {
        uint32_t place = (uint32_t)index->count - places[others[i]->count]--;
        index->tests[place] = (indexed_test){others[i], others[i]->feature.args.n, place + 1};
        index->bits[place] = others[i]->bits;
    }
    free(places);
    return true;
}

bool number_tests(word_index *index) {
    choice choice = {0};
    bool fine = choose(&index->survey, &choice);
    index->thresholds = choice.thresholds.count;
    index->count = choice.thresholds.count + choice.others.count;
    index->tests = arena_array(&index->arena, index->count + MOST_ADDED, sizeof *index->tests);
    index->bits = arena_array(&index->arena, index->count + MOST_ADDED, sizeof *index->bits);
    fine = fine && index->tests && index->bits && number_others(index, choice.others.at);
    if (fine)
        number_thresholds(index, choice.thresholds.at);
    choice_free(&choice);
    return fine;
}
