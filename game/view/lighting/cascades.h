/* Where the sun's shadow maps lie: each covers one stretch of the view, from near to far. */
#pragma once

#include "game/engine/defs/preset.h"
#include "game/view/cameras/camera.h"

typedef struct {
    Camera camera; /* the sun's; only its matrix and planes are set */
    float texel_m;
} Cascade;

/* A map keeps its size as the camera turns, and moves by whole texels, so that the edges of
 * shadows stand still. */
Cascade cascade_fit(const Preset *preset, int index, float reach_m, Pose eye, Vec3 sunward);
