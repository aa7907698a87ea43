/* Meshes and textures on the GPU. Those of assets are made when first needed. */
#pragma once

#include <epoxy/gl.h>

#include "game/view/geometry/mesh.h"

/* The locations that model.glsl declares. */
enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_FINISH,
    ATTRIBUTE_UV,
    ATTRIBUTE_MORPHS,
    ATTRIBUTE_INSTANCE = ATTRIBUTE_MORPHS + MAX_MORPHS,
};

typedef struct {
    const Texture *texture;
    int joint;
    int first, count; /* of indices */
} GpuPart;

typedef struct {
    GLuint array, buffers[3];
    GpuPart *parts;
    int part_count;
    bool morphs;
    Bounds bounds;
    Vec3 center;
    float radius_m;
} GpuMesh;

GpuMesh gpu_mesh_upload(const Mesh *mesh);
void gpu_mesh_free(GpuMesh *mesh);

GLuint gpu_texture_upload(int width, int height, const uint8_t *pixels);

/* Points a vertex attribute into the bound buffer. Bytes are read as fractions. */
void gpu_attribute(GLuint location, int count, GLenum type, size_t stride, size_t offset);

typedef struct {
    size_t count;
    GLuint *textures; /* both by asset index */
    GpuMesh (*models)[MAX_LODS];
    GLuint white;
} Resources;

void resources_open(Resources *resources, const Assets *assets);
void resources_close(Resources *resources);

/* NULL gives a white one. */
GLuint resources_texture(Resources *resources, const Texture *texture);
const GpuMesh *resources_model(Resources *resources, const Model *model, int level);
