#include <stdlib.h>

#include "game/view/geometry/coachwork/half.h"

#define SEAM_M 0.011f
#define PANEL_DEPTH_M 0.09f
/* Light is blended between cells that are turned no further from each other than this. */
#define GENTLE_COSINE 0.6f

static const Finish GLASS = {.color = {0.02f, 0.042f, 0.085f, 1}, .gloss = 1};

/* From a cell to its corners, in sections and points. */
static const int AROUND[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

typedef enum { CELL_PAINT, CELL_CREASE, CELL_GLASS, CELL_OPEN } CellKind;

/* The skin between two sections and two points of each. */
typedef struct {
    CellKind kind;
    const Finish *finish;
    int joint;
    float y;
    Vec3 normal;  /* on the left side */
    float weight; /* in its neighbours' normals: wide cells stay flat, and bevels look round */
} Cell;

typedef struct {
    const Half *half;
    Cell cells[MAX_SECTIONS][MAX_SECTION_POINTS];
    Corner corners[MAX_SECTIONS][MAX_SECTION_POINTS];
} Skin;

static CellKind kind_of(const Coachwork *coach, Band band, float y) {
    if (band >= BAND_WINDOW && coach->open_top && y > coach->windscreen.max && y < coach->back.max)
        return CELL_OPEN;
    if (band == BAND_TOP &&
        (range_holds(coach->windscreen, y) || range_holds(coach->rear_window, y)))
        return CELL_GLASS;
    for (int i = 0; band == BAND_WINDOW && i < coach->side_windows.count; i++)
        if (range_holds(coach->side_windows.items[i], y))
            return CELL_GLASS;
    return band == BAND_CREASE ? CELL_CREASE : CELL_PAINT;
}

static const Finish *coat_of(const Half *half, Band band, float y) {
    const Coachwork *coach = half->hull->coach;
    for (int i = coach->coats.count - 1; i >= 0; i--) {
        const Coat *coat = &coach->coats.items[i];
        if (coat->bands & 1U << band && range_holds(coat->y, y))
            return &coat->finish;
    }
    return half->paint;
}

static int joint_of(const Half *half, Band band, float y, const Section *front) {
    const Coachwork *coach = half->hull->coach;
    if (front[0].inward || front[1].inward) {
        bool in_tailgate = coach->tailgate && band > BAND_CREASE && front[0].inward > 0;
        return in_tailgate && y > coach->windscreen.min ? half->joints[COACH_BOOT] : NO_JOINT;
    }
    if (band > BAND_SILL && band <= BAND_WINDOW && range_holds(coach->doors, y))
        return half->joints[half->right ? COACH_RIGHT_DOOR : COACH_LEFT_DOOR];
    if (band == BAND_TOP && range_holds(coach->bonnet, y))
        return half->joints[COACH_BONNET];
    return band == BAND_TOP && range_holds(coach->boot, y) ? half->joints[COACH_BOOT] : NO_JOINT;
}

static Cell describe_cell(const Half *half, int section, int point) {
    const Section *front = &half->hull->sections[section];
    const Vec3 *near = &front[0].points[point], *far = &front[1].points[point];
    Band band = half->hull->bands[point];
    float y = (front[0].y + front[1].y) / 2;
    bool across_end = front[0].inward || front[1].inward;
    CellKind kind = kind_of(half->hull->coach, band, y);
    if (across_end && kind != CELL_CREASE)
        kind = CELL_PAINT;
    Vec3 facing = vec3_cross(vec3_sub(far[1], near[0]), vec3_sub(near[1], far[0]));
    return (Cell){kind,
                  kind == CELL_GLASS ? &GLASS : coat_of(half, band, y),
                  joint_of(half, band, y, front),
                  y,
                  vec3_unit(facing),
                  sqrtf(vec3_length(facing))};
}

/* NULL off the edge of the grid. */
static const Cell *cell_at(const Skin *skin, int section, int point) {
    const Hull *hull = skin->half->hull;
    bool inside = section >= 0 && section + 1 < hull->section_count && point >= 0 &&
                  point + 1 < hull->point_count;
    return inside ? &skin->cells[section][point] : NULL;
}

/* The corner of the grid as `cell` has it. */
static Corner corner_of(const Skin *skin, const Cell *cell, int section, int point) {
    Corner corner = skin->corners[section][point];
    Vec3 sum = {0};
    for (int i = 0; i < 4; i++) {
        const Cell *other = cell_at(skin, section - AROUND[i][0], point - AROUND[i][1]);
        if (other && other->kind == cell->kind &&
            vec3_dot(other->normal, cell->normal) > GENTLE_COSINE)
            sum = vec3_step(sum, other->normal, other->weight);
    }
    sum.x *= corner.position.x == 0 ? 0.0f : skin->half->right ? -1.0f : 1.0f;
    corner.normal = vec3_unit(sum);
    if (cell->kind == CELL_GLASS) {
        /* Paler towards the top, as if it held the sky. */
        const Coachwork *coach = skin->half->hull->coach;
        float belt = curve_at(&coach->belt, cell->y);
        corner.shade = lerpf(0.5f, 2.4f, rampf(0, 0.5f, corner.position.z - belt));
    }
    return corner;
}

static float arch_z(const Arch *arch, float y) {
    float along = y - arch->hub.y;
    return arch->hub.z + sqrtf(maxf(arch->radius * arch->radius - along * along, 0));
}

static void cut_out_arch(Scrap *scrap, const Arch *arch, const Section *front) {
    Vec3 from = {0, front[0].y, arch_z(arch, front[0].y)};
    Vec3 to = {0, front[1].y, arch_z(arch, front[1].y)};
    scrap_cut(scrap, (Plane){from, vec3_unit((Vec3){0, from.z - to.z, to.y - from.y})});
}

/* A dark line along each side of the cell at which its door or lid ends. */
static void add_seams(const Skin *skin, const Scrap *quad, int section, int point) {
    static const int BEYOND[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const Cell *cell = &skin->cells[section][point];
    Finish dark = {.color = color_scale(cell->finish->color, 0.22f), .paint = cell->finish->paint};
    for (int side = 0; side < 4; side++) {
        const Cell *other = cell_at(skin, section + BEYOND[side][0], point + BEYOND[side][1]);
        if (!other || other->joint == cell->joint || other->kind == CELL_OPEN)
            continue;
        const Corner *a = &quad->corners[side], *b = &quad->corners[(side + 1) % 4];
        const Corner *c = &quad->corners[(side + 2) % 4], *d = &quad->corners[(side + 3) % 4];
        Corner by_b =
            corner_lerp(b, c, SEAM_M / maxf(vec3_distance(b->position, c->position), SEAM_M));
        Corner by_a =
            corner_lerp(a, d, SEAM_M / maxf(vec3_distance(a->position, d->position), SEAM_M));
        Scrap seam;
        scrap_set_quad(&seam, a, b, &by_b, &by_a);
        for (Corner *corner = seam.corners; corner != seam.corners + 4; corner++)
            corner->position = vec3_step(corner->position, corner->normal, 0.0015f);
        half_add(skin->half, &seam, &dark, cell->joint);
    }
}

/* Glass has joints of its own, so that it can be drawn clear. */
static int glass_joint(const Half *half, const Cell *cell) {
    if (cell->joint == NO_JOINT)
        return half->joints[COACH_GLASS];
    if (cell->joint == half->joints[COACH_BOOT])
        return half->joints[COACH_BOOT_GLASS];
    return half->joints[half->right ? COACH_RIGHT_GLASS : COACH_LEFT_GLASS];
}

static void add_for_decals(const Half *half, Scrap *scrap, const Cell *cell) {
    DecalTarget *target = half->target;
    uint32_t first = (uint32_t)target->mesh->vertices.count;
    half_add(half, scrap, cell->finish,
             cell->kind == CELL_GLASS ? glass_joint(half, cell) : cell->joint);
    for (int i = 2; i < scrap->count; i++)
        *GROWING_PUSH(target->facets) =
            (Facet){{first, first + i - 1, first + i}, cell->joint, cell->kind == CELL_GLASS};
}

static void set_scrap(const Skin *skin, Scrap *scrap, int section, int point) {
    const Cell *cell = &skin->cells[section][point];
    scrap->count = 4;
    for (int i = 0; i < 4; i++)
        scrap->corners[i] = corner_of(skin, cell, section + AROUND[i][0], point + AROUND[i][1]);
}

static bool is_within_panel(const Skin *skin, int joint, int section, int point) {
    for (int i = 0; i < 4; i++) {
        const Cell *cell = cell_at(skin, section - AROUND[i][0], point - AROUND[i][1]);
        if (cell && (cell->joint != joint || cell->kind == CELL_GLASS))
            return false;
    }
    return true;
}

/* It meets the skin all round the panel's edge and sinks away inside that, for thickness. */
static void add_panel_back(const Skin *skin, int section, int point, const Arch *arch) {
    const Half *half = skin->half;
    const Cell *cell = &skin->cells[section][point];
    Vec3 inward = {0, 0, -0.5f};
    if (half->hull->bands[point] <= BAND_WINDOW && cell->joint != half->joints[COACH_BOOT])
        inward = (Vec3){half->right ? 1.0f : -1.0f, 0, 0};
    Scrap scrap;
    set_scrap(skin, &scrap, section, point);
    for (int i = 0; i < 4; i++)
        if (is_within_panel(skin, cell->joint, section + AROUND[i][0], point + AROUND[i][1]))
            scrap.corners[i].position = vec3_step(scrap.corners[i].position, inward, PANEL_DEPTH_M);
    if (arch)
        cut_out_arch(&scrap, arch, &half->hull->sections[section]);
    Finish back = {.color = color_scale(cell->finish->color, 0.55f), .paint = cell->finish->paint};
    scrap_turn_over(&scrap);
    for (int i = 0; i < COACH_BACKS; i++)
        if (half->joints[i] == cell->joint)
            half_add(half, &scrap, &back, half->joints[COACH_BACKS + i]);
}

static void add_cell(const Skin *skin, int section, int point) {
    const Half *half = skin->half;
    const Hull *hull = half->hull;
    const Cell *cell = &skin->cells[section][point];
    Scrap scrap;
    set_scrap(skin, &scrap, section, point);
    const Arch *arch = hull->bands[point] < BAND_WINDOW ? hull_arch_at(hull, cell->y) : NULL;
    if (arch)
        cut_out_arch(&scrap, arch, &hull->sections[section]);
    else if (hull->fineness->seams && cell->joint != NO_JOINT && cell->kind != CELL_GLASS)
        add_seams(skin, &scrap, section, point);
    add_for_decals(half, &scrap, cell);
    if (cell->kind != CELL_GLASS && cell->joint == NO_JOINT) {
        half_line(half, &scrap, &LINING, cell->y);
    } else if (cell->kind != CELL_GLASS) {
        add_panel_back(skin, section, point, arch);
    } else if (hull->coach->open_top) {
        scrap_turn_over(&scrap);
        scrap_add(&scrap, &GLASS, glass_joint(half, cell), half->target->mesh);
    }
}

void half_add_skin(const Half *half) {
    const Hull *hull = half->hull;
    AUTO_FREE Skin *skin = memory_resize(NULL, 1, sizeof *skin);
    skin->half = half;
    for (int section = 0; section < hull->section_count; section++) {
        for (int point = 0; point < hull->point_count; point++) {
            skin->corners[section][point] =
                half_corner(half, hull->sections[section].points[point]);
            if (cell_at(skin, section, point))
                skin->cells[section][point] = describe_cell(half, section, point);
        }
    }
    for (int section = 0; section + 1 < hull->section_count; section++)
        for (int point = 0; point + 1 < hull->point_count; point++)
            if (skin->cells[section][point].kind != CELL_OPEN)
                add_cell(skin, section, point);
}
