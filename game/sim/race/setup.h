/* What a race is: its track, cars, laps and seed, and the ids that tell whether two programs mean
 * the same race by the same names. */
#pragma once

#include "game/sim/course/track.h"
#include "game/sim/kart/character.h"

enum { MAX_CARS = 16, MAX_LAPS = 99, MAX_SEED = 2000000000 };

typedef enum { MODE_TRIAL, MODE_RACE, MODE_KART, MODE_COUNT } Mode;
extern const char *const MODE_NAMES[];

/* Karts have tracks, drivers and boards of their own, in the same structs as the cars'. */
typedef struct {
    const AssetKind *track, *car, *board;
} ModeKinds;

ModeKinds mode_kinds(Mode mode);

typedef enum { AI_NOVICE, AI_EASY, AI_MEDIUM, AI_HARD, AI_EXPERT, AI_LEVEL_COUNT } AiLevel;
extern const char *const AI_LEVEL_NAMES[];
#define AI_USUAL AI_HARD

typedef struct {
    const Track *track;
    Mode mode;
    int laps, seed;
    int car_count;
    const Car *cars[MAX_CARS]; /* the player's first */
    AiLevel ai;                /* the rivals'; the player's autopilot is always an expert */
    KartBuild karts[MAX_CARS]; /* in a kart race, where `cars` are characters */
} RaceSetup;

/* A rival's name, by its car's number; "You" for 0. */
const char *driver_name(int number);
/* Rivals drive our cars, even where the player has one of the same name. NULL if there is none. */
const Car *setup_find_car(const Assets *assets, Mode mode, const char *name, int number);
/* Draws the rivals' cars by the seed and their `probability`, from ours of the player's pace. */
void setup_draw_rivals(const Assets *assets, RaceSetup *setup);

/* The first 64 bits of a SHA-256, in hex. */
typedef struct {
    char hex[17];
} Id;

Id id_of(const Buffer *bytes);
/* Changes with the car's physics, and not with its paint. */
Id car_hash(const Car *car);
/* Covers the simulation's version and everything physical but the player's own car. */
Id setup_rules(const RaceSetup *setup);
