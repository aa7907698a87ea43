#include "common/unused.h"
#include "game/app/menus/cards.h"
#include "game/app/menus/kart_cards.h"
#include "game/app/menus/screens.h"
#include "game/view/ui/look.h"

#define ROOM_FOR_THREE_COLUMNS 620.0f

static const char *const SLOT_TITLES[KART_SLOTS] = {"Chassis", "Engine", "Wheels", "Gadget"};

typedef struct {
    Choices choices;
    int looked_at; /* the slot that last had the focus, or CHARACTER_ROW */
} KartWorkshop;

enum { CHARACTER_ROW = -1 };

/* --screen, or an edit of config.json, may have left Single Player on cars. */
static void keep_to_karts(Settings *settings) {
    settings->last_karts = true;
    if (settings->last_mode == PLAY_TRIAL)
        settings->last_mode = PLAY_RACE;
}

static bool open_workshop(App *app, void *state, UNUSED const void *argument, UNUSED Error *err) {
    KartWorkshop *workshop = state;
    choices_fill(&workshop->choices, app->data->assets, MODE_KART);
    workshop->looked_at = CHARACTER_ROW;
    return true;
}

static void close_workshop(UNUSED App *app, void *state) {
    choices_free(&((KartWorkshop *)state)->choices);
}

static KartBuild whole_kart(const App *app) {
    return character_complete(character_of(chosen_car(app)), chosen_kart(app));
}

static void show_rows(App *app, KartWorkshop *workshop, Box *area) {
    Ui *ui = &app->ui;
    Choices *choices = &workshop->choices;
    int step = ui_stepper(ui, cut_row(area), "Character", chosen_car(app)->title);
    if (step)
        choices_take_car(choices, app, choices_car_index(choices, app) + step);
    if (ui_last_is_focused(ui))
        workshop->looked_at = CHARACTER_ROW;
    for (int slot = 0; slot < KART_SLOTS; slot++) {
        const KartPart *part = whole_kart(app).parts[slot];
        step = ui_stepper(ui, cut_row(area), SLOT_TITLES[slot], part->title);
        if (step)
            choices_step_part(choices, app, part, step);
        if (ui_last_is_focused(ui))
            workshop->looked_at = slot;
    }
}

static void tell_story(Ui *ui, Box area, const char *title, const char *story) {
    ui_label(ui, cut_top(&area, 24), UI_HEADING, "%s", title);
    /* It gives up the player's text size before it gives up any words. */
    TextStyle style = UI_BODY;
    while (style.size > 8 && ui_paragraph_height(ui, area.width, style, story) > area.height)
        style.size--;
    ui_paragraph(ui, &area, style, story);
}

static void show_workshop(App *app, void *state) {
    KartWorkshop *workshop = state;
    Ui *ui = &app->ui;
    keep_to_karts(&app->settings);
    draw_studio(ui->canvas);
    Box area = ui_bare_page(ui, "Workshop"), side = cut_left(&area, area.width * 0.4f);
    cut_left(&area, UI_GAP);
    show_rows(app, workshop, &side);
    Box buttons = cut_bottom(&side, UI_ROW);
    bool done = ui_button_as(ui, box_column(buttons, 0, 2), (UiButton){"Done", .primary = true});
    if (ui_button_as(ui, box_column(buttons, 1, 2),
                     (UiButton){"Own parts", .disabled = !app->settings.last_kart[0]}))
        app->settings.last_kart[0] = '\0';

    const Character *character = character_of(chosen_car(app));
    const KartPart *part =
        workshop->looked_at == CHARACTER_ROW ? NULL : whole_kart(app).parts[workshop->looked_at];
    AUTO_FREE char *story = part ? part_story(part) : character_story(character);
    tell_story(ui, ui_panel(ui, side), part ? part->title : character->car.title, story);
    bool roomy = area.width >= ROOM_FOR_THREE_COLUMNS;
    draw_kart_bars(
        app, ui_panel(ui, cut_bottom(&area, roomy ? 200 : 260)), &workshop->choices,
        (KartBars){KART_FIGURE_COUNT, roomy ? 3 : 2, part ? &part->figures : &character->figures});
    draw_car_model(app, area, &workshop->choices, &character->car);
    if (done || ui_back(ui, "Back"))
        app_pop(app);
}

const ScreenType KART_WORKSHOP_SCREEN = {"workshop",
                                         sizeof(KartWorkshop),
                                         open_workshop,
                                         .show = show_workshop,
                                         .close = close_workshop,
                                         .scene = SCENE_NONE};
