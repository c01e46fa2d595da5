/* Tries growing lengths on a sample of the words that includes the longest. */
#include "learn/afford.h"

#include "base/sort.h"

#define INSTANCES_A_CHARACTER 2.6
enum { SAMPLE = 24, SAMPLE_LENGTH = 400, SPARE_INSTANCES = 8000, LONGEST_TRIED = 8 };

static size_t find_longest(const items *items) {
    size_t longest = 0;
    for (size_t i = 0; i < items->count; i++)
        longest = items->at[i].word.chars > items->at[longest].word.chars ? i : longest;
    return longest;
}

static ctl_status lower_ceiling(lexicon *lexicon, const node_type *type, const items *items) {
    size_t sample = size_min(items->count, SAMPLE);
    size_t longest = find_longest(items);
    double spare = (double)sample * (2 + SPARE_INSTANCES / (double)items->count);
    size_t before = 0;
    for (int64_t length = type->min; length <= type->max && length <= LONGEST_TRIED; length++) {
        double allowed = spare;
        lexicon->hits.count = 0;
        lexicon->ceiling = length;
        for (size_t i = 0; i < sample; i++) {
            ctl_word word = items->at[i + 1 < sample || longest < sample ? i : longest].word;
            word = ctl_slice(word, 0, size_min(word.chars, SAMPLE_LENGTH));
            allowed += INSTANCES_A_CHARACTER * (double)word.chars;
            TRY(lexicon_ask_type(lexicon, type, word));
        }
        if ((double)lexicon->hits.count > allowed) {
            lexicon->ceiling--;
            return CTL_OK;
        }
        /* One instance a word, or fewer, for each further character stays affordable. */
        if (length > type->min && lexicon->hits.count <= before + sample)
            break;
        before = lexicon->hits.count;
    }
    lexicon->ceiling = UNBOUNDED;
    return CTL_OK;
}

ctl_status afford_ceiling(lexicon *lexicon, const node_type *type, const items *items) {
    lexicon->ceiling = UNBOUNDED;
    return type->def.text == CTL_STRING && !type->def.numbers ? lower_ceiling(lexicon, type, items)
                                                              : CTL_OK;
}
