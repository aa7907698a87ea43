#include "game/engine/defs/effect.h"

#define AT_FIELD(Struct) FIELD(Struct, at_s, FIELD_FLOAT, "When, from the effect's start", 0, 30)
#define OFFSET_FIELD(Struct)                                                                       \
    FIELD(Struct, offset, FIELD_FLOAT, "From the effect's place, in its frame", -100, 100)

static const Field EMITTER_FIELDS[] = {
    AT_FIELD(Emitter),
    FIELD(Emitter, duration_s, FIELD_FLOAT, "How long `rate_per_s` lasts when played once", 0, 30,
          .fallback = {1}),
    OFFSET_FIELD(Emitter),
    FIELD(Emitter, shape, FIELD_ENUM,
          "A point throws every way; a disc and a sphere start within `radius_m` and throw "
          "outwards; a cone starts on that disc and throws along z; weather throws like a cone, "
          "and fills a cube that stays in front of the camera; held keeps `burst` particles on the "
          "source, upright or circling at `radius_m`, and repeats their life",
          .names = NAMES("point", "disc", "sphere", "cone", "weather", "held")),
    FIELD(Emitter, radius_m, FIELD_FLOAT, "Of the shape", 0, 200),
    FIELD(Emitter, angle_deg, FIELD_FLOAT, "From a cone's axis to its side", 0, 180,
          .fallback = {25}),
    FIELD(Emitter, burst, FIELD_INT, "Particles at once, at the start", 0, 20000),
    FIELD(Emitter, rate_per_s, FIELD_FLOAT, "Particles in a stream", 0, 20000),
    FIELD(Emitter, life_s, FIELD_RANGE, "Of each particle", 0.01, 60, .fallback = {1, 1}),
    FIELD(Emitter, size_m, FIELD_RANGE, "Its width", 0.001, 100, .fallback = {0.5, 0.5}),
    FIELD(Emitter, spin_degps, FIELD_RANGE, "Its turning", -3600, 3600),
    FIELD(Emitter, speed_mps, FIELD_RANGE, "Its speed at birth", -200, 200),
    FIELD(Emitter, inherit, FIELD_FLOAT, "Its share of the source's velocity", 0, 1),
    FIELD(Emitter, gravity_mps2, FIELD_FLOAT, "Pulls it down; less than 0 lifts it", -100, 100),
    FIELD(Emitter, damping_per_s, FIELD_FLOAT, "Slows it", 0, 50),
    FIELD(Emitter, floor_m, FIELD_FLOAT, "It bounces this far below its source; 0 lets it fall on",
          0, 100),
    FIELD(Emitter, scale, FIELD_LIST, "Multiplies its size, at even steps through its life", 0, 16,
          .item = ITEM(float, FIELD_FLOAT, 0, 100)),
    FIELD(Emitter, colors, FIELD_LIST, "Its colour and opacity, at even steps through its life", 1,
          16, .required = true, .item = ITEM(Color, FIELD_COLOR, .fallback = {1, 1, 1, 1})),
    FIELD(Emitter, blend, FIELD_ENUM, "Covers, brightens or tints what is behind it",
          .names = NAMES("alpha", "add", "multiply")),
    FIELD(Emitter, orientation, FIELD_ENUM,
          "Faces the camera, streaks along its path, lies flat, or tumbles like a flake",
          .names = NAMES("camera", "velocity", "flat", "tumble")),
    FIELD(Emitter, texture, FIELD_REF, "With none, it is a plain square", .kind = "textures"),
    {0},
};
static const Schema EMITTER_SCHEMA = {"particle emitter", sizeof(Emitter), EMITTER_FIELDS};

static const Field LIGHT_FIELDS[] = {
    AT_FIELD(LightCue),
    FIELD(LightCue, duration_s, FIELD_FLOAT, "It fades out over this time when played once", 0.01,
          30, .fallback = {0.5}),
    OFFSET_FIELD(LightCue),
    FIELD(LightCue, color, FIELD_COLOR, "Of the light", .fallback = {1, 1, 1, 1}),
    FIELD(LightCue, brightness, FIELD_FLOAT, "The sun is about 1", 0, 100, .fallback = {2}),
    FIELD(LightCue, radius_m, FIELD_FLOAT, "It lights nothing further off", 0.1, 200,
          .fallback = {8}),
    FIELD(LightCue, flicker_hz, FIELD_FLOAT, "Pulses at this rate", 0, 60),
    {0},
};
static const Schema LIGHT_SCHEMA = {"point light", sizeof(LightCue), LIGHT_FIELDS};

