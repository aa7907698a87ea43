/* The player's own replays: the last one, the best of each race and car, and those kept by hand. */
#pragma once

#include "game/sim/replay.h"

typedef enum { SAVED_BEST, SAVED_LAST, SAVED_KEPT } SavedAs;

typedef struct {
    char *path;
    SavedAs saved_as;
    int64_t saved_unix_s;
    char track_name[NAME_BYTES], car_name[NAME_BYTES];
    int time_ms;
    bool bot;
    /* Its track is NULL if the game no longer has that, or one of the cars. */
    RaceSetup setup;
    /* Driven under today's rules. Others can be watched, but their times count for nothing. */
    bool current;
    const Board *board; /* NULL unless it is current and ranked */
} SavedRace;

typedef GROWING(SavedRace) SavedRaces;

/* Every replay in the player's folder that can be read, newest first. It points into `assets`. */
SavedRaces records_list(const Assets *assets);
void records_free(SavedRaces *races);

/* A personal best under today's rules. */
bool saved_race_is_best(const SavedRace *race);
/* The quickest of those on this board, in this car or with NULL in any. NULL if there is none. */
const SavedRace *records_best_on(const SavedRaces *races, const Board *board, const Car *car);
/* The best of exactly this race, ranked or not, or NULL. */
const SavedRace *records_best_of(const SavedRaces *races, const RaceSetup *setup);

/* Errors name the file. */
bool records_read(const char *path, Replay *replay, Error *err);

/* The best's splits, one for each gate of the race, for the caller to free. NULL if there is none.
 */
int32_t *records_best_splits(const RaceSetup *setup);

/* `bytes` is the replay, encoded. AI's laps never become a personal best. */
bool records_save(const RaceSetup *setup, const Replay *replay, const Buffer *bytes, Error *err);
