/* Sorts examples by hash, in linear time, and merges the repeats. */
#include "learn/items.h"

#include "base/sort.h"

static int by_content(const void *left, const void *right) {
    const item *a = left;
    const item *b = right;
    int order = a->hash != b->hash ? COMPARE(a->hash, b->hash) : word_compare(a->word, b->word);
    if (order || a->label != b->label)
        return order ? order : COMPARE(a->label, b->label);
    /* Weights are added in rising order, so that their sum does not depend on the rows' order. */
    return a->weight != b->weight ? COMPARE(a->weight, b->weight) : COMPARE(a->example, b->example);
}

static void merge_repeats(items *items) {
    size_t kept = 0;
    for (size_t i = 0; i < items->count; i++) {
        if (items_conflict(items, kept - 1, i) && items->at[kept - 1].label == items->at[i].label)
            items->at[kept - 1].weight += items->at[i].weight;
        else if (items->at[i].weight > 0)
            items->at[kept++] = items->at[i];
    }
    items->count = kept;
}

/* Hashes are uniform, so their top bits spread the items over buckets of a few each. */
static size_t bucket_of(uint64_t hash, size_t buckets) {
    return (size_t)((hash >> 32) * buckets >> 32);
}

ctl_status items_build(const labels *labels, arena *arena, items *items, ctl_error *error) {
    const example *examples = labels->data->examples.at;
    size_t count = labels->data->examples.count;
    size_t buckets = count / 2 + 1;
    *items = (struct items){arena_array(arena, count, sizeof(item)), count};
    uint32_t *ends = ARENA_NEW(arena, uint32_t, buckets + 1);
    TRY(allocated(items->at && ends, error));
    for (size_t i = 0; i < count; i++)
        ends[bucket_of(hash_bytes(examples[i].text, examples[i].bytes), buckets) + 1]++;
    for (size_t i = 1; i < buckets; i++)
        ends[i] += ends[i - 1];
    for (size_t i = 0; i < count; i++) {
        uint64_t hash = hash_bytes(examples[i].text, examples[i].bytes);
        items->at[ends[bucket_of(hash, buckets)]++] =
            (item){example_word(&examples[i]),        hash,       examples[i].weight, 0,
                   labels->number[examples[i].label], (uint32_t)i};
    }
    for (size_t i = 0, start = 0; i < buckets; start = ends[i++])
        sort(items->at + start, ends[i] - start, sizeof(item), by_content);
    merge_repeats(items);
    for (item *item = items->at; item < items->at + items->count; item++) {
        item->count = (float)(item->weight * labels->scale);
        item->weight *= labels->at[item->label].factor;
    }
    return CTL_OK;
}
