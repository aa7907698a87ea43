#include "game/view/effects/glows.h"

#define LIFT_M 0.045f

void shadow_patch_add(Quads *quads, const ShadowCaster *caster, Vec3 sunward, float distance_m) {
    Vec3 normal = caster->ground_normal, size = caster->size_m;
    float height_m = vec3_dot(vec3_sub(caster->center, caster->ground), normal);
    Color color = caster->color;
    color.a *= rampf(12, 0, height_m - size.z / 2);
    if (color.a <= 0 || vec3_dot(normal, normal) == 0)
        return;
    Vec3 foot = vec3_step(caster->center, normal, LIFT_M + 0.002f * distance_m - height_m);
    foot = vec3_step(foot, vec3_on_plane(sunward, normal),
                     -minf(0.4f * height_m, 0.25f * fabsf(size.x)));
    Vec3 along = vec3_unit(vec3_on_plane(quat_rotate(caster->rotation, VEC3_FORWARD), normal));
    *GROWING_PUSH(*quads) = quad_about(
        foot, vec3_scale(vec3_cross(along, normal), 0.76f * fabsf(size.x)),
        vec3_scale(along, 0.56f * size.y + 0.28f * fabsf(size.x)), color_to_screen(color));
}

static Color color_of(Vec3 light, float opacity) {
    float peak = maxf(maxf(light.x, light.y), maxf(light.z, 1e-3f));
    return (Color){light.x / peak, light.y / peak, light.z / peak, opacity * minf(peak, 1)};
}

void halos_add(Quads *quads, const Lamps *lamps, const Camera *camera, float reach_m) {
    Vec3 right = quat_rotate(camera->pose.rotation, (Vec3){-1, 0, 0});
    Vec3 up = quat_rotate(camera->pose.rotation, VEC3_UP);
    for (const PlacedLamp *lamp = lamps->items; lamp != lamps->items + lamps->count; lamp++) {
        Vec3 to_eye = vec3_sub(camera->pose.position, lamp->position);
        float distance_m = vec3_length(to_eye);
        /* Far ones shrink less than they should, and so string out along the road. */
        float radius_m = 1.3f + 0.012f * distance_m;
        float opacity = 0.8f * rampf(reach_m, 0.7f * reach_m, distance_m) * rampf(3, 9, distance_m);
        if (opacity > 0 && !lamp->hidden && camera_sees(camera, lamp->position, radius_m))
            *GROWING_PUSH(*quads) = quad_about(
                vec3_step(lamp->position, vec3_unit(to_eye), radius_m), vec3_scale(right, radius_m),
                vec3_scale(up, radius_m), color_to_screen(color_of(lamp->color, opacity)));
    }
}

enum { POOL_ROWS = 5, POOL_COLUMNS = 4 };

/* A grid that follows the road's rises and banking, with no light at its edges. */
void beam_pool_add(Quads *quads, const PointLight *beam, const Course *course, const CarStatus *car,
                   float opacity) {
    static const float AHEAD_M[POOL_ROWS] = {0, 4, 10, 18, 30};
    static const float STRENGTH[POOL_ROWS] = {0, 1, 0.8f, 0.4f, 0};
    static const float ACROSS[POOL_COLUMNS] = {-1, -0.35f, 0.35f, 1};
    const Station level = {pose_to_world(car->pose, car->ground_offset),
                           .up = quat_rotate(car->pose.rotation, VEC3_UP)};
    int station = car->racer.route_station;
    Vec3 up = course ? course->stations[station].up : level.up;
    Vec3 right = vec3_unit(vec3_cross(beam->beam, up)), ahead = vec3_cross(up, right);
    QuadCorner grid[POOL_ROWS][POOL_COLUMNS];
    for (int row = 0; row < POOL_ROWS; row++) {
        Vec3 middle = vec3_step(beam->position, ahead, AHEAD_M[row]);
        station = course ? course_follow(course, station, middle) : 0;
        const Station *under = course ? &course->stations[station] : &level;
        for (int column = 0; column < POOL_COLUMNS; column++) {
            Vec3 place = vec3_step(middle, right, ACROSS[column] * (1.1f + 0.32f * AHEAD_M[row]));
            float height_m = vec3_dot(vec3_sub(place, under->center), under->up);
            bool edge = column == 0 || column == POOL_COLUMNS - 1;
            grid[row][column] = (QuadCorner){
                vec3_step(place, under->up, 2 * LIFT_M + 0.008f * AHEAD_M[row] - height_m),
                color_to_screen(color_of(beam->color, edge ? 0 : opacity * STRENGTH[row]))};
        }
    }
    for (int row = 0; row + 1 < POOL_ROWS; row++)
        for (int column = 0; column + 1 < POOL_COLUMNS; column++)
            *GROWING_PUSH(*quads) = (Quad){{grid[row][column], grid[row][column + 1],
                                            grid[row + 1][column + 1], grid[row + 1][column]}};
}
