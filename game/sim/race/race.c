#include "game/sim/race/race.h"

#include <stdlib.h>

#include "common/memory.h"
#include "game/sim/ai/driver.h"
#include "game/sim/ai/race_ai.h"
#include "game/sim/components/system_rows.h"
#include "game/sim/kart/pilot.h"
#include "game/sim/kart/systems.h"
#include "game/sim/race/respawn.h"
#include "game/sim/race/standings.h"
#include "game/sim/town/prop_stream.h"

static void player_system(void *game) {
    Race *race = game;
    const World *world = race->sim.world;
    race->ai_input = input_from(*(Controls *)world_state(world, race->cars[0], CONTROLS));
    for (int number = 0; race->inputs && number < race->setup.car_count; number++)
        if (race->inputs[number] && !race_racer(race, number)->finished)
            *(Controls *)world_state(world, race->cars[number], CONTROLS) =
                controls_from(*race->inputs[number]);
}

void race_stream_props(Race *race, bool at_once) {
    if (!race->props)
        return;
    Vec3 positions[MAX_CARS];
    for (int number = 0; number < race->setup.car_count; number++)
        positions[number] = race_car_pose(race, number).position;
    prop_stream_follow(race->props, positions, race->setup.car_count, at_once);
}

static void prop_system(void *game) {
    race_stream_props(game, false);
}

const System RACE_SYSTEMS[] = {
    HISTORY_SYSTEM,
    {"sightings", .alone = sighting_system},
    {"AI", HAS(DRIVER), CAR_STATE, HAS(DRIVER) | HAS(CONTROLS), driver_system, .rows_per_task = 8},
    AGEING_SYSTEMS,
    {"kart AI", .alone = pilot_system},
    {"player", .alone = player_system},
    {"karts", .alone = kart_system},
    PHYSICS_SYSTEMS(racing_vehicle_system),
    {"items", .alone = kart_battle_system},
    BREAKAGE_SYSTEMS,
    {"gates", HAS(RACER), HAS(TRANSFORM), HAS(RACER), gate_system},
    WHEEL_SYSTEM,
    {"respawns", .alone = respawn_system},
    {"street props", .alone = prop_system},
    {"standings", .alone = standings_system},
    BODYWORK_SYSTEMS,
    {0},
};

Race *race_new_empty(const RaceDef *def) {
    Race *race = memory_zeroed(1, sizeof *race);
    *race = (Race){{def->assets, def->jobs, def->times, def->unseen, def->course->lowest_z},
                   def->course,
                   *def->setup,
                   .pace = def->pace > 0 ? def->pace : 1};
    race->gate_count = def->setup->laps * def->course->track->gates;
    race->splits_ms = memory_zeroed((size_t)race->gate_count * MAX_CARS, sizeof *race->splits_ms);
    race->timesheet = timesheet_new(def->setup, def->course);
    race->ai = race_ai_new(def->course);
    sim_open(&race->sim, def->course->ground, def->setup->seed);
    return race;
}

void race_seal(Race *race) {
    if (race->course->town)
        race->props = prop_stream_new(&race->sim, race->course->town, race->setup.car_count);
    sim_seal(&race->sim);
    race_stream_props(race, true);
    world_flush(race->sim.world);
    standings_system(race);
}

static void place_all(Race *race, const Placement *placements, int count) {
    for (int i = 0; i < count; i++) {
        /* The layout is the track's, the same whatever the race's seed. */
        Random layout = {(uint64_t)i};
        for (int copy = 0; copy < placements[i].count; copy++)
            world_spawn(race->sim.world,
                        &(Spawn){placements[i].what.target,
                                 course_place(race->course, &placements[i], copy, &layout)});
    }
}

static Pose race_grid_slot(const Race *race, int number) {
    /* The player starts from the back. */
    int count = race->setup.car_count;
    return course_grid_slot(race->course, (number + count - 1) % count, count);
}

Race *race_new(const RaceDef *def) {
    Race *race = race_new_empty(def);
    for (int number = 0; number < race->setup.car_count; number++) {
        const Car *car = race->setup.cars[number];
        Pose pose = race_grid_slot(race, number);
        pose.position = pose_to_world(pose, (Vec3){0, 0, -car_physics(car).ground_z});
        race->cars[number] = world_spawn(
            race->sim.world, &(Spawn){car->entity.target, pose, .details = car, .variant = number});
    }
    const Track *track = race->course->track;
    place_all(race, track->props.items, track->props.count);
    if (!def->unseen)
        place_all(race, track->decorations.items, track->decorations.count);
    race_seal(race);
    return race;
}

void race_free(Race **handle) {
    AUTO_FREE Race *race = STEAL(*handle);
    if (!race)
        return;
    sim_close(&race->sim);
    prop_stream_free(&race->props);
    race_ai_free(&race->ai);
    timesheet_free(&race->timesheet);
    free(race->splits_ms);
}

void race_step(Race *race, const Input *player) {
    race_step_shared(race, (const Input *[MAX_CARS]){player});
}

void race_step_shared(Race *race, const Input *const inputs[MAX_CARS]) {
    race->inputs = inputs;
    sim_step(&race->sim, RACE_SYSTEMS);
    race->inputs = NULL;
}

int race_time_ms(const Race *race) {
    return (int)((int64_t)(race->sim.tick - COUNTDOWN_TICKS) * 1000 / TICKS_PER_SECOND);
}

bool race_all_finished(const Race *race) {
    for (int number = 0; number < race->setup.car_count; number++)
        if (!race_racer(race, number)->finished)
            return false;
    return true;
}

bool race_out_of_time(const Race *race) {
    const float CRAWL_MPS = 3;
    float allowed_s = (float)race->setup.laps * race->course->length_m / CRAWL_MPS;
    return race->sim.tick >= MAX_RACE_TICKS || (float)race->sim.tick * TICK_S > allowed_s;
}

Id race_state_hash(const Race *race) {
    AUTO(buffer_free) Buffer state = {0};
    sim_encode(&race->sim, HAS(BODY), &state);
    return id_of(&state);
}

Racer *race_racer(const Race *race, int number) {
    return world_state(race->sim.world, race->cars[number], RACER);
}

Pose race_car_pose(const Race *race, int number) {
    return ((const Transform *)world_state(race->sim.world, race->cars[number], TRANSFORM))->pose;
}

float race_car_speed_mps(const Race *race, int number) {
    const Body *body = world_state(race->sim.world, race->cars[number], BODY);
    return vec3_length(body->velocity_mps);
}
