/* The exact filter against brute force and CBC, on seeded random problems. */
#include "support.h"

#include "host/context.h"
#include "host/plugin.h"

#include <conceptree/bits.h>
#include <stdlib.h>

enum { PROBLEMS = 1200, MOST_COLUMNS = 60 };

typedef struct sample {
    ctl_cover_problem posed;
    uint64_t coverage[MOST_COLUMNS], ties[MOST_COLUMNS];
    uint32_t costs[MOST_COLUMNS];
    double weights[64];
} sample;

typedef struct result {
    uint64_t columns, cost, tie, covered, bound;
    bool optimal;
} result;

/* The number's low bits choose mixed costs, tie costs, and tie costs of two magnitudes. */
static void make_sample(uint64_t number, uint32_t rows, uint32_t columns, sample *s) {
    uint64_t seed = number;
    *s = (sample){{rows, columns, 1, s->coverage, s->weights, s->costs, number & 2 ? s->ties : NULL,
                   .budget = 2000000000}};
    uint32_t degree = 2 + random_below(&seed, 1 + columns / 4);
    for (size_t row = 0; row < rows; row++) {
        s->weights[row] = 1 + random_below(&seed, 3);
        for (uint32_t i = 0; i < degree; i++)
            ctl_bits_add(&s->coverage[random_below(&seed, columns)], row);
    }
    for (size_t i = 0; i < columns; i++) {
        s->costs[i] = number & 1 ? 1 + random_below(&seed, 4) : 1;
        s->ties[i] = random_below(&seed, 2);
        s->ties[i] += number & 4 ? 1000 * random_below(&seed, 3) : 0;
    }
}

static result score(const ctl_cover_problem *problem, uint64_t columns) {
    result r = {columns};
    for (ctl_bit c = ctl_bits_of(&columns, 1); ctl_bits_next(&c);) {
        r.covered |= problem->coverage[c.at];
        r.cost += problem->costs[c.at];
        r.tie += problem->tie_costs ? problem->tie_costs[c.at] : 0;
    }
    return r;
}

static result brute_force(const ctl_cover_problem *problem) {
    result all = score(problem, (UINT64_C(1) << problem->columns) - 1);
    result best = all;
    for (uint64_t columns = 1; columns < all.columns; columns++) {
        result r = score(problem, columns);
        uint64_t differ = columns ^ best.columns;
        bool earlier = differ & -differ & columns;
        if (r.covered == all.covered && (r.cost != best.cost ? r.cost < best.cost
                                         : r.tie != best.tie ? r.tie < best.tie
                                                             : earlier))
            best = r;
    }
    return best;
}

static void call(const plugin *plugin, const ctl_cover_problem *problem, ctl_cover_answer *answer) {
    context context;
    context_init(&context, &test_error);
    assert_int_equal(plugin->filters[0].cover(&context.host, problem, answer), 0);
    context_free(&context);
}

static result run(const plugin *plugin, const ctl_cover_problem *problem) {
    uint32_t columns[MOST_COLUMNS];
    ctl_cover_answer answer = {columns};
    call(plugin, problem, &answer);
    uint64_t chosen = 0;
    for (size_t i = 0; i < answer.count; i++)
        ctl_bits_add(&chosen, columns[i]);
    result r = score(problem, chosen);
    assert_int_equal(ctl_bits_count(&r.covered, 1), problem->rows);
    r.bound = answer.bound;
    r.optimal = answer.optimal;
    return r;
}

static void exact_equals_brute_force(void **exact) {
    for (uint32_t i = 0; i < 3 * PROBLEMS; i++) {
        sample s;
        make_sample(i, 1 + i % 61, 1 + i % 13, &s);
        result ours = run(*exact, &s.posed);
        result best = brute_force(&s.posed);
        assert_true(ours.optimal);
        assert_int_equal(ours.cost, best.cost);
        assert_int_equal(ours.bound, best.cost);
        if (s.posed.tie_costs)
            assert_int_equal(ours.columns, best.columns);
    }
}

