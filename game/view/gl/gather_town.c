#include "game/view/gl/gather_town.h"

#include "game/view/town/town_scene.h"

/* A tile gives way to its children within this many times its own width. */
#define DIVIDED_WITHIN 2.2f

static void gather_tile(const Gathering *gathering, const Landscape *landscape,
                        const GpuPatch *meshes, int index) {
    const Tile *tile = &landscape->town->tiles.items[index];
    if (!gather_sees_box(gathering, tile->bounds))
        return;
    float within_m = DIVIDED_WITHIN * CHUNK_M * (float)(1 << tile->area.level) * gathering->detail;
    if (tile->children[0] == NO_TILE || gather_distance_m(gathering, tile->bounds) > within_m) {
        gather_patch(gathering, &landscape->patches.items[tile->patch], &meshes[tile->patch]);
        return;
    }
    for (int i = 0; i < 4; i++)
        gather_tile(gathering, landscape, meshes, tile->children[i]);
}

void gather_town_ground(const Gathering *gathering, const Landscape *landscape,
                        const GpuPatch *meshes) {
    gather_tile(gathering, landscape, meshes, 0);
}

static void gather_structure(const Gathering *gathering, const Structure *structure,
                             Vec3 lamplight) {
    Drawable drawable = {structure->model,
                         .pose = structure->pose,
                         .scale = structure->scale,
                         .main = structure->main,
                         .secondary = structure->secondary,
                         .ground = structure->pose.position,
                         .ground_normal = VEC3_UP};
    gather_standing(gathering, &drawable, 1, lamplight);
}

static void gather_sights_in(const Gathering *gathering, const Landscape *landscape, int index) {
    const TownScene *scene = landscape->town;
    const Tile *tile = &scene->tiles.items[index];
    float needed_m = gather_distance_m(gathering, tile->bounds) / gathering->detail;
    if (tile->reach_m <= needed_m || !gather_sees_box(gathering, tile->bounds))
        return;
    for (int i = 0; i < 4 && tile->children[i] != NO_TILE; i++)
        gather_sights_in(gathering, landscape, tile->children[i]);
    const ChunkSights *chunk = tile->chunk >= 0 ? &scene->sights.chunks[tile->chunk] : NULL;
    for (size_t i = 0; chunk && i < chunk->sights.count; i++) {
        const Sight *sight = &chunk->sights.items[i];
        if (sight->structure.model->visible_m < needed_m)
            break;
        if (!sight->prop || !scene->live[tile->chunk])
            gather_structure(gathering, &sight->structure,
                             vec3_scale(sight->lamplight, landscape->sky.night));
    }
}

void gather_town_sights(const Gathering *gathering, const Landscape *landscape) {
    gather_sights_in(gathering, landscape, 0);
    for (size_t i = 0; i < landscape->town->lit_signals.count; i++)
        gather_structure(gathering, &landscape->town->lit_signals.items[i], (Vec3){0});
}
