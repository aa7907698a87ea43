#include "game/view/town/town_scene.h"

#include <stdlib.h>

#include "game/view/town/route_signs.h"

/* Of land or sea beyond the town's edges. */
#define OUTSKIRTS_M 3000.0f
#define COARSE_CHUNK_FROM_M 130.0f

TownScene *town_scene_new(const Town *town) {
    TownScene scene = {town,
                       .live = memory_zeroed((size_t)town->columns * town->rows, sizeof(bool))};
    return memory_copy(&scene, sizeof scene);
}

void town_scene_free(TownScene **handle) {
    AUTO_FREE TownScene *scene = STEAL(*handle);
    if (!scene)
        return;
    land_grid_free(&scene->land);
    sights_free(&scene->sights);
    free(scene->tiles.items);
    free(scene->live);
    free(scene->live_chunks.items);
    free(scene->lit_signals.items);
}

static void place_sights(Landscape *landscape) {
    TownScene *scene = landscape->town;
    scene->sights = sights_make(landscape->assets, scene->town);
    if (landscape->course)
        route_signs_place(landscape->assets, landscape->course, &landscape->scenery);
    landscape->scenery_lamplight = memory_zeroed(landscape->scenery.count, sizeof(Vec3));
    scene->signal_light = assets_find(landscape->assets, &MODEL_KIND, "town_signal_light");
}

/* By how many chunks the area misses the town; below 0 where they overlap. */
static int gap_to_town(const Town *town, TileArea area) {
    int column = area.first.column / TILE_CELLS, row = area.first.row / TILE_CELLS;
    int side = 1 << area.level;
    return (int)maxf(maxf((float)(column - town->columns), (float)(-column - side)),
                     maxf((float)(row - town->rows), (float)(-row - side)));
}

static int add_tile(TownScene *scene, TileArea area) {
    int index = (int)scene->tiles.count, gap = gap_to_town(scene->town, area);
    int chunk = area.first.row / TILE_CELLS * scene->town->columns + area.first.column / TILE_CELLS;
    *GROWING_PUSH(scene->tiles) = (Tile){area,
                                         {NO_TILE, NO_TILE, NO_TILE, NO_TILE},
                                         .chunk = area.level == 0 && gap < 0 ? chunk : -1};
    bool divided = area.level > 0 && (gap < 0 || (area.level > 3 && gap < 1 << area.level));
    for (int i = 0; divided && i < 4; i++) {
        int half = TILE_CELLS << (area.level - 1);
        int child = add_tile(
            scene, (TileArea){{area.first.column + i % 2 * half, area.first.row + i / 2 * half},
                              area.level - 1});
        scene->tiles.items[index].children[i] = child;
    }
    return index;
}

static void survey_land(Landscape *landscape) {
    TownScene *scene = landscape->town;
    const Town *town = scene->town;
    scene->land = land_grid_make(town);
    int widest = town->columns > town->rows ? town->columns : town->rows, level = LAND_LEVELS;
    while ((float)((1 << level) - widest) * CHUNK_M < 2 * OUTSKIRTS_M)
        level++;
    /* Whole tiles of the coarsest level with roads, so that every level's nodes are the grid's. */
    int margin = (((1 << level) - widest) / 2) & ~((1 << (LAND_LEVELS - 1)) - 1);
    add_tile(scene, (TileArea){{-margin * TILE_CELLS, -margin * TILE_CELLS}, level});
}

static PackedMesh mesh_of(const TownScene *scene, const Tile *tile, bool fine) {
    AUTO(mesh_free) Mesh mesh = {0};
    if (tile->chunk >= 0)
        chunk_mesh_build(&scene->land, tile->chunk, fine, &mesh);
    else
        far_mesh_build(&scene->land, tile->area, &mesh);
    water_mesh_build(&scene->land, tile->area, &mesh);
    PackedMesh packed = mesh_pack(&mesh);
    packed_mesh_weld(&packed);
    if (tile->area.level < LAND_LEVELS)
        sights_light_ground(&scene->sights, &packed);
    return packed;
}

static void lay_ground(Landscape *landscape) {
    TownScene *scene = landscape->town;
    for (Tile *tile = scene->tiles.items; tile != scene->tiles.items + scene->tiles.count; tile++) {
        LandscapePatch patch = {PATCH_LAND, mesh_of(scene, tile, true),
                                .far_from_m = COARSE_CHUNK_FROM_M};
        if (tile->chunk >= 0)
            patch.far = mesh_of(scene, tile, false);
        tile->bounds = patch.near.bounds;
        tile->patch = (int)landscape->patches.count;
        *GROWING_PUSH(landscape->patches) = patch;
    }
    land_grid_free(&scene->land);
}

static void take_in(Tile *tile, Bounds bounds, float reach_m) {
    tile->bounds =
        (Bounds){vec3_min(tile->bounds.low, bounds.low), vec3_max(tile->bounds.high, bounds.high)};
    tile->reach_m = maxf(tile->reach_m, reach_m);
}

static void build_levels(ModelStore *models, const Model *model) {
    for (int level = 0; model && level <= model->lods.count; level++)
        model_store_get(models, model, level);
}

static void take_in_structure(Tile *tile, const Structure *structure, ModelStore *models) {
    const Model *model = structure->model;
    build_levels(models, model);
    Bounds own = model_store_get(models, model, 0)->packed.bounds;
    Vec3 most = vec3_mul(vec3_max(own.high, vec3_scale(own.low, -1)), structure->scale);
    float radius_m = vec3_length(vec3_on_plane(most, VEC3_UP));
    take_in(tile,
            (Bounds){vec3_sub(structure->pose.position, (Vec3){radius_m, radius_m, 0}),
                     vec3_add(structure->pose.position, (Vec3){radius_m, radius_m, most.z})},
            model->visible_m);
}

/* Backwards, since children come after their parent. */
static void raise_buildings(Landscape *landscape) {
    TownScene *scene = landscape->town;
    for (Tile *tile = scene->tiles.items + scene->tiles.count; tile-- != scene->tiles.items;) {
        const ChunkSights *chunk = tile->chunk >= 0 ? &scene->sights.chunks[tile->chunk] : NULL;
        for (size_t i = 0; chunk && i < chunk->sights.count; i++)
            take_in_structure(tile, &chunk->sights.items[i].structure, &landscape->models);
        for (int i = 0; i < 4 && tile->children[i] != NO_TILE; i++) {
            const Tile *child = &scene->tiles.items[tile->children[i]];
            take_in(tile, child->bounds, child->reach_m);
        }
    }
}

/* Any car or person may come round a corner, and building one then would stall a frame. */
static void build_passers_by(Landscape *landscape) {
    AssetList models = assets_of_kind(landscape->assets, &MODEL_KIND);
    for (int i = 0; !landscape->course && i < models.count; i++) {
        const Model *model = (const Model *)models.items[i];
        if (model->joints.count > 0)
            build_levels(&landscape->models, model);
        for (int socket = 0; socket < model->sockets.count; socket++)
            build_levels(&landscape->models, model->sockets.items[socket].model.target);
    }
}

const LandscapeStep TOWN_STEPS[] = {
    {"Planning the streets", place_sights, 0.05f},
    {"Raising the hills", survey_land, 0.1f},
    {"Laying the roads", lay_ground, 0.75f},
    {"Building the town", raise_buildings, 0.8f},
    {"Fetching the cars", build_passers_by, 0.98f},
    {"Lighting the sky", landscape_build_sky, 1},
    {0},
};
