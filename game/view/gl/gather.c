#include "game/view/gl/gather.h"

#include "game/view/geometry/model_mesh.h"

/* The chase camera's own car is within this. */
#define FULL_DETAIL_WITHIN_M 11.0f
/* Scenery grows out of the ground over this last share of its range, so that it does not pop. */
#define GROWING_SHARE 0.1f

typedef struct {
    const GpuMesh *mesh;
    int level;
    Vec3 center;
    float distance_m;
} Sighting;

static bool is_hidden(const Gathering *gathering, Vec3 center, Vec3 half_size) {
    return gathering->skyline &&
           skyline_hides(gathering->skyline, vec3_step(center, VEC3_UP, half_size.z),
                         vec3_length((Vec3){half_size.x, half_size.y}));
}

static bool sight(const Gathering *gathering, const Model *model, Pose pose, Vec3 offset,
                  Vec3 scale, float detail, Sighting *seen) {
    seen->distance_m = vec3_distance(pose.position, gathering->eye);
    if (seen->distance_m > model->visible_m * detail)
        return false;
    seen->level = model_level_at(
        model, seen->distance_m < FULL_DETAIL_WITHIN_M ? 0 : seen->distance_m / detail);
    while (seen->level < gathering->finest_level && seen->level < model->lods.count)
        seen->level++;
    seen->mesh = resources_model(gathering->resources, model, seen->level);
    const PackedMesh *mesh = seen->mesh->packed;
    seen->center = pose_to_world(pose, vec3_add(offset, vec3_mul(mesh->center, scale)));
    /* With room for the shadow, and for joints and morphs to swing out. */
    float radius_m = 1.3f * mesh->radius_m * maxf(fabsf(scale.x), maxf(scale.y, scale.z));
    if (mesh->index_count == 0 || !camera_sees(gathering->bounds, seen->center, radius_m))
        return false;
    if (!gathering->skyline)
        return true;
    Vec3 half = vec3_mul(vec3_sub(mesh->bounds.high, mesh->center), scale);
    /* What has a core stands upright, and so has a tighter fit. */
    return model->core.z > 0 ? !is_hidden(gathering, seen->center, half)
                             : !is_hidden(gathering, seen->center, (Vec3){radius_m, 0, radius_m});
}

static void add_patch(const Gathering *gathering, const Drawable *drawable, Pose pose,
                      const Sighting *seen) {
    if (!gathering->patches || drawable->model->shadow == 0)
        return;
    const Bounds *bounds = &seen->mesh->packed->bounds;
    ShadowCaster caster = {seen->center,
                           vec3_mul(vec3_sub(bounds->high, bounds->low), drawable->scale),
                           pose.rotation,
                           drawable->ground,
                           drawable->ground_normal,
                           gathering->patch_color};
    caster.color.a *=
        drawable->model->shadow * rampf(1, 0.75f, seen->distance_m / gathering->patch_reach_m);
    shadow_patch_add(gathering->patches, &caster, gathering->patch_sunward, seen->distance_m);
}

/* Parts whose joints are at rest go as one item, and so in one call. */
static void add_parts(Batch *batch, const Drawable *drawable, Pose pose, BatchItem item) {
    const Model *model = drawable->model;
    const PackedMesh *mesh = item.mesh->packed;
    Pose joints[MAX_JOINTS];
    model_pose_joints(model, drawable->joints_rad, joints);
    uint32_t resting = 0, moved = 0;
    for (int i = 0; i < mesh->part_count; i++) {
        int joint = mesh->parts[i].joint;
        if (model_shows(model, drawable->showing, joint))
            *(joint == NO_JOINT || joints[joint].rotation.w == 1 ? &resting : &moved) |=
                JOINT_BIT(joint);
    }
    for (int joint = NO_JOINT; joint < model->joints.count; joint++) {
        item.joints = joint == NO_JOINT ? resting : moved & JOINT_BIT(joint);
        if (!item.joints)
            continue;
        instance_place(&item.instance, pose, drawable->offset, drawable->scale,
                       joint == NO_JOINT ? POSE_IDENTITY : joints[joint]);
        *GROWING_PUSH(batch->items) = item;
    }
}

