/* Everyone's coming to a street race's grid. */
#include "game/sim/city/career/state.h"
#include "game/sim/city/people/people.h"
#include "game/sim/city/people/wayfinding.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/traffic/sightings.h"
#include "game/sim/city/traffic/town_car.h"

enum {
    /* After this long, rivals who are stuck in the traffic are put on the grid. */
    GATHERING_TICKS = 40 * TICKS_PER_SECOND,
    /* They are put there half way through a blackout, which is dark but for a fade at each end. */
    BLACKOUT_TICKS = TICKS_PER_SECOND,
    FADE_TICKS = BLACKOUT_TICKS / 3,
    MOST_CARS_BY_A_SLOT = 16,
    MOST_GRIDS_BACK = 3,
};

#define WALKED_AWAY_M 45.0f
#define AT_START_M 10.0f
#define ON_SLOT_M 4.0f
#define NEAREST_APPROACH_M 70.0f
#define FURTHEST_APPROACH_M 320.0f
#define SIGHT_M 200.0f
#define CLEAR_M 14.0f
/* Between two cars' middles: nearer than this, they may touch. */
#define TOUCHING_M 5.5f

static int livery_of(int entrant) {
    return entrant;
}

Color street_race_rival_color(const City *city, const StreetRace *race, int rival) {
    return town_car_paint(city, race->rivals.items[rival].car.target, livery_of(rival + 1));
}

static TownCarDef rival_def(const RaceMeet *meet, int entrant) {
    return (TownCarDef){meet->route->race->rivals.items[entrant - 1].car.target,
                        race_route_slot(meet->route, entrant), KEEP_RACE, livery_of(entrant),
                        HANDS_AI};
}

static int waited_ticks(const City *city) {
    return city->sim.tick - city->career->meet.phase_tick;
}

/* Out of sight on the race's own road, heading for the grid, so that the way there is short. */
static bool find_approach(const City *city, float back_m, Pose *pose) {
    const Course *course = city->career->meet.route->course;
    Station station = course_at(course, maxf(course->length_m - back_m, 0));
    LanePlace place = town_nearest_lane(city->town, station.center, station.forward);
    const Lane *lane = &city->town->lanes[place.lane];
    *pose = lane_pose(lane, place.along_m);
    Entity other;
    return lane->junction == NO_JUNCTION &&
           vec3_dot(quat_rotate(pose->rotation, VEC3_FORWARD), station.forward) > 0.7f &&
           !city_in_sight(city, pose->position, SIGHT_M) &&
           town_cars_near(city, pose->position, CLEAR_M, &other, 1) == 0;
}

/* Each try is further back, and in the end any street near the start will do. */
static void call_rival(City *city, int entrant) {
    RaceMeet *meet = &city->career->meet;
    TownCarDef def = rival_def(meet, entrant);
    Pose slot = def.pose;
    float back_m = NEAREST_APPROACH_M + 2 * (float)waited_ticks(city);
    Entity *car = &meet->entrants[entrant].car;
    if (back_m > FURTHEST_APPROACH_M)
        *car = town_car_spawn_unseen(city, &def, slot.position, (Range){0, FURTHEST_APPROACH_M});
    else if (find_approach(city, back_m, &def.pose))
        *car = town_car_spawn(city, &def);
    errand_give(city, *car, &(Errand){ERRAND_LINE_UP, MANNER_HURRIED, .pose = slot});
}

static void gather_rival(City *city, int entrant) {
    Entrant *rival = &city->career->meet.entrants[entrant];
    Pose slot = race_route_slot(city->career->meet.route, entrant);
    bool exists = town_car_exists(city, rival->car);
    bool stopped = exists && errand_outcome(city, rival->car).state != ERRAND_RUNNING;
    if (stopped && vec3_distance(car_position(city, rival->car), slot.position) < ON_SLOT_M)
        rival->arrived = true;
    else if (stopped)
        errand_give(city, rival->car, &(Errand){ERRAND_LINE_UP, MANNER_HURRIED, .pose = slot});
    else if (!exists && city->sim.tick % MAX_BIDDERS == entrant)
        call_rival(city, entrant);
}

static bool is_rival(const RaceMeet *meet, Entity car) {
    for (int i = 1; i < meet->count; i++)
        if (entity_equal(meet->entrants[i].car, car))
            return true;
    return false;
}

static bool stands_on(const City *city, Pose slot, Entity car) {
    const float BESIDE_M = 2.6f;
    Vec3 at = pose_to_local(slot, car_position(city, car));
    return fabsf(at.x) <= BESIDE_M && fabsf(at.y) <= TOUCHING_M;
}

/* Takes the traffic off it. False if a car stands there that must stay, such as the player's. */
static bool clear_slot(City *city, Pose slot) {
    Entity near[MOST_CARS_BY_A_SLOT];
    int count = town_cars_near(city, slot.position, 2 * TOUCHING_M, near, MOST_CARS_BY_A_SLOT);
    bool clear = true;
    for (int i = 0; i < count; i++) {
        if (!town_car_keepers(city, near[i]) && !car_has_people(city, near[i])) {
            town_car_remove(city, near[i]);
        } else if (!is_rival(&city->career->meet, near[i])) {
            clear &= !stands_on(city, slot, near[i]);
        }
    }
    return clear;
}

