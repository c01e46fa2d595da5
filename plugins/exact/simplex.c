/* The bounded dual simplex method on a dense tableau. A pivot costs O(rows * columns) at worst. */
#include "simplex.h"

#include <math.h>
#include <string.h>

enum { MOST_CELLS = 1 << 21, PIVOTS_BETWEEN_RESETS = 20000 };
#define FEASIBLE 1e-7
#define LEAST_PIVOT 1e-7
#define NEGLIGIBLE 1e-11
#define ROUNDING 1e-11 /* bounds the relative error of a sum */

bool simplex_suits(const kernel *kernel) {
    return kernel->rows * kernel->columns <= MOST_CELLS;
}

bool simplex_make(const kernel *kernel, work *work, simplex *lp) {
    *lp = (simplex){kernel, work, .height = kernel->rows + 1, .width = kernel->columns + 1};
    lp->tableau = work_new(work, lp->height * lp->width, sizeof(double));
    lp->slopes = work_new(work, lp->width, sizeof(double));
    lp->norms = work_new(work, lp->height, sizeof(double));
    lp->basic = work_new(work, lp->height, sizeof(uint32_t));
    lp->nonbasic = work_new(work, lp->width, sizeof(uint32_t));
    lp->low = work_new(work, lp->height + lp->width, sizeof(double));
    lp->high = work_new(work, lp->height + lp->width, sizeof(double));
    lp->values = work_new(work, lp->height + lp->width, sizeof(double));
    lp->duals = work_new(work, lp->height, sizeof(double));
    lp->reduced = work_new(work, lp->width, sizeof(double));
    return !work->failed;
}

static void reset(simplex *lp) {
    const kernel *k = lp->kernel;
    double *cap_line = lp->tableau + k->rows * lp->width;
    memset(lp->tableau, 0, lp->height * lp->width * sizeof(double));
    memset(lp->values, 0, (lp->height + lp->width) * sizeof(double));
    for (size_t j = 0; j < k->columns; j++) {
        for (ctl_bit row = ctl_bits_of(rows_of(k, j), k->row_words); ctl_bits_next(&row);)
            lp->tableau[row.at * lp->width + j] = 1;
        cap_line[j] = lp->objective == TIE ? -(double)k->prices[COST][j] : 0;
        /* Slightly unequal prices keep the method from stalling. */
        lp->slopes[j] = (double)k->prices[lp->objective][j] + 1e-8 * (double)(j * 617 % 1009 + 1);
    }
    cap_line[k->columns] = 1;
    lp->slopes[k->columns] = lp->penalty;
    lp->high[k->columns] = INFINITY;
    for (size_t j = 0; j < lp->width; j++)
        lp->nonbasic[j] = (uint32_t)j;
    for (size_t i = 0; i < lp->height; i++) {
        lp->basic[i] = (uint32_t)(lp->width + i);
        lp->low[lp->width + i] = i < k->rows ? 1 : -(double)lp->cap;
        lp->high[lp->width + i] = INFINITY;
        lp->norms[i] = 0;
    }
    lp->pivots = 0;
    lp->work->spent += lp->height * lp->width;
}

void simplex_aim(simplex *lp, int objective, uint64_t cap, uint64_t most) {
    lp->objective = objective;
    lp->cap = cap;
    lp->penalty = 20 * ((double)most + 1);
    reset(lp);
}

/* Changes the nonbasic variable at `place`, and the basic ones with it. */
static void shift(simplex *lp, size_t place, double change) {
    lp->values[lp->nonbasic[place]] += change;
    for (size_t i = 0; i < lp->height; i++)
        lp->values[lp->basic[i]] += change * lp->tableau[i * lp->width + place];
    lp->work->spent += 2 * lp->height;
}

static double norm(simplex *lp, size_t line) {
    if (lp->norms[line] == 0) {
        const double *cells = lp->tableau + line * lp->width;
        double sum = 1;
        for (size_t j = 0; j < lp->width; j++)
            sum += cells[j] * cells[j];
        lp->norms[line] = sum;
        lp->work->spent += lp->width;
    }
    return lp->norms[line];
}

/* The line whose variable is furthest out of range for the line's length, or SIZE_MAX. */
static size_t leaving(simplex *lp) {
    size_t best = SIZE_MAX;
    double most = 0;
    for (size_t i = 0; i < lp->height; i++) {
        uint32_t v = lp->basic[i];
        double off =
            lp->values[v] < lp->low[v] ? lp->low[v] - lp->values[v] : lp->values[v] - lp->high[v];
        if (off > FEASIBLE && off * off > most * norm(lp, i)) {
            most = off * off / norm(lp, i);
            best = i;
        }
    }
    return best;
}

