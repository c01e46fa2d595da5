/* A model as text: its notation, its English, its summary, and JSON for programs. */
#include "base/number.h"
#include "base/word.h"
#include "model/notation.h"
#include "model/store.h"
#include "render/dot.h"
#include "render/english.h"
#include "render/grid.h"
#include "render/pages.h"

static double confidence(const ctl_model *model, const rule *rule) {
    return ctl_model_probability(model, (size_t)(rule - model->rules.at), rule->label);
}

static void write_counts(buffer *out, const ctl_model *model, const rule *rule) {
    if (rule->covered == 0)
        return;
    buffer_puts(out, " (");
    buffer_count(out, rule->covered, "example");
    if (rule->errors)
        buffer_printf(out, ", %zu wrong", rule->errors);
    buffer_puts(out, ", confidence ");
    number_write_percent(out, confidence(model, rule));
    buffer_puts(out, ")");
}

static void write_rules(buffer *out, const ctl_model *model) {
    grid grid = {0};
    for (size_t i = 0; i < model->rules.count; i++) {
        const rule *rule = &model->rules.at[i];
        bool is_default = i + 1 == model->rules.count;
        buffer *cell = grid_row(&grid, ALIGN_LEFT);
        buffer_puts(cell, is_default ? "else " : "if ");
        if (!is_default) {
            notation_write(cell, rule->path, &model->vocabulary);
            buffer_puts(cell, " then ");
        }
        notation_write_label(cell, model, rule->label);
        buffer_puts(grid_cell(&grid, ALIGN_LEFT), "# ");
        if (is_default)
            buffer_puts(cell, i ? "anything else" : "anything");
        else
            english_path(cell, rule->path);
        write_counts(cell, model, rule);
    }
    grid_write(out, &grid);
}

static void write_english(buffer *out, const ctl_model *model) {
    for (size_t i = 0; i < model->rules.count; i++) {
        const rule *rule = &model->rules.at[i];
        if (i + 1 < model->rules.count) {
            buffer_puts(out, i ? "Otherwise, if it " : "If the string ");
            english_path(out, rule->path);
            buffer_puts(out, ", the label is ");
        } else {
            buffer_puts(out, i ? "Otherwise the label is " : "The label is always ");
        }
        notation_write_label(out, model, rule->label);
        write_counts(out, model, rule);
        buffer_puts(out, ".\n");
    }
}

static void write_mistakes(buffer *out, const ctl_model *model, size_t errors) {
    size_t shown =
        model->mistakes.count < MISTAKES_STORED ? model->mistakes.count : MISTAKES_STORED;
    if (shown)
        buffer_puts(out, "# Wrong on these, which may be mislabelled:\n");
    for (size_t i = 0; i < shown; i++) {
        const model_mistake *mistake = &model->mistakes.at[i];
        buffer_puts(out, "#   ");
        if (mistake->place) {
            json_t *place = json_printable(mistake->place);
            buffer_printf(out, "%s: ", place ? json_string_value(place) : "");
            json_decref(place);
        }
        word_quote(out, mistake->word);
        buffer_puts(out, " is labelled ");
        notation_write_label(out, model, mistake->label);
        buffer_puts(out, ", but gets ");
        notation_write_label(out, model, ctl_model_rule_label(model, mistake->rule));
        buffer_puts(out, "\n");
    }
    if (shown && errors > shown)
        buffer_printf(out, "#   and %zu more\n", errors - shown);
}

static void write_summary(buffer *out, const ctl_model *model) {
    model_totals totals = model_total(model);
    buffer_puts(out, "# ");
    buffer_count(out, ctl_model_rule_count(model), "rule");
    buffer_puts(out, ", ");
    buffer_count(out, totals.conditions, "condition");
    buffer_printf(out, "; %zu of %zu examples right; configuration ",
                  totals.examples - totals.errors, totals.examples);
    word_show(out, word_of_string(model->config));
    buffer_puts(out, ", filter ");
    word_show(out, word_of_string(model->filter));
    buffer_puts(out, model->optimal ? ", optimal\n" : "\n");
    write_mistakes(out, model, totals.errors);
}

static json_t *rule_report(const ctl_model *model, const rule *rule) {
    buffer english = {0};
    english_path(&english, rule->path);
    json_t *json = json_pack("{ss}", "label", ctl_model_label(model, rule->label));
    json = json_with_key(json, "path", path_to_json(rule->path, &model->vocabulary));
    json = json_with_key(json, "english", json_from_buffer(&english));
    json = json_with_count(json, "depth", path_depth(rule->path));
    json = json_with_count(json, "conditions", rule->path.count);
    json = json_with_count(json, "covered", rule->covered);
    json = json_with_count(json, "errors", rule->errors);
    return json_with_key(json, "confidence", json_real(confidence(model, rule)));
}

static json_t *mistakes_report(const ctl_model *model) {
    json_t *mistakes = json_array();
    for (size_t i = 0; i < model->mistakes.count; i++) {
        const model_mistake *mistake = &model->mistakes.at[i];
        json_t *json =
            json_pack("{ss ss ss}", "text", mistake->word.text, "label",
                      ctl_model_label(model, mistake->label), "predicted",
                      ctl_model_label(model, ctl_model_rule_label(model, mistake->rule)));
        if (mistake->place)
            json = json_with_key(json, "place", json_printable(mistake->place));
        mistakes = json_with_item(mistakes, json);
    }
    return mistakes;
}

static json_t *model_report(const ctl_model *model) {
    size_t count = ctl_model_rule_count(model);
    model_totals totals = model_total(model);
    json_t *rules = json_array();
    json_t *notes = json_array();
    for (size_t i = 0; i < count; i++)
        rules = json_with_item(rules, rule_report(model, &model->rules.at[i]));
    for (size_t i = 0; i < model->notes.count; i++)
        notes = json_with_item(notes, json_string(model->notes.at[i]));
    json_t *json = json_with_key(json_object(), "rules", rules);
    json = json_with_key(json, "default",
                         json_string(ctl_model_label(model, model->rules.at[count].label)));
    json = json_with_count(json, "conditions", totals.conditions);
    json = json_with_count(json, "examples", totals.examples);
    json = json_with_count(json, "training_errors", totals.errors);
    json = json_with_key(json, "optimal", json_boolean(model->optimal));
    json = json_with_key(json, "config", json_string(model->config));
    json = json_with_key(json, "filter", json_string(model->filter));
    json = json_with_key(json, "fit_seconds", json_real(model->fit_seconds));
    json = json_with_key(json, "mistakes", mistakes_report(model));
    if (model->disputed)
        json = json_with_key(json, "disputed", json_string(model->disputed));
    return json_with_key(json, "notes", notes);
}

ctl_status ctl_model_show(const ctl_model *model, ctl_view view, char **text, ctl_error *error) {
    buffer out = {0};
    if (view == CTL_VIEW_TEXT)
        write_rules(&out, model);
    else if (view == CTL_VIEW_ENGLISH)
        write_english(&out, model);
    else if (view == CTL_VIEW_SUMMARY)
        write_summary(&out, model);
    else if (view == CTL_VIEW_JSON)
        json_write(&out, model_report(model));
    else if (view == CTL_VIEW_DOT)
        dot_write_model(&out, model);
    else if (view == CTL_VIEW_HTML)
        page_write_model(&out, model);
    else
        return FAIL(error, CTL_BAD_ARGUMENT, "a model has no such view");
    return buffer_finish(&out, CTL_OK, text, error);
}
