#include "game/app/championship/championship_screen.h"

#include "common/clock.h"
#include "common/text.h"
#include "common/unused.h"
#include "game/app/championship/season_file.h"
#include "game/app/championship/tables.h"
#include "game/app/championship/trophies.h"
#include "game/app/menus/words.h"
#include "game/app/race/race_screen.h"
#include "game/app/shell/app.h"
#include "game/view/hud/shapes.h"
#include "game/view/ui/icons.h"

typedef struct {
    App *app;
    Choices choices;
    Mode mode; /* of its races */
    bool under_way;
    Season season, before_round;
    Error problem; /* with the saved season; empty if there is none */
    bool asking_to_abandon;
    Trophies trophies;
    /* For a new one. */
    int32_t car, pointed_at;
    KartBuild kart;
    UiScroll scroll;
} ChampionshipPage;

/* Awards the trophy of a season that is over, and reads them all. */
static void count_trophies(App *app, void *state) {
    ChampionshipPage *page = state;
    const Season *season = &page->season;
    Error err;
    bool usable = page->under_way && !page->problem.message[0];
    const Championship *cup = usable ? season_championship(season, app->data->assets, &err) : NULL;
    bool earned = cup && season_is_over(season, cup) && !app->options->autopilot;
    if ((earned && !trophy_award(cup, season_player_place(season), season->ai, &err)) ||
        !trophies_load(&page->trophies, &err))
        ui_toast(&app->ui, UI_BAD, "No trophy is kept until this is mended: %s", err.message);
}

static bool open_page(App *app, void *state, const void *argument, UNUSED Error *err) {
    ChampionshipPage *page = state;
    const ChampionshipRequest *request = argument;
    page->app = app;
    const Car *car = request ? request->car : chosen_car(app);
    page->mode = character_of(car) ? MODE_KART : MODE_RACE;
    page->kart = request ? request->kart : chosen_kart(app);
    choices_fill(&page->choices, app->data->assets, page->mode);
    for (size_t i = 0; i < page->choices.cars.count; i++)
        if (page->choices.cars.items[i].car == car)
            page->car = (int32_t)i;
    season_file_load(page->mode, &page->season, &page->under_way, &page->problem);
    count_trophies(app, page);
    return true;
}

static void close_page(UNUSED App *app, void *state) {
    ChampionshipPage *page = state;
    choices_free(&page->choices);
    trophies_free(&page->trophies);
}

static void save(ChampionshipPage *page) {
    Error err;
    if (!season_file_save(&page->season, &err))
        ui_toast(&page->app->ui, UI_BAD, "The cup was not saved: %s", err.message);
}

static void score_round(void *context, const Race *race) {
    ChampionshipPage *page = context;
    Error gone;
    const Championship *championship = season_championship(&page->season, race->sim.assets, &gone);
    if (!championship)
        return;
    page->season = page->before_round;
    season_record(&page->season, championship, race);
    save(page);
}

static void race_next_round(App *app, ChampionshipPage *page, const Championship *championship) {
    AUTO_FREE char *caption =
        text_format("Round %d of %d", page->season.rounds_done + 1, championship->rounds.count);
    RaceRound round = {.caption = caption, .score = score_round, .context = page};
    page->before_round = page->season;
    if (season_setup(&page->season, app->data->assets, &round.setup, &page->problem))
        app_push(app, &RACE_SCREEN, &(RaceRequest){.round = &round});
}

static void start_afresh(App *app, ChampionshipPage *page) {
    page->under_way = false;
    page->problem.message[0] = '\0';
    ui_turn_page(&app->ui, (UiFocus){0});
}

static void end_season(App *app, ChampionshipPage *page) {
    Error err;
    if (season_file_remove(page->mode, &err))
        start_afresh(app, page);
    else
        ui_toast(&app->ui, UI_BAD, "%s", err.message);
}

static const char *page_title(const ChampionshipPage *page) {
    return page->mode == MODE_KART ? "Kart Cup" : "Championship";
}

static void show_problem(App *app, ChampionshipPage *page) {
    Ui *ui = &app->ui;
    Box button = ui_state(ui, ui_page(ui, page_title(page)), STATE_ERROR, "Your cup cannot go on",
                          page->problem.message);
    if (!ui_button(ui, button, "Set it aside"))
        return;
    Error err;
    AUTO_FREE char *aside = season_file_set_aside(page->mode, &err);
    ui_toast(ui, aside ? UI_PLAIN : UI_BAD, aside ? "It is now %s" : "%s", aside ?: err.message);
    if (aside)
        start_afresh(app, page);
}

static const Car *choose_car(Ui *ui, Box box, ChampionshipPage *page) {
    int count = (int)page->choices.cars.count;
    const Car *car = page->choices.cars.items[page->car].car;
    int step = ui_stepper(ui, box, car_label(page->mode == MODE_KART), car->title);
    page->car = (page->car + step + count) % count;
    return car;
}

static void describe(Ui *ui, Box area, const Choices *choices, const Championship *championship) {
    area = ui_panel(ui, area);
    ui_label(ui, cut_top(&area, 36), UI_TITLE, "%s", championship->title);
    ui_paragraph(ui, &area, UI_BODY, championship->about);
    AUTO(buffer_free) Buffer points = {0};
    buffer_printf(&points, "%d drivers. Points:", championship->cars);
    for (int place = 0; place < championship->points.count; place++)
        buffer_printf(&points, "%s %d", place ? "," : "", championship->points.items[place]);
    if (championship->fastest_lap_points)
        buffer_printf(&points, ", and %d for the fastest lap", championship->fastest_lap_points);
    buffer_printf(&points, ". Each round is saved as you finish it.");
    ui_paragraph(ui, &area, UI_NOTE, buffer_text(&points));
    calendar_draw(ui, area, choices, championship, NULL);
}

