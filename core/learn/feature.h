/* An instance that some word was found to have. */
#pragma once

#include "host/node_type.h"

/* In a threshold family it stands for "the largest n that accepts is exactly this". */
typedef struct feature {
    const node_type *type;
    ctl_args args;
    uint64_t head; /* the first bytes of the text */
    uint32_t mark; /* for the lexicon's user; 0 at first */
} feature;

/* Copies the text. False when out of memory. */
bool feature_make(const node_type *type, const ctl_args *args, arena *arena, feature *made);

/* Orders features by family (type, m, text), and within a family by n. */
int feature_compare(const feature *a, const feature *b);
bool feature_same_family(const feature *a, const feature *b);
