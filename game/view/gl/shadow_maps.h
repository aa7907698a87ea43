/* The depth textures that hold what the sun sees, one layer for each cascade. */
#pragma once

#include <epoxy/gl.h>

typedef struct {
    GLuint framebuffer, texture;
    int pixels, layers;
} ShadowMaps;

/* Binds them where model.glsl looks. With no layers there is one texel, for the sampler's sake. */
void shadow_maps_resize(ShadowMaps *maps, int pixels, int layers);
/* Clears a layer, and sends all drawing into it. */
void shadow_maps_begin(const ShadowMaps *maps, int layer);
void shadow_maps_free(ShadowMaps *maps);
