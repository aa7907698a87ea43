#include "game/sim/shared/race_log.h"

#include "common/fields/binary.h"
#include "game/sim/content.h"
#include "game/sim/race/packed_file.h"
#include "game/sim/version.h"

static const PackedKind LOG_FILE = {"KERBRLOG", "race log", RACE_LOG_FORMAT_VERSION,
                                    RACE_LOG_MAX_BYTES};

void race_log_add_tick(Buffer *ticks, const Input *const inputs[MAX_CARS]) {
    uint16_t driven = 0;
    for (int number = 0; number < MAX_CARS; number++)
        driven |= inputs[number] ? 1U << number : 0;
    buffer_append(ticks, &driven, sizeof driven);
    for (int number = 0; number < MAX_CARS; number++)
        if (inputs[number])
            buffer_append(ticks, inputs[number], sizeof(Input));
}

void race_log_write_body(const Lineup *lineup, const Race *race, const Buffer *ticks,
                         Buffer *body) {
    AUTO_JSON json_t *header = json_pack(
        "{si so so so}", "simulation_version", SIMULATION_VERSION, "lineup", lineup_to_json(lineup),
        "content", replay_content_for(&lineup->setup), "results", lineup_results(lineup, race));
    AUTO(buffer_free) Buffer text = {0};
    json_append(&text, header);
    packed_file_add_section(body, text.data, text.size);
    packed_file_add_section(body, buffer_text(ticks), ticks->size);
}

void race_log_pack(const Buffer *body, Buffer *file) {
    packed_file_encode(&LOG_FILE, body, file);
}

bool race_log_is(const Buffer *file) {
    return packed_file_is(&LOG_FILE, file);
}

static void run_tick(Race *race, Reader *ticks) {
    uint16_t driven;
    Input inputs[MAX_CARS];
    const Input *given[MAX_CARS] = {0};
    reader_copy(ticks, &driven, sizeof driven);
    for (int number = 0; number < MAX_CARS; number++) {
        if (!(driven >> number & 1))
            continue;
        reader_copy(ticks, &inputs[number], sizeof(Input));
        given[number] = &inputs[number];
    }
    race_step_shared(race, given);
}

static json_t *simulate(const Lineup *lineup, const Assets *assets, Jobs *jobs, Reader ticks) {
    AUTO(course_free) Course *course = course_new(lineup->setup.track);
    AUTO(race_free)
    Race *race = race_new(&(RaceDef){assets, course, &lineup->setup, jobs, .unseen = true});
    race->shared = true;
    while (ticks.left > 0 && race->sim.tick < MAX_RACE_TICKS)
        run_tick(race, &ticks);
    return lineup_results(lineup, race);
}

/* The verification itself has worked, hence true. */
static bool reject(LogVerdict *out, Verdict verdict) {
    out->verdict = verdict;
    error_prepend(&out->why, verdict == VERDICT_OTHER_RULES
                                 ? "the log is from another version of the game"
                                 : "the log is damaged");
    return true;
}

bool race_log_verify(const Buffer *file, const char *source, Jobs *jobs, LogVerdict *out,
                     Error *err) {
    AUTO(buffer_free) Buffer body = {0};
    AUTO_JSON json_t *header = NULL;
    bool newer = false;
    if (!packed_file_decode(&LOG_FILE, file, &body, &newer, &out->why))
        return reject(out, newer ? VERDICT_OTHER_RULES : VERDICT_DAMAGED);
    Reader reader = {(const uint8_t *)body.data, body.size};
    Reader text = reader_take(&reader, reader_u32(&reader));
    Reader ticks = reader_take(&reader, reader_u32(&reader));
    if (!json_parse((const char *)text.bytes, text.left, &header, &out->why))
        return reject(out, VERDICT_DAMAGED);
    ReplayHeader version = {
        (int32_t)json_integer_value(json_object_get(header, "simulation_version"))};
    if (!replay_is_of_this_simulation(&version, &out->why))
        return reject(out, VERDICT_OTHER_RULES);

    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    if (!content_open(source, false, &library, err))
        return false;
    if (!replay_add_content(&(Replay){.content = json_object_get(header, "content")}, library,
                            &out->why) ||
        !library_load(library, &assets, &out->why))
        return reject(out, VERDICT_DAMAGED);
    Lineup lineup;
    if (!lineup_from_json(json_object_get(header, "lineup"), assets, &lineup, &out->why))
        return reject(out, VERDICT_OTHER_RULES);
    out->results = simulate(&lineup, assets, jobs, ticks);
    bool same = json_equal(out->results, json_object_get(header, "results"));
    out->verdict = same ? VERDICT_VALID : VERDICT_TIME_MISMATCH;
    error_format(&out->why, "the log claims other results than its inputs give");
    return true;
}
