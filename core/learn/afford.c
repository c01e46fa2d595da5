/* Tries growing lengths on a sample of the words that includes the longest. */
#include "learn/afford.h"

#include "base/sort.h"
#include "learn/lexicon.h"

#define INSTANCES_A_CHARACTER 2.6
enum { SAMPLE = 24, SAMPLE_LENGTH = 400, SPARE_INSTANCES = 8000, LONGEST_TRIED = 8 };

static ctl_status lower_maximum(lexicon *lexicon, const node_type *type, const items *items,
                                size_t longest, int64_t *maximum) {
    size_t sample = size_min(items->count, SAMPLE);
    double spare = (double)sample * (2 + SPARE_INSTANCES / (double)items->count);
    size_t before = 0;
    for (*maximum = type->min; *maximum <= type->max && *maximum <= LONGEST_TRIED; ++*maximum) {
        double allowed = spare;
        lexicon->hits.count = 0;
        for (size_t i = 0; i < sample; i++) {
            ctl_word word = items->at[i + 1 < sample || longest < sample ? i : longest].word;
            word = ctl_slice(word, 0, size_min(word.chars, SAMPLE_LENGTH));
            allowed += INSTANCES_A_CHARACTER * (double)word.chars;
            TRY(lexicon_ask_type(lexicon, type, word));
        }
        if ((double)lexicon->hits.count > allowed) {
            --*maximum;
            return CTL_OK;
        }
        /* One instance a word, or fewer, for each further character stays affordable. */
        if (*maximum > type->min && lexicon->hits.count <= before + sample)
            break;
        before = lexicon->hits.count;
    }
    *maximum = type->max;
    return CTL_OK;
}

ctl_status afford_maxima(context *context, const vocabulary *vocabulary, const items *items,
                         arena *arena, int64_t **maxima) {
    size_t count = vocabulary->types.count;
    *maxima = ARENA_NEW(arena, int64_t, vocabulary_order_limit(vocabulary));
    TRY(allocated(*maxima, context->error));
    size_t longest = 0;
    for (size_t i = 0; i < items->count; i++)
        longest = items->at[i].word.chars > items->at[longest].word.chars ? i : longest;
    lexicon lexicon;
    lexicon_init(&lexicon, context, vocabulary);
    lexicon.maxima = *maxima;
    ctl_status status = CTL_OK;
    for (size_t i = 0; i < count && status == CTL_OK; i++) {
        const node_type *type = vocabulary->types.at[i];
        (*maxima)[type->order] = type->max;
        if (type->def.text == CTL_STRING && !type->def.numbers)
            status = lower_maximum(&lexicon, type, items, longest, &(*maxima)[type->order]);
    }
    lexicon_free(&lexicon);
    return status;
}
