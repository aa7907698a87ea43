/* Boards, records, the scoreboard and players. */
#include "db/boards.h"
#include "db/races.h"
#include "webd/api/api.h"
#include "webd/api/filters.h"
#include "webd/api/views.h"
#include "webd/dates.h"

static const Parameter ARCHIVED = {"archived", "1 for the boards of earlier rules", 0, 1, 0};

static bool boards_get(Request *request, Error *err UNUSED) {
    int64_t product = request_product(request)->id;
    json_t *boards = db_boards(request_db(request), product, request_integer(request, &ARCHIVED));
    for (size_t i = 0; i < json_array_size(boards); i++)
        view_complete_board(request_db(request), product, json_array_get(boards, i));
    return request_reply_json(request, 200, json_pack("{so}", "boards", boards));
}

static bool board_get(Request *request, Error *err UNUSED) {
    int64_t id = filter_board(request, request_query(request, TRACK.name));
    if (!id)
        return true;
    DbConnection *db = request_db(request);
    json_t *board = db_board(db, id);
    view_complete_board(db, request_product(request)->id, board);
    json_object_update_new(board, db_board_map(db, id));
    row_set(board, "progression", db_progression(db, id));
    return request_reply_json(request, 200, board);
}

static bool records_get(Request *request, Error *err UNUSED) {
    StandingsQuery query = {0};
    int64_t board = filter_board(request, request_query(request, TRACK.name));
    if (!board || !filter_ladder(request, board, &query.ladder) || !filter_window(request, &query))
        return true;
    json_t *view = view_standings(request_db(request), &query, "records");
    int64_t first_day = period_first_day(query.ladder.period, query.ladder.during_ms);
    row_set(view, "board", db_board(request_db(request), board));
    row_set_text(view, "period", PERIOD_NAMES[query.ladder.period]);
    row_set(view, "period_start_ms",
            query.ladder.period == PERIOD_ALL ? NULL : json_integer(first_day * MS_PER_DAY));
    return request_reply_json(request, 200, view);
}

static bool scoreboard_get(Request *request, Error *err UNUSED) {
    StandingsQuery query = {{request_product(request)->id}};
    return !filter_window(request, &query) ||
           request_reply_json(request, 200,
                              view_standings(request_db(request), &query, "scoreboard"));
}

static bool player_get(Request *request, Error *err UNUSED) {
    Account account = filter_player(request, request_parameter(request, "name"));
    if (!account.id)
        return true;
    DbConnection *db = request_db(request);
    json_t *player = view_player(db, request_product(request)->id, &account);
    int64_t limit = request_integer(request, &LIMIT), offset = request_integer(request, &OFFSET);
    row_set(player, "runs", db_runs_of(db, account.id, false, limit, offset));
    row_set(player, "online_races", db_races_of(db, account.id, limit, offset));
    return request_reply_json(request, 200, player);
}

const Route BOARD_ROUTES[] = {
    {"GET", "/:product/json/scoreboard", scoreboard_get, "Players by their points", ACCESS_ANYONE,
     .cached_by = DB_TOPIC_SCORES, .query = QUERY(WINDOW_PARAMETERS), .reply_schema = "Scoreboard"},
    {"GET", "/:product/json/records", records_get, "Each player's best on a board", ACCESS_ANYONE,
     .cached_by = DB_TOPIC_SCORES,
     .query = QUERY(&TRACK, BOARD_PARAMETERS, LADDER_PARAMETERS, WINDOW_PARAMETERS),
     .reply_schema = "Records"},
    {"GET", "/:product/json/boards", boards_get, "The boards, each with its record and cars",
     ACCESS_ANYONE, .cached_by = DB_TOPIC_SCORES, .query = QUERY(&ARCHIVED),
     .reply_schema = "Boards"},
    {"GET", "/:product/json/board", board_get, "One board, with its map and record progression",
     ACCESS_ANYONE, .cached_by = DB_TOPIC_SCORES, .query = QUERY(&TRACK, BOARD_PARAMETERS),
     .reply_schema = "BoardDetail"},
    {"GET", "/:product/json/players/*name", player_get,
     "A player's rank, personal bests and a page of their runs and online races", ACCESS_ANYONE,
     .cached_by = DB_TOPIC_SCORES, .query = QUERY(&LIMIT, &OFFSET), .reply_schema = "Player"},
    {0},
};
