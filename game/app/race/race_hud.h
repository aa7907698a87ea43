/* A race's HUD as the player has set it up, alone or on a server. */
#pragma once

#include "game/app/shell/app.h"
#include "game/view/hud/hud.h"

/* Which are listed on the grid. */
typedef enum { HUD_KEYS_ALONE, HUD_KEYS_SHARED, HUD_KEYS_NONE } HudKeys;

/* It fills in the gauges, the text size and the keys. */
void race_hud_draw(App *app, const Snapshot *snapshot, HudInfo info, HudKeys keys);

/* The same keys, beside a pause menu. */
void race_keys_draw(App *app, Mode mode, HudKeys keys);

/* For how long the accelerator has not moved the player's car, after this frame. */
float stuck_for_s(float so_far_s, Input input, const Snapshot *snapshot, float seconds);

static inline bool is_stuck(float stuck_s) {
    return stuck_s > 2;
}
