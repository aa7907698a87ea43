/* The hinges and dents that follow from a body's lines. */
#include "game/engine/defs/coachwork.h"

#include "common/text.h"

enum { DENT_COUNT = 9 };

const char *const COACH_JOINT_NAMES[COACH_JOINT_COUNT] = {
    "left_door",       "right_door",  "bonnet",     "boot",        "left_door_back",
    "right_door_back", "bonnet_back", "boot_back",  "inside",      "reversing",
    "racer",           "glass",       "left_glass", "right_glass", "boot_glass",
};

typedef struct {
    Joint joints[COACH_JOINT_COUNT];
    Morph dents[DENT_COUNT];
} Rig;

/* On the middle line of the body's top. */
static Vec3 on_top(const Coachwork *coach, float y) {
    float z = lerpf(curve_at(&coach->deck, y), curve_at(&coach->roof, y),
                    coachwork_cabin_share(coach, y));
    return (Vec3){0, y, z};
}

static Joint lid_hinge(Vec3 at, Vec3 far_edge) {
    Vec3 middle = vec3_scale(vec3_sub(far_edge, at), 0.5f);
    return (Joint){.at = at, .axis = {signf(middle.y), 0, 0}, .middle = middle};
}

static Joint door_hinge(const Coachwork *coach, float side) {
    float y = coach->doors.min;
    return (Joint){
        .at = {side * (curve_at(&coach->width, y) - 0.03f), y, curve_at(&coach->belt, y) - 0.1f},
        .axis = {0, 0, -side},
        .middle = {side * -0.05f, (coach->doors.max - y) / 2, 0}};
}

static void place_hinges(const Coachwork *coach, Joint *joints) {
    Vec3 boot_edge = on_top(coach, coach->boot.max);
    if (coach->tailgate)
        boot_edge.z = curve_at(&coach->waist, boot_edge.y);
    joints[COACH_LEFT_DOOR] = door_hinge(coach, 1);
    joints[COACH_RIGHT_DOOR] = door_hinge(coach, -1);
    joints[COACH_BONNET] =
        lid_hinge(on_top(coach, coach->bonnet.max), on_top(coach, coach->bonnet.min));
    joints[COACH_BOOT] = lid_hinge(on_top(coach, coach->boot.min), boot_edge);
    for (int i = COACH_BACKS; i < COACH_JOINT_COUNT; i++)
        joints[i] = (Joint){.axis = VEC3_UP, .hidden = i < COACH_GLASS};
    joints[COACH_RACER].hidden = !coach->open_top;
    text_store(joints[COACH_LEFT_GLASS].parent, NAME_BYTES, COACH_JOINT_NAMES[COACH_LEFT_DOOR]);
    text_store(joints[COACH_RIGHT_GLASS].parent, NAME_BYTES, COACH_JOINT_NAMES[COACH_RIGHT_DOOR]);
    text_store(joints[COACH_BOOT_GLASS].parent, NAME_BYTES, COACH_JOINT_NAMES[COACH_BOOT]);
    for (int i = 0; i < COACH_BACKS; i++) {
        text_store(joints[COACH_BACKS + i].parent, NAME_BYTES, COACH_JOINT_NAMES[i]);
        /* A cockpit's doors are seen from inside all the time. */
        joints[COACH_BACKS + i].hidden = !coach->open_top || i > COACH_RIGHT_DOOR;
    }
    for (int i = 0; i < COACH_JOINT_COUNT; i++)
        text_store(joints[i].name, NAME_BYTES, COACH_JOINT_NAMES[i]);
}

static Morph dent(const char *name, Vec3 at, Vec3 reach, Vec3 move) {
    Morph morph = {.at = at, .radius = 1, .stretch = reach, .move = move, .scale = VEC3_ONE};
    morph.crumple = 0.28f * vec3_length(move);
    text_store(morph.name, NAME_BYTES, name);
    return morph;
}

/* On the flank at `y`: 1 is the left one, and -1 the right. */
static Vec3 on_flank(const Coachwork *coach, float y, float side) {
    float z = (curve_at(&coach->waist, y) + curve_at(&coach->belt, y)) / 2;
    return (Vec3){side * curve_at(&coach->width, y), y, z};
}

