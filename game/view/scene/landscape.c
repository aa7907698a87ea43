#include "game/view/scene/landscape.h"

#include <stdlib.h>

#include "game/view/geometry/road_mesh.h"
#include "game/view/geometry/terrain_mesh.h"
#include "game/view/scene/sky_mesh.h"
#include "game/view/town/town_scene.h"
#include "game/view/town/town_sky.h"

enum { STATIONS_PER_PATCH = 16 };

#define COARSE_ROAD_FROM_M 130.0f
#define COARSE_LAND_FROM_M 220.0f

/* Empties the meshes. */
static void add_patch(Landscape *landscape, PatchKind kind, Mesh *near, Mesh *far) {
    if (near->vertices.count > 0)
        *GROWING_PUSH(landscape->patches) =
            (LandscapePatch){kind, mesh_pack(near), mesh_pack(far),
                             kind == PATCH_ROAD ? COARSE_ROAD_FROM_M : COARSE_LAND_FROM_M};
    mesh_free(near);
    mesh_free(far);
}

static void lay_route(Landscape *landscape, int route) {
    AUTO(road_plan_free) RoadPlan plan = road_plan(landscape->course, route);
    for (int first = plan.first; first < plan.end; first += STATIONS_PER_PATCH) {
        int end = first + STATIONS_PER_PATCH < plan.end ? first + STATIONS_PER_PATCH : plan.end;
        Mesh near = {0}, far = {0};
        road_mesh_build(&plan, first, end, ROAD_NEAR, &near);
        road_mesh_build(&plan, first, end, ROAD_FAR, &far);
        add_patch(landscape, PATCH_ROAD, &near, &far);
    }
}

static void lay_road(Landscape *landscape) {
    for (int route = 0; route < course_route_count(landscape->course); route++)
        lay_route(landscape, route);
}

static void survey_land(Landscape *landscape) {
    terrain_build(landscape->course, &landscape->terrain);
}

static void place_scenery(Landscape *landscape) {
    scenery_place(&landscape->terrain, &landscape->scenery);
}

static void cover_land(Landscape *landscape) {
    const Terrain *terrain = &landscape->terrain;
    for (size_t chunk = 0; chunk < terrain->chunks.count; chunk++) {
        Mesh near = {0}, far = {0};
        terrain_mesh_build(terrain, chunk, TERRAIN_NEAR, &near);
        terrain_mesh_build(terrain, chunk, TERRAIN_FAR, &far);
        terrain_water_build(terrain, chunk, &near);
        terrain_water_build(terrain, chunk, &far);
        add_patch(landscape, PATCH_LAND, &near, &far);
    }
}

static void build_models(Landscape *landscape) {
    for (size_t i = 0; i < landscape->scenery.count; i++) {
        const Model *model = landscape->scenery.items[i].model;
        for (int level = 0; level <= model->lods.count; level++)
            model_store_get(&landscape->models, model, level);
    }
}

void landscape_build_sky(Landscape *landscape) {
    AUTO(mesh_free) Mesh sky = {0};
    sky_mesh_build(&landscape->sky, &sky);
    landscape->sky_mesh = mesh_pack(&sky);
}

static void light_up(Landscape *landscape) {
    landscape_build_sky(landscape);
    const Fixture *fixtures = landscape->scenery.items;
    for (size_t i = 0; i < landscape->scenery.count; i++)
        lamps_add(&landscape->lamps, fixtures[i].model, fixtures[i].pose, fixtures[i].scale,
                  landscape->sky.night);
    landscape->scenery_lamplight = memory_zeroed(landscape->scenery.count, sizeof(Vec3));
    for (size_t i = 0; i < landscape->scenery.count; i++)
        landscape->scenery_lamplight[i] =
            lamplight_at(&landscape->lamps, fixtures[i].pose.position);
    for (size_t i = 0; i < landscape->patches.count; i++) {
        lamps_shine_on(&landscape->lamps, &landscape->patches.items[i].near);
        lamps_shine_on(&landscape->lamps, &landscape->patches.items[i].far);
    }
}

static const LandscapeStep CIRCUIT_STEPS[] = {
    {"Laying the road", lay_road, 0.2f},
    {"Raising the hills", survey_land, 0.4f},
    {"Placing the scenery", place_scenery, 0.6f},
    {"Covering the land", cover_land, 0.8f},
    {"Building the sights", build_models, 0.95f},
    {"Lighting the sky", light_up, 1},
    {0},
};

Landscape *landscape_of_town(const Assets *assets, const Town *town) {
    return memory_copy(&(Landscape){assets, .town = town_scene_new(town), .steps = TOWN_STEPS,
                                    .sky = town_sky_at(12), .models = model_store_make(assets)},
                       sizeof(Landscape));
}

Landscape *landscape_new(const Assets *assets, const Course *course) {
    if (course->town) {
        Landscape *landscape = landscape_of_town(assets, course->town);
        landscape->course = course;
        landscape->sky = sky_at_its_hour(&course->track->sky);
        return landscape;
    }
    return memory_copy(&(Landscape){assets, course, .steps = CIRCUIT_STEPS,
                                    .sky = sky_at_its_hour(&course->track->sky),
                                    .models = model_store_make(assets)},
                       sizeof(Landscape));
}

void landscape_free(Landscape **handle) {
    AUTO_FREE Landscape *landscape = STEAL(*handle);
    if (!landscape)
        return;
    for (size_t i = 0; i < landscape->patches.count; i++) {
        packed_mesh_free(&landscape->patches.items[i].near);
        packed_mesh_free(&landscape->patches.items[i].far);
    }
    free(landscape->patches.items);
    free(landscape->scenery.items);
    free(landscape->scenery_lamplight);
    free(landscape->lamps.items);
    packed_mesh_free(&landscape->sky_mesh);
    model_store_free(&landscape->models);
    town_scene_free(&landscape->town);
    terrain_free(&landscape->terrain);
}

const char *landscape_next_step(const Landscape *landscape) {
    return landscape->steps[landscape->steps_done].name;
}

float landscape_progress(const Landscape *landscape) {
    return landscape->steps_done ? landscape->steps[landscape->steps_done - 1].done_after : 0;
}

bool landscape_step(Landscape *landscape) {
    if (!landscape_next_step(landscape))
        return false;
    landscape->steps[landscape->steps_done++].run(landscape);
    return true;
}
