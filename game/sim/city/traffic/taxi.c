/* The taxi: it comes when it is called, waits, and takes the player to their goal for a fare. */
#include "game/sim/city/career/career.h"
#include "game/sim/city/people/orders.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/traffic/traffic_state.h"

enum {
    LOOKS_FOR_A_CAB_TICKS = 20 * TICKS_PER_SECOND,
    WAITS_TICKS = 60 * TICKS_PER_SECOND,
    FLAGFALL = 20,
    FARE_PER_KM = 60,
};

#define WALKED_OFF_M 25.0f
#define GAVE_UP_ON_IT_M 120.0f
#define SKIPS_TO_M 35.0f

static void move_to(City *city, Taxi *taxi, TaxiStage stage) {
    taxi->stage = stage;
    taxi->since_tick = city->sim.tick;
}

static void dismiss(City *city, Taxi *taxi) {
    town_car_release(city, taxi->cab, KEEP_TAXI);
    if (town_car_hands(city, taxi->cab) == HANDS_AI)
        errand_give(city, taxi->cab, &(Errand){ERRAND_CRUISE});
    *taxi = (Taxi){0};
}

static void send_to(City *city, Taxi *taxi, Goal goal, Manner manner) {
    const float BRISK_MPS = 24;
    taxi->goal = goal;
    errand_give(city, taxi->cab,
                &(Errand){ERRAND_GO, manner, BRISK_MPS, .pose = {goal.at, QUAT_IDENTITY}});
}

static void call(City *city, int number, Taxi *taxi) {
    if (city->players[number].car.generation) {
        city_notify(city, number, "Get out of the car to call a taxi");
    } else if (taxi->stage != TAXI_NONE) {
        city_notify(city, number,
                    taxi->stage == TAXI_WAITING ? "Your taxi is waiting"
                                                : "Your taxi is on its way");
    } else {
        city_notify(city, number, "A taxi is on its way");
        move_to(city, taxi, TAXI_CALLED);
    }
}

/* One that is near by road, and not only as the crow flies; the longer it looks, the less fussy. */
static void find_cab(City *city, int number, Taxi *taxi) {
    const float SOON_S = 14;
    Vec3 at = city->players[number].position;
    int waited = city->sim.tick - taxi->since_tick;
    float patience = (float)waited / TICKS_PER_SECOND;
    LanePlace place;
    if (waited > LOOKS_FOR_A_CAB_TICKS) {
        city_notify(city, number, "No taxi can come here");
        dismiss(city, taxi);
    }
    if (taxi->stage == TAXI_NONE ||
        !traffic_draw_place(city, at, (Range){50, 220 + 20 * patience}, &place))
        return;
    TownCarDef def = {town_car_of_type(city, "taxi"),
                      lane_pose(&city->town->lanes[place.lane], place.along_m), KEEP_TAXI};
    Way way = router_drive(city->traffic->router, place,
                           town_nearest_lane(city->town, at, (Vec3){0}), false);
    if (way.steps.count == 0 || way.cost > SOON_S * (1 + patience) ||
        city_in_sight(city, def.pose.position, CAR_SIGHT_M))
        return;
    taxi->cab = town_car_spawn(city, &def);
    if (!town_car_exists(city, taxi->cab))
        return;
    send_to(city, taxi, (Goal){true, at}, MANNER_LAWFUL);
    move_to(city, taxi, TAXI_COMING);
}

static void come(City *city, int number, Taxi *taxi) {
    Vec3 at = city->players[number].position;
    ErrandState state = errand_outcome(city, taxi->cab).state;
    if (state == ERRAND_FAILED) {
        city_notify(city, number, "Your taxi could not get through");
        dismiss(city, taxi);
    } else if (!level_within(at, taxi->goal.at, WALKED_OFF_M)) {
        send_to(city, taxi, (Goal){true, at}, MANNER_LAWFUL);
    } else if (state == ERRAND_DONE) {
        town_car_sound_horn(city, taxi->cab);
        city_tell(city, &(CityEvent){EVENT_TAXI_CAME, number, taxi->cab,
                                     sighting_of_car(city->sim.world, taxi->cab).center});
        city_notify(city, number, "Your taxi is here");
        move_to(city, taxi, TAXI_WAITING);
    }
}

static void wait_for_fare(City *city, int number, Taxi *taxi) {
    if (city->sim.tick - taxi->since_tick > WAITS_TICKS ||
        !level_within(city->players[number].position, taxi->goal.at, GAVE_UP_ON_IT_M)) {
        city_notify(city, number, "Your taxi has gone");
        dismiss(city, taxi);
    }
}

static void board(City *city, int number, Taxi *taxi) {
    errand_give(city, taxi->cab, &(Errand){ERRAND_NONE});
    taxi->goal.set = false;
    move_to(city, taxi, TAXI_RIDING);
    if (!player_goal(&city->players[number]))
        city_notify(city, number, "Where to? Set a waypoint on the map");
}

