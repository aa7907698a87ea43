#include "game/sim/city/people/persona.h"

#include "common/text.h"
#include "game/engine/defs/effect.h"
#include "game/sim/city/people/orders.h"

const char *const DEED_ACTIONS[DEED_COUNT] = {
    [DEED_IDLE] = "idle",         [DEED_WALK] = "walk",
    [DEED_RUN] = "run",           [DEED_JUMP] = "jump",
    [DEED_FALL] = "fall",         [DEED_LAND] = "land",
    [DEED_SWIM] = "swim",         [DEED_OPEN_DOOR] = "open_door",
    [DEED_PULL_OUT] = "pull_out", [DEED_BE_PULLED] = "be_pulled",
    [DEED_SIT] = "sit",           [DEED_DRIVE] = "drive",
    [DEED_RIDE] = "ride",         [DEED_GET_OUT] = "get_out",
    [DEED_GRAB] = "grab",         [DEED_PUT] = "put",
    [DEED_CARRY] = "carry",       [DEED_LEAD] = "lead",
    [DEED_BE_LED] = "be_led",     [DEED_DODGE] = "dodge",
    [DEED_TUMBLE] = "tumble",     [DEED_GET_UP] = "get_up",
    [DEED_CROSS] = "cross",       [DEED_PHONE] = "phone",
};

#define TINT_NAMES NAMES("skin", "hair", "top", "trim", "trousers", "shoes")

static const Field PART_FIELDS[] = {
    FIELD(BodyPart, bone, FIELD_ENUM,
          "Its pivot is the model's origin. A limb's part is modelled for the left, and mirrored",
          .required = true,
          .names = NAMES("hips", "chest", "head", "arm", "forearm", "thigh", "shin", "foot")),
    FIELD(BodyPart, model, FIELD_REF, "What is drawn", .required = true, .kind = "models"),
    FIELD(BodyPart, main, FIELD_ENUM, "The person's colour that is its main paint",
          .names = TINT_NAMES),
    FIELD(BodyPart, secondary, FIELD_ENUM, "And its secondary paint", .names = TINT_NAMES),
    FIELD(BodyPart, hair, FIELD_BOOL, "It is left out under an outfit that covers the hair"),
    {0},
};
static const Schema PART_SCHEMA = {"body part", sizeof(BodyPart), PART_FIELDS};

#define PALETTE(Struct, member, about)                                                             \
    FIELD(Struct, member, FIELD_LIST, about, 1, 32, .required = true,                              \
          .item = ITEM(Color, FIELD_COLOR, .fallback = {1, 1, 1, 1}))
#define PARTS(Struct, about)                                                                       \
    FIELD(Struct, parts, FIELD_LIST, about, 1, MAX_BODY_PARTS, .required = true,                   \
          .item = ITEM_STRUCT(BodyPart, PART_SCHEMA))

static const Field OUTFIT_FIELDS[] = {
    FIELD(Outfit, title, FIELD_TEXT, "As the shop shows it", .required = true),
    FIELD(Outfit, for_sale, FIELD_BOOL, "Whether the outfitter has it"),
    FIELD(Outfit, cost, FIELD_INT, "What it costs there. One that is free is owned from the start",
          0, 1e6),
    PALETTE(Outfit, top, "The first is usual, and a pedestrian takes any"),
    PALETTE(Outfit, trim, "Likewise"),
    PALETTE(Outfit, trousers, "Likewise"),
    PALETTE(Outfit, shoes, "Likewise"),
    FIELD(Outfit, covers_hair, FIELD_BOOL, "For one with a hat"),
    PARTS(Outfit, "The body below the neck, and any hat"),
    {0},
};
static const Schema OUTFIT_SCHEMA = {"outfit", sizeof(Outfit), OUTFIT_FIELDS,
                                     "Clothes, which fit any person."};
const AssetKind OUTFIT_KIND = {"outfits", &OUTFIT_SCHEMA};

static bool check_clip(const void *value, Error *err) {
    const Clip *clip = value;
    if (clip->loop && clip->keep)
        return error_set(err, "expected at most one of loop and keep");
    if (clip->loop && clip->frames.min == clip->frames.max)
        return error_set(err, "frames must span more than one frame in a clip that loops");
    return clip->stride_m == 0 || clip->loop || error_set(err, "stride_m needs loop");
}

static const Field CLIP_FIELDS[] = {
    FIELD(Clip, action, FIELD_TEXT, "The name that it is played by", .required = true),
    FIELD(Clip, frames, FIELD_RANGE, "Its first and last in the reel, which has a key at both", 0,
          1e6, .required = true),
    FIELD(Clip, layer, FIELD_ENUM, "Each has one clip at a time, and plays over those before it",
          .names = NAMES("body", "voice", "arms", "hand")),
    FIELD(Clip, moves, FIELD_FLAGS, "The rest is left to the layers under it", .fallback = {15},
          .names = NAMES("body", "left_arm", "right_arm", "head")),
    FIELD(Clip, loop, FIELD_BOOL, "Goes round until it is stopped"),
    FIELD(Clip, keep, FIELD_BOOL, "Keeps its last pose until it is stopped"),
    FIELD(Clip, seated, FIELD_BOOL, "Of an upper layer: it is small enough to be shown in a car"),
    FIELD(Clip, speed, FIELD_FLOAT, "1 is 30 frames a second", 0.05, 20, .fallback = {1}),
    FIELD(Clip, blend_s, FIELD_FLOAT, "How long it takes to fade in, and out", 0.01, 5,
          .fallback = {0.18}),
    FIELD(Clip, stride_m, FIELD_FLOAT,
          "Ties it to the ground: it goes round once in this distance, straight from key to key", 0,
          20),
    FIELD(Clip, holds, FIELD_REF, "What is in the right hand meanwhile", .kind = "models"),
    {0},
};
static const Schema CLIP_SCHEMA = {"clip", sizeof(Clip), CLIP_FIELDS, .check = check_clip};

