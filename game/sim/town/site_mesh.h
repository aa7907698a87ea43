/* Adds to a town's triangles. Corners run anticlockwise, seen from outside. */
#pragma once

#include "game/sim/town/site.h"

/* Bullet loses accuracy on larger triangles. */
#define LARGEST_PIECE_M 10.0f

/* A tint with no alpha leaves the material's colour. */
int site_surface(Site *site, SurfaceKind kind, const Material *material, Color tint);
int site_concrete(Site *site, SurfaceKind kind);

void site_add_triangle(Site *site, int a, int b, int c, int surface);
/* Leaves out any half that has no area, and of a floor any that faces down. */
void site_add_quad(Site *site, Vec3 a, Vec3 b, Vec3 c, Vec3 d, int surface);
/* The same, cut into pieces of a good size. */
void site_add_panel(Site *site, Vec3 a, Vec3 b, Vec3 c, Vec3 d, int surface);
/* Faces the right of the way from `from` to `to`, which are the ends of its top. */
void site_add_wall(Site *site, Vec3 from, Vec3 to, float foot_z, int surface);
/* Its top is at the plot's height. */
void site_add_box(Site *site, Plot top, float foot_z, int surface);
/* From an edge down to the land on its right. */
void site_add_verge(Site *site, Frame from, Frame to);

/* Lines are painted in this many even pieces between a road's mouths, and its surface is cut at
 * the same places, so that they lie flat on it. */
static inline int road_piece_count(const TownRoad *road) {
    return 2 * ((int)(road_span_m(road) / 8) + 1);
}
