/* Open addressing with linear probing, at most half full. */
#include "base/table.h"

#include <stdlib.h>

enum { FIRST_SLOTS = 128 };

static void place(table *table, struct table_slot slot) {
    size_t at = slot.hash & table->mask;
    while (table->slots[at].id_plus_one)
        at = (at + 1) & table->mask;
    table->slots[at] = slot;
}

static bool grow(table *table) {
    size_t old_size = table->slots ? table->mask + 1 : 0;
    size_t size = old_size ? old_size * 2 : FIRST_SLOTS;
    struct table larger = {calloc(size, sizeof *larger.slots), size - 1, table->count};
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < old_size; i++)
        if (table->slots[i].id_plus_one)
            place(&larger, table->slots[i]);
    free(table->slots);
    *table = larger;
    return true;
}

bool table_add(table *table, uint64_t hash, size_t id) {
    if (id >= UINT32_MAX || (table->count * 2 >= table->mask && !grow(table)))
        return false;
    place(table, (struct table_slot){(uint32_t)hash, (uint32_t)id + 1});
    table->count++;
    return true;
}

void table_free(table *table) {
    free(table->slots);
    *table = (struct table){0};
}
