/* The pages of the scoreboard, the tracks and the players. */
#include "webd/site/board_pages.h"

#include <math.h>

#include "common/clock.h"
#include "common/text.h"
#include "db/boards.h"
#include "db/races.h"
#include "webd/api/filters.h"
#include "webd/api/views.h"
#include "webd/dates.h"
#include "webd/site/chart.h"
#include "webd/site/site.h"

enum { PODIUM = 3, RECENT_RECORDS = 6, HISTORY_PAGE = 25, MOST_ARCHIVED_CARDS = 200 };

static int64_t leading_value(Request *request, const LadderDef *ladder, const char *key) {
    AUTO_JSON json_t *top = db_standings(request_db(request), &(StandingsQuery){*ladder, 1}).rows;
    return row_integer(json_array_get(top, 0), key);
}

/* Each row gains its distance from the list's leader. */
static void compare_with_leader(Request *request, const LadderDef *ladder, const json_t *rows) {
    const char *key = ladder->board ? "time_ms" : "points";
    int64_t leading = leading_value(request, ladder, key);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        int64_t value = row_integer(row, key);
        row_set_integer(row, "behind", value - leading);
        row_set_integer(row, "share", llround(100 * (double)value / fmax((double)leading, 1)));
    }
}

/* Sets `rows`, `total` and `pager`, and marks the player that the list is centred on. */
static void add_standings(Request *request, const StandingsQuery *query, json_t *model) {
    Standings standings = db_standings(request_db(request), query);
    compare_with_leader(request, &query->ladder, standings.rows);
    row_set_flag(json_array_get(standings.rows, standings.around_rank - standings.offset - 1),
                 "found", true);
    row_set(model, "rows", standings.rows);
    row_set_integer(model, "total", standings.total);
    row_set_flag(model, "among_friends", query->friends_only);
    row_set_flag(model, "not_found", request_query(request, AROUND.name) && !standings.around_rank);
    page_add_pager(model, request, standings.offset, query->limit,
                   standings.offset + query->limit < standings.total);
}

json_t *scoreboard_leaders(Request *request, int64_t count) {
    StandingsQuery query = {{request_product(request)->id}, count};
    json_t *rows = db_standings(request_db(request), &query).rows;
    compare_with_leader(request, &query.ladder, rows);
    return rows;
}

static bool scoreboard_page(Request *request, Error *err UNUSED) {
    StandingsQuery query = {{request_product(request)->id}};
    if (!filter_window(request, &query))
        return true;
    json_t *model = page_new(request, "scoreboard", "Scoreboard");
    add_standings(request, &query, model);
    bool at_the_top = !query.friends_only && !query.offset && !request_query(request, AROUND.name);
    if (at_the_top && row_integer(model, "total") >= PODIUM)
        row_set(model, "podium", scoreboard_leaders(request, PODIUM));
    return page_reply(request, 200, "scoreboard.html", model);
}

json_t *track_cards(Request *request, bool archived, size_t most) {
    DbConnection *db = request_db(request);
    json_t *boards = db_boards(db, request_product(request)->id, archived);
    while (json_array_size(boards) > most)
        json_array_remove(boards, json_array_size(boards) - 1);
    for (size_t i = 0; i < json_array_size(boards); i++) {
        json_t *board = json_array_get(boards, i);
        view_complete_board(db, request_product(request)->id, board);
        if (!archived)
            row_set(board, "map", map_model_of_board(db, row_integer(board, "id"), false));
    }
    return boards;
}

static bool tracks_page(Request *request, Error *err UNUSED) {
    json_t *model = page_new(request, "tracks", "Tracks");
    row_set(model, "cards", track_cards(request, false, SIZE_MAX));
    row_set(model, "archive", track_cards(request, true, MOST_ARCHIVED_CARDS));
    return page_reply(request, 200, "tracks.html", model);
}

static json_t *period_tabs(const Request *request, Period chosen) {
    static const char *const LABELS[] = {"All time", "Day", "Week", "Month"};
    static const Period ORDER[] = {PERIOD_ALL, PERIOD_MONTH, PERIOD_WEEK, PERIOD_DAY};
    json_t *tabs = json_array();
    for (const Period *period = ORDER; period < ORDER + PERIOD_COUNT; period++) {
        bool is_implied = *period == PERIOD_ALL && !request_query(request, DATE.name);
        const char *name = is_implied ? NULL : PERIOD_NAMES[*period];
        json_array_append_new(tabs, json_pack("{ss so sb}", "label", LABELS[*period], "link",
                                              page_link(request, PERIOD.name, name), "chosen",
                                              *period == chosen));
    }
    return tabs;
}

static json_t *link_to_day(const Request *request, int64_t day) {
    return page_link(request, DATE.name, date_format(day * MS_PER_DAY, "%Y-%m-%d").text);
}

/* The period on show, with the way to its neighbours. */
static json_t *period_stepper(const Request *request, const LadderDef *ladder, int64_t opened_ms) {
    static const char *const FORMATS[] = {"", "%A %-d %B %Y", "Week of %-d %B %Y", "%B %Y"};
    static const int LONGEST_DAYS[] = {0, 1, 7, 31};
    Period period = ladder->period;
    if (period == PERIOD_ALL)
        return NULL;
    int64_t first = period_first_day(period, ladder->during_ms);
    int64_t next = period_first_day(period, (first + LONGEST_DAYS[period]) * MS_PER_DAY);
    return json_pack(
        "{ss so? so?}", "label", date_format(first * MS_PER_DAY, FORMATS[period]).text, "earlier",
        first * MS_PER_DAY > opened_ms ? link_to_day(request, first - 1) : NULL, "later",
        next * MS_PER_DAY <= clock_unix_ms() ? link_to_day(request, next) : NULL);
}

