#include "game/engine/defs/model.h"

#include <string.h>

#include "common/text.h"
#include "game/engine/defs/coachwork.h"
#include "game/engine/defs/model_fields.h"
#include "game/engine/defs/windows.h"

enum {
    MAX_MESH_VERTICES = 200000,
    MAX_NESTING = 8,
    MAX_SHAPES_BUILT = 5000,
    SHAPES_PER_COACHWORK = 100
};

#define PLACE_FIELDS(Struct)                                                                       \
    FIELD(Struct, at, FIELD_FLOAT, "Where it is", -2000, 2000),                                    \
        FIELD(Struct, rotate, FIELD_FLOAT, "Degrees about x, then y, then z", -360, 360)

static const Field SECTION_FIELDS[] = {
    FIELD(LoftSection, y, FIELD_FLOAT, "Where along the loft", -2000, 2000, .required = true),
    FIELD(LoftSection, points, FIELD_LIST,
          "[x, z] up the +x side, from the bottom to the top. The other side is its mirror image",
          2, MAX_OUTLINE_POINTS / 2.0, .required = true, .item = POINT(Vec2)),
    {0},
};
static const Schema SECTION_SCHEMA = {"loft section", sizeof(LoftSection), SECTION_FIELDS};

static const Field PATCH_FIELDS[] = {
    FIELD(LoftPatch, y, FIELD_RANGE, "Covers the faces whose middle is in this stretch", -2000,
          2000, .fallback = {-2000, 2000}),
    FIELD(LoftPatch, edges, FIELD_RANGE, "Edge 0 runs from a section's point 0 to its point 1", 0,
          MAX_OUTLINE_POINTS, .required = true),
    FINISH_FIELDS(LoftPatch),
    {0},
};
static const Schema PATCH_SCHEMA = {"loft patch", sizeof(LoftPatch), PATCH_FIELDS};

static const Field ARCH_FIELDS[] = {
    FIELD(LoftArch, at, FIELD_FLOAT, "[y, z] of the centre", -2000, 2000, .required = true),
    FIELD(LoftArch, radius, FIELD_FLOAT, "Of the notch", 0.01, 100, .required = true),
    FIELD(LoftArch, from_x, FIELD_FLOAT, "Points nearer the middle than this stay", 0, 2000),
    {0},
};
static const Schema ARCH_SCHEMA = {"loft arch", sizeof(LoftArch), ARCH_FIELDS};

static const Field MESH_MORPH_FIELDS[] = {
    FIELD(MeshMorph, name, FIELD_TEXT, "One of the model's morphs", .required = true),
    FIELD(MeshMorph, offsets, FIELD_LIST, "How far each position moves", 0, MAX_MESH_VERTICES,
          .item = POINT(Vec3)),
    {0},
};
static const Schema MESH_MORPH_SCHEMA = {"mesh morph", sizeof(MeshMorph), MESH_MORPH_FIELDS};

static bool check_per_position(const RawMesh *mesh, const char *key, int count, Error *err) {
    return count == 0 || count == mesh->positions.count ||
           error_set(err, "%s has %d entries, expected one for each of the %d positions", key,
                     count, mesh->positions.count);
}

static bool check_mesh(const void *value, Error *err) {
    const RawMesh *mesh = value;
    if (mesh->triangles.count % 3)
        return error_set(err, "triangles has %d entries, expected three for each triangle",
                         mesh->triangles.count);
    for (int i = 0; i < mesh->triangles.count; i++)
        if (mesh->triangles.items[i] >= mesh->positions.count)
            return error_set(err, "triangles[%d] is %d, but there are %d positions", i,
                             mesh->triangles.items[i], mesh->positions.count);
    for (int i = 0; i < mesh->morphs.count; i++)
        if (!check_per_position(mesh, "offsets", mesh->morphs.items[i].offsets.count, err))
            return error_wrap(err, "morphs[%d]", i);
    return check_per_position(mesh, "normals", mesh->normals.count, err) &&
           check_per_position(mesh, "uvs", mesh->uvs.count, err) &&
           check_per_position(mesh, "colors", mesh->colors.count, err);
}

