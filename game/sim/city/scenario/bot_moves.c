#include "game/sim/city/scenario/bot_moves.h"

#include "common/text.h"
#include "game/sim/city/people/guide.h"
#include "game/sim/city/people/wayfinding.h"
#include "game/sim/city/scripts/cast.h"
#include "game/sim/city/traffic/traffic.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle.h"

#define WALKS_UP_TO_M 120.0f
#define SPOTTED_FROM_M 300.0f
#define POLICE_SEE_M 70.0f
#define SAME_GOAL_M 4.0f
#define BY_A_ROAD_M 10.0f
#define ONE_SPOT_M 25.0f

enum {
    MAX_CARS_LOOKED_AT = 256,
    SWERVE_TICKS = 3 * TICKS_PER_SECOND / 4,
    PATIENCE_TICKS = 90 * TICKS_PER_SECOND,
};

float bot_distance_to_m(const City *city, Entity entity) {
    const Transform *transform = world_state(city->sim.world, entity, TRANSFORM);
    return transform ? vec3_distance(transform->pose.position, bot_self(city)->position) : INFINITY;
}

static bool is_whose(const City *city, Entity car, WhoseCar whose) {
    const Vehicle *vehicle = world_state(city->sim.world, car, VEHICLE);
    if (whose == WHOSE_OWN)
        return career_owns(city, car);
    if (whose == WHOSE_TAXI)
        return entity_equal(car, taxi_of(city, CAREER_PLAYER));
    return vehicle && town_car_hands(city, car) == HANDS_AI &&
           text_equal(vehicle_car(vehicle)->type, "police") == (whose == WHOSE_POLICE);
}

static Entity nearest_car(const City *city, WhoseCar whose, float within_m) {
    Entity near[MAX_CARS_LOOKED_AT], nearest = {0};
    int count = town_cars_near(city, bot_self(city)->position, within_m, near, MAX_CARS_LOOKED_AT);
    for (int i = 0; i < count; i++)
        if (is_whose(city, near[i], whose) &&
            bot_distance_to_m(city, near[i]) < bot_distance_to_m(city, nearest))
            nearest = near[i];
    return nearest;
}

bool bot_is_watched(const City *city) {
    return nearest_car(city, WHOSE_POLICE, POLICE_SEE_M).generation;
}

static bool is_same_errand(const Errand *a, const Errand *b) {
    return a->kind == b->kind && a->manner == b->manner && a->place == b->place &&
           entity_equal(a->target, b->target) &&
           vec3_distance(a->pose.position, b->pose.position) < SAME_GOAL_M;
}

static CityInput run_errand(Bot *bot, const City *city, Errand errand) {
    if (bot->ticks == 0 || bot->weaver.ticks > 0 || !is_same_errand(&bot->errand, &errand) ||
        chauffeur_outcome(bot->chauffeur).state == ERRAND_FAILED)
        chauffeur_give(bot->chauffeur, city, &errand);
    bot->weaver.ticks = bot->streets.count = 0;
    bot->errand = errand;
    CityInput input = {chauffeur_drive(bot->chauffeur, city, bot_self(city)->car)};
    /* That would be a jump. */
    input.drive.buttons &= ~BUTTON_RESPAWN;
    return input;
}

CityInput bot_stand(Bot *bot, const City *city) {
    return bot_self(city)->driving ? run_errand(bot, city, (Errand){ERRAND_NONE}) : (CityInput){0};
}

static bool is_by_a_road(const City *city) {
    LanePlace road = town_nearest_lane(city->town, bot_self(city)->position, (Vec3){0});
    return level_within(lane_pose(&city->town->lanes[road.lane], road.along_m).position,
                        bot_self(city)->position, BY_A_ROAD_M);
}

/* For longer than any lights take, such as behind a parked car and beside an endless queue. */
static bool is_hemmed_in(Bot *bot, const City *city, Vec3 goal) {
    Vec3 here = bot_self(city)->position;
    if (!level_within(bot->spot, here, ONE_SPOT_M) || level_within(goal, here, ONE_SPOT_M)) {
        bot->spot = here;
        bot->spot_ticks = 0;
    }
    return ++bot->spot_ticks > PATIENCE_TICKS && is_by_a_road(city);
}

CityInput bot_drive_to(Bot *bot, const City *city, Vec3 goal, float radius_m, bool hurry) {
    Errand errand = {ERRAND_GO, hurry ? MANNER_HURRIED : MANNER_LAWFUL,
                     .pose = {goal, QUAT_IDENTITY}, .radius_m = radius_m};
    for (int i = 0; i < city->town->place_count; i++)
        if (vec3_distance(city->town->places[i].stop.position, goal) < 1)
            errand.place = &city->town->places[i];
    if (is_hemmed_in(bot, city, goal))
        return (CityInput){
            getaway_drive(&bot->streets, &bot->weaver, city, bot_self(city)->car, errand.place)};
    return run_errand(bot, city, errand);
}

CityInput bot_get_out(Bot *bot, const City *city) {
    CityInput input = bot_stand(bot, city);
    bool still = vec3_length(bot_self(city)->velocity_mps) < 0.5f;
    if (bot_self(city)->car.generation && still && !(bot_self(city)->input.keys & KEY_DOOR))
        input.keys = KEY_DOOR;
    return input;
}

