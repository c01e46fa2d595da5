/* Measures, orders and copies paths. */
#include "model/path.h"

#include "base/sort.h"

size_t path_depth(path path) {
    size_t depth = path.count + 1;
    bool odd = false;
    for (size_t i = 0; i < path.count; i++) {
        depth += path.steps[i].negated != odd;
        odd = path.steps[i].negated;
    }
    return depth + odd;
}

size_t path_untrimmed(path path) {
    size_t count = 0;
    for (size_t i = 0; i < path.count; i++)
        count += !path.steps[i].trim;
    return count;
}

static int step_compare(const step *a, const step *b) {
    if (a->type != b->type)
        return COMPARE(a->type->order, b->type->order);
    int order = args_compare(&a->args, &b->args);
    return order ? order : COMPARE(b->trim, a->trim);
}

int path_compare(path a, path b) {
    int order = COMPARE(path_depth(a), path_depth(b));
    if (!order)
        order = COMPARE(path_untrimmed(a), path_untrimmed(b));
    for (size_t i = 0; !order && (i < a.count || i < b.count); i++) {
        bool odd = i > 0 && a.steps[i - 1].negated;
        bool a_has_not = i == a.count || a.steps[i].negated != odd;
        bool b_has_not = i == b.count || b.steps[i].negated != odd;
        if (a_has_not != b_has_not)
            return COMPARE(a_has_not, b_has_not); /* NOT comes after every test */
        if (i == a.count || i == b.count)
            return COMPARE(a.count, b.count);
        order = step_compare(&a.steps[i], &b.steps[i]);
    }
    return order;
}

bool path_copy(path original, arena *arena, path *copy) {
    step *steps = arena_array(arena, original.count, sizeof *steps);
    for (size_t i = 0; steps && i < original.count; i++) {
        steps[i] = original.steps[i];
        ctl_word *text = &steps[i].args.text;
        text->text = arena_text(arena, text->text, text->bytes);
        if (!text->text)
            return false;
    }
    *copy = (path){steps, original.count};
    return steps;
}
