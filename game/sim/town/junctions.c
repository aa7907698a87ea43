/* The outline of a junction, and which of its roads go together. */
#include "game/sim/town/site.h"

/* From where the backs of two pavements would meet to the mouths. It rounds the corner. */
#define CORNER_LEG_M 4.5f
#define BLUNT_RAD (135 * DEGREES)

Arm *site_arm(const Site *site, const TownRoad *road, int end) {
    Arm *arm = site->hubs[road->junctions[end]].arms;
    while (arm->road != road || arm->end != end)
        arm++;
    return arm;
}

bool arm_has_crossing(const Hub *hub, const Arm *arm) {
    const RoadClass *road = arm->road->road_class;
    return hub->arm_count >= 3 && road->pavement_m > 0 && road->median_m == 0;
}

float arm_stop_line_m(const Hub *hub, const Arm *arm) {
    return arm_has_crossing(hub, arm) ? STOP_LINE_OUT_M : 0;
}

float dead_end_radius_m(const RoadClass *road) {
    return maxf(13, road_half_width_m(road) + 6);
}

float hub_corner_rad(const Hub *hub, int arm) {
    float angle_rad = hub_arm(hub, arm + 1)->bearing_rad - hub_arm(hub, arm)->bearing_rad;
    return (arm + 1) % hub->arm_count == 0 ? angle_rad + 2 * PI : angle_rad;
}

/* How far out an arm must go to be clear of its neighbour. */
static float clear_of_m(const Arm *arm, const Arm *neighbour, float angle_rad) {
    float own_m = road_outer_m(arm->road->road_class);
    float other_m = road_outer_m(neighbour->road->road_class);
    if (angle_rad < BLUNT_RAD)
        return (other_m + own_m * cosf(angle_rad)) / sinf(angle_rad);
    /* The wider narrows to the other. */
    return fabsf(own_m - other_m) +
           maxf(0, minf(own_m, other_m) * cosf(angle_rad / 2) / sinf(angle_rad / 2));
}

float hub_mouth_m(const Hub *hub, int arm) {
    const RoadClass *road = hub->arms[arm].road->road_class;
    if (hub->arm_count == 1) {
        float radius_m = dead_end_radius_m(road) + road->pavement_m;
        return sqrtf(radius_m * radius_m - road_outer_m(road) * road_outer_m(road)) + CORNER_LEG_M;
    }
    float left_m = clear_of_m(&hub->arms[arm], hub_arm(hub, arm + 1), hub_corner_rad(hub, arm));
    float right_m =
        clear_of_m(&hub->arms[arm], hub_arm(hub, arm - 1), hub_corner_rad(hub, arm - 1));
    return maxf(0, maxf(left_m, right_m)) + CORNER_LEG_M;
}

EdgePoint edge_beside(const RoadClass *road, Frame middle) {
    return (EdgePoint){frame_moved(middle, 0, -road_half_width_m(road)), road->pavement_m,
                       road->pavement_m > 0 ? KERB_HEIGHT_M : 0};
}

static void round_dead_end(const Hub *hub, Corner *corner) {
    const RoadClass *road = hub->arms[0].road->road_class;
    float radius_m = dead_end_radius_m(road);
    float first_rad = asinf(road_outer_m(road) / (radius_m + road->pavement_m)) + 0.15f;
    for (int i = 1; i < corner->count - 1; i++) {
        float share = (float)(i - 1) / (float)(corner->count - 3);
        float bearing_rad = hub->arms[0].bearing_rad + lerpf(first_rad, 2 * PI - first_rad, share);
        Frame round = frame_facing(hub->at, (Vec3){-sinf(bearing_rad), cosf(bearing_rad), 0});
        corner->points[i] = corner->points[0];
        corner->points[i].kerb = frame_moved(round, 0, -radius_m);
    }
}

Corner hub_corner(const Hub *hub, int arm) {
    const Arm *from = hub_arm(hub, arm), *to = hub_arm(hub, arm + 1);
    EdgePoint first = edge_beside(from->road->road_class, frame_reversed(arm_frame(from, 0)));
    EdgePoint last = edge_beside(to->road->road_class, arm_frame(to, 0));
    bool long_way = hub->arm_count == 1 || vec3_distance(first.kerb.at, last.kerb.at) > 48;
    Corner corner = {{first}, long_way ? MAX_CORNER_POINTS : MAX_CORNER_POINTS / 2 + 1};
    corner.points[corner.count - 1] = last;
    if (hub->arm_count == 1) {
        round_dead_end(hub, &corner);
        return corner;
    }
    Curve curve = curve_between(first.kerb, last.kerb);
    for (int i = 1; i < corner.count - 1; i++) {
        float share = (float)i / (float)(corner.count - 1), blend = smooth_rampf(0, 1, share);
        corner.points[i] =
            (EdgePoint){curve_frame(&curve, share), lerpf(first.pavement_m, last.pavement_m, blend),
                        lerpf(first.kerb_height_m, last.kerb_height_m, blend)};
    }
    return corner;
}

bool hub_through_road(const Hub *hub, const Arm *ends[2]) {
    int count = 0;
    for (int i = 0; i < hub->arm_count && count < 2; i++)
        if (hub->arms[i].phase == 0)
            ends[count++] = &hub->arms[i];
    if (count < 2 || ends[0]->road->road_class != ends[1]->road->road_class)
        return false;
    return hub->arm_count == 2 || ends[0]->road->road_class->pavement_m == 0;
}

/* Two arms can have green together if they face each other. The best pair is the main road. */
static float pair_merit(const Hub *hub, const Arm *arm, const Arm *other) {
    float rank = (float)arm->road->road_class->rank;
    if (arm == other)
        return rank - 100;
    float facing = -cosf(arm->bearing_rad - other->bearing_rad);
    if (facing < 0.7f && hub->arm_count > 2)
        return -INFINITY;
    return rank + (float)other->road->road_class->rank + facing;
}

int hub_share_phases(Hub *hub) {
    for (int i = 0; i < hub->arm_count; i++)
        hub->arms[i].phase = -1;
    for (int phase = 0;; phase++) {
        Arm *pair[2] = {NULL, NULL};
        float best = -INFINITY;
        for (Arm *arm = hub->arms; arm < hub->arms + hub->arm_count; arm++) {
            for (Arm *other = arm; other < hub->arms + hub->arm_count; other++) {
                if (arm->phase < 0 && other->phase < 0 && pair_merit(hub, arm, other) > best) {
                    best = pair_merit(hub, arm, other);
                    pair[0] = arm;
                    pair[1] = other;
                }
            }
        }
        if (!pair[0])
            return phase;
        pair[0]->phase = pair[1]->phase = phase;
    }
}
