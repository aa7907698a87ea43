#include "game/engine/defs/coachwork.h"

#include "game/engine/defs/model_fields.h"
#include "game/engine/defs/outline.h"

#define CURVE_FIELD(member, about)                                                                 \
    FIELD(Coachwork, member, FIELD_LIST, about, 1, 24, .required = true,                           \
          .item = ITEM(Vec2, FIELD_FLOAT, -20, 20))
#define STRETCH_FIELD(member, about, ...)                                                          \
    FIELD(Coachwork, member, FIELD_RANGE, about, -20, 20, __VA_ARGS__)

static const Field COAT_FIELDS[] = {
    FIELD(Coat, y, FIELD_RANGE, "The stretch that it covers", -20, 20, .fallback = {-20, 20}),
    FIELD(Coat, bands, FIELD_FLAGS, "The strips that it covers; glass stays glass",
          .required = true,
          .names = NAMES("sill", "lower", "crease", "upper", "shoulder", "window", "rail", "top")),
    FINISH_FIELDS(Coat),
    {0},
};
static const Schema COAT_SCHEMA = {"coat", sizeof(Coat), COAT_FIELDS};

static const Field END_FIELDS[] = {
    FIELD(BodyEnd, corners, FIELD_FLOAT, "How far its corners stand back from its tip", 0, 2,
          .fallback = {0.12}),
    FIELD(BodyEnd, chin, FIELD_FLOAT, "Likewise its bottom edge", 0, 2, .fallback = {0.06}),
    FIELD(BodyEnd, step, FIELD_FLOAT, "Likewise all above the waist, which leaves a bumper", 0, 2,
          .fallback = {0.04}),
    FIELD(BodyEnd, brow, FIELD_FLOAT, "How much further its top edge does", -1, 2,
          .fallback = {0.04}),
    {0},
};
static const Schema END_SCHEMA = {"nose or tail", sizeof(BodyEnd), END_FIELDS};

static const Field ARCHES_FIELDS[] = {
    FIELD(Arches, gap, FIELD_FLOAT, "Between a tyre and its arch", 0, 1, .fallback = {0.055}),
    FIELD(Arches, flare, FIELD_FLOAT, "How far the lips stand out", 0, 1, .fallback = {0.02}),
    FIELD(Arches, well, FIELD_FLOAT, "How far they reach in past the hubs", 0, 2,
          .fallback = {0.26}),
    FINISH_FIELDS(Arches),
    {0},
};
static const Schema ARCHES_SCHEMA = {"wheel arches", sizeof(Arches), ARCHES_FIELDS};

static bool check_decal(const void *value, Error *err) {
    const Decal *decal = value;
    bool rect = decal->rect[0] != decal->rect[2] && decal->rect[1] != decal->rect[3];
    if ((decal->outline.count > 0) + rect + (decal->disc.z > 0) != 1)
        return error_set(err, "expected exactly one of outline, rect and disc");
    return decal->outline.count == 0 ||
           outline_check_convex(decal->outline.items, decal->outline.count, err);
}

static const Field DECAL_FIELDS[] = {
    FIELD(Decal, from, FIELD_ENUM,
          "Where it is cast from. Its points are [x, z] from the front or rear, [y, z] from the "
          "sides and [x, y] from above",
          .required = true, .names = NAMES("front", "rear", "sides", "above")),
    FIELD(Decal, outline, FIELD_LIST, "The corners of a convex shape", 0, MAX_DECAL_CORNERS,
          .item = ITEM(Vec2, FIELD_FLOAT, -20, 20)),
    FIELD(Decal, rect, FIELD_FLOAT, "Or two opposite corners of a rectangle", -20, 20),
    FIELD(Decal, disc, FIELD_FLOAT, "Or the centre and radius of a circle", -20, 20),
    FINISH_FIELDS(Decal),
    FIELD(Decal, raise, FIELD_FLOAT, "Lifts it over other decals. From 0.015 it has sides too", 0,
          1),
    FIELD(Decal, mirror, FIELD_BOOL, "Adds the mirror image across x = 0"),
    FIELD(Decal, on_glass, FIELD_BOOL, "It lands on the glass, and not on the paint"),
    FIELD(Decal, reversing, FIELD_BOOL, "It is there only in reverse gear"),
    FIELD(Decal, copies, FIELD_INT, "How many times it is cast", 1, 32, .fallback = {1}),
    FIELD(Decal, copy_move, FIELD_FLOAT, "From each copy to the next", -20, 20),
    LEVEL_FIELDS(Decal),
    {0},
};
static const Schema DECAL_SCHEMA = {"decal", sizeof(Decal), DECAL_FIELDS, .check = check_decal};

