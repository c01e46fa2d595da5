/* Finds a kernel's best cover. */
#pragma once

#include "kernel.h"

typedef struct outcome {
    uint64_t *best; /* a set of the kernel's columns: always a cover */
    uint64_t bound; /* on the cost */
    bool proved;
} outcome;

/* Without `ties`, any cover of least cost will do. Returns false if memory runs out. */
bool search_kernel(const kernel *kernel, bool ties, work *work, outcome *outcome);
