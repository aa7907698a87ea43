/* What happens to one queued run: its verifiers are asked, and the verdict is stored. */
#pragma once

#include "db/queue.h"
#include "webd/verify/registry.h"

typedef struct {
    Server *server;
    Registry *registry;
    ChildDef limits;
    char *replay_path, *ghost_path; /* this judge's own */
} Judge;

/* After a failure, or if the daemon is stopping, the run is still queued. */
bool judge_run(const Judge *judge, const QueuedRun *run, Error *err);