static const Field COACHWORK_FIELDS[] = {
    CURVE_FIELD(width, "[y, x] of the side in plan. Its ends are the tips of the nose and tail"),
    CURVE_FIELD(floor, "[y, z] of the bottom edge"),
    CURVE_FIELD(waist, "[y, z] of the crease along the widest line"),
    CURVE_FIELD(belt, "[y, z] of the top of the wings and doors"),
    CURVE_FIELD(deck, "[y, z] of the middle of the bonnet and boot"),
    CURVE_FIELD(roof, "[y, z] of the middle of the roof"),
    FIELD(Coachwork, ledge, FIELD_LIST, "[y, width] of a shelf between the shoulder and the cabin",
          0, 24, .item = ITEM(Vec2, FIELD_FLOAT, -20, 20)),
    FIELD(Coachwork, shoulder, FIELD_FLOAT, "The radius of the turn from the side to the top", 0.01,
          1, .fallback = {0.07}),
    FIELD(Coachwork, roof_width, FIELD_FLOAT, "From the middle of the roof to its edge", 0.05, 10,
          .fallback = {0.56}),
    FIELD(Coachwork, screen_bow, FIELD_FLOAT, "How far the windscreen bulges forwards", 0, 0.4,
          .fallback = {0.16}),
    STRETCH_FIELD(windscreen, "The y of its foot and its top", .required = true),
    STRETCH_FIELD(back, "Where the roof comes down to the deck again", .required = true),
    STRETCH_FIELD(rear_window, "The part of `back` that is glass"),
    FIELD(Coachwork, side_windows, FIELD_LIST, "The stretch of each, from the front", 0,
          MAX_SIDE_WINDOWS, .item = ITEM(Range, FIELD_RANGE, -20, 20)),
    FIELD(Coachwork, open_top, FIELD_BOOL, "Leaves out the roof and `back`, for a cockpit"),
    STRETCH_FIELD(doors, "The stretch that the two doors take up"),
    STRETCH_FIELD(bonnet, "Likewise the bonnet"),
    STRETCH_FIELD(boot, "Likewise the boot lid"),
    FIELD(Coachwork, tailgate, FIELD_BOOL, "The boot lid reaches down the tail to the waist"),
    FIELD(Coachwork, nose, FIELD_STRUCT, "Its shape", .schema = &END_SCHEMA),
    FIELD(Coachwork, tail, FIELD_STRUCT, "Its shape", .schema = &END_SCHEMA),
    FIELD(Coachwork, arches, FIELD_STRUCT, "One is cut for each socket that has a radius",
          .schema = &ARCHES_SCHEMA),
    FIELD(Coachwork, coats, FIELD_LIST, "Parts with another finish; later ones cover earlier ones",
          0, MAX_COATS, .item = ITEM_STRUCT(Coat, COAT_SCHEMA)),
    FIELD(Coachwork, decals, FIELD_LIST, "Lights, grilles and liveries, cast on the body", 0, 96,
          .item = ITEM_STRUCT(Decal, DECAL_SCHEMA)),
    {0},
};

static bool check_curve(const char *key, const Curve *curve, Error *err) {
    for (int i = 1; i < curve->count; i++)
        if (curve->items[i].x < curve->items[i - 1].x + 0.001f)
            return error_set(err, "%s[%d] is at y = %g, expected more than the %g before it", key,
                             i, curve->items[i].x, curve->items[i - 1].x);
    return true;
}

static bool check_cabin(const Coachwork *coach, Error *err) {
    Range length = coachwork_length(coach);
    if (length.min < coach->windscreen.min && coach->windscreen.min < coach->windscreen.max &&
        coach->windscreen.max <= coach->back.min && coach->back.min < coach->back.max &&
        coach->back.max <= length.max)
        return true;
    return error_set(err, "expected windscreen and then back, each of some length, from %g to %g",
                     length.min, length.max);
}

static bool check_coachwork(const void *value, Error *err) {
    const Coachwork *coach = value;
    if (!check_curve("width", &coach->width, err) || !check_curve("floor", &coach->floor, err) ||
        !check_curve("waist", &coach->waist, err) || !check_curve("belt", &coach->belt, err) ||
        !check_curve("deck", &coach->deck, err) || !check_curve("roof", &coach->roof, err) ||
        !check_curve("ledge", &coach->ledge, err))
        return false;
    Range length = coachwork_length(coach);
    if (length.max - length.min < 0.5f)
        return error_set(err, "width must run at least 0.5 m, from the nose to the tail");
    for (int i = 0; i < coach->width.count; i++)
        if (coach->width.items[i].y < 0.2f)
            return error_set(err, "width[%d] is %g m from the middle, expected at least 0.2", i,
                             coach->width.items[i].y);
    return check_cabin(coach, err);
}

const Schema COACHWORK_SCHEMA = {
    "coachwork", sizeof(Coachwork), COACHWORK_FIELDS,
    "A car's body, lofted from lines. It stands in the model's own frame, and brings its hinges "
    "and dents with it.",
    check_coachwork};

static float chord_slope(const Vec2 *from) {
    return (from[1].y - from[0].y) / (from[1].x - from[0].x);
}

/* The harmonic mean of the chords on either side, which is what keeps a curve from overshooting. */
static float slope_at(const Curve *curve, int index) {
    if (index == 0 || index == curve->count - 1)
        return chord_slope(&curve->items[index ? index - 1 : 0]);
    float before = chord_slope(&curve->items[index - 1]), after = chord_slope(&curve->items[index]);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

float curve_at(const Curve *curve, float y) {
    if (curve->count < 2)
        return curve->count ? curve->items[0].y : 0;
    int index = 0;
    while (index + 2 < curve->count && curve->items[index + 1].x <= y)
        index++;
    Vec2 from = curve->items[index], to = curve->items[index + 1];
    float share = rampf(from.x, to.x, y), rest = 1 - share;
    float bend = slope_at(curve, index) * rest - slope_at(curve, index + 1) * share;
    return lerpf(from.y, to.y, smooth_rampf(0, 1, share)) + (to.x - from.x) * share * rest * bend;
}

float coachwork_cabin_share(const Coachwork *coach, float y) {
    float share = minf(rampf(coach->windscreen.min, coach->windscreen.max, y),
                       rampf(coach->back.max, coach->back.min, y));
    return share * (1.22f - 0.22f * share);
}

const Coachwork *coachwork_of(const Model *model) {
    for (int i = 0; i < model->shapes.count; i++)
        if (model->shapes.items[i].coachwork)
            return model->shapes.items[i].coachwork;
    return NULL;
}
