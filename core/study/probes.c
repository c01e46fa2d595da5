/* Enumerates short strings, and compares models on them. */
#include "study/probes.h"

#include "base/sort.h"
#include "learn/choose.h"
#include "learn/universe.h"
#include "model/decide.h"

size_t longest_example(const ctl_data *data) {
    size_t longest = 0;
    for (size_t i = 0; i < data->examples.count; i++)
        longest = size_max(longest, data->examples.at[i].chars);
    return longest;
}

/* Each length is the previous one's strings with each character appended. */
static bool enumerate(const ctl_word *alphabet, size_t size, size_t longest, size_t most,
                      string_set *probes) {
    buffer text = {0};
    size_t id = 0;
    bool made = string_set_add(probes, word_of_string(""), &id);
    for (size_t length = 0, first = 0; made && length < longest; length++) {
        size_t end = probes->words.count;
        for (; made && first < end && probes->words.count + (end - first) * size <= most; first++)
            for (size_t i = 0; made && i < size; i++) {
                buffer_truncate(&text, 0);
                buffer_puts(&text, probes->words.at[first].text);
                buffer_puts(&text, alphabet[i].text);
                made =
                    !text.failed && string_set_add(probes, word_of_string(buffer_text(&text)), &id);
            }
    }
    buffer_free(&text);
    return made;
}

ctl_status probes_add_short(const ctl_data *data, size_t longest, size_t most, string_set *probes,
                            ctl_error *error) {
    universe universe = {0};
    bool made = true;
    for (size_t i = 0; made && i < data->examples.count; i++)
        made = universe_add(&universe, example_word(&data->examples.at[i]));
    made = made && (!data_is_binary(data) || universe_add(&universe, word_of_string("01")));
    ctl_word *alphabet = universe.characters.words.at;
    size_t size = universe.characters.words.count;
    sort(alphabet, size, sizeof *alphabet, word_order);
    made = made && enumerate(alphabet, size, longest, most, probes);
    universe_free(&universe);
    return allocated(made, error);
}

ctl_status probes_add_examples(const ctl_data *data, string_set *probes, ctl_error *error) {
    for (size_t i = 0, id = 0; i < data->examples.count; i++)
        TRY(allocated(string_set_add(probes, example_word(&data->examples.at[i]), &id), error));
    return CTL_OK;
}

ctl_status models_agree(context *context, const ctl_model *a, const ctl_model *b,
                        const string_set *probes, bool *agree) {
    *agree = true;
    for (size_t i = 0; *agree && i < probes->words.count; i++) {
        size_t first = 0;
        size_t second = 0;
        TRY(model_decide(context, a, probes->words.at[i], &first));
        TRY(model_decide(context, b, probes->words.at[i], &second));
        *agree = strcmp(ctl_model_label(a, ctl_model_rule_label(a, first)),
                        ctl_model_label(b, ctl_model_rule_label(b, second))) == 0;
    }
    return CTL_OK;
}
