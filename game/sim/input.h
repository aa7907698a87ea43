/* One tick of one driver's controls. Players, AI drivers and replays all drive through this. */
#pragma once

#include <stdint.h>

enum { INPUT_FULL_STEER = 127, INPUT_FULL_PEDAL = 255 };
enum { BUTTON_HANDBRAKE = 1 << 0, BUTTON_RESPAWN = 1 << 1 };

typedef struct {
    int8_t steer; /* left is positive */
    uint8_t throttle;
    uint8_t brake; /* and reverse, from a standstill */
    uint8_t buttons;
} Input;
