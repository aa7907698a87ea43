/* The names and the choices that are the same in every menu. */
#pragma once

#include "game/sim/race/setup.h"
#include "game/view/ui/widgets.h"

/* Such as "Time trial". */
const char *race_mode_title(Mode mode);
/* "Character" for karts, and else "Car". */
const char *car_label(bool karts);

/* Both return whether the value changed. */
bool choose_ai_level(Ui *ui, Box row, int32_t *level, AiLevel least);
/* From 1 to `most`, and round again. */
bool choose_count(Ui *ui, Box row, const char *label, int32_t *count, int most);
