#include "game/view/lighting/cascades.h"

/* Each map is this many times as wide as the one before. */
#define GROWTH 3.6f
/* Towards the sun, for what stands outside the view and shades it. */
#define CASTERS_BEYOND_M 250.0f

Cascade cascade_fit(const Preset *preset, int index, float reach_m, Pose eye, Vec3 sunward) {
    for (int later = index + 1; later < preset->shadow_cascades; later++)
        reach_m /= GROWTH;
    /* It takes no account of the lens, whose angle changes with speed. */
    float radius_m = 0.62f * reach_m, texel_m = 2 * radius_m / (float)preset->shadow_pixels;
    Vec3 center = pose_to_world(eye, vec3_scale(VEC3_FORWARD, 0.5f * reach_m));

    mat4 look, lens;
    glm_look(GLM_VEC3_ZERO, (vec3){-sunward.x, -sunward.y, -sunward.z},
             sunward.z > 0.99f ? GLM_YUP : GLM_ZUP, look);
    vec3 seen;
    glm_mat4_mulv3(look, (vec3){center.x, center.y, center.z}, 1, seen);
    float x = roundf(seen[0] / texel_m) * texel_m, y = roundf(seen[1] / texel_m) * texel_m;
    glm_ortho(x - radius_m, x + radius_m, y - radius_m, y + radius_m,
              -seen[2] - radius_m - CASTERS_BEYOND_M, -seen[2] + radius_m, lens);

    Cascade cascade = {.texel_m = texel_m};
    glm_mat4_mul(lens, look, cascade.camera.view_projection);
    glm_frustum_planes(cascade.camera.view_projection, cascade.camera.planes);
    return cascade;
}
