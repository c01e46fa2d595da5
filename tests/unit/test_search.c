/* The fast search against the literal tree, on seeded random sets. */
#include "support.h"

#include "learn/by_cover.h"
#include "learn/tree.h"
#include "model/notation.h"

#include <stdio.h>

enum { SETS = 1200, MOST_EXAMPLES = 150 };

static const char *const vocabularies[][2] = {
    {"vocabulary.use=not s e has len eq", NULL},
    {"vocabulary.use=s e has len eq", NULL},
    {"vocabulary.use=not s e", NULL},
    {"vocabulary.use=not has len", "predicate.has.max=3"},
    {"vocabulary.use=not s e len eq", "predicate.s.trim=off"},
    {"vocabulary.use=not e has eq", "predicate.has.min=1"},
};

typedef struct sample {
    char text[32];
    bool positive;
} sample;

/* Labels follow a hidden rule, with a few flipped: pure noise would rarely have a cover. */
static size_t make_samples(uint64_t *seed, size_t depth, sample *samples) {
    static const char *const letters[] = {"0", "1", "é"};
    bool wide = depth < 4 && random_below(seed, 8) == 0; /* more than one word of bits */
    size_t count = wide ? 100 + random_below(seed, 50) : 2 + random_below(seed, 11);
    uint32_t alphabet = random_below(seed, 4) ? 2 : 3;
    uint32_t rule = random_below(seed, 4);
    for (size_t i = 0; i < count; i++) {
        size_t length = random_below(seed, wide ? 11 : depth == 5 ? 5 : 7);
        char *end = samples[i].text;
        *end = '\0';
        for (size_t j = 0; j < length; j++)
            end = stpcpy(end, letters[random_below(seed, alphabet)]);
        bool rules[] = {random_below(seed, 2), length % 2, strstr(samples[i].text, "10"),
                        length > 0 && samples[i].text[0] == end[-1]};
        samples[i].positive = i < 2 ? i : rules[rule];
    }
    return count;
}

static void shuffle(uint64_t *seed, sample *samples, size_t count) {
    for (size_t i = count; i > 1; i--) {
        size_t other = random_below(seed, (uint32_t)i);
        sample held = samples[i - 1];
        samples[i - 1] = samples[other];
        samples[other] = held;
    }
}

static ctl_data *data_of(const sample *samples, size_t count) {
    ctl_data *data = NULL;
    ASSERT_OK(ctl_data_new(&data, &test_error));
    for (size_t i = 0; i < count; i++)
        ASSERT_OK(ctl_data_add(data, samples[i].text, strlen(samples[i].text),
                               samples[i].positive ? "+" : "-", 1, &test_error));
    return data;
}

static void write_pool(buffer *out, const pool *pool, const ctl_config *config) {
    for (size_t i = 0; i < pool->paths.count; i++) {
        notation_write(out, pool->paths.at[i], &config->vocabulary);
        for (ctl_bit row = ctl_bits_of(pool_coverage(pool, i), pool->stride); ctl_bits_next(&row);)
            buffer_printf(out, " %zu", row.at);
        buffer_puts(out, "\n");
    }
}

static void assert_same_pool(const pool *a, const pool *b, const ctl_config *config) {
    buffer texts[2] = {0};
    write_pool(&texts[0], a, config);
    write_pool(&texts[1], b, config);
    assert_string_equal(buffer_text(&texts[0]), buffer_text(&texts[1]));
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
}

/* The model that the tree gives, once its pool has been found equal to the search's. */
static char *rules_by_tree(const ctl_config *config, const ctl_data *data) {
    job job;
    sides sides;
    tree tree;
    pool pools[2];
    ctl_model *model = NULL;
    uint64_t bound = 0;
    ASSERT_OK(job_init(&job, config, data, NULL, &test_error));
    ASSERT_OK(by_cover_split(&job, &sides));
    tree_init(&tree, &job.context, &config->vocabulary, config_count(config, OPTION_DEPTH, 0));
    for (size_t i = 0; i < data->examples.count; i++) {
        const example *example = &data->examples.at[i];
        ASSERT_OK(tree_add(&tree, example_word(example),
                           data->labels.words.at[example->label].text[0] == '+'));
    }
    ASSERT_OK(tree_pool(&tree, &sides, &pools[0]));
    ASSERT_OK(by_cover_search(&job, &sides, &pools[1]));
    assert_same_pool(&pools[0], &pools[1], config);
    assert_in_range(by_cover_choose(&job, config->filter, &sides, &pools[0], &model, &bound),
                    CTL_OK, CTL_UNCOVERED);
    char *rules = rules_of(model);
    ctl_model_free(model);
    pool_free(&pools[0]);
    pool_free(&pools[1]);
    tree_free(&tree);
    job_free(&job);
    return rules;
}

