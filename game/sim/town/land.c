/* The land's heights: hills and water as planned, then cut and filled to carry roads and yards. */
#include "game/sim/town/site.h"

/* The land lies this far under what it carries. */
#define UNDER_M 0.07f
/* Beside a road it is level with it for the first, and is itself again by the second. */
#define LEVEL_M 7.0f
#define BLENDED_M 42.0f
#define RIM_M 110.0f
#define KNOLL_M 70.0f
#define PROBE_STEP_M 3.0f

typedef struct {
    float nearest_m, weight, weighted_z;
} Pull;

static Vec3 land_point(const Town *town, int column, int row) {
    return (Vec3){town->origin.x + (float)column * LAND_CELL_M,
                  town->origin.y + (float)row * LAND_CELL_M, 0};
}

static float relief_distance_m(const TownRelief *relief, Vec3 at) {
    Vec3 from = at_height(relief->along.items[0], 0), away = vec3_sub(from, at);
    float least = vec3_dot(away, away);
    for (int i = 1; i < relief->along.count; i++) {
        Vec3 to = at_height(relief->along.items[i], 0);
        away = vec3_sub(vec3_lerp(from, to, segment_share(from, to, at)), at);
        least = minf(least, vec3_dot(away, away));
        from = to;
    }
    return sqrtf(least);
}

static float wild_z(const TownPlan *plan, Vec3 at) {
    const TownLand *land = &plan->land;
    float east_m = at.x - plan->least.x, north_m = at.y - plan->least.y;
    float from_edge_m = minf(minf(east_m, north_m), minf(plan->most.x - at.x, plan->most.y - at.y));
    float hills_m = land->rim_m * smooth_rampf(RIM_M, 0, from_edge_m);
    for (const TownRelief *hill = land->hills.items; hill < land->hills.items + land->hills.count;
         hill++)
        hills_m += hill->height_m * smooth_rampf(hill->radius_m, 0, relief_distance_m(hill, at));
    /* High ground is rougher than the plain. */
    float knoll = noise_at((uint32_t)plan->seed, east_m / KNOLL_M, north_m / KNOLL_M, 1 << 16);
    float z = land->height_m + hills_m + knoll * land->roughness_m * (0.1f + rampf(0, 30, hills_m));
    for (int i = 0; i < land->waters.count; i++) {
        const TownRelief *water = &land->waters.items[i];
        float ashore_m = relief_distance_m(water, at) - water->radius_m + (knoll - 0.5f) * 12;
        z = minf(z,
                 lerpf(land->water_level_m - water->height_m, z, smooth_rampf(-18, 20, ashore_m)));
    }
    return z;
}

static ChunkArea points_near(const Town *town, Vec3 at, float reach_m) {
    float x = at.x - town->origin.x, y = at.y - town->origin.y;
    return (ChunkArea){(int)maxf(0, (x - reach_m) / LAND_CELL_M + 1),
                       (int)minf((float)town_land_columns(town) - 1, (x + reach_m) / LAND_CELL_M),
                       (int)maxf(0, (y - reach_m) / LAND_CELL_M + 1),
                       (int)minf((float)town_land_rows(town) - 1, (y + reach_m) / LAND_CELL_M)};
}

/* Draws the land towards the height of a plot. */
static void pull_land(const Town *town, Pull *pulls, Plot plot) {
    ChunkArea area =
        points_near(town, plot.frame.at, maxf(plot.half_length_m, plot.half_width_m) + BLENDED_M);
    for (int row = area.first_row; row <= area.last_row; row++) {
        for (int column = area.first_column; column <= area.last_column; column++) {
            float away_m = plot_distance_m(plot, land_point(town, column, row));
            float spread = 1 + away_m * away_m / 16, weight = 1 / (spread * spread);
            weight *= rampf(BLENDED_M, BLENDED_M / 2, away_m);
            Pull *pull = &pulls[row * town_land_columns(town) + column];
            pull->nearest_m = pull->weight > 0 ? minf(pull->nearest_m, away_m) : away_m;
            pull->weight += weight;
            pull->weighted_z += weight * plot.frame.at.z;
        }
    }
}

