/* A server's record of a shared race: its lineup, what each person pressed in each tick, and the
 * results. docs/reference/formats.md has the file's layout. */
#pragma once

#include "game/sim/race/verify.h"
#include "game/sim/shared/lineup.h"

enum { RACE_LOG_FORMAT_VERSION = 1, RACE_LOG_MAX_BYTES = 32 << 20 };

/* Adds one tick, as race_step_shared takes it. */
void race_log_add_tick(Buffer *ticks, const Input *const inputs[MAX_CARS]);
/* The file's body, for the race as it stands. */
void race_log_write_body(const Lineup *lineup, const Race *race, const Buffer *ticks, Buffer *body);
/* Slow enough to be kept off a server's main thread. */
void race_log_pack(const Buffer *body, Buffer *file);

bool race_log_is(const Buffer *file);

typedef struct {
    Verdict verdict;
    Error why;
    json_t
        *results; /* that the inputs really give, for the caller to free; NULL if not simulated */
} LogVerdict;

/* Fails only if the game's own data cannot be loaded. `source` is as for content_open. */
bool race_log_verify(const Buffer *file, const char *source, Jobs *jobs, LogVerdict *out,
                     Error *err);