#define EFFECT(member, about) FIELD(PersonEffects, member, FIELD_REF, about, .kind = "effects")

static const Field EFFECT_FIELDS[] = {
    EFFECT(step, "At each footfall"), EFFECT(jump, "On leaving the ground"),
    EFFECT(land, "On coming down"),   EFFECT(tumble, "On being bowled over"),
    EFFECT(splash, "On falling in"),  EFFECT(door_open, "Of a car"),
    EFFECT(door_shut, "Likewise"),    {0},
};
static const Schema EFFECTS_SCHEMA = {"personal effects", sizeof(PersonEffects), EFFECT_FIELDS};

static const Field PERSONA_FIELDS[] = {
    FIELD(Persona, title, FIELD_TEXT, "Their name", .required = true),
    FIELD(Persona, probability, FIELD_FLOAT, "How common they are among pedestrians", 0, 1000),
    FIELD(Persona, size, FIELD_FLOAT, "At 1 they stand 1.7 m", 0.5, 1.2, .fallback = {1}),
    FIELD(Persona, girth, FIELD_FLOAT, "Widens the body", 0.7, 1.5, .fallback = {1}),
    FIELD(Persona, head_size, FIELD_FLOAT, "Scales the head", 0.7, 1.3, .fallback = {1}),
    FIELD(Persona, stroll_mps, FIELD_RANGE, "Their pace as a pedestrian", 0.5, 2.5,
          .fallback = {1.1, 1.5}),
    PALETTE(Persona, skin, "The first is usual, and a pedestrian takes any"),
    PALETTE(Persona, hair, "Likewise"),
    PARTS(Persona, "The head, the hair and whatever else they never take off"),
    FIELD(Persona, outfits, FIELD_LIST, "The first is usual, and a pedestrian takes any", 1, 32,
          .required = true, .item = ITEM(Ref, FIELD_REF, .required = true, .kind = "outfits")),
    FIELD(Persona, reel, FIELD_REF, "The keyframes of their clips", .required = true,
          .kind = "reels"),
    FIELD(Persona, clips, FIELD_LIST, "What they can do", 1, 100, .required = true,
          .item = ITEM_STRUCT(Clip, CLIP_SCHEMA)),
    FIELD(Persona, more_clips, FIELD_LIST, "Add to inherited clips, or stand in for them", 0, 100,
          .item = ITEM_STRUCT(Clip, CLIP_SCHEMA)),
    FIELD(Persona, effects, FIELD_STRUCT, "Their sounds and dust", .schema = &EFFECTS_SCHEMA),
    {0},
};
static const Schema PERSONA_SCHEMA = {"person", sizeof(Persona), PERSONA_FIELDS,
                                      "Someone in the city: their build, looks and clips."};

const Clip *persona_clip(const Persona *persona, int number) {
    int more = number - persona->clips.count;
    if (number < 1 || more > persona->more_clips.count)
        return NULL;
    return more > 0 ? &persona->more_clips.items[more - 1] : &persona->clips.items[number - 1];
}

int persona_find_clip(const Persona *persona, const char *action) {
    int number = persona->clips.count + persona->more_clips.count;
    while (number > 0 && !text_equal(persona_clip(persona, number)->action, action))
        number--;
    return number;
}

bool persona_has_clip(const Persona *persona, const char *action) {
    return persona_find_clip(persona, action) > 0;
}

static bool check_keyed(const Persona *persona, const Clip *clip, float frame, Error *err) {
    return (frame == floorf(frame) && reel_find_key(persona->reel.target, (int)frame) >= 0) ||
           error_set(err, "the clip \"%s\" needs a key at frame %g, and the reel \"%s\" has none",
                     clip->action, frame, persona->reel.name);
}

static bool check_linked(const void *definition, Error *err) {
    const Persona *persona = definition;
    const Clip *clip;
    for (int number = 1; (clip = persona_clip(persona, number)); number++)
        if (!check_keyed(persona, clip, clip->frames.min, err) ||
            !check_keyed(persona, clip, clip->frames.max, err))
            return false;
    for (int action = 0; action < DEED_COUNT; action++)
        if (!persona_has_clip(persona, DEED_ACTIONS[action]))
            return error_set(err, "clips has none for the action \"%s\"", DEED_ACTIONS[action]);
    for (const Field *field = EFFECT_FIELDS; field->key; field++) {
        const Ref *effect = (const void *)((const char *)&persona->effects + field->offset);
        if (effect->target && !effect_check_harmless(effect, field->key, err))
            return error_wrap(err, "effects");
    }
    return true;
}

const AssetKind PERSONA_KIND = {"people", &PERSONA_SCHEMA, .check_linked = check_linked};
