/* A kart's figures, as its character and its parts make them. */
#pragma once

#include "game/app/menus/choices.h"

enum { MAIN_KART_FIGURES = 4, KART_FIGURE_COUNT = 11 };

typedef struct {
    int count, columns; /* the first so many, down each column in turn */
    /* Optional: the factors of one part. The figures that they raise or lower get an arrow. */
    const KartFigures *marked;
} KartBars;

/* Of the kart that is chosen. A bar runs from the least to the most that any kart can have. */
void draw_kart_bars(App *app, Box box, const Choices *choices, KartBars bars);

/* These are for the caller to free. */
/* Such as "Nimble, Zip, Fish tyres, Spoiler". */
char *kart_facts(const App *app);
/* Its story, and its ability. */
char *character_story(const Character *character);
/* What it is for, and for wheels how they go on each surface that they were made for. */
char *part_story(const KartPart *part);
