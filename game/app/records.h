/* The player's own replays: the last one, the best of each race and car, and those kept by hand. */
#pragma once

#include "game/sim/race/replay.h"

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

/* Errors name the file. */
bool records_read(const char *path, Replay *replay, Error *err);

/* The personal best of this race, with a split for each of its gates. False if there is none. */
bool records_read_best(const RaceSetup *setup, Replay *best);

/* In these `bytes` is the replay, encoded. A last replay from other physics is put by, since it
 * could never be driven again. */
bool records_save_last(const Buffer *bytes, Error *err);
/* Does nothing unless it beats the personal best. AI's laps never do. */
bool records_offer_best(const RaceSetup *setup, const Replay *replay, const Buffer *bytes,
                        Error *err);
/* Under a name that nothing overwrites. */
bool records_keep(const Buffer *bytes, Error *err);
