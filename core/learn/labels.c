/* Orders labels, and finds the positive one. */
#include "learn/labels.h"

#include "base/names.h"
#include "base/number.h"
#include "base/sort.h"

static int by_name(const void *a, const void *b) {
    return word_compare(((const struct label *)a)->name, ((const struct label *)b)->name);
}

static int usual_positive(const labels *labels) {
    bool first = label_sounds_positive(labels->at[0].name.text);
    if (labels->count != 2)
        return labels->count == 1 && first ? 0 : NO_LABEL;
    if (first != label_sounds_positive(labels->at[1].name.text))
        return first ? 0 : 1;
    return labels->at[1].weight < labels->at[0].weight;
}

static ctl_status find_label(const labels *labels, const char *name, const char *what, int *label,
                             ctl_error *error) {
    size_t given = 0;
    if (string_set_find(&labels->data->labels, word_of_string(name), &given)) {
        *label = (int)labels->number[given];
        return CTL_OK;
    }
    suggestion nearest = {.wrong = name};
    for (size_t i = 0; i < labels->count; i++)
        suggestion_offer(&nearest, labels->at[i].name.text);
    return fail_unknown(&nearest, what, CTL_BAD_INPUT, error);
}

static ctl_status find_positive(labels *labels, const char *name, ctl_error *error) {
    if (!*name) {
        labels->positive = usual_positive(labels);
        return CTL_OK;
    }
    ctl_status status = find_label(labels, name, "positive label", &labels->positive, error);
    return labels->count == 1 ? CTL_OK : status; /* it may be the label that is yet to come */
}

static ctl_status name_labels(const ctl_data *data, const string_set *names, arena *arena,
                              labels *labels, ctl_error *error) {
    *labels = (struct labels){.data = data,
                              .count = names->words.count,
                              .scale = 1,
                              .at = ARENA_NEW(arena, struct label, names->words.count),
                              .number = ARENA_NEW(arena, uint32_t, data->labels.words.count),
                              .positive = NO_LABEL};
    TRY(allocated(labels->at && labels->number, error));
    for (size_t i = 0; i < labels->count; i++)
        labels->at[i] = (struct label){names->words.at[i], (uint32_t)i, 0, 1};
    return CTL_OK;
}

static ctl_status add_weights(labels *labels, const char *purpose, ctl_error *error) {
    const ctl_data *data = labels->data;
    for (size_t i = 0; i < data->examples.count; i++) {
        const example *example = &data->examples.at[i];
        labels->at[labels->number[example->label]].weight += example->weight;
        labels->rows += example->weight > 0;
    }
    return labels->rows ? CTL_OK
                        : FAIL(error, CTL_BAD_INPUT, "there are no examples to %s", purpose);
}

ctl_status labels_build(const ctl_data *data, const char *positive, arena *arena, labels *labels,
                        ctl_error *error) {
    TRY(name_labels(data, &data->labels, arena, labels, error));
    sort(labels->at, labels->count, sizeof *labels->at, by_name);
    for (size_t i = 0; i < labels->count; i++)
        labels->number[labels->at[i].given] = (uint32_t)i;
    TRY(add_weights(labels, "learn from", error));
    return find_positive(labels, positive, error);
}

ctl_status labels_of_model(const ctl_data *data, const ctl_model *model, arena *arena,
                           labels *labels, ctl_error *error) {
    TRY(name_labels(data, &model->labels, arena, labels, error));
    for (size_t i = 0, number = 0; i < data->labels.words.count; i++) {
        bool known = string_set_find(&model->labels, data->labels.words.at[i], &number);
        labels->number[i] = (uint32_t)(known ? number : labels->count);
    }
    for (size_t i = 0; i < data->examples.count; i++) {
        size_t label = data->examples.at[i].label;
        if (labels->number[label] == labels->count) {
            error_set(error, CTL_BAD_INPUT, "the model has no label \"%.80s\"",
                      data->labels.words.at[label].text);
            return data_locate(data, i, error);
        }
    }
    return add_weights(labels, "count", error);
}

static ctl_status read_factors(labels *labels, const char *list, arena *arena, ctl_error *error) {
    char *copy = arena_string(arena, list);
    char *rest = NULL;
    TRY(allocated(copy, error));
    for (char *pair = strtok_r(copy, ",", &rest); pair; pair = strtok_r(NULL, ",", &rest)) {
        char *equals = strrchr(pair, '=');
        double factor = 0;
        int label = 0;
        if (!equals || number_parse(equals + 1, &factor, error) || factor < 1e-6 || factor > 1e6)
            return FAIL(error, CTL_BAD_ARGUMENT,
                        "class_weight takes 'balanced' or LABEL=WEIGHT, with a weight from 1e-6 to "
                        "1e6, not '%.80s'",
                        pair);
        *equals = '\0';
        TRY(find_label(labels, pair + strspn(pair, " "), "label in class_weight", &label, error));
        labels->at[label].factor = factor;
    }
    return CTL_OK;
}

ctl_status labels_weigh(labels *labels, const char *class_weights, arena *arena, ctl_error *error) {
    bool balanced = name_equal(class_weights, "balanced");
    if (*class_weights && !balanced)
        TRY(read_factors(labels, class_weights, arena, error));
    double before = 0;
    double after = 0;
    for (struct label *label = labels->at; label < labels->at + labels->count; label++) {
        label->factor = balanced && label->weight > 0 ? 1 / label->weight : label->factor;
        before += label->weight;
        after += label->weight * label->factor;
    }
    labels->scale = before < (double)labels->rows ? (double)labels->rows / before : 1;
    for (size_t i = 0; i < labels->count; i++)
        labels->at[i].factor *= labels->scale * (before / after);
    return CTL_OK;
}

ctl_status labels_start_model(const labels *labels, ctl_model **model, ctl_error *error) {
    TRY(model_new(model, error));
    (*model)->positive = labels->positive;
    for (size_t i = 0, id = 0; i < labels->count; i++)
        TRY(allocated(string_set_add(&(*model)->labels, labels->at[i].name, &id), error));
    return CTL_OK;
}
