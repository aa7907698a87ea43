#include "game/view/gl/resources.h"

#include <stdlib.h>
#include <string.h>

/* Weights are rounded to these, so that a row of flags shares a few meshes. */
#define MORPH_STEPS 24.0f

void gpu_attribute(GLuint location, int count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type != GL_FLOAT, (GLsizei)stride,
                          (const void *)offset);
}

static void fill_buffer(GLuint *buffer, const void *bytes, size_t size) {
    if (!*buffer)
        glGenBuffers(1, buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, *buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
}

GpuMesh gpu_mesh_upload(const PackedMesh *packed, bool untextured) {
    GpuMesh gpu = {packed, .untextured = untextured};
    AUTO_FREE PackedVertex *flat = untextured ? packed_mesh_untextured(packed) : NULL;
    fill_buffer(&gpu.vertices, flat ?: packed->vertices, packed->vertex_count * sizeof *flat);
    fill_buffer(&gpu.indices, packed->indices, packed->index_count * sizeof(uint32_t));
    return gpu;
}

void gpu_mesh_free(GpuMesh *mesh) {
    if (mesh->packed)
        glDeleteBuffers(2, (GLuint[]){mesh->vertices, mesh->indices});
    *mesh = (GpuMesh){0};
}

static bool gpu_is_software(void) {
    return strstr((const char *)glGetString(GL_RENDERER) ?: "", "pipe") != NULL;
}

static int power_of_two_from(int side) {
    int power = 2;
    while (power < side)
        power *= 2;
    return power;
}

/* The two texels that a place lies between, and how far it is from the first. */
static float texels_about(int place, int from_side, int to_side, int *first, int *second) {
    float exact = maxf(((float)place + 0.5f) * (float)from_side / (float)to_side - 0.5f, 0);
    *first = (int)exact;
    *second = *first + 1 < from_side ? *first + 1 : *first;
    return exact - (float)*first;
}

static uint8_t *stretched(const uint8_t *pixels, int width, int height, int wider, int taller) {
    uint8_t *result = memory_zeroed((size_t)wider * taller, 4), *out = result;
    for (int y = 0; y < taller; y++) {
        int top, bottom, left, right;
        float down = texels_about(y, height, taller, &top, &bottom);
        const uint8_t *above = pixels + (size_t)4 * width * top;
        const uint8_t *below = pixels + (size_t)4 * width * bottom;
        for (int x = 0; x < wider; x++) {
            float across = texels_about(x, width, wider, &left, &right);
            for (int c = 0; c < 4; c++)
                *out++ = (uint8_t)(lerpf(lerpf(above[4 * left + c], above[4 * right + c], across),
                                         lerpf(below[4 * left + c], below[4 * right + c], across),
                                         down) +
                                   0.5f);
        }
    }
    return result;
}

GLuint gpu_texture_upload(int width, int height, const uint8_t *pixels) {
    /* A software renderer compiles a shader anew for each side that is not a power of two. */
    int wider = power_of_two_from(width), taller = power_of_two_from(height);
    AUTO_FREE uint8_t *resized =
        wider != width || taller != height ? stretched(pixels, width, height, wider, taller) : NULL;
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    /* By hand, since glGenerateMipmap would cost it more shaders still. */
    AUTO_FREE uint8_t *smaller = NULL;
    pixels = resized ?: pixels;
    for (int level = 0;; level++) {
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, wider, taller, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels);
        if (wider == 1 && taller == 1)
            break;
        uint8_t *halved = stretched(pixels, wider, taller, (wider + 1) / 2, (taller + 1) / 2);
        free(smaller);
        pixels = smaller = halved;
        wider = (wider + 1) / 2;
        taller = (taller + 1) / 2;
    }
    /* Blending two levels would nearly double what texturing costs a software renderer. */
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    gpu_is_software() ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    if (!gpu_is_software() && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
    return name;
}

Resources resources_make(ModelStore *store) {
    return (Resources){store, memory_zeroed(store->count, sizeof(GLuint)),
                       memory_zeroed(store->count, sizeof(GpuMesh[MAX_LODS])),
                       memory_zeroed(MAX_BENT_MESHES, sizeof(BentMesh))};
}

void resources_free(Resources *resources) {
    if (!resources->store)
        return;
    for (size_t i = 0; i < resources->store->count; i++)
        for (int level = 0; level < MAX_LODS; level++)
            gpu_mesh_free(&resources->models[i][level]);
    for (int i = 0; i < resources->bent_count; i++)
        glDeleteBuffers(1, &resources->bent[i].mesh.vertices);
    glDeleteTextures((GLsizei)resources->store->count, resources->textures);
    free(resources->textures);
    free(resources->models);
    free(resources->bent);
    *resources = (Resources){0};
}

GLuint resources_texture(Resources *resources, const Texture *texture) {
    GLuint *name = &resources->textures[texture->asset.index];
    if (!*name)
        *name = gpu_texture_upload(texture->width, texture->height, texture->pixels.items);
    return *name;
}

const GpuMesh *resources_model(Resources *resources, const Model *model, int level) {
    GpuMesh *gpu = &resources->models[model->asset.index][level];
    if (!gpu->packed)
        *gpu = gpu_mesh_upload(&model_store_get(resources->store, model, level)->packed, false);
    return gpu;
}

static void bend(BentMesh *bent, const PliableMesh *pliable) {
    size_t count = pliable->rest.vertices.count;
    float weights[MAX_MORPHS];
    for (int m = 0; m < MAX_MORPHS; m++)
        weights[m] = (float)bent->steps[m] / MORPH_STEPS;
    AUTO_FREE Vertex *moved = memory_zeroed(count, sizeof *moved);
    AUTO_FREE PackedVertex *packed = memory_zeroed(count, sizeof *packed);
    pliable_mesh_bend(pliable, weights, moved);
    for (size_t i = 0; i < count; i++)
        packed[i] = vertex_pack(&moved[i]);
    fill_buffer(&bent->mesh.vertices, packed, count * sizeof *packed);
}

/* A new place, or else the one that has gone unused for longest. */
static BentMesh *room_to_bend(Resources *resources) {
    if (resources->bent_count < MAX_BENT_MESHES)
        return &resources->bent[resources->bent_count++];
    BentMesh *oldest = resources->bent;
    for (int i = 1; i < MAX_BENT_MESHES; i++)
        if (resources->bent[i].last_use < oldest->last_use)
            oldest = &resources->bent[i];
    return oldest->last_use < resources->frame ? oldest : NULL;
}

const GpuMesh *resources_bent_model(Resources *resources, const Model *model, int level,
                                    const float *weights) {
    const GpuMesh *straight = resources_model(resources, model, level);
    int16_t steps[MAX_MORPHS] = {0};
    bool any = false;
    for (int m = 0; m < model->morphs.count; m++) {
        steps[m] = (int16_t)roundf(clampf(weights[m] * MORPH_STEPS, INT16_MIN, INT16_MAX));
        any |= steps[m] != 0;
    }
    if (!any)
        return straight;
    for (BentMesh *bent = resources->bent; bent != resources->bent + resources->bent_count;
         bent++) {
        if (bent->mesh.packed == straight->packed &&
            memcmp(bent->steps, steps, sizeof steps) == 0) {
            bent->last_use = resources->frame;
            return &bent->mesh;
        }
    }
    BentMesh *bent = room_to_bend(resources);
    if (!bent)
        return straight;
    *bent = (BentMesh){{straight->packed, bent->mesh.vertices, straight->indices},
                       .last_use = resources->frame};
    memcpy(bent->steps, steps, sizeof steps);
    bend(bent, &model_store_get(resources->store, model, level)->pliable);
    return &bent->mesh;
}
