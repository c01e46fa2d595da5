/* Makes up strings, or reads a pool of them. */
#include "study/candidates.h"

#include "base/random.h"
#include "base/sort.h"
#include "data/lines.h"
#include "study/probes.h"

enum { MOST_SHORT = 256, USUAL_LENGTH = 6, MUTANTS = 400 };

typedef struct making {
    string_set known, made;
    buffer text, room;
} making;

static void making_free(making *making) {
    string_set_free(&making->known);
    string_set_free(&making->made);
    buffer_free(&making->text);
    buffer_free(&making->room);
}

static ctl_status add_unknown(const making *making, ctl_word word, string_set *candidates,
                              ctl_error *error) {
    size_t id = 0;
    return allocated(
        string_set_find(&making->known, word, &id) || string_set_add(candidates, word, &id), error);
}

static void add_part(buffer *text, ctl_word word, size_t first, size_t end) {
    ctl_word part = ctl_slice(word, first, end - first);
    buffer_add(text, part.text, part.bytes);
}

/* One example's start and another's end; or one with a few characters replaced by another's. */
static void mutate(uint64_t *seed, ctl_word a, ctl_word b, buffer *text) {
    size_t cut = random_below(seed, (uint32_t)a.chars + 1);
    size_t from = random_below(seed, (uint32_t)b.chars + 1);
    bool crossing = random_below(seed, 2);
    buffer_truncate(text, 0);
    add_part(text, a, 0, cut);
    add_part(text, b, from, crossing ? b.chars : size_min(from + random_below(seed, 3), b.chars));
    if (!crossing)
        add_part(text, a, size_min(cut + random_below(seed, 3), a.chars), a.chars);
}

static ctl_status add_mutants(making *making, ctl_error *error) {
    size_t count = making->known.words.count;
    ctl_word *parents = arena_array(&making->made.text, count, sizeof *parents);
    TRY(allocated(parents, error));
    memcpy(parents, making->known.words.at, count * sizeof *parents);
    sort(parents, count, sizeof *parents, word_order);
    uint64_t seed = 1;
    for (size_t i = 0, id = 0; i < MUTANTS; i++) {
        ctl_word first = parents[random_below(&seed, (uint32_t)count)];
        ctl_word mutant;
        mutate(&seed, first, parents[random_below(&seed, (uint32_t)count)], &making->text);
        TRY(allocated(!making->text.failed, error));
        if (making->text.bytes.count > WORD_LIMIT || strpbrk(buffer_text(&making->text), "\r\n"))
            continue;
        TRY(word_make(buffer_text(&making->text), making->text.bytes.count, &making->room, &mutant,
                      error));
        TRY(allocated(string_set_add(&making->made, mutant, &id), error));
    }
    return CTL_OK;
}

static ctl_status make(making *making, const ctl_data *data, string_set *candidates,
                       ctl_error *error) {
    size_t longest = longest_example(data);
    TRY(probes_add_examples(data, &making->known, error));
    TRY(probes_add_short(data, size_max(longest, USUAL_LENGTH), MOST_SHORT, &making->made, error));
    if (making->made.words.at[making->made.words.count - 1].chars <
        size_max(longest, USUAL_LENGTH)) {
        string_set_free(&making->made);
        TRY(add_mutants(making, error));
    }
    for (size_t i = 0; i < making->made.words.count; i++)
        if (making->made.words.at[i].bytes)
            TRY(add_unknown(making, making->made.words.at[i], candidates, error));
    return CTL_OK;
}

ctl_status candidates_make(const ctl_data *data, string_set *candidates, ctl_error *error) {
    making making = {0};
    ctl_status status = make(&making, data, candidates, error);
    making_free(&making);
    return status;
}

static ctl_status read_pool(making *making, lines *lines, string_set *candidates,
                            ctl_error *error) {
    for (ctl_word line = {0}; line.text || !lines->ended;) {
        if (!line.text)
            TRY(lines_fill(lines, error));
        TRY(lines_take(lines, &line, error));
        if (line.text && line.bytes)
            TRY(add_unknown(making, line, candidates, error));
    }
    return CTL_OK;
}

ctl_status candidates_read(const ctl_data *data, const char *path, const char *encoding,
                           string_set *candidates, ctl_error *error) {
    making making = {0};
    lines lines;
    ctl_status status = lines_open(&lines, path, encoding, error);
    if (status == CTL_OK)
        status = probes_add_examples(data, &making.known, error);
    if (status == CTL_OK)
        status = read_pool(&making, &lines, candidates, error);
    lines_close(&lines);
    making_free(&making);
    return status;
}
