/* Extends one rule by each indexed test, passing over all that cannot reach a podium. */
#include "learn/hunt.h"

#include "base/sort.h"
#include "learn/sieve.h"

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
    *place = (partial){parent->rule, total, price, merit, parent->coverage};
    place->rule.tests[place->rule.count++] = literal;
    if (podium->count == podium->room)
        podium->floor = podium->at[podium->count - 1].merit;
}

/* What a step of one rule must do to be of any use. */
typedef struct bar {
    uint32_t keep; /* of the positives: more than this, to reach the score needed */
    uint32_t shed; /* of the negatives, to pay for itself */
    bool may_grow[2], may_negate;
} bar;

static void consider(hunt *hunt, const partial *parent, uint32_t literal, mass total,
                     const bar *bar) {
    const word_index *index = hunt->beam->tallies.index;
    if (hunt->request->plain) {
        const ctl_node_type *def = &index->tests[literal / 2].posting->feature.type->def;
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

/* Of a test and its negation, only the one that raises the share of positives is tried. */
static inline void try_test(hunt *hunt, const partial *parent, size_t test, mass inside,
                            const bar *bar) {
    mass outside = parent->total - inside;
    uint64_t for_plain = (uint64_t)mass_positive(inside) * mass_negative(outside);
    uint64_t for_negated = (uint64_t)mass_positive(outside) * mass_negative(inside);
    bool nothing_to_shed = mass_negative(parent->total) == 0;
    if (mass_positive(inside) > bar->keep && for_plain >= for_negated &&
        (mass_negative(outside) > bar->shed || nothing_to_shed))
        consider(hunt, parent, 2 * (uint32_t)test, inside, bar);
    if (bar->may_negate && (mass_negative(inside) > bar->shed || nothing_to_shed) &&
        for_negated >= for_plain && mass_positive(outside) > bar->keep)
        consider(hunt, parent, 2 * (uint32_t)test + 1, outside, bar);
}

/* Tests are sieved a block at a time against the podiums as they stand, and few get through. */
static void try_block(hunt *hunt, const partial *parent, size_t first, const mass *masses,
                      size_t count, bar *bar) {
    double price = parent->price + hunt->test_price;
    bool may_grow = bar->may_grow[0];
    bar->keep = whole_mass(hunt->needed + parent->price + hunt->step_price);
    sieve sieve = {.positive = (int32_t)mass_positive(parent->total),
                   .negative = (int32_t)mass_negative(parent->total),
                   .shed = (int32_t)bar->shed,
                   .price = (float)price,
                   .bit_price = (float)hunt->bit_price,
                   .share = (float)hunt->share,
                   .to_finish = (float)fmax(hunt->needed, hunt->finished.floor),
                   .to_grow = may_grow ? (float)(best_score(hunt) + hunt->step_price) : INFINITY,
                   .significance = (float)hunt->promising[BY_SIGNIFICANCE].floor,
                   .score = (float)hunt->promising[BY_SCORE].floor,
                   .breadth = (float)hunt->promising[BY_BREADTH].floor};
    uint8_t passed[SIEVE_BLOCK];
    if (sieve.negative == 0)
        memset(passed, 1, count);
    else if (!sieve_tests(&sieve, masses, hunt->beam->tallies.index->bits + first, count, passed))
        return;
    for (const uint8_t *at = passed; (at = memchr(at, 1, count - (size_t)(at - passed))); at++)
        try_test(hunt, parent, first + (size_t)(at - passed), masses[at - passed], bar);
}

/* Tries each test, plain and negated. The tests come commonest first, so the podiums fill early. */
void try_tests(hunt *hunt, const partial *parent) {
    enum { FIRST_BLOCK = 64 };
    const beam *beam = hunt->beam;
    const word_index *index = beam->tallies.index;
    size_t length = parent->rule.count + 1;
    bool room = length < size_min(hunt->request->most_tests, CTL_MOST_TESTS);
    bar bar = {.shed =
                   hunt->request->pure || !parent->rule.count ? 0 : whole_mass(hunt->step_price),
               .may_grow = {room && rule_depth(&parent->rule) + 1 < beam->depth,
                            room && length + 3 < beam->depth},
               .may_negate = beam->has_not && !hunt->request->plain && length + 3 <= beam->depth};
    for (size_t first = index->thresholds, size = 0; first < index->count; first += size) {
        size = size_min(size_max(first - index->thresholds, FIRST_BLOCK), SIEVE_BLOCK);
        try_block(hunt, parent, first, parent->tests + first, size_min(index->count - first, size),
                  &bar);
    }
    mass running = 0;
    for (size_t end = index->thresholds; end > 0;) {
        mass sums[SIEVE_BLOCK];
        size_t first = end - size_min(end, SIEVE_BLOCK);
        for (size_t i = end; i-- > first;)
            sums[i - first] = running =
                parent->tests[i] + (index->tests[i].end > i + 1 ? running : 0);
        try_block(hunt, parent, first, sums, end - first, &bar);
        end = first;
    }
}
