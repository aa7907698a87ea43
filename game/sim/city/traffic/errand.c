#include "game/sim/city/traffic/errand.h"

#include <stdlib.h>

#include "common/memory.h"
#include "game/sim/city/traffic/traffic_state.h"
#include "game/sim/components/transform.h"

void errand_give(City *city, Entity car, const Errand *errand) {
    Motorist *motorist = motorist_of(city, car);
    if (!motorist)
        return;
    if (motorist->hands == HANDS_NOBODY)
        motorist->hands = HANDS_AI;
    city->traffic->counts.cars_driven += !motorist->driven;
    motorist->driven = true;
    motorist->parked = false;
    motorist->idle_s = 0;
    mind_begin(&motorist->mind, city, errand, random_next(&city->traffic->random));
}

ErrandOutcome errand_outcome(const City *city, Entity car) {
    const Motorist *motorist = motorist_of(city, car);
    if (!motorist)
        return (ErrandOutcome){ERRAND_NONE, ERRAND_FAILED, "the car is gone"};
    return motorist->driven ? motorist->mind.outcome
                            : (ErrandOutcome){ERRAND_NONE, ERRAND_DONE, ""};
}

struct Chauffeur {
    Mind mind;
    Router *router;
    int ticks;
};

Chauffeur *chauffeur_new(const Town *town) {
    Chauffeur *chauffeur = memory_zeroed(1, sizeof *chauffeur);
    chauffeur->router = router_new(town);
    mind_end(&chauffeur->mind, ERRAND_DONE, "");
    return chauffeur;
}

void chauffeur_free(Chauffeur **handle) {
    AUTO_FREE Chauffeur *chauffeur = STEAL(*handle);
    if (chauffeur)
        router_free(&chauffeur->router);
}

void chauffeur_give(Chauffeur *chauffeur, const City *city, const Errand *errand) {
    mind_begin(&chauffeur->mind, city, errand, (uint64_t)city->sim.tick);
    chauffeur->ticks = 0;
}

Input chauffeur_drive(Chauffeur *chauffeur, const City *city, Entity car) {
    const World *world = city->sim.world;
    if (!town_car_exists(city, car)) {
        if (mind_is_busy(&chauffeur->mind))
            mind_end(&chauffeur->mind, ERRAND_FAILED, "the car is gone");
        return (Input){0};
    }
    if (chauffeur->ticks++ % THINK_TICKS == 0)
        mind_think(&chauffeur->mind, &(Surroundings){city, chauffeur->router, car});
    Controls controls = mind_controls(
        &chauffeur->mind, world_state(world, car, VEHICLE), world_state(world, car, BODY),
        ((const Transform *)world_state(world, car, TRANSFORM))->pose);
    return (Input){(int8_t)controls.steer, (uint8_t)controls.throttle, (uint8_t)controls.brake,
                   (uint8_t)controls.buttons};
}

ErrandOutcome chauffeur_outcome(const Chauffeur *chauffeur) {
    return chauffeur->mind.outcome;
}
