#include "game/view/town/ground_mesh.h"

#define DECK_SIDE_M 2.2f
#define LEAST_PIER_M 3.5f

static const LandNode AROUND[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

static LandNode corner_of(TileArea area, int cell, int corner) {
    return (LandNode){area.first.column +
                          ((cell % TILE_CELLS + AROUND[corner].column) << area.level),
                      area.first.row + ((cell / TILE_CELLS + AROUND[corner].row) << area.level)};
}

void water_mesh_build(const LandGrid *grid, TileArea area, Mesh *mesh) {
    for (int cell = 0; cell < TILE_CELLS * TILE_CELLS; cell++) {
        bool wet = false;
        for (int i = 0; i < 4; i++)
            wet |= land_point(grid, corner_of(area, cell, i), area.level).z < grid->town->water_z;
        Vertex corners[4];
        for (int i = 0; wet && i < 4; i++)
            corners[i] = water_vertex(grid, corner_of(area, cell, i));
        if (wet)
            ground_add_face(mesh, NULL, corners, 4);
    }
}

static void add_curtain(Mesh *mesh, const Material *material, Vertex from, Vertex to,
                        float drop_m) {
    Vertex corners[] = {from, from, to, to};
    corners[1].position.z -= drop_m;
    corners[2].position.z -= drop_m;
    ground_add_face(mesh, material, corners, 4);
}

/* How far a finer neighbour's edge can lie below this one, which would leave a crack. */
static float crack_m(const LandGrid *grid, LandNode from, LandNode to, int level) {
    LandNode middle = {(from.column + to.column) / 2, (from.row + to.row) / 2};
    float from_z = land_point(grid, from, level).z, to_z = land_point(grid, to, level).z;
    return maxf((from_z + to_z) / 2 - land_point(grid, middle, level - 1).z,
                maxf(from_z - land_point(grid, from, level - 1).z,
                     to_z - land_point(grid, to, level - 1).z));
}

static void add_cell(const LandGrid *grid, TileArea area, int cell, Mesh *mesh) {
    const Material *material = grid->town->plan->land.surface.target;
    Vertex corners[4];
    bool dry = false;
    for (int i = 0; i < 4; i++) {
        corners[i] = land_vertex(grid, corner_of(area, cell, i), area.level);
        dry |= corners[i].position.z >= grid->town->water_z;
    }
    if (!dry)
        return;
    ground_add_face(mesh, material, corners, 4);
    int column = cell % TILE_CELLS, row = cell / TILE_CELLS;
    const bool outer[] = {row == 0, column == TILE_CELLS - 1, row == TILE_CELLS - 1, column == 0};
    for (int i = 0; i < 4; i++) {
        int next = (i + 1) % 4;
        float drop_m = outer[i] ? crack_m(grid, corner_of(area, cell, i),
                                          corner_of(area, cell, next), area.level)
                                : 0;
        if (drop_m > 0.05f)
            add_curtain(mesh, material, corners[i], corners[next], 2 * drop_m + 1);
    }
}

static bool holds(const LandGrid *grid, TileArea area, Vec3 point) {
    float side_m = CHUNK_M * (float)(1 << area.level);
    Vec3 within = vec3_sub(point, land_point(grid, area.first, 0));
    return within.x >= 0 && within.x < side_m && within.y >= 0 && within.y < side_m;
}

static Vertex road_edge(const TownRoad *road, int point, float offset_m) {
    Vec3 along = vec3_sub(road->points[point + 1 < road->point_count ? point + 1 : point],
                          road->points[point > 0 ? point - 1 : point]);
    return (Vertex){vec3_step(road->points[point], vec3_unit(vec3_cross(VEC3_UP, along)), offset_m),
                    VEC3_UP,
                    .finish = {((const Material *)road->road_class->surface.target)->color}};
}

static void add_stretch(const Town *town, const TownRoad *road, int from, int to, Mesh *mesh) {
    float half_m = road_half_width_m(road->road_class) + road->road_class->pavement_m / 2;
    Vertex corners[] = {road_edge(road, from, half_m), road_edge(road, from, -half_m),
                        road_edge(road, to, -half_m), road_edge(road, to, half_m)};
    ground_add_face(mesh, road->road_class->surface.target, corners, 4);
    Vec3 middle = road->points[(from + to) / 2];
    for (int i = 1; middle.z > town_land_z(town, middle) + DECK_SIDE_M && i < 4; i += 2) {
        Vertex ends[] = {corners[i], corners[(i + 1) % 4]};
        for (int end = 0; end < 2; end++) {
            ends[end].normal = vec3_unit(vec3_sub(corners[i].position, corners[i - 1].position));
            ends[end].finish.color = ((const Material *)town->plan->concrete.target)->color;
            ends[end].position.z += DECK_SIDE_M / 2;
        }
        add_curtain(mesh, NULL, ends[0], ends[1], DECK_SIDE_M);
    }
}

static void add_roads(const LandGrid *grid, TileArea area, Mesh *mesh) {
    const Town *town = grid->town;
    for (const TownRoad *road = town->roads; road != town->roads + town->road_count; road++) {
        int stride = (int)maxf(1, LAND_CELL_M * (float)(1 + area.level) / road->step_m);
        for (int from = 0, last = road->point_count - 1; from < last; from += stride) {
            int to = from + stride < last ? from + stride : last;
            if (holds(grid, area, road->points[(from + to) / 2]))
                add_stretch(town, road, from, to, mesh);
        }
    }
}

/* Of all the walls, only the tall ones show from far off: piers and quays. */
static void add_piers(const Town *town, IndexRun triangles, Mesh *mesh) {
    for (size_t i = triangles.first; i < (size_t)triangles.first + triangles.count; i++) {
        const Surface *surface = &town->surfaces[town->surface_ids[i]];
        Vertex corners[3];
        float low_z = INFINITY, high_z = -INFINITY;
        for (int c = 0; c < 3; c++) {
            corners[c] =
                (Vertex){town->vertices[town->corners[3 * i + c]], .finish = {surface->color}};
            low_z = minf(low_z, corners[c].position.z);
            high_z = maxf(high_z, corners[c].position.z);
        }
        if (surface->kind == SURFACE_WALL && high_z - low_z > LEAST_PIER_M)
            mesh_add_face(mesh, mesh_part(mesh, NULL, NO_JOINT), corners, 3);
    }
}

void far_mesh_build(const LandGrid *grid, TileArea area, Mesh *mesh) {
    const Town *town = grid->town;
    if (area.level < LAND_LEVELS) {
        add_roads(grid, area, mesh);
        int side = 1 << area.level;
        for (int i = 0; i < side * side; i++) {
            int column = area.first.column / TILE_CELLS + i % side;
            int row = area.first.row / TILE_CELLS + i / side;
            if (column >= 0 && column < town->columns && row >= 0 && row < town->rows)
                add_piers(town, town->chunks[row * town->columns + column].triangles, mesh);
        }
    }
    for (int cell = 0; cell < TILE_CELLS * TILE_CELLS; cell++)
        add_cell(grid, area, cell, mesh);
}