static void place_dents(const Coachwork *coach, Rig *rig) {
    Range length = coachwork_length(coach);
    float door_y = (coach->doors.min + coach->doors.max) / 2;
    float roof_y = (coach->windscreen.max + coach->back.min) / 2;
    float width = curve_at(&coach->width, door_y);
    Vec3 end = {1.5f * width, 1.1f, 1.4f}, flank = {0.8f, 1.4f, 0.9f}, corner = {1, 1.1f, 1.2f};
    Morph *next = rig->dents;
    *next++ = dent("dent_front", on_flank(coach, length.min, 0), end, (Vec3){0, 0.26f, 0.04f});
    *next++ = dent("dent_rear", on_flank(coach, length.max, 0), end, (Vec3){0, -0.26f, 0.04f});
    *next++ = dent("dent_left", on_flank(coach, door_y, 1), flank, (Vec3){-0.2f, 0, 0});
    *next++ = dent("dent_right", on_flank(coach, door_y, -1), flank, (Vec3){0.2f, 0, 0});
    *next++ = dent("dent_roof", on_top(coach, roof_y), (Vec3){1.6f * width, 1.4f, 0.55f},
                   (Vec3){0, 0, -0.17f});
    *next++ =
        dent("dent_front_left", on_flank(coach, length.min, 1), corner, (Vec3){-0.15f, 0.16f, 0});
    *next++ =
        dent("dent_front_right", on_flank(coach, length.min, -1), corner, (Vec3){0.15f, 0.16f, 0});
    *next++ =
        dent("dent_rear_left", on_flank(coach, length.max, 1), corner, (Vec3){-0.15f, -0.16f, 0});
    *next =
        dent("dent_rear_right", on_flank(coach, length.max, -1), corner, (Vec3){0.15f, -0.16f, 0});
}

static Rig rig_of(const Coachwork *coach) {
    Rig rig;
    place_hinges(coach, rig.joints);
    place_dents(coach, &rig);
    return rig;
}

bool coachwork_check_rig(const Model *model, Error *err) {
    const Coachwork *coach = coachwork_of(model);
    if (!coach)
        return true;
    Rig rig = rig_of(coach);
    int joints = model->joints.count, morphs = model->morphs.count;
    for (int i = 0; i < COACH_JOINT_COUNT; i++)
        joints += model_find_joint(model, rig.joints[i].name) < 0;
    for (int i = 0; i < DENT_COUNT; i++)
        morphs += model_find_morph(model, rig.dents[i].name) < 0;
    if (joints > MAX_JOINTS)
        return error_set(err, "with its coachwork's it has %d joints, expected at most %d", joints,
                         MAX_JOINTS);
    return morphs <= MAX_MORPHS ||
           error_set(err, "with its coachwork's dents it has %d morphs, expected at most %d",
                     morphs, MAX_MORPHS);
}

void coachwork_rig(Model *model, Arena *arena) {
    const Coachwork *coach = coachwork_of(model);
    if (!coach)
        return;
    Rig rig = rig_of(coach);
    Joint *joints = arena_zeroed(arena, MAX_JOINTS, sizeof *joints);
    Morph *morphs = arena_zeroed(arena, MAX_MORPHS, sizeof *morphs);
    for (int i = 0; i < model->joints.count; i++)
        joints[i] = model->joints.items[i];
    for (int i = 0; i < model->morphs.count; i++)
        morphs[i] = model->morphs.items[i];
    model->joints.items = joints;
    model->morphs.items = morphs;
    /* Those that are always drawn stand together, so that one call draws them. */
    for (int hidden = 0; hidden < 2; hidden++)
        for (int i = 0; i < COACH_JOINT_COUNT; i++)
            if (rig.joints[i].hidden == hidden && model_find_joint(model, rig.joints[i].name) < 0)
                joints[model->joints.count++] = rig.joints[i];
    for (int i = 0; i < DENT_COUNT; i++)
        if (model_find_morph(model, rig.dents[i].name) < 0)
            morphs[model->morphs.count++] = rig.dents[i];
}
