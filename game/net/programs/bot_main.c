/* kerbside-bot: a multiplayer client with no window, whose car the AI drives. */
#include <stdlib.h>

#include "common/clock.h"
#include "common/text.h"
#include "game/net/client/join_errand.h"
#include "game/net/client/play_link.h"
#include "game/net/mode.h"
#include "game/net/race/race_mirror.h"
#include "game/sim/lap_time.h"

static const char PROGRAM[] = "kerbside-bot";

#define FRAME_S (1.0 / 60)

typedef struct {
    RaceOptions race;
    JoinOptions join;
    const char *seat_key, *ticket;
    bool json;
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
} Bot;

static void bot_free(Bot *bot) {
    play_link_close(&bot->link);
    race_mirror_free(&bot->mirror);
    course_free(&bot->course);
    lobby_close(&bot->lobby);
    free(bot->corrections.clear_m.items);
    free(bot->corrections.in_contact_m.items);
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

static bool take_seat(Bot *bot, Error *err) {
    Lobby *lobby = bot->lobby;
    const Admission *admission = &lobby->admission;
    if (!lineup_from_json(lobby->setup, bot->assets, &bot->lineup, err))
        return false;
    if (admission->seat == NO_SEAT)
        fprintf(stderr, "watching\n");
    else
        fprintf(stderr, "driving car %d, whose --seat-key is %.32s\n", admission->seat,
                admission->seat_key);
    if (bot->options->ticket)
        lobby_ask(lobby, "ticket", json_string(bot->options->ticket));
    bot->course = course_new(bot->lineup.setup.track);
    bot->mirror = race_mirror_new(&(RaceMirrorDef){bot->assets, bot->course, &bot->lineup,
                                                   admission->seat, true, &bot->corrections});
    bot->link.playhead =
        (Playhead){&RACE_MIRROR, bot->mirror, admission->seat == NO_SEAT ? 0 : admission->seat};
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
    if (!bot->mirror)
        return !lobby->setup || take_seat(bot, err);
    /* When the server ends play, the lobby tells why. */
    if (bot->link.peer && !play_link_update(&bot->link, (InputSource){0}, err))
        return !bot->link.peer;
    return true;
}

static json_t *millimetres(const float *metres, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_integer((json_int_t)ceilf(1000 * metres[i])));
    return list;
}

static void report(const Bot *bot) {
    const Lobby *lobby = bot->lobby;
    const Corrections *log = &bot->corrections;
    for (int i = 0; !bot->options->json && i < lobby->results.standings.count; i++) {
        const Placing *row = &lobby->results.standings.items[i];
        printf("%3d  %-24s %10s%s\n", row->position, row->name, lap_time_text(row->time_ms).text,
               row->bot ? "  driven by AI" : "");
    }
    AUTO_JSON json_t *json =
        json_pack("{ss si sO s{so so}}", "name", lobby->name, "seat", lobby->admission.seat,
                  "results", lobby->results_json, "corrections_mm", "clear",
                  millimetres(log->clear_m.items, log->clear_m.count), "in_contact",
                  millimetres(log->in_contact_m.items, log->in_contact_m.count));
    if (bot->options->json)
        json_print(json);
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
    text_store(bot.errand.request.seat_key, SEAT_KEY_BYTES, options->seat_key ?: "");
    for (double due_s = clock_seconds(); !bot.lobby->results_json || !bot.mirror;) {
        if (!take_turn(&bot, err))
            return false;
        due_s = fmax(due_s + FRAME_S, clock_seconds());
        clock_sleep(fmax(due_s - clock_seconds(), 0));
    }
    report(&bot);
    return true;
}

int main(int argc, char **argv) {
    Options options = {RACE_OPTIONS_DEFAULT};
    const CliOption table[] = {
        JOIN_CLI_OPTIONS(options.join),
        RACE_CLI_OPTIONS(options.race),
        {"seat-key", "KEY", "take back the car that this was given for", .text = &options.seat_key},
        {"ticket", "TICKET", "from the website, to have the result posted",
         .text = &options.ticket},
        {"json", NULL, "print one JSON object", .flag = &options.json},
        {0},
    };
    CliWords words = cli_parse(
        &(CliDef){PROGRAM,
                  "Plays one multiplayer race with no window. The AI drives.\n\n"
                  "Usage: kerbside-bot --join HOST:PORT [OPTION]...\n",
                  table, "  kerbside-bot --join 127.0.0.1:7269 --mode kart --players 2\n"},
        argc, argv);
    if (words.count || !options.join.address)
        cli_usage_error(PROGRAM, "expected --join HOST:PORT, and only options");
    race_options_check(&options.race, PROGRAM);
    Error err;
    return run(&options, &err) ? EXIT_SUCCESS : cli_fail(PROGRAM, options.json, &err);
}
