/* Meshes and textures on the GPU. Those of assets are made when first needed, and shared by all
 * that use them. */
#pragma once

#include <epoxy/gl.h>

#include "game/view/scene/model_store.h"

typedef struct {
    const PackedMesh *packed; /* borrowed */
    GLuint vertices, indices;
    bool untextured; /* its textures' colours are in its vertices */
} GpuMesh;

GpuMesh gpu_mesh_upload(const PackedMesh *packed, bool untextured);
void gpu_mesh_free(GpuMesh *mesh);

GLuint gpu_texture_upload(int width, int height, const uint8_t *pixels);

/* Points a vertex attribute into the bound buffer. Bytes are read as fractions. */
void gpu_attribute(GLuint location, int count, GLenum type, size_t stride, size_t offset);

enum { MAX_BENT_MESHES = 384 };

/* A model's mesh with its morphs at one set of weights. It borrows the indices. */
typedef struct {
    GpuMesh mesh;
    int16_t steps[MAX_MORPHS];
    uint64_t last_use;
} BentMesh;

typedef struct {
    ModelStore *store; /* borrowed */
    GLuint *textures;  /* both by asset index */
    GpuMesh (*models)[MAX_LODS];
    BentMesh *bent;
    int bent_count;
    uint64_t frame; /* for the owner to count up */
} Resources;

Resources resources_make(ModelStore *store);
void resources_free(Resources *resources);

GLuint resources_texture(Resources *resources, const Texture *texture);
const GpuMesh *resources_model(Resources *resources, const Model *model, int level);
/* Bent by MAX_MORPHS weights. It lasts until `frame` moves on. */
const GpuMesh *resources_bent_model(Resources *resources, const Model *model, int level,
                                    const float *weights);
