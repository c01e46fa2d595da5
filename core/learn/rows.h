/* The other half of an index: each word's tests. */
#pragma once

#include "learn/index.h"

/* Fills in the rows of an index whose tests are numbered. */
ctl_status rows_make(word_index *index);
