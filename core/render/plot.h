/* Plots in inline SVG. Places are percentages, so a plot takes any width and its text keeps its
 * size. */
#pragma once

#include "base/buffer.h"

typedef struct plot_point {
    double x, y; /* not negative */
    size_t series;
    const char *note; /* shown on hover; may be NULL */
} plot_point;

typedef struct plot_axis {
    const char *title;
    /* A wide axis is logarithmic if its values differ by orders of magnitude. */
    enum { AXIS_COUNT, AXIS_REAL, AXIS_WIDE } kind;
} plot_axis;

typedef struct plot {
    const char *title;
    plot_axis x, y;
    bool joined;      /* whether a line joins the points of a series */
    const char *mark; /* the name of an upright line at `mark_x`, or NULL */
    double mark_x;
    VEC(const char *) series;
    VEC(plot_point) points;
    bool failed; /* memory ran out */
} plot;

/* Adds a point to the series with that name. The plot borrows the name and the note. */
void plot_add(plot *plot, const char *series, double x, double y, const char *note);
/* Writes the plot as a figure, and frees it. */
void plot_write(buffer *out, plot *plot);
