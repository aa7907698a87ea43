/* A mesh as the GPU takes it. */
#pragma once

#include "game/view/geometry/mesh.h"

/* The sky's own paint, after the ones that a model can have. Its gloss is its opacity. */
enum { PAINT_SKY = 255 };

typedef struct {
    Vec3 position;
    int8_t normal[4];
    ScreenColor color;
    uint8_t gloss, glow, paint, unused;
    ScreenColor lamplight; /* a quarter of it, so that it can be brighter than the sun */
    Vec2 uv;
} PackedVertex;

typedef struct {
    const Texture *texture;
    int joint;
    int first, count; /* of indices */
} PackedPart;

/* Parts with one texture lie together, so that one call can draw them. */
typedef struct {
    PackedVertex *vertices;
    uint32_t *indices;
    PackedPart *parts;
    int vertex_count, index_count, part_count;
    Bounds bounds;
    Vec3 center;
    float radius_m;
} PackedMesh;

PackedVertex vertex_pack(const Vertex *vertex);
PackedMesh mesh_pack(const Mesh *mesh);
void packed_mesh_free(PackedMesh *mesh);
/* Makes one of all the vertices that are alike, so that each is lit only once. */
void packed_mesh_weld(PackedMesh *mesh);

/* A copy of the vertices with the textures' colours in them, for the caller to free. */
PackedVertex *packed_mesh_untextured(const PackedMesh *mesh);
