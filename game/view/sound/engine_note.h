/* An engine's sound, made firing by firing. The pipes ring at their own pitch whatever the speed of
 * the engine, which a looped sample cannot do. */
#pragma once

#include "game/view/sound/waves.h"

typedef struct {
    EngineSound engine;
    Random random;
    int cylinder;
    float firing_phase, whine_phase;
    float force;       /* of the present firing */
    float backfire;    /* the level of a pop in the exhaust */
    float recent_load; /* falls slowly, so that lifting off can be told from idling */
    float tone[2], hiss, bias;
    Resonator pipes[2];
} EngineNote;

/* `load` goes from 0, coasting, to 1. The result stays near -1 to 1. */
float engine_note_next(EngineNote *note, float pitch, float load);
