#include "game/sim/town/curves.h"

float turn_between_rad(Vec3 from, Vec3 to) {
    return atan2f(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
}

float segment_share(Vec3 from, Vec3 to, Vec3 point) {
    Vec3 span = level(vec3_sub(to, from));
    return clampf(vec3_dot(vec3_sub(point, from), span) / maxf(vec3_dot(span, span), 1e-9f), 0, 1);
}

Curve curve_between(Frame from, Frame to) {
    Vec3 span = vec3_sub(to.at, from.at);
    float span_m = vec3_length(span), handles_m[2] = {span_m / 3, span_m / 3};
    /* Where the two directions meet between the ends, it is as near to an arc as can be. */
    float sine = vec3_dot(to.forward, from.left);
    if (fabsf(sine) > 0.05f) {
        float legs_m[2] = {-vec3_dot(span, to.left) / sine, vec3_dot(span, from.left) / sine};
        float cosine = cosf(turn_between_rad(from.forward, to.forward) / 2);
        for (int end = 0; end < 2 && legs_m[0] > 0 && legs_m[1] > 0; end++)
            handles_m[end] = legs_m[end] * 4 * cosine / (3 * (1 + cosine));
    }
    return (Curve){{from.at, vec3_step(from.at, from.forward, handles_m[0]),
                    vec3_step(to.at, to.forward, -handles_m[1]), to.at}};
}

Frame curve_frame(const Curve *curve, float share) {
    const Vec3 *controls = curve->controls;
    Vec3 middle = vec3_lerp(controls[1], controls[2], share);
    Vec3 behind = vec3_lerp(vec3_lerp(controls[0], controls[1], share), middle, share);
    Vec3 ahead = vec3_lerp(middle, vec3_lerp(controls[2], controls[3], share), share);
    return frame_facing(vec3_lerp(behind, ahead, share), vec3_sub(ahead, behind));
}

void polyline_add_curve(Polyline *line, Frame from, Frame to, int pieces) {
    Curve curve = curve_between(from, to);
    for (int i = 0; i <= pieces; i++)
        *GROWING_PUSH(*line) = curve_frame(&curve, (float)i / (float)pieces).at;
}

EvenLine polyline_even(const Polyline *line, float step_m, Arena *arena) {
    const Vec3 *points = line->items;
    EvenLine even = {0};
    for (size_t i = 1; i < line->count; i++)
        even.length_m += vec3_distance(points[i - 1], points[i]);
    even.count = (int)(even.length_m / step_m) + 2;
    even.step_m = even.length_m / (float)(even.count - 1);
    even.points = arena_zeroed(arena, even.count, sizeof(Vec3));
    int laid = 0;
    float passed_m = 0;
    for (size_t i = 1; i < line->count; i++) {
        float piece_m = vec3_distance(points[i - 1], points[i]);
        for (; laid < even.count && (float)laid * even.step_m < passed_m + piece_m; laid++)
            even.points[laid] = vec3_lerp(points[i - 1], points[i],
                                          ((float)laid * even.step_m - passed_m) / piece_m);
        passed_m += piece_m;
    }
    even.points[even.count - 1] = points[line->count - 1];
    return even;
}

static Vec3 tangent_at(const TownRoad *road, int point) {
    int ahead = point + (point < road->point_count - 1), behind = point - (point > 0);
    return vec3_sub(road->points[ahead], road->points[behind]);
}

Frame road_frame(const TownRoad *road, float along_m) {
    float place = clampf(along_m / road->step_m, 0, (float)road->point_count - 1);
    int point = (int)minf(place, (float)road->point_count - 2);
    float share = place - (float)point;
    return frame_facing(vec3_lerp(road->points[point], road->points[point + 1], share),
                        vec3_lerp(tangent_at(road, point), tangent_at(road, point + 1), share));
}

Frame road_frame_from(const TownRoad *road, int end, float out_m) {
    return end ? frame_reversed(road_frame(road, road->length_m - out_m)) : road_frame(road, out_m);
}
