/* A file in missions/: one chapter of the story, as stages with objectives. */
#pragma once

#include "game/sim/city/scripts/script.h"

enum { OBJECTIVE_BYTES = 96 };

typedef struct {
    Conditions when;
    char reason[OBJECTIVE_BYTES];
} Failure;

typedef LIST(Failure) Failures;

typedef struct {
    char from[NAME_BYTES], to[NAME_BYTES];
    Ref cargo;
    int32_t pieces, least;
} MissionLoad;

typedef struct {
    char name[NAME_BYTES], objective[OBJECTIVE_BYTES];
    char goal[SPOT_BYTES], in[NAME_BYTES];
    float radius_m;
    Chain chain;
    Conditions done_when;
    Failures failures;
    float time_limit_s;
    Ref race;
    MissionLoad *delivery;
    int32_t wanted;
    bool checkpoint;
} Stage;

typedef struct {
    int32_t money;
    Ref car;
} Reward;

typedef struct {
    Asset asset;
    char title[NAME_BYTES];
    Ref after;
    float delay_s;
    char start[NAME_BYTES];
    bool lenient;
    Troupe troupe;
    LIST(Stage) stages;
    Failures failures;
    Reward reward;
} Mission;

extern const AssetKind MISSION_KIND;

/* Its index, or -1. */
int mission_find_stage(const Mission *mission, const char *name);
