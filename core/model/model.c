/* Builds models, and answers questions about them. */
#include "model/model.h"

#include "base/names.h"

ctl_status model_new(ctl_model **model, ctl_error *error) {
    *model = calloc(1, sizeof **model);
    TRY(allocated(*model, error));
    (*model)->positive = NO_LABEL;
    (*model)->config = (*model)->filter = "";
    return CTL_OK;
}

void ctl_model_free(ctl_model *model) {
    if (!model)
        return;
    free(model->rules.at);
    free(model->notes.at);
    free(model->mistakes.at);
    string_set_free(&model->labels);
    vocabulary_free(&model->vocabulary);
    arena_free(&model->arena);
    free(model);
}

static ctl_status use_role(ctl_model *model, const vocabulary *source, ctl_role role,
                           ctl_error *error) {
    return vocabulary_add(&model->vocabulary, source->roles[role], error);
}

ctl_status model_add_rule(ctl_model *model, path path, size_t label, const vocabulary *source,
                          ctl_error *error) {
    if (path.count == 0 && !source->roles[CTL_ROLE_ANY])
        return FAIL(error, CTL_BAD_INPUT, "a rule has no test");
    if (path.count == 0)
        TRY(use_role(model, source, CTL_ROLE_ANY, error));
    for (size_t i = 0; i < path.count; i++) {
        if (path.steps[i].negated)
            TRY(use_role(model, source, CTL_ROLE_NOT, error));
        TRY(vocabulary_add(&model->vocabulary, path.steps[i].type, error));
    }
    rule rule = {.label = label};
    return allocated(path_copy(path, &model->arena, &rule.path) && VEC_PUSH(model->rules, rule),
                     error);
}

ctl_status model_add_default(ctl_model *model, size_t label, ctl_error *error) {
    return allocated(VEC_PUSH(model->rules, (rule){.label = label}), error);
}

ctl_status model_add_note(ctl_model *model, buffer *note, ctl_error *error) {
    const char *copy = note->failed ? NULL : arena_string(&model->arena, buffer_text(note));
    buffer_free(note);
    return allocated(copy && VEC_PUSH(model->notes, copy), error);
}

model_totals model_total(const ctl_model *model) {
    model_totals totals = {0};
    for (size_t i = 0; i < model->rules.count; i++) {
        const rule *rule = &model->rules.at[i];
        totals.conditions += rule->path.count;
        totals.depth += i + 1 < model->rules.count ? path_depth(rule->path) : 0;
        totals.examples += rule->covered;
        totals.errors += rule->errors;
    }
    return totals;
}

size_t ctl_model_label_count(const ctl_model *model) {
    return model->labels.words.count;
}

const char *ctl_model_label(const ctl_model *model, size_t label) {
    return model->labels.words.at[label].text;
}

void ctl_model_mark_text_labels(ctl_model *model) {
    model->text_labels = true;
}

bool ctl_model_has_text_labels(const ctl_model *model) {
    return model->text_labels;
}

size_t ctl_model_rule_count(const ctl_model *model) {
    return model->rules.count - 1;
}

size_t ctl_model_rule_label(const ctl_model *model, size_t rule) {
    return model->rules.at[rule].label;
}

/* Two examples' worth of weight is spread evenly over the labels. */
double ctl_model_probability(const ctl_model *model, size_t rule, size_t label) {
    const struct rule *decider = &model->rules.at[rule];
    if (decider->share_count == 0) /* written by hand, so there is only its word for it */
        return label == decider->label;
    double own = 2 / (double)ctl_model_label_count(model);
    double total = 2;
    for (size_t i = 0; i < decider->share_count; i++) {
        own += decider->shares[i].label == label ? decider->shares[i].weight : 0;
        total += decider->shares[i].weight;
    }
    return own / total;
}

const char *ctl_model_note(const ctl_model *model, size_t index) {
    return index < model->notes.count ? model->notes.at[index] : NULL;
}

bool label_sounds_positive(const char *name) {
    static const char *const spellings[] = {"+", "1", "true", "yes", "positive"};
    for (size_t i = 0; i < CTL_COUNT(spellings); i++)
        if (name_equal(name, spellings[i]))
            return true;
    return false;
}
