#include "game/view/geometry/road_span.h"

float span_noise(const Span *span, int end, int stations_across, int layer) {
    int index = course_wrap(span->course, span->index + end * span->length);
    return noise_at(layer, (float)index / (float)stations_across, 0,
                    span->course->count / stations_across);
}

Vec3 span_outwards(const Span *span, int end) {
    Vec3 left = vec3_on_plane(span->ends[end]->left, span_upwards(span, end));
    return vec3_scale(vec3_unit(left), side_sign(span->side));
}

Vec3 span_upwards(const Span *span, int end) {
    return span->ends[end]->rolled ? span->ends[end]->up : VEC3_UP;
}

Vec3 span_point(const Span *span, int end, float offset_m) {
    return station_point(span->ends[end], station_clip(span->ends[0], span->ends[end], offset_m));
}

Rail span_behind_barrier(const Span *span, float outwards_m, float up_m, Color color) {
    Rail rail = {.color = {color, color}};
    for (int end = 0; end < 2; end++) {
        Vec3 foot =
            span_point(span, end, side_sign(span->side) * span->ends[end]->barrier_m[span->side]);
        rail.at[end] = vec3_step(foot, span_outwards(span, end), outwards_m);
        rail.at[end] = vec3_step(rail.at[end], span_upwards(span, end), up_m);
    }
    return rail;
}

/* Corners 0 and 1 are at the span's start. */
static void strip_corners(const Span *span, Rail inner, Rail outer, Finish finish,
                          Vertex *corners) {
    const Rail *left = span->side == LEFT ? &outer : &inner;
    const Rail *right = span->side == LEFT ? &inner : &outer;
    const Rail *rails[] = {left, right, right, left};
    for (int i = 0; i < 4; i++) {
        finish.color = rails[i]->color[i / 2];
        corners[i] = (Vertex){rails[i]->at[i / 2], .finish = finish};
    }
}

void span_add_strip(const Span *span, Rail inner, Rail outer, Finish finish) {
    Vertex corners[4];
    strip_corners(span, inner, outer, finish, corners);
    mesh_add_face(span->mesh, mesh_part(span->mesh, NULL, NO_JOINT), corners, 4);
}

static void add_ground_piece(const Span *span, Rail inner, Rail outer, const Material *material) {
    Mesh *mesh = span->mesh;
    Vertex corners[4];
    Finish finish = {.paint = material->water ? PAINT_WATER : PAINT_NONE, .gloss = material->gloss};
    strip_corners(span, inner, outer, finish, corners);
    for (int i = 0; i < 4; i++)
        corners[i].uv = (Vec2){corners[i].position.x / material->texture_m,
                               corners[i].position.y / material->texture_m};
    size_t first = mesh->vertices.count;
    mesh_add_face(mesh, mesh_part(mesh, material->texture.target, NO_JOINT), corners, 4);
    for (size_t i = first; i < mesh->vertices.count; i++)
        mesh->vertices.items[i].normal = span->ends[(i - first) / 2]->up;
}

static Rail rail_between(Rail from, Rail to, float share) {
    for (int end = 0; end < 2; end++) {
        from.at[end] = vec3_lerp(from.at[end], to.at[end], share);
        from.color[end] = color_lerp(from.color[end], to.color[end], share);
    }
    return from;
}

/* A wide strip of a road that rolls would crease far enough to swallow a wheel. */
void span_add_ground(const Span *span, Rail inner, Rail outer, const Material *material) {
    float widest_m = span->detail == ROAD_NEAR ? 1.6f : 5;
    int pieces =
        span->ends[0]->rolled ? 1 + (int)(vec3_distance(inner.at[0], outer.at[0]) / widest_m) : 1;
    for (int i = 0; i < pieces; i++)
        add_ground_piece(span, rail_between(inner, outer, (float)i / (float)pieces),
                         rail_between(outer, inner, (float)(pieces - 1 - i) / (float)pieces),
                         material);
}

void road_add_face(Mesh *mesh, const Vec3 *corners, int count, Finish finish) {
    Vertex vertices[4] = {0};
    for (int i = 0; i < count; i++)
        vertices[i] = (Vertex){corners[i], .finish = finish};
    mesh_add_face(mesh, mesh_part(mesh, NULL, NO_JOINT), vertices, count);
}

void road_add_post(Mesh *mesh, Vec3 foot, Vec3 facing, Vec3 size_m, Color color) {
    static const Vec2 AROUND[] = {{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}};
    Vec3 across = vec3_unit(vec3_cross(VEC3_UP, facing)), along = vec3_cross(across, VEC3_UP);
    Vec3 feet[4], tops[4];
    for (int i = 0; i < 4; i++) {
        feet[i] = vec3_step(vec3_step(foot, along, AROUND[i].x * size_m.x), across,
                            AROUND[i].y * size_m.y);
        tops[i] = vec3_step(feet[i], VEC3_UP, size_m.z);
    }
    for (int i = 0; i < 4; i++)
        road_add_face(mesh, (Vec3[]){feet[i], feet[(i + 1) % 4], tops[(i + 1) % 4], tops[i]}, 4,
                      (Finish){color});
    road_add_face(mesh, tops, 4, (Finish){color});
}

Color road_stone_color(const Track *track) {
    return color_lerp(track->land.rock, CONCRETE, 0.3f);
}
