/* The city's people: players, pedestrians and the story's cast. Each is an entity with a transform,
 * whose position is between their feet. Call these between ticks, or from a system that runs alone.
 * Asked about someone who is gone, they do nothing, and answer false, NULL or {0}. */
#pragma once

#include "game/sim/city/city.h"
#include "game/sim/city/people/walker.h"

/* A file in people/, and one in outfits/. */
typedef struct Persona Persona;
typedef struct Outfit Outfit;

/* The driver sits on the left, and so does whoever is behind them. */
typedef enum {
    SEAT_DRIVER,
    SEAT_PASSENGER,
    SEAT_REAR_LEFT,
    SEAT_REAR_RIGHT,
    SEAT_COUNT,
    SEAT_ANY_PASSENGER = SEAT_COUNT, /* the rearmost that is free */
} SeatName;

typedef struct {
    Entity car; /* {0} for none */
    SeatName seat;
} CarSeat;

typedef struct {
    const Persona *persona; /* NULL is some pedestrian */
    const Outfit *outfit;   /* NULL is the persona's own */
    Pose pose;              /* they are stood on the ground near it */
    CarSeat seat;           /* with a car, they start in it, even if that was spawned just now */
} PersonDef;

/* They can be given orders at once. {0} if there is no room, or the seat is taken. */
Entity person_spawn(City *city, const PersonDef *def);
void person_remove(City *city, Entity entity);
/* They are no longer needed: they get out, stroll off, and vanish when out of sight. */
void person_dismiss(City *city, Entity entity);
/* With no path in between, as after a skipped scene. Both end their order and any hold on them. */
void person_place(City *city, Entity entity, Pose pose);
bool person_place_in_seat(City *city, Entity entity, CarSeat seat);

bool person_exists(const City *city, Entity entity);
Pose person_pose(const City *city, Entity entity);
Vec3 person_velocity_mps(const City *city, Entity entity);
/* Standing or walking freely: not in a car or its doorway, led, or knocked over. */
bool person_is_free(const City *city, Entity entity);
/* Whom they have by the arm, or what they carry. */
Entity person_held(const City *city, Entity entity);
/* A restrained player's keys move neither them nor their car's door. Orders still do. */
void person_restrain(City *city, Entity entity, bool restrained);

const Outfit *person_outfit(const City *city, Entity entity);
void person_dress(City *city, Entity entity, const Outfit *outfit);

/* Theirs from when they have sat down until they start to get up. */
CarSeat person_seat(const City *city, Entity entity);
/* {0} too for the driver of a traffic car, who is no person until they are pulled out. */
Entity seat_occupant(const City *city, CarSeat seat);
/* 2 or 4, by the car's size. */
int car_seat_count(const City *city, Entity car);
/* Where one stands to get in, facing the car. */
Pose seat_doorstep(const City *city, CarSeat seat);
/* Whether anyone is in it, or at its door. Such a car must not be taken from the streets. */
bool car_has_people(const City *city, Entity car);
/* Whether someone is getting in or out. Whoever drives it must stand on the brake. */
bool car_is_boarding(const City *city, Entity car);

/* Someone on foot who is off the pavement, and whom drivers should mind. */
typedef struct {
    Entity person;
    Vec3 position, velocity_mps;
} RoadUser;

typedef struct {
    const RoadUser *items;
    int count;
} RoadUsers;

/* Listed once a tick, and seldom more than a dozen. Any thread may read them. */
RoadUsers people_in_road(const City *city);

/* For city.c and status.c. The crowd is made before the world is sealed. */
typedef struct Crowd Crowd;

Crowd *crowd_new(City *city);
void crowd_free(Crowd **handle);
/* Gives the player their person, and fills the pavements around them. */
void crowd_join(City *city, int player, Pose pose);
void crowd_leave(City *city, int player);
/* Runs alone, after the physics step has been copied into the cars' transforms. */
void people_system(void *game);
void crowd_encode(const City *city, Buffer *out);
