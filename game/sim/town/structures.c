/* Stands a building in the town: its model for the view, and its solids for the ground. */
#include "game/sim/town/site_mesh.h"

/* Solids on the ground reach this far into it, for slopes. */
#define FOOTING_M 2.0f
#define HIGHEST_STEP_M 0.16f

Plot building_plot(const Building *building, Frame frame) {
    return (Plot){frame, building->size_m.y / 2, building->size_m.x / 2};
}

/* It starts level and steepens, so that no nose digs in. */
static void add_ramp(Site *site, Plot base, float height_m, int surface) {
    enum { PIECES = 8 };
    float foot_z = base.frame.at.z - FOOTING_M;
    Vec3 right = plot_corner(base, 0), left = plot_corner(base, 1);
    right.z = left.z = base.frame.at.z - 0.03f;
    for (int i = 1; i <= PIECES; i++) {
        float share = (float)i / PIECES;
        float rise_m = height_m * (share < 0.5f ? share * share : share - 0.25f) / 0.75f;
        Frame across = frame_moved(base.frame, base.half_length_m * (1 - 2 * share), 0);
        across.at.z += rise_m;
        Vec3 next_right = frame_beside(across, -base.half_width_m);
        Vec3 next_left = frame_beside(across, base.half_width_m);
        site_add_panel(site, right, left, next_left, next_right, surface);
        site_add_wall(site, left, next_left, foot_z, surface);
        site_add_wall(site, next_right, right, foot_z, surface);
        right = next_right;
        left = next_left;
    }
    site_add_wall(site, left, right, foot_z, surface);
}

static void add_stairs(Site *site, Plot base, float height_m, int surface) {
    int steps = (int)ceilf(height_m / HIGHEST_STEP_M);
    float tread_m = 2 * base.half_length_m / (float)steps;
    for (int i = 0; i < steps; i++) {
        Plot step = {frame_moved(base.frame, base.half_length_m - ((float)i + 0.5f) * tread_m, 0),
                     tread_m / 2, base.half_width_m};
        step.frame.at.z += height_m * (float)(i + 1) / (float)steps;
        site_add_box(site, step, base.frame.at.z - FOOTING_M, surface);
    }
}

static void add_solid(Site *site, const Solid *solid, const Material *material, Frame frame,
                      float stretch) {
    int surface = site_surface(site, solid->color.a > 0 ? SURFACE_WALL : SURFACE_HIDDEN, material,
                               solid->color);
    Frame own = frame_moved(frame, -solid->at.y, solid->at.x);
    own.at.z += solid->at.z * stretch;
    if (solid->turn_deg != 0)
        own = frame_facing(
            own.at, quat_rotate(quat_around(VEC3_UP, solid->turn_deg * DEGREES), frame.forward));
    Plot base = {own, solid->size_m.y / 2, solid->size_m.x / 2}, top = base;
    float height_m = solid->size_m.z * stretch;
    top.frame.at.z += height_m;
    if (solid->shape == SOLID_RAMP) {
        add_ramp(site, base, height_m, surface);
    } else if (solid->shape == SOLID_STAIRS) {
        add_stairs(site, base, height_m, surface);
    } else if (solid->at.z <= 0) {
        site_add_box(site, top, own.at.z - FOOTING_M, surface);
    } else {
        site_add_box(site, top, own.at.z, surface);
        site_add_panel(site, plot_corner(base, 3), plot_corner(base, 2), plot_corner(base, 1),
                       plot_corner(base, 0), surface);
    }
}

static Color pick_color(const Palette *palette, Random *random) {
    uint32_t draw = random_next(random);
    return palette->count ? palette->items[draw % (uint32_t)palette->count] : (Color){1, 1, 1, 1};
}

void site_raise_building(Site *site, const Building *building, Frame frame) {
    Random random = site_random_at(site, frame.at);
    float stretch = random_in(&random, building->stretch);
    const Material *material = building->material.target;
    if (!building->hollow)
        add_solid(site, &(Solid){.size_m = building->size_m}, material, frame, stretch);
    for (int i = 0; i < building->solids.count; i++)
        add_solid(site, &building->solids.items[i], material, frame, stretch);
    if (!building->model.target)
        return;
    Structure *structure = SITE_ADD(site, structures, structure_count);
    *structure = (Structure){building->model.target, frame_pose(frame),
                             vec3_mul(building->model_scale, (Vec3){1, 1, stretch})};
    structure->pose.rotation = quat_mul(structure->pose.rotation,
                                        quat_around(VEC3_UP, building->model_turn_deg * DEGREES));
    structure->main = pick_color(&building->colors, &random);
    structure->secondary = pick_color(&building->secondaries, &random);
}
