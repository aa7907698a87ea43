/* A recorded race: what it was, the player's inputs, and the poses and times that they gave.
 * docs/reference/formats.md has the file's layout. */
#pragma once

#include "common/json.h"
#include "game/engine/data/library.h"
#include "game/sim/race/board.h"
#include "game/sim/race/race.h"

enum {
    REPLAY_FORMAT_VERSION = 1,
    REPLAY_MAX_BYTES = 4 << 20,
    POSE_INTERVAL_TICKS = TICKS_PER_SECOND / 10,
};

typedef struct {
    Pose pose;
    float speed_mps;
} GhostPose;

typedef struct {
    char name[NAME_BYTES];
} CarName;

typedef struct {
    int32_t simulation_version;
    char track[NAME_BYTES], mode[NAME_BYTES];
    int32_t laps, seed, ai;
    LIST(CarName) cars;
    LIST(KartBuildText) karts; /* one for each car, in a kart race */
    BoardName board;
    Id rules, car_hash;
    bool bot;
    int32_t time_ms; /* 0 if it did not finish */
    LIST(int32_t) splits_ms;
} ReplayHeader;

typedef struct {
    ReplayHeader header;
    json_t *content; /* the players' assets that the race needs, by folder and then by name */
    Input *inputs;   /* one for each tick, the countdown included */
    size_t input_count, input_capacity;
    GhostPose *poses; /* from the start signal */
    size_t pose_count, pose_capacity;
    Arena arena;
} Replay;

void replay_free(Replay *replay);

/* Steps the race, and adds the tick to the replay until the player has finished. With no input the
 * AI drives, and the replay is marked as a bot's. */
void replay_record_step(Replay *replay, Race *race, const Input *player);
/* Fills in the header from the race as it stands. */
void replay_finish(Replay *replay, const Race *race);

/* What a replay of this race has as its `content`. */
json_t *replay_content_for(const RaceSetup *setup);

/* Adds a replay's `content` to a library that is yet to be loaded. */
bool replay_add_content(const Replay *replay, Library *library, Error *err);

/* The race that the header names, whichever version of the game it is from. */
bool replay_setup(const ReplayHeader *header, const Assets *assets, RaceSetup *setup, Error *err);
bool replay_is_of_this_simulation(const ReplayHeader *header, Error *why);
/* Whether its inputs still give the same race on that set-up, and if not, why. */
bool replay_is_current(const ReplayHeader *header, const RaceSetup *setup, Error *why);

void replay_encode(const Replay *replay, Buffer *out);
/* `newer` tells a file from a later version from a damaged one. */
bool replay_decode(const Buffer *bytes, Replay *replay, bool *newer, Error *err);

json_t *replay_ghost_json(const Replay *replay);
