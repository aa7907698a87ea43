#include "game/sim/components/body.h"

#include "common/memory.h"
#include "game/sim/components/transform.h"
#include "game/sim/kart/kart.h"
#include "game/sim/sim.h"

#define GROUP_NAMES NAMES("ground", "cars", "props", "debris", "triggers")
#define LOST_BELOW_M 50.0f

static const Field TUNING_FIELDS[] = {
    FIELD(BodyTuning, shape, FIELD_ENUM, "A cylinder stands upright",
          .names = NAMES("box", "sphere", "cylinder")),
    FIELD(BodyTuning, size_m, FIELD_FLOAT, "In x, y and z. Round shapes take their width from x",
          0.1, 100, .fallback = {1, 1, 1}),
    FIELD(BodyTuning, center, FIELD_FLOAT, "Of the shape, from the entity's origin", -100, 100),
    FIELD(BodyTuning, mass_kg, FIELD_FLOAT, "0 never moves", 0, 100000),
    FIELD(BodyTuning, friction, FIELD_FLOAT, "Multiplied by the other body's", 0, 3,
          .fallback = {0.6}),
    FIELD(BodyTuning, bounce, FIELD_FLOAT, "Likewise", 0, 1, .fallback = {0.2}),
    FIELD(BodyTuning, damping, FIELD_FLOAT, "The share of its spin that it loses in a second", 0, 1,
          .fallback = {0.4}),
    FIELD(BodyTuning, material, FIELD_REF, "For the contact table, and for wheels that climb on it",
          .required = true, .kind = "materials"),
    FIELD(BodyTuning, group, FIELD_ENUM,
          "Wheels roll on \"ground\". Everything passes through \"triggers\"", .fallback = {2},
          .names = GROUP_NAMES),
    FIELD(BodyTuning, collides_with, FIELD_FLAGS, "Two bodies meet if each lists the other's group",
          .fallback = {GROUP_ALL}, .names = GROUP_NAMES),
    {0},
};

static bool check_tuning(const void *value, Error *err) {
    const BodyTuning *tuning = value;
    if (tuning->mass_kg > 0 && tuning->mass_kg < 0.5f)
        return error_set(err, "mass_kg is %g, expected 0 or at least 0.5", tuning->mass_kg);
    if (tuning->mass_kg > 0 && 1 << tuning->group & (GROUP_GROUND | GROUP_TRIGGERS))
        return error_set(err, "mass_kg must be 0 in the groups \"ground\" and \"triggers\"");
    return true;
}

const Schema BODY_TUNING = {"body", sizeof(BodyTuning), TUNING_FIELDS, .check = check_tuning};

static const Field STATE_FIELDS[] = {
    FIELD(Body, velocity_mps, FIELD_FLOAT, .min = -1000, .max = 1000),
    FIELD(Body, spin_radps, FIELD_FLOAT, .min = -1000, .max = 1000),
    {0},
};
const Schema BODY_STATE = {"body", sizeof(Body), STATE_FIELDS};

/* Bevelled all round, so that a car glances off walls and rivals and does not hook on them. */
static void shape_as_car(BodyDef *def, const Vehicle *vehicle, Vec3 *points) {
    static const Vec3 QUARTER[] = {
        {0.92f, 0.72f, -1}, {0.62f, 0.9f, -0.85f}, {1, 0.82f, -0.55f},
        {0.68f, 1, -0.55f}, {0.92f, 0.85f, 0.15f}, {0.62f, 0.3f, 1},
    };
    const CarPhysics *physics = &vehicle->physics;
    Vec3 half = vec3_scale(physics->hull_size_m, 0.5f);
    Vec3 middle = vec3_sub(physics->hull_center, physics->center_of_mass);
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(QUARTER); i++)
        for (int corner = 0; corner < 4; corner++) {
            Vec3 flip = {corner & 1 ? -1.0f : 1.0f, corner & 2 ? -1.0f : 1.0f, 1};
            points[count++] = vec3_add(middle, vec3_mul(vec3_mul(QUARTER[i], flip), half));
        }
    def->shape = SHAPE_HULL;
    def->hull_points = points;
    def->hull_point_count = count;
    def->size_m = vehicle_inertia_box_m(vehicle);
    def->center = physics->center_of_mass;
    def->mass_kg = vehicle_car(vehicle)->mass_kg;
    def->stays_awake = true;
}

