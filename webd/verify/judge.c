#include "webd/verify/judge.h"

#include <sys/statvfs.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/text.h"
#include "db/boards.h"
#include "db/runs.h"
#include "db/verifiers.h"
#include "webd/dates.h"
#include "webd/gzip.h"
#include "webd/log.h"
#include "webd/verify/protocol.h"

/* What makes a run suspect. docs/reference/verifiers.md states these. */
static const double HUMAN_INPUT_CHANGES_PER_S = 25, AI_MATCH = 0.9, SHARE_OF_REFERENCE = 0.8;

typedef struct {
    const Judge *judge;
    const QueuedRun *run;
    int64_t revision; /* of the registry, when the verifiers were listed */
    Verdict verdict;
    Buffer ghost_gzip;
} Case;

static void case_free(Case *hearing) {
    verdict_free(&hearing->verdict);
    buffer_free(&hearing->ghost_gzip);
}

static bool write_replay(const char *path, const Buffer *replay, Error *err) {
    AUTO(fd_close) int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd < 0)
        return error_set(err, "writing %s: %m", path);
    return fd_write_all(fd, replay->data, replay->size, err);
}

/* A verifier that had no room for its ghost fails like one that is broken. */
static bool check_room(const Judge *judge, Error *err) {
    struct statvfs disk;
    return fstatvfs(judge->server->data_dir, &disk) < 0 ||
           disk.f_bavail * disk.f_frsize >= CHILD_MAX_FILE_BYTES ||
           error_set(err, "the verifier failed, and the data folder's disk is full or nearly so");
}

/* The first verifier that knows the run's rules decides. */
static bool ask_verifiers(Case *hearing, Error *err) {
    const Judge *judge = hearing->judge;
    Db *db = judge->server->db;
    AUTO(buffer_free) Buffer replay = {0};
    bool exists = db_run_replay(db_read(db), hearing->run->run, &replay);
    AUTO_JSON json_t *verifiers = db_verifiers(db_read(db), hearing->run->product);
    if (!db_read_end(db, err) || !write_replay(judge->replay_path, &replay, err))
        return false;
    hearing->verdict.kind = VERDICT_OTHER_RULES;
    for (size_t i = 0; exists && i < json_array_size(verifiers); i++) {
        hearing->verdict =
            verifier_verify(json_text_at(json_array_get(verifiers, i), "program", ""),
                            &judge->limits, judge->replay_path, judge->ghost_path);
        if (hearing->verdict.kind != VERDICT_OTHER_RULES)
            break;
    }
    unlink(judge->replay_path);
    return hearing->verdict.kind != VERDICT_FAULT || check_room(judge, err);
}

/* 0 for an unranked race, and for a board or a car that we have not heard of. */
static int64_t board_of(DbConnection *connection, const Case *hearing) {
    const json_t *report = hearing->verdict.report;
    int64_t board =
        db_board_named(connection, hearing->run->product, json_text_at(report, "board", ""),
                       json_text_at(report, "rules", ""));
    bool car_known = db_board_car(connection, board, json_text_at(report, "car", ""),
                                  json_text_at(report, "car_hash", ""));
    return car_known ? board : 0;
}

/* A verifier's data can be updated while its program stays the same. */
static bool learn_board_if_new(const Case *hearing, Error *err) {
    Server *server = hearing->judge->server;
    bool known = !json_object_get(hearing->verdict.report, "board") ||
                 board_of(db_read(server->db), hearing);
    if (!db_read_end(server->db, err))
        return false;
    const Product *product;
    for (int i = 0; !known && (product = products_at(server->products, i)); i++)
        if (product->id == hearing->run->product &&
            !registry_reload(hearing->judge->registry, product, err))
            log_warning("loading the boards of %s: %s", product->name, err->message);
    return true;
}

