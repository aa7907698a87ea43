#include "webd/site/comparison.h"

#include <math.h>

#include "webd/site/chart.h"

enum { CHART_POINTS = 400, STRETCHES_PER_LAP = 25, POINTS_PER_STRETCH = 12 };

static void label_distance(Buffer *out, double distance_m, double step_m) {
    if (step_m >= 1000)
        buffer_printf(out, "%.0f km", distance_m / 1000);
    else
        buffer_printf(out, "%.0f m", distance_m);
}

static void label_speed(Buffer *out, double speed_kmh, double step UNUSED) {
    buffer_printf(out, "%.0f", speed_kmh);
}

static void label_gap(Buffer *out, double gap_ms, double step_ms) {
    int decimals = step_ms >= 1000 ? 0 : step_ms >= 100 ? 1 : 3;
    buffer_printf(out, "%s%.*f",
                  gap_ms > 0   ? "+"
                  : gap_ms < 0 ? "\u2212"
                               : "",
                  decimals, fabs(gap_ms) / 1000);
}

static void add_speed_line(Chart *chart, const char *style, const Trace *trace, double length_m) {
    Point points[CHART_POINTS + 1];
    for (int i = 0; i <= CHART_POINTS; i++) {
        Sample sample = trace_at(trace, length_m * i / CHART_POINTS);
        points[i] = (Point){sample.distance_m, sample.speed_kmh};
    }
    chart_add_line(chart, style, points, COUNT_OF(points), false, 0);
}

static json_t *speed_chart(Axis distance, const Trace *mine, const Trace *rival) {
    double top_kmh = fmax(trace_top_speed_kmh(mine), trace_top_speed_kmh(rival));
    Chart chart = chart_new(distance, axis_over(0, top_kmh, true, label_speed));
    if (rival->count)
        add_speed_line(&chart, "rival", rival, distance.high);
    add_speed_line(&chart, "mine", mine, distance.high);
    return chart.model;
}

static double gap_ms_at(const Trace *mine, const Trace *rival, double distance_m) {
    return trace_at(mine, distance_m).time_ms - trace_at(rival, distance_m).time_ms;
}

static json_t *gap_chart(Axis distance, const Trace *mine, const Trace *rival) {
    Point points[CHART_POINTS + 1];
    double low_ms = 0, high_ms = 0;
    for (int i = 0; i <= CHART_POINTS; i++) {
        double distance_m = distance.high * i / CHART_POINTS;
        points[i] = (Point){distance_m, gap_ms_at(mine, rival, distance_m)};
        low_ms = fmin(low_ms, points[i].y);
        high_ms = fmax(high_ms, points[i].y);
    }
    Chart chart = chart_new(distance, axis_over(low_ms, high_ms, true, label_gap));
    chart_add_line(&chart, "mine", points, COUNT_OF(points), true, 0);
    return chart.model;
}

/* The last lap in stretches, each given to whoever was quicker through it. */
static json_t *quicker_lines(const Map *map, const Trace *mine, const Trace *rival, double end_m) {
    double lap_m = 0;
    for (size_t i = 0; i < map->count; i++) {
        Point a = map->outline[i], b = map->outline[(i + 1) % map->count];
        lap_m += hypot(b.x - a.x, b.y - a.y);
    }
    double stretch_m = fmin(lap_m, end_m) / STRETCHES_PER_LAP;
    AUTO(buffer_free) Buffer won = {0};
    AUTO(buffer_free) Buffer lost = {0};
    for (int stretch = STRETCHES_PER_LAP; stretch > 0; stretch--) {
        double from_m = end_m - stretch * stretch_m;
        bool slower = rival->count &&
                      gap_ms_at(mine, rival, from_m + stretch_m) > gap_ms_at(mine, rival, from_m);
        for (int i = 0; i <= POINTS_PER_STRETCH; i++) {
            Sample sample = trace_at(mine, from_m + stretch_m * i / POINTS_PER_STRETCH);
            path_append(slower ? &lost : &won, map_place(map, sample.position), i == 0);
        }
    }
    return json_pack("{ss ss}", "mine", buffer_text(&won), "rival", buffer_text(&lost));
}

/* For www/static/run.js: [[ms, x, y on the map, km/h, per cent along the charts], ...] */
static json_t *frames_of(const Map *map, const Trace *trace, const Axis *distance) {
    AUTO(buffer_free) Buffer text = {0};
    for (size_t i = 0; i < trace->count; i++) {
        Sample sample = trace->samples[i];
        Point at = map_place(map, sample.position);
        buffer_printf(&text, "%c[%.0f,%.1f,%.1f,%.0f,%.2f]", i ? ',' : '[', sample.time_ms, at.x,
                      at.y, sample.speed_kmh,
                      100 * fmin(axis_share(distance, sample.distance_m), 1));
    }
    buffer_append_text(&text, trace->count ? "]" : "");
    return json_string(text.data);
}

json_t *comparison_of_traces(const Map *map, const Trace *mine, const Trace *rival) {
    double length_m = fmin(trace_length_m(mine), trace_length_m(rival->count ? rival : mine));
    if (length_m < 1)
        return NULL;
    Axis distance = axis_over(0, length_m, false, label_distance);
    return json_pack("{so so? so s{so so} sI}", "speed_chart", speed_chart(distance, mine, rival),
                     "gap_chart", rival->count ? gap_chart(distance, mine, rival) : NULL, "lines",
                     quicker_lines(map, mine, rival, length_m), "frames", "mine",
                     frames_of(map, mine, &distance), "rival", frames_of(map, rival, &distance),
                     "top_speed_kmh", (json_int_t)llround(trace_top_speed_kmh(mine)));
}

static int64_t split_at(const json_t *run, size_t index) {
    return json_integer_value(json_array_get(json_object_get(run, "splits"), index));
}

json_t *comparison_of_splits(const json_t *run, const json_t *rival) {
    size_t count = json_array_size(json_object_get(run, "splits"));
    size_t laps = row_integer(run, "laps"),
           per_lap = laps && count % laps == 0 ? count / laps : count;
    bool comparable = json_array_size(json_object_get(rival, "splits")) == count;
    json_t *rows = json_array();
    for (size_t i = 0; i < count; i++) {
        int64_t before_ms = i ? split_at(run, i - 1) : 0,
                gap_ms = split_at(run, i) - split_at(rival, i);
        json_t *row = json_pack("{si si sb}", "lap", per_lap < count ? (int)(i / per_lap + 1) : 0,
                                "gate", (int)(i % per_lap + 1), "finish", (i + 1) % per_lap == 0);
        row_set_integer(row, "split_ms", split_at(run, i));
        row_set_integer(row, "sector_ms", split_at(run, i) - before_ms);
        if (comparable) {
            row_set_integer(row, "rival_ms", split_at(rival, i));
            row_set_integer(row, "gap_ms", gap_ms);
            row_set_integer(row, "sector_gap_ms",
                            gap_ms - (i ? before_ms - split_at(rival, i - 1) : 0));
        }
        json_array_append_new(rows, row);
    }
    return rows;
}
