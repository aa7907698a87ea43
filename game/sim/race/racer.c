#include "game/sim/race/racer.h"

#include "game/sim/components/body.h"
#include "game/sim/components/transform.h"
#include "game/sim/race/race.h"

enum { WRONG_WAY_TICKS = TICKS_PER_SECOND / 2 };

#define GATE_HEIGHT_M 30.0f
#define GATE_REACH_M 40.0f
#define MISSED_BY_M 10.0f
#define WRONG_WAY_MPS 2.0f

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
    FIELD(Racer, since_gate_m, FIELD_FLOAT, .min = -1e7, .max = 1e7),
    COUNTER(station),
    /* These follow from the car's path, so a state hash has no need of them. */
    FIELD(Racer, route, FIELD_INT, .max = MAX_BRANCHES, .cosmetic = true),
    FIELD(Racer, route_station, FIELD_INT, .max = 1e9, .cosmetic = true),
    COUNTER(gates_passed),
    COUNTER(gate_ms),
    COUNTER(lap_start_ms),
    COUNTER(last_lap_ms),
    COUNTER(best_lap_ms),
    COUNTER(best_lap),
    FIELD(Racer, split_delta_ms, FIELD_INT, .min = -1e9, .max = 1e9, .cosmetic = true),
    FIELD(Racer, has_split_delta, FIELD_BOOL, .cosmetic = true),
    COUNTER(position),
    COUNTER(wrong_way_ticks),
    COUNTER(stranded_ticks),
    COUNTER(held_ticks),
    COUNTER(respawns),
    FIELD(Racer, finished, FIELD_BOOL),
    FIELD(Racer, ghostly, FIELD_BOOL),
    {0},
};
const Schema RACER_STATE = {"racer", sizeof(Racer), STATE_FIELDS};

bool racer_is_held(const Racer *racer, const Race *race) {
    return race->sim.tick < COUNTDOWN_TICKS || racer->held_ticks > 0;
}

const Station *racer_station(const Racer *racer, const Course *course) {
    return &course_route(course, racer->route)->stations[racer->route_station];
}

int racer_station_on(const Racer *racer, const Course *course, int route) {
    return route_station_at(course, (RoutePlace){racer->route, racer->route_station}, route);
}

void racer_locate(Racer *racer, const Course *course, Vec3 position) {
    RoutePlace hint = {racer->route, racer->route ? racer->route_station : racer->station};
    RoutePlace place = route_follow(course, hint, position);
    racer->route = place.route;
    racer->route_station = place.station;
    racer->station = route_station_at(course, place, 0);
    racer->distance_m = route_progress_m(course, place, position);
    const Station *station = racer_station(racer, course);
    racer->offset_m = vec3_dot(vec3_sub(position, station->center), station->left);
}

/* From the start line, over all laps. */
static float gate_distance_m(const Course *course, int gates_passed) {
    return (float)course_gate_station(course, gates_passed) * course->spacing_m;
}

static float to_next_gate_m(const Racer *racer, const Course *course) {
    int gate = racer->gates_passed % course->track->gates;
    return gate_distance_m(course, gate + 1) - gate_distance_m(course, gate);
}

/* The distance round the lap is exact but repeats. `roughly_m` tells which time round is meant. */
static void measure_from_gate(Racer *racer, const Course *course, float roughly_m) {
    float gate_m = gate_distance_m(course, racer->gates_passed % course->track->gates);
    racer->since_gate_m = roughly_m + course_gap_m(course, gate_m + roughly_m, racer->distance_m);
    racer->missed_gate =
        !racer->finished && racer->since_gate_m > to_next_gate_m(racer, course) + MISSED_BY_M;
}

float racer_progress_m(const Racer *racer, const Race *race) {
    float since_m = minf(racer->since_gate_m, to_next_gate_m(racer, race->course));
    return gate_distance_m(race->course, racer->gates_passed) + (racer->finished ? 0 : since_m);
}

void racer_relocate(Racer *racer, const Race *race, int station, Vec3 position) {
    racer->station = station;
    racer->route = 0;
    racer_locate(racer, race->course, position);
    measure_from_gate(racer, race->course, minf(racer->since_gate_m, 0));
    racer->wrong_way = false;
    racer->wrong_way_ticks = 0;
}

void racer_set_ghostly(World *world, Entity entity, bool ghostly) {
    const BodyTuning *tuning = world_tuning(world, entity, BODY);
    const Body *body = world_state(world, entity, BODY);
    ((Racer *)world_state(world, entity, RACER))->ghostly = ghostly;
    if (body->handle)
        physics_set_collides_with(sim_of(world)->physics, body->handle,
                                  tuning->collides_with & ~(ghostly ? GROUP_CARS : 0U));
}

void racer_start(World *world, Entity entity, const Spawn *spawn) {
    Racer *racer = world_state(world, entity, RACER);
    const Race *race = race_of(world);
    racer->number = spawn->variant;
    racer_relocate(racer, race, course_nearest(race->course, spawn->pose.position),
                   spawn->pose.position);
}

