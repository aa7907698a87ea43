#include "game/view/geometry/coachwork/decals.h"

#include "game/engine/defs/outline.h"

#define LIFT_M 0.004f
#define SIDES_FROM_M 0.015f
/* A decal would be smeared over skin that is turned further from it than this. */
#define LEAST_COSINE 0.12f

/* Where an outline's two axes lie, and the way from the body to the source of the decal. */
typedef struct {
    Vec3 across, along, outward;
} Frame;

static const Frame FRAMES[] = {
    [FROM_FRONT] = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    [FROM_REAR] = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
    [FROM_SIDES] = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}},
    [FROM_ABOVE] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
};

/* One copy of a decal: the prism that its outline sweeps. */
typedef struct {
    const Decal *decal;
    Vec3 outward;
    Plane walls[MAX_DECAL_CORNERS]; /* facing inwards */
    int count;
} Beam;

static int trace_outline(const Decal *decal, int disc_corners, Vec2 *outline) {
    if (decal->outline.count) {
        for (int i = 0; i < decal->outline.count; i++)
            outline[i] = decal->outline.items[i];
        return decal->outline.count;
    }
    if (decal->disc.z > 0) {
        for (int i = 0; i < disc_corners; i++) {
            float angle_rad = 2 * PI * (float)i / (float)disc_corners;
            outline[i] = (Vec2){decal->disc.x + decal->disc.z * cosf(angle_rad),
                                decal->disc.y + decal->disc.z * sinf(angle_rad)};
        }
        return disc_corners;
    }
    for (int i = 0; i < 4; i++)
        outline[i] = (Vec2){decal->rect[i == 1 || i == 2 ? 2 : 0], decal->rect[i < 2 ? 1 : 3]};
    return 4;
}

static Vec3 in_frame(const Frame *frame, Vec2 point, Vec3 flip) {
    return vec3_mul(vec3_step(vec3_scale(frame->across, point.x), frame->along, point.y), flip);
}

static Beam aim(const Decal *decal, int disc_corners, int copy, bool mirrored) {
    const Frame *frame = &FRAMES[decal->from];
    Vec3 flip = {mirrored ? -1.0f : 1.0f, 1, 1};
    Vec2 outline[MAX_DECAL_CORNERS];
    Beam beam = {decal, vec3_mul(frame->outward, flip),
                 .count = trace_outline(decal, disc_corners, outline)};
    float turn = signf(outline_area(outline, beam.count));
    for (int i = 0; i < beam.count; i++) {
        Vec2 from = outline[i], to = outline[(i + 1) % beam.count];
        Vec2 inward = {turn * (from.y - to.y), turn * (to.x - from.x)};
        Vec2 point = {from.x + (float)copy * decal->copy_move.x,
                      from.y + (float)copy * decal->copy_move.y};
        beam.walls[i] =
            (Plane){in_frame(frame, point, flip), vec3_unit(in_frame(frame, inward, flip))};
    }
    return beam;
}

static bool may_land(const Beam *beam, const DecalTarget *target, const Facet *facet) {
    const Vertex *vertices = target->mesh->vertices.items;
    Vec3 a = vertices[facet->corners[0]].position, b = vertices[facet->corners[1]].position,
         c = vertices[facet->corners[2]].position;
    if (facet->glass != beam->decal->on_glass || (a.y - target->middle_y) * beam->outward.y < 0)
        return false;
    for (const Plane *wall = beam->walls; wall != beam->walls + beam->count; wall++)
        if (plane_height(*wall, a) <= 0 && plane_height(*wall, b) <= 0 &&
            plane_height(*wall, c) <= 0)
            return false;
    return vec3_dot(vec3_unit(triangle_facing(a, b, c)), beam->outward) > LEAST_COSINE;
}

static Corner lifted(const Beam *beam, Corner corner) {
    Vec3 away = vec3_lerp(beam->outward, corner.normal, 0.5f);
    corner.position =
        vec3_step(vec3_step(corner.position, away, LIFT_M), beam->outward, beam->decal->raise);
    return corner;
}

static bool is_on_outline(const Beam *beam, const Corner *from, const Corner *to) {
    for (const Plane *wall = beam->walls; wall != beam->walls + beam->count; wall++)
        if (plane_height(*wall, from->position) + plane_height(*wall, to->position) < 1e-4f)
            return true;
    return false;
}

static void add_sides(const Beam *beam, const Scrap *base, int joint, Mesh *mesh) {
    for (int i = 0; i < base->count; i++) {
        const Corner *from = &base->corners[i], *to = &base->corners[(i + 1) % base->count];
        if (!is_on_outline(beam, from, to))
            continue;
        Corner over_from = lifted(beam, *from), over_to = lifted(beam, *to);
        Scrap side;
        scrap_set_quad(&side, from, to, &over_to, &over_from);
        scrap_flatten(&side);
        scrap_add(&side, &beam->decal->finish, joint, mesh);
    }
}

static void land(const Beam *beam, const DecalTarget *target, const Facet *facet) {
    const Decal *decal = beam->decal;
    Mesh *mesh = target->mesh;
    Scrap scrap;
    scrap.count = 3;
    for (int i = 0; i < 3; i++) {
        const Vertex *vertex = &mesh->vertices.items[facet->corners[i]];
        scrap.corners[i] = (Corner){vertex->position, vertex->normal, .shade = 1};
        if (mesh->morphs)
            scrap.corners[i].dents = mesh->morphs[facet->corners[i]];
    }
    for (int i = 0; i < beam->count; i++)
        scrap_cut(&scrap, beam->walls[i]);
    int joint = decal->reversing ? target->reversing_joint : facet->joint;
    if (decal->raise >= SIDES_FROM_M && scrap.count >= 3)
        add_sides(beam, &scrap, joint, mesh);
    for (int i = 0; i < scrap.count; i++)
        scrap.corners[i] = lifted(beam, scrap.corners[i]);
    scrap_add(&scrap, &decal->finish, joint, mesh);
}

void decal_cast(const Decal *decal, const DecalTarget *target) {
    if (decal->reversing && target->reversing_joint == NO_JOINT)
        return;
    bool both_sides = decal->mirror || decal->from == FROM_SIDES;
    for (int copy = 0; copy < decal->copies; copy++) {
        for (int side = 0; side <= both_sides; side++) {
            Beam beam = aim(decal, target->disc_corners, copy, side);
            for (size_t i = 0; i < target->facets.count; i++)
                if (may_land(&beam, target, &target->facets.items[i]))
                    land(&beam, target, &target->facets.items[i]);
        }
    }
}
