#include "game/view/geometry/coachwork/half.h"

#define LIP_M 0.06f

static void set_flat_quad(const Half *half, Scrap *scrap, const Vec3 *points) {
    scrap->count = 4;
    for (int i = 0; i < 4; i++)
        scrap->corners[i] = half_corner(half, points[i]);
    scrap_flatten(scrap);
    for (int i = 0; half->right && i < 4; i++)
        scrap->corners[i].normal = vec3_scale(scrap->corners[i].normal, -1);
}

static void add_lined_quad(const Half *half, const Vec3 *points) {
    Scrap scrap;
    set_flat_quad(half, &scrap, points);
    half_add(half, &scrap, &DARK_TRIM, NO_JOINT);
    half_line(half, &scrap, &LINING, (points[0].y + points[2].y) / 2);
}

static float well_x(const Half *half, const Arch *arch) {
    return maxf(arch->hub.x - half->hull->coach->arches.well, 0);
}

/* Round the arch from front to back, `out_m` beyond its edge. Step -1 and the step after the last
 * are the feet of its upright sides. */
static Vec3 round_arch(const Half *half, const Arch *arch, int step, int steps, float out_m) {
    const Coachwork *coach = half->hull->coach;
    float angle_rad = PI * clampf((float)step / (float)steps, 0, 1), radius = arch->radius + out_m;
    float y = arch->hub.y - radius * cosf(angle_rad), floor = curve_at(&coach->floor, y);
    float z = step < 0 || step > steps ? floor : arch->hub.z + radius * sinf(angle_rad);
    return (Vec3){curve_at(&coach->width, y), y, minf(maxf(z, floor), curve_at(&coach->belt, y))};
}

/* A cut through the arch, from the flank over the lip and in to the wall of the well. */
typedef struct {
    Vec3 root, crest, edge, wall, wall_foot;
} ArchCut;

static ArchCut cut_arch(const Half *half, const Arch *arch, int step) {
    const Hull *hull = half->hull;
    int steps = hull->fineness->arch_steps;
    ArchCut cut = {round_arch(half, arch, step, steps, LIP_M),
                   round_arch(half, arch, step, steps, 0.4f * LIP_M),
                   round_arch(half, arch, step, steps, -0.1f * LIP_M)};
    cut.root.x = hull_flank_at(hull, cut.root.y, cut.root.z) - 0.004f;
    float lip_x = hull_flank_at(hull, cut.edge.y, minf(cut.edge.z, arch->hub.z + arch->radius / 2));
    cut.crest.x = cut.edge.x = lip_x + hull->coach->arches.flare;
    cut.wall = (Vec3){well_x(half, arch), cut.edge.y, cut.edge.z};
    cut.wall_foot = (Vec3){cut.wall.x, cut.wall.y, curve_at(&hull->coach->floor, cut.wall.y)};
    if (!hull->fineness->seams)
        cut.crest = cut.edge;
    return cut;
}

/* The lip is lit as if it were round: from the side at its edge, and more from above at its root.
 */
static Corner lip_corner(const Half *half, const Arch *arch, Vec3 point, float roundness) {
    Corner corner = half_corner(half, point);
    Vec3 away = vec3_unit((Vec3){0, point.y - arch->hub.y, maxf(point.z - arch->hub.z, 0)});
    corner.normal = vec3_step((Vec3){half->right ? -1.0f : 1.0f, 0, 0}, away, roundness);
    return corner;
}

static void add_lip(const Half *half, const Arch *arch, const ArchCut *a, const ArchCut *b) {
    const Finish *finish = &half->hull->coach->arches.finish;
    Corner crest_a = lip_corner(half, arch, a->crest, 0.2f),
           root_a = lip_corner(half, arch, a->root, 0.8f);
    Corner crest_b = lip_corner(half, arch, b->crest, 0.2f),
           root_b = lip_corner(half, arch, b->root, 0.8f);
    Corner edge_a = lip_corner(half, arch, a->edge, 0), edge_b = lip_corner(half, arch, b->edge, 0);
    Scrap scrap;
    scrap_set_quad(&scrap, &crest_a, &crest_b, &root_b, &root_a);
    half_add(half, &scrap, finish, NO_JOINT);
    scrap_set_quad(&scrap, &edge_a, &edge_b, &crest_b, &crest_a);
    half_add(half, &scrap, finish, NO_JOINT);
}

