#include "game/sim/city/police/law.h"

#include "game/engine/defs/effect.h"

static const Field OFFENCE_FIELDS[] = {
    FIELD(Offence, title, FIELD_TEXT, "As the player is told of it", .required = true),
    FIELD(Offence, stars, FIELD_FLOAT, "That it adds. The chase begins at one whole star", 0,
          MAX_STARS, .fallback = {1}),
    FIELD(Offence, rest_s, FIELD_FLOAT, "It does not count again for this long", 0, 600,
          .fallback = {5}),
    {0},
};
static const Schema OFFENCE_SCHEMA = {"offence", sizeof(Offence), OFFENCE_FIELDS};

static const Field PURSUIT_FIELDS[] = {
    FIELD(Pursuit, cars, FIELD_INT, "That give chase", 1, MAX_CHASERS, .fallback = {1}),
    FIELD(Pursuit, top_kmh, FIELD_FLOAT, "Their top speed", 20, 300, .fallback = {100}),
    FIELD(Pursuit, escape_s, FIELD_FLOAT, "Out of sight for this long is an escape", 1, 600,
          .fallback = {10}),
    {0},
};
static const Schema PURSUIT_SCHEMA = {"pursuit", sizeof(Pursuit), PURSUIT_FIELDS};

#define OFFENCE(key, kind, about)                                                                  \
    FIELD_AS(key, Law, offences[kind], FIELD_STRUCT, about, .required = true,                      \
             .schema = &OFFENCE_SCHEMA)

/* The offences come first, in their order. */
static const Field LAW_FIELDS[] = {
    OFFENCE("ramming", OFFENCE_RAMMING, "Driving hard into a car"),
    OFFENCE("ramming_police", OFFENCE_RAMMING_POLICE, "Or into a police car"),
    OFFENCE("knocking_over", OFFENCE_KNOCKING_OVER, "Bowling someone over"),
    OFFENCE("taking_a_car", OFFENCE_TAKING_A_CAR, "Pulling a driver out"),
    OFFENCE("red_light", OFFENCE_RED_LIGHT, "Driving through one"),
    OFFENCE("wrecking", OFFENCE_WRECKING, "Breaking a lamp, a fence or the like"),
    OFFENCE("speeding", OFFENCE_SPEEDING, "Going `speeding_kmh` over the limit"),
    FIELD(Law, pursuits, FIELD_LIST, "One for each number of stars", 1, MAX_STARS, .required = true,
          .item = ITEM_STRUCT(Pursuit, PURSUIT_SCHEMA)),
    FIELD(Law, arrest, FIELD_REF, "With the roles `officer`, a person, and `patrol_car`, a car",
          .required = true, .kind = "scripts"),
    FIELD(Law, siren, FIELD_REF, "Runs on each car that gives chase", .cosmetic = true,
          .kind = "effects"),
    FIELD(Law, patrols, FIELD_INT, "Police cars that are kept in the traffic near a player", 0, 8,
          .fallback = {1}),
    FIELD(Law, sight_m, FIELD_FLOAT, "From how far an offence is noticed", 1, 300,
          .fallback = {50}),
    FIELD(Law, chase_sight_m, FIELD_FLOAT, "And from how far someone who is wanted", 1, 300,
          .fallback = {90}),
    FIELD(Law, speeding_kmh, FIELD_FLOAT, "Over the limit", 0, 300, .fallback = {40}),
    FIELD(Law, forget_s, FIELD_FLOAT, "Less than a whole star is forgotten after this long", 1, 600,
          .fallback = {30}),
    FIELD(Law, radio_s, FIELD_FLOAT,
          "After an alarm they know where the player is for this long, or until they see them", 0,
          600, .fallback = {45}),
    FIELD(Law, cornered_m, FIELD_FLOAT, "A player who stops this near a police car", 4, 50,
          .fallback = {11}),
    FIELD(Law, cornered_s, FIELD_FLOAT, "For this long is arrested", 0.5, 60, .fallback = {3}),
    FIELD(Law, grace_s, FIELD_FLOAT, "Nothing counts for this long after an arrest", 0, 600,
          .fallback = {10}),
    {0},
};
static const Schema LAW_SCHEMA = {"police", sizeof(Law), LAW_FIELDS,
                                  "The police of the town that has the same name."};

const Role *law_role(const Law *law, const char *name) {
    const Troupe *troupe = &((const Script *)law->arrest.target)->troupe;
    int role = troupe_find_role(troupe, name);
    return role == NO_ROLE ? NULL : &troupe->roles.items[role];
}

const char *offence_name(OffenceKind kind) {
    return LAW_FIELDS[kind].key;
}

static bool check_linked(const void *definition, Error *err) {
    const Law *law = definition;
    const Role *officer = law_role(law, OFFICER_ROLE), *car = law_role(law, PATROL_CAR_ROLE);
    if (!officer || !officer->person.target || !car || !car->car.target)
        return error_set(err,
                         "arrest: scripts/%s needs the roles \"" OFFICER_ROLE
                         "\", a person, and \"" PATROL_CAR_ROLE "\", a car",
                         law->arrest.name);
    return effect_check_harmless(&law->siren, "siren", err);
}

const AssetKind POLICE_KIND = {"police", &LAW_SCHEMA, .check_linked = check_linked};
