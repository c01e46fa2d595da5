/* Counts a type's hits, chooses and prices the instances, and deals the words out to them. */
#include "learn/postings.h"

#include "base/sort.h"

#include <math.h>

enum { LENGTHS = 32 };

/* Of a feature, at its number plus one. The ends of words count at 0. */
struct census {
    uint32_t words; /* once it is judged: 1 if it is kept, or else 0 */
    union {
        float weight;
        uint32_t next; /* once it is judged: the place of its next member */
    };
};

static bool take_census(collector *collector, const items *items) {
    const lexicon *lexicon = &collector->lexicon;
    if (!VEC_RESERVE(collector->census, lexicon->features.count + 1))
        return false;
    struct census *census =
        memset(collector->census.at, 0, (lexicon->features.count + 1) * sizeof *census);
    const item *item = items->at;
    for (size_t i = 0; i < lexicon->hits.count; i++) {
        uint32_t place = lexicon->hits.at[i] + 1;
        census[place].words++;
        census[place].weight += (float)item->weight;
        item += place == 0;
    }
    return true;
}

static bool is_kept(const feature *feature, struct census census, size_t words,
                    double least_weight) {
    return feature->type->def.at_least || (census.weight >= least_weight && census.words < words);
}

/* What the type's instances have to be told apart from. */
typedef struct field {
    const code_book *book;
    uint32_t rivals[LENGTHS]; /* by length of text */
    size_t hits;
} field;

static uint32_t *rivals_of(field *field, const feature *feature) {
    return &field->rivals[size_min(feature->args.text.chars, LENGTHS - 1)];
}

static float bits_of(field *field, const feature *feature, uint32_t words) {
    const node_type *type = feature->type;
    double bits = instance_bits(field->book, type, &feature->args,
                                type->def.numbers ? 0 : *rivals_of(field, feature));
    if (type->def.units && words > 1)
        bits = fmin(bits, unit_bits(field->book, type, words / (double)field->hits));
    return (float)bits;
}

/* The words of what is not kept all go to members[0]. */
static void deal_words(const collector *collector, uint32_t *members) {
    const uint32_t *hits = collector->lexicon.hits.at;
    uint32_t word = 0;
    for (size_t i = 0, count = collector->lexicon.hits.count; i < count; i++) {
        struct census *census = &collector->census.at[(uint32_t)(hits[i] + 1)];
        word += hits[i] == END_OF_WORD;
        members[census->next] = word;
        census->next += census->words;
    }
}

/* False when out of memory. */
static bool list_others(posting *posting, size_t words, arena *arena) {
    uint32_t *next = posting->others = arena_array(arena, words - posting->count + 1, sizeof *next);
    for (uint32_t i = 0, word = 0; next && i <= posting->count; i++) {
        uint32_t member = i < posting->count ? posting->members[i] : (uint32_t)words;
        *next = word; /* most gaps are of one word or none, which takes no branch */
        next += word < member;
        while (++word < member)
            *next++ = word;
        word = member + 1;
    }
    return next;
}

static bool finish(posting *posting, size_t words, arena *arena) {
    posting->hash = (uint32_t)hash_bytes(posting->members, posting->count * sizeof(uint32_t));
    return posting->feature.type->def.at_least || posting->count <= words / 2 ||
           list_others(posting, words, arena);
}

bool postings_make(collector *collector, const items *items, const code_book *book,
                   double least_weight, arena *arena, postings *postings) {
    const lexicon *lexicon = &collector->lexicon;
    const feature *features = lexicon->features.at;
    field field = {book, .hits = lexicon->hits.count - items->count};
    size_t kept = 0;
    size_t entries = 0;
    if (!take_census(collector, items))
        return false;
    struct census *census = collector->census.at + 1;
    for (size_t i = 0; i < lexicon->features.count; i++) {
        ++*rivals_of(&field, &features[i]);
        census[i].words *= is_kept(&features[i], census[i], items->count, least_weight);
        census[i].next = 0;
        kept += census[i].words > 0;
        entries += census[i].words;
    }
    *postings = (struct postings){arena_array(arena, kept, sizeof(posting)), 0};
    uint32_t *members = arena_array(arena, entries + 1, sizeof *members);
    if (!postings->at || !members)
        return false;
    for (uint32_t i = 0, next = 1; i < lexicon->features.count; i++) {
        uint32_t words = census[i].words;
        if (words == 0)
            continue;
        posting *posting = &postings->at[postings->count++];
        *posting = (struct posting){.members = members + next,
                                    .count = words,
                                    .bits = bits_of(&field, &features[i], words)};
        if (!feature_make(features[i].type, &features[i].args, arena, &posting->feature))
            return false;
        census[i] = (struct census){1, .next = next};
        next += words;
    }
    collector->census.at[0] = (struct census){0};
    deal_words(collector, members);
    for (posting *posting = postings->at; posting < postings->at + kept; posting++)
        if (!finish(posting, items->count, arena))
            return false;
    return true;
}
