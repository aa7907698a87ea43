#include "tests/unit/db/league.h"

#include "common/text.h"
#include "db/accounts.h"
#include "db/boards.h"
#include "db/products.h"
#include "db/queue.h"
#include "db/rows.h"
#include "db/runs.h"
#include "tests/unit/db/scratch.h"

const char *const TRACK_NAMES[TRACKS] = {"hill", "bay"};
const char *const CAR_NAMES[CARS] = {"coupe", "van"};
const char *const VERSION_NAMES[VERSIONS] = {"first", "second"};
const char *const PLAYER_NAMES[PLAYERS] = {"a", "b", "c", "d", "e", "f", "g",
                                           "h", "i", "j", "k", "l", "m", "n"};

static int pick(League *league, int bound) {
    return (int)random_below(&league->seed, bound);
}

static void sign_up(DbConnection *connection, League *league, int player) {
    Name name = {.hash = sha256_of(PLAYER_NAMES[player], 1)};
    text_store(name.text, sizeof name.text, PLAYER_NAMES[player]);
    league->accounts[player] =
        db_account_create(connection, PRODUCT, &name, "hash", league->now_ms);
    league->banned[player] = false;
}

/* Makes the league's rules current, with these tunings. */
static void release(DbConnection *connection, League *league, const int tuning[CARS]) {
    json_t *boards = json_array(), *cars = json_array();
    for (int car = 0; car < CARS; car++)
        json_array_append_new(
            cars, json_pack("{ss ss}", "name", CAR_NAMES[car], "hash", VERSION_NAMES[tuning[car]]));
    for (int track = 0; track < TRACKS; track++) {
        memcpy(league->tuning[track][league->rules[track]], tuning, CARS * sizeof *tuning);
        league->reference_ms[track] = 40000 + 500 * pick(league, 3);
        json_array_append_new(boards,
                              json_pack("{ss ss ss si ss sI}", "board", TRACK_NAMES[track], "track",
                                        TRACK_NAMES[track], "mode", "trial", "laps", 1, "rules",
                                        VERSION_NAMES[league->rules[track]], "reference_ms",
                                        (json_int_t)league->reference_ms[track]));
    }
    AUTO_JSON json_t *description = json_pack("{so so}", "boards", boards, "cars", cars);
    db_boards_learn(connection, PRODUCT, description, true, league->now_ms);
}

bool league_start(DbConnection *connection, void *context, Error *err UNUSED) {
    League *league = context;
    db_product_ensure(connection, "league");
    for (int player = 0; player < PLAYERS; player++)
        sign_up(connection, league, player);
    for (int round = 0; round < VERSIONS * VERSIONS; round++) {
        league->rules[0] = league->rules[1] = round / VERSIONS;
        release(connection, league, (int[]){round % VERSIONS, round % VERSIONS});
    }
    return true;
}

/* Few distinct times, so that ties are common. A fifth of the runs are from another version. */
static void post(DbConnection *connection, League *league) {
    LeagueRun run = {.player = pick(league, PLAYERS), .track = pick(league, TRACKS)};
    run.car = pick(league, CARS);
    run.rules = league->rules[run.track] ^ (pick(league, 5) == 0);
    run.tuning = league->tuning[run.track][run.rules][run.car] ^ (pick(league, 5) == 0);
    run.time_ms = 45000 - league->run_count / 20 * 250 + 250 * pick(league, 12);
    run.bot = pick(league, 10) == 0;
    run.received_ms = league->now_ms += pick(league, 2) * pick(league, 20 * 3600000);
    Submission submission = {PRODUCT,
                             league->accounts[run.player],
                             run.received_ms,
                             &league->run_count,
                             sizeof league->run_count,
                             sha256_of(&league->run_count, sizeof league->run_count)};
    run.id = db_queue_submit(connection, &submission).run;
    league->runs[league->run_count++] = run;
}

static void verify(DbConnection *connection, LeagueRun *run) {
    AUTO_FREE char *inputs = text_format("%lld", (long long)run->id);
    const char *track = TRACK_NAMES[run->track];
    db_queue_accept(
        connection, run->id,
        &(VerifiedRun){track, "trial", CAR_NAMES[run->car], VERSION_NAMES[run->tuning], inputs,
                       db_board_named(connection, PRODUCT, track, VERSION_NAMES[run->rules]), 1,
                       run->time_ms, .bot = run->bot});
    run->verified = true;
}

static void delete_player(DbConnection *connection, League *league, int player) {
    db_account_delete(connection, league->accounts[player]);
    for (int i = 0; i < league->run_count; i++)
        league->runs[i].deleted |= league->runs[i].player == player;
    sign_up(connection, league, player);
}

static void moderate_or_release(DbConnection *connection, League *league) {
    int roll = pick(league, 100), player = pick(league, PLAYERS);
    LeagueRun *run = &league->runs[pick(league, league->run_count)];
    if (roll < 20 && run->verified && !run->deleted) {
        db_run_set_hidden(connection, run->id, run->hidden ^= true);
    } else if (roll >= 20 && roll < 40 && (league->banned[player] || roll < 26)) {
        db_account_set_banned(connection, league->accounts[player], league->banned[player] ^= true);
    } else if (roll >= 40 && roll < 42) {
        delete_player(connection, league, player);
    } else if (roll >= 94) {
        league->rules[pick(league, TRACKS)] = pick(league, VERSIONS);
        release(connection, league, (int[]){pick(league, VERSIONS), pick(league, VERSIONS)});
    }
}

/* Runs are verified out of order, as the fair queue does it. */
bool league_step(DbConnection *connection, void *context, Error *err UNUSED) {
    League *league = context;
    post(connection, league);
    for (int i = league->run_count - 1; i >= 0; i--)
        if (!league->runs[i].verified && !league->runs[i].deleted && pick(league, 3) == 0)
            verify(connection, &league->runs[i]);
    moderate_or_release(connection, league);
    return true;
}
