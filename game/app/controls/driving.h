/* Turns keys and the pad into the simulation's input. */
#pragma once

#include "game/app/controls/bindings.h"
#include "game/app/controls/pads.h"
#include "game/sim/input.h"

typedef unsigned ActionSet;
#define ACTION_BIT(action) (1u << (action))

typedef struct {
    bool manual_gears, no_assist, auto_accelerate;
    bool kart; /* has no gears, so that shifting up uses its ability */
} DrivingAids;

/* {0} has nothing pressed. */
typedef struct {
    ActionSet held[SLOT_COUNT];
    ActionSet tapped;   /* went down since the input was last taken */
    int shifts_owed;    /* up is positive */
    bool shift_is_down; /* in the last input, so the next must let go for another to count */
} Driving;

/* Returns the actions that the event begins. */
ActionSet driving_handle(Driving *driving, const Bindings *bindings, const SDL_Event *event);
/* For after a menu, which had the events: forgets every press, and looks at what is held now. */
void driving_resume(Driving *driving, const Bindings *bindings, const Pads *pads);
bool driving_holds(const Driving *driving, Action action);
/* Held, or tapped since the input was last taken. */
bool driving_counts(const Driving *driving, Action action);

/* A key that went down and up between two frames still counts, and so does each of several shifts.
 */
Input driving_take_input(Driving *driving, const Bindings *bindings, const Pads *pads,
                         DrivingAids aids);

/* An axis's travel from 0 to 1, less the dead zone and raised to `response`. */
float axis_shape(float travel, float dead_zone, float response);
