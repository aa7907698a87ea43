/* What the HUD tells a kart's driver: attacks and where they come from, and what just happened. */
#pragma once

#include "game/view/hud/hud.h"

#define KART_NOTE_HEIGHT 36.0f

/* An arrow on a ring around the kart points at the danger, with the kart's nose as up. */
void kart_prompts_draw_threat(Canvas *canvas, Box room, const CarStatus *car);
/* A cheer under the clock, or a note above the instruments, for a few seconds. */
void kart_prompts_draw_news(Canvas *canvas, Box room, const Snapshot *snapshot);

/* Clockwise from the kart's nose, from -180 to 180. */
float threat_bearing_deg(const CarStatus *car);
