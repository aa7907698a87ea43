/* The card at the left of a race's results, alone or on a server. */
#pragma once

#include "game/view/ui/widgets.h"

#define RESULTS_CARD_WIDTH 390.0f
#define RESULTS_CARD_PADDING 20.0f
#define RESULTS_CARD_COLOR faded(INK, 0.92f)

/* Cuts it off the top of `side`, with `height` of room under its heading. Returns that room. */
Box results_card_begin(Ui *ui, Box *side, const char *where, const char *what, float height);
/* Such as "2nd 1:02.345". */
void results_card_place(Ui *ui, Box line, int position, const char *time);
