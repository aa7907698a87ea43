/* A run as poses alone, which is all that a ghost needs and all that outlives its physics. */
#pragma once

#include "game/sim/race/replay.h"

enum { DRIVER_NAME_BYTES = 164 };

typedef struct {
    char driver[DRIVER_NAME_BYTES], car[NAME_BYTES];
    KartBuildText kart; /* empty where it is not known */
    bool bot;
    int time_ms, interval_ms; /* the last pose is at the finish, so it may come early */
    GhostPose *poses;
    int pose_count; /* 0 for no ghost at all */
} GhostLap;

/* Who drove it, as the server's list of records says. */
typedef struct {
    const char *driver, *car;
    int time_ms; /* 0 if it is not known */
    bool bot;
} GhostOwner;

/* Both check every pose, since they may come from anyone. */
bool ghost_lap_from_json(const json_t *json, const GhostOwner *owner, GhostLap *lap, Error *err);
bool ghost_lap_from_replay(const Replay *replay, const char *driver, GhostLap *lap, Error *err);
GhostLap ghost_lap_copy(const GhostLap *lap);
void ghost_lap_free(GhostLap *lap);

/* On a smooth path through the poses. Before the start and after the finish it stands still. */
GhostPose ghost_lap_at(const GhostLap *lap, float time_ms);
Vec3 ghost_lap_velocity_mps(const GhostLap *lap, float time_ms);

/* The nearest station of any road, for a pose with none before it to follow on from. */
RoutePlace nearest_place(const Course *course, Vec3 position);

/* Its car, or the set-up's own if the game does not have that, and for a kart its parts. */
const Car *ghost_lap_car(const GhostLap *lap, const Assets *assets, const RaceSetup *setup,
                         KartBuild *kart);

/* When it passed each gate of a race on this course, for the caller to free. NULL if it does not go
 * that far round it. */
int32_t *ghost_lap_splits(const GhostLap *lap, const Course *course, int laps);
