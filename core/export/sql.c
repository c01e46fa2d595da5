/* A model as one SQL expression: a CASE over a row that holds the string and the large sets. */
#include "export/exporter.h"

#include "base/word.h"

ctl_status sql_inner(exporter *exporter, buffer *out, const ctl_model *model, size_t label) {
    buffer_puts(out, "CASE");
    for (size_t i = 0; i < model->rules.count; i++) {
        buffer_puts(out, " WHEN ");
        TRY(export_condition(exporter, out, model->rules.at[i].path, *exporter->residual));
        buffer_printf(out, " THEN %d", model->rules.at[i].label == label);
    }
    buffer_puts(out, " END = 1");
    return CTL_OK;
}

/* SQLite takes a double-quoted name that is no column for a string, so it gets backticks. */
static void write_column(buffer *out, bool sqlite, const char *name) {
    char quote = sqlite ? '`' : '"';
    buffer_printf(out, "CAST(%c", quote);
    for (; *name; name++)
        buffer_repeat(out, *name, *name == quote ? 2 : 1);
    buffer_printf(out, "%c AS text) COLLATE %s", quote, sqlite ? "BINARY" : "\"C\"");
}

static ctl_status check_column(const char *name, ctl_error *error) {
    buffer room = {0};
    ctl_word word;
    ctl_status status = word_make(name, strlen(name), &room, &word, error);
    buffer_free(&room);
    if (status != CTL_OK)
        return FAIL_AT(error, status, "the column's name");
    return *name ? CTL_OK : FAIL(error, CTL_BAD_ARGUMENT, "the column's name is empty");
}

ctl_status sql_export(exporter *exporter, buffer *out, const ctl_model *model, const char *name) {
    bool sqlite = exporter->language == CTL_SQLITE;
    name = name ? name : "text";
    TRY(check_column(name, exporter->context.error));
    buffer_printf(out, "/* A Conceptree model for %s. It is exact on NFC text. */\n",
                  sqlite ? "SQLite" : "PostgreSQL");
    buffer_puts(out, "(SELECT CASE\n  WHEN t IS NULL THEN NULL\n");
    for (size_t i = 0; i < model->rules.count; i++) {
        const rule *rule = &model->rules.at[i];
        if (i + 1 < model->rules.count) {
            buffer_puts(out, "  WHEN ");
            TRY(export_condition(exporter, out, rule->path, residual_whole("t")));
            buffer_puts(out, " THEN ");
        } else {
            buffer_puts(out, "  ELSE ");
        }
        export_literal(out, exporter->language, model->labels.words.at[rule->label]);
        buffer_puts(out, "\n");
    }
    buffer_puts(out, "END FROM (SELECT ");
    write_column(out, sqlite, name);
    /* The offset keeps the planner from copying each set to every place that names it. */
    buffer_printf(out, " AS t%s%s) AS input)\n", buffer_text(&exporter->definitions),
                  exporter->definitions.bytes.count ? "\n  LIMIT 1 OFFSET 0" : "");
    return CTL_OK;
}
