/* The paint on roads: lines, zebra crossings, stop lines and a raceway's kerbs. */
#include "game/sim/town/site_mesh.h"

#define LINE_M 0.18f
#define ZEBRA_STEP_M 1.3f

static const Color WHITE = {0.9f, 0.88f, 0.8f, 1}, YELLOW = {0.95f, 0.62f, 0.06f, 1};
static const Color RED = {0.8f, 0.04f, 0.03f, 1};

static void paint_strip(Site *site, Frame from, Frame to, float left_m, float width_m,
                        Color color) {
    float right_edge_m = left_m - width_m / 2, left_edge_m = left_m + width_m / 2;
    *SITE_ADD(site, markings, marking_count) =
        (Marking){{frame_beside(from, right_edge_m), frame_beside(to, right_edge_m),
                   frame_beside(to, left_edge_m), frame_beside(from, left_edge_m)},
                  color};
}

static void paint_edges(Site *site, const RoadClass *road, Frame from, Frame to, int piece) {
    float edge_m = road_half_width_m(road) - road->shoulder_m;
    for (int side = -1; side <= 1; side += 2) {
        if (road->lines == LINES_RACEWAY)
            paint_strip(site, from, to, (float)side * (edge_m + road->shoulder_m / 2),
                        road->shoulder_m, piece % 2 ? RED : WHITE);
        else if (road->lines == LINES_HIGHWAY || road->parking)
            paint_strip(site, from, to, (float)side * edge_m, LINE_M, WHITE);
    }
}

static void paint_lanes(Site *site, const RoadClass *road, Frame from, Frame to, int piece) {
    if (road->lines == LINES_RACEWAY)
        return;
    bool dash = piece % (road->lines == LINES_HIGHWAY ? 3 : 2) == 0;
    float edge_m = road_half_width_m(road) - road->shoulder_m;
    for (int side = -1; side <= (road->one_way ? -1 : 1); side += 2) {
        for (int lane = 1; lane < road->lanes && dash; lane++)
            paint_strip(site, from, to, (float)side * (edge_m - (float)lane * road->lane_m), LINE_M,
                        WHITE);
        if (!road->one_way && (road->lanes > 1 || road->median_m > 0))
            paint_strip(site, from, to, (float)side * maxf(road->median_m / 2, LINE_M), LINE_M,
                        YELLOW);
    }
    if (!road->one_way && road->lanes == 1 && road->median_m == 0 && dash)
        paint_strip(site, from, to, 0, LINE_M, YELLOW);
}

static void paint_road(Site *site, const TownRoad *road) {
    const Arm *arm = site_arm(site, road, 0);
    float first_m = arm_stop_line_m(&site->hubs[road->junctions[0]], arm);
    float last_m = road_span_m(road) -
                   arm_stop_line_m(&site->hubs[road->junctions[1]], site_arm(site, road, 1));
    int pieces = road_piece_count(road);
    for (int i = 0; i < pieces; i++) {
        float from_m = maxf(first_m, road_span_m(road) * (float)i / (float)pieces);
        float to_m = minf(last_m, road_span_m(road) * (float)(i + 1) / (float)pieces);
        if (to_m <= from_m)
            continue;
        Frame from = arm_frame(arm, from_m), to = arm_frame(arm, to_m);
        paint_edges(site, road->road_class, from, to, i);
        paint_lanes(site, road->road_class, from, to, i);
    }
}

static void paint_arm(Site *site, const Hub *hub, const Arm *arm, bool lights) {
    const RoadClass *road = arm->road->road_class;
    int stripes = (int)(road_half_width_m(road) / ZEBRA_STEP_M - 0.4f);
    for (int i = -stripes; i <= stripes && arm_has_crossing(hub, arm); i++)
        paint_strip(site, arm_frame(arm, CROSSING_OUT_M - 1.4f),
                    arm_frame(arm, CROSSING_OUT_M + 1.4f), (float)i * ZEBRA_STEP_M,
                    ZEBRA_STEP_M / 2, WHITE);
    const Arm *through[2];
    bool must_stop = lights || (arm->phase > 0 && !hub_through_road(hub, through));
    if (!must_stop || arm->lanes[INWARDS].count == 0)
        return;
    float line_m = arm_stop_line_m(hub, arm), lanes_m = (float)road->lanes * road->lane_m;
    paint_strip(site, arm_frame(arm, maxf(0, line_m - 0.45f)), arm_frame(arm, maxf(0.45f, line_m)),
                road_half_width_m(road) - road->shoulder_m - lanes_m / 2, lanes_m, WHITE);
}

static void paint_through(Site *site, const Hub *hub) {
    const Arm *ends[2];
    if (!hub_through_road(hub, ends) || ends[0]->road->road_class->lines == LINES_NONE)
        return;
    const RoadClass *road = ends[0]->road->road_class;
    Frame start = frame_reversed(arm_frame(ends[0], 0)), end = arm_frame(ends[1], 0);
    Curve curve = curve_between(start, end);
    int pieces = (int)(vec3_distance(start.at, end.at) / (hub->arm_count == 2 ? 2.5f : 4.0f)) + 1;
    for (int i = 0; i < pieces; i++) {
        Frame from = curve_frame(&curve, (float)i / (float)pieces);
        Frame to = curve_frame(&curve, (float)(i + 1) / (float)pieces);
        paint_lanes(site, road, from, to, i);
        if (hub->arm_count == 2 || i % 2)
            paint_edges(site, road, from, to, i);
    }
}

void site_paint_streets(Site *site) {
    const Town *town = site->town;
    for (int i = 0; i < town->road_count; i++)
        if (town->roads[i].road_class->lines != LINES_NONE)
            paint_road(site, &town->roads[i]);
    for (int i = 0; i < town->junction_count; i++) {
        const Hub *hub = &site->hubs[i];
        paint_through(site, hub);
        for (const Arm *arm = hub->arms; arm < hub->arms + hub->arm_count; arm++)
            if (arm->road->road_class->lines != LINES_NONE)
                paint_arm(site, hub, arm, town->junctions[i].phase_count > 0);
    }
}
