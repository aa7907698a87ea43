#include "game/view/geometry/pliable_mesh.h"

#include <stdlib.h>
#include <string.h>

PliableMesh pliable_mesh_take(Mesh *mesh) {
    PliableMesh pliable = {*mesh};
    *mesh = (Mesh){0};
    Mesh *rest = &pliable.rest;
    for (uint32_t vertex = 0; rest->morphs && vertex < rest->vertices.count; vertex++) {
        for (int morph = 0; morph < MAX_MORPHS; morph++) {
            Vec3 offset = rest->morphs[vertex].by_morph[morph];
            if (vec3_dot(offset, offset) > 0)
                *GROWING_PUSH(pliable.moves) = (MorphMove){vertex, morph, offset};
        }
    }
    memory_release(&rest->morphs);
    GROWING_TRIM(rest->vertices);
    GROWING_TRIM(pliable.moves);
    return pliable;
}

void pliable_mesh_free(PliableMesh *mesh) {
    mesh_free(&mesh->rest);
    free(mesh->moves.items);
    *mesh = (PliableMesh){0};
}

static void turn_with_triangle(const Mesh *mesh, const uint32_t *corners, Vertex *out) {
    const Vertex *rest = mesh->vertices.items;
    Vec3 turn =
        vec3_sub(vec3_unit(corners_facing(out, corners)), vec3_unit(corners_facing(rest, corners)));
    float wear = rampf(0.1f, 0.6f, vec3_length(turn));
    for (int i = 0; i < 3; i++) {
        const Vertex *was = &rest[corners[i]];
        Vertex *vertex = &out[corners[i]];
        vertex->normal = vec3_unit(vec3_add(was->normal, turn));
        vertex->finish.gloss = was->finish.gloss * (1 - 0.7f * wear);
        vertex->finish.color = color_scale(was->finish.color, 1 - 0.4f * wear * was->finish.gloss);
    }
}

void pliable_mesh_bend(const PliableMesh *mesh, const float *weights, Vertex *out) {
    const Mesh *rest = &mesh->rest;
    memcpy(out, rest->vertices.items, rest->vertices.count * sizeof *out);
    for (size_t i = 0; i < mesh->moves.count; i++) {
        const MorphMove *move = &mesh->moves.items[i];
        Vec3 *position = &out[move->vertex].position;
        *position = vec3_step(*position, move->offset, weights[move->morph]);
    }
    for (size_t p = 0; p < rest->parts.count; p++)
        for (size_t i = 0; i < rest->parts.items[p].indices.count; i += 3)
            turn_with_triangle(rest, &rest->parts.items[p].indices.items[i], out);
}
