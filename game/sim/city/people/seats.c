#include "game/sim/city/people/seats.h"

#include "game/sim/city/traffic/town_car.h"
#include "game/sim/components/body.h"
#include "game/sim/components/transform.h"

/* A car that is taller than this is a truck, with its cab well forward. */
#define TRUCK_HEIGHT_M 1.8f
#define DOORSTEP_OUT_M 0.45f
/* Traffic stops for someone who is making for its door from this near. */
#define HAILING_M 8.0f

static const CarPhysics *physics_of(const City *city, Entity car) {
    const Vehicle *vehicle = world_state(city->sim.world, car, VEHICLE);
    return vehicle ? &vehicle->physics : NULL;
}

Pose car_pose(const City *city, Entity car) {
    const Transform *transform = world_state(city->sim.world, car, TRANSFORM);
    return transform ? transform->pose : POSE_IDENTITY;
}

float car_speed_mps(const City *city, Entity car) {
    const Body *body = world_state(city->sim.world, car, BODY);
    return body ? vec3_length(body->velocity_mps) : 0;
}

int car_seat_count(const City *city, Entity car) {
    const CarPhysics *physics = physics_of(city, car);
    if (!physics)
        return 0;
    Vec3 size_m = physics->hull_size_m;
    return size_m.y > 3.5f && size_m.z > 1.12f && size_m.z < TRUCK_HEIGHT_M ? 4 : 2;
}

static float front_seats_y(const CarPhysics *physics) {
    return physics->hull_center.y + (physics->hull_size_m.z < TRUCK_HEIGHT_M ? 0.2f : -0.3f);
}

Vec3 seat_floor(const City *city, CarSeat seat) {
    const CarPhysics *physics = physics_of(city, seat.car);
    return (Vec3){physics->hull_center.x + seat_side(seat.seat) * 0.19f * physics->hull_size_m.x,
                  front_seats_y(physics) + (seat.seat >= SEAT_REAR_LEFT ? 0.7f : 0),
                  physics->hull_center.z - physics->hull_size_m.z / 2};
}

static Doorstep doorstep_on(const City *city, Entity car, float side) {
    const Physics *world = city->sim.physics;
    const CarPhysics *physics = physics_of(city, car);
    CarBox box;
    car_box_of(city->sim.world, car, &box);
    /* On its roof, a car has its left door on its right. */
    float leftward = side * signf(quat_rotate(car_pose(city, car).rotation, VEC3_UP).z);
    Vec3 abreast =
        vec3_step(box.center, box.ahead, physics->hull_center.y - front_seats_y(physics) - 0.2f);
    Doorstep step = {side, vec3_step(abreast, level_left(box.ahead),
                                     leftward * (box.half_m.x + DOORSTEP_OUT_M))};
    Ray reach = {abreast, step.at};
    physics_cast(world, &reach, 1, GROUP_GROUND | GROUP_PROPS);
    step.at.z -= box.half_m.z;
    bool floored = walker_find_floor(world, &step.at, box.half_m.z + 0.2f, 1.5f);
    const CarBox *other = car_boxes_at(&city->crowd->cars, step.at);
    step.clear = floored && !reach.hit && walker_has_room(world, step.at) &&
                 (!other || entity_equal(other->car, car));
    return step;
}

Doorstep seat_best_doorstep(const City *city, CarSeat seat) {
    Doorstep own = doorstep_on(city, seat.car, seat_side(seat.seat));
    if (own.clear)
        return own;
    Doorstep other = doorstep_on(city, seat.car, -own.side);
    return other.clear ? other : own;
}

Pose seat_doorstep(const City *city, CarSeat seat) {
    if (!physics_of(city, seat.car))
        return POSE_IDENTITY;
    Doorstep step = seat_best_doorstep(city, seat);
    Vec3 inward = quat_rotate(car_pose(city, seat.car).rotation, (Vec3){-step.side, 0, 0});
    return (Pose){step.at, quat_facing(inward, VEC3_UP)};
}

static Person *first_in(const City *city, CarSeat seat, Stance first, Stance last) {
    for (int i = 0; i < city->crowd->notable_count; i++) {
        Person *person = city->crowd->notable[i];
        if (person->stance >= first && person->stance <= last &&
            entity_equal(person->seat.car, seat.car) && person->seat.seat == seat.seat)
            return person;
    }
    return NULL;
}

Person *seat_holder(const City *city, CarSeat seat) {
    return first_in(city, seat, STANCE_SITTING_DOWN, STANCE_PULLED)
               ?: first_in(city, seat, STANCE_OPENING, STANCE_PULLING);
}

Entity seat_occupant(const City *city, CarSeat seat) {
    const Person *person = first_in(city, seat, STANCE_SEATED, STANCE_SEATED);
    return person ? person->entity : (Entity){0};
}

bool car_is_driven_by_traffic(const City *city, Entity car) {
    return town_car_hands(city, car) == HANDS_AI;
}

bool car_has_unnamed_driver(const City *city, Entity car) {
    return car_is_driven_by_traffic(city, car) &&
           !first_in(city, (CarSeat){car, SEAT_DRIVER}, STANCE_SITTING_DOWN, STANCE_PULLED);
}

bool seat_settle(const City *city, CarSeat *seat) {
    int count = car_seat_count(city, seat->car);
    if (seat->seat != SEAT_ANY_PASSENGER)
        return (int)seat->seat < count;
    for (int name = count - 1; name > SEAT_DRIVER; name--)
        if (!seat_holder(city, (CarSeat){seat->car, name})) {
            seat->seat = name;
            return true;
        }
    return false;
}

static bool is_making_for(const Person *person, Entity car) {
    return person->doing.outcome.state == ORDER_RUNNING &&
           person->doing.order.kind == ORDER_ENTER && entity_equal(person->doing.order.target, car);
}

bool car_has_people(const City *city, Entity car) {
    for (int i = 0; i < city->crowd->notable_count; i++) {
        const Person *person = city->crowd->notable[i];
        if ((person_is_with_car(person) && entity_equal(person->seat.car, car)) ||
            is_making_for(person, car))
            return true;
    }
    return false;
}

bool car_is_boarding(const City *city, Entity car) {
    for (int i = 0; i < city->crowd->notable_count; i++) {
        const Person *person = city->crowd->notable[i];
        bool with_it = person_is_with_car(person) && entity_equal(person->seat.car, car);
        bool wants_out = person->doing.outcome.state == ORDER_RUNNING &&
                         person->doing.order.kind == ORDER_GET_OUT;
        if (with_it && (person->stance != STANCE_SEATED || wants_out))
            return true;
        if (!with_it && is_making_for(person, car) && car_is_driven_by_traffic(city, car) &&
            level_within(person->walker.position, car_pose(city, car).position, HAILING_M))
            return true;
    }
    return false;
}
