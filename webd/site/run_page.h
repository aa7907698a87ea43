/* The page of one run, which the operator's area also shows. */
#pragma once

#include "db/runs.h"
#include "webd/http/request.h"

extern const Parameter VERSUS;

/* Adds the run, its rival and their comparison to a page's model, for www/pages/run.html. */
bool run_page_fill(Request *request, const RunFacts *facts, json_t *model, Error *err);
