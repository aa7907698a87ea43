#include "game/sim/city/people/keyframes.h"

#include "game/engine/level.h"

enum { CHANNELS = sizeof(Posture) / sizeof(float), MAX_KEYS = 5000, LAST_FRAME = 1000000 };

#define TURN(key, member, about)                                                                   \
    FIELD_AS(key, Keyframe, posture.member, FIELD_FLOAT, about, -720, 720)

static const Field KEY_FIELDS[] = {
    FIELD(Keyframe, frame, FIELD_INT, "There are 30 to a second", 0, LAST_FRAME, .required = true),
    FIELD_AS("shift", Keyframe, posture.shift, FIELD_FLOAT,
             "Moves the hips, in metres, and leaves the feet where they are", -2, 2),
    TURN("roll", roll_deg, "Turns the whole person about their hips: degrees about x, y and z"),
    TURN("hips", hips_deg, "Degrees: bows forward, leans left and turns left"),
    TURN("chest", chest_deg, "Likewise"),
    TURN("head", head_deg, "Likewise"),
    TURN("left_arm", arms[0], "Degrees: forward, outward, turned inward, and bent at the elbow"),
    TURN("right_arm", arms[1], "Likewise"),
    TURN("left_foot", legs[0],
         "Metres outward, backward and up, then degrees toe down. The leg bends to suit"),
    TURN("right_foot", legs[1], "Likewise"),
    FIELD_AS("mouth", Keyframe, posture.mouth, FIELD_FLOAT, "It is open from 0.5", 0, 1),
    {0},
};
static const Schema KEY_SCHEMA = {"keyframe", sizeof(Keyframe), KEY_FIELDS};

static bool check_reel(const void *value, Error *err) {
    const Reel *reel = value;
    for (int i = 1; i < reel->keys.count; i++)
        if (reel->keys.items[i].frame <= reel->keys.items[i - 1].frame)
            return error_set(err, "keys[%d].frame is %d, expected more than the %d before it", i,
                             reel->keys.items[i].frame, reel->keys.items[i - 1].frame);
    return true;
}

static const Field REEL_FIELDS[] = {
    FIELD(Reel, keys, FIELD_LIST, "In order. What a key leaves out is as when standing upright", 1,
          MAX_KEYS, .required = true, .item = ITEM_STRUCT(Keyframe, KEY_SCHEMA)),
    {0},
};
static const Schema REEL_SCHEMA = {"reel", sizeof(Reel), REEL_FIELDS,
                                   "Keyframes, from which people's clips are cut.", check_reel};

const AssetKind REEL_KIND = {"reels", &REEL_SCHEMA};

typedef union {
    Posture posture;
    float values[CHANNELS];
} Channels;

#define CHANNEL(member) (int)(offsetof(Posture, member) / sizeof(float))

void posture_blend(Posture *posture, const Posture *other, float share, uint32_t moves) {
    /* Where the channels of each bit of `moves` start. */
    static const int STARTS[] = {0, CHANNEL(arms[0]), CHANNEL(arms[1]), CHANNEL(head_deg),
                                 CHANNELS};
    Channels from = {*posture}, to = {*other};
    /* A somersault that has ended is not unwound. */
    for (int i = CHANNEL(roll_deg); i < CHANNEL(hips_deg); i++)
        to.values[i] = from.values[i] + shorter_turn(to.values[i] - from.values[i], 360);
    for (int part = 0; 1 << part <= MOVES_HEAD; part++)
        for (int i = STARTS[part]; moves & 1U << part && i < STARTS[part + 1]; i++)
            from.values[i] = lerpf(from.values[i], to.values[i], share);
    *posture = from.posture;
}

/* The last key that is not after the frame, or the first. */
static int key_before(const Reel *reel, float frame) {
    int low = 0, high = reel->keys.count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if ((float)reel->keys.items[middle].frame <= frame)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

int reel_find_key(const Reel *reel, int frame) {
    int index = key_before(reel, (float)frame);
    return reel->keys.items[index].frame == frame ? index : -1;
}

/* The harmonic mean of the slopes on either side of a key, and level where they disagree. */
static float slope_between(float before, float after) {
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

Posture reel_sample(const Reel *reel, Range frames, float frame, bool eased) {
    const Keyframe *from =
        &reel->keys.items[key_before(reel, clampf(frame, frames.min, frames.max))];
    if ((float)from->frame >= frames.max)
        return from->posture;
    const Keyframe *to = from + 1;
    const Keyframe *before = (float)from->frame > frames.min ? from - 1 : from;
    const Keyframe *after = (float)to->frame < frames.max ? to + 1 : to;
    float span = (float)(to->frame - from->frame), t = rampf(0, span, frame - (float)from->frame);
    float before_share = span / maxf((float)(from->frame - before->frame), 1);
    float after_share = span / maxf((float)(after->frame - to->frame), 1);
    Channels a = {before->posture}, b = {from->posture}, c = {to->posture}, d = {after->posture};
    for (int i = 0; i < CHANNELS; i++) {
        float rise = c.values[i] - b.values[i], bulge = 0;
        if (eased) {
            float leaving = slope_between((b.values[i] - a.values[i]) * before_share, rise);
            float arriving = slope_between(rise, (d.values[i] - c.values[i]) * after_share);
            bulge = t * (1 - t) * lerpf(leaving - rise, rise - arriving, t);
        }
        b.values[i] += rise * t + bulge;
    }
    return b.posture;
}
