/* What the HUD is told of a player's standing with the police. */
#pragma once

#include <stdbool.h>

typedef struct {
    float stars;    /* less than one is only a warning */
    int most_stars; /* 0 in a city with no police */
    bool seen, arrested, can_skip;
    float escape, cornered; /* each from 0 to 1, when it comes true */
} PoliceStatus;
