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
    return ORDER(a->mesh->vertices, b->mesh->vertices) ?: ORDER(a->joints, b->joints) ?: ORDER(a->mirrored, b->mirrored);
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

/* The locations that model.glsl declares. */
enum { AT_POSITION, AT_NORMAL, AT_COLOR, AT_FINISH, AT_LAMPLIGHT, AT_UV, AT_INSTANCE };
enum { INSTANCE_ATTRIBUTES = sizeof(Instance) / sizeof(float[4]) };

static void open_if_new(Batch *batch) {
    if (batch->array)
        return;
    glGenVertexArrays(1, &batch->array);
    glGenBuffers(1, &batch->buffer);
    glBindVertexArray(batch->array);
    for (int i = 0; i < INSTANCE_ATTRIBUTES; i++)
        glVertexAttribDivisor(AT_INSTANCE + i, 1);
}

static void point_at(const Batch *batch, const GpuMesh *mesh, size_t first_instance) {
    const size_t SIZE = sizeof(PackedVertex);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertices);
    gpu_attribute(AT_POSITION, 3, GL_FLOAT, SIZE, offsetof(PackedVertex, position));
    gpu_attribute(AT_NORMAL, 4, GL_BYTE, SIZE, offsetof(PackedVertex, normal));
    gpu_attribute(AT_COLOR, 4, GL_UNSIGNED_BYTE, SIZE, offsetof(PackedVertex, color));
    gpu_attribute(AT_FINISH, 4, GL_UNSIGNED_BYTE, SIZE, offsetof(PackedVertex, gloss));
    gpu_attribute(AT_LAMPLIGHT, 4, GL_UNSIGNED_BYTE, SIZE, offsetof(PackedVertex, lamplight));
    gpu_attribute(AT_UV, 2, GL_FLOAT, SIZE, offsetof(PackedVertex, uv));
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    for (int i = 0; i < INSTANCE_ATTRIBUTES; i++)
        gpu_attribute(AT_INSTANCE + i, 4, GL_FLOAT, sizeof(Instance),
                      first_instance * sizeof(Instance) + i * sizeof(float[4]));
}

static void draw_run(Batch *batch, const Run *run, const BatchStyle *style) {
    const BatchItem *item = &batch->items.items[run->first];
    const PackedMesh *mesh = item->mesh->packed;
    bool textured = style->textured && !item->mesh->untextured;
    point_at(batch, item->mesh, run->first);
    glFrontFace(item->mirrored ? GL_CW : GL_CCW);
    for (const PackedPart *part = mesh->parts, *end = part + mesh->part_count; part != end;) {
        const PackedPart *first = part;
        int count = 0;
        for (; part != end && item->joints & JOINT_BIT(part->joint) &&
               (!textured || part->texture == first->texture);
             part++)
            count += part->count;
        if (count == 0) {
            part++;
            continue;
        }
        glUseProgram(textured && first->texture ? style->textured : style->plain);
        if (textured && first->texture)
            glBindTexture(GL_TEXTURE_2D, resources_texture(style->resources, first->texture));
        glDrawElementsInstanced(GL_TRIANGLES, count, GL_UNSIGNED_INT,
                                (const void *)(first->first * sizeof(uint32_t)),
                                (GLsizei)run->count);
        batch->triangle_count += count / 3 * (int)run->count;
        batch->call_count++;
    }
}

void batch_flush(Batch *batch, const BatchStyle *style) {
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
    open_if_new(batch);
    glBindVertexArray(batch->array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    glBufferData(GL_ARRAY_BUFFER, batch->instances.count * sizeof(Instance), batch->instances.items,
                 GL_STREAM_DRAW);
    for (size_t i = 0; i < run_count; i++)
        draw_run(batch, &runs[i], style);
    glFrontFace(GL_CCW);
    batch->items.count = 0;
}

void batch_free(Batch *batch) {
    glDeleteVertexArrays(1, &batch->array);
    glDeleteBuffers(1, &batch->buffer);
    free(batch->items.items);
    free(batch->instances.items);
    *batch = (Batch){0};
}
