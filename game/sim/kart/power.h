/* What an item or a character's ability does when it is used. */
#pragma once

#include "game/engine/vec.h"
#include "game/sim/kart/parts.h"

/* States that a kart is in for a while. */
typedef enum {
    CHARM_SHIELD,      /* takes one hit in its place */
    CHARM_PHASE,       /* passes through karts, weapons and hazards */
    CHARM_ALL_TERRAIN, /* no surface slows or sinks it */
    CHARM_RAM,         /* karts that it touches spin out */
    CHARM_TOW,         /* it is drawn towards the kart ahead */
    CHARM_COUNT
} Charm;

typedef struct {
    Ref entity;
    int32_t count;
    float spread_deg;
    bool backwards;
} Launch;

typedef struct {
    Asset asset;
    char title[NAME_BYTES], about[ABOUT_BYTES];
    Vec3 weights;
    int32_t uses;
    float boost_mps, boost_s, leap_mps;
    float charms_s[CHARM_COUNT];
    bool steals;
    Launch launch;
    Ref effect, model;
    Vec2 icon;
} Power;

extern const AssetKind POWER_KIND;

/* Its weight in a crate. `backness` is 0 for the leader and 1 for the last. */
float power_weight(const Power *power, float backness);
