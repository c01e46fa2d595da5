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

/* The hashes whose first `shift` bits are zero, dealt into groups that fit the processor's cache.
 */
typedef struct range {
    unsigned shift;
    size_t groups;
} range;

static bool is_within(range range, uint32_t top) {
    return top <= UINT32_MAX >> range.shift;
}

/* Hashes are uniform, so their top bits spread the items evenly over any number of buckets. */
static size_t bucket_of(uint32_t top, size_t buckets) {
    return (size_t)((uint64_t)top * buckets >> 32);
}

static size_t slot_of(const item *item, range range, size_t buckets) {
    uint32_t top = (uint32_t)(item->hash >> 32) << range.shift;
    return 2 * bucket_of(top * (uint32_t)range.groups, buckets) + (item->label > 0);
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

/* Sorts one group by way of buckets, which mostly hold one string each. Within a
 * bucket, labels are dealt apart too: of two labels, the rows then stay in order. */
static void sort_group(item *group, size_t count, range range, item *room, uint32_t *ends) {
    size_t buckets = size_min(count, GROUP) + 1;
    memset(ends, 0, (2 * buckets + 1) * sizeof *ends);
    memcpy(room, group, count * sizeof *room);
    for (size_t i = 0; i < count; i++)
        ends[slot_of(&room[i], range, buckets) + 1]++;
    for (size_t i = 1; i < 2 * buckets; i++)
        ends[i] += ends[i - 1];
    for (size_t i = 0; i < count; i++)
        group[ends[slot_of(&room[i], range, buckets)]++] = room[i];
    for (size_t i = 1, start = 0; i < 2 * buckets; start = ends[i], i += 2)
        sort_bucket(group + start, ends[i] - start);
}

static item item_of(const labels *labels, size_t index) {
    const example *example = &labels->data->examples.at[index];
    XXH128_hash_t hash = example_hash(example);
    return (item){example_word(example),          hash.low64,      example->weight,      0,
                  labels->number[example->label], (uint32_t)index, (uint32_t)hash.high64};
}

/* With no `tops`, the range is one group of all the examples. */
static bool build(const labels *labels, const uint32_t *tops, range range, arena *arena,
                  items *items) {
    size_t count = labels->data->examples.count;
    size_t most = tops ? 0 : count; /* in a group */
    uint32_t *ends = ARENA_NEW(arena, uint32_t, range.groups + 1 + 2 * size_min(count, GROUP) + 3);
    if (!ends)
        return false;
    for (size_t i = 0; tops && i < count; i++)
        if (is_within(range, tops[i]))
            ends[bucket_of(tops[i] << range.shift, range.groups) + 1]++;
    for (size_t i = 1; i <= range.groups; i++) {
        most = size_max(most, ends[i]);
        ends[i] += ends[i - 1];
    }
    items->count = tops ? ends[range.groups] : count;
    items->at = arena_array(arena, items->count, sizeof(item));
    item *room = arena_array(arena, most, sizeof *room);
    if (!items->at || !room)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!tops || is_within(range, tops[i]))
            items->at[ends[tops ? bucket_of(tops[i] << range.shift, range.groups) : 0]++] =
                item_of(labels, i);
    for (size_t i = 0, start = 0; i < range.groups; start = ends[i++])
        sort_group(items->at + start, ends[i] - start, range, room, ends + range.groups + 1);
    merge_repeats(items);
    for (item *item = items->at; item < items->at + items->count; item++) {
        item->count = (float)(item->weight * labels->scale);
        item->weight *= labels->at[item->label].factor;
    }
    return true;
}

ctl_status items_draw(const labels *labels, size_t least, arena *arena, draw *draw,
                      ctl_error *error) {
    size_t count = labels->data->examples.count;
    if (count > GROUP && !draw->tops) {
        draw->tops = arena_array(arena, count, sizeof *draw->tops);
        TRY(allocated(draw->tops, error));
        for (size_t i = 0; i < count; i++)
            draw->tops[i] = (uint32_t)(example_hash(&labels->data->examples.at[i]).low64 >> 32);
    }
    /* Where rows repeat, it takes more of them. */
    for (double rows = 1.1 * (double)least; !draw->whole && draw->items.count < least;
         rows *= 2.0 * (double)least / (double)(draw->items.count + 1) + 1) {
        range range = {0};
        while (draw->tops && (double)(count >> (range.shift + 1)) >= rows)
            range.shift++;
        range.groups = draw->tops ? (count >> range.shift) / GROUP + 1 : 1;
        TRY(allocated(build(labels, draw->tops, range, arena, &draw->items), error));
        draw->whole = range.shift == 0;
    }
    return CTL_OK;
}
