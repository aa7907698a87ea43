#include "game/sim/ai/race_ai.h"

#include <stdlib.h>

#include "common/memory.h"
#include "game/sim/components/body.h"
#include "game/sim/components/vehicle.h"

/* About how long it takes to notice that a car is braking. */
#define NOTICE_S 0.08f
#define HARDEST_BRAKING_MPS2 30.0f

RaceAi *race_ai_new(const Course *course) {
    RaceAi *ai = memory_zeroed(1, sizeof *ai);
    ai->paths = paths_new(course);
    return ai;
}

void race_ai_free(RaceAi **ai) {
    if (!*ai)
        return;
    for (int i = 0; i < (*ai)->plan_count; i++)
        free((*ai)->plans[i].steps);
    free((*ai)->prizes);
    paths_free(&(*ai)->paths);
    memory_release(ai);
}

const PlanStep *race_ai_plan(RaceAi *ai, const Car *car, float grip_share) {
    for (int i = 0; i < ai->plan_count; i++)
        if (ai->plans[i].car == car)
            return ai->plans[i].steps;
    /* Only a decoded entity can bring a car that is not in the race, and it goes without. */
    if (ai->plan_count == MAX_CARS)
        return NULL;
    ai->plans[ai->plan_count].car = car;
    return ai->plans[ai->plan_count++].steps = speed_plan_new(ai->paths, car, grip_share);
}

static void sight(const Race *race, int number, Sighting *seen) {
    const Racer *racer = race_racer(race, number);
    const Body *body = world_state(race->sim.world, race->cars[number], BODY);
    const Vehicle *vehicle = world_state(race->sim.world, race->cars[number], VEHICLE);
    const Station *station = &race->course->stations[racer->station];
    Vec3 nose = quat_rotate(race_car_pose(race, number).rotation, VEC3_FORWARD);
    Vec3 half_m = vec3_scale(vehicle->physics.hull_size_m, 0.5f);
    float along = fabsf(vec3_dot(nose, station->forward));
    float across = fabsf(vec3_dot(nose, station->left));
    float speed_mps = vec3_dot(body->velocity_mps, station->forward);
    float gain_mps2 =
        clampf((speed_mps - seen->speed_mps) / TICK_S, -HARDEST_BRAKING_MPS2, HARDEST_BRAKING_MPS2);
    *seen = (Sighting){
        .distance_m = racer->distance_m,
        .offset_m = racer->offset_m,
        .speed_mps = speed_mps,
        .drift_mps = vec3_dot(body->velocity_mps, station->left),
        .gain_mps2 = lerpf(seen->gain_mps2, gain_mps2, TICK_S / NOTICE_S),
        .slope = vec3_dot(nose, station->left) / maxf(along, 0.5f),
        .half_length_m = half_m.y * along + half_m.x * across,
        .half_width_m = half_m.x * along + half_m.y * maxf(across - 0.15f, 0),
        .position = racer->position,
        .solid = !racer->ghostly,
        .racing = !racer->finished,
    };
}

void sighting_system(void *game) {
    Race *race = game;
    if (race->setup.mode == MODE_KART)
        return;
    for (int number = 0; number < race->setup.car_count; number++)
        sight(race, number, &race->ai->cars[number]);
}
