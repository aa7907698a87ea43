#include "game/app/shell/soundtrack.h"

static void set_volumes(Mixer *mixer, const Settings *settings) {
    mixer_set_volume(mixer, BUS_EFFECTS, settings->volume * settings->effects_volume);
    mixer_set_volume(mixer, BUS_ENGINES, settings->volume * settings->engine_volume);
    mixer_set_volume(mixer, BUS_INTERFACE, settings->volume * settings->interface_volume);
    mixer_set_volume(mixer, BUS_MUSIC, settings->volume * settings->music_volume);
}

static void play_cue(const App *app) {
    static const char *const SOUNDS[] = {[CUE_MOVE] = "ui_move",
                                         [CUE_ACCEPT] = "ui_accept",
                                         [CUE_BACK] = "ui_back",
                                         [CUE_REFUSE] = "ui_refuse"};
    const Sound *sound =
        app->ui.cue ? assets_find(app->data->assets, &SOUND_KIND, SOUNDS[app->ui.cue]) : NULL;
    if (sound)
        mixer_play(app->window.mixer, &(Noise){sound, .volume = 0.2f, .pitch = 1});
}

/* A race's tune goes on under its pause menu and the settings. */
static const char *track_being_raced(const App *app) {
    for (int i = 0; i < app->screen_count; i++)
        if (app->screens[i].arrived)
            return venue_asset(&app->venue)->name;
    return NULL;
}

void soundtrack_update(const App *app) {
    Mixer *mixer = app->window.mixer;
    set_volumes(mixer, &app->settings);
    play_cue(app);
    mixer_set_music(mixer, music_for(app->data->assets, track_being_raced(app)));
}
