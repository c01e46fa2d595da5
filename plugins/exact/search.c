/* Depth-first branch and bound, in three stages: least cost, least tie cost at that cost, and then
 * the earliest columns. No stage has to list the covers that tie, which can be very many. */
#include "search.h"

#include "greedy_cover.h"
#include "node.h"

#include <math.h>
#include <string.h>

/* A relaxation that reaches less than this share of a known cover's cost prunes too little to pay
 * for its pivots. */
#define USEFUL_SHARE 0.6

typedef struct search {
    judge judge;
    simplex lp;
    node *stack; /* a level's sets are made when it is first reached */
    uint64_t *best;
    uint64_t totals[OBJECTIVES]; /* of the best */
} search;

static size_t node_words(const kernel *k) {
    return k->row_words + 2 * k->column_words;
}

static bool prepare(search *s, node *n) {
    const kernel *k = s->judge.kernel;
    if (!n->uncovered)
        n->uncovered = work_new(s->judge.work, node_words(k), sizeof(uint64_t));
    if (!n->uncovered)
        return false;
    n->taken = n->uncovered + k->row_words;
    n->allowed = n->taken + k->column_words;
    return true;
}

static node *restart(search *s) {
    const kernel *k = s->judge.kernel;
    node *root = s->stack;
    *root = (node){root->uncovered, root->taken, root->allowed};
    ctl_bits_fill(root->uncovered, k->rows);
    memset(root->taken, 0, k->column_words * sizeof(uint64_t));
    ctl_bits_fill(root->allowed, k->columns);
    return root;
}

/* Makes the next level a copy of the parent that takes the column. */
static bool descend(search *s, node *parent, size_t column) {
    node *child = parent + 1;
    if (!prepare(s, child))
        return false;
    memcpy(child->uncovered, parent->uncovered, node_words(s->judge.kernel) * sizeof(uint64_t));
    memcpy(child->totals, parent->totals, sizeof child->totals);
    node_take(s->judge.kernel, child, column);
    return true;
}

static void record(search *s, const node *n) {
    memcpy(s->best, n->taken, s->judge.kernel->column_words * sizeof *s->best);
    memcpy(s->totals, n->totals, sizeof s->totals);
}

/* Finds the best cover within the limits below `top`, or just the first. False if cut short. */
static bool explore(search *s, node *top, bool first) {
    judge *j = &s->judge;
    for (node *n = top; !work_over(j->work);) {
        verdict verdict = node_settle(j, n);
        if (verdict == OPEN) {
            if (!descend(s, n, n->branch))
                return false;
            ctl_bits_remove(n->allowed, n->branch);
            n++;
            continue;
        }
        if (verdict == COVERED) {
            record(s, n);
            if (first || s->totals[j->objective] == 0)
                return true;
            j->limits[j->objective] = s->totals[j->objective] - 1;
        }
        if (n == top)
            return true;
        n--;
    }
    return false;
}

static bool start_greedily(search *s) {
    const kernel *k = s->judge.kernel;
    work *work = s->judge.work;
    double *weights = work_new(work, k->rows, sizeof *weights);
    uint32_t *costs = work_new(work, k->columns, sizeof *costs);
    ctl_cover_answer answer = {work_new(work, k->columns, sizeof *answer.columns)};
    if (work->failed)
        return false;
    for (size_t i = 0; i < k->rows; i++)
        weights[i] = 1;
    for (size_t i = 0; i < k->columns; i++)
        costs[i] = (uint32_t)k->prices[COST][i];
    ctl_cover_problem problem = {k->rows, k->columns, k->row_words, k->by_column, weights, costs};
    if (greedy_cover(work->host, &problem, weights, &answer) < 0)
        return false;
    node *root = restart(s);
    for (size_t i = 0; i < answer.count; i++)
        node_take(k, root, answer.columns[i]);
    record(s, root);
    return true;
}

static bool least_cost(search *s, uint64_t *bound) {
    judge *j = &s->judge;
    node *root = restart(s);
    j->limits[COST] = s->totals[COST] - 1;
    j->limits[TIE] = UINT64_MAX;
    if (j->lp)
        simplex_aim(j->lp, COST, 0, s->totals[COST]);
    if (node_settle(j, root) == OPEN && root->bound < USEFUL_SHARE * (double)s->totals[COST])
        j->lp = NULL;
    bool proved = explore(s, root, false);
    *bound = s->totals[COST];
    if (!proved && root->bound < (double)*bound)
        *bound = (uint64_t)ceil(root->bound);
    return proved;
}

static bool least_tie_cost(search *s) {
    judge *j = &s->judge;
    j->objective = TIE;
    j->limits[COST] = s->totals[COST];
    if (j->lp)
        simplex_aim(j->lp, TIE, s->totals[COST], s->totals[TIE]);
    if (s->totals[TIE] == 0)
        return true;
    j->limits[TIE] = s->totals[TIE] - 1;
    return explore(s, restart(s), false);
}

/* Takes each column in turn if some cover as good as the best has it and those taken before. */
static bool earliest_columns(search *s) {
    judge *j = &s->judge;
    node *root = restart(s);
    j->limits[TIE] = s->totals[TIE];
    while (node_settle(j, root) == OPEN) {
        ctl_bit column = ctl_bits_of(root->allowed, j->kernel->column_words);
        ctl_bits_next(&column);
        if (!ctl_bits_has(s->best, column.at) &&
            !(descend(s, root, column.at) && explore(s, root + 1, true)))
            return false;
        if (ctl_bits_has(s->best, column.at))
            node_take(j->kernel, root, column.at);
        ctl_bits_remove(root->allowed, column.at);
    }
    return true;
}

bool search_kernel(const kernel *kernel, bool ties, work *work, outcome *outcome) {
    search s = {{kernel, work, COST}};
    s.judge.degrees = work_new(work, kernel->rows, sizeof(uint32_t));
    s.judge.gains = work_new(work, kernel->columns, sizeof(uint32_t));
    s.judge.spare = work_new(work, kernel->column_words, sizeof(uint64_t));
    s.best = work_new(work, kernel->column_words, sizeof *s.best);
    s.stack = work_new(work, kernel->columns + 1, sizeof *s.stack);
    if (simplex_suits(kernel) && simplex_make(kernel, work, &s.lp))
        s.judge.lp = &s.lp;
    if (work->failed || !prepare(&s, s.stack) || !start_greedily(&s))
        return false;
    outcome->best = s.best;
    outcome->proved =
        least_cost(&s, &outcome->bound) && (!ties || (least_tie_cost(&s) && earliest_columns(&s)));
    return !work->failed;
}
