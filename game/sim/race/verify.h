/* Re-simulating a replay. Nothing that it claims is believed: only its inputs are used. */
#pragma once

#include "common/hash.h"
#include "game/sim/race/replay.h"

typedef enum {
    VERDICT_VALID,
    VERDICT_DAMAGED,
    VERDICT_OTHER_RULES,
    VERDICT_UNFINISHED,
    VERDICT_TIME_MISMATCH,
    VERDICT_TOO_LONG,
} Verdict;

typedef struct {
    Verdict verdict;
    Error why;
    bool simulated; /* the rest is set only if so */
    Replay rerun;   /* the race as it really went */
    Id state_hash;
    Sha256 input_hash;
    float input_changes_per_s, ai_match;
} Verification;

/* Fails only if the game's own data cannot be loaded. `source` is as for content_open. */
bool verify_replay(const Buffer *bytes, const char *source, Jobs *jobs, Verification *out,
                   Error *err);
void verification_free(Verification *verification);

/* The code that the verifier's protocol gives as the reason; NULL for a valid replay. */
const char *verdict_code(Verdict verdict);
