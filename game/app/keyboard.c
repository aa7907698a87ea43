#include "game/app/keyboard.h"

#include "common/memory.h"

enum { ACCELERATE = 1, BRAKE = 2, STEER_LEFT = 4, STEER_RIGHT = 8, HANDBRAKE = 16, RESPAWN = 32 };

/* Driving goes by a key's place, so that WASD is a cluster on any layout. */
static const struct {
    SDL_Scancode key;
    unsigned control;
} CONTROL_KEYS[] = {
    {SDL_SCANCODE_UP, ACCELERATE},     {SDL_SCANCODE_W, ACCELERATE},
    {SDL_SCANCODE_DOWN, BRAKE},        {SDL_SCANCODE_S, BRAKE},
    {SDL_SCANCODE_LEFT, STEER_LEFT},   {SDL_SCANCODE_A, STEER_LEFT},
    {SDL_SCANCODE_RIGHT, STEER_RIGHT}, {SDL_SCANCODE_D, STEER_RIGHT},
    {SDL_SCANCODE_SPACE, HANDBRAKE},   {SDL_SCANCODE_R, RESPAWN},
};

/* Commands go by its label, as the screen names it. */
static const struct {
    SDL_Keycode key;
    Command command;
} COMMAND_KEYS[] = {
    {SDLK_ESCAPE, COMMAND_PAUSE},       {SDLK_q, COMMAND_QUIT},
    {SDLK_RETURN, COMMAND_RESTART},     {SDLK_KP_ENTER, COMMAND_RESTART},
    {SDLK_F3, COMMAND_OVERLAY},         {SDLK_F4, COMMAND_OUTLINE},
    {SDLK_F5, COMMAND_SAVE_CHECKPOINT}, {SDLK_F9, COMMAND_RESTORE_CHECKPOINT},
};

unsigned keyboard_handle(Keyboard *keyboard, const SDL_Event *event) {
    unsigned commands = 0;
    if (event->type != SDL_KEYDOWN || event->key.repeat)
        return 0;
    for (size_t i = 0; i < COUNT_OF(CONTROL_KEYS); i++)
        if (CONTROL_KEYS[i].key == event->key.keysym.scancode)
            keyboard->tapped |= CONTROL_KEYS[i].control;
    for (size_t i = 0; i < COUNT_OF(COMMAND_KEYS); i++)
        if (COMMAND_KEYS[i].key == event->key.keysym.sym)
            commands |= COMMAND_KEYS[i].command;
    return commands;
}

Input keyboard_take_input(Keyboard *keyboard) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    unsigned down = keyboard->tapped;
    keyboard->tapped = 0;
    for (size_t i = 0; i < COUNT_OF(CONTROL_KEYS); i++)
        if (held[CONTROL_KEYS[i].key])
            down |= CONTROL_KEYS[i].control;
    return (Input){
        .steer = (int8_t)(INPUT_FULL_STEER * (!!(down & STEER_LEFT) - !!(down & STEER_RIGHT))),
        .throttle = down & ACCELERATE ? INPUT_FULL_PEDAL : 0,
        .brake = down & BRAKE ? INPUT_FULL_PEDAL : 0,
        .buttons =
            (down & HANDBRAKE ? BUTTON_HANDBRAKE : 0) | (down & RESPAWN ? BUTTON_RESPAWN : 0),
    };
}