static void exact_equals_cbc(void **exact) {
    plugin *mip = NULL;
    if (!MIP_BUILT) {
        print_message("the mip filter was not built, so there is no CBC to compare with\n");
        skip();
    }
    ASSERT_OK(plugin_open_bundled("mip", &mip, &test_error));
    for (uint32_t i = 0; i < PROBLEMS; i++) {
        sample s;
        make_sample(i, 1 + i % 31, 1 + i % (i % 7 ? 13 : 59), &s);
        s.posed.budget *= 100; /* CBC goes by the clock */
        result ours = run(*exact, &s.posed);
        result peer = run(mip, &s.posed);
        assert_int_equal(ours.cost, peer.cost);
        assert_int_equal(ours.tie, peer.tie);
        assert_int_equal(peer.bound, peer.cost);
        assert_int_equal(peer.optimal, !s.posed.tie_costs);
    }
    plugin_release(mip);
}

static void a_cut_budget_gives_a_cover_and_a_bound(void **exact) {
    size_t cut = 0;
    for (uint32_t i = 0; i < 40; i++) {
        sample s;
        make_sample(i, 64, 40, &s);
        result best = run(*exact, &s.posed);
        for (s.posed.budget = 1; s.posed.budget < 10000000; s.posed.budget *= 3) {
            result r = run(*exact, &s.posed);
            assert_in_range(r.bound, 1, best.cost);
            assert_true(!r.optimal || r.cost == best.cost);
            assert_true(!r.optimal || !s.posed.tie_costs || r.columns == best.columns);
            cut += !r.optimal;
        }
    }
    assert_true(cut > 200);
}

static void the_heaviest_column_prints_first(void **exact) {
    uint32_t columns[3];
    ctl_cover_answer answer = {columns};
    ctl_cover_problem problem = {
        4, 3, 1, (uint64_t[]){3, 4, 8}, (double[]){1, 1, 2, 5}, (uint32_t[]){1, 1, 9}};
    call(*exact, &problem, &answer);
    assert_memory_equal(columns, ((uint32_t[]){2, 0, 1}), sizeof columns);
}

/* Column c covers the rows equal to c or c + 1 modulo an odd number: a ring, with no reduction but
 * that of repeated rows. */
static void a_ring_of_many_repeated_rows_is_proved(void **exact) {
    enum { ROWS = 100000, RING = 301, STRIDE = (ROWS + 63) / 64 };
    static uint64_t coverage[RING * STRIDE];
    static double weights[ROWS];
    uint32_t costs[RING];
    uint32_t columns[RING];
    for (size_t row = 0; row < ROWS; row++) {
        weights[row] = costs[row % RING] = 1;
        ctl_bits_add(coverage + row % RING * STRIDE, row);
        ctl_bits_add(coverage + (row + 1) % RING * STRIDE, row);
    }
    ctl_cover_problem problem = {
        ROWS, RING, STRIDE, coverage, weights, costs, .budget = 2000000000};
    ctl_cover_answer answer = {columns};
    call(*exact, &problem, &answer);
    assert_true(answer.optimal);
    assert_int_equal(answer.count, (RING + 1) / 2);
}

static int open_exact(void **exact) {
    return plugin_open_bundled("exact", (plugin **)exact, &test_error) != CTL_OK;
}

static int close_exact(void **exact) {
    plugin_release(*exact);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_equals_brute_force),
        cmocka_unit_test(exact_equals_cbc),
        cmocka_unit_test(a_cut_budget_gives_a_cover_and_a_bound),
        cmocka_unit_test(the_heaviest_column_prints_first),
        cmocka_unit_test(a_ring_of_many_repeated_rows_is_proved),
    };
    return cmocka_run_group_tests(tests, open_exact, close_exact);
}
