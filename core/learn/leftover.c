/* Noise is independent of the string. Any rule under which mistakes are commoner than elsewhere is
 * a sign of more to learn. A pattern is missed only if it makes up less than about 1% of the
 * mistakes, and of its label's. */
#include "learn/leftover.h"

#include "base/error_bits.h"
#include "base/sort.h"
#include "learn/beam.h"
#include "model/decide.h"

#include <conceptree/bits.h>

enum { WRONG = 500, WRONG_A_LABEL = 20, RIGHT = 550, CANDIDATES = 2, ENOUGH_EXPECTED = 40 };
#define RIGHT_WEIGHT 4.0 /* for finding a small region of nothing but mistakes */
#define SURE_BITS 10.0
#define BIT_PRICE 0.25

typedef struct probe {
    job *job;
    const items *all;
    const uint64_t *right;
    word_index index;
    beam beam;
    items sample;
    uint64_t *sides[2]; /* of the sample: wrong, right */
    double *weights;
    double total, wrong; /* counts over all the items */
} probe;

static bool draw_sample(probe *probe) {
    arena *arena = &probe->job->arena;
    size_t labels = probe->job->labels.count;
    size_t most = size_min(WRONG + RIGHT + WRONG_A_LABEL * labels, probe->all->count);
    size_t *wrong_of = ARENA_NEW(arena, size_t, labels);
    size_t taken[2] = {0, 0};
    probe->sample.at = arena_array(arena, most, sizeof(item));
    probe->weights = ARENA_NEW(arena, double, 2 * most);
    probe->sides[0] = ARENA_NEW(arena, uint64_t, 2 * ctl_bits_words(most));
    if (!wrong_of || !probe->sample.at || !probe->weights || !probe->sides[0])
        return false;
    probe->sides[1] = probe->sides[0] + ctl_bits_words(most);
    for (size_t i = 0; i < probe->all->count; i++) {
        bool right = ctl_bits_has(probe->right, i);
        probe->total += probe->all->at[i].count;
        probe->wrong += right ? 0 : probe->all->at[i].count;
        if (right ? taken[1] == RIGHT
                  : wrong_of[probe->all->at[i].label]++ >= WRONG_A_LABEL && taken[0] >= WRONG)
            continue;
        taken[right]++;
        ctl_bits_add(probe->sides[right], probe->sample.count);
        probe->weights[probe->sample.count] = right ? RIGHT_WEIGHT : 1;
        probe->sample.at[probe->sample.count] = probe->all->at[i];
        probe->sample.at[probe->sample.count].weight = probe->weights[probe->sample.count];
        probe->sample.count++;
    }
    return true;
}

/* The bits to say which are wrong, whatever their share. */
static double split_bits(double count, double wrong) {
    return error_bits(count, fmin(wrong, count - wrong), 2);
}

/* The bits that knowing the path's answers saves in telling the wrong items from the right. It
 * starts from the end, which the sample did not reach, and gives up on a path that shows no excess.
 */
static ctl_status bits_saved(probe *probe, path path, double *saved) {
    const items *all = probe->all;
    double inside = 0;
    double wrong = 0;
    *saved = 0;
    for (size_t first = all->count; first > 0;) {
        ctl_word words[DECIDE_BLOCK];
        uint32_t which[DECIDE_BLOCK];
        size_t count = size_min(first, DECIDE_BLOCK);
        double expected = inside * probe->wrong / probe->total;
        if (expected >= ENOUGH_EXPECTED && wrong <= expected)
            return CTL_OK;
        first -= count;
        for (uint32_t i = 0; i < count; i++) {
            which[i] = i;
            words[i] = all->at[first + i].word;
            __builtin_prefetch(words[i].text);
        }
        TRY(path_sift(&probe->job->context, path, words, which, &count));
        for (size_t i = 0; i < count; i++) {
            inside += all->at[first + which[i]].count;
            wrong +=
                ctl_bits_has(probe->right, first + which[i]) ? 0 : all->at[first + which[i]].count;
        }
    }
    *saved = split_bits(probe->total, probe->wrong) - split_bits(inside, wrong) -
             split_bits(probe->total - inside, probe->wrong - wrong);
    return CTL_OK;
}

static ctl_status try_best_rules(probe *probe, const double *weights, bool *found) {
    ctl_rule rules[CANDIDATES];
    size_t count = CANDIDATES;
    ctl_request request = {.wanted = probe->sides[0],
                           .avoided = probe->sides[1],
                           .weights = weights,
                           .bit_price = BIT_PRICE,
                           .most_tests = 3,
                           .width = 3};
    TRY(beam_search(&probe->beam, &request, rules, &count));
    for (size_t i = 0; i < count && !*found; i++) {
        step steps[CTL_MOST_TESTS];
        double saved = 0;
        TRY(bits_saved(probe, index_path(&probe->index, &rules[i], steps), &saved));
        for (size_t j = 0; j < rules[i].count; j++)
            saved -= index_bits(&probe->index, rules[i].tests[j]);
        *found = saved > SURE_BITS;
    }
    return CTL_OK;
}

/* Looks first for a small region of mistakes, then for a broad one where they are commoner. */
static ctl_status look(probe *probe, bool *found) {
    job *job = probe->job;
    double *even = probe->weights + probe->sample.count;
    TRY(allocated(beam_init(&probe->beam, &probe->index, probe->weights,
                            config_count(job->config, OPTION_DEPTH, 0)),
                  job->context.error));
    TRY(try_best_rules(probe, NULL, found));
    for (size_t i = 0; i < probe->sample.count; i++)
        even[i] = 1;
    return *found ? CTL_OK : try_best_rules(probe, even, found);
}

ctl_status leftover_has_pattern(job *job, const items *items, const uint64_t *right, bool *found) {
    probe probe = {job, items, right};
    *found = false;
    TRY(allocated(draw_sample(&probe), job->context.error));
    ctl_status status = index_build(&probe.index, &job->context, &job->config->vocabulary,
                                    &probe.sample, 2.5, job_threads(job));
    if (status == CTL_OK)
        status = look(&probe, found);
    index_free(&probe.index);
    return status;
}
