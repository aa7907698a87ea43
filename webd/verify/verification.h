/* The threads that work through the queue of runs. */
#pragma once

#include "webd/verify/registry.h"

typedef struct Verification Verification;

/* Sets server->verification. The boards are loaded by the time it returns, unless the role is web,
 * which leaves them and the queue to others. */
bool verification_start(Server *server, Error *err);
/* Ends the running verifiers, whose runs stay queued. Accepts NULL. */
void verification_cancel(Verification *verification);
void verification_stop(Server *server);

/* Call after queueing a run. */
void verification_wake(Verification *verification);

typedef struct {
    int64_t jobs, runs, busy_ms;
} VerificationCounters;

VerificationCounters verification_counters(const Verification *verification);

Registry *verification_registry(const Verification *verification);
