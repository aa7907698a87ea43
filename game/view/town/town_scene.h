/* A town as a landscape. Its ground is a tree of square tiles, each covering its four children more
 * coarsely, so what a frame visits depends on what is near and not on the size of the town. */
#pragma once

#include "game/view/cameras/camera.h"
#include "game/view/scene/landscape.h"
#include "game/view/town/ground_mesh.h"
#include "game/view/town/sights.h"
#include "game/view/town/skyline.h"

enum { NO_TILE = -1 };

typedef struct {
    TileArea area;
    int children[4]; /* all NO_TILE in a leaf */
    int chunk;       /* or -1, above level 0 */
    int patch;       /* its ground, in the landscape */
    Bounds bounds;   /* of all in it and in its children */
    float reach_m;   /* the greatest `visible_m` among its sights */
} Tile;

struct TownScene {
    const Town *town;
    LandGrid land; /* only while it is built */
    Sights sights;
    GROWING(Tile) tiles; /* the root is the first */
    const Model *signal_light;
    /* Of the frame being drawn. */
    bool *live; /* for each chunk */
    GROWING(int32_t) live_chunks;
    GROWING(Structure) lit_signals;
    Skyline skyline;
};

extern const LandscapeStep TOWN_STEPS[];

TownScene *town_scene_new(const Town *town);
void town_scene_free(TownScene **handle);

/* Brings the sky, the lamps and traffic lights within `reach_m`, the skyline and the live chunks up
 * to date. Gives true if the sky's mesh has been replaced. */
bool town_scene_follow(Landscape *landscape, const Snapshot *snapshot, const Camera *camera,
                       float reach_m);
