/* The names of the controls that the player has in their hands, for the HUD. */
#pragma once

#include "game/app/shell/app.h"
#include "game/view/hud/hud.h"

/* With two actions, as for steering, it names both. A NULL `does` is the action's own title. */
HudKey key_hint(const App *app, const char *does, Action action, Action partner);

typedef struct {
    Action action, partner;
    const char *does; /* NULL ends the rows */
    bool left_out;
} KeyHint;

/* Those of the rows that are bound to something. `keys` starts as zeros. */
void key_hints_list(const App *app, const KeyHint rows[HUD_MAX_KEYS], HudKey keys[HUD_MAX_KEYS]);
