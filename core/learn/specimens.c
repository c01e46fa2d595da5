/* Chooses examples by their content alone, so that the order of the rows does not matter. */
#include "learn/specimens.h"

#include "base/sort.h"

static int by_brevity(ctl_word a, ctl_word b) {
    return a.chars != b.chars ? COMPARE(a.chars, b.chars) : word_compare(a, b);
}

void specimens_offer(rule *rule, ctl_word word) {
    size_t at = rule->sample_count;
    while (at > 0 && by_brevity(word, rule->samples[at - 1]) < 0)
        at--;
    if (at == SAMPLES_A_RULE || (at > 0 && word_equal(word, rule->samples[at - 1])))
        return;
    rule->sample_count += rule->sample_count < SAMPLES_A_RULE;
    memmove(rule->samples + at + 1, rule->samples + at,
            (rule->sample_count - at - 1) * sizeof word);
    rule->samples[at] = word;
}

typedef struct ranking {
    const ctl_data *data;
    const double *confidence; /* by rule */
} ranking;

static int by_suspicion(const void *left, const void *right, void *user) {
    const ranking *ranking = user;
    const mistake *a = left;
    const mistake *b = right;
    if (a->rule != b->rule) {
        int order = COMPARE(ranking->confidence[b->rule], ranking->confidence[a->rule]);
        return order ? order : COMPARE(a->rule, b->rule);
    }
    const example *first = &ranking->data->examples.at[a->example];
    const example *second = &ranking->data->examples.at[b->example];
    const ctl_word *names = ranking->data->labels.words.at;
    int order = by_brevity(example_word(first), example_word(second));
    order = order ? order : word_compare(names[first->label], names[second->label]);
    return order ? order : COMPARE(a->example, b->example);
}

/* Sorts the mistakes to report to the front. Of each further stretch, only those that beat the last
 * of the best so far take part, so the cost is close to one comparison a mistake. */
static void bring_forward(mistake_list *mistakes, ranking *ranking) {
    mistake *at = mistakes->at;
    for (size_t seen = 0, end = 0; seen < mistakes->count; seen = end) {
        size_t held = size_min(seen, MISTAKES_REPORTED);
        end = size_min(size_max(4 * seen, MISTAKES_REPORTED), mistakes->count);
        for (size_t i = seen; i < end; i++)
            if (!seen || by_suspicion(&at[i], &at[MISTAKES_REPORTED - 1], ranking) < 0) {
                mistake displaced = at[held];
                at[held++] = at[i];
                at[i] = displaced;
            }
        qsort_r(at, held, sizeof *at, by_suspicion, ranking);
    }
}

static bool keep_text(ctl_model *model, ctl_word *word) {
    if (word->chars > SPECIMEN_LENGTH)
        *word = ctl_slice(*word, 0, SPECIMEN_LENGTH);
    word->text = arena_text(&model->arena, word->text, word->bytes);
    return word->text;
}

static bool keep_mistake(const labels *labels, mistake found, ctl_model *model) {
    const example *example = &labels->data->examples.at[found.example];
    buffer place = {0};
    data_write_place(labels->data, found.example, &place);
    model_mistake kept = {example_word(example), labels->number[example->label], found.rule,
                          place.failed ? NULL : arena_string(&model->arena, buffer_text(&place))};
    buffer_free(&place);
    return kept.place && keep_text(model, &kept.word) && VEC_PUSH(model->mistakes, kept);
}

ctl_status specimens_keep(const labels *labels, mistake_list *mistakes, ctl_model *model,
                          ctl_error *error) {
    double *confidence = ARENA_NEW(&model->arena, double, model->rules.count);
    TRY(allocated(confidence, error));
    for (size_t i = 0; i < model->rules.count; i++) {
        rule *rule = &model->rules.at[i];
        confidence[i] = ctl_model_probability(model, i, rule->label);
        for (size_t j = 0; j < rule->sample_count; j++)
            TRY(allocated(keep_text(model, &rule->samples[j]), error));
    }
    bring_forward(mistakes, &(ranking){labels->data, confidence});
    for (size_t i = 0; i < size_min(mistakes->count, MISTAKES_REPORTED); i++)
        TRY(allocated(keep_mistake(labels, mistakes->at[i], model), error));
    return CTL_OK;
}
