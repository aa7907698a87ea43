/* The triangles of roads and junctions, with their kerbs, pavements, parapets and piers. */
#include "game/sim/town/site_mesh.h"

/* Kerbs slope, so that wheels ride up them. */
#define KERB_WIDTH_M 0.28f
#define PARAPET_HEIGHT_M 1.15f
#define DECK_M 1.2f
#define MEDIAN_HALF_M 0.35f
#define PIER_STEP_M 34.0f

static Frame outer_frame(const EdgePoint *edge) {
    return (Frame){edge_outer(edge), edge->kerb.forward, edge->kerb.left};
}

static void add_pavement(Site *site, const EdgePoint *from, const EdgePoint *to) {
    if (from->pavement_m == 0 && to->pavement_m == 0)
        return;
    Vec3 tops[] = {edge_across(from, KERB_WIDTH_M / maxf(from->pavement_m, KERB_WIDTH_M)),
                   edge_across(to, KERB_WIDTH_M / maxf(to->pavement_m, KERB_WIDTH_M))};
    site_add_quad(site, from->kerb.at, tops[0], tops[1], to->kerb.at,
                  site_concrete(site, SURFACE_KERB));
    site_add_quad(site, tops[0], edge_outer(from), edge_outer(to), tops[1],
                  site_surface(site, SURFACE_PAVEMENT, site->plan->pavement.target, (Color){0}));
}

/* Joins two cross-sections, each of which runs over the top from left to right. */
static void add_sweep(Site *site, const Vec3 *from, const Vec3 *to, int count) {
    int surface = site_concrete(site, SURFACE_WALL);
    for (int i = 1; i < count; i++)
        site_add_quad(site, from[i - 1], from[i], to[i], to[i - 1], surface);
}

enum { PARAPET_POINTS = 5 };

static void parapet_section(const EdgePoint *edge, Vec3 section[PARAPET_POINTS]) {
    Vec3 back = frame_beside(edge->kerb, -edge->pavement_m - PARAPET_M);
    section[0] = edge_outer(edge);
    section[1] = raised(section[0], PARAPET_HEIGHT_M);
    section[2] = raised(back, edge->kerb_height_m + PARAPET_HEIGHT_M);
    section[3] = raised(back, -DECK_M);
    section[4] = raised(edge->kerb.at, -DECK_M);
}

static void add_edge(Site *site, const EdgePoint *from, const EdgePoint *to, bool bridge) {
    add_pavement(site, from, to);
    if (!bridge) {
        site_add_verge(site, outer_frame(from), outer_frame(to));
        return;
    }
    Vec3 sections[2][PARAPET_POINTS];
    parapet_section(from, sections[0]);
    parapet_section(to, sections[1]);
    add_sweep(site, sections[0], sections[1], PARAPET_POINTS);
}

static bool corner_is_bridge(const Hub *hub, int arm) {
    return hub_arm(hub, arm)->road->bridge && hub_arm(hub, arm + 1)->road->bridge;
}

/* Only a free end is closed: a face across a parapet would stop a car that scrapes along it. */
static void cap_parapets(Site *site, const Hub *hub, int index) {
    const Arm *arm = &hub->arms[index];
    for (int left = 0; left < 2 && arm->road->bridge; left++) {
        if (corner_is_bridge(hub, index - 1 + left))
            continue;
        Frame out = arm_frame(arm, 0);
        EdgePoint edge = edge_beside(arm->road->road_class, left ? frame_reversed(out) : out);
        Vec3 section[PARAPET_POINTS];
        parapet_section(&edge, section);
        site_add_wall(site, section[1 + left], section[2 - left], section[3].z,
                      site_concrete(site, SURFACE_WALL));
    }
}

static void add_median(Site *site, Frame from, Frame to) {
    Vec3 sections[2][4];
    for (int end = 0; end < 2; end++) {
        sections[end][0] = frame_beside(end ? to : from, MEDIAN_HALF_M);
        sections[end][3] = frame_beside(end ? to : from, -MEDIAN_HALF_M);
        sections[end][1] = raised(sections[end][0], PARAPET_HEIGHT_M);
        sections[end][2] = raised(sections[end][3], PARAPET_HEIGHT_M);
    }
    add_sweep(site, sections[0], sections[1], 4);
}

