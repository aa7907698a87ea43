/* Whether a database is sound: its file, its links, and all that is derived from the runs. */
#pragma once

#include <jansson.h>

#include "db/db.h"

/* Checks one snapshot, while reads and writes go on, and changes nothing. False only if it could
 * not look. The report is {accounts, runs, problem_count, problems: [{problem}]}, which lists the
 * first hundred. */
bool db_check(const char *location, json_t **report, Error *err);

/* Makes every ladder, rank, point and record afresh from the runs. */
void db_rank_afresh(DbConnection *connection);
