/* One side of a car's body while it is built. The code reasons about the left side alone, and these
 * functions turn its work round for the right. */
#pragma once

#include "game/view/geometry/coachwork/decals.h"
#include "game/view/geometry/coachwork/hull.h"

typedef struct {
    const Model *model;
    const Hull *hull;
    const Finish *paint;
    int joints[COACH_JOINT_COUNT]; /* all NO_JOINT in a body that does not come apart */
    DecalTarget *target;
    bool right;
} Half;

/* Darker towards the ground, where less of the sky reaches. */
Corner half_corner(const Half *half, Vec3 on_left);

/* Both take corners from half_corner, in the order that suits the left side, and use the scrap up.
 * A lining is the scrap's back, which shows only when the body is open there. */
void half_add(const Half *half, Scrap *scrap, const Finish *finish, int joint);
void half_line(const Half *half, Scrap *added, const Finish *finish, float y);

/* The wheel arches and their wells, the floor and the bulkheads. */
void half_add_underbody(const Half *half);
/* The panels and the glass. */
void half_add_skin(const Half *half);

extern const Finish DARK_TRIM, LINING;
