#include "game/view/gl/batch.h"

#include <stdlib.h>

void instance_place(Instance *instance, Pose pose, Vec3 offset, Vec3 scale, Pose joint) {
    static const Vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int column = 0; column < 4; column++) {
        Vec3 mapped = column < 3
                          ? quat_rotate(pose.rotation,
                                        vec3_mul(quat_rotate(joint.rotation, AXES[column]), scale))
                          : pose_to_world(pose, vec3_add(offset, vec3_mul(joint.position, scale)));
        instance->rows[0][column] = mapped.x;
        instance->rows[1][column] = mapped.y;
        instance->rows[2][column] = mapped.z;
    }
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_calls(const BatchItem *a, const BatchItem *b) {
    return ORDER(a->mesh->array, b->mesh->array)
               ?: ORDER(a->joint, b->joint) ?: ORDER(a->lit, b->lit) ?: ORDER(a->mirrored, b->mirrored);
}

static int compare_items(const void *first, const void *second) {
    const BatchItem *a = first, *b = second;
    return compare_calls(a, b) ?: ORDER(a->distance_m, b->distance_m);
}

/* A run of items that one call can draw. */
typedef struct {
    size_t first, count;
    float distance_m;
} Run;

static int compare_runs(const void *first, const void *second) {
    return ORDER(((const Run *)first)->distance_m, ((const Run *)second)->distance_m);
}

static void draw_run(Batch *batch, const Run *run, const Programs *programs, Resources *resources) {
    const BatchItem *item = &batch->items.items[run->first];
    glBindVertexArray(item->mesh->array);
    for (size_t i = 0; i < sizeof(Instance) / sizeof(float[4]); i++) {
        gpu_attribute(ATTRIBUTE_INSTANCE + i, 4, GL_FLOAT, sizeof(Instance),
                      run->first * sizeof(Instance) + i * sizeof(float[4]));
        glVertexAttribDivisor(ATTRIBUTE_INSTANCE + i, 1);
    }
    glFrontFace(item->mirrored ? GL_CW : GL_CCW);
    for (const GpuPart *part = item->mesh->parts;
         part != item->mesh->parts + item->mesh->part_count; part++) {
        if (part->joint != item->joint)
            continue;
        int variant = (part->texture ? WITH_TEXTURE : 0) | (item->mesh->morphs ? WITH_MORPHS : 0) |
                      (item->lit ? WITH_LIGHTS : 0);
        glUseProgram(programs->names[PROGRAM_MODEL + variant]);
        if (part->texture)
            glBindTexture(GL_TEXTURE_2D, resources_texture(resources, part->texture));
        glDrawElementsInstanced(GL_TRIANGLES, part->count, GL_UNSIGNED_INT,
                                (const void *)(part->first * sizeof(uint32_t)),
                                (GLsizei)run->count);
        batch->triangle_count += part->count / 3 * (int)run->count;
        batch->call_count++;
    }
}

void batch_flush(Batch *batch, const Programs *programs, Resources *resources) {
    if (batch->items.count == 0)
        return;
    const BatchItem *items = batch->items.items;
    qsort(batch->items.items, batch->items.count, sizeof(BatchItem), compare_items);
    AUTO_FREE Run *runs = memory_zeroed(batch->items.count, sizeof(Run));
    size_t run_count = 0;
    batch->instances.count = 0;
    for (size_t i = 0; i < batch->items.count; i++) {
        *GROWING_PUSH(batch->instances) = items[i].instance;
        if (i == 0 || compare_calls(&items[i - 1], &items[i]) != 0)
            runs[run_count++] = (Run){i, 0, items[i].distance_m};
        runs[run_count - 1].count++;
    }
    qsort(runs, run_count, sizeof(Run), compare_runs);
    if (!batch->buffer)
        glGenBuffers(1, &batch->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    glBufferData(GL_ARRAY_BUFFER, batch->instances.count * sizeof(Instance), batch->instances.items,
                 GL_STREAM_DRAW);
    for (size_t i = 0; i < run_count; i++)
        draw_run(batch, &runs[i], programs, resources);
    glFrontFace(GL_CCW);
    batch->items.count = 0;
}

void batch_free(Batch *batch) {
    if (batch->buffer)
        glDeleteBuffers(1, &batch->buffer);
    free(batch->items.items);
    free(batch->instances.items);
    *batch = (Batch){0};
}
