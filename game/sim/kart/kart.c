#include "game/sim/kart/kart.h"

#include "game/sim/components/vehicle.h"
#include "game/sim/race/race.h"

#define STUN_NAMES NAMES("none", "slip", "spin", "tumble", "crash", "sink")

static const Field HIT_FIELDS[] = {
    FIELD(KartHit, stun, FIELD_ENUM,
          "A slip keeps most of its speed, a spin loses most, a tumble throws it up, a crash stops "
          "it dead, and a kart that sinks respawns",
          .fallback = {STUN_SPIN}, .names = STUN_NAMES),
    FIELD(KartHit, seconds, FIELD_FLOAT, "Without control", 0.1, 5, .fallback = {1}),
    {0},
};
const Schema KART_HIT_SCHEMA = {"kart hit", sizeof(KartHit), HIT_FIELDS};

static const Field BOOST_FIELDS[] = {
    FIELD(Boost, speed_mps, FIELD_FLOAT, "Added to top speed", 0, 15),
    FIELD(Boost, seconds, FIELD_FLOAT, "For this long", 0, 20),
    {0},
};
const Schema BOOST_SCHEMA = {"boost", sizeof(Boost), BOOST_FIELDS};

static const Field DRIFT_FIELDS[] = {
    FIELD(DriftLevel, charge_s, FIELD_FLOAT, "Of drifting, to reach it", 0.1, 20, .fallback = {1}),
    FIELD(DriftLevel, boost, FIELD_STRUCT, "On letting go", .schema = &BOOST_SCHEMA),
    {0},
};
static const Schema DRIFT_SCHEMA = {"drift level", sizeof(DriftLevel), DRIFT_FIELDS};

#define TUNED(member, about, least, most, usual)                                                   \
    FIELD(KartTuning, member, FIELD_FLOAT, about, least, most, .fallback = {usual})
#define EVENT(key, event, about)                                                                   \
    FIELD_AS(key, KartTuning, effects[event], FIELD_REF, about, .cosmetic = true, .kind = "effects")
#define SIGN(key, sign, about)                                                                     \
    FIELD_AS(key, KartTuning, signs[sign], FIELD_REF, about, .cosmetic = true, .kind = "effects")

static const Field TUNING_FIELDS[] = {
    TUNED(top_speed_mps, "On a good road, with no boost", 5, 40, 25),
    TUNED(acceleration_mps2, "From a standstill", 2, 40, 13),
    TUNED(brake_mps2, "Under braking", 2, 60, 24),
    TUNED(reverse_mps, "Its top speed backwards", 1, 20, 8),
    TUNED(gravity_mps2, "Its own", 5, 40, 14),
    TUNED(hop_mps, "Upwards", 1, 8, 3),
    TUNED(grip_per_s, "How fast its path follows its nose", 1, 30, 11),
    TUNED(drift_grip_per_s, "The same in a drift", 1, 30, 4),
    TUNED(drift_from_mps, "It cannot drift below this", 1, 30, 10),
    FIELD(KartTuning, drift_turn, FIELD_RANGE,
          "Its rate of turn in a drift, against full lock, when steering out and in", 0, 3,
          .fallback = {0.22, 1.25}),
    FIELD(KartTuning, drift_levels, FIELD_ARRAY, "What a drift earns",
          .item = ITEM_STRUCT(DriftLevel, DRIFT_SCHEMA)),
    FIELD(KartTuning, start_boost, FIELD_STRUCT, "For a well-timed start", .schema = &BOOST_SCHEMA),
    TUNED(start_window_s, "The throttle must go down this shortly before the start", 0.1, 3, 1),
    FIELD(KartTuning, slipstream_boost, FIELD_STRUCT, "For following closely",
          .schema = &BOOST_SCHEMA),
    TUNED(slipstream_s, "For this long", 0.1, 20, 1.4),
    FIELD(KartTuning, trick_boost, FIELD_STRUCT, "For each trick, on a clean landing",
          .schema = &BOOST_SCHEMA),
    TUNED(trick_s, "How long one takes", 0.1, 3, 0.5),
    FIELD(KartTuning, bad_landing, FIELD_STRUCT, "For landing in the middle of one",
          .schema = &KART_HIT_SCHEMA),
    FIELD(KartTuning, ram, FIELD_STRUCT, "What its ram does to others", .schema = &KART_HIT_SCHEMA),
    TUNED(tow_mps, "What a tow adds to its top speed", 0, 15, 7),
    TUNED(immunity_s, "After it has got over a hit", 0, 10, 2),
    FIELD(KartTuning, surfaces, FIELD_LIST,
          "For wheels that say nothing else. Any other is a good road", 0, 32,
          .item = ITEM_STRUCT(Traction, TRACTION_SCHEMA)),
    FIELD(KartTuning, parts, FIELD_LIST,
          "Those that rivals draw from. A ranked race admits these, and its rules cover them", 0,
          256,
          .item = ITEM(Ref, FIELD_REF, .required = true, .overrides = true, .kind = "kart_parts")),
    EVENT("on_hop", KART_HOPPED, "An effect, as it hops or leaps"),
    EVENT("on_landing", KART_LANDED, "As it lands"),
    EVENT("on_boost", KART_BOOSTED, "As any boost begins"),
    EVENT("on_charge", KART_CHARGED, "As a drift reaches its next level"),
    EVENT("on_trick", KART_TRICKED, "As a trick begins"),
    EVENT("on_clean_landing", KART_STUCK_LANDING, "As tricks pay off"),
    EVENT("on_hit", KART_WAS_HIT, "As it is hit"),
    EVENT("on_block", KART_BLOCKED, "As its shield takes a hit"),
    EVENT("on_sinking", KART_SANK, "As it goes under"),
    EVENT("on_item", KART_GOT_ITEM, "As it gets an item"),
    EVENT("on_robbery", KART_WAS_ROBBED, "As its item is stolen"),
    EVENT("on_use", KART_USED_ITEM, "As it uses one"),
    EVENT("on_ability", KART_USED_ABILITY, "As it uses its ability"),
    EVENT("on_wheels", KART_SWAPPED_WHEELS, "As its wheels change"),
    EVENT("on_warning", KART_WAS_WARNED, "As the player's kart comes under threat"),
    SIGN("while_stunned", SIGN_STUNNED, "An effect that runs on the road under it, after a hit"),
    SIGN("while_slipstreaming", SIGN_SLIPSTREAM, "Stronger as the slipstream builds"),
    SIGN("while_boosting", SIGN_BOOSTING, "Through any boost"),
    SIGN("while_drifting", SIGN_DRIFTING, "In a drift that has no charge yet"),
    SIGN("while_charged", SIGN_DRIFTING + 1, "At a drift's first level"),
    SIGN("while_fully_charged", SIGN_DRIFTING + 2, "At its second"),
    SIGN("while_shielded", SIGN_CHARMED + CHARM_SHIELD, "Through a power's `shield_s`"),
    SIGN("while_phased", SIGN_CHARMED + CHARM_PHASE, "Through its `phase_s`"),
    SIGN("while_all_terrain", SIGN_CHARMED + CHARM_ALL_TERRAIN, "Through its `all_terrain_s`"),
    SIGN("while_ramming", SIGN_CHARMED + CHARM_RAM, "Through its `ram_s`"),
    SIGN("while_towed", SIGN_CHARMED + CHARM_TOW, "Through its `tow_s`"),
    {0},
};
const Schema KART_TUNING = {"kart", sizeof(KartTuning), TUNING_FIELDS};

