/* Interns residuals, and builds frames and their columns. */
#include "learn/frame.h"

#include "base/sort.h"
#include "base/word.h"
#include "learn/afford.h"

#include <conceptree/bits.h>

#define MEMORY_LIMIT ((size_t)3 << 30)
enum { POLL_EVERY = 1024, SLOW_WORD = 256, WORK_A_TRIM = 40, SPARE_INSTANCES = 500000 };

struct found {
    const feature *feature; /* set once listing is over and the lexicon no longer moves */
    uint32_t id;
    uint64_t *coverage;
};

/* `lasting` says that the word's text outlives the search, and needs no copy. */
static ctl_status intern(frames *frames, ctl_word word, bool lasting, uint32_t *id) {
    uint64_t hash = hash_bytes(word.text, word.bytes);
    for (table_probe probe = table_find(&frames->residual_index, hash);
         table_next(&frames->residual_index, &probe);) {
        ctl_word known = frames->residuals.at[probe.id].word;
        *id = probe.id;
        if (known.bytes == word.bytes && memcmp(known.text, word.text, word.bytes) == 0)
            return CTL_OK;
    }
    *id = (uint32_t)frames->residuals.count;
    word.text = lasting ? word.text : arena_text(frames->arena, word.text, word.bytes);
    return allocated(word.text && VEC_PUSH(frames->residuals, (residual){.word = word}) &&
                         table_add(&frames->residual_index, hash, *id),
                     frames->lexicon.context->error);
}

static ctl_status frame_new(frames *frames, size_t room, frame **made) {
    frame *frame = *made = ARENA_NEW(frames->arena, struct frame, 1);
    uint32_t *both = arena_array(frames->arena, room, 2 * sizeof *both);
    TRY(allocated(frame && both, frames->lexicon.context->error));
    frame->members = both;
    frame->residuals = both + room;
    return CTL_OK;
}

static ctl_status ration(frames *frames, word_span words) {
    lexicon *lexicon = &frames->lexicon;
    for (size_t i = 0; i < lexicon->vocabulary->types.count; i++) {
        const node_type *type = lexicon->vocabulary->types.at[i];
        if (!is_rationed(type))
            continue;
        if (!lexicon->ceilings)
            lexicon->ceilings = ceilings_new(lexicon->vocabulary, frames->arena);
        TRY(allocated(lexicon->ceilings, lexicon->context->error));
        TRY(afford_ceiling(lexicon, type, words, SPARE_INSTANCES));
        frames->rationed |= lexicon->ceilings[type->order] < type->max;
        lexicon_clear(lexicon);
    }
    return CTL_OK;
}

ctl_status frames_init(frames *frames, context *context, const vocabulary *vocabulary,
                       const ctl_word *words, size_t count, arena *arena, frame **root) {
    *frames = (struct frames){.stride = ctl_bits_words(count), .arena = arena};
    lexicon_init(&frames->lexicon, context, vocabulary);
    word_span span = {words, count, sizeof *words};
    TRY(lexicon_admit(&frames->lexicon, span));
    TRY(ration(frames, span));
    TRY(frame_new(frames, count, root));
    for (size_t i = 0; i < count; i++) {
        (*root)->members[(*root)->count++] = (uint32_t)i;
        TRY(intern(frames, words[i], true, &(*root)->residuals[i]));
    }
    return CTL_OK;
}

void frames_free(frames *frames) {
    lexicon_free(&frames->lexicon);
    free(frames->residuals.at);
    free(frames->found.at);
    table_free(&frames->residual_index);
}

bool frames_are_full(const frames *frames) {
    return frames->arena->held + frames->residuals.capacity * sizeof(residual) +
               frames->lexicon.hits.capacity * sizeof(uint32_t) +
               frames->lexicon.features.capacity * sizeof(feature) >
           MEMORY_LIMIT;
}

static ctl_status ask(frames *frames, residual *residual) {
    lexicon *lexicon = &frames->lexicon;
    residual->asked = true;
    residual->first_hit = lexicon->hits.count;
    TRY(lexicon_ask(lexicon, residual->word));
    residual->hit_count = (uint32_t)(lexicon->hits.count - residual->first_hit);
    bool slow =
        lexicon->asked % POLL_EVERY == 0 || residual->word.bytes + residual->hit_count > SLOW_WORD;
    return slow ? context_poll(lexicon->context) : CTL_OK;
}

/* Adds a member to the coverage of each of its features. A feature's mark is its place in `found`,
 * plus one. */
