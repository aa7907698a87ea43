#include "game/app/shell/live_settings.h"

#include "common/clock.h"
#include "common/text.h"
#include "game/app/shell/shell.h"

/* So that dragging a slider is one write. */
#define SAVE_AFTER_S 0.4
#define LOOK_EVERY_S 0.5

static bool differ(const Settings *a, const Settings *b) {
    Settings scratch;
    return settings_follow(&scratch, a, b);
}

static void tell_of_fault(LiveSettings *live, const char *fault) {
    fprintf(stderr, PROGRAM ": %s\n", fault);
    error_format(&live->fault, "%s", fault);
}

/* A race from the command line only reads the file, so it may as well stay for its owner to mend.
 */
static void deal_with_fault(LiveSettings *live, App *app, Error *fault) {
    Error notice;
    if (app->options->race_at_once) {
        error_prepend(fault, "using the default settings, with sharing off");
        reloader_tell(&app->reloader, fault->message);
    } else {
        bool set_aside = settings_set_aside(&notice, fault) && notice.message[0];
        tell_of_fault(live, set_aside ? notice.message : fault->message);
    }
}

static void override(Settings *settings, const Options *options) {
    if (options->size) {
        text_store(settings->resolution, sizeof settings->resolution, options->size);
        settings->fullscreen = false;
    }
    if (options->preset)
        text_store(settings->config_name, sizeof settings->config_name, options->preset);
    /* Measurements and pictures are of the whole scene, with nothing shed. */
    if (options->screenshot || options->benchmark_s > 0)
        settings->target_fps = settings->frame_cap = settings->vsync = 0;
}

bool live_settings_load(LiveSettings *live, App *app, Error *err) {
    Error fault;
    if (app->options->preset && !preset_require(app->data->assets, app->options->preset, err))
        return error_wrap(err, "--preset");
    if (!settings_load(&live->on_disk, &fault, err))
        return false;
    if (fault.message[0])
        deal_with_fault(live, app, &fault);
    app->settings = live->on_disk;
    override(&app->settings, app->options);
    live->applied = live->saved = app->settings;
    return true;
}

static bool apply_preset(App *app, Error *err) {
    const Assets *assets = app->data->assets;
    const char *name = app->settings.config_name;
    const Preset *preset = name[0] ? preset_require(assets, name, err) : NULL;
    if (name[0] && !preset)
        ui_toast(&app->ui, UI_BAD, "config_name: %s", err->message);
    return view_set_preset(app->view, assets, preset ?: view_suggest_preset(assets),
                           app->settings.antialiasing, err);
}

bool live_settings_start(LiveSettings *live, App *app, Error *err) {
    Settings *settings = &app->settings;
    bool leaves_file_alone = app->options->race_at_once || live->fault.message[0];
    if (!settings->config_name[0]) {
        text_store(settings->config_name, sizeof settings->config_name,
                   view_suggest_preset(app->data->assets)->config_name);
        live->applied = *settings;
        if (leaves_file_alone)
            live->saved = *settings;
    }
    return apply_preset(app, err);
}

static void apply(App *app, const Settings *before) {
    const Settings *settings = &app->settings;
    Error err;
    window_apply(&app->window, before, settings);
    if (settings->vsync != before->vsync || settings->frame_cap != before->frame_cap ||
        settings->target_fps != before->target_fps)
        view_set_target_fps(app->view, window_reachable_fps(&app->window, settings));
    if ((!text_equal(settings->config_name, before->config_name) ||
         settings->antialiasing != before->antialiasing) &&
        !apply_preset(app, &err))
        ui_toast(&app->ui, UI_BAD, "%s", err.message);
}

bool app_save_settings(App *app) {
    LiveSettings *live = &app->shell->settings;
    if (!differ(&live->saved, &app->settings))
        return true;
    Error notice, err;
    bool saved = settings_set_aside(&notice, &err);
    if (saved && notice.message[0])
        tell_of_fault(live, notice.message);
    saved = saved && settings_save(&live->saved, &app->settings, &err);
    if (saved) {
        settings_follow(&live->on_disk, &live->saved, &app->settings);
    } else {
        fprintf(stderr, PROGRAM ": saving the settings: %s\n", err.message);
        ui_toast(&app->ui, UI_BAD, "This change lasts only until you quit: %s", err.message);
    }
    live->saved = app->settings;
    return saved;
}

/* Such as by `kerbside account share`, or in an editor. A file that is half edited is passed over.
 */
static void take_in_others_changes(LiveSettings *live, App *app) {
    AUTO_FREE char *path = player_path("config.json");
    struct stat file;
    if (stat(path, &file) < 0 ||
        (file.st_ino == live->file.st_ino && file.st_mtim.tv_sec == live->file.st_mtim.tv_sec &&
         file.st_mtim.tv_nsec == live->file.st_mtim.tv_nsec && file.st_size == live->file.st_size))
        return;
    live->file = file;
    Settings fresh;
    Error err;
    if (!settings_require(&fresh, &err))
        return;
    settings_follow(&app->settings, &live->on_disk, &fresh);
    live->saved = app->settings;
    live->on_disk = fresh;
}

void live_settings_update(LiveSettings *live, App *app) {
    double now_s = clock_seconds();
    if (differ(&live->applied, &app->settings)) {
        apply(app, &live->applied);
        live->applied = app->settings;
        live->changed_at_s = now_s;
    }
    if (now_s < live->changed_at_s + SAVE_AFTER_S)
        return;
    app_save_settings(app);
    if (now_s >= live->next_look_s) {
        live->next_look_s = now_s + LOOK_EVERY_S;
        take_in_others_changes(live, app);
    }
}
