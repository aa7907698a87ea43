/* The triangles of the land, of yards, and of the unseen wall around the town. */
#include "game/sim/town/site_mesh.h"

#define SHORE_ABOVE_WATER_M 1.5f
#define ROCK_FROM_GRADE 0.75f
#define EDGE_INSIDE_M 4.0f
#define EDGE_WALL_M 120.0f
#define VERGE_M 1.6f
#define WIDEST_VERGE_M 4.0f

static int land_surface(Site *site, Vec3 at, float grade, SurfaceKind kind) {
    const TownLand *land = &site->plan->land;
    if (at.z < site->town->water_z + SHORE_ABOVE_WATER_M)
        return site_surface(site, kind, land->shore.target, (Color){0});
    if (grade > ROCK_FROM_GRADE)
        return site_surface(site, kind, land->rock.target, (Color){0});
    const District *district = plan_district_at(site->plan, at);
    if (!district)
        return site_surface(site, kind, land->surface.target, (Color){0});
    return site_surface(site, kind, district->ground.target ?: land->surface.target,
                        district->tint);
}

static void wall_in(Site *site) {
    const TownPlan *plan = site->plan;
    Vec3 middle = vec3_lerp(at_height(plan->least, 0), at_height(plan->most, 0), 0.5f);
    Plot inside = {frame_facing(middle, VEC3_FORWARD), plan->most.y - middle.y - EDGE_INSIDE_M,
                   plan->most.x - middle.x - EDGE_INSIDE_M};
    int surface = site_concrete(site, SURFACE_HIDDEN);
    for (int side = 0; side < 4; side++) {
        Vec3 from = plot_corner(inside, (side + 1) % 4), to = plot_corner(inside, side);
        int pieces = (int)(vec3_distance(from, to) / (2 * LAND_CELL_M));
        for (int i = 0; i < pieces; i++) {
            Vec3 start = vec3_lerp(from, to, (float)i / (float)pieces);
            Vec3 end = vec3_lerp(from, to, (float)(i + 1) / (float)pieces);
            float foot_z = minf(town_land_z(site->town, start), town_land_z(site->town, end)) - 3;
            site_add_wall(site, raised(start, foot_z + EDGE_WALL_M),
                          raised(end, foot_z + EDGE_WALL_M), foot_z, surface);
        }
    }
}

void site_pave_land(Site *site) {
    Town *town = site->town;
    int columns = town_land_columns(town), rows = town_land_rows(town), first = town->vertex_count;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            *SITE_ADD(site, vertices, vertex_count) = (Vec3){
                town->origin.x + (float)column * LAND_CELL_M,
                town->origin.y + (float)row * LAND_CELL_M, town->land_z[row * columns + column]};
    for (int row = 0; row + 1 < rows; row++) {
        for (int column = 0; column + 1 < columns; column++) {
            int a = first + row * columns + column, b = a + 1, c = b + columns, d = a + columns;
            const Vec3 *points = town->vertices;
            float rise_m = maxf(fabsf(points[a].z - points[c].z), fabsf(points[b].z - points[d].z));
            int surface = land_surface(site, vec3_lerp(points[a], points[c], 0.5f),
                                       rise_m / (1.414f * LAND_CELL_M), SURFACE_LAND);
            site_add_triangle(site, a, b, c, surface);
            site_add_triangle(site, a, c, d, surface);
        }
    }
    wall_in(site);
}

static Vec3 verge_foot(const Town *town, Frame top) {
    float drop_m = top.at.z - town_land_z(town, frame_beside(top, -VERGE_M));
    Vec3 foot = frame_beside(top, -clampf(3 * drop_m, VERGE_M, WIDEST_VERGE_M));
    foot.z = minf(top.at.z, town_land_z(town, foot)) - 0.04f;
    return foot;
}

void site_add_verge(Site *site, Frame from, Frame to) {
    Vec3 feet[] = {verge_foot(site->town, from), verge_foot(site->town, to)};
    site_add_quad(site, from.at, feet[0], feet[1], to.at,
                  land_surface(site, feet[0], 0, SURFACE_VERGE));
}

static void edge_yard(Site *site, const Yard *yard, int side) {
    Vec3 from = plot_corner(yard->plot, side), to = plot_corner(yard->plot, (side + 1) % 4);
    int pieces = (int)(vec3_distance(from, to) / LARGEST_PIECE_M) + 1;
    for (int i = 0; i < pieces; i++) {
        Frame start =
            frame_facing(vec3_lerp(from, to, (float)i / (float)pieces), vec3_sub(to, from));
        Frame end = start;
        end.at = vec3_lerp(from, to, (float)(i + 1) / (float)pieces);
        float land_z = minf(town_land_z(site->town, start.at), town_land_z(site->town, end.at));
        if (yard->quay && land_z < from.z - 0.8f) {
            site_add_wall(site, start.at, end.at, land_z - 1, site_concrete(site, SURFACE_WALL));
            continue;
        }
        site_add_verge(site, start, end);
        if (i == pieces - 1)
            site_add_verge(site, end, frame_facing(end.at, end.left));
    }
}

void site_pave_yards(Site *site) {
    for (size_t i = 0; i < site->yards.count; i++) {
        const Yard *yard = &site->yards.items[i];
        site_add_panel(site, plot_corner(yard->plot, 0), plot_corner(yard->plot, 1),
                       plot_corner(yard->plot, 2), plot_corner(yard->plot, 3),
                       site_surface(site, SURFACE_PAVEMENT, yard->material, yard->tint));
        for (int side = 0; side < 4; side++)
            edge_yard(site, yard, side);
    }
}
