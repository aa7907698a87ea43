/* Fills each district by its rules: buildings along its roads, then whatever it scatters. */
#include "game/sim/town/site.h"

#define DRY_ABOVE_WATER_M 1.6f
#define FROM_EDGE_M 8.0f
#define SEARCH_STEP_M 2.0f
#define FENCE_FROM_PAVEMENT_M 2.2f
#define FENCE_STEP_M 3.2f
/* What is scattered keeps this far from a road, which leaves room to run wide. */
#define SCATTER_FROM_ROAD_M 2.5f

static bool district_holds(const District *district, Vec3 at) {
    bool inside = false;
    Vec2 from = district->outline.items[district->outline.count - 1];
    for (int i = 0; i < district->outline.count; i++) {
        Vec2 to = district->outline.items[i];
        if ((from.y > at.y) != (to.y > at.y))
            inside ^= at.x < lerpf(from.x, to.x, (at.y - from.y) / (to.y - from.y));
        from = to;
    }
    return inside;
}

const District *plan_district_at(const TownPlan *plan, Vec3 position) {
    for (int i = 0; i < plan->districts.count; i++)
        if (district_holds(&plan->districts.items[i], position))
            return &plan->districts.items[i];
    return NULL;
}

static const Building *choose(const BuildingChoices *choices, Random *random) {
    float total = 0;
    for (int i = 0; i < choices->count; i++)
        total += choices->items[i].weight;
    float left = random_unit(random) * total;
    int chosen = 0;
    for (; chosen < choices->count - 1 && left >= choices->items[chosen].weight; chosen++)
        left -= choices->items[chosen].weight;
    return choices->items[chosen].building.target;
}

static bool land_suits(const Site *site, Plot plot, float slope_m) {
    float lowest_z = INFINITY, highest_z = -INFINITY;
    for (int i = 0; i < 4; i++) {
        Vec3 corner = plot_corner(plot, i);
        if (!site_holds(site, corner, FROM_EDGE_M))
            return false;
        float z = town_land_z(site->town, corner);
        lowest_z = minf(lowest_z, z);
        highest_z = maxf(highest_z, z);
    }
    return lowest_z > site->town->water_z + DRY_ABOVE_WATER_M && highest_z - lowest_z <= slope_m;
}

static bool offer_building(Site *site, const Building *building, Frame frame, float from_road_m) {
    frame.at.z = town_land_z(site->town, frame.at);
    Plot plot = building_plot(building, frame);
    if (claims_meet(&site->claims, plot_grown(plot, from_road_m), CLAIM_STREETS) ||
        claims_meet(&site->claims, plot, CLAIM_ANY & ~CLAIM_STREETS) ||
        !land_suits(site, plot, building->slope_m))
        return false;
    claims_add(&site->claims, (Claim){plot, CLAIM_BUILDING});
    site_raise_building(site, building, frame);
    return true;
}

/* At the back of the pavement on the right of the arm, facing the road. */
static Frame lot_front(const Arm *arm, float beyond_m) {
    EdgePoint edge = edge_beside(arm->road->road_class, arm_frame(arm, beyond_m));
    return frame_facing(edge_outer(&edge), edge.kerb.left);
}

/* Panels on each side of the path to the door. */
static void fence_in(Site *site, const EntityType *fence, Frame front, float width_m) {
    int each_side = (int)(width_m / 2 / FENCE_STEP_M + 0.3f);
    for (int i = -each_side; i <= each_side; i++) {
        Frame frame = frame_moved(front, -FENCE_FROM_PAVEMENT_M, (float)i * FENCE_STEP_M);
        frame.at.z = town_land_z(site->town, frame.at);
        Plot plot = prop_plot(fence, frame);
        if (i == 0 || claims_meet(&site->claims, plot, CLAIM_ANY) ||
            !land_suits(site, plot, 0.05f) ||
            claims_meet(&site->claims, plot_grown(plot, 1.8f), CLAIM_STREETS | CLAIM_YARD))
            continue;
        claims_add(&site->claims, (Claim){plot, CLAIM_PROP});
        site_add_prop(site, fence, frame);
    }
}

