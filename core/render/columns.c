/* Says what the tables of reports hold. */
#include "render/columns.h"

#include "base/number.h"
#include "base/word.h"

static const report_column trace_columns[] = {
    {"word", "step", CELL_POSITION},
    {"word", "word", CELL_TEXT},
    {"label", "label", CELL_TEXT},
    {"nodes", "nodes", CELL_COUNT},
    {"active", "active", CELL_COUNT},
    {"deleted", "deleted", CELL_COUNT},
    {"seconds", "ms", CELL_MILLISECONDS},
    {"paths", "answer", CELL_PATHS},
    {0},
};

static const report_column comparison_columns[] = {
    {"file", "file", CELL_TEXT},
    {"config", "config", CELL_TEXT},
    {"filter", "filter", CELL_TEXT},
    {"pool", "pool", CELL_COUNT},
    {"rules", "rules", CELL_COUNT},
    {"conditions", "conditions", CELL_COUNT},
    {"depth", "depth", CELL_COUNT},
    {"gap", "gap", CELL_COUNT},
    {"gap_to", "to", CELL_TEXT},
    {"optimal", "proved", CELL_YES_NO},
    {"training_errors", "errors", CELL_COUNT},
    {"search_seconds", "search ms", CELL_MILLISECONDS},
    {"filter_seconds", "filter ms", CELL_MILLISECONDS},
    {"accuracy", "held-out", CELL_PERCENT},
    {0},
};

static bool any_row_has(json_t *rows, const char *key, bool only_true) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *value = json_object_get(json_array_get(rows, i), key);
        if (only_true ? json_is_true(value) : value != NULL)
            return true;
    }
    return false;
}

report_table table_of_report(const ctl_report *report) {
    bool is_trace = report->kind == REPORT_TRACE;
    report_table table = {json_object_get(report->json, is_trace ? "steps" : "results")};
    for (const report_column *column = is_trace ? trace_columns : comparison_columns; column->key;
         column++)
        if (any_row_has(table.rows, column->key, false))
            table.columns[table.count++] = *column;
    return table;
}

void table_write_cell(buffer *out, const report_table *table, size_t row, size_t column) {
    json_t *value = json_object_get(json_array_get(table->rows, row), table->columns[column].key);
    if (!value)
        return;
    switch (table->columns[column].kind) {
    case CELL_POSITION:
        buffer_printf(out, "%zu", row + 1);
        break;
    case CELL_TEXT:
        word_show(out,
                  word_of_string(json_string_length(value) ? json_string_value(value) : "\"\""));
        break;
    case CELL_COUNT:
        number_write(out, json_number_value(value), 0);
        break;
    case CELL_MILLISECONDS:
        number_write(out, json_number_value(value) * 1e3, 3);
        break;
    case CELL_PERCENT:
        number_write_percent(out, json_number_value(value));
        break;
    case CELL_YES_NO:
        buffer_puts(out, json_is_true(value) ? "yes" : "no");
        break;
    case CELL_PATHS:
        for (size_t i = 0; i < json_array_size(value); i++)
            buffer_printf(out, "%s%s", i ? " | " : "", json_string_value(json_array_get(value, i)));
        buffer_puts(out, json_array_size(value) ? "" : "(no rule)");
    }
}

void report_write_remarks(buffer *out, const ctl_report *report) {
    json_t *json = report->json;
    if (report->kind == REPORT_TRACE)
        buffer_printf(
            out,
            "F = %.0f: from that step on the classifier stays the same, on the examples and "
            "on every string of up to %.0f of their characters (configuration %s, filter "
            "%s).\n",
            json_number_at(json, "converged_at"), json_number_at(json, "compared_up_to_length"),
            json_text_at(json, "config"), json_text_at(json, "filter"));
    if (json_is_true(json_object_get(json, "cut")))
        buffer_puts(out, "The time limit cut the run.\n");
    if (any_row_has(json_object_get(json, "results"), "search_cut", true))
        buffer_puts(out, "A search was cut, so its pool and bounds may miss simpler rules.\n");
}
