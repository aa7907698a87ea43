#include "game/view/geometry/mesh.h"

#include <stdlib.h>

#define LEAST_FACING 1e-7f

void mesh_free(Mesh *mesh) {
    for (size_t i = 0; i < mesh->parts.count; i++)
        free(mesh->parts.items[i].indices.items);
    free(mesh->parts.items);
    free(mesh->vertices.items);
    free(mesh->morphs);
    *mesh = (Mesh){0};
}

MeshPart *mesh_part(Mesh *mesh, const Texture *texture, int joint) {
    for (size_t i = 0; i < mesh->parts.count; i++)
        if (mesh->parts.items[i].texture == texture && mesh->parts.items[i].joint == joint)
            return &mesh->parts.items[i];
    MeshPart *part = GROWING_PUSH(mesh->parts);
    *part = (MeshPart){texture, joint};
    return part;
}

void mesh_add_triangle(MeshPart *part, uint32_t a, uint32_t b, uint32_t c) {
    *GROWING_PUSH(part->indices) = a;
    *GROWING_PUSH(part->indices) = b;
    *GROWING_PUSH(part->indices) = c;
}

void mesh_add_vertices(Mesh *mesh, size_t count) {
    size_t had_room = mesh->vertices.capacity;
    mesh->vertices.count += count;
    mesh->vertices.items = memory_grow(mesh->vertices.items, &mesh->vertices.capacity,
                                       mesh->vertices.count, sizeof(Vertex));
    if (mesh->morphs && mesh->vertices.capacity != had_room)
        mesh->morphs = memory_resize(mesh->morphs, mesh->vertices.capacity, sizeof(MorphOffsets));
}

void mesh_add_fan(const Mesh *mesh, MeshPart *part, uint32_t first, int count) {
    for (int i = 2; i < count; i++) {
        uint32_t triangle[] = {first, first + i - 1, first + i};
        if (vec3_length(corners_facing(mesh->vertices.items, triangle)) >= LEAST_FACING / 2)
            mesh_add_triangle(part, triangle[0], triangle[1], triangle[2]);
    }
}

void mesh_add_face(Mesh *mesh, MeshPart *part, const Vertex *corners, int count) {
    /* Across the diagonals, so that a quad with two corners in one place still has a normal. */
    Vec3 normal = vec3_cross(vec3_sub(corners[2].position, corners[0].position),
                             vec3_sub(corners[count == 4 ? 3 : 0].position, corners[1].position));
    if (vec3_length(normal) < LEAST_FACING)
        return;
    uint32_t first = (uint32_t)mesh->vertices.count;
    for (int i = 0; i < count; i++) {
        Vertex *vertex = GROWING_PUSH(mesh->vertices);
        *vertex = corners[i];
        vertex->normal = vec3_unit(normal);
    }
    mesh_add_fan(mesh, part, first, count);
}

Bounds mesh_bounds(const Mesh *mesh) {
    Vec3 first = mesh->vertices.count ? mesh->vertices.items[0].position : (Vec3){0};
    Bounds bounds = {first, first};
    for (size_t i = 1; i < mesh->vertices.count; i++) {
        bounds.low = vec3_min(bounds.low, mesh->vertices.items[i].position);
        bounds.high = vec3_max(bounds.high, mesh->vertices.items[i].position);
    }
    return bounds;
}
