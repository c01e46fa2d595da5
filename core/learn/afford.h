/* Keeps the index linear in the text. A type with a string argument may have far more instances in
 * a word than the word has characters, as with subsequences. */
#pragma once

#include "learn/items.h"
#include "learn/lexicon.h"

/* Sets lexicon->ceiling for the type: none, or for a string the greatest length at which a sample
 * of the words lists only a few instances a character. Small tasks get more. */
ctl_status afford_ceiling(lexicon *lexicon, const node_type *type, const items *items);
