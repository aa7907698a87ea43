#include "game/sim/kart/pilot.h"

#include "game/sim/kart/ai/lane.h"
#include "game/sim/kart/ai/routes.h"
#include "game/sim/kart/ai/stunts.h"
#include "game/sim/kart/ai/tactics.h"
#include "game/sim/kart/handling.h"

/* It steers in every tick, and thinks less often. */
enum {
    LANE_EVERY_TICKS = 4,
    POWERS_EVERY_TICKS = 6,
    ROUTE_EVERY_TICKS = 20,
    BACKS_OUT_AFTER_TICKS = 2 * TICKS_PER_SECOND,
    BACKS_OUT_FOR_TICKS = TICKS_PER_SECOND * 3 / 4,
    GIVES_UP_AFTER_TICKS = 7 * TICKS_PER_SECOND,
};

#define PLANNING_MPS 12.0f
#define SLIDE_GAIN_PER_S 5.0f
#define WIDEST_SLIDE_RAD 0.65f
/* Enough steering for a drift to take its side from. */
#define DRIFT_CUE 0.4f

static const Flair FLAIRS[AI_LEVEL_COUNT] = {
    [AI_NOVICE] = {0.70f, 0, 0, 0, 0.1f, 0, 4, .just_drives = true},
    [AI_EASY] = {0.85f, 0, 0.1f, 0.2f, 0.3f, 7, 3},
    [AI_MEDIUM] = {0.91f, 0.4f, 0.35f, 0.6f, 0.6f, 5, 2.2f},
    [AI_HARD] = {0.96f, 0.8f, 0.65f, 0.9f, 0.85f, 3, 1.6f},
    [AI_EXPERT] = {1, 1, 1, 1, 1, 1, 1.2f},
};

static const Field TUNING_FIELDS[] = {
    FIELD(PilotTuning, look_ahead_s, FIELD_FLOAT, "How far ahead it steers for", 0.1, 3,
          .fallback = {0.5}),
    {0},
};
const Schema PILOT_TUNING = {"pilot", sizeof(PilotTuning), TUNING_FIELDS};

#define OWN(member, ...) FIELD(Pilot, member, __VA_ARGS__, .cosmetic = true)

/* All cosmetic: a pilot changes a race only through the controls, which are hashed. */
static const Field STATE_FIELDS[] = {
    OWN(route, FIELD_INT, .max = MAX_BRANCHES),
    OWN(wheels, FIELD_REF, .kind = "kart_parts"),
    OWN(aim_m, FIELD_FLOAT, .min = -1e6, .max = 1e6),
    OWN(prize, FIELD_FLOAT, .min = -1e6, .max = 1e6),
    OWN(has_prize, FIELD_BOOL),
    OWN(dodge_m, FIELD_FLOAT, .min = -1e6, .max = 1e6),
    OWN(dodge_ticks, FIELD_INT, .max = 2e9),
    OWN(drift, FIELD_INT, .min = -1, .max = 1),
    OWN(item_ticks, FIELD_INT, .max = 2e9),
    OWN(ability_ticks, FIELD_INT, .max = 2e9),
    OWN(recovery, FIELD_STRUCT, .schema = &RECOVERY_STATE),
    OWN(last_branch, FIELD_INT, .max = MAX_BRANCHES),
    OWN(branches_taken, FIELD_ARRAY, .item = ITEM(int32_t, FIELD_INT, .max = 2e9)),
    {0},
};
const Schema PILOT_STATE = {"pilot", sizeof(Pilot), STATE_FIELDS};

static Cockpit cockpit_of(const Karter *self, const Pack *pack, Pilot *pilot) {
    const Race *race = self->race;
    const Course *road = course_route(race->course, pilot->route);
    Vec3 position = self->pose.position;
    int index =
        course_follow(road, racer_station_on(self->racer, race->course, pilot->route), position);
    const Station *station = &road->stations[index];
    Vec3 away = vec3_sub(position, station->center), up = quat_rotate(self->pose.rotation, VEC3_UP);
    return (Cockpit){self,
                     pack,
                     pilot,
                     &FLAIRS[self->number ? race->setup.ai : AI_EXPERT],
                     road,
                     index,
                     (float)index * road->spacing_m + vec3_dot(away, station->forward),
                     vec3_dot(away, station->left),
                     maxf(self->kart->speed_mps, PLANNING_MPS),
                     up,
                     vec3_cross(up, self->forward)};
}

