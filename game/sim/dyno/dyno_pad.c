#include "game/sim/dyno/dyno_pad.h"

#include "common/memory.h"
#include "game/sim/car/grip.h"
#include "game/sim/components/body.h"
#include "game/sim/units.h"

#define TILE_M 8.0f
/* The ground is a treadmill: a car that gets this far from the middle is moved back by as much. */
#define WRAP_M (3 * TILE_M)

static void lay_ground(DynoPad *pad, const Material *surface) {
    enum { ROW = PAD_TILES + 1 };
    int32_t *corner = pad->corners;
    for (int y = 0; y < ROW; y++) {
        for (int x = 0; x < ROW; x++) {
            int at = y * ROW + x;
            pad->vertices[at] = (Vec3){((float)x - PAD_TILES / 2.0f) * TILE_M,
                                       ((float)y - PAD_TILES / 2.0f) * TILE_M, 0};
            const int32_t tile[] = {at, at + 1, at + ROW + 1, at, at + ROW + 1, at + ROW};
            for (size_t i = 0; x < PAD_TILES && y < PAD_TILES && i < COUNT_OF(tile); i++)
                *corner++ = tile[i];
        }
    }
    for (int i = 0; i < PAD_TRIANGLES; i++)
        pad->materials[i] = surface;
    pad->ground = ground_new(
        &(GroundDef){pad->vertices, ROW * ROW, pad->corners, pad->materials, PAD_TRIANGLES});
}

DynoPad *dyno_pad_new(const Car *car, const Material *surface) {
    DynoPad *pad = memory_zeroed(1, sizeof *pad);
    lay_ground(pad, surface ?: &DRY_ASPHALT);
    pad->physics = physics_new(pad->ground, (Vec3){0, 0, -GRAVITY_MPS2});
    vehicle_fit(&pad->vehicle, car);
    Pose pose = {{0, 0, -pad->vehicle.physics.ground_z}, QUAT_IDENTITY};
    pad->chassis =
        (Chassis){pad->physics, body_add_lone_car(pad->physics, &pad->vehicle, pose), {pose}};
    return pad;
}

void dyno_pad_free(DynoPad **handle) {
    AUTO_FREE DynoPad *pad = STEAL(*handle);
    if (!pad)
        return;
    physics_free(&pad->physics);
    ground_free(&pad->ground);
}

void dyno_pad_place(DynoPad *pad, const BodyMotion *motion) {
    pad->chassis.motion = *motion;
    physics_set_motion(pad->physics, pad->chassis.body, motion);
}

void dyno_pad_launch(DynoPad *pad, float speed_mps) {
    Vehicle *vehicle = &pad->vehicle;
    vehicle_settle(vehicle);
    vehicle->drivetrain.gear =
        gearing_best_gear(vehicle_car(vehicle), &vehicle->physics, speed_mps);
    vehicle->last_velocity_mps = vec3_scale(VEC3_FORWARD, speed_mps);
    dyno_pad_place(pad, &(BodyMotion){{{0, 0, -vehicle->physics.ground_z}, QUAT_IDENTITY},
                                      vehicle->last_velocity_mps});
}

static float wrapped(float place_m) {
    return fabsf(place_m) > WRAP_M ? place_m - signf(place_m) * WRAP_M : place_m;
}

void dyno_pad_step(DynoPad *pad, Input input) {
    Pose before = pad->chassis.motion.pose;
    vehicle_drive(&pad->vehicle, &pad->chassis, controls_from(input), false);
    physics_step(pad->physics, TICK_S);
    int count;
    for (const Contact *contact = physics_contacts(pad->physics, &count); count--; contact++)
        vehicle_take_contact(&pad->vehicle, before, contact, contact->owners[0].generation ? 0 : 1);
    pad->ticks++;

    BodyMotion motion = pad->chassis.motion = body_motion(pad->chassis.body);
    Vec3 at = motion.pose.position;
    pad->travel_m = vec3_add(pad->travel_m, vec3_sub(at, before.position));
    motion.pose.position = (Vec3){wrapped(at.x), wrapped(at.y), at.z};
    if (motion.pose.position.x != at.x || motion.pose.position.y != at.y)
        dyno_pad_place(pad, &motion);
}

float dyno_pad_speed_mps(const DynoPad *pad) {
    const BodyMotion *motion = &pad->chassis.motion;
    return vec3_dot(motion->velocity_mps, quat_rotate(motion->pose.rotation, VEC3_FORWARD));
}
