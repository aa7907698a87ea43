/* What the HUD and the map are told of one player's city, beside the Snapshot. Like that, it never
 * points into the city. */
#pragma once

#include "game/sim/city/career/career_status.h"
#include "game/sim/city/city.h"
#include "game/sim/city/people/wardrobe.h"
#include "game/sim/city/police/police_status.h"
#include "game/sim/city/story/story_status.h"
#include "game/sim/snapshot.h"

/* Something on the map. */
typedef struct {
    const char *icon; /* a name in icons/ */
    const char *title;
    Vec3 at;
    Color color;
    bool always;      /* kept at the minimap's rim when it is beyond that */
    const char *note; /* for the full map; may be NULL */
} MapPin;

typedef struct {
    float hour;
    const char *district;
    Pose previous, pose; /* of the person */
    Vec3 velocity_mps;
    bool in_car; /* then that is the snapshot's first */
    bool driving, autopilot;
    bool awaits_taxi, in_taxi;
    Goal goal, waypoint;
    GROWING(MapPin) pins;
    GROWING(CityEvent) events; /* the player's, since the last snapshot */
    /* People. */
    WardrobeStatus wardrobe;
    const Car *car_in_reach; /* that KEY_DOOR would take them to, or NULL */

    /* Money and cars. */
    CareerStatus career;

    /* The police and the story. */
    Talk talk;
    PoliceStatus police;
    StoryStatus story;
} CityStatus;

typedef struct {
    Snapshot world;
    CityStatus status;
} CitySnapshot;

void city_snapshot_free(CitySnapshot *snapshot);

/* As for a race: begun, told of each tick, and then taken. */
void city_snapshot_begin(CitySnapshot *snapshot);
void city_snapshot_note_tick(CitySnapshot *snapshot, const City *city, int player);
void city_snapshot_take(CitySnapshot *snapshot, const City *city, int player);
