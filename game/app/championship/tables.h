/* The parts of the championship's pages that only show things. */
#pragma once

#include "game/app/menus/choices.h"
#include "game/sim/race/championship.h"
#include "game/view/ui/widgets.h"

/* The rounds, with the player's results in those that `season`, if given, has raced. */
void calendar_draw(Ui *ui, Box area, const Choices *choices, const Championship *championship,
                   const Season *season);
void standings_draw(Ui *ui, Box area, const Assets *assets, const Season *season);
/* The first three on their steps. */
void podium_draw(Ui *ui, Box area, const Assets *assets, const Season *season);

/* From 1. */
int season_player_place(const Season *season);
