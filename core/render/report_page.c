/* The page of a trace or a comparison: its plots, remarks and table. */
#include "base/arena.h"
#include "base/word.h"
#include "render/columns.h"
#include "render/html.h"
#include "render/pages.h"
#include "render/plot.h"

static void write_trace_plots(buffer *out, const json_t *steps, size_t converged_at) {
    plot growth = {.title = "Tree growth",
                   .x = {"step", AXIS_COUNT},
                   .y = {"nodes", AXIS_COUNT},
                   .joined = true,
                   .mark = converged_at ? "F" : NULL,
                   .mark_x = (double)converged_at};
    plot time = growth;
    time.title = "Time a step";
    time.y = (plot_axis){"ms", AXIS_REAL};
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        double x = (double)i + 1;
        plot_add(&growth, "active", x, json_number_at(step, "active"), NULL);
        plot_add(&growth, "deleted", x, json_number_at(step, "deleted"), NULL);
        plot_add(&time, "updating the tree", x, json_number_at(step, "seconds") * 1e3, NULL);
        plot_add(&time, "finding the answer", x, json_number_at(step, "filter_seconds") * 1e3,
                 NULL);
    }
    plot_write(out, &growth);
    plot_write(out, &time);
}

/* Joins two members of a result. NULL when out of memory. */
static const char *name_result(arena *names, const json_t *result, const char *first,
                               const char *second) {
    buffer text = {0};
    word_show(&text, word_of_string(json_text_at(result, first)));
    buffer_puts(&text, ", ");
    word_show(&text, word_of_string(json_text_at(result, second)));
    const char *name = text.failed ? NULL : arena_string(names, buffer_text(&text));
    buffer_free(&text);
    return name;
}

static void write_comparison_plot(buffer *out, const json_t *results) {
    plot sizes = {.title = "Size against time",
                  .x = {"search and filter, ms", AXIS_WIDE},
                  .y = {"conditions", AXIS_COUNT}};
    arena names = {0};
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        const char *series = name_result(&names, result, "config", "filter");
        const char *note = name_result(&names, result, "file", "filter");
        double seconds =
            json_number_at(result, "search_seconds") + json_number_at(result, "filter_seconds");
        sizes.failed |= !series || !note;
        if (series)
            plot_add(&sizes, series, seconds * 1e3, json_number_at(result, "conditions"), note);
    }
    plot_write(out, &sizes);
    arena_free(&names);
}

static const char *cell_class(cell_kind kind) {
    return kind == CELL_PATHS ? "paths" : cell_is_numeric(kind) ? "number" : "text";
}

/* Row 0 is the heading. */
static void write_table(buffer *out, const report_table *table, size_t marked_row) {
    buffer_puts(out, "<div class=\"scroll\" tabindex=\"0\"><table class=\"report\">\n");
    for (size_t row = 0; row <= json_array_size(table->rows); row++) {
        buffer_puts(out, row && row == marked_row ? "<tr class=\"marked\">" : "<tr>");
        for (size_t i = 0; i < table->count; i++) {
            buffer cell = {0};
            if (row)
                table_write_cell(&cell, table, row - 1, i);
            else
                buffer_puts(&cell, table->columns[i].title);
            const char *tag = row ? "td" : "th";
            buffer_printf(out, "<%s class=\"%s\">", tag, cell_class(table->columns[i].kind));
            html_element(out, "span", NULL, &cell);
            buffer_printf(out, "</%s>", tag);
        }
        buffer_puts(out, "</tr>\n");
    }
    buffer_puts(out, "</table></div>\n");
}

void page_write_report(buffer *out, const ctl_report *report) {
    bool is_trace = report->kind == REPORT_TRACE;
    report_table table = table_of_report(report);
    size_t converged_at = (size_t)json_number_at(report->json, "converged_at");
    html_open(out, is_trace ? "Conceptree trace" : "Conceptree comparison");
    buffer remarks = {0};
    report_write_remarks(&remarks, report);
    html_element(out, "p", "remarks", &remarks);
    buffer_puts(out, "\n<div class=\"plots\">\n");
    if (is_trace)
        write_trace_plots(out, table.rows, converged_at);
    else
        write_comparison_plot(out, table.rows);
    buffer_puts(out, "</div>\n");
    html_section(out, is_trace ? "Steps" : "Results", true);
    write_table(out, &table, converged_at);
    html_end_section(out);
    html_close(out);
}
