/* A pattern is missed only if it makes up less than about 1% of the mistakes, and of its label's.
 */
#include "learn/leftover.h"

#include "base/sort.h"
#include "learn/beam.h"
#include "model/decide.h"

#include <conceptree/bits.h>
#include <math.h>

enum { WRONG = 500, WRONG_A_LABEL = 20, RIGHT = 550, CANDIDATES = 3 };
#define RIGHT_WEIGHT 3.0 /* a real pattern has mostly mistakes, and they are the rarer by far */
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
    double *mended; /* by label */
} probe;

static bool draw_sample(probe *probe) {
    arena *arena = &probe->job->arena;
    size_t labels = probe->job->labels.count;
    size_t most = size_min(WRONG + RIGHT + WRONG_A_LABEL * labels, probe->all->count);
    size_t *wrong_of = ARENA_NEW(arena, size_t, labels);
    size_t taken[2] = {0, 0};
    probe->sample.at = arena_array(arena, most, sizeof(item));
    probe->weights = ARENA_NEW(arena, double, most + labels);
    probe->sides[0] = ARENA_NEW(arena, uint64_t, 2 * ctl_bits_words(most));
    if (!wrong_of || !probe->sample.at || !probe->weights || !probe->sides[0])
        return false;
    probe->mended = probe->weights + most;
    probe->sides[1] = probe->sides[0] + ctl_bits_words(most);
    for (size_t i = 0; i < probe->all->count; i++) {
        bool right = ctl_bits_has(probe->right, i);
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

/* What the rule would put right, less what it would put wrong, with its best label. It gives up
 * once it has broken more than there is to mend. */
static ctl_status gain_on_all(probe *probe, path path, double *gain) {
    const items *all = probe->all;
    double broken = 0;
    double best = 0;
    memset(probe->mended, 0, probe->job->labels.count * sizeof *probe->mended);
    for (size_t first = 0; first < all->count && broken < 2 * best + 20; first += DECIDE_BLOCK) {
        ctl_word words[DECIDE_BLOCK];
        uint32_t which[DECIDE_BLOCK];
        size_t count = size_min(all->count - first, DECIDE_BLOCK);
        for (uint32_t i = 0; i < count; i++) {
            words[which[i] = i] = all->at[first + i].word;
            __builtin_prefetch(words[i].text);
        }
        TRY(path_sift(&probe->job->context, path, words, which, &count));
        for (size_t i = 0; i < count; i++) {
            const item *item = &all->at[first + which[i]];
            if (ctl_bits_has(probe->right, first + which[i]))
                broken += item->weight;
            else
                best = fmax(best, probe->mended[item->label] += item->weight);
        }
    }
    *gain = best - broken;
    return CTL_OK;
}

static ctl_status look(probe *probe, bool *found) {
    job *job = probe->job;
    ctl_rule rules[CANDIDATES];
    size_t count = CANDIDATES;
    TRY(allocated(beam_init(&probe->beam, &probe->index, probe->weights,
                            config_count(job->config, OPTION_DEPTH, 0)),
                  job->context.error));
    ctl_request request = {.wanted = probe->sides[0],
                           .avoided = probe->sides[1],
                           .bit_price = BIT_PRICE,
                           .to_beat = -1,
                           .most_tests = CTL_MOST_TESTS,
                           .width = 3};
    TRY(beam_search(&probe->beam, &request, rules, &count));
    for (size_t i = 0; i < count && !*found; i++) {
        step steps[CTL_MOST_TESTS];
        double gain = 0;
        double bits = 0;
        TRY(gain_on_all(probe, index_path(&probe->index, &rules[i], steps), &gain));
        for (size_t j = 0; j < rules[i].count; j++)
            bits += index_bits(&probe->index, rules[i].tests[j]);
        *found = gain > BIT_PRICE * bits;
    }
    return CTL_OK;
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
