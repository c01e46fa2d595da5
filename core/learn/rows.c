/* Transposes the postings, a band of words at a time so that the rows being written fit the cache.
 */
#include "learn/rows.h"

#include "base/sort.h"

enum { BAND_WORDS = 16384, ENTRIES_A_THREAD = 100000 };

/* Rising words that are still to be entered. */
typedef struct stretch {
    const uint32_t *next, *end;
} stretch;

typedef struct transposing {
    word_index *index;
    stretch *columns; /* by test */
    size_t parts;
    bool counted; /* the rows' lengths are known */
} transposing;

static stretch skip_to(stretch column, size_t word) {
    for (const uint32_t *high = word ? column.end : column.next; column.next < high;) {
        const uint32_t *middle = column.next + (high - column.next) / 2;
        column.next = *middle < word ? middle + 1 : column.next;
        high = *middle < word ? high : middle;
    }
    return column;
}

/* row_start[word + 1] is first the row's length, and then where its next test goes. */
static ctl_status enter_part(context *context, size_t part, void *user) {
    const transposing *transposing = user;
    const word_index *index = transposing->index;
    size_t *places = index->row_start + 1;
    size_t first = part_start(index->words, transposing->parts, part);
    size_t last = part_start(index->words, transposing->parts, part + 1);
    arena mark = context->scratch;
    stretch *columns = arena_array(&context->scratch, index->count, sizeof *columns);
    TRY(allocated(columns, context->error));
    for (size_t test = 0; test < index->count; test++)
        columns[test] = skip_to(transposing->columns[test], first);
    for (size_t band = first; band < last; band += BAND_WORDS) {
        size_t end = size_min(band + BAND_WORDS, last);
        for (uint32_t test = 0; test < index->count; test++) {
            stretch column = columns[test];
            for (; transposing->counted && column.next < column.end && *column.next < end;
                 column.next++)
                index->rows[places[*column.next]++] = test;
            for (; column.next < column.end && *column.next < end; column.next++)
                places[*column.next]++;
            columns[test] = column;
        }
    }
    context_rewind(context, &mark);
    return CTL_OK;
}

/* Returns the number of entries. */
static size_t choose_columns(word_index *index, stretch *columns) {
    size_t entries = index->inverted = index->size = 0;
    for (size_t i = 0; i < index->count; i++) {
        const posting *posting = index->tests[i].posting;
        size_t count = posting->others ? index->words - posting->count : posting->count;
        columns[i].next = posting->others ? posting->others : posting->members;
        columns[i].end = columns[i].next + count;
        index->inverted += posting->others != NULL;
        index->size += posting->count + 1;
        entries += count;
    }
    return entries;
}

ctl_status rows_make(word_index *index) {
    context *context = index->context;
    stretch *columns = arena_array(&index->arena, index->count, sizeof *columns);
    TRY(allocated(columns, context->error));
    size_t entries = choose_columns(index, columns);
    index->rows = arena_array(&index->arena, entries, sizeof *index->rows);
    index->row_start = ARENA_NEW(&index->arena, size_t, index->words + 1);
    TRY(allocated(index->rows && index->row_start, context->error));
    transposing transposing = {index, columns,
                               size_min(entries / ENTRIES_A_THREAD + 1, index->threads)};
    TRY(parallel_run(context, transposing.parts, enter_part, &transposing));
    for (size_t word = 0, start = 0; word < index->words; word++) {
        size_t length = index->row_start[word + 1];
        index->row_start[word + 1] = start;
        start += length;
    }
    transposing.counted = true;
    return parallel_run(context, transposing.parts, enter_part, &transposing);
}
