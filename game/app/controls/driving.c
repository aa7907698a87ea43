#include "game/app/controls/driving.h"

#include "game/engine/vec.h"

/* An axis that stands in for a button. The gap keeps a trembling finger from pressing twice. */
#define PRESSED_TRAVEL 0.6f
#define RELEASED_TRAVEL 0.4f

#define ANALOGUE_ACTIONS                                                                           \
    (ACTION_BIT(ACTION_ACCELERATE) | ACTION_BIT(ACTION_BRAKE) | ACTION_BIT(ACTION_STEER_LEFT) |    \
     ACTION_BIT(ACTION_STEER_RIGHT))

static bool is_axis(Binding binding) {
    return binding.kind == BOUND_TO_AXIS_UP || binding.kind == BOUND_TO_AXIS_DOWN;
}

static float travel_of(Binding binding, float share) {
    return binding.kind == BOUND_TO_AXIS_UP ? share : -share;
}

static bool is_down_after(Binding binding, const SDL_Event *event, bool was_down) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (binding_equal(binding, (Binding){BOUND_TO_KEY, event->key.keysym.scancode}))
            return event->type == SDL_KEYDOWN;
        return was_down;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (binding_equal(binding, (Binding){BOUND_TO_BUTTON, event->cbutton.button}))
            return event->type == SDL_CONTROLLERBUTTONDOWN;
        return was_down;
    case SDL_CONTROLLERAXISMOTION:
        if (is_axis(binding) && binding.code == event->caxis.axis)
            return travel_of(binding, axis_share(event->caxis.value)) >
                   (was_down ? RELEASED_TRAVEL : PRESSED_TRAVEL);
        return was_down;
    default:
        return was_down;
    }
}

/* SDL's state runs ahead of its queue, so driving_resume() may have found this one down already. */
static bool is_fresh_press(Binding binding, const SDL_Event *event) {
    bool press = event->type == SDL_KEYDOWN || event->type == SDL_CONTROLLERBUTTONDOWN;
    return press && is_down_after(binding, event, false);
}

ActionSet driving_handle(Driving *driving, const Bindings *bindings, const SDL_Event *event) {
    ActionSet begun = 0, by_axis = 0;
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (BindingSlot slot = 0; slot < SLOT_COUNT; slot++) {
            ActionSet bit = ACTION_BIT(action), *held = &driving->held[slot];
            Binding binding = bindings->of[action][slot];
            bool was_down = *held & bit, down = is_down_after(binding, event, was_down);
            if ((down && !was_down) || is_fresh_press(binding, event))
                begun |= bit;
            by_axis |= event->type == SDL_CONTROLLERAXISMOTION ? bit : 0;
            *held = down ? *held | bit : *held & ~bit;
        }
    if (event->type == SDL_KEYDOWN && event->key.repeat)
        return 0;
    driving->tapped |= begun & ~(by_axis & ANALOGUE_ACTIONS);
    driving->shifts_owed +=
        !!(begun & ACTION_BIT(ACTION_SHIFT_UP)) - !!(begun & ACTION_BIT(ACTION_SHIFT_DOWN));
    return begun;
}

static bool is_down_now(Binding binding, const Pads *pads) {
    if (binding.kind == BOUND_TO_KEY)
        return SDL_GetKeyboardState(NULL)[binding.code];
    if (binding.kind == BOUND_TO_BUTTON)
        return pads->active && SDL_GameControllerGetButton(pads->active, binding.code);
    return is_axis(binding) && travel_of(binding, pads_axis(pads, binding.code)) > PRESSED_TRAVEL;
}

void driving_resume(Driving *driving, const Bindings *bindings, const Pads *pads) {
    *driving = (Driving){0};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (BindingSlot slot = 0; slot < SLOT_COUNT; slot++)
            if (is_down_now(bindings->of[action][slot], pads))
                driving->held[slot] |= ACTION_BIT(action);
    }
    /* A and B close a menu, and must not go on to burn nitro or turn the camera. */
    if (!is_axis(bindings->of[ACTION_NITRO][SLOT_PAD]))
        driving->held[SLOT_PAD] &= ~(ACTION_BIT(ACTION_NITRO) | ACTION_BIT(ACTION_LOOK_BACK));
}

