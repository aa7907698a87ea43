#include "common/unused.h"
#include "game/app/menus/choices.h"
#include "game/app/menus/progress_card.h"
#include "game/app/menus/screens.h"
#include "game/app/online/screens.h"
#include "game/view/ui/look.h"

#define MENU_WIDTH 330.0f
#define SIDE_WIDTH 330.0f
#define ITEM_HEIGHT 42.0f
#define ITEM_STAGGER (UI_LEAN * (ITEM_HEIGHT + UI_GAP))

static const struct {
    const char *label, *screen;
} ITEMS[] = {
    {"Single Player", "single_player"}, {"Open City", "city"},  {"Multiplayer", "multiplayer"},
    {"Scoreboard", "scoreboard"},       {"Records", "records"}, {"Replays", "replays"},
    {"Settings", "settings"},           {"Account", "account"},
};

typedef struct {
    bool asking_to_quit;
    PlayerProgress progress;
} Home;

static void read_progress(App *app, void *state) {
    ((Home *)state)->progress = player_progress_read(app->data->assets);
}

static bool open_home(App *app, void *state, UNUSED const void *argument, UNUSED Error *err) {
    /* So that it is built while the window opens. */
    if (!app->venue.wanted)
        app_preview_track(app, chosen_track(app));
    read_progress(app, state);
    return true;
}

/* A slanted shade under the menu, which leaves the rest of the scene in full light. */
static void draw_shade(Canvas *canvas, float edge) {
    float push = UI_LEAN * canvas->height / 2, left = -canvas->shift_x - 2;
    canvas_polygon(canvas,
                   (Vec2[]){{left, -1},
                            {edge + push, -1},
                            {edge - push, canvas->height + 1},
                            {left, canvas->height + 1}},
                   4, faded(INK, 0.8f));
    canvas_box(canvas, (Box){edge + 6, -1, 5, canvas->height + 2}, UI_LEAN, faded(INK, 0.6f));
}

static void draw_logo(Ui *ui, Vec2 at) {
    TextStyle style = {FACE_DISPLAY, 88, CREAM};
    float width = canvas_text(ui->canvas, at.x, at.y, style, "KERBSIDE");
    ui_kerb(ui, (Box){at.x - 2, at.y + 16, width - 12, 15}, 10);
}

/* Each stands a little to the left of the last, along the slant of the shade. */
static bool menu_item(Ui *ui, Box *place, const char *label) {
    Box box = *place;
    place->y += ITEM_HEIGHT + UI_GAP;
    place->x -= ITEM_STAGGER;
    UiTouch touch = ui_touch(ui, box, label, NULL);
    ScreenColor ink = touch.focused ? ui_plate(ui, box, touch, SLATE) : CREAM;
    Box words = box_inset(box, UI_PADDING + 6 * touch.glow, 0);
    ui_label(ui, words, (TextStyle){FACE_DISPLAY, 27, ink}, "%s", label);
    if (touch.focused)
        ui_hint(ui, "Enter", "A", "Select");
    return ui_pressed(ui, touch);
}

static void show_menu(App *app, Box place) {
    for (size_t i = 0; i < COUNT_OF(ITEMS); i++) {
        const ScreenType *screen = screen_named(ITEMS[i].screen);
        bool offered = screen != &MULTIPLAYER_SCREEN || app->settings.multiplayer;
        if (offered && menu_item(&app->ui, &place, ITEMS[i].label))
            app_push(app, screen, NULL);
    }
    if (menu_item(&app->ui, &place, "Quit"))
        app_quit(app);
}

static void name_the_scene(App *app, Box frame) {
    Ui *ui = &app->ui;
    if (!app->venue.course)
        return;
    const char *title = app->venue.course->track->title;
    float width =
        canvas_text_width(ui->canvas, ui_scaled(ui, UI_NOTE), title) + 130 * ui->text_size;
    Box plate = {frame.x + frame.width - width, frame.y + frame.height + 15, width, 30};
    canvas_box(ui->canvas, plate, UI_LEAN, faded(INK, 0.75f));
    ui_label(ui, box_inset(plate, 10, 0), text_in(UI_NOTE, CREAM, ALIGN_CENTER), "AI racing at %s",
             title);
}

static void show_home(App *app, void *state) {
    Home *home = state;
    Ui *ui = &app->ui;
    Box frame = ui_frame(ui);
    float middle = ui->canvas->height / 2;
    draw_shade(ui->canvas, frame.x + 450);
    draw_logo(ui, (Vec2){frame.x, middle - 225});
    show_menu(app, (Box){frame.x + 66, middle - 140, MENU_WIDTH, ITEM_HEIGHT});
    name_the_scene(app, frame);
    Box side = cut_right(&frame, SIDE_WIDTH);
    online_corner_show(app, &side);
    progress_card_draw(ui, side, &home->progress);
    home->asking_to_quit |= ui_back(ui, "Quit");
    if (!home->asking_to_quit)
        return;
    int answer = ui_dialog(ui, "Quit Kerbside?", "", NAMES("Stay", "Quit"));
    home->asking_to_quit = answer == DIALOG_OPEN;
    if (answer == 1)
        app_quit(app);
}

const ScreenType HOME_SCREEN = {"home", sizeof(Home), open_home, .show = show_home,
                                .resume = read_progress};
