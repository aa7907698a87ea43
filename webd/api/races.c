/* Tickets, and the results of online races. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/text.h"
#include "db/races.h"
#include "webd/api/api.h"
#include "webd/http/request.h"

enum {
    TICKET_LIFETIME_MS = 2 * 3600 * 1000, /* a wait in the lobby, and the longest race */
    MAX_REPORT_BYTES = 64 << 10,
    MAX_TICKET_BODY_BYTES = 8192, /* ignored, but clients send "{}" */
    LONGEST_WORD_BYTES = 64,
    MOST_LAPS = 1000,
    MOST_ENTRANTS = 1000,
    LONGEST_TIME_MS = 24 * 3600 * 1000,
};

typedef struct {
    TokenDef def;
    Account account;
    char text[TOKEN_TEXT_SIZE];
} NewTicket;

static bool store_ticket(DbConnection *connection, void *context, Error *err UNUSED) {
    NewTicket *ticket = context;
    ticket->account = db_account(connection, ticket->def.account);
    if (ticket->account.id && !ticket->account.banned)
        db_token_issue(connection, &ticket->def, ticket->text);
    return true;
}

static bool ticket_post(Request *request, Error *err) {
    NewTicket ticket = {{request_product(request)->id, ROLE_TICKET, request_token(request).account,
                         .expires_ms = clock_unix_ms() + TICKET_LIFETIME_MS}};
    if (!db_write(request_server(request)->db, store_ticket, &ticket, err))
        return false;
    if (!ticket.account.id)
        return request_refuse(request, 401, "bad_token", "The account has been deleted.");
    if (ticket.account.banned)
        return request_refuse(request, 403, "banned", "This account's races are not recorded.");
    return request_reply_json(request, 201,
                              json_pack("{ss ss sI}", "ticket", ticket.text, "name",
                                        ticket.account.name, "expires_ms",
                                        (json_int_t)ticket.def.expires_ms));
}

static bool read_word(const json_t *object, const char *key, const char **out, Error *err) {
    *out = json_text_at(object, key, "");
    AUTO_FREE char *printable = text_copy(*out);
    text_make_printable(printable);
    return (**out && strlen(*out) <= LONGEST_WORD_BYTES && text_equal(printable, *out)) ||
           error_set(err, "\"%s\" must be one line of 1 to %d bytes", key, LONGEST_WORD_BYTES);
}

static bool read_count(const json_t *object, const char *key, int64_t most, int64_t *out,
                       Error *err) {
    *out = row_integer(object, key);
    return (*out >= 1 && *out <= most) ||
           error_set(err, "\"%s\" must be a whole number from 1 to %" PRId64, key, most);
}

static bool read_time(const json_t *object, const char *key, int64_t *out, Error *err) {
    const json_t *value = json_object_get(object, key);
    return !value || json_is_null(value) || read_count(object, key, LONGEST_TIME_MS, out, err);
}

static bool read_result(const json_t *object, int64_t entrants, RaceResult *result, Error *err) {
    result->ticket = json_text_at(object, "ticket", NULL);
    result->bot = row_flag(object, "bot");
    return (result->ticket || error_set(err, "\"ticket\" must be a string")) &&
           read_count(object, "place", entrants, &result->place, err) &&
           read_word(object, "car", &result->car, err) &&
           read_time(object, "time_ms", &result->time_ms, err) &&
           read_time(object, "best_lap_ms", &result->best_lap_ms, err);
}

static bool read_report(const json_t *body, RaceReport *report, Error *err) {
    if (!read_word(body, "race", &report->name, err) ||
        !read_word(body, "track", &report->track, err) ||
        !read_word(body, "mode", &report->mode, err) ||
        !read_count(body, "laps", MOST_LAPS, &report->laps, err) ||
        !read_count(body, "entrants", MOST_ENTRANTS, &report->entrants, err))
        return false;
    const json_t *results = json_object_get(body, "results");
    if (!json_is_array(results) || json_array_size(results) > RACE_MAX_RESULTS)
        return error_set(err, "\"results\" must be a list of at most %d", RACE_MAX_RESULTS);
    report->result_count = (int)json_array_size(results);
    for (int i = 0; i < report->result_count; i++)
        if (!read_result(json_array_get(results, i), report->entrants, &report->results[i], err))
            return error_wrap(err, "results[%d]", i);
    /* A retry need not spell its JSON the same way. */
    AUTO_FREE char *canonical = json_dumps(body, JSON_COMPACT | JSON_SORT_KEYS);
    report->hash = sha256_of(canonical, strlen(canonical));
    return true;
}

typedef struct {
    RaceReport report;
    RaceReceipt receipt;
} Reporting;

static bool store_race(DbConnection *connection, void *context, Error *err UNUSED) {
    Reporting *reporting = context;
    reporting->receipt = db_race_record(connection, &reporting->report);
    return true;
}

static bool reply_receipt(Request *request, RaceReceipt receipt) {
    if (receipt.kind == RACE_SERVER_REVOKED)
        return request_refuse(request, 401, "bad_token", "The token has been revoked.");
    if (receipt.kind == RACE_NAME_TAKEN)
        return request_refuse(request, 409, "race_taken",
                              "Other results were posted under this \"race\". Name each anew.");
    return request_reply_json(request, receipt.kind == RACE_NEW ? 201 : 200,
                              json_pack("{sI so}", "id", (json_int_t)receipt.race, "results",
                                        db_race_outcomes(request_db(request), receipt.race)));
}

static bool race_post(Request *request, Error *err) {
    const Buffer *bytes = request_body(request);
    AUTO_JSON json_t *body = NULL;
    Reporting reporting = {
        {request_product(request)->id, request_token(request).id, clock_unix_ms()}};
    if (!json_parse(buffer_text(bytes), bytes->size, &body, err) ||
        !read_report(body, &reporting.report, err))
        return request_refuse(request, 400, "bad_json", "The race was not recorded: %s.",
                              err->message);
    return db_write(request_server(request)->db, store_race, &reporting, err) &&
           reply_receipt(request, reporting.receipt);
}

static bool race_get(Request *request, Error *err UNUSED) {
    int64_t id = 0;
    text_to_integer(request_parameter(request, "id"), &id);
    json_t *race = db_race(request_db(request), request_product(request)->id, id);
    return race ? request_reply_json(request, 200, race)
                : request_refuse(request, 404, "unknown_race", "There is no such race.");
}

const Route RACE_ROUTES[] = {
    {"POST", "/:product/json/tickets", ticket_post,
     "A ticket that lets a game server record one race for this account", ACCESS_PLAYER, ON_WORKER,
     LIMIT_TICKET, .max_body_bytes = MAX_TICKET_BODY_BYTES, .reply_schema = "Ticket",
     .status = 201},
    {"POST", "/:product/json/races", race_post,
     "Record an online race; the same report again gives 200 and the same id", ACCESS_GAME_SERVER,
     ON_WORKER, .max_body_bytes = MAX_REPORT_BYTES, .body_schema = "RaceReport",
     .reply_schema = "RaceReceipt", .status = 201},
    {"GET", "/:product/json/races/:id", race_get, "An online race and its recorded results",
     ACCESS_ANYONE, .cached_by = DB_TOPIC_SCORES, .reply_schema = "Race"},
    {0},
};
