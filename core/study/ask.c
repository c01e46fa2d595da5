/* Chooses the strings most worth labelling. On a small clean set, the model and its rivals vote,
 * each with a weight that falls with its length, and the string that splits the vote most evenly
 * wins. Otherwise, and once no string splits the vote, the model's least certain strings come
 * first. */
#include "base/sort.h"
#include "data/reading.h"
#include "model/decide.h"
#include "study/candidates.h"
#include "study/report.h"
#include "study/rivals.h"

#include <math.h>

#define ASKING_WORK 1.5e8
#define VOTE_DECAY (1.0 / 3) /* a rival's weight halves with every three bits */
enum { MOST_VOTED = 5000 };

typedef struct voter {
    double weight;
    uint64_t answers; /* a hash of its answers to the questions chosen so far */
    uint32_t *labels; /* by candidate */
} voter;

typedef struct doubt {
    size_t candidate, rule;
    double rank; /* lower is asked sooner */
} doubt;

typedef struct asking {
    rivals rivals;
    string_set candidates;
    size_t voted; /* the first candidates */
    VEC(voter) voters;
    doubt *doubts; /* by candidate, until they are sorted */
    json_t *questions;
} asking;

/* Models that label every candidate alike are one voter, with the weight of the shortest. */
static ctl_status add_voter(asking *asking, const ctl_model *model, double extra_bits) {
    job *job = &asking->rivals.job;
    voter fresh = {exp2(-VOTE_DECAY * extra_bits), 0,
                   ARENA_NEW(&job->arena, uint32_t, asking->voted)};
    TRY(allocated(fresh.labels, job->context.error));
    for (size_t i = 0, rule = 0; i < asking->voted; i++) {
        TRY(model_decide(&job->context, model, asking->candidates.words.at[i], &rule));
        fresh.labels[i] = (uint32_t)ctl_model_rule_label(model, rule);
    }
    for (size_t i = 0; i < asking->voters.count; i++) {
        voter *other = &asking->voters.at[i];
        if (memcmp(other->labels, fresh.labels, asking->voted * sizeof *fresh.labels) == 0) {
            other->weight = fmax(other->weight, fresh.weight);
            return CTL_OK;
        }
    }
    return allocated(VEC_PUSH(asking->voters, fresh), job->context.error);
}

/* The weight of the pairs of voters that this candidate is the first to tell apart. */
static double separation(const asking *asking, size_t candidate) {
    const voter *voters = asking->voters.at;
    double sum = 0;
    for (size_t i = 0; i < asking->voters.count; i++)
        for (size_t j = 0; j < i; j++)
            if (voters[i].answers == voters[j].answers &&
                voters[i].labels[candidate] != voters[j].labels[candidate])
                sum += voters[i].weight * voters[j].weight;
    return sum;
}

static void add_question(asking *asking, doubt *doubt, const char *reason) {
    const ctl_model *model = asking->rivals.model;
    const char *guess = ctl_model_label(model, ctl_model_rule_label(model, doubt->rule));
    asking->questions = json_with_item(asking->questions,
                                       json_pack("{ss ss ss}", "text",
                                                 asking->candidates.words.at[doubt->candidate].text,
                                                 "predicted", guess, "reason", reason));
    doubt->rank = INFINITY;
}

static ctl_status ask_by_vote(asking *asking, size_t count) {
    rivals *rivals = &asking->rivals;
    asking->voted = size_min(asking->candidates.words.count, MOST_VOTED);
    TRY(rivals_find(rivals, &asking->candidates, ASKING_WORK, false));
    TRY(add_voter(asking, rivals->model, 0));
    for (size_t i = 0; i < rivals->found.count; i++)
        TRY(add_voter(asking, rivals->found.at[i].model, rivals->found.at[i].extra_bits));
    for (size_t asked = 0; asked < count; asked++) {
        size_t best = 0;
        double widest = 0;
        for (size_t i = 0; i < asking->voted; i++) {
            double split = separation(asking, i);
            best = split > widest * (1 + 1e-9) ? i : best;
            widest = best == i ? split : widest;
        }
        if (widest == 0)
            break;
        add_question(asking, &asking->doubts[best], "rival models disagree");
        for (size_t i = 0; i < asking->voters.count; i++)
            asking->voters.at[i].answers =
                hash_mix(asking->voters.at[i].answers + 1, asking->voters.at[i].labels[best]);
    }
    return CTL_OK;
}

/* A string ranks by its rule's confidence. Each further string of one rule ranks a little lower, so
 * that the questions spread over the doubtful rules. */
static ctl_status rank_by_confidence(asking *asking) {
    job *job = &asking->rivals.job;
    const ctl_model *model = asking->rivals.model;
    size_t *seen = ARENA_NEW(&job->arena, size_t, model->rules.count);
    asking->doubts = ARENA_NEW(&job->arena, doubt, asking->candidates.words.count);
    TRY(allocated(seen && asking->doubts, job->context.error));
    for (size_t i = 0, rule = 0; i < asking->candidates.words.count; i++) {
        TRY(model_decide(&job->context, model, asking->candidates.words.at[i], &rule));
        double confidence = ctl_model_probability(model, rule, ctl_model_rule_label(model, rule));
        double crowding = (double)seen[rule]++ / (double)(model->rules.at[rule].covered + 2);
        asking->doubts[i] =
            (doubt){i, rule, confidence + (1 - confidence) * crowding / (1 + crowding)};
    }
    return CTL_OK;
}

static int by_rank(const void *left, const void *right) {
    const doubt *a = left;
    const doubt *b = right;
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(a->candidate, b->candidate);
}

static ctl_status ask(asking *asking, const char *pool_path, const char *const *options,
                      size_t count) {
    job *job = &asking->rivals.job;
    ctl_error *error = job->context.error;
    reading reading;
    TRY(reading_parse(options, &reading, error));
    TRY(pool_path ? candidates_read(job->labels.data, pool_path, reading.encoding,
                                    &asking->candidates, error)
                  : candidates_make(job->labels.data, &asking->candidates, error));
    count = size_min(count, asking->candidates.words.count);
    TRY(rank_by_confidence(asking));
    if (rivals_are_sought(asking->rivals.model))
        TRY(ask_by_vote(asking, count));
    sort(asking->doubts, asking->candidates.words.count, sizeof(doubt), by_rank);
    for (size_t i = 0; asking->questions && json_array_size(asking->questions) < count; i++)
        add_question(asking, &asking->doubts[i], "least certain");
    return CTL_OK;
}

ctl_status ctl_ask(const ctl_config *config, const ctl_data *data, const ctl_model *model,
                   const char *pool_path, const char *const *options, size_t count,
                   const ctl_monitor *monitor, ctl_report **report, ctl_error *error) {
    asking asking = {.questions = json_array()};
    ctl_status status = rivals_init(&asking.rivals, config, data, model, monitor, error);
    if (status == CTL_OK)
        status = ask(&asking, pool_path, options, count);
    free(asking.voters.at);
    string_set_free(&asking.candidates);
    rivals_free(&asking.rivals);
    ctl_report result = {REPORT_QUESTIONS,
                         json_with_key(json_object(), "questions", asking.questions)};
    return report_hand_over(status, result, report, error);
}
