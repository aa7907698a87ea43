/* One length of road, and the pieces that the road's parts are all made from. */
#pragma once

#include "game/view/geometry/road_mesh.h"

#define CONCRETE ((Color){0.78f, 0.72f, 0.64f, 1})
#define SOOT ((Color){0.025f, 0.025f, 0.045f, 1})
#define CHALK ((Color){0.95f, 0.9f, 0.8f, 1})
#define WARNING_YELLOW ((Color){1, 0.6f, 0.02f, 1})

typedef struct {
    const RoadPlan *plan;
    const Course *course;
    const Track *track;
    Mesh *mesh;
    RoadDetail detail;
    int index, length; /* in stations */
    const Station *ends[2];
    int side;
} Span;

/* A line along a span: its two ends, and the colour at each. */
typedef struct {
    Vec3 at[2];
    Color color[2];
} Rail;

/* From 0 to 1, and the same for every span that ends at that station. */
float span_noise(const Span *span, int end, int stations_across, int layer);
/* Level and upright, except that they turn over with a road that rolls. */
Vec3 span_outwards(const Span *span, int end);
Vec3 span_upwards(const Span *span, int end);
/* On the road's plane, but no further out than a junction's seam. */
Vec3 span_point(const Span *span, int end, float offset_m);
Rail span_behind_barrier(const Span *span, float outwards_m, float up_m, Color color);

/* Faces up if `outer` is further out on the span's side, and faces the road if it is higher. */
void span_add_strip(const Span *span, Rail inner, Rail outer, Finish finish);
/* Likewise with the material's texture, and lit as one smooth surface. */
void span_add_ground(const Span *span, Rail inner, Rail outer, const Material *material);

/* Three or four corners, anticlockwise from the front. */
void road_add_face(Mesh *mesh, const Vec3 *corners, int count, Finish finish);
/* A box with no bottom that stands on `foot`. Its size is along `facing`, across it, and up. */
void road_add_post(Mesh *mesh, Vec3 foot, Vec3 facing, Vec3 size_m, Color color);

void road_add_surface(const Span *span);
void road_add_barrier(const Span *span);
void road_add_verge(const Span *span);
void road_add_bridge(const Span *span);
/* These add what belongs to the span's first station alone. */
void road_add_paint(const Span *span);
void road_add_sign(const Span *span);
void road_add_noses(const Span *span);
void road_add_fork_sign(const Span *span, const Junction *junction);

Color road_stone_color(const Track *track);
