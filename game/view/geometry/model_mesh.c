#include "game/view/geometry/model_mesh.h"

#include "common/text.h"
#include "game/engine/defs/coachwork.h"
#include "game/view/geometry/coachwork/body_mesh.h"
#include "game/view/geometry/facade.h"
#include "game/view/geometry/solids.h"

/* For a mesh that brings none: each vertex gets the sum of its triangles' normals. */
static void derive_normals(Mesh *mesh, const RawMesh *raw) {
    for (const int32_t *corner = raw->triangles.items;
         corner != raw->triangles.items + raw->triangles.count; corner += 3) {
        const Vec3 *at = raw->positions.items;
        Vec3 normal = triangle_facing(at[corner[0]], at[corner[1]], at[corner[2]]);
        for (int i = 0; i < 3; i++) {
            Vec3 *sum = &mesh->vertices.items[corner[i]].normal;
            *sum = vec3_add(*sum, normal);
        }
    }
}

static void build_raw(const Model *model, const Shape *shape, Mesh *mesh) {
    const RawMesh *raw = shape->mesh;
    for (int i = 0; i < raw->positions.count; i++) {
        Vertex *vertex = GROWING_PUSH(mesh->vertices);
        *vertex = (Vertex){raw->positions.items[i],
                           raw->normals.count ? raw->normals.items[i] : (Vec3){0},
                           raw->uvs.count ? raw->uvs.items[i] : (Vec2){0}, shape->finish};
        if (raw->colors.count)
            vertex->finish.color = color_tint(vertex->finish.color, raw->colors.items[i]);
    }
    MeshPart *part = mesh_part(mesh, shape->texture.target, NO_JOINT);
    for (int i = 0; i < raw->triangles.count; i++)
        *GROWING_PUSH(part->indices) = (uint32_t)raw->triangles.items[i];
    if (!raw->normals.count)
        derive_normals(mesh, raw);
    if (raw->morphs.count)
        mesh->morphs = memory_zeroed(raw->positions.count, sizeof(MorphOffsets));
    for (int m = 0; m < raw->morphs.count; m++) {
        const MeshMorph *morph = &raw->morphs.items[m];
        for (int i = 0; i < morph->offsets.count; i++)
            mesh->morphs[i].by_morph[model_find_morph(model, morph->name)] =
                morph->offsets.items[i];
    }
}

/* Adds one copy of a shape's piece, scaled, placed and perhaps mirrored. */
static void stamp(Mesh *mesh, const Mesh *piece, Vec3 scale, Pose pose, bool mirrored, int joint) {
    Vec3 flip = {mirrored ? -1.0f : 1.0f, 1, 1};
    Vec3 normal_scale = {1 / scale.x, 1 / scale.y, 1 / scale.z};
    uint32_t first = (uint32_t)mesh->vertices.count;
    mesh_add_vertices(mesh, piece->vertices.count);
    for (size_t i = 0; i < piece->vertices.count; i++) {
        Vertex vertex = piece->vertices.items[i];
        vertex.position = vec3_mul(pose_to_world(pose, vec3_mul(vertex.position, scale)), flip);
        vertex.normal = vec3_unit(
            vec3_mul(quat_rotate(pose.rotation, vec3_mul(vertex.normal, normal_scale)), flip));
        mesh->vertices.items[first + i] = vertex;
    }
    for (size_t i = 0; mesh->morphs && i < piece->vertices.count; i++) {
        mesh->morphs[first + i] = (MorphOffsets){0};
        for (int m = 0; piece->morphs && m < MAX_MORPHS; m++)
            mesh->morphs[first + i].by_morph[m] = vec3_mul(
                quat_rotate(pose.rotation, vec3_mul(piece->morphs[i].by_morph[m], scale)), flip);
    }
    for (size_t p = 0; p < piece->parts.count; p++) {
        const MeshPart *from = &piece->parts.items[p];
        MeshPart *to = mesh_part(mesh, from->texture, joint);
        for (size_t i = 0; i < from->indices.count; i += 3) {
            const uint32_t *corner = &from->indices.items[i];
            mesh_add_triangle(to, first + corner[0], first + corner[mirrored ? 2 : 1],
                              first + corner[mirrored ? 1 : 2]);
        }
    }
}

