/* A game's chat, in its room and over its race. */
#pragma once

#include "game/app/multiplayer/visit.h"

/* The lines from number `first` on, upwards from the foot of `area`, as far as they fit. */
void chat_draw_lines(Ui *ui, Box area, const Lobby *lobby, unsigned first, bool on_plates);
/* Returns whether the player has finished with it, by sending a line or an empty one. */
bool chat_show_field(Visit *visit, Box row);
