/* Puts everything that a plan will place into .update/staging/, checked and on disk. The game's own
 * files are only read. */
#pragma once

#include "updater/client/fetch.h"
#include "updater/client/plan.h"

typedef struct {
    const Install *install;
    const Plan *plan;
    Fetcher *fetcher; /* NULL to work offline */
    int connections;
    int64_t modified_ns; /* the time to give the files */
} StagingDef;

/* Refuses at once if the disk has too little room. */
bool staging_fill(const StagingDef *def, Error *err);

/* The name in staging of what an ACTION_PUT places, for the caller to free. */
char *staging_name(const Plan *plan, size_t slot);
