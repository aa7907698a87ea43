/* kerbside-sim: the simulation with no window, as fast as it can go. Also webd's verifier. */
#include <stdlib.h>

#include "common/file.h"
#include "common/text.h"
#include "game/sim/content.h"
#include "game/sim/course/course_check.h"
#include "game/sim/course/racing_line.h"
#include "game/sim/race/race_options.h"
#include "game/sim/race/verify.h"
#include "game/sim/shared/race_log.h"
#include "game/tools/import/track_import.h"
#include "game/tools/sim/boards_report.h"
#include "game/tools/sim/dyno_report.h"
#include "game/tools/sim/list_report.h"
#include "game/tools/sim/race_report.h"
#include "game/tools/sim/roam.h"
#include "game/tools/sim/scenario_report.h"
#include "game/tools/sim/verify_report.h"

static const char PROGRAM[] = "kerbside-sim";

typedef struct {
    RaceOptions race;
    RoamOptions roam;
    const char *file, *record, *ghost, *output;
    int64_t threads;
    double pace;
    bool json, reload, centre_line;
} Options;

/* A verb's report is printed whether or not it `passed`. */
typedef bool Verb(Options *options, json_t **report, bool *passed, Error *err);

static bool load(const Options *options, bool with_players, Assets **assets, Error *err) {
    AUTO(library_close) Library *library = NULL;
    if (!content_open(options->race.source, with_players, &library, err) ||
        !library_load(library, assets, err))
        return false;
    content_warn(library, PROGRAM);
    return true;
}

static bool list(Options *options, json_t **report, bool *passed, Error *err) {
    AUTO(assets_free) Assets *assets = NULL;
    *passed = load(options, true, &assets, err);
    *report = *passed ? list_report(assets) : NULL;
    return *passed;
}

static bool boards(Options *options, json_t **report, bool *passed, Error *err) {
    AUTO(assets_free) Assets *assets = NULL;
    *passed = load(options, false, &assets, err);
    *report = *passed ? boards_report(assets) : NULL;
    return *passed;
}

static bool save_replay(Replay *replay, const Race *race, const char *path, Error *err) {
    AUTO(buffer_free) Buffer bytes = {0};
    replay_finish(replay, race);
    replay_encode(replay, &bytes);
    return file_replace(AT_FDCWD, path, bytes.data, bytes.size, 0644, err);
}

static bool race(Options *options, json_t **report, bool *passed, Error *err) {
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    RaceSetup setup;
    if (!race_options_load(&options->race, &library, &assets, err))
        return false;
    content_warn(library, PROGRAM);
    if (!race_options_setup(&options->race, assets, &setup, err))
        return false;
    course_warn(setup.track, PROGRAM);
    AUTO(jobs_stop) Jobs *jobs = jobs_start((int)options->threads);
    AUTO(course_free) Course *course = course_new(setup.track);
    if (options->centre_line)
        racing_line_centre(course);
    AUTO(race_free)
    Race *running = race_new(
        &(RaceDef){assets, course, &setup, jobs, .pace = (float)options->pace, .unseen = true});
    AUTO(replay_free) Replay replay = {0};
    while (!race_all_finished(running) && !race_out_of_time(running))
        replay_record_step(&replay, running, NULL);
    if (options->record && !save_replay(&replay, running, options->record, err))
        return false;
    *report = race_report(running);
    *passed = true;
    return true;
}

static bool save_ghost(const Replay *replay, const char *path, Error *err) {
    AUTO_JSON json_t *ghost = replay_ghost_json(replay);
    AUTO(buffer_free) Buffer text = {0};
    json_append(&text, ghost);
    return file_replace(AT_FDCWD, path, text.data, text.size, 0644, err);
}

