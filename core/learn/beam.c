/* One level costs a pass over the words that each kept rule covers, and one over the tests. */
#include "learn/beam.h"

#include "base/sort.h"
#include "learn/hunt.h"

#include <conceptree/bits.h>
#include <math.h>

size_t rule_depth(const ctl_rule *rule) {
    bool negates = false;
    for (size_t i = 0; i < rule->count; i++)
        negates |= rule->tests[i] % 2;
    return rule->count + 1 + 2 * (size_t)negates;
}

bool beam_init(beam *beam, word_index *index, const double *weights, size_t depth) {
    *beam = (struct beam){.depth = depth,
                          .has_not = index->survey.vocabulary->roles[CTL_ROLE_NOT],
                          .own_weights = weights};
    beam->everything = ARENA_NEW(&index->arena, uint64_t, index->stride);
    beam->coverages = arena_array(&index->arena, 2 * WIDEST_BEAM, index->stride * sizeof(uint64_t));
    if (!beam->everything || !beam->coverages || !tallies_init(&beam->tallies, index))
        return false;
    ctl_bits_fill(beam->everything, index->words);
    tallies_weigh(&beam->tallies, weights);
    return true;
}

static bool intersect(word_index *index, const uint64_t *set, uint32_t literal, uint64_t *result) {
    const uint64_t *accepted = index_coverage(index, literal);
    for (size_t i = 0; accepted && i < index->stride; i++)
        result[i] = set[i] & accepted[i];
    return accepted;
}

static bool start_hunt(hunt *hunt, partial *start) {
    beam *beam = hunt->beam;
    tallies *tallies = &beam->tallies;
    *start = (partial){.rule = hunt->request->start, .coverage = beam->everything};
    for (size_t i = 0; i < start->rule.count; i++) {
        if (!intersect(tallies->index, start->coverage, start->rule.tests[i], beam->coverages))
            return false;
        start->coverage = beam->coverages;
        start->price +=
            hunt->test_price + hunt->bit_price * index_bits(tallies->index, start->rule.tests[i]);
    }
    start->tests = tallies_of(tallies, start->coverage);
    if (!start->tests)
        return false;
    start->total = start->tests[tallies->index->count];
    double positive = mass_positive(start->total);
    hunt->share = positive / (positive + mass_negative(start->total) + 1);
    return true;
}

/* Takes the distinct promising rules as the next level, and empties the podiums. */
static size_t next_level(hunt *hunt, partial *level) {
    size_t width = size_min(size_max(hunt->request->width, 1), WIDEST_BEAM);
    size_t count = 0;
    for (size_t i = 0; i < MERITS; i++) {
        podium *podium = &hunt->promising[i];
        for (size_t j = 0; j < podium->count; j++) {
            size_t same = 0;
            while (same < count && level[same].total != podium->at[j].total)
                same++;
            if (same == count)
                level[count++] = podium->at[j];
        }
        podium->count = 0;
        podium->room = (width + MERITS - 1 - i) / MERITS;
        podium->floor = podium->room ? -INFINITY : INFINITY;
    }
    return count;
}

static bool expand(hunt *hunt, partial *rule, uint64_t *room) {
    tallies *tallies = &hunt->beam->tallies;
    if (mass_positive(rule->total) - rule->price - hunt->step_price <= best_score(hunt))
        return true;
    if (!intersect(tallies->index, rule->coverage, rule->rule.tests[rule->rule.count - 1], room))
        return false;
    rule->coverage = room;
    rule->tests = tallies_of(tallies, room);
    if (rule->tests)
        try_tests(hunt, rule);
    return rule->tests;
}

static bool run_hunt(hunt *hunt) {
    partial level[WIDEST_BEAM];
    next_level(hunt, level);
    if (hunt->request->start.count >= size_min(hunt->request->most_tests, CTL_MOST_TESTS) ||
        rule_depth(&hunt->request->start) >= hunt->beam->depth)
        return true;
    if (!start_hunt(hunt, level))
        return false;
    if (level->rule.count > 0 && mass_negative(level->total) == 0)
        return true; /* no further test can pay */
    try_tests(hunt, level);
    for (size_t turn = 1, count = next_level(hunt, level); count > 0;
         turn++, count = next_level(hunt, level))
        for (size_t i = 0; i < count; i++)
            if (!expand(hunt, &level[i],
                        hunt->beam->coverages +
                            (2 * i + turn % 2) * hunt->beam->tallies.index->stride))
                return false;
    return true;
}

ctl_status beam_search(beam *beam, const ctl_request *request, ctl_rule *found, size_t *count) {
    word_index *index = beam->tallies.index;
    if (request->weights || beam->reweighed)
        tallies_weigh(&beam->tallies, request->weights ? request->weights : beam->own_weights);
    beam->reweighed = request->weights;
    beam->tallies.wanted = request->wanted;
    beam->tallies.avoided = request->avoided;
    double unit = beam->tallies.unit;
    hunt hunt;
    hunt.beam = beam;
    hunt.request = request;
    hunt.bit_price = request->bit_price * unit;
    hunt.test_price = request->test_price * unit;
    hunt.step_price = hunt.test_price + CHEAPEST_BITS * hunt.bit_price;
    hunt.needed = request->to_beat * unit;
    hunt.finished.count = hunt.promising[0].count = hunt.promising[1].count =
        hunt.promising[2].count = 0;
    hunt.finished.room = size_min(*count, CTL_COUNT(hunt.finished.at));
    hunt.finished.floor = *count ? -INFINITY : INFINITY;
    bool fine = run_hunt(&hunt);
    *count = hunt.finished.count;
    for (size_t i = 0; i < *count; i++) {
        found[i] = hunt.finished.at[i].rule;
        for (size_t j = 0; j < found[i].count; j++)
            fine = fine && index_coverage(index, found[i].tests[j]);
    }
    return allocated(fine, index->context->error);
}
