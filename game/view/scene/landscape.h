/* All of a circuit or a town that never moves, in pieces that can be culled. It is built in steps,
 * with no GL, so any one thread can do that while another shows the progress. */
#pragma once

#include "game/sim/town/town.h"
#include "game/view/geometry/scenery.h"
#include "game/view/lighting/lamps.h"
#include "game/view/scene/model_store.h"

typedef enum { PATCH_ROAD, PATCH_LAND } PatchKind;

typedef struct {
    PatchKind kind;
    PackedMesh near, far; /* `far` is empty where `near` serves at any distance */
    float far_from_m;
} LandscapePatch;

typedef struct Landscape Landscape;
typedef struct TownScene TownScene;

typedef struct {
    const char *name;
    void (*run)(Landscape *landscape);
    float done_after; /* as a share of the time that they all take */
} LandscapeStep;

struct Landscape {
    const Assets *assets;
    const Course *course;       /* NULL in the open city */
    TownScene *town;            /* NULL on a circuit */
    const LandscapeStep *steps; /* up to one with no name */
    int steps_done;
    Sky sky; /* at its hour */
    PackedMesh sky_mesh;
    Terrain terrain;
    GROWING(LandscapePatch) patches;
    Scenery scenery;
    Vec3 *scenery_lamplight; /* for each fixture */
    Lamps lamps;             /* in a town, only those near the eye */
    ModelStore models;
};

/* Both are borrowed. */
Landscape *landscape_new(const Assets *assets, const Course *course);
/* Likewise. A snapshot then gives its hour, its lights' tick and the chunks whose props are live.
 */
Landscape *landscape_of_town(const Assets *assets, const Town *town);
void landscape_free(Landscape **handle);

/* A step that circuits and towns share. */
void landscape_build_sky(Landscape *landscape);

/* What the next step does, such as "Laying the road", or NULL once all are done. */
const char *landscape_next_step(const Landscape *landscape);
/* The share of the work that is done, from 0 to 1. */
float landscape_progress(const Landscape *landscape);
/* Returns false if there was none left to do. */
bool landscape_step(Landscape *landscape);
