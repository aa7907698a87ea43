#include "tests/unit/traffic/streets.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/unused.h"
#include "tests/support/scene.h"

static Assets *assets;
static Town *town;

int streets_load(void **state UNUSED) {
    assets = scene_assets(NULL);
    town = town_new(assets_find(assets, &TOWN_KIND, "kerbside"));
    return 0;
}

int streets_unload(void **state UNUSED) {
    town_free(&town);
    assets_free(&assets);
    return 0;
}

const Town *streets_town(void) {
    return town;
}

City *streets_city(CityDef def) {
    def.assets = assets;
    def.town = town;
    return city_new(&def);
}

const Car *streets_car(const char *name) {
    return assets_find(assets, &CAR_KIND, name);
}

static bool is_straight_street(const Lane *lane, float least_m) {
    Vec3 span = vec3_sub(lane->points[lane->point_count - 1], lane->points[0]);
    return lane->junction == NO_JUNCTION && lane->length_m > least_m && lane->traffic > 0.2f &&
           lane->limit_mps < 18 && vec3_length(span) > lane->length_m - 0.2f && fabsf(span.z) < 2;
}

const Lane *streets_straight(void) {
    const Lane *longest = NULL;
    for (const Lane *lane = town->lanes; lane < town->lanes + town->lane_count; lane++)
        if (is_straight_street(lane, longest ? longest->length_m : 80) &&
            lane->oncoming != NO_LANE && lane->beside[RIGHT] == NO_LANE &&
            !town->roads[lane->road].bridge)
            longest = lane;
    if (!longest) {
        fprintf(stderr, "the town has no straight street\n");
        exit(EXIT_FAILURE);
    }
    return longest;
}

const Lane *streets_before_lights(const Lane **across) {
    for (const Lane *lane = town->lanes; lane < town->lanes + town->lane_count; lane++)
        for (int i = 0; i < lane->exit_count && is_straight_street(lane, 60); i++) {
            *across = &town->lanes[lane->exits[i]];
            if ((*across)->phase >= 0 && (*across)->turn == TURN_STRAIGHT)
                return lane;
        }
    fprintf(stderr, "the town has no lights\n");
    exit(EXIT_FAILURE);
}

const Lane *streets_before_giving_way(void) {
    for (const Lane *lane = town->lanes; lane < town->lanes + town->lane_count; lane++) {
        if (!is_straight_street(lane, 60) || lane->oncoming == NO_LANE || lane->exit_count < 2)
            continue;
        const Lane *across = &town->lanes[lane->exits[0]];
        if (across->phase < 0 && across->conflicts.count > 0)
            return lane;
    }
    fprintf(stderr, "the town has no junction without lights\n");
    exit(EXIT_FAILURE);
}

Entity streets_spawn(City *city, const char *car, Pose pose, Hands hands) {
    return town_car_spawn(city, &(TownCarDef){streets_car(car), pose, KEEP_SCRIPT, .hands = hands});
}

Entity streets_join_driving(City *city, Pose pose) {
    Entity car = town_car_spawn(city, &(TownCarDef){streets_car("comet"), pose});
    city_join(city, 0, pose);
    person_place_in_seat(city, city->players[0].person, (CarSeat){car, SEAT_DRIVER});
    return car;
}

void streets_join_walking(City *city, int player, const Lane *lane) {
    Vec3 at = town->foot_nodes[town_nearest_foot_node(town, lane->points[0])].at;
    city_join(city, player, (Pose){at, QUAT_IDENTITY});
}

void streets_wait(City *city, float seconds) {
    static const CityInput NONE[MAX_PLAYERS];
    for (int tick = 0; (float)tick * TICK_S < seconds; tick++)
        city_step(city, NONE);
}

ErrandOutcome streets_finish(City *city, Entity car, float seconds) {
    for (int tick = 0;
         (float)tick * TICK_S < seconds && errand_outcome(city, car).state == ERRAND_RUNNING;
         tick++)
        streets_wait(city, TICK_S / 2);
    return errand_outcome(city, car);
}
