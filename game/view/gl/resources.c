#include "game/view/gl/resources.h"

#include <stdlib.h>

#include "game/view/geometry/model_mesh.h"

enum { VERTICES, INDICES, MORPHS };

typedef struct {
    Vec3 position;
    int8_t normal[4];
    ScreenColor color;
    uint8_t gloss, glow, paint, unused;
    Vec2 uv;
} GpuVertex;

void gpu_attribute(GLuint location, int count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type != GL_FLOAT, (GLsizei)stride,
                          (const void *)offset);
}

static GpuVertex pack_vertex(const Vertex *vertex) {
    Vec3 normal = vec3_scale(vec3_unit(vertex->normal), INT8_MAX);
    return (GpuVertex){
        vertex->position,
        {(int8_t)normal.x, (int8_t)normal.y, (int8_t)normal.z},
        color_to_screen(vertex->finish.color),
        .gloss = (uint8_t)(vertex->finish.gloss * UINT8_MAX),
        .glow = (uint8_t)(vertex->finish.glow * UINT8_MAX),
        .paint = (uint8_t)vertex->finish.paint,
        .uv = vertex->uv,
    };
}

static void upload_vertices(const Mesh *mesh, const GpuMesh *gpu) {
    AUTO_FREE GpuVertex *packed = memory_zeroed(mesh->vertices.count, sizeof *packed);
    for (size_t i = 0; i < mesh->vertices.count; i++)
        packed[i] = pack_vertex(&mesh->vertices.items[i]);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->buffers[VERTICES]);
    glBufferData(GL_ARRAY_BUFFER, mesh->vertices.count * sizeof *packed, packed, GL_STATIC_DRAW);
    gpu_attribute(ATTRIBUTE_POSITION, 3, GL_FLOAT, sizeof *packed, offsetof(GpuVertex, position));
    gpu_attribute(ATTRIBUTE_NORMAL, 4, GL_BYTE, sizeof *packed, offsetof(GpuVertex, normal));
    gpu_attribute(ATTRIBUTE_COLOR, 4, GL_UNSIGNED_BYTE, sizeof *packed, offsetof(GpuVertex, color));
    gpu_attribute(ATTRIBUTE_FINISH, 4, GL_UNSIGNED_BYTE, sizeof *packed,
                  offsetof(GpuVertex, gloss));
    gpu_attribute(ATTRIBUTE_UV, 2, GL_FLOAT, sizeof *packed, offsetof(GpuVertex, uv));
    if (!mesh->morphs)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, gpu->buffers[MORPHS]);
    glBufferData(GL_ARRAY_BUFFER, mesh->vertices.count * sizeof(MorphOffsets), mesh->morphs,
                 GL_STATIC_DRAW);
    for (int m = 0; m < MAX_MORPHS; m++)
        gpu_attribute(ATTRIBUTE_MORPHS + m, 3, GL_FLOAT, sizeof(MorphOffsets), m * sizeof(Vec3));
}

static void upload_indices(const Mesh *mesh, GpuMesh *gpu) {
    AUTO(buffer_free) Buffer indices = {0};
    for (int i = 0; i < gpu->part_count; i++) {
        const MeshPart *part = &mesh->parts.items[i];
        gpu->parts[i] = (GpuPart){part->texture, part->joint,
                                  (int)(indices.size / sizeof(uint32_t)), (int)part->indices.count};
        buffer_append(&indices, part->indices.items, part->indices.count * sizeof(uint32_t));
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu->buffers[INDICES]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices.size, indices.data, GL_STATIC_DRAW);
}

GpuMesh gpu_mesh_upload(const Mesh *mesh) {
    Bounds bounds = mesh_bounds(mesh);
    GpuMesh gpu = {
        .parts = memory_zeroed(mesh->parts.count, sizeof(GpuPart)),
        .part_count = (int)mesh->parts.count,
        .morphs = mesh->morphs != NULL,
        .bounds = bounds,
        .center = vec3_lerp(bounds.low, bounds.high, 0.5f),
        .radius_m = vec3_distance(bounds.low, bounds.high) / 2,
    };
    glGenVertexArrays(1, &gpu.array);
    glGenBuffers(COUNT_OF(gpu.buffers), gpu.buffers);
    glBindVertexArray(gpu.array);
    upload_vertices(mesh, &gpu);
    upload_indices(mesh, &gpu);
    return gpu;
}

void gpu_mesh_free(GpuMesh *mesh) {
    if (mesh->array) {
        glDeleteVertexArrays(1, &mesh->array);
        glDeleteBuffers(COUNT_OF(mesh->buffers), mesh->buffers);
    }
    free(mesh->parts);
    *mesh = (GpuMesh){0};
}

GLuint gpu_texture_upload(int width, int height, const uint8_t *pixels) {
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    /* Blending two levels would nearly double what texturing costs a software renderer. */
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    return name;
}

void resources_open(Resources *resources, const Assets *assets) {
    *resources = (Resources){assets->count, memory_zeroed(assets->count, sizeof(GLuint)),
                             memory_zeroed(assets->count, sizeof *resources->models),
                             gpu_texture_upload(1, 1, (const uint8_t[]){255, 255, 255, 255})};
}

void resources_close(Resources *resources) {
    if (!resources->textures)
        return;
    for (size_t i = 0; i < resources->count; i++)
        for (int level = 0; level < MAX_LODS; level++)
            gpu_mesh_free(&resources->models[i][level]);
    glDeleteTextures((GLsizei)resources->count, resources->textures);
    glDeleteTextures(1, &resources->white);
    free(resources->textures);
    free(resources->models);
    *resources = (Resources){0};
}

GLuint resources_texture(Resources *resources, const Texture *texture) {
    if (!texture)
        return resources->white;
    GLuint *name = &resources->textures[texture->asset.index];
    if (!*name)
        *name = gpu_texture_upload(texture->width, texture->height, texture->pixels.items);
    return *name;
}

const GpuMesh *resources_model(Resources *resources, const Model *model, int level) {
    GpuMesh *gpu = &resources->models[model->asset.index][level];
    if (!gpu->array) {
        AUTO(mesh_free) Mesh mesh = {0};
        model_mesh_build(model, level, &mesh);
        *gpu = gpu_mesh_upload(&mesh);
    }
    return gpu;
}
