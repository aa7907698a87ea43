#include "game/sim/kart/weapon.h"

#include "game/sim/components/transform.h"
#include "game/sim/kart/flight.h"

enum { MOST_WEAPONS = 256, OWNER_SAFE_TICKS = TICKS_PER_SECOND * 3 / 2 };

#define MUZZLE_M 2.0f
#define NOTICED_WITHIN_M 110.0f

static const Field TUNING_FIELDS[] = {
    FIELD(WeaponTuning, flight, FIELD_ENUM,
          "It drops and lies, skims the road, homes on the kart ahead, is lobbed, or rides on its "
          "owner",
          .names = NAMES("lies", "skims", "homes", "lobbed", "rides")),
    FIELD(WeaponTuning, speed_mps, FIELD_FLOAT, "A lobbed one adds the kart's own", 0, 80),
    FIELD(WeaponTuning, lob_mps, FIELD_FLOAT, "Upwards", 0, 30),
    FIELD(WeaponTuning, radius_m, FIELD_FLOAT, "A kart within this sets it off; with 0, none does",
          0, 20, .fallback = {0.6}),
    FIELD(WeaponTuning, blast_m, FIELD_FLOAT,
          "As it goes off, it hits every kart and clears every weapon within this", 0, 40),
    FIELD(WeaponTuning, arm_s, FIELD_FLOAT, "It is harmless for this long, which is its warning", 0,
          10, .fallback = {0.25}),
    FIELD(WeaponTuning, life_s, FIELD_FLOAT, "Then it is gone", 0.1, 300, .fallback = {8}),
    FIELD(WeaponTuning, fused, FIELD_BOOL, "It goes off at the end of its life"),
    FIELD(WeaponTuning, hits, FIELD_INT, "Karts that it can hit before it is used up", 1, 100,
          .fallback = {1}),
    FIELD(WeaponTuning, bounces, FIELD_INT, "Off walls, for one that skims", 0, 100),
    FIELD(WeaponTuning, low, FIELD_BOOL, "A hop clears it, and other weapons pass over it"),
    FIELD(WeaponTuning, hit, FIELD_STRUCT, "What it does to a kart", .schema = &KART_HIT_SCHEMA),
    FIELD(WeaponTuning, effect, FIELD_REF,
          "Plays as it goes off; its impulses are the blast's force", .kind = "effects"),
    {0},
};
const Schema WEAPON_TUNING = {"weapon", sizeof(WeaponTuning), TUNING_FIELDS};

static const Field STATE_FIELDS[] = {
    FIELD(Weapon, owner, FIELD_INT, .min = NOBODY, .max = MAX_CARS - 1, .fallback = {NOBODY}),
    FIELD(Weapon, target, FIELD_INT, .min = NOBODY, .max = MAX_CARS - 1, .fallback = {NOBODY}),
    FIELD(Weapon, crumb, FIELD_INT, .max = 2e9),
    FIELD(Weapon, velocity_mps, FIELD_FLOAT, .min = -1e4, .max = 1e4),
    FIELD(Weapon, up, FIELD_FLOAT, .min = -2, .max = 2),
    FIELD(Weapon, age_ticks, FIELD_INT, .max = 2e9),
    FIELD(Weapon, hits, FIELD_INT, .max = 2e9),
    FIELD(Weapon, bounces, FIELD_INT, .max = 2e9),
    FIELD(Weapon, resting, FIELD_BOOL),
    {0},
};
const Schema WEAPON_STATE = {"weapon", sizeof(Weapon), STATE_FIELDS};

static Vec3 muzzle_velocity(const Karter *karter, const WeaponTuning *tuning, Vec3 aim, Vec3 up) {
    Vec3 velocity_mps = vec3_step(vec3_scale(aim, tuning->speed_mps), up, tuning->lob_mps);
    if (tuning->flight == FLIGHT_LOBBED)
        return vec3_add(velocity_mps, vec3_on_plane(karter->body->velocity_mps, up));
    return velocity_mps;
}

