#include "game/sim/ai/driver.h"

#include "game/sim/ai/race_ai.h"
#include "game/sim/components/transform.h"

enum { LIMITS_KEPT_TICKS = 6 };

/* The steepest that it crosses the road to get back to where it wants to be. */
#define REJOIN_SLOPE 0.25f
#define NEAREST_AIM_M 4.0f
/* Of the line's speed. In a tight corner the whole pack cuts in, so no lane is as bad as it looks.
 */
#define SLOWEST_OFF_LINE 0.8f
#define NUDGE_MPS 2.5f

static const Field TUNING_FIELDS[] = {
    FIELD(DriverTuning, grip_share, FIELD_FLOAT, "How much of the tyres' grip it plans to use", 0.2,
          1.2, .fallback = {0.96}),
    FIELD(DriverTuning, look_ahead_s, FIELD_FLOAT, "How far along its line it aims", 0.1, 2,
          .fallback = {0.42}),
    FIELD(DriverTuning, rival_pace, FIELD_RANGE,
          "Each rival's share of the speeds planned for its level", 0.3, 1, .fallback = {0.95, 1}),
    {0},
};
const Schema DRIVER_TUNING = {"driver", sizeof(DriverTuning), TUNING_FIELDS};

/* All cosmetic: a driver changes a race only through the controls, which are hashed. */
static const Field STATE_FIELDS[] = {
    FIELD(Driver, level, FIELD_ENUM, .cosmetic = true, .names = AI_LEVEL_NAMES),
    FIELD(Driver, pace, FIELD_FLOAT, .max = 1, .cosmetic = true),
    FIELD(Driver, crowded, FIELD_FLOAT, .max = 1, .cosmetic = true),
    FIELD(Driver, craft, FIELD_STRUCT, .cosmetic = true, .schema = &RACECRAFT_STATE),
    FIELD(Driver, recovery, FIELD_STRUCT, .cosmetic = true, .schema = &RECOVERY_STATE),
    {0},
};
const Schema DRIVER_STATE = {"driver", sizeof(Driver), STATE_FIELDS};

/* Half of it is talent, which a rival keeps from race to race, and half is form on the day. */
static float draw_pace(Race *race, int number, Range range) {
    float talent = 1 - (float)number / (float)race->setup.car_count;
    return lerpf(range.min, range.max, (talent + random_unit(&race->sim.random)) / 2);
}

void driver_start(World *world, Entity entity, const Spawn *spawn) {
    Race *race = race_of(world);
    const DriverTuning *tuning = world_tuning(world, entity, DRIVER);
    Driver *driver = world_state(world, entity, DRIVER);
    bool rival = spawn->variant > 0;
    driver->level = (int32_t)(rival ? race->setup.ai : AI_EXPERT);
    driver->pace = rival ? draw_pace(race, spawn->variant, tuning->rival_pace) : race->pace;
    driver_restored(world, entity);
}

void driver_restored(World *world, Entity entity) {
    const DriverTuning *tuning = world_tuning(world, entity, DRIVER);
    const Car *car = vehicle_car(world_state(world, entity, VEHICLE));
    Driver *driver = world_state(world, entity, DRIVER);
    driver->plan = car ? race_ai_plan(race_of(world)->ai, car, tuning->grip_share) : NULL;
}

/* One driver through one tick. */
typedef struct {
    const Race *race;
    const DriverTuning *tuning;
    const Racer *racer;
    const Skill *skill;
    Driver *driver;
    Seat seat;
} Turn;

/* The planned speed some way ahead, between that of the line and that of its side of the road. */
static float limit_ahead(const Turn *turn, float ahead_m) {
    const Course *course = turn->race->course;
    float place = (turn->racer->distance_m + ahead_m) / course->spacing_m;
    int index = (int)floorf(place);
    float half_width_m = course->stations[turn->racer->station].half_width_m / 2;
    float leftness = rampf(-half_width_m, half_width_m, turn->driver->craft.aim_m), ends_mps[2];
    for (int end = 0; end < 2; end++) {
        const float *limits = turn->driver->plan[course_wrap(course, index + end)].limit_mps;
        float side_mps = lerpf(limits[PATH_RIGHT], limits[PATH_LEFT], leftness);
        float share = clampf(side_mps / limits[PATH_LINE], SLOWEST_OFF_LINE, 1);
        ends_mps[end] = limits[PATH_LINE] * lerpf(1, share, turn->driver->crowded);
    }
    return lerpf(ends_mps[0], ends_mps[1], place - (float)index) * turn->skill->pace *
           turn->driver->pace;
}

static float gain_for_the_road(const Turn *turn, float curvature) {
    const float SPAN_S = 0.2f;
    const Seat *seat = &turn->seat;
    float here_mps = limit_ahead(turn, 0);
    float soon_mps = limit_ahead(turn, SPAN_S * maxf(seat->speed_mps, 0));
    float gain_mps2 = seat_gain_for(seat, (SpeedGoal){here_mps, (soon_mps - here_mps) / SPAN_S});
    /* Whatever was planned, an arc far beyond the tyres calls for less speed. Gently, since hard
     * braking would take the grip that it needs to turn. */
    float spare = 1.3f - seat_grip_used(seat, curvature);
    return minf(gain_mps2, spare * (spare > 0 ? 25.0f : 3.0f));
}

