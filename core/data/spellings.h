/* The ways in which files spell their labels. Spellings that differ only in case or outer spaces
 * form a group, which is one label. A zeroed tally is empty. */
#pragma once

#include "base/string_set.h"
#include "base/word.h"

enum { LABEL_LIMIT = 10000 };

typedef struct spelling {
    ctl_word name; /* as label_name gives it */
    size_t group, rows;
    ctl_word settled; /* in a ctl_data, the label that its examples were last moved to */
} spelling;

typedef struct spellings {
    string_set typed;
    VEC(spelling) each;   /* in step with `typed` */
    string_set groups;    /* by case-folded name */
    uint16_t recent[256]; /* by a cheap hash: the spelling that last had it, plus one */
} spellings;

/* A cell without its outer spaces. */
ctl_word cell_trim(ctl_word cell);
/* The same, with a lone U+2212 as "-". */
ctl_word label_name(ctl_word cell);

/* Gives the number of a spelling, which is added if it is new. */
ctl_status spellings_find(spellings *spellings, ctl_word typed, size_t *id, ctl_error *error);

/* The same, and counts `rows` more uses of it. It is inline because every row needs it. */
static inline ctl_status spellings_count(spellings *spellings, ctl_word typed, size_t rows,
                                         size_t *id, ctl_error *error) {
    uint8_t hash =
        typed.bytes ? (uint8_t)(31 * typed.text[0] + 7 * typed.text[typed.bytes - 1] + typed.bytes)
                    : 0;
    *id = (size_t)spellings->recent[hash] - 1;
    if (!spellings->recent[hash] || !word_equal(spellings->typed.words.at[*id], typed)) {
        TRY(spellings_find(spellings, typed, id, error));
        spellings->recent[hash] = (uint16_t)(*id + 1);
    }
    spellings->each.at[*id].rows += rows;
    return CTL_OK;
}

/* Sets names[id] for each spelling: the label among `known` (which may be NULL) that it is or that
 * shares its group, else the commonest (of equals, the first in byte order). Adds a note for each
 * that is changed. */
ctl_status spellings_settle(const spellings *spellings, const string_set *known, ctl_word *names,
                            string_set *notes, ctl_error *error);
void spellings_free(spellings *spellings);
