#include "game/net/city/mirror_state.h"
#include "game/net/race/puppet.h"
#include "game/sim/city/people/boarding.h"
#include "game/sim/components/children.h"
#include "game/sim/components/transform.h"

#define SOLID_WITHIN_M 10.0f
#define LEAP_M 4.0f
#define EASING_S 0.12f

static bool is_simulated(const CityMirror *mirror, const MirroredCar *car) {
    return entity_equal(car->entity, mirror->self.simulated);
}

static void replace(CityMirror *mirror, MirroredCar *car, const CarNews *news) {
    World *world = mirror->city->sim.world;
    world_destroy(world, car->entity);
    world_flush(world);
    *car = (MirroredCar){.reckoning = {news->motion.tick, news->motion.body}};
    if (!news->car || !mirror->car_type)
        return;
    car->truth = reckoning_at(&car->reckoning, mirror->city->sim.tick).pose;
    car->entity = world_spawn(world, &(Spawn){mirror->car_type, car->truth, .details = news->car,
                                              .variant = news->livery});
    world_flush(world);
    if (car->entity.generation)
        body_stop(world, car->entity);
}

static void take_engine(Vehicle *vehicle, const CarNews *news) {
    const Car *spec = vehicle_car(vehicle);
    const CarMotion *motion = &news->motion;
    Drivetrain *engine = &vehicle->drivetrain;
    engine->throttle = motion->throttle;
    engine->brake = news->braking;
    engine->nitro_burning = news->nitro_burning;
    engine->gear = motion->gear < spec->gears.count ? motion->gear : spec->gears.count;
    engine->shift_ticks = 0;
    vehicle->air_ticks = motion->airborne;
    for (int i = 0; i < spec->wheels.count; i++)
        vehicle->wheels[i].skid = motion->skid;
}

void mirror_take_car(CityMirror *mirror, int number, const Record *record) {
    const Sim *sim = &mirror->city->sim;
    MirroredCar *car = &mirror->cars[number];
    CarNews news = {0};
    carry_car_news(&(Carrier){.in = record, .assets = sim->assets}, &news);
    if (!car->entity.generation || news.birth != car->news.birth || news.car != car->news.car)
        replace(mirror, car, &news);
    else if (news.motion.tick != car->reckoning.tick)
        reckoning_take(&car->reckoning, &news.motion.body, news.motion.tick, sim->tick);
    car->news = news;
    car->settled = false;
    Vehicle *vehicle = world_state(sim->world, car->entity, VEHICLE);
    if (!vehicle)
        return;
    /* Loose flaps go on swinging as they were. */
    for (FlapName flap = 0; flap < FLAP_COUNT; flap++) {
        news.damage.flaps[flap].angle_rad = vehicle->damage.flaps[flap].angle_rad;
        news.damage.flaps[flap].swing_radps = vehicle->damage.flaps[flap].swing_radps;
    }
    vehicle->damage = news.damage;
    if (!is_simulated(mirror, car))
        take_engine(vehicle, &news);
}

void mirror_stand_in_cars(CityMirror *mirror, Vec3 near) {
    const Sim *sim = &mirror->city->sim;
    for (const MirroredCar *car = mirror->cars; car != mirror->cars + SHARED_CARS; car++) {
        if (!car->entity.generation || is_simulated(mirror, car))
            continue;
        if (!level_within(car->truth.position, near, SOLID_WITHIN_M)) {
            body_stop(sim->world, car->entity);
            continue;
        }
        const Body *body = world_state(sim->world, car->entity, BODY);
        BodyMotion motion = reckoning_at(&car->reckoning, sim->tick);
        if (!body->handle) {
            body_restored(sim->world, car->entity);
            physics_set_collides_with(sim->physics, body->handle, GROUP_CARS);
        }
        physics_set_motion(sim->physics, body->handle, &motion);
    }
}

static BodyMotion present_motion(const CityMirror *mirror, const MirroredCar *car) {
    return is_simulated(mirror, car) ? mirror->self.motion
                                     : reckoning_at(&car->reckoning, mirror->city->sim.tick);
}

void mirror_correct_cars(CityMirror *mirror) {
    for (MirroredCar *car = mirror->cars; car != mirror->cars + SHARED_CARS; car++) {
        if (!car->entity.generation || car->settled)
            continue;
        Pose truth = present_motion(mirror, car).pose;
        smoothing_absorb(&car->smoothing, car->truth, truth);
        car->truth = truth;
    }
}