static const Field TRAIL_FIELDS[] = {
    FIELD(TrailCue, color, FIELD_COLOR,
          "Tints the ground, by its opacity times the effect's strength",
          .fallback = {0.02, 0.02, 0.03, 0.6}),
    FIELD(TrailCue, width_m, FIELD_FLOAT, "Of the mark", 0.01, 10, .fallback = {0.26}),
    FIELD(TrailCue, life_s, FIELD_FLOAT, "Until it has faded", 0.1, 3600, .fallback = {120}),
    {0},
};
static const Schema TRAIL_SCHEMA = {"trail", sizeof(TrailCue), TRAIL_FIELDS};

static const Field SOUND_CUE_FIELDS[] = {
    AT_FIELD(SoundCue),
    FIELD(SoundCue, sound, FIELD_REF, "What plays", .required = true, .kind = "sounds"),
    FIELD(SoundCue, volume, FIELD_FLOAT, "Close by", 0, 2, .fallback = {0.7}),
    FIELD(SoundCue, range_m, FIELD_FLOAT, "It is half as loud from here", 0.1, 2000,
          .fallback = {20}),
    FIELD(SoundCue, pitch, FIELD_RANGE, "Chosen anew each time", 0.1, 8, .fallback = {1, 1}),
    {0},
};
static const Schema SOUND_CUE_SCHEMA = {"sound cue", sizeof(SoundCue), SOUND_CUE_FIELDS};

static const Field IMPULSE_FIELDS[] = {
    AT_FIELD(ImpulseCue),
    FIELD(ImpulseCue, radius_m, FIELD_FLOAT, "It falls to nothing here", 0.1, 200,
          .required = true),
    FIELD(ImpulseCue, impulse_ns, FIELD_FLOAT, "At the centre. 1000 gives a 1000 kg car 1 m/s", 0,
          1e6, .required = true),
    FIELD(ImpulseCue, max_speed_mps, FIELD_FLOAT, "The most that it gives a light thing", 0.1, 60,
          .fallback = {18}),
    FIELD(ImpulseCue, lift, FIELD_FLOAT, "Tilts the push upwards", 0, 10, .fallback = {0.6}),
    {0},
};
static const Schema IMPULSE_SCHEMA = {"radial impulse", sizeof(ImpulseCue), IMPULSE_FIELDS};

static const Field EFFECT_FIELDS[] = {
    FIELD(Effect, particles, FIELD_LIST, "Emitters", 0, MAX_EFFECT_CUES, .cosmetic = true,
          .item = ITEM_STRUCT(Emitter, EMITTER_SCHEMA)),
    FIELD(Effect, lights, FIELD_LIST, "Point lights", 0, MAX_EFFECT_CUES, .cosmetic = true,
          .item = ITEM_STRUCT(LightCue, LIGHT_SCHEMA)),
    FIELD(Effect, trail, FIELD_OPTIONAL, "A mark that it leaves along the ground while it runs",
          .cosmetic = true, .schema = &TRAIL_SCHEMA),
    FIELD(Effect, sounds, FIELD_LIST, "Sounds", 0, MAX_EFFECT_CUES, .cosmetic = true,
          .item = ITEM_STRUCT(SoundCue, SOUND_CUE_SCHEMA)),
    FIELD(Effect, impulses, FIELD_LIST, "Blasts that push bodies and can break them", 0,
          MAX_EFFECT_CUES, .item = ITEM_STRUCT(ImpulseCue, IMPULSE_SCHEMA)),
    {0},
};
static const Schema EFFECT_SCHEMA = {
    "effect", sizeof(Effect), EFFECT_FIELDS,
    "A timeline. Breakables, triggers and impacts play it once. Emitters and sliding contacts keep "
    "it running: streams flow, lights stay on and sounds repeat, all scaled by their strength."};

const AssetKind EFFECT_KIND = {"effects", &EFFECT_SCHEMA};

bool effect_check_harmless(const Ref *effect, const char *key, Error *err) {
    const Effect *target = effect->target;
    return !target || target->impulses.count == 0 ||
           error_set(err, "%s: \"%s\" has impulses, which only breakables and triggers can set off",
                     key, effect->name);
}
