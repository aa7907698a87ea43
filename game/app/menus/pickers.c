#include "game/app/menus/pickers.h"

#include "common/unused.h"
#include "game/app/menus/cards.h"
#include "game/view/hud/shapes.h"
#include "game/view/ui/icons.h"
#include "game/view/ui/look.h"
#include "game/view/ui/strip.h"

typedef struct {
    App *app;
    Choices *choices;
    int first_shown;
} Picker;

static bool open_picker(App *app, void *state, const void *argument, UNUSED Error *err) {
    *(Picker *)state = (Picker){app, *(Choices *const *)argument};
    return true;
}

/* The name at the foot of a card, and any medal at its top. */
static void caption_card(Picker *picker, Box *card, const char *title, ScreenColor ink,
                         Medal medal) {
    Ui *ui = &picker->app->ui;
    ui_label(ui, cut_bottom(card, 24), (TextStyle){FACE_DISPLAY, 17, ink, ALIGN_CENTER}, "%s",
             title);
    if (medal)
        hud_medal(ui->canvas, (Vec2){card->x + card->width - 2, card->y + 10}, 11, medal);
}

static void draw_track_card(void *context, int index, Box card, ScreenColor ink) {
    Picker *picker = context;
    const TrackEntry *entry = &picker->choices->tracks.items[index];
    const Board *board = chosen_board(picker->app, entry->track);
    caption_card(picker, &card, entry->track->title, ink,
                 medal_for(board, choices_best_ms(picker->choices, board, NULL)));
    draw_track_map(&picker->app->ui, box_inset(card, 18, 6), entry->outline, ink);
}

static void show_track_picker(App *app, void *state) {
    Picker *picker = state;
    Ui *ui = &app->ui;
    Choices *choices = picker->choices;
    int index = choices_track_index(choices, app);
    const TrackEntry *entry = &choices->tracks.items[index];
    Box area = ui_clear_page(ui, entry->track->title);
    Box cards = cut_bottom(&area, 132);
    Box about = cut_bottom(&area, 178);
    about.y -= UI_GAP;
    Box inside = ui_panel(ui, cut_left(&about, 350 * ui->text_size));
    AUTO_FREE char *facts = track_facts(app, entry);
    ui_label(ui, cut_top(&inside, 24), UI_NOTE, "%s", facts);
    draw_medal_times(app, inside, choices, entry->track);
    if (!venue_is_ready(&app->venue)) {
        VenueProgress progress = venue_progress(&app->venue);
        Box corner = cut_right(&about, 360);
        ui_progress(ui, ui_panel(ui, cut_bottom(&corner, UI_ROW + 32)), progress.share,
                    progress.stage);
    }
    UiStrip strip = {"Track", entry->track->title, (int)choices->tracks.count,
                     index,   170 * ui->text_size, draw_track_card,
                     picker};
    bool accepted = ui_strip(ui, cards, &strip, &picker->first_shown);
    choices_take_track(choices, app, strip.chosen);
    if (accepted || ui_back(ui, "Back"))
        app_pop(app);
}

static void draw_car_card(void *context, int index, Box card, ScreenColor ink) {
    Picker *picker = context;
    App *app = picker->app;
    const Car *car = picker->choices->cars.items[index].car;
    const Board *board = chosen_board(app, chosen_track(app));

    car_icon_draw(&app->canvas, app->data->assets, car, car->colors.main,
                  (Box){card.x + 4, card.y + 4, card.width - 8, card.height - 36});
    caption_card(picker, &card, car->title, ink,
                 medal_for(board, choices_best_ms(picker->choices, board, car)));
}

static void describe_car(App *app, Box area, const Choices *choices, const CarEntry *entry) {
    Ui *ui = &app->ui;
    AUTO_FREE char *price = car_price(entry->car), *facts = car_facts(app, entry->car);
    ui_label(ui, cut_top(&area, 40), text_in(UI_TITLE, AMBER, ALIGN_LEFT), "%s", price);
    ui_paragraph(ui, &area, UI_BODY, facts);
    const Track *track = chosen_track(app);
    const Board *board = chosen_board(app, track);
    if (board) {
        int best_ms = choices_best_ms(choices, board, entry->car);
        draw_time(ui, cut_bottom(&area, 30), medal_for(board, best_ms), track->title, best_ms,
                  AMBER);
    }
    draw_car_bars(app, box_inset(area, 0, UI_GAP), &entry->figures);
}

static void show_car_picker(App *app, void *state) {
    Picker *picker = state;
    Ui *ui = &app->ui;
    Choices *choices = picker->choices;
    int index = choices_car_index(choices, app);
    const CarEntry *entry = &choices->cars.items[index];
    draw_studio(ui->canvas);
    Box area = ui_bare_page(ui, entry->car->title), cards = cut_bottom(&area, 108);
    cut_bottom(&area, UI_GAP);
    describe_car(app, ui_panel(ui, cut_left(&area, 360)), choices, entry);
    draw_car_model(app, area, choices, entry->car);
    UiStrip strip = {"Car", entry->car->title,   (int)choices->cars.count,
                     index, 140 * ui->text_size, draw_car_card,
                     picker};
    bool accepted = ui_strip(ui, cards, &strip, &picker->first_shown);
    choices_take_car(choices, app, strip.chosen);
    if (accepted || ui_back(ui, "Back"))
        app_pop(app);
}

const ScreenType TRACK_PICKER_SCREEN = {"circuits", sizeof(Picker), open_picker,
                                        .show = show_track_picker, .scene = SCENE_FLYOVER};
const ScreenType CAR_PICKER_SCREEN = {"cars", sizeof(Picker), open_picker, .show = show_car_picker,
                                      .scene = SCENE_NONE};
