/* A race on the game's real data, with extra files written in the test or the benchmark. */
#pragma once

#include "game/sim/race/race.h"
#include "game/sim/snapshot.h"

/* `json` uses ' for ", to stay readable in C. */
typedef struct {
    const char *folder, *name, *json;
} ExtraFile;

typedef struct {
    const ExtraFile *files; /* ends with {0} */
    const char *track;      /* NULL means bay */
    int cars, threads;      /* 0 means 1 */
    const char *car;        /* NULL means comet */
} SceneDef;

typedef struct {
    Assets *assets;
    Course *course;
    RaceSetup setup;
    Jobs *jobs;
    Race *race;
} Scene;

/* Both end the program if the data does not load. */
Assets *scene_assets(const ExtraFile *files);
void scene_open(Scene *scene, const SceneDef *def);
void scene_close(Scene *scene);

RaceDef scene_race_def(const Scene *scene);
void scene_drive(Scene *scene, Input input, float seconds);
/* The effect of that name, if it is running now. */
const Effect *running_effect(Race *race, const char *name);
const Table *scene_table(const Scene *scene, const char *type);
