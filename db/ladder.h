/* A ranked list with one key for each account, in which finding a rank, or the entry at a rank,
 * takes the same few small reads among a million entries as among a thousand. */
#pragma once

#include "db/db.h"

/* A key is a score above a run's id, so that equal scores keep the order of their arrival. */
#define KEY_RUN_BITS 36
#define KEY_SCORE_SQL(key) "(" key " >> 36)"
#define KEY_RUN_SQL(key) "(" key " & 68719476735)"
#define KEY_POINTS_SQL(key) "(67108864 - " KEY_SCORE_SQL(key) ")"
enum { KEY_MAX_POINTS = 1 << 26 };

/* What the run `r` earns on the board `b`: 1,000 at the reference time, to the nearest point. */
#define RUN_POINTS_SQL "((2000 * b.reference_ms + r.time_ms) / (2 * r.time_ms))"

/* Periods are those of the calendar in UTC. Weeks start on Monday. */
typedef enum { PERIOD_ALL, PERIOD_DAY, PERIOD_WEEK, PERIOD_MONTH, PERIOD_COUNT } Period;

typedef struct {
    int64_t product;
    int64_t board; /* 0 is the scoreboard */
    int64_t car;   /* 0 is any */
    Period period;
    int64_t during_ms; /* any moment of the period */
} LadderDef;

int64_t period_first_day(Period period, int64_t during_ms);

/* 0 if nothing was ever ranked there; every reading function takes that as an empty ladder. */
int64_t ladder_find(DbConnection *connection, const LadderDef *def);
int64_t ladder_ensure(DbConnection *connection, const LadderDef *def);

/* Moves the account to `key`, or with 0 takes it off. */
void ladder_place(DbConnection *connection, int64_t ladder, int64_t account, int64_t key);

/* 0 if the account is not on the ladder. */
int64_t ladder_key_of(DbConnection *connection, int64_t ladder, int64_t account);
int64_t ladder_size(DbConnection *connection, int64_t ladder);
int64_t ladder_count_before(DbConnection *connection, int64_t ladder, int64_t key);
/* The key that has `index` keys before it, or 0. */
int64_t ladder_key_at(DbConnection *connection, int64_t ladder, int64_t index);
