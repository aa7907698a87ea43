/* What the player hears of the story and the police: the phone, talk, fanfares and whistles. */
#pragma once

#include "game/sim/city/status.h"
#include "game/view/sound/mixer.h"

/* Once for each snapshot. */
void story_sounds_play(Mixer *mixer, const Assets *assets, const CityStatus *status);
