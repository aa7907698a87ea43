#include "webd/api/views.h"

#include "db/boards.h"
#include "db/rows.h"

json_t *view_standings(DbConnection *db, const StandingsQuery *query, const char *key) {
    Standings standings = db_standings(db, query);
    return json_pack("{so sI sI sI so?}", key, standings.rows, "total", (json_int_t)standings.total,
                     "offset", (json_int_t)standings.offset, "limit", (json_int_t)query->limit,
                     "around_rank",
                     standings.around_rank ? json_integer(standings.around_rank) : NULL);
}

void view_complete_board(DbConnection *db, int64_t product, json_t *board) {
    int64_t id = row_integer(board, "id");
    Standings top = db_standings(db, &(StandingsQuery){{product, id}, .limit = 1});
    row_set_integer(board, "players", top.total);
    row_set(board, "record", json_incref(json_array_get(top.rows, 0)));
    row_set(board, "cars", db_board_cars(db, id));
    json_decref(top.rows);
}

json_t *view_player(DbConnection *db, int64_t product, const Account *account) {
    LadderDef scoreboard = {product};
    AUTO_JSON json_t *standing = db_standing_of(db, &scoreboard, account->id);
    return json_pack("{ss sI sO? sI sI sb so}", "name", account->name, "created_ms",
                     (json_int_t)account->created_ms, "rank", json_object_get(standing, "rank"),
                     "points", (json_int_t)row_integer(standing, "points"), "players",
                     (json_int_t)ladder_size(db, ladder_find(db, &scoreboard)), "bot",
                     row_flag(standing, "bot"), "bests",
                     db_personal_bests(db, product, account->id));
}
