#include "game/app/menus/screens.h"
#include "game/app/menus/settings/tabs.h"
#include "game/view/ui/look.h"

typedef enum {
    TAB_GRAPHICS,
    TAB_AUDIO,
    TAB_CONTROLS,
    TAB_GAMEPLAY,
    TAB_ACCESSIBILITY,
    TAB_SERVER
} Tab;

static const char *const TAB_NAMES[] = {"Graphics",      "Audio",  "Controls", "Gameplay",
                                        "Accessibility", "Server", NULL};

typedef struct {
    int32_t tab;
    UiScroll scroll;
    ControlsTab controls;
    ServerTab server;
} SettingsScreen;

static void show_audio_tab(Form *form) {
    Settings *settings = form->settings;
    const UiSlider level = {0, 1, 0.05f};
    form_slider(form, "Volume", &settings->volume, level, "All sound together.");
    form_slider(form, "Music", &settings->music_volume, level, "In menus and in races.");
    form_slider(form, "Engines", &settings->engine_volume, level, "Yours and your rivals'.");
    form_slider(form, "Effects", &settings->effects_volume, level, "Tyres, crashes and the wind.");
    form_slider(form, "Interface", &settings->interface_volume, level, "The clicks of the menus.");
    form->area = box_inset(form->area, UI_GAP, UI_GAP);
    if (!form->app->window.audio)
        ui_status(form->ui, &form->area, UI_PLAIN,
                  "No sound device was found, so the game is silent.");
}

static void show_gameplay_tab(Form *form) {
    Settings *settings = form->settings;
    form_choice(form, "Units", &settings->units, NAMES("Metric", "Imperial"),
                "Kilometres or miles, for speeds and distances.");
    form_choice(form, "Gearbox", &settings->gearbox, NAMES("Automatic", "Manual"),
                "With a manual one you shift up and down yourself. The Controls tab has the keys.");
    form_toggle(form, "Assists", &settings->assists,
                "Holds back wheelspin and helps to catch a slide. Races are ranked either way.");
    form_choice(form, "Camera", &settings->camera, NAMES("Chase", "Bonnet"),
                "Behind the car, or on its nose. You can also change it as you drive.");
    form_toggle(form, "Ghost", &settings->ghost,
                "Shows your best run as a car that you can see through.");
}

static void show_accessibility_tab(Form *form) {
    Settings *settings = form->settings;
    int32_t size = (int32_t)lroundf((settings->text_size - 1) / (LARGEST_TEXT_SIZE - 1) * 2);
    if (ui_choice(form->ui, cut_row(&form->area), "Text size", &size,
                  NAMES("Normal", "Large", "Largest")))
        settings->text_size = (const float[]){1, 1.2f, LARGEST_TEXT_SIZE}[size];
    form_explain(form, "In the menus and in a race.");
    form_toggle(
        form, "No shake", &settings->no_shake,
        "Holds the camera steady in crashes and on rough ground, and stops menus from sliding.");
    form_toggle(form, "Auto-accelerate", &settings->auto_accelerate,
                "The car accelerates by itself whenever you are not braking.");
}

static void show_tab(SettingsScreen *screen, Form *form) {
    switch ((Tab)screen->tab) {
    case TAB_GRAPHICS:
        show_graphics_tab(form);
        break;
    case TAB_AUDIO:
        show_audio_tab(form);
        break;
    case TAB_CONTROLS:
        show_controls_tab(form, &screen->controls);
        break;
    case TAB_GAMEPLAY:
        show_gameplay_tab(form);
        break;
    case TAB_ACCESSIBILITY:
        show_accessibility_tab(form);
        break;
    case TAB_SERVER:
        show_server_tab(form, &screen->server);
        break;
    }
}

static void show_about(Ui *ui, Box box, const char *about) {
    float width = ui_panel_inside(box).width;
    box.height = minf(box.height, ui_paragraph_height(ui, width, UI_BODY, about) + box.height -
                                      ui_panel_inside(box).height);
    Box inside = ui_panel(ui, box);
    ui_paragraph(ui, &inside, UI_BODY, about);
}

static void show_settings(App *app, void *state) {
    SettingsScreen *screen = state;
    Ui *ui = &app->ui;
    Box area = ui_page(ui, "Settings");
    Box tabs = cut_row(&area);
    if (ui_tabs(ui, tabs, &screen->tab, TAB_NAMES)) {
        server_tab_finish(app, &screen->server);
        screen->scroll = (UiScroll){0};
        if (!ui_last_is_focused(ui))
            ui_focus_next(ui);
    }
    cut_top(&area, 0);
    Box side = cut_right(&area, area.width * 0.3f);
    cut_right(&area, UI_GAP);
    Form form = {app, ui, &app->settings, ui_scroll_begin(ui, &screen->scroll, area),
                 "Changes apply at once, and are saved."};
    show_tab(screen, &form);
    ui_scroll_end(ui, &screen->scroll, form.area);
    if (screen->tab == TAB_CONTROLS)
        show_pad_panel(app, ui_panel(ui, cut_bottom(&side, 144)));
    show_about(ui, side, form.about);
    if (ui_back(ui, "Back"))
        app_pop(app);
    show_controls_dialogs(app, &screen->controls);
}

static bool handle_event(App *app, void *state, const SDL_Event *event) {
    return controls_tab_handle(app, &((SettingsScreen *)state)->controls, event);
}

static void close_settings(App *app, void *state) {
    server_tab_finish(app, &((SettingsScreen *)state)->server);
}

const ScreenType SETTINGS_SCREEN = {"settings", sizeof(SettingsScreen), .event = handle_event,
                                    .show = show_settings, .close = close_settings};
