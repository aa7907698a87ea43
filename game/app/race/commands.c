#include "game/app/race/play.h"

#include "game/app/menus/screens.h"
#include "game/app/race/driver_settings.h"
#include "game/app/records.h"
#include "game/app/replays/replay_screen.h"

static bool shows_menu(const Play *play) {
    return play->phase == PHASE_PAUSED || play->phase == PHASE_RESULTS;
}

void play_enter(Play *play, Phase phase) {
    App *app = play->app;
    play->phase = phase;
    play->phase_s = 0;
    play->pause_reason = "";
    play->rumble = (Rumble){0};
    play->pad_losses = app->pads.losses;
    ui_turn_page(&app->ui, (UiFocus){0});
    driving_resume(&play->driving, &app->settings.bindings, &app->pads);
}

static void pause_because(Play *play, const char *reason) {
    if (play->phase != PHASE_DRIVING || play->app->options->autopilot ||
        play->app->options->screenshot)
        return;
    play_enter(play, PHASE_PAUSED);
    play->pause_reason = reason;
}

void play_watch_pads(Play *play) {
    if (play->pad_losses != play->app->pads.losses)
        pause_because(play, "The gamepad was unplugged.");
}

static void cut_to_new_race(Play *play) {
    view_reset(play->app->view);
    play->rig = (CameraRig){0};
    play_take_new_race(play);
}

static void restart(Play *play) {
    play_settle(play);
    if (play->round.score && play->game.posting)
        return;
    game_restart(&play->game);
    play_enter(play, PHASE_DRIVING);
    cut_to_new_race(play);
}

static void keep_replay(Play *play) {
    Error err;
    play->replay_kept = records_keep(&play->game.encoded, &err);
    if (play->replay_kept)
        ui_toast(&play->app->ui, UI_GOOD, "Kept, under Replays");
    else
        ui_toast(&play->app->ui, UI_BAD, "%s", err.message);
}

void play_obey(Play *play, RaceChoice choice) {
    App *app = play->app;
    if (choice != CHOSE_NOTHING)
        play_settle(play);
    if (choice == CHOSE_RESUME && play->phase == PHASE_PAUSED)
        play_enter(play, PHASE_DRIVING);
    if (choice == CHOSE_RESTART)
        restart(play);
    if (choice == CHOSE_SETTINGS)
        app_push(app, &SETTINGS_SCREEN, NULL);
    if (choice == CHOSE_WATCH)
        app_push(app, &REPLAY_SCREEN, &(ReplayRequest){.bytes = &play->game.encoded});
    if (choice == CHOSE_KEEP)
        keep_replay(play);
    if (choice == CHOSE_LEAVE)
        app_pop(app);
}

static void use_checkpoint(Play *play, bool saving) {
    Reloader *reloader = &play->app->reloader;
    Error err;
    play_settle(play);
    if (saving) {
        game_save_checkpoint(&play->game);
        reloader_tell(reloader, "checkpoint saved; F9 goes back to it");
    } else if (game_restore_checkpoint(&play->game, &err)) {
        cut_to_new_race(play);
        reloader_tell(reloader, "checkpoint restored");
    } else {
        reloader_tell(reloader, err.message);
    }
}

/* These go by the key's label, as the screen names it, and cannot be rebound. */
static void obey_fixed_key(Play *play, SDL_Keycode key) {
    play->overlay ^= key == SDLK_F3;
    play->outline ^= key == SDLK_F4;
    if ((key == SDLK_F5 || key == SDLK_F9) && play->app->options->developer)
        use_checkpoint(play, key == SDLK_F5);
}

/* Enter and A choose what has the focus in a menu, whatever they do in a race. */
static bool accepts_in_menus(const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN)
        return event->key.keysym.sym == SDLK_RETURN || event->key.keysym.sym == SDLK_KP_ENTER;
    return event->type == SDL_CONTROLLERBUTTONDOWN &&
           event->cbutton.button == SDL_CONTROLLER_BUTTON_A;
}

static bool obey_actions(Play *play, ActionSet begun) {
    static const Phase AFTER_PAUSE_KEY[] = {[PHASE_DRIVING] = PHASE_PAUSED,
                                            [PHASE_PAUSED] = PHASE_DRIVING,
                                            [PHASE_FINISHING] = PHASE_RESULTS};
    if (begun & ACTION_BIT(ACTION_RESTART))
        restart(play);
    else if (begun & ACTION_BIT(ACTION_PAUSE) && play->phase != PHASE_RESULTS)
        play_enter(play, AFTER_PAUSE_KEY[play->phase]);
    else if (begun & ACTION_BIT(ACTION_CAMERA) && play->phase == PHASE_DRIVING)
        switch_camera(&play->app->settings);
    else
        return false;
    return true;
}

bool play_handle_event(Play *play, const SDL_Event *event) {
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        pause_because(play, "The window lost the keyboard.");
    ActionSet begun = driving_handle(&play->driving, &play->app->settings.bindings, event);
    if (event->type == SDL_KEYDOWN) {
        SDL_Keycode key = event->key.keysym.sym;
        /* A held accelerator or a late handbrake must not work the menu. */
        if (event->key.repeat || (key == SDLK_SPACE && shows_menu(play)))
            return true;
        obey_fixed_key(play, key);
        begun |= key == SDLK_ESCAPE ? ACTION_BIT(ACTION_PAUSE) : 0;
    }
    if (shows_menu(play) && accepts_in_menus(event))
        return false;
    return obey_actions(play, begun) || !shows_menu(play);
}
