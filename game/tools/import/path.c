#include "game/tools/import/path.h"

#include <stdlib.h>

#include "game/sim/course/course_check.h"

/* A turn of 150 degrees at one point. */
#define DOUBLES_BACK_COSINE (-0.866f)
/* Shorter steps than this may go any way, as a satellite fix does at a standstill. */
#define JITTER_M 0.5f
#define BRIDGE_HEIGHT_M 7.0f
/* Long enough that a car at 300 km/h stays on the ground over the top. */
#define BRIDGE_RAMP_M 240.0f

static Vec3 step_from(const CentreLine *line, int index) {
    return vec3_sub(centre_line_point(line, index + 1)->at, centre_line_point(line, index)->at);
}

static bool check_turns(const CentreLine *line, Error *err) {
    for (int i = 0; i < (int)line->count; i++) {
        Vec3 in = step_from(line, i - 1), out = step_from(line, i);
        if (minf(vec3_length(in), vec3_length(out)) > JITTER_M &&
            vec3_dot(vec3_unit(in), vec3_unit(out)) < DOUBLES_BACK_COSINE)
            return error_set(err, "line %d: the road doubles back; is this point out of place?",
                             line->items[i].line);
    }
    return true;
}

static bool measure(const CentreLine *line, double *length_m, Error *err) {
    const LinePoint *last = centre_line_point(line, -1);
    float longest_m = 0, closing_m = vec3_length(step_from(line, -1));
    *length_m = closing_m;
    for (int i = 0; i + 1 < (int)line->count; i++) {
        longest_m = maxf(longest_m, vec3_length(step_from(line, i)));
        *length_m += vec3_length(step_from(line, i));
    }
    if (closing_m > maxf(50, 5 * longest_m))
        return error_set(err,
                         "line %d: the last point is %.0f m from the first; a circuit must close",
                         last->line, closing_m);
    if (*length_m < SHORTEST_LAP_M || *length_m > LONGEST_LAP_M)
        return error_set(err, "line %d: the lap closes after %.1f m, expected %.0f to %.0f metres",
                         last->line, *length_m, SHORTEST_LAP_M, LONGEST_LAP_M);
    return true;
}

static LinePoint point_between(const LinePoint *from, const LinePoint *to, float share) {
    return (LinePoint){vec3_lerp(from->at, to->at, share), lerpf(from->left_m, to->left_m, share),
                       lerpf(from->right_m, to->right_m, share),
                       lerpf(from->bank_deg, to->bank_deg, share),
                       share < 0.5f ? from->line : to->line};
}

/* A file's line need not run half way between its edges, and a track's does. */
static void move_to_middle(CentreLine *path) {
    AUTO_FREE Vec3 *moves = memory_zeroed(path->count, sizeof(Vec3));
    for (int i = 0; i < (int)path->count; i++) {
        Vec3 along =
            vec3_sub(centre_line_point(path, i + 3)->at, centre_line_point(path, i - 3)->at);
        moves[i] = vec3_scale(vec3_unit(vec3_cross(VEC3_UP, along)),
                              (path->items[i].left_m - path->items[i].right_m) / 2);
    }
    for (size_t i = 0; i < path->count; i++) {
        LinePoint *point = &path->items[i];
        point->at = vec3_add(point->at, moves[i]);
        point->left_m = point->right_m = (point->left_m + point->right_m) / 2;
    }
}

bool path_trace(const CentreLine *line, CentreLine *path, Error *err) {
    double length_m, walked_m = 0;
    if (!measure(line, &length_m, err) || !check_turns(line, err))
        return false;
    size_t count = (size_t)(length_m / PATH_STEP_M);
    for (int i = 0; i < (int)line->count; i++) {
        double run_m = vec3_length(step_from(line, i));
        while (path->count < count) {
            double ahead_m = length_m * (double)path->count / (double)count - walked_m;
            if (ahead_m >= run_m)
                break;
            *GROWING_PUSH(*path) = point_between(&line->items[i], centre_line_point(line, i + 1),
                                                 (float)(ahead_m / run_m));
        }
        walked_m += run_m;
    }
    move_to_middle(path);
    return true;
}

typedef struct {
    int under, over;
    float span_m; /* from the crossing to where the two roads are clear of each other */
    float lift_m;
} Crossing;

typedef GROWING(Crossing) Crossings;

static void crossings_free(Crossings *crossings) {
    free(crossings->items);
}

static float apart_by_road_m(const CentreLine *path, int a, int b) {
    int steps = abs(a - b);
    return PATH_STEP_M * minf((float)steps, (float)((int)path->count - steps));
}

