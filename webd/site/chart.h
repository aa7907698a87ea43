/* Line charts, as www/parts/chart.html draws them. Lines are in a 1000 by 1000 box that stretches
 * to fit; ticks and dots are placed in per cent, so that text keeps its size on any screen. */
#pragma once

#include "webd/site/map.h"

typedef void AxisLabel(Buffer *out, double value, double step);

typedef struct {
    double low, high, step;
    AxisLabel *label;
} Axis;

typedef struct {
    Axis x, y;
    json_t *model; /* {x_ticks, y_ticks, lines, dots}, the caller's to release */
} Chart;

/* Has round ticks. With `widen`, it reaches out to the ticks beyond both ends. */
Axis axis_over(double low, double high, bool widen, AxisLabel *label);
/* From 0 at `low` to 1 at `high`. */
double axis_share(const Axis *axis, double value);

Chart chart_new(Axis x, Axis y);
/* `style` is a CSS class. With `filled`, the area between the line and `floor` is shaded. */
void chart_add_line(Chart *chart, const char *style, const Point *points, size_t count, bool filled,
                    double floor);

/* The chart of a board's records, from db_progression(). NULL for fewer than two. */
json_t *chart_of_progression(const json_t *records);