/* The rate of turn, against full lock, that brings its path through the target. The path lags the
 * nose, most of all in a drift or on ice, so the nose has to lead by as much. */
static float turn_towards(const Cockpit *cockpit, Vec3 target) {
    const Karter *self = cockpit->self;
    const Kart *kart = self->kart;
    Vec2 seen = cockpit_sees(cockpit, target);
    if (seen.y < 0)
        return 2 * signf(seen.x);
    float slide_rad =
        clampf(-vec3_dot(self->body->velocity_mps, cockpit->left) / cockpit->speed_mps, -1, 1);
    float aside_m = seen.x + slide_rad * seen.y;
    float path_radps = 2 * cockpit->speed_mps * aside_m / (seen.x * seen.x + seen.y * seen.y + 1);
    float grip_per_s =
        kart->drift || kart->air_ticks ? self->tuning->drift_grip_per_s : self->tuning->grip_per_s;
    grip_per_s *= kart->air_ticks ? 1 : kart->figures.grip * maxf(kart->traction.grip, 0.1f);
    float lead_rad = clampf(path_radps / grip_per_s, -WIDEST_SLIDE_RAD, WIDEST_SLIDE_RAD);
    return (lead_rad * grip_per_s + SLIDE_GAIN_PER_S * (lead_rad - slide_rad)) /
           kart_turn_radps(kart, cockpit->speed_mps);
}

static float steering_for_turn(const Cockpit *cockpit, float turn) {
    const Kart *kart = cockpit->self->kart;
    Range drift = cockpit->self->tuning->drift_turn;
    float side = (float)(kart->drift ?: cockpit->pilot->drift);
    if (kart->drift && cockpit->pilot->drift)
        return side * (2 * rampf(drift.min, drift.max, side * turn) - 1);
    if (cockpit->pilot->drift && kart->air_ticks == 0)
        return side * clampf(side * turn, DRIFT_CUE, 1);
    return clampf(turn, -1, 1);
}

static Vec3 choose_target(const Cockpit *cockpit, float look_ahead_s, bool thinks) {
    const Pilot *pilot = cockpit->pilot;
    float slippery = 1 - minf(cockpit->self->kart->traction.grip, 1);
    float ahead_m = cockpit->speed_mps * look_ahead_s * (1 + 0.6f * slippery);
    if (thinks)
        pilot_choose_lane(cockpit, cockpit_ahead(cockpit, ahead_m));
    float prize_m = pilot->has_prize ? cockpit_sees(cockpit, pilot->prize).y : 0;
    if (prize_m > 0.4f * ahead_m && prize_m < ahead_m)
        return pilot->prize;
    Station ahead = course_at(cockpit->road, cockpit->distance_m + ahead_m);
    return station_point(&ahead, approachf(cockpit->offset_m, pilot->aim_m, 0.45f * ahead_m));
}

static void use_power(const Cockpit *cockpit, const Power *power, int32_t *ready_ticks, int button,
                      Controls *controls) {
    *ready_ticks = power ? *ready_ticks + POWERS_EVERY_TICKS : 0;
    PowerUse use = power ? pilot_use_of(cockpit, power, (float)*ready_ticks * TICK_S) : USE_NOT_YET;
    if (use == USE_NOT_YET || controls->buttons & (BUTTON_ITEM | BUTTON_ABILITY))
        return;
    controls->buttons |= button;
    controls->brake = use == USE_BACKWARDS ? 1 : 0; /* the lightest touch throws it backwards */
}

static void use_powers(const Cockpit *cockpit, Controls *controls) {
    const Kart *kart = cockpit->self->kart;
    Pilot *pilot = cockpit->pilot;
    use_power(cockpit, kart->opening_ticks ? NULL : kart->item.target, &pilot->item_ticks,
              BUTTON_ITEM, controls);
    use_power(cockpit, kart->ability_charge < 1 ? NULL : kart_character(kart)->ability.target,
              &pilot->ability_ticks, BUTTON_ABILITY, controls);
}