static bool verify_log(const Options *options, const Buffer *bytes, Jobs *jobs, json_t **report,
                       bool *passed, Error *err) {
    LogVerdict result = {0};
    if (!race_log_verify(bytes, options->race.source, jobs, &result, err))
        return false;
    *passed = result.verdict == VERDICT_VALID;
    *report = json_pack("{sb ss? ss sn}", "valid", *passed, "reason", verdict_code(result.verdict),
                        "message", *passed ? "physics-verified" : result.why.message, "board");
    if (result.results)
        json_object_update_new(*report, result.results);
    return true;
}

static bool verify(Options *options, json_t **report, bool *passed, Error *err) {
    AUTO(buffer_free) Buffer bytes = {0};
    AUTO(verification_free) Verification result = {0};
    AUTO(jobs_stop) Jobs *jobs = jobs_start((int)options->threads);
    if (!file_read(AT_FDCWD, options->file, RACE_LOG_MAX_BYTES, &bytes, err))
        return false;
    if (race_log_is(&bytes))
        return verify_log(options, &bytes, jobs, report, passed, err);
    if (bytes.size > REPLAY_MAX_BYTES)
        return error_set(err, "%s is larger than the limit of %d bytes for a replay", options->file,
                         REPLAY_MAX_BYTES);
    if (!verify_replay(&bytes, options->race.source, jobs, &result, err))
        return false;
    *passed = result.verdict == VERDICT_VALID;
    if (*passed && options->ghost && !save_ghost(&result.rerun, options->ghost, err))
        return false;
    *report = verify_report(&result);
    return true;
}

static bool import_track(Options *options, json_t **report, bool *passed, Error *err) {
    if (!options->output)
        cli_usage_error(PROGRAM, "import-track needs -o FILE, the track to write");
    *passed = track_import(options->file, options->output, report, err);
    return *passed;
}

static bool dyno(Options *options, json_t **report, bool *passed, Error *err) {
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    RaceSetup setup;
    options->race.car = options->file;
    *passed = race_options_load(&options->race, &library, &assets, err) &&
              race_options_setup(&options->race, assets, &setup, err);
    *report = *passed ? dyno_report(setup.cars[0]) : NULL;
    return *passed;
}

static bool scenario(Options *options, json_t **report, bool *passed, Error *err) {
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    char name[NAME_BYTES];
    if (!content_open(options->race.source, true, &library, err) ||
        !content_name_or_file(library, &SCENARIO_KIND, options->file, name, err) ||
        !library_load(library, &assets, err))
        return false;
    content_warn(library, PROGRAM);
    const Scenario *found = assets_require(assets, &SCENARIO_KIND, name, err);
    if (!found)
        return false;
    AUTO(jobs_stop) Jobs *jobs = jobs_start((int)options->threads);
    int seed = options->race.seed >= 0 ? (int)options->race.seed : 1;
    *report =
        scenario_report(&(ScenarioRunDef){assets, found, seed, options->reload, jobs}, passed);
    return true;
}

static bool roam(Options *options, json_t **report, bool *passed, Error *err) {
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    AUTO(jobs_stop) Jobs *jobs = jobs_start((int)options->threads);
    int seed = options->race.seed < 0 ? 1 : (int)options->race.seed;
    *passed = race_options_load(&options->race, &library, &assets, err) &&
              roam_run(&(RoamDef){&options->roam, assets, options->race.car_name, seed, jobs},
                       report, err);
    return *passed;
}

static const struct {
    const char *name;
    Verb *run;
    void (*print)(const json_t *report);
    bool takes_file;
} VERBS[] = {
    {"list", list, list_print},
    {"boards", boards, boards_print},
    {"race", race, race_print},
    {"verify", verify, verify_print, .takes_file = true},
    {"import-track", import_track, track_import_print, .takes_file = true},
    {"dyno", dyno, dyno_print, .takes_file = true},
    {"roam", roam, roam_print},
    {"scenario", scenario, scenario_print, .takes_file = true},
};

