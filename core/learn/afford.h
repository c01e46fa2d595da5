/* Keeps the index linear in the text. A type with a string argument may have far more instances in
 * a word than the word has characters, as with subsequences. */
#pragma once

#include "host/vocabulary.h"
#include "learn/items.h"

/* Gives each type's greatest argument, by type order: its own, or for a string the greatest length
 * at which a sample of the words lists only a few instances a character. Small tasks get more. */
ctl_status afford_maxima(context *context, const vocabulary *vocabulary, const items *items,
                         arena *arena, int64_t **maxima);
