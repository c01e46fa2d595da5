/* Tries growing lengths on a sample of the words that includes the longest. */
#include "learn/afford.h"

#include "base/sort.h"

#define INSTANCES_A_CHARACTER 2.6
enum { SAMPLE = 24, SAMPLE_LENGTH = 400, LONGEST_TRIED = 8 };

static size_t find_longest(word_span words) {
    size_t longest = 0;
    for (size_t i = 0; i < words.count; i++)
        longest = span_word(words, i).chars > span_word(words, longest).chars ? i : longest;
    return longest;
}

ctl_status afford_ceiling(lexicon *lexicon, const node_type *type, word_span words, double spare) {
    size_t sample = size_min(words.count, SAMPLE);
    size_t longest = find_longest(words);
    size_t before = 0;
    for (int64_t length = type->min; length <= type->max && length <= LONGEST_TRIED; length++) {
        double allowed = (double)sample * (2 + spare / (double)words.count);
        lexicon->hits.count = 0;
        lexicon->ceilings[type->order] = length;
        for (size_t i = 0; i < sample; i++) {
            ctl_word word = span_word(words, i + 1 < sample || longest < sample ? i : longest);
            word = ctl_slice(word, 0, size_min(word.chars, SAMPLE_LENGTH));
            allowed += INSTANCES_A_CHARACTER * (double)word.chars;
            TRY(lexicon_ask_type(lexicon, type, word));
        }
        if ((double)lexicon->hits.count > allowed) {
            lexicon->ceilings[type->order] = length - 1;
            return CTL_OK;
        }
        /* One instance a word, or fewer, for each further character stays affordable. */
        if (length > type->min && lexicon->hits.count <= before + sample)
            break;
        before = lexicon->hits.count;
    }
    lexicon->ceilings[type->order] = type->max;
    return CTL_OK;
}

int64_t *ceilings_new(const vocabulary *vocabulary, arena *arena) {
    int64_t *ceilings = arena_array(arena, vocabulary_order_limit(vocabulary), sizeof *ceilings);
    for (size_t i = 0; ceilings && i < vocabulary->types.count; i++)
        ceilings[vocabulary->types.at[i]->order] = vocabulary->types.at[i]->max;
    return ceilings;
}
