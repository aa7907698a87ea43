/* The GL objects that outlast any scene, and that the world and the showroom both draw with. */
#pragma once

#include "game/engine/defs/preset.h"
#include "game/view/gl/batch.h"
#include "game/view/gl/programs.h"
#include "game/view/gl/quads.h"
#include "game/view/gl/shadow_maps.h"

typedef struct {
    Preset preset; /* with the samples that the player's setting leaves it */
    Programs programs;
    Batch batch;
    QuadDrawer quads;
    ShadowMaps shadow_maps;
    GLuint frame_block;
} Painter;

void painter_open(Painter *painter);
void painter_close(Painter *painter);

/* Compiles what the preset draws with, and no more. On failure nothing changes. */
bool painter_set_preset(Painter *painter, const Assets *assets, const Preset *preset, Error *err);

/* Whether the preset draws the world away from the window first. */
bool painter_goes_offscreen(const Preset *preset);

/* Sets the one state that all solid things are drawn in. */
void painter_begin_solids(void);
/* Draws the batch, lit as the preset says. */
void painter_draw_solids(Painter *painter, Resources *resources);
