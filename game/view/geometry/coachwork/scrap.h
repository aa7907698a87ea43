/* Convex scraps of a car's skin. A corner carries its dents with it, and they are blended when a
 * scrap is cut, so whatever is cut from the skin stays on the skin however that is dented. */
#pragma once

#include "game/engine/defs/coachwork.h"
#include "game/view/geometry/mesh.h"

enum { MAX_SCRAP_CORNERS = MAX_DECAL_CORNERS + 6 };

typedef struct {
    Vec3 position, normal;
    float shade; /* multiplies the colour */
    MorphOffsets dents;
} Corner;

/* Anticlockwise from the front. Only `count` corners are set. */
typedef struct {
    Corner corners[MAX_SCRAP_CORNERS];
    int count;
} Scrap;

typedef struct {
    Vec3 point, normal;
} Plane;

/* Fully lit, and with no normal yet. */
Corner corner_at(const Model *model, Vec3 position);
Corner corner_lerp(const Corner *from, const Corner *to, float share);

static inline float plane_height(Plane plane, Vec3 point) {
    return vec3_dot(vec3_sub(point, plane.point), plane.normal);
}

void scrap_set_quad(Scrap *scrap, const Corner *a, const Corner *b, const Corner *c,
                    const Corner *d);
/* Keeps the side that the plane's normal points to. */
void scrap_cut(Scrap *scrap, Plane plane);
/* Reverses the order of the corners, and leaves their normals. */
void scrap_rewind(Scrap *scrap);
/* Makes it face the other way. */
void scrap_turn_over(Scrap *scrap);
/* Gives every corner the scrap's own normal. */
void scrap_flatten(Scrap *scrap);

/* Adds a vertex for each corner, unless there are fewer than three, and a fan of triangles. */
void scrap_add(const Scrap *scrap, const Finish *finish, int joint, Mesh *mesh);