/* Returns whether any is still to move. Only the server tears them off. */
static bool swing_flaps(const MirroredCar *car, const CarParts *parts, bool simulated) {
    Damage *damage = &parts->vehicle->damage;
    Quat inwards = quat_inverse(parts->pose->rotation);
    bool swinging = false;
    if (!simulated)
        damage_swing_flaps(damage, quat_rotate(inwards, (Vec3){0, 0, -GRAVITY_MPS2}),
                           quat_rotate(inwards, vec3_scale(parts->body->velocity_mps, -1)));
    for (FlapName name = 0; name < FLAP_COUNT; name++) {
        Flap *flap = &damage->flaps[name];
        flap->strain = 0;
        swinging |= flap->state == FLAP_LOOSE;
        if (flap->state != FLAP_SHUT || name > FLAP_RIGHT_DOOR)
            continue;
        flap->angle_rad =
            approachf(flap->angle_rad, car->news.doors_rad[name], DOOR_RADPS * TICK_S);
        swinging |= flap->angle_rad != car->news.doors_rad[name];
    }
    return swinging;
}

/* These are told seldom, and would be heard and seen to jump. */
static bool ease_engine_and_steering(Vehicle *vehicle, const CarMotion *motion) {
    const Car *spec = vehicle_car(vehicle);
    float share = TICK_S / EASING_S;
    vehicle->drivetrain.rpm = lerpf(vehicle->drivetrain.rpm, motion->rpm, share);
    for (int i = 0; i < spec->wheels.count; i++)
        if (spec->wheels.items[i].front)
            vehicle->wheels[i].steer_rad =
                lerpf(vehicle->wheels[i].steer_rad, motion->steer_rad, share);
    return fabsf(vehicle->drivetrain.rpm - motion->rpm) > 10;
}

static void show_car(CityMirror *mirror, MirroredCar *car) {
    Sim *sim = &mirror->city->sim;
    Transform *transform = world_state(sim->world, car->entity, TRANSFORM);
    CarParts parts = {.entity = car->entity,
                      .pose = &transform->pose,
                      .body = world_state(sim->world, car->entity, BODY),
                      .vehicle = world_state(sim->world, car->entity, VEHICLE)};
    BodyMotion motion = present_motion(mirror, car);
    bool simulated = is_simulated(mirror, car);
    car->truth = motion.pose;
    transform->pose = smoothing_show(&car->smoothing, motion.pose);
    parts.body->velocity_mps = motion.velocity_mps;
    parts.body->spin_radps = motion.spin_radps;
    bool changing = swing_flaps(car, &parts, simulated);
    if (!simulated && !sim->unseen) {
        changing |= ease_engine_and_steering(parts.vehicle, &car->news.motion);
        puppet_roll(sim, &parts);
    }
    if (vec3_distance(transform->previous.position, transform->pose.position) > LEAP_M)
        transform->previous = transform->pose;
    car->settled = !simulated && !changing && vec3_length(motion.velocity_mps) == 0 &&
                   vec3_length(car->smoothing.offset_m) + vec3_length(car->smoothing.turn_rad) == 0;
}

void mirror_show_cars(CityMirror *mirror) {
    for (MirroredCar *car = mirror->cars; car != mirror->cars + SHARED_CARS; car++)
        if (car->entity.generation && !car->settled)
            show_car(mirror, car);
}

static bool has_light_bar_off(const CityMirror *mirror, Entity entity) {
    for (const MirroredCar *car = mirror->cars; car != mirror->cars + SHARED_CARS; car++)
        if (entity_equal(car->entity, entity))
            return car->news.light_bar_off;
    return false;
}

void mirror_dim_light_bars(const CityMirror *mirror) {
    for (Table *const *next = world_occupied_tables(mirror->city->sim.world); *next; next++) {
        const Attachment *attachments = (*next)->columns[ATTACHMENT];
        Look *looks = (*next)->columns[LOOK];
        for (int i = 0; attachments && looks && (*next)->columns[ANIMATOR] && i < (*next)->count;
             i++)
            if (looks[i].showing.revealed && has_light_bar_off(mirror, attachments[i].parent))
                looks[i].showing.revealed = 0;
    }
}
