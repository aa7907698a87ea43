#include "game/sim/town/town.h"

#include <assert.h>
#include <stdlib.h>

#include "game/sim/town/site.h"

/* The land's cells fall on these, and a car covers few of them. */
#define GROUND_CELL_M 4.0f

static Site site_open(const TownPlan *plan) {
    Site site = {plan, memory_zeroed(1, sizeof(Town))};
    *site.town = (Town){plan, plan->least, (int)ceilf((plan->most.x - plan->least.x) / CHUNK_M),
                        (int)ceilf((plan->most.y - plan->least.y) / CHUNK_M),
                        .water_z = plan->land.water_level_m};
    claims_open(&site.claims, plan->least, plan->most);
    return site;
}

static void site_close(Site *site) {
    town_free(&site->town);
    claims_close(&site->claims);
    free(site->hubs);
    free(site->humps_m.items);
    free(site->yards.items);
    free(site->place_frames);
}

static bool survey(Site *site, Error *err) {
    return site_lay_streets(site, err) && site_shape_streets(site, err);
}

static bool stake_out(Site *site, Error *err) {
    if (!survey(site, err) || !site_claim_streets(site, err) || !site_lay_lanes(site, err))
        return false;
    site_lay_footways(site);
    return site_lay_places(site, err) && site_claim_fixtures(site, err);
}

bool town_check(const TownPlan *plan, Error *err) {
    AUTO(site_close) Site site = site_open(plan);
    return stake_out(&site, err);
}

Town *town_survey(const TownPlan *plan) {
    AUTO(site_close) Site site = site_open(plan);
    Error err;
    bool checked = survey(&site, &err);
    assert(checked);
    return checked ? STEAL(site.town) : NULL;
}

static void make_ground(Town *town) {
    PhysicsMaterial *materials =
        (PhysicsMaterial *)arena_zeroed(&town->arena, town->triangle_count, sizeof *materials);
    for (int i = 0; i < town->triangle_count; i++)
        materials[i] = town->surfaces[town->surface_ids[i]].material;
    town->ground = ground_new(&(GroundDef){town->vertices, town->vertex_count, town->corners,
                                           materials, town->triangle_count, GROUND_CELL_M});
}

Town *town_new(const TownPlan *plan) {
    AUTO(site_close) Site site = site_open(plan);
    Error err;
    bool checked = stake_out(&site, &err);
    assert(checked);
    if (!checked)
        return NULL;
    site_find_conflicts(&site);
    site_shape_land(&site);
    site_pave_land(&site);
    site_pave_streets(&site);
    site_pave_yards(&site);
    site_paint_streets(&site);
    site_paint_yards(&site);
    site_raise_fixtures(&site);
    site_furnish_streets(&site);
    site_fill_districts(&site);
    site_file_by_chunk(&site);
    make_ground(site.town);
    return STEAL(site.town);
}

void town_free(Town **handle) {
    AUTO_FREE Town *town = STEAL(*handle);
    if (!town)
        return;
    ground_free(&town->ground);
    void *grown[] = {town->roads,    town->junctions,  town->lanes,    town->foot_nodes,
                     town->footways, town->props,      town->parking,  town->structures,
                     town->markings, town->signals,    town->vertices, town->corners,
                     town->surfaces, town->surface_ids};
    for (size_t i = 0; i < COUNT_OF(grown); i++)
        free(grown[i]);
    arena_free(&town->arena);
}
