/* The scripts that play by themselves near players, and everyone's talk. */
#pragma once

#include "game/sim/city/city.h"

typedef struct Scripts Scripts;

/* Before the world is sealed. A city with no pedestrians has no ambient life either. */
Scripts *scripts_new(City *city);
void scripts_free(Scripts **handle);
/* Runs alone, before the police and the story. */
void scripts_system(void *game);

/* The people of ambient scripts who tell the police what they see. Gives how many it wrote. */
int scripts_witnesses(const City *city, Entity *people, int most);

/* city_tell, with the event's `name` and `text` filled in. */
void scripts_tell(City *city, CityEvent event, const char *name, const char *text);
