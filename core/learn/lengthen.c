/* Candidates are listed from a few words, judged on a few more, and then tested on the fragment's.
 */
#include "learn/lengthen.h"

#include <conceptree/bits.h>
#include <math.h>

enum { LISTED = 3, FEWEST_JUDGES = 5, MOST_JUDGES = 24, MOST_CANDIDATES = 512 };
enum { ONE_IN = 5 }; /* judges may lack a candidate */

typedef struct candidates {
    ctl_listing listing; /* first */
    word_index *index;
    const posting *fragment;
    ctl_word judges[MOST_JUDGES];
    size_t judge_count;
    ctl_word texts[MOST_CANDIDATES];
    size_t count;
    arena arena;
    bool exhausted;
} candidates;

static void on_text(ctl_listing *listing, const ctl_args *args) {
    candidates *candidates = (struct candidates *)listing;
    ctl_word part = candidates->fragment->feature.args.text;
    ctl_word text = args->text;
    if (candidates->count == MOST_CANDIDATES || text.chars <= part.chars ||
        (int64_t)text.chars > listing->max || !memmem(text.text, text.bytes, part.text, part.bytes))
        return;
    text.text = arena_text(&candidates->arena, text.text, text.bytes);
    candidates->exhausted |= !text.text;
    candidates->texts[candidates->count++] = text;
}

static ctl_word word_at(const word_index *index, uint32_t word) {
    return index->survey.items->at[word].word;
}

static ctl_status list_candidates(candidates *candidates, int64_t longest) {
    context *context = candidates->index->context;
    const node_type *type = candidates->fragment->feature.type;
    arena mark = context->scratch;
    ctl_call call = {&context->host, type->def.state};
    candidates->listing =
        (ctl_listing){on_text, type->min, longest < type->max ? longest : type->max};
    for (size_t i = 0; i < LISTED; i++)
        if (type->def.list(&call, candidates->judges[i], &candidates->listing) < 0)
            return context_failure(context, "predicate", type->def.name);
    context_rewind(context, &mark);
    return allocated(!candidates->exhausted, context->error);
}

/* best[0] is the longest of those that the most judges have, and best[1] the longest that most
 * have. */
static ctl_status judge(const candidates *candidates, ctl_word best[2]) {
    size_t most = 0;
    size_t spared = candidates->judge_count / ONE_IN;
    for (const ctl_word *text = candidates->texts; text < candidates->texts + candidates->count;
         text++) {
        size_t votes = 0;
        for (size_t i = 0; i < candidates->judge_count && i - votes <= spared; i++) {
            bool accepted = false;
            TRY(type_test(candidates->index->context, candidates->fragment->feature.type,
                          &(ctl_args){.text = *text}, candidates->judges[i], &accepted));
            votes += accepted;
        }
        if (votes + spared < candidates->judge_count)
            continue;
        if (votes > most || (votes == most && text->chars > best[0].chars))
            best[0] = *text;
        most = votes > most ? votes : most;
        best[1] = text->chars > best[1].chars ? *text : best[1];
    }
    return CTL_OK;
}

/* Someone who has the words can be shown a place where a common text stands, and told its length.
 */
static double pointing_bits(const word_index *index, const posting *posting) {
    const code_book *book = &index->survey.book;
    const feature *feature = &posting->feature;
    double share = posting->count / (book->mean_length * (double)index->words);
    return fmin(instance_bits(book, feature->type, &feature->args, 0),
                unit_bits(book, feature->type, fmin(share, 1)) +
                    log2((double)feature->args.text.chars));
}

static ctl_status add_test(word_index *index, const posting *fragment, ctl_word text) {
    posting *whole = ARENA_NEW(&index->arena, posting, 1);
    uint32_t *members = arena_array(&index->arena, fragment->count, sizeof *members);
    TRY(allocated(whole && members &&
                      feature_make(fragment->feature.type, &(ctl_args){.text = text}, &index->arena,
                                   &whole->feature),
                  index->context->error));
    whole->members = members;
    for (size_t i = 0; i < fragment->count; i++) {
        bool accepted = false;
        TRY(type_test(index->context, whole->feature.type, &whole->feature.args,
                      word_at(index, fragment->members[i]), &accepted));
        members[whole->count] = fragment->members[i];
        whole->count += accepted;
    }
    uint32_t test = (uint32_t)(index->count + index->added++);
    index->tests[test] = (indexed_test){whole, 0, test + 1};
    index->bits[test] = (float)pointing_bits(index, whole);
    return CTL_OK;
}

static ctl_status find_wholes(candidates *candidates, bool negated, size_t room, uint32_t *found,
                              size_t *count) {
    word_index *index = candidates->index;
    ctl_word best[2] = {0};
    /* Mostly there is nothing, which one more character shows. */
    TRY(list_candidates(candidates, (int64_t)candidates->fragment->feature.args.text.chars + 1));
    TRY(judge(candidates, best));
    if (best[0].chars == 0)
        return CTL_OK;
    TRY(list_candidates(candidates, UNBOUNDED));
    TRY(judge(candidates, best));
    for (size_t i = 0; i < 2 && *count < room && index->added < MOST_ADDED; i++) {
        if (best[i].chars <= (i ? best[0].chars : 0))
            continue;
        found[*count] = 2 * (uint32_t)(index->count + index->added) + negated;
        TRY(add_test(index, candidates->fragment, best[i]));
        TRY(allocated(index_coverage(index, found[(*count)++]), index->context->error));
    }
    return CTL_OK;
}

ctl_status lengthen(word_index *index, uint32_t literal, const uint64_t *examples, uint32_t *found,
                    size_t *count) {
    const posting *fragment = index->tests[literal / 2].posting;
    size_t room = *count;
    *count = 0;
    if (!fragment->feature.type->def.fragments)
        return CTL_OK;
    candidates candidates = {.index = index, .fragment = fragment};
    for (size_t i = 0; i < fragment->count && candidates.judge_count < MOST_JUDGES; i++)
        if (ctl_bits_has(examples, fragment->members[i]))
            candidates.judges[candidates.judge_count++] = word_at(index, fragment->members[i]);
    if (candidates.judge_count < FEWEST_JUDGES)
        return CTL_OK;
    ctl_status status = find_wholes(&candidates, literal % 2, room, found, count);
    arena_free(&candidates.arena);
    return status;
}
