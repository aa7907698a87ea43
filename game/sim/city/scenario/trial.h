/* One playing of a scenario: it gives the inputs, keeps a record of events and judges them. */
#pragma once

#include "common/memory.h"
#include "game/sim/city/scenario/bot.h"

typedef struct {
    int tick; /* from the scenario's start, through any reloading */
    CityEvent event;
} NotedEvent;

typedef enum { TRIAL_PLAYING, TRIAL_PASSED, TRIAL_FAILED } TrialState;

typedef struct Trial {
    const Scenario *scenario;
    Bot bot;
    TrialState state;
    Error reason; /* of a failure */
    int step, step_ticks, ticks;
    bool step_finished, skipped;
    GROWING(NotedEvent) events;
    Vec3 last_position;
    Vec3 firm_position;     /* the last at which no car had them in the air or the water */
    float longest_stride_m; /* that the player moved in one tick, apart from a skipped scene */
} Trial;

/* A career in ordinary traffic, with the police. */
CityDef scenario_city_def(const Scenario *scenario, const Assets *assets, const Town *town,
                          int seed);

/* Begins a new game in a city that was made from that def. */
void trial_begin(Trial *trial, const Scenario *scenario, City *city);
void trial_end(Trial *trial);

/* Steps the city once with the bot's input, and judges what came of it. Once the trial is over, the
 * player only stands still. */
void trial_step(Trial *trial, City *city);
/* Goes on in a city that was loaded from a save of the last one. */
void trial_resume(Trial *trial, const City *city);
