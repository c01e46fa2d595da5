/* The description length of a model's errors, for the core and the bundled plugins. */
#pragma once

#include <math.h>
#include <stddef.h>

/* The bits to say which examples are wrong, and what their labels are. Past the rate of blind
 * guessing, more errors never count as fewer bits. */
static inline double error_bits(double examples, double errors, size_t labels) {
    double wrong = fmin(errors, examples * (1 - 1 / (double)labels));
    double right = examples - wrong;
    if (wrong <= 0)
        return 0;
    return wrong * log2(examples / wrong * ((double)labels - 1)) + right * log2(examples / right);
}
