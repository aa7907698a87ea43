#include "game/sim/kart/posture.h"

#define THROW_S 0.5f
#define ABILITY_S 1.5f
#define EASE_S 0.12f
#define LONG_AGO_S 1e6f
#define SINKING_M 1.6f

#define NOSE_DOWN VEC3_LEFT
#define ROLL_LEFT ((Vec3){0, 1, 0})

/* How each gait carries the whole kart, at full pace. */
static const struct {
    float lift_m, heave_m, rock_rad, hertz;
} RIDES[] = {
    [GAIT_ROLL] = {0, 0.003f, 0, 11},           [GAIT_BUMP] = {0.02f, 0.025f, 0.03f, 8},
    [GAIT_WADE] = {-0.06f, 0.015f, 0.04f, 3},   [GAIT_SKATE] = {0, 0, 0.025f, 1.5f},
    [GAIT_SWIM] = {-0.05f, 0.04f, 0.06f, 1.6f}, [GAIT_SCUTTLE] = {0.06f, 0.015f, 0.045f, 7},
    [GAIT_CREEP] = {0.02f, 0.02f, 0.02f, 4},
};

static float seconds_since(const KartMoment *moment, KartEvent event) {
    int tick = moment->kart->event_ticks[event];
    return tick ? (float)(moment->tick - tick) * TICK_S : LONG_AGO_S;
}

/* Eases in at its start and out at its end. */
static MoveCue cue_within(float seconds, float length_s) {
    return (MoveCue){smooth_rampf(0, EASE_S, minf(seconds, length_s - seconds)), seconds};
}

/* A spring that is struck, and has settled by `length_s`. */
static float wobble(float seconds, float length_s) {
    float share = rampf(0, length_s, seconds);
    return share < 1 ? 1.5f * (1 - share) * (1 - share) * sinf(3 * PI * share) : 0;
}

static void turn(KartPosture *posture, Vec3 axis, float angle_rad) {
    posture->rotation = quat_mul(quat_around(axis, angle_rad), posture->rotation);
}

/* The slide is the physical one, so it grows and dies away smoothly whatever the buttons do. */
static void corner(const KartMoment *moment, KartPosture *posture) {
    const Kart *kart = moment->kart;
    Vec3 velocity = moment->velocity_mps;
    float pace = rampf(2, 15, -velocity.y);
    float slide = kart->stun ? 0 : clampf(-4 * velocity.x / maxf(-velocity.y, 1), -1, 1) * pace;
    float drift = signf(slide) * rampf(0.45f, 1, fabsf(slide));
    if (kart->drift)
        drift = (float)kart->drift * maxf(fabsf(drift), rampf(0, 0.2f, kart->drift_charge_s));
    posture->cues[MOVE_STEER].weight = kart->steer;
    posture->cues[MOVE_DRIFT].weight = drift;
    turn(posture, ROLL_LEFT, -0.03f * kart->steer * pace - 0.07f * drift);
    turn(posture, VEC3_UP, 0.3f * drift);
    posture->lift_m += 0.04f * fabsf(drift);
    for (int i = 0; i < KART_WHEELS; i++)
        if (vehicle_car(moment->vehicle)->wheels.items[i].front)
            posture->wheels[i].steer_rad = 0.45f * (kart->steer - 1.3f * drift);
}

static void ride(const KartMoment *moment, KartPosture *posture) {
    const Kart *kart = moment->kart;
    int gait = kart->traction.gait;
    float pace = rampf(0.5f, 8, fabsf(kart->speed_mps)) * rampf(8, 0, (float)kart->air_ticks);
    float phase_rad = 2 * PI * fmodf(RIDES[gait].hertz * (float)moment->tick * TICK_S, 2);
    posture->cues[MOVE_FIRST_GAIT + gait].weight = pace;
    posture->lift_m += pace * (RIDES[gait].lift_m + RIDES[gait].heave_m * sinf(phase_rad));
    turn(posture, ROLL_LEFT, pace * RIDES[gait].rock_rad * sinf(phase_rad / 2));
}

