/* A point of view, what can be seen from it, and the chase camera. */
#pragma once

#include <cglm/cglm.h>

#include "game/sim/snapshot.h"

/* Nothing solid may come nearer to an eye than this, or the picture's corners would cut into it. */
#define CAMERA_CLEARANCE_M 0.8f

typedef struct {
    Pose pose; /* facing -y, like everything else */
    float vertical_fov_rad;
    mat4 view_projection;
    vec4 planes[6];
    /* What the chase camera's lag works on. */
    bool placed;
    Vec3 heading, up, target;
    float pace, lift_m;
} Camera;

/* The angle is for a 16:9 picture. A narrower one sees as far to the sides, and a very wide one is
 * kept from stretching its edges. */
void camera_aim(Camera *camera, Vec3 eye, Vec3 target, Vec3 up, float vertical_fov_rad,
                float aspect);

/* `blend` is how far the drawn moment is from the car's previous pose to its present one. */
void camera_follow(Camera *camera, const CarStatus *car, const Course *course, float blend,
                   float seconds, float aspect);

/* For camera_aim: 80 degrees across at rest, and wider with speed. */
float chase_fov_rad(const Camera *camera);

/* The nearest place that is between the barriers, above the road and under any bridge. `hint` is a
 * station near by. */
Vec3 camera_keep_clear(const Course *course, RoutePlace hint, Vec3 eye);

static inline RoutePlace car_place(const CarStatus *car) {
    const Racer *racer = &car->racer;
    return (RoutePlace){racer->route, racer->route ? racer->route_station : racer->station};
}

bool camera_sees(const Camera *camera, Vec3 center, float radius_m);

/* The share of the way that something with this lag catches up. */
static inline float catch_up(float seconds, float lag_s) {
    return seconds / (seconds + lag_s);
}
