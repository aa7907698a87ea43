#include "common/text.h"
#include "common/unused.h"
#include "game/app/championship/championship_screen.h"
#include "game/app/championship/season_file.h"
#include "game/app/menus/cards.h"
#include "game/app/menus/kart_cards.h"
#include "game/app/menus/pickers.h"
#include "game/app/menus/screens.h"
#include "game/app/menus/words.h"
#include "game/app/race/race_screen.h"
#include "game/sim/race/championship.h"
#include "game/view/ui/look.h"

enum { MOST_CUPS_SHOWN = 3 };

typedef struct {
    Choices choices;
    Mode filled_for;
    bool cup_under_way, shown_before;
} SinglePlayer;

static void refill(App *app, void *state) {
    SinglePlayer *menu = state;
    menu->filled_for = chosen_mode(app);
    choices_fill(&menu->choices, app->data->assets, chosen_mode(app));
    app_preview_track(app, chosen_track(app));
    menu->cup_under_way = season_file_exists(chosen_mode(app));
}

static bool open_menu(App *app, void *state, UNUSED const void *argument, UNUSED Error *err) {
    refill(app, state);
    return true;
}

static void close_menu(UNUSED App *app, void *state) {
    choices_free(&((SinglePlayer *)state)->choices);
}

static int32_t chosen_race_level(const Settings *settings) {
    return settings->last_novice && settings->last_ai == AI_EASY ? AI_NOVICE : settings->last_ai;
}

static void choose_race_level(Ui *ui, Box row, Settings *settings) {
    int32_t level = chosen_race_level(settings);
    if (!choose_ai_level(ui, row, &level, AI_NOVICE))
        return;
    settings->last_novice = level == AI_NOVICE;
    settings->last_ai = settings->last_novice ? AI_EASY : level;
}

static RaceWish chosen_wish(const App *app) {
    const Settings *settings = &app->settings;
    bool racing = chosen_mode(app) != MODE_TRIAL;
    return (RaceWish){chosen_track(app),
                      chosen_car(app),
                      chosen_mode(app),
                      .laps = settings->last_laps,
                      .car_count = racing && settings->last_rivals ? settings->last_rivals + 1 : 0,
                      .seed = -1,
                      .ai = racing ? chosen_race_level(settings) : -1,
                      .kart = chosen_kart(app)};
}

static void choose_track(App *app, Choices *choices, Box row) {
    int step;
    if (ui_browser(&app->ui, row, "Track", chosen_track(app)->title, &step))
        app_push(app, &TRACK_PICKER_SCREEN, &choices);
    if (step)
        choices_take_track(choices, app, choices_track_index(choices, app) + step);
}

static void choose_car(App *app, Choices *choices, Box *area) {
    int step;
    bool karts = chosen_mode(app) == MODE_KART;
    if (ui_browser(&app->ui, cut_row(area), car_label(karts), chosen_car(app)->title, &step))
        app_push(app, karts ? &KART_WORKSHOP_SCREEN : &CAR_PICKER_SCREEN, &choices);
    if (step)
        choices_take_car(choices, app, choices_car_index(choices, app) + step);
    if (karts && ui_button_as(&app->ui, cut_row(area), (UiButton){"Workshop", "Build your kart"}))
        app_push(app, &KART_WORKSHOP_SCREEN, NULL);
}

static void explain_ranking(App *app, Box area, const RaceSetup *setup) {
    const Board *board = chosen_board(app, setup->track);
    AUTO(buffer_free) Buffer text = {0};
    bool ranked = board_of(app->data->assets, setup) != NULL;
    if (ranked)
        buffer_append_text(&text, "Ranked: it counts for medals and records.");
    else if (!board)
        buffer_append_text(&text, "Unranked: your best is kept, and wins no medal.");
    else if (!board_admits(board, setup->cars[0]) || !kart_build_is_shipped(&setup->karts[0]))
        buffer_printf(&text, "Unranked: this %s wins no medals here.",
                      setup->mode == MODE_KART ? "kart" : "car");
    else if (board->mode == MODE_TRIAL)
        buffer_printf(&text, "Unranked: medals are for %d lap%s.", board->laps,
                      board->laps > 1 ? "s" : "");
    else
        buffer_printf(&text, "Unranked: medals are for %d laps and %d %s rivals.", board->laps,
                      board->rivals.count, AI_LEVEL_NAMES[board->ai]);
    ui_status(&app->ui, &area, ranked ? UI_GOOD : UI_PLAIN, text.data);
}

