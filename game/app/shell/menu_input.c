#include "game/app/shell/menu_input.h"

#include "common/clock.h"
#include "common/text.h"
#include "game/app/controls/pads.h"

#define FIRST_REPEAT_S 0.4
#define REPEAT_S 0.09
/* Apart, so that a stick that trembles at the edge moves once. */
#define STICK_PUSHED 0.6f
#define STICK_RELEASED 0.35f

typedef struct {
    int code;
    UiAction action;
    bool repeats;
} Meaning;

static const Meaning KEYS[] = {
    {SDLK_UP, UI_UP, true},
    {SDLK_DOWN, UI_DOWN, true},
    {SDLK_LEFT, UI_LEFT, true},
    {SDLK_RIGHT, UI_RIGHT, true},
    {SDLK_TAB, UI_NEXT, true},
    {SDLK_RETURN, UI_ACCEPT},
    {SDLK_KP_ENTER, UI_ACCEPT},
    {SDLK_SPACE, UI_SPACE},
    {SDLK_ESCAPE, UI_BACK},
    {SDLK_q, UI_LEAVE},
    {SDLK_PAGEDOWN, UI_NEXT_TAB},
    {SDLK_PAGEUP, UI_PREVIOUS_TAB},
    {SDLK_BACKSPACE, UI_ERASE_BEHIND, true},
    {SDLK_DELETE, UI_ERASE_AHEAD, true},
    {SDLK_HOME, UI_TO_START},
    {SDLK_END, UI_TO_END},
    {0},
};

static const Meaning BUTTONS[] = {
    {SDL_CONTROLLER_BUTTON_DPAD_UP, UI_UP, true},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, UI_DOWN, true},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, UI_LEFT, true},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, UI_RIGHT, true},
    {SDL_CONTROLLER_BUTTON_A, UI_ACCEPT},
    {SDL_CONTROLLER_BUTTON_B, UI_BACK},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, UI_NEXT_TAB},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, UI_PREVIOUS_TAB},
    {0},
};

static Meaning meaning_of(const Meaning *meanings, int code) {
    while (meanings->action && meanings->code != code)
        meanings++;
    return *meanings;
}

static void paste(Ui *ui) {
    char *text = SDL_GetClipboardText();
    ui_feed(ui, (UiInput){UI_TYPE, .text = text_copy(text)});
    SDL_free(text);
}

/* By its place too, for layouts that have no Latin letters. */
static bool is_shortcut(SDL_Keysym key, SDL_Keycode letter, SDL_Scancode place) {
    bool latin = key.sym >= 0 && key.sym < 128;
    return key.mod & KMOD_CTRL && (latin ? key.sym == letter : key.scancode == place);
}

static void handle_key(Ui *ui, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    Meaning meaning = meaning_of(KEYS, key.sym);
    /* A held key must not run on after it is let go, however slow the frames are. */
    if (event->repeat && (!meaning.repeats || ui->queue.count > 0))
        return;
    if (is_shortcut(key, SDLK_v, SDL_SCANCODE_V) ||
        (key.sym == SDLK_INSERT && key.mod & KMOD_SHIFT))
        paste(ui);
    else if (is_shortcut(key, SDLK_a, SDL_SCANCODE_A))
        ui_feed(ui, (UiInput){UI_SELECT_ALL});
    else if (is_shortcut(key, SDLK_c, SDL_SCANCODE_C))
        ui_feed(ui, (UiInput){UI_COPY});
    else if (is_shortcut(key, SDLK_x, SDL_SCANCODE_X))
        ui_feed(ui, (UiInput){UI_CUT});
    else if (meaning.action == UI_NEXT && key.mod & KMOD_SHIFT)
        ui_feed(ui, (UiInput){UI_PREVIOUS});
    else if (meaning.action)
        ui_feed(ui, (UiInput){meaning.action});
}

static void press_on_pad(MenuInput *input, Ui *ui, Meaning meaning) {
    if (meaning.action)
        ui_feed(ui, (UiInput){meaning.action, .from_pad = true});
    input->held = meaning.repeats ? meaning.action : UI_NOTHING;
    input->repeat_at_s = clock_seconds() + FIRST_REPEAT_S;
}

static void handle_stick(MenuInput *input, Ui *ui, const SDL_ControllerAxisEvent *event) {
    static const UiAction WAYS[2][2] = {{UI_LEFT, UI_RIGHT}, {UI_UP, UI_DOWN}};
    if (event->axis != SDL_CONTROLLER_AXIS_LEFTX && event->axis != SDL_CONTROLLER_AXIS_LEFTY)
        return;
    int axis = event->axis == SDL_CONTROLLER_AXIS_LEFTY, *pushed = &input->stick[axis];
    float share = axis_share(event->value);
    if (*pushed && share * (float)*pushed < STICK_RELEASED) {
        *pushed = 0;
        input->held = UI_NOTHING;
    }
    if (!*pushed && !input->stick[!axis] && fabsf(share) > STICK_PUSHED) {
        *pushed = share > 0 ? 1 : -1;
        press_on_pad(input, ui, (Meaning){0, WAYS[axis][share > 0], true});
    }
}

static void point(Ui *ui, UiAction action, Uint32 window, int x, int y) {
    int width = 1, height = 1;
    SDL_GetWindowSize(SDL_GetWindowFromID(window), &width, &height);
    Vec2 pointer = {(float)x / (float)width * ui->canvas->width,
                    (float)y / (float)height * ui->canvas->height};
    ui_feed(ui, (UiInput){action, .pointer = pointer});
}

void menu_input_handle(MenuInput *input, Ui *ui, const SDL_Event *event) {
    const SDL_MouseButtonEvent *mouse = &event->button;
    switch (event->type) {
    case SDL_KEYDOWN:
        handle_key(ui, &event->key);
        break;
    case SDL_TEXTINPUT:
        ui_feed(ui, (UiInput){UI_TYPE, .text = text_copy(event->text.text)});
        break;
    case SDL_MOUSEMOTION:
        /* A window that opens under a resting pointer reports it, and must not move the focus. */
        if (event->motion.xrel || event->motion.yrel)
            point(ui, UI_POINT, event->motion.windowID, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
        if (mouse->button == SDL_BUTTON_LEFT)
            point(ui, UI_CLICK, mouse->windowID, mouse->x, mouse->y);
        else if (mouse->button == SDL_BUTTON_X1)
            ui_feed(ui, (UiInput){UI_BACK});
        break;
    case SDL_MOUSEBUTTONUP:
        ui_feed(ui, (UiInput){UI_RELEASE});
        break;
    case SDL_MOUSEWHEEL:
        ui_feed(ui, (UiInput){UI_WHEEL, .wheel = event->wheel.preciseY});
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        press_on_pad(input, ui, meaning_of(BUTTONS, event->cbutton.button));
        break;
    case SDL_CONTROLLERBUTTONUP:
    case SDL_CONTROLLERDEVICEREMOVED:
        input->held = UI_NOTHING;
        break;
    case SDL_CONTROLLERAXISMOTION:
        handle_stick(input, ui, &event->caxis);
        break;
    default:
        break;
    }
}

void menu_input_repeat(MenuInput *input, Ui *ui) {
    if (!input->held || ui->queue.count > 0 || clock_seconds() < input->repeat_at_s)
        return;
    ui_feed(ui, (UiInput){input->held, .from_pad = true});
    input->repeat_at_s = clock_seconds() + REPEAT_S;
}
