/* What the widgets share: the player's input, the focus, and what is left to draw over them. */
#pragma once

#include "common/buffer.h"
#include "game/view/ui/canvas.h"

typedef enum {
    UI_NOTHING,
    UI_UP,
    UI_DOWN,
    UI_LEFT,
    UI_RIGHT,
    UI_NEXT,
    UI_PREVIOUS,
    UI_ACCEPT,
    UI_SPACE, /* accepts, except in a text field */
    UI_BACK,
    UI_LEAVE, /* a race or the city, from its menu */
    UI_NEXT_TAB,
    UI_PREVIOUS_TAB,
    UI_POINT,
    UI_CLICK,
    UI_RELEASE,
    UI_WHEEL,
    /* From here on they edit text. */
    UI_TYPE,
    UI_ERASE_BEHIND,
    UI_ERASE_AHEAD,
    UI_TO_START,
    UI_TO_END,
    UI_SELECT_ALL,
    UI_COPY,
    UI_CUT,
} UiAction;

typedef struct {
    UiAction action;
    bool from_pad;
    Vec2 pointer; /* in the canvas's units */
    float wheel;  /* notches away from the player */
    char *text;   /* for UI_TYPE; the Ui frees it */
} UiInput;

typedef enum { CUE_NONE, CUE_MOVE, CUE_ACCEPT, CUE_BACK, CUE_REFUSE } UiCue;
typedef enum { UI_PLAIN, UI_GOOD, UI_BAD } UiTone;

enum { UI_LABEL_BYTES = 128, UI_MAX_HINTS = 6, UI_MAX_TOASTS = 3 };

typedef uint64_t UiId;

typedef struct {
    UiId id;
    Box box;
    const void *scroll; /* that it is in, or NULL */
    bool hidden;        /* by that scroll */
    char label[UI_LABEL_BYTES], value[UI_LABEL_BYTES];
} UiWidget;

/* If its widget goes, the nearest to its box takes over. With {0}, the first does. */
typedef struct {
    UiId id;
    Box box;
} UiFocus;

typedef struct {
    char key[24], does[48];
} UiHint;

typedef struct {
    Error text;
    UiTone tone;
    float age_s;
} UiToast;

typedef struct {
    UiId field;
    size_t caret; /* in bytes */
    bool all_selected;
    bool keyboard_shown, shifted;           /* the one on the screen */
    UiInput keyed;                          /* on it, for the field to take in the next frame */
    char label[UI_LABEL_BYTES], shown[512]; /* of the field that it types in */
} UiEditing;

typedef struct {
    Canvas *canvas;
    float text_size; /* 1 is normal */
    bool still;      /* no transitions */
    float seconds;   /* since the last frame */
    double time_s;

    GROWING(UiInput) queue;
    UiInput input; /* this frame's, until a widget takes it */
    bool on_pad, dragging;
    Vec2 pointer;
    UiCue cue; /* the sound that this frame calls for */

    GROWING(UiWidget) widgets; /* those within reach, so far in this frame */
    bool settled;              /* they are as in the last frame, so input may be taken */
    bool idle;                 /* this frame shows the outcome of all input */
    const void *scroll;
    UiFocus focus, focus_under_dialog;
    UiFocus focus_on_new_page;
    bool page_turned; /* during this frame, after some of the old page was drawn */
    float focus_age_s;
    bool follow_focus, focus_next;
    UiId dialog, last_dialog; /* of this frame and the last; 0 for none */
    bool in_dialog, has_field;
    bool choices_locked; /* they invite no step, but report one, so that it can be refused */
    Box dialog_buttons;
    UiEditing editing;
    char *copied; /* for the clipboard; whoever takes it frees it */

    UiHint hints[UI_MAX_HINTS];
    int hint_count;
    bool shows_hints;
    UiHint back;
    Box back_box;
    UiToast toasts[UI_MAX_TOASTS];
    int toast_count;
    float toasts_lowered; /* for this frame, by a screen that has something in their corner */
} Ui;

void ui_free(Ui *ui);

/* Input waits its turn, so that none is lost or taken out of order however slow the frames are. */
void ui_feed(Ui *ui, UiInput input);
/* Whether any of it could leave the page. */
bool ui_has_choice_queued(const Ui *ui);
void ui_begin(Ui *ui, float seconds);
void ui_end(Ui *ui);
/* For another screen, with the focus that it had. */
void ui_turn_page(Ui *ui, UiFocus focus);

/* Gives the focus to the next widget that is called. */
void ui_focus_next(Ui *ui);
/* Whether the widget that was called last has the focus. */
bool ui_last_is_focused(const Ui *ui);

/* For making widgets. */

typedef struct {
    UiId id;
    bool focused, clicked;
    float glow; /* rises from 0 to 1 as it takes the focus */
} UiTouch;

/* `value` is for the transcript, and may be NULL. */
UiTouch ui_touch(Ui *ui, Box box, const char *label, const char *value);
/* Whether this is the frame's input. If so, nothing else gets it. */
bool ui_take(Ui *ui, UiAction action);
/* Moves on to the next input within this frame, if that edits text too. */
void ui_take_more_text(Ui *ui);
/* For a widget that has changed what the screen will show. */
void ui_acted(Ui *ui, UiCue cue);
/* Between these two, widgets belong to a dialog, and no others are within reach. */
void ui_enter_dialog(Ui *ui, const char *title);
void ui_leave_dialog(Ui *ui);
/* By click, Enter, Space or A. It gives the cue. */
bool ui_pressed(Ui *ui, UiTouch touch);
