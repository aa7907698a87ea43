#include "game/sim/city/traffic/traffic.h"

#include <stdlib.h>

#include "common/memory.h"
#include "game/sim/city/people/people.h"
#include "game/sim/city/traffic/traffic_state.h"
#include "game/sim/components/children.h"
#include "game/sim/components/transform.h"

enum {
    CROWDS_APART = 4, /* players spread wider than this many share the cars thinner */
    AWAKE_TICKS = 3 * TICKS_PER_SECOND, /* Bullet wakes a body for any that comes close */
    KEPT_CARS = 48,
    KEPT_FOR_A_PLAYER = 4,
    PEOPLE_IN_THE_ROAD = 128,
};

static void reserve_cars(City *city, int count) {
    World *world = city->sim.world;
    Traffic *traffic = city->traffic;
    world_reserve(world, traffic->type, count);
    if (!city->sim.unseen)
        children_reserve_for_cars(world, traffic->type, count);
    for (int t = 0; t < world_def(world)->types.count; t++)
        if (world_tables(world)[t].type == traffic->type)
            traffic->table = &world_tables(world)[t];
}

Traffic *traffic_new(City *city) {
    Traffic *traffic = city->traffic = memory_zeroed(1, sizeof *traffic);
    const EntityType *type = assets_find_shipped(city->sim.assets, &ENTITY_KIND, "town_car");
    traffic->type = type && type->tuning[MOTORIST] ? type : NULL;
    traffic->random = (Random){(uint64_t)city->def.seed << 32 | 'T'};
    traffic->router = router_new(city->town);
    traffic->parked = memory_zeroed(city->town->parking_count + 1, sizeof(Entity));
    for (int player = 0; player < MAX_PLAYERS; player++)
        traffic->customers[player].lane = NO_LANE;
    int crowds = city->def.players < CROWDS_APART ? city->def.players : CROWDS_APART;
    traffic->most_driving = (int)minf((float)(crowds * city->def.traffic), MAX_TRAFFIC);
    traffic->most_parked = city->def.traffic ? crowds * PARKED_ABOUT_A_PLAYER : 0;
    int capacity = traffic->most_driving + traffic->most_parked + KEPT_CARS +
                   KEPT_FOR_A_PLAYER * city->def.players;
    sightings_open(&traffic->sightings, capacity + PEOPLE_IN_THE_ROAD);
    if (traffic->type)
        reserve_cars(city, capacity);
    return traffic;
}

void traffic_free(Traffic **handle) {
    AUTO_FREE Traffic *traffic = STEAL(*handle);
    if (!traffic)
        return;
    free(traffic->parked);
    router_free(&traffic->router);
    sightings_close(&traffic->sightings);
}

static bool ai_drives(const City *city, const Motorist *motorist, Entity car) {
    int player = motorist->hands == HANDS_PLAYER ? city_player_of(city, car) : NO_PLAYER;
    return motorist->hands == HANDS_AI || (player != NO_PLAYER && city->players[player].autopilot);
}

static void sight_car(City *city, int row) {
    const Motorist *motorist = &traffic_motorists(city->traffic)[row];
    const Mind *mind = &motorist->mind;
    Sighting seen = sighting_of_car(city->sim.world, city->traffic->table->entities[row]);
    if (mind_is_busy(mind) && mind->decision.on_lanes && !motorist->boarding &&
        motorist->helpless_s == 0) {
        seen.kind = SEEN_TRAFFIC;
        seen.intent = mind->intent;
    }
    sightings_add(&city->traffic->sightings, &seen);
}

static void sight_everyone(City *city) {
    const float HALF_A_PERSON_M = 0.35f, LONG_ENOUGH_S = 10;
    Sightings *sightings = &city->traffic->sightings;
    sightings_clear(sightings);
    for (int row = 0; row < city->traffic->table->count; row++)
        sight_car(city, row);
    RoadUsers people = people_in_road(city);
    for (const RoadUser *user = people.items; user < people.items + people.count; user++)
        sightings_add(sightings,
                      &(Sighting){user->person,
                                  SEEN_PERSON,
                                  user->position,
                                  VEC3_FORWARD,
                                  user->velocity_mps,
                                  HALF_A_PERSON_M,
                                  HALF_A_PERSON_M,
                                  {NO_LANE, NO_LANE},
                                  vec3_length(user->velocity_mps) < 0.2f ? LONG_ENOUGH_S : 0});
}

/* Drivers think one at a time, and show their intent at once, so no two claim the same gap. */
static void think(City *city, int row) {
    Traffic *traffic = city->traffic;
    Motorist *motorist = &traffic_motorists(traffic)[row];
    Entity car = traffic->table->entities[row];
    bool driven = ai_drives(city, motorist, car);
    watch_car(city, car, driven);
    if (!driven)
        return;
    mind_think(&motorist->mind, &(Surroundings){city, traffic->router, car});
    traffic->sightings.items[row].intent = motorist->mind.intent;
    if (motorist->mind.decision.hoots && mind_is_busy(&motorist->mind) &&
        city->sim.tick > motorist->horn_tick + TICKS_PER_SECOND)
        town_car_sound_horn(city, car);
}

static void work_controls(City *city, int row) {
    const Table *table = city->traffic->table;
    Motorist *motorist = &traffic_motorists(city->traffic)[row];
    const Body *body = &((const Body *)table->columns[BODY])[row];
    if (motorist->dozing && motorist->hands == HANDS_NOBODY && !body_is_moving(body->handle))
        return;
    if (motorist->dozing) {
        motorist->dozing = false;
        motorist->doze_tick = city->sim.tick + AWAKE_TICKS;
        body_set_asleep(body->handle, false);
    }
    Decision *decision = &motorist->mind.decision;
    decision->stands |= motorist->boarding || !mind_is_busy(&motorist->mind);
    ((Controls *)table->columns[CONTROLS])[row] =
        mind_controls(&motorist->mind, &((const Vehicle *)table->columns[VEHICLE])[row], body,
                      ((const Transform *)table->columns[TRANSFORM])[row].pose);
}

void traffic_system(void *game) {
    City *city = game;
    const Table *table = city->traffic->table;
    if (!table)
        return;
    watch_crashes(city);
    for (int player = 0; player < city->def.players; player++) {
        customer_step(city, player);
        taxi_step(city, player);
        autopilot_step(city, player);
    }
    population_step(city);
    sight_everyone(city);
    for (int row = 0; row < table->count; row++) {
        if ((city->sim.tick + traffic_motorists(city->traffic)[row].serial) % THINK_TICKS == 0)
            think(city, row);
        work_controls(city, row);
    }
}

Input traffic_advise(City *city, int player) {
    const World *world = city->sim.world;
    Entity car = city->players[player].car;
    Mind *mind = &motorist_of(city, car)->mind;
    city->players[player].autopilot = true;
    autopilot_step(city, player);
    if (city->sim.tick % THINK_TICKS == 0) {
        sight_everyone(city);
        mind_think(mind, &(Surroundings){city, city->traffic->router, car});
    }
    mind->decision.stands |= !mind_is_busy(mind);
    return input_from(mind_controls(mind, world_state(world, car, VEHICLE),
                                    world_state(world, car, BODY),
                                    ((const Transform *)world_state(world, car, TRANSFORM))->pose));
}

TrafficCounts traffic_counts(const City *city) {
    return city->traffic->counts;
}

const Sightings *city_sightings(const City *city) {
    return &city->traffic->sightings;
}