static CliWords parse(Options *options, int argc, char **argv) {
    const CliOption table[] = {
        RACE_CLI_OPTIONS(options->race),
        {"record", "FILE", "race: save the first car's replay", .text = &options->record},
        {"pace", "SHARE", "race: how hard the first car's AI drives, 0.5 to 1",
         .number = &options->pace, .min = 0.5, .max = 1},
        {"centre-line", NULL, "race: in a trial, drive the middle of the road",
         .flag = &options->centre_line},
        {"ghost", "FILE", "verify: save the poses as JSON", .text = &options->ghost},
        {"reload", NULL, "scenario: save and load once in each stage of a mission",
         .flag = &options->reload},
        {"output", "FILE", "import-track: the track to write", 'o', .text = &options->output},
        {"minutes", "N", "roam: for how long; default 1", .number = &options->roam.minutes,
         .min = 0.01, .max = 1440},
        {"traffic", "N", "roam: cars about the player; default 36",
         .integer = &options->roam.traffic, .max = MAX_TRAFFIC},
        {"pedestrians", "N", "roam: likewise; default 60", .integer = &options->roam.pedestrians,
         .max = MAX_PEDESTRIANS},
        {"area", "N", "roam: in a town this many times as large", .integer = &options->roam.area,
         .min = 1, .max = 25},
        {"timings", NULL, "roam: also time each tick and system", .flag = &options->roam.timings},
        {"threads", "N", "default 1; the result is the same for any", .integer = &options->threads,
         .min = 1, .max = JOBS_MAX_THREADS},
        {"json", NULL, "print one JSON object", .flag = &options->json},
        {0},
    };
    return cli_parse(
        &(CliDef){PROGRAM,
                  "Runs Kerbside's simulation with no window.\n\n"
                  "Usage: kerbside-sim VERB [OPTION]...\n"
                  "  list           the tracks and cars\n"
                  "  boards         the ranked boards, with their rules ids\n"
                  "  race           a race in which AI drives every car\n"
                  "  verify FILE    re-simulate a replay or race log; exits 1 if it is not valid\n"
                  "  import-track CSV -o FILE\n"
                  "                 make a track from a centre line\n"
                  "  roam           the city, with a player on autopilot\n"
                  "  scenario NAME  a bot plays a mission or the like; exits 1 if it fails\n"
                  "  dyno CAR       road-test a car, by its name or file\n",
                  table,
                  "  kerbside-sim race --track bay --record lap.replay\n"
                  "  kerbside-sim race --mode race --cars 16 --laps 3 --car my-car.json\n"
                  "  kerbside-sim verify lap.replay --json\n"
                  "  kerbside-sim roam --minutes 30 --seed 2 --traffic 100\n"
                  "  kerbside-sim scenario arrest --seed 3\n"
                  "  kerbside-sim dyno my-car.json\n"},
        argc, argv);
}

int main(int argc, char **argv) {
    Options options = {.race = RACE_OPTIONS_DEFAULT, .roam = ROAM_OPTIONS_DEFAULT, .threads = 1};
    CliWords words = parse(&options, argc, argv);
    size_t verb = 0;
    while (words.count && verb < COUNT_OF(VERBS) && !text_equal(VERBS[verb].name, words.items[0]))
        verb++;
    if (!words.count || verb == COUNT_OF(VERBS))
        cli_usage_error(
            PROGRAM,
            "expected a verb: list, boards, race, verify, roam, scenario, import-track or dyno");
    if (words.count != 1 + VERBS[verb].takes_file)
        cli_usage_error(PROGRAM, "%s takes %s", words.items[0],
                        VERBS[verb].takes_file ? "one file" : "only options");
    options.file = words.items[1];
    race_options_check(&options.race, PROGRAM);
    /* Rivals would follow it too, and their race could not be verified. */
    if (options.centre_line && race_options_mode(&options.race) != MODE_TRIAL)
        cli_usage_error(PROGRAM, "--centre-line is for a trial");

    Error err;
    AUTO_JSON json_t *report = NULL;
    bool passed = false;
    if (!VERBS[verb].run(&options, &report, &passed, &err))
        return cli_fail(PROGRAM, options.json, &err);
    if (options.json)
        json_print(report);
    else
        VERBS[verb].print(report);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
