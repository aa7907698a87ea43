/* All that there is to choose from in Single Player, and what the player has won with it. */
#pragma once

#include "game/app/records.h"
#include "game/app/shell/app.h"
#include "game/sim/race/medals.h"

/* Worked out from the figures that drive the car. */
typedef struct {
    float top_speed_mps;
    float zero_to_100_s; /* 0 if it never gets there */
    float cornering_g, braking_m;
} CarFigures;

typedef struct {
    const Car *car;
    CarFigures figures;
} CarEntry;

typedef struct {
    const Track *track;
    Course *outline; /* the centre lines alone */
} TrackEntry;

/* It points into the app's assets. Ours come first, and cars by their cost. */
typedef struct {
    GROWING(TrackEntry) tracks;
    GROWING(CarEntry) cars;
    GROWING(const KartPart *) parts[KART_SLOTS];
    SavedRaces records;
    Figure figure; /* of the car that was last shown, unless that was a kart */
    const Car *figure_of;
} Choices;

/* For karts, the cars are characters. */
void choices_fill(Choices *choices, const Assets *assets, Mode mode);
void choices_free(Choices *choices);

/* A cup's is that of its races. */
Mode chosen_mode(const App *app);
/* Those that the settings name for that mode, or the first if their files have gone. */
const Track *chosen_track(const App *app);
const Car *chosen_car(const App *app);
const Car *chosen_car_for(const App *app, Mode mode);
/* A slot is empty unless the player has chosen a part for it. */
KartBuild chosen_kart(const App *app);
int choices_track_index(const Choices *choices, const App *app);
int choices_car_index(const Choices *choices, const App *app);
/* The index may be past either end, and wraps round. */
void choices_take_track(const Choices *choices, App *app, int index);
void choices_take_car(const Choices *choices, App *app, int index);
/* Puts the next part of its slot, or the one before, in this one's place. */
void choices_step_part(const Choices *choices, App *app, const KartPart *part, int step);

/* The track's ranked race in the mode that is chosen, or NULL. */
const Board *chosen_board(const App *app, const Track *track);
/* The player's best there, in this car or with NULL in any. 0 if there is none. */
int choices_best_ms(const Choices *choices, const Board *board, const Car *car);
