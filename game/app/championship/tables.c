#include "game/app/championship/tables.h"

#include "game/app/menus/cards.h"
#include "game/app/race/field_table.h"
#include "game/view/ui/icons.h"
#include "game/view/ui/look.h"

enum { PODIUM_STEPS = 3, CONFETTI_PIECES = 60 };

#define TALLEST_ROUND 132.0f
#define MAPS_FROM_HEIGHT 52.0f

static void draw_outline(Ui *ui, Box box, const Choices *choices, const Track *track) {
    for (size_t i = 0; i < choices->tracks.count; i++)
        if (choices->tracks.items[i].track == track)
            draw_track_map(ui, box, choices->tracks.items[i].outline, CREAM);
}

static void draw_round(Ui *ui, Box line, const Choices *choices, const Round *round, int index,
                       const Season *season) {
    const Track *track = round->track.target;
    bool done = season && index < season->rounds_done;
    bool next = season && index == season->rounds_done;
    canvas_box(ui->canvas, line, 0, next ? faded(TEAL, 0.4f) : faded(SLATE, 0.7f));
    line = box_inset(line, 14, 0);
    Box number = cut_left(&line, 22), outcome = cut_right(&line, done ? 104 : 60);
    if (next)
        ui_arrow(ui, box_middle(number), (Vec2){7, 0}, CREAM);
    else
        ui_label(ui, number, hud_figures(18, AMBER, ALIGN_CENTER), "%d", index + 1);
    if (line.height > MAPS_FROM_HEIGHT)
        draw_outline(
            ui, box_inset(cut_left(&line, minf(line.height * 1.5f, line.width * 0.36f)), 4, 10),
            choices, track);
    ui_label(ui, line, UI_BODY, "%s", track->title);
    if (!done) {
        ui_label(ui, outcome, text_in(UI_NOTE, UI_MUTED, ALIGN_RIGHT), "%d lap%s", round->laps,
                 round->laps > 1 ? "s" : "");
        return;
    }
    const RoundResult *result = &season->results[index];
    ui_label(ui, cut_right(&outcome, 52), text_in(UI_NOTE, UI_MUTED, ALIGN_RIGHT), "+%d",
             result->points[0]);
    ui_label(ui, outcome, hud_figures(19, CREAM, ALIGN_RIGHT), "%d%s", result->position[0],
             ordinal_suffix(result->position[0]));
}

void calendar_draw(Ui *ui, Box area, const Choices *choices, const Championship *championship,
                   const Season *season) {
    const float LEAST_STEP = 30;
    int count = championship->rounds.count;
    int shown = (int)clampf(area.height / LEAST_STEP, 1, (float)count);
    /* A long calendar shows the stretch around the next round. */
    int around = (season ? season->rounds_done : 0) - shown / 2;
    int first = (int)clampf((float)around, 0, (float)(count - shown));
    float step = floorf(minf(TALLEST_ROUND, area.height / (float)shown));
    for (int i = 0; i < shown; i++)
        draw_round(ui, (Box){area.x, area.y + step * (float)i, area.width, step - 2}, choices,
                   &championship->rounds.items[first + i], first + i, season);
}

static FieldRow row_for(const Assets *assets, const Season *season, int number) {
    const Car *car = setup_find_car(assets, season->mode, season->cars[number], number);
    return (FieldRow){number, car, car ? car->colors.main : (Color){0}};
}

void standings_draw(Ui *ui, Box area, const Assets *assets, const Season *season) {
    SeasonStanding standings[MAX_CARS];
    season_standings(season, standings);
    FieldTable table = {assets, {"Last round", "Points"}, season->car_count};
    for (int place = 0; place < season->car_count; place++) {
        int number = standings[place].number;
        FieldRow *row = &table.rows[place];
        *row = row_for(assets, season, number);
        if (season->rounds_done > 0)
            snprintf(row->cells[0].text, sizeof(HudText), "+%d",
                     season->results[season->rounds_done - 1].points[number]);
        snprintf(row->cells[1].text, sizeof(HudText), "%d", standings[place].points);
    }
    field_table_draw(ui, area, &table);
}

int season_player_place(const Season *season) {
    SeasonStanding standings[MAX_CARS];
    season_standings(season, standings);
    int place = 0;
    while (standings[place].number != 0)
        place++;
    return place + 1;
}

static void draw_confetti(Ui *ui, Box area) {
    const ScreenColor colors[] = {RED, AMBER, TEAL, CREAM};
    Random random = {1};
    for (int i = 0; i < CONFETTI_PIECES; i++) {
        float across = random_unit(&random), phase = random_unit(&random);
        float t = ui->still ? 0 : (float)ui->time_s * (0.1f + 0.1f * random_unit(&random));
        float fallen = phase + t - floorf(phase + t), turn = 30 * (phase + t);
        Box piece = {area.x + 10 + (area.width - 28) * across + 8 * sinf(turn / 2),
                     area.y + area.height * fallen, 8, 1.5f + 7 * fabsf(cosf(turn))};
        canvas_box(ui->canvas, piece, sinf(turn) / 2,
                   faded(colors[i % COUNT_OF(colors)], minf(10 * fallen, 4 - 4 * fallen)));
    }
}

static void draw_step(Ui *ui, Box column, const Assets *assets, const Season *season,
                      SeasonStanding standing, int place) {
    FieldRow row = row_for(assets, season, standing.number);
    Box step = cut_bottom(&column, column.height * (0.56f - 0.11f * (float)place));
    canvas_box(ui->canvas, step, 0, row.number == 0 ? CREAM : SLATE);
    canvas_box(ui->canvas, cut_top(&step, 8), 0, medal_color(MEDAL_GOLD - place));
    ScreenColor front = row.number == 0 ? INK : CREAM;
    ui_label(ui, cut_top(&step, 50), hud_figures(48, front, ALIGN_CENTER), "%d", place + 1);
    ui_label(ui, cut_top(&step, 18), hud_words(16, front, ALIGN_CENTER), "%d point%s",
             standing.points, standing.points == 1 ? "" : "s");
    column.height += UI_GAP;
    Box icon = cut_bottom(&column, column.width * 0.4f);
    if (row.car)
        car_icon_draw(ui->canvas, assets, row.car, row.paint, icon);
    ui_label(ui, cut_bottom(&column, 24), hud_figures(19, CREAM, ALIGN_CENTER), "%s",
             driver_name(row.number));
}

void podium_draw(Ui *ui, Box area, const Assets *assets, const Season *season) {
    static const int COLUMN_OF_PLACE[PODIUM_STEPS] = {1, 0, 2};
    SeasonStanding standings[MAX_CARS];
    season_standings(season, standings);
    if (season_player_place(season) <= PODIUM_STEPS)
        draw_confetti(ui, area);
    for (int place = 0; place < PODIUM_STEPS && place < season->car_count; place++)
        draw_step(ui, box_column(area, COLUMN_OF_PLACE[place], PODIUM_STEPS), assets, season,
                  standings[place], place);
}