static bool steps_cross(const CentreLine *path, int a, int b, float *sine) {
    Vec3 between = vec3_sub(path->items[b].at, path->items[a].at);
    if (fabsf(between.x) + fabsf(between.y) > 5 * PATH_STEP_M)
        return false;
    Vec3 first = step_from(path, a), second = step_from(path, b);
    float area = vec3_cross(first, second).z;
    if (area == 0)
        return false;
    float along_first = vec3_cross(between, second).z / area;
    float along_second = vec3_cross(between, first).z / area;
    *sine = fabsf(area) / (vec3_length(first) * vec3_length(second));
    /* With some to spare, since the roads may cross exactly at the end of a step. */
    return fabsf(along_first - 0.5f) < 0.51f && fabsf(along_second - 0.5f) < 0.51f;
}

/* How near `index` is to any road that goes under, or to any that goes over. */
static float nearest_pass_m(const CentreLine *path, const Crossings *crossings, int index,
                            bool over) {
    float nearest_m = LONGEST_LAP_M;
    for (size_t i = 0; i < crossings->count; i++) {
        const Crossing *crossing = &crossings->items[i];
        nearest_m =
            minf(nearest_m, apart_by_road_m(path, index, over ? crossing->over : crossing->under) -
                                crossing->span_m);
    }
    return nearest_m;
}

/* The road that is higher goes over. Between equals it is the later one, unless the other way
 * leaves more room to climb from the crossings found so far. */
static bool later_goes_over(const CentreLine *path, const Crossings *crossings, int early,
                            int late) {
    float rise_m = path->items[late].at.z - path->items[early].at.z;
    if (fabsf(rise_m) > 1)
        return rise_m > 0;
    float room_m = minf(nearest_pass_m(path, crossings, late, false),
                        nearest_pass_m(path, crossings, early, true));
    float other_room_m = minf(nearest_pass_m(path, crossings, early, false),
                              nearest_pass_m(path, crossings, late, true));
    return room_m >= minf(other_room_m, BRIDGE_RAMP_M);
}

static bool runs_along(const CentreLine *path, int a, int b) {
    return vec3_distance(path->items[a].at, path->items[b].at) < PATH_STEP_M &&
           fabsf(vec3_dot(vec3_unit(step_from(path, a)), vec3_unit(step_from(path, b)))) > 0.99f;
}

static bool find_crossings(const CentreLine *path, Crossings *crossings, Error *err) {
    const float SHORTEST_LOOP_M = 60;
    for (int early = 0; early < (int)path->count; early++) {
        for (int late = early + 1; late < (int)path->count; late++) {
            if (apart_by_road_m(path, early, late) < SHORTEST_LOOP_M)
                continue;
            if (runs_along(path, early, late))
                return error_set(err,
                                 "line %d: the road runs along that of line %d; expected one lap",
                                 path->items[late].line, path->items[early].line);
            float sine;
            if (!steps_cross(path, early, late, &sine))
                continue;
            Crossing crossing = later_goes_over(path, crossings, early, late)
                                    ? (Crossing){early, late}
                                    : (Crossing){late, early};
            if (nearest_pass_m(path, crossings, crossing.over, true) < 0 &&
                nearest_pass_m(path, crossings, crossing.under, false) < 0)
                continue;
            crossing.span_m =
                (path->items[early].left_m + path->items[late].left_m + 8) / maxf(sine, 0.2f);
            float rise_m = path->items[crossing.over].at.z - path->items[crossing.under].at.z;
            crossing.lift_m = rise_m > LEAST_HEADROOM_M + 1 ? 0 : BRIDGE_HEIGHT_M - rise_m;
            *GROWING_PUSH(*crossings) = crossing;
        }
    }
    return true;
}

bool path_raise_bridges(CentreLine *path, Buffer *notes, Error *err) {
    AUTO(crossings_free) Crossings crossings = {0};
    if (!find_crossings(path, &crossings, err))
        return false;
    AUTO_FREE float *lifts_m = memory_zeroed(path->count, sizeof(float));
    for (size_t c = 0; c < crossings.count; c++) {
        const Crossing *crossing = &crossings.items[c];
        buffer_printf(notes, "A bridge carries line %d over line %d.\n",
                      path->items[crossing->over].line, path->items[crossing->under].line);
        float room_m = nearest_pass_m(path, &crossings, crossing->over, false) - crossing->span_m;
        float ramp_m = clampf(room_m, PATH_STEP_M, BRIDGE_RAMP_M);
        for (int i = 0; i < (int)path->count; i++) {
            float down_m = apart_by_road_m(path, i, crossing->over) - crossing->span_m;
            lifts_m[i] = maxf(lifts_m[i], crossing->lift_m * smooth_rampf(ramp_m, 0, down_m));
        }
    }
    for (size_t i = 0; i < path->count; i++)
        path->items[i].at.z += lifts_m[i];
    return true;
}