#define COUNT(Struct, member) FIELD(Struct, member, FIELD_INT, .max = 2e9)
#define NUMBER(Struct, member) FIELD(Struct, member, FIELD_FLOAT, .min = -1e6, .max = 1e6)

static const Field THREAT_FIELDS[] = {
    FIELD(Threat, kind, FIELD_INT, .max = THREAT_HOMING),
    NUMBER(Threat, position),
    NUMBER(Threat, velocity_mps),
    NUMBER(Threat, radius_m),
    NUMBER(Threat, in_s),
    FIELD(Threat, low, FIELD_BOOL),
    {0},
};
static const Schema THREAT_SCHEMA = {"threat", sizeof(Threat), THREAT_FIELDS};

static const Field TALLY_FIELDS[] = {
    COUNT(KartTally, items_used),      COUNT(KartTally, abilities_used),
    COUNT(KartTally, tricks),          COUNT(KartTally, drift_boosts),
    COUNT(KartTally, hits_taken),      COUNT(KartTally, hits_dealt),
    COUNT(KartTally, forced_respawns), {0},
};
static const Schema TALLY_SCHEMA = {"tally", sizeof(KartTally), TALLY_FIELDS};

static const Field STATE_FIELDS[] = {
    FIELD(Kart, character, FIELD_REF, .required = true, .cosmetic = true, .kind = "characters"),
    FIELD(Kart, parts, FIELD_ARRAY,
          .item = ITEM(Ref, FIELD_REF, .required = true, .kind = "kart_parts")),
    FIELD(Kart, item, FIELD_REF, .kind = "powers"),
    COUNT(Kart, item_uses),
    COUNT(Kart, opening_ticks),
    NUMBER(Kart, ability_charge),
    COUNT(Kart, buttons),
    NUMBER(Kart, steer),
    NUMBER(Kart, speed_mps),
    NUMBER(Kart, up),
    NUMBER(Kart, height_m),
    COUNT(Kart, air_ticks),
    COUNT(Kart, rise_ticks),
    COUNT(Kart, cling_ticks),
    COUNT(Kart, wall_ticks),
    FIELD(Kart, wall_turn, FIELD_INT, .min = -1, .max = 1),
    NUMBER(Kart, along_wall),
    COUNT(Kart, slither_ticks),
    FIELD(Kart, hopped, FIELD_BOOL),
    FIELD(Kart, drift, FIELD_INT, .min = -1, .max = 1),
    NUMBER(Kart, drift_charge_s),
    FIELD(Kart, drift_level, FIELD_INT, .max = DRIFT_LEVELS),
    NUMBER(Kart, boost_mps),
    COUNT(Kart, boost_ticks),
    COUNT(Kart, revved_ticks),
    NUMBER(Kart, slipstream),
    NUMBER(Kart, tow_mps),
    FIELD(Kart, trick, FIELD_INT, .max = TRICK_SPIN_RIGHT),
    NUMBER(Kart, trick_share),
    COUNT(Kart, tricks_done),
    FIELD(Kart, stun, FIELD_ENUM, .names = STUN_NAMES),
    COUNT(Kart, stun_ticks),
    COUNT(Kart, stun_length_ticks),
    COUNT(Kart, immune_ticks),
    COUNT(Kart, attacked_tick),
    COUNT(Kart, respawns_seen),
    COUNT(Kart, ram_from_tick),
    FIELD(Kart, theft_mark, FIELD_INT, .max = MAX_CARS - 1),
    COUNT(Kart, theft_ticks),
    FIELD(Kart, charm_ticks, FIELD_ARRAY, .item = ITEM(int32_t, FIELD_INT, .max = 2e9)),
    FIELD(Kart, trail, FIELD_ARRAY, .item = ITEM(Vec3, FIELD_FLOAT, .min = -1e6, .max = 1e6)),
    COUNT(Kart, crumbs),
    FIELD(Kart, threat, FIELD_STRUCT, .schema = &THREAT_SCHEMA),
    FIELD(Kart, tally, FIELD_STRUCT, .schema = &TALLY_SCHEMA),
    {0},
};
const Schema KART_STATE = {"kart", sizeof(Kart), STATE_FIELDS};

