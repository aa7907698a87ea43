/* A player's copy of what is around them in a shared city. It gives the same snapshots as a city of
 * their own would. Its input is a CityControls. */
#pragma once

#include "game/net/city/city_controls.h"
#include "game/net/client/corrections.h"
#include "game/net/client/mirror.h"
#include "game/sim/city/status.h"

typedef struct CityMirror CityMirror;

extern const MirrorType CITY_MIRROR;

/* Everything is borrowed, and must outlive the mirror. */
typedef struct {
    const Assets *assets;
    const Town *town;
    int seat;
    bool unseen;
    Corrections *driving, *walking; /* optional */
} CityMirrorDef;

CityMirror *city_mirror_new(const CityMirrorDef *def);
void city_mirror_free(CityMirror **handle);

/* Whether the server has said where the player is. */
bool city_mirror_has_arrived(const CityMirror *mirror);
/* It holds what is near, and the player is its player 0. It is never stepped as a city. */
const City *city_mirror_city(const CityMirror *mirror);
/* With the effects and events since the last one. It is good until the mirror next changes. */
const CitySnapshot *city_mirror_snapshot(CityMirror *mirror);

/* Another player. */
typedef struct {
    const char *name;
    bool away; /* they have dropped out, and may come back */
    bool near; /* so that the rest is exact */
    bool in_car;
    int seat_in_car;
    Vec3 previous, head; /* just over it, or over their car's roof */
} Neighbour;

/* False for a free seat, and for the player's own. */
bool city_mirror_neighbour(const CityMirror *mirror, int seat, Neighbour *neighbour);
