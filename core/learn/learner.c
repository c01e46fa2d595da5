/* Keeps a concept tree in step with a growing set of examples. */
#include "learn/learner.h"

#include "base/number.h"
#include "learn/by_cover.h"

static void plant(ctl_learner *learner) {
    const ctl_config *config = learner->config;
    tree_init(&learner->tree, &learner->context, &config->vocabulary,
              config_count(config, OPTION_DEPTH, 0));
    learner->grown = 0;
}

ctl_status ctl_learner_new(const ctl_config *config, const ctl_monitor *monitor,
                           ctl_learner **learner, ctl_error *error) {
    *learner = NULL;
    config = config_for_covers(config);
    TRY(config_check_can_learn(config, error));
    TRY(cover_check_filter(config->filter, error));
    ctl_learner *made = calloc(1, sizeof *made);
    TRY(allocated(made, error));
    context_init(&made->context, error);
    made->context.monitor = monitor;
    made->context.activity = "growing the tree";
    made->config = config;
    made->fixed_positive = config->options[OPTION_POSITIVE].text;
    made->positive = "";
    plant(made);
    ctl_status status = ctl_data_new(&made->data, error);
    if (status == CTL_OK)
        *learner = made;
    else
        ctl_learner_free(made);
    return status;
}

void ctl_learner_free(ctl_learner *learner) {
    if (!learner)
        return;
    tree_free(&learner->tree);
    ctl_data_free(learner->data);
    context_free(&learner->context);
    free(learner);
}

/* Where the rarer label is the positive one, that can change; the tree then starts again. */
static ctl_status choose_positive(ctl_learner *learner, ctl_error *error) {
    const char *positive = learner->fixed_positive;
    if (!*positive) {
        arena arena = {0};
        labels labels;
        ctl_status status = labels_build(learner->data, "", &arena, &labels, error);
        if (status == CTL_OK && labels.positive != NO_LABEL)
            positive = labels.at[labels.positive].name.text;
        arena_free(&arena);
        TRY(status == CTL_BAD_INPUT ? CTL_OK : status); /* no example has any weight yet */
    }
    if (strcmp(positive, learner->positive) != 0) {
        tree_free(&learner->tree);
        plant(learner);
        learner->positive = positive;
    }
    return CTL_OK;
}

ctl_status learner_grow(ctl_learner *learner, ctl_error *error) {
    const ctl_data *data = learner->data;
    if (learner->broken)
        return FAIL(error, CTL_BAD_ARGUMENT, "the learner has failed, and can only be freed");
    learner->context.error = error;
    learner->broken = true;
    TRY(choose_positive(learner, error));
    for (; learner->grown < data->examples.count; learner->grown++) {
        const example *example = &data->examples.at[learner->grown];
        const char *label = data->labels.words.at[example->label].text;
        if (example->weight > 0)
            TRY(tree_add(&learner->tree, example_word(example),
                         strcmp(label, learner->positive) == 0));
    }
    learner->broken = false;
    return CTL_OK;
}

ctl_status ctl_learner_add(ctl_learner *learner, const char *text, size_t bytes, const char *label,
                           double weight, ctl_error *error) {
    size_t known = 0;
    if (learner->data->labels.words.count == 2 &&
        !string_set_find(&learner->data->labels, word_of_string(label), &known))
        return FAIL(error, CTL_BAD_INPUT, "a concept tree takes two labels; '%.40s' is a third",
                    label);
    TRY(ctl_data_add(learner->data, text, bytes, label, weight, error));
    return learner_grow(learner, error);
}

static ctl_status filter_tree(ctl_learner *learner, job *job, ctl_model **model) {
    sides sides;
    pool pool;
    uint64_t bound = 0;
    if (job->labels.count == 2)
        job->labels.positive = strcmp(job->labels.at[1].name.text, learner->positive) == 0;
    TRY(by_cover_split(job, &sides));
    ctl_status status = tree_pool(&learner->tree, &sides, &pool);
    if (status == CTL_OK)
        status = by_cover_choose(job, job->config->filter, &sides, &pool, model, &bound);
    pool_free(&pool);
    return status;
}

ctl_status ctl_learner_model(ctl_learner *learner, ctl_model **model, ctl_error *error) {
    double start = clock_seconds();
    *model = NULL;
    TRY(learner_grow(learner, error));
    job job;
    ctl_status status =
        job_init(&job, learner->config, learner->data, learner->context.monitor, error);
    if (status == CTL_OK)
        status = job.labels.count == 1 ? job_constant_model(&job, model)
                                       : filter_tree(learner, &job, model);
    job_free(&job);
    return job_hand_over(status, start, model);
}

void ctl_learner_count_nodes(const ctl_learner *learner, size_t *active, size_t *deleted) {
    *active = learner->tree.nodes - learner->tree.deleted;
    *deleted = learner->tree.deleted;
}
