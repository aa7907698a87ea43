/* Cars in the city, all of the entity type "town_car": making them, keeping them, and saying who
 * drives. Whatever changes anything here is for systems that run alone, or for between ticks. */
#pragma once

#include "game/sim/city/city.h"

/* Who works the controls. */
typedef enum {
    HANDS_NOBODY, /* it stands braked */
    HANDS_AI,     /* see errand.h */
    HANDS_PLAYER, /* the city copies the player's input in */
} Hands;

/* A car that nobody keeps goes back to the pool once it is far from every player and unseen. */
typedef enum {
    KEEP_PLAYER = 1 << 0, /* the traffic sets this on the last car that each player sat in */
    KEEP_GARAGE = 1 << 1,
    KEEP_RACE = 1 << 2,
    KEEP_DELIVERY = 1 << 3,
    KEEP_MISSION = 1 << 4,
    KEEP_SCRIPT = 1 << 5,
    KEEP_POLICE = 1 << 6,
    KEEP_TAXI = 1 << 7,
    KEEP_PEOPLE = 1 << 8,
} Keeper;

typedef struct {
    const Car *car; /* borrowed; NULL draws one by `probability` */
    Pose pose;      /* on the surface, as lanes, marks and parking give it */
    uint32_t keepers;
    int livery;  /* 0 is the car's own paint; from 1, the type's colours in turn */
    Hands hands; /* the AI cruises until it is given another errand */
} TownCarDef;

/* Both flush the world, so the car has its components at once, and pointers to other entities'
 * may be stale. They give {0} if the pool is used up. */
Entity town_car_spawn(City *city, const TownCarDef *def);
/* On a free stretch of lane that no player can see, between the two distances from `near`, in place
 * of the def's pose. Also {0} if a few tries find none: ask again in a later tick. */
Entity town_car_spawn_unseen(City *city, const TownCarDef *def, Vec3 near, Range distance_m);

/* The main paint that such a car would have. */
Color town_car_paint(const City *city, const Car *car, int livery);

/* The rest do nothing, or give zero, for an entity that is gone or is not such a car. */
bool town_car_exists(const City *city, Entity car);
void town_car_keep(City *city, Entity car, Keeper keeper);
void town_car_release(City *city, Entity car, Keeper keeper);
uint32_t town_car_keepers(const City *city, Entity car);

/* Taking a car from the AI fails its errand. Giving it to the AI sets it cruising. */
void town_car_set_hands(City *city, Entity car, Hands hands);
Hands town_car_hands(const City *city, Entity car);

/* Stands the car on the surface at `pose`, at rest. */
void town_car_place(City *city, Entity car, Pose pose);
/* Stands it on a free stretch of the nearest lane, as BUTTON_RESPAWN does for a player. */
void town_car_rescue(City *city, Entity car);
void town_car_sound_horn(City *city, Entity car);
/* Takes it from the streets at once. Nobody may be in it. */
void town_car_remove(City *city, Entity car);

/* The first shipped car whose `type` is that, such as "taxi" or "police"; otherwise NULL. */
const Car *town_car_of_type(const City *city, const char *type);

/* From a spatial index that is made once a tick. Gives how many it wrote, in a repeatable order. */
int town_cars_near(const City *city, Vec3 position, float radius_m, Entity *cars, int most);
