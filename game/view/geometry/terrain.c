#include "game/view/geometry/terrain.h"

#include <stdlib.h>

#include "game/view/geometry/road_mesh.h"

#define SKYLINE_M 2600.0f
#define BELOW_ROAD_M 0.3f
#define NOISE_PERIOD 4096

static float flat_distance(Vec3 a, Vec3 b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static float land_noise(const Land *land, Vec3 at, float size_m, int layer) {
    const float POSITIVE_M = 20000;
    return noise_at(land->seed * 8 + layer, (at.x + POSITIVE_M) / size_m,
                    (at.y + POSITIVE_M) / size_m, NOISE_PERIOD);
}

static Vec3 barrier_foot(const Station *station, int side) {
    return station_point(station,
                         side == LEFT ? station->barrier_m[LEFT] : -station->barrier_m[RIGHT]);
}

static float height_at(const Terrain *terrain, Vec3 at) {
    const Course *course = terrain->course;
    const Land *land = &course->track->land;
    float weights = 0, level_z = 0, ceiling_z = INFINITY, clearance_m = INFINITY;
    for (int i = 0; i < course->count; i += 2) {
        const Station *station = &course->stations[i];
        float distance_m = flat_distance(at, station->center);
        float weight = 1 / (1 + distance_m * distance_m * distance_m * 1e-4f);
        weights += weight;
        level_z += weight * station->center.z;
        float beyond_m = distance_m - maxf(station->barrier_m[LEFT], station->barrier_m[RIGHT]);
        clearance_m = minf(clearance_m, beyond_m);
        /* Any cell that this corner belongs to could reach under the road. */
        if (beyond_m < 1.45f * terrain->cell_m)
            ceiling_z = minf(ceiling_z,
                             minf(barrier_foot(station, LEFT).z, barrier_foot(station, RIGHT).z));
    }
    float broad = land_noise(land, at, land->hill_size_m, 0);
    float relief = 0.75f * broad * broad +
                   0.2f * land_noise(land, at, land->hill_size_m / 2.7f, 1) +
                   0.05f * land_noise(land, at, land->hill_size_m / 8, 2);
    float rise = 0.25f * smooth_rampf(15, 120, clearance_m) +
                 0.75f * smooth_rampf(60, 420, clearance_m) +
                 1.3f * smooth_rampf(500, 1600, clearance_m);
    float height = level_z / weights + land->hills_m * relief * rise;
    if (land->sea_from_m > 0) {
        float bays_m = (land_noise(land, at, 420, 3) - 0.5f) * minf(1.4f * clearance_m, 700);
        float offshore_m = vec3_dot(at, terrain->seaward) - terrain->coast_m + bays_m;
        float cliff_m = 22 + 0.9f * maxf(0, height - land->water_level_m);
        height = lerpf(height, land->water_level_m - 4, smooth_rampf(-cliff_m, 34, offshore_m));
    }
    return minf(height, ceiling_z) - BELOW_ROAD_M;
}

/* Even steps from `low` to `high`, and ever longer ones outside. */
static void lay_axis(float low, float high, float cell_m, GridLines *axis) {
    const float GROWTH = 1.24f;
    int outer = 0, inner = (int)ceilf((high - low) / cell_m);
    float reach_m = 0, step_m = cell_m;
    for (; reach_m < SKYLINE_M; outer++)
        reach_m += step_m *= GROWTH;
    float place = low - reach_m;
    for (int i = 0; i <= inner + 2 * outer; i++) {
        *GROWING_PUSH(*axis) = place;
        place += step_m;
        step_m *= i < outer ? 1 / GROWTH : i + 1 >= outer + inner ? GROWTH : 1;
    }
}

void terrain_build(const Course *course, Terrain *terrain) {
    const Land *land = &course->track->land;
    float bearing_rad = land->sea_bearing_deg * DEGREES;
    *terrain = (Terrain){course, .seaward = {sinf(bearing_rad), cosf(bearing_rad), 0},
                         .coast_m = -INFINITY};
    Vec3 low = course->stations[0].center, high = low;
    for (int i = 0; i < course->count; i++) {
        Vec3 center = course->stations[i].center;
        low = vec3_min(low, center);
        high = vec3_max(high, center);
        terrain->coast_m =
            maxf(terrain->coast_m, vec3_dot(center, terrain->seaward) + land->sea_from_m);
    }
    const float MARGIN_M = 80, MOST_CELLS_ACROSS = 90;
    terrain->cell_m = maxf(15, maxf(high.x - low.x, high.y - low.y) / MOST_CELLS_ACROSS);
    lay_axis(low.x - MARGIN_M, high.x + MARGIN_M, terrain->cell_m, &terrain->xs);
    lay_axis(low.y - MARGIN_M, high.y + MARGIN_M, terrain->cell_m, &terrain->ys);
    terrain->heights = memory_zeroed(terrain->xs.count * terrain->ys.count, sizeof(float));
    for (size_t row = 0; row < terrain->ys.count; row++)
        for (size_t column = 0; column < terrain->xs.count; column++)
            terrain->heights[row * terrain->xs.count + column] =
                height_at(terrain, (Vec3){terrain->xs.items[column], terrain->ys.items[row], 0});
}

void terrain_free(Terrain *terrain) {
    free(terrain->xs.items);
    free(terrain->ys.items);
    free(terrain->heights);
    *terrain = (Terrain){0};
}

static Vec3 grid_point(const Terrain *terrain, int column, int row) {
    return (Vec3){terrain->xs.items[column], terrain->ys.items[row],
                  terrain->heights[row * terrain->xs.count + column]};
}

/* A cell is cut from its south-west corner to its north-east one. */
static void cell_triangle(const Terrain *terrain, int column, int row, bool south_east,
                          Vec3 *corners) {
    corners[0] = grid_point(terrain, column, row);
    corners[1] = grid_point(terrain, column + 1, south_east ? row : row + 1);
    corners[2] = grid_point(terrain, south_east ? column + 1 : column, row + 1);
}

static Vec3 normal_of(const Vec3 *corners) {
    return vec3_unit(
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
}

static int cell_along(const GridLines *axis, float place) {
    int cell = 0;
    while ((size_t)cell + 2 < axis->count && axis->items[cell + 1] <= place)
        cell++;
    return cell;
}

GroundSpot terrain_spot(const Terrain *terrain, Vec3 position) {
    int column = cell_along(&terrain->xs, position.x);
    int row = cell_along(&terrain->ys, position.y);
    Vec3 low = grid_point(terrain, column, row), high = grid_point(terrain, column + 1, row + 1),
         corners[3];
    cell_triangle(terrain, column, row,
                  rampf(low.x, high.x, position.x) >= rampf(low.y, high.y, position.y), corners);
    GroundSpot spot = {position, normal_of(corners)};
    spot.position.z -= vec3_dot(vec3_sub(position, low), spot.normal) / spot.normal.z;

    const Station *station =
        &terrain->course->stations[course_nearest(terrain->course, spot.position)];
    int side = vec3_dot(vec3_sub(position, station->center), station->left) > 0 ? LEFT : RIGHT;
    spot.clearance_m = flat_distance(position, station->center) - station->barrier_m[side];
    float down_the_bank = maxf(0, spot.clearance_m - SHELF_WIDTH_M) / BANK_WIDTH_M;
    float bank_z = barrier_foot(station, side).z - BANK_DROP_M * down_the_bank;
    if (down_the_bank < 1 && bank_z > spot.position.z)
        spot = (GroundSpot){{position.x, position.y, bank_z}, VEC3_UP, spot.clearance_m};
    return spot;
}

static Color land_color(const Land *land, Vec3 at, float steepness) {
    float dryness = 0.75f * smooth_rampf(0.35f, 0.8f, land_noise(land, at, 110, 4)) +
                    0.6f * rampf(15, land->hills_m + 20, at.z - land->water_level_m);
    Color color = color_lerp(land->low, land->high, minf(dryness, 1));
    color = color_lerp(color, land->rock, smooth_rampf(0.08f, 0.22f, steepness));
    float beach = 1 - smooth_rampf(1, 2.2f, at.z - land->water_level_m);
    return land->sea_from_m > 0 ? color_lerp(color, land->shore, beach) : color;
}

static void add_land(const Terrain *terrain, const Vec3 *corners, Mesh *mesh) {
    const Land *land = &terrain->course->track->land;
    float steepness = 1 - normal_of(corners).z;
    /* Each facet a shade apart from the next, so that even level fields show their low-poly cut. */
    Vec3 middle = vec3_lerp(corners[0], vec3_lerp(corners[1], corners[2], 0.5f), 0.6f);
    float facet = 0.92f + 0.16f * land_noise(land, middle, 1, 5);
    Vertex vertices[3];
    for (int i = 0; i < 3; i++)
        vertices[i] = (Vertex){
            corners[i], .finish = {color_scale(land_color(land, corners[i], steepness), facet)}};
    mesh_add_face(mesh, mesh_part(mesh, NULL, NO_JOINT), vertices, 3);
}

static void add_water(const Land *land, const Vec3 *corners, Mesh *mesh) {
    Vertex vertices[3];
    for (int i = 0; i < 3; i++) {
        Vec3 at = {corners[i].x, corners[i].y, land->water_level_m};
        float shallow = 1 - smooth_rampf(-0.5f, 4, at.z - corners[i].z);
        Color color = color_lerp(land->water, (Color){0.45f, 0.9f, 0.8f, 1}, 0.6f * shallow);
        float swell = 0.85f + 0.3f * land_noise(land, at, 23, 6);
        vertices[i] = (Vertex){at, .finish = {color_scale(color, swell), .gloss = 0.35f}};
    }
    mesh_add_face(mesh, mesh_part(mesh, NULL, NO_JOINT), vertices, 3);
}

void terrain_mesh_build(const Terrain *terrain, int column, int row, int size, Mesh *mesh) {
    const Land *land = &terrain->course->track->land;
    float water_z = land->sea_from_m > 0 ? land->water_level_m : -INFINITY;
    for (int y = row; y < row + size && (size_t)y + 1 < terrain->ys.count; y++) {
        for (int x = column; x < column + size && (size_t)x + 1 < terrain->xs.count; x++) {
            for (int half = 0; half < 2; half++) {
                Vec3 corners[3];
                cell_triangle(terrain, x, y, half, corners);
                if (maxf(corners[0].z, maxf(corners[1].z, corners[2].z)) >= water_z)
                    add_land(terrain, corners, mesh);
                if (minf(corners[0].z, minf(corners[1].z, corners[2].z)) < water_z)
                    add_water(land, corners, mesh);
            }
        }
    }
}