void weapon_launch(const Karter *karter, const Launch *launch) {
    const EntityType *type = launch->entity.target;
    const WeaponTuning *tuning = type->tuning[WEAPON];
    bool backwards =
        launch->backwards || (karter->controls->brake > 0 && tuning->flight != FLIGHT_HOMES);
    Vec3 up = quat_rotate(karter->pose.rotation, VEC3_UP);
    for (int i = 0; i < launch->count; i++) {
        float aside_rad =
            ((float)i - (float)(launch->count - 1) / 2) * launch->spread_deg * DEGREES;
        Vec3 aim = quat_rotate(quat_around(up, aside_rad + (backwards ? PI : 0)), karter->forward);
        /* Never from the far side of a wall that the kart is up against. */
        Vec3 from = vec3_step(karter->pose.position, up, 0.3f);
        Ray reach = {from, vec3_step(from, aim, MUZZLE_M)};
        physics_cast(karter->race->sim.physics, &reach, 1, GROUP_GROUND);
        Pose pose = {vec3_lerp(from, reach.to, reach.hit ? 0.5f * reach.fraction : 1),
                     quat_facing(aim, up)};
        world_spawn(karter->race->sim.world,
                    &(Spawn){type, pose, muzzle_velocity(karter, tuning, aim, up),
                             .details = launch, .variant = karter->number});
    }
}

void weapon_start(World *world, Entity entity, const Spawn *spawn) {
    Weapon *weapon = world_state(world, entity, WEAPON);
    *weapon = (Weapon){spawn->variant, NOBODY, .velocity_mps = spawn->velocity_mps, .up = VEC3_UP};
    if (spawn->details)
        weapon->up =
            ((const Kart *)world_state(world, race_of(world)->cars[spawn->variant], KART))->up;
    else
        weapon->owner = NOBODY; /* it was laid with the track */
}

typedef struct {
    const Pack *pack;
    Race *race;
    Flyer flyers[MOST_WEAPONS];
    int count;
} Arsenal;

static void gather(Arsenal *arsenal) {
    for (Table *const *tables = world_occupied_tables(arsenal->race->sim.world); *tables;
         tables++) {
        const Table *table = *tables;
        Weapon *weapons = table->columns[WEAPON];
        Transform *transforms = table->columns[TRANSFORM];
        for (int row = 0; weapons && row < table->count && arsenal->count < MOST_WEAPONS; row++)
            arsenal->flyers[arsenal->count++] =
                (Flyer){table->entities[row], table->type->tuning[WEAPON], &weapons[row],
                        &transforms[row].pose};
    }
}

static bool within(Vec3 a, Vec3 b, float distance_m) {
    Vec3 away = vec3_sub(a, b);
    return vec3_dot(away, away) < distance_m * distance_m;
}

static bool spares(const Flyer *flyer, const Karter *karter) {
    return karter->number == flyer->state->owner &&
           (flyer->tuning->flight == FLIGHT_RIDES || flyer->state->target != NOBODY ||
            (flyer->state->age_ticks < OWNER_SAFE_TICKS && !flyer->state->spent));
}

static void use_up(Arsenal *arsenal, const Flyer *flyer) {
    flyer->state->spent = true;
    world_destroy(arsenal->race->sim.world, flyer->entity);
}

static void go_off(Arsenal *arsenal, const Flyer *flyer) {
    const WeaponTuning *tuning = flyer->tuning;
    Race *race = arsenal->race;
    Vec3 at = flyer->pose->position;
    use_up(arsenal, flyer);
    effects_play(&race->sim.effects, tuning->effect.target, *flyer->pose, (Vec3){0},
                 race->sim.tick);
    if (tuning->blast_m == 0)
        return;
    for (int i = 0; i < arsenal->pack->count; i++) {
        const Karter *karter = &arsenal->pack->karts[i];
        if (!spares(flyer, karter) && within(karter->pose.position, at, tuning->blast_m))
            kart_attack(karter, tuning->hit, flyer->state->owner);
    }
    for (const Flyer *other = arsenal->flyers; other != arsenal->flyers + arsenal->count; other++)
        if (within(other->pose->position, at, tuning->blast_m))
            use_up(arsenal, other);
}

