#include "game/view/gl/landscape.h"

#include <stdlib.h>

#include "game/view/geometry/road_mesh.h"

enum { STATIONS_PER_PATCH = 16, FAR_STRIDE = 4, CELLS_PER_PATCH = 9 };

static GpuMesh upload_road(const Course *course, int first, int stride) {
    AUTO(mesh_free) Mesh mesh = {0};
    int end =
        first + STATIONS_PER_PATCH < course->count ? first + STATIONS_PER_PATCH : course->count;
    road_mesh_build(course, first, end, stride, &mesh);
    return gpu_mesh_upload(&mesh);
}

void landscape_build(Landscape *landscape, const Course *course) {
    for (int first = 0; first < course->count; first += STATIONS_PER_PATCH)
        *GROWING_PUSH(landscape->patches) =
            (Patch){upload_road(course, first, 1), upload_road(course, first, FAR_STRIDE)};
    AUTO(terrain_free) Terrain terrain = {0};
    terrain_build(course, &terrain);
    for (int row = 0; (size_t)row + 1 < terrain.ys.count; row += CELLS_PER_PATCH) {
        for (int column = 0; (size_t)column + 1 < terrain.xs.count; column += CELLS_PER_PATCH) {
            AUTO(mesh_free) Mesh mesh = {0};
            terrain_mesh_build(&terrain, column, row, CELLS_PER_PATCH, &mesh);
            *GROWING_PUSH(landscape->patches) = (Patch){gpu_mesh_upload(&mesh)};
        }
    }
    scenery_place(&terrain, &landscape->scenery);
}

void landscape_free(Landscape *landscape) {
    for (size_t i = 0; i < landscape->patches.count; i++) {
        gpu_mesh_free(&landscape->patches.items[i].near);
        gpu_mesh_free(&landscape->patches.items[i].far);
    }
    free(landscape->patches.items);
    free(landscape->scenery.items);
    *landscape = (Landscape){0};
}
