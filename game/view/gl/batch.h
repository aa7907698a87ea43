/* Collects meshes to draw, and draws all the copies of each with one call. */
#pragma once

#include "game/view/gl/resources.h"

/* As model.glsl takes it. */
typedef struct {
    float rows[3][4];
    Color main; /* with the brake lights' glow in place of opacity */
    Color secondary;
    Color lamplight;
} Instance;

typedef struct {
    const GpuMesh *mesh;
    uint32_t joints; /* the JOINT_BITs of the parts to draw */
    bool mirrored;
    float distance_m; /* nearer meshes are drawn first, to hide what is behind them */
    Instance instance;
} BatchItem;

typedef struct {
    GLuint array, buffer;
    GROWING(BatchItem) items;
    GROWING(Instance) instances;
    int triangle_count, call_count; /* until the owner clears them */
} Batch;

/* Rows that take a model through its `joint`, then `scale` and `offset`, then `pose`. */
void instance_place(Instance *instance, Pose pose, Vec3 offset, Vec3 scale, Pose joint);

typedef struct {
    Resources *resources;
    GLuint plain, textured; /* programs; with no `textured`, the plain one draws all */
} BatchStyle;

/* Draws what was added to `items`, and empties it. */
void batch_flush(Batch *batch, const BatchStyle *style);
void batch_free(Batch *batch);
