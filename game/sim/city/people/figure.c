#include "game/sim/city/people/figure.h"

#include "game/engine/random.h"
#include "game/sim/city/people/skeleton.h"

enum { BLINK_EVERY_TICKS = 7 * TICKS_PER_SECOND / 2, BLINK_TICKS = TICKS_PER_SECOND / 8 };

typedef struct {
    const PersonLook *look;
    Skeleton skeleton;
    Color tints[TINT_COUNT];
    float size;
    bool blinking, speaking;
    Drawable *next;
} Assembly;

static void pick_tints(const PersonLook *look, Color *tints) {
    const Outfit *outfit = look->outfit;
    const TintChoices *palettes[TINT_COUNT] = {&look->persona->skin, &look->persona->hair,
                                               &outfit->top,         &outfit->trim,
                                               &outfit->trousers,    &outfit->shoes};
    Random whim = {look->whim};
    for (int tint = 0; tint < TINT_COUNT; tint++) {
        uint32_t pick = look->whim ? random_next(&whim) : 0;
        tints[tint] = palettes[tint]->items[pick % (uint32_t)palettes[tint]->count];
    }
}

static Vec3 build_of(const Persona *persona, Bone bone) {
    if (bone == BONE_HEAD)
        return vec3_scale(VEC3_ONE, persona->head_size);
    float girth = bone < BONE_ARM ? persona->girth : lerpf(1, persona->girth, 0.5f);
    return (Vec3){girth, girth, 1};
}

static Drawable *add_model(Assembly *assembly, const Model *model, Pose bone, Vec3 scale) {
    bone.position = vec3_scale(bone.position, assembly->size);
    *assembly->next = (Drawable){model, pose_compose(assembly->look->previous, bone),
                                 pose_compose(assembly->look->pose, bone),
                                 .scale = vec3_scale(scale, assembly->size)};
    return assembly->next++;
}

static uint32_t joint_named(const Model *model, const char *name) {
    int joint = model_find_joint(model, name);
    return joint < 0 ? 0 : JOINT_BIT(joint);
}

static void add_part(Assembly *assembly, const BodyPart *part, int index) {
    const PersonLook *look = assembly->look;
    const Model *model = part->model.target;
    Vec3 scale = build_of(look->persona, part->bone);
    scale.x *= index ? -1 : 1;
    Drawable *drawable =
        add_model(assembly, model, assembly->skeleton.bones[part->bone][index], scale);
    drawable->main = assembly->tints[part->main];
    drawable->secondary = assembly->tints[part->secondary];
    drawable->showing.revealed = (assembly->blinking ? joint_named(model, "eyelids") : 0) |
                                 (assembly->speaking ? joint_named(model, "mouth") : 0);
    if (model->shadow > 0 && look->seated == 0) {
        drawable->ground =
            (Vec3){drawable->pose.position.x, drawable->pose.position.y, look->ground_z};
        drawable->ground_normal = VEC3_UP;
    }
}

static void add_parts(Assembly *assembly, const BodyParts *parts) {
    for (const BodyPart *part = parts->items; part != parts->items + parts->count; part++) {
        bool covered = part->hair && assembly->look->outfit->covers_hair;
        for (int index = 0; !covered && index <= (part->bone >= BONE_ARM); index++)
            add_part(assembly, part, index);
    }
}

int person_assemble(const PersonLook *look, int tick, Drawable parts[MAX_PERSON_DRAWABLES]) {
    const Persona *persona = look->persona;
    Posture posture = animation_posture(&look->animation, persona, look->seated);
    Assembly assembly = {
        look,
        skeleton_pose(&posture, persona->girth),
        .size = persona->size * (1 - look->shrunk),
        .blinking = ((uint32_t)tick + look->whim + BLINK_TICKS) % BLINK_EVERY_TICKS < BLINK_TICKS,
        .speaking = posture.mouth >= 0.5f,
        .next = parts,
    };
    pick_tints(look, assembly.tints);
    add_parts(&assembly, &persona->parts);
    add_parts(&assembly, &look->outfit->parts);
    Pose hand = assembly.skeleton.bones[BONE_FOREARM][1];
    hand.position = pose_to_world(hand, (Vec3){0, 0, -FOREARM_M});
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const Clip *clip = persona_clip(persona, look->animation.layers[layer].now.clip);
        if (clip && clip->holds.target)
            add_model(&assembly, clip->holds.target, hand, VEC3_ONE);
    }
    return (int)(assembly.next - parts);
}

void snapshot_add_person(Snapshot *snapshot, const PersonLook *look) {
    snapshot->drawables.items =
        memory_grow(snapshot->drawables.items, &snapshot->drawables.capacity,
                    snapshot->drawables.count + MAX_PERSON_DRAWABLES, sizeof(Drawable));
    snapshot->drawables.count += (size_t)person_assemble(
        look, snapshot->tick, snapshot->drawables.items + snapshot->drawables.count);
}
