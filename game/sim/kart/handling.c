#include "game/sim/kart/handling.h"

#include "game/sim/kart/moves.h"
#include "game/sim/kart/walls.h"

enum { CLING_TICKS = TICKS_PER_SECOND * 2 / 3, SLITHER_TICKS = TICKS_PER_SECOND };

#define RAY_FROM_M 0.7f
#define RAY_BELOW_M 0.6f
#define HIGHEST_M 12.0f
/* It counts as on the ground within this height. */
#define TOUCHING_M 0.18f
#define BUMP_STOP_M 0.1f
#define SPRING_PER_S2 420.0f
#define DAMPER_PER_S 36.0f
#define CLING_MPS2 90.0f
/* Without clinging, wheels find no grip on ground that is steeper than this. */
#define STEEPEST_UP_Z 0.6f
#define LEVELLING_PER_S 22.0f
#define AIR_LEVELLING_PER_S 3.5f
#define YAW_RESPONSE_PER_S 22.0f
#define AIR_STEERING 0.55f
#define BOOST_MPS2 22.0f
#define COASTING_MPS2 3.0f
#define OVERSPEED_PER_S 1.8f
/* Full lock costs this share of top speed, which a drift does not. */
#define SCRUB 0.1f

typedef struct {
    int hits;
    float gap_m; /* from the wheels down to it */
    Vec3 normal;
    const Material *surface;
} Underfoot;

typedef struct {
    const Karter *karter;
    Kart *kart;
    const KartTuning *tuning;
    Vec3 up; /* of its body */
    Vec3 velocity_mps, spin_radps;
    float throttle, brake;
    bool held;
} Step;

float kart_turn_radps(const Kart *kart, float speed_mps) {
    static const Vec2 RADIUS_M_BY_SPEED[] = {{0, 2}, {10, 7.5f}, {25, 15}, {45, 30}};
    const Vec2 *below = RADIUS_M_BY_SPEED;
    float speed = fabsf(speed_mps);
    while (speed > below[1].x && below < RADIUS_M_BY_SPEED + 2)
        below++;
    float radius_m =
        lerpf(below[0].y, below[1].y, (speed - below[0].x) / (below[1].x - below[0].x));
    return kart->figures.turning * speed / radius_m;
}

/* On the present surface, with any boost. */
static float kart_top_speed_mps(const Kart *kart, const KartTuning *tuning) {
    bool boosting = kart->boost_ticks > 0;
    /* A boost carries it most of the way over bad ground, which is what makes short cuts. */
    float surface = kart->traction.speed;
    surface = boosting && surface < 1 ? lerpf(surface, 1, 0.7f) : surface;
    return (tuning->top_speed_mps * kart->figures.speed +
            maxf(boosting ? kart->boost_mps : 0, kart->tow_mps)) *
           surface;
}

static Traction traction_on(const Step *step, const Material *surface) {
    Traction traction = kart_traction(step->tuning, kart_part(step->kart, SLOT_WHEELS), surface);
    if (step->kart->charm_ticks[CHARM_ALL_TERRAIN] > 0) {
        traction.speed = maxf(traction.speed, 1);
        traction.grip = maxf(traction.grip, 1);
        traction.sinks = false;
    }
    return traction;
}

/* What most wheels stand on. On a border, it keeps to the one that it had. */
static const Material *main_surface(const WheelState *wheels, const Material *last) {
    const Material *chosen = NULL;
    int most = 0;
    for (int i = 0; i < KART_WHEELS; i++) {
        int votes = wheels[i].surface == last;
        for (int other = 0; other < KART_WHEELS; other++)
            votes += 2 * (wheels[other].surface == wheels[i].surface);
        if (wheels[i].surface && votes > most) {
            most = votes;
            chosen = wheels[i].surface;
        }
    }
    return chosen;
}

