#include "game/engine/physics/ground.hpp"

#include <numeric>

template <typename Visit> void Ground::visit_buckets(const Face &face, const Visit &visit) const {
    Cells cells = cells_of(face.bounds);
    for (int y = cells.low_y; y <= cells.high_y && y < cells.low_y + rows; y++)
        for (int x = cells.low_x; x <= cells.high_x && x < cells.low_x + columns; x++)
            visit(bucket_of(x, y));
}

// It grows to cover the map, as far as there are triangles to fill it.
void Ground::fit_grid() {
    Cells all = cells_of(extent);
    while (columns * rows < 2 * def.triangle_count && (columns <= all.high_x || rows <= all.high_y))
        (all.high_x / columns > all.high_y / rows ? columns : rows) *= 2;
    starts.resize(static_cast<size_t>(columns) * rows + 1);
}

Ground::Ground(const GroundDef &ground)
    : def(ground), faces(def.triangle_count), cells_per_m(1 / (def.cell_m > 0 ? def.cell_m : 3)) {
    for (int triangle = 0; triangle < def.triangle_count; triangle++) {
        Vec3 a = corner(triangle, 0), b = corner(triangle, 1), c = corner(triangle, 2);
        Bounds bounds = {vec3_min(a, vec3_min(b, c)), vec3_max(a, vec3_max(b, c))};
        faces[triangle].bounds = bounds;
        faces[triangle].normal = vec3_unit(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
        extent = triangle == 0
                     ? bounds
                     : Bounds{vec3_min(extent.low, bounds.low), vec3_max(extent.high, bounds.high)};
    }
    fit_grid();
    for (Face &face : faces) {
        Cells cells = cells_of(face.bounds);
        face.first_x = cells.low_x;
        face.first_y = cells.low_y;
        visit_buckets(face, [&](int bucket) { starts[bucket]++; });
    }
    // Each bucket is filled from its end, which leaves `starts` at its start.
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    entries.resize(starts.back());
    for (int triangle = def.triangle_count - 1; triangle >= 0; triangle--)
        visit_buckets(faces[triangle], [&](int bucket) { entries[--starts[bucket]] = triangle; });
}

Ground *ground_new(const GroundDef *def) {
    return new Ground(*def);
}

void ground_free(Ground **ground) {
    delete *ground;
    *ground = nullptr;
}
