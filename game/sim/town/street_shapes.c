/* Joins roads to their junctions, gives them their heights, and sees that they keep apart. */
#include <stdio.h>

#include "game/sim/town/site.h"

#define SHARPEST_FORK_RAD (12 * DEGREES)
#define LEVEL_BEYOND_MOUTH_M 7.0f
#define EASING_M 45.0f
#define STEEPEST_GRADE 0.2f
#define HEADROOM_M 6.0f
#define CLAIM_STEP_M 8.0f

RoadName town_road_name(const Town *town, const TownRoad *road) {
    RoadName name;
    snprintf(name.text, sizeof name.text, "the road from \"%s\" to \"%s\"",
             town->junctions[road->junctions[0]].name, town->junctions[road->junctions[1]].name);
    return name;
}

static bool add_arm(Site *site, const TownRoad *road, int end, Error *err) {
    Hub *hub = &site->hubs[road->junctions[end]];
    if (hub->arm_count == MAX_ARMS)
        return error_set(err, "more than %d roads meet at \"%s\"", MAX_ARMS,
                         site->town->junctions[road->junctions[end]].name);
    Vec3 out = road_frame_from(road, end, 0).forward;
    Arm arm = {road, end, atan2f(out.y, out.x)};
    int place = hub->arm_count++;
    for (; place > 0 && hub->arms[place - 1].bearing_rad > arm.bearing_rad; place--)
        hub->arms[place] = hub->arms[place - 1];
    hub->arms[place] = arm;
    return true;
}

static bool shape_junction(Site *site, int index, Error *err) {
    Hub *hub = &site->hubs[index];
    TownJunction *junction = &site->town->junctions[index];
    if (hub->arm_count == 0)
        return error_set(err, "no road goes to junction \"%s\"", junction->name);
    hub->at = junction->at;
    hub->bridge = true;
    int lit_arms = 0;
    for (int i = 0; i < hub->arm_count; i++) {
        const Arm *arm = &hub->arms[i];
        if (hub_corner_rad(hub, i) < SHARPEST_FORK_RAD)
            return error_set(err, "two roads leave \"%s\" less than %.0f degrees apart",
                             junction->name, SHARPEST_FORK_RAD / DEGREES);
        site->town->roads[arm->road - site->town->roads].mouth_m[arm->end] = hub_mouth_m(hub, i);
        hub->bridge &= arm->road->bridge;
        lit_arms += arm->road->road_class->lights;
    }
    int phases = hub_share_phases(hub);
    junction->phase_count = lit_arms >= 3 ? phases + 1 : 0;
    return true;
}

/* From 0 to 1 at an even grade, which sets in and dies away gently. */
static float eased_climb(float along_m, float length_m) {
    float easing_m = minf(EASING_M, length_m / 2), left_m = length_m - along_m;
    float whole_m = length_m - easing_m;
    if (along_m < easing_m)
        return along_m * along_m / (2 * easing_m) / whole_m;
    if (left_m < easing_m)
        return 1 - left_m * left_m / (2 * easing_m) / whole_m;
    return (along_m - easing_m / 2) / whole_m;
}

static bool lift_road(Site *site, const TownRoad *road, float hump_m, Error *err) {
    const Town *town = site->town;
    float start_m = road->mouth_m[0] + LEVEL_BEYOND_MOUTH_M;
    float span_m = road->length_m - road->mouth_m[1] - LEVEL_BEYOND_MOUTH_M - start_m;
    if (span_m < 1)
        return error_set(err, "%s is %.0f m long, and its junctions need %.0f",
                         town_road_name(town, road).text, road->length_m,
                         road->length_m - span_m + 1);
    float from_z = town->junctions[road->junctions[0]].at.z;
    float to_z = town->junctions[road->junctions[1]].at.z, steepest = 0;
    Vec3 *points = (Vec3 *)road->points;
    for (int i = 0; i < road->point_count; i++) {
        float along_m = clampf((float)i * road->step_m - start_m, 0, span_m);
        float arch = hump_m == 0 ? 0 : sinf(PI * along_m / span_m);
        points[i].z = lerpf(from_z, to_z, eased_climb(along_m, span_m)) + hump_m * arch * arch;
        if (i > 0)
            steepest = maxf(steepest, fabsf(points[i].z - points[i - 1].z) / road->step_m);
        if (points[i].z < town->water_z + 0.5f)
            return error_set(err, "%s goes down to the water's level",
                             town_road_name(town, road).text);
    }
    return steepest <= STEEPEST_GRADE ||
           error_set(err, "%s climbs %.0f in 100, expected at most %.0f",
                     town_road_name(town, road).text, steepest * 100, STEEPEST_GRADE * 100);
}