static void note_crowding(const Turn *turn, const Move *move, const Station *ahead) {
    const Station *here = &turn->race->course->stations[turn->racer->station];
    float astray_m = maxf(fabsf(move->aim_m - ahead->line_offset_m),
                          fabsf(turn->racer->offset_m - here->line_offset_m));
    float crowded = maxf(rampf(1, 4, astray_m), move->abreast ? 0.5f : 0);
    float rate = crowded > turn->driver->crowded ? 4 : 1;
    turn->driver->crowded = approachf(turn->driver->crowded, crowded, rate * TICK_S);
}

/* On a straight, with room ahead, where the tyres can take more than the engine gives. */
static bool wants_nitro(const Turn *turn, const Move *move, float curvature) {
    const Seat *seat = &turn->seat;
    const Drivetrain *drivetrain = &seat->vehicle->drivetrain;
    NitroHabit habit = turn->skill->nitro;
    bool in_the_mood = habit == NITRO_FREELY || (habit == NITRO_TO_PASS && move->passing);
    bool in_the_bottle = drivetrain->nitro > (drivetrain->nitro_burning ? 0 : 0.3f);
    return in_the_mood && in_the_bottle && !turn->racer->finished &&
           seat->limits.engine < 1.1f * (seat->limits.accelerate + seat->limits.resistance) &&
           seat_grip_used(seat, curvature) < 0.5f && move->gain_mps2 > 3 * seat->limits.engine &&
           limit_ahead(turn, 1.5f * seat->speed_mps) > seat->speed_mps + 10;
}

static Controls race_on(const Turn *turn, const Move *move, Vec3 target) {
    const Seat *seat = &turn->seat;
    float curvature = seat_curvature_to(seat, target), traffic_mps2 = move->gain_mps2;
    if (recovery_is_impatient(&turn->driver->recovery))
        traffic_mps2 = maxf(traffic_mps2, seat_gain_for(seat, (SpeedGoal){NUDGE_MPS}));
    float pedal =
        pedal_for(seat, minf(gain_for_the_road(turn, curvature), traffic_mps2), curvature);
    Controls controls =
        controls_for(steering_for(seat, curvature), minf(pedal, turn->skill->throttle));
    if (pedal >= 1 && wants_nitro(turn, move, curvature))
        controls.buttons |= BUTTON_NITRO;
    return controls;
}

static Controls wait_for_the_start(const Turn *turn) {
    turn->driver->craft = racecraft_from(turn->racer->offset_m);
    turn->driver->recovery = (Recovery){turn->racer->distance_m};
    return controls_for(0, turn->skill->reaction_s > 0 ? 0 : 1);
}

static Controls decide(const Turn *turn) {
    const Race *race = turn->race;
    const Racer *racer = turn->racer;
    Driver *driver = turn->driver;
    if (racer_is_held(racer, race) || (float)race_time_ms(race) < 1000 * turn->skill->reaction_s)
        return wait_for_the_start(turn);

    float ahead_m = NEAREST_AIM_M + turn->tuning->look_ahead_s * maxf(turn->seat.speed_mps, 0);
    Station ahead = course_at(race->course, racer->distance_m + ahead_m);
    Move move = racecraft_step(&driver->craft, &(Outlook){race, racer->number, &turn->seat,
                                                          turn->skill, driver->plan, &ahead});
    note_crowding(turn, &move, &ahead);
    float reach_m =
        REJOIN_SLOPE * ahead_m + 2 +
        fabsf(ahead.line_offset_m - race->course->stations[racer->station].line_offset_m);
    Vec3 target = station_point(&ahead, approachf(racer->offset_m, move.aim_m, reach_m));

    recovery_watch(&driver->recovery, racer->distance_m,
                   course_gap_m(race->course, driver->recovery.best_m, racer->distance_m));
    Controls controls;
    if (!recovery_drive(&driver->recovery, &turn->seat, target, &controls))
        controls = race_on(turn, &move, target);
    if (racer->missed_gate || recovery_has_failed(&driver->recovery))
        controls.buttons |= BUTTON_RESPAWN;
    return controls;
}

void driver_system(const Rows *rows) {
    const Transform *transforms = rows->columns[TRANSFORM];
    const Vehicle *vehicles = rows->columns[VEHICLE];
    const Racer *racers = rows->columns[RACER];
    const Body *bodies = rows->columns[BODY];
    Driver *drivers = rows->columns[DRIVER];
    Controls *controls = rows->columns[CONTROLS];
    const Race *race = rows->game;
    for (int i = 0; i < rows->count; i++) {
        Driver *driver = &drivers[i];
        if (!driver->plan)
            continue;
        if (race->sim.tick % LIMITS_KEPT_TICKS == 0 || driver->limits.corner == 0)
            driver->limits = limits_underfoot(&vehicles[i], &bodies[i]);
        controls[i] = decide(
            &(Turn){race, rows->type->tuning[DRIVER], &racers[i], &SKILLS[driver->level], driver,
                    seat_in(&vehicles[i], &bodies[i], transforms[i].pose, driver->limits)});
    }
}
