/* Draws the world, pass by pass. */
#pragma once

#include "game/view/effects/birds.h"
#include "game/view/effects/player.h"
#include "game/view/gl/frame_block.h"
#include "game/view/gl/gather.h"
#include "game/view/gl/offscreen.h"
#include "game/view/gl/painter.h"
#include "game/view/scene/tailgaters.h"

#define HALOS_REACH_M 500.0f

typedef struct {
    int width, height;
    const Camera *camera;
    const Snapshot *snapshot;
    float blend;
    const Ghost *ghosts;
    int ghost_count;
    const EffectPlayer *effects;
    const Birds *birds;
    float shadow_share, scenery_share; /* from the frame budget */
} FrameDef;

typedef struct {
    Painter *painter; /* borrowed */
    Offscreen offscreen;
    float scale; /* of the picture, as a share of the frame's size */
    /* Of the scene. */
    Landscape *landscape;
    Resources resources;
    GpuPatch *ground; /* for each of the landscape's patches; made when first drawn */
    bool ground_textured;
    GpuMesh sky;
    int frames_drawn; /* with this preset */
    /* Of the frame being drawn. */
    FrameDef frame;
    FrameBlock block;
    Tailgaters tailgaters;
    Quads patches, scratch;
} Renderer;

/* Takes the landscape, and drops all that came from the last. */
void renderer_set_scene(Renderer *renderer, Landscape *landscape);
void renderer_close(Renderer *renderer);

static inline bool render_goes_offscreen(const Renderer *renderer) {
    return renderer->scale < 1 || painter_goes_offscreen(&renderer->painter->preset);
}

/* For the passes: what the camera sees, at this share of the preset's detail. */
Gathering render_gathering(Renderer *renderer, float share);

/* The snapshot's drawables that are part of this tailgater, or with -1, of none. */
void render_gather_entities(const Renderer *renderer, const Gathering *gathering, int tailgater);

/* A frame is these, in this order. */
void render_begin(Renderer *renderer, const FrameDef *frame);
void render_shadow_maps(Renderer *renderer);
void render_cars_and_road(Renderer *renderer);
void render_scenery(Renderer *renderer);
void render_land_and_sky(Renderer *renderer);
void render_soft_shadows(Renderer *renderer);
void render_marks_and_ghosts(Renderer *renderer);
void render_particles(Renderer *renderer);
void render_end(Renderer *renderer);
