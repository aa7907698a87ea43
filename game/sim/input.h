/* One tick of one driver's controls. Players, AI drivers and replays all drive through this. */
#pragma once

#include <stdint.h>

enum { INPUT_FULL_STEER = 127, INPUT_FULL_PEDAL = 255 };
enum {
    BUTTON_HANDBRAKE = 1 << 0,
    BUTTON_RESPAWN = 1 << 1,
    BUTTON_NITRO = 1 << 2,
    /* The two settings that change the physics travel with the input, so that a replay has them. */
    BUTTON_MANUAL_GEARS = 1 << 3,
    BUTTON_SHIFT_UP = 1 << 4, /* a shift happens as the button goes down */
    BUTTON_SHIFT_DOWN = 1 << 5,
    BUTTON_NO_ASSIST = 1 << 6,
    /* In a kart, the handbrake also hops and does tricks. */
    BUTTON_ITEM = BUTTON_NITRO,
    BUTTON_ABILITY = 1 << 7,
};

typedef struct {
    int8_t steer; /* left is positive */
    uint8_t throttle;
    uint8_t brake; /* and reverse, from a standstill */
    uint8_t buttons;
} Input;
