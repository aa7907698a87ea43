#include "db/races.h"

#include "db/accounts.h"
#include "db/rows.h"
#include "db/sql.h"
#include "db/tokens.h"

#define RACE_COLUMNS                                                                               \
    "r.id AS race, r.track, coalesce((SELECT title FROM boards b WHERE b.product = r.product"      \
    " AND b.track = r.track ORDER BY b.id DESC LIMIT 1), r.track) AS title, r.mode, r.laps,"       \
    " r.entrants, r.server_label AS server, r.received_ms"
#define RESULT_COLUMNS                                                                             \
    "e.place, e.car, coalesce((SELECT title FROM cars c WHERE c.product = r.product"               \
    " AND c.name = e.car ORDER BY c.id DESC LIMIT 1), e.car) AS car_title, e.time_ms,"             \
    " e.best_lap_ms, e.bot AS 'bot:bool'"

static RaceReceipt find_earlier(DbConnection *connection, const RaceReport *report) {
    AUTO(query_end)
    Query query = sql_query(
        connection, "SELECT id, report_hash = ?3 FROM races WHERE server = ?1 AND name = ?2",
        report->server_token, report->name, ((SqlBlob){&report->hash, sizeof report->hash}));
    if (!query_next(&query))
        return (RaceReceipt){RACE_NEW};
    return query_integer(&query, 1) ? (RaceReceipt){RACE_REPEATED, query_integer(&query, 0)}
                                    : (RaceReceipt){RACE_NAME_TAKEN};
}

/* Gives NULL, or why the result was left out. */
static const char *add_result(DbConnection *connection, const RaceReport *report, int64_t race,
                              int position) {
    const RaceResult *result = &report->results[position];
    Token ticket = db_token_find(connection, report->product, ROLE_TICKET, result->ticket);
    if (!ticket.id)
        return "bad_ticket";
    db_token_revoke(connection, report->product, ticket.id);
    if (db_account(connection, ticket.account).banned)
        return "banned";
    bool added = sql_run(connection,
                         "INSERT INTO race_results VALUES (?1, ?2, ?3, ?4, ?5, nullif(?6, 0),"
                         " nullif(?7, 0), ?8) ON CONFLICT DO NOTHING",
                         ticket.account, race, position, result->place, result->car,
                         result->time_ms, result->best_lap_ms, result->bot);
    return added ? NULL : "duplicate_player";
}

RaceReceipt db_race_record(DbConnection *connection, const RaceReport *report) {
    RaceReceipt earlier = find_earlier(connection, report);
    if (earlier.kind != RACE_NEW)
        return earlier;
    int64_t race = sql_integer(
        connection,
        "INSERT INTO races (product, server, server_label, name, report_hash, refusals, track,"
        " mode, laps, entrants, received_ms) SELECT product, id, label, ?2, ?3, '[]', ?4, ?5, ?6,"
        " ?7, ?8 FROM tokens WHERE id = ?1 RETURNING id",
        report->server_token, report->name, ((SqlBlob){&report->hash, sizeof report->hash}),
        report->track, report->mode, report->laps, report->entrants, report->now_ms);
    if (!race)
        return (RaceReceipt){RACE_SERVER_REVOKED};
    AUTO_JSON json_t *refusals = json_array();
    for (int i = 0; i < report->result_count; i++) {
        const char *refusal = add_result(connection, report, race, i);
        json_array_append_new(refusals, refusal ? json_string(refusal) : json_null());
    }
    AUTO(buffer_free) Buffer text = {0};
    json_append(&text, refusals);
    sql_run(connection, "UPDATE races SET refusals = ?2 WHERE id = ?1", race, text.data);
    db_touch(connection, DB_TOPIC_SCORES);
    return (RaceReceipt){RACE_NEW, race};
}

json_t *db_race_outcomes(DbConnection *connection, int64_t race) {
    AUTO_JSON json_t *row =
        sql_object(connection, "SELECT refusals AS 'refusals:json' FROM races WHERE id = ?1", race);
    const json_t *refusals = json_object_get(row, "refusals");
    json_t *outcomes = json_array();
    /* A result that was not refused and is no longer there left with its account. */
    for (size_t i = 0; i < json_array_size(refusals); i++)
        json_array_append_new(
            outcomes, json_pack("{sb ss}", "recorded", false, "reason",
                                json_string_value(json_array_get(refusals, i)) ?: "bad_ticket"));
    AUTO(query_end)
    Query query = sql_query(connection,
                            "SELECT e.position, i.name FROM race_results e"
                            " CROSS JOIN identities i ON i.account = e.account WHERE e.race = ?1",
                            race);
    while (query_next(&query))
        json_array_set_new(outcomes, query_integer(&query, 0),
                           json_pack("{sb ss}", "recorded", true, "player", query_text(&query, 1)));
    return outcomes;
}

json_t *db_race(DbConnection *connection, int64_t product, int64_t race) {
    json_t *row = sql_object(connection,
                             "SELECT " RACE_COLUMNS " FROM races r WHERE product = ?1 AND id = ?2",
                             product, race);
    row_set(row, "results",
            sql_objects(connection,
                        "SELECT i.name AS player, " RESULT_COLUMNS " FROM races r"
                        " CROSS JOIN race_results e ON e.race = r.id"
                        " CROSS JOIN accounts a ON a.id = e.account"
                        " CROSS JOIN identities i ON i.account = e.account"
                        " WHERE r.id = ?1 AND NOT a.banned ORDER BY e.place, e.position",
                        race));
    return row;
}

json_t *db_races_of(DbConnection *connection, int64_t account, int64_t limit, int64_t offset) {
    return sql_objects(connection,
                       "SELECT " RACE_COLUMNS ", " RESULT_COLUMNS " FROM race_results e"
                       " CROSS JOIN races r ON r.id = e.race WHERE e.account = ?1"
                       " ORDER BY e.race DESC LIMIT ?2 OFFSET ?3",
                       account, limit, offset);
}
