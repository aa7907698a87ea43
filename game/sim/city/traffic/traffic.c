#include "game/sim/city/traffic/traffic.h"

#include <stdlib.h>

#include "common/memory.h"
#include "game/sim/city/traffic/traffic_state.h"
#include "game/sim/components/children.h"
#include "game/sim/components/transform.h"

enum {
    PARKED_ABOUT_A_PLAYER = 24,
    CROWDS_APART = 4, /* players spread wider than this many share the cars thinner */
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
    router_free(&traffic->router);
    sightings_close(&traffic->sightings);
}

void traffic_fill(City *city, int player) {
    (void)city, (void)player;
}

void traffic_system(void *game) {
    City *city = game;
    Traffic *traffic = city->traffic;
    const Table *table = traffic->table;
    sightings_clear(&traffic->sightings);
    for (int row = 0; table && row < table->count; row++) {
        Sighting seen = sighting_of_car(city->sim.world, table->entities[row]);
        sightings_add(&traffic->sightings, &seen);
        ((Controls *)table->columns[CONTROLS])[row] = controls_to_stand(
            &((Vehicle *)table->columns[VEHICLE])[row], vec3_dot(seen.velocity_mps, seen.nose));
    }
}

TrafficCounts traffic_counts(const City *city) {
    return city->traffic->counts;
}

const Sightings *city_sightings(const City *city) {
    return &city->traffic->sightings;
}

float traffic_limit_mps(const City *city, int player) {
    return city->town
        ->lanes[town_nearest_lane(city->town, city->players[player].position, (Vec3){0}).lane]
        .limit_mps;
}

Entity taxi_of(const City *city, int player) {
    (void)city, (void)player;
    return (Entity){0};
}