bool driving_holds(const Driving *driving, Action action) {
    return (driving->held[SLOT_KEY] | driving->held[SLOT_SECOND_KEY] | driving->held[SLOT_PAD]) &
           ACTION_BIT(action);
}

float axis_shape(float travel, float dead_zone, float response) {
    float live = rampf(dead_zone, 1, travel);
    return live > 0 ? powf(live, response) : 0;
}

bool driving_counts(const Driving *driving, Action action) {
    return driving_holds(driving, action) || driving->tapped & ACTION_BIT(action);
}

static float amount_of(const Driving *driving, const Bindings *bindings, const Pads *pads,
                       Action action) {
    Binding on_pad = bindings->of[action][SLOT_PAD];
    ActionSet digital = driving->tapped | driving->held[SLOT_KEY] | driving->held[SLOT_SECOND_KEY] |
                        (is_axis(on_pad) ? 0 : driving->held[SLOT_PAD]);
    if (digital & ACTION_BIT(action))
        return 1;
    /* A pad that lies unused with a drifting stick must not steer for the keyboard. */
    if (!is_axis(on_pad) || !pads->in_use)
        return 0;
    bool trigger = on_pad.code >= SDL_CONTROLLER_AXIS_TRIGGERLEFT;
    bool steering = action == ACTION_STEER_LEFT || action == ACTION_STEER_RIGHT;
    return axis_shape(travel_of(on_pad, pads_axis(pads, on_pad.code)),
                      trigger ? bindings->trigger_dead_zone : bindings->stick_dead_zone,
                      steering ? bindings->stick_response : 1);
}

static unsigned take_shift(Driving *driving) {
    driving->shift_is_down = driving->shifts_owed != 0 && !driving->shift_is_down;
    if (!driving->shift_is_down)
        return 0;
    bool up = driving->shifts_owed > 0;
    driving->shifts_owed += up ? -1 : 1;
    return up ? BUTTON_SHIFT_UP : BUTTON_SHIFT_DOWN;
}

Input driving_take_input(Driving *driving, const Bindings *bindings, const Pads *pads,
                         DrivingAids aids) {
    float steer = amount_of(driving, bindings, pads, ACTION_STEER_LEFT) -
                  amount_of(driving, bindings, pads, ACTION_STEER_RIGHT);
    float brake = amount_of(driving, bindings, pads, ACTION_BRAKE);
    float throttle = aids.auto_accelerate && brake == 0
                         ? 1
                         : amount_of(driving, bindings, pads, ACTION_ACCELERATE);
    unsigned shift = take_shift(driving);
    unsigned of_a_car = (aids.manual_gears ? BUTTON_MANUAL_GEARS | shift : 0) |
                        (aids.no_assist ? BUTTON_NO_ASSIST : 0);
    unsigned of_a_kart = driving_counts(driving, ACTION_SHIFT_UP) ? BUTTON_ABILITY : 0;
    unsigned buttons = (driving_counts(driving, ACTION_HANDBRAKE) ? BUTTON_HANDBRAKE : 0) |
                       (driving_counts(driving, ACTION_RESPAWN) ? BUTTON_RESPAWN : 0) |
                       (driving_counts(driving, ACTION_NITRO) ? BUTTON_NITRO : 0) |
                       (aids.kart ? of_a_kart : of_a_car);
    driving->tapped = 0;
    return (Input){(int8_t)roundf(steer * INPUT_FULL_STEER),
                   (uint8_t)roundf(throttle * INPUT_FULL_PEDAL),
                   (uint8_t)roundf(brake * INPUT_FULL_PEDAL), (uint8_t)buttons};
}
