/* Writes a model as JSON. */
#include "model/store.h"

#include "base/file.h"
#include "host/plugin.h"
#include "model/notation.h"

static json_t *type_to_json(const node_type *type) {
    const origin *origin = type->origin;
    json_t *json = json_pack("{ss ss sI}", "name", type->def.name, "plugin",
                             origin->plugin->def.name, "revision", (json_int_t)type->def.revision);
    if (!origin->plugin->bundled)
        json = json_with_key(json, "outside", json_true());
    if (origin->declared) {
        json = json_with_key(json, "predicate", json_string(origin->declared));
        json = json_with_key(json, "settings", json_incref(origin->settings));
    }
    return json;
}

json_t *path_to_json(path path, const vocabulary *vocabulary) {
    buffer text = {0};
    notation_write(&text, path, vocabulary);
    return json_from_buffer(&text);
}

static json_t *rule_to_json(const ctl_model *model, const rule *rule, bool is_default) {
    json_t *weights = json_object();
    for (size_t i = 0; i < rule->share_count; i++)
        weights = json_with_key(weights, ctl_model_label(model, rule->shares[i].label),
                                json_real(rule->shares[i].weight));
    json_t *json = json_object();
    if (!is_default)
        json = json_with_key(json, "path", path_to_json(rule->path, &model->vocabulary));
    json = json_with_key(json, "label", json_string(ctl_model_label(model, rule->label)));
    json = json_with_key(json, "covered", json_integer((json_int_t)rule->covered));
    json = json_with_key(json, "errors", json_integer((json_int_t)rule->errors));
    json = json_with_key(json, "weights", weights);
    if (!model->stores_examples)
        return json;
    json_t *samples = json_array();
    for (size_t i = 0; i < rule->sample_count; i++)
        samples = json_with_item(samples, json_string(rule->samples[i].text));
    return json_with_key(json, "examples", samples);
}

static json_t *mistakes_to_json(const ctl_model *model) {
    json_t *mistakes = json_array();
    for (size_t i = 0; i < model->mistakes.count && i < MISTAKES_STORED; i++) {
        const model_mistake *mistake = &model->mistakes.at[i];
        json_t *json = json_pack("{ss ss}", "text", mistake->word.text, "label",
                                 ctl_model_label(model, mistake->label));
        mistakes = json_with_item(mistakes, json_with_count(json, "rule", mistake->rule + 1));
    }
    return mistakes;
}

json_t *model_to_json(const ctl_model *model) {
    size_t rule_count = ctl_model_rule_count(model);
    json_t *labels = json_array();
    json_t *rules = json_array();
    json_t *types = json_array();
    for (size_t i = 0; i < ctl_model_label_count(model); i++)
        labels = json_with_item(labels, json_string(ctl_model_label(model, i)));
    for (size_t i = 0; i < rule_count; i++)
        rules = json_with_item(rules, rule_to_json(model, &model->rules.at[i], false));
    for (size_t i = 0; i < model->vocabulary.types.count; i++)
        types = json_with_item(types, type_to_json(model->vocabulary.types.at[i]));

    json_t *json =
        json_pack("{ss si ss ss sb}", "format", MODEL_FORMAT, "version", MODEL_VERSION, "config",
                  model->config, "filter", model->filter, "optimal", model->optimal);
    json = json_with_key(json, "labels", labels);
    if (model->text_labels)
        json = json_with_key(json, "text_labels", json_true());
    if (model->positive != NO_LABEL)
        json = json_with_key(json, "positive",
                             json_string(ctl_model_label(model, (size_t)model->positive)));
    json = json_with_key(json, "rules", rules);
    json = json_with_key(json, "default", rule_to_json(model, &model->rules.at[rule_count], true));
    if (model->stores_examples)
        json = json_with_key(json, "mistakes", mistakes_to_json(model));
    return json_with_key(json, "types", types);
}

ctl_status ctl_model_save(const ctl_model *model, const char *path, ctl_error *error) {
    buffer text = {0};
    json_write(&text, model_to_json(model));
    ctl_status status = allocated(!text.failed, error);
    if (status == CTL_OK && text.bytes.count > MODEL_FILE_LIMIT)
        status = FAIL(error, CTL_BAD_INPUT, "%s: the model is larger than the limit of %d MiB",
                      path, MODEL_FILE_LIMIT >> 20);
    if (status == CTL_OK)
        status = file_replace(path, buffer_text(&text), text.bytes.count, error);
    buffer_free(&text);
    return status;
}

ctl_status ctl_model_to_text(const ctl_model *model, char **json, ctl_error *error) {
    buffer text = {0};
    json_write(&text, model_to_json(model));
    return buffer_finish(&text, CTL_OK, json, error);
}
