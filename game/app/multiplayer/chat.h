/* A game's chat, in its room and over its race. */
#pragma once

#include "game/app/multiplayer/visit.h"

/* The lines from number `first` on, upwards from the foot of `area`, as far as they fit. */
void chat_draw_lines(Ui *ui, Box area, const Lobby *lobby, unsigned first, bool on_plates);
/* Returns whether the player has finished with it, by sending a line or an empty one. */
bool chat_show_field(Visit *visit, Box row);

enum { CHAT_LINES_OVER_PLAY = 5 };

/* The last lines, which show over play for a while. */
typedef struct {
    unsigned seen, first;               /* `first` is the oldest that is fresh enough to show */
    float ages_s[CHAT_LINES_OVER_PLAY]; /* the newest first */
} FreshChat;

FreshChat fresh_chat_from(const Lobby *lobby);
/* Once a frame, shown or not. */
void fresh_chat_age(FreshChat *chat, const Visit *visit);
/* It keeps `above` the foot of the window, for the map. Returns whether the player has finished
 * typing. */
bool fresh_chat_show(const FreshChat *chat, Visit *visit, float above, bool typing);
