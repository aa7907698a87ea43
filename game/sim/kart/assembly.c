#include "game/sim/kart/assembly.h"

#include "game/sim/components/body.h"
#include "game/sim/components/transform.h"

#define PIVOT_HEIGHT_M 0.5f
#define WHEEL_RADIUS_M 0.25f
#define REAR_WHEEL_SCALE 1.15f
/* Each wheel's animation is this far ahead of the last one's. */
#define WHEEL_STAGGER_S 0.09f

enum { PODIUM_PLACES = 3 };

typedef struct {
    const KartPosture *posture;
    Pose frame;
    Look paint;
    Drawable *next;
} Assembly;

static Color paled(Color color, float share) {
    return (Color){lerpf(color.r, 1, share), lerpf(color.g, 1, share), lerpf(color.b, 1, share), 1};
}

static Look animated(const Assembly *assembly, Ref model, const Animations *animations,
                     float ahead_s) {
    Look look = assembly->paint;
    look.model = model;
    animations_play(animations, assembly->posture->cues, ahead_s, &look);
    return look;
}

static void add(Assembly *assembly, const Look *look, Pose in_frame) {
    Pose pose = pose_compose(assembly->frame, in_frame);
    *assembly->next++ = drawable_of(look, pose, pose);
}

static void weigh(Look *look, const char *morph_name, float weight) {
    int morph = model_find_morph(look->model.target, morph_name);
    if (morph >= 0)
        look->morphs[morph] += weight;
}

static Look add_body_part(Assembly *assembly, Ref model, const Animations *animations) {
    if (!model.target)
        return assembly->paint;
    Look look = animated(assembly, model, animations, 0);
    weigh(&look, "squash", assembly->posture->squash);
    weigh(&look, "stretch", assembly->posture->stretch);
    add(assembly, &look, POSE_IDENTITY);
    return look;
}

static void add_wheel(Assembly *assembly, const KartPart *part, const Look *chassis,
                      const CarWheel *mount, int index) {
    Look look = animated(assembly, part->model, &part->animations, (float)index * WHEEL_STAGGER_S);
    int spinning = model_find_joint(part->model.target, "spin");
    float spin_rad = assembly->posture->wheels[index].spin_rad;
    if (spinning >= 0)
        look.joints_rad[spinning] += spin_rad;
    float size = mount->front ? 1 : REAR_WHEEL_SCALE;
    look.scale = (Vec3){signf(mount->mount.x) * size, size, size};
    /* It spreads with the chassis, and stays on the road. */
    Vec3 hub = look_bend(chassis, (Vec3){mount->mount.x, mount->mount.y, 0});
    hub.z = size * WHEEL_RADIUS_M - assembly->posture->wheels[index].drop_m;
    add(assembly, &look,
        (Pose){hub, quat_mul(quat_around(VEC3_UP, assembly->posture->wheels[index].steer_rad),
                             quat_around(VEC3_LEFT, spinning < 0 ? spin_rad : 0))});
}

int kart_assemble(const Character *character, const KartBuild *build, const KartPosture *posture,
                  float ground_z, Drawable out[MAX_KART_DRAWABLES]) {
    KartBuild whole = character_complete(character, *build);
    const CarColors *colors = &character->car.colors;
    Vec3 pivot = {0, 0, PIVOT_HEIGHT_M};
    Vec3 origin = vec3_sub(pivot, quat_rotate(posture->rotation, pivot));
    Assembly assembly = {
        posture,
        {vec3_step(origin, VEC3_UP, ground_z + posture->lift_m), posture->rotation},
        {.main = paled(colors->main, posture->pallor),
         .secondary = paled(colors->secondary, posture->pallor),
         .scale = VEC3_ONE},
        out};
    const KartPart *const *parts = whole.parts, *wheels = parts[SLOT_WHEELS];
    Look chassis =
        add_body_part(&assembly, parts[SLOT_CHASSIS]->model, &parts[SLOT_CHASSIS]->animations);
    add_body_part(&assembly, parts[SLOT_ENGINE]->model, &parts[SLOT_ENGINE]->animations);
    add_body_part(&assembly, parts[SLOT_GADGET]->model, &parts[SLOT_GADGET]->animations);
    add_body_part(&assembly, character->model, &character->animations);
    for (int i = 0; wheels->model.target && i < KART_WHEELS; i++)
        add_wheel(&assembly, wheels, &chassis, &character->car.wheels.items[i], i);
    return (int)(assembly.next - out);
}

void kart_add_drawables(Snapshot *snapshot, const Sim *sim, Entity entity) {
    const Kart *kart = world_state(sim->world, entity, KART);
    const Vehicle *vehicle = world_state(sim->world, entity, VEHICLE);
    const Transform *transform = world_state(sim->world, entity, TRANSFORM);
    const Racer *racer = world_state(sim->world, entity, RACER);
    const Body *body = world_state(sim->world, entity, BODY);
    KartPosture posture = kart_posture(&(KartMoment){
        kart, vehicle, quat_rotate(quat_inverse(transform->pose.rotation), body->velocity_mps),
        sim->tick, .won = racer->finished && racer->position <= PODIUM_PLACES});
    KartBuild build = kart_fitted_parts(kart);
    Drawable parts[MAX_KART_DRAWABLES];
    int count =
        kart_assemble(kart_character(kart), &build, &posture, vehicle->physics.ground_z, parts);
    for (Drawable *part = parts; part != parts + count; part++) {
        part->previous = pose_compose(transform->previous, part->pose);
        part->pose = pose_compose(transform->pose, part->pose);
        part->brake_light = rampf(0.05f, 0.3f, vehicle->drivetrain.brake);
        drawable_find_ground(part, sim, entity);
        *GROWING_PUSH(snapshot->drawables) = *part;
    }
}
