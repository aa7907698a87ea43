// The static world: triangles, filed in a grid by where they lie on the map. It is much quicker to
// build and to search than Bullet's own tree.
#pragma once

#include <algorithm>
#include <vector>

#include "game/engine/physics/physics.h"

struct Bounds {
    Vec3 low, high;

    bool meets(const Bounds &other) const {
        // Without short cuts, since a branch for each comparison would be guessed wrong too often.
        return static_cast<bool>((low.x <= other.high.x) & (high.x >= other.low.x) &
                                 (low.y <= other.high.y) & (high.y >= other.low.y) &
                                 (low.z <= other.high.z) & (high.z >= other.low.z));
    }
};

struct Ground {
    explicit Ground(const GroundDef &ground);

    Vec3 corner(int triangle, int index) const {
        return def.vertices[def.corners[3 * triangle + index]];
    }

    // Whether a point in the triangle's plane lies inside it. Triangles are taken a little wider
    // than they are, so that nothing slips between two of them.
    bool holds(int triangle, Vec3 point) const {
        Vec3 a = vec3_sub(corner(triangle, 0), point), b = vec3_sub(corner(triangle, 1), point);
        Vec3 c = vec3_sub(corner(triangle, 2), point), normal = faces[triangle].normal;
        float ab = vec3_dot(vec3_cross(a, b), normal), bc = vec3_dot(vec3_cross(b, c), normal);
        float ca = vec3_dot(vec3_cross(c, a), normal);
        return minf(ab, minf(bc, ca)) > -1e-4f * (ab + bc + ca);
    }

    float height_over(int triangle, Vec3 point) const {
        return vec3_dot(vec3_sub(point, corner(triangle, 0)), faces[triangle].normal);
    }

    // Calls `visit` once with each triangle whose bounds meet these, always in the same order.
    template <typename Visit> void visit_triangles(const Bounds &bounds, const Visit &visit) const {
        Cells cells = cells_of(bounds);
        for (int y = cells.low_y; y <= cells.high_y; y++) {
            for (int x = cells.low_x; x <= cells.high_x; x++) {
                int bucket = bucket_of(x, y);
                for (int entry = starts[bucket]; entry < starts[bucket + 1]; entry++) {
                    const Face &face = faces[entries[entry]];
                    // A triangle is filed in every cell that it covers, and counts in the first.
                    if (face.bounds.meets(bounds) && x == std::max(cells.low_x, face.first_x) &&
                        y == std::max(cells.low_y, face.first_y))
                        visit(entries[entry]);
                }
            }
        }
    }

    struct Face {
        Bounds bounds;
        int first_x, first_y;
        Vec3 normal;
    };

    GroundDef def;
    Bounds extent{};
    std::vector<Face> faces;

  private:
    // The grid repeats, so a few triangles spread over a wide map do not need a large one.
    int columns = 256, rows = 256; // powers of two
    float cells_per_m;

    void fit_grid();

    struct Cells {
        int low_x, low_y, high_x, high_y;
    };

    Cells cells_of(const Bounds &bounds) const {
        auto cell = [this](float place, float low, float high) {
            return static_cast<int>((clampf(place, low, high) - low) * cells_per_m);
        };
        return {cell(bounds.low.x, extent.low.x, extent.high.x),
                cell(bounds.low.y, extent.low.y, extent.high.y),
                cell(bounds.high.x, extent.low.x, extent.high.x),
                cell(bounds.high.y, extent.low.y, extent.high.y)};
    }

    int bucket_of(int x, int y) const {
        return (y & (rows - 1)) * columns + (x & (columns - 1));
    }

    template <typename Visit> void visit_buckets(const Face &face, const Visit &visit) const;

    std::vector<int32_t> starts;  // of each bucket's entries
    std::vector<int32_t> entries; // triangles
};
