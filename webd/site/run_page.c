#include "webd/site/run_page.h"

#include "db/boards.h"
#include "webd/api/filters.h"
#include "webd/gzip.h"
#include "webd/site/comparison.h"
#include "webd/site/site.h"

enum { RIVALS_OFFERED = 10 };

const Parameter VERSUS = {"vs", "Another run on the board to compare with; default the record", 1,
                          INT64_MAX, 0};

static bool load_trace(DbConnection *db, int64_t run, const Map *map, Trace *trace, Error *err) {
    AUTO(buffer_free) Buffer packed = {0};
    AUTO(buffer_free) Buffer text = {0};
    AUTO_JSON json_t *ghost = NULL;
    if (!db_run_ghost_gzip(db, run, &packed))
        return true;
    if (!gzip_expand(packed.data, packed.size, &text, err) ||
        !json_parse(text.data, text.size, &ghost, err))
        return error_wrap(err, "the ghost of run %lld", (long long)run);
    *trace = trace_from_ghost(ghost, map);
    return true;
}

/* The leaders other than this run: so the record holder is compared with the runner-up. */
static json_t *possible_rivals(DbConnection *db, int64_t product, const RunFacts *facts) {
    if (!facts->board)
        return json_array();
    json_t *rows =
        db_standings(db, &(StandingsQuery){{product, facts->board}, RIVALS_OFFERED}).rows;
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (row_integer(json_array_get(rows, i), "run") == facts->id)
            json_array_remove(rows, i);
    return rows;
}

static int64_t choose_rival(Request *request, const RunFacts *facts, const json_t *rivals) {
    RunFacts asked = db_run_facts(request_db(request), request_product(request)->id,
                                  request_integer(request, &VERSUS));
    if (asked.visible && asked.board && asked.board == facts->board)
        return asked.id;
    return row_integer(json_array_get(rivals, 0), "run");
}

/* An unranked race borrows the map of a board on its track. */
static Map map_for(DbConnection *db, int64_t product, const RunFacts *facts, const json_t *run) {
    AUTO_JSON json_t *boards = db_boards_of_track(db, product, json_text_at(run, "track", ""));
    return map_load(db, facts->board ? facts->board : row_integer(json_array_get(boards, 0), "id"));
}

bool run_page_fill(Request *request, const RunFacts *facts, json_t *model, Error *err) {
    DbConnection *db = request_db(request);
    int64_t product = request_product(request)->id;
    AUTO_JSON json_t *run = db_run(db, product, facts->id);
    AUTO_JSON json_t *rivals = possible_rivals(db, product, facts);
    int64_t rival_id = choose_rival(request, facts, rivals);
    AUTO_JSON json_t *rival = db_run(db, product, rival_id);
    for (size_t i = 0; i < json_array_size(rivals); i++)
        row_set_flag(json_array_get(rivals, i), "chosen",
                     row_integer(json_array_get(rivals, i), "run") == rival_id);

    AUTO(map_free) Map map = map_for(db, product, facts, run);
    AUTO(trace_free) Trace mine = {0};
    AUTO(trace_free) Trace theirs = {0};
    if (!load_trace(db, facts->id, &map, &mine, err) ||
        !load_trace(db, rival_id, &map, &theirs, err))
        return false;
    json_object_update_new(
        model,
        json_pack("{sO? sO? sO sb sb so? so? so sI}", "run", run, "rival", rival, "rivals", rivals,
                  "verified", facts->verified, "rival_is_record", row_integer(rival, "rank") == 1,
                  "map", map_model(&map, true), "comparison",
                  comparison_of_traces(&map, &mine, &theirs), "sectors",
                  comparison_of_splits(run, rival), "gap_ms",
                  (json_int_t)(row_integer(run, "time_ms") - row_integer(rival, "time_ms"))));
    row_set(model, "page_title",
            json_sprintf("Run %lld by %s", (long long)facts->id, json_text_at(run, "player", "")));
    return true;
}

static bool run_page(Request *request, Error *err) {
    RunFacts facts = filter_run(request);
    if (!facts.id)
        return true;
    if (facts.verified && !facts.visible)
        return request_refuse(request, 404, "hidden_run",
                              "This run is off the boards, or is waiting for a moderator.");
    AUTO_JSON json_t *model = page_new(request, "tracks", NULL);
    return run_page_fill(request, &facts, model, err) &&
           page_reply(request, 200, "run.html", STEAL(model));
}

const Route RUN_PAGES[] = {
    {"GET", "/:product/runs/:id", run_page, "A run, played beside the record", ACCESS_ANYONE,
     ON_WORKER, .query = QUERY(&VERSUS), .produces = TYPE_HTML},
    {0},
};
