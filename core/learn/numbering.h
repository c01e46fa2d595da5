/* Chooses an index's tests from a survey's postings, and numbers them. */
#pragma once

#include "learn/index.h"

/* Both return false when out of memory. */

/* Turns off the types that only repeat others, as those that ignore case do where case never
 * varies. */
bool turn_off_repeats(survey *survey);
/* Fills in the tests and their bits. */
bool number_tests(word_index *index);
