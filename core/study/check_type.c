/* Checks one node type: it is deterministic, trimming shortens, and listing and testing agree. */
#include "study/check.h"

#include "base/word.h"
#include "learn/lexicon.h"
#include "model/notation.h"

enum { MOST_ENUMERATED = 4000, PADDING = 8 };

typedef struct trial {
    lexicon lexicon; /* its features are the instances to try, and its hits the word's listing */
    step step;
    ctl_word word;
    ctl_word moved; /* the same text, with other bytes after it */
} trial;

static ctl_status fault(const trial *trial, const char *cause) {
    buffer text = {0};
    notation_write_step(&text, &trial->step);
    buffer_puts(&text, " on the input ");
    word_quote(&text, trial->word);
    error_set(trial->lexicon.context->error, CTL_PLUGIN_FAILED, "predicate %s: %s",
              buffer_text(&text), cause);
    buffer_free(&text);
    return CTL_PLUGIN_FAILED;
}

static ctl_status check_trim(const trial *trial) {
    context *context = trial->lexicon.context;
    const step *step = &trial->step;
    ctl_word rest;
    ctl_word again;
    TRY(type_trim(context, step->type, &step->args, trial->word, &rest));
    if (rest.bytes >= trial->word.bytes && rest.bytes > 0)
        return fault(trial, "trimming does not shorten it");
    buffer room = {0};
    ctl_word valid;
    ctl_status status = word_make(rest.text, rest.bytes, &room, &valid, context->error);
    buffer_free(&room);
    if (status != CTL_OK || ctl_word_of(rest.text, rest.bytes).chars != rest.chars)
        return fault(trial, "trimming leaves bad UTF-8, or a wrong count of characters");
    ctl_args lowest = step->args;
    lowest.n = step->type->def.at_least ? step->type->min : lowest.n;
    TRY(type_trim(context, step->type, &lowest, trial->moved, &again));
    return word_equal(rest, again) ? CTL_OK
                                   : fault(trial, "trimming is not deterministic, or depends on "
                                                  "the threshold");
}

static bool is_listed(const trial *trial, const feature *wanted) {
    const lexicon *lexicon = &trial->lexicon;
    for (size_t i = 0; wanted->type->def.at_least && i < lexicon->hits.count; i++) {
        const feature *listed = &lexicon->features.at[lexicon->hits.at[i]];
        if (feature_same_family(listed, wanted) && listed->args.n >= wanted->args.n)
            return true;
    }
    return wanted->mark == lexicon->asked;
}

static ctl_status check_instance(trial *trial, const feature *feature) {
    context *context = trial->lexicon.context;
    const node_type *type = feature->type;
    bool accepted = false;
    bool again = false;
    trial->step = (step){type, feature->args, false, false};
    TRY(type_test(context, type, &feature->args, trial->word, &accepted));
    TRY(type_test(context, type, &feature->args, trial->moved, &again));
    if (accepted != again || (!type->def.list && accepted != is_listed(trial, feature)))
        return fault(trial, "the test is not deterministic, or reads past the end of the word");
    if (accepted != is_listed(trial, feature))
        return fault(trial, accepted ? "the test accepts it, but the listing leaves it out"
                                     : "it is listed, but the test rejects it");
    ctl_call call = {&context->host, type->def.state, feature->args};
    if (accepted && type->def.screen &&
        type->def.screen(&call, &trial->word, &(uint32_t){0}, 1) != 1)
        return fault(trial, "the test accepts it, but the screen drops it");
    return accepted && type->def.trim ? check_trim(trial) : CTL_OK;
}

static ctl_status check_word(trial *trial, const node_type *type, ctl_word word) {
    lexicon *lexicon = &trial->lexicon;
    arena *scratch = &lexicon->context->scratch;
    arena mark = *scratch;
    char *moved = arena_zeroed(scratch, word.bytes + PADDING + 1, 1);
    TRY(allocated(moved, lexicon->context->error));
    memset(mempcpy(moved, word.text, word.bytes), '1', PADDING);
    trial->word = word;
    trial->moved = (ctl_word){moved, word.bytes, word.chars};
    lexicon->hits.count = 0;
    TRY(lexicon_ask_type(lexicon, type, word));
    for (size_t i = 0; i < lexicon->hits.count; i++)
        lexicon->features.at[lexicon->hits.at[i]].mark = lexicon->asked;
    for (size_t i = 0; i < lexicon->features.count; i++)
        TRY(check_instance(trial, &lexicon->features.at[i]));
    arena_rewind(scratch, &mark);
    return CTL_OK;
}

/* The instances to try are those listed for any word, and those that can be enumerated. */
static ctl_status run_trial(trial *trial, const node_type *type, const ctl_word *words,
                            size_t count) {
    lexicon *lexicon = &trial->lexicon;
    TRY(lexicon_admit(lexicon, (word_span){words, count, sizeof *words}));
    for (size_t i = 0; i < count; i++)
        TRY(allocated(universe_add(&lexicon->universe, words[i]), lexicon->context->error));
    for (size_t i = 0; i < count; i++)
        TRY(lexicon_ask_type(lexicon, type, words[i]));
    instances each = instances_of(type, &lexicon->universe);
    for (size_t i = 0;
         type_is_enumerable(&type->def) && i < MOST_ENUMERATED && instances_next(&each); i++)
        TRY(lexicon_include(lexicon, type, &each.args));
    for (size_t i = 0; i < count; i++)
        TRY(check_word(trial, type, words[i]));
    return CTL_OK;
}

ctl_status check_type(context *context, const node_type *type, const ctl_word *words,
                      size_t count) {
    vocabulary alone = {0};
    trial trial = {0};
    lexicon_init(&trial.lexicon, context, &alone);
    ctl_status status = vocabulary_add(&alone, type, context->error);
    if (status == CTL_OK)
        status = run_trial(&trial, type, words, count);
    lexicon_free(&trial.lexicon);
    vocabulary_free(&alone);
    return status;
}
