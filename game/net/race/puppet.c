#include "game/net/race/puppet.h"

#define SOLID_WITHIN_M 8.0f
#define RAY_FROM_M 2.0f
#define RAY_BELOW_M 1.0f
#define SPRING_TRAVEL_M 0.06f
/* Pitch and roll on springs turn back too soon to be carried forward in full. */
#define KEPT_WOBBLE 0.3f

void puppet_start(Reckoning *puppet, const CarParts *car) {
    *puppet = (Reckoning){.motion = {*car->pose}};
    body_stop(car->race->sim.world, car->entity);
}

static void run_down(int32_t *timer, int ticks) {
    *timer = *timer > ticks ? *timer - ticks : 0;
}

static void pass_time(const CarParts *car, int ticks) {
    Kart *kart = car->kart;
    run_down(&car->vehicle->drivetrain.shift_ticks, ticks);
    if (!kart)
        return;
    const KartTuning *tuning = world_tuning(car->race->sim.world, car->entity, KART);
    run_down(&kart->boost_ticks, ticks);
    run_down(&kart->stun_ticks, ticks);
    run_down(&kart->immune_ticks, ticks);
    run_down(&kart->opening_ticks, ticks);
    for (Charm charm = 0; charm < CHARM_COUNT; charm++)
        run_down(&kart->charm_ticks[charm], ticks);
    float tricked = (float)ticks * kart->figures.trick * TICK_S / tuning->trick_s;
    kart->trick_share = kart->trick ? minf(kart->trick_share + tricked, 1) : 0;
}

BodyMotion puppet_steadied(BodyMotion motion) {
    Vec3 up = quat_rotate(motion.pose.rotation, VEC3_UP);
    Vec3 wobble_radps = vec3_on_plane(motion.spin_radps, up);
    motion.spin_radps = vec3_step(motion.spin_radps, wobble_radps, KEPT_WOBBLE - 1);
    return motion;
}

void puppet_take(Reckoning *puppet, const CarParts *car, const Record *record, int tick) {
    const Sim *sim = &car->race->sim;
    BodyMotion motion = {0};
    carry_motion(&(Carrier){.in = record, .assets = sim->assets}, car, &motion);
    motion = puppet_steadied(motion);
    reckoning_take(puppet, &motion, tick, sim->tick);
    pass_time(car, sim->tick > tick ? sim->tick - tick : 0);
}

void puppet_stand_in(const Reckoning *puppet, const CarParts *car, Vec3 other) {
    const Sim *sim = &car->race->sim;
    BodyMotion motion = reckoning_at(puppet, sim->tick);
    *car->pose = motion.pose;
    if (car->racer->ghostly || vec3_distance(motion.pose.position, other) > SOLID_WITHIN_M) {
        body_stop(sim->world, car->entity);
        return;
    }
    if (!car->body->handle) {
        body_restored(sim->world, car->entity);
        physics_set_collides_with(sim->physics, car->body->handle, GROUP_CARS);
    }
    physics_set_motion(sim->physics, car->body->handle, &motion);
}

/* Returns the ground under it, if that is near. */
static Ray keep_on_road(const Sim *sim, const CarParts *car) {
    Pose *pose = car->pose;
    Vec3 up = quat_rotate(pose->rotation, VEC3_UP);
    Vec3 wheels = vec3_step(pose->position, up, car->vehicle->physics.ground_z);
    Ray ray = {vec3_step(wheels, up, RAY_FROM_M), vec3_step(wheels, up, -RAY_BELOW_M)};
    physics_cast(sim->physics, &ray, 1, GROUP_GROUND);
    ray.hit = ray.hit && vec3_dot(ray.normal, up) > 0.7f;
    if (!ray.hit)
        return ray;
    float gap_m = ray.fraction * (RAY_FROM_M + RAY_BELOW_M) - RAY_FROM_M;
    float most_m = car->vehicle->air_ticks > 0 ? RAY_BELOW_M : SPRING_TRAVEL_M;
    pose->position = vec3_step(pose->position, up, clampf(gap_m, -SPRING_TRAVEL_M, most_m) - gap_m);
    return ray;
}

static void roll_wheels(const CarParts *car, const Ray *ground) {
    Vehicle *vehicle = car->vehicle;
    const Car *spec = vehicle_car(vehicle);
    Vec3 on_road = vec3_lerp(ground->from, ground->to, ground->fraction);
    float speed_mps =
        vec3_dot(car->body->velocity_mps, quat_rotate(car->pose->rotation, VEC3_FORWARD));
    for (int i = 0; i < spec->wheels.count; i++) {
        const CarWheel *mount = &spec->wheels.items[i];
        WheelState *wheel = &vehicle->wheels[i];
        Vec3 tread = pose_to_world(
            *car->pose, (Vec3){mount->mount.x, mount->mount.y, vehicle->physics.ground_z});
        float gap_m = ground->hit ? vec3_dot(vec3_sub(tread, on_road), ground->normal) : INFINITY;
        wheel->spin_rad = fmodf(wheel->spin_rad + speed_mps * TICK_S / mount->radius_m, 2 * PI);
        wheel->spring_m = mount->rest_m - vehicle->physics.sag_m +
                          clampf(gap_m, -2 * SPRING_TRAVEL_M, SPRING_TRAVEL_M);
        wheel->surface = ground->hit && vehicle->air_ticks == 0 ? ground->material : NULL;
        wheel->normal = ground->normal;
        wheel->point = ground->hit ? vec3_step(tread, ground->normal, -gap_m) : tread;
    }
}

Ray puppet_roll(const Sim *sim, const CarParts *car) {
    Ray ground = keep_on_road(sim, car);
    roll_wheels(car, &ground);
    return ground;
}

void puppet_show(Reckoning *puppet, const CarParts *car) {
    const Sim *sim = &car->race->sim;
    BodyMotion motion = reckoning_at(puppet, sim->tick);
    *car->pose = smoothing_show(&puppet->smoothing, motion.pose);
    car->body->velocity_mps = motion.velocity_mps;
    car->body->spin_radps = motion.spin_radps;
    pass_time(car, 1);
    if (sim->unseen)
        return;
    Ray ground = puppet_roll(sim, car);
    if (car->kart && ground.hit)
        car->kart->traction = kart_traction(world_tuning(sim->world, car->entity, KART),
                                            kart_part(car->kart, SLOT_WHEELS), ground.material);
}
