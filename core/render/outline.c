/* Merges a model's paths into one tree. */
#include "render/outline.h"

#include "base/word.h"
#include "model/notation.h"

static bool can_share(const outline_node *a, const outline_node *b) {
    if (a->role != b->role || a->role != CTL_ROLE_TEST)
        return a->role == CTL_ROLE_NOT && b->role == CTL_ROLE_NOT;
    return a->step->type == b->step->type && a->step->trim == b->step->trim &&
           args_compare(&a->step->args, &b->step->args) == 0;
}

/* The child that is like `wanted`, taken from `spare` if the parent has none yet. */
static outline_node *descend(outline_node *parent, outline_node wanted, outline_node **spare) {
    outline_node **link = &parent->child;
    while (*link && !can_share(*link, &wanted))
        link = &(*link)->sibling;
    if (!*link) {
        *link = (*spare)++;
        **link = wanted;
    }
    return *link;
}

outline_node *outline_of_model(const ctl_model *model) {
    outline_node *root = calloc(model_total(model).depth + 2, sizeof *root);
    if (!root)
        return NULL;
    root->role = CTL_ROLE_ROOT;
    outline_node *spare = root + 1;
    for (size_t rule = 0; rule < model->rules.count; rule++) {
        path path = model->rules.at[rule].path;
        outline_node *node = root;
        bool odd = false;
        for (size_t i = 0; i <= path.count; i++) {
            const step *step = i < path.count ? &path.steps[i] : NULL;
            if (odd != (step && step->negated)) {
                node = descend(node, (outline_node){CTL_ROLE_NOT, NULL, rule}, &spare);
                odd = !odd;
            }
            node = descend(node, (outline_node){step ? CTL_ROLE_TEST : CTL_ROLE_ANY, step, rule},
                           &spare);
        }
    }
    return root;
}

void outline_write_caption(buffer *out, const ctl_model *model, const outline_node *node) {
    static const char *const plain[] = {
        [CTL_ROLE_ROOT] = "ROOT", [CTL_ROLE_ANY] = "ANY", [CTL_ROLE_NOT] = "NOT"};
    const node_type *type = model->vocabulary.roles[node->role];
    if (node->step)
        notation_write_step(out, node->step);
    else
        buffer_puts(out, type ? type->def.name : plain[node->role]);
}

void outline_write_verdict(buffer *out, const ctl_model *model, size_t rule) {
    if (rule < ctl_model_rule_count(model))
        buffer_printf(out, "rule %zu: ", rule + 1);
    else
        buffer_puts(out, "default: ");
    notation_write_label(out, model, model->rules.at[rule].label);
}
