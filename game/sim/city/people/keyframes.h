/* Postures of the one skeleton that all people have, and reels of them in data. */
#pragma once

#include "game/engine/data/assets.h"
#include "game/engine/vec.h"

enum { FRAMES_PER_SECOND = 30 };

/* Degrees. */
typedef struct {
    float forward, outward, inturn, elbow;
} ArmPosture;

typedef struct {
    Vec3 ankle; /* from where it is when they stand */
    float toe_down_deg;
} LegPosture;

/* All zeros stands upright. Limbs are left and then right, and the right's x is mirrored, so that
 * outward is positive for both. It holds nothing but floats. */
typedef struct {
    Vec3 shift;
    Vec3 roll_deg;
    Vec3 hips_deg, chest_deg;
    LegPosture legs[2];
    ArmPosture arms[2];
    Vec3 head_deg;
    float mouth;
} Posture;

typedef struct {
    int32_t frame;
    Posture posture;
} Keyframe;

typedef struct {
    Asset asset;
    LIST(Keyframe) keys;
} Reel;

extern const AssetKind REEL_KIND;

/* What a clip can move, as bits. */
enum {
    MOVES_BODY = 1 << 0,
    MOVES_LEFT_ARM = 1 << 1,
    MOVES_RIGHT_ARM = 1 << 2,
    MOVES_HEAD = 1 << 3,
};

/* Takes that share of the way to `other`, in the parts that `moves` names. */
void posture_blend(Posture *posture, const Posture *other, float share, uint32_t moves);

/* The index of the key at exactly that frame, or -1. */
int reel_find_key(const Reel *reel, int frame);
/* Both ends of `frames` are keys. An eased curve never overshoots a key. */
Posture reel_sample(const Reel *reel, Range frames, float frame, bool eased);
