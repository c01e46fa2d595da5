/* The views of a report. */
#include "base/number.h"
#include "learn/learner.h"
#include "render/columns.h"
#include "render/dot.h"
#include "render/grid.h"
#include "render/pages.h"

static void write_aligned(buffer *out, const report_table *table) {
    grid grid = {0};
    for (size_t row = 0; row <= json_array_size(table->rows); row++)
        for (size_t i = 0; i < table->count; i++) {
            alignment side = cell_is_numeric(table->columns[i].kind) ? ALIGN_RIGHT : ALIGN_LEFT;
            buffer *cell = i ? grid_cell(&grid, side) : grid_row(&grid, side);
            if (row == 0)
                buffer_puts(cell, table->columns[i].title);
            else
                table_write_cell(cell, table, row - 1, i);
        }
    grid_write(out, &grid);
}

/* A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
static void write_csv_text(buffer *out, const char *text) {
    bool quoted = strpbrk(text, ",;\"\t\r\n ");
    buffer_puts(out, quoted ? "\"" : "");
    buffer_puts(out, *text && strchr("=+-@\t\r", *text) ? "'" : "");
    for (; *text; text++)
        buffer_repeat(out, *text, *text == '"' ? 2 : 1);
    buffer_puts(out, quoted ? "\"" : "");
}

static void write_csv_value(buffer *out, const json_t *value) {
    if (json_is_string(value))
        write_csv_text(out, json_string_value(value));
    else if (json_is_number(value))
        number_write(out, json_number_value(value), json_is_real(value) ? 6 : 0);
    else if (value)
        buffer_puts(out, json_is_true(value) ? "true" : "false");
}

static void write_csv(buffer *out, const report_table *table) {
    for (size_t row = 0; row <= json_array_size(table->rows); row++)
        for (size_t i = 0; i < table->count; i++) {
            const char *key = table->columns[i].key;
            if (row == 0)
                buffer_puts(out, key);
            else
                write_csv_value(out, json_object_get(json_array_get(table->rows, row - 1), key));
            buffer_puts(out, i + 1 < table->count ? "," : "\n");
        }
}

static void write_cover(buffer *out, const json_t *json) {
    json_t *columns = json_object_get(json, "columns");
    buffer_printf(out, "cost %.0f", json_number_at(json, "cost"));
    if (json_is_true(json_object_get(json, "optimal")))
        buffer_puts(out, ", optimal");
    else if (json_number_at(json, "bound") > 0)
        buffer_printf(out, ", lower bound %.0f", json_number_at(json, "bound"));
    buffer_printf(out, " (filter %s, ", json_text_at(json, "filter"));
    number_write(out, json_number_at(json, "seconds"), 3);
    buffer_puts(out, " s)\ncolumns");
    for (size_t i = 0; i < json_array_size(columns); i++)
        buffer_printf(out, " %lld", json_integer_value(json_array_get(columns, i)));
    buffer_puts(out, "\n");
}

static void write_questions(buffer *out, const json_t *questions) {
    for (size_t i = 0; i < json_array_size(questions); i++)
        buffer_printf(out, "%s\n", json_text_at(json_array_get(questions, i), "text"));
}

ctl_status ctl_report_show(const ctl_report *report, ctl_view view, char **text, ctl_error *error) {
    report_table table = table_of_report(report);
    buffer out = {0};
    ctl_status status = CTL_OK;
    if (view == CTL_VIEW_JSON)
        json_write(&out, json_incref(report->json));
    else if (view == CTL_VIEW_TEXT && report->kind == REPORT_COVER)
        write_cover(&out, report->json);
    else if (view == CTL_VIEW_TEXT && report->kind == REPORT_QUESTIONS)
        write_questions(&out, json_object_get(report->json, "questions"));
    else if (view == CTL_VIEW_TEXT)
        write_aligned(&out, &table);
    else if (view == CTL_VIEW_CSV && report->kind == REPORT_COMPARISON)
        write_csv(&out, &table);
    else if (view == CTL_VIEW_DOT && report->learner)
        dot_write_tree(&out, &report->learner->tree);
    else if (view == CTL_VIEW_HTML && report->kind != REPORT_COVER)
        page_write_report(&out, report);
    else
        status = FAIL(error, CTL_BAD_ARGUMENT, "this report has no such view");
    if (view == CTL_VIEW_TEXT)
        report_write_remarks(&out, report);
    return buffer_finish(&out, status, text, error);
}