static void warn(const Flyer *flyer, const Karter *karter) {
    const WeaponTuning *tuning = flyer->tuning;
    const Weapon *weapon = flyer->state;
    Threat threat = {weapon->resting ? THREAT_TRAP : THREAT_SHOT,
                     flyer->pose->position,
                     weapon->velocity_mps,
                     tuning->fused ? tuning->blast_m : tuning->radius_m,
                     tuning->arm_s - (float)weapon->age_ticks * TICK_S,
                     tuning->low};
    if (weapon->target == karter->number) {
        float closing_mps = maxf(tuning->speed_mps - karter->kart->speed_mps, 5);
        threat.kind = THREAT_HOMING;
        threat.in_s = vec3_distance(threat.position, karter->pose.position) / closing_mps;
        kart_threaten(karter, threat);
        return;
    }
    threat.kind = tuning->fused ? THREAT_BLAST : threat.kind;
    kart_threaten_if_in_the_way(karter, threat);
}

static bool touches(const Flyer *flyer, const Karter *karter) {
    const WeaponTuning *tuning = flyer->tuning;
    return tuning->radius_m > 0 &&
           within(flyer->pose->position, karter->pose.position, tuning->radius_m + KART_RADIUS_M) &&
           flyer->state->age_ticks >= ticks_in(tuning->arm_s) &&
           !(tuning->low && karter->kart->air_ticks > 0);
}

static void meet_karts(Arsenal *arsenal, const Flyer *flyer) {
    Weapon *weapon = flyer->state;
    for (int i = 0; i < arsenal->pack->count && !weapon->spent; i++) {
        const Karter *karter = &arsenal->pack->karts[i];
        bool hunted = weapon->target == i;
        if ((!hunted && !within(flyer->pose->position, karter->pose.position, NOTICED_WITHIN_M)) ||
            spares(flyer, karter))
            continue;
        warn(flyer, karter);
        /* A missile is used up on its quarry whatever protects that, or it would circle for ever.
         */
        if (!touches(flyer, karter) || (!hunted && kart_is_untouchable(karter)))
            continue;
        kart_attack(karter, flyer->tuning->hit, weapon->owner);
        if (++weapon->hits >= flyer->tuning->hits)
            go_off(arsenal, flyer);
    }
}

static bool can_collide(const Flyer *flyer) {
    return !flyer->state->spent && !flyer->tuning->low && flyer->tuning->radius_m > 0;
}

/* Which is how a mine or a shot, sent backwards, stops a missile. */
static void meet_weapons(Arsenal *arsenal, const Flyer *flyer) {
    const float EASE_M = 1;
    for (const Flyer *other = arsenal->flyers; other != arsenal->flyers + arsenal->count; other++) {
        if (other->state->owner == flyer->state->owner || !can_collide(flyer) ||
            !can_collide(other) ||
            !within(flyer->pose->position, other->pose->position,
                    flyer->tuning->radius_m + other->tuning->radius_m + EASE_M))
            continue;
        go_off(arsenal, other);
        if (!flyer->state->spent)
            go_off(arsenal, flyer);
    }
}

static void advance(Arsenal *arsenal, const Flyer *flyer) {
    Weapon *weapon = flyer->state;
    const WeaponTuning *tuning = flyer->tuning;
    bool owned = weapon->owner != NOBODY && weapon->owner < arsenal->pack->count;
    weapon->resting |= !owned;
    if (owned && weapon->age_ticks == 0 && tuning->flight == FLIGHT_HOMES)
        flight_lock_on(flyer, arsenal->pack);
    bool expired = ++weapon->age_ticks > ticks_in(tuning->life_s);
    if ((expired && tuning->fused) || (owned && !flight_step(flyer, arsenal->pack)))
        go_off(arsenal, flyer);
    else if (expired)
        use_up(arsenal, flyer);
    else if (!weapon->resting)
        meet_weapons(arsenal, flyer);
}

void weapons_update(const Pack *pack) {
    Arsenal arsenal;
    arsenal.pack = pack;
    arsenal.race = pack->karts[0].race;
    arsenal.count = 0;
    gather(&arsenal);
    for (const Flyer *flyer = arsenal.flyers; flyer != arsenal.flyers + arsenal.count; flyer++) {
        if (!flyer->state->spent)
            advance(&arsenal, flyer);
        meet_karts(&arsenal, flyer);
    }
}
