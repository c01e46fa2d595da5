/* OR-Library's set-cover format: the counts of rows and columns, each column's cost, then for each
 * row a count and that many columns, numbered from 1. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

/* `text` is NUL-terminated. Messages start with the line's number. */
ctl_status or_library_parse(const char *text, size_t bytes, bool unit_costs, arena *arena,
                            ctl_cover_problem *problem, ctl_error *error);
void or_library_write(buffer *out, const ctl_cover_problem *problem);
