/* Keeps listing linear in the text. A type with a string argument may have far more instances in a
 * word than the word has characters, as with subsequences. */
#pragma once

#include "learn/lexicon.h"

static inline bool is_rationed(const node_type *type) {
    return type->def.text == CTL_STRING && !type->def.numbers;
}

/* Each type's own maximum, for lexicon->ceilings. NULL when out of memory. */
int64_t *ceilings_new(const vocabulary *vocabulary, arena *arena);

/* Lowers the lexicon's ceiling for such a type, if need be, to the greatest length at which a
 * sample of the words lists only a few instances a character, and `spare` more over all the words.
 */
ctl_status afford_ceiling(lexicon *lexicon, const node_type *type, word_span words, double spare);