static void add_arch(const Half *half, const Arch *arch) {
    for (int step = -1; step <= half->hull->fineness->arch_steps; step++) {
        ArchCut a = cut_arch(half, arch, step), b = cut_arch(half, arch, step + 1);
        add_lip(half, arch, &a, &b);
        add_lined_quad(half, (Vec3[]){a.wall, b.wall, b.edge, a.edge});
        add_lined_quad(half, (Vec3[]){a.wall_foot, b.wall_foot, b.wall, a.wall});
    }
}

/* From afar, a dark patch on the flank does for an arch. */
static void paint_arch(const Half *half, const Arch *arch) {
    Vec3 points[4];
    for (int i = 0; i < 4; i++) {
        points[i] = round_arch(half, arch, 3 - i, 3, 0.02f);
        points[i].x += 0.004f;
    }
    points[0].z = points[3].z = curve_at(&half->hull->coach->floor, arch->hub.y);
    Scrap scrap;
    set_flat_quad(half, &scrap, points);
    half_add(half, &scrap, &DARK_TRIM, NO_JOINT);
}

/* A point of a section, held in to the well's wall if `y` is in an arch. */
static Vec3 inside_wells(const Half *half, Vec3 point, float y) {
    const Arch *arch = hull_arch_at(half->hull, y);
    if (arch && point.z < arch->hub.z + arch->radius)
        point.x = minf(point.x, well_x(half, arch));
    return point;
}

static Vec3 in_middle(Vec3 point) {
    return (Vec3){0, point.y, point.z};
}

static void add_floor(const Half *half) {
    const Hull *hull = half->hull;
    int stride = hull->fineness->arch_steps ? 1 : 3, last = hull->section_count - 1;
    for (int i = 0; i < last; i += stride) {
        const Section *front = &hull->sections[i];
        const Section *back = &hull->sections[i + stride < last ? i + stride : last];
        float y = (front->y + back->y) / 2;
        Vec3 a = inside_wells(half, front->points[0], y),
             b = inside_wells(half, back->points[0], y);
        add_lined_quad(half, (Vec3[]){in_middle(a), in_middle(b), b, a});
    }
}

/* A wall across the body, at the section nearest `y`. The cabin is on the side of `cabin_y`. */
static void add_bulkhead(const Half *half, float y, float cabin_y) {
    const Hull *hull = half->hull;
    const Section *section = hull->sections;
    for (int i = 1; i < hull->section_count; i++)
        if (!hull->sections[i].inward && fabsf(hull->sections[i].y - y) < fabsf(section->y - y))
            section = &hull->sections[i];
    float foot_z = curve_at(&hull->coach->belt, y) - 0.1f;
    for (int i = 0; i + 1 < hull->point_count; i++) {
        Vec3 low = inside_wells(half, section->points[i], y);
        Vec3 high = inside_wells(half, section->points[i + 1], y);
        /* Level strips as far as the belt, and above that upright ones, which cannot poke out. */
        bool upright = hull->bands[i] > BAND_SHOULDER;
        Vec3 points[] = {low, high, upright ? (Vec3){high.x, high.y, foot_z} : in_middle(high),
                         upright ? (Vec3){low.x, low.y, foot_z} : in_middle(low)};
        Scrap scrap;
        set_flat_quad(half, &scrap, points);
        if (half->right)
            scrap_rewind(&scrap);
        for (int face = 0; face < 2; face++)
            half_line(half, &scrap, &LINING, cabin_y);
    }
}

void half_add_underbody(const Half *half) {
    const Hull *hull = half->hull;
    const Coachwork *coach = hull->coach;
    for (int i = 0; i < hull->arch_count; i++)
        (hull->fineness->arch_steps ? add_arch : paint_arch)(half, &hull->arches[i]);
    add_floor(half);
    add_bulkhead(half, coach->windscreen.min, coach->windscreen.max);
    if (coach->boot.min >= coach->back.max)
        add_bulkhead(half, coach->back.max, coach->windscreen.max);
}