static Underfoot feel_ground(const Step *step) {
    const Karter *karter = step->karter;
    Vehicle *vehicle = karter->vehicle;
    const CarWheel *mounts = vehicle_car(vehicle)->wheels.items;
    float length_m = RAY_FROM_M + RAY_BELOW_M;
    Ray rays[KART_WHEELS];
    for (int i = 0; i < KART_WHEELS; i++) {
        Vec3 top = {mounts[i].mount.x, mounts[i].mount.y, vehicle->physics.ground_z + RAY_FROM_M};
        rays[i].from = pose_to_world(karter->pose, top);
        rays[i].to = vec3_step(rays[i].from, step->up, -length_m);
    }
    physics_cast(karter->race->sim.physics, rays, KART_WHEELS, GROUP_GROUND);
    Underfoot ground = {0};
    for (int i = 0; i < KART_WHEELS; i++) {
        WheelState *wheel = &vehicle->wheels[i];
        bool is_floor = rays[i].hit && vec3_dot(rays[i].normal, step->up) > 0.5f;
        float gap_m = is_floor ? rays[i].fraction * length_m - RAY_FROM_M : RAY_BELOW_M;
        wheel->spring_m =
            mounts[i].rest_m - vehicle->physics.sag_m + clampf(gap_m, -BUMP_STOP_M, BUMP_STOP_M);
        wheel->surface = is_floor ? rays[i].material : NULL;
        if (!is_floor)
            continue;
        wheel->point = vec3_lerp(rays[i].from, rays[i].to, rays[i].fraction);
        wheel->normal = rays[i].normal;
        ground.normal = vec3_add(ground.normal, rays[i].normal);
        ground.gap_m += gap_m;
        ground.hits++;
    }
    if (ground.hits == 0)
        return ground;
    ground.gap_m /= (float)ground.hits;
    ground.normal = vec3_unit(ground.normal);
    ground.surface = main_surface(vehicle->wheels, step->kart->surface);
    return ground;
}

static float height_above_ground(const Step *step) {
    const Karter *karter = step->karter;
    Vec3 wheels = pose_to_world(karter->pose, (Vec3){0, 0, karter->vehicle->physics.ground_z});
    Ray ray = {wheels, vec3_step(wheels, step->kart->up, -HIGHEST_M)};
    physics_cast(karter->race->sim.physics, &ray, 1, GROUP_GROUND);
    return ray.hit ? ray.fraction * HIGHEST_M : HIGHEST_M;
}

/* Turns its roof towards `up`, and its nose at the rate that the driver asks for. */
static void turn(Step *step, Vec3 up, float levelling_per_s, float steering) {
    const Kart *kart = step->kart;
    Range drift = step->tuning->drift_turn;
    float lock = kart->steer * signf(kart->speed_mps);
    if (kart->drift)
        lock = (float)kart->drift *
               lerpf(drift.min, drift.max, 0.5f + 0.5f * kart->steer * (float)kart->drift);
    /* With the throttle down it can turn on the spot, and so out of any corner. */
    float pace_mps = maxf(fabsf(kart->speed_mps), 4 * step->throttle);
    if (fabsf(kart->speed_mps) < 1 && step->throttle > 0)
        lock = kart->steer;
    float wanted = kart->stun || step->held ? 0 : steering * lock * kart_turn_radps(kart, pace_mps);
    if (!step->held)
        wanted = kart_turn_off_wall(step->karter, step->up, wanted);
    float yaw = lerpf(vec3_dot(step->spin_radps, step->up), wanted, YAW_RESPONSE_PER_S * TICK_S);
    Vec3 tilt = vec3_cross(step->up, up);
    if (vec3_dot(step->up, up) < 0)
        tilt = vec3_length(tilt) > 0.1f ? vec3_unit(tilt) : step->karter->forward;
    step->spin_radps = vec3_step(vec3_scale(tilt, levelling_per_s), step->up, yaw);
}

static float eased_to_top_mps(float speed_mps, float top_mps) {
    return approachf(speed_mps, top_mps, (1 + OVERSPEED_PER_S * (speed_mps - top_mps)) * TICK_S);
}

static float next_speed_mps(const Step *step, float speed_mps) {
    const Kart *kart = step->kart;
    const KartTuning *tuning = step->tuning;
    if (kart->stun)
        return speed_mps * (1 - (kart->stun == STUN_SLIP ? 0.5f : 1.6f) * TICK_S);
    float top_mps = kart_top_speed_mps(kart, tuning);
    top_mps *= 1 - (kart->drift ? 0 : SCRUB * kart->steer * kart->steer);
    top_mps *= kart->wall_ticks > 0 ? WALL_SPEED_SHARE : 1;
    float pull_mps2 = tuning->acceleration_mps2 * kart->figures.acceleration;
    if (step->brake > 0 && (step->throttle == 0 || speed_mps > top_mps / 2))
        return approachf(speed_mps, -tuning->reverse_mps,
                         step->brake * (speed_mps > 0 ? tuning->brake_mps2 : pull_mps2) * TICK_S);
    if (speed_mps > top_mps)
        return eased_to_top_mps(speed_mps, top_mps);
    if (kart->boost_ticks > 0 || kart->tow_mps > 0)
        return approachf(speed_mps, top_mps, BOOST_MPS2 * TICK_S);
    float aim_mps = step->throttle * top_mps;
    if (speed_mps > aim_mps || aim_mps == 0)
        return approachf(speed_mps, aim_mps, COASTING_MPS2 * TICK_S);
    pull_mps2 *= speed_mps < 0 ? 2 : 1 - 0.8f * speed_mps / top_mps;
    return approachf(speed_mps, aim_mps, pull_mps2 * TICK_S);
}

