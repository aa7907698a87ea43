#include "game/app/controls/capture.h"

#define CHOOSING_TRAVEL 0.4f

Capture capture_begin(const Pads *pads, BindingSlot slot) {
    Capture capture = {slot};
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++)
        capture.resting[axis] = pads_axis(pads, axis);
    return capture;
}

static CaptureState take_key(const Capture *capture, SDL_Scancode key, Binding *chosen) {
    if (key == SDL_SCANCODE_ESCAPE)
        return CAPTURE_CANCELLED;
    *chosen = key == SDL_SCANCODE_DELETE ? (Binding){0} : (Binding){BOUND_TO_KEY, key};
    /* A key is stored by its name, so one with none would be forgotten. */
    bool usable = capture->slot != SLOT_PAD && SDL_GetScancodeName(key)[0] &&
                  (key < SDL_SCANCODE_F1 || key > SDL_SCANCODE_F12);
    return usable || key == SDL_SCANCODE_DELETE ? CAPTURE_DONE : CAPTURE_WAITING;
}

static CaptureState take_axis(Capture *capture, const SDL_ControllerAxisEvent *moved,
                              Binding *chosen) {
    if (moved->axis >= SDL_CONTROLLER_AXIS_MAX)
        return CAPTURE_WAITING;
    float share = axis_share(moved->value), *resting = &capture->resting[moved->axis];
    /* An axis that was held at the start, and is let go, can then be chosen. */
    if (fabsf(share) < fabsf(*resting))
        *resting = share;
    *chosen = (Binding){share > 0 ? BOUND_TO_AXIS_UP : BOUND_TO_AXIS_DOWN, moved->axis};
    return fabsf(share - *resting) > CHOOSING_TRAVEL ? CAPTURE_DONE : CAPTURE_WAITING;
}

CaptureState capture_handle(Capture *capture, const SDL_Event *event, Binding *chosen) {
    if (event->type == SDL_KEYDOWN && !event->key.repeat)
        return take_key(capture, event->key.keysym.scancode, chosen);
    if (event->type == SDL_CONTROLLERAXISMOTION && capture->slot == SLOT_PAD)
        return take_axis(capture, &event->caxis, chosen);
    if (event->type != SDL_CONTROLLERBUTTONDOWN)
        return CAPTURE_WAITING;
    *chosen = (Binding){BOUND_TO_BUTTON, event->cbutton.button};
    return capture->slot == SLOT_PAD ? CAPTURE_DONE : CAPTURE_CANCELLED;
}
