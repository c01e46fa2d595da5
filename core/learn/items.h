/* The distinct (word, label) pairs of the examples, in the order of a hash of the word. That order
 * does not depend on the order of the rows, and its beginning is a fair sample. */
#pragma once

#include "learn/labels.h"

typedef struct item {
    ctl_word word;
    uint64_t hash;
    double weight;    /* of all its rows; above 0 */
    float count;      /* the same before class weights: how much evidence it is */
    uint32_t label;   /* as the model numbers it */
    uint32_t example; /* one of its rows */
    uint32_t check; /* more bits of the hash. All 96 stand for the word, whose text is far away. */
} item;

typedef struct items {
    item *at;
    size_t count;
} items;

enum { FIRST_ITEMS = 4096 }; /* what any sample of the items may count on */

/* The first items. A large set that a sample explains never needs the rest. A zeroed one is empty.
 */
typedef struct draw {
    items items;
    bool whole;
    uint32_t *tops; /* by example: the top bits of its hash */
} draw;

/* Makes the draw hold at least `least` items, or all that there are. Earlier items stay valid. */
ctl_status items_draw(const labels *labels, size_t least, arena *arena, draw *draw,
                      ctl_error *error);

static inline XXH128_hash_t example_hash(const example *example) {
    return XXH3_128bits(example->text, example->bytes);
}

/* Items with one word and different labels are neighbours. */
static inline bool items_conflict(const items *items, size_t first, size_t second) {
    return first < items->count && second < items->count &&
           items->at[first].hash == items->at[second].hash &&
           items->at[first].check == items->at[second].check;
}
