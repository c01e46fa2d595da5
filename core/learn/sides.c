/* Splits items into positives and negatives. */
#include "learn/sides.h"

ctl_status sides_build(const items *items, size_t positive, arena *arena, sides *sides,
                       ctl_error *error) {
    *sides = (struct sides){arena_array(arena, items->count, sizeof(ctl_word)),
                            arena_array(arena, items->count, sizeof(double)), 0, 0};
    TRY(allocated(sides->words && sides->weights, error));
    for (size_t i = 0; i < items->count; i++) {
        if (items->at[i].label != positive || items_conflict(items, i - 1, i) ||
            items_conflict(items, i, i + 1))
            continue;
        sides->weights[sides->count] = items->at[i].weight;
        sides->words[sides->count++] = items->at[i].word;
    }
    sides->positives = sides->count;
    for (size_t i = 0; i < items->count; i++)
        if (items->at[i].label != positive)
            sides->words[sides->count++] = items->at[i].word;
    return CTL_OK;
}
