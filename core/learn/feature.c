/* Makes and orders features. */
#include "learn/feature.h"

#include "base/sort.h"
#include "base/word.h"

enum { HEAD_BYTES = sizeof(uint64_t) };

bool feature_make(const node_type *type, const ctl_args *args, arena *arena, feature *made) {
    *made = (feature){type, *args};
    for (size_t i = 0; i < args->text.bytes && i < HEAD_BYTES; i++)
        made->head |= (uint64_t)(unsigned char)args->text.text[i] << (56 - 8 * i);
    made->args.text.text = arena_text(arena, args->text.text, args->text.bytes);
    return made->args.text.text;
}

static int compare_families(const feature *a, const feature *b) {
    if (a->type != b->type)
        return COMPARE(a->type->order, b->type->order);
    if (a->args.m != b->args.m)
        return COMPARE(a->args.m, b->args.m);
    if (a->head != b->head || a->args.text.bytes < HEAD_BYTES)
        return COMPARE(a->head, b->head);
    return word_compare(a->args.text, b->args.text);
}

int feature_compare(const feature *a, const feature *b) {
    int order = compare_families(a, b);
    return order ? order : COMPARE(a->args.n, b->args.n);
}

bool feature_same_family(const feature *a, const feature *b) {
    return a->type->def.at_least && compare_families(a, b) == 0;
}