/* Lowers the cell at a point, if need be, until it passes under it. */
static void press_land(Town *town, Vec3 point) {
    float excess_m = town_land_z(town, point) - (point.z - UNDER_M);
    if (excess_m < 0.005f)
        return;
    float *corner = &town->land_z[town_land_cell(town, point).first];
    for (int i = 0; i < 4; i++)
        corner[i % 2 + i / 2 * town_land_columns(town)] -= excess_m;
}

static void press_road(Town *town, const TownRoad *road) {
    float half_width_m = road_outer_m(road->road_class);
    int across = (int)(half_width_m / PROBE_STEP_M) + 1;
    for (int step = 0; (float)step * PROBE_STEP_M < road->length_m; step++) {
        Frame frame = road_frame(road, (float)step * PROBE_STEP_M);
        for (int i = -across; i <= across; i++)
            press_land(town, frame_beside(frame, half_width_m * (float)i / (float)across));
    }
}

static void press_plot(Town *town, Plot plot) {
    int along = (int)(plot.half_length_m / PROBE_STEP_M) + 1;
    int across = (int)(plot.half_width_m / PROBE_STEP_M) + 1;
    for (int i = -along; i <= along; i++)
        for (int j = -across; j <= across; j++)
            press_land(town, frame_moved(plot.frame, plot.half_length_m * (float)i / (float)along,
                                         plot.half_width_m * (float)j / (float)across)
                                 .at);
}

static void gather_pulls(const Site *site, Pull *pulls) {
    for (size_t i = 0; i < site->claims.claims.count; i++) {
        const Claim *claim = &site->claims.claims.items[i];
        if (claim->kind & CLAIM_STREETS && !site_claim_is_bridge(site, claim))
            pull_land(site->town, pulls, claim->plot);
    }
    for (size_t i = 0; i < site->yards.count; i++) {
        Plot plot = site->yards.items[i].plot;
        plot.frame.at.z -= KERB_HEIGHT_M;
        if (!site->yards.items[i].quay)
            pull_land(site->town, pulls, plot);
    }
}

void site_shape_land(Site *site) {
    Town *town = site->town;
    int columns = town_land_columns(town), count = columns * town_land_rows(town);
    AUTO_FREE Pull *pulls = memory_zeroed(count, sizeof *pulls);
    gather_pulls(site, pulls);
    town->land_z = arena_zeroed(&town->arena, count, sizeof *town->land_z);
    for (int i = 0; i < count; i++) {
        const Pull *pull = &pulls[i];
        float wild = pull->weight > 0 ? smooth_rampf(LEVEL_M, BLENDED_M, pull->nearest_m) : 1;
        float carried_z = wild < 1 ? pull->weighted_z / pull->weight - UNDER_M : 0;
        float own_z = wild > 0 ? wild_z(site->plan, land_point(town, i % columns, i / columns)) : 0;
        town->land_z[i] = lerpf(carried_z, own_z, wild);
    }
    for (int i = 0; i < town->road_count; i++)
        press_road(town, &town->roads[i]);
    for (size_t i = 0; i < site->claims.claims.count; i++)
        if (site->claims.claims.items[i].kind & (CLAIM_JUNCTION | CLAIM_YARD))
            press_plot(town, site->claims.claims.items[i].plot);
    town->lowest_z = town->land_z[0];
    for (int i = 0; i < count; i++)
        town->lowest_z = minf(town->lowest_z, town->land_z[i]);
}

float site_floor_z(const Site *site, Vec3 position) {
    Plot point = {frame_facing(position, VEC3_FORWARD), 0.01f, 0.01f};
    const Claim *yard = claims_find(&site->claims, point, CLAIM_YARD, NULL, NULL);
    return yard ? yard->plot.frame.at.z : town_land_z(site->town, position);
}
