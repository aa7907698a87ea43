#include "webd/api/filters.h"

#include <string.h>

#include "common/clock.h"
#include "common/text.h"
#include "db/boards.h"
#include "webd/dates.h"
#include "webd/names.h"

const Parameter TRACK = {"track", "The track's name", .required = true};
const Parameter MODE = {"mode", "The board's mode; default trial"};
const Parameter LAPS = {"laps", "The board's laps", 1, 1000, 1};
const Parameter RULES = {"rules", "An archived board's rules id; default the current rules"};
const Parameter CAR = {"car", "Each player's best in this car"};
const Parameter CAR_HASH = {"car_hash", "With car: one of its earlier tunings"};
const Parameter PERIOD = {"period", "day, week, month or all (the default), by the UTC calendar"};
const Parameter DATE = {"date", "A day inside the period, as YYYY-MM-DD; alone, that day"};
const Parameter AROUND = {"around", "Centre the page on this player, if they are on the list"};
const Parameter FRIENDS = {"friends", "Only these players: up to 100 names, separated by commas"};
const Parameter FRIEND = {"friend", "One more friend, whose name may hold commas; repeatable"};
const Parameter LIMIT = {"limit", "Rows to give", 1, 1000, 50};
const Parameter OFFSET = {"offset", "Rows to skip", 0, 1000000000, 0};

const char *const PERIOD_NAMES[PERIOD_COUNT] = {"all", "day", "week", "month"};

int64_t filter_board(Request *request, const char *track) {
    const char *mode = request_query(request, MODE.name);
    int64_t laps = request_integer(request, &LAPS);
    int64_t board = db_board_find(request_db(request), request_product(request)->id, track,
                                  mode ? mode : "trial", laps, request_query(request, RULES.name));
    if (!board)
        request_refuse(request, 404, "unknown_board",
                       "There is no such board for the track '%.64s', mode %.32s, %d lap%s. "
                       "/%s/json/boards lists them.",
                       track, mode ? mode : "trial", (int)laps, laps == 1 ? "" : "s",
                       request_product(request)->name);
    return board;
}

static bool read_period(Request *request, LadderDef *out) {
    const char *date = request_query(request, DATE.name);
    const char *name =
        request_query(request, PERIOD.name) ?: PERIOD_NAMES[date ? PERIOD_DAY : PERIOD_ALL];
    while (!text_equal(name, PERIOD_NAMES[out->period]))
        if (++out->period == PERIOD_COUNT)
            return !request_refuse(request, 400, "bad_parameter",
                                   "'period' must be day, week, month or all.");
    if (date && !date_parse(date, &out->during_ms))
        return !request_refuse(request, 400, "bad_parameter", "'date' must be like 2031-12-25.");
    return true;
}

bool filter_ladder(Request *request, int64_t board, LadderDef *out) {
    *out = (LadderDef){request_product(request)->id, board, .during_ms = clock_unix_ms()};
    const char *car = request_query(request, CAR.name);
    if (car)
        out->car =
            db_board_car(request_db(request), board, car, request_query(request, CAR_HASH.name));
    if (car && !out->car)
        return !request_refuse(request, 404, "unknown_car",
                               "This board has no such car as '%.64s'.", car);
    return read_period(request, out);
}

static int64_t account_named(Request *request, const char *name) {
    return name_look_up(request_db(request), request_product(request)->id, name).id;
}

static bool read_friends(Request *request, StandingsQuery *out) {
    const char *names[MAX_FRIENDS];
    int count = request_query_all(request, FRIEND.name, names, MAX_FRIENDS);
    const char *list = request_query(request, FRIENDS.name);
    AUTO_FREE char *pieces = text_copy(list ? list : "");
    for (char *rest = pieces, *name; (name = strtok_r(rest, ",", &rest)); count++)
        if (count < MAX_FRIENDS)
            names[count] = name;
    if (count > MAX_FRIENDS)
        return !request_refuse(request, 400, "bad_parameter", "Name at most %d friends.",
                               MAX_FRIENDS);
    out->friends_only = count > 0;
    for (int i = 0; i < count; i++)
        out->friends[out->friend_count++] = account_named(request, names[i]);
    return true;
}

bool filter_window(Request *request, StandingsQuery *out) {
    out->limit = request_integer(request, &LIMIT);
    out->offset = request_integer(request, &OFFSET);
    if (!read_friends(request, out))
        return false;
    const char *around = request_query(request, AROUND.name);
    if (around)
        out->around = account_named(request, around);
    if (out->around && out->friends_only)
        out->friends[out->friend_count++] = out->around;
    return true;
}

Account filter_player(Request *request, const char *name) {
    Account account = name_look_up(request_db(request), request_product(request)->id, name);
    if (account.id && !account.banned)
        return account;
    request_refuse(request, 404, "unknown_player", "No player has that name.");
    return (Account){0};
}

RunFacts filter_run(Request *request) {
    int64_t id = 0;
    text_to_integer(request_parameter(request, "id"), &id);
    RunFacts run = db_run_facts(request_db(request), request_product(request)->id, id);
    if (!run.id)
        request_refuse(request, 404, "unknown_run", "There is no such run.");
    return run;
}
