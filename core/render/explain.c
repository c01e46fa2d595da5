/* Replays the rule that decided a string, step by step. */
#include "render/explain.h"

#include "base/number.h"
#include "base/word.h"
#include "model/decide.h"
#include "model/notation.h"
#include "model/store.h"
#include "render/english.h"

/* A step, and the residual that it saw. */
typedef struct sighting {
    const step *step;
    ctl_word residual;
} sighting;

static void write_step(buffer *out, const ctl_model *model, const step *step) {
    notation_write(out, (path){step, 1}, &model->vocabulary);
}

static void write_text(buffer *out, const ctl_model *model, size_t number, const sighting *steps) {
    const rule *rule = &model->rules.at[number];
    buffer_printf(out, "%s\t", ctl_model_label(model, rule->label));
    if (number < ctl_model_rule_count(model))
        buffer_printf(out, "rule %zu", number + 1);
    else
        buffer_puts(out, "default");
    if (rule->covered) {
        buffer_puts(out, ", confidence ");
        number_write_percent(out, ctl_model_probability(model, number, rule->label));
    }
    buffer_puts(out, number < ctl_model_rule_count(model) ? "" : ": no rule accepts it");
    for (size_t i = 0; i < rule->path.count; i++) {
        buffer_puts(out, i ? "; " : ": ");
        word_quote(out, steps[i].residual);
        buffer_puts(out, " ");
        english_step(out, steps[i].step);
        buffer_puts(out, " (");
        write_step(out, model, steps[i].step);
        buffer_puts(out, ")");
    }
    buffer_puts(out, "\n");
}

static json_t *json_word(ctl_word word) {
    return json_stringn(word.text, word.bytes);
}

static json_t *to_json(const ctl_model *model, ctl_word word, size_t number,
                       const sighting *steps) {
    const rule *rule = &model->rules.at[number];
    json_t *list = json_array();
    for (size_t i = 0; i < rule->path.count; i++) {
        buffer english = {0};
        english_step(&english, steps[i].step);
        json_t *step = json_with_key(json_object(), "step",
                                     path_to_json((path){steps[i].step, 1}, &model->vocabulary));
        step = json_with_key(step, "english", json_from_buffer(&english));
        list = json_with_item(list, json_with_key(step, "residual", json_word(steps[i].residual)));
    }
    json_t *json = json_with_key(json_object(), "text", json_word(word));
    json = json_with_key(json, "label", json_string(ctl_model_label(model, rule->label)));
    json = json_with_key(json, "rule",
                         number < ctl_model_rule_count(model) ? json_integer((json_int_t)number + 1)
                                                              : json_null());
    json = json_with_key(
        json, "confidence",
        rule->covered ? json_real(ctl_model_probability(model, number, rule->label)) : json_null());
    return json_with_key(json, "steps", list);
}

ctl_status explain(context *context, const ctl_model *model, ctl_word word, bool json,
                   buffer *out) {
    sighting steps[PATH_LIMIT];
    size_t number = 0;
    TRY(model_decide(context, model, word, &number));
    arena mark = context->scratch;
    path path = model->rules.at[number].path;
    ctl_word residual = word;
    for (size_t i = 0; i < path.count; i++) {
        bool passed = false;
        steps[i] = (sighting){&path.steps[i], residual};
        TRY(step_run(context, &path.steps[i], &residual, &passed));
    }
    if (json)
        json_write_line(out, to_json(model, word, number, steps));
    else
        write_text(out, model, number, steps);
    context_rewind(context, &mark);
    return CTL_OK;
}

ctl_status ctl_explain(const ctl_model *model, const char *text, size_t bytes, bool json,
                       char **explanation, ctl_error *error) {
    context context;
    context_init(&context, error);
    buffer room = {0};
    buffer out = {0};
    ctl_word word;
    ctl_status status = word_make(text, bytes, &room, &word, error);
    if (status == CTL_OK)
        status = explain(&context, model, word, json, &out);
    buffer_free(&room);
    context_free(&context);
    return buffer_finish(&out, status, explanation, error);
}
