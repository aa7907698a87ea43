#include "game/app/multiplayer/pages.h"

#include "common/clock.h"
#include "common/text.h"
#include "game/app/menus/cards.h"
#include "game/app/menus/screens.h"
#include "game/app/menus/words.h"
#include "game/app/multiplayer/chat.h"
#include "game/sim/shared/lineup.h"
#include "game/view/ui/look.h"

#define CATCHING_UP_S 1.5
#define MEMBER_ROW 26.0f

void room_page_clear(RoomPage *page) {
    choices_free(&page->choices);
    *page = (RoomPage){.chose = page->chose};
}

static void show_settings(RoomPage *page, Visit *visit, Box *area, bool is_host) {
    Ui *ui = &visit->app->ui;
    const GameView *game = &visit->lobby->game;
    GameSettings settings =
        clock_seconds() < page->edited_s + CATCHING_UP_S ? page->edited : game->settings;
    bool locked = !is_host || game->under_way;
    ui->choices_locked = locked;
    bool changed = choose_mode(visit, cut_row(area), &settings);
    changed |= choose_place(visit, cut_row(area), &settings);
    if (!mode_is_open(settings.mode)) {
        changed |= choose_count(ui, cut_row(area), "Laps", &settings.laps, MAX_LAPS);
        changed |= choose_count(ui, cut_row(area), "Grid", &settings.cars, MAX_SEATS);
        changed |= choose_ai_level(ui, cut_row(area), &settings.ai, LEAST_SHARED_AI);
    }
    ui->choices_locked = false;
    if (changed && locked) {
        ui->cue = CUE_REFUSE;
        ui_toast(ui, UI_PLAIN, is_host ? "The game is under way." : "The game's host sets this.");
    } else if (changed) {
        page->edited = settings;
        page->edited_s = clock_seconds();
        lobby_ask(visit->lobby, "settings", message_from(&GAME_SETTINGS_SCHEMA, &settings));
    }
}

static bool has_karts(const GameMode *mode) {
    return mode->car_kind == &CHARACTER_KIND;
}

/* What Single Player was left at, unless the command line says otherwise. */
static Choice present_choice(const RoomPage *page, const App *app, const GameMode *mode) {
    const RaceOptions *given = page->chose ? &(RaceOptions){0} : &app->options->race;
    const Settings *settings = &app->settings;
    Choice choice = {.autopilot = app->options->autopilot};
    Error unsuited;
    text_store(choice.car, sizeof choice.car,
               given->car
                   ?: has_karts(mode) ? settings->last_character
                                      : settings->last_car);
    if (!assets_find_shipped(app->data->assets, mode->car_kind, choice.car))
        choice.car[0] = '\0';
    if (has_karts(mode))
        text_store(choice.kart.text, sizeof choice.kart, given->kart ?: settings->last_kart);
    if (!mode_check_choice(mode, app->data->assets, &choice, &unsuited))
        choice.kart = (KartBuildText){""};
    return choice;
}

static void step_car(const RoomPage *page, App *app, const Car *car, int step) {
    int count = 0, index = 0;
    for (; (size_t)count < page->choices.cars.count; count++) {
        const Car *other = page->choices.cars.items[count].car;
        if (!other->asset.shipped)
            break;
        index = other == car ? count : index;
    }
    if (count > 0)
        choices_take_car(&page->choices, app, (index + count + step) % count);
}

/* Returns the car. */
static const Car *show_choice(RoomPage *page, Visit *visit, Box *area, const GameMode *mode) {
    App *app = visit->app;
    Ui *ui = &app->ui;
    Choice choice = present_choice(page, app, mode);
    const Car *car = lineup_find(app->data->assets, mode->car_kind, choice.car);
    int step = ui_stepper(ui, cut_row(area), car_label(has_karts(mode)), car->title);
    if (step)
        step_car(page, app, car, step);
    bool to_workshop = has_karts(mode) &&
                       ui_button_as(ui, cut_row(area), (UiButton){"Workshop", "Build your kart"});
    if (to_workshop)
        app_push(app, &KART_WORKSHOP_SCREEN, NULL);
    page->chose |= step || to_workshop;
    if (text_equal(choice.car, page->told.car) &&
        text_equal(choice.kart.text, page->told.kart.text))
        return car;
    page->told = choice;
    lobby_ask(visit->lobby, "choose", message_from(&CHOICE_SCHEMA, &choice));
    return car;
}

static void show_sharing(Visit *visit, Box *area) {
    App *app = visit->app;
    if (visit->lobby->posts_results && app->online.account.token[0])
        ui_toggle(&app->ui, cut_row(area), "Share my results", &app->settings.share_scores);
}

static void show_readiness(RoomPage *page, Visit *visit, Box row, const Member *own) {
    Ui *ui = &visit->app->ui;
    Lobby *lobby = visit->lobby;
    if (!page->shown_before)
        ui_focus_next(ui);
    page->shown_before = true;
    if (lobby->game.under_way) {
        bool has_a_car = lobby->admission.seat_key[0] && !lobby->results_json;
        const char *way_in = mode_is_open(lobby->game.settings.mode) ? "Drop in"
                             : has_a_car                             ? "Take your car back"
                                                                     : "Watch";
        if (ui_button_as(ui, row, (UiButton){way_in, .primary = true}))
            lobby_ask(lobby, "play", json_true());
        return;
    }
    bool may_force = own->host && lobby->game.members.count > 1;
    Box force = may_force ? cut_right(&row, row.width * 0.45f) : row;
    bool by_itself = visit->app->options->autopilot && !page->readied;
    page->readied = true;
    if (ui_button_as(ui, row,
                     (UiButton){own->ready ? "Cancel ready" : "Ready", .primary = !own->ready}) ||
        by_itself)
        lobby_ask(lobby, "ready", json_boolean(!own->ready));
    if (may_force && ui_button(ui, force, "Start now"))
        lobby_ask(lobby, "start", NULL);
}

