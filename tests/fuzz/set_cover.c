/* Fuzzes set-cover files. One that is read must be the same problem when written and read again. */
#include "fuzz.h"

#include "study/or_library.h"

static void write_and_compare(const ctl_cover_problem *problem, arena *arena) {
    buffer out = {0};
    ctl_cover_problem copy;
    ctl_error error;
    or_library_write(&out, problem);
    REQUIRE(or_library_parse(buffer_text(&out), out.bytes.count, false, arena, &copy, &error) ==
            CTL_OK);
    REQUIRE(copy.rows == problem->rows && copy.columns == problem->columns);
    REQUIRE(memcmp(copy.costs, problem->costs, copy.columns * sizeof *copy.costs) == 0);
    REQUIRE(memcmp(copy.coverage, problem->coverage,
                   copy.columns * copy.stride * sizeof *copy.coverage) == 0);
    buffer_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = terminated(bytes, size);
    arena arena = {0};
    ctl_cover_problem problem;
    ctl_error error = {0};
    if (succeeded(or_library_parse(text, size, size % 2, &arena, &problem, &error), &error))
        write_and_compare(&problem, &arena);
    arena_free(&arena);
    free(text);
    return 0;
}
