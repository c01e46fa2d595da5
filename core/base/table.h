/* A hash index over items that the caller stores and numbers. A zeroed table is empty.
 *
 *     table_probe probe = table_find(&table, hash);
 *     while (table_next(&table, &probe))
 *         if (same(items[probe.id], key))
 *             return probe.id;
 *     table_add(&table, hash, new_id);
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct table {
    struct table_slot {
        uint32_t hash;
        uint32_t id_plus_one;
    } * slots;
    size_t mask, count;
} table;

typedef struct table_probe {
    size_t slot;
    uint32_t hash;
    uint32_t id;
} table_probe;

static inline uint64_t hash_bytes(const void *bytes, size_t count) {
    return XXH3_64bits(bytes, count);
}

static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 32);
}

static inline table_probe table_find(const table *table, uint64_t hash) {
    return (table_probe){.slot = (uint32_t)hash & table->mask, .hash = (uint32_t)hash};
}

/* Moves to the next item with the probe's hash. */
static inline bool table_next(const table *table, table_probe *probe) {
    while (table->slots && table->slots[probe->slot].id_plus_one) {
        struct table_slot slot = table->slots[probe->slot];
        probe->slot = (probe->slot + 1) & table->mask;
        if (slot.hash == probe->hash) {
            probe->id = slot.id_plus_one - 1;
            return true;
        }
    }
    return false;
}

/* False when out of memory. */
bool table_add(table *table, uint64_t hash, size_t id);
void table_free(table *table);