static const Field MESH_FIELDS[] = {
    FIELD(RawMesh, positions, FIELD_LIST, "The vertices", 3, MAX_MESH_VERTICES, .required = true,
          .item = POINT(Vec3)),
    FIELD(RawMesh, normals, FIELD_LIST, "One for each position, or none", 0, MAX_MESH_VERTICES,
          .item = POINT(Vec3)),
    FIELD(RawMesh, uvs, FIELD_LIST, "Likewise; [0, 0] is the texture's top left", 0,
          MAX_MESH_VERTICES, .item = POINT(Vec2)),
    FIELD(RawMesh, colors, FIELD_LIST, "Likewise", 0, MAX_MESH_VERTICES,
          .item = ITEM(Color, FIELD_COLOR, .fallback = {1, 1, 1, 1})),
    FIELD(RawMesh, triangles, FIELD_LIST, "Three positions for each, anticlockwise from outside", 3,
          6 * MAX_MESH_VERTICES, .required = true,
          .item = ITEM(int32_t, FIELD_INT, 0, MAX_MESH_VERTICES)),
    FIELD(RawMesh, morphs, FIELD_LIST, "Exact morph targets", 0, MAX_MORPHS,
          .item = ITEM_STRUCT(MeshMorph, MESH_MORPH_SCHEMA)),
    {0},
};
static const Schema MESH_SCHEMA = {"mesh", sizeof(RawMesh), MESH_FIELDS, .check = check_mesh};

static bool check_loft(const Shape *shape, Error *err) {
    if (shape->loft.count == 1)
        return error_set(err, "loft has 1 section, expected at least 2");
    for (int i = 1; i < shape->loft.count; i++) {
        const LoftSection *section = &shape->loft.items[i], *before = section - 1;
        if (section->points.count != before->points.count)
            return error_set(err, "loft[%d].points has %d entries, expected %d like the others", i,
                             section->points.count, before->points.count);
        if (section->y <= before->y)
            return error_set(err, "loft[%d].y is %g, expected more than the %g before it", i,
                             section->y, before->y);
    }
    return true;
}

