/* Collects meshes to draw, and draws all the copies of each with one call. */
#pragma once

#include "game/view/gl/programs.h"
#include "game/view/gl/resources.h"

/* As model.glsl takes it. */
typedef struct {
    float rows[3][4];
    Color main; /* with the brake lights' glow in place of opacity */
    Color secondary;
    float morphs[MAX_MORPHS];
} Instance;

typedef struct {
    const GpuMesh *mesh;
    int joint;
    bool lit, mirrored;
    float distance_m; /* nearer meshes are drawn first, to hide what is behind them */
    Instance instance;
} BatchItem;

typedef struct {
    GLuint buffer;
    GROWING(BatchItem) items;
    GROWING(Instance) instances;
    int triangle_count, call_count; /* until the owner clears them */
} Batch;

/* Rows that take a model through its `joint`, then `scale` and `offset`, then `pose`. */
void instance_place(Instance *instance, Pose pose, Vec3 offset, Vec3 scale, Pose joint);

/* Draws what was added to `items`, and empties it. */
void batch_flush(Batch *batch, const Programs *programs, Resources *resources);
void batch_free(Batch *batch);
