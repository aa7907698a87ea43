/* Port Kerbside with one player in it, for tests of its people. */
#pragma once

#include "game/sim/city/people/crowd.h"
#include "game/sim/city/traffic/town_car.h"
#include "tests/support/unit.h"

extern const Assets *street_assets;
extern const Town *street_town;

/* For cmocka's groups. */
int street_open(void **state);
int street_close(void **state);

const Place *street_place(const char *name);
/* The def's assets and town are filled in. Its players all join at the place's door. */
City *street_city(CityDef def, const char *place);
/* On the road, `along_m` from where it passes the place. */
Pose street_lane_pose(const char *place, float along_m);

/* It has settled on its springs, with nobody in it. */
Entity street_car(City *city, const char *name, Pose pose);
Entity street_person(City *city, const char *persona, Vec3 at);

/* Player 0 holds that input, and the others nothing. */
void street_play(City *city, CityInput input, float seconds);
void street_press(City *city, uint8_t key);
/* Until the order is over, or the time is. */
OrderOutcome street_carry_out(City *city, Entity person, Order order, float most_s);

static inline Entity hero_of(const City *city) {
    return city->players[0].person;
}

static inline Vec3 place_of(const City *city, Entity person) {
    return person_pose(city, person).position;
}

#define assert_done(call)                                                                          \
    do {                                                                                           \
        OrderOutcome outcome_ = (call);                                                            \
        if (outcome_.state != ORDER_DONE)                                                          \
            fail_msg("the order is not done: %s", outcome_.reason);                                \
    } while (0)

#define assert_failed(call, words)                                                                 \
    do {                                                                                           \
        OrderOutcome outcome_ = (call);                                                            \
        assert_int_equal(outcome_.state, ORDER_FAILED);                                            \
        assert_string_equal(outcome_.reason, words);                                               \
    } while (0)

/* A block that is part of the ground, standing on `pose`. */
void street_build(Physics *physics, Pose pose, Vec3 size_m);
