#include "game/view/town/skyline.h"

#define BEARING_RAD (2 * PI / SKYLINE_BEARINGS)

/* The bearings that a circle covers, which may run past either end of the array. It must not hold
 * the eye. */
static IndexRun bearings_of(Vec3 away, float distance_m, float radius_m) {
    float middle = atan2f(away.y, away.x) / BEARING_RAD;
    float half = radius_m < distance_m ? asinf(radius_m / distance_m) / BEARING_RAD
                                       : SKYLINE_BEARINGS / 2.0f;
    return (IndexRun){(int)floorf(middle - half), (int)(2 * half) + 3};
}

/* Narrows the stretch of a ray that lies inside a box by one pair of the box's walls. */
static void clip(float start, float way, float half_m, Range *inside) {
    float first = (-half_m - start) / way, second = (half_m - start) / way;
    inside->min = maxf(inside->min, minf(first, second));
    inside->max = minf(inside->max, maxf(first, second));
}

void skyline_raise(Skyline *skyline, const Structure *structure) {
    Vec3 size = vec3_mul(structure->model->core, structure->scale);
    Vec3 eye = pose_to_local(structure->pose, skyline->eye);
    if (size.z <= 0 || eye.z >= size.z)
        return;
    Vec3 away = vec3_on_plane(vec3_sub(structure->pose.position, skyline->eye), VEC3_UP);
    IndexRun run = bearings_of(away, vec3_length(away), vec3_length((Vec3){size.x, size.y}) / 2);
    float first_rad = (float)run.first * BEARING_RAD;
    Vec3 way = quat_rotate(quat_inverse(structure->pose.rotation),
                           (Vec3){cosf(first_rad), sinf(first_rad)});
    const Vec2 turn = {cosf(BEARING_RAD), sinf(BEARING_RAD)};
    for (int i = run.first; i < run.first + run.count; i++) {
        Range inside = {0, INFINITY};
        clip(eye.x, way.x, size.x / 2, &inside);
        clip(eye.y, way.y, size.y / 2, &inside);
        int bearing = i & (SKYLINE_BEARINGS - 1);
        if (inside.min > 0 && inside.min < inside.max &&
            size.z - eye.z > skyline->slopes[bearing] * inside.min) {
            skyline->slopes[bearing] = (size.z - eye.z) / inside.min;
            skyline->distances_m[bearing] = inside.min;
        }
        way = (Vec3){way.x * turn.x - way.y * turn.y, way.x * turn.y + way.y * turn.x};
    }
}

bool skyline_hides(const Skyline *skyline, Vec3 top, float radius_m) {
    Vec3 away = vec3_sub(top, skyline->eye);
    float distance_m = vec3_length((Vec3){away.x, away.y}), nearest_m = distance_m - radius_m;
    if (nearest_m <= 0)
        return false;
    float slope = maxf(away.z / nearest_m, 0);
    IndexRun run = bearings_of(away, distance_m, radius_m);
    for (int i = run.first; i < run.first + run.count; i++) {
        int bearing = i & (SKYLINE_BEARINGS - 1);
        if (skyline->slopes[bearing] <= slope || skyline->distances_m[bearing] >= nearest_m)
            return false;
    }
    return true;
}