bool site_shape_streets(Site *site, Error *err) {
    const Town *town = site->town;
    site->hubs = memory_zeroed(town->junction_count, sizeof *site->hubs);
    for (int i = 0; i < 2 * town->road_count; i++)
        if (!add_arm(site, &town->roads[i / 2], i % 2, err))
            return false;
    for (int i = 0; i < town->junction_count; i++)
        if (!shape_junction(site, i, err))
            return false;
    for (int i = 0; i < town->road_count; i++)
        if (!lift_road(site, &town->roads[i], site->humps_m.items[i], err))
            return false;
    return true;
}

typedef struct {
    const Site *site;
    const Claim *piece;
} Passing;

bool site_claim_is_bridge(const Site *site, const Claim *claim) {
    return claim->kind == CLAIM_ROAD ? site->town->roads[claim->owner].bridge
                                     : site->hubs[claim->owner].bridge;
}

static bool obstructs(const Claim *other, const void *context) {
    const Passing *passing = context;
    const Claim *piece = passing->piece;
    const TownRoad *road = &passing->site->town->roads[piece->owner];
    if (other->kind == CLAIM_JUNCTION &&
        (other->owner == road->junctions[0] || other->owner == road->junctions[1]))
        return false;
    if (other->kind == CLAIM_ROAD && other->owner == piece->owner &&
        piece->along_m - other->along_m < 4 * CLAIM_STEP_M)
        return false;
    float above_m = piece->plot.frame.at.z - other->plot.frame.at.z;
    return fabsf(above_m) < HEADROOM_M ||
           !site_claim_is_bridge(passing->site, above_m > 0 ? piece : other);
}

static bool claim_road(Site *site, int index, Error *err) {
    const TownRoad *road = &site->town->roads[index];
    float span_m = road_span_m(road), half_width_m = road_outer_m(road->road_class);
    int pieces = (int)(span_m / CLAIM_STEP_M) + 1;
    for (int i = 0; i < pieces; i++) {
        float step_m = span_m / (float)pieces, along_m = road->mouth_m[0] + (float)i * step_m;
        Claim piece = {plot_between(road_frame(road, along_m).at,
                                    road_frame(road, along_m + step_m).at, half_width_m),
                       CLAIM_ROAD, index, along_m};
        if (claims_find(&site->claims, piece.plot, CLAIM_STREETS, obstructs,
                        &(Passing){site, &piece}))
            return error_set(err,
                             "%s runs into another at %.0f, %.0f; they need a junction there, or "
                             "one must be a bridge %g m above the other",
                             town_road_name(site->town, road).text, piece.plot.frame.at.x,
                             piece.plot.frame.at.y, HEADROOM_M);
        claims_add(&site->claims, piece);
    }
    return true;
}

static Plot mouth_plot(const Hub *hub, int index) {
    const Arm *arm = hub_arm(hub, index);
    return plot_between(hub->at, arm_frame(arm, 0).at, road_outer_m(arm->road->road_class));
}

/* A plot for each arm, and one out to each part of a corner that those leave bare. */
static void claim_junction(Site *site, int index) {
    const Hub *hub = &site->hubs[index];
    for (int i = 0; i < hub->arm_count; i++) {
        Plot mouths[] = {mouth_plot(hub, i), mouth_plot(hub, i + 1)};
        claims_add(&site->claims, (Claim){mouths[0], CLAIM_JUNCTION, index});
        Corner corner = hub_corner(hub, i);
        for (int point = 2; point < corner.count - 1; point += 2) {
            Vec3 outer = edge_outer(&corner.points[point]);
            outer.z = hub->at.z;
            if (minf(plot_distance_m(mouths[0], outer), plot_distance_m(mouths[1], outer)) > 0.1f)
                claims_add(&site->claims,
                           (Claim){plot_between(hub->at, outer, 4), CLAIM_JUNCTION, index});
        }
    }
}

bool site_claim_streets(Site *site, Error *err) {
    for (int i = 0; i < site->town->junction_count; i++)
        claim_junction(site, i);
    for (int i = 0; i < site->town->road_count; i++)
        if (!claim_road(site, i, err))
            return false;
    return true;
}
