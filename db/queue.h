/* A run's way from receipt, through the queue, to its verdict. */
#pragma once

#include <jansson.h>

#include "common/buffer.h"
#include "common/hash.h"
#include "db/db.h"

typedef struct {
    int64_t product, account, now_ms;
    const void *replay;
    size_t replay_size;
    Sha256 replay_hash;
    int64_t max_pending; /* for the account; 0 means no limit */
} Submission;

typedef struct {
    enum { RECEIPT_NEW, RECEIPT_REPEATED, RECEIPT_ANOTHERS, RECEIPT_QUEUE_FULL } kind;
    int64_t run; /* for the first two */
} Receipt;

Receipt db_queue_submit(DbConnection *connection, const Submission *submission);

typedef struct {
    int64_t run, product, received_ms;
} QueuedRun;

/* The next due run that is not among `in_hand` and that no other living process has taken; its id
 * is 0 if there is none. One thread at a time may call it. */
bool db_queue_take(Db *db, int64_t now_ms, const int64_t *in_hand, int count, QueuedRun *out,
                   Error *err);

int64_t db_queue_length(DbConnection *connection);
/* When the longest-waiting run that is not parked arrived, or 0. */
int64_t db_queue_oldest_ms(DbConnection *connection);

/* Sets a run aside until then, or until db_queue_unpark(). */
void db_queue_park(DbConnection *connection, int64_t run, int64_t until_ms, const char *message);
void db_queue_unpark(DbConnection *connection);

typedef struct {
    const char *track, *mode, *car, *car_hash, *input_hash;
    int64_t board; /* 0 for an unranked race */
    int64_t laps, time_ms;
    const json_t *splits, *flags;
    bool bot, hold_if_flagged;
    Buffer ghost_gzip; /* may be empty */
} VerifiedRun;

/* Both do nothing unless the run is still queued. Inputs that another account posted earlier turn
 * an acceptance into a rejection. The replay is dropped unless `keep_replay`. */
void db_queue_accept(DbConnection *connection, int64_t run, const VerifiedRun *result);
void db_queue_reject(DbConnection *connection, int64_t run, const char *reason, const char *message,
                     bool keep_replay);

/* Queues a rejected run again. False unless its replay was kept. */
bool db_queue_retry(DbConnection *connection, int64_t product, int64_t run);

/* In order: [{run, player, received_ms, parked_until_ms}]. */
json_t *db_queue(DbConnection *connection, int64_t product, int64_t limit, int64_t offset);
