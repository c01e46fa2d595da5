/* Tries the binary configuration, and weighs its model against the general one's. */
#include "learn/choose.h"

#include "base/sort.h"
#include "learn/bits.h"
#include "learn/by_list.h"
#include "learn/by_sample.h"

#define CLEARLY_FEWER_BITS 9.0
#define FEWEST_GENERAL_BITS 7.0 /* of any model with a rule */

/* On a sample of a large set, more rules than this are taken for memorising. */
enum { MOST_SAMPLED_RULES = 6 };
enum { SKETCH_SIZE = 320 };

/* Takes eight characters at once. The last eight may overlap those before. */
static bool is_binary(ctl_word word) {
    enum { STRETCH = 32 }; /* most words then take one turn, which is easy to predict */
    const uint64_t ones = UINT64_MAX / 0xff * '1';
    const uint64_t low_bits = UINT64_MAX / 0xff;
    uint64_t strays = 0;
    if (word.bytes < sizeof strays)
        return strspn(word.text, "01") == word.bytes;
    for (size_t at = 0; at < word.bytes; at += STRETCH)
        for (size_t i = 0; i < STRETCH; i += sizeof strays) {
            uint64_t eight = 0;
            memcpy(&eight, word.text + size_min(at + i, word.bytes - sizeof eight), sizeof eight);
            strays |= (eight | low_bits) ^ ones;
        }
    return strays == 0;
}

bool data_is_binary(const ctl_data *data) {
    bool binary = data->labels.words.count == 2;
    for (size_t i = 0; binary && i < data->examples.count; i++)
        binary = is_binary(example_word(&data->examples.at[i]));
    return binary;
}

ctl_status learn_as_configured(job *job, ctl_model **model) {
    const filter *filter = job->config->filter;
    if (job->labels.count == 1)
        return job_constant_model(job, model);
    return filter->def->list ? learn_by_list(job, filter, model)
                             : learn_by_cover(job, SIZE_MAX, model);
}

static double bits_of(const job *job, const ctl_config *config, const ctl_model *model) {
    code_book book = code_book_for(&config->vocabulary, &job->drawn.items);
    return model_bits(&book, model);
}

/* Leaves the loser in *other. */
static ctl_status weigh_both(job *job, ctl_model **model, ctl_model **other) {
    const ctl_config *general = job->config;
    job->config = general->binary;
    ctl_status fitted = learn_by_cover(job, MOST_SAMPLED_RULES, model);
    TRY(fitted == CTL_UNCOVERED ? CTL_OK : fitted);
    double bits = fitted == CTL_OK ? bits_of(job, job->config, *model) : 0;
    if (fitted == CTL_OK && bits <= FEWEST_GENERAL_BITS + CLEARLY_FEWER_BITS)
        return CTL_OK;
    job->config = general;
    /* More examples only make a description longer, so a sample can show that none is short enough.
     */
    if (fitted == CTL_OK && job->drawn.items.count > 4 * SKETCH_SIZE) {
        TRY(sketch_list(job, general->filter, SKETCH_SIZE, other));
        if (bits <= bits_of(job, general, *other) + CLEARLY_FEWER_BITS)
            return CTL_OK;
    }
    ctl_status status = learn_as_configured(job, other);
    TRY(status == CTL_UNCOVERED ? CTL_OK : status);
    if (fitted == CTL_OK &&
        (status != CTL_OK || bits <= bits_of(job, general, *other) + CLEARLY_FEWER_BITS))
        return CTL_OK;
    ctl_model *loser = *model;
    *model = *other;
    *other = loser;
    return status;
}

ctl_status learn_by_choice(job *job, ctl_model **model) {
    const ctl_config *binary = job->config->binary;
    if (!binary || !binary->filter->def->cover || !data_is_binary(job->labels.data))
        return learn_as_configured(job, model);
    if (job->config->filter->def->cover) { /* the user has named a cover filter */
        job->config = binary;
        return learn_as_configured(job, model);
    }
    ctl_model *other = NULL;
    ctl_status status = weigh_both(job, model, &other);
    ctl_model_free(other);
    return status;
}
