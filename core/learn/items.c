/* Sorts examples by hash, in linear time, and merges the repeats. */
#include "learn/items.h"

#include "base/sort.h"

enum { GROUP = 4096 };

static int by_content(const void *left, const void *right) {
    const item *a = left;
    const item *b = right;
    if (a->hash != b->hash)
        return COMPARE(a->hash, b->hash);
    if (a->word.bytes != b->word.bytes)
        return COMPARE(a->word.bytes, b->word.bytes);
    int order = memcmp(a->word.text, b->word.text, a->word.bytes);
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

/* Hashes are uniform, so their top bits spread the items evenly over any number of buckets. */
static size_t bucket_of(uint64_t hash, size_t buckets) {
    return (size_t)((hash >> 32) * buckets >> 32);
}

/* Sorts one of `groups` groups by way of buckets of a few items each. Many repeats of one string
 * make a group too large for the room; that is sorted in place. */
static void sort_group(item *group, size_t count, size_t groups, item *room, uint32_t *ends) {
    if (count > 2 * GROUP) {
        sort(group, count, sizeof *group, by_content);
        return;
    }
    size_t buckets = count + 1;
    memset(ends, 0, (buckets + 1) * sizeof *ends);
    memcpy(room, group, count * sizeof *room);
    for (size_t i = 0; i < count; i++)
        ends[bucket_of((room[i].hash >> 32) * groups << 32, buckets) + 1]++;
    for (size_t i = 1; i < buckets; i++)
        ends[i] += ends[i - 1];
    for (size_t i = 0; i < count; i++)
        group[ends[bucket_of((room[i].hash >> 32) * groups << 32, buckets)]++] = room[i];
    for (size_t i = 0, start = 0; i < buckets; start = ends[i++])
        if (ends[i] - start > 1)
            sort(group + start, ends[i] - start, sizeof *group, by_content);
}

/* Items are first dealt into groups that fit the processor's cache. */
ctl_status items_build(const labels *labels, arena *arena, items *items, ctl_error *error) {
    const example *examples = labels->data->examples.at;
    size_t count = labels->data->examples.count;
    size_t groups = count / GROUP + 1;
    size_t most = size_min(count, 2 * GROUP);
    *items = (struct items){arena_array(arena, count, sizeof(item)), count};
    item *room = arena_array(arena, most, sizeof *room);
    uint32_t *ends = ARENA_NEW(arena, uint32_t, groups + 1 + most + 2);
    TRY(allocated(items->at && room && ends, error));
    for (size_t i = 0; groups > 1 && i < count; i++)
        ends[bucket_of(hash_bytes(examples[i].text, examples[i].bytes), groups) + 1]++;
    for (size_t i = 1; i < groups; i++)
        ends[i] += ends[i - 1];
    for (size_t i = 0; i < count; i++) {
        uint64_t hash = hash_bytes(examples[i].text, examples[i].bytes);
        items->at[ends[bucket_of(hash, groups)]++] =
            (item){example_word(&examples[i]),        hash,       examples[i].weight, 0,
                   labels->number[examples[i].label], (uint32_t)i};
    }
    for (size_t i = 0, start = 0; i < groups; start = ends[i++])
        sort_group(items->at + start, ends[i] - start, groups, room, ends + groups + 1);
    merge_repeats(items);
    for (item *item = items->at; item < items->at + items->count; item++) {
        item->count = (float)(item->weight * labels->scale);
        item->weight *= labels->at[item->label].factor;
    }
    return CTL_OK;
}
