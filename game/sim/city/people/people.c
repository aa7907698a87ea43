/* The pool of people, and what others ask of it. */
#include "game/sim/city/people/boarding.h"
#include "game/sim/city/people/doing.h"
#include "game/sim/city/people/holding.h"
#include "game/sim/city/people/moves.h"
#include "game/sim/city/people/pedestrians.h"
#include "game/sim/components/transform.h"

Person *crowd_find(const City *city, Entity entity) {
    const Crowd *crowd = city->crowd;
    if (!entity.generation)
        return NULL;
    for (int i = 0; i < crowd->notable_count; i++)
        if (entity_equal(crowd->notable[i]->entity, entity))
            return crowd->notable[i];
    for (Person *person = crowd->people; person != crowd->people + crowd->used; person++)
        if (entity_equal(person->entity, entity))
            return person;
    return NULL;
}

static void list_notable(Crowd *crowd) {
    crowd->notable_count = 0;
    for (Person *person = crowd->people; person != crowd->people + crowd->used; person++)
        if (person->entity.generation && person->role != ROLE_PEDESTRIAN)
            crowd->notable[crowd->notable_count++] = person;
}

void crowd_set_role(City *city, Person *person, Role role) {
    person->role = role;
    list_notable(city->crowd);
    if (role == ROLE_PEDESTRIAN)
        stroll_begin(city, person);
}

/* Shows them where they now are, with no path from where they were. */
static void appear(City *city, Person *person) {
    Transform *transform = world_state(city->sim.world, person->entity, TRANSFORM);
    person->previous = person->pose;
    if (transform)
        *transform = (Transform){person->pose, person->pose};
    person_start_moves(person);
}

static void stand(City *city, Person *person, Pose pose) {
    person->walker = (Walker){pose.position, .heading_rad = heading_of(pose)};
    walker_find_floor(city->sim.physics, &person->walker.position, 1, 3);
    person->pose = walker_pose(&person->walker);
    appear(city, person);
}

Person *crowd_add(City *city, const PersonDef *def, Role role) {
    Crowd *crowd = city->crowd;
    Person *person = crowd->people;
    while (person != crowd->people + crowd->capacity && person->entity.generation)
        person++;
    if (person == crowd->people + crowd->capacity)
        return NULL;
    *person = (Person){.player = NO_PLAYER,
                       .doing.outcome.reason = "",
                       .persona = def->persona,
                       .outfit = def->outfit ?: def->persona->outfits.items[0].target};
    stand(city, person, def->pose);
    person->entity = world_spawn(city->sim.world, &(Spawn){crowd->type, person->pose});
    if (!person->entity.generation)
        return NULL;
    if (person - crowd->people >= crowd->used)
        crowd->used = (int)(person - crowd->people) + 1;
    crowd_set_role(city, person, role);
    return person;
}

/* A car that is still to be born cannot say how many seats it has. */
static bool seat_is_free(const City *city, CarSeat *seat) {
    if (car_seat_count(city, seat->car) == 0 && seat->seat == SEAT_ANY_PASSENGER)
        seat->seat = SEAT_PASSENGER;
    return (car_seat_count(city, seat->car) == 0 || seat_settle(city, seat)) &&
           !seat_holder(city, *seat);
}

Entity person_spawn(City *city, const PersonDef *def) {
    CarSeat seat = def->seat;
    if (seat.car.generation && !seat_is_free(city, &seat))
        return (Entity){0};
    PersonDef whole = *def;
    uint32_t whim = def->persona ? 0 : random_next(&city->sim.random) | 1;
    if (!def->persona) {
        PersonDef picked = crowd_pick_looks(city->sim.assets, whim);
        whole.persona = picked.persona;
        whole.outfit = def->outfit ?: picked.outfit;
    }
    Person *person = crowd_add(city, &whole, ROLE_CAST);
    if (!person)
        return (Entity){0};
    person->whim = whim;
    if (seat.car.generation) {
        boarding_seat(city, person, seat);
        appear(city, person);
    }
    return person->entity;
}

static void cut_loose(City *city, Person *person) {
    holding_free(city, person);
    boarding_unseat(city, person);
    doing_begin(city, person, &(Order){ORDER_NONE});
    person->dodge_ticks = 0;
}

void person_remove(City *city, Entity entity) {
    Person *person = crowd_find(city, entity);
    if (!person)
        return;
    /* The traffic drives on without them. */
    if (person->role != ROLE_PLAYER && person->stance == STANCE_SEATED)
        person_set_stance(person, STANCE_FREE);
    cut_loose(city, person);
    world_destroy(city->sim.world, entity);
    *person = (Person){0};
    list_notable(city->crowd);
}

void person_dismiss(City *city, Entity entity) {
    Person *person = crowd_find(city, entity);
    if (!person || person->role == ROLE_PLAYER)
        return;
    holding_free(city, person);
    doing_begin(city, person, &(Order){ORDER_NONE});
    person->restrained = false;
    person->stroll.leaving = true;
}

void person_place(City *city, Entity entity, Pose pose) {
    Person *person = crowd_find(city, entity);
    if (!person)
        return;
    cut_loose(city, person);
    stand(city, person, pose);
}

bool person_place_in_seat(City *city, Entity entity, CarSeat seat) {
    Person *person = crowd_find(city, entity);
    if (!person || !seat_settle(city, &seat) || (seat_holder(city, seat) ?: person) != person)
        return false;
    if (person->role == ROLE_PEDESTRIAN)
        crowd_set_role(city, person, ROLE_CAST);
    cut_loose(city, person);
    boarding_seat(city, person, seat);
    appear(city, person);
    return true;
}

bool person_exists(const City *city, Entity entity) {
    return crowd_find(city, entity);
}

/* Stands in for someone who is gone. */
static const Person NOBODY = {.pose = POSE_IDENTITY, .stance = STANCE_TUMBLING};

static const Person *find_or_nobody(const City *city, Entity entity) {
    return crowd_find(city, entity) ?: &NOBODY;
}

Pose person_pose(const City *city, Entity entity) {
    return find_or_nobody(city, entity)->pose;
}

Vec3 person_velocity_mps(const City *city, Entity entity) {
    return find_or_nobody(city, entity)->walker.velocity_mps;
}

bool person_is_free(const City *city, Entity entity) {
    return find_or_nobody(city, entity)->stance == STANCE_FREE;
}

Entity person_held(const City *city, Entity entity) {
    return find_or_nobody(city, entity)->held;
}

const Outfit *person_outfit(const City *city, Entity entity) {
    return find_or_nobody(city, entity)->outfit;
}

CarSeat person_seat(const City *city, Entity entity) {
    const Person *person = find_or_nobody(city, entity);
    return person->stance == STANCE_SEATED ? person->seat : (CarSeat){0};
}

void person_restrain(City *city, Entity entity, bool restrained) {
    Person *person = crowd_find(city, entity);
    if (person)
        person->restrained = restrained;
}

void person_dress(City *city, Entity entity, const Outfit *outfit) {
    Person *person = crowd_find(city, entity);
    if (person)
        person->outfit = outfit ?: person->persona->outfits.items[0].target;
}

RoadUsers people_in_road(const City *city) {
    return (RoadUsers){city->crowd->in_road, city->crowd->in_road_count};
}
