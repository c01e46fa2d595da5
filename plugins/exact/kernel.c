/* Takes essential columns, and drops dominated rows and columns, until none is left. It all works
 * on the host's bitsets, so that a large pool is never copied or transposed whole. */
#include "kernel.h"

#include "order_cover.h"

#include <string.h>

typedef struct reducer {
    const ctl_cover_problem *problem;
    work *work;
    size_t column_words;
    uint64_t *rows, *columns; /* those still in play */
    uint64_t *once, *twice;   /* spare sets of rows */
    uint32_t *live;           /* the indices of a spare set's nonzero words */
} reducer;

static const uint64_t *coverage(const reducer *r, size_t column) {
    return r->problem->coverage + column * r->problem->stride;
}

/* Half of the budget is kept for the search. */
static bool must_stop(reducer *r) {
    return work_over(r->work) || r->work->spent > r->work->budget / 2;
}

/* Puts set & rows in r->once, and returns how many words r->live lists. */
static size_t load(reducer *r, const uint64_t *set) {
    size_t count = 0;
    for (size_t i = 0; i < r->problem->stride; i++) {
        r->once[i] = set[i] & r->rows[i];
        r->live[count] = (uint32_t)i;
        count += r->once[i] != 0;
    }
    r->work->spent += r->problem->stride;
    return count;
}

static void take_essential(reducer *r, uint64_t *taken) {
    size_t stride = r->problem->stride;
    memset(r->once, 0, stride * sizeof *r->once);
    memset(r->twice, 0, stride * sizeof *r->twice);
    for (ctl_bit c = ctl_bits_of(r->columns, r->column_words); ctl_bits_next(&c);) {
        const uint64_t *set = coverage(r, c.at);
        for (size_t i = 0; i < stride; i++) {
            r->twice[i] |= r->once[i] & set[i];
            r->once[i] |= set[i];
        }
        r->work->spent += 2 * stride;
    }
    for (size_t i = 0; i < stride; i++)
        r->twice[i] |= ~r->rows[i];
    for (ctl_bit c = ctl_bits_of(r->columns, r->column_words); ctl_bits_next(&c);)
        if (!ctl_bits_subset(coverage(r, c.at), r->twice, stride)) {
            ctl_bits_add(taken, c.at);
            ctl_bits_remove(r->columns, c.at);
            ctl_bits_subtract(r->rows, coverage(r, c.at), stride);
        }
}

/* Drops the other rows that every column of `row` covers. */
static void drop_implied_rows(reducer *r, size_t row) {
    size_t count = load(r, r->rows);
    ctl_bits_remove(r->once, row);
    for (ctl_bit c = ctl_bits_of(r->columns, r->column_words); count && ctl_bits_next(&c);) {
        const uint64_t *set = coverage(r, c.at);
        r->work->spent += 4;
        if (!ctl_bits_has(set, row))
            continue;
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t word = r->live[i];
            r->once[word] &= set[word];
            r->live[kept] = word;
            kept += r->once[word] != 0;
        }
        r->work->spent += 2 * count;
        count = kept;
    }
    ctl_bits_subtract(r->rows, r->once, r->problem->stride);
}

/* With no tie costs, any other column of the same cost will do. */
static bool preferred(const ctl_cover_problem *problem, size_t a, size_t b) {
    return column_precedes(problem, a, b) ||
           (!problem->tie_costs && a != b && problem->costs[a] == problem->costs[b]);
}

static bool dominated(reducer *r, size_t column) {
    size_t count = load(r, coverage(r, column));
    for (ctl_bit c = ctl_bits_of(r->columns, r->column_words); count && ctl_bits_next(&c);) {
        const uint64_t *set = coverage(r, c.at);
        size_t i = 0;
        while (i < count && !(r->once[r->live[i]] & ~set[r->live[i]]))
            i++;
        r->work->spent += 3 + i;
        if (i == count && preferred(r->problem, c.at, column))
            return true;
    }
    return count == 0;
}

static void reduce(reducer *r, uint64_t *taken) {
    size_t stride = r->problem->stride;
    for (size_t before = SIZE_MAX;;) {
        take_essential(r, taken);
        size_t rows = ctl_bits_count(r->rows, stride);
        size_t size = rows + ctl_bits_count(r->columns, r->column_words);
        if (rows == 0 || size == before || must_stop(r))
            return;
        before = size;
        for (size_t row = 0; row < r->problem->rows; row++)
            if (ctl_bits_has(r->rows, row) && !must_stop(r))
                drop_implied_rows(r, row);
        for (size_t column = r->problem->columns; column-- > 0;)
            if (ctl_bits_has(r->columns, column) && !must_stop(r) && dominated(r, column))
                ctl_bits_remove(r->columns, column);
    }
}

static bool extract(reducer *r, kernel *k) {
    const ctl_cover_problem *problem = r->problem;
    size_t rows = ctl_bits_count(r->rows, problem->stride);
    size_t columns = ctl_bits_count(r->columns, r->column_words);
    *k = (kernel){rows, columns, ctl_bits_words(rows), ctl_bits_words(columns)};
    if (rows == 0)
        return true;
    uint32_t *number = work_new(r->work, problem->rows, sizeof *number);
    k->by_column = work_new(r->work, columns * k->row_words, sizeof(uint64_t));
    k->by_row = work_new(r->work, rows * k->column_words, sizeof(uint64_t));
    k->prices[COST] = work_new(r->work, columns, sizeof(uint64_t));
    k->prices[TIE] = work_new(r->work, columns, sizeof(uint64_t));
    k->origin = work_new(r->work, columns, sizeof *k->origin);
    if (r->work->failed)
        return false;
    uint32_t next = 0;
    for (ctl_bit row = ctl_bits_of(r->rows, problem->stride); ctl_bits_next(&row);)
        number[row.at] = next++;
    next = 0;
    for (ctl_bit c = ctl_bits_of(r->columns, r->column_words); ctl_bits_next(&c); next++) {
        k->origin[next] = (uint32_t)c.at;
        k->prices[COST][next] = problem->costs[c.at];
        k->prices[TIE][next] = problem->tie_costs ? problem->tie_costs[c.at] : 0;
        load(r, coverage(r, c.at));
        for (ctl_bit row = ctl_bits_of(r->once, problem->stride); ctl_bits_next(&row);) {
            ctl_bits_add(k->by_column + next * k->row_words, number[row.at]);
            ctl_bits_add(k->by_row + number[row.at] * k->column_words, next);
            r->work->spent += 3;
        }
    }
    return true;
}

bool kernel_make(const ctl_cover_problem *problem, work *work, uint64_t *taken, kernel *kernel) {
    reducer r = {problem, work, ctl_bits_words(problem->columns)};
    r.rows = work_new(work, problem->stride, sizeof *r.rows);
    r.columns = work_new(work, r.column_words, sizeof *r.columns);
    r.once = work_new(work, problem->stride, sizeof *r.once);
    r.twice = work_new(work, problem->stride, sizeof *r.twice);
    r.live = work_new(work, problem->stride, sizeof *r.live);
    if (work->failed)
        return false;
    ctl_bits_fill(r.rows, problem->rows);
    ctl_bits_fill(r.columns, problem->columns);
    reduce(&r, taken);
    return extract(&r, kernel);
}