static int take_fare(City *city, int number, Taxi *taxi) {
    float distance_m = taxi->metered_m + errand_outcome(city, taxi->cab).progress_m;
    int fare = distance_m > 0 ? FLAGFALL + (int)(distance_m * FARE_PER_KM / 1000) : 0;
    return city->career && number == CAREER_PLAYER && fare > 0 ? career_fine(city, fare, "Taxi")
                                                               : fare;
}

/* The cab is put on the last stretch of the route, and the meter runs as if it had driven there. */
static void skip_ahead(City *city, int number, Taxi *taxi) {
    const Town *town = city->town;
    Sighting cab = sighting_of_car(city->sim.world, taxi->cab);
    LanePlace place = town_nearest_lane(town, taxi->goal.at, (Vec3){0});
    Way way = router_drive(city->traffic->router, town_nearest_lane(town, cab.center, cab.nose),
                           place, false);
    if (way.length_m < 3 * SKIPS_TO_M)
        return;
    place.along_m -= SKIPS_TO_M;
    for (int i = way.steps.count - 2;
         i >= 0 && (place.along_m < 0 || town->lanes[place.lane].junction != NO_JUNCTION); i--) {
        const Lane *before = &town->lanes[way.steps.items[i]];
        bool beside = before->beside[LEFT] == place.lane || before->beside[RIGHT] == place.lane;
        place = (LanePlace){way.steps.items[i],
                            beside ? place.along_m : minf(place.along_m, -6) + before->length_m};
    }
    taxi->metered_m += way.length_m - SKIPS_TO_M;
    town_car_place_on_road(city, taxi->cab, (LanePlace){place.lane, maxf(place.along_m, 0)});
    city->players[number].position = sighting_of_car(city->sim.world, taxi->cab).center;
}

static void ride(City *city, int number, Taxi *taxi) {
    const Player *player = &city->players[number];
    const Goal *goal = player_goal(player);
    ErrandOutcome outcome = errand_outcome(city, taxi->cab);
    /* A goal that is met on the way in may give way to another, which is a new ride. */
    bool arriving =
        taxi->goal.set && level_within(player->position, taxi->goal.at, taxi->goal.radius_m + 5);
    if (police_have(city, number)) {
        take_fare(city, number, taxi);
        errand_give(city, taxi->cab, &(Errand){ERRAND_NONE});
        move_to(city, taxi, TAXI_ARRIVED);
    } else if (goal && !arriving &&
               (!taxi->goal.set || !level_within(goal->at, taxi->goal.at, WALKED_OFF_M))) {
        taxi->metered_m += outcome.progress_m;
        send_to(city, taxi, *goal, MANNER_LAWFUL);
    } else if (taxi->goal.set && outcome.state != ERRAND_RUNNING) {
        if (outcome.state == ERRAND_DONE)
            city_tell(city, &(CityEvent){EVENT_TAXI_ARRIVED, number, taxi->cab, player->position,
                                         (float)take_fare(city, number, taxi)});
        else
            city_notify(city, number, "The taxi can go no further, so the ride is free");
        person_order(city, player->person, &(Order){ORDER_GET_OUT});
        move_to(city, taxi, TAXI_ARRIVED);
    } else if (taxi->goal.set && player->pressed & KEY_SKIP) {
        skip_ahead(city, number, taxi);
    }
}

void taxi_step(City *city, int player) {
    const Player *self = &city->players[player];
    Taxi *taxi = &city->traffic->customers[player].taxi;
    if (self->present && self->input.request.kind == REQUEST_TAXI)
        call(city, player, taxi);
    if (taxi->stage == TAXI_NONE)
        return;
    bool aboard = self->car.generation && entity_equal(self->car, taxi->cab);
    if (!self->present || self->driving ||
        (taxi->stage != TAXI_CALLED && town_car_hands(city, taxi->cab) != HANDS_AI)) {
        dismiss(city, taxi);
    } else if (taxi->stage == TAXI_CALLED) {
        find_cab(city, player, taxi);
    } else if (aboard && taxi->stage < TAXI_RIDING) {
        board(city, player, taxi);
    } else if (taxi->stage == TAXI_COMING) {
        come(city, player, taxi);
    } else if (taxi->stage == TAXI_WAITING) {
        wait_for_fare(city, player, taxi);
    } else if (!aboard) {
        if (taxi->stage == TAXI_RIDING)
            take_fare(city, player, taxi);
        dismiss(city, taxi);
    } else if (taxi->stage == TAXI_RIDING) {
        ride(city, player, taxi);
    }
}

Entity taxi_of(const City *city, int player) {
    return city->traffic->customers[player].taxi.cab;
}
