/* Noise is independent of the string. So among the items that get one answer, any rule under which
 * mistakes are commoner than elsewhere is a sign of more to learn. A pattern that makes up only a
 * few percent of the mistakes may be missed. */
#include "learn/leftover.h"

#include "base/error_bits.h"
#include "base/sort.h"
#include "learn/beam.h"
#include "model/decide.h"

#include <conceptree/bits.h>

enum { WRONG = 700, RIGHT = 700, WRONG_A_LABEL = 20, RIGHT_A_LABEL = 40 };
enum { CANDIDATES = 3, ENOUGH_EXPECTED = 40 };
#define RIGHT_WEIGHT 4.0 /* for finding a small region of nothing but mistakes */
#define SURE_BITS 10.0
#define BIT_PRICE 0.45

/* The items that get one answer. */
typedef struct group {
    double total, wrong; /* counts over all the items */
    uint64_t *sides[2];  /* of the sample: wrong, right */
} group;

typedef struct probe {
    job *job;
    const items *all;
    uint32_t *answers; /* by item */
    group *groups;     /* by answer */
    word_index index;
    beam beam;
    items sample;
    double *weights;
} probe;

static bool find_answers(probe *probe, const ctl_model *model) {
    job *job = probe->job;
    const items *all = probe->all;
    uint32_t *wrongly = ARENA_NEW(&job->arena, uint32_t, job->labels.data->examples.count);
    probe->answers = arena_array(&job->arena, all->count, sizeof *probe->answers);
    if (!wrongly || !probe->answers)
        return false;
    for (const mistake *at = job->mistakes.at; at < job->mistakes.at + job->mistakes.count; at++)
        wrongly[at->example] = (uint32_t)model->rules.at[at->rule].label + 1;
    for (size_t i = 0; i < all->count; i++) {
        uint32_t given = wrongly[all->at[i].example];
        probe->answers[i] = given ? given - 1 : all->at[i].label;
    }
    return true;
}

/* The first items on each side, and beyond those a few of each label. */
static bool draw_sample(probe *probe) {
    static const size_t wanted[2] = {WRONG, RIGHT};
    static const size_t a_label[2] = {WRONG_A_LABEL, RIGHT_A_LABEL};
    arena *arena = &probe->job->arena;
    size_t labels = probe->job->labels.count;
    size_t most =
        size_min(WRONG + RIGHT + (WRONG_A_LABEL + RIGHT_A_LABEL) * labels, probe->all->count);
    size_t *seen = ARENA_NEW(arena, size_t, 2 * labels);
    size_t taken[2] = {0, 0};
    probe->sample.at = arena_array(arena, most, sizeof(item));
    probe->weights = ARENA_NEW(arena, double, 2 * most);
    probe->groups = ARENA_NEW(arena, group, labels);
    if (!seen || !probe->sample.at || !probe->weights || !probe->groups)
        return false;
    for (size_t i = 0; i < probe->all->count; i++) {
        item item = probe->all->at[i];
        group *group = &probe->groups[probe->answers[i]];
        bool right = probe->answers[i] == item.label;
        group->total += item.count;
        group->wrong += right ? 0 : item.count;
        if (seen[2 * item.label + right]++ >= a_label[right] && taken[right] >= wanted[right])
            continue;
        for (size_t side = 0; side < 2 && !group->sides[side]; side++)
            if (!(group->sides[side] = ARENA_NEW(arena, uint64_t, ctl_bits_words(most))))
                return false;
        taken[right]++;
        ctl_bits_add(group->sides[right], probe->sample.count);
        item.weight = probe->weights[probe->sample.count] = right ? RIGHT_WEIGHT : 1;
        probe->sample.at[probe->sample.count++] = item;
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
static ctl_status bits_saved(probe *probe, uint32_t answer, path path, double *saved) {
    const items *all = probe->all;
    const group *group = &probe->groups[answer];
    double inside = 0;
    double wrong = 0;
    *saved = 0;
    for (size_t first = all->count; first > 0;) {
        ctl_word words[DECIDE_BLOCK];
        uint32_t which[DECIDE_BLOCK];
        size_t size = size_min(first, DECIDE_BLOCK);
        size_t count = 0;
        double expected = inside * group->wrong / group->total;
        if (expected >= ENOUGH_EXPECTED && wrong <= expected)
            return CTL_OK;
        first -= size;
        for (uint32_t i = 0; i < size; i++) {
            which[count] = i;
            count += probe->answers[first + i] == answer;
        }
        for (size_t i = 0; i < count; i++) {
            words[which[i]] = all->at[first + which[i]].word;
            __builtin_prefetch(words[which[i]].text);
        }
        TRY(path_sift(&probe->job->context, path, words, which, &count));
        for (size_t i = 0; i < count; i++) {
            const item *item = &all->at[first + which[i]];
            inside += item->count;
            wrong += item->label == answer ? 0 : item->count;
        }
    }
    *saved = split_bits(group->total, group->wrong) - split_bits(inside, wrong) -
             split_bits(group->total - inside, group->wrong - wrong);
    return CTL_OK;
}

static ctl_status try_best_rules(probe *probe, uint32_t answer, const double *weights,
                                 bool *found) {
    ctl_rule rules[CANDIDATES];
    size_t count = CANDIDATES;
    ctl_request request = {.wanted = probe->groups[answer].sides[0],
                           .avoided = probe->groups[answer].sides[1],
                           .weights = weights,
                           .bit_price = BIT_PRICE,
                           .most_tests = 3,
                           .width = 3};
    TRY(beam_search(&probe->beam, &request, rules, &count));
    for (size_t i = 0; i < count && !*found; i++) {
        step steps[CTL_MOST_TESTS];
        double saved = 0;
        TRY(bits_saved(probe, answer, index_path(&probe->index, &rules[i], steps), &saved));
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
    for (size_t i = 0; i < probe->sample.count; i++)
        even[i] = 1;
    for (int broad = 0; broad < 2; broad++)
        for (uint32_t answer = 0; answer < job->labels.count && !*found; answer++)
            if (probe->groups[answer].sides[0])
                TRY(try_best_rules(probe, answer, broad ? even : NULL, found));
    return CTL_OK;
}

ctl_status leftover_has_pattern(job *job, const ctl_model *model, bool *found) {
    probe probe = {job, &job->drawn.items};
    *found = false;
    TRY(job_draw_all(job));
    TRY(allocated(find_answers(&probe, model) && draw_sample(&probe), job->context.error));
    ctl_status status = index_build(&probe.index, &job->context, &job->config->vocabulary,
                                    &probe.sample, 2.5, job_threads(job));
    if (status == CTL_OK)
        status = look(&probe, found);
    index_free(&probe.index);
    return status;
}
