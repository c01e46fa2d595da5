/* Lower bounds, cheapest first: by the best price per row, by rows that share no column, and by the
 * linear relaxation. */
#include "node.h"

#include <math.h>
#include <string.h>

#define SHADE (1 - 1e-12) /* keeps a rounded product a lower bound */

static inline uint32_t count_common(const uint64_t *a, const uint64_t *b, size_t words) {
    size_t count = 0;
    for (size_t i = 0; i < words; i++)
        count += ctl_bits_in(a[i] & b[i]);
    return (uint32_t)count;
}

void node_take(const kernel *kernel, node *node, size_t column) {
    ctl_bits_add(node->taken, column);
    ctl_bits_remove(node->allowed, column);
    ctl_bits_subtract(node->uncovered, rows_of(kernel, column), kernel->row_words);
    for (int i = 0; i < OBJECTIVES; i++)
        node->totals[i] += kernel->prices[i][column];
}

/* Takes each column that is a row's last. Returns the least degree of the rows left: 0 if one
 * cannot be covered, UINT32_MAX if there are none. */
static uint32_t take_forced(judge *j, node *n) {
    const kernel *k = j->kernel;
    for (ctl_bit row = ctl_bits_of(n->uncovered, k->row_words); ctl_bits_next(&row);) {
        const uint64_t *columns = columns_of(k, row.at);
        if (!ctl_bits_has(n->uncovered, row.at))
            continue;
        j->work->spent += 3 + 2 * k->column_words;
        j->degrees[row.at] = count_common(columns, n->allowed, k->column_words);
        if (j->degrees[row.at] == 0)
            return 0;
        for (size_t i = 0; j->degrees[row.at] == 1 && i < k->column_words; i++)
            if (columns[i] & n->allowed[i])
                node_take(k, n, i * 64 + (size_t)__builtin_ctzll(columns[i] & n->allowed[i]));
    }
    uint32_t least = UINT32_MAX;
    for (ctl_bit row = ctl_bits_of(n->uncovered, k->row_words); ctl_bits_next(&row);)
        least = j->degrees[row.at] < least ? j->degrees[row.at] : least;
    return least;
}

static void raise_bound(const judge *j, node *n, int objective, double bound) {
    if (objective == j->objective && bound > n->bound)
        n->bound = bound;
}

/* Forbids the columns after which the other rows, at the best price per row, would cost too much.
 * Returns whether any of them covered something. */
static bool forbid_by_rate(judge *j, node *n, int objective) {
    const kernel *k = j->kernel;
    const uint64_t *prices = k->prices[objective];
    uint32_t rows = count_common(n->uncovered, n->uncovered, k->row_words);
    double rate = INFINITY;
    for (ctl_bit c = ctl_bits_of(n->allowed, k->column_words); ctl_bits_next(&c);) {
        if (objective == COST)
            j->gains[c.at] = count_common(rows_of(k, c.at), n->uncovered, k->row_words);
        if (j->gains[c.at] == 0)
            ctl_bits_remove(n->allowed, c.at);
        else if ((double)prices[c.at] < rate * j->gains[c.at])
            rate = (double)prices[c.at] / j->gains[c.at];
        j->work->spent += 10 + 2 * k->row_words;
    }
    raise_bound(j, n, objective, ((double)n->totals[objective] + rate * rows) * SHADE);
    uint64_t room = j->limits[objective] - n->totals[objective];
    bool changed = false;
    for (ctl_bit c = ctl_bits_of(n->allowed, k->column_words); ctl_bits_next(&c);)
        if (prices[c.at] > room ||
            rate * (rows - j->gains[c.at]) * SHADE > (double)(room - prices[c.at])) {
            ctl_bits_remove(n->allowed, c.at);
            changed = true;
        }
    return changed;
}

/* If the row shares no allowed column with the rows packed so far, packs it and adds the price of
 * its cheapest column to the totals. */
