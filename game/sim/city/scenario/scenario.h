/* A file in scenarios/: what a bot does as the player, and what must come of it. */
#pragma once

#include "game/sim/city/story/mission.h"

typedef enum {
    STEP_PLAY,
    STEP_WAIT,
    STEP_WALK,
    STEP_GET_IN,
    STEP_GET_OUT,
    STEP_DRIVE,
    STEP_RAM,
    STEP_SWERVE,
    STEP_FLEE,
    STEP_SKIP,
    STEP_ASK,
    STEP_RACE,
    STEP_KIND_COUNT,
} StepKind;

extern const char *const STEP_NAMES[];

typedef enum { WHOSE_UNSAID, WHOSE_OWN, WHOSE_TRAFFIC, WHOSE_TAXI, WHOSE_POLICE } WhoseCar;

typedef enum {
    ASK_NOTHING,
    ASK_WAYPOINT,
    ASK_TAXI,
    ASK_START_MISSION,
    ASK_ABANDON_MISSION,
    ASK_LEAVE_RACE,
} Ask;

typedef struct {
    int32_t event;
    char name[NAME_BYTES];
} Happening;

typedef LIST(Happening) Happenings;

typedef struct {
    int32_t kind;
    char to[SPOT_BYTES];
    int32_t car, ask;
    bool hurry;
    Happening *until;
    float seconds, timeout_s;
} Step;

typedef struct {
    Asset asset;
    char about[EVENT_TEXT_BYTES];
    Ref town, mission;
    float hour;
    Ref car, on_grid;
    int32_t money;
    LIST(Ref) won;
    LIST(Step) steps;
    Happenings expect, forbid;
    char ends_at[SPOT_BYTES];
} Scenario;

extern const AssetKind SCENARIO_KIND;

bool happening_matches(const Happening *happening, const CityEvent *event);
