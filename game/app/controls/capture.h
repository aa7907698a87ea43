/* Waiting for the key or the pad's control that the player wants for an action. */
#pragma once

#include "game/app/controls/bindings.h"
#include "game/app/controls/pads.h"

typedef struct {
    BindingSlot slot;
    float resting[SDL_CONTROLLER_AXIS_MAX];
} Capture;

typedef enum { CAPTURE_WAITING, CAPTURE_CANCELLED, CAPTURE_DONE } CaptureState;

/* Notes where the axes lie, so that a trigger that rests off zero is not taken for a choice. */
Capture capture_begin(const Pads *pads, BindingSlot slot);

/* Esc cancels, as does a pad's button while a key is awaited. Delete is done, with no binding. The
 * F-keys are the game's own, and are passed over. */
CaptureState capture_handle(Capture *capture, const SDL_Event *event, Binding *chosen);
