/* Triangles in memory, on their way to the GPU. */
#pragma once

#include "common/memory.h"
#include "game/engine/defs/model.h"
#include "game/engine/defs/texture.h"

typedef struct {
    Vec3 position, normal;
    Vec2 uv;
    Finish finish;
} Vertex;

typedef struct {
    Vec3 by_morph[MAX_MORPHS];
} MorphOffsets;

/* The triangles that one draw call can take. */
typedef struct {
    const Texture *texture;
    int joint;
    GROWING(uint32_t) indices;
} MeshPart;

typedef struct {
    GROWING(Vertex) vertices;
    MorphOffsets *morphs; /* one for each vertex, or NULL */
    GROWING(MeshPart) parts;
} Mesh;

typedef struct {
    Vec3 low, high;
} Bounds;

void mesh_free(Mesh *mesh);
MeshPart *mesh_part(Mesh *mesh, const Texture *texture, int joint);
void mesh_add_triangle(MeshPart *part, uint32_t a, uint32_t b, uint32_t c);
/* Adds that many vertices for the caller to fill in, and their morphs if the mesh has any. */
void mesh_add_vertices(Mesh *mesh, size_t count);
/* Joins a run of vertices, which go round a convex face, and drops triangles with no area. */
void mesh_add_fan(const Mesh *mesh, MeshPart *part, uint32_t first, int count);

/* A flat face with 3 or 4 corners, anticlockwise from the front. Sets the corners' normals, and
 * drops a face with no area. */
void mesh_add_face(Mesh *mesh, MeshPart *part, const Vertex *corners, int count);

Bounds mesh_bounds(const Mesh *mesh);

/* Along the normal, and twice as long as the area. */
static inline Vec3 triangle_facing(Vec3 a, Vec3 b, Vec3 c) {
    return vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
}

static inline Vec3 corners_facing(const Vertex *vertices, const uint32_t *corners) {
    return triangle_facing(vertices[corners[0]].position, vertices[corners[1]].position,
                           vertices[corners[2]].position);
}

static inline Color color_lerp(Color from, Color to, float share) {
    return (Color){lerpf(from.r, to.r, share), lerpf(from.g, to.g, share),
                   lerpf(from.b, to.b, share), lerpf(from.a, to.a, share)};
}

static inline Color color_tint(Color a, Color b) {
    return (Color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

static inline Color color_scale(Color color, float brightness) {
    return (Color){color.r * brightness, color.g * brightness, color.b * brightness, color.a};
}

/* As a screen shows it. */
typedef struct {
    uint8_t r, g, b, a;
} ScreenColor;

static inline ScreenColor color_to_screen(Color color) {
    return (ScreenColor){(uint8_t)(sqrtf(minf(color.r, 1)) * 255 + 0.5f),
                         (uint8_t)(sqrtf(minf(color.g, 1)) * 255 + 0.5f),
                         (uint8_t)(sqrtf(minf(color.b, 1)) * 255 + 0.5f),
                         (uint8_t)(color.a * 255 + 0.5f)};
}
