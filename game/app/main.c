/* kerbside: the game. */
#include <stdlib.h>

#include "common/clock.h"
#include "common/text.h"
#include "game/app/city/stay.h"
#include "game/app/online/account_command.h"
#include "game/app/online/updates.h"
#include "game/app/photo/photo.h"
#include "game/app/race/game.h"
#include "game/app/shell/app.h"

static const char USAGE[] =
    "Kerbside, the racing game.\n\n"
    "Usage: kerbside [--screen NAME]     the launcher\n"
    "       kerbside OPTION...           straight into a race\n"
    "       kerbside --mode city         straight into your city\n"
    "       kerbside --join HOST:PORT    straight into a multiplayer game\n"
    "       kerbside photo [CAR]...      pictures of cars and models; see its --help\n"
    "       kerbside account create|login NAME [--server URL]    the password on standard input\n"
    "       kerbside account share on|off\n\n"
    "Arrows or WASD drive, Space is the handbrake, R respawns, Enter restarts and Esc pauses.\n"
    "In the city, F gets in and out of cars, E uses a place and M opens the map. With --place,\n"
    "--hour, --car, --seed or --autopilot you are a guest there, and nothing is loaded or saved.\n"
    "Nothing is posted until you have an account and have turned sharing on.\n";

static const char EXAMPLES[] = "  kerbside --track bay --car pip\n"
                               "  kerbside --mode race --cars 8 --laps 3\n"
                               "  kerbside --mode city --place marina --hour 21 --car bison\n"
                               "  kerbside --dev --track my-track.json\n"
                               "  kerbside --autopilot --screenshot corner.png --at 14\n";

static CliWords parse(Options *options, int argc, char **argv) {
    const CliOption table[] = {
        RACE_CLI_OPTIONS(options->race),
        {"scenario", "NAME", "city: watch AI play one of kerbside-sim's scenarios",
         .text = &options->in_city.scenario},
        JOIN_CLI_OPTIONS(options->join),
        {"place", "NAME", "city: where to start, such as home or lighthouse",
         .text = &options->in_city.place},
        {"hour", "HOUR", "city: when to start, from 0 to 24", .number = &options->in_city.hour,
         .max = 24},
        {"traffic", "N", "city: moving cars around you; default 36",
         .integer = &options->in_city.traffic, .max = MAX_TRAFFIC},
        {"pedestrians", "N", "city: people around you; default 60",
         .integer = &options->in_city.pedestrians, .max = MAX_PEDESTRIANS},
        {"server", "URL", "the product's; default: where it was installed from",
         .text = &options->server},
        {"autopilot", NULL, "AI drives, and the replay is marked as such",
         .flag = &options->autopilot},
        {"headless", NULL, "an autopilot race with no window, unpaced", .flag = &options->headless},
        {"quit-after-race", NULL, "once the run has been posted, or not",
         .flag = &options->quit_after_race},
        {"size", "WxH", "of the window", .text = &options->size},
        {"preset", "NAME", "graphics: lowest, low, medium, high or highest",
         .text = &options->preset},
        {"screen", "NAME", "open the launcher there, such as home or settings",
         .text = &options->screen},
        {"replay", "FILE", "watch a saved race", .text = &options->replay},
        {"transcript", "FILE", "write a line of JSON whenever the screen's words change",
         .text = &options->transcript},
        {"screenshot", "FILE.png", "save one frame and quit", .text = &options->screenshot},
        {"at", "SECONDS", "of that frame, the countdown included; or of a headless city's end",
         .number = &options->screenshot_at_s, .max = 3600},
        {"benchmark", "SECONDS", "print the frame rate of an autopilot race",
         .number = &options->benchmark_s, .min = 0.1, .max = 3600},
        {"dev", NULL, "reload data files as they are saved", .flag = &options->developer},
        {"overlay", NULL, "start with timings (F3) and physics shapes (F4)",
         .flag = &options->overlay},
        {"telemetry", "FILE", "write a line of JSON about the car each frame",
         .text = &options->telemetry},
        {"threads", "N", "for jobs; default: one for each core", .integer = &options->threads,
         .min = 1, .max = JOBS_MAX_THREADS},
        {"json", NULL, "print the result as one JSON object", .flag = &options->json},
        {0},
    };
    return cli_parse(&(CliDef){PROGRAM, USAGE, table, EXAMPLES}, argc, argv);
}

/* To the race's options the city is no mode, so it is taken out of them. */
static void take_city_mode(Options *options) {
    const RaceOptions *race = &options->race;
    const CityOptions *city = &options->in_city;
    options->city = race->mode && text_equal(race->mode, "city");
    if (!options->city) {
        if (race->mode && race_options_mode(race) < 0)
            cli_usage_error(PROGRAM, "--mode is '%s', expected trial, race, kart or city",
                            race->mode);
        if (city->place || city->scenario || city->hour >= 0 || city->traffic >= 0 ||
            city->pedestrians >= 0)
            cli_usage_error(
                PROGRAM,
                "--place, --scenario, --hour, --traffic and --pedestrians are for --mode city");
        return;
    }
    if (race->track || race->laps || race->cars || race->ai || race->kart || options->replay ||
        options->quit_after_race)
        cli_usage_error(PROGRAM, "--track, --laps, --cars, --ai, --kart, --replay and "
                                 "--quit-after-race are for a race, not for the city");
    options->race.mode = NULL;
}

