#include "game/sim/city/scenario/bot.h"

#include "common/text.h"
#include "game/sim/city/career/career.h"
#include "game/sim/city/career/street_race.h"
#include "game/sim/city/people/guide.h"
#include "game/sim/city/people/wayfinding.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/scripts/cast.h"
#include "game/sim/city/story/story.h"
#include "game/sim/city/traffic/traffic.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle.h"

#define WALKS_UP_TO_M 120.0f
#define SPOTTED_FROM_M 300.0f
#define HAILED_FROM_M 25.0f
#define POLICE_SEE_M 70.0f
#define SAME_GOAL_M 4.0f
#define BY_A_ROAD_M 10.0f
#define ONE_SPOT_M 25.0f

enum {
    SELF = CAREER_PLAYER,
    MAX_CARS_LOOKED_AT = 256,
    SWERVE_TICKS = 3 * TICKS_PER_SECOND / 4,
    PATIENCE_TICKS = 90 * TICKS_PER_SECOND,
};

void bot_open(Bot *bot, const Town *town) {
    *bot = (Bot){chauffeur_new(town)};
}

void bot_close(Bot *bot) {
    chauffeur_free(&bot->chauffeur);
}

void bot_start_afresh(Bot *bot) {
    *bot = (Bot){bot->chauffeur};
}

static const Player *self(const City *city) {
    return &city->players[SELF];
}

static float distance_to_m(const City *city, Entity entity) {
    const Transform *transform = world_state(city->sim.world, entity, TRANSFORM);
    return transform ? vec3_distance(transform->pose.position, self(city)->position) : INFINITY;
}

static bool is_whose(const City *city, Entity car, WhoseCar whose) {
    const Vehicle *vehicle = world_state(city->sim.world, car, VEHICLE);
    if (whose == WHOSE_OWN)
        return career_owns(city, car);
    if (whose == WHOSE_TAXI)
        return entity_equal(car, taxi_of(city, SELF));
    return vehicle && town_car_hands(city, car) == HANDS_AI &&
           text_equal(vehicle_car(vehicle)->type, "police") == (whose == WHOSE_POLICE);
}

static Entity nearest_car(const City *city, WhoseCar whose, float within_m) {
    Entity near[MAX_CARS_LOOKED_AT], nearest = {0};
    int count = town_cars_near(city, self(city)->position, within_m, near, MAX_CARS_LOOKED_AT);
    for (int i = 0; i < count; i++)
        if (is_whose(city, near[i], whose) &&
            distance_to_m(city, near[i]) < distance_to_m(city, nearest))
            nearest = near[i];
    return nearest;
}

static bool is_watched(const City *city) {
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
    CityInput input = {chauffeur_drive(bot->chauffeur, city, self(city)->car)};
    /* That would be a jump. */
    input.drive.buttons &= ~BUTTON_RESPAWN;
    return input;
}

static CityInput stand(Bot *bot, const City *city) {
    return self(city)->driving ? run_errand(bot, city, (Errand){ERRAND_NONE}) : (CityInput){0};
}

static bool is_by_a_road(const City *city) {
    LanePlace road = town_nearest_lane(city->town, self(city)->position, (Vec3){0});
    return level_within(lane_pose(&city->town->lanes[road.lane], road.along_m).position,
                        self(city)->position, BY_A_ROAD_M);
}

/* For longer than any lights take, such as behind a parked car and beside an endless queue. */
static bool is_hemmed_in(Bot *bot, const City *city, Vec3 goal) {
    Vec3 here = self(city)->position;
    if (!level_within(bot->spot, here, ONE_SPOT_M) || level_within(goal, here, ONE_SPOT_M)) {
        bot->spot = here;
        bot->spot_ticks = 0;
    }
    return ++bot->spot_ticks > PATIENCE_TICKS && is_by_a_road(city);
}

static CityInput drive_to(Bot *bot, const City *city, Vec3 goal, float radius_m, bool hurry) {
    Errand errand = {ERRAND_GO, hurry ? MANNER_HURRIED : MANNER_LAWFUL,
                     .pose = {goal, QUAT_IDENTITY}, .radius_m = radius_m};
    for (int i = 0; i < city->town->place_count; i++)
        if (vec3_distance(city->town->places[i].stop.position, goal) < 1)
            errand.place = &city->town->places[i];
    if (is_hemmed_in(bot, city, goal))
        return (CityInput){
            getaway_drive(&bot->streets, &bot->weaver, city, self(city)->car, errand.place)};
    return run_errand(bot, city, errand);
}

