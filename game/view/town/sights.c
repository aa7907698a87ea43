#include "game/view/town/sights.h"

#include <stdlib.h>

#include "game/sim/components/look.h"
#include "game/view/town/highway.h"

/* No lamp lights anything, and nothing shades the ground, from further outside its chunk. */
#define INFLUENCE_M 48.0f
#define SHADE_REACH_M 6.0f

static void add_sight(Sights *sights, Structure structure, bool prop) {
    if (!structure.model)
        return;
    ChunkSights *chunk = &sights->chunks[town_chunk_at(sights->town, structure.pose.position)];
    *GROWING_PUSH(chunk->sights) = (Sight){structure, .prop = prop};
    lamps_add(prop ? &chunk->prop_lamps : &chunk->lamps, structure.model, structure.pose,
              structure.scale, 1);
}

void sights_free(Sights *sights) {
    for (int i = 0; sights->chunks && i < sights->town->columns * sights->town->rows; i++) {
        free(sights->chunks[i].sights.items);
        free(sights->chunks[i].lamps.items);
        free(sights->chunks[i].prop_lamps.items);
    }
    memory_release(&sights->chunks);
}

/* What can light or shade the ground about some place. */
typedef struct {
    Lamps lamps;
    Structures shaders;
} Surroundings;

static void surroundings_free(Surroundings *around) {
    free(around->lamps.items);
    free(around->shaders.items);
}

static Surroundings surroundings_of(const Sights *sights, Vec3 center, float radius_m) {
    Surroundings around = {0};
    ChunkArea area = town_chunks_near(sights->town, center, radius_m + INFLUENCE_M);
    for (int row = area.first_row; row <= area.last_row; row++) {
        for (int column = area.first_column; column <= area.last_column; column++) {
            const ChunkSights *chunk = &sights->chunks[row * sights->town->columns + column];
            lamps_append(&around.lamps, &chunk->lamps, 1);
            lamps_append(&around.lamps, &chunk->prop_lamps, 1);
            for (size_t i = 0; i < chunk->sights.count; i++) {
                const Structure *structure = &chunk->sights.items[i].structure;
                Vec3 core = structure->model->core;
                Vec3 away = vec3_on_plane(vec3_sub(structure->pose.position, center), VEC3_UP);
                if (core.z > 0 && vec3_length(away) < radius_m + core.x + core.y)
                    *GROWING_PUSH(around.shaders) = *structure;
            }
        }
    }
    return around;
}

static int compare_reach(const void *first, const void *second) {
    return compare_floats(&((const Sight *)second)->structure.model->visible_m,
                          &((const Sight *)first)->structure.model->visible_m);
}

static void settle(Sights *sights) {
    for (int i = 0; i < sights->town->columns * sights->town->rows; i++) {
        Sight *items = sights->chunks[i].sights.items;
        size_t count = sights->chunks[i].sights.count;
        if (count == 0)
            continue;
        qsort(items, count, sizeof *items, compare_reach);
        AUTO(surroundings_free)
        Surroundings around = surroundings_of(sights, items->structure.pose.position, CHUNK_M);
        for (Sight *sight = items; sight != items + count; sight++) {
            /* All of a building takes a share of the light on its front. */
            const Structure *structure = &sight->structure;
            Vec3 front = {0, -structure->model->core.y * structure->scale.y / 2, 0};
            sight->lamplight =
                vec3_scale(lamplight_at(&around.lamps, pose_to_world(structure->pose, front)),
                           structure->model->core.z > 0 ? 0.5f : 1);
        }
    }
}

/* The building's own lamps reach only its door, and the street's only the pavement. */
static void light_forecourt(Sights *sights, const Place *place, const PlacePlan *plan) {
    const float APART_M = 14, HEIGHT_M = 5, RADIUS_M = 19;
    const Vec3 WARM_WHITE = {0.5f, 0.42f, 0.3f};
    Vec2 size_m = plan->forecourt_m;
    int columns = (int)ceilf(size_m.x / APART_M), rows = (int)ceilf(size_m.y / APART_M / 1.5f);
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns;
        /* The door's pose faces the building, so its x runs against the plan's. */
        Vec3 from_door = {
            plan->door.x + size_m.x * (((float)column + 0.5f) / (float)columns - 0.5f),
            plan->door.y + size_m.y * ((float)row + 0.5f) / (float)rows, HEIGHT_M - plan->door.z};
        Vec3 at = pose_to_world(place->door, from_door);
        *GROWING_PUSH(sights->chunks[town_chunk_at(sights->town, at)].lamps) =
            (PlacedLamp){at, WARM_WHITE, RADIUS_M, .hidden = true};
    }
}

Sights sights_make(const Assets *assets, const Town *town) {
    Sights sights = {town, memory_zeroed((size_t)town->columns * town->rows, sizeof(ChunkSights))};
    for (int i = 0; i < town->structure_count; i++)
        add_sight(&sights, town->structures[i], false);
    Structures furniture = {0};
    highway_furnish(assets, town, &furniture);
    for (size_t i = 0; i < furniture.count; i++)
        add_sight(&sights, furniture.items[i], false);
    free(furniture.items);
    for (const PropSpot *spot = town->props; spot != town->props + town->prop_count; spot++) {
        const LookTuning *look = spot->type->tuning[LOOK];
        if (look)
            add_sight(&sights,
                      (Structure){look->model.target, spot->pose, vec3_scale(VEC3_ONE, look->scale),
                                  look->colors.count ? look->colors.items[0] : (Color){1, 1, 1, 1},
                                  look->secondary},
                      true);
    }
    for (int i = 0; i < town->place_count; i++)
        light_forecourt(&sights, &town->places[i], &town->plan->places.items[i]);
    settle(&sights);
    return sights;
}

/* The share of the sky that a building leaves to a point on the ground. */
static float openness(const Structure *building, Vec3 point) {
    Vec3 local = pose_to_local(building->pose, point);
    Vec3 size = vec3_mul(building->model->core, building->scale);
    Vec3 outside = {maxf(fabsf(local.x) - size.x / 2, 0), maxf(fabsf(local.y) - size.y / 2, 0),
                    maxf(local.z - 2, 0)};
    return lerpf(0.8f, 1, rampf(0, minf(SHADE_REACH_M, size.z), vec3_length(outside)));
}

void sights_light_ground(const Sights *sights, PackedMesh *ground) {
    AUTO(surroundings_free)
    Surroundings around = surroundings_of(sights, ground->center, ground->radius_m);
    lamps_shine_on(&around.lamps, ground);
    for (int i = 0; i < ground->vertex_count; i++) {
        float open = 1;
        for (size_t s = 0; s < around.shaders.count; s++)
            open = minf(open, openness(&around.shaders.items[s], ground->vertices[i].position));
        ScreenColor *color = &ground->vertices[i].color;
        *color = (ScreenColor){(uint8_t)((float)color->r * open), (uint8_t)((float)color->g * open),
                               (uint8_t)((float)color->b * sqrtf(open)), color->a};
    }
}
