#include "game/sim/components/racer.h"

#include "game/sim/components/body.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/race.h"

#define GATE_HEIGHT_M 30.0f
#define CLEAR_OF_RIVALS_M 6.0f

static const Field TUNING_FIELDS[] = {
    FIELD(RacerTuning, respawn_s, FIELD_FLOAT, "The wait after a respawn", 0.1, 10,
          .fallback = {1.2}),
    FIELD(RacerTuning, stranded_s, FIELD_FLOAT, "On its side or roof this long, it respawns", 0.5,
          60, .fallback = {2.5}),
    {0},
};
const Schema RACER_TUNING = {"racer", sizeof(RacerTuning), TUNING_FIELDS};

#define COUNTER(member) FIELD(Racer, member, FIELD_INT, .max = 1e9)

static const Field STATE_FIELDS[] = {
    FIELD(Racer, number, FIELD_INT, .max = MAX_CARS - 1),
    FIELD(Racer, distance_m, FIELD_FLOAT, .min = -1e6, .max = 1e6),
    FIELD(Racer, offset_m, FIELD_FLOAT, .min = -1e6, .max = 1e6),
    COUNTER(station),
    COUNTER(gates_passed),
    COUNTER(gate_ms),
    COUNTER(lap_start_ms),
    COUNTER(last_lap_ms),
    COUNTER(best_lap_ms),
    COUNTER(position),
    COUNTER(stranded_ticks),
    COUNTER(held_ticks),
    COUNTER(respawns),
    FIELD(Racer, finished, FIELD_BOOL),
    FIELD(Racer, ghostly, FIELD_BOOL),
    {0},
};
const Schema RACER_STATE = {"racer", sizeof(Racer), STATE_FIELDS};

bool racer_is_held(const Racer *racer, const Race *race) {
    return race->tick < COUNTDOWN_TICKS || racer->held_ticks > 0;
}

static void locate(Racer *racer, const Course *course, Vec3 position) {
    racer->station = course_follow(course, racer->station, position);
    const Station *station = &course->stations[racer->station];
    Vec3 away = vec3_sub(position, station->center);
    racer->distance_m =
        (float)racer->station * course->spacing_m + vec3_dot(away, station->forward);
    racer->offset_m = vec3_dot(away, station->left);
}

static void set_ghostly(World *world, Entity entity, bool ghostly) {
    const BodyTuning *tuning = world_tuning(world, entity, BODY);
    const Body *body = world_state(world, entity, BODY);
    ((Racer *)world_state(world, entity, RACER))->ghostly = ghostly;
    if (body->handle)
        physics_set_collides_with(race_of(world)->physics, body->handle,
                                  tuning->collides_with & ~(ghostly ? GROUP_CARS : 0U));
}

void racer_start(World *world, Entity entity, const Spawn *spawn) {
    Racer *racer = world_state(world, entity, RACER);
    const Course *course = race_of(world)->course;
    racer->number = spawn->variant;
    racer->station = course_nearest(course, spawn->pose.position);
    locate(racer, course, spawn->pose.position);
}

void racer_restored(World *world, Entity entity) {
    Racer *racer = world_state(world, entity, RACER);
    const Transform *transform = world_state(world, entity, TRANSFORM);
    locate(racer, race_of(world)->course, transform->pose.position);
    if (racer->ghostly)
        set_ghostly(world, entity, true);
}

static const Station *gate_after(const Course *course, int gates_passed) {
    return &course->stations[course_gate_station(course, gates_passed % course->track->gates)];
}

/* How far through the tick the car crossed the gate going forwards; negative if it did not. */
static float crossing_of(const Station *gate, const Transform *transform) {
    Vec3 from = vec3_sub(transform->previous.position, gate->center);
    Vec3 to = vec3_sub(transform->pose.position, gate->center);
    float before_m = vec3_dot(from, gate->forward), after_m = vec3_dot(to, gate->forward);
    float offset_m = vec3_dot(to, gate->left), height_m = vec3_dot(to, gate->up);
    bool through = before_m < 0 && after_m >= 0 && offset_m < gate->barrier_m[LEFT] + 1 &&
                   offset_m > -gate->barrier_m[RIGHT] - 1 && height_m > -3 &&
                   height_m < GATE_HEIGHT_M;
    return through ? before_m / (before_m - after_m) : -1;
}

static void pass_gate(Racer *racer, Race *race, float through_tick) {
    double ticks = (double)(race->tick - COUNTDOWN_TICKS) + through_tick;
    racer->gate_ms = (int32_t)(ticks * 1000 / TICKS_PER_SECOND + 0.5);
    if (racer->number == 0 && racer->gates_passed < race->gate_count)
        race->splits_ms[racer->gates_passed] = racer->gate_ms;
    racer->finished = ++racer->gates_passed >= race->gate_count;
    if (racer->gates_passed % race->course->track->gates != 0)
        return;
    racer->last_lap_ms = racer->gate_ms - racer->lap_start_ms;
    racer->lap_start_ms = racer->gate_ms;
    if (racer->best_lap_ms == 0 || racer->last_lap_ms < racer->best_lap_ms)
        racer->best_lap_ms = racer->last_lap_ms;
}

