/* What stands along kerbs: traffic lights, lamps, bins and the like, and room for parked cars. */
#include "game/sim/components/body.h"
#include "game/sim/town/site.h"

#define CLEAR_OF_MOUTH_M 9.0f
#define PARKING_CLEAR_OF_MOUTH_M 24.0f
#define PARKING_STEP_M 8.0f

Plot prop_plot(const EntityType *type, Frame frame) {
    const BodyTuning *body = type->tuning[BODY];
    Vec3 size_m = body ? body->size_m : (Vec3){0.5f, 0.5f, 0.5f};
    return (Plot){frame, size_m.y / 2, size_m.x / 2};
}

void site_add_prop(Site *site, const EntityType *type, Frame frame) {
    *SITE_ADD(site, props, prop_count) = (PropSpot){type, frame_pose(frame)};
}

/* On the right of one who drives out along the arm, and facing the road. */
static Frame kerbside_frame(const Arm *arm, float beyond_m) {
    EdgePoint edge = edge_beside(arm->road->road_class, arm_frame(arm, beyond_m));
    return frame_facing(raised(frame_beside(edge.kerb, -FURNITURE_FROM_KERB_M), edge.kerb_height_m),
                        edge.kerb.left);
}

static bool is_overhead(const Claim *claim, const void *z) {
    return claim->plot.frame.at.z > *(const float *)z + 3;
}

static void offer_prop(Site *site, const EntityType *type, Frame frame) {
    Plot plot = prop_plot(type, frame);
    if (claims_meet(&site->claims, plot_grown(plot, 0.8f), CLAIM_PROP | CLAIM_ACCESS) ||
        claims_find(&site->claims, plot_grown(plot, 3), CLAIM_STREETS, is_overhead, &frame.at.z))
        return;
    claims_add(&site->claims, (Claim){plot, CLAIM_PROP});
    site_add_prop(site, type, frame);
}

static void add_signal(Site *site, int junction, const Arm *arm) {
    EdgePoint edge =
        edge_beside(arm->road->road_class, frame_reversed(arm_frame(arm, STOP_LINE_OUT_M)));
    Frame post = frame_reversed(frame_moved(edge.kerb, 0, -FURNITURE_FROM_KERB_M));
    post.at.z += edge.kerb_height_m;
    *SITE_ADD(site, signals, signal_count) = (SignalHead){frame_pose(post), junction, arm->phase};
    if (site->plan->signal_post.target)
        site_raise_building(site, site->plan->signal_post.target, post);
}

static void add_lamps(Site *site, const Arm *arm) {
    const RoadClass *road = arm->road->road_class;
    float span_m = road_span_m(arm->road) - 2 * CLEAR_OF_MOUTH_M;
    int count = (int)(span_m / road->lamp_step_m + 1);
    /* Each side starts from its own end, so that its lamps fall between those of the other. */
    for (int i = 0; i < count; i++)
        offer_prop(
            site, road->lamp.target,
            kerbside_frame(arm, CLEAR_OF_MOUTH_M + span_m * (float)i / ((float)count - 0.5f)));
}

static void add_furniture(Site *site, const Arm *arm) {
    const float STEP_M = 5;
    int spots = (int)((road_span_m(arm->road) - 2 * CLEAR_OF_MOUTH_M) / STEP_M);
    for (int spot = 0; spot < spots; spot++) {
        Frame frame = kerbside_frame(arm, CLEAR_OF_MOUTH_M + ((float)spot + 0.5f) * STEP_M);
        const District *district = plan_district_at(site->plan, frame.at);
        Random random = site_random_at(site, frame.at);
        for (int i = 0; district && i < district->furniture.count; i++)
            if (random_unit(&random) < STEP_M / district->furniture.items[i].step_m)
                offer_prop(site, district->furniture.items[i].entity.target, frame);
    }
}

static void add_parking(Site *site, const Arm *arm) {
    const RoadClass *road = arm->road->road_class;
    float aside_m = -(road_half_width_m(road) - road->shoulder_m / 2);
    int spots =
        (int)floorf((road_span_m(arm->road) - 2 * PARKING_CLEAR_OF_MOUTH_M) / PARKING_STEP_M);
    for (int spot = 0; spot <= spots; spot++) {
        float beyond_m = PARKING_CLEAR_OF_MOUTH_M + (float)spot * PARKING_STEP_M;
        Vec3 tail = frame_beside(arm_frame(arm, beyond_m - 2), aside_m);
        Vec3 nose = frame_beside(arm_frame(arm, beyond_m + 2), aside_m);
        Plot plot = plot_grown(plot_between(tail, nose, 0), 1);
        const District *district = plan_district_at(site->plan, plot.frame.at);
        Random random = site_random_at(site, plot.frame.at);
        if (!district || random_unit(&random) >= district->parked_share ||
            claims_meet(&site->claims, plot, CLAIM_ACCESS))
            continue;
        Vec3 forward = vec3_sub(nose, tail), up = vec3_unit(vec3_cross(forward, plot.frame.left));
        *SITE_ADD(site, parking, parking_count) = (Pose){plot.frame.at, quat_facing(forward, up)};
    }
}

void site_furnish_streets(Site *site) {
    for (int i = 0; i < site->town->junction_count; i++) {
        const Hub *hub = &site->hubs[i];
        for (const Arm *arm = hub->arms; arm < hub->arms + hub->arm_count; arm++) {
            const RoadClass *road = arm->road->road_class;
            if (site->town->junctions[i].phase_count && arm->lanes[INWARDS].count)
                add_signal(site, i, arm);
            if (road->lamp.target)
                add_lamps(site, arm);
            if (road->pavement_m > 0 && !arm->road->bridge)
                add_furniture(site, arm);
            if (road->parking && !arm->road->bridge && arm->lanes[OUTWARDS].count)
                add_parking(site, arm);
        }
    }
}
