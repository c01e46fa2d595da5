/* Asks plugins for the forms of steps, and follows the residual along a path in SQL and Python. */
#include "export/exporter.h"

#include "model/notation.h"

enum { FORM_LIMIT = 16 << 20 }; /* bytes; trims and inner models can double a form at each step */

const char *export_keep(exporter *exporter, buffer *text) {
    const char *kept = text->failed ? NULL : arena_string(&exporter->text, buffer_text(text));
    exporter->out_of_memory |= !kept;
    buffer_free(text);
    return kept ? kept : "";
}

const char *export_format(exporter *exporter, const char *format, ...) {
    buffer text = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&text, format, args);
    va_end(args);
    return export_keep(exporter, &text);
}

residual residual_whole(const char *subject) {
    return (residual){true, subject, subject, .gap = "", .end = "\\z", .removed = ""};
}

static ctl_status refuse(exporter *exporter, const step *step, const char *fault) {
    static const char *const names[] = {[CTL_PCRE] = "PCRE",
                                        [CTL_SQLITE] = "SQLite",
                                        [CTL_POSTGRES] = "PostgreSQL",
                                        [CTL_PYTHON] = "Python"};
    buffer name = {0};
    notation_write_step(&name, step);
    return FAIL(exporter->context.error, CTL_BAD_INPUT, "the step %s %s in %s",
                export_keep(exporter, &name), fault, names[exporter->language]);
}

static ctl_status ask(exporter *exporter, buffer *out, const step *step, const residual *residual,
                      ctl_form *form) {
    context *context = &exporter->context;
    const ctl_node_type *def = &step->type->def;
    *form = (ctl_form){exporter->language, form->trim,    residual->whole,
                       residual->subject,  residual->gap, .end = residual->end};
    /* An inner model's steps are written in the middle of an outer step. */
    buffer *outer_out = context->out;
    const struct residual *outer_residual = exporter->residual;
    context->out = out;
    exporter->residual = residual;
    int answer =
        def->form ? def->form(&(ctl_call){&context->host, def->state, step->args}, form) : 0;
    context->out = outer_out;
    exporter->residual = outer_residual;
    if (answer < 0 || context->failed)
        return context_failure(context, "predicate", def->name);
    if (out->bytes.count > FORM_LIMIT)
        return refuse(exporter, step, "makes the export larger than 16 MiB");
    return answer ? CTL_OK : refuse(exporter, step, "has no exact form");
}

ctl_status export_test(exporter *exporter, buffer *out, const step *step,
                       const residual *residual) {
    return ask(exporter, out, step, residual, &(ctl_form){.trim = false});
}

ctl_status export_trim(exporter *exporter, const step *step, const residual *residual,
                       ctl_form *form, const char **written) {
    buffer out = {0};
    form->trim = true;
    ctl_status status = ask(exporter, &out, step, residual, form);
    *written = export_keep(exporter, &out);
    if (status == CTL_OK && **written && exporter->language == CTL_PCRE)
        return refuse(exporter, step, "has no exact form");
    return status;
}

static const char *spell_subject(exporter *exporter, const char *base, size_t front, size_t back) {
    if (!front && !back)
        return base;
    if (exporter->language == CTL_PYTHON)
        return back ? export_format(exporter, "%s[%zu:-%zu]", base, front, back)
                    : export_format(exporter, "%s[%zu:]", base, front);
    if (!back)
        return export_format(exporter, "substr(%s, %zu)", base, front + 1);
    if (exporter->language == CTL_POSTGRES)
        return export_format(exporter, "left(substr(%s, %zu), -%zu)", base, front + 1, back);
    return export_format(exporter, "substr(%s, %zu, length(%s) - %zu)", base, front + 1, base,
                         front + back);
}

static ctl_status follow_trim(exporter *exporter, const step *step, residual *residual) {
    ctl_form form;
    const char *written = NULL;
    TRY(export_trim(exporter, step, residual, &form, &written));
    if (form.cuts.all) {
        *residual = residual_whole("''");
    } else if (form.cuts.character.bytes) {
        buffer literal = {0};
        export_literal(&literal, exporter->language, form.cuts.character);
        *residual = residual_whole(export_format(
            exporter,
            exporter->language == CTL_PYTHON ? "%s.replace(%s, '')" : "replace(%s, %s, '')",
            residual->subject, export_keep(exporter, &literal)));
    } else if (*written) {
        *residual = residual_whole(export_format(exporter, "(%s)", written));
    } else {
        residual->front += form.cuts.front;
        residual->back += form.cuts.back;
        residual->subject =
            spell_subject(exporter, residual->base, residual->front, residual->back);
    }
    residual->whole = false;
    return CTL_OK;
}

ctl_status export_condition(exporter *exporter, buffer *out, path path, residual residual) {
    bool python = exporter->language == CTL_PYTHON;
    if (path.count == 0)
        buffer_puts(out, python ? "True" : "1 = 1");
    for (size_t i = 0; i < path.count; i++) {
        const step *step = &path.steps[i];
        if (i > 0)
            buffer_puts(out, python ? " and " : " AND ");
        if (step->negated)
            buffer_puts(out, python ? "not " : "NOT ");
        buffer_puts(out, "(");
        TRY(export_test(exporter, out, step, &residual));
        buffer_puts(out, ")");
        if (step_trims(step) && i + 1 < path.count)
            TRY(follow_trim(exporter, step, &residual));
    }
    return CTL_OK;
}
