#include "game/view/town/land_grid.h"

#include <stdlib.h>

#include "game/engine/random.h"

#define PEAKS_M 330.0f
#define PEAKS_FROM_M 1300.0f
#define UNDER_ROADS_M 0.5f

static int held(int value, int count) {
    return value < 0 ? 0 : value < count ? value : count - 1;
}

static int index_of(const LandGrid *grid, LandNode node) {
    return held(node.row, grid->rows) * grid->columns + held(node.column, grid->columns);
}

LandNode land_node_near(const LandGrid *grid, Vec3 position) {
    return (LandNode){(int)lroundf((position.x - grid->town->origin.x) / LAND_CELL_M),
                      (int)lroundf((position.y - grid->town->origin.y) / LAND_CELL_M)};
}

/* Each node takes the mean colour of the triangles of that kind that have a corner near it. */
static void paint_nodes(const LandGrid *grid, SurfaceKind kind, Color *colors) {
    const Town *town = grid->town;
    AUTO_FREE float *areas = memory_zeroed((size_t)grid->columns * grid->rows, sizeof(float));
    for (size_t i = 0; i < (size_t)town->triangle_count; i++) {
        const Surface *surface = &town->surfaces[town->surface_ids[i]];
        const int32_t *corners = &town->corners[3 * i];
        const Vec3 *at = town->vertices;
        float area = triangle_facing(at[corners[0]], at[corners[1]], at[corners[2]]).z;
        for (int corner = 0; surface->kind == kind && area > 0 && corner < 3; corner++) {
            int node = index_of(grid, land_node_near(grid, at[corners[corner]]));
            areas[node] += area;
            /* A strip of pavement tints the land, and a whole yard covers it. */
            float whole = kind == SURFACE_LAND ? areas[node] : maxf(areas[node], 200);
            colors[node] = color_lerp(colors[node], surface->color, area / whole);
        }
    }
}

/* Lowers the four corners of the level's cell until it passes under the point. */
static void sink_under(LandGrid *grid, int level, Vec3 point) {
    int step = 1 << level;
    float across = (point.x - grid->town->origin.x) / (LAND_CELL_M * (float)step);
    float up = (point.y - grid->town->origin.y) / (LAND_CELL_M * (float)step);
    LandNode first = {(int)across * step, (int)up * step};
    float *corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = &grid->heights[level][index_of(
            grid, (LandNode){first.column + i % 2 * step, first.row + i / 2 * step})];
    across -= floorf(across);
    up -= floorf(up);
    float z =
        lerpf(lerpf(*corners[0], *corners[1], across), lerpf(*corners[2], *corners[3], across), up);
    float excess_m = maxf(z + UNDER_ROADS_M - point.z, 0), dry_z = grid->town->water_z + 0.5f;
    for (int i = 0; i < 4; i++)
        *corners[i] = maxf(*corners[i] - excess_m, minf(*corners[i], dry_z));
}

LandGrid land_grid_make(const Town *town) {
    const int PER_CHUNK = (int)(CHUNK_M / LAND_CELL_M);
    LandGrid grid = {town, town->columns * PER_CHUNK + 1, town->rows * PER_CHUNK + 1};
    size_t count = (size_t)grid.columns * grid.rows;
    grid.colors = memory_zeroed(count, sizeof(Color));
    for (size_t i = 0; i < count; i++)
        grid.colors[i] = ((const Material *)town->plan->land.surface.target)->color;
    paint_nodes(&grid, SURFACE_LAND, grid.colors);
    grid.covered = memory_copy(grid.colors, count * sizeof(Color));
    paint_nodes(&grid, SURFACE_PAVEMENT, grid.covered);
    for (int level = 0; level < LAND_LEVELS; level++) {
        grid.heights[level] = memory_copy(town->land_z, count * sizeof(float));
        for (int road = 0; level > 0 && road < town->road_count; road++)
            for (int i = 0; i < town->roads[road].point_count; i++)
                sink_under(&grid, level, town->roads[road].points[i]);
    }
    return grid;
}

