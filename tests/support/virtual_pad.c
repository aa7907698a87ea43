/* Preloaded into the game, this works one of SDL's virtual pads. It obeys the lines that are added
 * to the file $VIRTUAL_PAD: "plug", "unplug", or a control by its name in SDL and a value, such as
 * "dpdown 1" or "leftx -32768". */
#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static SDL_Joystick *pad;
static int device;

static void plug(void) {
    device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                       SDL_CONTROLLER_BUTTON_MAX, 0);
    pad = SDL_JoystickOpen(device);
    /* As on a real pad, a trigger rests at one end of its axis. */
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
}

static void obey(char *line) {
    char *value = line + strcspn(line, " \n");
    *value++ = '\0';
    long number = strtol(value, NULL, 10);
    SDL_GameControllerAxis axis = SDL_GameControllerGetAxisFromString(line);
    if (strcmp(line, "plug") == 0) {
        plug();
    } else if (strcmp(line, "unplug") == 0) {
        SDL_JoystickClose(pad);
        SDL_JoystickDetachVirtual(device);
    } else if (axis != SDL_CONTROLLER_AXIS_INVALID) {
        SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)number);
    } else {
        SDL_JoystickSetVirtualButton(pad, SDL_GameControllerGetButtonFromString(line), number != 0);
    }
}

static int obey_next_line(void) {
    static long done;
    const char *path = getenv("VIRTUAL_PAD");
    FILE *orders = path && SDL_WasInit(SDL_INIT_GAMECONTROLLER) ? fopen(path, "re") : NULL;
    if (!orders)
        return 0;
    char line[64];
    int whole = fseek(orders, done, SEEK_SET) == 0 && fgets(line, sizeof line, orders) &&
                strchr(line, '\n');
    fclose(orders);
    if (whole) {
        done += (long)strlen(line);
        obey(line);
    }
    return whole;
}

/* Each order's events are taken before the next, so a press is never held across a slow frame. */
int SDL_PollEvent(SDL_Event *event) {
    int (*real)(SDL_Event *) = (int (*)(SDL_Event *))dlsym(RTLD_NEXT, "SDL_PollEvent");
    while (!real(event))
        if (!obey_next_line())
            return 0;
    return 1;
}
