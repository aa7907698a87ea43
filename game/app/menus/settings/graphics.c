#include "common/text.h"
#include "game/app/menus/settings/tabs.h"

enum { MAX_PRESETS = 64, MAX_SIZES = 128 };

static void choose_preset(Form *form) {
    const Preset *presets[MAX_PRESETS];
    const char *titles[MAX_PRESETS + 1] = {0};
    const Assets *assets = form->app->data->assets;
    char *name = form->settings->config_name;
    Error none;
    const Preset *present = preset_require(assets, name, &none) ?: view_suggest_preset(assets);
    int32_t index = 0;
    for (int i = 0, count = presets_in_order(assets, presets, MAX_PRESETS); i < count; i++) {
        titles[i] = presets[i]->title;
        index = presets[i] == present ? i : index;
    }
    if (ui_choice(form->ui, cut_row(&form->area), "Preset", &index, titles))
        text_store(name, sizeof form->settings->config_name, presets[index]->config_name);
    form_explain(form, presets[index]->about);
}

/* The nearest of `keys` beyond `present` in that direction, and past the end the first again. */
static int step_among(const float *keys, int count, float present, int step) {
    int nearest = -1, first = 0;
    float way = (float)step;
    for (int i = 0; i < count; i++) {
        if (keys[i] * way > present * way && (nearest < 0 || keys[i] * way < keys[nearest] * way))
            nearest = i;
        first = keys[i] * way < keys[first] * way ? i : first;
    }
    return nearest < 0 ? first : nearest;
}

/* Automatic, which is {0}, then the usual sizes that fit on the display, and its own modes. */
static int list_sizes(const App *app, SDL_Point sizes[MAX_SIZES]) {
    static const SDL_Point USUAL[] = {{960, 540},   {1280, 720},  {1600, 900},  {1920, 1080},
                                      {2560, 1080}, {2560, 1440}, {3440, 1440}, {3840, 2160}};
    int display = SDL_GetWindowDisplayIndex(app->window.window), count = 0;
    SDL_DisplayMode desktop = {0}, mode;
    SDL_GetDesktopDisplayMode(display, &desktop);
    sizes[count++] = (SDL_Point){0};
    for (size_t i = 0; i < COUNT_OF(USUAL); i++)
        if (i == 0 || (USUAL[i].x <= desktop.w && USUAL[i].y <= desktop.h))
            sizes[count++] = USUAL[i];
    for (int i = 0; count < MAX_SIZES && SDL_GetDisplayMode(display, i, &mode) == 0; i++)
        if (mode.w != sizes[count - 1].x || mode.h != sizes[count - 1].y)
            sizes[count++] = (SDL_Point){mode.w, mode.h};
    return count;
}

/* Sorts by width, and then by height. */
static float size_key(SDL_Point size) {
    return (float)size.x + (float)size.y / (float)(size.x + size.y + 1);
}

static void choose_resolution(Form *form) {
    Settings *settings = form->settings;
    SDL_Point present = {0}, sizes[MAX_SIZES];
    AUTO_FREE char *shown = size_parse(settings->resolution, &present.x, &present.y)
                                ? text_format("%d \u00d7 %d", present.x, present.y)
                                : text_copy("Automatic");
    int step = ui_stepper(form->ui, cut_row(&form->area), "Resolution", shown);
    form_explain(form, "The size of the window, or of the picture that is stretched over the "
                       "display in fullscreen. Automatic is the sharpest there.");
    if (!step)
        return;
    float keys[MAX_SIZES];
    int count = list_sizes(form->app, sizes);
    for (int i = 0; i < count; i++)
        keys[i] = size_key(sizes[i]);
    SDL_Point size = sizes[step_among(keys, count, size_key(present), step)];
    if (size.x)
        snprintf(settings->resolution, sizeof settings->resolution, "%d:%d", size.x, size.y);
    else
        text_store(settings->resolution, sizeof settings->resolution, RESOLUTION_AUTO);
}

static void choose_rate(Form *form, const char *label, float *fps, const char *about) {
    static const float RATES[] = {0, 30, 60, 90, 120, 144, 165, 240};
    AUTO_FREE char *shown = *fps > 0 ? text_format("%g fps", *fps) : text_copy("None");
    int step = ui_stepper(form->ui, cut_row(&form->area), label, shown);
    form_explain(form, about);
    if (step)
        *fps = RATES[step_among(RATES, COUNT_OF(RATES), *fps, step)];
}

void show_graphics_tab(Form *form) {
    Settings *settings = form->settings;
    choose_preset(form);
    choose_resolution(form);
    form_toggle(form, "Fullscreen", &settings->fullscreen,
                "Fills the display. F11 switches it at any time.");
    form_toggle(form, "Vsync", &settings->vsync,
                "Waits for the display, so that the picture never tears. Off answers the controls "
                "a little sooner.");
    choose_rate(form, "Frame cap", &settings->frame_cap,
                "The most frames to draw in a second. A cap saves power, and never changes how a "
                "car drives.");
    choose_rate(form, "Target frame rate", &settings->target_fps,
                "Below this, particles, shadows and far scenery are thinned out.");
    form_choice(form, "Antialiasing", &settings->antialiasing, NAMES("As the preset", "On", "Off"),
                "Smooths the edges of things.");
}
