/* What the player can do in a race or in the city, and which keys and pad controls do it. */
#pragma once

#include "common/json.h"

typedef enum {
    ACTION_ACCELERATE,
    ACTION_BRAKE,
    ACTION_STEER_LEFT,
    ACTION_STEER_RIGHT,
    ACTION_HANDBRAKE,
    ACTION_NITRO,
    ACTION_SHIFT_UP,
    ACTION_SHIFT_DOWN,
    ACTION_RESPAWN,
    ACTION_LOOK_BACK,
    ACTION_CAMERA,
    ACTION_RESTART,
    ACTION_PAUSE,
    /* In the city alone, so they may share a control with one that is for races alone. */
    ACTION_DOOR,
    ACTION_USE,
    ACTION_MAP,
    ACTION_HORN,
    ACTION_TAXI,
    ACTION_AUTOPILOT,
    ACTION_RECOVER,
    ACTION_COUNT
} Action;

typedef enum { SLOT_KEY, SLOT_SECOND_KEY, SLOT_PAD, SLOT_COUNT } BindingSlot;

typedef enum {
    BOUND_TO_NOTHING,
    BOUND_TO_KEY, /* by its place, so that WASD is a cluster on any layout */
    BOUND_TO_BUTTON,
    BOUND_TO_AXIS_UP,
    BOUND_TO_AXIS_DOWN,
} BindingKind;

typedef struct {
    BindingKind kind;
    int code; /* SDL's scancode, or its controller's button or axis */
} Binding;

#define MAX_DEAD_ZONE 0.5f
#define MIN_RESPONSE 1.0f
#define MAX_RESPONSE 3.0f

typedef struct {
    Binding of[ACTION_COUNT][SLOT_COUNT];
    float stick_dead_zone, trigger_dead_zone; /* shares of the travel */
    float stick_response;                     /* the power to which steering is raised */
    float rumble;                             /* 0 to 1 */
} Bindings;

typedef struct {
    char text[32];
} BindingName;

Bindings bindings_default(void);

/* From the "controls" key of config.json, which may be NULL. What it leaves out has its default. */
bool bindings_from_json(const json_t *json, Bindings *bindings, Error *err);
/* A new value for that key. It keeps what `stored`, the old one or NULL, has that is not known. */
json_t *bindings_to_json(const Bindings *bindings, const json_t *stored);

/* An action that had this binding gets the one that it replaces, so that none is lost. Returns that
 * action, or ACTION_COUNT. */
Action bindings_assign(Bindings *bindings, Action action, BindingSlot slot, Binding binding);

bool binding_equal(Binding a, Binding b);
/* Such as "Steer left". */
const char *action_title(Action action);
/* As it is labelled on this keyboard or on a pad, such as "Left Shift" or "RT". Empty for none. */
BindingName binding_name(Binding binding);
/* The action's first key, or its control on a pad. */
BindingName action_binding_name(const Bindings *bindings, Action action, bool on_pad);
