#include "game/sim/kart/moves.h"

#include <stdlib.h>

enum { SHORTEST_FLIGHT_TICKS = TICKS_PER_SECOND / 10, MOST_TRICKS_PAID = 3 };

#define TO_FULL_LOCK_S 0.17f
#define TO_CENTER_S 0.09f
#define DRIFT_STEER 0.25f
#define SLIPSTREAM_M 14.0f
#define SLIPSTREAM_WIDTH_M 1.7f
#define SLIPSTREAM_FROM_MPS 14.0f
#define TOW_REACH_M 70.0f

static void ramp_steering(Kart *kart, const Controls *controls) {
    float wanted = clampf((float)controls->steer / INPUT_FULL_STEER, -1, 1);
    bool outwards = (wanted - kart->steer) * kart->steer >= 0;
    kart->steer =
        approachf(kart->steer, wanted, TICK_S / (outwards ? TO_FULL_LOCK_S : TO_CENTER_S));
}

static void time_the_start(const Karter *karter) {
    Kart *kart = karter->kart;
    if (karter->race->sim.tick < COUNTDOWN_TICKS) {
        bool revving = karter->controls->throttle > INPUT_FULL_PEDAL / 2;
        kart->revved_ticks = revving ? kart->revved_ticks + 1 : 0;
        return;
    }
    if (kart->revved_ticks > 0 && kart->revved_ticks <= ticks_in(karter->tuning->start_window_s))
        kart_boost(karter, karter->tuning->start_boost);
    kart->revved_ticks = 0;
}

static void end_drift(const Karter *karter, bool paid) {
    Kart *kart = karter->kart;
    if (paid && kart->drift_level > 0) {
        kart_boost(karter, karter->tuning->drift_levels[kart->drift_level - 1].boost);
        kart->tally.drift_boosts++;
    }
    kart->drift = kart->drift_level = 0;
    kart->drift_charge_s = 0;
}

/* It takes its side from the steering as it comes down from a hop or a jump with the button held.
 */
static void drift(const Karter *karter) {
    Kart *kart = karter->kart;
    const KartTuning *tuning = karter->tuning;
    bool holding = kart->buttons & BUTTON_HANDBRAKE;
    if (!holding || kart->speed_mps < (kart->drift ? 0.8f : 1) * tuning->drift_from_mps) {
        end_drift(karter, !holding);
        return;
    }
    if (kart->air_ticks > 0 || kart->rise_ticks > 0)
        return;
    float steer = (float)karter->controls->steer / INPUT_FULL_STEER;
    if (!kart->drift && fabsf(steer) > DRIFT_STEER)
        kart->drift = steer > 0 ? 1 : -1;
    if (!kart->drift || kart->drift_level == DRIFT_LEVELS)
        return;
    kart->drift_charge_s += kart->figures.drift_charge * TICK_S;
    if (kart->drift_charge_s >= tuning->drift_levels[kart->drift_level].charge_s) {
        kart->drift_level++;
        kart_note(karter, KART_CHARGED);
    }
}

static void hop_or_trick(const Karter *karter) {
    Kart *kart = karter->kart;
    if (kart->trick &&
        (kart->trick_share += kart->figures.trick * TICK_S / karter->tuning->trick_s) >= 1) {
        kart->trick = TRICK_NONE;
        kart->trick_share = 0;
        kart->tricks_done++;
    }
    if (!(kart->pressed & BUTTON_HANDBRAKE) || kart->trick)
        return;
    if (kart->air_ticks == 0 && kart->rise_ticks == 0) {
        kart_leap(karter, karter->tuning->hop_mps);
    } else if (kart->height_m > TRICK_HEIGHT_M) {
        int steer = karter->controls->steer;
        kart->trick = abs(steer) < INPUT_FULL_STEER / 2 ? TRICK_FLIP
                      : steer > 0                       ? TRICK_SPIN_LEFT
                                                        : TRICK_SPIN_RIGHT;
        kart_note(karter, KART_TRICKED);
    }
}

void kart_land(const Karter *karter) {
    /* A trick that is all but round counts as done. */
    const float NEARLY_DONE = 0.85f;
    Kart *kart = karter->kart;
    if (kart->air_ticks >= SHORTEST_FLIGHT_TICKS)
        kart_note(karter, KART_LANDED);
    int done = kart->tricks_done + (kart->trick_share >= NEARLY_DONE);
    if (kart->trick && kart->trick_share < NEARLY_DONE) {
        kart_stun(karter, karter->tuning->bad_landing);
    } else if (done > 0) {
        Boost boost = karter->tuning->trick_boost;
        boost.seconds *= (float)(done < MOST_TRICKS_PAID ? done : MOST_TRICKS_PAID);
        kart->tally.tricks += done;
        kart_boost(karter, boost);
        kart_note(karter, KART_STUCK_LANDING);
    }
    kart->air_ticks = kart->tricks_done = 0;
    kart->trick = TRICK_NONE;
    kart->trick_share = 0;
    kart->hopped = false;
}

static bool is_in_the_wake_of(const Karter *karter, const Karter *other) {
    Vec3 away = vec3_sub(other->pose.position, karter->pose.position);
    float ahead_m = vec3_dot(away, karter->forward);
    return ahead_m > 2 * KART_RADIUS_M && ahead_m < SLIPSTREAM_M &&
           vec3_dot(away, away) - ahead_m * ahead_m < SLIPSTREAM_WIDTH_M * SLIPSTREAM_WIDTH_M &&
           other->kart->speed_mps > SLIPSTREAM_FROM_MPS;
}

static void follow_others(const Karter *karter, const Pack *pack) {
    Kart *kart = karter->kart;
    bool in_a_wake = false;
    for (int i = 0; i < pack->count && !in_a_wake && kart->speed_mps > SLIPSTREAM_FROM_MPS; i++)
        in_a_wake = is_in_the_wake_of(karter, &pack->karts[i]);
    float gain = kart->figures.slipstream * TICK_S / karter->tuning->slipstream_s;
    kart->slipstream = maxf(kart->slipstream + (in_a_wake ? gain : -2 * gain), 0);
    if (kart->slipstream >= 1) {
        kart->slipstream = 0;
        kart_boost(karter, karter->tuning->slipstream_boost);
    }
    const Karter *ahead = kart->charm_ticks[CHARM_TOW] > 0
                              ? pack_in_position(pack, karter->racer->position - 1)
                              : NULL;
    if (ahead && vec3_distance(ahead->pose.position, karter->pose.position) < TOW_REACH_M)
        kart->tow_mps = karter->tuning->tow_mps;
}

void kart_make_moves(const Karter *karter, const Pack *pack) {
    Kart *kart = karter->kart;
    kart->pressed = karter->controls->buttons & ~kart->buttons;
    kart->buttons = karter->controls->buttons;
    kart->tow_mps = 0;
    ramp_steering(kart, karter->controls);
    time_the_start(karter);
    if (kart->stun || racer_is_held(karter->racer, karter->race))
        return;
    hop_or_trick(karter);
    drift(karter);
    follow_others(karter, pack);
}
