/* Plays the view's share of effects: their particles, trails, lights and sounds. */
#pragma once

#include "game/sim/snapshot.h"
#include "game/view/effects/particles.h"
#include "game/view/effects/trails.h"
#include "game/view/lighting/lights.h"
#include "game/view/sound/mixer.h"

typedef struct {
    EffectSource source;
    float age_s;
    Vec3 last_position;
    TrailEnd trail_end;
    float owed[MAX_EFFECT_CUES]; /* fractions of a particle, carried to the next frame */
    bool named;                  /* by this frame's snapshot */
} Playback;

typedef struct {
    Particles *particles;
    Mixer *mixer;
    GROWING(Playback) playbacks;
    Trails trails;
    PointLight lights[MAX_LIGHTS]; /* the ones that matter most to this frame */
    int light_count;
} EffectPlayer;

typedef struct {
    float seconds;
    float behind_s; /* how far the drawn moment is behind the snapshot's */
    Pose eye;
    float particle_share;  /* from the frame budget */
    const Effect *weather; /* runs around the eye, if there is one */
} EffectFrame;

void effect_player_update(EffectPlayer *player, const Snapshot *snapshot, const EffectFrame *frame);
/* Ends everything at once. */
void effect_player_clear(EffectPlayer *player);
