#include "game/app/online/courier.h"

#include <inttypes.h>

#include "common/file.h"
#include "common/text.h"

enum { HTTP_BAD_REQUEST = 400, HTTP_FORBIDDEN = 403, HTTP_CONFLICT = 409, HTTP_TOO_LARGE = 413 };

bool courier_find_consent(const char *given, Server *server, Account *account, Error *why) {
    Settings settings;
    if (!settings_require(&settings, why))
        return false;
    if (!settings.share_scores)
        return error_set(why, "sharing is off. To join the scoreboard, make an account and turn "
                              "sharing on, under Account or with 'kerbside account'.");
    *server = server_from(&settings, given);
    if (!server->url[0])
        return error_set(why, "no server is set. Name one in Settings, or give --server URL.");
    return account_find(server->url, account, why) &&
           (account->token[0] ||
            error_set(why, "you are not logged in to %s. Log in under Account.", server->url));
}

static void note(Parcel *parcel, const char *text) {
    text_store(parcel->note, sizeof parcel->note, text);
    text_make_printable(parcel->note);
}

/* Only a Kerbside server's own word about this very run is final. A proxy's page, an outage or an
 * ended session may all pass. */
static bool is_refused_for_good(const ApiAnswer *answer) {
    long status = answer->status;
    return api_refusal_code(answer)[0] && (status == HTTP_BAD_REQUEST || status == HTTP_FORBIDDEN ||
                                           status == HTTP_CONFLICT || status == HTTP_TOO_LARGE);
}

/* The same replay always gets the same id, so sending it again after a lost answer is safe. */
static bool send_replay(Parcel *parcel, const Server *server, ApiCall call) {
    AUTO(buffer_free) Buffer replay = {0};
    AUTO(api_answer_free) ApiAnswer answer = {0};
    call.path = "runs";
    call.bytes = &replay;
    if (outbox_read_replay(parcel, &replay, &answer.error) && api_call(server, &call, &answer)) {
        int64_t run = json_integer_at(answer.json, "id");
        bool numbered = run > 0 && run <= INT32_MAX;
        parcel->run = numbered ? (int32_t)run : 0;
        parcel->state = numbered ? PARCEL_POSTED : PARCEL_WAITING;
        note(parcel, numbered ? "" : "the server's answer has no id");
        return numbered;
    }
    note(parcel, answer.error.message);
    if (is_refused_for_good(&answer))
        parcel->state = PARCEL_REJECTED;
    return parcel->state == PARCEL_REJECTED;
}

static bool ask_for_verdict(Parcel *parcel, const Server *server, const atomic_bool *cancelled) {
    AUTO_FREE char *path = text_format("runs/%" PRId32, parcel->run);
    AUTO(api_answer_free) ApiAnswer answer = {0};
    if (!api_call(server, &(ApiCall){path, .cancelled = cancelled}, &answer)) {
        /* As when the site has been restored from a backup. */
        if (text_equal(api_refusal_code(&answer), "unknown_run"))
            parcel->state = PARCEL_WAITING;
        note(parcel, answer.error.message);
        return false;
    }
    const json_t *run = answer.json;
    const char *status = json_text_at(run, "status", "");
    note(parcel, "");
    if (text_equal(status, "verified")) {
        parcel->state = PARCEL_VERIFIED;
        parcel->rank = (int32_t)json_integer_at(run, "rank");
    } else if (text_equal(status, "rejected")) {
        parcel->state = PARCEL_REJECTED;
        note(parcel,
             json_text_at(run, "message", json_text_at(run, "reason", "it gave no reason")));
    }
    return true;
}

static bool make_trip(Parcel *parcel, const atomic_bool *cancelled) {
    Server server;
    Account account;
    Error why;
    bool allowed = courier_find_consent(parcel->server, &server, &account, &why) &&
                   (text_equal(account.name, parcel->player) ||
                    error_set(&why, "it waits for %s to log in.", parcel->player));
    if (!allowed) {
        note(parcel, why.message);
        return false;
    }
    if (parcel->state == PARCEL_POSTED)
        return ask_for_verdict(parcel, &server, cancelled);
    return send_replay(parcel, &server, (ApiCall){.token = account.token, .cancelled = cancelled});
}

Trip courier_carry(Parcel *parcel, const atomic_bool *cancelled) {
    AUTO(fd_close) int claim = outbox_claim(parcel);
    if (claim < 0 || parcel_is_settled(parcel))
        return TRIP_NOT_OURS;
    Parcel before = *parcel;
    bool answered = make_trip(parcel, cancelled);
    bool changed =
        parcel->state != before.state || (!*cancelled && !text_equal(parcel->note, before.note));
    Error err;
    if (changed && !outbox_update(parcel, &err)) {
        note(parcel, err.message);
        return TRIP_FAILED;
    }
    return answered ? TRIP_MADE : TRIP_FAILED;
}

Round courier_make_round(const atomic_bool *cancelled) {
    Parcels parcels = outbox_list();
    AUTO_FREE Parcel *items = parcels.items;
    Round round = {0};
    for (size_t i = parcels.count; i-- > 0 && !*cancelled;) {
        if (parcel_is_settled(&items[i]))
            continue;
        Trip trip = courier_carry(&items[i], cancelled);
        round.failed += trip == TRIP_FAILED;
        round.awaiting_verdict += trip != TRIP_FAILED && items[i].state == PARCEL_POSTED;
    }
    return round;
}