/* Tries to build with a near corner here, and gives how much of the road's length that took. */
static float offer_lot(Site *site, const Arm *arm, float beyond_m) {
    Frame corner = lot_front(arm, beyond_m);
    const District *district = plan_district_at(site->plan, frame_moved(corner, -8, 0).at);
    if (!district || district->frontage.count == 0)
        return 4 * SEARCH_STEP_M;
    Random random = site_random_at(site, corner.at);
    const Building *building = choose(&district->frontage, &random);
    Vec3 size_m = building->size_m;
    if (beyond_m + size_m.x / 2 > arm->road->length_m - arm->road->mouth_m[arm->end])
        return SEARCH_STEP_M;
    Frame front = lot_front(arm, beyond_m + size_m.x / 2);
    Frame frame = frame_moved(front, -district->setback_m - size_m.y / 2, 0);
    if (!offer_building(site, building, frame, minf(0.75f * district->setback_m, 4)))
        return SEARCH_STEP_M;
    if (district->fence.target && district->setback_m >= 4)
        fence_in(site, district->fence.target, front, size_m.x);
    /* Nothing is scattered between it and the road. */
    Plot garden = {frame_moved(front, -district->setback_m / 2, 0), district->setback_m / 2, 2};
    claims_add(&site->claims, (Claim){garden, CLAIM_ACCESS});
    return size_m.x + random_in(&random, district->gap_m);
}

static void line_road(Site *site, const TownRoad *road) {
    for (int end = 0; end < 2; end++) {
        const Arm *arm = site_arm(site, road, end);
        /* From the middle of the junction, since one side of it may have no road. */
        float beyond_m = -road->mouth_m[end];
        while (beyond_m < road->length_m - road->mouth_m[end])
            beyond_m += offer_lot(site, arm, beyond_m);
    }
}

static void offer_spot(Site *site, const District *district, Vec3 at) {
    Random random = site_random_at(site, at);
    if (random_unit(&random) >= district->scatter_share)
        return;
    at.x += (random_unit(&random) - 0.5f) * district->scatter_step_m;
    at.y += (random_unit(&random) - 0.5f) * district->scatter_step_m;
    if (plan_district_at(site->plan, at) != district)
        return;
    float quarters = random_between(&random, 0, 4);
    Frame frame =
        frame_turned(at, (district->scatter_square ? floorf(quarters) : quarters) * PI / 2);
    offer_building(site, choose(&district->scatter, &random), frame, SCATTER_FROM_ROAD_M);
}

static void scatter(Site *site, const District *district) {
    Vec3 least = at_height(site->plan->most, 0), most = at_height(site->plan->least, 0);
    for (int i = 0; i < district->outline.count; i++) {
        least = vec3_min(least, at_height(district->outline.items[i], 0));
        most = vec3_max(most, at_height(district->outline.items[i], 0));
    }
    least = vec3_max(least, at_height(site->plan->least, 0));
    most = vec3_min(most, at_height(site->plan->most, 0));
    float step_m = district->scatter_step_m;
    for (int row = (int)(least.y / step_m); row <= (int)(most.y / step_m); row++)
        for (int column = (int)(least.x / step_m); column <= (int)(most.x / step_m); column++)
            offer_spot(site, district, (Vec3){(float)column * step_m, (float)row * step_m, 0});
}

void site_fill_districts(Site *site) {
    /* The greater roads get the corner lots. */
    for (int rank = MAX_ROAD_RANK; rank >= 0; rank--) {
        for (int i = 0; i < site->town->road_count; i++) {
            const TownRoad *road = &site->town->roads[i];
            if (road->road_class->rank == rank && road->road_class->frontage && !road->bridge)
                line_road(site, road);
        }
    }
    for (int i = 0; i < site->plan->districts.count; i++)
        if (site->plan->districts.items[i].scatter.count)
            scatter(site, &site->plan->districts.items[i]);
}
