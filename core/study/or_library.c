/* Parses and writes set-cover files. */
#include "study/or_library.h"

#include "base/file.h"

#include <conceptree/bits.h>

#define MOST_CELLS (UINT64_C(1) << 33) /* rows times columns: a matrix of 1 GiB */
enum { LARGEST_COST = 1000000000, NUMBERS_A_LINE = 16 };

typedef struct numbers {
    const char *at, *end;
    size_t line;
    ctl_error *error;
} numbers;

static void skip_blanks(numbers *numbers) {
    for (; *numbers->at && strchr(" \t\r\n", *numbers->at); numbers->at++)
        numbers->line += *numbers->at == '\n';
}

static ctl_status read_number(numbers *numbers, const char *what, uint64_t most, size_t *value) {
    skip_blanks(numbers);
    if (numbers->at == numbers->end)
        return FAIL(numbers->error, CTL_BAD_INPUT, "the file ends where %s should be", what);
    size_t length = strcspn(numbers->at, " \t\r\n");
    *value =
        length && strspn(numbers->at, "0123456789") == length ? strtoull(numbers->at, NULL, 10) : 0;
    if (*value < 1 || *value > most)
        return FAIL(numbers->error, CTL_BAD_INPUT, "%s must be from 1 to %llu, not '%.*s'", what,
                    (unsigned long long)most, length < 30 ? (int)length : 30, numbers->at);
    numbers->at += length;
    return CTL_OK;
}

/* A header is checked against the size of the file before anything is allocated for it. */
static ctl_status read_header(numbers *numbers, ctl_cover_problem *problem) {
    TRY(read_number(numbers, "the count of rows", UINT32_MAX, &problem->rows));
    TRY(read_number(numbers, "the count of columns", UINT32_MAX, &problem->columns));
    problem->stride = ctl_bits_words(problem->rows);
    if (problem->columns + 2 * problem->rows > (size_t)(numbers->end - numbers->at) / 2)
        return FAIL(numbers->error, CTL_BAD_INPUT,
                    "the header claims %zu rows and %zu columns, more than the file can hold",
                    problem->rows, problem->columns);
    if ((uint64_t)problem->rows * problem->columns > MOST_CELLS)
        return FAIL(numbers->error, CTL_BAD_INPUT, "rows times columns is past the limit of 2^33");
    return CTL_OK;
}

static ctl_status read_problem(numbers *numbers, bool unit_costs, arena *arena,
                               ctl_cover_problem *problem) {
    TRY(read_header(numbers, problem));
    uint32_t *costs = ARENA_NEW(arena, uint32_t, problem->columns);
    double *weights = ARENA_NEW(arena, double, problem->rows);
    uint64_t *coverage = ARENA_NEW(arena, uint64_t, problem->columns * problem->stride);
    TRY(allocated(costs && weights && coverage, numbers->error));
    size_t value = 0;
    for (size_t i = 0; i < problem->columns; i++) {
        TRY(read_number(numbers, "a cost", LARGEST_COST, &value));
        costs[i] = unit_costs ? 1 : (uint32_t)value;
    }
    for (size_t row = 0, count = 0; row < problem->rows; row++) {
        weights[row] = 1;
        TRY(read_number(numbers, "a row's count of columns", problem->columns, &count));
        for (size_t i = 0; i < count; i++) {
            TRY(read_number(numbers, "a column", problem->columns, &value));
            ctl_bits_add(coverage + (value - 1) * problem->stride, row);
        }
    }
    problem->costs = costs;
    problem->weights = weights;
    problem->coverage = coverage;
    skip_blanks(numbers);
    if (numbers->at != numbers->end)
        return FAIL(numbers->error, CTL_BAD_INPUT, "there is more after the last row");
    return CTL_OK;
}

ctl_status or_library_parse(const char *text, size_t bytes, bool unit_costs, arena *arena,
                            ctl_cover_problem *problem, ctl_error *error) {
    numbers numbers = {text + bom_size(text, bytes), text + bytes, 1, error};
    *problem = (ctl_cover_problem){0};
    ctl_status status = read_problem(&numbers, unit_costs, arena, problem);
    return status ? FAIL_AT(error, status, "line %zu", numbers.line) : CTL_OK;
}

static void write_number(buffer *out, size_t number, size_t place, size_t count) {
    buffer_printf(out, "%zu%c", number, place % NUMBERS_A_LINE && place < count ? ' ' : '\n');
}

void or_library_write(buffer *out, const ctl_cover_problem *problem) {
    buffer_printf(out, "%zu %zu\n", problem->rows, problem->columns);
    for (size_t i = 0; i < problem->columns; i++)
        write_number(out, problem->costs[i], i + 1, problem->columns);
    for (size_t row = 0; row < problem->rows; row++) {
        size_t count = 0;
        for (size_t i = 0; i < problem->columns; i++)
            count += ctl_bits_has(problem->coverage + i * problem->stride, row);
        buffer_printf(out, "%zu\n", count);
        for (size_t i = 0, place = 0; i < problem->columns; i++)
            if (ctl_bits_has(problem->coverage + i * problem->stride, row))
                write_number(out, i + 1, ++place, count);
    }
}
