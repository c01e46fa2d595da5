/* Chooses an index's tests from its shards' features, and numbers them. */
#pragma once

#include "learn/index.h"

/* Fills in the tests, their bits and starts, and each shard's test_of. False when out of memory. */
bool layout_tests(word_index *index, const code_book *book, double least_weight);
