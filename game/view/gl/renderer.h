/* Draws the world, pass by pass. */
#pragma once

#include "game/view/cameras/camera.h"
#include "game/view/effects/player.h"
#include "game/view/gl/batch.h"
#include "game/view/gl/landscape.h"
#include "game/view/gl/quads.h"

typedef struct {
    Programs programs;
    Resources resources;
    Landscape landscape;
    Batch batch;
    QuadDrawer quads;
    GLuint frame_block, empty_array, shadow_texture;
    const Sky *sky;
    Vec3 sunward;
    /* For the frame being drawn. */
    const Camera *camera;
    const EffectPlayer *effects;
    GROWING(Quad) shadows;
    float shadow_reach_m;
} Renderer;

void renderer_open(Renderer *renderer);
void renderer_close(Renderer *renderer);
/* Drops all that came from the last set. The programs are loaded apart, since they can fail. */
void renderer_set_scene(Renderer *renderer, const Assets *assets, const Course *course);

typedef struct {
    int width, height;
    const Camera *camera;
    const EffectPlayer *effects;
    float shadow_share;
} FrameDef;

/* A frame is these, in this order. */
void render_begin(Renderer *renderer, const FrameDef *frame);
void render_entities(Renderer *renderer, const Snapshot *snapshot, float blend);
void render_landscape(Renderer *renderer);
void render_scenery(Renderer *renderer, float share);
void render_sky(Renderer *renderer);
void render_shadows(Renderer *renderer);
void render_particles(Renderer *renderer);
void render_outline(Renderer *renderer, const Snapshot *snapshot);
