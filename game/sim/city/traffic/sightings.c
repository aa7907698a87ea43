#include "game/sim/city/traffic/sightings.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "game/sim/city/traffic/motorist.h"
#include "game/sim/components/transform.h"

#define CELL_M 32.0f

enum { NONE = -1, MOST_RINGS = SIGHTING_CELLS_ACROSS / 2 - 1 };

void sightings_open(Sightings *sightings, int capacity) {
    sightings->items = memory_zeroed(capacity, sizeof(Sighting));
    sightings->capacity = capacity;
    sightings_clear(sightings);
}

void sightings_close(Sightings *sightings) {
    free(sightings->items);
}

void sightings_clear(Sightings *sightings) {
    sightings->count = 0;
    memset(sightings->cells, NONE, sizeof sightings->cells);
}

static int cell_along(float at_m) {
    return (int)floorf(clampf(at_m, -1e6f, 1e6f) / CELL_M);
}

static unsigned cell_at(int column, int row) {
    return (unsigned)row % SIGHTING_CELLS_ACROSS * SIGHTING_CELLS_ACROSS +
           (unsigned)column % SIGHTING_CELLS_ACROSS;
}

Sighting *sightings_add(Sightings *sightings, const Sighting *sighting) {
    if (sightings->count == sightings->capacity)
        return NULL;
    int *cell =
        &sightings->cells[cell_at(cell_along(sighting->center.x), cell_along(sighting->center.y))];
    Sighting *added = &sightings->items[sightings->count];
    *added = *sighting;
    added->next = *cell;
    *cell = sightings->count++;
    return added;
}

static void gather(const Sightings *sightings, unsigned cell, Vec3 position, float radius_m,
                   Neighbours *out) {
    for (int i = sightings->cells[cell]; i != NONE && out->count < MAX_NEIGHBOURS;
         i = sightings->items[i].next)
        if (level_distance_m(sightings->items[i].center, position) <= radius_m)
            out->items[out->count++] = &sightings->items[i];
}

void sightings_near(const Sightings *sightings, Vec3 position, float radius_m, Neighbours *out) {
    int column = cell_along(position.x), row = cell_along(position.y);
    int rings = (int)minf(ceilf(radius_m / CELL_M), MOST_RINGS);
    out->count = 0;
    for (int ring = 0; ring <= rings; ring++)
        for (int y = -ring; y <= ring; y++)
            for (int x = -ring; x <= ring; x += abs(y) == ring ? 1 : 2 * ring)
                gather(sightings, cell_at(column + x, row + y), position, radius_m, out);
}

Sighting sighting_of_car(const World *world, Entity car) {
    Pose pose = ((const Transform *)world_state(world, car, TRANSFORM))->pose;
    const CarPhysics *physics = &((const Vehicle *)world_state(world, car, VEHICLE))->physics;
    const Body *body = world_state(world, car, BODY);
    const Motorist *motorist = world_state(world, car, MOTORIST);
    return (Sighting){car,
                      SEEN_STRANGER,
                      pose_to_world(pose, physics->hull_center),
                      pose_heading(pose),
                      body->velocity_mps,
                      physics->hull_size_m.y / 2,
                      physics->hull_size_m.x / 2,
                      {NO_LANE, NO_LANE},
                      motorist ? motorist->still_s : 0,
                      motorist ? motorist->serial : 0,
                      motorist && motorist->hands == HANDS_PLAYER};
}
