/* A career that is already some way along, for a scenario. */
#pragma once

#include "game/sim/city/career/rules.h"
#include "game/sim/city/city.h"

typedef struct {
    int money;      /* on top of a new game's */
    const Ref *won; /* street races */
    int won_count;
    const Car *car;            /* besides a new game's; may be NULL */
    const StreetRace *on_grid; /* they sit at its start in their newest car; NULL is at home */
} HeadStart;

/* In place of career_begin. */
void career_begin_ahead(City *city, const HeadStart *start);
