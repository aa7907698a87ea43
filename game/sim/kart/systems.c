#include "game/sim/kart/systems.h"

#include "game/sim/kart/handling.h"
#include "game/sim/kart/hazard.h"
#include "game/sim/kart/moves.h"
#include "game/sim/kart/pickup.h"
#include "game/sim/kart/weapon.h"

/* A respawn this soon after an attack is put down to it. */
enum { AFTERMATH_TICKS = 5 * TICKS_PER_SECOND, RAM_WIND_UP_TICKS = TICKS_PER_SECOND * 2 / 5 };

#define STEALING_REACH_M 120.0f
#define THEFT_WARNING_S 0.8f
#define RAM_REACH_M (2.6f * KART_RADIUS_M)

static void count_down(int32_t *ticks) {
    *ticks -= *ticks > 0;
}

static void recover_from_respawn(const Karter *karter) {
    Kart *kart = karter->kart;
    if (kart->respawns_seen != karter->racer->respawns && kart->attacked_tick > 0 &&
        karter->race->sim.tick - kart->attacked_tick < AFTERMATH_TICKS)
        kart->tally.forced_respawns++;
    kart->respawns_seen = karter->racer->respawns;
    kart->stun = kart->stun_ticks = kart->boost_ticks = kart->cling_ticks = kart->rise_ticks = 0;
    kart->wall_ticks = kart->slither_ticks = 0;
    kart->drift = kart->drift_level = kart->trick = kart->tricks_done = 0;
    kart->drift_charge_s = kart->trick_share = kart->slipstream = 0;
    kart->immune_ticks = ticks_in(karter->tuning->immunity_s);
}

static void pass_time(const Karter *karter) {
    Kart *kart = karter->kart;
    Race *race = karter->race;
    count_down(&kart->boost_ticks);
    count_down(&kart->opening_ticks);
    count_down(&kart->immune_ticks);
    count_down(&kart->stun_ticks);
    for (Charm charm = 0; charm < CHARM_COUNT; charm++)
        count_down(&kart->charm_ticks[charm]);
    if (kart->stun == STUN_SINK && kart->stun_ticks == 0)
        karter->controls->buttons |= BUTTON_RESPAWN;
    else if (kart->stun_ticks == 0)
        kart->stun = STUN_NONE;
    if (karter->racer->held_ticks > 0)
        recover_from_respawn(karter);
    if (race->sim.tick >= COUNTDOWN_TICKS)
        kart->ability_charge = minf(kart->ability_charge + kart->figures.ability * TICK_S /
                                                               kart_character(kart)->recharge_s,
                                    1);
    if (race->sim.tick % CRUMB_TICKS == 0)
        kart->trail[kart->crumbs++ % TRAIL_CRUMBS] =
            vec3_step(karter->pose.position, kart->up, 0.3f);
    /* Respawning turns this off again once the kart is clear of the others. */
    if (kart->charm_ticks[CHARM_PHASE] > 0 && !karter->racer->ghostly)
        racer_set_ghostly(race->sim.world, race->cars[karter->number], true);
}

static bool can_be_robbed(const Karter *mark) {
    return mark->kart->item.target && mark->kart->charm_ticks[CHARM_SHIELD] == 0 &&
           !kart_is_untouchable(mark);
}

static void begin_theft(const Karter *thief, const Pack *pack) {
    for (int position = thief->racer->position - 1; position > 0; position--) {
        const Karter *mark = pack_in_position(pack, position);
        if (!mark || !can_be_robbed(mark) ||
            vec3_distance(mark->pose.position, thief->pose.position) > STEALING_REACH_M)
            continue;
        thief->kart->theft_mark = mark->number;
        thief->kart->theft_ticks = ticks_in(THEFT_WARNING_S);
        return;
    }
}

/* The mark is warned, and so has time to use the item first. */
static void go_on_with_theft(const Karter *thief, const Karter *mark) {
    Kart *kart = thief->kart;
    if (!can_be_robbed(mark)) {
        kart->theft_ticks = 0;
    } else if (--kart->theft_ticks > 0) {
        kart_threaten(mark, (Threat){THREAT_THEFT, thief->pose.position,
                                     .in_s = (float)kart->theft_ticks * TICK_S});
    } else {
        kart->item = mark->kart->item;
        kart->item_uses = mark->kart->item_uses;
        kart->opening_ticks = 0;
        mark->kart->item = (Ref){0};
        mark->kart->item_uses = 0;
        kart_note(mark, KART_WAS_ROBBED);
        kart_note(thief, KART_GOT_ITEM);
    }
}

