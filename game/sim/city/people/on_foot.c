#include "game/sim/city/people/on_foot.h"

#include "game/sim/city/people/doing.h"
#include "game/sim/city/people/guide.h"
#include "game/sim/city/people/seats.h"
#include "game/sim/city/people/wayfinding.h"
#include "game/sim/city/traffic/town_car.h"

/* From the nearest part of a car. */
#define DOOR_KEY_REACH_M 4.0f
#define GIVING_UP_M 16.0f
#define GUIDED_WITHIN_M 0.3f

static float gap_m(const CarBox *box, Vec3 point) {
    Vec3 local = car_box_local(box, point);
    Vec3 beyond = {fabsf(local.x) - box->half_m.x, fabsf(local.y) - box->half_m.y,
                   2 * (fabsf(local.z) - box->half_m.z - 1)};
    return vec3_length(vec3_max(beyond, (Vec3){0}));
}

/* One rides in a taxi that was called and with another player, and with anyone else who has a name
 * if one comes from their right. */
static SeatName seat_to_take(const City *city, const CarBox *box, Vec3 from) {
    const Person *driver = seat_holder(city, (CarSeat){box->car, SEAT_DRIVER});
    bool stays = driver && driver->stance <= STANCE_SEATED;
    bool rides = town_car_keepers(city, box->car) & KEEP_TAXI ||
                 (stays && (driver->role == ROLE_PLAYER || car_box_local(box, from).x < 0));
    return rides ? SEAT_ANY_PASSENGER : SEAT_DRIVER;
}

CarSeat player_seat_in_reach(const City *city, int player) {
    const Person *person = crowd_find(city, city->players[player].person);
    const CarBoxes *cars = &city->crowd->cars;
    if (!person || person->stance != STANCE_FREE || person->restrained)
        return (CarSeat){0};
    Vec3 here = person->walker.position;
    CarSeat best = {0};
    float best_m = INFINITY;
    for (const CarBox *box = cars->items; box != cars->items + cars->count; box++) {
        /* The boxes are from the people's last step, and a car may have gone since. */
        if (gap_m(box, here) > DOOR_KEY_REACH_M || !town_car_exists(city, box->car) ||
            !city_line_is_clear(city, raised(here, 1.2f), raised(box->center, box->half_m.z)))
            continue;
        /* Between two cars, the one whose door they are at is meant. */
        CarSeat seat = {box->car, seat_to_take(city, box, here)};
        float door_m = level_distance_m(here, seat_best_doorstep(city, seat).at);
        float away_m = door_m < 2 * GUIDED_WITHIN_M ? door_m - 1 : gap_m(box, here);
        best = away_m < best_m ? seat : best;
        best_m = minf(best_m, away_m);
    }
    return best;
}

static void choose(City *city, Person *person, const Order *order) {
    doing_begin(city, person, order);
    person->doing.by_choice = true;
}

static void press_door_key(City *city, Person *person) {
    CarSeat seat = player_seat_in_reach(city, person->player);
    if (person->stance == STANCE_SEATED)
        choose(city, person, &(Order){ORDER_GET_OUT});
    else if (seat.car.generation)
        choose(city, person,
               &(Order){ORDER_ENTER, .target = seat.car, .seat = seat.seat, .run = true});
    else if (person->stance == STANCE_FREE)
        city_notify(city, person->player, "Go nearer to a car to get in");
}

/* A stick that is still held from running up to the car is no change of mind. */
static bool changes_mind(const City *city, Person *person, Stride wanted, bool door_key) {
    Doing *doing = &person->doing;
    bool pushed = vec3_length(wanted.velocity_mps) > 0.3f;
    doing->stick_idle |= !pushed;
    if (person->stance != STANCE_FREE)
        return door_key && person->stance == STANCE_SEATED && doing->order.kind == ORDER_GET_OUT;
    return doing->order.kind == ORDER_ENTER &&
           (wanted.jump || (pushed && doing->stick_idle) ||
            !level_within(person->walker.position, car_pose(city, doing->order.target).position,
                          GIVING_UP_M));
}

Stride player_stride(City *city, Person *person) {
    const Player *player = &city->players[person->player];
    Stride wanted = stride_from_input(&player->input, player->pressed);
    bool door_key = player->pressed & KEY_DOOR;
    if (player->input.request.kind == REQUEST_OUTFIT)
        wardrobe_take_request(city, person->player);
    if (person_is_busy(person) && person->doing.by_choice &&
        (person->restrained || changes_mind(city, person, wanted, door_key)))
        doing_begin(city, person, &(Order){ORDER_NONE});
    else if (!person_is_busy(person) && !person->restrained && door_key)
        press_door_key(city, person);
    if (!person_is_busy(person))
        return person->restrained ? (Stride){0} : wanted;
    Stride ordered = doing_step(city, person);
    if (person->doing.by_choice && person->doing.outcome.state == ORDER_FAILED)
        city_notify(city, person->player, "You cannot: %s", person->doing.outcome.reason);
    return ordered;
}

static CityInput guide(const City *city, const Person *person, Vec3 goal) {
    Vec3 here = person->walker.position;
    Vec3 stick = vec3_scale(velocity_towards(here, way_next_point(city, here, goal), goal, RUN_MPS),
                            INPUT_FULL_STEER / RUN_MPS);
    return (CityInput){.walk_x = (int8_t)stick.x, .walk_y = (int8_t)stick.y, .keys = KEY_RUN};
}

CityInput guide_to_point(const City *city, int player, Vec3 point) {
    const Person *person = crowd_find(city, city->players[player].person);
    Vec3 goal = way_reachable_goal(city, point);
    if (!person || person->stance != STANCE_FREE ||
        level_within(person->walker.position, goal, GUIDED_WITHIN_M))
        return (CityInput){0};
    return guide(city, person, goal);
}

CityInput guide_to_seat(const City *city, int player, CarSeat seat) {
    const Person *person = crowd_find(city, city->players[player].person);
    if (!person || person->stance != STANCE_FREE || person_is_busy(person) ||
        !seat_settle(city, &seat))
        return (CityInput){0};
    Doorstep step = seat_best_doorstep(city, seat);
    bool moving = car_speed_mps(city, seat.car) > 1;
    /* From further off, the key might choose another seat than the one that is wanted. */
    bool there = level_within(person->walker.position, step.at, 1) || moving || !step.clear;
    if (there && entity_equal(player_seat_in_reach(city, player).car, seat.car))
        return (CityInput){.keys = ~city->players[player].input.keys & KEY_DOOR};
    return guide(city, person, step.at);
}
