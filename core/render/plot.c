/* Chooses a plot's scales, and draws its axes, series and legend. */
#include "render/plot.h"

#include "base/number.h"
#include "render/html.h"

#include <math.h>
#include <string.h>

enum { MOST_INTERVALS = 5, MOST_JOINED_SYMBOLS = 80, COLOURS = 7, WIDE_RATIO = 20 };
static const double least_logarithmic = 1e-3; /* what is smaller is drawn on the axis */

/* Ticks stand at low + i * step, which on a logarithmic scale is a power of ten. */
typedef struct scale {
    double low, step;
    int intervals;
    bool logarithmic;
} scale;

void plot_add(plot *plot, const char *series, double x, double y, const char *note) {
    size_t index = 0;
    while (index < plot->series.count && strcmp(plot->series.at[index], series) != 0)
        index++;
    plot->failed |= (index == plot->series.count && !VEC_PUSH(plot->series, series)) ||
                    !VEC_PUSH(plot->points, (plot_point){x, y, index, note});
}

static double exponent(double value) {
    return log10(fmax(value, least_logarithmic));
}

static scale choose_scale(plot_axis axis, double least, double most) {
    scale scale = {.logarithmic = axis.kind == AXIS_WIDE && most > least * WIDE_RATIO};
    double span = fmax(most, axis.kind == AXIS_COUNT ? 1 : 1e-3);
    if (scale.logarithmic) {
        scale.low = floor(exponent(least));
        span = fmax(exponent(most) - scale.low, 1);
    }
    double rough =
        fmax(span / MOST_INTERVALS, axis.kind == AXIS_COUNT || scale.logarithmic ? 1 : 0);
    double unit = pow(10, floor(log10(rough)));
    scale.step = rough <= unit ? unit : rough <= 2 * unit ? 2 * unit : 5 * unit;
    scale.step *= rough > scale.step ? 2 : 1;
    scale.intervals = (int)ceil(span / scale.step);
    return scale;
}

/* The percentage of the way along the scale. */
static double place(scale scale, double value) {
    return 100 * ((scale.logarithmic ? exponent(value) : value) - scale.low) /
           (scale.step * scale.intervals);
}

static void write_tick(buffer *out, scale scale, int tick) {
    double at = scale.low + tick * scale.step;
    double value = scale.logarithmic ? pow(10, at) : at;
    double precision = scale.logarithmic ? value : scale.step;
    const char *suffix = precision >= 1e6 ? "M" : precision >= 1e4 ? "k" : "";
    value /= *suffix == 'M' ? 1e6 : *suffix ? 1e3 : 1;
    number_write(out, value, value > 0 ? (int)fmax(ceil(-log10(precision) - 1e-9), 0) : 0);
    buffer_puts(out, suffix);
}

static void write_percent(buffer *out, const char *attribute, double percent) {
    buffer_printf(out, " %s=\"", attribute);
    number_write(out, percent, 2);
    buffer_puts(out, "%\"");
}

static void write_line(buffer *out, const char *class, bool upright, double percent) {
    buffer_printf(out, "<line class=\"%s\" %s=\"100%%\"", class, upright ? "y2" : "x2");
    write_percent(out, upright ? "x1" : "y1", percent);
    write_percent(out, upright ? "x2" : "y2", percent);
    buffer_puts(out, "/>");
}

static void write_ticks(buffer *out, scale scale, bool is_x) {
    for (int tick = 0; tick <= scale.intervals; tick++) {
        double percent = 100.0 * (is_x ? tick : scale.intervals - tick) / scale.intervals;
        write_line(out, tick ? "grid" : "axis", is_x, percent);
        buffer_puts(out, is_x ? "<text class=\"x\" text-anchor=\"middle\" y=\"100%\" dy=\"20\""
                              : "<text class=\"y\" text-anchor=\"end\" dx=\"-9\" dy=\"4\"");
        write_percent(out, is_x ? "x" : "y", percent);
        buffer_puts(out, ">");
        write_tick(out, scale, tick);
        buffer_puts(out, "</text>\n");
    }
}