static void pack_row(judge *j, const node *n, size_t row, uint64_t *totals) {
    const kernel *k = j->kernel;
    const uint64_t *columns = columns_of(k, row);
    j->work->spent += 4 + k->column_words;
    for (size_t i = 0; i < k->column_words; i++)
        if (columns[i] & j->spare[i])
            return;
    uint64_t least[OBJECTIVES] = {UINT64_MAX, UINT64_MAX};
    for (ctl_bit c = ctl_bits_of(columns, k->column_words); ctl_bits_next(&c); j->work->spent += 4)
        if (ctl_bits_has(n->allowed, c.at)) {
            ctl_bits_add(j->spare, c.at);
            for (int i = 0; i < OBJECTIVES; i++)
                least[i] = k->prices[i][c.at] < least[i] ? k->prices[i][c.at] : least[i];
        }
    for (int i = 0; i < OBJECTIVES; i++)
        totals[i] += least[i];
}

static bool within(const judge *j, const uint64_t *totals) {
    return totals[COST] <= j->limits[COST] && totals[TIE] <= j->limits[TIE];
}

static bool packing_fits(judge *j, node *n, uint32_t least_degree) {
    uint64_t totals[OBJECTIVES] = {n->totals[COST], n->totals[TIE]};
    memset(j->spare, 0, j->kernel->column_words * sizeof *j->spare);
    for (int narrow = 1; narrow >= 0; narrow--)
        for (ctl_bit row = ctl_bits_of(n->uncovered, j->kernel->row_words); ctl_bits_next(&row);)
            if ((j->degrees[row.at] == least_degree) == narrow)
                pack_row(j, n, row.at, totals);
    raise_bound(j, n, j->objective, (double)totals[j->objective] * SHADE);
    return within(j, totals);
}

/* Branches on the best buy among the columns of the rows with the fewest. */
static void branch_by_gain(judge *j, node *n, uint32_t least_degree) {
    const kernel *k = j->kernel;
    memset(j->spare, 0, k->column_words * sizeof *j->spare);
    for (ctl_bit row = ctl_bits_of(n->uncovered, k->row_words); ctl_bits_next(&row);)
        if (j->degrees[row.at] == least_degree)
            ctl_bits_unite(j->spare, columns_of(k, row.at), k->column_words);
    double most = 0;
    for (ctl_bit c = ctl_bits_of(j->spare, k->column_words); ctl_bits_next(&c);)
        if (ctl_bits_has(n->allowed, c.at) &&
            j->gains[c.at] > most * (double)k->prices[COST][c.at]) {
            most = j->gains[c.at] / (double)k->prices[COST][c.at];
            n->branch = c.at;
        }
}

/* Fixes columns by their reduced prices, and returns whether it fixed any. */
static bool fix_by_relaxation(judge *j, node *n, double room) {
    bool changed = false;
    double most = 0;
    for (ctl_bit c = ctl_bits_of(n->allowed, j->kernel->column_words); ctl_bits_next(&c);) {
        double reduced = j->lp->reduced[c.at];
        double value = j->lp->values[c.at];
        double appeal = (value > 1 - 1e-6 ? 1e-3 : value) * j->gains[c.at];
        if (reduced > room) {
            ctl_bits_remove(n->allowed, c.at);
        } else if (-reduced > room) {
            node_take(j->kernel, n, c.at);
        } else if (value > 1e-6 && appeal > most) {
            most = appeal;
            n->branch = c.at;
        }
        changed |= fabs(reduced) > room;
    }
    return changed;
}

verdict node_settle(judge *j, node *n) {
    for (;;) {
        j->work->spent += 100;
        uint32_t least_degree = take_forced(j, n);
        if (least_degree == 0 || !within(j, n->totals))
            return HOPELESS;
        if (least_degree == UINT32_MAX)
            return COVERED;
        if (!packing_fits(j, n, least_degree))
            return HOPELESS;
        if (forbid_by_rate(j, n, COST) || (j->objective == TIE && forbid_by_rate(j, n, TIE)))
            continue;
        branch_by_gain(j, n, least_degree);
        if (!j->lp)
            return OPEN;
        double limit = (double)j->limits[j->objective];
        double bound = simplex_bound(j->lp, n->taken, n->allowed, limit);
        raise_bound(j, n, j->objective, bound);
        if (bound > limit)
            return HOPELESS;
        if (!fix_by_relaxation(j, n, limit - bound))
            return OPEN;
    }
}
