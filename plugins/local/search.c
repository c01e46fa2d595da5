/* Row-weighting local search (after Gao, Yao, Weise and Li, 2015), with costs. The chosen columns
 * always cost less than the best cover. Each move trades columns to cover one open row, and rows
 * that stay open gain weight, which drives the search out of local minima. */
#include "base/random.h"
#include "local.h"

#include <math.h>
#include <string.h>

#define NONE UINT32_MAX

/* Work, in the budget's steps: of a move, of comparing a column, of visiting a row, and of changing
 * a column's score. */
enum { MOVE_WORK = 100, COMPARE_WORK = 3, ROW_WORK = 5, SCORE_WORK = 1 };

/* The search gives up after this much work without a better cover, for each cell of the matrix and
 * pair of chosen columns. */
#define PATIENCE 5.0

typedef struct column_state {
    int64_t score;  /* the weight that adding it would cover, or that removing it would open */
    uint64_t moved; /* the move that last added or removed it */
    double per_cost;
    uint32_t place; /* in search.chosen */
    bool barred;    /* removed, and none of its rows has opened or closed since */
} column_state;

typedef struct row_state {
    int64_t weight;
    uint32_t covers; /* how many chosen columns cover it */
    uint32_t owner;  /* the XOR of those columns: the column itself when there is one */
    uint32_t place;  /* in search.open */
} row_state;

typedef struct search {
    const ctl_cover_problem *problem;
    const matrix *lists;
    work *work;
    column_state *columns;
    row_state *rows;
    index_list chosen, open;
    uint64_t cost, best_cost, move, seed;
} search;

/* Adds to the score of every column that covers the row. */
static void spread(search *s, uint32_t row, int64_t change) {
    index_list columns = s->lists->columns_of[row];
    for (size_t i = 0; i < columns.count; i++) {
        column_state *column = &s->columns[columns.items[i]];
        column->score += change;
        column->barred = false;
    }
    s->work->spent += ROW_WORK + columns.count * SCORE_WORK;
}

static void open_row(search *s, uint32_t row) {
    s->rows[row].place = (uint32_t)s->open.count;
    s->open.items[s->open.count++] = row;
    spread(s, row, s->rows[row].weight);
}

static void close_row(search *s, uint32_t row) {
    uint32_t last = s->open.items[--s->open.count];
    s->open.items[s->rows[row].place] = last;
    s->rows[last].place = s->rows[row].place;
    spread(s, row, -s->rows[row].weight);
}

static void add_column(search *s, uint32_t column) {
    column_state *state = &s->columns[column];
    index_list rows = s->lists->rows_of[column];
    int64_t score = state->score;
    for (size_t i = 0; i < rows.count; i++) {
        row_state *row = &s->rows[rows.items[i]];
        if (row->covers == 0)
            close_row(s, rows.items[i]);
        else if (row->covers == 1)
            s->columns[row->owner].score -= row->weight;
        row->covers++;
        row->owner ^= column;
    }
    state->score = score;
    state->moved = s->move;
    state->place = (uint32_t)s->chosen.count;
    s->chosen.items[s->chosen.count++] = column;
    s->cost += s->problem->costs[column];
    s->work->spent += rows.count * ROW_WORK;
}

static void remove_column(search *s, uint32_t column) {
    column_state *state = &s->columns[column];
    index_list rows = s->lists->rows_of[column];
    state->score = 0;
    for (size_t i = 0; i < rows.count; i++) {
        row_state *row = &s->rows[rows.items[i]];
        row->covers--;
        row->owner ^= column;
        if (row->covers == 0)
            open_row(s, rows.items[i]);
        else if (row->covers == 1)
            s->columns[row->owner].score += row->weight;
    }
    state->moved = s->move;
    state->barred = true;
    uint32_t last = s->chosen.items[--s->chosen.count];
    s->chosen.items[state->place] = last;
    s->columns[last].place = state->place;
    s->cost -= s->problem->costs[column];
    s->work->spent += rows.count * ROW_WORK;
}

/* The chosen column that loses least for its cost, the longest unmoved on a tie. It is `spared`
 * only if there is no other. */
