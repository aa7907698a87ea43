/* A file in police/, named as its town is: what counts as an offence, and how hard it is pursued.
 */
#pragma once

#include "game/sim/city/scripts/script.h"

enum { MAX_STARS = 5, MAX_CHASERS = 4 };

typedef enum {
    OFFENCE_RAMMING,
    OFFENCE_RAMMING_POLICE,
    OFFENCE_KNOCKING_OVER,
    OFFENCE_TAKING_A_CAR,
    OFFENCE_RED_LIGHT,
    OFFENCE_WRECKING,
    OFFENCE_SPEEDING,
    OFFENCE_COUNT,
} OffenceKind;

typedef struct {
    char title[NAME_BYTES];
    float stars, rest_s;
} Offence;

/* How someone with so many stars is pursued. */
typedef struct {
    int32_t cars;
    float top_kmh, escape_s;
} Pursuit;

typedef struct {
    Asset asset;
    Offence offences[OFFENCE_COUNT];
    LIST(Pursuit) pursuits;
    Ref arrest, siren;
    int32_t patrols;
    float sight_m, chase_sight_m, speeding_kmh;
    float forget_s, radio_s, cornered_m, cornered_s, grace_s;
} Law;

extern const AssetKind POLICE_KIND;

/* The roles of the arrest's script, which also say who the officers are and what they drive. */
#define OFFICER_ROLE "officer"
#define PATROL_CAR_ROLE "patrol_car"

const Role *law_role(const Law *law, const char *name);
/* Its key in the file. */
const char *offence_name(OffenceKind kind);
