#include "db/boards.h"

#include "common/text.h"
#include "db/ranking.h"
#include "db/rows.h"
#include "db/sql.h"

#define SELECT_BOARDS                                                                              \
    "SELECT id, name AS board, track, title, mode, laps, rules, reference_ms, length_m,"           \
    " closed_ms IS NOT NULL AS 'archived:bool', opened_ms, closed_ms FROM boards"
#define IN_DISPLAY_ORDER " ORDER BY closed_ms IS NOT NULL, closed_ms DESC, position"

#define LISTED_IDS "(SELECT CAST(value AS BIGINT) FROM json_each(?2))"

static int64_t learn_car(DbConnection *connection, int64_t product, const json_t *car,
                         bool current) {
    const char *name = json_text_at(car, "name", "");
    return sql_integer(connection,
                       "INSERT INTO cars (product, name, hash, title) VALUES (?1, ?2, ?3, ?4)"
                       " ON CONFLICT (product, name, hash) DO UPDATE"
                       " SET title = CASE WHEN ?5 THEN ?4 ELSE cars.title END RETURNING id",
                       product, name, json_text_at(car, "hash", ""),
                       json_text_at(car, "title", name), current);
}

/* A board that lists no cars is open to all. */
static bool admits(const json_t *board, const json_t *car) {
    const json_t *names = json_object_get(board, "cars");
    for (size_t i = 0; i < json_array_size(names); i++)
        if (json_equal(json_array_get(names, i), json_object_get(car, "name")))
            return true;
    return !names;
}

static json_t *admitted_car_ids(DbConnection *connection, int64_t product, const json_t *board,
                                const json_t *cars, bool current) {
    json_t *ids = json_array();
    for (size_t i = 0; i < json_array_size(cars); i++) {
        const json_t *car = json_array_get(cars, i);
        if (admits(board, car))
            json_array_append_new(ids, json_integer(learn_car(connection, product, car, current)));
    }
    return ids;
}

/* With `decides`, the given cars become the eligible ones; otherwise they only become known. */
static void learn_board_cars(DbConnection *connection, int64_t board, const json_t *ids,
                             bool decides) {
    AUTO(buffer_free) Buffer list = {0};
    json_append(&list, ids);
    sql_run(connection,
            "INSERT INTO board_cars SELECT ?1, id, FALSE FROM cars WHERE id IN " LISTED_IDS
            " ON CONFLICT DO NOTHING",
            board, list.data);
    if (!decides)
        return;
    AUTO_JSON json_t *changed =
        sql_objects(connection,
                    "UPDATE board_cars SET eligible = NOT eligible WHERE board = ?1"
                    " AND eligible <> (car IN " LISTED_IDS ") RETURNING car",
                    board, list.data);
    for (size_t i = 0; i < json_array_size(changed); i++)
        ranking_redo_car(connection, board, row_integer(json_array_get(changed, i), "car"));
}

static char *list_text(const json_t *board, const char *key) {
    const json_t *list = json_object_get(board, key);
    Buffer text = {0};
    if (json_is_array(list))
        json_append(&text, list);
    else
        buffer_append_text(&text, "[]");
    return text.data;
}

/* A new board starts archived. */
static int64_t store_board(DbConnection *connection, int64_t product, const json_t *board,
                           int64_t position, int64_t now_ms) {
    AUTO_FREE char *outline = list_text(board, "outline");
    AUTO_FREE char *gates = list_text(board, "gates");
    const char *track = json_text_at(board, "track", "");
    return sql_integer(
        connection,
        "INSERT INTO boards (product, name, rules, track, mode, laps, title, reference_ms,"
        " length_m, outline, gates, position, opened_ms, closed_ms)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, nullif(?9, 0), ?10, ?11, ?12, ?13, ?13)"
        " ON CONFLICT (product, name, rules) DO UPDATE"
        " SET title = excluded.title, reference_ms = excluded.reference_ms,"
        " length_m = excluded.length_m, outline = excluded.outline, gates = excluded.gates,"
        " position = excluded.position RETURNING id",
        product, json_text_at(board, "board", ""), json_text_at(board, "rules", ""), track,
        json_text_at(board, "mode", ""), row_integer(board, "laps"),
        json_text_at(board, "title", track), row_integer(board, "reference_ms"),
        json_number_at(board, "length_m"), outline, gates, position, now_ms);
}

