/* What a person can be told to do. They have one order at a time, and a new one replaces it. Clips
 * play beside orders. A player can be given orders too, and their keys are ignored meanwhile. */
#pragma once

#include "game/sim/city/people/people.h"

typedef enum {
    ORDER_NONE,   /* stands still */
    ORDER_GO,     /* to `at`: by the footways where that is far, and around cars */
    ORDER_FOLLOW, /* keeps near `target`, a person or a car, and is never done */
    ORDER_FACE,   /* `target`, or with none `at` */
    /* Walks to the door of `seat` of the car `target`, and gets in. Only a driver is pulled out. */
    ORDER_ENTER,
    ORDER_GET_OUT, /* once the car is slow enough */
    /* Walks up to `target`. A person is then led by the arm; anything else is carried. */
    ORDER_GRAB,
    /* Takes what they hold to `at`, and lets go. With a car as `target`, whom they lead gets into
     * its `seat`. */
    ORDER_PUT,
} OrderKind;

typedef struct {
    OrderKind kind;
    Vec3 at;
    Entity target;
    SeatName seat;
    bool run;
    float within_m; /* near enough for ORDER_GO and ORDER_FOLLOW; 0 means 0.3 and 1.5 */
} Order;

typedef enum { ORDER_DONE, ORDER_RUNNING, ORDER_FAILED } OrderState;

typedef struct {
    OrderState state;
    const char *reason; /* of a failure, such as "the seat is taken"; it is never freed */
} OrderOutcome;

/* Someone seated who must walk gets out first. An order that stops making progress fails. */
void person_order(City *city, Entity entity, const Order *order);
/* Of their last order. */
OrderOutcome person_outcome(const City *city, Entity entity);
/* Lets go, where they stand, of whom or what they hold. */
void person_let_go(City *city, Entity entity);

/* Blends in over whatever has the clip's layer. False if their persona has no such clip. A clip
 * that loops or keeps its last pose stays until it is stopped. */
bool person_play(City *city, Entity entity, const char *action);
void person_stop(City *city, Entity entity, const char *action);
/* False once it has been stopped, or has come to its last frame and does not loop. */
bool person_is_playing(const City *city, Entity entity, const char *action);
bool persona_has_clip(const Persona *persona, const char *action);
