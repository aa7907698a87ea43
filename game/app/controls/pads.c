#include "game/app/controls/pads.h"

#include "game/engine/vec.h"

enum { RUMBLE_MS = 150 };

/* Less than this is drift, and must not take the prompts away from the keyboard. */
#define DELIBERATE_TRAVEL 0.6f

void pads_open(Pads *pads) {
    *pads = (Pads){0};
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void pads_close(Pads *pads) {
    for (int i = 0; i < MAX_PADS; i++)
        if (pads->open[i])
            SDL_GameControllerClose(pads->open[i]);
    *pads = (Pads){0};
}

static SDL_GameController **place_of(Pads *pads, const SDL_GameController *pad) {
    for (int i = 0; i < MAX_PADS; i++)
        if (pads->open[i] == pad)
            return &pads->open[i];
    return NULL;
}

static void plug_in(Pads *pads, int device) {
    SDL_GameController **free_place = place_of(pads, NULL);
    if (!free_place || SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)))
        return;
    *free_place = SDL_GameControllerOpen(device);
    pads->active = pads->active ?: *free_place;
}

static void unplug(Pads *pads, SDL_JoystickID id) {
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(id);
    SDL_GameController **place = pad ? place_of(pads, pad) : NULL;
    if (!place)
        return;
    *place = NULL;
    if (pad == pads->active) {
        pads->losses += pads->in_use;
        pads->in_use = false;
        pads->active = NULL;
        for (int i = 0; i < MAX_PADS; i++)
            pads->active = pads->active ?: pads->open[i];
    }
    SDL_GameControllerClose(pad);
}

static void touch(Pads *pads, SDL_JoystickID id) {
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(id);
    if (!pad)
        return;
    pads->active = pad;
    pads->in_use = true;
}

void pads_handle(Pads *pads, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED)
        plug_in(pads, event->cdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        unplug(pads, event->cdevice.which);
    if (event->type == SDL_CONTROLLERBUTTONDOWN)
        touch(pads, event->cbutton.which);
    if (event->type == SDL_CONTROLLERAXISMOTION &&
        fabsf(axis_share(event->caxis.value)) > DELIBERATE_TRAVEL)
        touch(pads, event->caxis.which);
    if (event->type == SDL_KEYDOWN)
        pads->in_use = false;
}

const char *pads_name(const Pads *pads) {
    return pads->active ? SDL_GameControllerName(pads->active) ?: "Gamepad" : NULL;
}

float axis_share(Sint16 value) {
    return maxf((float)value / SDL_JOYSTICK_AXIS_MAX, -1);
}

float pads_axis(const Pads *pads, SDL_GameControllerAxis axis) {
    return pads->active ? axis_share(SDL_GameControllerGetAxis(pads->active, axis)) : 0;
}

void pads_rumble(const Pads *pads, float heavy, float light) {
    if (pads->in_use)
        SDL_GameControllerRumble(pads->active, (Uint16)(clampf(heavy, 0, 1) * UINT16_MAX),
                                 (Uint16)(clampf(light, 0, 1) * UINT16_MAX), RUMBLE_MS);
}