static const Traction *find_traction(const Traction *tractions, int count,
                                     const Material *surface) {
    for (int i = 0; i < count; i++)
        if (tractions[i].material.target == surface)
            return &tractions[i];
    return NULL;
}

#define GOOD_ROAD ((Traction){.speed = 1, .grip = 1})

Traction kart_traction(const KartTuning *tuning, const KartPart *wheels, const Material *surface) {
    const Traction *found =
        find_traction(wheels->surfaces.items, wheels->surfaces.count, surface)
            ?: find_traction(tuning->surfaces.items, tuning->surfaces.count, surface);
    return found ? *found : GOOD_ROAD;
}

KartBuild kart_fitted_parts(const Kart *kart) {
    KartBuild build;
    for (int slot = 0; slot < KART_SLOTS; slot++)
        build.parts[slot] = kart_part(kart, slot);
    return build;
}

static void work_out_figures(Kart *kart) {
    KartBuild build = kart_fitted_parts(kart);
    kart->figures = character_figures(kart_character(kart), &build);
    kart->surface = NULL;
    kart->traction = GOOD_ROAD;
}

void kart_fit_part(Kart *kart, const KartPart *part) {
    kart->parts[part->slot] = ref_to(part);
    work_out_figures(kart);
}

bool kart_check(const EntityType *type, Error *err) {
    const KartTuning *tuning = type->tuning[KART];
    for (int event = 0; tuning && event < KART_EVENT_COUNT; event++)
        if (!effect_check_harmless(&tuning->effects[event], "components.kart", err))
            return false;
    for (KartSign sign = 0; tuning && sign < KART_SIGN_COUNT; sign++)
        if (!effect_check_harmless(&tuning->signs[sign], "components.kart", err))
            return false;
    return true;
}

/* A vehicle's file is looked up by name among the cars, so a kart's goes unnamed. */
static void lend_car_to_vehicle(World *world, Entity entity, const Kart *kart) {
    Vehicle *vehicle = world_state(world, entity, VEHICLE);
    vehicle->car = (Ref){.target = &kart_character(kart)->car};
    vehicle_restored(world, entity);
}

void kart_start(World *world, Entity entity, const Spawn *spawn) {
    Kart *kart = world_state(world, entity, KART);
    const Character *character = character_of(spawn->details);
    if (!character)
        return; /* it is about to be decoded */
    KartBuild build = character_complete(character, race_of(world)->setup.karts[spawn->variant]);
    kart->character = ref_to(character);
    for (int slot = 0; slot < KART_SLOTS; slot++)
        kart->parts[slot] = ref_to(build.parts[slot]);
    kart->up = quat_rotate(spawn->pose.rotation, VEC3_UP);
    work_out_figures(kart);
    lend_car_to_vehicle(world, entity, kart);
}

void kart_restored(World *world, Entity entity) {
    Kart *kart = world_state(world, entity, KART);
    if (!kart_character(kart))
        return;
    work_out_figures(kart);
    lend_car_to_vehicle(world, entity, kart);
}
