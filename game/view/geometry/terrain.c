/* A triangle is split at the middle of its long side. A grid point has a node only if those that
 * it depends on have, which is what keeps neighbours of different sizes from leaving cracks. */
#include "game/view/geometry/terrain.h"

#include <stdlib.h>

#define FINEST_CELL_M 14.0f
#define LEAST_SKYLINE_M 2400.0f
#define BELOW_ROAD_M 0.25f
#define BELOW_BRIDGE_M (DECK_THICKNESS_M + 0.5f)
#define FAR_TOLERANCE_M 0.9f

/* Anticlockwise, from the right angle. */
typedef struct {
    GridPoint apex, first, second;
} Facet;

static int32_t *slot_at(const Terrain *terrain, GridPoint point) {
    return &terrain->slots[point.y * (TERRAIN_CELLS + 1) + point.x];
}

static TerrainNode *node_at(const Terrain *terrain, GridPoint point) {
    return &terrain->nodes.items[*slot_at(terrain, point) - 1];
}

static bool on_grid(GridPoint point) {
    return point.x >= 0 && point.y >= 0 && point.x <= TERRAIN_CELLS && point.y <= TERRAIN_CELLS;
}

/* The corners of the triangles that a point splits. Gives how many there are. */
static int points_around(GridPoint point, GridPoint *around) {
    int bits = point.x | point.y | TERRAIN_CELLS, step = bits & -bits, count = 0;
    bool mid_square = point.x & point.y & step;
    GridPoint way = {step, mid_square ? step : 0};
    for (int i = 0; i < 4 && step < TERRAIN_CELLS; i++, way = (GridPoint){-way.y, way.x}) {
        around[count] = (GridPoint){point.x + way.x, point.y + way.y};
        count += on_grid(around[count]);
    }
    return count;
}

static void add_node(Terrain *terrain, GridPoint point) {
    if (*slot_at(terrain, point))
        return;
    Vec3 at = vec3_step(terrain->origin, (Vec3){(float)point.x, (float)point.y}, terrain->cell_m);
    Relief relief = landform_at(&terrain->form, at);
    at.z = relief.z - BELOW_ROAD_M;
    GridPoint around[4];
    int count = points_around(point, around);
    float hollow = 0;
    for (int i = 0; i < count; i++) {
        add_node(terrain, around[i]);
        hollow += vec3_unit(vec3_sub(node_at(terrain, around[i])->position, at)).z / (float)count;
    }
    *GROWING_PUSH(terrain->nodes) = (TerrainNode){at,
                                                  relief.clearance_m,
                                                  relief.inland_m,
                                                  INFINITY,
                                                  1 - clampf(1.2f * hollow, -0.06f, 0.25f),
                                                  relief.near};
    *slot_at(terrain, point) = (int32_t)terrain->nodes.count;
}

static bool can_split(Facet facet) {
    return !((facet.first.x + facet.second.x) & 1) && !((facet.first.y + facet.second.y) & 1);
}

static GridPoint split_point(Facet facet) {
    return (GridPoint){(facet.first.x + facet.second.x) / 2, (facet.first.y + facet.second.y) / 2};
}

static bool is_split(const Terrain *terrain, Facet facet) {
    return can_split(facet) && *slot_at(terrain, split_point(facet));
}

static Facet half_of(Facet facet, bool with_first) {
    return with_first ? (Facet){split_point(facet), facet.apex, facet.first}
                      : (Facet){split_point(facet), facet.second, facet.apex};
}

