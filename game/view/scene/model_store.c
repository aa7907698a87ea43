#include "game/view/scene/model_store.h"

#include <stdlib.h>

#include "game/view/geometry/model_mesh.h"

ModelStore model_store_make(const Assets *assets) {
    return (ModelStore){assets->count, memory_zeroed(assets->count, sizeof(StoredMesh[MAX_LODS]))};
}

void model_store_free(ModelStore *store) {
    for (size_t i = 0; i < store->count; i++) {
        for (int level = 0; level < MAX_LODS; level++) {
            packed_mesh_free(&store->models[i][level].packed);
            pliable_mesh_free(&store->models[i][level].pliable);
        }
    }
    free(store->models);
    *store = (ModelStore){0};
}

const StoredMesh *model_store_get(ModelStore *store, const Model *model, int level) {
    StoredMesh *stored = &store->models[model->asset.index][level];
    if (stored->built)
        return stored;
    AUTO(mesh_free) Mesh mesh = {0};
    model_mesh_build(model, level, &mesh);
    stored->packed = mesh_pack(&mesh);
    stored->built = true;
    if (model->morphs.count > 0)
        stored->pliable = pliable_mesh_take(&mesh);
    return stored;
}
