/* Who a person is and what they wear, as files in people/ and outfits/ say. */
#pragma once

#include "game/sim/city/people/keyframes.h"

/* What is on a limb is on both, and is modelled for the left. */
typedef enum {
    BONE_HIPS,
    BONE_CHEST,
    BONE_HEAD,
    BONE_ARM,
    BONE_FOREARM,
    BONE_THIGH,
    BONE_SHIN,
    BONE_FOOT,
    BONE_COUNT,
} Bone;

typedef enum {
    TINT_SKIN,
    TINT_HAIR,
    TINT_TOP,
    TINT_TRIM,
    TINT_TROUSERS,
    TINT_SHOES,
    TINT_COUNT,
} Tint;

typedef struct {
    int32_t bone;
    Ref model;
    int32_t main, secondary; /* Tints */
    bool hair;
} BodyPart;

enum { MAX_BODY_PARTS = 16 };

typedef LIST(BodyPart) BodyParts;
typedef LIST(Color) TintChoices;

typedef struct Outfit {
    Asset asset;
    char title[NAME_BYTES];
    bool for_sale, covers_hair;
    int32_t cost;
    TintChoices top, trim, trousers, shoes;
    BodyParts parts;
} Outfit;

/* Each plays over those before it. */
typedef enum { LAYER_BODY, LAYER_VOICE, LAYER_ARMS, LAYER_HAND, LAYER_COUNT } ClipLayer;

typedef struct {
    char action[NAME_BYTES];
    Range frames;
    int32_t layer;
    uint32_t moves;
    bool loop, keep, seated;
    float speed, blend_s, stride_m;
    Ref holds;
} Clip;

typedef struct {
    Ref step, jump, land, tumble, splash, door_open, door_shut;
} PersonEffects;

typedef struct Persona {
    Asset asset;
    char title[NAME_BYTES];
    float probability;
    float size, girth, head_size;
    Range stroll_mps;
    TintChoices skin, hair;
    BodyParts parts;
    LIST(Ref) outfits;
    Ref reel;
    LIST(Clip) clips, more_clips;
    PersonEffects effects;
} Persona;

extern const AssetKind PERSONA_KIND, OUTFIT_KIND;

/* What the simulation plays by itself, and so what every persona must have. */
typedef enum {
    DEED_IDLE,
    DEED_WALK,
    DEED_RUN,
    DEED_JUMP,
    DEED_FALL,
    DEED_LAND,
    DEED_SWIM,
    DEED_OPEN_DOOR,
    DEED_PULL_OUT,
    DEED_BE_PULLED,
    DEED_SIT,
    DEED_DRIVE,
    DEED_RIDE,
    DEED_GET_OUT,
    DEED_GRAB,
    DEED_PUT,
    DEED_CARRY,
    DEED_LEAD,
    DEED_BE_LED,
    DEED_DODGE,
    DEED_TUMBLE,
    DEED_GET_UP,
    DEED_CROSS,
    DEED_PHONE,
    DEED_COUNT,
} Deed;

extern const char *const DEED_ACTIONS[DEED_COUNT];

/* Clips are numbered from 1, so that 0 is none. For such a number, persona_clip gives NULL. */
int persona_find_clip(const Persona *persona, const char *action);
const Clip *persona_clip(const Persona *persona, int number);
