/* What every shader is told of a frame: the block in shared.glsl, laid out by std140. */
#pragma once

#include <epoxy/gl.h>

#include "game/sim/scenery/sky.h"
#include "game/view/cameras/camera.h"
#include "game/view/lighting/lights.h"

typedef struct {
    Vec3 xyz;
    float w;
} Padded;

typedef struct {
    mat4 view_projection;
    Padded eye, sunward;
    Color sun, shade, zenith, horizon;
    Vec2 window;
    float time_s, bloom;
    float shadow_maps[MAX_CASCADES][4][4], shadow_texel_m[4];
    int32_t light_count, cascade_count;
    float baked_share, unused;
    Padded lights[MAX_LIGHTS][3];
} FrameBlock;

/* With no lights, shadows or bloom. */
FrameBlock frame_block_make(const Camera *camera, const Sky *sky);
void frame_block_set_lights(FrameBlock *block, const PointLight *lights, int count);
void frame_block_upload(const FrameBlock *block, GLuint buffer);