void racer_restored(World *world, Entity entity) {
    Racer *racer = world_state(world, entity, RACER);
    const Transform *transform = world_state(world, entity, TRANSFORM);
    /* The track may have been edited since. */
    if (racer->route >= course_route_count(race_of(world)->course))
        racer->route = 0;
    racer_locate(racer, race_of(world)->course, transform->pose.position);
    if (racer->ghostly)
        racer_set_ghostly(world, entity, true);
}

/* How far through the tick the car crossed its next gate going forwards; negative if it did not. */
static float crossing_of(const Racer *racer, const Course *course, const Transform *transform) {
    int index = course_gate_station(course, (racer->gates_passed + 1) % course->track->gates);
    const Station *gate = &course->stations[index];
    Vec3 from = vec3_sub(transform->previous.position, gate->center);
    Vec3 to = vec3_sub(transform->pose.position, gate->center);
    float before_m = vec3_dot(from, gate->forward), after_m = vec3_dot(to, gate->forward);
    if (before_m >= 0 || after_m < 0)
        return -1;
    float share = before_m / (before_m - after_m);
    Vec3 at = vec3_lerp(from, to, share);
    float offset_m = vec3_dot(at, gate->left), height_m = vec3_dot(at, gate->up);
    /* A car on a bridge above the gate is within its height, but on another part of the lap. */
    bool on_this_road = fabsf(course_gap_m(course, (float)index * course->spacing_m,
                                           racer->distance_m)) < GATE_REACH_M;
    bool through = offset_m < gate->barrier_m[LEFT] + 1 && offset_m > -gate->barrier_m[RIGHT] - 1 &&
                   height_m > -3 && height_m < GATE_HEIGHT_M;
    return through && on_this_road ? share : -1;
}

static void note_split(Racer *player, Race *race) {
    int gates = race->course->track->gates, best_start = (player->best_lap - 1) * gates;
    int32_t *splits_ms = race->splits_ms + (ptrdiff_t)player->number * race->gate_count;
    splits_ms[player->gates_passed] = player->gate_ms;
    player->has_split_delta = player->best_lap > 0 && best_start < player->gates_passed;
    if (!player->has_split_delta)
        return;
    int32_t best_ms = splits_ms[best_start + player->gates_passed % gates] -
                      (best_start ? splits_ms[best_start - 1] : 0);
    player->split_delta_ms = player->gate_ms - player->lap_start_ms - best_ms;
}

static void pass_gate(Racer *racer, Race *race, float through_tick) {
    double ticks = (double)(race->sim.tick - COUNTDOWN_TICKS) + through_tick;
    racer->gate_ms = (int32_t)(ticks * 1000 / TICKS_PER_SECOND + 0.5);
    if ((racer->number == 0 || race->shared) && racer->gates_passed < race->gate_count)
        note_split(racer, race);
    racer->finished = ++racer->gates_passed >= race->gate_count;
    if (racer->gates_passed % race->course->track->gates != 0)
        return;
    racer->last_lap_ms = racer->gate_ms - racer->lap_start_ms;
    racer->lap_start_ms = racer->gate_ms;
    if (racer->best_lap_ms == 0 || racer->last_lap_ms < racer->best_lap_ms) {
        racer->best_lap_ms = racer->last_lap_ms;
        racer->best_lap = racer->gates_passed / race->course->track->gates;
    }
}

/* Facing backwards and driving that way. A spin, or backing out of a wall, is neither for long. */
static void watch_direction(Racer *racer, const Course *course, const Transform *transform) {
    Vec3 forward = racer_station(racer, course)->forward;
    float facing = vec3_dot(quat_rotate(transform->pose.rotation, VEC3_FORWARD), forward);
    float moved_m =
        vec3_dot(vec3_sub(transform->pose.position, transform->previous.position), forward);
    if (facing > 0 || racer->finished)
        racer->wrong_way_ticks = 0;
    else if (moved_m < -WRONG_WAY_MPS * TICK_S)
        racer->wrong_way_ticks++;
    racer->wrong_way = racer->wrong_way_ticks > WRONG_WAY_TICKS;
}

void racing_vehicle_system(const Rows *rows) {
    const Racer *racers = rows->columns[RACER];
    for (int row = 0; row < rows->count; row++)
        vehicle_drive_row(rows, row, racers && racer_is_held(&racers[row], rows->game));
}

void gate_system(const Rows *rows) {
    Race *race = rows->game;
    const Transform *transforms = rows->columns[TRANSFORM];
    Racer *racers = rows->columns[RACER];
    for (int i = 0; i < rows->count; i++) {
        Racer *racer = &racers[i];
        racer_locate(racer, race->course, transforms[i].pose.position);
        float through_tick =
            racer->finished ? -1 : crossing_of(racer, race->course, &transforms[i]);
        if (through_tick >= 0)
            pass_gate(racer, race, through_tick);
        measure_from_gate(racer, race->course, through_tick >= 0 ? 0 : racer->since_gate_m);
        watch_direction(racer, race->course, &transforms[i]);
    }
}
