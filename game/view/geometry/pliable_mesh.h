/* A mesh that is kept so that its morphs can bend it, as a car's dents do. */
#pragma once

#include "game/view/geometry/mesh.h"

typedef struct {
    uint32_t vertex;
    int morph;
    Vec3 offset;
} MorphMove;

typedef struct {
    Mesh rest; /* without its `morphs` */
    /* Only those that move something, since a dent leaves most of a car alone. */
    GROWING(MorphMove) moves;
} PliableMesh;

/* Leaves `mesh` empty. */
PliableMesh pliable_mesh_take(Mesh *mesh);
void pliable_mesh_free(PliableMesh *mesh);

/* Fills `out` with all the vertices, moved by these MAX_MORPHS weights. Normals turn with their
 * triangles, and gloss wears off where those are bent. */
void pliable_mesh_bend(const PliableMesh *mesh, const float *weights, Vertex *out);
