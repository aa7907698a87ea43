/* db_queue_take() on PostgreSQL. */
#pragma once

#include "db/queue.h"

bool claims_take(Db *db, int64_t now_ms, const int64_t *in_hand, int count, QueuedRun *out,
                 Error *err);