static void show_choices(App *app, SinglePlayer *menu, Box area) {
    Ui *ui = &app->ui;
    Settings *settings = &app->settings;
    RaceWish wish = chosen_wish(app);
    RaceSetup setup = setup_from_wish(app->data->assets, &wish);
    Box start = cut_bottom(&area, 60);
    bool single_race = settings->last_mode != PLAY_CHAMPIONSHIP;
    if (single_race)
        choose_track(app, &menu->choices, cut_row(&area));
    choose_car(app, &menu->choices, &area);
    int32_t laps = setup.laps, rivals = setup.car_count - 1;
    if (single_race && choose_count(ui, cut_row(&area), "Laps", &laps, MAX_LAPS))
        settings->last_laps = laps;
    if (settings->last_mode == PLAY_RACE &&
        choose_count(ui, cut_row(&area), "Rivals", &rivals, MAX_CARS - 1))
        settings->last_rivals = rivals;
    if (settings->last_mode == PLAY_RACE)
        choose_race_level(ui, cut_row(&area), settings);
    if (!single_race)
        choose_ai_level(ui, cut_row(&area), &settings->last_cup_ai, AI_NOVICE);
    if (single_race)
        explain_ranking(app, box_inset(area, UI_GAP, UI_GAP), &setup);

    if (!menu->shown_before)
        ui_focus_next(ui);
    menu->shown_before = true;
    const char *onward = single_race           ? "Start"
                         : menu->cup_under_way ? "Go on with your cup"
                                               : "Choose a cup";
    if (!ui_button_as(ui, start, (UiButton){onward, .primary = true}))
        return;
    if (single_race)
        app_push(app, &RACE_SCREEN, &(RaceRequest){wish});
    else
        app_push(app, &CHAMPIONSHIP_SCREEN, &(ChampionshipRequest){wish.car, wish.kart});
}

static void show_track_card(App *app, const Choices *choices, Box area) {
    Ui *ui = &app->ui;
    const TrackEntry *entry = &choices->tracks.items[choices_track_index(choices, app)];
    AUTO_FREE char *facts = track_facts(app, entry);
    ui_label(ui, cut_top(&area, 30), UI_TITLE, "%s", entry->track->title);
    ui_label(ui, cut_top(&area, 20), UI_NOTE, "%s", facts);
    draw_medal_times(app, cut_right(&area, area.width * 0.46f), choices, entry->track);
    draw_track_map(ui, box_inset(area, 16, 4), entry->outline, CREAM);
}

static void draw_rounds(Ui *ui, Box area, const Choices *choices, const Championship *cup) {
    for (int i = 0; i < cup->rounds.count; i++)
        for (size_t entry = 0; entry < choices->tracks.count; entry++)
            if (choices->tracks.items[entry].track == cup->rounds.items[i].track.target)
                draw_track_map(ui,
                               box_inset(box_column(area, i, cup->rounds.count), UI_GAP, UI_GAP),
                               choices->tracks.items[entry].outline, CREAM);
}

static void show_cups_card(App *app, const Choices *choices, Box area) {
    Ui *ui = &app->ui;
    AssetList cups = assets_of_kind(app->data->assets, championship_kind(chosen_mode(app)));
    float pitch = area.height / MOST_CUPS_SHOWN;
    for (int i = 0; i < cups.count && i < MOST_CUPS_SHOWN; i++) {
        const Championship *cup = (const Championship *)cups.items[i];
        Box place = cut_top(&area, pitch - UI_GAP), line = {place.x, place.y + 4, place.width, 30};
        Box about = {line.x, line.y + 30, line.width, 22};
        cut_right(&line, ui_label(ui, line, text_in(UI_HEADING, AMBER, ALIGN_RIGHT), "%d rounds",
                                  cup->rounds.count));
        ui_label(ui, line, (TextStyle){FACE_DISPLAY, 24, CREAM}, "%s", cup->title);
        if (cups.count > 1) {
            ui_label(ui, about, UI_NOTE, "%s", cup->about);
            continue;
        }
        about.height = area.y + area.height - about.y;
        ui_paragraph(ui, &about, UI_NOTE, cup->about);
        draw_rounds(ui, about, choices, cup);
    }
}

