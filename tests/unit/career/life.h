/* A career in the real town, with empty streets, for tests to play through requests and inputs. */
#pragma once

#include "common/memory.h"
#include "game/sim/city/career/career.h"
#include "game/sim/city/career/save.h"
#include "game/sim/city/traffic/town_car.h"
#include "game/sim/components/vehicle.h"
#include "tests/support/unit.h"

#define AUTO_CITY AUTO(city_free)

/* Each runs its file's tests, and gives how many failed. */
int test_shopping(void);
int test_hauling(void);
int test_street_racing(void);
int test_saving(void);

void life_open(void);
void life_close(void);
const Assets *life_assets(void);
const Place *life_place(const char *name);

/* At ten in the morning, if `save` is NULL. */
City *life_begin(const CitySave *save);
/* A new game, in a city that has police. */
City *life_begin_policed(void);
/* From bytes that must be good. */
City *life_resume(const Buffer *bytes);
/* Replaces the city by the one that its save gives. */
void life_reload(City **city);

void life_wait(City *city, float seconds);
void life_drive(City *city, Input input, float seconds);
/* Gives the first notice that it brought, or "". */
const char *life_ask(City *city, RequestKind kind, const char *name, int amount);
/* Good until the next call. */
const CityStatus *life_status(const City *city);
const CareerStatus *life_career(const City *city);

/* The tests' way of getting about: the player is put at the wheel of that car, at `pose`. */
void life_sit(City *city, Entity car, Pose pose);
/* Likewise, in the car of their own that has that number. */
Entity life_take_car(City *city, int number, Pose pose);
void life_stand(City *city, Pose pose);

static inline Vehicle *vehicle_of(const City *city, Entity car) {
    return world_state(city->sim.world, car, VEHICLE);
}

#define assert_says(text, words)                                                                   \
    do {                                                                                           \
        const char *said_ = (text);                                                                \
        if (!strstr(said_, words))                                                                 \
            fail_msg("expected \"%s\" in \"%s\"", (words), said_);                                 \
    } while (0)
