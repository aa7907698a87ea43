#include "game/view/scene/packed_mesh.h"

#include <stdlib.h>
#include <string.h>

PackedVertex vertex_pack(const Vertex *vertex) {
    Vec3 normal = vec3_scale(vec3_unit(vertex->normal), INT8_MAX);
    return (PackedVertex){
        vertex->position,
        {(int8_t)normal.x, (int8_t)normal.y, (int8_t)normal.z},
        color_to_screen(vertex->finish.color),
        .gloss = (uint8_t)(vertex->finish.gloss * UINT8_MAX),
        .glow = (uint8_t)(vertex->finish.glow * UINT8_MAX),
        .paint = (uint8_t)vertex->finish.paint,
        .uv = vertex->uv,
    };
}

static int compare_parts(const void *first, const void *second) {
    const MeshPart *a = first, *b = second;
    int a_texture = a->texture ? a->texture->asset.index : -1;
    int b_texture = b->texture ? b->texture->asset.index : -1;
    return a_texture != b_texture ? a_texture - b_texture : a->joint - b->joint;
}

static void pack_parts(const Mesh *mesh, PackedMesh *packed) {
    AUTO_FREE MeshPart *parts = memory_zeroed(mesh->parts.count, sizeof *parts);
    size_t index_count = 0;
    for (size_t i = 0; i < mesh->parts.count; i++) {
        if (mesh->parts.items[i].indices.count > 0)
            parts[packed->part_count++] = mesh->parts.items[i];
        index_count += mesh->parts.items[i].indices.count;
    }
    qsort(parts, packed->part_count, sizeof *parts, compare_parts);
    packed->parts = memory_zeroed(packed->part_count, sizeof(PackedPart));
    packed->indices = memory_zeroed(index_count, sizeof(uint32_t));
    for (int i = 0; i < packed->part_count; i++) {
        int count = (int)parts[i].indices.count;
        packed->parts[i] =
            (PackedPart){parts[i].texture, parts[i].joint, packed->index_count, count};
        memcpy(packed->indices + packed->index_count, parts[i].indices.items,
               count * sizeof(uint32_t));
        packed->index_count += count;
    }
}

PackedMesh mesh_pack(const Mesh *mesh) {
    Bounds bounds = mesh_bounds(mesh);
    PackedMesh packed = {
        .vertices = memory_zeroed(mesh->vertices.count, sizeof(PackedVertex)),
        .vertex_count = (int)mesh->vertices.count,
        .bounds = bounds,
        .center = vec3_lerp(bounds.low, bounds.high, 0.5f),
        .radius_m = vec3_distance(bounds.low, bounds.high) / 2,
    };
    for (int i = 0; i < packed.vertex_count; i++)
        packed.vertices[i] = vertex_pack(&mesh->vertices.items[i]);
    pack_parts(mesh, &packed);
    return packed;
}

void packed_mesh_free(PackedMesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    free(mesh->parts);
    *mesh = (PackedMesh){0};
}

static Vec3 texel_at(const Texture *texture, Vec2 uv) {
    int x = (int)((uv.x - floorf(uv.x)) * (float)texture->width) % texture->width;
    int y = (int)((uv.y - floorf(uv.y)) * (float)texture->height) % texture->height;
    const uint8_t *texel = &texture->pixels.items[4 * ((size_t)y * texture->width + x)];
    return vec3_scale((Vec3){texel[0], texel[1], texel[2]}, 1.0f / UINT8_MAX);
}

static Vec3 usual_color(const Texture *texture) {
    enum { SAMPLES = 64 };
    Vec3 sum = {0};
    /* Irrational steps, so that the samples fall in step with no pattern. */
    for (int i = 0; i < SAMPLES; i++)
        sum = vec3_add(sum, texel_at(texture, (Vec2){(float)i * 0.754878f, (float)i * 0.56984f}));
    return vec3_scale(sum, 1.0f / SAMPLES);
}

PackedVertex *packed_mesh_untextured(const PackedMesh *mesh) {
    /* Some of the texel under each vertex is kept, which mottles the ground and so shows speed. */
    const float MOTTLE = 0.85f;
    PackedVertex *copy = memory_copy(mesh->vertices, mesh->vertex_count * sizeof *copy);
    for (const PackedPart *part = mesh->parts; part != mesh->parts + mesh->part_count; part++) {
        if (!part->texture)
            continue;
        Vec3 usual = usual_color(part->texture);
        for (int i = part->first; i < part->first + part->count; i++) {
            const PackedVertex *vertex = &mesh->vertices[mesh->indices[i]];
            Vec3 tint = vec3_lerp(usual, texel_at(part->texture, vertex->uv), MOTTLE);
            ScreenColor *color = &copy[mesh->indices[i]].color;
            color->r = (uint8_t)((float)vertex->color.r * tint.x);
            color->g = (uint8_t)((float)vertex->color.g * tint.y);
            color->b = (uint8_t)((float)vertex->color.b * tint.z);
        }
    }
    return copy;
}

static size_t hash_of(const PackedVertex *vertex) {
    uint32_t words[sizeof *vertex / sizeof(uint32_t)];
    memcpy(words, vertex, sizeof words);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = (hash ^ words[i]) * 0x9e3779b97f4a7c15;
    return hash >> 32;
}

void packed_mesh_weld(PackedMesh *mesh) {
    size_t slot_count = 2 * (size_t)mesh->vertex_count + 1;
    /* Each holds the place of a vertex that is kept, from 1. */
    AUTO_FREE uint32_t *slots = memory_zeroed(slot_count, sizeof *slots);
    AUTO_FREE PackedVertex *kept = memory_zeroed(mesh->vertex_count, sizeof *kept);
    uint32_t count = 0;
    for (int i = 0; i < mesh->index_count; i++) {
        const PackedVertex *vertex = &mesh->vertices[mesh->indices[i]];
        size_t slot = hash_of(vertex) % slot_count;
        while (slots[slot] && memcmp((const char *)&kept[slots[slot] - 1], (const char *)vertex,
                                     sizeof *vertex) != 0)
            slot = (slot + 1) % slot_count;
        if (!slots[slot]) {
            kept[count++] = *vertex;
            slots[slot] = count;
        }
        mesh->indices[i] = slots[slot] - 1;
    }
    free(mesh->vertices);
    mesh->vertices = memory_copy(kept, count * sizeof *kept);
    mesh->vertex_count = (int)count;
}