/* South, east, north and west are 0 to 3. */
static Facet quarter_of(TerrainChunk square, int quarter) {
    static const GridPoint CORNERS[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    GridPoint middle = square.middle, from = CORNERS[quarter], to = CORNERS[quarter + 1];
    return (Facet){middle,
                   {middle.x + from.x * square.half, middle.y + from.y * square.half},
                   {middle.x + to.x * square.half, middle.y + to.y * square.half}};
}

static const TerrainChunk WHOLE = {{TERRAIN_CELLS / 2, TERRAIN_CELLS / 2}, TERRAIN_CELLS / 2};

static bool is_too_coarse(const Terrain *terrain, Facet facet) {
    /* A triangle whose short sides have this many cells is split when this near the road. */
    static const struct {
        float cells, within_m;
    } STEPS[] = {{32, INFINITY}, {16, 2300}, {8, 1400}, {4, 520}, {2, 105}, {1, 8}};
    const TerrainNode *apex = node_at(terrain, facet.apex), *first = node_at(terrain, facet.first),
                      *second = node_at(terrain, facet.second);
    float across = (float)(facet.apex.x - facet.first.x),
          up = (float)(facet.apex.y - facet.first.y);
    float cells = sqrtf(across * across + up * up);
    bool open_water = maxf(apex->inland_m, maxf(first->inland_m, second->inland_m)) <
                      -20 - cells * terrain->cell_m / 2;
    float clearance_m = minf(apex->clearance_m, minf(first->clearance_m, second->clearance_m));
    for (size_t i = 0; i < COUNT_OF(STEPS); i++)
        if (cells > STEPS[i].cells)
            return clearance_m * (open_water ? 3 : 1) <
                   STEPS[i].within_m * terrain->cell_m / FINEST_CELL_M;
    return false;
}

static void refine(Terrain *terrain, Facet facet) {
    if (!can_split(facet) || !is_too_coarse(terrain, facet))
        return;
    add_node(terrain, split_point(facet));
    refine(terrain, half_of(facet, true));
    refine(terrain, half_of(facet, false));
}

static void cut_into_chunks(Terrain *terrain, TerrainChunk square) {
    enum { LEAST_HALF = 4 };
    float side_m = 2 * (float)square.half * terrain->cell_m;
    if (square.half <= LEAST_HALF ||
        node_at(terrain, square.middle)->clearance_m > 0.72f * side_m) {
        *GROWING_PUSH(terrain->chunks) = square;
        return;
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        Facet facet = quarter_of(square, quarter);
        GridPoint middle = split_point((Facet){.first = facet.apex, .second = facet.first});
        add_node(terrain, middle);
        cut_into_chunks(terrain, (TerrainChunk){middle, square.half / 2});
    }
}

/* The triangle under a place, and how much each of its corners counts there. */
typedef struct {
    TerrainNode *corners[3];
    float shares[3];
} Blend;

/* How far along the way from one grid point to another a place is. */
static float share_along(GridPoint from, GridPoint to, Vec3 place) {
    float run_x = (float)(to.x - from.x), run_y = (float)(to.y - from.y);
    return ((place.x - (float)from.x) * run_x + (place.y - (float)from.y) * run_y) /
           (run_x * run_x + run_y * run_y);
}

static Blend blend_at(const Terrain *terrain, Vec3 position) {
    Vec3 place = vec3_scale(vec3_sub(position, terrain->origin), 1 / terrain->cell_m);
    place = (Vec3){clampf(place.x, 0, TERRAIN_CELLS), clampf(place.y, 0, TERRAIN_CELLS)};
    bool south_east = place.x > place.y, south_west = place.x + place.y < TERRAIN_CELLS;
    Facet facet = quarter_of(WHOLE, south_east ? !south_west : 2 + south_west);
    while (is_split(terrain, facet)) {
        GridPoint middle = split_point(facet);
        float onward = (place.x - (float)middle.x) * (float)(facet.first.x - middle.x) +
                       (place.y - (float)middle.y) * (float)(facet.first.y - middle.y);
        facet = half_of(facet, onward > 0);
    }
    float first = share_along(facet.apex, facet.first, place);
    float second = share_along(facet.apex, facet.second, place);
    return (Blend){{node_at(terrain, facet.apex), node_at(terrain, facet.first),
                    node_at(terrain, facet.second)},
                   {1 - first - second, first, second}};
}

/* Holds every triangle that the road crosses under the road's slope there. */
static void duck_under(Terrain *terrain, const Station *station) {
    enum { STEPS_ACROSS = 8 };
    const float OVERHANG_M = 1.5f;
    Vec3 left = vec3_step(station_barrier(station, LEFT), station->left, OVERHANG_M);
    Vec3 right = vec3_step(station_barrier(station, RIGHT), station->left, -OVERHANG_M);
    Vec3 slope = vec3_scale(vec3_on_plane(station->forward, VEC3_UP),
                            station->jump == JUMP_NONE ? station->forward.z : 0);
    for (int step = 0; step <= STEPS_ACROSS; step++) {
        Vec3 point = vec3_lerp(left, right, (float)step / STEPS_ACROSS);
        Blend blend = blend_at(terrain, point);
        for (int i = 0; i < 3; i++) {
            TerrainNode *node = blend.corners[i];
            float road_z = point.z + vec3_dot(vec3_sub(node->position, point), slope);
            node->ceiling_z =
                minf(node->ceiling_z, road_z - (station->bridge ? BELOW_BRIDGE_M : BELOW_ROAD_M));
            node->position.z = minf(node->position.z, node->ceiling_z);
        }
    }
}

void terrain_build(const Course *course, Terrain *terrain) {
    const float MOST_CELLS_ALONG = 600;
    *terrain = (Terrain){
        .slots = memory_zeroed((size_t)(TERRAIN_CELLS + 1) * (TERRAIN_CELLS + 1), sizeof(int32_t))};
    for (int route = 0; route < course_route_count(course); route++)
        terrain->roads[route] = road_plan(course, route);
    landform_open(&terrain->form, course);
    Vec3 size = vec3_sub(terrain->form.high, terrain->form.low);
    terrain->cell_m = maxf(maxf(FINEST_CELL_M, course->length_m / MOST_CELLS_ALONG),
                           (maxf(size.x, size.y) + 2 * LEAST_SKYLINE_M) / TERRAIN_CELLS);
    terrain->origin = vec3_step(vec3_step(terrain->form.low, size, 0.5f), (Vec3){1, 1, 0},
                                -terrain->cell_m * TERRAIN_CELLS / 2);
    add_node(terrain, WHOLE.middle);
    for (int quarter = 0; quarter < 4; quarter++)
        refine(terrain, quarter_of(WHOLE, quarter));
    cut_into_chunks(terrain, WHOLE);
    for (int i = 0; i < course->laid_count; i++)
        duck_under(terrain, &course->stations[i]);
}

void terrain_free(Terrain *terrain) {
    landform_close(&terrain->form);
    for (size_t route = 0; route < COUNT_OF(terrain->roads); route++)
        road_plan_free(&terrain->roads[route]);
    free(terrain->slots);
    free(terrain->nodes.items);
    free(terrain->chunks.items);
    *terrain = (Terrain){0};
}

static float height_of(const Blend *blend) {
    float z = 0;
    for (int i = 0; i < 3; i++)
        z += blend->shares[i] * blend->corners[i]->position.z;
    return z;
}

float terrain_height(const Terrain *terrain, Vec3 position) {
    Blend blend = blend_at(terrain, position);
    return height_of(&blend);
}

/* Takes the road near a laid station into account: its distance, and its shelf and bank to stand
 * on. Returns the station that was nearest. */
static int meet_road(const Terrain *terrain, int laid, GroundSpot *spot) {
    const float HOOP_M = 2;
    RoutePlace hint = route_place_of_laid(terrain->form.course, laid);
    const RoadPlan *road = &terrain->roads[hint.route];
    Vec3 at = {spot->position.x, spot->position.y, road->course->stations[hint.station].center.z};
    int index = course_follow(road->course, hint.station, at);
    if (index < road->first || index > road->end)
        return index;
    const Station *station = &road->course->stations[index];
    Vec3 away = vec3_on_plane(vec3_sub(at, station->center), VEC3_UP);
    int side = station_side_of(station, at);
    float clearance_m =
        vec3_length(away) - station->barrier_m[side] - (station->rolled ? HOOP_M : 0);
    if (clearance_m < spot->clearance_m) {
        spot->clearance_m = clearance_m;
        spot->road_z = station->center.z;
    }
    float down_the_bank = maxf(0, clearance_m - SHELF_WIDTH_M) / BANK_WIDTH_M;
    float bank_z = station_barrier(station, side).z - BANK_DROP_M * down_the_bank +
                   vec3_dot(away, station->forward) * station->forward.z;
    if (!station->bridge && clearance_m < road_plan_at(road, index)->sides[side].verge_m &&
        bank_z > spot->position.z) {
        spot->position.z = bank_z;
        spot->normal = VEC3_UP;
        spot->wet = station->runoff->water;
    }
    return index;
}

/* A triangle's corners can each be nearest to a different road. */
static void meet_roads(const Terrain *terrain, TerrainNode *const *corners, GroundSpot *spot) {
    enum { SAME_STRETCH = 24 };
    int met = meet_road(terrain, corners[0]->near.on_lap, spot);
    for (int i = 0; i < 3; i++) {
        NearStations near = corners[i]->near;
        if (i > 0 && abs(near.on_lap - met) > SAME_STRETCH)
            meet_road(terrain, near.on_lap, spot);
        if (near.on_branch &&
            (i == 0 || abs(near.on_branch - corners[0]->near.on_branch) > SAME_STRETCH))
            meet_road(terrain, near.on_branch, spot);
    }
}

GroundSpot terrain_spot(const Terrain *terrain, Vec3 position) {
    Blend blend = blend_at(terrain, position);
    TerrainNode *const *corners = blend.corners;
    GroundSpot spot = {{position.x, position.y, height_of(&blend)},
                       vec3_unit(vec3_cross(vec3_sub(corners[1]->position, corners[0]->position),
                                            vec3_sub(corners[2]->position, corners[0]->position))),
                       INFINITY};
    meet_roads(terrain, corners, &spot);
    float inland_m = 0;
    for (int i = 0; i < 3; i++)
        inland_m += blend.shares[i] * corners[i]->inland_m;
    const Land *land = terrain->form.land;
    float above_m = spot.position.z - land->water_level_m;
    spot.wet |= land->quays ? inland_m < 0.5f : inland_m < 30 && above_m < FREEBOARD_M / 2;
    spot.deep = land->quays ? inland_m < -1 : inland_m < 0 && above_m < -1;
    return spot;
}

void terrain_level(Terrain *terrain, Vec3 position) {
    const Land *land = terrain->form.land;
    Blend blend = blend_at(terrain, position);
    for (int i = 0; i < 3; i++) {
        TerrainNode *node = blend.corners[i];
        if (!node->levelled && (node->inland_m > 4 || land->quays))
            node->position.z = minf(position.z, node->ceiling_z);
        node->levelled = true;
    }
}

void terrain_shade(Terrain *terrain, Vec3 position, float area_m2) {
    const float DARKEST = 0.62f;
    Blend blend = blend_at(terrain, position);
    Vec3 side = vec3_sub(blend.corners[1]->position, blend.corners[0]->position);
    float covered = area_m2 / vec3_dot(side, side);
    for (int i = 0; i < 3; i++) {
        float *light = &blend.corners[i]->light;
        *light = lerpf(*light, DARKEST, minf(1, 1.5f * covered * blend.shares[i]));
    }
}

static void keep_from_far(Terrain *terrain, GridPoint point) {
    TerrainNode *node = node_at(terrain, point);
    if (node->seen_from_far)
        return;
    node->seen_from_far = true;
    GridPoint around[4];
    for (int i = points_around(point, around); i-- > 0;)
        keep_from_far(terrain, around[i]);
}

/* A chunk keeps all of its rim, so that it meets its neighbours whichever way they are drawn. */
static void choose_far_nodes(Terrain *terrain, TerrainChunk chunk, Facet facet) {
    if (!is_split(terrain, facet))
        return;
    GridPoint point = split_point(facet);
    const TerrainNode *node = node_at(terrain, point);
    float without_z =
        (node_at(terrain, facet.first)->position.z + node_at(terrain, facet.second)->position.z) /
        2;
    bool on_rim =
        abs(point.x - chunk.middle.x) == chunk.half || abs(point.y - chunk.middle.y) == chunk.half;
    if (on_rim || fabsf(without_z - node->position.z) > FAR_TOLERANCE_M ||
        without_z > node->ceiling_z + BELOW_ROAD_M / 4 || fabsf(node->inland_m) < terrain->cell_m)
        keep_from_far(terrain, point);
    choose_far_nodes(terrain, chunk, half_of(facet, true));
    choose_far_nodes(terrain, chunk, half_of(facet, false));
}

void terrain_finish(Terrain *terrain) {
    for (size_t i = 0; i < terrain->chunks.count; i++)
        for (int quarter = 0; quarter < 4; quarter++)
            choose_far_nodes(terrain, terrain->chunks.items[i],
                             quarter_of(terrain->chunks.items[i], quarter));
}

static void visit_facet(const Terrain *terrain, Facet facet, TerrainDetail detail,
                        FacetVisitor *visit, void *context) {
    if (is_split(terrain, facet) &&
        (detail == TERRAIN_NEAR || node_at(terrain, split_point(facet))->seen_from_far)) {
        visit_facet(terrain, half_of(facet, true), detail, visit, context);
        visit_facet(terrain, half_of(facet, false), detail, visit, context);
        return;
    }
    visit(context,
          (const TerrainNode *[]){node_at(terrain, facet.apex), node_at(terrain, facet.first),
                                  node_at(terrain, facet.second)});
}

void terrain_visit(const Terrain *terrain, size_t chunk, TerrainDetail detail, FacetVisitor *visit,
                   void *context) {
    for (int quarter = 0; quarter < 4; quarter++)
        visit_facet(terrain, quarter_of(terrain->chunks.items[chunk], quarter), detail, visit,
                    context);
}
