/* What a player does to the traffic: their horn and rescue, red lights, and drivers they ram. */
#include "game/sim/city/traffic/traffic_state.h"

#define RAGE_S 25.0f
/* They stop first, which parts the two cars. */
#define STUNNED_S 2.0f

static void keep_last_car(City *city, Customer *customer, const Player *player) {
    Entity car = !player->present  ? (Entity){0}
                 : player->driving ? player->car
                                   : customer->last_car;
    if (!entity_equal(car, customer->last_car))
        town_car_release(city, customer->last_car, KEEP_PLAYER);
    customer->last_car = car;
    town_car_keep(city, car, KEEP_PLAYER);
}

static bool is_red(const City *city, const Lane *lane, int tick) {
    for (int i = 0; i < lane->exit_count; i++) {
        const Lane *exit = &city->town->lanes[lane->exits[i]];
        if (exit->phase < 0 ||
            town_light(city->town, exit->junction, exit->phase, tick) != LIGHT_RED)
            return false;
    }
    return lane->exit_count > 0;
}

/* True while the car is at the lane's stop line, where a junction's lane may be the nearer. */
static bool watch_stop_line(City *city, int number, const Sighting *self) {
    enum { GRACE_TICKS = TICKS_PER_SECOND * 3 / 4 };
    const float OVER_THE_LINE_M = 1.5f, NEAR_M = 10;
    Customer *customer = &city->traffic->customers[number];
    const Lane *lane = &city->town->lanes[customer->lane];
    Pose line = lane_pose(lane, lane->length_m);
    Vec3 heading = pose_heading(line), away = vec3_sub(self->center, line.position);
    if (vec3_length(away) > NEAR_M || vec3_dot(self->nose, heading) < 0.3f)
        return false;
    if (vec3_dot(away, heading) < OVER_THE_LINE_M)
        return true;
    int tick = city->sim.tick;
    if (is_red(city, lane, tick) && is_red(city, lane, tick > GRACE_TICKS ? tick - GRACE_TICKS : 0))
        city_tell(city, &(CityEvent){EVENT_RAN_RED_LIGHT, number, self->entity, line.position,
                                     vec3_length(self->velocity_mps)});
    customer->lane = lane->exit_count ? lane->exits[0] : NO_LANE;
    return true;
}

static void follow_lane(City *city, int number) {
    const float ON_THE_ROAD_M = 6;
    Customer *customer = &city->traffic->customers[number];
    Sighting self = sighting_of_car(city->sim.world, city->players[number].car);
    if (customer->lane != NO_LANE && city->town->lanes[customer->lane].junction == NO_JUNCTION &&
        watch_stop_line(city, number, &self))
        return;
    LanePlace place = town_nearest_lane(city->town, self.center, self.nose);
    const Lane *lane = &city->town->lanes[place.lane];
    if (vec3_distance(lane_pose(lane, place.along_m).position, self.center) > ON_THE_ROAD_M)
        customer->lane = NO_LANE;
    else if (place.along_m < lane->length_m - 0.1f)
        customer->lane = place.lane;
}

static void take_keys(City *city, int number) {
    const Player *player = &city->players[number];
    Customer *customer = &city->traffic->customers[number];
    bool respawn = player->input.drive.buttons & BUTTON_RESPAWN;
    if (respawn && !customer->respawn_held)
        town_car_rescue(city, player->car);
    customer->respawn_held = respawn;
    if (player->input.keys & KEY_HORN)
        town_car_sound_horn(city, player->car);
}

static void enrage_whoever_was_rammed(City *city, int number) {
    const CityEvent *rammed = city_heard(city, EVENT_RAMMED, number);
    const Motorist *victim = rammed ? motorist_of(city, rammed->subject) : NULL;
    if (!victim || victim->hands != HANDS_AI || victim->keepers ||
        victim->mind.errand.kind != ERRAND_CRUISE)
        return;
    /* The milder ones only follow. */
    ChaseSlot slot = victim->mind.temper > 0.5f ? SLOT_RAM : SLOT_BEHIND;
    Errand chase = {ERRAND_CHASE, .seconds = RAGE_S, .target = city->players[number].car, slot};
    chase.start_tick = city->sim.tick + (int)(STUNNED_S * TICKS_PER_SECOND);
    errand_give(city, rammed->subject, &chase);
    town_car_sound_horn(city, rammed->subject);
    city_tell(city, &(CityEvent){EVENT_ROAD_RAGE, number, rammed->subject, rammed->at});
}

/* One good shove settles it. A lorry would otherwise push a small car through the town. */
static void calm_whoever_had_revenge(City *city, int number) {
    const CityEvent *crash = city_heard(city, EVENT_CRASHED, number);
    const Motorist *other = crash ? motorist_of(city, crash->subject) : NULL;
    if (other && other->hands == HANDS_AI && !other->keepers &&
        other->mind.errand.kind == ERRAND_CHASE && city->sim.tick > other->mind.began_tick)
        errand_give(city, crash->subject, &(Errand){ERRAND_CRUISE});
}

void customer_step(City *city, int player) {
    const Player *self = &city->players[player];
    Customer *customer = &city->traffic->customers[player];
    keep_last_car(city, customer, self);
    if (!self->driving || !town_car_exists(city, self->car)) {
        customer->lane = NO_LANE;
        return;
    }
    take_keys(city, player);
    enrage_whoever_was_rammed(city, player);
    calm_whoever_had_revenge(city, player);
    if ((city->sim.tick + player) % THINK_TICKS == 0)
        follow_lane(city, player);
}

float traffic_limit_mps(const City *city, int player) {
    int lane = city->traffic->customers[player].lane;
    return lane == NO_LANE ? 0 : city->town->lanes[lane].limit_mps;
}