static void show_car_card(App *app, Choices *choices, Box area) {
    Ui *ui = &app->ui;
    const CarEntry *entry = &choices->cars.items[choices_car_index(choices, app)];
    AUTO_FREE char *facts = car_facts(app, entry->car), *price = car_price(entry->car);
    Box head = cut_top(&area, 30);
    cut_right(&head, ui_label(ui, head, text_in(UI_HEADING, AMBER, ALIGN_RIGHT), "%s", price));
    ui_label(ui, head, UI_TITLE, "%s", entry->car->title);
    ui_label(ui, cut_top(&area, 20), UI_NOTE, "%s", facts);
    draw_car_bars(app, cut_right(&area, area.width * 0.46f), &entry->figures);
    draw_car_model(app, area, choices, entry->car);
}

static void show_kart_card(App *app, Choices *choices, Box area) {
    Ui *ui = &app->ui;
    const Character *character = character_of(chosen_car(app));
    AUTO_FREE char *facts = kart_facts(app);
    Box head = cut_top(&area, 30);
    const Power *ability = character->ability.target;
    cut_right(&head,
              ui_label(ui, head, text_in(UI_HEADING, AMBER, ALIGN_RIGHT), "%s", ability->title));
    ui_label(ui, head, UI_TITLE, "%s", character->car.title);
    ui_label(ui, cut_top(&area, 20), UI_NOTE, "%s", facts);
    draw_kart_bars(app, cut_right(&area, area.width * 0.46f), choices,
                   (KartBars){MAIN_KART_FIGURES, 1});
    draw_car_model(app, area, choices, &character->car);
}

static void choose_mode(App *app, SinglePlayer *menu, Box row) {
    enum { KART_TABS_AFTER = PLAY_CHAMPIONSHIP };
    Settings *settings = &app->settings;
    int32_t tab = settings->last_mode + (chosen_mode(app) == MODE_KART ? KART_TABS_AFTER : 0);
    if (ui_tabs(&app->ui, row, &tab,
                NAMES("Time Trial", "Race", "Championship", "Kart Race", "Kart Cup"))) {
        settings->last_karts = tab > KART_TABS_AFTER;
        settings->last_mode = tab - (settings->last_karts ? KART_TABS_AFTER : 0);
        settings->last_laps = settings->last_rivals = 0;
    }
    /* An edit of config.json can change it too. */
    if (menu->filled_for != chosen_mode(app))
        refill(app, menu);
}

static void show_menu(App *app, void *state) {
    SinglePlayer *menu = state;
    Ui *ui = &app->ui;
    Settings *settings = &app->settings;
    Box area = ui_page(ui, "Single Player");
    choose_mode(app, menu, cut_row(&area));
    cut_top(&area, 0);
    show_choices(app, menu, cut_left(&area, area.width * 0.42f));
    cut_left(&area, UI_GAP);
    Box upper = ui_panel(ui, cut_top(&area, area.height * 0.45f));
    if (settings->last_mode == PLAY_CHAMPIONSHIP)
        show_cups_card(app, &menu->choices, upper);
    else
        show_track_card(app, &menu->choices, upper);
    (chosen_mode(app) == MODE_KART ? show_kart_card : show_car_card)(app, &menu->choices,
                                                                     ui_panel(ui, area));
    if (ui_back(ui, "Back"))
        app_pop(app);
}

const ScreenType SINGLE_PLAYER_SCREEN = {"single_player",  sizeof(SinglePlayer),
                                         open_menu,        .show = show_menu,
                                         .resume = refill, .close = close_menu};