static bool check_shape(const void *value, Error *err) {
    const Shape *shape = value;
    int forms = (vec3_length(shape->box) > 0) + (shape->lathe.count > 0) +
                (shape->extrude.count > 0) + (shape->loft.count > 0) + (shape->mesh != NULL) +
                (shape->coachwork != NULL) + (shape->model.name[0] != '\0') +
                (shape->windows != NULL) + (shape->text[0] != '\0');
    if (forms != 1)
        return error_set(err, "expected exactly one of box, lathe, extrude, loft, coachwork, "
                              "windows, text, mesh and model");
    if (shape->text[strspn(shape->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ ")])
        return error_set(err, "text is \"%s\", expected only the capitals A to Z and spaces",
                         shape->text);
    if (shape->lathe.count == 1 || shape->extrude.count == 1 || shape->extrude.count == 2)
        return error_set(err, "too few points: a lathe needs 2 and an extrusion 3");
    bool placed = vec3_length(shape->at) + vec3_length(shape->rotate) > 0 || shape->mirror ||
                  vec3_distance(shape->scale, VEC3_ONE) > 0 || shape->copies > 1 || shape->joint[0];
    if (shape->coachwork && placed)
        return error_set(
            err, "coachwork cannot be moved or copied, though an instance of its model can");
    return check_loft(shape, err);
}

static const Field SHAPE_FIELDS[] = {
    FIELD(Shape, box, FIELD_FLOAT, "A box of this size, centred on `at`", 0, 2000),
    FIELD(Shape, taper, FIELD_FLOAT, "Scales the box's top in x and y", 0, 10, .fallback = {1, 1}),
    FIELD(Shape, lathe, FIELD_LIST, "[radius, z] from the bottom up, turned about z", 0,
          MAX_OUTLINE_POINTS, .item = POINT(Vec2)),
    FIELD(Shape, segments, FIELD_INT, "Around a lathe", 3, 64, .fallback = {10}),
    FIELD(Shape, extrude, FIELD_LIST, "An outline of [x, z], pushed along y. It may be concave", 0,
          MAX_OUTLINE_POINTS, .item = POINT(Vec2)),
    FIELD(Shape, depth, FIELD_FLOAT, "Of an extrusion, centred on `at`", 0, 2000, .fallback = {1}),
    FIELD(Shape, loft, FIELD_LIST, "Cross-sections along y, joined by a skin", 0, 64,
          .item = ITEM_STRUCT(LoftSection, SECTION_SCHEMA)),
    FIELD(Shape, patches, FIELD_LIST, "Parts of a loft with a finish of their own, such as windows",
          0, 32, .item = ITEM_STRUCT(LoftPatch, PATCH_SCHEMA)),
    FIELD(Shape, arches, FIELD_LIST, "Round notches in a loft's sides, for wheels", 0, 8,
          .item = ITEM_STRUCT(LoftArch, ARCH_SCHEMA)),
    FIELD(Shape, coachwork, FIELD_OPTIONAL, "A car's body, with its glass, doors and lids",
          .schema = &COACHWORK_SCHEMA),
    FIELD(Shape, windows, FIELD_OPTIONAL,
          "Rows of windows round a block, with `color` as their glass", .schema = &WINDOWS_SCHEMA),
    FIELD(Shape, text, FIELD_TEXT, "Flat capitals, a metre high and centred on `at`"),
    FIELD(Shape, mesh, FIELD_OPTIONAL, "Plain triangles, as the glTF importer writes",
          .schema = &MESH_SCHEMA),
    FIELD(Shape, model, FIELD_REF, "An instance of another model's shapes", .kind = "models"),
    FINISH_FIELDS(Shape),
    FIELD(Shape, texture, FIELD_REF, "Stretched over the shape as seen from the front or the back",
          .kind = "textures"),
    FIELD(Shape, smooth, FIELD_BOOL, "Blends the light across edges of under 40 degrees"),
    FIELD(Shape, mirror, FIELD_BOOL, "Adds the mirror image across x = 0"),
    FIELD(Shape, jitter, FIELD_FLOAT, "Moves corners at random by this much, for rocks and trees",
          0, 100),
    PLACE_FIELDS(Shape),
    FIELD(Shape, scale, FIELD_FLOAT, "Before it is turned", 0.001, 1000, .fallback = {1, 1, 1}),
    FIELD(Shape, copies, FIELD_INT, "How many times it stands", 1, 256, .fallback = {1}),
    FIELD(Shape, copy_move, FIELD_FLOAT, "From each copy to the next", -2000, 2000),
    FIELD(Shape, copy_rotate, FIELD_FLOAT, "Likewise, in degrees about the model's origin", -360,
          360),
    FIELD(Shape, joint, FIELD_TEXT, "The joint that carries it"),
    LEVEL_FIELDS(Shape),
    {0},
};
static const Schema SHAPE_SCHEMA = {"shape", sizeof(Shape), SHAPE_FIELDS, .check = check_shape};

static const Field SOCKET_FIELDS[] = {
    FIELD(Socket, name, FIELD_TEXT, "An entity's `children` can fill it differently by this name",
          .required = true),
    PLACE_FIELDS(Socket),
    FIELD(Socket, entity, FIELD_REF, "What it asks for", .kind = "entities"),
    FIELD(Socket, model, FIELD_REF, "Replaces that entity's model", .kind = "models"),
    FIELD(Socket, radius, FIELD_FLOAT, "For a wheel, the radius at which its model is drawn", 0,
          100),
    FIELD(Socket, mirror, FIELD_BOOL, "Adds a second socket across x = 0"),
    {0},
};
static const Schema SOCKET_SCHEMA = {"socket", sizeof(Socket), SOCKET_FIELDS};

static const Field JOINT_FIELDS[] = {
    FIELD(Joint, name, FIELD_TEXT, "For shapes and animators", .required = true),
    FIELD(Joint, parent, FIELD_TEXT, "An earlier joint that carries this one"),
    FIELD(Joint, at, FIELD_FLOAT, "The pivot", -2000, 2000),
    FIELD(Joint, axis, FIELD_FLOAT, "What it turns about", -1, 1, .fallback = {0, 0, 1}),
    FIELD(Joint, middle, FIELD_FLOAT,
          "From the pivot to the middle of a door or lid that can tear off", -2000, 2000,
          .fallback = {0, 0.5, 0}),
    FIELD(Joint, hidden, FIELD_BOOL, "Its shapes are drawn only while something reveals them"),
    {0},
};
static const Schema JOINT_SCHEMA = {"joint", sizeof(Joint), JOINT_FIELDS};

static const Field MORPH_FIELDS[] = {
    FIELD(Morph, name, FIELD_TEXT, "For animators", .required = true),
    FIELD(Morph, at, FIELD_FLOAT, "The centre of the change", -2000, 2000),
    FIELD(Morph, radius, FIELD_FLOAT, "It fades out over this distance; 0 takes in everything", 0,
          2000),
    FIELD(Morph, stretch, FIELD_FLOAT, "Multiplies `radius` along each axis", 0.001, 1000,
          .fallback = {1, 1, 1}),
    FIELD(Morph, move, FIELD_FLOAT, "At full weight", -2000, 2000),
    FIELD(Morph, scale, FIELD_FLOAT, "Likewise, about `at`", 0, 100, .fallback = {1, 1, 1}),
    FIELD(Morph, crumple, FIELD_FLOAT, "Likewise, the depth of the creases that it makes", 0, 10),
    {0},
};
static const Schema MORPH_SCHEMA = {"morph", sizeof(Morph), MORPH_FIELDS};

static const Field LOD_FIELDS[] = {
    FIELD(Lod, from_m, FIELD_FLOAT, "Distance from the camera", 1, 5000, .required = true),
    FIELD(Lod, detail, FIELD_FLOAT, "Scales the segments of lathes and arches", 0.05, 1,
          .fallback = {0.5}),
    {0},
};
static const Schema LOD_SCHEMA = {"level of detail", sizeof(Lod), LOD_FIELDS};

int model_find_joint(const Model *model, const char *name) {
    for (int i = 0; i < model->joints.count; i++)
        if (text_equal(model->joints.items[i].name, name))
            return i;
    return -1;
}

int model_find_morph(const Model *model, const char *name) {
    for (int i = 0; i < model->morphs.count; i++)
        if (text_equal(model->morphs.items[i].name, name))
            return i;
    return -1;
}

Vec3 morph_offset(const Morph *morph, Vec3 point) {
    Vec3 away = vec3_sub(point, morph->at), stretch = morph->stretch;
    float distance =
        vec3_length((Vec3){away.x / stretch.x, away.y / stretch.y, away.z / stretch.z});
    if (morph->radius > 0 && distance >= morph->radius)
        return (Vec3){0};
    Vec3 creases = {zigzag(vec3_dot(away, (Vec3){0.5f, 1.7f, 1.3f})),
                    zigzag(vec3_dot(away, (Vec3){1.5f, 0.4f, -1.1f})),
                    zigzag(vec3_dot(away, (Vec3){-0.9f, 1.6f, 0.3f}))};
    Vec3 change = vec3_add(morph->move, vec3_mul(away, vec3_sub(morph->scale, VEC3_ONE)));
    return vec3_scale(vec3_step(change, creases, morph->crumple),
                      morph->radius > 0 ? 1 - smooth_rampf(0, morph->radius, distance) : 1);
}

static bool will_have_joint(const Model *model, const char *name) {
    for (int i = 0; coachwork_of(model) && i < COACH_JOINT_COUNT; i++)
        if (text_equal(COACH_JOINT_NAMES[i], name))
            return true;
    return model_find_joint(model, name) >= 0;
}

static bool check_shape_names(const Model *model, const Shape *shape, Error *err) {
    if (shape->joint[0] && !will_have_joint(model, shape->joint))
        return error_set(err, "joint is \"%s\", expected one of the model's joints", shape->joint);
    for (int i = 0; shape->mesh && i < shape->mesh->morphs.count; i++)
        if (model_find_morph(model, shape->mesh->morphs.items[i].name) < 0)
            return error_set(err, "mesh.morphs[%d].name is not one of the model's morphs", i);
    return true;
}

static bool check_model(const void *value, Error *err) {
    const Model *model = value;
    for (int i = 0; i < model->shapes.count; i++)
        if (!check_shape_names(model, &model->shapes.items[i], err))
            return error_wrap(err, "shapes[%d]", i);
    for (int i = 0; i < model->joints.count; i++) {
        const char *name = model->joints.items[i].parent;
        int parent = model_find_joint(model, name);
        if (name[0] && (parent < 0 || parent >= i))
            return error_set(err, "joints[%d].parent is \"%s\", expected an earlier joint", i,
                             name);
    }
    for (int i = 1; i < model->lods.count; i++)
        if (model->lods.items[i].from_m <= model->lods.items[i - 1].from_m)
            return error_set(err, "lods[%d].from_m must be more than the one before it", i);
    return coachwork_check_rig(model, err);
}

static const Field LAMP_FIELDS[] = {
    FIELD(Lamp, at, FIELD_FLOAT, "Where it is", -2000, 2000),
    FIELD(Lamp, color, FIELD_COLOR, "Of its light", .fallback = {1, 0.7, 0.38, 1}),
    FIELD(Lamp, brightness, FIELD_FLOAT, "On the ground under it; the sun is about 1", 0, 10,
          .fallback = {1}),
    FIELD(Lamp, radius_m, FIELD_FLOAT, "Of the pool of light under it; 0 gives only a halo", 0, 100,
          .fallback = {18}),
    FIELD(Lamp, hidden, FIELD_BOOL, "It has no halo, as when the light spills from a window"),
    {0},
};
static const Schema LAMP_SCHEMA = {"lamp", sizeof(Lamp), LAMP_FIELDS};

static const Field MODEL_FIELDS[] = {
    FIELD(Model, shapes, FIELD_LIST, "What it is made of", 1, 512, .required = true,
          .item = ITEM_STRUCT(Shape, SHAPE_SCHEMA)),
    FIELD(Model, sockets, FIELD_LIST, "Places for other entities", 0, 32,
          .item = ITEM_STRUCT(Socket, SOCKET_SCHEMA)),
    FIELD(Model, joints, FIELD_LIST, "Hinges that carry shapes", 0, MAX_JOINTS,
          .item = ITEM_STRUCT(Joint, JOINT_SCHEMA)),
    FIELD(Model, morphs, FIELD_LIST, "Ways in which it bends or squashes", 0, MAX_MORPHS,
          .item = ITEM_STRUCT(Morph, MORPH_SCHEMA)),
    FIELD(Model, lods, FIELD_LIST, "Levels of detail after the first", 0, MAX_LODS - 1,
          .item = ITEM_STRUCT(Lod, LOD_SCHEMA)),
    FIELD(Model, lamps, FIELD_LIST, "They shine after dark, where the model is scenery", 0, 32,
          .item = ITEM_STRUCT(Lamp, LAMP_SCHEMA)),
    FIELD(Model, visible_m, FIELD_FLOAT, "It is not drawn from further away", 1, 5000,
          .fallback = {400}),
    FIELD(Model, shade_m, FIELD_FLOAT, "Darkens it from its lowest point up to this height", 0,
          100),
    FIELD(Model, shadow, FIELD_FLOAT, "How dark the soft shadow under it is", 0, 1),
    FIELD(Model, core, FIELD_FLOAT,
          "The size of a box that stands on its origin and is wholly inside it. In a town it "
          "shades the ground and hides what is behind",
          0, 2000),
    FIELD(Model, uniform, FIELD_BOOL, "Rivals keep their car's own paint on it, as a taxi would"),
    {0},
};
static const Schema MODEL_SCHEMA = {"model", sizeof(Model), MODEL_FIELDS,
                                    "Lengths are in metres. A model faces -y, with z up.",
                                    check_model};

static bool count_shapes(const Model *model, int depth, long copies, long *total, Error *err) {
    if (depth > MAX_NESTING)
        return error_set(err, "%s is an instance of itself, or models nest more than %d deep",
                         model->asset.name, MAX_NESTING);
    for (int i = 0; i < model->shapes.count; i++) {
        const Shape *shape = &model->shapes.items[i];
        long times = copies * shape->copies * (1 + shape->mirror);
        /* A mesh counts as one shape for each 200 of its triangles. */
        *total += times * (1 + (shape->mesh ? shape->mesh->triangles.count / 600 : 0));
        *total += shape->coachwork ? times * SHAPES_PER_COACHWORK : 0;
        *total += shape->windows ? times * shape->windows->rows : 0;
        if (*total > MAX_SHAPES_BUILT)
            return error_set(err, "with its copies and instances it has more than %d shapes",
                             MAX_SHAPES_BUILT);
        if (shape->model.target && !count_shapes(shape->model.target, depth + 1, times, total, err))
            return false;
    }
    return true;
}

static bool check_instances(const void *definition, Error *err) {
    long total = 0;
    return count_shapes(definition, 0, 1, &total, err);
}

static void add_rig(void *definition, Arena *arena) {
    coachwork_rig(definition, arena);
}

const AssetKind MODEL_KIND = {"models", &MODEL_SCHEMA, .prepare = add_rig,
                              .check_linked = check_instances};