static void mark_chosen_car(const Request *request, const json_t *cars) {
    const char *name = request_query(request, CAR.name);
    const char *hash = request_query(request, CAR_HASH.name);
    for (size_t i = 0; name && i < json_array_size(cars); i++) {
        json_t *car = json_array_get(cars, i);
        row_set_flag(car, "chosen",
                     text_equal(name, json_text_at(car, "name", "")) &&
                         (hash ? text_equal(hash, json_text_at(car, "hash", ""))
                               : !row_flag(car, "archived")));
    }
}

static json_t *archived_cars(const json_t *cars) {
    json_t *archived = json_array();
    for (size_t i = 0; i < json_array_size(cars); i++)
        if (row_flag(json_array_get(cars, i), "archived"))
            json_array_append(archived, json_array_get(cars, i));
    return archived;
}

static void add_progression(DbConnection *db, int64_t board, json_t *model) {
    AUTO_JSON json_t *records = db_progression(db, board);
    json_t *recent = json_array();
    for (size_t i = json_array_size(records);
         i-- > 0 && json_array_size(recent) < RECENT_RECORDS;) {
        json_t *record = json_array_get(records, i);
        if (i > 0)
            row_set_integer(record, "gain_ms",
                            row_integer(record, "time_ms") -
                                row_integer(json_array_get(records, i - 1), "time_ms"));
        json_array_append(recent, record);
    }
    row_set(model, "recent_records", recent);
    row_set(model, "progression", chart_of_progression(records));
}

static json_t *other_boards(Request *request, const char *track, int64_t shown) {
    json_t *boards = db_boards_of_track(request_db(request), request_product(request)->id, track);
    for (size_t i = 0; i < json_array_size(boards); i++)
        if (row_integer(json_array_get(boards, i), "id") == shown)
            json_array_remove(boards, i);
    return boards;
}

static bool track_page(Request *request, Error *err UNUSED) {
    const char *track = request_parameter(request, "track");
    StandingsQuery query = {0};
    int64_t id = filter_board(request, track);
    if (!id || !filter_ladder(request, id, &query.ladder) || !filter_window(request, &query))
        return true;
    DbConnection *db = request_db(request);
    json_t *board = db_board(db, id);
    view_complete_board(db, query.ladder.product, board);
    mark_chosen_car(request, json_object_get(board, "cars"));
    json_t *model = page_new(request, "tracks", json_text_at(board, "title", NULL));
    row_set(model, "map", map_model_of_board(db, id, true));
    row_set(model, "periods", period_tabs(request, query.ladder.period));
    row_set(model, "stepper",
            period_stepper(request, &query.ladder, row_integer(board, "opened_ms")));
    row_set(model, "other_boards", other_boards(request, track, id));
    row_set(model, "archived_cars", archived_cars(json_object_get(board, "cars")));
    row_set(model, "shown", board);
    add_standings(request, &query, model);
    add_progression(db, id, model);
    return page_reply(request, 200, "track.html", model);
}

static void sum_up_bests(json_t *player) {
    const json_t *bests = json_object_get(player, "bests");
    int64_t records = 0, boards = 0;
    for (size_t i = 0; i < json_array_size(bests); i++) {
        json_t *best = json_array_get(bests, i);
        row_set_integer(best, "behind",
                        row_integer(best, "time_ms") - row_integer(best, "record_ms"));
        boards += !row_flag(best, "archived");
        records += !row_flag(best, "archived") && row_integer(best, "rank") == 1;
    }
    row_set_integer(player, "record_count", records);
    row_set_integer(player, "board_count", boards);
}

static bool player_page(Request *request, Error *err UNUSED) {
    Account account = filter_player(request, request_parameter(request, "name"));
    if (!account.id)
        return true;
    DbConnection *db = request_db(request);
    json_t *model = page_new(request, "scoreboard", account.name);
    json_t *player = view_player(db, request_product(request)->id, &account);
    sum_up_bests(player);
    row_set(model, "profile", player);
    row_set(model, "online_races", db_races_of(db, account.id, HISTORY_PAGE, 0));
    int64_t offset = request_integer(request, &OFFSET);
    page_add_list(model, request, "history",
                  db_runs_of(db, account.id, false, HISTORY_PAGE + 1, offset), offset,
                  HISTORY_PAGE);
    return page_reply(request, 200, "player.html", model);
}

const Route BOARD_PAGES[] = {
    {"GET", "/:product/scoreboard", scoreboard_page, "The scoreboard", ACCESS_ANYONE, ON_WORKER,
     .cached_by = DB_TOPIC_SCORES, .query = QUERY(WINDOW_PARAMETERS), .produces = TYPE_HTML},
    {"GET", "/:product/tracks", tracks_page, "The tracks, and the archive", ACCESS_ANYONE,
     ON_WORKER, .cached_by = DB_TOPIC_SCORES, .produces = TYPE_HTML},
    {"GET", "/:product/tracks/*track", track_page, "A track's map, records and their progression",
     ACCESS_ANYONE, ON_WORKER, .cached_by = DB_TOPIC_SCORES,
     .query = QUERY(BOARD_PARAMETERS, LADDER_PARAMETERS, WINDOW_PARAMETERS), .produces = TYPE_HTML},
    {"GET", "/:product/players/*name", player_page, "A player's bests and history", ACCESS_ANYONE,
     ON_WORKER, .cached_by = DB_TOPIC_SCORES, .query = QUERY(&OFFSET), .produces = TYPE_HTML},
    {0},
};
