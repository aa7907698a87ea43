/* Plays a tune round and round. It keeps its own copy, so the music outlasts a change of assets. */
#pragma once

#include "game/engine/defs/music.h"

typedef struct Band Band;

Band *band_new(const Music *music);
void band_free(Band **handle);

/* Whether it was made from a tune with this very score. */
bool band_plays(const Band *band, const Music *music);

/* Adds to pairs of left and right samples, with a gain that moves evenly from one value to another.
 */
void band_render(Band *band, float *stereo, int frames, float from_gain, float to_gain);
