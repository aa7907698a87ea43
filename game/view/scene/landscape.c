#include "game/view/scene/landscape.h"

#include <stdlib.h>

#include "game/view/geometry/road_mesh.h"
#include "game/view/geometry/terrain_mesh.h"

enum { STATIONS_PER_PATCH = 16 };

static void lay_road(Landscape *landscape) {
    const Course *course = landscape->course;
    AUTO(road_plan_free) RoadPlan plan = road_plan(course);
    for (int first = 0; first < course->count; first += STATIONS_PER_PATCH) {
        int end =
            first + STATIONS_PER_PATCH < course->count ? first + STATIONS_PER_PATCH : course->count;
        Patch *patch = GROWING_PUSH(landscape->patches);
        road_mesh_build(&plan, first, end, ROAD_NEAR, &patch->near);
        road_mesh_build(&plan, first, end, ROAD_FAR, &patch->far);
    }
}

static void survey_land(Landscape *landscape) {
    terrain_build(landscape->course, &landscape->terrain);
}

static void cover_land(Landscape *landscape) {
    const Terrain *terrain = &landscape->terrain;
    for (size_t chunk = 0; chunk < terrain->chunks.count; chunk++) {
        Patch patch = {.land = true};
        terrain_mesh_build(terrain, chunk, TERRAIN_NEAR, &patch.near);
        terrain_mesh_build(terrain, chunk, TERRAIN_FAR, &patch.far);
        terrain_water_build(terrain, chunk, &patch.near);
        terrain_water_build(terrain, chunk, &patch.far);
        *GROWING_PUSH(landscape->patches) = patch;
    }
}

static void place_scenery(Landscape *landscape) {
    scenery_place(&landscape->terrain, &landscape->scenery);
}

static const struct {
    const char *name;
    void (*run)(Landscape *landscape);
    float done_after; /* as a share of the time that they all take */
} STEPS[] = {
    {"Laying the road", lay_road, 0.2f},
    {"Raising the hills", survey_land, 0.4f},
    {"Placing the scenery", place_scenery, 0.8f},
    {"Covering the land", cover_land, 1},
};

Landscape *landscape_new(const Assets *assets, const Course *course) {
    return memory_copy(&(Landscape){assets, course}, sizeof(Landscape));
}

void landscape_free(Landscape **handle) {
    AUTO_FREE Landscape *landscape = STEAL(*handle);
    if (!landscape)
        return;
    for (size_t i = 0; i < landscape->patches.count; i++) {
        mesh_free(&landscape->patches.items[i].near);
        mesh_free(&landscape->patches.items[i].far);
    }
    free(landscape->patches.items);
    free(landscape->scenery.items);
    terrain_free(&landscape->terrain);
}

const char *landscape_next_step(const Landscape *landscape) {
    return landscape->steps_done < (int)COUNT_OF(STEPS) ? STEPS[landscape->steps_done].name : NULL;
}

float landscape_progress(const Landscape *landscape) {
    return landscape->steps_done ? STEPS[landscape->steps_done - 1].done_after : 0;
}

bool landscape_step(Landscape *landscape) {
    if (!landscape_next_step(landscape))
        return false;
    STEPS[landscape->steps_done++].run(landscape);
    return true;
}
