#include "game/app/multiplayer/shared_race.h"

#include "common/text.h"
#include "game/app/controls/key_hints.h"
#include "game/app/menus/screens.h"
#include "game/app/multiplayer/chat.h"
#include "game/app/multiplayer/link_news.h"
#include "game/app/multiplayer/name_tags.h"
#include "game/app/multiplayer/shared_results.h"
#include "game/app/race/driver_settings.h"
#include "game/app/race/menus.h"
#include "game/app/race/race_hud.h"
#include "game/view/hud/shapes.h"
#include "game/view/ui/look.h"

#define MAP_HEIGHT 200.0f

const Snapshot *shared_race_draw_world(SharedRace *race) {
    const App *app = race->visit->app;
    ViewFrame frame = {race_mirror_snapshot(race->mirror, race->followed),
                       .blend = playhead_blend(&race->link.playhead),
                       .seconds = race->ended_s > 0 ? 0 : (float)app->seconds, .width = app->width,
                       .height = app->height};
    RigMode mode = race->overlay == OVER_RESULTS ? RIG_TRACKSIDE : chosen_camera(&app->settings);
    frame.camera = rig_shoot(
        &race->rig,
        &(Shot){mode, &frame.snapshot->cars[0], app->venue.course, frame.blend, frame.seconds,
                (float)app->width / (float)app->height,
                race->overlay == OVER_NOTHING && driving_holds(&race->driving, ACTION_LOOK_BACK),
                app->settings.no_shake});
    view_draw(app->view, &frame);
    return frame.snapshot;
}

static void draw_hud(const SharedRace *race, const Snapshot *snapshot) {
    App *app = race->visit->app;
    bool driven = shared_race_is_driven(race);
    const char *names[MAX_CARS] = {0}, *tags[MAX_CARS] = {0};
    for (int i = 0; i < snapshot->car_count; i++) {
        int number = snapshot->cars[i].racer.number;
        names[i] = race->lineup.names[number];
        tags[i] = i > 0 && race->lineup.people[number] ? names[i] : NULL;
    }
    name_tags_draw(&app->canvas, snapshot, (Onlooker){&race->rig.camera, race->buildings},
                   playhead_blend(&race->link.playhead), tags);
    HudInfo info = {&race->lineup.setup, app->venue.course, .names = names,
                    .autopilot =
                        driven ? app->options->autopilot : !race->lineup.people[race->followed],
                    .stuck = is_stuck(race->stuck_s)};
    race_hud_draw(app, snapshot, info, driven ? HUD_KEYS_SHARED : HUD_KEYS_NONE);
}

static void draw_whom_is_watched(const SharedRace *race) {
    App *app = race->visit->app;
    HudRoom room = hud_begin(&app->canvas, app->settings.text_size);
    AUTO_FREE char *text =
        text_format("Watching %s  \u00b7  %s for another", race->lineup.names[race->followed],
                    key_hint(app, "", ACTION_STEER_LEFT, ACTION_STEER_RIGHT).name);
    hud_banner(&app->canvas, (Vec2){box_middle(room.box).x, room.box.y + room.box.height - 84},
               (Banner){text, 16, HUD_PLATE, CREAM});
    hud_end(&app->canvas, &room);
}

static void show_menu(SharedRace *race) {
    App *app = race->visit->app;
    Ui *ui = &app->ui;
    Box area = pause_menu_heading(ui, "MENU", race->lineup.setup.track->title, "The race goes on");
    bool resumed = ui_button(ui, cut_row(&area), "Resume");
    bool chats = ui_button(ui, cut_row(&area), "Chat");
    if (ui_button(ui, cut_row(&area), "Settings"))
        app_push(app, &SETTINGS_SCREEN, NULL);
    race->leaving = pause_menu_way_out(ui, &area, "Back to the room");
    if (shared_race_is_driven(race)) {
        ui_status(ui, &area, UI_PLAIN, "If you go, the AI drives your car until you take it back.");
        race_keys_draw(app, race->lineup.setup.mode, HUD_KEYS_SHARED);
    }
    if (resumed || chats || ui_back(ui, "Resume"))
        shared_race_cover(race, chats ? OVER_CHAT : OVER_NOTHING);
}

void shared_race_draw_interface(SharedRace *race, const Snapshot *snapshot) {
    fresh_chat_age(&race->chat, race->visit);
    if (race->overlay == OVER_MENU) {
        show_menu(race);
    } else if (race->overlay == OVER_RESULTS) {
        race->leaving = shared_results_show(race, snapshot);
    } else {
        draw_hud(race, snapshot);
        link_news_draw(race->visit, &race->link.playhead);
        if (!shared_race_is_driven(race))
            draw_whom_is_watched(race);
        if (fresh_chat_show(&race->chat, race->visit, MAP_HEIGHT, race->overlay == OVER_CHAT))
            shared_race_cover(race, OVER_NOTHING);
    }
}
