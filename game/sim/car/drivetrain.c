#include "game/sim/car/drivetrain.h"

#include "game/sim/input.h"
#include "game/sim/units.h"

enum { LIMITER_CUT_TICKS = TICKS_PER_SECOND / 20 };

#define STANDSTILL_MPS 0.7f
#define WALKING_MPS 3.0f
/* Of the speed at which it changed up. The margin keeps it from hunting between two gears. */
#define DOWNSHIFT_SHARE 0.9f
#define LOAD_WHILE_SHIFTING 0.15f
#define ENGINE_BRAKING 0.14f /* of the pull at the same speed */

#define NITRO_REFILL_S 25.0f
#define NITRO_DARING_REFILL_S 6.0f
/* A bottle that has run dry needs this much to light again, or a held key would make it stutter. */
#define NITRO_TO_LIGHT 0.2f

static const Field FIELDS[] = {
    FIELD(Drivetrain, gear, FIELD_INT, .min = GEAR_NEUTRAL, .max = MAX_GEARS, .fallback = {1}),
    FIELD(Drivetrain, shift_ticks, FIELD_INT, .max = TICKS_PER_SECOND),
    FIELD(Drivetrain, rpm, FIELD_FLOAT, .max = 30000),
    FIELD(Drivetrain, throttle, FIELD_FLOAT, .max = 1),
    FIELD(Drivetrain, brake, FIELD_FLOAT, .max = 1),
    FIELD(Drivetrain, load, FIELD_FLOAT, .max = 1),
    FIELD(Drivetrain, limiter_ticks, FIELD_INT, .max = LIMITER_CUT_TICKS),
    FIELD(Drivetrain, nitro, FIELD_FLOAT, .max = 1, .fallback = {1}),
    FIELD(Drivetrain, nitro_burning, FIELD_BOOL),
    FIELD(Drivetrain, buttons, FIELD_INT, .max = UINT8_MAX),
    FIELD(Drivetrain, held, FIELD_BOOL),
    {0},
};
const Schema DRIVETRAIN_SCHEMA = {"drivetrain", sizeof(Drivetrain), FIELDS};

static void change_up(Drivetrain *drivetrain, const Car *car, int gear) {
    drivetrain->gear = gear;
    drivetrain->shift_ticks = (int32_t)(car->shift_s * TICKS_PER_SECOND);
}

/* Changing down happens under braking or at a crawl, where a pause would cost nothing. */
static void shift_automatically(Drivetrain *drivetrain, const Car *car, const CarPhysics *physics,
                                const DriveRequest *request) {
    float onward_mps = maxf(request->speed_mps, 0);
    int best = gearing_best_gear(car, physics, onward_mps);
    if (drivetrain->gear == GEAR_REVERSE) {
        if (request->throttle > 0 && request->speed_mps > -STANDSTILL_MPS)
            drivetrain->gear = best;
    } else if (request->brake > 0.5f && request->throttle == 0 &&
               request->speed_mps < STANDSTILL_MPS) {
        drivetrain->gear = GEAR_REVERSE;
    } else if (drivetrain->gear == GEAR_NEUTRAL) {
        drivetrain->gear = best;
    } else if (drivetrain->shift_ticks > 0) {
        return;
    } else if (best > drivetrain->gear) {
        change_up(drivetrain, car, best);
    } else if (best < drivetrain->gear &&
               onward_mps < DOWNSHIFT_SHARE * physics->upshift_mps[drivetrain->gear - 2]) {
        drivetrain->gear--;
    }
}

/* The lever runs R, N, 1, 2 and on. It refuses a gear that would burst the engine, and leaves first
 * only at a walk, so that one press too many into a hairpin costs nothing. */
static void shift_by_hand(Drivetrain *drivetrain, const Car *car, const CarPhysics *physics,
                          const DriveRequest *request) {
    int pressed = request->buttons & ~drivetrain->buttons, gear = drivetrain->gear;
    if (pressed & BUTTON_SHIFT_UP) {
        if (gear < 1)
            drivetrain->gear = gear == GEAR_REVERSE ? GEAR_NEUTRAL : 1;
        else if (gear < car->gears.count)
            change_up(drivetrain, car, gear + 1);
    } else if (pressed & BUTTON_SHIFT_DOWN) {
        if (gear > 1 &&
            gearing_rpm_per_mps(car, physics, gear - 1) * request->speed_mps <= car->max_rpm)
            drivetrain->gear--;
        else if (gear <= 1 && request->speed_mps < WALKING_MPS)
            drivetrain->gear = gear == 1 ? GEAR_NEUTRAL : GEAR_REVERSE;
    }
}