void gate_system(const Rows *rows) {
    Race *race = rows->game;
    const Transform *transforms = rows->columns[TRANSFORM];
    Racer *racers = rows->columns[RACER];
    for (int i = 0; i < rows->count; i++) {
        locate(&racers[i], race->course, transforms[i].pose.position);
        const Station *gate = gate_after(race->course, racers[i].gates_passed + 1);
        float through_tick = crossing_of(gate, &transforms[i]);
        if (through_tick >= 0 && !racers[i].finished)
            pass_gate(&racers[i], race, through_tick);
    }
}

static void respawn(Race *race, Entity entity) {
    const RacerTuning *tuning = world_tuning(race->world, entity, RACER);
    Vehicle *vehicle = world_state(race->world, entity, VEHICLE);
    Racer *racer = world_state(race->world, entity, RACER);
    const Station *gate = gate_after(race->course, racer->gates_passed);
    Pose pose = {gate->center, quat_facing(gate->forward, gate->up)};
    if (racer->finished)
        pose = (Pose){race->course->stations[racer->station].center,
                      quat_facing(race->course->stations[racer->station].forward, VEC3_UP)};
    else if (racer->gates_passed == 0)
        pose = race_grid_slot(race, racer->number); /* the line itself would be a gain */
    pose.position = pose_to_world(pose, (Vec3){0, 0, -vehicle->physics.ground_z});
    body_place(race->world, entity, &(BodyMotion){pose});
    vehicle->steer = 0;
    vehicle->drivetrain.gear = 1;
    racer->station = course_nearest(race->course, pose.position);
    racer->held_ticks = (int32_t)(tuning->respawn_s * TICKS_PER_SECOND);
    racer->stranded_ticks = 0;
    racer->respawns += !racer->finished;
    set_ghostly(race->world, entity, true);
}

static bool is_clear_of_rivals(const Race *race, int number) {
    Vec3 position = race_car_pose(race, number).position;
    for (int other = 0; other < race->setup.car_count; other++)
        if (other != number &&
            vec3_distance(position, race_car_pose(race, other).position) < CLEAR_OF_RIVALS_M)
            return false;
    return true;
}

static bool has_left_the_circuit(const Racer *racer, const Course *course, Vec3 position) {
    const Station *station = &course->stations[racer->station];
    return vec3_dot(vec3_sub(position, station->center), station->up) < -4 ||
           racer->offset_m > station->barrier_m[LEFT] + 4 ||
           racer->offset_m < -station->barrier_m[RIGHT] - 4;
}

void respawn_system(void *game) {
    Race *race = game;
    for (int number = 0; number < race->setup.car_count; number++) {
        Entity entity = race->cars[number];
        const RacerTuning *tuning = world_tuning(race->world, entity, RACER);
        const Controls *controls = world_state(race->world, entity, CONTROLS);
        Racer *racer = world_state(race->world, entity, RACER);
        if (racer_is_held(racer, race)) {
            racer->held_ticks -= racer->held_ticks > 0;
            continue;
        }
        Pose pose = race_car_pose(race, number);
        Vec3 road_up = race->course->stations[racer->station].up;
        bool upright = vec3_dot(quat_rotate(pose.rotation, VEC3_UP), road_up) > 0.5f;
        racer->stranded_ticks = upright ? 0 : racer->stranded_ticks + 1;
        if (controls->buttons & BUTTON_RESPAWN ||
            (float)racer->stranded_ticks > tuning->stranded_s * TICKS_PER_SECOND ||
            has_left_the_circuit(racer, race->course, pose.position))
            respawn(race, entity);
        else if (racer->ghostly && is_clear_of_rivals(race, number))
            set_ghostly(race->world, entity, false);
    }
}

/* Metres driven since the start line, as far as the gates bear it out. */
static float progress_m(const Racer *racer, const Course *course) {
    int gates = course->track->gates, laps = racer->gates_passed / gates;
    float gate_m =
        (float)course_gate_station(course, racer->gates_passed % gates) * course->spacing_m;
    float since_m = minf(course_gap_m(course, gate_m, racer->distance_m), course->length_m / gates);
    return (float)laps * course->length_m + gate_m + since_m;
}

void standings_system(void *game) {
    Race *race = game;
    double standings[MAX_CARS];
    for (int i = 0; i < race->setup.car_count; i++) {
        const Racer *racer = race_racer(race, i);
        standings[i] = racer->finished ? 1e10 - racer->gate_ms : progress_m(racer, race->course);
    }
    for (int i = 0; i < race->setup.car_count; i++) {
        int ahead = 0;
        for (int j = 0; j < race->setup.car_count; j++)
            ahead += standings[j] > standings[i] || (standings[j] == standings[i] && j < i);
        race_racer(race, i)->position = ahead + 1;
    }
}
