/* seed_players DATABASE DESCRIPTION COUNT
 *
 * Gives "Player 1" to "Player COUNT" one run each on the description's first board, through the
 * operations that the daemon uses. Times are random, but the last player's is the slowest. */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/cli.h"
#include "common/clock.h"
#include "common/file.h"
#include "common/text.h"
#include "db/boards.h"
#include "db/products.h"
#include "db/queue.h"
#include "db/rows.h"
#include "db/sql.h"
#include "webd/names.h"

enum { BATCH = 100000 };

typedef struct {
    json_t *description;
    int64_t product, done, count;
} Seeding;

static bool add_player(DbConnection *connection, const Seeding *seeding, Error *err) {
    const json_t *board = json_array_get(json_object_get(seeding->description, "boards"), 0);
    const json_t *car = json_array_get(json_object_get(seeding->description, "cars"), 0);
    AUTO_FREE char *text = text_format("Player %lld", (long long)seeding->done);
    Name name;
    if (!name_parse(text, &name, err))
        return false;
    int64_t account = db_account_create(connection, seeding->product, &name, "", clock_unix_ms());
    Submission submission = {seeding->product, account,
                             clock_unix_ms(),  text,
                             strlen(text),     sha256_of(text, strlen(text))};
    int64_t reference_ms = row_integer(board, "reference_ms");
    int64_t luck = name.hash.bytes[0] << 16 | name.hash.bytes[1] << 8 | name.hash.bytes[2];
    VerifiedRun run = {
        .track = json_text_at(board, "track", ""),
        .mode = json_text_at(board, "mode", ""),
        .laps = row_integer(board, "laps"),
        .car = json_text_at(car, "name", ""),
        .car_hash = json_text_at(car, "hash", ""),
        .input_hash = text,
        .board = db_board_named(connection, seeding->product, json_text_at(board, "board", ""),
                                json_text_at(board, "rules", "")),
        .time_ms =
            reference_ms + (seeding->done == seeding->count ? reference_ms : luck % reference_ms),
    };
    db_queue_accept(connection, db_queue_submit(connection, &submission).run, &run);
    return true;
}

static bool add_batch(DbConnection *connection, void *context, Error *err) {
    Seeding *seeding = context;
    sql_run(connection, "PRAGMA cache_size = -1000000");
    seeding->product =
        db_product_ensure(connection, json_text_at(seeding->description, "product", ""));
    db_boards_learn(connection, seeding->product, seeding->description, true, clock_unix_ms());
    for (int64_t end = MIN(seeding->done + BATCH, seeding->count); seeding->done < end;) {
        seeding->done++;
        if (!add_player(connection, seeding, err))
            return false;
    }
    return true;
}

int main(int argc, char **argv) {
    Seeding seeding = {0};
    if (argc != 4 || !text_to_integer(argv[3], &seeding.count))
        cli_usage_error("seed_players", "expected DATABASE DESCRIPTION COUNT");
    AUTO(db_close) Db *db = NULL;
    Error err;
    bool sound = json_read_file(AT_FDCWD, argv[2], 1 << 24, &seeding.description, &err) &&
                 db_connect(&(DbDef){argv[1]}, &db, &(DbUpgrade){0}, &err);
    while (sound && seeding.done < seeding.count)
        sound = db_write(db, add_batch, &seeding, &err);
    json_decref(seeding.description);
    return sound ? EXIT_SUCCESS : cli_fail("seed_players", false, &err);
}
