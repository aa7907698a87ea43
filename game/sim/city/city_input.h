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
    REQUEST_AUTOPILOT, /* `amount` is 1 for on and 0 for off */
    REQUEST_TAXI,
    /* Money and cars. */

    /* People. */
    REQUEST_OUTFIT, /* wears the one of that `name`, buying it first at the outfitter's */

    /* The story. */

    REQUEST_KIND_COUNT,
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
