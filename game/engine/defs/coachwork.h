/* A car's body as its designer would draw it: a few lines in side view and in plan, and the
 * stretches along y that its glass, doors and lids take up. */
#pragma once

#include "game/engine/defs/model.h"

enum { MAX_DECAL_CORNERS = 16, MAX_SIDE_WINDOWS = 4, MAX_COATS = 16 };

/* [y, value] points from the nose to the tail. */
typedef LIST(Vec2) Curve;

/* The strips that run the length of the body, from the bottom up. */
typedef enum {
    BAND_SILL,
    BAND_LOWER,
    BAND_CREASE,
    BAND_UPPER,
    BAND_SHOULDER,
    BAND_WINDOW,
    BAND_RAIL,
    BAND_TOP,
} Band;

typedef struct {
    Finish finish;
    Range y;
    uint32_t bands;
} Coat;

/* How far parts of the nose or the tail stand back from its tip. */
typedef struct {
    float corners, chin, step, brow;
} BodyEnd;

typedef struct {
    Finish finish;
    float gap, flare, well;
} Arches;

typedef enum { FROM_FRONT, FROM_REAR, FROM_SIDES, FROM_ABOVE } DecalSide;

typedef struct {
    int32_t from;
    LIST(Vec2) outline;
    float rect[4];
    Vec3 disc;
    Finish finish;
    float raise;
    bool mirror, on_glass, reversing;
    int32_t copies;
    Vec2 copy_move;
    int32_t first_lod, last_lod;
} Decal;

struct Coachwork {
    Curve width, floor, waist, belt, deck, roof, ledge;
    float shoulder, roof_width, screen_bow;
    Range windscreen, back, rear_window, doors, bonnet, boot;
    LIST(Range) side_windows;
    bool open_top, tailgate;
    BodyEnd nose, tail;
    Arches arches;
    LIST(Coat) coats;
    LIST(Decal) decals;
};

extern const Schema COACHWORK_SCHEMA;

/* The joints that a model gains with its coachwork. */
typedef enum {
    COACH_LEFT_DOOR,
    COACH_RIGHT_DOOR,
    COACH_BONNET,
    COACH_BOOT,
    COACH_BACKS, /* of those four, in their order */
    COACH_INSIDE = 2 * COACH_BACKS,
    COACH_REVERSING,
    COACH_RACER, /* whoever the model itself has at the wheel */
    COACH_GLASS,
    COACH_LEFT_GLASS,
    COACH_RIGHT_GLASS,
    COACH_BOOT_GLASS,
    COACH_JOINT_COUNT,
} CoachJoint;

extern const char *const COACH_JOINT_NAMES[COACH_JOINT_COUNT];

/* Smooth, and never beyond the two points that `y` lies between. An empty curve is 0. */
float curve_at(const Curve *curve, float y);

static inline Range coachwork_length(const Coachwork *coach) {
    return (Range){coach->width.items[0].x, coach->width.items[coach->width.count - 1].x};
}

/* How much of the roof's height the cabin has at `y`. Both of its slopes are a little convex. */
float coachwork_cabin_share(const Coachwork *coach, float y);

/* NULL if the model has none. */
const Coachwork *coachwork_of(const Model *model);

/* Whether the model has room for the joints and morphs that coachwork_rig will add. */
bool coachwork_check_rig(const Model *model, Error *err);
/* Gives a model with coachwork its hinges and dents, except those that it names itself. */
void coachwork_rig(Model *model, Arena *arena);