static json_t *what_points_depend_on(DbConnection *connection, int64_t product) {
    return sql_objects(
        connection,
        "SELECT id, reference_ms FROM boards WHERE product = ?1 AND closed_ms IS NULL ORDER BY id",
        product);
}

static void make_current(DbConnection *connection, int64_t product, const json_t *ids,
                         int64_t now_ms) {
    AUTO(buffer_free) Buffer list = {0};
    json_append(&list, ids);
    sql_run(connection,
            "UPDATE boards SET closed_ms = CASE WHEN id NOT IN " LISTED_IDS
            " THEN coalesce(closed_ms, ?3) END WHERE product = ?1",
            product, list.data, now_ms);
}

void db_boards_learn(DbConnection *connection, int64_t product, const json_t *description,
                     bool current, int64_t now_ms) {
    AUTO_JSON json_t *before = what_points_depend_on(connection, product);
    AUTO_JSON json_t *ids = json_array();
    const json_t *boards = json_object_get(description, "boards");
    for (size_t i = 0; i < json_array_size(boards); i++) {
        const json_t *board = json_array_get(boards, i);
        int64_t id = db_board_named(connection, product, json_text_at(board, "board", ""),
                                    json_text_at(board, "rules", ""));
        bool decides = current || !id;
        if (decides)
            id = store_board(connection, product, board, (int64_t)i, now_ms);
        AUTO_JSON json_t *cars = admitted_car_ids(connection, product, board,
                                                  json_object_get(description, "cars"), current);
        learn_board_cars(connection, id, cars, decides);
        json_array_append_new(ids, json_integer(id));
    }
    if (current)
        make_current(connection, product, ids, now_ms);
    AUTO_JSON json_t *after = what_points_depend_on(connection, product);
    if (!json_equal(before, after))
        ranking_redo_points(connection, product);
    db_touch(connection, DB_TOPIC_SCORES);
    db_touch(connection, DB_TOPIC_RELEASES); /* those pages link to the boards, if there are any */
}

int64_t db_board_find(DbConnection *connection, int64_t product, const char *track,
                      const char *mode, int64_t laps, const char *rules) {
    return sql_integer(connection,
                       "SELECT id FROM boards WHERE product = ?1 AND track = ?2 AND mode = ?3"
                       " AND laps = ?4 AND rules = coalesce(?5, rules)" IN_DISPLAY_ORDER,
                       product, track, mode, laps, rules);
}

int64_t db_board_named(DbConnection *connection, int64_t product, const char *name,
                       const char *rules) {
    return sql_integer(connection,
                       "SELECT id FROM boards WHERE product = ?1 AND name = ?2 AND rules = ?3",
                       product, name, rules);
}

int64_t db_board_reference_ms(DbConnection *connection, int64_t board) {
    return sql_integer(connection, "SELECT reference_ms FROM boards WHERE id = ?1", board);
}

int64_t db_board_car(DbConnection *connection, int64_t board, const char *name, const char *hash) {
    return sql_integer(connection,
                       "SELECT id FROM board_cars CROSS JOIN cars ON id = car WHERE board = ?1"
                       " AND name = ?2 AND hash = coalesce(?3, hash)"
                       " ORDER BY eligible DESC, id DESC",
                       board, name, hash);
}

json_t *db_board(DbConnection *connection, int64_t board) {
    return sql_object(connection, SELECT_BOARDS " WHERE id = ?1", board);
}

json_t *db_boards(DbConnection *connection, int64_t product, bool archived) {
    return sql_objects(connection,
                       SELECT_BOARDS
                       " WHERE product = ?1 AND (closed_ms IS NOT NULL) = ?2" IN_DISPLAY_ORDER,
                       product, archived);
}

json_t *db_boards_of_track(DbConnection *connection, int64_t product, const char *track) {
    return sql_objects(connection,
                       SELECT_BOARDS " WHERE product = ?1 AND track = ?2" IN_DISPLAY_ORDER, product,
                       track);
}

json_t *db_board_map(DbConnection *connection, int64_t board) {
    return sql_object(connection,
                      "SELECT outline AS 'outline:json', gates AS 'gates:json' FROM boards"
                      " WHERE id = ?1",
                      board);
}

json_t *db_board_cars(DbConnection *connection, int64_t board) {
    return sql_objects(connection,
                       "SELECT name, title, hash, NOT eligible AS 'archived:bool' FROM board_cars"
                       " CROSS JOIN cars ON id = car WHERE board = ?1"
                       " ORDER BY eligible DESC, title, id",
                       board);
}
