/* The player's cars. Each has a bay at home, stays wherever it is left, and is an entity only while
 * the player is near it. */
#include <stdio.h>

#include "game/sim/city/career/car_dress.h"
#include "game/sim/city/career/state.h"
#include "game/sim/city/people/people.h"
#include "game/sim/city/traffic/town_car.h"
#include "game/sim/components/look.h"
#include "game/sim/components/transform.h"

#define APPEAR_M 220.0f
#define VANISH_M 260.0f
#define UNWATCHED_M 60.0f
#define REACH_M 14.0f
#define IN_BAY_M 3.0f
#define CLEAR_M 3.0f

/* Any other keeper has a use of its own for the car. */
enum { EVERYDAY_KEEPERS = KEEP_PLAYER | KEEP_GARAGE | KEEP_PEOPLE };

const Place *town_place_of_kind(const Town *town, PlaceKind kind) {
    for (int i = 0; i < town->place_count; i++)
        if (town->places[i].kind == kind)
            return &town->places[i];
    return NULL;
}

/* A home with too few bays has the rest of the cars in a row behind its stop. */
static Pose bay_pose(const City *city, int number) {
    const Place *home = town_place_of_kind(city->town, PLACE_HOME);
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "bay_%d", number + 1);
    const Mark *mark = home ? place_find_mark(home, name) : NULL;
    if (mark)
        return mark->pose;
    Pose stop = home ? home->stop : lane_pose(&city->town->lanes[0], 0);
    return (Pose){pose_to_world(stop, (Vec3){0, 7 * (float)number, 0}), stop.rotation};
}

Vec3 car_position(const City *city, Entity car) {
    const Transform *transform = world_state(city->sim.world, car, TRANSFORM);
    return transform ? transform->pose.position : (Vec3){INFINITY, INFINITY, INFINITY};
}

bool car_find_footing(const City *city, Entity car, Pose *footing) {
    const Vehicle *vehicle = world_state(city->sim.world, car, VEHICLE);
    if (!vehicle)
        return false;
    for (int i = 0; i < vehicle_car(vehicle)->wheels.count; i++)
        if (!vehicle->wheels[i].surface)
            return false;
    Pose pose = ((const Transform *)world_state(city->sim.world, car, TRANSFORM))->pose;
    pose.position = pose_to_world(pose, (Vec3){0, 0, vehicle->physics.ground_z});
    if (quat_rotate(pose.rotation, VEC3_UP).z < 0.9f || pose.position.z < city->town->water_z)
        return false;
    *footing = pose;
    return true;
}

bool spot_is_clear(const City *city, Vec3 at) {
    Entity car;
    return town_cars_near(city, at, CLEAR_M, &car, 1) == 0;
}

CarRecord record_of_found_car(const City *city, Entity car) {
    const Vehicle *vehicle = world_state(city->sim.world, car, VEHICLE);
    const Look *look = world_state(city->sim.world, car, LOOK);
    CarRecord record = car_record_new(vehicle_car(vehicle));
    record.main = look->main;
    record.secondary = look->secondary;
    record.damage = vehicle->damage;
    record.found = true;
    return record;
}

Entity spawn_recorded_car(City *city, const CarRecord *record, Pose pose, uint32_t keepers) {
    const Car *kind = car_record_car(record, city->sim.assets);
    Entity car = town_car_spawn(city, &(TownCarDef){kind, pose, keepers});
    if (car.generation)
        car_dress(city->sim.world, city->sim.assets, car, record);
    return car;
}

int garage_number_of(const City *city, Entity car) {
    for (int number = 0; car.generation && number < MAX_OWNED_CARS; number++)
        if (entity_equal(city->career->cars[number].entity, car))
            return number;
    return NO_CAR;
}

bool career_owns(const City *city, Entity car) {
    return garage_number_of(city, car) != NO_CAR;
}

int garage_free_bay(const City *city) {
    for (int number = 0; number < MAX_OWNED_CARS; number++)
        if (!city->career->cars[number].car)
            return number;
    return NO_CAR;
}

void career_give_car(City *city, const Car *car) {
    int number = garage_free_bay(city);
    if (number == NO_CAR) {
        city_notify(city, CAREER_PLAYER, "Your garage is full, so the %s was sold", car->title);
        career_pay(city, car_cost(car), car->title);
        return;
    }
    city->career->cars[number] = (OwnedCar){car, car_record_new(car)};
    city_notify(city, CAREER_PLAYER, "The %s is in your garage", car->title);
    career_ask_for_save(city);
}

int garage_car_at_hand(const City *city) {
    const Player *player = &city->players[CAREER_PLAYER];
    if (player->car.generation)
        return garage_number_of(city, player->car);
    int nearest = NO_CAR;
    float nearest_m = REACH_M;
    for (int number = 0; number < MAX_OWNED_CARS; number++) {
        Vec3 at = car_position(city, city->career->cars[number].entity);
        if (vec3_distance(at, player->position) < nearest_m) {
            nearest_m = vec3_distance(at, player->position);
            nearest = number;
        }
    }
    return nearest;
}