static void put_on_grid(City *city, int entrant) {
    RaceMeet *meet = &city->career->meet;
    Entrant *rival = &meet->entrants[entrant];
    TownCarDef def = rival_def(meet, entrant);
    for (int back = 1; !clear_slot(city, def.pose) && back <= MOST_GRIDS_BACK; back++)
        def.pose = race_route_slot(meet->route, entrant + back * MAX_BIDDERS);
    if (town_car_exists(city, rival->car))
        town_car_place(city, rival->car, def.pose);
    else
        rival->car = town_car_spawn(city, &def);
    errand_give(city, rival->car, &(Errand){ERRAND_NONE});
    rival->arrived = rival->fetched = true;
}

static bool player_faces_the_course(const City *city) {
    const RaceMeet *meet = &city->career->meet;
    Vec3 nose = sighting_of_car(city->sim.world, meet->entrants[0].car).nose;
    return vec3_dot(nose, pose_heading(meet->route->start)) > 0.7f;
}

static bool has_room_among_walls(const City *city, Pose pose, const Sighting *car) {
    for (int side = -1; side <= 1; side++) {
        float left_m = 0.7f * car->half_width_m * (float)side;
        Vec3 middle = pose_to_world(pose, (Vec3){left_m, 0, 0});
        for (int end = -1; end <= 1; end += 2)
            if (!way_is_open(
                    city, middle,
                    pose_to_world(pose, (Vec3){left_m, car->half_length_m * (float)end, 0})))
                return false;
    }
    return true;
}

static bool is_clear_of_cars(const City *city, Pose pose, Entity own) {
    Entity near[MOST_CARS_BY_A_SLOT];
    int count = town_cars_near(city, pose.position, 2 * TOUCHING_M, near, MOST_CARS_BY_A_SLOT);
    for (int i = 0; i < count; i++)
        if (!entity_equal(near[i], own) && stands_on(city, pose, near[i]))
            return false;
    return true;
}

/* About the driver's seat, since a player is never moved unasked. False if there is no room. */
static bool turn_player_round(City *city) {
    const RaceMeet *meet = &city->career->meet;
    Entity car = meet->entrants[0].car;
    Sighting outline = sighting_of_car(city->sim.world, car);
    Vec3 seat = person_pose(city, city->players[CAREER_PLAYER].person).position;
    Pose footing, turned = {seat, meet->route->start.rotation};
    if (!car_find_footing(city, car, &footing))
        return false;
    turned.position = pose_to_world(turned, vec3_scale(pose_to_local(footing, seat), -1));
    clear_slot(city, turned);
    if (!is_clear_of_cars(city, turned, car) || !has_room_among_walls(city, turned, &outline))
        return false;
    town_car_place(city, car, turned);
    return true;
}

float race_gathering_darkness(const RaceMeet *meet) {
    float left = (float)meet->blackout_ticks;
    return minf(rampf(0, FADE_TICKS, left), rampf(0, FADE_TICKS, BLACKOUT_TICKS - left));
}

/* Gives whether they are all on the grid, and can be seen there. */
static bool gather(City *city, bool hurry) {
    RaceMeet *meet = &city->career->meet;
    /* The way to a start often leads up the course. */
    bool askew = meet->entrants[0].arrived && !player_faces_the_course(city);
    bool turns = askew && !meet->turned, all = true;
    meet->blackout_ticks -= meet->blackout_ticks > 0;
    if (turns && meet->blackout_ticks == BLACKOUT_TICKS / 2) {
        meet->turned = true;
        if (!turn_player_round(city))
            city_notify(city, CAREER_PLAYER, "Turn your car to face the way that the rivals do");
    }
    for (int i = 1; i < meet->count; i++) {
        if (!meet->entrants[i].arrived && meet->blackout_ticks == BLACKOUT_TICKS / 2)
            put_on_grid(city, i);
        else if (!meet->entrants[i].arrived)
            gather_rival(city, i);
        all &= meet->entrants[i].arrived;
    }
    if (((hurry && !all) || turns) && meet->blackout_ticks == 0)
        meet->blackout_ticks = BLACKOUT_TICKS;
    return all && !askew && meet->blackout_ticks == 0;
}

static const char *why_called_off(const City *city, float away_m) {
    if (police_stars(city, CAREER_PLAYER) > 0)
        return "The police are after you";
    return away_m > WALKED_AWAY_M ? "You left the start" : NULL;
}

bool race_gathering_step(City *city) {
    RaceMeet *meet = &city->career->meet;
    Player *player = &city->players[CAREER_PLAYER];
    float away_m = vec3_distance(player->position, meet->route->start.position);
    const char *why = why_called_off(city, away_m);
    if (why) {
        city_notify(city, CAREER_PLAYER, "%s, so the race is off", why);
        race_meet_leave(city, "");
        return false;
    }
    bool ready = meet->entrants[0].arrived = away_m < AT_START_M && player_has_stopped(city) &&
                                             entity_equal(player->car, meet->entrants[0].car);
    player->goals[GOAL_STREET_RACE] =
        (Goal){!ready, meet->route->start.position, AT_START_M / 2, "Stop at the start"};
    /* The picture must not go dark, unasked, on a player who is moving. */
    bool hurry = player->pressed & KEY_SKIP || (ready && waited_ticks(city) > GATHERING_TICKS);
    return gather(city, hurry) && ready;
}
