/* The chase camera, and what can be seen from it. */
#pragma once

#include <cglm/cglm.h>

#include "game/sim/snapshot.h"

typedef struct {
    Pose pose; /* facing -y, like everything else */
    float vertical_fov_rad;
    mat4 view_projection;
    vec4 planes[6];
    /* What the lag works on. */
    bool placed;
    Vec3 heading, last_target;
    float pace, height_z;
} Camera;

/* `blend` is how far the drawn moment is from the car's previous pose to its present one. */
void camera_follow(Camera *camera, const CarStatus *car, const Course *course, float blend,
                   float seconds, float aspect);
bool camera_sees(const Camera *camera, Vec3 center, float radius_m);
