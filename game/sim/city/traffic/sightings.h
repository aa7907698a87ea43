/* Every car, and everyone who is in the road, as the tick began, filed by where they are. */
#pragma once

#include "game/engine/level.h"
#include "game/sim/city/traffic/mind.h"

enum { SIGHTING_CELLS_ACROSS = 32, MAX_NEIGHBOURS = 96 };

typedef enum {
    SEEN_STRANGER, /* a car whose plans cannot be told: a player's, a racer or an empty one */
    SEEN_TRAFFIC,  /* one that follows the lanes, and shows its intent */
    SEEN_PERSON,
} SeenKind;

typedef struct {
    Entity entity;
    SeenKind kind;
    Vec3 center, nose, velocity_mps; /* the nose is level */
    float half_length_m, half_width_m;
    Intent intent;
    float still_s; /* for which it has stood */
    int serial;    /* of a car */
    bool played;   /* a player is at its wheel */
    int next;      /* in its cell */
} Sighting;

typedef struct {
    Sighting *items;
    int count, capacity;
    int cells[SIGHTING_CELLS_ACROSS * SIGHTING_CELLS_ACROSS]; /* they repeat across the town */
} Sightings;

typedef struct {
    const Sighting *items[MAX_NEIGHBOURS];
    int count;
} Neighbours;

void sightings_open(Sightings *sightings, int capacity);
void sightings_close(Sightings *sightings);
void sightings_clear(Sightings *sightings);
/* NULL if there is no room. */
Sighting *sightings_add(Sightings *sightings, const Sighting *sighting);
/* Those whose centres are within the radius, seen from above. In a crush, the nearest cells'. */
void sightings_near(const Sightings *sightings, Vec3 position, float radius_m, Neighbours *out);

/* A car's outline and motion, as a stranger. */
Sighting sighting_of_car(const World *world, Entity car);

const Sightings *city_sightings(const City *city);

static inline Vec3 pose_heading(Pose pose) {
    return level_unit(quat_rotate(pose.rotation, VEC3_FORWARD));
}

/* How far its outline reaches from its centre in that level direction. */
static inline float sighting_reach_m(const Sighting *seen, Vec3 direction) {
    return fabsf(vec3_dot(seen->nose, direction)) * seen->half_length_m +
           fabsf(vec3_dot(level_left(seen->nose), direction)) * seen->half_width_m;
}
