#include "game/sim/city/people/boarding.h"

#include "game/sim/city/people/mishaps.h"
#include "game/sim/city/people/moves.h"
#include "game/sim/city/traffic/town_car.h"
#include "game/sim/components/body.h"

#define DOOR_OPEN_RAD 1.05f

/* The clips are cut to these. */
enum {
    REACH_TICKS = TICKS(0.15),
    OPEN_TICKS = TICKS(0.4),
    TUG_TICKS = TICKS(0.2),
    PULL_TICKS = TICKS(0.7),
    HAULED_TICKS = TICKS(0.3),
    SIT_TICKS = TICKS(0.6),
    UNLATCH_TICKS = TICKS(0.2),
    GET_OUT_TICKS = TICKS(0.8),
};

static Flap *door_of(const City *city, Entity car, float side) {
    Vehicle *vehicle = world_state(city->sim.world, car, VEHICLE);
    return vehicle ? &vehicle->damage.flaps[side > 0 ? FLAP_LEFT_DOOR : FLAP_RIGHT_DOOR] : NULL;
}

static void hold_door_open(City *city, const Person *person) {
    Crowd *crowd = city->crowd;
    if (person->side == 0 || door_of(city, person->seat.car, person->side)->state == FLAP_TORN_OFF)
        return;
    for (OpenDoor *door = crowd->doors; door != crowd->doors + crowd->door_count; door++)
        if (entity_equal(door->car, person->seat.car) && door->side == person->side) {
            door->held_tick = city->sim.tick;
            return;
        }
    if (crowd->door_count == MAX_OPEN_DOORS)
        return;
    crowd->doors[crowd->door_count++] =
        (OpenDoor){person->seat.car, person->side, city->sim.tick, person->persona};
    people_play_effect(city, &person->persona->effects.door_open, person->pose.position);
}

/* False once it needs no more looking after. One whose latch has burst is left to swing. */
static bool swing(City *city, const OpenDoor *door) {
    Flap *flap = door_of(city, door->car, door->side);
    bool held = door->held_tick == city->sim.tick;
    if (!flap || flap->state == FLAP_TORN_OFF || (flap->state == FLAP_LOOSE && !held))
        return false;
    flap->swing_radps = 0;
    flap->angle_rad = approachf(flap->angle_rad, held ? DOOR_OPEN_RAD : 0, DOOR_RADPS * TICK_S);
    if (flap->angle_rad == 0)
        people_play_effect(city, &door->opener->effects.door_shut,
                           car_pose(city, door->car).position);
    return flap->angle_rad > 0;
}

void doors_step(City *city) {
    Crowd *crowd = city->crowd;
    for (int i = crowd->door_count - 1; i >= 0; i--)
        if (!swing(city, &crowd->doors[i]))
            crowd->doors[i] = crowd->doors[--crowd->door_count];
}

static void tell_of(City *city, const Person *person, CityEventKind kind, float amount) {
    if (person->player != NO_PLAYER)
        city_tell(city, &(CityEvent){kind, person->player, person->seat.car, person->pose.position,
                                     amount});
}

static void ride_along(const City *city, Person *person) {
    Pose car = car_pose(city, person->seat.car);
    Pose seated = {pose_to_world(car, seat_floor(city, person->seat)), car.rotation};
    Pose standing = {pose_to_world(car, person->outside), walker_pose(&person->walker).rotation};
    person->pose = person->inside == 1 ? seated : pose_lerp(standing, seated, person->inside);
    person->walker.position = person->pose.position;
    person->walker.velocity_mps =
        ((const Body *)world_state(city->sim.world, person->seat.car, BODY))->velocity_mps;
}

void boarding_seat(City *city, Person *person, CarSeat seat) {
    person->seat = seat;
    person->inside = 1;
    person->walker = (Walker){person->walker.position};
    person_set_stance(person, STANCE_SEATED);
    if (seat.seat == SEAT_DRIVER && person->player != NO_PLAYER)
        town_car_set_hands(city, seat.car, HANDS_PLAYER);
    if (world_state(city->sim.world, seat.car, VEHICLE))
        ride_along(city, person);
    tell_of(city, person, EVENT_GOT_IN, (float)seat.seat);
}

static void rise_from_seat(City *city, Person *person, Stance stance) {
    if (person->seat.seat == SEAT_DRIVER)
        town_car_set_hands(city, person->seat.car, HANDS_NOBODY);
    tell_of(city, person, EVENT_GOT_OUT, (float)person->seat.seat);
    person_set_stance(person, stance);
}

void boarding_unseat(City *city, Person *person) {
    if (person->stance == STANCE_SEATED)
        rise_from_seat(city, person, STANCE_FREE);
    person_set_stance(person, STANCE_FREE);
    person->seat = (CarSeat){0};
    person->inside = 0;
    person->safe_ticks = 0;
    person->walker.velocity_mps = (Vec3){0};
}

static void stand_at(const City *city, Person *person, Doorstep step) {
    person->side = step.side;
    person->outside = pose_to_local(car_pose(city, person->seat.car), step.at);
}

void boarding_begin(City *city, Person *person, CarSeat seat, Doorstep step) {
    person->seat = seat;
    step.at = person->walker.position;
    stand_at(city, person, step);
    bool doorless = door_of(city, seat.car, step.side)->state == FLAP_TORN_OFF;
    person_set_stance(person, STANCE_OPENING);
    person->stance_ticks = doorless ? OPEN_TICKS : 0;
}