/* The player's best finish in it, or else its length, for the caller to free. */
static char *cup_detail(const Championship *cup, Trophy best) {
    if (best.place)
        return text_format("%d%s, %s", best.place, ordinal_suffix(best.place),
                           AI_LEVEL_NAMES[trophy_level(&best)]);
    return text_format("%d round%s", cup->rounds.count, cup->rounds.count > 1 ? "s" : "");
}

static void show_choice(App *app, ChampionshipPage *page) {
    Ui *ui = &app->ui;
    const Assets *assets = app->data->assets;
    AssetList all = assets_of_kind(assets, championship_kind(page->mode));
    Box area = ui_page(ui, page_title(page));
    if (all.count == 0) {
        ui_state(ui, area, STATE_EMPTY, "No cups", "The game's data has none.");
        return;
    }
    Box side = cut_left(&area, 390), options = cut_bottom(&side, 2 * UI_ROW + UI_GAP);
    Box icon = box_inset(cut_bottom(&side, 130), 40, 6);
    cut_left(&area, UI_GAP);
    Box list = ui_scroll_begin(ui, &page->scroll, side);
    const Championship *chosen = NULL;
    for (int i = 0; i < all.count; i++) {
        const Championship *championship = (const Championship *)all.items[i];
        AUTO_FREE char *detail =
            cup_detail(championship, trophy_for(&page->trophies, championship));
        if (ui_button_as(ui, cut_row(&list), (UiButton){championship->title, detail}))
            chosen = championship;
        page->pointed_at = ui_last_is_focused(ui) ? i : page->pointed_at;
    }
    ui_scroll_end(ui, &page->scroll, list);
    const Car *car = choose_car(ui, cut_row(&options), page);
    car_icon_draw(ui->canvas, assets, car, car->colors.main, icon);
    choose_ai_level(ui, cut_row(&options), &app->settings.last_cup_ai, AI_NOVICE);
    describe(ui, area, &page->choices,
             (const Championship *)all.items[page->pointed_at % all.count]);
    if (!chosen)
        return;
    page->season = season_start(assets, chosen, car, app->settings.last_cup_ai,
                                (int)(clock_unix_ms() % MAX_SEED));
    if (page->mode == MODE_KART)
        page->season.kart = kart_build_text(&page->kart);
    page->under_way = true;
    save(page);
    ui_turn_page(ui, (UiFocus){0});
}

static void show_standings(App *app, ChampionshipPage *page, const Championship *championship) {
    Ui *ui = &app->ui;
    Box area = ui_page(ui, championship->title), side = cut_left(&area, 390);
    cut_left(&area, UI_GAP);
    AUTO_FREE char *next = text_format("Race round %d", page->season.rounds_done + 1);
    bool racing = ui_button_as(ui, cut_row(&side), (UiButton){next, .primary = true});
    if (ui_button_as(ui, cut_bottom(&side, UI_ROW), (UiButton){"Abandon", .dangerous = true}))
        page->asking_to_abandon = true;
    calendar_draw(ui, side, &page->choices, championship, &page->season);
    standings_draw(ui, area, app->data->assets, &page->season);
    if (racing)
        race_next_round(app, page, championship);
    if (!page->asking_to_abandon)
        return;
    int answer = ui_dialog(ui, "Abandon the cup?", "Its results and points will be lost.",
                           NAMES("Carry on", "Abandon it"));
    page->asking_to_abandon = answer == DIALOG_OPEN;
    if (answer == 1)
        end_season(app, page);
}

static void show_podium(App *app, ChampionshipPage *page, const Championship *championship) {
    Ui *ui = &app->ui;
    Box area = ui_page(ui, championship->title), side = cut_left(&area, area.width * 0.5f);
    cut_left(&area, UI_GAP);
    int place = season_player_place(&page->season);
    TextStyle verdict = hud_figures(36, place == 1 ? AMBER : CREAM, ALIGN_CENTER);
    if (place == 1)
        ui_label(ui, cut_top(&side, 48), verdict, "You are the champion");
    else
        ui_label(ui, cut_top(&side, 48), verdict, "You finished %d%s", place,
                 ordinal_suffix(place));
    bool ending = ui_button_as(ui, cut_bottom(&side, UI_ROW),
                               (UiButton){"Choose another cup", .primary = true});
    podium_draw(ui, side, app->data->assets, &page->season);
    standings_draw(ui, area, app->data->assets, &page->season);
    if (ending)
        end_season(app, page);
}

static void show(App *app, void *state) {
    ChampionshipPage *page = state;
    const Championship *championship =
        page->under_way && !page->problem.message[0]
            ? season_championship(&page->season, app->data->assets, &page->problem)
            : NULL;
    if (page->problem.message[0])
        show_problem(app, page);
    else if (!championship)
        show_choice(app, page);
    else if (season_is_over(&page->season, championship))
        show_podium(app, page, championship);
    else
        show_standings(app, page, championship);
    if (ui_back(&app->ui, "Back"))
        app_pop(app);
}

const ScreenType CHAMPIONSHIP_SCREEN = {"championship",           sizeof(ChampionshipPage),
                                        .open = open_page,        .show = show,
                                        .resume = count_trophies, .close = close_page};