/* No negative is ever accepted, and the status says whether every positive is. */
static void assert_consistent(const ctl_model *model, ctl_status status, const sample *samples,
                              size_t count) {
    bool all_covered = true;
    for (size_t i = 0; i < count; i++) {
        size_t rule = 0;
        ASSERT_OK(ctl_predict(model, samples[i].text, strlen(samples[i].text), &rule, &test_error));
        bool accepted = ctl_model_label(model, ctl_model_rule_label(model, rule))[0] == '+';
        assert_true(samples[i].positive || !accepted);
        all_covered &= accepted == samples[i].positive;
    }
    assert_int_equal(status, all_covered ? CTL_OK : CTL_UNCOVERED);
}

static bool check_set(uint64_t seed, const ctl_config *config) {
    sample samples[MOST_EXAMPLES];
    size_t count = make_samples(&seed, config_count(config, OPTION_DEPTH, 0), samples);
    ctl_data *data = data_of(samples, count);
    ctl_model *model = NULL;
    ctl_status status = ctl_learn(config, data, NULL, &model, &test_error);
    assert_consistent(model, status, samples, count);
    shuffle(&seed, samples, count);
    ctl_data *shuffled = data_of(samples, count);
    char *by_search = rules_of(model);
    char *by_tree = rules_by_tree(config, shuffled);
    assert_string_equal(by_search, by_tree);
    ctl_free(by_search);
    ctl_free(by_tree);
    ctl_model_free(model);
    ctl_data_free(data);
    ctl_data_free(shuffled);
    return status == CTL_OK;
}

static void the_search_and_the_tree_give_the_same_pool_and_model(void **state) {
    (void)state;
    size_t covered = 0;
    for (size_t set = 0; set < SETS; set++) {
        char depth[32];
        const char *const *vocabulary = vocabularies[set / 4 % CTL_COUNT(vocabularies)];
        snprintf(depth, sizeof depth, "learn.depth=%zu", 2 + set % 4);
        ctl_config *config =
            open_config("paper", depth, set % 5 ? "learn.filter=greedy" : "learn.filter=rarity",
                        vocabulary[0], vocabulary[1], NULL);
        covered += check_set(set + 1, config);
        ctl_config_free(config);
    }
    assert_in_range(covered, SETS / 5, SETS * 4 / 5); /* both outcomes are well tried */
}

/* With labels "a" and "b" the rarer is the positive one, so that changes along the way. */
static void check_each_prefix(uint64_t seed, const ctl_config *config, const char *const *labels) {
    sample samples[MOST_EXAMPLES];
    size_t count = make_samples(&seed, 4, samples);
    ctl_learner *learner = NULL;
    ctl_data *data = data_of(samples, 0);
    shuffle(&seed, samples, count);
    ASSERT_OK(ctl_learner_new(config, NULL, &learner, &test_error));
    for (size_t i = 0; i < count; i++) {
        const char *text = samples[i].text;
        const char *label = labels[samples[i].positive];
        ctl_model *models[2] = {0};
        ASSERT_OK(ctl_learner_add(learner, text, strlen(text), label, 1, &test_error));
        ASSERT_OK(ctl_data_add(data, text, strlen(text), label, 1, &test_error));
        assert_int_equal(ctl_learner_model(learner, &models[0], &test_error),
                         ctl_learn(config, data, NULL, &models[1], &test_error));
        char *rules[2] = {rules_of(models[0]), rules_of(models[1])};
        assert_string_equal(rules[0], rules[1]);
        for (size_t j = 0; j < 2; j++) {
            ctl_free(rules[j]);
            ctl_model_free(models[j]);
        }
    }
    ctl_learner_free(learner);
    ctl_data_free(data);
}

static void the_incremental_answer_equals_the_batch_answer_at_every_point(void **state) {
    (void)state;
    static const char *const labels[][2] = {{"-", "+"}, {"a", "b"}};
    ctl_config *config = open_config("paper", NULL);
    for (size_t set = 0; set < 60; set++)
        check_each_prefix(set + 1, config, labels[set % 2]);
    ctl_config_free(config);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_and_the_tree_give_the_same_pool_and_model),
        cmocka_unit_test(the_incremental_answer_equals_the_batch_answer_at_every_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
