/* One attempt at one race. Its next state depends on its state and the player's input, and on
 * nothing else. */
#pragma once

#include "game/sim/course/course.h"
#include "game/sim/input.h"
#include "game/sim/race/racer.h"
#include "game/sim/race/setup.h"
#include "game/sim/sim.h"

enum {
    COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND,
    MAX_RACE_TICKS = 60 * 60 * TICKS_PER_SECOND,
};

/* Everything is borrowed, and must outlive the race. */
typedef struct {
    const Assets *assets;
    const Course *course;
    const RaceSetup *setup;
    Jobs *jobs;         /* optional; changes only the speed */
    SystemTimes *times; /* optional */
    float pace;         /* of the AI in the player's car; 0 means 1 */
    bool unseen;        /* leaves out decorations and parts in sockets, which change no result */
} RaceDef;

typedef struct RaceAi RaceAi;

struct Race {
    Sim sim;
    const Course *course;
    RaceSetup setup;
    float pace;
    Entity cars[MAX_CARS];
    int gate_count;     /* over all laps */
    int32_t *splits_ms; /* each car's time at each gate passed, the player's first */
    bool shared;        /* by people at several screens, each of which sounds its own warnings */

    const Input *const *inputs; /* during a tick */
    Input ai_input;             /* what the AI chose for the player's car in the last tick */
    RaceAi *ai;
    struct Timesheet *timesheet;
    struct PropStream *props; /* in a street race */
};

/* Ends with {0}. */
extern const System RACE_SYSTEMS[];

Race *race_new(const RaceDef *def);
void race_free(Race **handle);

/* The two halves of race_new, for filling a race with decoded entities in between. */
Race *race_new_empty(const RaceDef *def);
void race_seal(Race *race);

/* With NULL, the AI drives the player's car, as it always does once that has finished. */
void race_step(Race *race, const Input *player);
/* The same for several people: an input or NULL for each car. */
void race_step_shared(Race *race, const Input *const inputs[MAX_CARS]);

/* In a street race, wakes the town's props around the cars. A step does it too. */
void race_stream_props(Race *race, bool at_once);

/* Since the start signal; negative during the countdown. */
int race_time_ms(const Race *race);
bool race_all_finished(const Race *race);
/* Whether even a crawl would have finished by now. Races with no player end here. */
bool race_out_of_time(const Race *race);
Id race_state_hash(const Race *race);

static inline Race *race_of(const World *world) {
    return world_def(world)->game;
}

Racer *race_racer(const Race *race, int number);
Pose race_car_pose(const Race *race, int number);
float race_car_speed_mps(const Race *race, int number);
