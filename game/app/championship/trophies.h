/* trophies.json: the player's best finish in each championship and kart cup. */
#pragma once

#include "game/sim/race/championship.h"

typedef struct {
    char cup[NAME_BYTES];
    bool karts;
    int32_t place; /* from 1; 0 if the cup has never been finished */
    /* Novice is no value of `ai`, or a version without it could read none of the trophies. */
    int32_t ai;
    bool novice;
} Trophy;

static inline AiLevel trophy_level(const Trophy *trophy) {
    return trophy->novice ? AI_NOVICE : (AiLevel)trophy->ai;
}

typedef GROWING(Trophy) Trophies;

/* With no file there are none, as on failure. Errors name the file. */
bool trophies_load(Trophies *trophies, Error *err);
void trophies_free(Trophies *trophies);

Trophy trophy_for(const Trophies *trophies, const Championship *cup);
/* Keeps it if it is a higher place than before, or the same against better rivals, except that no
 * result against novices replaces a podium against others. A file that cannot be read is left as it
 * is. */
bool trophy_award(const Championship *cup, int place, AiLevel ai, Error *err);
