#include "game/sim/components/bodywork.h"

#include "common/text.h"
#include "common/unused.h"
#include "game/engine/defs/coachwork.h"
#include "game/engine/random.h"
#include "game/sim/components/body.h"
#include "game/sim/components/children.h"
#include "game/sim/components/look.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/sim.h"

enum { DEBRIS_TICKS = 20 * TICKS_PER_SECOND, SHRINKING_TICKS = TICKS_PER_SECOND / 2 };

#define DEBRIS_DRAG_PER_S 0.9f
/* From a panel's centre to the road, as it lies there and as it lands on an edge. */
#define LYING_HEIGHT_M 0.07f
#define STANDING_HEIGHT_M 0.4f

static const CoachJoint FLAP_JOINTS[FLAP_COUNT] = {
    [FLAP_LEFT_DOOR] = COACH_LEFT_DOOR,
    [FLAP_RIGHT_DOOR] = COACH_RIGHT_DOOR,
    [FLAP_BONNET] = COACH_BONNET,
    [FLAP_BOOT] = COACH_BOOT,
};

static const char *const DENT_MORPHS[PANEL_COUNT] = {
    [PANEL_FRONT] = "dent_front",
    [PANEL_REAR] = "dent_rear",
    [PANEL_LEFT] = "dent_left",
    [PANEL_RIGHT] = "dent_right",
    [PANEL_ROOF] = "dent_roof",
    [PANEL_FRONT_LEFT] = "dent_front_left",
    [PANEL_FRONT_RIGHT] = "dent_front_right",
    [PANEL_REAR_LEFT] = "dent_rear_left",
    [PANEL_REAR_RIGHT] = "dent_rear_right",
};

/* Nothing is encoded: it all follows from the vehicle's damage. */
static const Field BODYWORK_FIELDS[] = {{0}};
const Schema BODYWORK_STATE = {"bodywork", sizeof(Bodywork), BODYWORK_FIELDS};

/* One car through one tick. */
typedef struct {
    const Sim *sim;
    const Vehicle *vehicle;
    const Body *body;
    Pose pose;
    Bodywork *bodywork;
    Look *look;
} Step;

float debris_size(const Debris *debris) {
    return rampf(0, SHRINKING_TICKS, (float)debris->ticks_left);
}

void bodywork_start(World *world, Entity entity, const Spawn *spawn UNUSED) {
    bodywork_restored(world, entity);
}

static uint32_t parts_on(const Model *model, const char *hinge) {
    uint32_t parts = 0;
    for (int i = 0; i < model->joints.count; i++)
        if (text_equal(model->joints.items[i].name, hinge) ||
            text_equal(model->joints.items[i].parent, hinge))
            parts |= JOINT_BIT(i);
    return parts;
}

void bodywork_restored(World *world, Entity entity) {
    const Vehicle *vehicle = world_state(world, entity, VEHICLE);
    const Model *model = ((const Look *)world_state(world, entity, LOOK))->model.target;
    Bodywork *bodywork = world_state(world, entity, BODYWORK);
    *bodywork =
        (Bodywork){.inside_joint = model_find_joint(model, COACH_JOINT_NAMES[COACH_INSIDE]),
                   .racer_joint = model_find_joint(model, COACH_JOINT_NAMES[COACH_RACER]),
                   .reversing_joint = model_find_joint(model, COACH_JOINT_NAMES[COACH_REVERSING])};
    for (int flap = 0; flap < FLAP_COUNT; flap++) {
        const char *hinge = COACH_JOINT_NAMES[FLAP_JOINTS[flap]];
        bodywork->flap_joints[flap] = model_find_joint(model, hinge);
        bodywork->flap_parts[flap] = parts_on(model, hinge);
        bodywork->debris[flap].thrown = vehicle->damage.flaps[flap].state == FLAP_TORN_OFF;
    }
    for (int panel = 0; panel < PANEL_COUNT; panel++)
        bodywork->dent_morphs[panel] = model_find_morph(model, DENT_MORPHS[panel]);
}

static void throw_off(const Step *step, int flap) {
    const Model *model = step->look->model.target;
    const Joint *hinge = &model->joints.items[step->bodywork->flap_joints[flap]];
    Quat swung = quat_around(vec3_unit(hinge->axis), step->vehicle->damage.flaps[flap].angle_rad);
    Vec3 center = vec3_add(hinge->at, quat_rotate(swung, hinge->middle));
    Pose pose = pose_compose(step->pose, (Pose){look_place(step->look, center), swung});
    Vec3 face = vec3_unit(vec3_cross(hinge->axis, hinge->middle));
    Vec3 kick = vec3_step(quat_rotate(step->pose.rotation, face), VEC3_UP, 1.1f);
    /* Not the race's generator, which looks must leave alone. */
    Random whim = {(uint64_t)step->sim->tick * FLAP_COUNT + flap};
    step->bodywork->debris[flap] = (Debris){
        .previous = pose,
        .pose = pose,
        .center = vec3_add(hinge->at, hinge->middle),
        .face = face,
        .velocity_mps = vec3_step(step->body->velocity_mps, kick, 3),
        .spin_radps = vec3_scale(random_in_cone(&whim, PI), 9),
        .ticks_left = DEBRIS_TICKS,
        .thrown = true,
    };
}

