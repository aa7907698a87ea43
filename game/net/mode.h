/* A way to play together, as the server sees it. The lobby, the packets and their timing know no
 * more of a game than this. Its other half, on the player's side, is a MirrorType. */
#pragma once

#include "common/json.h"
#include "game/net/lobby/messages.h"
#include "game/net/wire/ledger.h"
#include "game/sim/race/setup.h"

typedef struct {
    const char *name;
    const Choice *choice;
    int seat; /* set by the mode */
} Entrant;

/* Whom a packet is for. */
typedef struct {
    int seat;     /* or NO_SEAT */
    int watching; /* the seat that their camera follows, which may be any number below MAX_SEATS */
} Viewer;

typedef struct GameMode GameMode;

struct GameMode {
    const char *name, *title;
    /* The kinds of asset that a game's `track` and a player's `car` name. */
    const AssetKind *place_kind, *car_kind;
    const char *(*place_title)(const void *place);
    size_t input_bytes; /* of one player in one tick, at most MAX_INPUT_BYTES */

    /* Seats the entrants, and says all that both ends need to build the same world. */
    json_t *(*arrange)(const Assets *assets, const GameSettings *settings, int seed,
                       Entrant *entrants, int count);
    /* The slow part of setting up. It runs on a thread, so it must leave the physics alone. */
    void *(*prepare)(const Assets *assets, const json_t *setup, Error *err);
    /* The rest of it. It notes in the ledger what every client has from the set-up alone. */
    void (*begin)(void *game, Ledger *ledger);
    void (*close)(void *game);

    /* Optional, for a mode that people drop into and out of: gives the seat, or NO_SEAT if there is
     * no room. Without them, late joiners watch, and a seat waits for its player to come back.
     * The entrant's seat is the one that they last had, if nobody has had it since, or NO_SEAT. */
    int (*join)(void *game, const Entrant *entrant);
    void (*leave)(void *game, int seat);
    bool (*is_deserted)(const void *game); /* then it is closed */
    /* Optional, for a mode with no end: it has run for as long as it may, and is closed too. */
    bool (*is_worn_out)(const void *game);

    bool (*input_is_possible)(const void *input);
    /* An input is NULL where nobody is at the controls. */
    void (*step)(void *game, const void *const inputs[MAX_SEATS]);
    /* Puts the present state in the ledger, once a frame. */
    void (*publish)(void *game, Ledger *ledger);
    /* In what share of frames the viewer wants news of a slot; or INTEREST_HIDDEN. */
    float (*interest)(const void *game, Viewer viewer, int slot);

    /* Optional, for a mode that ends: NULL until it has. Then `log` gets a race log's body. */
    json_t *(*conclude)(void *game, Buffer *log);
    /* Optional: that seat's result is settled, so it no longer matters who is at its controls. */
    bool (*has_finished)(const void *game, int seat);
};

/* Ends with NULL. */
extern const GameMode *const GAME_MODES[];

/* NULL if there is none of that name. */
const GameMode *mode_named(const char *name);

/* Covers the simulation's version, and the physics of all of our own that a game can be set up
 * with.
 */
Id net_rules(const Assets *assets);

/* Fills in the place if it is empty. */
bool mode_check_settings(const Assets *assets, GameSettings *settings, Error *err);
/* Only our own cars and parts are allowed. An empty name stands for the mode's first car. */
bool mode_check_choice(const GameMode *mode, const Assets *assets, Choice *choice, Error *err);
