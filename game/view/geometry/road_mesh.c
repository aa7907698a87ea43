#include "game/view/geometry/road_mesh.h"

#define LINE_WIDTH_M 0.28f
#define BARRIER_HEIGHT_M 0.95f
#define BARRIER_WIDTH_M 0.45f
#define PAINT_LIFT_M 0.02f

/* One length of road, and one side of it. */
typedef struct {
    const Course *course;
    Mesh *mesh;
    const Station *ends[2];
    int index, side;
    float sign; /* of offsets on this side */
} Span;

/* A line along the span: a point at each end, and the colour there. */
typedef struct {
    Vec3 at[2];
    float shade;
} Rail;

static Rail rail_at(const Span *span, float near_m, float far_m, float shade) {
    return (Rail){{station_point(span->ends[0], span->sign * near_m),
                   station_point(span->ends[1], span->sign * far_m)},
                  shade};
}

static Rail from_edge(const Span *span, float outwards_m, float shade) {
    return rail_at(span, span->ends[0]->half_width_m + outwards_m,
                   span->ends[1]->half_width_m + outwards_m, shade);
}

static Rail behind_barrier(const Span *span, float outwards_m, float up_m, float shade) {
    Rail rail = rail_at(span, span->ends[0]->barrier_m[span->side],
                        span->ends[1]->barrier_m[span->side], shade);
    for (int end = 0; end < 2; end++) {
        const Station *station = span->ends[end];
        /* On the inside of a corner there is only so much room before the sides would cross. */
        float inward = span->sign * station->curvature;
        float room_m = inward > 1e-4f ? 0.97f / inward - station->barrier_m[span->side] : INFINITY;
        Vec3 level = vec3_unit(vec3_on_plane(station->left, VEC3_UP));
        float out_m = minf(outwards_m, maxf(room_m, BARRIER_WIDTH_M));
        rail.at[end] = vec3_step(vec3_step(rail.at[end], level, span->sign * out_m), VEC3_UP, up_m);
    }
    return rail;
}

static Vertex vertex_of(Vec3 position, Color color, const Material *material) {
    float repeat_m = material ? material->texture_m : 1;
    return (Vertex){position, .uv = {position.x / repeat_m, position.y / repeat_m},
                    .finish = {color}};
}

static void add_strip(const Span *span, Rail inner, Rail outer, Color color,
                      const Material *material) {
    const Rail *right = span->side == LEFT ? &inner : &outer,
               *left = span->side == LEFT ? &outer : &inner;
    Vertex corners[] = {
        vertex_of(left->at[0], color_scale(color, left->shade), material),
        vertex_of(right->at[0], color_scale(color, right->shade), material),
        vertex_of(right->at[1], color_scale(color, right->shade), material),
        vertex_of(left->at[1], color_scale(color, left->shade), material),
    };
    MeshPart *part = mesh_part(span->mesh, material ? material->texture.target : NULL, NO_JOINT);
    mesh_add_face(span->mesh, part, corners, 4);
}

static void add_kerb(const Span *span, int stride) {
    const Track *track = span->course->track;
    const Station *station = span->ends[0];
    Color plain = ((const Material *)track->kerb.target)->color;
    Rail inner = from_edge(span, 0, 1), outer = from_edge(span, KERB_WIDTH_M, 0.85f);
    if (!station->kerb) {
        add_strip(span, inner, outer, color_scale(station->surface->color, 1.15f),
                  station->surface);
        return;
    }
    /* Two blocks to a span, so they flicker past at twice the rate of the barrier's. */
    Rail inner_half = inner, outer_half = outer;
    inner.at[1] = inner_half.at[0] = vec3_lerp(inner.at[0], inner.at[1], 0.5f);
    outer.at[1] = outer_half.at[0] = vec3_lerp(outer.at[0], outer.at[1], 0.5f);
    Color stripe = stride > 2 ? color_lerp(track->stripe, plain, 0.2f) : track->stripe;
    add_strip(span, inner, outer, stripe, NULL);
    add_strip(span, inner_half, outer_half, plain, NULL);
}

