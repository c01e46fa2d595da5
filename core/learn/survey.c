/* Goes type by type, which keeps one type's instances and branches in the processor at a time. */
#include "learn/survey.h"

#include "base/sort.h"
#include "learn/afford.h"

enum { MOST_HITS = 12000000, MOST_FEATURES = 1000000, SPARE_INSTANCES = 8000 }; /* of one type */
enum { SURE_CHARACTERS = 100000, CHARACTERS_A_THREAD = 4000, POLL_WORK = 200000, PREFETCH = 8 };
enum { WORK_A_HIT = 6, WORK_A_FEATURE = 20, LONGEST_FRAGMENT = 6 };

/* Every thread reads it all the time, so it has cache lines to itself. */
typedef struct pass {
    _Alignas(128) survey *survey;
    double least_weight;
    size_t sure;         /* so many words are listed whatever the limits */
    atomic_size_t reach; /* the words to list: a type that meets a limit lowers it for all */
    atomic_size_t next;  /* type */
    atomic_bool failed;
} pass;

static word_span span_of(const items *items) {
    return (word_span){&items->at->word, items->count, sizeof(item)};
}

static void lower_reach(pass *pass, size_t words) {
    words = size_max(words, pass->sure);
    for (size_t reach = pass->reach; words < reach;)
        if (atomic_compare_exchange_weak(&pass->reach, &reach, words))
            break;
}

static ctl_status list_words(pass *pass, lexicon *lexicon, surveyed_type *surveyed) {
    const items *items = pass->survey->items;
    context *context = lexicon->context;
    uint64_t polled = 0;
    lexicon_clear(lexicon);
    lexicon->work = 0;
    size_t word = 0;
    for (; word < pass->reach && !pass->failed; word++) {
        if (word + PREFETCH < items->count)
            __builtin_prefetch(items->at[word + PREFETCH].word.text);
        TRY(lexicon_ask_type(lexicon, surveyed->type, items->at[word].word));
        TRY(allocated(VEC_PUSH(lexicon->hits, END_OF_WORD), context->error));
        if (lexicon->hits.count > MOST_HITS || lexicon->features.count > MOST_FEATURES)
            lower_reach(pass, word + 1);
        if (lexicon->work + lexicon->hits.count < polled + POLL_WORK)
            continue;
        polled = lexicon->work + lexicon->hits.count;
        TRY(context_poll(context));
        if (context->timed_out)
            lower_reach(pass, 0);
    }
    surveyed->words = word;
    surveyed->work =
        lexicon->work + WORK_A_HIT * lexicon->hits.count + WORK_A_FEATURE * lexicon->features.count;
    return CTL_OK;
}

static ctl_status survey_type(pass *pass, struct surveyor *surveyor, surveyed_type *surveyed) {
    const survey *survey = pass->survey;
    lexicon *lexicon = &surveyor->collector.lexicon;
    int64_t *ceiling = &lexicon->ceilings[surveyed->type->order];
    if (is_rationed(surveyed->type) && !surveyed->afforded)
        TRY(afford_ceiling(lexicon, surveyed->type, span_of(survey->items), SPARE_INSTANCES));
    if (surveyed->type->def.fragments && *ceiling > LONGEST_FRAGMENT &&
        surveyed->type->min <= LONGEST_FRAGMENT)
        *ceiling = LONGEST_FRAGMENT;
    surveyed->afforded = true;
    surveyed->postings.count = 0;
    if (surveyed->turned_off || lexicon_skips(lexicon, surveyed->type))
        return CTL_OK;
    TRY(list_words(pass, lexicon, surveyed));
    return allocated(pass->failed || surveyed->words != pass->reach ||
                         postings_make(&surveyor->collector,
                                       &(items){survey->items->at, surveyed->words}, &survey->book,
                                       pass->least_weight, &surveyor->arena, &surveyed->postings),
                     lexicon->context->error);
}

static ctl_status take_types(pass *pass, context *context, struct surveyor *surveyor) {
    const survey *survey = pass->survey;
    lexicon *lexicon = &surveyor->collector.lexicon;
    lexicon->context = context;
    if (!surveyor->ready)
        TRY(lexicon_admit(lexicon, span_of(survey->items)));
    surveyor->ready = true;
    for (size_t i = pass->next++; i < survey->type_count; i = pass->next++)
        if (survey->types[i].words != pass->reach)
            TRY(survey_type(pass, surveyor, &survey->types[i]));
    return CTL_OK;
}

static ctl_status run_part(context *context, size_t part, void *user) {
    pass *pass = user;
    ctl_status status = take_types(pass, context, &pass->survey->surveyors[part]);
    if (status != CTL_OK)
        pass->failed = true;
    return status;
}

static int by_order(const void *a, const void *b) {
    return COMPARE(((const surveyed_type *)a)->type->order,
                   ((const surveyed_type *)b)->type->order);
}

/* After a pilot the heaviest types go first, so that the threads finish together. */
static int by_work(const void *left, const void *right) {
    const surveyed_type *a = left;
    const surveyed_type *b = right;
    return a->work != b->work ? COMPARE(b->work, a->work) : by_order(a, b);
}

ctl_status survey_run(survey *survey, context *context, size_t words, double least_weight,
                      size_t threads) {
    pass pass = {survey, least_weight, .reach = words};
    size_t characters = 0;
    while (characters < SURE_CHARACTERS && pass.sure < words)
        characters += 1 + survey->items->at[pass.sure++].word.chars;
    for (size_t i = 0; i < survey->type_count; i++)
        survey->types[i].words = 0;
    threads = size_min(characters / CHARACTERS_A_THREAD + 1, threads);
    sort(survey->types, survey->type_count, sizeof *survey->types, by_work);
    do {
        survey->words = pass.reach;
        pass.next = 0;
        TRY(parallel_run(context, threads, run_part, &pass));
        TRY(context_poll(context));
    } while (survey->words != pass.reach);
    sort(survey->types, survey->type_count, sizeof *survey->types, by_order);
    return CTL_OK;
}

ctl_status survey_init(survey *survey, context *context, const vocabulary *vocabulary,
                       const items *items) {
    *survey = (struct survey){vocabulary, items, code_book_for(vocabulary, items)};
    arena *arena = &survey->surveyors[0].arena;
    int64_t *ceilings = ceilings_new(vocabulary, arena);
    survey->types = ARENA_NEW(arena, surveyed_type, vocabulary->types.count);
    TRY(allocated(ceilings && survey->types, context->error));
    for (size_t i = 0; i < MOST_THREADS; i++) {
        lexicon_init(&survey->surveyors[i].collector.lexicon, context, vocabulary);
        survey->surveyors[i].collector.lexicon.ceilings = ceilings;
    }
    for (size_t i = 0; i < vocabulary->types.count; i++)
        if (vocabulary->types.at[i]->def.role == CTL_ROLE_TEST)
            survey->types[survey->type_count++].type = vocabulary->types.at[i];
    return CTL_OK;
}

void survey_finish(survey *survey) {
    for (size_t i = 0; i < MOST_THREADS; i++) {
        collector *collector = &survey->surveyors[i].collector;
        lexicon_free(&collector->lexicon);
        free(collector->census.at);
        *collector = (struct collector){0};
    }
}

void survey_free(survey *survey) {
    survey_finish(survey);
    for (size_t i = 0; i < MOST_THREADS; i++)
        arena_free(&survey->surveyors[i].arena);
}