static CityInput get_out(Bot *bot, const City *city) {
    CityInput input = stand(bot, city);
    bool still = vec3_length(self(city)->velocity_mps) < 0.5f;
    if (self(city)->car.generation && still && !(self(city)->input.keys & KEY_DOOR))
        input.keys = KEY_DOOR;
    return input;
}

static CityInput walk_to(Bot *bot, const City *city, Vec3 goal) {
    return self(city)->car.generation ? get_out(bot, city) : guide_to_point(city, SELF, goal);
}

static CityInput get_into(Bot *bot, const City *city, CarSeat seat) {
    if (self(city)->car.generation)
        return get_out(bot, city);
    return seat.car.generation ? guide_to_seat(city, SELF, seat) : (CityInput){0};
}

/* Runs at the nearest car until it has to stop. */
static CityInput take_from_traffic(Bot *bot, const City *city, WhoseCar whose) {
    if (distance_to_m(city, bot->car) > HAILED_FROM_M) {
        Entity car = nearest_car(city, whose, HAILED_FROM_M);
        bot->car = mover_speed_mps(city, car) < 1 && !is_watched(city) ? car : (Entity){0};
    }
    if (bot->car.generation)
        return get_into(bot, city, (CarSeat){bot->car, SEAT_DRIVER});
    /* In the road it would hold up the very police car that it wants gone. */
    int pavement = is_watched(city) ? nearest_footway(city->town, self(city)->position) : -1;
    if (pavement >= 0)
        return walk_to(bot, city,
                       city->town->foot_nodes[city->town->footways[pavement].nodes[0]].at);
    const Transform *car =
        world_state(city->sim.world, nearest_car(city, whose, SPOTTED_FROM_M), TRANSFORM);
    if (!car)
        return stand(bot, city);
    return walk_to(bot, city,
                   vec3_step(car->pose.position, quat_rotate(car->pose.rotation, VEC3_FORWARD),
                             HAILED_FROM_M / 2));
}

static CityInput get_in(Bot *bot, const City *city, WhoseCar whose, bool *finished) {
    if (whose == WHOSE_OWN || whose == WHOSE_TAXI)
        bot->car = nearest_car(city, whose, SPOTTED_FROM_M);
    *finished = bot->car.generation && entity_equal(self(city)->car, bot->car);
    if (*finished)
        return (CityInput){0};
    if (whose == WHOSE_OWN || whose == WHOSE_TAXI)
        return get_into(bot, city,
                        (CarSeat){bot->car, whose == WHOSE_TAXI ? SEAT_REAR_RIGHT : SEAT_DRIVER});
    return take_from_traffic(bot, city, whose);
}

/* On foot if it is near or they have no car. */
static CityInput travel_to(Bot *bot, const City *city, const Goal *goal, bool hurry) {
    if (self(city)->driving)
        return drive_to(bot, city, goal->at, goal->radius_m / 2, hurry);
    Entity own = nearest_car(city, WHOSE_OWN, WALKS_UP_TO_M);
    if (own.generation && vec3_distance(goal->at, self(city)->position) > WALKS_UP_TO_M)
        return get_into(bot, city, (CarSeat){own, SEAT_DRIVER});
    return walk_to(bot, city, goal->at);
}

static CityInput ram(Bot *bot, const City *city, WhoseCar whose) {
    if (bot->ticks % TICKS_PER_SECOND == 0) {
        Entity nearest = nearest_car(city, whose, SPOTTED_FROM_M);
        if (distance_to_m(city, nearest) < 0.6f * distance_to_m(city, bot->car))
            bot->car = nearest;
    }
    if (!town_car_exists(city, bot->car))
        return run_errand(bot, city, (Errand){ERRAND_CRUISE});
    return run_errand(bot, city,
                      (Errand){ERRAND_CHASE, MANNER_HURRIED, .target = bot->car, .slot = SLOT_RAM});
}

static CityInput swerve(Bot *bot, const City *city) {
    CityInput input = run_errand(bot, city, (Errand){ERRAND_CRUISE, MANNER_HURRIED});
    int beat = bot->ticks / SWERVE_TICKS % 6;
    if (beat < 2 && vec3_length(self(city)->velocity_mps) > 9)
        input.drive = (Input){beat ? INPUT_FULL_STEER : -INPUT_FULL_STEER, INPUT_FULL_PEDAL};
    return input;
}

static const Place *furthest_place(const City *city) {
    const Place *furthest = city->town->places;
    for (int i = 1; i < city->town->place_count; i++)
        if (vec3_distance(city->town->places[i].stop.position, self(city)->position) >
            vec3_distance(furthest->stop.position, self(city)->position))
            furthest = &city->town->places[i];
    return furthest;
}

