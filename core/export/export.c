/* Sets up an export, and hands it to its target. */
#include "export/exporter.h"

static const struct target {
    ctl_status (*whole)(exporter *exporter, buffer *out, const ctl_model *model, const char *name);
    ctl_status (*inner)(exporter *exporter, buffer *out, const ctl_model *model, size_t label);
} targets[] = {[CTL_PCRE] = {pcre_export, pcre_inner},
               [CTL_SQLITE] = {sql_export, sql_inner},
               [CTL_POSTGRES] = {sql_export, sql_inner},
               [CTL_PYTHON] = {python_export, python_inner}};

static void quote(ctl_host *host, ctl_language language, ctl_word word) {
    if (language != CTL_ENGLISH)
        export_literal(((context *)host)->out, language, word);
}

static ctl_status write_inner(context *context, const ctl_model *model, size_t label) {
    exporter *exporter = (struct exporter *)context;
    return targets[exporter->language].inner(exporter, context->out, model, label);
}

ctl_status ctl_model_export(const ctl_model *model, ctl_target target, const char *name,
                            char **text, ctl_error *error) {
    static const ctl_language languages[] = {[CTL_TARGET_PCRE] = CTL_PCRE,
                                             [CTL_TARGET_SQLITE] = CTL_SQLITE,
                                             [CTL_TARGET_POSTGRES] = CTL_POSTGRES,
                                             [CTL_TARGET_PYTHON] = CTL_PYTHON};
    *text = NULL;
    if ((size_t)target >= CTL_COUNT(languages))
        return FAIL(error, CTL_BAD_ARGUMENT, "there is no such target");
    exporter exporter = {.language = languages[target]};
    context *context = &exporter.context;
    context_init(context, error);
    context->host.quote = quote;
    context->host.quote_pattern = export_quote_pattern;
    context->host.quote_set = export_quote_set;
    if (target == CTL_TARGET_PYTHON)
        context->host.define = python_define;
    context->write_inner = write_inner;

    buffer out = {0};
    ctl_status status = targets[exporter.language].whole(&exporter, &out, model, name);
    out.failed |= exporter.out_of_memory;
    buffer_release(&out, &exporter.definitions);
    string_set_free(&exporter.defined);
    string_set_free(&exporter.set_names);
    free(exporter.set_forms.at);
    arena_free(&exporter.text);
    context_free(context);
    return buffer_finish(&out, status, text, error);
}