static void take_joining(Options *options) {
    const JoinOptions *join = &options->join;
    if (!join->address && (join->game || join->password || join->players))
        cli_usage_error(PROGRAM, "--game, --password and --players are for --join");
    if (!join->address)
        return;
    if (options->headless || options->benchmark_s > 0 || options->replay || options->screen ||
        options->developer)
        cli_usage_error(PROGRAM,
                        "--join cannot go with --headless, --benchmark, --replay, --screen "
                        "or --dev; kerbside-bot plays with no window");
    const CityOptions *city = &options->in_city;
    if (city->place || city->hour >= 0 || city->traffic >= 0 || city->pedestrians >= 0)
        cli_usage_error(PROGRAM,
                        "--place, --hour, --traffic and --pedestrians are for your own city");
    options->screen = "multiplayer";
}

static void check(const Options *options) {
    int width, height;
    race_options_check(&options->race, PROGRAM);
    if (options->size && !size_parse(options->size, &width, &height))
        cli_usage_error(PROGRAM, "--size is '%s', expected such as 1280x720, from 160 to 16384",
                        options->size);
    if (options->headless &&
        (options->screenshot || options->benchmark_s > 0 || options->telemetry))
        cli_usage_error(PROGRAM, "--screenshot, --benchmark and --telemetry need a window");
    if (options->replay && (options->headless || options->screen || options->quit_after_race))
        cli_usage_error(PROGRAM,
                        "--replay cannot go with --headless, --screen or --quit-after-race");
    AUTO_FREE char *screens = screen_names();
    if (options->screen && !screen_named(options->screen))
        cli_usage_error(PROGRAM, "--screen is '%s', expected one of %s", options->screen, screens);
    if (options->screen && (options->headless || options->benchmark_s > 0))
        cli_usage_error(PROGRAM, "--headless and --benchmark are for a race, not for a --screen");
}

/* Options that would mean nothing without a race start one. */
static bool asks_for_a_race(const Options *options, const RaceOptions *usual) {
    const RaceOptions *race = &options->race;
    return options->city || options->replay || race->mode || race->ai || race->laps || race->cars ||
           race->seed != usual->seed || race->track != usual->track || race->car != usual->car ||
           options->autopilot || options->quit_after_race || options->screenshot ||
           options->developer || options->overlay || options->telemetry;
}

static bool finish_unseen(Game *game, Error *err) {
    while (!race_racer(game->race, 0)->finished && !race_out_of_time(game->race))
        game_step(game, NULL);
    game_conclude(game);
    if (!game->posting)
        return error_set(err, "the autopilot did not finish the race");
    game_report(game);
    return true;
}

static bool play_headless(const Options *options, const GameData *data, Error *err) {
    if (options->city)
        return stay_headless(options, data, err);
    Stage stage = {data->assets};
    if (!race_options_setup(&options->race, data->assets, &stage.setup, err))
        return false;
    AUTO(course_free) Course *course = course_new(stage.setup.track);
    stage.course = course;
    AUTO(game_close) Game game;
    game_open(&game, options, data->jobs, &stage);
    return finish_unseen(&game, err);
}

static bool play(Options *options, double start_s, bool *restart, Error *err) {
    AUTO(game_data_close) GameData data = {0};
    return game_data_open(&data, options, err) &&
           (options->headless ? play_headless(options, &data, err)
                              : app_run(options, &data, start_s, restart, err));
}

int main(int argc, char **argv) {
    double start_s = clock_seconds();
    updates_finish_interrupted(argv);
    if (argc > 1 && text_equal(argv[1], "photo"))
        return photo_command(argc - 1, argv + 1);
    const RaceOptions usual = RACE_OPTIONS_DEFAULT;
    Options options = {.race = usual, .in_city = {.hour = -1, .traffic = -1, .pedestrians = -1}};
    CliWords words = parse(&options, argc, argv);
    if (words.count && text_equal(words.items[0], "account"))
        return account_command(&words, options.server, options.json);
    if (words.count)
        cli_usage_error(PROGRAM, "unknown command '%s'", words.items[0]);
    take_city_mode(&options);
    take_joining(&options);
    check(&options);
    options.autopilot |= options.headless || options.benchmark_s > 0;
    options.race_at_once = !options.screen && asks_for_a_race(&options, &usual);

    Error err;
    bool restart = false;
    bool played =
        play(&options, start_s, &restart, &err) && (!restart || updates_restart(argv, &err));
    return played ? EXIT_SUCCESS : cli_fail(PROGRAM, options.json, &err);
}
