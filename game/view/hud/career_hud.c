#include "game/view/hud/career_hud.h"

#include <stdio.h>

#include "game/sim/race/lap_time.h"
#include "game/view/hud/order.h"
#include "game/view/hud/prompts.h"

#define MONEY_HEIGHT 36.0f
#define LINE_HEIGHT 26.0f
#define CHANGE_SHOWN_S 4.0f

/* A plate that ends at `right`, with room for `width`. Gives the left of that room. */
static float plate_to(Canvas *canvas, Vec2 right, float width, float height) {
    canvas_box(canvas, (Box){right.x - width - 28, right.y, width + 28, height}, HUD_LEAN,
               HUD_PLATE);
    return right.x - width - 14;
}

static void draw_money(Canvas *canvas, Vec2 right, const CareerStatus *career) {
    TextStyle style = hud_figures(25, AMBER, ALIGN_LEFT);
    MoneyText money = money_text(career->money);
    float x = plate_to(canvas, right, canvas_text_width(canvas, style, money.text), MONEY_HEIGHT);
    canvas_text(canvas, x, right.y + 27, style, "%s", money.text);
    const MoneyChange *change = &career->change;
    if (change->amount == 0 || career->change_age_s > CHANGE_SHOWN_S)
        return;
    char line[2 * NAME_BYTES];
    snprintf(line, sizeof line, "%s  %s%s", change->reason, change->amount > 0 ? "+" : "",
             money_text(change->amount).text);
    style = hud_words(16, change->amount > 0 ? TEAL : CREAM, ALIGN_LEFT);
    Vec2 beside = {x - 18, right.y + (MONEY_HEIGHT - LINE_HEIGHT) / 2};
    canvas_text(canvas,
                plate_to(canvas, beside, canvas_text_width(canvas, style, line), LINE_HEIGHT),
                beside.y + 19, style, "%s", line);
}

/* A block for each piece, which goes dark when it is spilled. */
static void draw_load(Canvas *canvas, Vec2 right, const CareerStatus *career) {
    const float BLOCK = 15;
    TextStyle style = hud_words(16, CREAM, ALIGN_LEFT);
    char line[2 * NAME_BYTES];
    snprintf(line, sizeof line, "%d of %d %s \u00b7 %s", career->aboard, career->delivery.pieces,
             career->delivery.cargo->title, money_text(career->delivery_pay).text);
    float blocks = BLOCK * (float)career->delivery.pieces + 6;
    float x = plate_to(canvas, right, blocks + canvas_text_width(canvas, style, line), LINE_HEIGHT);
    for (int i = 0; i < career->delivery.pieces; i++)
        canvas_box(canvas, (Box){x + BLOCK * (float)i, right.y + 6, BLOCK - 3, LINE_HEIGHT - 12},
                   HUD_LEAN, i < career->aboard ? AMBER : HUD_UNLIT);
    canvas_text(canvas, x + blocks, right.y + 19, style, "%s", line);
}

static void draw_standing(Canvas *canvas, Box room, const RaceStatus *race) {
    int count = 0;
    for (int i = 0; i < race->bidding.count; i++)
        count += race->entrants[i].position > 0;
    order_draw_place(canvas, (Vec2){room.x + 4, room.y}, race->entrants[0].position, count);
    order_draw_lap(canvas, (Vec2){room.x + 120, room.y}, race->lap, race->race->laps);
    for (int i = 0; i < race->bidding.count; i++) {
        const EntrantStatus *entrant = &race->entrants[i];
        if (!entrant->position)
            continue;
        HudText gap = {"out"};
        if (!entrant->out)
            snprintf(gap.text, sizeof gap.text, "%+.0f m",
                     entrant->to_go_m - race->entrants[0].to_go_m);
        order_draw_row(canvas, order_row_place(room, entrant->position - 1),
                       &(OrderRow){entrant->position, entrant->name, entrant->color, i == 0,
                                   i && race->time_ms > 0 ? gap.text : NULL});
    }
}

static void draw_gathering(Canvas *canvas, Vec2 top, const RaceStatus *race, HudKey skip) {
    int arrived = 0, rivals = race->race->rivals.count;
    for (int i = 1; i <= rivals; i++)
        arrived += race->entrants[i].arrived;
    char line[64];
    snprintf(line, sizeof line, "Rivals on the grid: %d of %d.", arrived, rivals);
    skip.does = "Skip the wait";
    if (arrived < rivals)
        prompts_draw_advice(canvas, top, line, &skip);
    else
        hud_banner(canvas, top, (Banner){"Stop at the start", 24, HUD_PLATE, CREAM});
}

static void draw_running(Canvas *canvas, Box room, Vec2 banner, const RaceStatus *race) {
    draw_standing(canvas, room, race);
    char line[96];
    snprintf(line, sizeof line, "Gate %d of %d \u00b7 %s \u00b7 Pot %s", race->gate,
             race->gate_count, lap_time_text(race->time_ms > 0 ? race->time_ms : 0).text,
             money_text(bidding_pot(&race->bidding)).text);
    TextStyle style = hud_words(16, CREAM, ALIGN_LEFT);
    Vec2 right = {room.x + room.width, room.y + MONEY_HEIGHT + 4};
    canvas_text(canvas,
                plate_to(canvas, right, canvas_text_width(canvas, style, line), LINE_HEIGHT),
                right.y + 19, style, "%s", line);
    if (race->time_ms < 0) {
        prompts_draw_countdown(canvas, banner, race->time_ms);
    } else if (race->time_ms < GO_SHOWN_MS) {
        hud_banner(canvas, banner, (Banner){"GO!", 64, TEAL, INK});
    } else if (race->seconds_to_return > 0) {
        snprintf(line, sizeof line, "BACK TO YOUR CAR: %d", race->seconds_to_return);
        hud_banner(canvas, banner, (Banner){line, 34, RED, CREAM});
    }
}

void career_hud_draw(Canvas *canvas, Box room, const CareerStatus *career,
                     const CityHudInfo *info) {
    if (!career->on)
        return;
    Vec2 right = {room.x + room.width, room.y};
    draw_money(canvas, right, career);
    right.y += MONEY_HEIGHT + 4;
    if (career->delivery.cargo)
        draw_load(canvas, right, career);
    const RaceStatus *race = &career->race;
    Vec2 banner = {room.x + room.width / 2, room.y + room.height * 0.22f};
    if (race->phase == STREET_RACE_GATHERING)
        draw_gathering(canvas, banner, race, info->use);
    else if (race->phase == STREET_RACE_COUNTDOWN || race->phase == STREET_RACE_RUNNING)
        draw_running(canvas, room, banner, race);
    else if (race->slowing)
        hud_banner(canvas, banner,
                   race->won ? (Banner){"YOU WIN", 64, AMBER, INK}
                             : (Banner){race->ending, 36, HUD_PLATE, CREAM});
}