static void add_model(const Gathering *gathering, const Drawable *drawable, Pose pose,
                      const Sighting *seen, Vec3 lamplight) {
    add_patch(gathering, drawable, pose, seen);
    BatchItem item = {
        resources_bent_model(gathering->resources, drawable->model, seen->level, drawable->morphs),
        .mirrored = drawable->scale.x < 0, .distance_m = seen->distance_m,
        .instance = {.main = drawable->main,
                     .secondary = drawable->secondary,
                     .lamplight = {lamplight.x, lamplight.y, lamplight.z, 0}}};
    item.instance.main.a = drawable->brake_light;
    add_parts(gathering->batch, drawable, pose, item);
}

void gather_drawable(const Gathering *gathering, const Drawable *drawable, Pose pose) {
    Sighting seen;
    if (sight(gathering, drawable->model, pose, drawable->offset, drawable->scale,
              gathering->detail, &seen))
        add_model(gathering, drawable, pose, &seen,
                  gathering->lamps ? lamplight_at(gathering->lamps, pose.position) : (Vec3){0});
}

void gather_figure(const Gathering *gathering, const Figure *figure, Pose pose) {
    for (size_t i = 0; i < figure->parts.count; i++)
        gather_drawable(gathering, &figure->parts.items[i],
                        pose_compose(pose, figure->parts.items[i].pose));
}

void gather_standing(const Gathering *gathering, Drawable *drawable, float reach, Vec3 lamplight) {
    float detail = gathering->detail * reach;
    Sighting seen;
    if (!sight(gathering, drawable->model, drawable->pose, (Vec3){0}, drawable->scale, detail,
               &seen))
        return;
    float grown =
        rampf(1, 1 - GROWING_SHARE, seen.distance_m / (drawable->model->visible_m * detail));
    drawable->scale = vec3_scale(drawable->scale, maxf(grown, 0.01f));
    add_model(gathering, drawable, drawable->pose, &seen, lamplight);
}

void gather_scenery(const Gathering *gathering, const Landscape *landscape, int time_ms) {
    for (size_t i = 0; i < landscape->scenery.count; i++) {
        const Fixture *fixture = &landscape->scenery.items[i];
        Drawable drawable = {fixture->model,
                             .pose = fixture->pose,
                             .scale = fixture->scale,
                             .main = fixture_paint(fixture, time_ms),
                             .secondary = {1, 1, 1, 1},
                             .ground = fixture->pose.position,
                             .ground_normal = fixture->ground_normal};
        gather_standing(gathering, &drawable, fixture->reach, landscape->scenery_lamplight[i]);
    }
}

void gather_mesh(Batch *batch, const GpuMesh *mesh, Vec3 position, float scale, float distance_m) {
    *GROWING_PUSH(batch->items) = (BatchItem){mesh, ~0U, .distance_m = distance_m,
                                              .instance.rows = {{scale, 0, 0, position.x},
                                                                {0, scale, 0, position.y},
                                                                {0, 0, scale, position.z}}};
}

bool gather_sees_box(const Gathering *gathering, Bounds box) {
    const Camera *camera = gathering->bounds;
    for (int i = 0; i < 6; i++) {
        Vec3 inward = {camera->planes[i][0], camera->planes[i][1], camera->planes[i][2]};
        Vec3 furthest = vec3_max(vec3_mul(inward, box.low), vec3_mul(inward, box.high));
        if (vec3_dot(furthest, VEC3_ONE) + camera->planes[i][3] < 0)
            return false;
    }
    return !is_hidden(gathering, vec3_lerp(box.low, box.high, 0.5f),
                      vec3_scale(vec3_sub(box.high, box.low), 0.5f));
}

float gather_distance_m(const Gathering *gathering, Bounds box) {
    return vec3_distance(vec3_min(vec3_max(gathering->eye, box.low), box.high), gathering->eye);
}

void gather_patch(const Gathering *gathering, const LandscapePatch *patch, const GpuPatch *meshes) {
    if (!gather_sees_box(gathering, patch->near.bounds))
        return;
    float distance_m = gather_distance_m(gathering, patch->near.bounds);
    bool far = patch->far.index_count > 0 && distance_m > patch->far_from_m * gathering->detail;
    gather_mesh(gathering->batch, far ? &meshes->far : &meshes->near, (Vec3){0}, 1, distance_m);
}

void gather_ground(const Gathering *gathering, const Landscape *landscape, const GpuPatch *meshes,
                   PatchKind kind) {
    for (size_t i = 0; i < landscape->patches.count; i++)
        if (landscape->patches.items[i].kind == kind)
            gather_patch(gathering, &landscape->patches.items[i], &meshes[i]);
}
