/* Reads a model from JSON, trusting nothing in it. */
#include "model/store.h"

#include "base/file.h"
#include "base/word.h"
#include "data/data.h"
#include "model/bind.h"
#include "model/notation.h"
#include "model/parse_json.h"

/* The state of one load. */
typedef struct reading {
    ctl_model *model;
    vocabulary types; /* those that the file declares */
    arena arena;
    ctl_error *error;
} reading;

static ctl_status find_label(reading *reading, const char *label, size_t *id) {
    if (string_set_find(&reading->model->labels, word_of_string(label), id))
        return CTL_OK;
    return FAIL(reading->error, CTL_BAD_INPUT, "'%.80s' is not one of the labels", label);
}

static ctl_status read_labels(reading *reading, json_t *labels) {
    string_set *set = &reading->model->labels;
    if (json_array_size(labels) == 0 || json_array_size(labels) > LABEL_LIMIT)
        return FAIL(reading->error, CTL_BAD_INPUT, "labels must be a list of 1 to %d strings",
                    LABEL_LIMIT);
    for (size_t i = 0; i < json_array_size(labels); i++) {
        const char *label = json_string_value(json_array_get(labels, i));
        size_t id = 0;
        if (!label || !*label || strpbrk(label, "\r\n") ||
            (i > 0 && strcmp(set->words.at[i - 1].text, label) >= 0))
            return FAIL(reading->error, CTL_BAD_INPUT,
                        "labels must be distinct lines of text, in byte order");
        TRY(allocated(string_set_add(set, word_of_string(label), &id), reading->error));
    }
    return CTL_OK;
}

static ctl_status read_shares(reading *reading, json_t *weights, rule *rule) {
    rule->shares = ARENA_NEW(&reading->model->arena, struct share, json_object_size(weights));
    TRY(allocated(rule->shares, reading->error));
    for (void *at = json_object_iter(weights); at; at = json_object_iter_next(weights, at)) {
        struct share *share = &rule->shares[rule->share_count++];
        TRY(find_label(reading, json_object_iter_key(at), &share->label));
        share->weight = json_number_value(json_object_iter_value(at));
        if (share->weight <= 0 || share->weight > 1e100)
            return FAIL(reading->error, CTL_BAD_INPUT, "a weight must be a number above 0");
    }
    return CTL_OK;
}

static ctl_status read_specimen(reading *reading, const char *text, ctl_word *word) {
    if (!text)
        return FAIL(reading->error, CTL_BAD_INPUT, "an example must be text");
    text = arena_string(&reading->model->arena, text);
    TRY(allocated(text, reading->error));
    *word = word_of_string(text);
    return CTL_OK;
}

static ctl_status read_samples(reading *reading, json_t *samples, rule *rule) {
    if (samples && (!json_is_array(samples) || json_array_size(samples) > SAMPLES_A_RULE))
        return FAIL(reading->error, CTL_BAD_INPUT, "examples must be a list of %d at most",
                    SAMPLES_A_RULE);
    for (; rule->sample_count < json_array_size(samples); rule->sample_count++)
        TRY(read_specimen(reading, json_string_value(json_array_get(samples, rule->sample_count)),
                          &rule->samples[rule->sample_count]));
    return CTL_OK;
}

static ctl_status read_mistakes(reading *reading, json_t *mistakes) {
    ctl_model *model = reading->model;
    model->stores_examples = mistakes;
    if (mistakes && !json_is_array(mistakes))
        return FAIL(reading->error, CTL_BAD_INPUT, "mistakes must be a list");
    for (size_t i = 0; i < json_array_size(mistakes); i++) {
        const char *text = NULL;
        const char *label = NULL;
        json_int_t number = 0;
        TRY(json_read(json_array_get(mistakes, i), reading->error, "{ss ss sI!}", "text", &text,
                      "label", &label, "rule", &number));
        if (number < 1 || (size_t)number > model->rules.count)
            return FAIL(reading->error, CTL_BAD_INPUT, "a mistake names a rule that is not there");
        model_mistake mistake = {.rule = (size_t)number - 1};
        TRY(find_label(reading, label, &mistake.label));
        TRY(read_specimen(reading, text, &mistake.word));
        TRY(allocated(VEC_PUSH(model->mistakes, mistake), reading->error));
    }
    return CTL_OK;
}

static ctl_status read_path(reading *reading, const char *text, size_t label) {
    scanner scanner = {text, &reading->arena, reading->error};
    path path;
    TRY(scan_path(&scanner, &reading->types, &path));
    if (*scanner.at)
        return scan_expected(&scanner, "'->'");
    return model_add_rule(reading->model, path, label, &reading->types, reading->error);
}

