#include "game/view/hud/kart_gauges.h"

#include "game/view/hud/shapes.h"
#include "game/view/ui/icons.h"

enum { ROULETTE_TICKS = TICKS_PER_SECOND / 8 };

#define ITEM_RADIUS 60.0f
#define ABILITY_RADIUS 40.0f
#define STRIP_WIDTH 300.0f
#define STRIP_HEIGHT 36.0f
#define METER_WIDTH 216.0f

/* While a crate opens, the items flick past. */
static const Power *shown_item(const Kart *kart, const Assets *assets) {
    if (!kart->item.target || kart->opening_ticks == 0)
        return kart->item.target;
    AssetList powers = assets_of_kind(assets, &POWER_KIND);
    for (int i = 0; i < powers.count; i++) {
        int index = (kart->opening_ticks / ROULETTE_TICKS * 5 + i) % powers.count;
        const Power *power = (const Power *)powers.items[index];
        if (power_weight(power, 0.5f) > 0)
            return power;
    }
    return kart->item.target;
}

static void draw_key_under(Canvas *canvas, Vec2 center, float radius, const char *name) {
    if (name && name[0])
        hud_key_cap(canvas,
                    (Vec2){center.x - hud_key_cap_width(canvas, name) / 2, center.y + radius - 5},
                    name);
}

static void draw_item(Canvas *canvas, Vec2 center, const Kart *kart, const GaugeOptions *options) {
    const Power *item = shown_item(kart, options->assets);
    bool ready = item && kart->opening_ticks == 0;
    hud_disc(canvas, center, ITEM_RADIUS, item ? INK : faded(INK, 0.6f));
    hud_arc(canvas, center, ITEM_RADIUS - 5, (Range){0, 360}, 5, ready ? AMBER : HUD_UNLIT);
    if (!item) {
        canvas_text(canvas, center.x, center.y + 5, hud_words(14, HUD_DIM, ALIGN_CENTER),
                    "No item");
        return;
    }
    icon_badge_draw(canvas, options->assets, item->icon, (Vec2){center.x, center.y - 2},
                    ready ? 74 : 56);
    if (!ready)
        return;
    draw_key_under(canvas, center, ITEM_RADIUS, options->item_key);
    if (item->uses > 1) {
        Vec2 at = hud_around(center, ITEM_RADIUS - 5, 45);
        hud_disc(canvas, at, 16, CREAM);
        canvas_text(canvas, at.x - 1, at.y + 8, hud_figures(22, INK, ALIGN_CENTER), "%d",
                    kart->item_uses);
    }
}

/* The ring fills as it recharges. Once it is ready the icon grows, and its key appears. */
static void draw_ability(Canvas *canvas, Vec2 center, const Kart *kart,
                         const GaugeOptions *options) {
    const Power *ability = kart_character(kart)->ability.target;
    if (!ability)
        return;
    bool ready = kart->ability_charge >= 1;
    float full_deg = 360 * clampf(kart->ability_charge, 0, 1);
    hud_disc(canvas, center, ABILITY_RADIUS, INK);
    hud_arc(canvas, center, ABILITY_RADIUS - 5, (Range){0, full_deg}, 5, ready ? TEAL : HUD_DIM);
    hud_arc(canvas, center, ABILITY_RADIUS - 5, (Range){full_deg, 360}, 2, HUD_UNLIT);
    icon_badge_draw(canvas, options->assets, ability->icon, (Vec2){center.x, center.y - 1},
                    ready ? 45 : 30);
    if (ready)
        draw_key_under(canvas, center, ABILITY_RADIUS, options->ability_key);
}

