/* The evaluator: every interface, and the check on what was learned, goes through it. */
#pragma once

#include "model/model.h"

/* Words are taken a block at a time, so that each step runs in a tight loop. */
enum { DECIDE_BLOCK = 512 };

/* Narrows `which`, indices into up to DECIDE_BLOCK words, to those that the path accepts. */
ctl_status path_sift(context *context, path path, const ctl_word *words, uint32_t *which,
                     size_t *count);

/* Finds the rule that decides each of up to DECIDE_BLOCK words. */
ctl_status model_decide_block(context *context, const ctl_model *model, const ctl_word *words,
                              size_t count, uint32_t *rules);

static inline ctl_status path_accepts(context *context, path path, ctl_word word, bool *accepted) {
    size_t count = 1;
    TRY(path_sift(context, path, &word, &(uint32_t){0}, &count));
    *accepted = count;
    return CTL_OK;
}

static inline ctl_status model_decide(context *context, const ctl_model *model, ctl_word word,
                                      size_t *rule) {
    uint32_t found = 0;
    TRY(model_decide_block(context, model, &word, 1, &found));
    *rule = found;
    return CTL_OK;
}
