/* Tests everything that a configuration loads against the ABI's contract. */
#include "study/check.h"

#include "base/random.h"
#include "base/string_set.h"
#include "data/data.h"

enum { RANDOM_WORDS = 240, LONGEST_RANDOM = 12, MOST_EXAMPLES = 500, LONGEST_EXAMPLE = 200 };

/* Short words come first, so that a failing input is an easy one. */
static bool make_words(const ctl_data *examples, string_set *words) {
    static const char *const alphabets[] = {
        "01", "ab", "0123456789", "ACGT", "aeBC xyz_-.", "aAéÉßİ€😀\u0663 1", "\"'\\%\t\n"};
    uint64_t seed = 1;
    size_t id = 0;
    bool made = true;
    for (size_t i = 0; made && i < RANDOM_WORDS; i++) {
        ctl_word alphabet = word_of_string(alphabets[i % CTL_COUNT(alphabets)]);
        buffer text = {0};
        for (size_t j = 0; j < (i * LONGEST_RANDOM + RANDOM_WORDS - 1) / RANDOM_WORDS; j++) {
            ctl_word letter = ctl_slice(alphabet, random_below(&seed, (uint32_t)alphabet.chars), 1);
            buffer_add(&text, letter.text, letter.bytes);
        }
        made = !text.failed && string_set_add(words, word_of_string(buffer_text(&text)), &id);
        buffer_free(&text);
    }
    for (size_t i = 0; made && examples && i < examples->examples.count && i < MOST_EXAMPLES; i++)
        if (examples->examples.at[i].chars <= LONGEST_EXAMPLE)
            made = string_set_add(words, example_word(&examples->examples.at[i]), &id);
    return made;
}

static ctl_status check_filters(context *context, const ctl_config *config, buffer *out) {
    for (size_t i = 0; i < config->filters.count; i++) {
        const filter *filter = config->filters.at[i];
        TRY(check_filter(context, config, filter));
        buffer_printf(out,
                      filter->def->cover
                          ? "ok  filter %s\n"
                          : "--  filter %s makes lists, which are checked as they are learned\n",
                      filter->def->name);
    }
    return CTL_OK;
}

static ctl_status check_all(context *context, const ctl_config *config, const string_set *words,
                            buffer *out) {
    for (size_t i = 0; i < config->loaded.types.count; i++) {
        const node_type *type = config->loaded.types.at[i];
        if (type->def.role != CTL_ROLE_TEST)
            continue;
        TRY(check_type(context, type, words->words.at, words->words.count));
        buffer_printf(out, "ok  predicate %s\n", type->def.name);
    }
    return check_filters(context, config, out);
}

ctl_status ctl_config_check(const ctl_config *config, const ctl_data *examples, char **text,
                            ctl_error *error) {
    context context;
    context_init(&context, error);
    string_set words = {0};
    buffer out = {0};
    ctl_status status = allocated(make_words(examples, &words), error);
    if (status == CTL_OK)
        status = check_all(&context, config, &words, &out);
    if (status == CTL_OK && config->binary)
        status = check_filters(&context, config->binary, &out);
    string_set_free(&words);
    context_free(&context);
    return buffer_finish(&out, status, text, error);
}