/* The ratio test, for a variable that must move in `direction`. SIZE_MAX if nothing can move it. */
static size_t entering(const simplex *lp, const double *cells, double direction) {
    size_t best = SIZE_MAX;
    double least = INFINITY;
    for (size_t j = 0; j < lp->width; j++) {
        uint32_t v = lp->nonbasic[j];
        if (fabs(cells[j]) < LEAST_PIVOT || lp->low[v] == lp->high[v])
            continue;
        double rate = cells[j] * (lp->values[v] > lp->low[v] + 0.5 ? -direction : direction);
        double slope = fabs(lp->slopes[j]) + 1e-9; /* on a near tie, the larger pivot wins */
        if (rate > 0 && slope < least * rate) {
            least = slope / rate;
            best = j;
        }
    }
    return best;
}

static void substitute(double *restrict cells, const double *restrict pivot_line, size_t place,
                       size_t width) {
    double factor = cells[place];
    cells[place] = 0;
    for (size_t j = 0; j < width; j++)
        cells[j] += factor * pivot_line[j];
}

static void pivot(simplex *lp, size_t line, size_t place) {
    double *cells = lp->tableau + line * lp->width;
    double inverse = 1 / cells[place];
    for (size_t j = 0; j < lp->width; j++)
        cells[j] *= -inverse;
    cells[place] = inverse;
    lp->norms[line] = 0;
    for (size_t i = 0; i < lp->height; i++)
        if (i != line && fabs(lp->tableau[i * lp->width + place]) > NEGLIGIBLE) {
            substitute(lp->tableau + i * lp->width, cells, place, lp->width);
            lp->norms[i] = 0;
            lp->work->spent += lp->width / 2;
        }
    substitute(lp->slopes, cells, place, lp->width);
    uint32_t left = lp->basic[line];
    lp->basic[line] = lp->nonbasic[place];
    lp->nonbasic[place] = left;
    lp->pivots++;
    lp->work->spent += 6 * (lp->width + lp->height);
}

static void solve(simplex *lp, double most) {
    for (size_t left = 10 * lp->height + 50; left > 0 && !work_over(lp->work); left--) {
        double total = 0;
        for (size_t j = 0; j < lp->width; j++)
            total += lp->slopes[j] * lp->values[lp->nonbasic[j]];
        size_t line = leaving(lp);
        if (line == SIZE_MAX || total > most + 0.05)
            return;
        uint32_t v = lp->basic[line];
        double change = (lp->values[v] < lp->low[v] ? lp->low[v] : lp->high[v]) - lp->values[v];
        const double *cells = lp->tableau + line * lp->width;
        size_t place = entering(lp, cells, change > 0 ? 1 : -1);
        if (place == SIZE_MAX)
            return;
        shift(lp, place, change / cells[place]);
        pivot(lp, line, place);
    }
}

/* The Lagrangian bound, which holds for any duals that are not negative. */
static double certify(simplex *lp) {
    const kernel *k = lp->kernel;
    memset(lp->duals, 0, lp->height * sizeof(double));
    double bound = 0;
    double size = 0;
    for (size_t j = 0; j < lp->width; j++) {
        uint32_t v = lp->nonbasic[j];
        if (v >= lp->width && lp->slopes[j] > 0) {
            lp->duals[v - lp->width] = lp->slopes[j];
            bound += lp->slopes[j] * lp->low[v];
            size += fabs(lp->slopes[j] * lp->low[v]);
        }
    }
    double cost_dual = lp->objective == TIE ? lp->duals[k->rows] : 0;
    for (size_t j = 0; j < k->columns; j++) {
        if (lp->high[j] == 0)
            continue;
        double price = (double)k->prices[lp->objective][j] + cost_dual * (double)k->prices[COST][j];
        double earned = ctl_bits_weigh(rows_of(k, j), rows_of(k, j), k->row_words, lp->duals);
        lp->reduced[j] = price - earned;
        bound += lp->reduced[j] < 0 || lp->low[j] > 0 ? lp->reduced[j] : 0;
        size += price + earned;
        lp->work->spent += 10 + 8 * k->row_words;
    }
    return bound - ROUNDING * size;
}

double simplex_bound(simplex *lp, const uint64_t *taken, const uint64_t *allowed, double most) {
    size_t columns = lp->kernel->columns;
    if (lp->pivots > PIVOTS_BETWEEN_RESETS)
        reset(lp);
    for (size_t j = 0; j < columns; j++) {
        lp->low[j] = ctl_bits_has(taken, j);
        lp->high[j] = ctl_bits_has(taken, j) || ctl_bits_has(allowed, j);
    }
    for (size_t j = 0; j < lp->width; j++) {
        uint32_t v = lp->nonbasic[j];
        double change = (lp->slopes[j] < 0 ? lp->high[v] : lp->low[v]) - lp->values[v];
        if (v < columns && fabs(change) > 0.5)
            shift(lp, j, change);
    }
    lp->work->spent += 8 * lp->width;
    solve(lp, most);
    return certify(lp);
}
