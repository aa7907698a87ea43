#include "game/sim/city/career/truck_bed.h"

#include "game/sim/units.h"

/* Far more than any load, so that the load cannot shove it about. */
#define PART_MASS_KG 20000.0f
#define SIDE_M 0.12f
#define FLOOR_M 0.5f
#define CAB_M 1.0f
/* The share of its distance from the truck that a part makes up in a second. It is moved by its
 * velocity alone, since Bullet forgets the contacts of a body that is placed. */
#define CATCH_UP_PER_S 12.0f

Vec3 truck_bed_middle(const Vehicle *truck) {
    return vec3_step(vehicle_car(truck)->bed_at, VEC3_UP, truck->physics.ground_z);
}

TruckBed truck_bed_make(Physics *physics, const Vehicle *truck, Pose pose) {
    Vec3 size = vehicle_car(truck)->bed_m, half = vec3_scale(size, 0.5f);
    const struct {
        Vec3 at, size_m;
    } BOXES[BED_PARTS] = {
        [BED_FLOOR] = {{0, 0, -FLOOR_M / 2}, {size.x, size.y, FLOOR_M}},
        [BED_CAB] = {{0, -half.y - CAB_M / 2, CAB_M / 2}, {size.x, CAB_M, CAB_M}},
        [BED_LEFT] = {{half.x + SIDE_M / 2, 0, half.z}, {SIDE_M, size.y, size.z}},
        [BED_RIGHT] = {{-half.x - SIDE_M / 2, 0, half.z}, {SIDE_M, size.y, size.z}},
        [BED_TAILGATE] = {{0, half.y + SIDE_M / 2, half.z}, {size.x, SIDE_M, size.z}},
    };
    TruckBed bed;
    for (int part = 0; part < BED_PARTS; part++) {
        bed.centers[part] = vec3_add(truck_bed_middle(truck), BOXES[part].at);
        bed.parts[part] = physics_add(physics, &(BodyDef){.shape = SHAPE_BOX,
                                                          .size_m = BOXES[part].size_m,
                                                          .center = bed.centers[part],
                                                          .pose = pose,
                                                          .mass_kg = PART_MASS_KG,
                                                          .friction = part == BED_FLOOR ? 1 : 0.3f,
                                                          .group = GROUP_PROPS,
                                                          .collides_with = GROUP_DEBRIS,
                                                          .stays_awake = true,
                                                          .unswept = true});
    }
    return bed;
}

static void remove_part(TruckBed *bed, Physics *physics, int part) {
    if (bed->parts[part])
        physics_remove(physics, bed->parts[part]);
    bed->parts[part] = NULL;
}

void truck_bed_remove(TruckBed *bed, Physics *physics) {
    for (int part = 0; part < BED_PARTS; part++)
        remove_part(bed, physics, part);
}

static void keep_pace(PhysicsBody *part, Vec3 center, Vec3 truck_center, BodyMotion truck) {
    Pose pose = body_motion(part).pose;
    Vec3 goal = pose_to_world(truck.pose, center);
    Vec3 arm = vec3_sub(goal, pose_to_world(truck.pose, truck_center));
    Vec3 velocity = vec3_add(truck.velocity_mps, vec3_cross(truck.spin_radps, arm));
    Quat turn = quat_mul(truck.pose.rotation, quat_inverse(pose.rotation));
    body_set_velocity(
        part, vec3_step(velocity, vec3_sub(goal, pose_to_world(pose, center)), CATCH_UP_PER_S),
        vec3_step(truck.spin_radps, (Vec3){turn.x, turn.y, turn.z},
                  2 * signf(turn.w) * CATCH_UP_PER_S));
    body_push(part, vec3_scale(VEC3_UP, PART_MASS_KG * GRAVITY_MPS2), (Vec3){0});
}

void truck_bed_follow(TruckBed *bed, Physics *physics, const Vehicle *truck, BodyMotion motion) {
    if (truck->damage.flaps[FLAP_BOOT].state != FLAP_SHUT)
        remove_part(bed, physics, BED_TAILGATE);
    for (int part = 0; part < BED_PARTS; part++)
        if (bed->parts[part])
            keep_pace(bed->parts[part], bed->centers[part], truck->physics.center_of_mass, motion);
}

void truck_bed_place(const TruckBed *bed, Physics *physics, Pose pose) {
    for (int part = 0; part < BED_PARTS; part++)
        if (bed->parts[part])
            physics_set_motion(physics, bed->parts[part], &(BodyMotion){pose});
}
