/* A filter: go through the rules, simplest first, and take each one that covers something new. */
#include <conceptree/bits.h>
#include <conceptree/plugin.h>

static int cover(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *answer) {
    uint64_t *covered = host->scratch(host, problem->stride, sizeof *covered);
    if (!covered)
        return CTL_FAILED;
    for (uint32_t column = 0; column < problem->columns; column++) {
        const uint64_t *rows = problem->coverage + column * problem->stride;
        if (!ctl_bits_subset(rows, covered, problem->stride)) {
            answer->columns[answer->count++] = column;
            ctl_bits_unite(covered, rows, problem->stride);
        }
    }
    return 0;
}

static const ctl_filter filter = {
    .name = "first_fit", .help = "simplest rules first", .cover = cover};

CTL_PLUGIN(.name = "first_fit", .filters = &filter, .filter_count = 1);
