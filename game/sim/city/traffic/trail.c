#include "game/sim/city/traffic/trail.h"

#include "game/sim/city/traffic/sightings.h"

#define SLOWEST_BEND_MPS 3.5f
/* Over a crest, the springs still hold the tyres down at this much. */
#define CREST_MPS2 8.0f

void trail_start(Trail *trail, Pose pose, Leeway leeway, float step_m) {
    trail->points[0] = (TrailPoint){pose.position, pose_heading(pose), leeway};
    trail->count = 1;
    trail->smoothing = 0;
    trail->step_m = step_m;
    trail->end = pose.position;
    trail->length_m = 0;
}

bool trail_lead_to(Trail *trail, Vec3 to, Leeway leeway) {
    float span_m = level_distance_m(trail->end, to);
    for (; trail->count < TRAIL_POINTS; trail->count++) {
        float next_m = (float)trail->count * trail->step_m - trail->length_m;
        if (next_m > span_m)
            break;
        TrailPoint *last = &trail->points[trail->count - 1];
        Vec3 at = vec3_lerp(trail->end, to, next_m / maxf(span_m, 1e-3f));
        last->ahead = level_unit(vec3_sub(at, last->at));
        last[1] = (TrailPoint){at, last->ahead, leeway};
    }
    trail->end = to;
    trail->length_m += span_m;
    return trail->count < TRAIL_POINTS;
}

static int index_within(const Trail *trail, int index) {
    return index < 0 ? 0 : index < trail->count ? index : trail->count - 1;
}

static int index_at(const Trail *trail, float along_m) {
    return (int)clampf(along_m / trail->step_m, 0, (float)(trail->count - 1));
}

Vec3 trail_point_at(const Trail *trail, float along_m, float left_m) {
    int index = index_at(trail, along_m);
    const TrailPoint *point = &trail->points[index];
    Vec3 on_line = vec3_step(point->at, point->ahead, along_m - (float)index * trail->step_m);
    return vec3_step(on_line, level_left(point->ahead), left_m);
}

TrailPlace trail_locate(const Trail *trail, Vec3 position) {
    int nearest = 0;
    float least_m2 = INFINITY;
    for (int i = 0; i < trail->count; i++) {
        Vec3 away = vec3_sub(position, trail->points[i].at);
        float squared_m2 = vec3_dot(away, away);
        nearest = squared_m2 < least_m2 ? i : nearest;
        least_m2 = minf(squared_m2, least_m2);
    }
    const TrailPoint *point = &trail->points[nearest];
    if (nearest > 0 && vec3_dot(vec3_sub(position, point->at), point->ahead) < 0)
        point = &trail->points[--nearest];
    Vec3 away = vec3_sub(position, point->at);
    return (TrailPlace){(float)nearest * trail->step_m + vec3_dot(away, point->ahead),
                        vec3_dot(away, level_left(point->ahead)), away.z, point->ahead};
}

Leeway trail_leeway(const Trail *trail, float along_m) {
    Leeway least = trail->points[0].leeway;
    for (int i = index_at(trail, along_m); i > 0; i--) {
        least.left_m = minf(least.left_m, trail->points[i].leeway.left_m);
        least.right_m = minf(least.right_m, trail->points[i].leeway.right_m);
    }
    return least;
}

float trail_speed_at(const Trail *trail, int index, float corner_mps2) {
    float limit_mps = trail->points[index].leeway.limit_mps;
    if (trail->count < 3)
        return limit_mps;
    int middle = (int)clampf((float)index, 1, (float)(trail->count - 2));
    const TrailPoint *point = &trail->points[middle];
    const TrailPoint *before = &trail->points[index_within(trail, middle - 1 - trail->smoothing)];
    const TrailPoint *after = &trail->points[index_within(trail, middle + trail->smoothing)];
    float bend =
        vec3_distance(before->ahead, after->ahead) / ((float)(after - before) * trail->step_m);
    float bend_mps = sqrtf(corner_mps2 / maxf(bend, 1e-4f));
    /* A crest is judged over several points, since the springs soak up a short one. */
    int reach = middle >= 3 && middle + 3 < trail->count ? 3 : 0;
    float span_m = 3 * trail->step_m;
    float crest = (2 * point->at.z - point[-reach].at.z - point[reach].at.z) / (span_m * span_m);
    float crest_mps = sqrtf(CREST_MPS2 / maxf(crest, 1e-4f));
    return minf(limit_mps, maxf(minf(bend_mps, crest_mps), SLOWEST_BEND_MPS));
}
