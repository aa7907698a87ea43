#include "game/sim/race/respawn.h"

#include "game/sim/components/body.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/kart/kart.h"
#include "game/sim/race/race.h"

#define CLEAR_OF_RIVALS_M 6.0f
/* A respawned car stays a ghost while another could reach it within this time. */
#define CLEAR_OF_RIVALS_S 1.0f
#define OUT_OF_BOUNDS_M 4.0f
/* Higher than any hop, and less than the drop from a ceiling. */
#define FALLEN_OFF_M 6.0f
/* On a wall, a kart that does not cling is scraping along the barrier below it. */
#define OFF_THE_WALL_S 0.5f

static Vec3 velocity_of(const Race *race, int number) {
    return ((const Body *)world_state(race->sim.world, race->cars[number], BODY))->velocity_mps;
}

static float nearest_rival_m(const Race *race, int number, Vec3 position) {
    float nearest_m = INFINITY;
    for (int other = 0; other < race->setup.car_count; other++)
        if (other != number)
            nearest_m =
                minf(nearest_m, vec3_distance(position, race_car_pose(race, other).position));
    return nearest_m;
}

/* The last gate passed, or where the car is if that is further back: a respawn never gains ground.
 * From there it goes back until it has the whole run-up to any jump. */
static int station_to_return_to(const Race *race, const Racer *racer) {
    const Course *course = race->course;
    int behind_car = (int)floorf(racer->distance_m / course->spacing_m);
    int gate = course_gate_station(course, racer->gates_passed % course->track->gates);
    bool stays = racer->finished || racer->since_gate_m < 0;
    int index = course_respawn_station(course, course_wrap(course, stays ? behind_car : gate));
    /* With the choice of roads still ahead, and level ground underneath. */
    while (course_station(course, index)->fork || course_station(course, index)->rolled)
        index = course_respawn_station(course, index - 1);
    return index;
}

/* The middle of the road if it is free, or else the roomier side. */
static Vec3 free_lane(const Race *race, int number, const Station *station) {
    Vec3 best = station->center;
    float best_m = nearest_rival_m(race, number, best);
    if (best_m >= CLEAR_OF_RIVALS_M)
        return best;
    for (int side = -1; side <= 1; side += 2) {
        Vec3 lane = station_point(station, (float)side * maxf(station->half_width_m - 1.5f, 0));
        float room_m = nearest_rival_m(race, number, lane);
        if (room_m > best_m) {
            best = lane;
            best_m = room_m;
        }
    }
    return best;
}

static void respawn(Race *race, Entity entity) {
    const RacerTuning *tuning = world_tuning(race->sim.world, entity, RACER);
    Vehicle *vehicle = world_state(race->sim.world, entity, VEHICLE);
    Racer *racer = world_state(race->sim.world, entity, RACER);
    int index = station_to_return_to(race, racer);
    const Station *station = &race->course->stations[index];
    Pose pose = {free_lane(race, racer->number, station),
                 quat_facing(station->forward, station->up)};
    pose.position = pose_to_world(pose, (Vec3){0, 0, -vehicle->physics.ground_z});
    body_place(race->sim.world, entity, &(BodyMotion){pose});
    vehicle_settle(vehicle);
    racer_relocate(racer, race, index, pose.position);
    racer->held_ticks = (int32_t)(tuning->respawn_s * TICKS_PER_SECOND);
    racer->stranded_ticks = 0;
    racer->respawns += !racer->finished;
    racer_set_ghostly(race->sim.world, entity, true);
}

static bool is_clear_of_rivals(const Race *race, int number) {
    for (int other = 0; other < race->setup.car_count; other++) {
        Vec3 away =
            vec3_sub(race_car_pose(race, number).position, race_car_pose(race, other).position);
        float closing_mps = vec3_dot(vec3_sub(velocity_of(race, other), velocity_of(race, number)),
                                     vec3_unit(away));
        if (other != number &&
            vec3_length(away) < CLEAR_OF_RIVALS_M + CLEAR_OF_RIVALS_S * maxf(closing_mps, 0))
            return false;
    }
    return true;
}

static bool is_wall_or_ceiling(const Station *station) {
    return station->up.z < 0.5f;
}

static bool has_left_the_circuit(const Racer *racer, const Station *station, Vec3 position) {
    float height_m = vec3_dot(vec3_sub(position, station->center), station->up);
    return height_m < -OUT_OF_BOUNDS_M ||
           (is_wall_or_ceiling(station) && height_m > FALLEN_OFF_M) ||
           racer->offset_m > station->barrier_m[LEFT] + OUT_OF_BOUNDS_M ||
           racer->offset_m < -station->barrier_m[RIGHT] - OUT_OF_BOUNDS_M;
}

void respawn_system(void *game) {
    Race *race = game;
    for (int number = 0; number < race->setup.car_count; number++) {
        Entity entity = race->cars[number];
        const RacerTuning *tuning = world_tuning(race->sim.world, entity, RACER);
        const Controls *controls = world_state(race->sim.world, entity, CONTROLS);
        Racer *racer = world_state(race->sim.world, entity, RACER);
        if (racer_is_held(racer, race)) {
            racer->held_ticks -= racer->held_ticks > 0;
            continue;
        }
        Pose pose = race_car_pose(race, number);
        const Station *station = racer_station(racer, race->course);
        bool upright = vec3_dot(quat_rotate(pose.rotation, VEC3_UP), station->up) > 0.5f;
        const Kart *kart = world_state(race->sim.world, entity, KART);
        bool slipping = is_wall_or_ceiling(station) && kart && kart->cling_ticks == 0;
        racer->stranded_ticks = upright && !slipping ? 0 : racer->stranded_ticks + 1;
        float stranded_s = is_wall_or_ceiling(station) ? OFF_THE_WALL_S : tuning->stranded_s;
        if (controls->buttons & BUTTON_RESPAWN ||
            (float)racer->stranded_ticks > stranded_s * TICKS_PER_SECOND ||
            has_left_the_circuit(racer, station, pose.position))
            respawn(race, entity);
        else if (racer->ghostly && is_clear_of_rivals(race, number))
            racer_set_ghostly(race->sim.world, entity, false);
    }
}