static uint32_t pick_removal(search *s, uint32_t spared) {
    uint32_t best = spared;
    double least = INFINITY;
    for (size_t i = 0; i < s->chosen.count; i++) {
        uint32_t column = s->chosen.items[i];
        const column_state *state = &s->columns[column];
        double loss = (double)state->score * state->per_cost;
        if (loss <= least && column != spared &&
            (loss < least || state->moved < s->columns[best].moved)) {
            best = column;
            least = loss;
        }
    }
    s->work->spent += s->chosen.count * COMPARE_WORK;
    return best;
}

/* The column of an open row that gains most for its cost, the longest unmoved on a tie, and barred
 * only if all are. One costs less than the best cover, because the lower bound does. */
static uint32_t pick_addition(search *s, uint32_t row) {
    index_list columns = s->lists->columns_of[row];
    uint32_t best = columns.items[0];
    double most = -1;
    for (size_t i = 0; i < columns.count; i++) {
        uint32_t column = columns.items[i];
        const column_state *state = &s->columns[column];
        double gain = state->barred ? 0 : (double)state->score * state->per_cost;
        if (gain >= most && s->problem->costs[column] < s->best_cost &&
            (gain > most || state->moved < s->columns[best].moved)) {
            best = column;
            most = gain;
        }
    }
    s->work->spent += columns.count * COMPARE_WORK;
    return best;
}

static void weigh_open_rows(search *s) {
    for (size_t i = 0; i < s->open.count; i++) {
        index_list columns = s->lists->columns_of[s->open.items[i]];
        s->rows[s->open.items[i]].weight++;
        for (size_t j = 0; j < columns.count; j++)
            s->columns[columns.items[j]].score++;
        s->work->spent += ROW_WORK + columns.count * SCORE_WORK;
    }
}

/* Needs an open row. */
static void make_move(search *s) {
    s->move++;
    s->work->spent += MOVE_WORK;
    uint32_t row = s->open.items[random_below(&s->seed, (uint32_t)s->open.count)];
    uint32_t added = pick_addition(s, row);
    add_column(s, added);
    while (s->cost >= s->best_cost)
        remove_column(s, pick_removal(s, added));
    weigh_open_rows(s);
}

/* Starts from the cover, with every row of weight 1. */
static int start(search *s, const ctl_cover_answer *cover) {
    ctl_host *host = s->work->host;
    const ctl_cover_problem *problem = s->problem;
    s->columns = host->scratch(host, problem->columns, sizeof *s->columns);
    s->rows = host->scratch(host, problem->rows, sizeof *s->rows);
    s->chosen.items = host->scratch(host, problem->columns, sizeof *s->chosen.items);
    s->open.items = host->scratch(host, problem->rows, sizeof *s->open.items);
    if (!s->columns || !s->rows || !s->chosen.items || !s->open.items)
        return CTL_FAILED;
    for (size_t column = 0; column < problem->columns; column++)
        s->columns[column].per_cost = 1.0 / problem->costs[column];
    for (uint32_t row = 0; row < problem->rows; row++) {
        s->rows[row].weight = 1;
        open_row(s, row);
    }
    for (size_t i = 0; i < cover->count; i++)
        add_column(s, cover->columns[i]);
    return 0;
}

int search_improve(const ctl_cover_problem *problem, const matrix *lists, work *work,
                   ctl_cover_answer *cover) {
    search s = {problem, lists, work, .best_cost = cover_cost(problem, cover),
                .seed = problem->seed};
    if (s.best_cost <= lists->bound)
        return 0;
    if (start(&s, cover))
        return CTL_FAILED;
    double patience = PATIENCE * (double)problem->rows * (double)problem->columns *
                      (double)cover->count * (double)cover->count;
    uint64_t improved_at = work->spent;
    for (;;) {
        while (s.open.count == 0) {
            cover->count = s.chosen.count;
            memcpy(cover->columns, s.chosen.items, cover->count * sizeof *cover->columns);
            s.best_cost = s.cost;
            improved_at = work->spent;
            remove_column(&s, pick_removal(&s, NONE));
        }
        if (s.best_cost <= lists->bound || work_over(work) ||
            (double)(work->spent - improved_at) > patience)
            return 0;
        make_move(&s);
    }
}