static Doorstep roof_of(const City *city, Entity car) {
    CarBox box;
    car_box_of(city->sim.world, car, &box);
    Ray above = {box.center, raised(box.center, box.half_m.z + WALKER_HEIGHT_M / 2)};
    physics_cast(city->sim.physics, &above, 1, GROUP_GROUND);
    return (Doorstep){0, raised(box.center, box.half_m.z), !above.hit};
}

static Doorstep way_out(const City *city, CarSeat seat) {
    Doorstep step = seat_best_doorstep(city, seat);
    return step.clear ? step : roof_of(city, seat.car);
}

bool boarding_begin_leaving(City *city, Person *person) {
    Doorstep step = way_out(city, person->seat);
    if (!step.clear)
        return false;
    stand_at(city, person, step);
    Pose car = car_pose(city, person->seat.car);
    person->walker.heading_rad = heading_of(car) + step.side * 0.4f * PI;
    rise_from_seat(city, person, STANCE_GETTING_OUT);
    return true;
}

static void face_door(const City *city, Person *person) {
    Vec3 inward = {-person->side, -0.6f, 0};
    walker_turn(&person->walker, quat_rotate(car_pose(city, person->seat.car).rotation, inward));
}

/* The driver of a traffic car becomes someone only now. */
static Person *driver_to_pull(City *city, const Person *puller) {
    CarSeat seat = puller->seat;
    if (!car_has_unnamed_driver(city, seat.car))
        return crowd_find(city, seat_occupant(city, seat));
    uint32_t whim = unnamed_driver_whim(seat.car);
    PersonDef def = crowd_pick_looks(city->sim.assets, whim);
    Person *driver = crowd_add(city, &def, ROLE_CAST);
    if (!driver) {
        town_car_set_hands(city, seat.car, HANDS_NOBODY);
        return NULL;
    }
    driver->whim = whim;
    driver->stroll.leaving = true;
    boarding_seat(city, driver, seat);
    person_start_moves(driver);
    return driver;
}

static void pull_out(City *city, Person *puller, Person *driver) {
    /* They come out ahead of the puller, in the angle of the door. */
    driver->side = puller->side;
    driver->outside = vec3_add(puller->outside, (Vec3){0, -0.45f, 0});
    driver->walker.heading_rad =
        heading_of(car_pose(city, puller->seat.car)) - puller->side * PI / 2;
    rise_from_seat(city, driver, STANCE_PULLED);
    tell_of(city, puller, EVENT_TOOK_CAR, 1);
    person_set_stance(puller, STANCE_PULLING);
}

static void step_opening(City *city, Person *person) {
    face_door(city, person);
    if (car_speed_mps(city, person->seat.car) > 2 * BOARDING_MPS) {
        boarding_unseat(city, person);
        return;
    }
    if (person->stance_ticks < OPEN_TICKS)
        return;
    Person *driver = person->seat.seat == SEAT_DRIVER ? driver_to_pull(city, person) : NULL;
    if (driver)
        pull_out(city, person, driver);
    else if (seat_holder(city, person->seat) == person)
        person_set_stance(person, STANCE_SITTING_DOWN);
}

/* The car may have moved since the place was chosen, so they walk to it from where they sat. */
static void step_off(City *city, Person *person) {
    Vec3 place = person->walker.position;
    Vec3 seat = pose_to_world(car_pose(city, person->seat.car), seat_floor(city, person->seat));
    boarding_unseat(city, person);
    person->walker.position = (Vec3){seat.x, seat.y, place.z};
    walker_shove(&person->walker, level_between(seat, place), city->sim.physics);
}

static float progress(const Person *person, int from_tick, int to_tick) {
    return smooth_rampf((float)from_tick, (float)to_tick, (float)person->stance_ticks);
}

static void step_stance(City *city, Person *person) {
    int ticks = person->stance_ticks;
    if (person->stance == STANCE_OPENING) {
        step_opening(city, person);
    } else if (person->stance == STANCE_PULLING) {
        face_door(city, person);
        if (ticks >= PULL_TICKS)
            person_set_stance(person, STANCE_SITTING_DOWN);
    } else if (person->stance == STANCE_SITTING_DOWN) {
        person->inside = progress(person, 0, SIT_TICKS);
        if (ticks >= SIT_TICKS)
            boarding_seat(city, person, person->seat);
    } else if (person->stance == STANCE_GETTING_OUT) {
        person->inside = 1 - progress(person, UNLATCH_TICKS, GET_OUT_TICKS);
        if (ticks > GET_OUT_TICKS)
            step_off(city, person);
    } else if (person->stance == STANCE_PULLED) {
        person->inside = 1 - rampf(TUG_TICKS, TUG_TICKS + HAULED_TICKS, (float)ticks);
        if (ticks > TUG_TICKS + HAULED_TICKS) {
            step_off(city, person);
            mishap_throw(person,
                         raised(vec3_scale(heading_ahead(person->walker.heading_rad), -3), 2));
        }
    }
}

void boarding_step(City *city, Person *person) {
    bool reaching = person->stance == STANCE_OPENING && person->stance_ticks < REACH_TICKS;
    if (person->stance != STANCE_SEATED && !reaching)
        hold_door_open(city, person);
    step_stance(city, person);
    if (person_is_with_car(person))
        ride_along(city, person);
}