static void cap_median(Site *site, Frame out) {
    out.at.z += PARAPET_HEIGHT_M;
    site_add_wall(site, frame_beside(out, MEDIAN_HALF_M), frame_beside(out, -MEDIAN_HALF_M),
                  out.at.z - PARAPET_HEIGHT_M, site_concrete(site, SURFACE_WALL));
}

/* How finely a road is cut: the more it bends and climbs, the smaller its pieces. */
typedef struct {
    int sections, strips;
} Cutting;

static Cutting road_cutting(const TownRoad *road) {
    bool climbs = false;
    float sharpest = 0;
    for (const Vec3 *point = road->points + 1; point < road->points + road->point_count - 1;
         point++) {
        Vec3 bend = vec3_sub(vec3_sub(point[1], point[0]), vec3_sub(point[0], point[-1]));
        sharpest = maxf(sharpest, vec3_length(level(bend)) / (road->step_m * road->step_m));
        climbs |= point->z != road->points[0].z;
    }
    bool bends = sharpest > 1 / 600.0f, twists = climbs && sharpest > 1 / 90.0f;
    int pieces = road_piece_count(road);
    float strip_m = twists ? 3.5f : LARGEST_PIECE_M;
    return (Cutting){twists            ? 2 * pieces
                     : bends || climbs ? pieces
                                       : pieces / 2,
                     (int)(2 * road_half_width_m(road->road_class) / strip_m) + 1};
}

/* From the right kerb to the left. */
static Vec3 strip_edge(const TownRoad *road, Frame middle, int strip, int strips) {
    float half_width_m = road_half_width_m(road->road_class);
    return frame_beside(middle, lerpf(-half_width_m, half_width_m, (float)strip / (float)strips));
}

static void add_underside(Site *site, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    site_add_quad(site, raised(d, -DECK_M), raised(c, -DECK_M), raised(b, -DECK_M),
                  raised(a, -DECK_M), site_concrete(site, SURFACE_WALL));
}

static void pave_section(Site *site, const TownRoad *road, Frame from, Frame to, int strips) {
    const RoadClass *kind = road->road_class;
    int surface = site_surface(site, SURFACE_ROAD, kind->surface.target, (Color){0});
    for (int i = 0; i < strips; i++)
        site_add_quad(site, strip_edge(road, from, i, strips), strip_edge(road, to, i, strips),
                      strip_edge(road, to, i + 1, strips), strip_edge(road, from, i + 1, strips),
                      surface);
    EdgePoint edges[] = {edge_beside(kind, from), edge_beside(kind, to),
                         edge_beside(kind, frame_reversed(to)),
                         edge_beside(kind, frame_reversed(from))};
    add_edge(site, &edges[0], &edges[1], road->bridge);
    add_edge(site, &edges[2], &edges[3], road->bridge);
    if (road->bridge)
        add_underside(site, edges[0].kerb.at, edges[1].kerb.at, edges[2].kerb.at, edges[3].kerb.at);
    if (kind->median_m > 0)
        add_median(site, from, to);
}

static bool is_below(const Claim *claim, const void *z) {
    return claim->plot.frame.at.z < *(const float *)z;
}

static void add_pier(Site *site, Frame deck, float half_width_m) {
    Plot top = {deck, 0.9f, half_width_m};
    top.frame.at.z -= DECK_M - 0.2f;
    float land_z = town_land_z(site->town, deck.at), below_z = deck.at.z - 3;
    uint32_t in_the_way = CLAIM_STREETS | CLAIM_ACCESS | CLAIM_BUILDING;
    if (land_z < below_z &&
        !claims_find(&site->claims, plot_grown(top, 2), in_the_way, is_below, &below_z))
        site_add_box(site, top, land_z - 3, site_concrete(site, SURFACE_WALL));
}

