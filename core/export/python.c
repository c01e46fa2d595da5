/* A model as a Python module, with one function for the model and one for each inner model. */
#include "export/exporter.h"

#include "base/word.h"

/* Numbers what goes into the definitions. True the first time that a key is seen. */
static bool is_new(exporter *exporter, const char *key, size_t *id) {
    size_t count = exporter->defined.words.count;
    exporter->out_of_memory |= !string_set_add(&exporter->defined, word_of_string(key), id);
    return exporter->defined.words.count > count;
}

void python_define(ctl_host *host, const char *code) {
    exporter *exporter = (struct exporter *)host;
    size_t id = 0;
    if (is_new(exporter, code, &id))
        buffer_printf(&exporter->definitions, "\n%s\n", code);
}

static ctl_status write_body(exporter *exporter, buffer *out, const ctl_model *model) {
    for (size_t i = 0; i < model->rules.count; i++) {
        const rule *rule = &model->rules.at[i];
        if (i + 1 < model->rules.count) {
            buffer_puts(out, "    if ");
            TRY(export_condition(exporter, out, rule->path, residual_whole("t")));
            buffer_puts(out, ":\n    ");
        }
        buffer_puts(out, "    return ");
        export_literal(out, CTL_PYTHON, model->labels.words.at[rule->label]);
        buffer_puts(out, "\n");
    }
    return CTL_OK;
}

ctl_status python_inner(exporter *exporter, buffer *out, const ctl_model *model, size_t label) {
    size_t id = 0;
    if (is_new(exporter, export_format(exporter, "model at %p", (const void *)model), &id)) {
        buffer body = {0};
        ctl_status status = write_body(exporter, &body, model);
        buffer_printf(&exporter->definitions, "\n\ndef _model%zu(t):\n%s\n", id,
                      buffer_text(&body));
        buffer_release(out, &body);
        TRY(status);
    }
    buffer_printf(out, "_model%zu(%s) == ", id, exporter->residual->subject);
    export_literal(out, CTL_PYTHON, model->labels.words.at[label]);
    return CTL_OK;
}

ctl_status python_export(exporter *exporter, buffer *out, const ctl_model *model,
                         const char *name) {
    (void)name;
    buffer body = {0};
    ctl_status status = write_body(exporter, &body, model);
    buffer_printf(
        out,
        "\"\"\"A Conceptree model. It is exact on NFC text, and brings other text to NFC.\"\"\"\n"
        "import re\n"
        "import unicodedata\n"
        "%s\n\n"
        "def classify(text):\n"
        "    t = unicodedata.normalize('NFC', text)\n"
        "%s",
        buffer_text(&exporter->definitions), buffer_text(&body));
    buffer_release(out, &body);
    return status;
}
