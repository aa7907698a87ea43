#include "webd/site/trace.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SAMPLES = 3000, SPEED_INDEX = 7, NEARBY_M = 60, OFF_TRACK_M = 40 };

/* Segments are numbered on past the end of the lap, and back before its start. */
typedef struct {
    long segment;
    double segment_start_m;
} Cursor;

typedef struct {
    Cursor cursor;
    double along_m, away_m;
} Projection;

static Point corner(const Map *map, long index) {
    long count = (long)map->count;
    return map->outline[(index % count + count) % count];
}

static double segment_length(const Map *map, long segment) {
    Point a = corner(map, segment), b = corner(map, segment + 1);
    return hypot(b.x - a.x, b.y - a.y);
}

static Projection project(const Map *map, Cursor cursor, Point point) {
    Point a = corner(map, cursor.segment), b = corner(map, cursor.segment + 1);
    Point ab = {b.x - a.x, b.y - a.y}, ap = {point.x - a.x, point.y - a.y};
    double length = fmax(hypot(ab.x, ab.y), 1e-9);
    double share = fmin(fmax((ap.x * ab.x + ap.y * ab.y) / (length * length), 0), 1);
    return (Projection){cursor, cursor.segment_start_m + share * length,
                        hypot(ap.x - share * ab.x, ap.y - share * ab.y)};
}

/* Looking only near the last place keeps a car on its own road where the track crosses itself. */
static Projection nearest(const Map *map, Cursor from, Point point, double reach_m) {
    Projection best = project(map, from, point);
    for (int direction = -1; direction <= 1; direction += 2) {
        Cursor cursor = from;
        for (size_t steps = 0; steps < map->count / 2; steps++) {
            cursor.segment_start_m +=
                direction * segment_length(map, cursor.segment - (direction < 0));
            cursor.segment += direction;
            Projection candidate = project(map, cursor, point);
            if (candidate.away_m < best.away_m)
                best = candidate;
            if (fabs(cursor.segment_start_m - from.segment_start_m) > reach_m)
                break;
        }
    }
    return best;
}

Trace trace_from_ghost(const json_t *ghost, const Map *map) {
    const json_t *poses = json_object_get(ghost, "poses");
    size_t count = json_array_size(poses), stride = count / MOST_SAMPLES + 1;
    if (count < 2 || map->count == 0)
        return (Trace){0};
    Trace trace = {memory_zeroed(count / stride + 1, sizeof(Sample))};
    Cursor cursor = {0};
    double farthest_m = 0;
    for (size_t i = 0; i < count; i += stride) {
        const json_t *pose = json_array_get(poses, i);
        Point position = point_from_json(pose);
        Projection place = nearest(map, cursor, position, NEARBY_M);
        if (place.away_m > OFF_TRACK_M) /* as after a respawn */
            place = nearest(map, cursor, position, INFINITY);
        cursor = place.cursor;
        farthest_m = fmax(farthest_m, place.along_m);
        trace.samples[trace.count++] =
            (Sample){(double)i * (double)row_integer(ghost, "interval_ms"), farthest_m,
                     3.6 * fabs(json_number_value(json_array_get(pose, SPEED_INDEX))), position};
    }
    return trace;
}

void trace_free(Trace *trace) {
    free(trace->samples);
}

static double mix(double a, double b, double share) {
    return a + (b - a) * share;
}

Sample trace_at(const Trace *trace, double distance_m) {
    size_t low = 0, high = trace->count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(trace->samples[middle].distance_m < distance_m ? &low : &high) = middle;
    }
    Sample a = trace->samples[low], b = trace->samples[high];
    double share = (distance_m - a.distance_m) / fmax(b.distance_m - a.distance_m, 1e-9);
    share = fmin(fmax(share, 0), 1);
    return (Sample){
        mix(a.time_ms, b.time_ms, share),
        distance_m,
        mix(a.speed_kmh, b.speed_kmh, share),
        {mix(a.position.x, b.position.x, share), mix(a.position.y, b.position.y, share)}};
}

double trace_length_m(const Trace *trace) {
    return trace->count ? trace->samples[trace->count - 1].distance_m : 0;
}

double trace_top_speed_kmh(const Trace *trace) {
    double top = 0;
    for (size_t i = 0; i < trace->count; i++)
        top = fmax(top, trace->samples[i].speed_kmh);
    return top;
}
