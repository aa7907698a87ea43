/* Draws the world, pass by pass. */
#pragma once

#include "game/view/cameras/camera.h"
#include "game/view/effects/player.h"
#include "game/view/gl/batch.h"
#include "game/view/gl/quads.h"
#include "game/view/scene/landscape.h"

typedef struct {
    Programs programs;
    Resources resources;
    Landscape *landscape;
    GROWING(GpuMesh) patches; /* near, then far */
    const Assets *assets;
    Batch batch;
    QuadDrawer quads;
    GLuint frame_block, empty_array, shadow_texture;
    Sky lit;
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
void renderer_set_scene(Renderer *renderer, Landscape *landscape);
void renderer_use_assets(Renderer *renderer, const Assets *assets);
void renderer_set_sky(Renderer *renderer, const Sky *sky);
void renderer_set_size(Renderer *renderer, int width, int height);
void render_drawables(Renderer *renderer, const Drawable *drawables, size_t count, Pose pose);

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
void render_scenery(Renderer *renderer, float share, int time_ms);
void render_sky(Renderer *renderer);
void render_shadows(Renderer *renderer);
void render_particles(Renderer *renderer);
void render_outline(Renderer *renderer, const Snapshot *snapshot);
