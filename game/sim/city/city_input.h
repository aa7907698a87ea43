/* One tick of one player's controls in the city. People, scenarios and remote players all play
 * through this. */
#pragma once

#include "common/fields/fields.h"
#include "game/engine/vec.h"
#include "game/sim/input.h"

enum {
    KEY_DOOR = 1 << 0, /* gets into the nearest car, or out */
    KEY_JUMP = 1 << 1,
    KEY_RUN = 1 << 2,
    KEY_HORN = 1 << 3,
    KEY_SKIP = 1 << 4, /* a talk, an arrest or a taxi ride */
};

/* What is chosen in a menu or on the map. */
typedef enum {
    REQUEST_NONE,
    REQUEST_WAYPOINT, /* to `at` */
    REQUEST_NO_WAYPOINT,
    REQUEST_AUTOPILOT, /* `amount` is 1 for on, 2 for in a hurry and 0 for off */
    REQUEST_TAXI,
    /* Money and cars. A car of the player's is known by its number, which is `amount`. */
    REQUEST_BUY_CAR,  /* `name`, at the dealer */
    REQUEST_SELL_CAR, /* at the dealer */
    REQUEST_REPAIR,   /* this and the next three: the car that the player has at the workshop */
    REQUEST_REPAINT,  /* `name` is "main" or "secondary", and `at` the colour's r, g and b */
    REQUEST_FIT_PART, /* `name`, at the socket whose index is `amount` */
    REQUEST_REMOVE_PART,
    REQUEST_FETCH_CAR,     /* at home: has it towed to the garage */
    REQUEST_SLEEP,         /* at home, until the hour `amount` */
    REQUEST_TAKE_DELIVERY, /* the depot's offer whose index is `amount` */
    REQUEST_DROP_DELIVERY,
    REQUEST_ENTER_RACE, /* `name`, at its start */
    REQUEST_BID,        /* `amount` is the stake: the standing one matches, and more raises */
    REQUEST_LEAVE_RACE,

    /* People. */
    REQUEST_OUTFIT, /* wears the one of that `name`, buying it first at the outfitter's */

    /* The story. */
    REQUEST_START_MISSION, /* the next, or the one that was failed or set aside */
    REQUEST_ABANDON_MISSION,

} RequestKind;

typedef struct {
    RequestKind kind;
    char name[NAME_BYTES];
    int32_t amount;
    Vec3 at;
} CityRequest;

typedef struct {
    Input drive;
    /* On foot: east and north, each to INPUT_FULL_STEER. The camera's turn is already in them. */
    int8_t walk_x, walk_y;
    uint8_t keys;
    CityRequest request;
} CityInput;