static void pave_road(Site *site, const TownRoad *road) {
    Cutting cutting = road_cutting(road);
    float start_m = road->mouth_m[0], end_m = road->length_m - road->mouth_m[1];
    Frame from = road_frame(road, start_m);
    for (int i = 1; i <= cutting.sections; i++) {
        Frame to = road_frame(road, lerpf(start_m, end_m, (float)i / (float)cutting.sections));
        pave_section(site, road, from, to, cutting.strips);
        from = to;
    }
    int piers = road->bridge ? (int)(road->length_m / PIER_STEP_M) + 1 : 0;
    for (int i = 0; i < piers; i++) {
        float along_m = lerpf(start_m, end_m, ((float)i + 0.5f) / (float)piers);
        add_pier(site, road_frame(road, along_m), road_half_width_m(road->road_class) * 0.45f);
    }
}

/* Rings of quads from the middle out to the outline. */
static void fill_junction(Site *site, const Hub *hub, const Polyline *outline) {
    const RoadClass *main = hub->arms[0].road->road_class;
    for (int i = 1; i < hub->arm_count; i++)
        if (hub->arms[i].road->road_class->rank > main->rank)
            main = hub->arms[i].road->road_class;
    int surface = site_surface(site, SURFACE_ROAD, main->surface.target, (Color){0});
    float reach_m = 0;
    for (size_t i = 0; i < outline->count; i++)
        reach_m = maxf(reach_m, vec3_distance(hub->at, outline->items[i]));
    int rings = (int)(reach_m / LARGEST_PIECE_M) + 1;
    for (size_t i = 0; i < outline->count; i++) {
        Vec3 from = outline->items[i], to = outline->items[(i + 1) % outline->count];
        for (int ring = 0; ring < rings; ring++) {
            float inner = (float)ring / (float)rings, outer = (float)(ring + 1) / (float)rings;
            site_add_quad(site, vec3_lerp(hub->at, from, inner), vec3_lerp(hub->at, from, outer),
                          vec3_lerp(hub->at, to, outer), vec3_lerp(hub->at, to, inner), surface);
        }
        if (hub->bridge)
            add_underside(site, hub->at, from, to, hub->at);
    }
}

static void join_medians(Site *site, const Hub *hub) {
    const Arm *ends[2];
    bool through = hub_through_road(hub, ends) && ends[0]->road->road_class->median_m > 0;
    for (const Arm *arm = hub->arms; arm < hub->arms + hub->arm_count; arm++)
        if (arm->road->road_class->median_m > 0 && !(through && arm->phase == 0))
            cap_median(site, arm_frame(arm, 0));
    if (!through)
        return;
    Curve curve = curve_between(frame_reversed(arm_frame(ends[0], 0)), arm_frame(ends[1], 0));
    enum { PIECES = 8 };
    for (int i = 0; i < PIECES; i++)
        add_median(site, curve_frame(&curve, (float)i / PIECES),
                   curve_frame(&curve, (float)(i + 1) / PIECES));
}

static void pave_junction(Site *site, const Hub *hub) {
    AUTO(polyline_free) Polyline outline = {0};
    for (int i = 0; i < hub->arm_count; i++) {
        const Arm *arm = &hub->arms[i];
        int strips = road_cutting(arm->road).strips;
        for (int strip = 1; strip < strips; strip++)
            *GROWING_PUSH(outline) = strip_edge(arm->road, arm_frame(arm, 0), strip, strips);
        Corner corner = hub_corner(hub, i);
        for (int point = 0; point < corner.count; point++) {
            *GROWING_PUSH(outline) = corner.points[point].kerb.at;
            if (point > 0)
                add_edge(site, &corner.points[point - 1], &corner.points[point],
                         corner_is_bridge(hub, i));
        }
        cap_parapets(site, hub, i);
    }
    fill_junction(site, hub, &outline);
    join_medians(site, hub);
    if (hub->bridge)
        add_pier(site, frame_facing(hub->at, arm_frame(&hub->arms[0], 0).forward), 3);
}

void site_pave_streets(Site *site) {
    for (int i = 0; i < site->town->road_count; i++)
        pave_road(site, &site->town->roads[i]);
    for (int i = 0; i < site->town->junction_count; i++)
        pave_junction(site, &site->hubs[i]);
}
