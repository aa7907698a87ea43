/* All that stands in a town, with its lamps, sorted by chunk. */
#pragma once

#include "game/sim/town/town.h"
#include "game/view/lighting/lamps.h"

typedef struct {
    Structure structure;
    Vec3 lamplight; /* at its foot, in the dead of night */
    bool prop;      /* an entity takes its place while its chunk is live */
} Sight;

typedef struct {
    GROWING(Sight) sights; /* those that show from furthest off come first */
    Lamps lamps, prop_lamps;
} ChunkSights;

typedef struct {
    const Town *town;
    ChunkSights *chunks;
} Sights;

Sights sights_make(const Assets *assets, const Town *town);
void sights_free(Sights *sights);

/* Bakes lamplight, and the shade at the foot of buildings and trees, into a piece of ground. */
void sights_light_ground(const Sights *sights, PackedMesh *ground);
