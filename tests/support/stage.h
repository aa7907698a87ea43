/* Situations on the road, set up by hand: chosen cars, put where a test wants them. */
#pragma once

#include "tests/support/scene.h"

typedef struct {
    const ExtraFile *files;
    const char *track;          /* NULL means "oval", below */
    const char *cars[MAX_CARS]; /* the player's first */
    AiLevel ai;
    int laps;          /* 0 means 3 */
    const char *parts; /* of the player's kart. Given, even as "", it makes this a kart race */
} StageDef;

/* The oval is flat, 14 m wide and walled 5 m beyond its kerbs. From the start line it runs straight
 * for 500 m and then turns left. The race opens with the countdown over. */
void stage_open(Scene *scene, const StageDef *def);

typedef struct {
    float distance_m, offset_m; /* on the first lap */
    float speed_mps;
    float turn_deg; /* from the direction of the road, to the left */
    float up_m;
} Mark;

/* As if the car had driven there. */
void stage_put(Scene *scene, int number, Mark mark);
/* As if it had been thrown there, past any gates in between. */
void stage_fling(Scene *scene, int number, Mark mark);
/* Whether any two cars touched in the last tick. */
bool stage_cars_touch(const Scene *scene);
