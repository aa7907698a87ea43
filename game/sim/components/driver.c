#include "game/sim/components/driver.h"

#include "game/sim/ai/race_ai.h"
#include "game/sim/components/body.h"
#include "game/sim/components/racer.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/race.h"

/* Stuck means no new ground gained, whatever the cause. It backs out, tries again, then gives up.
 */
enum {
    REVERSE_FROM_TICKS = 3 * TICKS_PER_SECOND / 2,
    REVERSE_UNTIL_TICKS = 3 * TICKS_PER_SECOND,
    RESPAWN_AFTER_TICKS = 8 * TICKS_PER_SECOND,
};

#define ROAD_MARGIN_M 1.1f
#define SIDE_ROOM_M 0.9f

static const Field TUNING_FIELDS[] = {
    FIELD(DriverTuning, grip_share, FIELD_FLOAT, "How much of the tyres' grip it plans to use", 0.2,
          1.2, .fallback = {0.88}),
    FIELD(DriverTuning, look_ahead_s, FIELD_FLOAT, "How far along its line it aims", 0.1, 2,
          .fallback = {0.38}),
    FIELD(DriverTuning, rival_pace, FIELD_RANGE, "Each rival's share of the planned speeds", 0.3, 1,
          .fallback = {0.92, 0.99}),
    {0},
};
const Schema DRIVER_TUNING = {"driver", sizeof(DriverTuning), TUNING_FIELDS};

/* All cosmetic: a driver changes a race only through the controls, which are hashed. */
static const Field STATE_FIELDS[] = {
    FIELD(Driver, pace, FIELD_FLOAT, .max = 1, .cosmetic = true),
    FIELD(Driver, shift_m, FIELD_FLOAT, .min = -100, .max = 100, .cosmetic = true),
    FIELD(Driver, best_progress_m, FIELD_FLOAT, .min = -1e6, .max = 1e6, .cosmetic = true),
    FIELD(Driver, stuck_ticks, FIELD_INT, .max = 1e9, .cosmetic = true),
    {0},
};
const Schema DRIVER_STATE = {"driver", sizeof(Driver), STATE_FIELDS};

void driver_start(World *world, Entity entity, const Spawn *spawn) {
    Race *race = race_of(world);
    const DriverTuning *tuning = world_tuning(world, entity, DRIVER);
    Driver *driver = world_state(world, entity, DRIVER);
    driver->pace = spawn->variant ? random_in(&race->random, tuning->rival_pace) : race->pace;
    driver_restored(world, entity);
}

void driver_restored(World *world, Entity entity) {
    const DriverTuning *tuning = world_tuning(world, entity, DRIVER);
    const Car *car = vehicle_car(world_state(world, entity, VEHICLE));
    Driver *driver = world_state(world, entity, DRIVER);
    driver->speeds_mps = car ? race_speeds_for(race_of(world), car, tuning->grip_share) : NULL;
}

/* What one driver knows at one tick. */
typedef struct {
    const Race *race;
    const DriverTuning *tuning;
    const Vehicle *vehicle;
    const Racer *racer;
    const Body *body;
    Pose pose;
    float speed_mps;
    float lowest_m, highest_m; /* the offsets that the road and other cars leave open */
    float traffic_speed_mps;   /* the most that the car ahead allows */
} View;

/* Keeps to whichever side of a nearby car it is on, or takes the roomier side when right behind. */
static void give_room(View *view, int number, float half_width_m) {
    const Racer *other = race_racer(view->race, number);
    float gap_m = course_gap_m(view->race->course, view->racer->distance_m, other->distance_m);
    if (other == view->racer || other->ghostly || gap_m < -12 || gap_m > 120)
        return;
    Entity entity = view->race->cars[number];
    const Body *body = world_state(view->race->world, entity, BODY);
    const Vehicle *vehicle = world_state(view->race->world, entity, VEHICLE);
    Vec3 reach = vec3_lerp(view->vehicle->physics.hull_size_m, vehicle->physics.hull_size_m, 0.5f);
    float speed_mps =
        vec3_dot(body->velocity_mps, view->race->course->stations[other->station].forward);
    float closing_mps = maxf(0, view->speed_mps - speed_mps), clear_m = gap_m - reach.y;
    if (gap_m < -reach.y - 1 || clear_m > 3 + closing_mps * (1 + closing_mps / 20))
        return;
    float aside_m = view->racer->offset_m - other->offset_m, room_m = reach.x + SIDE_ROOM_M;
    bool pass_left = aside_m > 0;
    if (clear_m > 0 && fabsf(other->offset_m + signf(aside_m) * room_m) > half_width_m)
        pass_left = other->offset_m < 0;
    if (pass_left)
        view->lowest_m = maxf(view->lowest_m, minf(other->offset_m + room_m, half_width_m));
    else
        view->highest_m = minf(view->highest_m, maxf(other->offset_m - room_m, -half_width_m));
    if (clear_m > -0.5f && fabsf(aside_m) < reach.x + 0.3f) {
        float spare_m = clear_m - 1.5f;
        float faster_mps = spare_m > 0 ? minf(sqrtf(12 * spare_m), 1.5f * spare_m) : spare_m;
        view->traffic_speed_mps = minf(view->traffic_speed_mps, maxf(speed_mps + faster_mps, 2));
    }
}

