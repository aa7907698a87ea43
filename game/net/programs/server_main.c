/* kerbside-server: hosts multiplayer games, with no window. */
#include <stdlib.h>
#include <sys/prctl.h>

#include "common/cli.h"
#include "common/text.h"
#include "common/token_file.h"
#include "game/net/server/server.h"
#include "game/sim/content.h"

static const char PROGRAM[] = "kerbside-server";

enum {
    /* As many full races as the server's one thread runs with time to spare. */
    USUAL_MAX_GAMES = 16,
    USUAL_MAX_LOGS = 10000,
};

typedef struct {
    GameServerDef def;
    const char *source, *token_file;
    int64_t max_games;
    bool with_parent, json;
} Options;

static volatile sig_atomic_t stop;

static void ask_to_stop(int number) {
    stop = number;
}

static void parse(Options *options, int argc, char **argv) {
    ArchivistDef *records = &options->def.records;
    const CliOption table[] = {
        {"listen", "HOST:PORT", "TCP and UDP; default: 127.0.0.1:7269. Port 0 is any that is free",
         .text = &options->def.listen},
        {"logs", "FOLDER", "keep each race's log there", .text = &records->log_folder},
        {"max-logs", "N", "past which the oldest are deleted; default: 10000. 0 keeps them all",
         .integer = &records->max_logs, .max = INT32_MAX},
        {"results-url", "URL", "the product's, to post results to", .text = &records->url},
        {"token-file", "FILE", "holds the game-server token for that",
         .text = &options->token_file},
        {"allow-plain-http", NULL, "send the token to another machine unencrypted",
         .flag = &records->allow_plain_http},
        {"max-games", "N", "at once, up to 64; default: 16", .integer = &options->max_games,
         .min = 1, .max = MAX_GAMES},
        {"silence", "SECONDS", "after which a client is dropped; default: 30",
         .number = &options->def.silence_s, .min = 0.1, .max = 3600},
        {"source", "FOLDER", "read cardata/ and game/data/ there, and not the pack",
         .text = &options->source},
        {"with-parent", NULL, "stop when the program that started it does",
         .flag = &options->with_parent},
        {"json", NULL, "once it listens, print its address and rules id as one JSON object",
         .flag = &options->json},
        {0},
    };
    CliWords words =
        cli_parse(&(CliDef){PROGRAM,
                            "Hosts Kerbside's multiplayer games.\n\n"
                            "Usage: kerbside-server [OPTION]...\n\n"
                            "Only this machine can connect, unless --listen says otherwise.\n",
                            table,
                            "  kerbside-server --listen 0.0.0.0:7269 --logs races\n"
                            "  kerbside-server --results-url https://example.org/kerbside "
                            "--token-file token\n"},
                  argc, argv);
    if (words.count)
        cli_usage_error(PROGRAM, "'%s' is not an option", words.items[0]);
    if (!records->url != !options->token_file)
        cli_usage_error(PROGRAM, "--results-url and --token-file go together");
    options->def.max_games = (int)options->max_games;
}

static bool read_token(const char *path, char **token, Error *err) {
    bool has_more;
    if (!token_read_file(path, token, &has_more, err))
        return error_wrap(err, "--token-file");
    return (**token && !has_more) ||
           error_set(err, "%s should hold one token, and nothing else", path);
}

static void announce(const GameServer *server, const Options *options) {
    AddressText address = game_server_address(server);
    AUTO_JSON json_t *report = json_pack("{ss si ss}", "listening", address.text, "protocol",
                                         NET_PROTOCOL, "rules", net_rules(options->def.assets).hex);
    if (options->json)
        json_print(report);
    else
        printf("listening on %s\n", address.text);
    fflush(stdout);
}

static bool serve(Options options, Error *err) {
    AUTO_FREE char *token = NULL;
    AUTO_FREE char *url = options.token_file ? url_trimmed(options.def.records.url) : NULL;
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    AUTO(game_server_close) GameServer *server = NULL;
    if ((options.token_file && !read_token(options.token_file, &token, err)) ||
        !content_open(options.source, true, &library, err) || !library_load(library, &assets, err))
        return false;
    content_warn(library, PROGRAM);
    options.def.assets = assets;
    options.def.records.url = url;
    options.def.records.token = token;
    if (!game_server_open(&options.def, &server, err))
        return false;
    announce(server, &options);
    game_server_run(server, &stop);
    return true;
}

int main(int argc, char **argv) {
    Options options = {{.listen = "127.0.0.1", .silence_s = 30, .records.max_logs = USUAL_MAX_LOGS},
                       .max_games = USUAL_MAX_GAMES};
    parse(&options, argc, argv);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGINT, ask_to_stop);
    signal(SIGTERM, ask_to_stop);
    if (options.with_parent)
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    Error err;
    return serve(options, &err) ? EXIT_SUCCESS : cli_fail(PROGRAM, options.json, &err);
}
