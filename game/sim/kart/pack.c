#include "game/sim/kart/pack.h"

#include "game/sim/components/transform.h"

enum { RISE_TICKS = TICKS_PER_SECOND / 8 };

#define WARNING_S 1.6f
#define WARNING_MARGIN_M 1.2f
#define TUMBLE_MPS 7.0f

Karter karter_of(Race *race, int number) {
    const World *world = race->sim.world;
    Entity entity = race->cars[number];
    Pose pose = ((const Transform *)world_state(world, entity, TRANSFORM))->pose;
    return (Karter){race,
                    number,
                    world_tuning(world, entity, KART),
                    world_state(world, entity, KART),
                    world_state(world, entity, VEHICLE),
                    world_state(world, entity, RACER),
                    world_state(world, entity, CONTROLS),
                    world_state(world, entity, BODY),
                    pose,
                    quat_rotate(pose.rotation, VEC3_FORWARD)};
}

void pack_gather(Race *race, Pack *pack) {
    pack->count = race->setup.car_count;
    for (int number = 0; number < pack->count; number++)
        pack->karts[number] = karter_of(race, number);
}

const Karter *pack_in_position(const Pack *pack, int position) {
    for (int number = 0; number < pack->count; number++)
        if (pack->karts[number].racer->position == position)
            return &pack->karts[number];
    return NULL;
}

void kart_note(const Karter *karter, KartEvent event) {
    Race *race = karter->race;
    const Effect *effect = karter->tuning->effects[event].target;
    karter->kart->event_ticks[event] = race->sim.tick + 1;
    effects_play(&race->sim.effects, effect, karter->pose, karter->body->velocity_mps,
                 race->sim.tick);
}

void kart_boost(const Karter *karter, Boost boost) {
    Kart *kart = karter->kart;
    int32_t ticks = ticks_in(boost.seconds * kart->figures.boost);
    float left = kart->boost_mps * (float)kart->boost_ticks, given = boost.speed_mps * (float)ticks;
    if (kart->stun || given <= 0)
        return;
    /* The two share the higher speed, and last for as long as the richer one can pay for. */
    bool is_news = kart->boost_ticks == 0 || given > 1.1f * left;
    kart->boost_mps = maxf(kart->boost_ticks ? kart->boost_mps : 0, boost.speed_mps);
    kart->boost_ticks = (int32_t)(maxf(left, given) / kart->boost_mps + 0.5f);
    if (is_news)
        kart_note(karter, KART_BOOSTED);
}

static void throw_up(const Karter *karter, float kept_share, float up_mps) {
    Kart *kart = karter->kart;
    BodyMotion motion = body_motion(karter->body->handle);
    Vec3 velocity = motion.velocity_mps, level = vec3_on_plane(velocity, kart->up);
    float rising_mps = vec3_dot(velocity, kart->up);
    if (up_mps > 0) {
        rising_mps = maxf(rising_mps, 0) + up_mps;
        kart->rise_ticks = RISE_TICKS;
    }
    body_set_velocity(karter->body->handle,
                      vec3_step(vec3_scale(level, kept_share), kart->up, rising_mps),
                      motion.spin_radps);
}

void kart_leap(const Karter *karter, float speed_mps) {
    throw_up(karter, 1, speed_mps);
    karter->kart->hopped = speed_mps <= karter->tuning->hop_mps;
    kart_note(karter, KART_HOPPED);
}

void kart_stun(const Karter *karter, KartHit hit) {
    static const float KEPT_SHARES[] = {
        [STUN_NONE] = 1,       [STUN_SLIP] = 0.8f, [STUN_SPIN] = 0.5f,
        [STUN_TUMBLE] = 0.35f, [STUN_CRASH] = 0,   [STUN_SINK] = 0.4f};
    Kart *kart = karter->kart;
    if (hit.stun == STUN_NONE)
        return;
    kart->stun = hit.stun;
    kart->stun_ticks = kart->stun_length_ticks = ticks_in(hit.seconds / kart->figures.recovery);
    kart->immune_ticks = kart->stun_ticks + ticks_in(karter->tuning->immunity_s);
    kart->drift = kart->drift_level = kart->boost_ticks = kart->tricks_done = 0;
    kart->trick = TRICK_NONE;
    kart->drift_charge_s = kart->slipstream = kart->trick_share = 0;
    /* Thrown off a wall, it could never land. */
    bool thrown = hit.stun == STUN_TUMBLE && kart->cling_ticks == 0;
    throw_up(karter, KEPT_SHARES[hit.stun], thrown ? TUMBLE_MPS : 0);
    kart_note(karter, hit.stun == STUN_SINK ? KART_SANK : KART_WAS_HIT);
}

bool kart_is_untouchable(const Karter *karter) {
    const Kart *kart = karter->kart;
    return kart->immune_ticks > 0 || kart->charm_ticks[CHARM_PHASE] > 0 ||
           racer_is_held(karter->racer, karter->race);
}

void kart_attack(const Karter *victim, KartHit hit, int attacker) {
    enum { SHIELD_GRACE_TICKS = TICKS_PER_SECOND };
    Kart *kart = victim->kart;
    if (kart_is_untouchable(victim))
        return;
    kart->attacked_tick = victim->race->sim.tick;
    if (kart->charm_ticks[CHARM_SHIELD] > 0) {
        kart->charm_ticks[CHARM_SHIELD] = 0;
        kart->immune_ticks = SHIELD_GRACE_TICKS;
        kart_note(victim, KART_BLOCKED);
        return;
    }
    kart->tally.hits_taken++;
    if (attacker != NOBODY && attacker != victim->number &&
        attacker < victim->race->setup.car_count)
        karter_of(victim->race, attacker).kart->tally.hits_dealt++;
    kart_stun(victim, hit);
}

void kart_threaten(const Karter *karter, Threat threat) {
    Threat *present = &karter->kart->threat;
    if (present->kind == THREAT_NONE || threat.in_s < present->in_s)
        *present = threat;
}

void kart_threaten_if_in_the_way(const Karter *karter, Threat threat) {
    Vec3 away = vec3_sub(threat.position, karter->pose.position);
    Vec3 closing = vec3_sub(karter->body->velocity_mps, threat.velocity_mps);
    float along = vec3_dot(away, closing), closing_squared = vec3_dot(closing, closing);
    float reach_m = threat.radius_m + KART_RADIUS_M;
    float soonest_s = along > 0 ? minf(along / closing_squared, WARNING_S) : 0;
    Vec3 miss = vec3_step(away, closing, -soonest_s);
    float margin_m = soonest_s > 0 ? reach_m + WARNING_MARGIN_M : reach_m;
    if (vec3_dot(miss, miss) > margin_m * margin_m)
        return;
    float gap_m = maxf(vec3_length(away) - reach_m, 0);
    threat.in_s = maxf(threat.in_s, gap_m / maxf(sqrtf(closing_squared), 1));
    kart_threaten(karter, threat);
}
