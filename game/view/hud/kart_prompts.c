#include "game/view/hud/kart_prompts.h"

#include <stdio.h>

#include "game/view/hud/shapes.h"

enum { NEWS_TICKS = 3 * TICKS_PER_SECOND, CHEER_TICKS = TICKS_PER_SECOND };

#define URGENT_S 0.8f

float threat_bearing_deg(const CarStatus *car) {
    Vec3 local = pose_to_local(car->pose, car->kart.threat.position);
    return atan2f(-vec3_dot(local, VEC3_LEFT), vec3_dot(local, VEC3_FORWARD)) / DEGREES;
}

static void draw_pointer(Canvas *canvas, Vec2 at, float bearing_deg, float size,
                         ScreenColor color) {
    canvas_polygon(canvas,
                   (Vec2[]){hud_around(at, size * 1.6f, bearing_deg),
                            hud_around(at, size, bearing_deg + 58),
                            hud_around(at, size, bearing_deg - 58)},
                   3, color);
}

void kart_prompts_draw_threat(Canvas *canvas, Box room, const CarStatus *car) {
    static const char *const WORDS[] = {
        [THREAT_TRAP] = "TRAP",     [THREAT_HAZARD] = "HAZARD", [THREAT_SHOT] = "SHOT",
        [THREAT_BLAST] = "BLAST",   [THREAT_RAM] = "RAM",       [THREAT_THEFT] = "THIEF",
        [THREAT_HOMING] = "MISSILE"};
    const Threat *threat = &car->kart.threat;
    if (threat->kind == THREAT_NONE)
        return;
    /* An ellipse that keeps off the kart and the road just ahead of it. */
    float bearing_deg = threat_bearing_deg(car);
    Vec2 way = hud_around((Vec2){0}, 1, bearing_deg);
    Vec2 at = {room.x + room.width / 2 + way.x * room.height * 0.32f,
               room.y + room.height * (0.6f + way.y * 0.25f)};
    float radius = threat->in_s < URGENT_S ? 27 : 21;
    ScreenColor color = threat->in_s < URGENT_S ? RED : AMBER;
    draw_pointer(canvas, at, bearing_deg, radius + 4, INK);
    hud_disc(canvas, at, radius + 3, INK);
    draw_pointer(canvas, at, bearing_deg, radius, color);
    hud_disc(canvas, at, radius, color);
    canvas_text(canvas, at.x - 1, at.y + radius * 0.5f,
                hud_figures(radius * 1.4f, INK, ALIGN_CENTER), "!");
    char words[32];
    snprintf(words, sizeof words, "%s%s", WORDS[threat->kind], threat->low ? ": HOP" : "");
    hud_banner(canvas, (Vec2){at.x, way.y > 0 ? at.y - radius - 29 : at.y + radius + 7},
               (Banner){words, 17, INK, CREAM});
}

static bool happened_within(const Snapshot *snapshot, KartEvent event, int ticks) {
    int tick = snapshot->cars[0].kart.event_ticks[event];
    return tick > 0 && snapshot->tick - tick < ticks;
}

static void draw_note(Canvas *canvas, Box room, const char *title, const char *about) {
    TextStyle heading = hud_figures(16, AMBER, ALIGN_LEFT),
              words = hud_words(15, CREAM, ALIGN_LEFT);
    float title_width = canvas_text_width(canvas, heading, title) + 12;
    float width = minf(title_width + canvas_text_width(canvas, words, about) + 1, room.width - 280);
    Box box = {room.x + room.width - width - 28,
               room.y + room.height - GAUGES_HEIGHT - KART_NOTE_HEIGHT, width + 28, 29};
    canvas_box(canvas, box, HUD_LEAN, HUD_PLATE);
    canvas_text(canvas, box.x + 14, box.y + 20, heading, "%s", title);
    hud_fitted_text(canvas, (Vec2){box.x + 14 + title_width, box.y + 20}, words,
                    width - title_width, about);
}

static bool draw_cheer(Canvas *canvas, Vec2 top, const Snapshot *snapshot) {
    const Kart *kart = &snapshot->cars[0].kart;
    char words[32];
    snprintf(words, sizeof words, "TRICK \u00d7%d",
             kart->tricks_done + (kart->trick != TRICK_NONE));
    if (kart->stun == STUN_SINK)
        hud_banner(canvas, top, (Banner){"SUNK: WATER NEEDS FISH TYRES", 22, RED, CREAM});
    else if (kart->air_ticks > 0 && (kart->trick != TRICK_NONE || kart->tricks_done > 0))
        hud_banner(canvas, top, (Banner){words, 26, AMBER, INK});
    else if (happened_within(snapshot, KART_STUCK_LANDING, CHEER_TICKS))
        hud_banner(canvas, top, (Banner){"CLEAN LANDING", 26, TEAL, INK});
    else if (happened_within(snapshot, KART_BLOCKED, CHEER_TICKS))
        hud_banner(canvas, top, (Banner){"BLOCKED", 26, TEAL, INK});
    else if (happened_within(snapshot, KART_WAS_ROBBED, 2 * CHEER_TICKS))
        hud_banner(canvas, top, (Banner){"ITEM STOLEN", 26, RED, CREAM});
    else
        return false;
    return true;
}

void kart_prompts_draw_news(Canvas *canvas, Box room, const Snapshot *snapshot) {
    const Kart *kart = &snapshot->cars[0].kart;
    const Power *item = kart->opening_ticks ? NULL : kart->item.target;
    const Power *ability = kart_character(kart)->ability.target;
    const KartPart *wheels = kart_part(kart, SLOT_WHEELS);
    if (draw_cheer(canvas, (Vec2){room.x + room.width / 2, room.y + 158}, snapshot))
        return;
    if (snapshot->time_ms < 0)
        draw_note(canvas, room, "Start boost", "Accelerate as the 1 shows, and not before.");
    else if (happened_within(snapshot, KART_SWAPPED_WHEELS, NEWS_TICKS))
        draw_note(canvas, room, wheels->title, wheels->about);
    else if (item && happened_within(snapshot, KART_GOT_ITEM, NEWS_TICKS + CHEER_TICKS))
        draw_note(canvas, room, item->title, item->about);
    else if (ability && snapshot->tick < COUNTDOWN_TICKS + 2 * NEWS_TICKS)
        draw_note(canvas, room, ability->title, ability->about);
}
