/* A model as one PCRE pattern. A test is a lookahead at the residual's start; trimming the front
 * moves that start, and other trims change what later tests take for the end and for gaps. */
#include "export/exporter.h"

#include "base/names.h"
#include "base/word.h"

static ctl_status follow_trim(exporter *exporter, buffer *out, const step *step,
                              residual *residual) {
    ctl_form form;
    const char *written = NULL;
    TRY(export_trim(exporter, step, residual, &form, &written));
    residual->whole = false;
    if (form.cuts.all)
        buffer_printf(out, ".*?(?=%s)", residual->end);
    for (size_t i = 0; i < form.cuts.front; i++)
        buffer_printf(out, "%s.", residual->gap);
    const char *removed = residual->removed;
    for (size_t i = 0; i < form.cuts.back; i++)
        residual->end =
            *removed ? export_format(exporter, "[^%s][%s]*%s", removed, removed, residual->end)
                     : export_format(exporter, ".%s", residual->end);
    if (form.cuts.character.bytes) {
        buffer more = {0};
        buffer_puts(&more, removed);
        export_literal(&more, CTL_PCRE, form.cuts.character);
        residual->removed = export_keep(exporter, &more);
    }
    if (*residual->removed)
        residual->gap =
            export_format(exporter, "(?:(?!%s)[%s])*+", residual->end, residual->removed);
    return CTL_OK;
}

static ctl_status write_path(exporter *exporter, buffer *out, path path, residual residual) {
    for (size_t i = 0; i < path.count; i++) {
        const step *step = &path.steps[i];
        buffer_puts(out, step->negated ? "(?!" : "(?=");
        TRY(export_test(exporter, out, step, &residual));
        buffer_puts(out, ")");
        if (step_trims(step) && i + 1 < path.count)
            TRY(follow_trim(exporter, out, step, &residual));
    }
    return CTL_OK;
}

/* The rules are alternatives. Where they answer both ways, an atomic group takes the first that
 * accepts, and an empty capture marks its answer: nesting them would reach PCRE's limit. */
ctl_status pcre_inner(exporter *exporter, buffer *out, const ctl_model *model, size_t label) {
    const rule *rules = model->rules.at;
    size_t count = model->rules.count - 1;
    bool by_default = rules[count].label == label;
    while (count > 0 && (rules[count - 1].label == label) == by_default)
        count--;
    bool mixed = false;
    for (size_t i = 0; i < count; i++)
        mixed |= (rules[i].label == label) == by_default;
    size_t mark = ++exporter->models;

    buffer_puts(out, by_default ? "(?!" : "(?=");
    buffer_puts(out, mixed ? "(?J)(?>" : count ? "" : "(?!)");
    for (size_t i = 0; i < count; i++) {
        buffer_puts(out, i ? "|" : "");
        TRY(write_path(exporter, out, rules[i].path, *exporter->residual));
        if (mixed && (rules[i].label == label) != by_default)
            buffer_printf(out, "(?<m%zu>)", mark);
    }
    if (mixed)
        buffer_printf(out, ")\\k<m%zu>", mark);
    buffer_puts(out, ")");
    return CTL_OK;
}

static ctl_status find_label(const ctl_model *model, const char *name, size_t *label,
                             ctl_error *error) {
    if (!name && model->positive == NO_LABEL)
        return FAIL(error, CTL_BAD_ARGUMENT,
                    "the model has no positive label; name the one to match");
    *label = (size_t)model->positive;
    if (!name || string_set_find(&model->labels, word_of_string(name), label))
        return CTL_OK;
    suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < ctl_model_label_count(model); i++)
        suggestion_offer(&suggestion, ctl_model_label(model, i));
    return fail_unknown(&suggestion, "label", CTL_BAD_ARGUMENT, error);
}

ctl_status pcre_export(exporter *exporter, buffer *out, const ctl_model *model, const char *name) {
    size_t label = 0;
    TRY(find_label(model, name, &label, exporter->context.error));
    residual whole = residual_whole("");
    exporter->residual = &whole;
    buffer_puts(out, "(*UTF)(?#exact on NFC text)(?s)\\A");
    ctl_status status = pcre_inner(exporter, out, model, label);
    exporter->residual = NULL;
    buffer_puts(out, ".*");
    if (exporter->definitions.bytes.count)
        buffer_printf(out, "(?(DEFINE)%s)", buffer_text(&exporter->definitions));
    buffer_puts(out, "\n");
    return status;
}
