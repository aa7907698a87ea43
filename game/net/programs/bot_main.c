/* kerbside-bot: a multiplayer client with no window, whose car the AI drives. */
#include <stdlib.h>

#include "common/clock.h"
#include "common/text.h"
#include "game/net/city/city_bot.h"
#include "game/net/city/city_mode.h"
#include "game/net/client/join_errand.h"
#include "game/net/client/play_link.h"
#include "game/net/mode.h"
#include "game/net/race/race_mirror.h"
#include "game/sim/race/lap_time.h"

static const char PROGRAM[] = "kerbside-bot";

#define FRAME_S (1.0 / 60)

typedef struct {
    RaceOptions race;
    JoinOptions join;
    const char *seat_key, *ticket;
    int64_t stay_s;
    bool city, json;
} Options;

typedef struct {
    const Options *options;
    const Assets *assets;
    Lobby *lobby;
    JoinErrand errand;
    bool asked_to_play;
    Lineup lineup;
    Course *course;
    RaceMirror *mirror;
    PlayLink link;
    Corrections corrections;
    CityBot *in_city; /* in place of the lineup, the course and the mirror */
} Bot;

static void bot_free(Bot *bot) {
    play_link_close(&bot->link);
    race_mirror_free(&bot->mirror);
    course_free(&bot->course);
    lobby_close(&bot->lobby);
    city_bot_free(&bot->in_city);
    corrections_free(&bot->corrections);
}

static void get_ready(Bot *bot) {
    const RaceOptions *race = &bot->options->race;
    Choice choice = {.autopilot = true};
    text_store(choice.car, sizeof choice.car, race->car ?: "");
    text_store(choice.kart.text, sizeof choice.kart, race->kart ?: "");
    lobby_ask(bot->lobby, "choose", message_from(&CHOICE_SCHEMA, &choice));
    if (!bot->lobby->game.under_way)
        lobby_ask(bot->lobby, "ready", json_true());
    bot->asked_to_play = true;
}

static bool mirror_race(Bot *bot, Error *err) {
    int seat = bot->lobby->admission.seat;
    if (!lineup_from_json(bot->lobby->setup, bot->assets, &bot->lineup, err))
        return false;
    bot->course = course_new(bot->lineup.setup.track);
    bot->mirror = race_mirror_new(
        &(RaceMirrorDef){bot->assets, bot->course, &bot->lineup, seat, true, &bot->corrections});
    bot->link.playhead = (Playhead){&RACE_MIRROR, bot->mirror, seat == NO_SEAT ? 0 : seat};
    return true;
}

static bool mirror_city(Bot *bot, Error *err) {
    bot->in_city = city_bot_new(bot->assets, bot->lobby, &bot->link.playhead, err);
    return bot->in_city;
}

static bool take_seat(Bot *bot, Error *err) {
    Lobby *lobby = bot->lobby;
    const Admission *admission = &lobby->admission;
    if (!(mode_named(admission->mode) == &CITY_MODE ? mirror_city : mirror_race)(bot, err))
        return false;
    if (admission->seat == NO_SEAT)
        fprintf(stderr, "watching\n");
    else
        fprintf(stderr, "driving car %d, whose --seat-key is %.32s\n", admission->seat,
                admission->seat_key);
    if (bot->options->ticket)
        lobby_ask(lobby, "ticket", json_string(bot->options->ticket));
    return play_link_open(&bot->link, &lobby->address, admission->pass, err);
}

