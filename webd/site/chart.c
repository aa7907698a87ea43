#include "webd/site/chart.h"

#include <math.h>

#include "webd/dates.h"
#include "webd/site/format.h"

enum { BOX = 1000, MOST_TICKS = 6 };

Axis axis_over(double low, double high, bool widen, AxisLabel *label) {
    double least_step = fmax(high - low, 1) / MOST_TICKS;
    double decade = pow(10, floor(log10(least_step))), times = least_step / decade;
    double step = decade * (times <= 1 ? 1 : times <= 2 ? 2 : times <= 5 ? 5 : 10);
    if (widen) {
        low = floor(low / step) * step;
        high = ceil(high / step) * step;
    }
    return (Axis){low, fmax(high, low + step), step, label};
}

double axis_share(const Axis *axis, double value) {
    return (value - axis->low) / (axis->high - axis->low);
}

static json_t *ticks_of(const Axis *axis, bool upward) {
    json_t *ticks = json_array();
    for (int i = 0; i <= 2 * MOST_TICKS; i++) {
        double value = (ceil(axis->low / axis->step - 1e-9) + i) * axis->step;
        double share = axis_share(axis, value);
        if (share > 1 + 1e-9)
            break;
        AUTO(buffer_free) Buffer label = {0};
        axis->label(&label, value, axis->step);
        json_array_append_new(ticks, json_pack("{sf ss}", "at",
                                               round(1e4 * (upward ? 1 - share : share)) / 100,
                                               "label", label.data));
    }
    return ticks;
}

Chart chart_new(Axis x, Axis y) {
    return (Chart){x, y,
                   json_pack("{so so s[] s[]}", "x_ticks", ticks_of(&x, false), "y_ticks",
                             ticks_of(&y, true), "lines", "dots")};
}

static Point place(const Chart *chart, Point point) {
    return (Point){BOX * axis_share(&chart->x, point.x),
                   BOX * (1 - axis_share(&chart->y, point.y))};
}

void chart_add_line(Chart *chart, const char *style, const Point *points, size_t count, bool filled,
                    double floor) {
    AUTO(buffer_free) Buffer path = {0};
    AUTO(buffer_free) Buffer closing = {0};
    for (size_t i = 0; i < count; i++)
        path_append(&path, place(chart, points[i]), i == 0);
    if (filled && count > 0) {
        path_append(&closing, place(chart, (Point){points[count - 1].x, floor}), false);
        path_append(&closing, place(chart, (Point){points[0].x, floor}), false);
    }
    json_array_append_new(json_object_get(chart->model, "lines"),
                          json_pack("{ss ss ss}", "style", style, "path", buffer_text(&path),
                                    "closing", buffer_text(&closing)));
}

static void label_lap_time(Buffer *out, double time_ms, double step_ms) {
    format_lap_time(out, llround(time_ms));
    buffer_truncate(out, out->size - (step_ms >= 1000 ? 4 : step_ms >= 100 ? 2 : 0));
}

static void label_date(Buffer *out, double unix_ms, double step_ms) {
    const char *format = step_ms >= 90.0 * MS_PER_DAY ? "%b %Y"
                         : step_ms >= MS_PER_DAY      ? "%-d %b"
                         : step_ms >= 6 * 3600000     ? "%a %H:%M"
                         : step_ms >= 60000           ? "%H:%M"
                                                      : "%H:%M:%S";
    buffer_append_text(out, date_format(llround(unix_ms), format).text);
}

/* Leaves room on the right, where the last record stands. */
static Axis date_axis(double first_ms, double last_ms) {
    static const double STEPS_S[] = {1,     5,     15,    60,    300,    900,   3600,
                                     10800, 21600, 43200, 86400, 172800, 604800};
    double span_ms = fmax(last_ms - first_ms, 1000) * 1.1, step_ms = 0;
    for (size_t i = 0; i < COUNT_OF(STEPS_S) && step_ms * 5 < span_ms; i++)
        step_ms = 1000 * STEPS_S[i];
    while (step_ms * 5 < span_ms)
        step_ms *= 2;
    return (Axis){first_ms, first_ms + span_ms, step_ms, label_date};
}

static Point record_point(const json_t *records, size_t index) {
    const json_t *record = json_array_get(records, index);
    return (Point){(double)row_integer(record, "received_ms"),
                   (double)row_integer(record, "time_ms")};
}

json_t *chart_of_progression(const json_t *records) {
    size_t count = json_array_size(records);
    if (count < 2)
        return NULL;
    Point first = record_point(records, 0), last = record_point(records, count - 1);
    double clearance_ms = (first.y - last.y) / 20;
    Chart chart = chart_new(date_axis(first.x, last.x), axis_over(fmax(last.y - clearance_ms, 0),
                                                                  first.y, true, label_lap_time));
    AUTO_FREE Point *steps = memory_zeroed(2 * count, sizeof *steps);
    for (size_t i = 0; i < count; i++) {
        Point point = steps[2 * i] = record_point(records, i);
        steps[2 * i + 1] =
            (Point){i + 1 < count ? record_point(records, i + 1).x : chart.x.high, point.y};
        Point at = place(&chart, point);
        json_array_append_new(json_object_get(chart.model, "dots"),
                              json_pack("{sf sf sO}", "x", at.x * 100 / BOX, "y", at.y * 100 / BOX,
                                        "record", json_array_get(records, i)));
    }
    chart_add_line(&chart, "mine", steps, 2 * count, true, chart.y.low);
    return chart.model;
}
