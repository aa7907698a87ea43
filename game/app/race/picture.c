#include "game/app/race/play.h"

#include "common/text.h"
#include "game/app/race/driver_settings.h"
#include "game/app/race/race_hud.h"

static int ghosts_in(const Play *play, const ViewFrame *frame, Ghost ghosts[GHOST_COUNT]) {
    const Snapshot *snapshot = frame->snapshot;
    float time_ms = ((float)(snapshot->tick - COUNTDOWN_TICKS - 1) + frame->blend) * TICK_S * 1000;
    int count = 0;
    for (GhostRole role = 0; role < GHOST_COUNT; role++)
        if (role != GHOST_RECORD || play->app->settings.ghost)
            count += race_ghost_at(&play->ghosts[role], time_ms, snapshot->cars[0].pose.position,
                                   &ghosts[count]);
    return count;
}

void play_draw_world(Play *play, ViewFrame frame) {
    const App *app = play->app;
    Shot shot = {play->phase == PHASE_RESULTS ? RIG_TRACKSIDE : chosen_camera(&app->settings),
                 &frame.snapshot->cars[0],
                 app->venue.course,
                 frame.blend,
                 frame.seconds,
                 (float)app->width / (float)app->height,
                 play->phase == PHASE_DRIVING && driving_holds(&play->driving, ACTION_LOOK_BACK),
                 app->settings.no_shake};
    Ghost ghosts[GHOST_COUNT];
    frame.camera = rig_shoot(&play->rig, &shot);
    frame.width = app->width;
    frame.height = app->height;
    frame.ghosts = ghosts;
    frame.ghost_count = ghosts_in(play, &frame, ghosts);
    frame.watched = play->overlay;
    view_draw(app->view, &frame);
}

static void draw_hud(const Play *play, const ViewFrame *frame) {
    App *app = play->app;
    const RaceGhost *rival = &play->ghosts[GHOST_RIVAL];
    Ghost ghosts[GHOST_COUNT];
    Vec3 places[GHOST_COUNT];
    HudInfo info = {
        &play->game.stage.setup,
        app->venue.course,
        play->game.board,
        .record = {"Your record", play->game.best.header.splits_ms.items},
        .rival = {rival->title, rival->splits_ms},
        .ghosts = places,
        .ghost_count = ghosts_in(play, frame, ghosts),
        .autopilot = app->options->autopilot,
        .stuck = is_stuck(play->stuck_s),
    };
    for (int i = 0; i < info.ghost_count; i++)
        places[i] = ghosts[i].pose.position;
    race_hud_draw(app, frame->snapshot, info, HUD_KEYS_ALONE);
}

RaceChoice play_draw_interface(Play *play, const ViewFrame *frame) {
    App *app = play->app;
    RaceMenu menu = {
        .game = &play->game,
        .snapshot = frame->snapshot,
        .caption = play->caption,
        .leave = app->screen_count > 1 ? "Quit to the menu" : "Quit",
        .is_round = play->round.score != NULL,
        .kept = play->replay_kept,
    };
    RaceChoice choice = CHOSE_NOTHING;
    if (play->phase == PHASE_PAUSED)
        choice = pause_menu_show(app, &menu, play->pause_reason);
    else if (play->phase == PHASE_RESULTS)
        choice = results_show(&app->ui, &menu);
    else
        draw_hud(play, frame);
    if (play->overlay)
        overlay_show(app, RACE_SYSTEMS, play->system_us, frame->snapshot);
    return choice;
}
