/* An effect is a timeline of particles, lights, sounds and impulses. The impulses belong to the
 * simulation, and the rest to the view. */
#pragma once

#include "game/engine/data/assets.h"
#include "game/engine/vec.h"

enum { MAX_EFFECT_CUES = 8 };

typedef enum {
    EMIT_POINT,
    EMIT_DISC,
    EMIT_SPHERE,
    EMIT_CONE,
    EMIT_WEATHER,
    EMIT_HELD
} EmitterShape;
typedef enum { BLEND_ALPHA, BLEND_ADD, BLEND_MULTIPLY } Blend;
typedef enum { FACE_CAMERA, FACE_VELOCITY, FACE_UP, FACE_TUMBLE } Orientation;

typedef struct {
    float at_s, duration_s;
    Vec3 offset;
    int32_t shape;
    float radius_m, angle_deg;
    int32_t burst;
    float rate_per_s;
    Range life_s, size_m, spin_degps, speed_mps;
    float inherit, gravity_mps2, damping_per_s, floor_m;
    LIST(float) scale;
    LIST(Color) colors;
    int32_t blend, orientation;
    Ref texture;
} Emitter;

typedef struct {
    float at_s, duration_s;
    Vec3 offset;
    Color color;
    float brightness, radius_m, flicker_hz;
} LightCue;

typedef struct {
    float at_s;
    Ref sound;
    float volume, range_m;
    Range pitch;
} SoundCue;

typedef struct {
    Color color;
    float width_m, life_s;
} TrailCue;

typedef struct {
    float at_s, radius_m, impulse_ns, max_speed_mps, lift;
} ImpulseCue;

typedef struct {
    Asset asset;
    LIST(Emitter) particles;
    LIST(LightCue) lights;
    TrailCue *trail;
    LIST(SoundCue) sounds;
    LIST(ImpulseCue) impulses;
} Effect;

extern const AssetKind EFFECT_KIND;

/* For places where only the view plays an effect, so that its impulses would be lost. */
bool effect_check_harmless(const Ref *effect, const char *key, Error *err);
