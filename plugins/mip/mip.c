/* Equation 6 as an integer program for CBC. It shares no reduction or bound with `exact`, so each
 * checks the other. CBC does not look for the earliest columns: with tie costs, the answer has a
 * bound that may equal its cost, but is never called optimal. */
#include "greedy_cover.h"
#include "order_cover.h"

#include <conceptree/bits.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>

#pragma GCC diagnostic ignored "-Wstrict-prototypes"
#include <Cbc_C_Interface.h>

/* Above this total, CBC's tolerances could hide a unit of tie cost. */
#define MOST_TOTAL 1e11

/* CBC's driver keeps its state in globals, and a filter must be reentrant. */
static pthread_mutex_t cbc_lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct program {
    CoinBigIndex *starts;
    int *rows;
    double *ones, *prices;
    double unit; /* the price of a unit of cost, which outweighs a cover's tie costs */
} program;

static double cost_unit(const ctl_cover_problem *problem, double known_cost) {
    double cheapest = INFINITY;
    double most_tie = 0;
    for (size_t i = 0; problem->tie_costs && i < problem->columns; i++) {
        cheapest = fmin(cheapest, problem->costs[i]);
        most_tie = fmax(most_tie, (double)problem->tie_costs[i]);
    }
    double unit = 1 + floor(known_cost / cheapest) * most_tie;
    return unit * known_cost <= MOST_TOTAL ? unit : 1;
}

static int pose(ctl_host *host, const ctl_cover_problem *problem, program *p) {
    size_t cells = ctl_bits_count(problem->coverage, problem->columns * problem->stride);
    if (cells + problem->columns > INT_MAX)
        return host->fail(host, "the problem has %zu entries, too many for CBC", cells);
    p->starts = host->scratch(host, problem->columns + 1, sizeof *p->starts);
    p->rows = host->scratch(host, cells, sizeof *p->rows);
    p->ones = host->scratch(host, cells + problem->columns, sizeof *p->ones);
    p->prices = host->scratch(host, problem->columns, sizeof *p->prices);
    if (!p->starts || !p->rows || !p->ones || !p->prices)
        return CTL_FAILED;
    for (size_t i = 0; i < cells + problem->columns; i++)
        p->ones[i] = 1;
    CoinBigIndex next = 0;
    for (size_t i = 0; i < problem->columns; i++) {
        for (ctl_bit row = ctl_bits_of(problem->coverage + i * problem->stride, problem->stride);
             ctl_bits_next(&row);)
            p->rows[next++] = (int)row.at;
        p->starts[i + 1] = next;
        p->prices[i] =
            problem->costs[i] * p->unit + (p->unit > 1 ? (double)problem->tie_costs[i] : 0);
    }
    return 0;
}

/* Fills `chosen` and returns true if CBC finds a cover that costs no more than the known one. */
static bool solve(const ctl_cover_problem *problem, const program *p, double known_cost,
                  uint64_t *chosen, ctl_cover_answer *answer) {
    Cbc_Model *model = Cbc_newModel();
    Cbc_loadProblem(model, (int)problem->columns, (int)problem->rows, p->starts, p->rows, p->ones,
                    NULL, p->ones, p->prices, p->ones, NULL);
    for (size_t i = 0; i < problem->columns; i++)
        Cbc_setInteger(model, (int)i);
    Cbc_setLogLevel(model, 0);
    Cbc_setParameter(model, "log", "0");
    Cbc_setParameter(model, "slog", "0");
    /* On pools from the learner, each of these costs more time than it saves. */
    Cbc_setParameter(model, "cuts", "off");
    Cbc_setParameter(model, "preprocess", "off");
    Cbc_setParameter(model, "heuristics", "off");
    Cbc_setMaximumSeconds(model, (double)problem->budget * 1e-9 + 0.1);
    Cbc_solve(model);
    const double *values = Cbc_bestSolution(model);
    double cost = 0;
    for (size_t i = 0; values && i < problem->columns; i++)
        if (values[i] > 0.5) {
            ctl_bits_add(chosen, i);
            cost += problem->costs[i];
        }
    bool found = values && cost <= known_cost;
    bool proved = found && Cbc_isProvenOptimal(model);
    double bound = floor(Cbc_getBestPossibleObjValue(model) / p->unit);
    answer->optimal = proved && !problem->tie_costs;
    answer->bound = (uint64_t)(proved ? cost : found && bound > 0 && bound < cost ? bound : 0);
    Cbc_deleteModel(model);
    return found;
}

static int cover(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *answer) {
    uint64_t *chosen = host->scratch(host, ctl_bits_words(problem->columns), sizeof *chosen);
    if (!chosen || greedy_cover(host, problem, problem->weights, answer) < 0)
        return CTL_FAILED;
    double known_cost = 0;
    for (size_t i = 0; i < answer->count; i++)
        known_cost += problem->costs[answer->columns[i]];
    program program = {.unit = cost_unit(problem, known_cost)};
    if (pose(host, problem, &program) < 0)
        return CTL_FAILED;
    if (host->cancelled(host))
        return 0;
    struct sigaction interrupt; /* CBC installs a handler of its own */
    pthread_mutex_lock(&cbc_lock);
    sigaction(SIGINT, NULL, &interrupt);
    bool found = solve(problem, &program, known_cost, chosen, answer);
    sigaction(SIGINT, &interrupt, NULL);
    pthread_mutex_unlock(&cbc_lock);
    return found ? order_cover(host, problem, chosen, answer) : 0;
}

static const ctl_filter filter = {"mip", "Equation 6 as an integer program, solved by CBC", cover};

CTL_PLUGIN(.name = "mip", .filters = &filter, .filter_count = 1);