static void draw_member(const Visit *visit, Box line, const Member *member, const GameMode *mode) {
    App *app = visit->app;
    Ui *ui = &app->ui;
    const GameView *game = &visit->lobby->game;
    const Car *car = lineup_find(app->data->assets, mode->car_kind, member->choice.car);
    bool good = game->under_way ? member->playing : member->ready;
    const char *doing = mode->join ? (good ? "In town" : "Out") : (good ? "Racing" : "Watching");
    const char *state = game->under_way ? doing : (good ? "\u2713 Ready" : "Not ready");
    float width = line.width;
    ui_label(ui, cut_right(&line, 54), text_in(UI_NOTE, UI_MUTED, ALIGN_RIGHT), "%d ms",
             member->ping_ms);
    ui_label(ui, cut_right(&line, 72), text_in(UI_NOTE, good ? TEAL : UI_MUTED, ALIGN_LEFT), "%s",
             state);
    if (car && width > 360)
        ui_label(ui, cut_right(&line, width * 0.26f), UI_NOTE, "%s", car->title);
    ui_label(ui, line,
             (TextStyle){FACE_TEXT, 17, member == lobby_own_member(visit->lobby) ? AMBER : CREAM},
             "%s%s%s", member->name, member->host ? " (host)" : "",
             member->choice.autopilot ? " (AI)" : "");
}

static void draw_outlook(Ui *ui, Box line, const GameView *game) {
    int ready = 0, count = game->members.count, empty_seats = game->settings.cars - count;
    bool open = mode_is_open(game->settings.mode);
    for (int i = 0; i < count; i++)
        ready += game->members.items[i].ready;
    if (game->under_way)
        ui_label(ui, line, UI_HEADING, open ? "The city is open" : "The race is under way");
    else if (count < game->settings.min_players)
        ui_label(ui, line, UI_HEADING, "Waiting for %d more", game->settings.min_players - count);
    else
        ui_label(ui, line, UI_HEADING, "%d of %d ready", ready, count);
    if (empty_seats > 0 && !game->under_way && !open)
        ui_label(ui, line, text_in(UI_NOTE, UI_MUTED, ALIGN_RIGHT), "and %d AI", empty_seats);
}

static void show_members(const RoomPage *page, const Visit *visit, Box area, const GameMode *mode) {
    enum { ONE_COLUMN_UP_TO = 8 };
    Ui *ui = &visit->app->ui;
    const GameView *game = &visit->lobby->game;
    int columns = game->members.count > ONE_COLUMN_UP_TO ? 2 : 1;
    int rows = (game->members.count + columns - 1) / columns;
    for (size_t i = 0; columns == 1 && i < page->choices.tracks.count; i++) {
        const TrackEntry *entry = &page->choices.tracks.items[i];
        if (text_equal(entry->track->asset.name, game->settings.track))
            draw_track_map(ui, box_inset(cut_right(&area, area.width * 0.3f), 12, 8),
                           entry->outline, CREAM);
    }
    draw_outlook(ui, cut_top(&area, 22), game);
    float step = minf(MEMBER_ROW, area.height / (float)rows);
    for (int i = 0; i < game->members.count; i++) {
        Box column = box_inset(box_column(area, i / rows, columns), columns > 1 ? 4 : 0, 0);
        draw_member(visit, (Box){column.x, column.y + step * (float)(i % rows), column.width, step},
                    &game->members.items[i], mode);
    }
}

static void follow_mode(RoomPage *page, App *app, const GameMode *mode, const GameView *game) {
    if (page->filled_for != mode) {
        choices_fill(&page->choices, app->data->assets, has_karts(mode) ? MODE_KART : MODE_RACE);
        page->filled_for = mode;
        page->told = (Choice){0};
    }
    /* The scene behind the page is the track, which is then loaded by the time that it is raced. */
    for (size_t i = 0; i < page->choices.tracks.count; i++)
        if (text_equal(page->choices.tracks.items[i].track->asset.name, game->settings.track))
            app_preview_track(app, page->choices.tracks.items[i].track);
}

void room_page_show(RoomPage *page, Visit *visit) {
    static const Member NOBODY_YET;
    App *app = visit->app;
    Ui *ui = &app->ui;
    Lobby *lobby = visit->lobby;
    const Member *own = lobby_own_member(lobby) ?: &NOBODY_YET;
    const GameMode *mode = mode_named(lobby->game.settings.mode) ?: GAME_MODES[0];
    follow_mode(page, app, mode, &lobby->game);
    Box area = ui_page(ui, lobby->game.name), side = cut_left(&area, area.width * 0.4f);
    Box readiness = cut_bottom(&side, 60);
    cut_left(&area, UI_GAP);
    show_settings(page, visit, &side, own->host);
    const Car *car = show_choice(page, visit, &side, mode);
    show_sharing(visit, &side);
    show_readiness(page, visit, readiness, own);

    if (visit->invitation)
        ui_label(ui, cut_top(&area, 22), text_in(UI_NOTE, CREAM, ALIGN_LEFT), "%s",
                 visit->invitation);
    show_members(page, visit, ui_panel(ui, cut_top(&area, area.height * 0.52f)), mode);
    chat_show_field(visit, cut_bottom(&area, UI_ROW));
    draw_car_model(app, ui_panel(ui, cut_right(&area, area.width * 0.36f)), &page->choices, car);
    chat_draw_lines(ui, ui_panel(ui, area), lobby, 0, false);
    if (ui_back(ui, "Leave the game"))
        lobby_ask(lobby, "leave", NULL);
}