static void draw_strip(Canvas *canvas, Box box, const CarStatus *car, const GaugeOptions *options) {
    const KartPart *wheels = kart_part(&car->kart, SLOT_WHEELS);
    float right = box.x + box.width;
    canvas_box(canvas, box, HUD_LEAN, HUD_PLATE);
    icon_badge_draw(canvas, options->assets, wheels->icon,
                    (Vec2){box.x + 26, box.y + box.height / 2}, 29);
    hud_fitted_text(canvas, (Vec2){box.x + 49, box.y + 23.5f}, hud_words(15, CREAM, ALIGN_LEFT),
                    box.width - 165, wheels->title);
    canvas_text(canvas, right - 50, box.y + 28, hud_figures(28, CREAM, ALIGN_RIGHT), "%d",
                shown_speed(car, options->imperial));
    canvas_text(canvas, right - 44, box.y + 28, hud_words(12, AMBER, ALIGN_LEFT), "%s",
                speed_unit(options->imperial));
}

void kart_gauges_draw(Canvas *canvas, Vec2 corner, const CarStatus *car, GaugeOptions options) {
    Box strip = {corner.x - STRIP_WIDTH, corner.y - STRIP_HEIGHT, STRIP_WIDTH, STRIP_HEIGHT};
    Vec2 item = {corner.x - ITEM_RADIUS, strip.y - 10 - ITEM_RADIUS};
    draw_strip(canvas, strip, car, &options);
    draw_item(canvas, item, &car->kart, &options);
    draw_ability(canvas,
                 (Vec2){item.x - ITEM_RADIUS - ABILITY_RADIUS - 8, strip.y - 10 - ABILITY_RADIUS},
                 &car->kart, &options);
}

static void draw_cell(Canvas *canvas, Box cell, float filled, ScreenColor color) {
    if (filled < 1)
        canvas_box(canvas, cell, HUD_LEAN, HUD_UNLIT);
    cell.width *= clampf(filled, 0, 1);
    if (cell.width > 1)
        canvas_box(canvas, cell, HUD_LEAN, color);
}

/* Returns the room for its cells. */
static Box draw_meter(Canvas *canvas, Vec2 middle, const char *label, ScreenColor color) {
    Box box = {middle.x - METER_WIDTH / 2, middle.y - 13, METER_WIDTH, 26};
    canvas_box(canvas, box, HUD_LEAN, HUD_PLATE);
    canvas_text(canvas, box.x + 10, box.y + 18, hud_figures(14, color, ALIGN_LEFT), "%s", label);
    return (Box){box.x + 80, box.y + 7, box.width - 88, 12};
}

/* Each level has a cell and a word of its own. */
static void draw_drift(Canvas *canvas, Vec2 middle, const CarStatus *car) {
    static const char *const WORDS[DRIFT_LEVELS + 1] = {"DRIFT", "TURBO", "SUPER"};
    const ScreenColor colors[DRIFT_LEVELS + 1] = {CREAM, TEAL, AMBER};
    const Kart *kart = &car->kart;
    Box room = draw_meter(canvas, middle, WORDS[kart->drift_level], colors[kart->drift_level]);
    float step = room.width / DRIFT_LEVELS, from_s = 0;
    for (int level = 0; level < DRIFT_LEVELS; level++) {
        float to_s = car->kart_tuning->drift_levels[level].charge_s;
        draw_cell(canvas, (Box){room.x + step * (float)level, room.y, step - 4, room.height},
                  rampf(from_s, to_s, kart->drift_charge_s),
                  level < kart->drift_level ? colors[level + 1] : CREAM);
        from_s = to_s;
    }
}

void kart_charge_draw(Canvas *canvas, Vec2 middle, const CarStatus *car) {
    const Kart *kart = &car->kart;
    float longest_s = car->kart_tuning->drift_levels[DRIFT_LEVELS - 1].boost.seconds;
    if (kart->drift)
        draw_drift(canvas, middle, car);
    else if (kart->boost_ticks > 0)
        draw_cell(canvas, draw_meter(canvas, middle, "BOOST", AMBER),
                  (float)kart->boost_ticks * TICK_S / longest_s, AMBER);
    else if (kart->slipstream > 0.15f)
        draw_cell(canvas, draw_meter(canvas, middle, "DRAFT", CREAM), kart->slipstream, CREAM);
}