static Vec3 choose_target(View *view, Driver *driver) {
    float ahead_m = 4 + view->tuning->look_ahead_s * maxf(view->speed_mps, 0);
    Station station = course_at(view->race->course, view->racer->distance_m + ahead_m);
    float half_width_m = station.half_width_m - ROAD_MARGIN_M;
    view->lowest_m = -half_width_m;
    view->highest_m = half_width_m;
    view->traffic_speed_mps = INFINITY;
    for (int number = 0; number < view->race->setup.car_count; number++)
        give_room(view, number, half_width_m);
    float wanted_m = view->lowest_m > view->highest_m
                         ? (view->lowest_m + view->highest_m) / 2
                         : clampf(station.line_offset_m, view->lowest_m, view->highest_m);
    float shift_m = wanted_m - station.line_offset_m;
    bool making_room = fabsf(shift_m) > fabsf(driver->shift_m);
    driver->shift_m = approachf(driver->shift_m, shift_m, (making_room ? 9 : 2.5f) * TICK_S);
    return station_point(
        &station, clampf(station.line_offset_m + driver->shift_m, -half_width_m, half_width_m));
}

/* Steers along the arc that leaves in the direction of travel and passes through the target. */
static float steering_for(const View *view, Vec3 target) {
    Vec3 up = quat_rotate(view->pose.rotation, VEC3_UP);
    Vec3 nose = quat_rotate(view->pose.rotation, VEC3_FORWARD);
    Vec3 heading = vec3_unit(vec3_step(vec3_scale(nose, 6), view->body->velocity_mps,
                                       view->speed_mps > 0 ? 1.0f : 0.0f));
    Vec3 away = vec3_sub(target, pose_to_world(view->pose, view->body->center));
    float aside_m = vec3_dot(away, vec3_cross(up, heading));
    if (vec3_dot(away, heading) < 0)
        return signf(aside_m);
    float curvature = 2 * aside_m / maxf(vec3_dot(away, away), 1);
    float yaw_error_radps = curvature * view->speed_mps - vec3_dot(view->body->spin_radps, up);
    float cornering_g = curvature * view->speed_mps * view->speed_mps / GRAVITY_MPS2;
    float angle_rad = view->vehicle->physics.wheelbase_m * curvature +
                      0.022f * cornering_g / view->vehicle->physics.friction +
                      0.16f * yaw_error_radps;
    return clampf(angle_rad / vehicle_lock_rad(view->vehicle, view->speed_mps), -1, 1);
}

/* From -1, full brake, to 1, full throttle. */
static float pedal_for(const View *view, const Driver *driver) {
    const Course *course = view->race->course;
    float place = (view->racer->distance_m + 0.1f * view->speed_mps) / course->spacing_m;
    int index = (int)floorf(place);
    float here_mps = driver->speeds_mps[course_wrap(course, index)];
    float next_mps = driver->speeds_mps[course_wrap(course, index + 1)];
    const Station *station = &course->stations[view->racer->station];
    /* The planned speeds hold for the line. Off it, corners are tighter or their exits nearer. */
    float astray_m = fabsf(view->racer->offset_m - station->line_offset_m);
    float caution = 1 - 0.025f * clampf(astray_m - 1, 0, 10);
    float target_mps = lerpf(here_mps, next_mps, place - (float)index) * caution;
    if (driver->pace < 1)
        target_mps = minf(target_mps, view->vehicle->physics.top_speed_mps) * driver->pace;
    target_mps = minf(target_mps, view->traffic_speed_mps);
    return clampf(0.3f + 0.7f * (target_mps - view->speed_mps), -1, 1);
}

static void watch_progress(const View *view, Driver *driver) {
    float gained_m =
        course_gap_m(view->race->course, driver->best_progress_m, view->racer->distance_m);
    if (gained_m > 1 || racer_is_held(view->racer, view->race)) {
        driver->best_progress_m = view->racer->distance_m;
        driver->stuck_ticks = 0;
    } else {
        driver->stuck_ticks++;
    }
}

static Controls decide(View *view, Driver *driver) {
    watch_progress(view, driver);
    float steer = steering_for(view, choose_target(view, driver)), pedal = pedal_for(view, driver);
    if (driver->stuck_ticks > REVERSE_FROM_TICKS && driver->stuck_ticks < REVERSE_UNTIL_TICKS)
        pedal = -1;
    if (view->speed_mps < -0.5f)
        steer = -steer;
    return (Controls){
        .steer = (int32_t)floorf(steer * INPUT_FULL_STEER + 0.5f),
        .throttle = (int32_t)(maxf(pedal, 0) * INPUT_FULL_PEDAL),
        .brake = (int32_t)(maxf(-pedal, 0) * INPUT_FULL_PEDAL),
        .buttons = driver->stuck_ticks > RESPAWN_AFTER_TICKS ? BUTTON_RESPAWN : 0,
    };
}

void driver_system(const Rows *rows) {
    const Transform *transforms = rows->columns[TRANSFORM];
    const Vehicle *vehicles = rows->columns[VEHICLE];
    const Racer *racers = rows->columns[RACER];
    const Body *bodies = rows->columns[BODY];
    Driver *drivers = rows->columns[DRIVER];
    Controls *controls = rows->columns[CONTROLS];
    for (int i = 0; i < rows->count; i++) {
        View view = {rows->game, rows->type->tuning[DRIVER], &vehicles[i], &racers[i],
                     &bodies[i], transforms[i].pose};
        view.speed_mps =
            vec3_dot(bodies[i].velocity_mps, quat_rotate(view.pose.rotation, VEC3_FORWARD));
        if (drivers[i].speeds_mps)
            controls[i] = decide(&view, &drivers[i]);
    }
}