static void get_unstuck(const Cockpit *cockpit, Controls *controls) {
    const Karter *self = cockpit->self;
    Recovery *recovery = &cockpit->pilot->recovery;
    if (!self->kart->stun)
        recovery_watch(recovery, self->racer->distance_m,
                       course_gap_m(self->race->course, recovery->best_m, self->racer->distance_m));
    int stuck_ticks = recovery->stuck_ticks;
    if (stuck_ticks > BACKS_OUT_AFTER_TICKS && self->kart->speed_mps < 4 &&
        stuck_ticks % BACKS_OUT_AFTER_TICKS < BACKS_OUT_FOR_TICKS)
        *controls = (Controls){-controls->steer, 0, INPUT_FULL_PEDAL};
    if (stuck_ticks > GIVES_UP_AFTER_TICKS || self->racer->missed_gate)
        controls->buttons |= BUTTON_RESPAWN;
}

/* The throttle goes down just before the start for a boost, and a moment too soon for none. */
static Controls wait_to_go(const Cockpit *cockpit) {
    const Karter *self = cockpit->self;
    bool well_timed = cockpit_whim(cockpit, WHIM_START, 0) < cockpit->flair->starts;
    float early_s = self->tuning->start_window_s * (well_timed ? 0.5f : 1.5f);
    cockpit->pilot->recovery = (Recovery){self->racer->distance_m};
    cockpit->pilot->drift = cockpit->pilot->dodge_ticks = 0;
    return controls_for(0, self->race->sim.tick >= COUNTDOWN_TICKS - ticks_in(early_s) ? 1 : 0);
}

static void note_branch(const Karter *self, Pilot *pilot) {
    const Station *station = racer_station(self->racer, self->race->course);
    if (station->in_junction || self->racer->finished)
        return;
    if (self->racer->route && self->racer->route != pilot->last_branch)
        pilot->branches_taken[self->racer->route - 1]++;
    pilot->last_branch = self->racer->route;
}

static Controls fly(const Karter *self, const Pack *pack, Pilot *pilot, const PilotTuning *tuning) {
    int beat = self->race->sim.tick + self->number;
    if (pilot->route > self->race->course->fork_count)
        pilot->route = 0; /* the track has been reloaded with fewer branches */
    Cockpit cockpit = cockpit_of(self, pack, pilot);
    if (beat % ROUTE_EVERY_TICKS == 0) {
        pilot_choose_route(&cockpit);
        note_branch(self, pilot);
        cockpit = cockpit_of(self, pack, pilot);
    }
    if (racer_is_held(self->racer, self->race))
        return wait_to_go(&cockpit);
    pilot->dodge_ticks -= pilot->dodge_ticks > 0;
    float turn = turn_towards(
        &cockpit, choose_target(&cockpit, tuning->look_ahead_s, beat % LANE_EVERY_TICKS == 0));
    bool hops = pilot_holds_hop(&cockpit, turn);
    float throttle = cockpit.flair->throttle * (self->number ? 1 : self->race->pace);
    Controls controls = controls_for(steering_for_turn(&cockpit, turn), throttle);
    controls.buttons = hops ? BUTTON_HANDBRAKE : 0;
    if (beat % POWERS_EVERY_TICKS == 0)
        use_powers(&cockpit, &controls);
    get_unstuck(&cockpit, &controls);
    return controls;
}

void pilot_drive(const Karter *self, const Pack *pack) {
    const World *world = self->race->sim.world;
    Entity entity = self->race->cars[self->number];
    Pilot *pilot = world_state(world, entity, PILOT);
    if (pilot)
        *self->controls = fly(self, pack, pilot, world_tuning(world, entity, PILOT));
}

void pilot_system(void *game) {
    Race *race = game;
    if (race->setup.mode != MODE_KART)
        return;
    Pack pack;
    pack_gather(race, &pack);
    for (const Karter *self = pack.karts; self != pack.karts + pack.count; self++)
        pilot_drive(self, &pack);
}
