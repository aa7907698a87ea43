/* The meshes of a set's models, each built when it is first asked for. It needs no GL. */
#pragma once

#include "game/view/geometry/pliable_mesh.h"
#include "game/view/scene/packed_mesh.h"

typedef struct {
    PackedMesh packed;
    PliableMesh pliable; /* only if it has morphs */
    bool built;
} StoredMesh;

typedef struct {
    size_t count;
    StoredMesh (*models)[MAX_LODS]; /* by asset index */
} ModelStore;

ModelStore model_store_make(const Assets *assets);
void model_store_free(ModelStore *store);
const StoredMesh *model_store_get(ModelStore *store, const Model *model, int level);
