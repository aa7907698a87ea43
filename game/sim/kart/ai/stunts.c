#include "game/sim/kart/ai/stunts.h"

#include "game/sim/kart/handling.h"
#include "game/sim/kart/moves.h"

#define HOP_AHEAD_S 0.14f
/* Against the widest arc of a drift. */
#define GENTLEST_BEND 0.4f
/* How far past its usual margin it will go to charge a boost. */
#define KERB_M 2.2f
#define TRICK_MARGIN_S 0.08f

static float fall_s(const Karter *self, float height_m) {
    float gravity_mps2 = self->tuning->gravity_mps2;
    float rising_mps = vec3_dot(self->body->velocity_mps, self->kart->up);
    return (rising_mps + sqrtf(maxf(rising_mps * rising_mps + 2 * gravity_mps2 * height_m, 0))) /
           gravity_mps2;
}

/* By the ground below or the ground that it will come down on, whichever is higher. */
static float time_to_land_s(const Cockpit *cockpit) {
    const Karter *self = cockpit->self;
    float below_s = fall_s(self, self->kart->height_m);
    const Station *landing = cockpit_ahead(cockpit, below_s * cockpit->speed_mps);
    Vec3 away = vec3_sub(self->pose.position, station_point(landing, cockpit->offset_m));
    float height_m = away.z + self->vehicle->physics.ground_z;
    return self->kart->cling_ticks > 0 ? 0 : minf(below_s, fall_s(self, height_m));
}

static bool has_time_for_a_trick(const Cockpit *cockpit) {
    const Kart *kart = cockpit->self->kart;
    return !kart->trick && kart->height_m > TRICK_HEIGHT_M &&
           cockpit_mood(cockpit, WHIM_TRICK) < cockpit->flair->tricks &&
           time_to_land_s(cockpit) >
               cockpit->self->tuning->trick_s / kart->figures.trick + TRICK_MARGIN_S;
}

static bool must_steer_exactly(const Cockpit *cockpit) {
    return cockpit->pilot->dodge_ticks > 0 ||
           (cockpit->pilot->wheels.target && cockpit->pilot->has_prize);
}

/* The side of a bend in which it can charge a boost, or 0. A drift cannot go straight, so a gentle
 * bend will do only with room on the inside. */
static int corner_to_drift(const Cockpit *cockpit, float turn) {
    const Karter *self = cockpit->self;
    float speed_mps = cockpit->speed_mps;
    float widest =
        self->tuning->drift_turn.min * kart_turn_radps(self->kart, speed_mps) / speed_mps;
    float charge_m =
        speed_mps * self->tuning->drift_levels[0].charge_s / self->kart->figures.drift_charge;
    float hop_m = 2 * speed_mps * self->tuning->hop_mps / self->tuning->gravity_mps2;
    float bend = cockpit_bend(cockpit, hop_m, hop_m + charge_m), side = signf(bend);
    float cuts_in_m = maxf(widest - side * bend, 0) * charge_m * charge_m / 2;
    Range room = cockpit_room(cockpit_ahead(cockpit, hop_m + charge_m));
    float room_m = side > 0 ? room.max - cockpit->pilot->aim_m : cockpit->pilot->aim_m - room.min;
    bool worth_it = side * bend > GENTLEST_BEND * widest && side * turn > -0.1f &&
                    side * turn < 0.9f && cuts_in_m < room_m + 1;
    return worth_it && self->kart->speed_mps > 1.3f * self->tuning->drift_from_mps &&
                   self->kart->traction.grip > 0.5f && !must_steer_exactly(cockpit) &&
                   cockpit_road_is_plain(cockpit, hop_m + charge_m) &&
                   cockpit_mood(cockpit, WHIM_DRIFT) < cockpit->flair->drifts
               ? (int)side
               : 0;
}

/* Until a boost is charged it puts up with turning too tightly, short of leaving the road. */
static bool keeps_drifting(const Cockpit *cockpit, float turn) {
    const float LOOK_S = 0.35f;
    const Kart *kart = cockpit->self->kart;
    if (kart->speed_mps < cockpit->self->tuning->drift_from_mps ||
        kart->drift_level == DRIFT_LEVELS ||
        !cockpit_road_is_plain(cockpit, LOOK_S * cockpit->speed_mps))
        return false;
    float side = (float)cockpit->pilot->drift;
    if (side * turn > -0.1f)
        return true;
    float to_go_s =
        cockpit->self->tuning->drift_levels[kart->drift_level].charge_s - kart->drift_charge_s;
    const Station *here = cockpit_ahead(cockpit, 0);
    float soon_m =
        cockpit->offset_m + LOOK_S * vec3_dot(cockpit->self->body->velocity_mps, here->left);
    Range room = cockpit_room(here);
    return (kart->drift_level == 0 || to_go_s < 0.5f) && !must_steer_exactly(cockpit) &&
           side * soon_m < (side > 0 ? room.max : -room.min) + KERB_M;
}

bool pilot_holds_hop(const Cockpit *cockpit, float turn) {
    const Kart *kart = cockpit->self->kart;
    Pilot *pilot = cockpit->pilot;
    bool was_held = kart->buttons & BUTTON_HANDBRAKE;
    bool must_hop = cockpit_is_alert(cockpit) && kart->threat.low && kart->air_ticks == 0 &&
                    kart->threat.in_s < HOP_AHEAD_S && !kart_is_untouchable(cockpit->self);
    if (kart->stun || must_hop ||
        (kart->air_ticks > 0 && !kart->hopped && kart->height_m > TRICK_HEIGHT_M)) {
        pilot->drift = 0;
        return !was_held && !kart->stun && (must_hop || has_time_for_a_trick(cockpit));
    }
    if (pilot->drift)
        pilot->drift *= keeps_drifting(cockpit, turn);
    else if (!was_held && kart->air_ticks == 0)
        pilot->drift = corner_to_drift(cockpit, turn);
    return pilot->drift != 0;
}