/* A run that says AI drove it is labelled, so driving like AI is no surprise. */
static json_t *suspicions(const json_t *report, int64_t reference_ms) {
    json_t *flags = json_array();
    bool human = !row_flag(report, "bot");
    if (human && json_number_value(json_object_get(report, "input_changes_per_s")) >
                     HUMAN_INPUT_CHANGES_PER_S)
        json_array_append_new(flags, json_string("input_rate"));
    if (human && json_number_value(json_object_get(report, "ai_match")) >= AI_MATCH)
        json_array_append_new(flags, json_string("ai_inputs"));
    if ((double)row_integer(report, "time_ms") < SHARE_OF_REFERENCE * (double)reference_ms)
        json_array_append_new(flags, json_string("too_fast"));
    return flags;
}

static void accept_run(DbConnection *connection, const Case *hearing) {
    const json_t *report = hearing->verdict.report;
    int64_t board = board_of(connection, hearing);
    AUTO_JSON json_t *flags =
        board ? suspicions(report, db_board_reference_ms(connection, board)) : json_array();
    db_queue_accept(connection, hearing->run->run,
                    &(VerifiedRun){
                        .track = json_text_at(report, "track", ""),
                        .mode = json_text_at(report, "mode", ""),
                        .car = json_text_at(report, "car", ""),
                        .car_hash = json_text_at(report, "car_hash", ""),
                        .input_hash = json_text_at(report, "input_hash", ""),
                        .board = board,
                        .laps = row_integer(report, "laps"),
                        .time_ms = row_integer(report, "time_ms"),
                        .splits = json_object_get(report, "splits"),
                        .flags = flags,
                        .bot = row_flag(report, "bot"),
                        .hold_if_flagged = hearing->judge->server->options.hold_flagged,
                        .ghost_gzip = hearing->ghost_gzip,
                    });
}

static void park_or_give_up(DbConnection *connection, const Case *hearing) {
    const QueuedRun *run = hearing->run;
    if (hearing->revision != registry_revision(hearing->judge->registry))
        return; /* the verifiers changed meanwhile, so it gets another turn */
    int64_t until_ms =
        run->received_ms + (int64_t)(hearing->judge->server->options.rules_wait_s * 1000);
    if (clock_unix_ms() >= until_ms) {
        db_queue_reject(connection, run->run, "other_rules",
                        "This run is from a version of the game, a track or a car that the server "
                        "cannot verify.",
                        true);
        return;
    }
    AUTO_FREE char *message =
        text_format("No verifier here knows this run's rules yet. It waits for one until %s UTC.",
                    date_format(until_ms, "%Y-%m-%d %H:%M").text);
    db_queue_park(connection, run->run, until_ms, message);
}

static bool store_verdict(DbConnection *connection, void *context, Error *err UNUSED) {
    const Case *hearing = context;
    const Verdict *verdict = &hearing->verdict;
    int64_t run = hearing->run->run;
    if (verdict->kind == VERDICT_OTHER_RULES)
        park_or_give_up(connection, hearing);
    else if (verdict->kind != VERDICT_VALID)
        db_queue_reject(connection, run, verdict->reason, verdict->message,
                        verdict->kind == VERDICT_FAULT);
    else if (row_flag(verdict->report, "bot") && !hearing->judge->server->options.allow_bots)
        db_queue_reject(connection, run, "bot", "This server does not rank laps driven by AI.",
                        true);
    else
        accept_run(connection, hearing);
    return true;
}

/* It is due at once, but behind the others, and free for a process that is in better health. */
static bool put_back(DbConnection *connection, void *context, Error *err UNUSED) {
    const Case *hearing = context;
    db_queue_park(connection, hearing->run->run, clock_unix_ms(), NULL);
    return true;
}

bool judge_run(const Judge *judge, const QueuedRun *run, Error *err) {
    AUTO(case_free) Case hearing = {judge, run, registry_revision(judge->registry)};
    if (!ask_verifiers(&hearing, err)) {
        Error ignored;
        db_write(judge->server->db, put_back, &hearing, &ignored);
        return false;
    }
    if (hearing.verdict.kind == VERDICT_VALID && !learn_board_if_new(&hearing, err))
        return false;
    if (child_is_cancelled(&judge->limits))
        return true;
    if (hearing.verdict.ghost.size)
        gzip_compress(hearing.verdict.ghost.data, hearing.verdict.ghost.size, &hearing.ghost_gzip);
    return db_write(judge->server->db, store_verdict, &hearing, err);
}