CityInput bot_walk_to(Bot *bot, const City *city, Vec3 goal) {
    return bot_self(city)->car.generation ? bot_get_out(bot, city)
                                          : guide_to_point(city, CAREER_PLAYER, goal);
}

CityInput bot_get_into(Bot *bot, const City *city, CarSeat seat) {
    if (bot_self(city)->car.generation)
        return bot_get_out(bot, city);
    return seat.car.generation ? guide_to_seat(city, CAREER_PLAYER, seat) : (CityInput){0};
}

CityInput bot_take_from_traffic(Bot *bot, const City *city, WhoseCar whose) {
    if (bot_distance_to_m(city, bot->car) > HAILED_FROM_M) {
        Entity car = nearest_car(city, whose, HAILED_FROM_M);
        bot->car = mover_speed_mps(city, car) < 1 && !bot_is_watched(city) ? car : (Entity){0};
    }
    if (bot->car.generation)
        return bot_get_into(bot, city, (CarSeat){bot->car, SEAT_DRIVER});
    /* In the road it would hold up the very police car that it wants gone. */
    int pavement =
        bot_is_watched(city) ? nearest_footway(city->town, bot_self(city)->position) : -1;
    if (pavement >= 0)
        return bot_walk_to(bot, city,
                           city->town->foot_nodes[city->town->footways[pavement].nodes[0]].at);
    const Transform *car =
        world_state(city->sim.world, nearest_car(city, whose, SPOTTED_FROM_M), TRANSFORM);
    if (!car)
        return bot_stand(bot, city);
    return bot_walk_to(bot, city,
                       vec3_step(car->pose.position, quat_rotate(car->pose.rotation, VEC3_FORWARD),
                                 HAILED_FROM_M / 2));
}

CityInput bot_get_in(Bot *bot, const City *city, WhoseCar whose, bool *finished) {
    if (whose == WHOSE_OWN || whose == WHOSE_TAXI)
        bot->car = nearest_car(city, whose, SPOTTED_FROM_M);
    *finished = bot->car.generation && entity_equal(bot_self(city)->car, bot->car);
    if (*finished)
        return (CityInput){0};
    if (whose == WHOSE_OWN || whose == WHOSE_TAXI)
        return bot_get_into(
            bot, city, (CarSeat){bot->car, whose == WHOSE_TAXI ? SEAT_REAR_RIGHT : SEAT_DRIVER});
    return bot_take_from_traffic(bot, city, whose);
}

CityInput bot_travel_to(Bot *bot, const City *city, const Goal *goal, bool hurry) {
    if (bot_self(city)->driving)
        return bot_drive_to(bot, city, goal->at, goal->radius_m / 2, hurry);
    Entity own = nearest_car(city, WHOSE_OWN, WALKS_UP_TO_M);
    if (own.generation && vec3_distance(goal->at, bot_self(city)->position) > WALKS_UP_TO_M)
        return bot_get_into(bot, city, (CarSeat){own, SEAT_DRIVER});
    return bot_walk_to(bot, city, goal->at);
}

CityInput bot_ram(Bot *bot, const City *city, WhoseCar whose) {
    if (bot->ticks % TICKS_PER_SECOND == 0) {
        Entity nearest = nearest_car(city, whose, SPOTTED_FROM_M);
        if (bot_distance_to_m(city, nearest) < 0.6f * bot_distance_to_m(city, bot->car))
            bot->car = nearest;
    }
    if (!town_car_exists(city, bot->car))
        return run_errand(bot, city, (Errand){ERRAND_CRUISE});
    return run_errand(bot, city,
                      (Errand){ERRAND_CHASE, MANNER_HURRIED, .target = bot->car, .slot = SLOT_RAM});
}

CityInput bot_swerve(Bot *bot, const City *city) {
    CityInput input = run_errand(bot, city, (Errand){ERRAND_CRUISE, MANNER_HURRIED});
    int beat = bot->ticks / SWERVE_TICKS % 6;
    if (beat < 2 && vec3_length(bot_self(city)->velocity_mps) > 9)
        input.drive = (Input){beat ? INPUT_FULL_STEER : -INPUT_FULL_STEER, INPUT_FULL_PEDAL};
    return input;
}

static const Place *furthest_place(const City *city) {
    const Place *furthest = city->town->places;
    for (int i = 1; i < city->town->place_count; i++)
        if (vec3_distance(city->town->places[i].stop.position, bot_self(city)->position) >
            vec3_distance(furthest->stop.position, bot_self(city)->position))
            furthest = &city->town->places[i];
    return furthest;
}

CityInput bot_flee(Bot *bot, const City *city, const char *towards) {
    if (bot_self(city)->driving && is_by_a_road(city))
        return (CityInput){getaway_drive(&bot->streets, &bot->weaver, city, bot_self(city)->car,
                                         town_find_place(city->town, towards))};
    bot->refuge = bot->refuge ?: town_find_place(city->town, towards);
    if (!bot->refuge ||
        vec3_distance(bot->refuge->stop.position, bot_self(city)->position) < WALKS_UP_TO_M)
        bot->refuge = furthest_place(city);
    return bot_travel_to(bot, city, &(Goal){true, bot->refuge->stop.position}, true);
}
