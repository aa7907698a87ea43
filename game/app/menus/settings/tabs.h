/* The tabs of the Settings screen. */
#pragma once

#include "game/app/controls/capture.h"
#include "game/app/shell/app.h"

/* A tab's rows, as they are laid out in one frame. */
typedef struct {
    App *app;
    Ui *ui;
    Settings *settings;
    Box area;
    const char *about; /* the row that has the focus */
} Form;

/* Says what the last row does, if that has the focus. */
void form_explain(Form *form, const char *about);
void form_toggle(Form *form, const char *label, bool *on, const char *about);
void form_choice(Form *form, const char *label, int32_t *index, UiNames names, const char *about);
void form_slider(Form *form, const char *label, float *value, UiSlider slider, const char *about);

void show_graphics_tab(Form *form);

typedef struct {
    bool capturing, asking_to_reset;
    Action action;
    Capture capture;
    double waited_s;
} ControlsTab;

void show_controls_tab(Form *form, ControlsTab *tab);
/* The pad's name, and its stick and triggers as the dead zones shape them. */
void show_pad_panel(App *app, Box area);
void show_controls_dialogs(App *app, ControlsTab *tab);
bool controls_tab_handle(App *app, ControlsTab *tab, const SDL_Event *event);

/* The address is taken only when it is whole, so that no half-typed host is ever called. */
typedef struct {
    char address[URL_BYTES];
    bool edited;
} ServerTab;

void show_server_tab(Form *form, ServerTab *tab);
void server_tab_finish(App *app, ServerTab *tab);
