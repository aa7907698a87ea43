/* The story's share of the city's HUD: subtitles, the phone, the objective and how a mission ends.
 */
#pragma once

#include "game/sim/city/status.h"
#include "game/view/hud/hud.h"

/* What lines and objectives can name in braces, as in "Press {door} to get in". */
typedef enum {
    STORY_KEY_GO,
    STORY_KEY_STEER,
    STORY_KEY_RUN,
    STORY_KEY_DOOR,
    STORY_KEY_MAP,
    STORY_KEY_USE,
    STORY_KEY_TAXI,
    STORY_KEY_HANDBRAKE,
    STORY_KEY_COUNT,
} StoryKey;

/* The player's own bindings. */
typedef struct {
    HudKey items[STORY_KEY_COUNT];
} StoryKeys;

void story_hud_draw(Canvas *canvas, Box room, const CityStatus *status, const StoryKeys *keys);