static void choose_gear(Drivetrain *drivetrain, const Car *car, const CarPhysics *physics,
                        const DriveRequest *request) {
    drivetrain->shift_ticks -= drivetrain->shift_ticks > 0;
    if (request->held)
        drivetrain->gear = GEAR_NEUTRAL;
    else if (drivetrain->held)
        drivetrain->gear = gearing_best_gear(car, physics, 0);
    else if (request->buttons & BUTTON_MANUAL_GEARS)
        shift_by_hand(drivetrain, car, physics, request);
    else
        shift_automatically(drivetrain, car, physics, request);
    drivetrain->held = request->held;
    drivetrain->buttons = request->buttons;
}

static void press_pedals(Drivetrain *drivetrain, const DriveRequest *request) {
    bool swapped = drivetrain->gear == GEAR_REVERSE && !(request->buttons & BUTTON_MANUAL_GEARS);
    float brake = swapped ? request->throttle : request->brake;
    /* The brake wins when both pedals are down. */
    drivetrain->throttle = (swapped ? request->brake : request->throttle) * (1 - brake);
    drivetrain->brake = request->held ? 1 : brake;
}

static void rev_engine(Drivetrain *drivetrain, const Car *car, float wheel_rpm) {
    float rpm = gearing_engine_rpm(car, wheel_rpm, drivetrain->throttle), rate_per_s = 16;
    /* The note climbs as the clutch takes up, so that a getaway does not drone. */
    rpm -= 0.25f * drivetrain->throttle * (rpm - wheel_rpm);
    bool at_limit = rpm > car->max_rpm;
    if (drivetrain->gear == GEAR_NEUTRAL) {
        rpm = lerpf(car->idle_rpm, 1.15f * car->max_rpm, drivetrain->load);
        rate_per_s = rpm > drivetrain->rpm ? 4 : 2;
        at_limit = drivetrain->rpm >= car->max_rpm;
    }
    drivetrain->limiter_ticks -= drivetrain->limiter_ticks > 0;
    if (at_limit && drivetrain->throttle > 0 && drivetrain->limiter_ticks == 0)
        drivetrain->limiter_ticks = LIMITER_CUT_TICKS;
    drivetrain->rpm =
        clampf(lerpf(drivetrain->rpm, rpm, rate_per_s * TICK_S), car->idle_rpm, car->max_rpm);
    drivetrain->load = drivetrain->limiter_ticks ? 0
                       : drivetrain->shift_ticks ? drivetrain->throttle * LOAD_WHILE_SHIFTING
                                                 : drivetrain->throttle;
}

static void burn_nitro(Drivetrain *drivetrain, const CarPhysics *physics,
                       const DriveRequest *request) {
    bool wanted = request->buttons & BUTTON_NITRO && physics->nitro_w > 0 &&
                  drivetrain->gear >= 1 && drivetrain->throttle > 0;
    drivetrain->nitro_burning =
        wanted && drivetrain->nitro > (drivetrain->nitro_burning ? 0 : NITRO_TO_LIGHT);
    float change_per_s =
        drivetrain->nitro_burning
            ? -1 / physics->nitro_s
            : lerpf(1 / NITRO_REFILL_S, 1 / NITRO_DARING_REFILL_S, request->daring);
    drivetrain->nitro =
        physics->nitro_w > 0 ? clampf(drivetrain->nitro + change_per_s * TICK_S, 0, 1) : 0;
}

DriveDemand drivetrain_step(Drivetrain *drivetrain, const Car *car, const CarPhysics *physics,
                            const DriveRequest *request) {
    choose_gear(drivetrain, car, physics, request);
    press_pedals(drivetrain, request);
    float direction = drivetrain->gear == GEAR_REVERSE ? -1.0f : 1.0f;
    float wheels_mps = maxf(direction * request->speed_mps, 0) + request->spin_mps;
    rev_engine(drivetrain, car, gearing_rpm_per_mps(car, physics, drivetrain->gear) * wheels_mps);
    burn_nitro(drivetrain, physics, request);

    float pull_n = gearing_pull_n(car, physics, drivetrain->gear, wheels_mps);
    DriveDemand demand = {direction * pull_n * drivetrain->load * request->power_share,
                          .brake = drivetrain->brake};
    if (drivetrain->throttle == 0)
        demand.engine_brake_n = ENGINE_BRAKING * minf(pull_n, 0.8f * car->mass_kg * GRAVITY_MPS2);
    if (drivetrain->nitro_burning && drivetrain->limiter_ticks == 0)
        demand.thrust_n = request->power_share * minf(physics->nitro_w / maxf(wheels_mps, 1),
                                                      physics->nitro_most_mps2 * car->mass_kg);
    return demand;
}