bool garage_car_is_busy(const City *city, int number) {
    return town_car_keepers(city, city->career->cars[number].entity) & ~EVERYDAY_KEEPERS;
}

static Pose resting_pose(const City *city, int number) {
    const CarRecord *record = &city->career->cars[number].record;
    return record->out ? record->pose : bay_pose(city, number);
}

Entity garage_bring_out(City *city, int number) {
    OwnedCar *owned = &city->career->cars[number];
    if (!owned->entity.generation)
        owned->entity =
            spawn_recorded_car(city, &owned->record, resting_pose(city, number), KEEP_GARAGE);
    return owned->entity;
}

void garage_put_away(City *city, int number) {
    Entity car = city->career->cars[number].entity;
    for (SeatName name = 0; name < SEAT_COUNT; name++) {
        Entity person = seat_occupant(city, (CarSeat){car, name});
        if (person.generation)
            person_place(city, person, seat_doorstep(city, (CarSeat){car, name}));
    }
    town_car_remove(city, car);
    city->career->cars[number].entity = (Entity){0};
}

void garage_tow_home(City *city, int number) {
    garage_put_away(city, number);
    city->career->cars[number].record.out = false;
    city->career->cars[number].impounded = false;
    career_ask_for_save(city);
}

/* The number of the bay that is there, or NO_CAR. */
static int bay_at(const City *city, Vec3 position) {
    for (int number = 0; number < MAX_OWNED_CARS; number++)
        if (vec3_distance(bay_pose(city, number).position, position) < IN_BAY_M)
            return number;
    return NO_CAR;
}

static void follow_car(City *city, int number) {
    OwnedCar *owned = &city->career->cars[number];
    owned->record.damage =
        ((Vehicle *)world_state(city->sim.world, owned->entity, VEHICLE))->damage;
    Pose footing;
    if (!car_find_footing(city, owned->entity, &footing))
        return;
    bool moved = vec3_distance(footing.position, owned->record.pose.position) > 0.05f;
    if (!moved)
        return;
    owned->record.pose = footing;
    owned->record.out = bay_at(city, footing.position) == NO_CAR;
}

static void tend_car(City *city, int number) {
    OwnedCar *owned = &city->career->cars[number];
    if (!town_car_exists(city, owned->entity)) {
        owned->entity = (Entity){0};
        Vec3 at = resting_pose(city, number).position;
        if (city_distance_to_players_m(city, at) < APPEAR_M && spot_is_clear(city, at))
            garage_bring_out(city, number);
        return;
    }
    follow_car(city, number);
    if (car_has_people(city, owned->entity) || garage_car_is_busy(city, number))
        return;
    Vec3 at = car_position(city, owned->entity);
    float away_m = city_distance_to_players_m(city, at);
    bool sunk = at.z < city->town->water_z - 1;
    if (sunk || (owned->impounded && away_m > UNWATCHED_M)) {
        city_notify(city, CAREER_PLAYER, "Your %s has been towed home", owned->car->title);
        garage_tow_home(city, number);
    } else if (away_m > VANISH_M) {
        garage_put_away(city, number);
    }
}

/* Once the player has got out of a car in the garage: it is saved, and kept if it was nobody's. */
static void settle_left_car(City *city) {
    Career *career = city->career;
    Entity car = career->last_driven;
    const Place *place = career->place;
    if (!place || place->kind != PLACE_HOME || !town_car_exists(city, car) ||
        car_has_people(city, car) || town_car_keepers(city, car) & ~EVERYDAY_KEEPERS ||
        bay_at(city, car_position(city, car)) == NO_CAR)
        return;
    career->last_driven = (Entity){0};
    career_ask_for_save(city);
    if (career_owns(city, car))
        return;
    int number = garage_free_bay(city);
    if (number == NO_CAR) {
        city_notify(city, CAREER_PLAYER, "You have %d cars already, so this one will not be kept",
                    MAX_OWNED_CARS);
        return;
    }
    const Car *kind = vehicle_car(world_state(city->sim.world, car, VEHICLE));
    career->cars[number] = (OwnedCar){kind, record_of_found_car(city, car), car};
    town_car_keep(city, car, KEEP_GARAGE);
    city_notify(city, CAREER_PLAYER, "The %s stays in your garage, but it has no papers",
                kind->title);
}

void garage_step(City *city) {
    /* One car a tick, so that a full garage comes into being with no hitch. */
    int turn = city->sim.tick % MAX_OWNED_CARS;
    for (int number = 0; number < MAX_OWNED_CARS; number++) {
        const OwnedCar *owned = &city->career->cars[number];
        if (owned->car && number == turn)
            tend_car(city, number);
        else if (town_car_exists(city, owned->entity))
            follow_car(city, number);
    }
    settle_left_car(city);
    /* Whoever is arrested at the police station's door may be back before the tow truck. */
    const CityEvent *got_in = city_heard(city, EVENT_GOT_IN, CAREER_PLAYER);
    int reclaimed = got_in ? garage_number_of(city, got_in->subject) : NO_CAR;
    if (reclaimed != NO_CAR)
        city->career->cars[reclaimed].impounded = false;
}