static CityInput flee(Bot *bot, const City *city, const char *towards) {
    if (self(city)->driving && is_by_a_road(city))
        return (CityInput){getaway_drive(&bot->streets, &bot->weaver, city, self(city)->car,
                                         town_find_place(city->town, towards))};
    bot->refuge = bot->refuge ?: town_find_place(city->town, towards);
    if (!bot->refuge ||
        vec3_distance(bot->refuge->stop.position, self(city)->position) < WALKS_UP_TO_M)
        bot->refuge = furthest_place(city);
    return travel_to(bot, city, &(Goal){true, bot->refuge->stop.position}, true);
}

static CityInput race(Bot *bot, const City *city, const StreetRace *street_race) {
    StreetRacePhase phase = street_race_phase(city);
    if (phase == STREET_RACE_RUNNING && self(city)->driving)
        return (CityInput){
            weaver_race(&bot->weaver, city, self(city)->car, street_race_errand(city).course)};
    CityInput input = stand(bot, city);
    input.request = street_race_next_request(city, street_race);
    return input;
}

/* Does what the objective says. */
static CityInput play(Bot *bot, const City *city, const Step *step) {
    const Stage *stage = story_stage(city);
    const Goal *goal = player_goal(self(city));
    Entity wanted_in = story_car(city);
    if (story_offers_retry(city))
        return (CityInput){stand(bot, city).drive, .keys = ~self(city)->input.keys & KEY_SKIP};
    if (stage && stage->race.target &&
        (street_race_phase(city) != STREET_RACE_NONE ||
         street_race_next_request(city, stage->race.target).kind != REQUEST_NONE))
        return race(bot, city, stage->race.target);
    if (wanted_in.generation && !entity_equal(self(city)->car, wanted_in) &&
        distance_to_m(city, wanted_in) < HAILED_FROM_M)
        return get_into(bot, city, (CarSeat){wanted_in, SEAT_DRIVER});
    if (police_stars(city, SELF) > 0 && self(city)->driving)
        return flee(bot, city, step->to);
    if (stage && stage->in[0] && !wanted_in.generation)
        return take_from_traffic(bot, city, WHOSE_TRAFFIC);
    if (!stage || !goal)
        return stand(bot, city);

    return travel_to(bot, city, goal, step->hurry && !is_watched(city));
}

static CityRequest request_for(Ask ask, Vec3 to) {
    static const RequestKind KINDS[] = {
        [ASK_WAYPOINT] = REQUEST_WAYPOINT,
        [ASK_TAXI] = REQUEST_TAXI,
        [ASK_START_MISSION] = REQUEST_START_MISSION,
        [ASK_ABANDON_MISSION] = REQUEST_ABANDON_MISSION,
        [ASK_LEAVE_RACE] = REQUEST_LEAVE_RACE,
    };
    return (CityRequest){KINDS[ask], .at = to};
}

/* Those that are one press of a key or a button. */
static CityInput press(Bot *bot, const City *city, const Step *step, Vec3 to) {
    CityInput input = stand(bot, city);
    if (bot->ticks == 0 && step->kind == STEP_SKIP)
        input.keys = KEY_SKIP;
    if (bot->ticks == 0 && step->kind == STEP_ASK)
        input.request = request_for(step->ask, to);
    return input;
}

static CityInput input_for(Bot *bot, const City *city, const Step *step, bool *finished) {
    Pose to = POSE_IDENTITY;
    town_locate(city->town, step->to, &to);
    float to_go_m = vec3_distance(to.position, self(city)->position);
    switch (step->kind) {
    case STEP_PLAY:
        return play(bot, city, step);
    case STEP_WALK:
        *finished = to_go_m < 1;
        return walk_to(bot, city, to.position);
    case STEP_GET_IN:
        return get_in(bot, city, step->car, finished);
    case STEP_GET_OUT:
        *finished = person_is_free(city, self(city)->person);
        return get_out(bot, city);
    case STEP_DRIVE:
        *finished = to_go_m < 8 && vec3_length(self(city)->velocity_mps) < 1;
        if (police_stars(city, SELF) > 0)
            return flee(bot, city, step->to);
        return drive_to(bot, city, to.position, 4, step->hurry && !is_watched(city));
    case STEP_RAM:
        return ram(bot, city, step->car);
    case STEP_SWERVE:
        return swerve(bot, city);
    case STEP_FLEE:
        return flee(bot, city, step->to);
    default:
        *finished = step->kind != STEP_WAIT && bot->ticks > 0;
        return press(bot, city, step, to.position);
    }
}

CityInput bot_play(Bot *bot, const City *city, const Step *step, bool *finished) {
    *finished = false;
    CityInput input = input_for(bot, city, step, finished);
    bot->ticks++;
    return input;
}