static void add_morphs(const Model *model, size_t first, Mesh *mesh) {
    for (size_t i = first; mesh->morphs && i < mesh->vertices.count; i++) {
        for (int m = 0; m < model->morphs.count; m++) {
            Vec3 *offset = &mesh->morphs[i].by_morph[m];
            *offset = vec3_add(
                *offset, morph_offset(&model->morphs.items[m], mesh->vertices.items[i].position));
        }
    }
}

/* The mirror image of what is on a car's left door is on its right one. */
static int joint_of(const Model *model, const Shape *shape, bool mirrored) {
    bool swaps = mirrored && coachwork_of(model) &&
                 text_equal(shape->joint, COACH_JOINT_NAMES[COACH_LEFT_DOOR]);
    const char *name = swaps ? COACH_JOINT_NAMES[COACH_RIGHT_DOOR] : shape->joint;
    return name[0] ? model_find_joint(model, name) : NO_JOINT;
}

typedef struct {
    int level;
    float detail;
    bool instanced; /* in another model, where it has no joints of its own */
} Build;

static void add_shapes(const Model *model, Build build, Mesh *mesh);

static void add_copies(const Model *model, const Shape *shape, Build build, Mesh *mesh) {
    AUTO(mesh_free) Mesh piece = {0};
    if (shape->model.target)
        add_shapes(shape->model.target, (Build){build.level, build.detail, true}, &piece);
    else if (shape->mesh)
        build_raw(model, shape, &piece);
    else if (shape->windows)
        windows_build(shape, build.level, &piece);
    else if (shape->text[0])
        lettering_build(shape, &piece);
    else
        solid_build(shape, build.detail, &piece);
    Pose pose = {shape->at, quat_from_degrees(shape->rotate)};
    Pose onward = {shape->copy_move, quat_from_degrees(shape->copy_rotate)};
    size_t first = mesh->vertices.count;
    for (int copy = 0; copy < shape->copies; copy++) {
        for (int side = 0; side <= shape->mirror; side++)
            stamp(mesh, &piece, shape->scale, pose, side, joint_of(model, shape, side));
        pose = pose_compose(onward, pose);
    }
    add_morphs(model, first, mesh);
}

static void add_shapes(const Model *model, Build build, Mesh *mesh) {
    for (const Shape *shape = model->shapes.items;
         shape != model->shapes.items + model->shapes.count; shape++) {
        if (build.level < shape->first_lod || build.level > shape->last_lod)
            continue;
        if (shape->coachwork)
            body_mesh_add(model, shape, build.level, build.detail, build.instanced, mesh);
        else if (!build.instanced ||
                 model_shows(model, (Showing){0}, joint_of(model, shape, false)))
            add_copies(model, shape, build, mesh);
    }
}

/* A stand-in for ambient occlusion: less of the sky reaches what is near the ground. */
static void shade_foot(const Model *model, Mesh *mesh) {
    float foot_z = maxf(mesh_bounds(mesh).low.z, 0);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        Vertex *vertex = &mesh->vertices.items[i];
        float open = rampf(0, model->shade_m, vertex->position.z - foot_z);
        vertex->finish.color = color_scale(vertex->finish.color, lerpf(0.55f, 1, open));
    }
}

void model_mesh_build(const Model *model, int level, Mesh *mesh) {
    if (model->morphs.count)
        mesh->morphs = memory_zeroed(1, sizeof(MorphOffsets));
    add_shapes(model, (Build){level, level ? model->lods.items[level - 1].detail : 1}, mesh);
    if (model->shade_m > 0)
        shade_foot(model, mesh);
}

int model_level_at(const Model *model, float distance_m) {
    int level = 0;
    while (level < model->lods.count && distance_m >= model->lods.items[level].from_m)
        level++;
    return level;
}

void model_pose_joints(const Model *model, const float *angles_rad, Pose *poses) {
    for (int i = 0; i < model->joints.count; i++) {
        const Joint *joint = &model->joints.items[i];
        Quat turn = quat_around(vec3_unit(joint->axis), angles_rad[i]);
        poses[i] = (Pose){vec3_sub(joint->at, quat_rotate(turn, joint->at)), turn};
        if (joint->parent[0])
            poses[i] = pose_compose(poses[model_find_joint(model, joint->parent)], poses[i]);
    }
}
