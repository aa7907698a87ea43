#include "game/sim/town/site_mesh.h"

/* Above this only a flying car or a camera meets a wall, so one piece will do. */
#define WALL_FOOT_M 12.0f

int site_surface(Site *site, SurfaceKind kind, const Material *material, Color tint) {
    const Town *town = site->town;
    Color color = tint.a > 0 ? tint : material->color;
    for (int i = 0; i < town->surface_count; i++) {
        const Surface *known = &town->surfaces[i];
        if (known->kind == kind && known->material == material && known->color.r == color.r &&
            known->color.g == color.g && known->color.b == color.b)
            return i;
    }
    *SITE_ADD(site, surfaces, surface_count) = (Surface){kind, material, color};
    return town->surface_count - 1;
}

int site_concrete(Site *site, SurfaceKind kind) {
    return site_surface(site, kind, site->plan->concrete.target, (Color){0});
}

void site_add_triangle(Site *site, int a, int b, int c, int surface) {
    Town *town = site->town;
    size_t first = 3 * (size_t)town->triangle_count;
    town->corners =
        memory_grow(town->corners, &site->capacity.corners, first + 3, sizeof *town->corners);
    town->corners[first] = a;
    town->corners[first + 1] = b;
    town->corners[first + 2] = c;
    *SITE_ADD(site, surface_ids, triangle_count) = (uint16_t)surface;
}

static bool is_sound(Vec3 a, Vec3 b, Vec3 c, SurfaceKind kind) {
    Vec3 normal = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
    bool floor = kind != SURFACE_WALL && kind != SURFACE_HIDDEN;
    return vec3_dot(normal, normal) > 1e-6f && (!floor || normal.z > 0);
}

void site_add_quad(Site *site, Vec3 a, Vec3 b, Vec3 c, Vec3 d, int surface) {
    int first = site->town->vertex_count;
    const Vec3 corners[] = {a, b, c, d};
    for (int i = 0; i < 4; i++)
        *SITE_ADD(site, vertices, vertex_count) = corners[i];
    for (int i = 1; i < 3; i++)
        if (is_sound(a, corners[i], corners[i + 1], site->town->surfaces[surface].kind))
            site_add_triangle(site, first, first + i, first + i + 1, surface);
}

static int pieces_between(const Site *site, Vec3 from, Vec3 to, int surface) {
    /* What is hidden is a wall or a roof, on which nothing drives. */
    bool hidden = site->town->surfaces[surface].kind == SURFACE_HIDDEN;
    return (int)(level_distance_m(from, to) / (hidden ? 2 * LARGEST_PIECE_M : LARGEST_PIECE_M)) + 1;
}

void site_add_panel(Site *site, Vec3 a, Vec3 b, Vec3 c, Vec3 d, int surface) {
    int columns = pieces_between(site, a, b, surface), rows = pieces_between(site, a, d, surface);
    for (int row = 0; row < rows; row++) {
        float near = (float)row / (float)rows, far = (float)(row + 1) / (float)rows;
        Vec3 sides[] = {vec3_lerp(a, d, near), vec3_lerp(b, c, near), vec3_lerp(a, d, far),
                        vec3_lerp(b, c, far)};
        for (int column = 0; column < columns; column++) {
            float from = (float)column / (float)columns, to = (float)(column + 1) / (float)columns;
            site_add_quad(site, vec3_lerp(sides[0], sides[1], from),
                          vec3_lerp(sides[0], sides[1], to), vec3_lerp(sides[2], sides[3], to),
                          vec3_lerp(sides[2], sides[3], from), surface);
        }
    }
}

void site_add_wall(Site *site, Vec3 from, Vec3 to, float foot_z, int surface) {
    Vec3 feet[] = {{from.x, from.y, foot_z}, {to.x, to.y, foot_z}};
    if (minf(from.z, to.z) > foot_z + 2 * WALL_FOOT_M) {
        site_add_panel(site, feet[0], feet[1], raised(feet[1], WALL_FOOT_M),
                       raised(feet[0], WALL_FOOT_M), surface);
        feet[0].z = feet[1].z = foot_z + WALL_FOOT_M;
    }
    site_add_panel(site, feet[0], feet[1], to, from, surface);
}

void site_add_box(Site *site, Plot top, float foot_z, int surface) {
    Vec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = plot_corner(top, i);
    for (int i = 0; i < 4; i++)
        site_add_wall(site, corners[i], corners[(i + 1) % 4], foot_z, surface);
    bool post = maxf(top.half_length_m, top.half_width_m) < 0.6f;
    if (!post || site->town->surfaces[surface].kind != SURFACE_HIDDEN)
        site_add_panel(site, corners[0], corners[1], corners[2], corners[3], surface);
}
