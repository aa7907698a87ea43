/* A race as a command line asks for it. */
#pragma once

#include "common/cli.h"
#include "game/sim/content.h"
#include "game/sim/race/setup.h"

typedef struct {
    const char *source, *track, *car, *mode, *ai, *kart;
    int64_t laps, cars, seed;
    /* The assets that `track` and `car` turned out to mean. */
    char track_name[NAME_BYTES], car_name[NAME_BYTES];
} RaceOptions;

#define RACE_OPTIONS_DEFAULT ((RaceOptions){.seed = -1})

#define RACE_CLI_OPTIONS(options)                                                                  \
    {"mode", "MODE", "trial (the default), race or kart; in the game, also city",                  \
     .text = &(options).mode},                                                                     \
        {"track", "NAME|FILE", "default: bay, or lagoon for karts", .text = &(options).track},     \
        {"car", "NAME|FILE", "default: comet, or the character pico", .text = &(options).car},     \
        {"kart", "PARTS", "such as hauler+fish; default: the character's own",                     \
         .text = &(options).kart},                                                                 \
        {"cars",         "N", "cars in a race, 1 to 16", .integer = &(options).cars, .min = 1,     \
         .max = MAX_CARS},                                                                         \
        {"laps", "N", "1 to 99", .integer = &(options).laps, .min = 1, .max = MAX_LAPS},           \
        {"ai", "LEVEL", "the rivals: novice, easy, medium, hard (the default) or expert",          \
         .text = &(options).ai},                                                                   \
        {"seed", "N", "default: the ranked board's", .integer = &(options).seed, .max = MAX_SEED}, \
    {                                                                                              \
        "source", "FOLDER", "read cardata/ and game/data/ there, and not the pack",                \
            .text = &(options).source                                                              \
    }

/* A Mode, or -1 if the options name none that there is. */
int race_options_mode(const RaceOptions *options);
/* Exits with a usage error if the options contradict each other. */
void race_options_check(const RaceOptions *options, const char *program);

/* Opens the library with any files that the options name, and loads it. */
bool race_options_load(RaceOptions *options, Library **library, Assets **assets, Error *err);
bool race_options_setup(const RaceOptions *options, const Assets *assets, RaceSetup *setup,
                        Error *err);
