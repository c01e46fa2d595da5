/* Extends one rule by each indexed test, passing over all that cannot reach a podium. */
#include "learn/hunt.h"

#include "base/sort.h"

#include <math.h>

/* Of rules with the same mass, and so the same words, only the cheapest is kept. */
static void podium_offer(podium *podium, const partial *parent, uint32_t literal, mass total,
                         double price, double merit) {
    size_t at = 0;
    while (at < podium->count && podium->at[at].total != total)
        at++;
    if (at < podium->count && podium->at[at].merit >= merit)
        return;
    if (at == podium->count)
        at = podium->count < podium->room ? podium->count++ : podium->count - 1;
    for (; at > 0 && podium->at[at - 1].merit < merit; at--)
        podium->at[at] = podium->at[at - 1];
    partial *place = &podium->at[at];
    *place = (partial){parent->rule, total, price, merit, parent->coverage, parent->tests};
    place->rule.tests[place->rule.count++] = literal;
    if (podium->count == podium->room)
        podium->floor = podium->at[podium->count - 1].merit;
}

/* What a step of one rule must do to be of any use. */
typedef struct bar {
    uint32_t keep; /* of the positives: more than this, to reach the score needed */
    uint32_t shed; /* of the negatives, to pay for itself */
    /* The same to get on some podium, for a plain test and for a negated one. */
    uint32_t plain_keep, negated_shed;
    bool may_grow[2], may_negate;
} bar;

static void consider(hunt *hunt, const partial *parent, uint32_t literal, mass total,
                     const bar *bar) {
    const word_index *index = hunt->beam->tallies.index;
    if (hunt->request->plain) {
        const ctl_node_type *def = &index->tests[literal / 2].type->def;
        if (def->at_least || def->extra_bits > 0)
            return;
    }
    double price = parent->price + hunt->test_price + hunt->bit_price * index_bits(index, literal);
    double positive = mass_positive(total) - price;
    double negative = mass_negative(total);
    double score = positive - negative;
    if (score > hunt->needed && score > hunt->finished.floor &&
        !(hunt->request->pure && negative > 0)) {
        podium_offer(&hunt->finished, parent, literal, total, price, score);
        if (score > 0 && hunt->needed < RUNNER_UP * score)
            hunt->needed = RUNNER_UP * score;
    }
    if (!bar->may_grow[literal % 2] || positive - hunt->step_price <= best_score(hunt) ||
        negative <= (hunt->request->pure ? 0 : hunt->step_price))
        return;
    double excess = positive - hunt->share * (positive + negative);
    double merits[MERITS] = {excess * fabs(excess) / (fabs(positive) + negative), score, excess};
    for (size_t i = 0; i < MERITS; i++)
        if (merits[i] > hunt->promising[i].floor)
            podium_offer(&hunt->promising[i], parent, literal, total, price, merits[i]);
}

static uint32_t whole_mass(double amount) {
    return amount <= 0 ? 0 : amount >= INT32_MAX ? INT32_MAX : (uint32_t)amount;
}

/* The negative mass s whose loss brings a rule to this significance: the root of
 * (excess + share * s)^2 = significance * (total - s). */
static double shed_for(double significance, double excess, double share, double total) {
    if (significance <= 0 || total <= 0)
        return 0;
    double half_b = excess * share + significance / 2;
    double c = excess * excess - significance * total;
    return (sqrt(fmax(half_b * half_b - share * share * c, 0)) - half_b) / (share * share);
}

/* At best a plain test keeps no negative, and a negated one sheds no positive. */
static void raise_bar(const hunt *hunt, const partial *parent, bar *bar) {
    double price = parent->price + hunt->step_price;
    double positive = mass_positive(parent->total) - price;
    double negative = mass_negative(parent->total);
    double finish = fmax(hunt->needed, hunt->finished.floor);
    double keep = finish;
    double shed = finish - (positive - negative);
    if (bar->may_grow[0] && positive - hunt->step_price > best_score(hunt)) {
        double rest = 1 - hunt->share;
        double significance = hunt->promising[BY_SIGNIFICANCE].floor;
        double score = hunt->promising[BY_SCORE].floor;
        double breadth = hunt->promising[BY_BREADTH].floor;
        keep = fmin(keep, fmax(fmin(fmin(significance / (rest * rest), score), breadth / rest),
                               best_score(hunt) + hunt->step_price));
        double excess = positive - hunt->share * (positive + negative);
        shed = fmin(fmin(shed, score - (positive - negative)),
                    fmin((breadth - excess) / hunt->share,
                         shed_for(significance, excess, hunt->share, positive + negative)));
    }
    bar->keep = whole_mass(hunt->needed + price);
    bar->plain_keep = whole_mass(fmax(keep, hunt->needed) + price);
    bar->negated_shed = bar->may_negate ? whole_mass(fmax(shed, bar->shed)) : INT32_MAX;
}