/* Series differ in shape as well as colour, and are hollow so that one does not hide another. */
static void write_symbol(buffer *out, size_t series, const char *note) {
    static const char *const shapes[] = {"M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "M-4-4h8v8h-8z",
                                         "M0-5L5 4H-5z", "M0-6L6 0L0 6L-6 0z",
                                         "M-5-5L5 5M-5 5L5-5"};
    buffer_printf(out, "<path color=\"var(--c%zu)\" d=\"%s\">", series % COLOURS,
                  shapes[series % (sizeof shapes / sizeof *shapes)]);
    if (note) {
        buffer_puts(out, "<title>");
        html_text(out, note);
        buffer_puts(out, "</title>");
    }
    buffer_puts(out, "</path>");
}

static void write_legend(buffer *out, const plot *plot) {
    buffer_puts(out, "<div class=\"legend\">");
    for (size_t i = 0; i < plot->series.count; i++) {
        buffer_puts(out, "<span><svg viewBox=\"-7 -7 18 12\" aria-hidden=\"true\">");
        write_symbol(out, i, NULL);
        buffer_puts(out, "</svg>");
        html_text(out, plot->series.at[i]);
        buffer_puts(out, "</span>");
    }
    buffer_puts(out, "</div>\n");
}

static void write_curve(buffer *out, const plot *plot, size_t series, scale x, scale y) {
    buffer_printf(out,
                  "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">"
                  "<polyline color=\"var(--c%zu)\" points=\"",
                  series % COLOURS);
    for (size_t i = 0; i < plot->points.count; i++) {
        const plot_point *point = &plot->points.at[i];
        if (point->series != series)
            continue;
        number_write(out, place(x, point->x), 2);
        buffer_puts(out, ",");
        number_write(out, 100 - place(y, point->y), 2);
        buffer_puts(out, " ");
    }
    buffer_puts(out, "\"/></svg>\n");
}

static void write_series(buffer *out, const plot *plot, scale x, scale y) {
    for (size_t i = 0; plot->joined && i < plot->series.count; i++)
        write_curve(out, plot, i, x, y);
    if (plot->joined && plot->points.count > MOST_JOINED_SYMBOLS)
        return;
    for (size_t i = 0; i < plot->points.count; i++) {
        const plot_point *point = &plot->points.at[i];
        buffer_puts(out, "<svg class=\"point\"");
        write_percent(out, "x", place(x, point->x));
        write_percent(out, "y", 100 - place(y, point->y));
        buffer_puts(out, ">");
        write_symbol(out, point->series, point->note);
        buffer_puts(out, "</svg>\n");
    }
}

static void write_figure(buffer *out, const plot *plot) {
    plot_point least = {INFINITY, INFINITY};
    plot_point most = {0};
    for (size_t i = 0; i < plot->points.count; i++) {
        const plot_point *point = &plot->points.at[i];
        least = (plot_point){fmin(least.x, point->x), fmin(least.y, point->y)};
        most = (plot_point){fmax(most.x, point->x), fmax(most.y, point->y)};
    }
    scale x = choose_scale(plot->x, least.x, most.x);
    scale y = choose_scale(plot->y, least.y, most.y);
    buffer_printf(out, "<figure><figcaption>%s</figcaption>\n", plot->title);
    write_legend(out, plot);
    buffer_printf(out,
                  "<div class=\"axes\"><svg role=\"img\" aria-label=\"%s\">\n"
                  "<text x=\"-54\" y=\"-16\">%s</text>"
                  "<text x=\"50%%\" y=\"100%%\" dy=\"39\" text-anchor=\"middle\">%s%s</text>\n",
                  plot->title, plot->y.title, plot->x.title, x.logarithmic ? " (log scale)" : "");
    write_ticks(out, x, true);
    write_ticks(out, y, false);
    if (plot->mark) {
        write_line(out, "mark", true, place(x, plot->mark_x));
        buffer_puts(out, "<text class=\"mark\" text-anchor=\"middle\" y=\"-5\"");
        write_percent(out, "x", place(x, plot->mark_x));
        buffer_printf(out, ">%s</text>\n", plot->mark);
    }
    write_series(out, plot, x, y);
    buffer_puts(out, "</svg></div></figure>\n");
}

void plot_write(buffer *out, plot *plot) {
    out->failed |= plot->failed;
    if (!plot->failed)
        write_figure(out, plot);
    free(plot->series.at);
    free(plot->points.at);
}