/* Grip swings its path round towards its nose, and loses little speed in doing so. */
static Vec3 drive(Step *step, Vec3 level_mps, Vec3 normal) {
    Kart *kart = step->kart;
    Vec3 forward = vec3_unit(vec3_on_plane(step->karter->forward, normal));
    Vec3 left = vec3_cross(normal, forward);
    float along = vec3_dot(level_mps, forward), aside = vec3_dot(level_mps, left);
    float grip_per_s = kart->drift ? step->tuning->drift_grip_per_s : step->tuning->grip_per_s;
    grip_per_s *= kart->figures.grip * kart->traction.grip * (kart->stun == STUN_SLIP ? 0.1f : 1);
    float kept = aside * (1 - minf(grip_per_s * TICK_S, 0.5f));
    float speed_mps = sqrtf(along * along + kept * kept);
    if (along > fabsf(aside))
        speed_mps = lerpf(speed_mps, vec3_length(level_mps), 0.95f);
    kart->speed_mps = along >= 0 ? speed_mps : -speed_mps;
    /* Sliding sideways, as after a shove, the engine can only push along its nose. */
    if (fabsf(along) <= fabsf(aside)) {
        along = next_speed_mps(step, along);
    } else {
        float next_mps = next_speed_mps(step, kart->speed_mps);
        along = signf(next_mps) * sqrtf(maxf(next_mps * next_mps - kept * kept, 0));
    }
    return vec3_step(vec3_scale(forward, along), left, kept);
}

static float spring(const Step *step, const Underfoot *ground, float most_pull_mps2) {
    float rising_mps = vec3_dot(step->velocity_mps, ground->normal);
    float push_mps2 = -SPRING_PER_S2 * ground->gap_m - DAMPER_PER_S * rising_mps;
    rising_mps += maxf(push_mps2, -most_pull_mps2) * TICK_S;
    return maxf(rising_mps, minf(-(ground->gap_m + BUMP_STOP_M) / TICK_S, 2));
}

static void run_on_ground(Step *step, const Underfoot *ground) {
    Kart *kart = step->kart;
    Vec3 normal = ground->normal, level_mps = vec3_on_plane(step->velocity_mps, normal);
    bool clings = kart->traction.clings, grips = clings || normal.z > STEEPEST_UP_Z;
    kart->cling_ticks = clings ? CLING_TICKS : 0;
    /* It can do nothing there, and may come to rest on a barrier's side and never fall. */
    kart->slither_ticks = grips ? 0 : kart->slither_ticks + 1;
    if (kart->slither_ticks > SLITHER_TICKS)
        step->karter->controls->buttons |= BUTTON_RESPAWN;
    kart->up = clings ? normal : VEC3_UP;
    float gravity_mps2 = step->tuning->gravity_mps2;
    float rising_mps = spring(step, ground, clings ? CLING_MPS2 : gravity_mps2 * normal.z);
    if (step->held)
        level_mps = (Vec3){kart->speed_mps = 0};
    else if (grips)
        level_mps = drive(step, level_mps, normal);
    else
        level_mps = vec3_step(level_mps, vec3_on_plane(VEC3_UP, normal), -gravity_mps2 * TICK_S);
    step->velocity_mps = vec3_step(level_mps, normal, rising_mps);
    turn(step, normal, LEVELLING_PER_S, 1);
}

/* A hop sheds speed as the ground would, or hopping would beat sand and keep a boost for ever. */
static Vec3 slowed_in_a_hop(const Step *step, Vec3 level_mps) {
    float top_mps = kart_top_speed_mps(step->kart, step->tuning),
          speed_mps = vec3_length(level_mps);
    if (!step->kart->hopped || speed_mps <= top_mps)
        return level_mps;
    return vec3_scale(level_mps, eased_to_top_mps(speed_mps, top_mps) / speed_mps);
}

/* Its path goes on following its nose a little, so that a hop into a drift does not run wide. */
static void fly(Step *step) {
    Kart *kart = step->kart;
    kart->cling_ticks -= kart->cling_ticks > 0;
    if (kart->cling_ticks == 0)
        kart->up = VEC3_UP;
    float rising_mps = vec3_dot(step->velocity_mps, kart->up);
    Vec3 level_mps = slowed_in_a_hop(step, vec3_on_plane(step->velocity_mps, kart->up));
    Vec3 forward = vec3_unit(vec3_on_plane(step->karter->forward, kart->up));
    float speed_mps = vec3_length(level_mps);
    bool forwards = vec3_dot(level_mps, forward) >= 0;
    if (vec3_dot(level_mps, forward) > 0.7f * speed_mps && !kart->stun)
        level_mps = vec3_lerp(level_mps, vec3_scale(forward, speed_mps),
                              step->tuning->drift_grip_per_s * TICK_S);
    kart->speed_mps = forwards ? speed_mps : -speed_mps;
    step->velocity_mps =
        vec3_step(level_mps, kart->up, rising_mps - step->tuning->gravity_mps2 * TICK_S);
    turn(step, kart->up, AIR_LEVELLING_PER_S, kart->hopped ? 1 : AIR_STEERING);
}

