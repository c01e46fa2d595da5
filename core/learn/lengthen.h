/* Finds the whole text, such as "invoice", behind an indexed fragment, such as "voi". */
#pragma once

#include "learn/index.h"

/* Adds up to *count tests to the index, each with a longer text that holds the literal's, and gives
 * their literals. Most of the examples that have the fragment must have it too. */
ctl_status lengthen(word_index *index, uint32_t literal, const uint64_t *examples, uint32_t *found,
                    size_t *count);
