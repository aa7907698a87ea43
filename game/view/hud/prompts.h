/* What the HUD says for a while: the countdown, the controls, warnings and news of the race. */
#pragma once

#include "game/view/hud/hud.h"

enum { GO_SHOWN_MS = 800 };

void prompts_draw_banner(Canvas *canvas, Box room, const Snapshot *snapshot, const HudInfo *info);
/* Down the right of `area`, until the race is under way. */
void prompts_draw_controls(Canvas *canvas, Box area, int time_ms, const HudInfo *info);
/* The same list, at any time. It slides away as `gone` rises from 0 to 1. */
void prompts_draw_keys(Canvas *canvas, Box area, const HudKey *keys, float gone);
/* `time_ms` is negative. */
void prompts_draw_countdown(Canvas *canvas, Vec2 top, int time_ms);
/* Such as "Turn round, or [R] Respawn". */
void prompts_draw_advice(Canvas *canvas, Vec2 top, const char *advice, const HudKey *key);
