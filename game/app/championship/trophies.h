/* trophies.json: the player's best finish in each championship and kart cup. */
#pragma once

#include "game/sim/race/championship.h"

typedef struct {
    char cup[NAME_BYTES];
    bool karts;
    int32_t place; /* from 1; 0 if the cup has never been finished */
    int32_t ai;
} Trophy;

typedef GROWING(Trophy) Trophies;

/* With no file there are none, as on failure. Errors name the file. */
bool trophies_load(Trophies *trophies, Error *err);
void trophies_free(Trophies *trophies);

Trophy trophy_for(const Trophies *trophies, const Championship *cup);
/* Keeps it if it is a higher place than before, or the same against better rivals. A file that
 * cannot be read is left as it is. */
bool trophy_award(const Championship *cup, int place, AiLevel ai, Error *err);