static bool take_turn(Bot *bot, Error *err) {
    Lobby *lobby = bot->lobby;
    lobby_update(lobby);
    if (lobby->results_json && bot->mirror)
        return true;
    if (lobby->state == LOBBY_CLOSED)
        return error_set(err, "%s", lobby->ending.message);
    if (!join_errand_run(&bot->errand, lobby, err))
        return false;
    if (bot->errand.stage != JOIN_DONE)
        return true;
    if (lobby->refusal.message[0] && !text_equal(lobby->refusal_code, "under_way"))
        return error_set(err, "%s", lobby->refusal.message);
    if (!bot->asked_to_play)
        get_ready(bot);
    if (!bot->link.host)
        return !lobby->setup || take_seat(bot, err);
    /* When the server ends play, the lobby tells why. */
    if (bot->link.peer && !play_link_update(&bot->link, (InputSource){0}, err))
        return !bot->link.peer;
    return true;
}

static void report(const Bot *bot) {
    const Lobby *lobby = bot->lobby;
    for (int i = 0; !bot->options->json && i < lobby->results.standings.count; i++) {
        const Placing *row = &lobby->results.standings.items[i];
        printf("%3d  %-24s %10s%s\n", row->position, row->name, lap_time_text(row->time_ms).text,
               row->bot ? "  driven by AI" : "");
    }
    AUTO_JSON json_t *json = bot->in_city
                                 ? city_bot_report(bot->in_city)
                                 : json_pack("{sO so}", "results", lobby->results_json,
                                             "corrections_mm", corrections_json(&bot->corrections));
    json_object_set_new(json, "name", json_string(lobby->name));
    json_object_set_new(json, "seat", json_integer(lobby->admission.seat));
    if (bot->options->json)
        json_print(json);
}

static bool is_done(Bot *bot) {
    return bot->in_city ? city_bot_look(bot->in_city) >= (double)bot->options->stay_s
                        : bot->lobby->results_json && bot->mirror;
}

static bool run(Options *options, Error *err) {
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    if (!race_options_load(&options->race, &library, &assets, err))
        return false;
    AUTO(bot_free)
    Bot bot = {options, assets,
               lobby_open(options->join.address, options->join.name ?: "Bot", net_rules(assets)),
               join_errand_from(&options->join, &options->race)};
    if (options->city)
        text_store(bot.errand.request.settings.mode, NAME_BYTES, CITY_MODE.name);
    text_store(bot.errand.request.seat_key, SEAT_KEY_BYTES, options->seat_key ?: "");
    for (double due_s = clock_seconds(); !is_done(&bot);) {
        if (!take_turn(&bot, err))
            return false;
        due_s = fmax(due_s + FRAME_S, clock_seconds());
        clock_sleep(fmax(due_s - clock_seconds(), 0));
    }
    report(&bot);
    return true;
}

int main(int argc, char **argv) {
    Options options = {RACE_OPTIONS_DEFAULT, .stay_s = 60};
    const CliOption table[] = {
        JOIN_CLI_OPTIONS(options.join),
        RACE_CLI_OPTIONS(options.race),
        {"seat-key", "KEY", "take back the car that this was given for", .text = &options.seat_key},
        {"ticket", "TICKET", "from the website, to have the result posted",
         .text = &options.ticket},
        {"stay", "SECONDS", "in a city (--mode city); default 60", .integer = &options.stay_s,
         .min = 1, .max = 1000000},
        {"json", NULL, "print one JSON object", .flag = &options.json},
        {0},
    };
    CliWords words = cli_parse(
        &(CliDef){PROGRAM,
                  "Plays a multiplayer race, or in a city, with no window. The AI drives.\n\n"
                  "Usage: kerbside-bot --join HOST:PORT [OPTION]...\n",
                  table, "  kerbside-bot --join 127.0.0.1:7269 --mode kart --players 2\n"},
        argc, argv);
    if (words.count || !options.join.address)
        cli_usage_error(PROGRAM, "expected --join HOST:PORT, and only options");
    options.city = options.race.mode && text_equal(options.race.mode, CITY_MODE.name);
    if (options.city)
        options.race.mode = NULL;
    race_options_check(&options.race, PROGRAM);
    Error err;
    return run(&options, &err) ? EXIT_SUCCESS : cli_fail(PROGRAM, options.json, &err);
}
