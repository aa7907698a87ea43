#include "game/app/menus/screens.h"

#include "common/text.h"
#include "common/unused.h"
#include "game/app/multiplayer/pages.h"
#include "game/app/multiplayer/shared_city_screen.h"
#include "game/app/multiplayer/shared_race_screen.h"
#include "game/net/city/city_mode.h"
#include "game/net/race/race_mode.h"

/* The screen that plays each mode. Its argument is the Visit *. */
static const struct {
    const GameMode *mode;
    const ScreenType *screen;
} PLAYED_ON[] = {{&CIRCUIT_MODE, &SHARED_RACE_SCREEN},
                 {&KART_MODE, &SHARED_RACE_SCREEN},
                 {&CITY_MODE, &SHARED_CITY_SCREEN}};

typedef enum { PAGE_SERVERS, PAGE_WAITING, PAGE_TROUBLE, PAGE_GAMES, PAGE_ROOM } Page;

typedef struct {
    Visit visit;
    Page page;
    ServersPage servers;
    GamesPage games;
    RoomPage room;
    /* The workshop moves Single Player to karts, which a visit from here should not. */
    bool last_karts;
    int32_t last_mode;
} Multiplayer;

static bool open_menu(App *app, void *state, UNUSED const void *argument, UNUSED Error *err) {
    Multiplayer *menu = state;
    const Options *options = app->options;
    visit_open(&menu->visit, app);
    snprintf(menu->servers.port, sizeof menu->servers.port, "%d", USUAL_PORT);
    menu->last_karts = app->settings.last_karts;
    menu->last_mode = app->settings.last_mode;
    /* Only as the game starts, and not each time that the player comes back here. */
    if (options->join.address && !app->view) {
        menu->visit.errand = join_errand_from(&options->join, &options->race);
        if (options->city)
            text_store(menu->visit.errand.request.settings.mode, NAME_BYTES, CITY_MODE.name);
        visit_connect(&menu->visit, options->join.address);
    }
    return true;
}

static void close_menu(UNUSED App *app, void *state) {
    Multiplayer *menu = state;
    room_page_clear(&menu->room);
    visit_close(&menu->visit);
}

static void update(UNUSED App *app, void *state) {
    visit_update(&((Multiplayer *)state)->visit);
}

static void resume(App *app, void *state) {
    Multiplayer *menu = state;
    app->settings.last_karts = menu->last_karts;
    app->settings.last_mode = menu->last_mode;
}

static Page page_for(const Visit *visit) {
    const Lobby *lobby = visit->lobby;
    if (!lobby)
        return visit->hosting.process ? PAGE_WAITING : PAGE_SERVERS;
    if (lobby->state == LOBBY_CLOSED)
        return PAGE_TROUBLE;
    if (visit->errand.stage != JOIN_DONE)
        return PAGE_WAITING;
    if (lobby->game.name[0])
        return PAGE_ROOM;
    return lobby->listed ? PAGE_GAMES : PAGE_WAITING;
}

static void show_waiting(Visit *visit) {
    Ui *ui = &visit->app->ui;
    Box button = ui_state(ui, ui_page(ui, "Multiplayer"), STATE_LOADING,
                          visit->lobby ? "Connecting" : "Starting your server",
                          visit->lobby ? visit->address : "");
    if (ui_button(ui, button, "Cancel") || ui_back(ui, "Cancel"))
        visit_disconnect(visit);
}

static char *sentence_of(const char *words) {
    char *sentence = text_format("%s.", words);
    sentence[0] = (char)SDL_toupper((unsigned char)sentence[0]);
    return sentence;
}

static void show_trouble(Visit *visit) {
    App *app = visit->app;
    Ui *ui = &app->ui;
    const Lobby *lobby = visit->lobby;
    bool outdated = text_equal(lobby->ending_code, "update");
    AUTO_FREE char *why = sentence_of(lobby->ending.message);
    const char *title = outdated            ? "Update needed"
                        : visit->remembered ? "Disconnected"
                                            : "Could not connect";
    const char *remedy = outdated                ? "Updates"
                         : lobby->game.under_way ? "Rejoin the game"
                                                 : "Try again";
    Box button = ui_state(ui, ui_page(ui, "Multiplayer"), outdated ? STATE_ERROR : STATE_OFFLINE,
                          title, why);
    bool pressed = ui_button_as(ui, button, (UiButton){remedy, .primary = true});
    if (app->options->quit_after_race) {
        app->failure = lobby->ending;
        app_quit(app);
    }
    if (pressed && outdated)
        app_push(app, screen_named("updates"), NULL);
    else if (pressed)
        visit_reconnect(visit);
    else if (ui_back(ui, "Back"))
        visit_disconnect(visit);
}

static void show_refusal(App *app, Lobby *lobby) {
    if (!lobby->refusal.message[0])
        return;
    AUTO_FREE char *why = sentence_of(lobby->refusal.message);
    ui_toast(&app->ui, UI_BAD, "%s", why);
    lobby->refusal.message[0] = '\0';
}

static void take_up_admission(Visit *visit) {
    Lobby *lobby = visit->lobby;
    bool opened = false;
    for (size_t i = 0; i < COUNT_OF(PLAYED_ON); i++)
        if (PLAYED_ON[i].mode == mode_named(lobby->admission.mode))
            opened = app_push(visit->app, PLAYED_ON[i].screen, &visit);
    json_decref(STEAL(lobby->setup));
    if (opened)
        visit_take_seat(visit);
    else
        lobby_ask(lobby, "play", json_false());
}

static void turn_to(Multiplayer *menu, Page page) {
    if (menu->page == PAGE_ROOM && menu->visit.lobby) {
        menu->visit.lobby->chat_count = 0;
        menu->visit.listed_s = 0;
    }
    menu->page = page;
    menu->games = (GamesPage){0};
    room_page_clear(&menu->room);
    ui_turn_page(&menu->visit.app->ui, (UiFocus){0});
}

static void show_menu(App *app, void *state) {
    Multiplayer *menu = state;
    Visit *visit = &menu->visit;
    if (page_for(visit) != menu->page)
        turn_to(menu, page_for(visit));
    if (menu->page >= PAGE_GAMES)
        show_refusal(app, visit->lobby);
    if (menu->page == PAGE_SERVERS)
        servers_page_show(&menu->servers, visit);
    else if (menu->page == PAGE_WAITING)
        show_waiting(visit);
    else if (menu->page == PAGE_TROUBLE)
        show_trouble(visit);
    else if (menu->page == PAGE_GAMES)
        games_page_show(&menu->games, visit);
    else
        room_page_show(&menu->room, visit);
    if (menu->page == PAGE_ROOM && visit->lobby->setup)
        take_up_admission(visit);
}

const ScreenType MULTIPLAYER_SCREEN = {"multiplayer",     sizeof(Multiplayer), open_menu,
                                       .show = show_menu, .resume = resume,    .close = close_menu,
                                       .update = update};