/* It bounces, scrapes to a halt, and falls over on whichever face is nearer the ground. */
static void meet_ground(Debris *debris, Vec3 face, const Physics *physics) {
    Ray ray = {vec3_step(debris->pose.position, VEC3_UP, 1),
               vec3_step(debris->pose.position, VEC3_UP, -STANDING_HEIGHT_M)};
    physics_cast(physics, &ray, 1, GROUP_GROUND);
    if (!ray.hit)
        return;
    float flatness = vec3_dot(face, ray.normal);
    float lowest_z = lerpf(ray.from.z, ray.to.z, ray.fraction) +
                     lerpf(STANDING_HEIGHT_M, LYING_HEIGHT_M, flatness * flatness);
    if (debris->pose.position.z > lowest_z)
        return;
    debris->pose.position.z = lowest_z;
    float falling_mps = maxf(0, -vec3_dot(debris->velocity_mps, ray.normal));
    Vec3 sliding = vec3_on_plane(debris->velocity_mps, ray.normal);
    float sliding_mps = maxf(0, vec3_length(sliding) - 0.9f * falling_mps);
    debris->velocity_mps = vec3_step(vec3_scale(vec3_unit(sliding), sliding_mps), ray.normal,
                                     falling_mps > 1 ? 0.4f * falling_mps : 0);
    Vec3 toppling = vec3_scale(vec3_cross(face, ray.normal), 7 * signf(flatness));
    debris->spin_radps = vec3_lerp(debris->spin_radps, toppling, 0.25f);
}

static void tumble(Debris *debris, const Physics *physics) {
    debris->ticks_left--;
    debris->previous = debris->pose;
    float spin_radps = vec3_length(debris->spin_radps);
    if (spin_radps < 0.05f && vec3_length(debris->velocity_mps) < 0.01f)
        return;
    debris->velocity_mps =
        vec3_step(vec3_scale(debris->velocity_mps, 1 - DEBRIS_DRAG_PER_S * TICK_S), VEC3_UP,
                  -GRAVITY_MPS2 * TICK_S);
    Quat turn = quat_around(vec3_unit(debris->spin_radps), spin_radps * TICK_S);
    debris->pose = (Pose){vec3_step(debris->pose.position, debris->velocity_mps, TICK_S),
                          quat_unit(quat_mul(turn, debris->pose.rotation))};
    meet_ground(debris, quat_rotate(debris->pose.rotation, debris->face), physics);
}

static void reveal(Look *look, uint32_t parts, bool revealed) {
    look->showing.revealed =
        revealed ? look->showing.revealed | parts : look->showing.revealed & ~parts;
}

/* A door that someone has opened still has its latch. */
static bool is_open(const Flap *flap) {
    return flap->state != FLAP_SHUT || flap->angle_rad > 0;
}

static void show_flap(const Step *step, int flap) {
    const Flap *state = &step->vehicle->damage.flaps[flap];
    int joint = step->bodywork->flap_joints[flap];
    Debris *debris = &step->bodywork->debris[flap];
    step->look->joints_rad[joint] = state->angle_rad;
    reveal(step->look, step->bodywork->flap_parts[flap], is_open(state));
    if (state->state != FLAP_TORN_OFF) {
        *debris = (Debris){0};
        return;
    }
    step->look->showing.removed |= step->bodywork->flap_parts[flap];
    if (!debris->thrown)
        throw_off(step, flap);
    else if (debris->ticks_left > 0)
        tumble(debris, step->sim->physics);
}

static void show_damage(const Step *step) {
    const Damage *damage = &step->vehicle->damage;
    Bodywork *bodywork = step->bodywork;
    bodywork->newly_dented = false;
    for (int panel = 0; panel < PANEL_COUNT; panel++) {
        int morph = bodywork->dent_morphs[panel];
        if (morph < 0 || step->look->morphs[morph] == damage->dents[panel])
            continue;
        step->look->morphs[morph] = damage->dents[panel];
        bodywork->newly_dented = true;
    }
    bool opened = false;
    step->look->showing.removed = 0;
    for (int flap = 0; flap < FLAP_COUNT; flap++) {
        if (bodywork->flap_joints[flap] >= 0)
            show_flap(step, flap);
        opened |= is_open(&damage->flaps[flap]);
    }
    reveal(step->look, JOINT_BIT(bodywork->inside_joint) | JOINT_BIT(bodywork->racer_joint),
           opened);
    reveal(step->look, JOINT_BIT(bodywork->reversing_joint),
           step->vehicle->drivetrain.gear == GEAR_REVERSE);
}

void bodywork_system(const Rows *rows) {
    const Sim *sim = rows->game;
    const Transform *transforms = rows->columns[TRANSFORM];
    const Vehicle *vehicles = rows->columns[VEHICLE];
    const Body *bodies = rows->columns[BODY];
    Bodywork *bodyworks = rows->columns[BODYWORK];
    Look *looks = rows->columns[LOOK];
    for (int i = 0; !sim->unseen && i < rows->count; i++)
        show_damage(
            &(Step){sim, &vehicles[i], &bodies[i], transforms[i].pose, &bodyworks[i], &looks[i]});
}

void bent_socket_system(const Rows *rows) {
    Attachment *attachments = rows->columns[ATTACHMENT];
    for (int i = 0; !rows->columns[WHEEL] && i < rows->count; i++) {
        const Bodywork *bodywork = world_state(rows->world, attachments[i].parent, BODYWORK);
        if (!bodywork || !bodywork->newly_dented)
            continue;
        const Look *look = world_state(rows->world, attachments[i].parent, LOOK);
        attachments[i].local.position = look_place(look, look_bend(look, attachments[i].socket_at));
    }
}