static void use(const Karter *karter, const Power *power, const Pack *pack, bool launches) {
    Kart *kart = karter->kart;
    Race *race = karter->race;
    kart_boost(karter, (Boost){power->boost_mps, power->boost_s});
    if (power->leap_mps > 0)
        kart_leap(karter, power->leap_mps);
    for (Charm charm = 0; charm < CHARM_COUNT; charm++)
        if (power->charms_s[charm] > 0)
            kart->charm_ticks[charm] = ticks_in(power->charms_s[charm]);
    if (power->charms_s[CHARM_RAM] > 0)
        kart->ram_from_tick = race->sim.tick + RAM_WIND_UP_TICKS;
    if (power->steals)
        begin_theft(karter, pack);
    if (power->launch.entity.target && launches)
        weapon_launch(karter, &power->launch);
    effects_play(&race->sim.effects, power->effect.target, karter->pose, karter->body->velocity_mps,
                 race->sim.tick);
}

static void use_powers(const Karter *karter, const Pack *pack, bool launches) {
    Kart *kart = karter->kart;
    const Power *item = kart->item.target;
    if (kart->stun || racer_is_held(karter->racer, karter->race))
        return;
    if (kart->pressed & BUTTON_ITEM && item && kart->opening_ticks == 0) {
        if (--kart->item_uses <= 0)
            kart->item = (Ref){0};
        kart->tally.items_used++;
        kart_note(karter, KART_USED_ITEM);
        use(karter, item, pack, launches);
    }
    if (kart->pressed & BUTTON_ABILITY && kart->ability_charge >= 1) {
        kart->ability_charge = 0;
        kart->tally.abilities_used++;
        kart_note(karter, KART_USED_ABILITY);
        use(karter, kart_character(kart)->ability.target, pack, launches);
    }
}

static void drive(const Karter *karter, const Pack *pack, bool launches) {
    pass_time(karter);
    kart_make_moves(karter, pack);
    use_powers(karter, pack, launches);
    kart_handle(karter);
}

void kart_foresee(const Karter *karter, const Pack *pack) {
    drive(karter, pack, false);
}

void kart_warn(const Karter *karter, ThreatKind had) {
    if (had <= THREAT_TRAP && karter->kart->threat.kind > THREAT_TRAP)
        kart_note(karter, KART_WAS_WARNED);
}

void kart_system(void *game) {
    Race *race = game;
    if (race->setup.mode != MODE_KART)
        return;
    Pack pack;
    pack_gather(race, &pack);
    for (const Karter *karter = pack.karts; karter != pack.karts + pack.count; karter++)
        drive(karter, &pack, true);
}

static void ram_others(const Karter *rammer, const Pack *pack) {
    float wind_up_s = (float)(rammer->kart->ram_from_tick - rammer->race->sim.tick) * TICK_S;
    for (const Karter *other = pack->karts; other != pack->karts + pack->count; other++) {
        if (other == rammer)
            continue;
        kart_threaten_if_in_the_way(other,
                                    (Threat){THREAT_RAM, rammer->pose.position,
                                             rammer->body->velocity_mps, RAM_REACH_M, wind_up_s});
        if (wind_up_s <= 0 &&
            vec3_distance(rammer->pose.position, other->pose.position) < RAM_REACH_M)
            kart_attack(other, rammer->tuning->ram, rammer->number);
    }
}

void kart_battle_system(void *game) {
    Race *race = game;
    if (race->setup.mode != MODE_KART)
        return;
    Pack pack;
    pack_gather(race, &pack);
    ThreatKind player_had = pack.karts[0].kart->threat.kind;
    for (int i = 0; i < pack.count; i++)
        pack.karts[i].kart->threat = (Threat){0};
    pickups_update(&pack);
    weapons_update(&pack);
    hazards_update(&pack);
    for (const Karter *karter = pack.karts; karter != pack.karts + pack.count; karter++) {
        if (karter->kart->charm_ticks[CHARM_RAM] > 0 && !karter->kart->stun)
            ram_others(karter, &pack);
        if (karter->kart->theft_ticks > 0 && karter->kart->theft_mark < pack.count)
            go_on_with_theft(karter, &pack.karts[karter->kart->theft_mark]);
    }
    if (!race->shared)
        kart_warn(&pack.karts[0], player_had);
}
