/* The clips that one person is playing, and the posture that they add up to. */
#pragma once

#include "game/sim/city/people/persona.h"

typedef struct {
    int32_t clip; /* as persona_clip numbers them */
    float share;  /* of the way through it */
} ClipTime;

typedef struct {
    ClipTime now, before;
    float fading; /* how much of `before` is left, from 1 to 0 */
} AnimationLayer;

/* All zeros plays nothing. */
typedef struct {
    AnimationLayer layers[LAYER_COUNT];
} Animation;

/* From its start, unless it is already playing. */
void animation_play(Animation *animation, const Persona *persona, int clip);
void animation_stop(Animation *animation, const Persona *persona, int clip);
/* False once a clip that does not loop has come to its end. */
bool animation_is_playing(const Animation *animation, const Persona *persona, int clip);

/* `moved_m` is how far their feet have taken them meanwhile. True if a foot came down. */
bool animation_advance(Animation *animation, const Persona *persona, float seconds, float moved_m);

/* From a `seated` of 0 to one of 1, clips that would not fit in a car fade away. */
Posture animation_posture(const Animation *animation, const Persona *persona, float seated);
