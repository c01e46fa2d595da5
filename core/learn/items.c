/* Sorts examples by hash, in linear time, and merges the repeats. */
#include "learn/items.h"

#include "base/sort.h"

enum { GROUP = 4096 };

static int by_content(const void *left, const void *right) {
    const item *a = left;
    const item *b = right;
    if (a->hash != b->hash)
        return COMPARE(a->hash, b->hash);
    if (a->check != b->check || a->label != b->label)
        return a->check != b->check ? COMPARE(a->check, b->check) : COMPARE(a->label, b->label);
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

static size_t slot_of(const item *item, size_t groups, size_t buckets) {
    return 2 * bucket_of((item->hash >> 32) * groups << 32, buckets) + (item->label > 0);
}

/* Rows that repeat a string make its bucket large. If they are all alike, it is in order already.
 */
static void sort_bucket(item *bucket, size_t count) {
    size_t ordered = 1;
    while (ordered < count && by_content(&bucket[ordered - 1], &bucket[ordered]) < 0)
        ordered++;
    if (ordered < count)
        sort(bucket, count, sizeof *bucket, by_content);
}

/* Sorts one of `groups` groups by way of buckets, which mostly hold one string each. Within a
 * bucket, labels are dealt apart too: of two labels, the rows then stay in order. */
static void sort_group(item *group, size_t count, size_t groups, item *room, uint32_t *ends) {
    size_t buckets = size_min(count, GROUP) + 1;
    memset(ends, 0, (2 * buckets + 1) * sizeof *ends);
    memcpy(room, group, count * sizeof *room);
    for (size_t i = 0; i < count; i++)
        ends[slot_of(&room[i], groups, buckets) + 1]++;
    for (size_t i = 1; i < 2 * buckets; i++)
        ends[i] += ends[i - 1];
    for (size_t i = 0; i < count; i++)
        group[ends[slot_of(&room[i], groups, buckets)]++] = room[i];
    for (size_t i = 1, start = 0; i < 2 * buckets; start = ends[i], i += 2)
        sort_bucket(group + start, ends[i] - start);
}

/* Items are first dealt into groups that fit the processor's cache. */
ctl_status items_build(const labels *labels, arena *arena, items *items, ctl_error *error) {
    const example *examples = labels->data->examples.at;
    size_t count = labels->data->examples.count;
    size_t groups = count / GROUP + 1;
    size_t most = groups > 1 ? 0 : count; /* in a group */
    *items = (struct items){arena_array(arena, count, sizeof(item)), count};
    uint32_t *ends = ARENA_NEW(arena, uint32_t, groups + 1 + 2 * size_min(count, GROUP) + 3);
    TRY(allocated(items->at && ends, error));
    for (size_t i = 0; groups > 1 && i < count; i++)
        ends[bucket_of(example_hash(&examples[i]).low64, groups) + 1]++;
    for (size_t i = 1; i <= groups; i++) {
        most = size_max(most, ends[i]);
        ends[i] += ends[i - 1];
    }
    item *room = arena_array(arena, most, sizeof *room);
    TRY(allocated(room, error));
    for (size_t i = 0; i < count; i++) {
        XXH128_hash_t hash = example_hash(&examples[i]);
        items->at[ends[bucket_of(hash.low64, groups)]++] =
            (item){example_word(&examples[i]),        hash.low64,  examples[i].weight,   0,
                   labels->number[examples[i].label], (uint32_t)i, (uint32_t)hash.high64};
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
