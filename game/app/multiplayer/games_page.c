#include "game/app/multiplayer/pages.h"

#include "common/text.h"
#include "game/view/ui/look.h"

static const UiColumn COLUMNS[] = {
    {"Game", 3},
    {"Mode", 1.8f},
    {"Track", 2.6f},
    {"Status", 2.8f},
    {"Players", 1.3f, ALIGN_RIGHT},
    {"Ping", 1.3f, ALIGN_RIGHT},
    {0},
};

static void choose_game(GamesPage *page, Visit *visit, const GameView *game) {
    fields_set_defaults(&GAME_REQUEST_SCHEMA, &page->request);
    text_store(page->request.name, NET_NAME_BYTES, game->name);
    if (game->locked)
        page->asking = ASKING_PASSWORD;
    else
        visit_enter(visit, &page->request, false);
}

static void list_players(Ui *ui, Box line, const GameView *game) {
    AUTO(buffer_free) Buffer names = {0};
    for (int i = 0; i < game->members.count; i++)
        buffer_printf(&names, "%s%s (%d ms)", i ? ", " : "", game->members.items[i].name,
                      game->members.items[i].ping_ms);
    ui_label(ui, line, UI_NOTE, "%s", names.size ? names.data : "Nobody is in it.");
}

static void show_games(GamesPage *page, Visit *visit, Box area) {
    App *app = visit->app;
    Ui *ui = &app->ui;
    const Lobby *lobby = visit->lobby;
    const GameView *looked_at = NULL;
    Box foot = cut_bottom(&area, 24);
    ui_table_head(ui, &area, COLUMNS);
    Box rows = ui_scroll_begin(ui, &page->scroll, area);
    for (int i = 0; i < lobby->games.list.count; i++) {
        const GameView *game = &lobby->games.list.items[i];
        AUTO_FREE char *players = text_format("%d", game->members.count);
        AUTO_FREE char *ping = text_format("%d ms", lobby->ping_ms);
        AUTO_FREE char *status = text_format("%s%s", game->under_way ? "Under way" : "Waiting",
                                             game->locked ? ", password" : "");
        if (ui_table_row(ui, &rows, COLUMNS,
                         NAMES(game->name, mode_title(game->settings.mode),
                               place_title(app->data->assets, &game->settings), status, players,
                               ping),
                         false))
            choose_game(page, visit, game);
        looked_at = ui_last_is_focused(ui) ? game : looked_at;
    }
    ui_scroll_end(ui, &page->scroll, rows);
    if (looked_at)
        list_players(ui, box_inset(foot, UI_PADDING, 0), looked_at);
}

static void begin_new_game(GamesPage *page, const Lobby *lobby) {
    enum { ROOM_FOR_A_NAME = MAX_NAME_LETTERS - sizeof "'s game" + 1 };
    AUTO_FREE char *name = text_format("%s's game", lobby->name);
    fields_set_defaults(&GAME_REQUEST_SCHEMA, &page->request);
    text_store(page->request.name, NET_NAME_BYTES,
               strlen(lobby->name) <= ROOM_FOR_A_NAME ? name : "Game");
    page->asking = ASKING_NEW_GAME;
}

static bool ask_for_password(GamesPage *page, Ui *ui, Box row, const char *placeholder) {
    return ui_field(ui, row,
                    (UiField){"Password", page->request.password, GAME_PASSWORD_BYTES, placeholder,
                              .secret = true}) == FIELD_ENTERED;
}

static void show_game_dialog(GamesPage *page, Visit *visit) {
    Ui *ui = &visit->app->ui;
    GameRequest *request = &page->request;
    bool founding = page->asking == ASKING_NEW_GAME, entered;
    if (founding) {
        Box area = ui_dialog_begin(ui, "New game", "You can change the rest once you are in it.",
                                   4 * (UI_ROW + UI_GAP));
        entered = ui_field(ui, cut_row(&area), (UiField){"Name", request->name, NET_NAME_BYTES}) ==
                  FIELD_ENTERED;
        entered |= ask_for_password(page, ui, cut_row(&area), "none");
        choose_mode(visit, cut_row(&area), &request->settings);
        choose_place(visit, cut_row(&area), &request->settings);
    } else {
        Box area = ui_dialog_begin(ui, request->name, "This game has a password.", UI_ROW + UI_GAP);
        entered = ask_for_password(page, ui, cut_row(&area), NULL);
    }
    int chosen = ui_dialog_end(ui, NAMES("Cancel", founding ? "Create" : "Join"));
    if (entered || chosen == 1)
        visit_enter(visit, request, founding);
    if (entered || chosen != DIALOG_OPEN)
        page->asking = ASKING_NOTHING;
}

static void show_stop_dialog(GamesPage *page, Visit *visit) {
    int chosen = ui_dialog(&visit->app->ui, "Stop hosting?",
                           "Every game on your server ends, for everyone in it.",
                           NAMES("Keep hosting", "Stop"));
    if (chosen != DIALOG_OPEN)
        page->asking = ASKING_NOTHING;
    if (chosen == 1)
        visit_disconnect(visit);
}

static bool has_company(const Lobby *lobby) {
    for (int i = 0; i < lobby->games.list.count; i++)
        if (lobby->games.list.items[i].members.count > 0)
            return true;
    return false;
}

void games_page_show(GamesPage *page, Visit *visit) {
    Ui *ui = &visit->app->ui;
    const Lobby *lobby = visit->lobby;
    Box area = ui_page(ui, "Games"), head = cut_top(&area, 26), button;
    cut_right(&head, ui_label(ui, head, text_in(UI_BODY, CREAM, ALIGN_RIGHT), "%s  \u00b7  %d ms",
                              lobby->name, lobby->ping_ms));
    ui_label(ui, head, UI_HEADING, "%s", visit->invitation ?: visit->address);
    if (lobby->games.list.count == 0) {
        button = ui_state(ui, area, STATE_EMPTY, "No games yet",
                          "Create one. AI drivers take the seats that nobody else does.");
    } else {
        button = cut_bottom(&area, UI_ROW);
        button.width = 300;
        show_games(page, visit, ui_panel(ui, area));
    }
    if (ui_button_as(ui, button, (UiButton){"Create a game", .primary = true}))
        begin_new_game(page, lobby);

    if (page->asking == ASKING_TO_STOP)
        show_stop_dialog(page, visit);
    else if (page->asking)
        show_game_dialog(page, visit);
    else if (!ui_back(ui, visit->invitation ? "Stop hosting" : "Disconnect"))
        return;
    else if (visit->invitation && has_company(lobby))
        page->asking = ASKING_TO_STOP;
    else
        visit_disconnect(visit);
}