static void touch_down(Step *step, const Underfoot *ground) {
    Kart *kart = step->kart;
    kart->surface = ground->surface;
    kart->traction = traction_on(step, ground->surface);
    kart->height_m = 0;
    if (kart->air_ticks > 0) {
        kart->landing_mps = maxf(-vec3_dot(step->velocity_mps, ground->normal), 0);
        kart_land(step->karter);
    }
    if (kart->traction.sinks && kart->stun != STUN_SINK && !step->held)
        kart_stun(step->karter, (KartHit){STUN_SINK, 0.8f});
    step->velocity_mps = body_motion(step->karter->body->handle).velocity_mps;
}

/* The vehicle is what the view, the sound and the HUD read. */
static void show_on_vehicle(const Step *step) {
    const Kart *kart = step->kart;
    Vehicle *vehicle = step->karter->vehicle;
    const Car *car = vehicle_car(vehicle);
    bool sliding = kart->drift || kart->stun == STUN_SLIP || kart->stun == STUN_SPIN;
    for (int i = 0; i < KART_WHEELS; i++) {
        WheelState *wheel = &vehicle->wheels[i];
        const CarWheel *mount = &car->wheels.items[i];
        wheel->spin_rad += kart->speed_mps * TICK_S / mount->radius_m;
        wheel->spin_rad -= 2 * PI * (float)(int)(wheel->spin_rad / (2 * PI));
        wheel->steer_rad = mount->front ? 0.45f * kart->steer : 0;
        wheel->skid = sliding && !mount->front ? 0.7f : 0;
        wheel->surface = kart->air_ticks ? NULL : wheel->surface;
    }
    float share = fabsf(kart->speed_mps) / (1.25f * step->tuning->top_speed_mps);
    share = step->held || kart->air_ticks ? maxf(share, 0.8f * step->throttle) : share;
    Drivetrain *engine = &vehicle->drivetrain;
    engine->rpm = approachf(engine->rpm, lerpf(car->idle_rpm, car->max_rpm, minf(share, 1)),
                            2 * car->max_rpm * TICK_S);
    engine->throttle = engine->load = kart->stun ? 0 : step->throttle;
    engine->brake = step->brake;
    engine->gear = kart->speed_mps < -0.5f ? GEAR_REVERSE : 1;
    engine->nitro_burning = kart->boost_ticks > 0;
    vehicle->steer = kart->steer;
    vehicle->air_ticks = kart->air_ticks;
}

void kart_handle(const Karter *karter) {
    Kart *kart = karter->kart;
    BodyMotion motion = body_motion(karter->body->handle);
    Step step = {karter,
                 kart,
                 karter->tuning,
                 quat_rotate(karter->pose.rotation, VEC3_UP),
                 motion.velocity_mps,
                 motion.spin_radps,
                 (float)karter->controls->throttle / INPUT_FULL_PEDAL,
                 (float)karter->controls->brake / INPUT_FULL_PEDAL,
                 racer_is_held(karter->racer, karter->race)};
    kart_feel_walls(karter, step.up);
    Underfoot ground = feel_ground(&step);
    float reach_m = kart->cling_ticks > 0 && kart->air_ticks == 0 ? RAY_BELOW_M : TOUCHING_M;
    bool rising = kart->rise_ticks > 0 && ground.gap_m > -BUMP_STOP_M;
    kart->rise_ticks -= kart->rise_ticks > 0;
    if (ground.hits > 0 && ground.gap_m < reach_m && !rising) {
        touch_down(&step, &ground);
        run_on_ground(&step, &ground);
    } else {
        kart->air_ticks++;
        kart->height_m = ground.hits ? maxf(ground.gap_m, 0) : height_above_ground(&step);
        fly(&step);
    }
    show_on_vehicle(&step);
    /* The physics step adds the world's gravity, which the kart has replaced with its own. */
    body_set_velocity(karter->body->handle,
                      vec3_step(step.velocity_mps, VEC3_UP, GRAVITY_MPS2 * TICK_S),
                      step.spin_radps);
}