static void add_barrier(const Span *span) {
    const Track *track = span->course->track;
    Color color = ((const Material *)track->barrier.target)->color;
    bool outside_of_corner = span->ends[0]->kerb && span->sign * span->ends[0]->curvature < 0;
    if (span->index / 2 % 2)
        color = outside_of_corner ? track->stripe : color_scale(color, 0.8f);
    Rail inner_top = behind_barrier(span, 0.08f, BARRIER_HEIGHT_M, 1);
    Rail outer_top = behind_barrier(span, BARRIER_WIDTH_M, BARRIER_HEIGHT_M, 1);
    add_strip(span, behind_barrier(span, 0, 0, 0.7f), inner_top, color, NULL);
    add_strip(span, inner_top, outer_top, color, NULL);
    add_strip(span, outer_top, behind_barrier(span, BARRIER_WIDTH_M, 0, 0.7f), color, NULL);
}

static void add_side(const Span *span, int stride) {
    const Track *track = span->course->track;
    const Station *station = span->ends[0];
    /* The racing line is darker with rubber, and the two sides meet on it. */
    Rail line = rail_at(span, span->sign * 0.8f * span->ends[0]->line_offset_m,
                        span->sign * 0.8f * span->ends[1]->line_offset_m, 0.72f);
    add_strip(span, line, from_edge(span, -LINE_WIDTH_M, 1.1f), station->surface->color,
              station->surface);
    add_strip(span, from_edge(span, -LINE_WIDTH_M, 1), from_edge(span, 0, 1), track->line, NULL);
    add_kerb(span, stride);
    float mown = span->index / 4 % 2 ? 1 : 0.88f;
    add_strip(span, from_edge(span, KERB_WIDTH_M, 1), behind_barrier(span, 0, 0, 0.8f),
              color_scale(station->runoff->color, mown), station->runoff);
    add_barrier(span);
    Rail shelf = behind_barrier(span, SHELF_WIDTH_M, 0, 1);
    add_strip(span, behind_barrier(span, BARRIER_WIDTH_M, 0, 0.7f), shelf, track->land.low, NULL);
    add_strip(span, shelf, behind_barrier(span, SHELF_WIDTH_M + BANK_WIDTH_M, -BANK_DROP_M, 1),
              track->land.low, NULL);
}

static void paint(const Course *course, Mesh *mesh, Range along_m, Range across_m, Color color) {
    Station near = course_at(course, along_m.min), far = course_at(course, along_m.max);
    Vec3 points[] = {station_point(&near, across_m.max), station_point(&near, across_m.min),
                     station_point(&far, across_m.min), station_point(&far, across_m.max)};
    Vertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = vertex_of(vec3_step(points[i], near.up, PAINT_LIFT_M), color, NULL);
    mesh_add_face(mesh, mesh_part(mesh, NULL, NO_JOINT), corners, 4);
}

static void paint_start_line(const Course *course, Mesh *mesh) {
    enum { ROWS = 3, COLUMNS = 18 };
    float half_m = course->stations[0].half_width_m - LINE_WIDTH_M, square_m = 2 * half_m / COLUMNS;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            float along_m = (float)row * square_m, across_m = (float)column * square_m - half_m;
            paint(course, mesh, (Range){along_m, along_m + square_m},
                  (Range){across_m, across_m + square_m},
                  color_scale(course->track->line, (row + column) % 2 ? 1 : 0.02f));
        }
    }
}

static void add_markings(const Course *course, int index, Mesh *mesh) {
    float along_m = (float)index * course->spacing_m;
    if (index == 0)
        paint_start_line(course, mesh);
    else if (index % 4 == 2)
        paint(course, mesh, (Range){along_m, along_m + course->spacing_m}, (Range){-0.09f, 0.09f},
              course->track->line);
    for (int gate = 1; gate < course->track->gates; gate++) {
        float half_m = course->stations[index].half_width_m - LINE_WIDTH_M;
        if (course_gate_station(course, gate) == index)
            paint(course, mesh, (Range){along_m, along_m + 0.3f}, (Range){-half_m, half_m},
                  color_scale(course->track->line, 0.6f));
    }
}

void road_mesh_build(const Course *course, int first, int end, int stride, Mesh *mesh) {
    for (int index = first; index < end; index += stride) {
        for (int side = LEFT; side <= RIGHT; side++) {
            Span span = {
                course, mesh, {&course->stations[index], course_station(course, index + stride)},
                index,  side, side == LEFT ? 1.0f : -1.0f};
            add_side(&span, stride);
        }
        if (stride == 1)
            add_markings(course, index, mesh);
    }
}
