/* A frame is what some sequence of trims leaves of the examples. Every path with those trims shares
 * it, so each test is evaluated once a frame, and a step that trims nothing is a bitwise AND. A
 * plugin is asked about each distinct residual only once. */
#pragma once

#include "learn/lexicon.h"

/* An instance, with the examples whose residuals it accepts. */
typedef struct column {
    const node_type *type;
    ctl_args args;
    uint64_t *coverage;
    struct column *widest; /* of its threshold family, whose members all trim alike; or itself */
    struct frame *trimmed;
} column;

typedef struct frame {
    size_t count;
    uint32_t *members;   /* examples, rising */
    uint32_t *residuals; /* of each member; equal numbers mean equal text */
    /* Once indexed, in tie-break order. Of thresholds that accept the same, only the first. */
    column **columns;
    size_t column_count;
} frame;

typedef struct residual {
    ctl_word word;
    size_t first_hit; /* into the lexicon's hits */
    uint32_t hit_count;
    bool asked;
} residual;

typedef struct frames {
    lexicon lexicon;
    size_t stride; /* words in a bitset over the examples */
    bool cut;      /* time or memory ran out, and a frame was left without columns */
    bool rationed; /* a type's longest texts were too many to list */
    VEC(residual) residuals;
    table residual_index;
    VEC(struct found) found; /* the features of the frame being indexed */
    arena *arena;
} frames;

/* The root frame holds the words themselves. Call frames_free whatever this returns. */
ctl_status frames_init(frames *frames, context *context, const vocabulary *vocabulary,
                       const ctl_word *words, size_t count, arena *arena, frame **root);
void frames_free(frames *frames);
/* Whether the frames, and the rest of their arena, have passed the limit on memory. */
bool frames_are_full(const frames *frames);

/* Fills in the frame's columns, unless that is done. */
ctl_status frame_index(frames *frames, frame *frame);
/* The frame after trimming by one of its columns. */
ctl_status frame_trim(frames *frames, const frame *frame, column *column, struct frame **trimmed);
/* Whether the examples in `coverage`, members of both frames, have the same residuals in both. */
bool frames_agree(const frame *a, const frame *b, const uint64_t *coverage);