static void do_trick(const Kart *kart, KartPosture *posture) {
    float angle_rad = 2 * PI * smooth_rampf(0, 1, kart->trick_share);
    posture->cues[MOVE_TRICK].weight = sinf(PI * kart->trick_share);
    if (kart->trick == TRICK_FLIP)
        turn(posture, NOSE_DOWN, -angle_rad);
    else
        turn(posture, VEC3_UP, kart->trick == TRICK_SPIN_LEFT ? angle_rad : -angle_rad);
}

static void reel(const Kart *kart, KartPosture *posture) {
    float length_s = maxf((float)kart->stun_length_ticks, 1) * TICK_S;
    float seconds = length_s - (float)kart->stun_ticks * TICK_S, share = seconds / length_s;
    float round_rad = 2 * PI * share * (2 - share);
    posture->cues[MOVE_HIT] = cue_within(seconds, length_s);
    posture->squash += 0.6f * wobble(seconds, 0.5f);
    if (kart->stun == STUN_SLIP || kart->stun == STUN_SPIN)
        turn(posture, VEC3_UP, kart->stun == STUN_SPIN ? 2 * round_rad : round_rad);
    if (kart->stun == STUN_TUMBLE) {
        turn(posture, ROLL_LEFT, 2 * PI * smooth_rampf(0, 0.6f, share));
        turn(posture, VEC3_UP, round_rad);
    }
    if (kart->stun == STUN_CRASH)
        posture->stretch -= 1.5f * wobble(seconds, 0.6f);
    if (kart->stun == STUN_SINK) {
        turn(posture, NOSE_DOWN, 0.7f * share);
        posture->lift_m -= SINKING_M * share * share;
    }
}

static void bounce(const KartMoment *moment, KartPosture *posture) {
    const Kart *kart = moment->kart;
    float landing = lerpf(0.25f, 1, rampf(2, 11, kart->landing_mps));
    float surge = wobble(seconds_since(moment, KART_BOOSTED), 0.9f);
    posture->squash += landing * wobble(seconds_since(moment, KART_LANDED), 0.45f) -
                       0.45f * wobble(seconds_since(moment, KART_HOPPED), 0.5f) -
                       0.6f * wobble(seconds_since(moment, KART_SWAPPED_WHEELS), 0.5f);
    posture->stretch += surge;
    turn(posture, NOSE_DOWN, -0.1f * maxf(surge, 0));
    posture->lift_m += 0.06f * maxf(surge, 0);
}

KartPosture kart_posture(const KartMoment *moment) {
    const Kart *kart = moment->kart;
    const Vehicle *vehicle = moment->vehicle;
    float now_s = (float)moment->tick * TICK_S;
    KartPosture posture = {QUAT_IDENTITY};
    for (int move = 0; move < MOVE_COUNT; move++)
        posture.cues[move].seconds = now_s;
    for (int i = 0; i < KART_WHEELS; i++) {
        float at_rest_m = vehicle_car(vehicle)->wheels.items[i].rest_m - vehicle->physics.sag_m;
        posture.wheels[i].spin_rad = vehicle->wheels[i].spin_rad;
        posture.wheels[i].drop_m = vehicle->wheels[i].spring_m - at_rest_m;
    }
    float boosted_s = seconds_since(moment, KART_BOOSTED);
    posture.cues[MOVE_IDLE].weight = 1;
    posture.cues[MOVE_BOOST] = cue_within(boosted_s, boosted_s + (float)kart->boost_ticks * TICK_S);
    posture.cues[MOVE_THROW] = cue_within(seconds_since(moment, KART_USED_ITEM), THROW_S);
    posture.cues[MOVE_ABILITY] = cue_within(seconds_since(moment, KART_USED_ABILITY), ABILITY_S);
    posture.cues[MOVE_WIN].weight = moment->won;
    if (!kart->stun && (kart->immune_ticks > 0 || kart->charm_ticks[CHARM_PHASE] > 0))
        posture.pallor = 0.45f + 0.3f * sinf(2 * PI * fmodf(2.5f * now_s, 1));
    ride(moment, &posture);
    corner(moment, &posture);
    bounce(moment, &posture);
    if (kart->trick)
        do_trick(kart, &posture);
    if (kart->stun)
        reel(kart, &posture);
    return posture;
}
