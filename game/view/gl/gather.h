/* Culling and levels of detail: chooses what one pass draws, and adds it to a batch. */
#pragma once

#include "game/view/effects/glows.h"
#include "game/view/gl/batch.h"
#include "game/view/scene/figure.h"
#include "game/view/scene/landscape.h"
#include "game/view/town/skyline.h"

typedef struct {
    Batch *batch;
    Resources *resources;
    const Camera *bounds;   /* the viewer's, or the sun's */
    Vec3 eye;               /* always the viewer's, so that a shadow has its caster's shape */
    float detail;           /* multiplies the distances at which things coarsen and vanish */
    const Lamps *lamps;     /* optional */
    const Skyline *skyline; /* likewise */
    /* Soft shadows, for a pass that wants them. */
    Quads *patches;
    float patch_reach_m;
    Color patch_color;
    Vec3 patch_sunward;
    int finest_level; /* of detail, however near a model is */
} Gathering;

void gather_drawable(const Gathering *gathering, const Drawable *drawable, Pose pose);
void gather_figure(const Gathering *gathering, const Figure *figure, Pose pose);
/* Something that stays where it is. `reach` scales the distances at which it coarsens and vanishes,
 * and near the last it is shrunk. */
void gather_standing(const Gathering *gathering, Drawable *drawable, float reach, Vec3 lamplight);
void gather_scenery(const Gathering *gathering, const Landscape *landscape, int time_ms);

/* A LandscapePatch's meshes. */
typedef struct {
    GpuMesh near, far;
} GpuPatch;

/* A sphere would be too loose a fit for what is wide and flat. */
bool gather_sees_box(const Gathering *gathering, Bounds box);
float gather_distance_m(const Gathering *gathering, Bounds box);

void gather_patch(const Gathering *gathering, const LandscapePatch *patch, const GpuPatch *meshes);
void gather_ground(const Gathering *gathering, const Landscape *landscape, const GpuPatch *meshes,
                   PatchKind kind);
/* The whole of a mesh, unturned and unpainted. */
void gather_mesh(Batch *batch, const GpuMesh *mesh, Vec3 position, float scale, float distance_m);
