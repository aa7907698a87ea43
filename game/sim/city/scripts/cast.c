#include "game/sim/city/scripts/cast.h"

#include "game/sim/city/career/career.h"
#include "game/sim/city/career/delivery.h"
#include "game/sim/city/people/orders.h"
#include "game/sim/components/body.h"
#include "game/sim/components/transform.h"

#include "common/memory.h"
#include "common/text.h"

#define CAR_ROOM_M 3.4f
#define SEEN_FROM_M 100.0f
#define HANDY_M 100.0f

enum { MAX_CARS_NEAR = 96 };

void troupe_reserve(const Troupe *troupe, City *city) {
    for (int role = 0; role < troupe->roles.count; role++)
        if (troupe->roles.items[role].prop.target)
            world_reserve(city->sim.world, troupe->roles.items[role].prop.target, 1);
}

static bool has_room_for_car(const City *city, Vec3 position) {
    Entity other;
    return town_cars_near(city, position, CAR_ROOM_M, &other, 1) == 0 &&
           city_distance_to_players_m(city, position) > CAR_ROOM_M;
}

static Pose room_for_car(const City *city, Pose wanted) {
    static const Vec3 TRIES[] = {{0, 0}, {-3.6f, 0}, {3.6f, 0}, {0, 7}, {0, -7}, {-7.2f, 0}};
    Vec3 eye = vec3_step(wanted.position, VEC3_UP, 1);
    for (size_t i = 0; i < COUNT_OF(TRIES); i++) {
        Vec3 position = pose_to_world(wanted, TRIES[i]);
        if (has_room_for_car(city, position) &&
            city_line_is_clear(city, eye, vec3_step(position, VEC3_UP, 1)))
            return (Pose){position, wanted.rotation};
    }
    return wanted;
}

bool cast_bring_on(Cast *cast, int role, Pose pose, CarSeat seat) {
    City *city = cast->city;
    const Role *part = &cast->troupe->roles.items[role];
    Entity *member = &cast->members[role];
    if (part->person.target) {
        *member = person_spawn(city, &(PersonDef){part->person.target, NULL, pose, seat});
    } else if (part->car.target) {
        *member = town_car_spawn(
            city, &(TownCarDef){part->car.target, room_for_car(city, pose), cast->keeper});
    } else if (part->prop.target) {
        *member = world_spawn(city->sim.world, &(Spawn){part->prop.target, pose});
    }
    /* The next task may be theirs, in this same tick. */
    world_flush(city->sim.world);
    return member->generation != 0;
}

void cast_gather(Cast *cast) {
    for (int role = 0; role < cast->troupe->roles.count; role++) {
        const Role *part = &cast->troupe->roles.items[role];
        Pose pose;
        if (!part->at[0] || cast->lent[role] || !cast_locate(cast, part->at, part->offset, &pose))
            continue;
        pose.rotation = quat_mul(quat_around(VEC3_UP, part->turn_deg * DEGREES), pose.rotation);
        cast_bring_on(cast, role, pose, (CarSeat){0});
    }
}

void cast_lend(Cast *cast, const char *name, Entity member) {
    int role = troupe_find_role(cast->troupe, name);
    cast->members[role] = member;
    cast->lent[role] = true;
}

void cast_dismiss(Cast *cast, int role) {
    City *city = cast->city;
    Entity member = cast->members[role];
    RoleBody body = troupe_role_body(cast->troupe, role);
    cast->members[role] = (Entity){0};
    if (body == BODY_OF_PERSON)
        person_let_go(city, member);
    if (cast->lent[role] || !world_type_of(city->sim.world, member))
        return;
    if (body == BODY_OF_CAR)
        town_car_release(city, member, cast->keeper);
    else if (body == BODY_OF_PROP)
        world_destroy(city->sim.world, member);
    else if (city_in_sight(city, person_pose(city, member).position, SEEN_FROM_M))
        person_dismiss(city, member);
    else
        person_remove(city, member);
}

void cast_dismiss_all(Cast *cast) {
    for (int role = 0; role < cast->troupe->roles.count; role++)
        cast_dismiss(cast, role);
}

static Entity handy_car(const City *city, const Player *player) {
    if (player->driving || !city->career)
        return player->car;
    Entity near[MAX_CARS_NEAR];
    int count = town_cars_near(city, player->position, HANDY_M, near, MAX_CARS_NEAR);
    for (int i = 0; i < count; i++)
        if (career_owns(city, near[i]))
            return near[i];
    return (Entity){0};
}

Entity cast_member(const Cast *cast, const char *name) {
    const City *city = cast->city;
    int role = troupe_find_role(cast->troupe, name);
    Entity member = {0};
    if (role == ROLE_PLAYER)
        member = city->players[cast->player].person;
    else if (role == ROLE_PLAYER_CAR)
        member = city->players[cast->player].car;
    else if (role == ROLE_HANDY_CAR)
        member = handy_car(city, &city->players[cast->player]);
    else if (role == ROLE_TRUCK && city->career)
        member = delivery_truck(city);
    else if (role != NO_ROLE && role < ROLE_PLAYER)
        member = cast->members[role];
    return world_type_of(city->sim.world, member) ? member : (Entity){0};
}

const char *cast_title(const Cast *cast, const char *name) {
    int role = troupe_find_role(cast->troupe, name);
    if (role == ROLE_PLAYER)
        return "You";
    if (role == ROLE_PLAYER_CAR || role == ROLE_HANDY_CAR)
        return "your car";
    if (role == ROLE_TRUCK)
        return "the truck";
    const char *title = role == NO_ROLE ? "" : cast->troupe->roles.items[role].title;
    return title[0] ? title : name;
}

bool town_locate(const Town *town, const char *spot, Pose *out) {
    SpotName name = spot_name_of(spot);
    const Place *place = town_find_place(town, name.place);
    if (!place)
        return false;
    const Mark *mark = place_find_mark(place, name.mark);
    *out = name.mark[0] ? place->door : place->stop;
    if (mark)
        *out = mark->pose;
    return true;
}

bool cast_locate(const Cast *cast, const char *spot, Vec3 offset, Pose *out) {
    if (troupe_find_role(cast->troupe, spot) == NO_ROLE) {
        if (!town_locate(cast->city->town, spot, out))
            return false;
    } else {
        const Transform *transform =
            world_state(cast->city->sim.world, cast_member(cast, spot), TRANSFORM);
        if (!transform)
            return false;
        *out = transform->pose;
    }
    out->position = pose_to_world(*out, offset);
    return true;
}

float car_harm(const City *city, Entity car) {
    const Vehicle *vehicle = world_state(city->sim.world, car, VEHICLE);
    return vehicle ? 1 - vehicle->damage.health : 0;
}

float mover_speed_mps(const City *city, Entity mover) {
    Entity car = person_seat(city, mover).car;
    const Body *body = world_state(city->sim.world, car.generation ? car : mover, BODY);
    return vec3_length(body ? body->velocity_mps : person_velocity_mps(city, mover));
}