/* Of a test and its negation, only the one that raises the share of positives is tried. */
static inline void try_test(hunt *hunt, const partial *parent, size_t test, mass inside,
                            const bar *bar) {
    mass outside = parent->total - inside;
    uint64_t for_plain = (uint64_t)mass_positive(inside) * mass_negative(outside);
    uint64_t for_negated = (uint64_t)mass_positive(outside) * mass_negative(inside);
    bool nothing_to_shed = mass_negative(parent->total) == 0;
    if (mass_positive(inside) > bar->plain_keep && for_plain >= for_negated &&
        (mass_negative(outside) > bar->shed || nothing_to_shed))
        consider(hunt, parent, 2 * (uint32_t)test, inside, bar);
    if ((mass_negative(inside) > bar->negated_shed || (nothing_to_shed && bar->may_negate)) &&
        for_negated >= for_plain && mass_positive(outside) > bar->keep)
        consider(hunt, parent, 2 * (uint32_t)test + 1, outside, bar);
}

/* Most tests accept too little of a rule to clear the bar, so they are looked at eight at a time.
 */
static void try_block(hunt *hunt, const partial *parent, size_t first, size_t end, const bar *bar) {
    typedef int32_t halves __attribute__((vector_size(16), aligned(8), may_alias));
    typedef mass pair __attribute__((vector_size(16)));
    mass least = (mass)bar->plain_keep << 32 | bar->negated_shed;
    halves limit = (halves)(pair){least, least};
    for (size_t group = first; group < end; group += 8) {
        const halves *masses = (const halves *)(parent->tests + group);
        if (group + 8 <= end && mass_negative(parent->total)) {
            pair over = (pair)((masses[0] > limit) | (masses[1] > limit) | (masses[2] > limit) |
                               (masses[3] > limit));
            if (!(over[0] | over[1]))
                continue;
        }
        for (size_t i = group; i < size_min(group + 8, end); i++)
            try_test(hunt, parent, i, parent->tests[i], bar);
    }
}

/* Tries each test, plain and negated. The tests come commonest first, so the bar rises early, and
 * soon those that remain are too rare to clear it. */
void try_tests(hunt *hunt, const partial *parent) {
    enum { BLOCK = 256 };
    const beam *beam = hunt->beam;
    const word_index *index = beam->tallies.index;
    size_t length = parent->rule.count + 1;
    bool room = length < size_min(hunt->request->most_tests, CTL_MOST_TESTS);
    bar bar = {.shed =
                   hunt->request->pure || !parent->rule.count ? 0 : whole_mass(hunt->step_price),
               .may_grow = {room && rule_depth(&parent->rule) + 1 < beam->depth,
                            room && length + 3 < beam->depth},
               .may_negate = beam->has_not && !hunt->request->plain && length + 3 <= beam->depth};
    for (size_t first = index->thresholds; first < index->count; first += BLOCK) {
        raise_bar(hunt, parent, &bar);
        if (!beam->reweighed &&
            index->heaviest[first] * beam->tallies.unit < fmin(bar.plain_keep, bar.negated_shed))
            break;
        try_block(hunt, parent, first, size_min(first + BLOCK, index->count), &bar);
    }
    raise_bar(hunt, parent, &bar);
    mass running = 0;
    for (size_t i = index->thresholds; i-- > 0;) {
        running = parent->tests[i] + (index->tests[i].end > i + 1 ? running : 0);
        try_test(hunt, parent, i, running, &bar);
    }
}