static BodyDef def_from(const BodyTuning *tuning, Pose pose) {
    return (BodyDef){
        .shape = (BodyShape)tuning->shape,
        .size_m = tuning->size_m,
        .center = tuning->center,
        .pose = pose,
        .mass_kg = tuning->mass_kg,
        .friction = tuning->friction,
        .bounce = tuning->bounce,
        .damping = tuning->damping,
        .group = 1U << tuning->group,
        .collides_with = tuning->collides_with,
        .sensor = 1 << tuning->group == GROUP_TRIGGERS,
        .material = tuning->material.target,
    };
}

PhysicsBody *body_add_lone_car(Physics *physics, const Vehicle *vehicle, Pose pose) {
    const EntityType *type = vehicle_car(vehicle)->entity.target;
    BodyDef def = def_from(type->tuning[BODY], pose);
    def.owner = (PhysicsOwner){.generation = 1};
    Vec3 hull[MAX_HULL_POINTS];
    shape_as_car(&def, vehicle, hull);
    return physics_add(physics, &def);
}

static void create(World *world, Entity entity, bool at_rest) {
    const BodyTuning *tuning = world_tuning(world, entity, BODY);
    const Transform *transform = world_state(world, entity, TRANSFORM);
    const Vehicle *vehicle = world_state(world, entity, VEHICLE);
    Body *body = world_state(world, entity, BODY);
    if (vehicle && !vehicle_car(vehicle))
        return; /* it is about to be decoded */
    BodyDef def = def_from(tuning, transform->pose);
    /* Props that the track lays out cost nothing until they are touched. */
    def.starts_asleep = at_rest || sim_of(world)->tick == 0;
    def.owner = (PhysicsOwner){entity.index, entity.generation};
    Vec3 hull[MAX_HULL_POINTS];
    if (vehicle)
        shape_as_car(&def, vehicle, hull);
    const Kart *kart = world_state(world, entity, KART);
    if (kart) {
        def.mass_kg *= kart->figures.weight;
        def.steered = true;
    }
    body->handle = physics_add(sim_of(world)->physics, &def);
    body->center = def.center;
    body->mass_kg = def.mass_kg;
}

static void apply_state(World *world, Entity entity) {
    const Transform *transform = world_state(world, entity, TRANSFORM);
    const Body *body = world_state(world, entity, BODY);
    if (body->handle)
        physics_set_motion(sim_of(world)->physics, body->handle,
                           &(BodyMotion){transform->pose, body->velocity_mps, body->spin_radps});
}

void body_start(World *world, Entity entity, const Spawn *spawn) {
    create(world, entity, spawn->at_rest);
    Body *body = world_state(world, entity, BODY);
    if (body->mass_kg > 0 && vec3_length(spawn->velocity_mps) > 0) {
        body->velocity_mps = spawn->velocity_mps;
        /* Thrown things tumble, as if rolled off an edge. */
        body->spin_radps = vec3_scale(vec3_cross(VEC3_UP, spawn->velocity_mps), 0.7f);
        apply_state(world, entity);
    }
}

void body_stop(World *world, Entity entity) {
    Body *body = world_state(world, entity, BODY);
    if (body->handle)
        physics_remove(sim_of(world)->physics, body->handle);
    body->handle = NULL;
}

void body_restored(World *world, Entity entity) {
    /* Made anew, since a vehicle may now be another car. */
    body_stop(world, entity);
    create(world, entity, false);
    apply_state(world, entity);
}

void body_place(World *world, Entity entity, const BodyMotion *motion) {
    *(Transform *)world_state(world, entity, TRANSFORM) = (Transform){motion->pose, motion->pose};
    Body *body = world_state(world, entity, BODY);
    body->velocity_mps = motion->velocity_mps;
    body->spin_radps = motion->spin_radps;
    apply_state(world, entity);
}

void body_system(const Rows *rows) {
    const Sim *sim = rows->game;
    Transform *transforms = rows->columns[TRANSFORM];
    Body *bodies = rows->columns[BODY];
    for (int i = 0; i < rows->count; i++) {
        if (!bodies[i].handle || !body_is_moving(bodies[i].handle)) {
            bodies[i].velocity_mps = bodies[i].spin_radps = (Vec3){0};
            continue;
        }
        BodyMotion motion = body_motion(bodies[i].handle);
        transforms[i].pose = motion.pose;
        bodies[i].velocity_mps = motion.velocity_mps;
        bodies[i].spin_radps = motion.spin_radps;
        bool lost = motion.pose.position.z < sim->lowest_z - LOST_BELOW_M;
        if (lost && !rows->columns[VEHICLE])
            world_destroy(rows->world, rows->entities[i]);
    }
}
