#include "game/sim/kart/ai/tactics.h"

#include "game/sim/kart/weapon.h"

/* After this long it makes do with any chance, so as to have room for the next. */
#define PATIENCE_S 7.0f
#define TOW_WITHIN_M 50.0f

/* Whether a kart that can be hit will be in this strip after `in_s`, were all to hold their course.
 * The strip lies along the nose, from where this kart is now. */
static bool kart_will_be_in(const Cockpit *cockpit, Range along_m, float aside_m, float in_s) {
    const Pack *pack = cockpit->pack;
    for (const Karter *other = pack->karts; other != pack->karts + pack->count; other++) {
        Vec3 at = vec3_step(other->pose.position, other->body->velocity_mps, in_s);
        Vec2 seen = cockpit_sees(cockpit, at);
        if (other != cockpit->self && seen.y > along_m.min && seen.y < along_m.max &&
            fabsf(seen.x) < aside_m && !kart_is_untouchable(other) &&
            fabsf(vec3_dot(vec3_sub(at, cockpit->self->pose.position), cockpit->up)) < 3)
            return true;
    }
    return false;
}

static bool kart_is_near(const Cockpit *cockpit, Range along_m, float aside_m) {
    return kart_will_be_in(cockpit, along_m, aside_m, 0);
}

/* Leads the target by the time that the shot takes to reach it. */
static bool has_a_clear_shot(const Cockpit *cockpit, const WeaponTuning *weapon) {
    const float STEP_S = 0.1f, LONGEST_S = 1.2f;
    for (int step = 1; (float)step * STEP_S < minf(weapon->life_s, LONGEST_S); step++) {
        float in_s = (float)step * STEP_S, half_m = weapon->speed_mps * STEP_S / 2;
        float out_m = weapon->speed_mps * in_s;
        if (kart_will_be_in(cockpit, (Range){out_m - half_m, out_m + half_m},
                            cockpit->flair->aims_within_m, in_s))
            return in_s < 0.5f || fabsf(cockpit_bend(cockpit, 0, out_m)) * out_m < 0.3f;
    }
    return false;
}

static bool is_hunted_within(const Cockpit *cockpit, float seconds) {
    const Threat *threat = &cockpit->self->kart->threat;
    return cockpit_is_alert(cockpit) && threat->kind == THREAT_HOMING && threat->in_s < seconds;
}

static bool is_about_to_be_hit(const Cockpit *cockpit) {
    return is_hunted_within(cockpit, 0.6f) ||
           (cockpit_is_alert(cockpit) && cockpit->self->kart->threat.in_s < 0.25f &&
            !kart_is_untouchable(cockpit->self));
}

static PowerUse use_of_weapon(const Cockpit *cockpit, const WeaponTuning *weapon, bool tired) {
    const Racer *racer = cockpit->self->racer;
    /* Anything that stands up stops a missile, if it is left right in its path. */
    bool parries = !weapon->low && is_hunted_within(cockpit, 0.45f);
    switch ((Flight)weapon->flight) {
    case FLIGHT_LIES:
        return parries || tired || kart_is_near(cockpit, (Range){-30, -10}, 2.5f);
    case FLIGHT_SKIMS:
        if (parries || kart_is_near(cockpit, (Range){-14, -3}, cockpit->flair->aims_within_m / 2))
            return USE_BACKWARDS;
        return tired || has_a_clear_shot(cockpit, weapon);
    case FLIGHT_HOMES:
        return tired ||
               (racer->position > 1 && racer->gap_ahead_ms > 700 && racer->gap_ahead_ms < 4000);
    case FLIGHT_LOBBED:
        /* These are the karts that will be at the bomb as it goes off. */
        if (kart_is_near(cockpit, (Range){weapon->blast_m + 3, weapon->blast_m + 18}, 5) &&
            fabsf(cockpit_bend(cockpit, 0, 40)) < 1 / 150.0f)
            return USE_NOW;
        return tired || kart_is_near(cockpit, (Range){-46, -32}, 6) ? USE_BACKWARDS : USE_NOT_YET;
    case FLIGHT_RIDES:
        return tired || is_hunted_within(cockpit, weapon->life_s + 0.25f) ||
               kart_is_near(cockpit, (Range){-0.6f * weapon->blast_m, 0.6f * weapon->blast_m},
                            0.6f * weapon->blast_m);
    }
    return USE_NOT_YET;
}

/* Boosts do not add up, so it waits for the last to run out. */
static bool could_use_a_boost(const Cockpit *cockpit) {
    const Kart *kart = cockpit->self->kart;
    return kart->air_ticks == 0 && kart->boost_ticks < ticks_in(0.15f) &&
           fabsf(cockpit_bend(cockpit, 0, cockpit->speed_mps)) < 1 / 25.0f;
}

static bool someone_ahead_has_an_item(const Cockpit *cockpit) {
    const Karter *ahead = pack_in_position(cockpit->pack, cockpit->self->racer->position - 1);
    return ahead && ahead->kart->item.target && cockpit->self->racer->gap_ahead_ms < 3000;
}

/* A leap on a straight gives time for tricks, and those pay a boost. */
static bool could_leap(const Cockpit *cockpit) {
    const Kart *kart = cockpit->self->kart;
    float flight_m = 1.4f * cockpit->speed_mps;
    bool straight = fabsf(cockpit_bend(cockpit, 0, flight_m)) < 1 / 70.0f && !kart->drift &&
                    !cockpit->pilot->has_prize && kart->speed_mps > 15;
    return kart->air_ticks == 0 && cockpit_road_is_plain(cockpit, flight_m) &&
           (straight || (is_about_to_be_hit(cockpit) && kart->threat.kind != THREAT_HOMING));
}

static bool is_the_moment_for(const Cockpit *cockpit, const Power *power, bool tired) {
    const Karter *self = cockpit->self;
    const float *charms_s = power->charms_s;
    bool boosts = power->boost_mps > 0 && could_use_a_boost(cockpit);
    if (charms_s[CHARM_SHIELD] > 0 || charms_s[CHARM_PHASE] > 0)
        return is_about_to_be_hit(cockpit) || (tired && (boosts || power->boost_mps == 0));
    if (charms_s[CHARM_RAM] > 0)
        return kart_is_near(cockpit, (Range){-2, 9}, 4) || (tired && boosts);
    if (charms_s[CHARM_TOW] > 0)
        return self->racer->position > 1 && self->kart->air_ticks == 0 &&
               (float)self->racer->gap_ahead_ms * cockpit->speed_mps < 1000 * TOW_WITHIN_M &&
               (tired || self->racer->gap_ahead_ms > 400);
    if (charms_s[CHARM_ALL_TERRAIN] > 0 && self->kart->traction.speed < 0.8f)
        return true;
    if (power->steals)
        return !self->kart->item.target &&
               (someone_ahead_has_an_item(cockpit) || (tired && boosts));
    return power->leap_mps > 0 ? could_leap(cockpit) : boosts;
}

PowerUse pilot_use_of(const Cockpit *cockpit, const Power *power, float held_s) {
    const EntityType *weapon = power->launch.entity.target;
    bool tired = held_s > PATIENCE_S;
    if (cockpit->self->racer->finished)
        return USE_NOT_YET;
    if (weapon && (power->boost_mps < 5 || !could_use_a_boost(cockpit)))
        return use_of_weapon(cockpit, weapon->tuning[WEAPON], tired);
    return is_the_moment_for(cockpit, power, tired) ? USE_NOW : USE_NOT_YET;
}
