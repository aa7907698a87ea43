/* Keeps the ladders, the points and the record progression true to the runs. For db/ alone. */
#pragma once

#include "db/db.h"

/* After a run has been verified. */
void ranking_add_run(DbConnection *connection, int64_t id);

/* After anything else that changes which of an account's runs count. */
void ranking_redo_account(DbConnection *connection, int64_t account);

/* After the cars that are eligible on a board have changed, for each car that came or went. */
void ranking_redo_car(DbConnection *connection, int64_t board, int64_t car);

/* After the current boards, or their reference times, have changed. */
void ranking_redo_points(DbConnection *connection, int64_t product);
