/* Orders labels, and finds the positive one. */
#include "learn/labels.h"

#include "base/names.h"
#include "base/sort.h"

static int by_name(const void *a, const void *b) {
    return word_compare(((const struct label *)a)->name, ((const struct label *)b)->name);
}

static bool sounds_positive(const char *name) {
    static const char *const spellings[] = {"+", "1", "true", "yes", "positive"};
    for (size_t i = 0; i < CTL_COUNT(spellings); i++)
        if (name_equal(name, spellings[i]))
            return true;
    return false;
}

static int usual_positive(const labels *labels) {
    bool first = sounds_positive(labels->at[0].name.text);
    if (labels->count != 2)
        return labels->count == 1 && first ? 0 : NO_LABEL;
    if (first != sounds_positive(labels->at[1].name.text))
        return first ? 0 : 1;
    return labels->at[1].weight < labels->at[0].weight;
}

static ctl_status find_positive(labels *labels, const char *name, ctl_error *error) {
    size_t given = 0;
    if (!*name) {
        labels->positive = usual_positive(labels);
        return CTL_OK;
    }
    if (!string_set_find(&labels->data->labels, word_of_string(name), &given)) {
        if (labels->count == 1)
            return CTL_OK;
        suggestion nearest = {.wrong = name};
        for (size_t i = 0; i < labels->count; i++)
            suggestion_offer(&nearest, labels->at[i].name.text);
        return fail_unknown(&nearest, "positive label", CTL_BAD_INPUT, error);
    }
    labels->positive = (int)labels->number[given];
    return CTL_OK;
}

ctl_status labels_build(const ctl_data *data, const char *positive, arena *arena, labels *labels,
                        ctl_error *error) {
    size_t count = data->labels.words.count;
    *labels = (struct labels){data, count, ARENA_NEW(arena, struct label, count),
                              ARENA_NEW(arena, uint32_t, count), NO_LABEL};
    TRY(allocated(labels->at && labels->number, error));
    double total = 0;
    for (size_t i = 0; i < count; i++)
        labels->at[i] = (struct label){data->labels.words.at[i], (uint32_t)i, 0};
    for (size_t i = 0; i < data->examples.count; i++) {
        labels->at[data->examples.at[i].label].weight += data->examples.at[i].weight;
        total += data->examples.at[i].weight;
    }
    if (total == 0)
        return FAIL(error, CTL_BAD_INPUT, "there are no examples to learn from");
    sort(labels->at, count, sizeof *labels->at, by_name);
    for (size_t i = 0; i < count; i++)
        labels->number[labels->at[i].given] = (uint32_t)i;
    return find_positive(labels, positive, error);
}

size_t labels_commonest(const labels *labels) {
    size_t best = 0;
    for (size_t i = 1; i < labels->count; i++)
        best = labels->at[i].weight > labels->at[best].weight ? i : best;
    return best;
}

ctl_status labels_start_model(const labels *labels, ctl_model **model, ctl_error *error) {
    TRY(model_new(model, error));
    (*model)->positive = labels->positive;
    for (size_t i = 0, id = 0; i < labels->count; i++)
        TRY(allocated(string_set_add(&(*model)->labels, labels->at[i].name, &id), error));
    return CTL_OK;
}