static ctl_status read_rule(reading *reading, json_t *json, bool is_default) {
    const char *path = NULL;
    const char *name = NULL;
    json_int_t covered = 0;
    json_int_t errors = 0;
    json_t *weights = NULL;
    json_t *samples = NULL;
    size_t label = 0;
    TRY(json_read(json, reading->error, "{s?s ss sI sI so s?o!}", "path", &path, "label", &name,
                  "covered", &covered, "errors", &errors, "weights", &weights, "examples",
                  &samples));
    if (is_default == (path != NULL))
        return FAIL(reading->error, CTL_BAD_INPUT, "every rule but the default has a path");
    if (errors < 0 || errors > covered || covered > EXAMPLE_LIMIT || !json_is_object(weights))
        return FAIL(reading->error, CTL_BAD_INPUT, "its counts are impossible");
    TRY(find_label(reading, name, &label));
    TRY(path ? read_path(reading, path, label)
             : model_add_default(reading->model, label, reading->error));
    rule *rule = &reading->model->rules.at[reading->model->rules.count - 1];
    rule->covered = (size_t)covered;
    rule->errors = (size_t)errors;
    TRY(read_samples(reading, samples, rule));
    return read_shares(reading, weights, rule);
}

static ctl_status read_rules(reading *reading, json_t *rules, json_t *fallback) {
    if (!json_is_array(rules))
        return FAIL(reading->error, CTL_BAD_INPUT, "rules must be a list");
    for (size_t i = 0; i < json_array_size(rules); i++) {
        ctl_status status = read_rule(reading, json_array_get(rules, i), false);
        if (status != CTL_OK)
            return FAIL_AT(reading->error, status, "rule %zu", i + 1);
    }
    ctl_status status = read_rule(reading, fallback, true);
    return status ? FAIL_AT(reading->error, status, "default") : CTL_OK;
}

static ctl_status check_version(json_t *json, ctl_error *error) {
    const char *format = json_string_value(json_object_get(json, "format"));
    json_int_t version = json_integer_value(json_object_get(json, "version"));
    if (!format || strcmp(format, MODEL_FORMAT) != 0 || version < 1)
        return FAIL(error, CTL_BAD_INPUT, "not a Conceptree model");
    if (version > MODEL_VERSION)
        return FAIL(error, CTL_BAD_INPUT,
                    "its format version is %lld, newer than this release's %d; upgrade Conceptree",
                    version, MODEL_VERSION);
    return CTL_OK;
}

static ctl_status read_model(reading *reading, const loader *loader, json_t *json) {
    ctl_model *model = reading->model;
    const char *config = NULL;
    const char *filter = NULL;
    const char *positive = NULL;
    json_t *labels = NULL;
    json_t *rules = NULL;
    json_t *fallback = NULL;
    json_t *types = NULL;
    json_t *mistakes = NULL;
    json_t *checked = NULL;
    int optimal = 0;
    int text_labels = 0;
    TRY(check_version(json, reading->error));
    TRY(json_read(json, reading->error, "{so so ss ss sb so s?b s?s so so s?o so!}", "format",
                  &checked, "version", &checked, "config", &config, "filter", &filter, "optimal",
                  &optimal, "labels", &labels, "text_labels", &text_labels, "positive", &positive,
                  "rules", &rules, "default", &fallback, "mistakes", &mistakes, "types", &types));
    model->optimal = optimal;
    model->text_labels = text_labels;
    model->config = arena_string(&model->arena, config);
    model->filter = arena_string(&model->arena, filter);
    TRY(allocated(model->config && model->filter, reading->error));
    TRY(read_labels(reading, labels));
    if (positive) {
        size_t id = 0;
        TRY(find_label(reading, positive, &id));
        model->positive = (int)id;
    }
    TRY(bind_types(loader, types, &reading->types));
    TRY(read_rules(reading, rules, fallback));
    return read_mistakes(reading, mistakes);
}

ctl_status model_from_json(const loader *loader, json_t *json, ctl_model **model) {
    TRY(model_new(model, loader->error));
    reading reading = {.model = *model, .error = loader->error};
    ctl_status status = read_model(&reading, loader, json);
    vocabulary_free(&reading.types);
    arena_free(&reading.arena);
    return status;
}

static ctl_status parse(const loader *loader, const char *text, size_t bytes, ctl_model **model) {
    json_t *json = NULL;
    TRY(parse_json(text, bytes, &json, loader->error));
    ctl_status status = model_from_json(loader, json, model);
    json_decref(json);
    return status;
}

ctl_status model_from_text(const loader *loader, const buffer *file, const char *path,
                           ctl_model **model) {
    size_t mark = bom_size(buffer_text(file), file->bytes.count);
    ctl_status status = (is_rule_list(file) ? model_from_rule_list : parse)(
        loader, buffer_text(file) + mark, file->bytes.count - mark, model);
    return status ? FAIL_AT(loader->error, status, "%s", file_name(path)) : CTL_OK;
}

ctl_status model_from_file(const loader *loader, const char *path, ctl_model **model) {
    buffer file = {0};
    *model = NULL;
    ctl_status status = file_read(path, MODEL_FILE_LIMIT, &file, loader->error);
    if (status == CTL_OK)
        status = model_from_text(loader, &file, path, model);
    buffer_free(&file);
    return status;
}
