#include "game/view/cameras/walls.h"

#include "game/view/cameras/camera.h"

/* Never through whatever is behind it, so in a narrow place it ends up nearer to both sides. */
static Vec3 pushed(const Physics *walls, Vec3 eye, Vec3 away, float distance_m) {
    Ray behind = {eye, vec3_step(eye, away, 2 * distance_m)};
    physics_cast(walls, &behind, 1, GROUP_GROUND);
    return vec3_step(eye, away, distance_m * behind.fraction);
}

Vec3 eye_clear_of_walls(const Physics *walls, Vec3 eye) {
    /* Towards each face, edge and corner of a cube. */
    for (int way = 0; way < 27; way++) {
        int x = way % 3 - 1, y = way / 3 % 3 - 1, z = way / 9 - 1;
        Ray ray = {eye, vec3_step(eye, vec3_unit((Vec3){(float)x, (float)y, (float)z}),
                                  CAMERA_CLEARANCE_M)};
        physics_cast(walls, &ray, 1, GROUP_GROUND);
        if (ray.hit)
            eye = pushed(walls, eye, ray.normal,
                         (1 - ray.fraction) * vec3_dot(vec3_sub(ray.from, ray.to), ray.normal));
    }
    return eye;
}

float eye_free_share(const Physics *walls, Vec3 pivot, Vec3 eye) {
    float length_m = maxf(vec3_distance(pivot, eye), 0.01f);
    Ray ray = {pivot, vec3_step(eye, vec3_unit(vec3_sub(eye, pivot)), CAMERA_CLEARANCE_M)};
    physics_cast(walls, &ray, 1, GROUP_GROUND);
    return maxf(0, ray.fraction * (length_m + CAMERA_CLEARANCE_M) - CAMERA_CLEARANCE_M) / length_m;
}

bool eye_can_see(const Physics *walls, Vec3 eye, Vec3 point) {
    Ray sight = {eye, point};
    physics_cast(walls, &sight, 1, GROUP_GROUND);
    return !sight.hit;
}