static ctl_status collect(frames *frames, uint32_t member, residual *residual) {
    lexicon *lexicon = &frames->lexicon;
    if (!residual->asked)
        TRY(ask(frames, residual));
    for (size_t i = 0; i < residual->hit_count && !frames->cut; i++) {
        uint32_t id = lexicon->hits.at[residual->first_hit + i];
        feature *feature = &lexicon->features.at[id];
        if (!feature->mark) {
            struct found fresh = {NULL, id, ARENA_NEW(frames->arena, uint64_t, frames->stride)};
            TRY(allocated(fresh.coverage && VEC_PUSH(frames->found, fresh),
                          lexicon->context->error));
            feature->mark = (uint32_t)frames->found.count;
            if (frames->found.count % POLL_EVERY == 0)
                TRY(context_poll(lexicon->context));
            frames->cut = frames_are_full(frames) || lexicon->context->timed_out;
        }
        ctl_bits_add(frames->found.at[feature->mark - 1].coverage, member);
    }
    lexicon->work += 2 * (uint64_t)residual->hit_count;
    return CTL_OK;
}

static int by_family(const void *a, const void *b) {
    return feature_compare(((const struct found *)a)->feature, ((const struct found *)b)->feature);
}

static int by_tie_break(const void *left, const void *right) {
    const column *a = *(column *const *)left;
    const column *b = *(column *const *)right;
    return a->type != b->type ? COMPARE(a->type->order, b->type->order)
                              : args_compare(&a->args, &b->args);
}

/* Turns the measures of a threshold family into thresholds: each the least n that accepts what
 * has that measure or more. */
static void make_columns(const frames *frames, column *columns) {
    const struct found *found = frames->found.at;
    for (size_t i = 0; i < frames->found.count; i++) {
        const feature *feature = found[i].feature;
        bool follows = i > 0 && feature_same_family(found[i - 1].feature, feature);
        columns[i] = (column){feature->type, feature->args, found[i].coverage,
                              follows ? columns[i - 1].widest : &columns[i], NULL};
        if (feature->type->def.at_least)
            columns[i].args.n = follows ? found[i - 1].feature->args.n + 1 : feature->type->min;
    }
    for (size_t i = frames->found.count; i-- > 1;)
        if (columns[i].widest != &columns[i])
            ctl_bits_unite(columns[i - 1].coverage, columns[i].coverage, frames->stride);
}

ctl_status frame_index(frames *frames, frame *frame) {
    if (frame->columns)
        return CTL_OK;
    frames->found.count = 0;
    for (size_t i = 0; i < frame->count; i++) {
        TRY(collect(frames, frame->members[i], &frames->residuals.at[frame->residuals[i]]));
        frames->cut |= frames->lexicon.context->timed_out;
        if (frames->cut)
            return CTL_OK;
    }
    size_t count = frame->column_count = frames->found.count;
    for (size_t i = 0; i < count; i++) {
        feature *feature = &frames->lexicon.features.at[frames->found.at[i].id];
        frames->found.at[i].feature = feature;
        feature->mark = 0;
    }
    sort(frames->found.at, count, sizeof(struct found), by_family);
    column *columns = arena_array(frames->arena, count, sizeof *columns);
    frame->columns = arena_array(frames->arena, count, sizeof(column *));
    TRY(allocated(columns && frame->columns, frames->lexicon.context->error));
    make_columns(frames, columns);
    for (size_t i = 0; i < count; i++)
        frame->columns[i] = &columns[i];
    sort(frame->columns, count, sizeof(column *), by_tie_break);
    frames->lexicon.work += count * (100 + frames->stride);
    return CTL_OK;
}

static ctl_status trim_residual(frames *frames, const column *column, uint32_t *id) {
    context *context = frames->lexicon.context;
    arena mark = context->scratch;
    ctl_word whole = frames->residuals.at[*id].word;
    ctl_word rest;
    TRY(type_trim(context, column->type, &column->args, whole, &rest));
    TRY(intern(frames, rest, (uintptr_t)rest.text - (uintptr_t)whole.text < whole.bytes, id));
    context_rewind(context, &mark);
    frames->lexicon.work += WORK_A_TRIM + whole.bytes / 2;
    return CTL_OK;
}

ctl_status frame_trim(frames *frames, const frame *frame, column *column, struct frame **trimmed) {
    column = column->widest;
    if (column->trimmed) {
        *trimmed = column->trimmed;
        return CTL_OK;
    }
    TRY(frame_new(frames, ctl_bits_count(column->coverage, frames->stride), trimmed));
    struct frame *made = column->trimmed = *trimmed;
    for (size_t i = 0; i < frame->count; i++) {
        if (!ctl_bits_has(column->coverage, frame->members[i]))
            continue;
        made->members[made->count] = frame->members[i];
        made->residuals[made->count] = frame->residuals[i];
        TRY(trim_residual(frames, column, &made->residuals[made->count++]));
    }
    frames->lexicon.work += frame->count;
    return CTL_OK;
}

bool frames_agree(const frame *a, const frame *b, const uint64_t *coverage) {
    for (size_t i = 0, j = 0; a != b && i < a->count; i++) {
        if (!ctl_bits_has(coverage, a->members[i]))
            continue;
        while (b->members[j] != a->members[i])
            j++;
        if (a->residuals[i] != b->residuals[j])
            return false;
    }
    return true;
}