void land_grid_free(LandGrid *grid) {
    free(grid->colors);
    free(grid->covered);
    for (int level = 0; level < LAND_LEVELS; level++)
        free(grid->heights[level]);
    *grid = (LandGrid){0};
}

static float noise_of(LandNode node, uint32_t seed, float size_m) {
    const float FAR_FROM_ZERO = 4096, per_node = LAND_CELL_M / size_m;
    return noise_at(seed, FAR_FROM_ZERO + (float)node.column * per_node,
                    FAR_FROM_ZERO + (float)node.row * per_node, 1 << 16);
}

static float beyond_edge_m(const LandGrid *grid, LandNode node) {
    Vec3 beyond = {(float)(node.column - held(node.column, grid->columns)),
                   (float)(node.row - held(node.row, grid->rows))};
    return LAND_CELL_M * vec3_length(beyond);
}

Vec3 land_point(const LandGrid *grid, LandNode node, int level) {
    const Town *town = grid->town;
    float z = grid->heights[level < LAND_LEVELS ? level : 0][index_of(grid, node)];
    float beyond_m = beyond_edge_m(grid, node);
    if (beyond_m > 0) {
        float ridge = 1 - fabsf(2 * noise_of(node, 1, 900) - 1);
        float rise = 0.75f * ridge * ridge + 0.25f * noise_of(node, 2, 260);
        z += PEAKS_M * rise * smooth_rampf(0, PEAKS_FROM_M, beyond_m) *
             smooth_rampf(0, 40, z - town->water_z);
    }
    return (Vec3){town->origin.x + (float)node.column * LAND_CELL_M,
                  town->origin.y + (float)node.row * LAND_CELL_M, z};
}

static Vec3 slope_across(const LandGrid *grid, LandNode node, LandNode step, int level) {
    return vec3_sub(
        land_point(grid, (LandNode){node.column + step.column, node.row + step.row}, level),
        land_point(grid, (LandNode){node.column - step.column, node.row - step.row}, level));
}

Vertex land_vertex(const LandGrid *grid, LandNode node, int level) {
    static const Color DRY = {1.35f, 1.12f, 0.8f, 1}, WOODS = {0.07f, 0.22f, 0.09f, 1};
    Vertex vertex = {
        land_point(grid, node, level),
        vec3_unit(vec3_cross(slope_across(grid, node, (LandNode){1 << level, 0}, level),
                             slope_across(grid, node, (LandNode){0, 1 << level}, level)))};
    Color color = (level ? grid->covered : grid->colors)[index_of(grid, node)];
    float green = rampf(1, 1.3f, color.g / maxf(color.r, 0.01f));
    color = color_lerp(color, color_tint(color, DRY), green * noise_of(node, 3, 70));
    color = color_scale(color, 0.84f + 0.22f * noise_of(node, 4, 19));
    Color wild = color_lerp(((const Material *)grid->town->plan->land.surface.target)->color, WOODS,
                            smooth_rampf(0.3f, 0.6f, noise_of(node, 5, 210)));
    vertex.finish.color = color_lerp(color, wild, rampf(0, 120, beyond_edge_m(grid, node)));
    return vertex;
}

Vertex water_vertex(const LandGrid *grid, LandNode node) {
    static const Color DEEP = {0.02f, 0.2f, 0.46f, 1}, SHALLOWS = {0.14f, 0.62f, 0.64f, 1};
    Vec3 at = land_point(grid, node, 0);
    Color color = color_lerp(SHALLOWS, DEEP, rampf(-0.5f, 4, grid->town->water_z - at.z));
    color = color_scale(color, 0.88f + 0.24f * noise_of(node, 6, 23));
    return (Vertex){
        {at.x, at.y, grid->town->water_z}, VEC3_UP, .finish = {color, PAINT_WATER, .gloss = 0.35f}};
}
