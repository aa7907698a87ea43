#include "game/sim/drivetrain.h"

#include "game/sim/version.h"

enum { SHIFT_TICKS = TICKS_PER_SECOND / 7 };

#define STANDSTILL_MPS 0.7f
#define REVERSE_TOP_MPS 14.0f
#define POWER_WHILE_SHIFTING 0.25f
#define ENGINE_BRAKING 0.05f

static const Field FIELDS[] = {
    FIELD(Drivetrain, gear, FIELD_INT, .max = MAX_GEARS, .fallback = {1}),
    FIELD(Drivetrain, shift_ticks, FIELD_INT, .max = SHIFT_TICKS),
    FIELD(Drivetrain, rpm, FIELD_FLOAT, .max = 30000),
    FIELD(Drivetrain, throttle, FIELD_FLOAT, .max = 1),
    FIELD(Drivetrain, brake, FIELD_FLOAT, .max = 1),
    FIELD(Drivetrain, nitro, FIELD_FLOAT, .max = 1, .fallback = {1}),
    {0},
};
const Schema DRIVETRAIN_SCHEMA = {"drivetrain", sizeof(Drivetrain), FIELDS};

static float rpm_per_mps(const Car *car, const CarPhysics *physics, int gear) {
    if (gear == GEAR_REVERSE)
        return car->redline_rpm / minf(REVERSE_TOP_MPS, physics->top_speed_mps);
    return physics->rpm_per_mps * car->gears.items[gear - 1];
}

/* The clutch slips to keep the engine in its stride until the wheels catch up. */
static float engine_rpm(const Car *car, float wheel_rpm, float throttle) {
    return maxf(wheel_rpm,
                lerpf(car->idle_rpm, maxf(car->idle_rpm, 0.55f * car->redline_rpm), throttle));
}

/* At full throttle. */
static float pull_n(const Car *car, const CarPhysics *physics, int gear, float speed_mps) {
    float gearing = rpm_per_mps(car, physics, gear);
    float rpm = engine_rpm(car, gearing * speed_mps, 1);
    if (rpm > car->max_rpm)
        return 0;
    return physics->wheel_power_w * car_power_curve(car, rpm) * gearing / rpm;
}

/* Goes for the gear that pulls hardest. The margin keeps it from hunting between two. */
static int better_gear(const Car *car, const CarPhysics *physics, int gear, float speed_mps) {
    float now_n = pull_n(car, physics, gear, speed_mps);
    if (gear < car->gears.count && pull_n(car, physics, gear + 1, speed_mps) >= now_n)
        return gear + 1;
    if (gear > 1 && pull_n(car, physics, gear - 1, speed_mps * 1.12f) > now_n)
        return gear - 1;
    return gear;
}

static void choose_gear(Drivetrain *drivetrain, const Car *car, const CarPhysics *physics,
                        Pedals pedals, float speed_mps) {
    drivetrain->shift_ticks -= drivetrain->shift_ticks > 0;
    if (drivetrain->gear == GEAR_REVERSE) {
        if (pedals.throttle > 0 && speed_mps > -STANDSTILL_MPS)
            drivetrain->gear = 1;
    } else if (pedals.brake > 0.5f && pedals.throttle == 0 && speed_mps < STANDSTILL_MPS) {
        drivetrain->gear = GEAR_REVERSE;
    } else if (drivetrain->shift_ticks == 0) {
        int gear = better_gear(car, physics, drivetrain->gear, maxf(speed_mps, 0));
        /* Changing down happens under braking or at a crawl, where a pause would cost nothing. */
        drivetrain->shift_ticks = gear > drivetrain->gear ? SHIFT_TICKS : 0;
        drivetrain->gear = gear;
    }
}

static void follow_rpm(Drivetrain *drivetrain, const Car *car, float rpm) {
    drivetrain->rpm = lerpf(drivetrain->rpm, clampf(rpm, car->idle_rpm, car->max_rpm), 14 * TICK_S);
}

DriveDemand drivetrain_step(Drivetrain *drivetrain, const Car *car, const CarPhysics *physics,
                            Pedals pedals, float speed_mps) {
    if (pedals.held) {
        *drivetrain = (Drivetrain){1, 0, drivetrain->rpm, pedals.throttle, 1, .nitro = 1};
        follow_rpm(drivetrain, car, lerpf(car->idle_rpm, car->redline_rpm, pedals.throttle));
        return (DriveDemand){.brake = 1};
    }
    choose_gear(drivetrain, car, physics, pedals, speed_mps);
    bool reversing = drivetrain->gear == GEAR_REVERSE;
    float direction = reversing ? -1.0f : 1.0f, onward_mps = maxf(direction * speed_mps, 0);
    drivetrain->brake = reversing ? pedals.throttle : pedals.brake;
    /* The brake wins when both pedals are down. */
    drivetrain->throttle = (reversing ? pedals.brake : pedals.throttle) * (1 - drivetrain->brake);
    float wheel_rpm = rpm_per_mps(car, physics, drivetrain->gear) * onward_mps;
    follow_rpm(drivetrain, car, engine_rpm(car, wheel_rpm, drivetrain->throttle));
    float drive_n = drivetrain->throttle * pull_n(car, physics, drivetrain->gear, onward_mps) *
                    (drivetrain->shift_ticks > 0 ? POWER_WHILE_SHIFTING : 1);
    float engine_brake = (1 - drivetrain->throttle) * ENGINE_BRAKING / car->brakes;
    return (DriveDemand){direction * drive_n, maxf(drivetrain->brake, engine_brake)};
}
