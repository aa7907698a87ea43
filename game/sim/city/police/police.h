/* Wanted levels, chases and arrests, for each player. In a city with no police these do nothing,
 * and answer zero. */
#pragma once

#include "game/sim/city/career/save.h"
#include "game/sim/city/status.h"

typedef struct Police Police;

/* Before the world is sealed. NULL if police/ has no file for the town. */
Police *police_new(City *city);
void police_free(Police **handle);
/* Runs alone, after the animations and before the traffic. */
void police_system(void *game);
void police_leave(City *city, int player);

int police_stars(const City *city, int player);
bool police_have(const City *city, int player);
/* Only in a city that has police. */
bool car_is_police(const City *city, Entity car);
bool police_siren_is_on(const City *city, Entity car);

/* Makes the player wanted with at least that many stars, and tells the police where they are. */
void police_alarm(City *city, int player, int stars);
/* Calls off a chase, but not an arrest. */
void police_pardon(City *city, int player);
/* While set, what is worth less than a star does not add up to one. */
void police_set_lenient(City *city, int player, bool lenient);

/* Fills in `status.police`, and adds the police's pins and sirens. */
void police_fill_snapshot(const City *city, int player, CitySnapshot *snapshot);

/* The siren of one car, in a city that has police, and its pin. */
void police_show_chaser(const City *city, Entity car, bool pinned, CitySnapshot *snapshot);

/* A chase goes on after loading. An arrest is skipped. */
extern const SaveSection POLICE_SAVE;
